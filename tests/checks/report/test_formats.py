import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checks.catalogue import load_claims
from checks.deciding.results import Result, Verdict
from checks.report import latex
from checks.report.mathml import typeset

MINE = {"claims_file": Path("my.py")}
FILES = ("report.html", "report.md", "report.json", "junit.xml", "errata.tex")


def read(folder, name):
    return (folder / name).read_text(encoding="utf-8")


def test_every_format_files_each_claim_in_the_same_section(written, mine):
    out = written(mine, **MINE)
    expected = {
        "my.unrefuted": "unexpected", "my.crash": "unexpected", "my.misprint": "erratum",
        "my.vacuous": "erratum", "my.sharp": "sharper", "my.limit": "limit", "my.copy": "artefact",
        "my.false": "refuted", "my.true": "other",
    }  # fmt: skip
    claims = json.loads(read(out, "report.json"))["claims"]
    assert {each["id"]: each["section"] for each in claims} == expected
    cards = re.findall(r'<article id="claim:(.*?)" class="(.*?)"', read(out, "report.html"))
    assert cards == list(expected.items())
    assert re.findall(r"### `(.*)`", read(out, "report.md")) == list(expected)
    named = re.findall(r"my\.\\allowbreak\{\}(\w+)", read(out, "errata.tex"))
    assert named == ["misprint", "true", "vacuous"]


def test_junit_fails_the_unexpected_verdicts_alone(written, mine):
    (suite,) = ElementTree.parse(written(mine, **MINE) / "junit.xml").getroot()
    assert [suite.get(name) for name in ("tests", "failures", "errors")] == ["9", "1", "1"]
    assert suite.find("*[failure]").get("name") == "my.unrefuted"
    assert "KeyError" in suite.find("*/error").text


def test_only_a_verification_of_the_lecture_speaks_of_it(written, mine):
    catalogue, proved = load_claims(None, None), Result(Verdict.PROVED, 50)
    both = {catalogue[id]: proved for id in ("lemma1.left", "critical.formula")}
    one = {catalogue["lemma1.left"]: proved}
    for results, settings in [(mine, MINE), (one, {}), (both, {"seconds": 5})]:
        out = written(results, **settings)
        assert not (out / "figures").exists()
        assert not any("lecture" in read(out, name) for name in FILES if name != "report.json")
    assert "Hunt report" in read(out, "report.md") and "5 s for each" in read(out, "report.html")
    assert "lecture" in read(written(both), "report.html")
    assert {path.name for path in (out / "figures").iterdir()} == {"lemma1.svg", "lemma1.json"}


def test_a_repair_outside_the_run_is_still_stated(written):
    catalogue = load_claims(None, None)
    out = written({catalogue["theorem2.capacity-one"]: Result(Verdict.SUPPORTED, 50)})
    assert "`theorem2.half` (not in this run): If all values" in read(out, "report.md")


def test_a_users_report_loads_nothing_heavy(tmp_path):
    source = "from checks import claim\nyes = claim('yes', {})(lambda: True)"
    (tmp_path / "my.py").write_text(source)
    script = (
        "import sys, checks.cli; checks.cli.main(['verify', '--claims', 'my.py', '--jobs', '1'])\n"
        "assert not {'matplotlib', 'numba', 'sympy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, capture_output=True)
    assert all((tmp_path / "reports/my" / name).exists() for name in FILES)


def test_the_table_of_faults(written, mine, tmp_path):
    noticed = [{"id": "my.true", "verdict": "refuted"}, {"id": "my.sharp", "verdict": "error"}]
    faults = [
        {"name": "off", "description": "a | <b>", "module": "m", "caught": True, "claims": noticed},
        {"name": "sly", "description": "", "module": "m", "caught": False, "claims": []},
    ]
    head = {"format": "dispersion-faults", "version": 1, "profile": "ci", "seed": 0}
    (tmp_path / "faults.json").write_text(json.dumps(head | {"faults": faults}))
    page = read(written(mine, **MINE), "report.md")
    assert r"| off | a \| \<b\> | yes | my.true, my.sharp (error) |" in page
    assert "caught 1 of 2 faults" in read(tmp_path, "report.html")
    for damaged in ("{", "[]", json.dumps(head | {"version": 2, "faults": faults})):
        (tmp_path / "faults.json").write_text(damaged)
        assert "The table of faults is left out" in read(written(mine, **MINE), "report.html")


def test_hostile_text_stays_text(hostile):
    assert "<script>" in json.loads(read(hostile, "report.json"))["claims"][0]["statement"]
    assert "]]> &amp;" in ElementTree.parse(hostile / "junit.xml").find("*/*/error").text
    for name in FILES:
        assert not re.search("[\x00\x1b\uffff\u202e]", read(hostile, name))
    assert not re.search(r"(?<!\\)\\input", read(hostile, "errata.tex"))
    code_or_escape = r"(?s)(?<![\\`])(`+)(?!`).*?(?<!`)\1(?!`)|\\."
    outside_code = re.sub(code_or_escape, "", read(hostile, "report.md"))
    assert not re.search(r"[<$]|\[link|\*\*bold|^# heading|^- item", outside_code, re.MULTILINE)


def test_every_built_in_formula_is_typeset():
    for claim in load_claims(None, None).values():
        assert not claim.latex or typeset(claim.latex), claim.id
        if claim.finding == "erratum":
            for each in filter(None, (claim, load_claims(None, None).get(claim.repair))):
                assert latex.formula(each.latex or "").startswith("$"), each.id


@pytest.mark.parametrize("bad", [r"\frac{1}", "x^", r"\left(", "a}b", r"\nosuch", r"\def\a{a}\a"])
def test_bad_latex_is_shown_as_its_source(bad):
    assert typeset(bad) is None and latex.formula(bad).startswith(r"\texttt")


PARTS = r"""x 1 { } ^ _ ' ( ) < & " \frac \sqrt \left \right \big \text{<i>} \text \mathbb \sum \ln
    \href{a}{b} \style{a}{b} \color{red} \\ \, $ % # ρ ≤ \operatorname \hat \quad {x} {y} [ ]"""
FORMULAS = st.lists(st.sampled_from(re.findall(r"\S+", PARTS)), max_size=8).map(" ".join)


@given(FORMULAS)
def test_mathml_has_only_mathematics(formula):
    for node in ElementTree.fromstring(f"<math>{typeset(formula) or ''}</math>").iter():
        assert node.tag.startswith("m") and not {"href", "style", "class"} & set(node.attrib)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="there is no pdflatex")
def test_the_errata_compile(lecture, hostile, written):
    for folder in (lecture, hostile, written({})):
        command = ["pdflatex", "-draftmode", "-halt-on-error", "-interaction=nonstopmode", "errata"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=100)
        assert done.returncode == 0, done.stdout[-1000:]
