"""Strategies for step functions from [0, 1] to [0, 1], sequences of them, and learning rates."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from hypothesis import strategies as st

from checks.strategies.numbers import rationals
from theory.numbers import ONE, ZERO
from theory.piecewise import Piecewise

_PLACES = rationals(0, 1, exclude_min=True, exclude_max=True)
_LEVELS = st.sampled_from([ZERO, ONE]) | rationals(0, 1, max_denominator=12)
_GAPS = st.integers(1, 200).map(lambda bits: Fraction(1, 2**bits))


def rates(max_value: int = 64) -> st.SearchStrategy[Fraction]:
    """Positive learning rates, spread over magnitudes from 1/1024 up. They shrink to 1."""
    scaled = st.tuples(st.integers(-10, max_value.bit_length()), st.integers(0, 7))
    return scaled.map(lambda x: min(Fraction(2) ** x[0] * (8 + x[1]) / 8, Fraction(max_value)))


def radii() -> st.SearchStrategy[Fraction]:
    """Radii in (0, 1]: simple fractions, whose balls often end on a breakpoint, and tiny ones."""
    return rationals(0, 1, exclude_min=True) | _GAPS


@st.composite
def breakpoints(draw: st.DrawFn, *, max_size: int = 6) -> list[Fraction]:
    """Rising points inside (0, 1). Some lie as little as 2^-200 from another, or from an end."""
    points = [ZERO, ONE]
    wishes = st.tuples(_PLACES, st.none() | _GAPS)
    for place, gap in draw(st.lists(wishes, min_size=min(1, max_size), max_size=max_size)):
        if gap is None:
            points.append(place)
        else:
            neighbour = min(points, key=lambda point: abs(point - place))
            points.append(neighbour + gap if neighbour <= place else neighbour - gap)
    return sorted({point for point in points if 0 < point < 1})


def step_functions(
    *, max_pieces: int = 4, among: Sequence[Fraction] | None = None
) -> st.SearchStrategy[Piecewise]:
    """Step functions with rational values, often 0 or 1. `among` lists where they may jump."""
    if among is None:
        pools = breakpoints(max_size=max_pieces - 1)
        return pools.flatmap(lambda pool: step_functions(max_pieces=max_pieces, among=pool))
    if not among or max_pieces == 1:
        return _LEVELS.map(Piecewise.constant)
    step = st.tuples(st.sampled_from(among), _LEVELS)
    steps = st.lists(step, min_size=1, max_size=max_pieces - 1)
    return st.builds(_from_steps, _LEVELS, steps)


@st.composite
def step_sequences(
    draw: st.DrawFn, *, min_rounds: int = 1, max_rounds: int = 8, max_pieces: int = 4
) -> list[Piecewise]:
    """Lists of step functions that draw on one pool of `breakpoints`.

    So rounds share breakpoints or nearly tie, and the best piece may be very narrow or at an end.
    """
    pool = draw(breakpoints(max_size=2 * max_pieces))
    functions = step_functions(max_pieces=max_pieces, among=pool)
    return draw(st.lists(functions, min_size=min_rounds, max_size=max_rounds))


def trailing_half(cells: int, teasing: int, winner: int, winning: int) -> list[Piecewise]:
    """The sequence on which Theorem 1 is nearly tight, over equal cells numbered from 0.

    For `teasing` rounds it pays the half of the cells that trail, so the learner loses as much as
    Hoeffding's lemma allows. For `winning` rounds it then pays one cell, which takes the weight.
    """

    @cache
    def paying(paid: frozenset[int]) -> Piecewise:
        edges = [Fraction(cell, cells) for cell in range(cells + 1)]
        return Piecewise(edges, [int(cell in paid) for cell in range(cells)])

    half = cells // 2  # the cells are paid in rotation, so the next in turn are those that trail
    turns = (frozenset((t * half + i) % cells for i in range(half)) for t in range(teasing))
    return [*map(paying, turns), *[paying(frozenset([winner]))] * winning]


def _from_steps(first: Fraction, steps: list[tuple[Fraction, Fraction]]) -> Piecewise:
    edges, values = zip(*sorted({ZERO: first, **dict(steps)}.items()), strict=True)
    return Piecewise([*edges, ONE], values)
