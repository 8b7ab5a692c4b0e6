"""What is proved, what is said when it is not, and how the verdict reaches the user."""

import json
import os
import time
from fractions import Fraction
from functools import partial
from pathlib import Path

import cvc5
import pytest

import checks
from checks import Profile
from checks.catalogue import load_claims
from checks.cli import main
from checks.deciding.runner import decide
from checks.deciding.sharpening import simplest
from checks.proving import attempts, isolation

_theorems = partial(
    load_claims, Path(__file__).with_name("theorems.py")
)  # a call, so that pytest does not collect them
THIN = """
    @claim("a", {"x": %s, "y": rationals(0, 10)})
    def a(x, y):
        return not 0 < 7919 * x - 1013 * y**2 - 1 < 1e-7 or y < 1
"""


@pytest.fixture
def declare(claims_file):
    return lambda source: load_claims(claims_file(source))["a"]


@pytest.mark.parametrize("id", _theorems())
def test_a_theorem_is_proved(id, attempt):
    assert attempt(_theorems()[id]).record.gap == ""


def test_hedge_is_proved_for_every_number_of_experts_and_rounds():
    claim = load_claims(Path(__file__).parents[3] / "examples" / "hedge.py")["hedge.regret"]
    result = decide(claim, Profile.QUICK)
    assert (result.verdict, result.proof.uses) == ("proved", ("hedge.round",))


def test_a_loop_over_an_endless_range_is_proved_and_searched():
    result = decide(_theorems()["theorem.gauss"], Profile.QUICK)
    assert result.verdict == "proved" and result.cases


def test_cvc5_confirms_the_queries_of_an_induction(attempt):
    record = attempt(_theorems()["theorem.two_machines"]).record
    assert len(record.queries) > 5 and any("the conclusion" in line for line in record.steps)
    for script in record.queries:
        solver = cvc5.Solver(cvc5.TermManager())
        parser = cvc5.InputParser(solver)
        parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "query")
        commands = iter(parser.nextCommand, None)
        answers = []
        while not (command := next(commands)).isNull():
            answers.append(command.invoke(solver, parser.getSymbolManager()))
        assert answers[-1].split() == ["unsat"]


def test_short_lists_alone_leave_a_claim_supported(declare):
    result = decide(
        declare("""
    @claim("a", {"xs": st.lists(rationals(0, 1), min_size=1)})
    def a(xs):
        return sorted(xs)[0] == min(xs)
    """),
        Profile.QUICK,
    )
    assert result.verdict == "supported" and result.proof.up_to >= 3
    assert result.detail == f"proved up to {result.proof.up_to} items"
    assert result.proof.gap.startswith("my.py:10: ")


@pytest.mark.parametrize(
    ("lemma", "gap"),
    [
        ("return math.gamma(x + 1) <= 1", "it rests on b, which cannot be used at my.py:13"),
        ("return x * x != 0.5", "it rests on b, which is not proved (my.py:"),
        ("by(a, x=x); return True", "it rests on a circle: a → b → a"),
    ],
)
def test_a_gap_in_a_lemma_is_named(lemma, gap, declare):
    source = f"""
    @claim("b", {{"x": rationals(0, 1)}})
    def b(x):
        {lemma}
    @claim("a", {{"x": rationals(0, 1)}}, cases=20)
    def a(x):
        by(b, x=x)
        return x <= 1
    """
    result = decide(declare(source))
    assert result.verdict == "supported" and gap in result.proof.gap and result.proof.uses == ("b",)


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("invariant(at_most(x, 1))", "the invariant at line 15"),
        ("by(b, x=x)", "b, used at line 15: the range of `x`"),
        ("by(b, x=x / 2)", "b, used at line 15: its assumption"),
        ("by(b, x=x / 4)", "b, used at line 15: small"),
    ],
)
def test_a_search_checks_lemmas_and_invariants(line, label, declare):
    source = f"""
    @claim("b", {{"x": rationals(0, 1)}})
    def b(x):
        assume(x <= 0.5)
        return at_most(x, 0.25, "small")
    @claim("a", {{"x": st.just(2)}})
    def a(x):
        for _ in range(2):
            {line}
        return True
    """
    result = decide(declare(source), proving=False)
    assert (result.verdict, result.evidence.comparisons[0].label) == ("refuted", label)


@pytest.mark.parametrize(
    "strategy", ["rationals(0, 10)", "st.floats(0, 10)", "st.fractions(0, 5).map(lambda x: 2 * x)"]
)
def test_a_model_becomes_a_witness_that_is_kept_while_it_applies(strategy, claims_file, capsys):
    file = claims_file(THIN % strategy)
    assert main(["verify", "--claims", str(file), "--out", "out", "--profile", "quick"]) == 1
    assert "found by the solver" in capsys.readouterr().out
    assert main(["replay", "out/witnesses/a.json", "--claims", str(file)]) == 0
    claims_file(THIN % "rationals(20, 30)")
    assert main(["replay", "out/witnesses/a.json", "--claims", str(file)]) != 0


def test_hunt_uses_the_solver(declare):
    result = checks.hunt(declare(THIN % "rationals(0, 10)"), seconds=3, jobs=1)["a"]
    assert (result.verdict, result.detail) == ("refuted", "found by the solver")


def test_a_model_that_no_strategy_gives_refutes_nothing(declare):
    claim = declare('a = claim("a", {"x": rationals(0, 2)}, cases=20)(lambda x: x * x != 2)')
    assert decide(claim, Profile.QUICK).verdict == "supported"


@pytest.mark.parametrize("fault", [lambda: os._exit(9), lambda: 1 / 0, lambda: time.sleep(99)])
def test_a_prover_that_dies_or_hangs_costs_only_the_proof(fault, declare, monkeypatch):
    monkeypatch.setattr(attempts.Attempts, "at", lambda *_: fault())
    monkeypatch.setattr(isolation, "_GRACE", 0)
    monkeypatch.setattr(isolation, "allowance", lambda *_: 0.1)
    result = decide(declare('a = claim("a", {"x": rationals(0, 1)}, cases=20)(lambda x: x <= 1)'))
    assert result.verdict == "supported" and result.proof.gap.startswith("the prover failed")


def test_a_function_without_a_source_is_proved():
    scope = {}
    exec("import math\ndef f(x): return math.exp(x / 3) >= 1 + x / 3", scope)
    assert decide(checks.claim("a", {"x": checks.rationals()})(scope["f"])).verdict == "proved"


def test_the_report_has_the_steps_the_queries_and_the_gaps(claims_file):
    file = claims_file("""
    a = claim("a", {"x": rationals(0, 1)})(lambda x: at_most(x * x, x))
    b = claim("b", {"x": rationals(0, 1)}, cases=20)(lambda x: str(x) != "<b>")
    """)
    assert main(["verify", "--claims", str(file), "--out", "out", "--profile", "quick"]) == 0
    a, b = (each["proof"] for each in json.loads(Path("out/report.json").read_text())["claims"])
    assert "x² ≤ x" in "".join(a["steps"]) and "(check-sat)" in a["queries"][0]
    assert b["gap"] == "my.py:9: a conversion to text cannot be followed"
    for page in (Path(f"out/report.{kind}").read_text() for kind in ("md", "html")):
        assert "x² ≤ x" in page and b["gap"] in page


def test_sharpen_brackets_the_best_constant(claims_file, capsys):
    file = claims_file("""
    XY = {"x": rationals(0, 10), "y": rationals(0, 10)}
    a = claim("a", XY)(lambda x, y: at_least(x * x + y * y, x * y))
    b = claim("b", XY)(lambda x, y: at_most(x + y, math.hypot(x, y)))
    c = claim("c", XY)(lambda x, y: at_most(math.erf(x), 1))
    """)
    assert main(["sharpen", "--claims", str(file), "--seconds", "6", "--json"]) == 0
    a, b, c = json.loads(capsys.readouterr().out)["claims"]
    assert 0.49 < a["at_least"] <= 0.5 <= a["at_most"] < 0.51
    assert 1.4 < b["at_least"] <= 2**0.5 <= b["at_most"] < 1.43
    assert 0.9 < c["at_least"] <= 1 and c["at_most"] is None
    file = claims_file('a = claim("a", {"x": rationals(0, 1)})(lambda x: x <= 1)')
    assert main(["sharpen", "a", "--claims", str(file)]) == 2
    assert "returns at_most" in capsys.readouterr().err


def test_the_simplest_fraction_of_an_interval():
    for low, high in (
        (Fraction(a, 17), Fraction(a + d, 17)) for a in range(-20, 20) for d in (0, 2)
    ):
        found = simplest(low, high)
        assert low <= found <= high
        assert not any(
            low * d <= n <= high * d for d in range(1, found.denominator) for n in range(-40, 40)
        )
