import json
import re
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest

import theory
from checks.catalogue import load_claims
from checks.deciding.results import Result, Settings, Verdict
from checks.display.style import drawing, thinned
from checks.language.profiles import Profile
from checks.report import figures
from checks.report.experiment import experiment
from checks.report.plots import mean_curve, mean_map, plot_pieces, plot_regret
from theory.errors import InvalidInput
from theory.piecewise import Piecewise
from theory.planar import Planar

STEPS = [Piecewise([0, Fraction(i % 7 + 1, 8), 1], [i % 3, 1]) for i in range(30)]


def data(folder, name):
    return json.loads((folder / "figures" / f"{name}.json").read_text())["data"]


def test_the_six_figures_are_saved_linked_and_inline(lecture):
    page, markdown = ((lecture / f"report.{kind}").read_text("utf-8") for kind in ("html", "md"))
    assert page.count("<svg") - 1 == len(figures.SUBJECTS) == 6  # and the diagram of the argument
    for subject in figures.SUBJECTS:
        assert set(subject.claims) <= set(load_claims(None, None))
        assert ElementTree.parse(lecture / "figures" / f"{subject.name}.svg")
        assert data(lecture, subject.name) and f"(figures/{subject.name}.svg)" in markdown
    ids = re.findall(r'\bid="(.*?)"', page)
    assert len(ids) == len(set(ids)) and set(re.findall(r'href="#(.*?)"', page)) <= set(ids)


def test_the_data_show_what_the_captions_say(lecture):
    last = {name: np.array(runs)[..., -1] for name, runs in data(lecture, "regret").items()}
    assert last["regret"].max() < last["upper bound"] < last["non-learner regret"].min() / 2
    assert last["adversary regret"].mean() == pytest.approx(last["adversary lower bound"], rel=0.1)
    count, density = data(lecture, "count"), data(lecture, "density")
    assert (np.mean(count["count by radius"], axis=0) < count["one-dispersed bound"]).all()
    assert density["peak by b"] == pytest.approx(density["sharper bound by b"])
    middles = density["density"][2::4]
    assert density["histogram"]["density"] == pytest.approx(middles, abs=0.25)


def test_the_growth_fits_are_near_the_theory(lecture):
    fits = json.loads((lecture / "report.json").read_text())["growth"]["fits"]
    assert [fit["estimate"] for fit in fits] == pytest.approx([0.5, 1, 1, 0.5, 1, 1, 0], abs=0.15)
    assert all(fit["low"] <= fit["estimate"] <= fit["high"] for fit in fits)


def test_a_seed_fixes_the_files(lecture, tmp_path):
    experiment.cache_clear()
    for seed, name in [(0, "regret"), (0, "adversary"), (-1, "adversary")]:
        (subject,) = (each for each in figures.SUBJECTS if each.name == name)
        figure = figures.draw(subject, Settings(Profile.QUICK, seed, out=tmp_path))
        assert (figure.svg == (lecture / figure.link("svg")).read_text("utf-8")) == (seed == 0)


@pytest.mark.parametrize("fault", [RuntimeError, KeyboardInterrupt])
def test_a_failing_figure_loses_no_verdict(written, monkeypatch, tmp_path, fault):
    def fail(*_):
        raise fault("no ink")

    monkeypatch.setattr("checks.report.figures.lemma1.draw", fail)
    claims = [load_claims(None, None)[id] for id in ("lemma1.left", "lemma1.right")]
    try:
        written(dict.fromkeys(claims, Result(Verdict.PROVED, 50)))
    except KeyboardInterrupt:
        assert "2 proved" in (tmp_path / "report.html").read_text("utf-8")
    else:
        assert re.search("2 proved.*no ink", (tmp_path / "report.html").read_text("utf-8"), re.S)


def test_thinning_keeps_every_peak():
    x, y = np.linspace(0, 1, 10**6), np.zeros(10**6)
    y[[123_456, 123_457]] = 7, -3
    fewer, heights = thinned(x, y)
    assert len(fewer) <= 4000 and (heights.max(), heights.min()) == (7, -3)
    assert (fewer[0], fewer[heights.argmax()], fewer[-1]) == (0, x[123_456], 1)


def test_the_mean_curve_is_the_mean():
    functions = [*STEPS, Piecewise([0, Fraction(1, 3), 1], [0, 2], [3, -1])]
    for rho in (0.01, 0.3, 0.4, 0.99):
        mean = float(Piecewise.sum(functions)(rho)) / len(functions)
        assert np.interp(rho, *mean_curve(functions)) == pytest.approx(mean)
    spike = Piecewise([0, Fraction(1, 2), Fraction(1, 2) + Fraction(1, 10**30), 1], [0, 9, 0])
    assert mean_curve([spike])[1].max() == 9


def test_two_parameters_are_drawn_as_a_map(tmp_path):
    slope = Piecewise([0, 1], [0], [2])
    functions = [Planar(slope, [0, Fraction(1, i), 1], STEPS[i : i + 2]) for i in (2, 3, 5)]
    points = np.array([0.1, 0.3, 0.45, 0.9])
    expected = [[float(Planar.sum(functions)((x, y))) / 3 for x in points] for y in points]
    assert mean_map(functions, points) == pytest.approx(np.array(expected))
    plot_pieces(functions, tmp_path / "map.svg")
    plot_regret(theory.play(functions, exact=True), tmp_path / "regret.svg")
    assert all("second parameter" in path.read_text("utf-8") for path in tmp_path.iterdir())


def test_plots_are_written_in_the_format_of_their_name(tmp_path):
    plot_pieces(STEPS[:2], tmp_path / "a.PNG")
    plot_pieces(STEPS, tmp_path / "new" / "b.svg")
    plot_regret(theory.play(STEPS, exact=True), tmp_path / "c.pdf")
    starts = [(tmp_path / name).read_bytes()[1:4] for name in ("a.PNG", "new/b.svg", "c.pdf")]
    assert starts == [b"PNG", b"?xm", b"PDF"] and len(list(tmp_path.iterdir())) == 3


def test_a_failed_plot_leaves_the_old_file(tmp_path):
    (path := tmp_path / "a.svg").write_text("old")
    with pytest.raises(InvalidInput, match="cannot draw"):
        plot_pieces([Piecewise.constant(10**400)], path)
    assert path.read_text() == "old"


def test_text_in_a_figure_stays_text(tmp_path):
    with drawing(tmp_path / "a.svg") as (axes,):
        axes.set_title(title := r"<script> $\bad{$ &")
    assert title in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()
