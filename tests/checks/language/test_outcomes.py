from fractions import Fraction

import numpy as np
import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

from checks import all_of, at_least, at_most, claim, equal, holds, less_than, rationals
from theory import InvalidInput, log

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def test_comparisons_are_exact():
    assert not at_most(1 + Fraction(1, 10**400), 1)
    assert not at_most(np.int64(2**53 + 1), float(2**53))
    assert at_most(log(8), 3 * log(2)) and not less_than(log(8), 3 * log(2))
    assert at_least(2, 2) and not at_least(1, 2)
    assert equal([1, 2], np.array([1, 2])) and not equal(1, 2)


@pytest.mark.parametrize(
    ("outcome", "tightness"),
    [
        (at_most(1, 4), 0.25),
        (at_least(4, 1), 0.25),
        (at_most(-4, -1), 0.25),
        (at_most(-1, 4), 0),
        (at_most(0, 0), None),
        (at_most(10**500, 4 * 10**500), 0.25),
        (at_most(Fraction(1, 4 * 10**500), Fraction(1, 10**500)), 0.25),
        (at_most(1, 4) & at_most(1, 2) & equal(1, 1), 0.5),
        (at_most({1}, {1, 2}), None),
    ],
)
def test_tightness(outcome, tightness):
    assert outcome.score()[1] == tightness


def test_a_conjunction_reports_the_quantities_of_its_first_failure():
    outcome = all_of((at_most(t, 1, round=t) for t in range(4)), True)
    assert not outcome.holds
    assert outcome.quantities == {"round": 2}


@pytest.mark.parametrize("value", [None, 1, "yes"])
def test_only_a_bool_is_a_truth_value(value):
    with pytest.raises(TypeError):
        holds(value)


@pytest.mark.parametrize(
    "options",
    [
        {"id": "../x"},
        {"expect": "false"},
        {"finding": "typo"},
        {"cases": 0},
        {"given": {"x": 3}},
        {"given": {"y": st.none()}},
        {"statistical": True},
    ],
)
def test_a_bad_declaration_is_refused(options):
    with pytest.raises(InvalidInput):
        claim(**{"id": "a", "given": {"x": st.none()}} | options)(lambda x: True)


@seeded
@given(st.fractions(), st.fractions(min_value=Fraction(1, 10**12)), st.booleans(), st.data())
def test_rationals_stay_in_their_range(low, width, open_ends, data):
    x = data.draw(rationals(low, low + width, exclude_min=open_ends, exclude_max=open_ends))
    assert low < x < low + width if open_ends else low <= x <= low + width


@pytest.mark.parametrize(
    ("condition", "simplest"),
    [(lambda x: x >= 10, 10), (lambda x: x <= -1, -1), (lambda x: 0.4 < x < 0.6, Fraction(1, 2))],
)
def test_rationals_reach_their_ends_and_shrink(condition, simplest):
    assert (
        find(rationals(-1, 10), condition, settings=settings(seeded, max_examples=2000)) == simplest
    )


def test_rationals_cover_their_range():
    tenths = []

    @settings(seeded, max_examples=400)
    @given(rationals(0, 1000, exclude_max=True))
    def draw(x):
        tenths.append(x // 100)

    draw()
    assert min(map(tenths.count, range(10))) >= 8
