import itertools
from fractions import Fraction
from types import SimpleNamespace

import pytest
from hypothesis import assume
from hypothesis import strategies as st

import checks
from checks import Profile, at_most, claim, mean_at_most, rationals
from checks.catalogue import load_claims
from checks.deciding.runner import decide
from checks.proving.record import Found, ProofRecord
from theory import Undecided

N = {"n": st.integers(0, 1000)}


def run(check, given=N, seed=0, stored=None, **options):
    declared = claim("a", given, **options)(check)
    return decide(declared, Profile.QUICK, seed, stored=stored, proving=False)


def undecided(n):
    raise Undecided("too close")


def asserts(n):
    assert n < 0


def test_a_true_claim_is_supported_and_its_margin_is_climbed():
    result = run(lambda n: at_most(n, 2000))
    assert (result.verdict, result.tightness) == ("supported", 0.5)
    assert result.cases >= 100


def test_a_false_claim_shrinks_to_the_least_witness():
    result = run(lambda n: at_most(n, 700, double=2 * n))
    assert result.verdict == "refuted"
    assert result.evidence.lines() == ["n = 701", "double = 1402", "701 ≤ 700 is false"]


def test_the_budget_is_met_in_distinct_cases():
    result = run(lambda x, y: at_most(x, 1 + y), {"x": rationals(0, 1), "y": rationals(0, 1)})
    assert result.verdict == "supported" and result.cases >= 100


def test_shrinking_ends_in_time_with_a_witness(monkeypatch):
    clock = itertools.count()
    monkeypatch.setattr(
        "checks.deciding.search.time", SimpleNamespace(process_time=lambda: next(clock))
    )
    result = run(lambda xs: sum(xs) < 2000, {"xs": st.lists(st.integers(0, 200), min_size=20)})
    assert result.verdict == "refuted"
    assert next(clock) < 12


def test_the_seed_alone_fixes_the_cases():
    def cases(seed):
        seen = []
        run(lambda n: seen.append(n) is None, seed=seed)
        return seen

    assert cases(1) == cases(1) != cases(2)


@pytest.mark.parametrize(
    ("check", "gap", "verdict"),
    [
        (lambda n: True, "", "proved"),
        (lambda n: True, "a path stayed open", "supported"),
        (lambda n: n < 5, "", "refuted"),
        (lambda n: 1 / n > 0, "", "error"),
        (undecided, "", "inconclusive"),
    ],
)
def test_proved_takes_a_proof_and_a_clean_search(check, gap, verdict, monkeypatch):
    found = Found(ProofRecord(gap))
    monkeypatch.setattr("checks.deciding.findings.try_to_prove", lambda *_: found)
    assert decide(claim("a", N)(check), Profile.QUICK).verdict == verdict


@pytest.mark.parametrize("check", [lambda n: None, lambda n: 1 / n > 0, lambda n: exit()])
def test_a_crash_is_never_a_refutation(check):
    assert run(check, expect="refuted").verdict == "error"


def test_a_failure_that_does_not_repeat_is_an_error():
    calls = itertools.count()
    assert run(lambda n: next(calls) != 3, floats=True).verdict == "error"


def test_a_refutation_needs_its_recheck_to_agree():
    assert run(lambda n: n < 5, recheck=lambda n: n <= 4).verdict == "refuted"
    assert run(lambda n: n < 5, recheck=lambda n: n <= 5).verdict == "error"


def test_an_undecided_case_does_not_hide_a_counterexample():
    assert run(lambda n: undecided(n) if n == 0 else n < 5).verdict == "refuted"


@pytest.mark.parametrize(
    ("check", "strategy", "verdict"),
    [
        (lambda n: assume(n != 1), st.integers(0, 3), "supported"),
        (lambda n: assume(n == 0), st.integers(), "inconclusive"),
        (lambda n: assume(False), st.booleans(), "inconclusive"),
        (lambda n: True, st.integers().map(lambda n: n % 7), "inconclusive"),
    ],
)
def test_few_cases_suffice_only_if_there_are_no_more(check, strategy, verdict):
    assert run(check, {"n": strategy}).verdict == verdict


def test_a_witness_is_the_case_as_drawn():
    result = run(lambda xs: xs.pop() < 5, {"xs": st.lists(st.integers(), min_size=1)})
    assert result.witness.arguments == {"xs": [5]}


def test_interactive_draws_are_stored_and_shrunk():
    def ordered(data):
        low = data.draw(st.integers(0, 100))
        return data.draw(st.integers(low, 100)) - low < 10

    assert run(ordered, {"data": st.data()}).evidence.inputs == {"data": "Draws(values=[0, 10])"}
    assert run(lambda data: data.draw(st.integers()) ** 2 >= 0, {"data": st.data()}).cases >= 100


def test_a_case_may_name_a_function_of_the_claims_file():
    result = run(lambda f: f is not asserts, {"f": st.sampled_from([undecided, asserts])})
    assert result.witness.arguments == {"f": {"named": "asserts"}}


def test_a_failure_that_cannot_be_stored_is_no_refutation():
    assert run(lambda day: day.year > 0, {"day": st.dates()}).verdict == "supported"
    assert "cannot hold a date" in run(lambda day: day.year < 2001, {"day": st.dates()}).detail


def test_a_stored_witness_counts_only_while_it_applies():
    stored = run(lambda n: n < 5).witness
    assert run(lambda n: n < 5, stored=stored).cases == 1
    assert run(lambda n: n < 5000, stored=stored).verdict == "supported"
    narrowed = run(lambda n: n < 5, {"n": st.integers(0, 4)}, stored=stored)
    assert narrowed.verdict == "supported"
    assert "strategies have changed" in narrowed.detail


def test_strategies_may_depend_on_the_profile():
    sized = claim("a", lambda p: {"n": st.just(p.pick(1, 2, 3))})(lambda n: n < 3)
    assert [decide(sized, p).verdict for p in Profile] == ["proved", "proved", "refuted"]


def test_a_statistical_suspect_is_tested_once_on_a_fresh_sample():
    trials = []

    def uniform_mean(n, trial):
        trials.append(trial)
        return mean_at_most(trial.rng.random(trial.size(50)), Fraction(1, 2))

    result = run(uniform_mean, statistical=True)
    assert (result.verdict, result.error_rate) == ("supported", 1e-8)
    assert [trial.scale > 1 for trial in trials] == [False] * result.cases + [True]
    assert len({trial.seed for trial in trials}) == len(trials)


def test_a_fluke_of_screening_does_not_refute():
    result = run(
        lambda n, trial: mean_at_most([2 if trial.scale == 1 else 1] * 99, 1), statistical=True
    )
    assert result.verdict == "supported"


def test_a_statistical_witness_shrinks_and_replays():
    def largest(n, trial):
        return mean_at_most(trial.rng.random((trial.size(400), n + 1)).max(axis=1), Fraction(2, 3))

    result = run(largest, statistical=True)
    assert result.witness.arguments == {"n": 2}
    assert run(largest, statistical=True, seed=1, stored=result.witness).evidence == result.evidence


def test_a_statistical_claim_may_fail_a_deterministic_check():
    result = run(lambda n, trial: mean_at_most([0], 1) & (n < 5), statistical=True)
    assert result.witness.arguments == {"n": 5}


def test_a_statistical_outcome_needs_its_declaration():
    assert run(lambda n: mean_at_most([2] * 99, 1)).verdict == "error"


@pytest.mark.parametrize(
    ("statement", "options", "verdict"),
    [
        ("at_most(math.sqrt(n) ** 2, n)", "", "supported"),
        ("(x + n) - n == x", "", "supported"),
        ("0.1 * n + 0.2 * n <= 0.3 * n", "", "supported"),
        ("equal(n * (1 / n), 1)", "", "supported"),
        ("at_most((1 - math.cos(x)) / x**2, 0.5)", "", "supported"),
        ("at_most(np.sqrt(n) ** 2, n)", "", "supported"),
        ("np.sqrt(x) ** 2 <= x", "", "supported"),
        ("np.sqrt(float(n)) ** 2 <= n", "", "supported"),
        ("at_most(np.i0(x), x)", "", "inconclusive"),
        ("np.sqrt(float(n)) <= 9.5", "", "refuted"),
        ("at_most(math.log(n), 0.3 * n)", "", "refuted"),
        ("at_most(math.sin(x), 0.99 * x)", "", "refuted"),
        ("side is not Side.LEFT", "", "refuted"),
        ("(x + n) - n == x", "floats=True", "refuted"),
    ],
)
def test_rounding_in_a_users_file_never_refutes(claims_file, statement, options, verdict):
    file = claims_file(f"""
        Side = enum.Enum("Side", "LEFT")
        GIVEN = dict(n=st.integers(1, 200), x=st.floats(1e-9, 1), side=st.just(Side.LEFT))

        @claim("a", GIVEN, {options})
        def a(n, x, side):
            return {statement}
    """)
    assert decide(load_claims(file)["a"], Profile.QUICK, proving=False).verdict == verdict


def test_a_claim_that_traces_its_own_function_can_be_refuted(claims_file):
    path = claims_file("""
        import theory

        def pick(instance, rho):
            return 1 if math.exp(rho) < instance.limit else 2

        @claim("mine.flat", {"limit": rationals(0, 5)})
        def flat(limit):
            return at_most(len(theory.trace(pick, {"limit": limit}).values), 1)
    """)
    assert decide(load_claims(path)["mine.flat"]).verdict == "refuted"


def test_a_degenerate_case_must_hold_but_gives_no_tightness():
    def declared(bound):
        given = {"T": st.integers(1, 20)}
        return claim("few", given, degenerate=lambda T: T == 1)(lambda T: at_most(1, bound(T)))

    assert decide(declared(lambda T: T), Profile.QUICK).tightness == 0.5
    assert decide(declared(lambda T: T - 1), Profile.QUICK).verdict == "refuted"


def test_a_stored_witness_keeps_the_count_of_the_search_that_found_it(tmp_path):
    false = claim("late", {"n": st.integers(0, 99)})(lambda n: n < 50)
    first, again = (checks.verify(false, out=tmp_path)["late"] for _ in range(2))
    assert again.detail == "by the stored witness" and again.cases == first.cases > 1
