"""`pieces` and `regret` on auctions, two reserves and graphs, and the printing that they share."""

import json
from decimal import Decimal
from fractions import Fraction as F
from pathlib import Path

import pytest

from checks.cli import main
from checks.display import printing
from checks.readers import read_instances
from theory.families import FAMILIES

EXAMPLES = Path(__file__).parents[3] / "examples" / "data"


@pytest.fixture
def file(tmp_path):
    def write(text, name="input.jsonl"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_the_pieces_of_auctions_have_slopes_and_a_stated_domain(answer, command, file):
    path = file('{"bids": [2, 5]}\n{"bids": [8, 8]}')
    found = answer("pieces", path)
    rows = [[list(p.values()) for p in each["pieces"]] for each in found["instances"]]
    assert rows[0] == [["0", "2", "2", "0"], ["2", "5", "0", "1"], ["5", "8", "0", "0"]]
    assert (rows[1], found["domain"]) == ([["0", "8", "8", "0"]], {"lo": "0", "hi": "8"})
    assert "from 0 to 8" in command("pieces", path)[1]


def test_the_pieces_of_two_reserves_are_boxes(answer, file):
    (found,) = answer("pieces", file('{"bids": [[1, 2]]}'))["instances"]
    assert found["pieces"] == [
        {"lo": ["0", "0"], "hi": ["1", "2"], "utility": "0", "slope": ["1", "0"]},
        {"lo": ["1", "0"], "hi": ["2", "2"], "utility": "0", "slope": ["0", "1"]},
    ]


def earns_what_it_says(answer, path):
    found, (name, instances) = answer("regret", path, "--draws", 2), read_instances(path)
    rho = found["best"]["rho"]
    assert found["best"]["attained"] and 0 < found["expected_regret"] < found["bound"]
    assert sum(FAMILIES[name].run(each, rho) for each in instances) == found["totals"]["best"]
    assert all(type(drawn) is type(rho) or type(drawn) is Decimal for drawn in found["draws"])
    return found, instances


@pytest.mark.parametrize("name", ["auctions.csv", "two_items.csv", "sites.dimacs"])
def test_the_advised_parameter_really_earns_the_best_total(answer, command, name):
    earns_what_it_says(answer, EXAMPLES / name)
    assert "Use ρ = " in command("regret", EXAMPLES / name, "--draws", 1)[1]


def test_no_bid_is_a_better_reserve_for_the_public_auctions(answer, data):
    found, sales = earns_what_it_says(answer, data / "auctions" / "ebay_cartier.csv")
    tops = [sorted([0, *sale.bids])[-2:] for sale in sales]
    totals = [sum(max(r, second) for second, top in tops if top >= r) for _, r in tops]
    assert (found["rounds"], found["totals"]["best"]) == (97, max(totals))


def test_bids_at_the_lowest_reserve_can_make_it_the_best(answer, file):
    path = file('{"bids": [10]}\n{"bids": [10]}\n{"bids": [15]}')
    found = answer("regret", path, "--domain", 10, 20)
    assert (found["best"]["rho"], found["totals"]["domain_lo"], found["totals"]["best"]) == (
        10,
        30,
        15,
    )


def test_a_peak_that_no_decimal_reaches_is_approached_from_inside(answer, command, file):
    path = file('{"bids": ["2/3"]}\n{"bids": ["2/3"]}\n{"bids": [1]}')
    best = answer("regret", path)["best"]
    assert not best["attained"] and 0 < F(2, 3) - F(best["rho"]) < 1e-6
    assert "as near as can be to its upper end" in command("regret", path)[1]


@pytest.mark.parametrize(
    "bids", ["[]", "[0]", "[1e-400, 3e-400]", "[1e-400, 1e99]", "[[0, 0]]", "[[1e-400, 2]]"]
)
@pytest.mark.parametrize("rounds", [1, 180])
def test_extreme_auctions(answer, file, bids, rounds):
    found = answer("regret", file(f'{{"bids": {bids}}}\n' * rounds), "--draws", 1)
    assert -found["error"] <= found["expected_regret"] <= found["bound"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["auctions.csv", "--stop"], "--stop is for knapsacks"),
        (["sites.dimacs", "--capacity", 3], "--capacity is for knapsacks"),
        (["sites.dimacs", "--family", "auction"], "sites.dimacs, line 1"),
        (["orders.jsonl", "--family", "independent-set"], 'needs "weights"'),
    ],
)
def test_options_that_do_not_fit_the_family(command, words, cause):
    code, _, err = command("regret", EXAMPLES / words[0], *words[1:])
    assert code == 2 and cause in err


@pytest.mark.parametrize("name", ["orders.jsonl", "auctions.csv"])
def test_the_exact_learner_shows_progress(command, monkeypatch, name):
    monkeypatch.setattr(printing, "_PATIENCE", -1)
    assert "learning: " in command("regret", EXAMPLES / name, "--exact")[2]


def test_a_domain_for_each_parameter(tmp_path, capsys):
    (source := tmp_path / "my.py").write_text(
        "import numpy as np\ndef f(x, rho): return (sum(rho) < x.a * np.sinc(0)) * rho[1]\n"
    )
    (data := tmp_path / "x.jsonl").write_text('{"a": 1}\n{"a": 1.5}\n')
    two = [str(data), "--algorithm", f"{source}:f", "--domain", "0", "1", "--domain", "0", "2"]
    assert main(["pieces", *two, "--json", "--plot", str(tmp_path / "p.png")]) == 0
    found = json.loads(capsys.readouterr().out)
    vertices = [["0", "0"], ["1", "0"], ["0", "1"]]
    triangle = {"utility": "0", "slope": ["0", "1"], "vertices": vertices}
    assert triangle in found["instances"][0]["pieces"]
    assert found["domain"] == {"lo": ["0", "0"], "hi": ["1", "2"]}
    assert found["library_calls"] == ["numpy.sinc (my.py:2)"]
    assert main(["regret", *two, "--json", "--draws", "2"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["totals"]["best"] == 2 and sorted(found["best"]["vertices"])[1] == [0, 1]
    assert found["rho_total"] == pytest.approx(2, abs=1e-4) and len(found["draws"][0]) == 2
    assert found["expected_regret"] < found["bound"]
    for words in (["private", *two, "--scale", "1"], ["pieces", "--smoothed", "1", *two[3:]]):
        assert main(words) == 2 and "one --domain" in capsys.readouterr().err
