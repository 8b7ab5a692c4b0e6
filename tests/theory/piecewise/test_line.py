"""Piecewise functions, held to their values point by point."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theory import InvalidInput, Piecewise, log

GRID = [Fraction(k, 12) for k in range(13)]
HALF = Fraction(1, 2)


@st.composite
def functions(draw):
    edges = [0, *sorted(draw(st.sets(st.sampled_from(GRID[1:-1]), max_size=4))), 1]
    column = st.lists(st.integers(-2, 2), min_size=len(edges) - 1, max_size=len(edges) - 1)
    return Piecewise(edges, draw(column), draw(st.just(()) | column))


def left_limit(f, x):
    return 2 * f(x - Fraction(1, 100)) - f(x - Fraction(2, 100))


@settings(max_examples=60)
@given(st.lists(functions(), min_size=1, max_size=4), st.integers(-3, 3))
def test_arithmetic_is_pointwise(fs, factor):
    summed, f = Piecewise.sum(fs), fs[0]
    for x in [*GRID, *(x + Fraction(1, 24) for x in GRID[:-1])]:
        assert summed(x) == sum(each(x) for each in fs)
        assert (factor * f)(x) == factor * f(x)
    assert f + f * -1 == Piecewise.constant(0)
    assert (f + f) / 2 == f


@given(functions())
def test_extremes_jumps_and_the_integral(f):
    approached = [*map(f, GRID), *(left_limit(f, x) for x in GRID[1:])]
    assert (f.minimum(), f.maximum()) == (min(approached), max(approached))
    assert f.best() == next(p for p in f.pieces if max(p.at(p.lo), p.at(p.hi)) == f.maximum())
    assert list(f.jumps) == [x for x in GRID[1:] if f(x) != left_limit(f, x)]
    assert f.integral() == sum(f(x + Fraction(1, 24)) for x in GRID[:-1]) / 12
    assert f.lipschitz == max(abs(f(x + Fraction(1, 24)) - f(x)) * 24 for x in GRID[:-1])


@given(functions(), st.sampled_from(GRID[1:-1]))
def test_a_restriction_is_the_same_function(f, cut):
    left, right = f.restrict(-1, cut), f.restrict(cut, 2)
    assert (left.domain, right.domain) == ((0, cut), (cut, 1))
    assert all((left if x < cut else right)(x) == f(x) for x in GRID)


def test_pieces_are_half_open_and_equal_neighbours_merge():
    f = Piecewise([0, Fraction(1, 4), HALF, 1], [log(4), 2 * log(2), 5])
    assert f.edges == (0, HALF, 1)
    assert [f(0), f(HALF), f(1)] == [log(4), 5, 5]


def test_candidates_may_repeat_or_lie_outside():
    candidates = [Fraction(2), log(3) / log(9), HALF, Fraction(0), Fraction(1, 3), Fraction(1)]
    found = Piecewise.from_candidates(lambda x: x > HALF, candidates)
    assert found == Piecewise([0, HALF, 1], [0, 1])


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: Piecewise([0], []),
        lambda: Piecewise([0, 1], [1, 2]),
        lambda: Piecewise([0, 1], [1], [1, 2]),
        lambda: Piecewise([0, 0, 1], [1, 2]),
        lambda: Piecewise.sum([]),
        lambda: Piecewise.constant(1)(-HALF),
        lambda: Piecewise.constant(1)(1 + HALF),
        lambda: Piecewise.constant(1).restrict(1, 2),
        lambda: Piecewise.constant(1) + Piecewise([0, 2], [1]),
    ],
)
def test_nonsense_is_refused(attempt):
    with pytest.raises(InvalidInput):
        attempt()
