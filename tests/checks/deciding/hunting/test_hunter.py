"""The search itself, in this process, with a budget of draws and no clock."""

import json
import math
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from checks import Profile, at_least, at_most, claim, rationals
from checks.catalogue import load_claims
from checks.deciding.findings import Findings
from checks.deciding.hunting.choices import Choice, Span
from checks.deciding.hunting.corpus import Corpus
from checks.deciding.hunting.hunter import Hunter
from checks.deciding.hunting.values import permitted_float


def hunted(found, draws, stored=(), seed=0):
    findings = Findings(found, Profile.CI, 0, 1e-8, guided=True, steered=True)
    hunter = Hunter(findings, Random(seed), lambda: hunter.draws < draws)
    hunter.run(stored)
    assert not findings.crash, findings.crash.error
    return findings


@st.composite
def ordered(draw):
    low = draw(st.integers(-50, 50))
    return low, draw(st.lists(st.integers(low, low + 9), min_size=2, max_size=5, unique=True))


@pytest.mark.parametrize(
    ("strategy", "belongs"),
    [
        (ordered(), lambda x: 2 <= len(set(x[1])) == len(x[1]) <= 5 and min(x[1]) >= x[0]),
        (st.integers(5).filter(lambda n: n % 3), lambda n: n >= 5 and n % 3 > 0),
        (st.floats(0, 1, exclude_min=True, allow_subnormal=False), lambda x: 2e-308 < x <= 1),
        (st.floats(width=32, allow_nan=False), lambda x: float(np.float32(x)) == x),
        (rationals("1/3", 2, exclude_max=True), lambda x: Fraction(1, 3) <= x < 2),
        (st.text("ab", min_size=1, max_size=9), lambda s: 0 < len(s) < 10 and not s.strip("ab")),
        (st.binary(min_size=2) | st.none(), lambda b: b is None or len(b) >= 2),
        (st.permutations(range(6)), lambda p: sorted(p) == list(range(6))),
        (
            arrays(np.int8, 4, elements=st.integers(1, 7)),
            lambda a: bool(0 < a.min() <= a.max() < 8),
        ),
        (st.recursive(st.booleans(), st.lists, max_leaves=5), lambda x: type(x) in (bool, list)),
    ],
)
def test_every_case_belongs_to_its_strategy(strategy, belongs):
    def check(x):
        return at_most(len(repr(x)), 10**6) & belongs(x)

    hunter = hunted(claim("a", {"x": strategy})(check), 200)
    assert not hunter.failure and hunter.valid > 20


@given(st.floats(), st.lists(st.floats(allow_nan=False), min_size=2, max_size=2).map(sorted))
def test_a_float_is_put_in_range(value, ends):
    assume(ends[0] < ends[1])
    fitted = permitted_float(value, *ends, False, 5e-324)
    assert ends[0] <= fitted <= ends[1]
    assert fitted == value or not ends[0] <= value <= ends[1]


FALSE = """
    WIDE, UNIT = st.integers(0, 10**9), rationals(0, 10)

    @claim("line", {"a": WIDE, "b": WIDE})
    def line(a, b):
        return not (a > 123456 and 3 * a + 7 == b)

    @claim("window", {"x": st.floats(0, 1)})
    def window(x):
        return not 0.5 < x * x * x + 0.3 < 0.5000001

    @claim("long", {"xs": st.lists(st.integers(0, 9))})
    def long(xs):
        return at_most(sum(xs), 1500)

    @claim("masked", {"x": UNIT, "y": UNIT})
    def masked(x, y):
        return at_most(x, x) & at_most(x * y * (10 - x - y), Fraction(37037, 1000))

    @claim("count", {"xs": st.lists(st.integers(0, 1000), max_size=14)})
    def count(xs):
        return at_most(sum(a < b for a, b in zip(xs, xs[1:])), 12)

    @claim("assumed", {"a": WIDE, "b": WIDE})
    def assumed(a, b):
        assume(a - b == 10**8 + 12345)
        return False
"""


@pytest.mark.parametrize("id", ["line", "window", "long", "masked", "count", "assumed"])
def test_a_rare_failure_is_found_and_its_stored_choices_give_it_again(claims_file, id):
    found = load_claims(claims_file(FALSE))[id]
    failure = hunted(found, 8000).failure
    stored = Span.from_data(json.loads(json.dumps(failure.origin.as_data())))
    assert hunted(found, 1, [stored], seed=1).failure.witness == failure.witness


def test_a_bound_attained_with_equality_does_not_stall_the_search():
    def bumped(x, y):
        return at_least((x - y) ** 2, max(0, 2 - 2 * abs(x - 7) - 2 * abs(y - 6)))

    both = {"x": rationals(0, 10), "y": rationals(0, 10)}
    assert hunted(claim("a", both)(bumped), 8000).failure
    true = hunted(claim("a", both)(lambda x, y: at_most(4 * x * y, (x + y) ** 2)), 300)
    assert not true.failure and true.tightest.tightness == 1


def test_the_seed_fixes_the_cases():
    found = claim("a", {"x": rationals(0, 1)})(lambda x: at_most(x * (1 - x), 1))
    assert hunted(found, 150).keys == hunted(found, 150).keys != hunted(found, 150, seed=1).keys


def test_a_shared_value_is_drawn_afresh_for_each_case():
    found = claim("a", {"n": st.shared(st.integers(0, 10**9))})(lambda n: True)
    assert hunted(found, 60).valid > 20


def test_a_case_grown_too_large_is_left_out_and_is_no_crash(monkeypatch):
    def slow(xs):
        while len(xs) > 60:
            math.factorial(50)
        return at_most(len(xs), 1000)

    monkeypatch.setattr("checks.deciding.hunting.hunter._GROWN_SECONDS", 0.01)
    hunter = hunted(claim("a", {"xs": st.lists(st.booleans())})(slow), 300)
    assert hunter.abandoned and not hunter.failure


def values(corpus):
    return [case.choices[0].value for case in corpus.cases]


def test_runs_that_share_a_folder_keep_each_others_best_cases(tmp_path):
    def case(value):
        return Span(None, [Choice(value)], [])

    Corpus(tmp_path, "a").save([case(10**30)])
    first, second = Corpus(tmp_path, "a"), Corpus(tmp_path, "a")
    first.save([case(0.1)])
    second.save([case(b"x")])
    folder = tmp_path / "best" / "a"
    (folder / "damaged.json").write_text('{"format": "dispersion-best-cases", "version": 1}')
    (folder / "newer.json").write_text('{"format": "dispersion-best-cases", "version": 2}')
    Corpus(tmp_path, "a").save([case("new")])
    kept = values(Corpus(tmp_path, "a"))
    assert kept[0] == "new" and len(kept) == 4 and set(kept[1:]) == {10**30, 0.1, b"x"}
    assert len(list(folder.iterdir())) == 3
