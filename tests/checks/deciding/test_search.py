"""What a default `verify` of a user's claim finds, counts and accepts from an earlier run."""

import json
from fractions import Fraction
from functools import partial

import pytest

from checks import Profile
from checks.catalogue import load_claims
from checks.cli import main
from checks.deciding import runner
from checks.storage.witness import Witness

decide = partial(runner.decide, proving=False)  # the search alone


@pytest.fixture
def declare(claims_file):
    def load(source):
        imports = "    from hypothesis import event, example, note, target\n"
        return load_claims(claims_file(imports + indented(source)))["a"]

    def indented(source):
        return "".join(line[4:] + "\n" for line in source.splitlines())

    return load


def one_line(declare, given, statement, assumption="True"):
    return declare(f"""
        @claim("a", {{{", ".join(f"{name!r}: {each}" for name, each in given.items())}}})
        def a({", ".join(given)}):
            assume({assumption})
            return {statement}
    """)


def test_a_wrong_constant_that_few_cases_show_is_refuted(declare):
    found = declare("""
        @claim("a", {"jobs": st.lists(st.integers(1, 100), min_size=1, max_size=7)})
        def a(jobs):
            loads, splits = [0, 0], {0}
            for job in sorted(jobs, reverse=True):
                loads[loads.index(min(loads))] += job
                splits |= {each + job for each in splits}
            return at_most(max(loads), 1.16 * min(max(s, sum(jobs) - s) for s in splits))
    """)
    assert decide(found).verdict == "refuted"


def test_the_budget_is_work_so_a_run_repeats_and_a_dear_claim_gets_fewer_cases(declare):
    def run(loops):
        given = {"xs": "st.lists(rationals(0, 1), min_size=1, max_size=5)"}
        found = one_line(declare, given, f"at_most(max(sum(xs) for _ in range({loops})), 9)")
        found.cases, draws = 20, []
        result = decide(found, on_case=lambda: draws.append(1))
        return len(draws), result.cases, result.evidence

    dear = run(5000)
    assert dear == run(5000) and dear[0] < 0.7 * run(1)[0]


THREE = dict.fromkeys("xyz", "rationals(0, None, exclude_min=True)")
VECTOR = {"p": "st.lists(rationals(0, 1), min_size=2, max_size=5)"}


@pytest.mark.parametrize(
    ("given", "equality", "quantity", "most"),
    [
        (THREE, "x + y + z == 3", "x * y * z", 1),
        (THREE, "x * y * z == 1", "3 / (x + y + z)", 1),
        (THREE, "x >= y >= z and x * y + y * z + z * x == 3", "x * y * z", 1),
        (THREE, "x**2 + y**2 + z**2 == 3", "x + y + z", 3),
        (THREE, "x**2 + y**2 + z**2 + x * y * z == 4", "x + y + z", 3),
        (THREE, "x + y + z == 6 and x * y + y * z + z * x == 9", "x * y * z", 4),
        (dict.fromkeys("xy", "rationals(0, 9).filter(bool)"), "x * y == 4", "1 / (x + y)", 0.25),
        (dict.fromkeys("xyz", "st.floats(0.01, 3)"), "x * y * z == 1", "3 / (x + y + z)", 1),
        (dict.fromkeys("xy", "st.floats(0.01, 3)"), "math.isclose(x + y, 2)", "x * y", 1.0001),
        (dict.fromkeys("xy", "rationals(0, 9)"), "np.linalg.norm([x, y]) == 2", "x * y", 2),
        (dict.fromkeys("xy", "st.fractions(0, 5)"), "x + 2 * y == 4", "x * y", 2),
        (VECTOR, "np.sum(p) == 1", "p[0] * p[1]", 0.25),
        (dict.fromkeys("xy", "st.floats(0, 1)"), "x + y == 0.7", "x * y", 0.1225),
        (dict.fromkeys("xy", "st.integers(0, 10**9)"), "x - 3 * y == 12345", "y - x + 12346", 1),
    ],
)
def test_an_assumed_equality_gets_cases(declare, given, equality, quantity, most):
    def run(bound, cases):
        found = one_line(declare, given, f"at_most({quantity}, {bound})", equality)
        found.cases = cases
        return decide(found)

    true = run(most, 25)
    assert true.verdict == "supported" and true.cases >= 12
    assert run(f"0.99 * {most}", 100).verdict == "refuted"


def test_a_solved_case_stays_inside_its_strategies_and_shrinks(declare):
    narrow = dict.fromkeys("xy", "rationals(0, 1, exclude_max=True)")
    assert decide(one_line(declare, narrow, "False", "x + y == 2"), Profile.QUICK).cases == 0
    mapped = {"x": "rationals(0, 1).map(lambda x: x // 1)", "y": "rationals(0, 5)"}
    found = one_line(declare, mapped, "x in (0, 1)", "3 * x + 7 * y == 4")
    assert decide(found, Profile.QUICK).verdict != "refuted"
    found = one_line(declare, THREE, "at_most(x * y * z, 0.03)", "x + y + z == 1")
    witness = decide(found, Profile.QUICK).witness
    assert all(each.denominator < 100 for each in witness.case(found).values())
    assert decide(found, stored=witness).detail == "by the stored witness"


@pytest.mark.parametrize(
    ("strategy", "exhausted"),
    [
        ("st.integers(1, 6).map(lambda n: 2 * n)", True),
        ("st.integers(1, 6).map(lambda n: n + (np.random.rand() < 1e-9))", False),
        ("st.integers(1, 6).map(lambda n, rng=np.random.default_rng(0): rng.random())", False),
    ],
)
def test_all_cases_are_claimed_only_of_a_strategy_without_randomness(declare, strategy, exhausted):
    result = decide(one_line(declare, {"x": strategy}, "x >= 0"), Profile.QUICK)
    assert result.exhausted == exhausted
    assert result.cases == 6 or not exhausted


HORIZONS = """
        LOW = {}

        @st.composite
        def horizons(draw):
            return draw(st.integers(LOW, 1000)) {}

        a = claim("a", {{"T": horizons()}})(lambda T: at_most(2 * T, T * T))
"""


@pytest.mark.parametrize(("scaling", "old"), [("", False), ("", True), ("* Fraction(1)", False)])
def test_a_witness_counts_while_the_strategies_give_it(declare, tmp_path, scaling, old):
    path = tmp_path / "witness.json"
    document = json.loads(decide(declare(HORIZONS.format(0, scaling))).witness.as_json())
    if old:  # as the first release wrote it
        del document["choices"]
        document["domain"] = "0123456789abcdef"
    path.write_text(json.dumps(document))
    stored, replay = Witness.load(path), ["replay", str(path), "--claims", "my.py"]

    widened = decide(declare(HORIZONS.format(-5, scaling)), Profile.QUICK, stored=stored)
    assert (widened.detail, main(replay)) == ("by the stored witness", 0)
    narrowed = decide(declare(HORIZONS.format(2, scaling)), Profile.QUICK, stored=stored)
    assert narrowed.verdict == "supported" and "set aside" in narrowed.detail
    assert main(replay) == (0 if old else 1)


def test_an_example_is_run_first_and_its_witness_stands(declare):
    found = declare("""
        @claim("a", {"x": rationals(0, 1).map(abs)})
        @example(x=Fraction(12345, 99991))
        def a(x):
            return x.denominator != 99991
    """)
    result = decide(found)
    assert (result.cases, result.witness.case(found)) == (1, {"x": Fraction(12345, 99991)})
    assert decide(found, stored=result.witness).detail == "by the stored witness"


@pytest.mark.parametrize("command", [("verify",), ("hunt", "a", "--jobs", "1")])
def test_event_note_and_target_work_in_search_shrinking_and_replay(declare, capfd, command):
    declare("""
        @claim("a", {"n": st.integers(1, 1000)})
        def a(n):
            assume(n != 501)
            event("odd" if n % 2 else "even")
            note(f"twice is {2 * n}")
            target(n / 3)
            return at_most(n, 500)
    """)
    assert main([*command, "--claims", "my.py", "--out", "out"]) == 1
    capfd.readouterr()
    assert main(["replay", "out/witnesses/a.json", "--claims", "my.py"]) == 0
    assert "note = twice is 1004" in capfd.readouterr().out


def test_a_target_guides_the_search(declare):
    def verdict(hint):
        found = declare(f"""
        @claim("a", {{"x": st.integers(0, 10**9), "y": st.integers(0, 10**9)}})
        def a(x, y):
            distance = abs(x - 7**10) + abs(y - 3**17)
            {hint}
            return bool(distance // 100)
        """)
        return decide(found, Profile.QUICK).verdict

    assert [verdict(hint) for hint in ("pass", "target(-distance)")] == ["supported", "refuted"]
