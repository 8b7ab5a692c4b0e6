"""Strategies for sloped utilities in [0, 1], of one parameter or two, and for Theorem 1 on them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import isqrt, log, sqrt
from typing import Any

from hypothesis import strategies as st

from checks.strategies.families import auctions, two_item_sales
from checks.strategies.numbers import rationals
from checks.strategies.scenarios import Scenario, tight_scenarios
from checks.strategies.sequences import breakpoints, radii, rates, trailing_half
from theory.families import auction, two_reserves
from theory.numbers import ONE, ZERO
from theory.piecewise import Piecewise
from theory.planar import Planar

_PLACES, _RADII, _RATES = rationals(0, 1), radii(), rates()
_LEVELS = st.integers(0, 6).map(lambda n: Fraction(n, 6))
_SLOPES = st.sampled_from([0, 3, -3, 1, -1, 12, -12, 2**210, -(2**210)]).map(
    lambda n: Fraction(n, 3)
)
_FAINT = st.sampled_from([Fraction(1, 2**12), Fraction(1, 2**8)])
_ALMOST = Fraction(1023, 1024)  # a closed ball must stop short of the jump that ends its cell
_RISING, _FALLING = auction.utility(auction.Auction([1])), Piecewise([0, 1], [1], [-1])


@st.composite
def sloped_functions(draw: st.DrawFn, among: Sequence[Fraction]) -> Piecewise:
    """Affine pieces between some of these points. They may be very steep, or not jump."""
    inner = draw(st.sets(st.sampled_from(among), max_size=2)) if among else set()
    edges, values, slopes, end = [ZERO, *sorted(inner), ONE], [], [], ZERO
    for lo, hi in pairwise(edges):
        level, wanted = draw(st.tuples(st.none() | _LEVELS, _SLOPES))
        start = end if level is None else level
        end = min(max(start + wanted * (hi - lo), ZERO), ONE)
        slopes.append((end - start) / (hi - lo))
        values.append(start - slopes[-1] * lo)
    return Piecewise(edges, values, slopes)


@st.composite
def planar_functions(draw: st.DrawFn, among: Sequence[Fraction]) -> Planar:
    cuts = draw(st.sets(st.sampled_from(among), max_size=1)) if among else set()
    first, *sections = (draw(sloped_functions(among)) / 2 for _ in range(len(cuts) + 2))
    return Planar(first, [ZERO, *cuts, ONE], sections)


def line_sequences(*, max_rounds: int = 5) -> st.SearchStrategy[list[Any]]:
    """Auctions, or sloped functions that draw on one pool of breakpoints."""
    return _sequences(auctions().map(auction.utility), sloped_functions, max_rounds)


def plane_sequences(*, max_rounds: int = 3) -> st.SearchStrategy[list[Any]]:
    """Sales of two items, halved to lie in [0, 1], or other functions that are affine on boxes."""
    sales = two_item_sales(max_bidders=3).map(lambda sale: two_reserves.utility(sale) / 2)
    return _sequences(sales, planar_functions, max_rounds)


def sloped_sequences() -> st.SearchStrategy[list[Any]]:
    return line_sequences() | plane_sequences()


def _sequences(
    real: st.SearchStrategy[Any], made_up: Callable[[Any], st.SearchStrategy[Any]], max_rounds: int
) -> st.SearchStrategy[list[Any]]:
    def rounds(functions: st.SearchStrategy[Any]) -> st.SearchStrategy[list[Any]]:
        return st.lists(functions, min_size=2, max_size=max_rounds)

    return rounds(real) | breakpoints(max_size=3).flatmap(lambda pool: rounds(made_up(pool)))


def line_scenarios(*, max_rounds: int = 200) -> st.SearchStrategy[Scenario]:
    """Short sequences of every shape, and long ones that bring out each term of the bound."""
    short = st.builds(Scenario, line_sequences(), _RATES, _PLACES, _RADII)
    tight = st.builds(_tilted, tight_scenarios(max_rounds=max_rounds), _FAINT)
    return st.one_of(tight, ramp_scenarios(1, max_rounds), short)


def plane_scenarios(*, max_rounds: int = 200) -> st.SearchStrategy[Scenario]:
    """The same in the plane. The best cell is often in a corner, and the comparator at its tip."""
    short = st.builds(Scenario, plane_sequences(), _RATES, st.tuples(_PLACES, _PLACES), _RADII)
    return st.one_of(_chequered(max_rounds), ramp_scenarios(2, max_rounds), short)


@st.composite
def ramp_scenarios(draw: st.DrawFn, dimension: int, max_rounds: int) -> Scenario:
    """One ramp in every round, with its top in a corner. An auction with one bidder is such a ramp.

    At a low rate the learner climbs so slowly that only the term LεT covers its regret.
    """
    rounds = max(1, max_rounds * draw(st.integers(1, 4)) // 4)
    corner: Any = tuple(draw(st.sampled_from([ONE, ZERO])) for _ in range(dimension))
    climb = dimension * Fraction(2) ** draw(st.integers(-1, 5))
    radius = min(ONE, dimension / climb * Fraction(2) ** draw(st.integers(-1, 1)))
    return ramp_scenario(corner, rounds, climb, radius)


def ramp_scenario(corner: Any, rounds: int, climb: Fraction, radius: Fraction) -> Scenario:
    """`climb` is the rate times the number of rounds."""
    dimension = len(corner)
    ramps = [(_RISING if top else _FALLING) / dimension for top in corner]
    ramp: Any = ramps[0] if dimension == 1 else Planar(ramps[0], (0, 1), ramps[1:])
    return Scenario([ramp] * rounds, climb / rounds, corner if dimension > 1 else corner[0], radius)


@st.composite
def _chequered(draw: st.DrawFn, max_rounds: int) -> Scenario:
    """`trailing_half` over the squares of a board, with a faint slope."""
    side = draw(st.integers(2, 3))
    row, column = draw(st.tuples(*[st.integers(0, side - 1)] * 2))
    rounds, cost = max(1, max_rounds * draw(st.integers(2, 4)) // 4), 2 * log(side)
    best_rate = Fraction(round(1024 * sqrt(8 * cost / rounds)), 1024)
    rate = best_rate * Fraction(9, 8) ** draw(st.integers(-6, 6))
    winning = min(rounds, int((cost + draw(st.integers(1, 5))) / rate))
    steps = trailing_half(side**2, rounds - winning, row * side + column, winning)
    faint = draw(_FAINT)
    utilities = _each_once(lambda step: _folded(step, side**2, faint), steps)
    comparator: Any
    if {row, column} <= {0, side - 1} and draw(st.booleans()):
        comparator, radius = (Fraction(row > 0), Fraction(column > 0)), _ALMOST / side
    else:
        comparator = tuple(Fraction(2 * place + 1, 2 * side) for place in (row, column))
        radius = _ALMOST / (2 * side)
    return Scenario(utilities, rate, comparator, radius)


def _folded(step: Piecewise, cells: int, faint: Fraction) -> Planar:
    """A step function on equal cells of the line, laid out on a square row by row."""
    side = isqrt(cells)
    edges = [Fraction(i, side) for i in range(side + 1)]
    levels = [step(Fraction(i, cells)) * (1 - 2 * faint) for i in range(cells)]
    rows = [Piecewise(edges, levels[i : i + side], [faint] * side) for i in range(0, cells, side)]
    return Planar(_RISING * faint, edges, rows)


def _tilted(scenario: Scenario, faint: Fraction) -> Scenario:
    """Step functions with a slope too faint to loosen the bound, but learned as sloped ones are."""
    tilted = _each_once(lambda step: step * (1 - faint) + _RISING * faint, scenario.utilities)
    return replace(scenario, utilities=tilted)


def _each_once(convert: Callable[[Piecewise], Any], steps: list[Piecewise]) -> list[Any]:
    distinct = {id(step): step for step in steps}
    converted = {key: convert(step) for key, step in distinct.items()}
    return [converted[id(step)] for step in steps]
