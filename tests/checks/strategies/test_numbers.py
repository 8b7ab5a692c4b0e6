import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

from checks import positive_definite_matrices, probability_vectors, rationals, unit_vectors
from checks.strategies.sets import Interval, Lists, set_of
from theory.errors import InvalidInput

QUICK = settings(max_examples=40, derandomize=True, deadline=None, database=None)
SEARCH = settings(max_examples=2000, derandomize=True, database=None)


@pytest.mark.parametrize(
    ("strategy", "belongs"),
    [
        (rationals(0, None, exclude_min=True), lambda x: x > 0),
        (rationals(None, -0.1, exclude_max=True), lambda x: x < Fraction(-1, 10)),
        (rationals(-5, math.inf, max_denominator=3), lambda x: x >= -5 and x.denominator <= 3),
        (rationals(10**400, None), lambda x: x >= 10**400),
        (rationals(0.1, 0.3), lambda x: Fraction(1, 10) <= x <= Fraction(3, 10)),
        (probability_vectors(), lambda p: p.sum() == 1 and p.min() >= 0),
        (probability_vectors(3, positive=True), lambda p: len(p) == 3 and p.min() > 0),
        (st.fractions(min_value=-1, max_value=2), lambda x: -1 <= x <= 2),
        (unit_vectors(), lambda u: u @ u == 1),
        (
            positive_definite_matrices(min_eigenvalue=0.5),
            lambda a: (a == a.T).all() and np.linalg.eigvalsh(a.astype(float))[0] > 0.4999,
        ),
        (st.lists(st.tuples(st.integers(1), st.floats(0, 1), st.booleans())), lambda x: True),
    ],
)
@QUICK
@given(st.data())
def test_a_value_meets_its_constraint_and_lies_in_the_stated_set(strategy, belongs, data):
    value = data.draw(strategy)
    assert belongs(value) and value in set_of(strategy)


@pytest.mark.parametrize(
    ("strategy", "outsider"),
    [
        (rationals(0, 1, exclude_max=True), Fraction(1)),
        (rationals(0, 1), 0.5),
        (rationals(0, 1).filter(bool), Fraction(0)),
        (st.lists(st.integers(), min_size=1).filter(any), [0]),
        (st.fractions(0, max_value=2, max_denominator=5), Fraction(1, 6)),
        (st.integers(2, 9), 1),
        (st.floats(0, 1, exclude_min=True), 0.0),
        (st.sampled_from([1, 2]), True),
        (st.lists(st.integers(), max_size=1), [1, 2]),
        (probability_vectors(2), np.array([Fraction(2), Fraction(-1)])),
        (unit_vectors(2), np.array([Fraction(1), Fraction(1)])),
        (positive_definite_matrices(2), np.array([[1, 2], [2, 1]]) * Fraction(1)),
    ],
)
def test_a_set_leaves_out_what_its_strategy_cannot_give(strategy, outsider):
    assert outsider not in set_of(strategy)


def test_a_strategy_says_its_range_and_sizes_unless_code_changes_its_values():
    positive = Interval(Fraction, 0, None, exclude_min=True)
    assert set_of(st.lists(rationals(0, exclude_min=True), min_size=2)) == Lists(positive, 2, None)
    unknown = [
        rationals(0, 1).map(abs),
        st.fractions(0, 1).map(abs),
        st.sampled_from([1, 2]).map(str),
        st.lists(st.integers(), unique=True),
        st.tuples(st.text()),
    ]
    assert [set_of(each) for each in unknown] == [None] * len(unknown)


def test_a_range_without_ends_reaches_every_scale_and_shrinks_to_zero():
    assert find(rationals(), lambda x: True) == 0
    for wanted in (lambda x: x > 10**9, lambda x: x < -1000, lambda x: 0 < x < Fraction(1, 100)):
        assert wanted(find(rationals(), wanted, settings=SEARCH))


@pytest.mark.parametrize(
    "build",
    [
        lambda: rationals(math.nan, 1),
        lambda: rationals(1, 1, exclude_min=True),
        lambda: probability_vectors(0),
        lambda: positive_definite_matrices(2, min_eigenvalue=11),
    ],
)
def test_an_empty_set_is_refused(build):
    with pytest.raises(InvalidInput):
        build()
