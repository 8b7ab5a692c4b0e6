from fractions import Fraction

import pytest

from checks import at_most, claim
from checks.catalogue import load_claims
from checks.deciding.results import Evidence, Result, Run, Settings, Verdict
from checks.language.profiles import Profile
from checks.report import write_reports
from checks.storage.witness import Witness

HOSTILE = (
    "</dd></math></style><script>window.struck=1</script><img src=x onerror=window.struck=1> "
    "{{ 7 * 7 }} ]]> &amp; | [link](x) **bold** `tick` ``` $x$ a_b^c \\input{absent} %#~ é 語 "
    "\x00\x1b[31m\ud800\uffff\u202e\n\n# heading\n- item"
)
HOSTILE_FORMULAS = [
    r"\text{<script>window.struck=1</script>} \href{javascript:window.struck=1}{x}",
    r'\style{position:fixed}{x} \class{headline}{y} \color{"><img src=x>}{z} \hspace{9999em}',
    r"\newcommand{\a}{\a\a}\a",
    r"\frac{1}{",
    "x^\n```\n<script>",
    HOSTILE,
]


def declared(id, statement="", **options):
    def check():
        return True

    check.__doc__ = statement
    return claim(id, {}, **options)(check)


def refutation(id, value=6, label=""):
    evidence = Evidence.of({label or "x": value}, at_most(Fraction(6), 5, label))
    return Result(Verdict.REFUTED, 3, evidence=evidence, witness=Witness(id, {}))


class Shouting:
    def __repr__(self):
        return HOSTILE


@pytest.fixture
def written(tmp_path):
    """Writes the reports of some results, and returns their folder."""

    def write(results, **settings):
        write_reports(Run(Settings(Profile.QUICK, out=tmp_path, **settings), results, 1.0))
        return tmp_path

    return write


@pytest.fixture
def mine():
    """A user's results, one for each section."""
    true, false = Result(Verdict.SUPPORTED, 50, tightness=0.5), {"expect": "refuted"}
    return {
        declared("my.true", "It holds.", latex=r"x \le \frac{1}{2}"): true,
        declared("my.false", **false): refutation("my.false"),
        declared("my.copy", finding="artefact", **false): refutation("my.copy"),
        declared("my.limit", finding="limit", **false): refutation("my.limit"),
        declared("my.sharp", finding="sharper"): true,
        declared("my.misprint", finding="erratum", repair="my.true", **false): refutation("my.m"),
        declared("my.vacuous", finding="erratum"): true,
        declared("my.unrefuted", finding="erratum", **false): true,
        declared("my.crash"): Result(Verdict.ERROR, detail="my.py:3: KeyError"),
    }


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    """The folder of a report in which every text of the user's is an attack."""
    out, results = tmp_path_factory.mktemp("hostile"), {}
    for i, latex in enumerate(HOSTILE_FORMULAS):
        texts = {"latex": latex, "place": HOSTILE, "repair": HOSTILE}
        each = declared(f"_é_{i}_", HOSTILE, expect="refuted", finding="erratum", **texts)
        results[each] = refutation(each.id, Shouting(), HOSTILE)
    results[declared("long." + "x" * 110, "y" * 500)] = Result(Verdict.ERROR, detail=HOSTILE)
    write_reports(Run(Settings(claims_file=out / "<b>`|.py", out=out), results, 1.0))
    return out


@pytest.fixture(scope="session")
def lecture(tmp_path_factory):
    """The folder of a report on every built-in claim, with made-up results and real figures."""
    out = tmp_path_factory.mktemp("lecture")
    results = {
        each: refutation(id) if each.expect == "refuted" else Result(Verdict(each.expect), 50)
        for id, each in load_claims(None, None).items()
    }
    write_reports(Run(Settings(Profile.QUICK, out=out), results, 1.0))
    return out
