"""Exponential weights on sloped pieces, where the weight of a cell is an exponential in ρ.

A slope does not multiply a cell's weight by a constant, so no tree can sum these cells ahead of
time. Each is integrated in closed form, in balls, whose exponents cannot overflow.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from copy import copy
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple, TypeVar

from flint import arb, ctx

from theory.balls import MAX_BITS, START_BITS, precision
from theory.errors import Undecided
from theory.numbers import Number, accurate_ball, ball, exp
from theory.piecewise import Interval, Piece, Piecewise
from theory.rounding import dyadic_grid, magnitude

DRAW_BITS = 64

_T = TypeVar("_T")


def piece_weight(piece: Piece, rate: Number) -> Number:
    """∫ exp(rate · u) over a piece whose slope is not zero, at a rate that is not."""
    rise = exp(rate * piece.at(piece.hi)) - exp(rate * piece.at(piece.lo))
    return rise / (rate * piece.slope)


def settled(settle: Callable[[int, int], _T | None], random: Random) -> _T:
    """Draws the bits of a uniform number until `settle(prefix, length)` is sure of its answer."""
    prefix = 0
    for length in range(DRAW_BITS, MAX_BITS, DRAW_BITS):
        prefix = prefix << DRAW_BITS | random.getrandbits(DRAW_BITS)
        if (answer := settle(prefix, length)) is not None:
            return answer
    raise Undecided(f"{MAX_BITS} random bits did not settle a draw")


def working_bits(length: int) -> int:
    """A precision at which this many random bits are exact."""
    return START_BITS << (length // START_BITS).bit_length()


def tilted_point(lo: Number, hi: Number, tilt: Number, random: Random) -> Fraction:
    """One of over 2^64 evenly spaced rationals in [lo, hi), with probability ∝ exp(tilt · ρ).

    They are as many again in every length 1/|tilt|, however steep that is.
    """
    multiples, step = dyadic_grid(lo, hi, DRAW_BITS + max(0, magnitude(tilt * (hi - lo))))
    points, decay = multiples.stop - multiples.start, abs(tilt) * step

    def steps_from_the_top(prefix: int, length: int) -> int | None:
        with precision(bits := working_bits(length)):
            fall = -accurate_ball(decay, bits // 2)
            uniform = (arb(prefix) + arb(0.5, 0.5)) / 2**length
            steps = ((uniform * (fall * points).expm1()).log1p() / fall).floor().unique_fmpz()
        return None if steps is None else int(steps)

    steps = settled(steps_from_the_top, random)
    return (multiples.stop - 1 - steps if tilt > 0 else multiples.start + steps) * step


def index_drawn(cumulative: Sequence[arb], low: arb, high: arb) -> int | None:
    """The index to which these running sums surely map every share in [low, high)."""
    low, high, last = low * cumulative[-1], high * cumulative[-1], len(cumulative) - 1
    index = bisect_left(cumulative, True, 0, last, key=lambda so_far: high <= so_far)
    sure = (index == 0 or cumulative[index - 1] <= low) and (
        index == last or high <= cumulative[index]
    )
    return index if sure else None


class _Shape(NamedTuple):
    """A cell on which the weight is in proportion to exp(tilt · ρ)."""

    start: arb
    width: arb
    tilt: arb
    area: arb  # ∫ exp(tilt · (ρ − start)) over the cell
    mean: arb  # of ρ under that weight


def _shape(start: arb, width: arb, tilt: arb) -> _Shape:
    climb = tilt * width
    if 0 in climb:  # the ball then holds every exponent that the cell has
        return _Shape(start, width, tilt, width * climb.exp(), start + width * (climb + 0.5))
    growth = climb.expm1()
    return _Shape(start, width, tilt, growth / tilt, start + width + width / growth - 1 / tilt)


class BallCells:
    """The weights exp(rate · U) between neighbouring breakpoints, at the current precision.

    A round costs a product for each cell on which it is constant, and two exponentials for each on
    which it slopes. `gains` has each round's expected payoff, less the value of its first piece.
    """

    def __init__(self, rate: Number, domain: Interval) -> None:
        self.bits = ctx.prec
        self.rate, self.edges = ball(rate, self.bits), list(domain)
        self.shapes = [self._new_shape(*domain, arb(0))]
        self.masses = [self.shapes[0].area]
        self.gains: list[arb] = []
        self._cumulative: list[arb] = []

    def copy(self) -> BallCells:
        twin = copy(self)
        twin.edges, twin.shapes = self.edges[:], self.shapes[:]
        twin.masses, twin.gains = self.masses[:], []
        return twin

    def observe(self, utility: Piecewise) -> None:
        mass, payoff = self.add(utility)
        self.gains.append(payoff / mass - ball(utility.values[0], self.bits))

    def add(self, utility: Piecewise) -> tuple[arb, arb]:
        """Adds u to U. Returns ∫ w and ∫ w · u, for the weights w as they were before."""
        places = [0, *map(self._cut, utility.breakpoints), len(self.masses)]
        mass = payoff = arb(0)
        for (first, last), piece in zip(pairwise(places), utility.pieces, strict=True):
            before, value = self.masses[first:last], ball(piece.value, self.bits)
            part = sum(before, arb(0))
            mass, payoff = mass + part, payoff + part * value
            if piece.slope:
                slope = ball(piece.slope, self.bits)
                payoff += slope * self._tilt(first, last, self.rate * value, self.rate * slope)
            elif piece.value:
                self.masses[first:last] = map((self.rate * value).exp().__mul__, before)
        self._cumulative = []
        return mass, payoff

    def cell(self, low: arb, high: arb) -> Interval | None:
        """The cell to which the inverse distribution function surely maps all of [low, high)."""
        self._cumulative = self._cumulative or list(accumulate(self.masses))
        index = index_drawn(self._cumulative, low, high)
        return None if index is None else (self.edges[index], self.edges[index + 1])

    def _tilt(self, first: int, last: int, lift: arb, turn: arb) -> arb:
        """Multiplies these cells' weights by exp(lift + turn · ρ). Returns ∫ w · ρ as it was."""
        moment, masses, shapes = arb(0), self.masses, self.shapes
        for i in range(first, last):
            start, width, tilt, area, mean = shapes[i]
            moment += masses[i] * mean
            shapes[i] = _shape(start, width, tilt + turn)
            masses[i] *= (lift + turn * start).exp() * shapes[i].area / area
        return moment

    def _cut(self, edge: Number) -> int:
        """The place of this edge, which is made if it is new."""
        at = bisect_left(self.edges, edge)
        if self.edges[at] != edge:
            old, height = self.shapes[at - 1], self.masses[at - 1] / self.shapes[at - 1].area
            left = self._new_shape(self.edges[at - 1], edge, old.tilt)
            right = self._new_shape(edge, self.edges[at], old.tilt)
            self.edges.insert(at, edge)
            self.shapes[at - 1 : at] = left, right
            climbed = height * (old.tilt * left.width).exp()
            self.masses[at - 1 : at] = height * left.area, climbed * right.area
        return at

    def _new_shape(self, lo: Number, hi: Number, tilt: arb) -> _Shape:
        return _shape(ball(lo, self.bits), accurate_ball(hi - lo, self.bits - 8), tilt)
