"""Weights that slope, or that have two parameters: their integrals and expected payoffs.

A slope does not multiply a cell's weight by a constant, so the weight tree cannot hold these cells.
Each is integrated in closed form, in balls, whose exponents cannot overflow.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from copy import copy
from functools import singledispatch
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

from flint import arb, ctx

from theory.errors import InvalidInput
from theory.numbers import Number, accurate_ball, ball, exp
from theory.piecewise import Interval, Piece, Piecewise, Utility
from theory.piecewise.polyhedral import Polyhedral
from theory.planar import Planar
from theory.weights.polygons import BallPolygons


def tilted_length(lo: Number, hi: Number, tilt: Number) -> Number:
    """∫ exp(tilt · ρ) from lo to hi."""
    return (exp(tilt * hi) - exp(tilt * lo)) / tilt if tilt else hi - lo


class Shape(NamedTuple):
    """An interval on which the weight is in proportion to exp(tilt · ρ)."""

    start: arb
    width: arb
    tilt: arb
    area: arb  # ∫ exp(tilt · (ρ − start)) over the interval
    mean: arb  # of ρ under that weight

    @classmethod
    def level(cls, lo: Number, hi: Number) -> Shape:
        start, width = ball(lo, ctx.prec), accurate_ball(hi - lo, ctx.prec - 8)
        return cls(start, width, arb(0), width, start + width / 2)

    def tilted(self, turn: arb) -> Shape:
        start, width, tilt = self.start, self.width, self.tilt + turn
        climb = tilt * width
        if 0 in climb:  # the ball then holds every exponent that the interval has
            return Shape(start, width, tilt, width * climb.exp(), start + width * (climb + 0.5))
        growth = climb.expm1()
        return Shape(start, width, tilt, growth / tilt, start + width + width / growth - 1 / tilt)


class BallCells:
    """The weights exp(rate · U) between neighbouring breakpoints, at the current precision.

    A round costs a product for each cell on which it is constant, and two exponentials for each on
    which it slopes. `gains` has each round's expected payoff, less the value of its first piece.
    """

    def __init__(self, rate: Number, domain: Interval) -> None:
        self.rate, self.edges = ball(rate, ctx.prec), list(domain)
        self.shapes = [Shape.level(*domain)]
        self.masses = [self.shapes[0].area]
        self.gains: list[arb] = []

    def observe(self, utility: Piecewise) -> None:
        mass, payoff = self.add(utility.pieces)
        self.gains.append(payoff / mass - ball(utility.values[0], ctx.prec))

    def add(self, pieces: Sequence[Piece]) -> tuple[arb, arb]:
        """Adds u to U. Returns ∫ w and ∫ w · u, for the weights w as they were before."""
        places = [0, *(self._cut(piece.lo) for piece in pieces[1:]), len(self.masses)]
        mass = payoff = arb(0)
        for (first, last), piece in zip(pairwise(places), pieces, strict=True):
            before, value = self.masses[first:last], ball(piece.value, ctx.prec)
            part = sum(before, arb(0))
            mass, payoff = mass + part, payoff + part * value
            if piece.slope:
                slope = ball(piece.slope, ctx.prec)
                payoff += slope * self._tilt(first, last, self.rate * value, self.rate * slope)
            elif piece.value:
                self.masses[first:last] = map((self.rate * value).exp().__mul__, before)
        return mass, payoff

    def part(self, lo: Number, hi: Number) -> BallCells:
        """A copy of the weights between two points."""
        first, last, twin = self._cut(lo), self._cut(hi), copy(self)
        twin.edges, twin.gains = self.edges[first : last + 1], []
        twin.shapes, twin.masses = self.shapes[first:last], self.masses[first:last]
        return twin

    def _tilt(self, first: int, last: int, lift: arb, turn: arb) -> arb:
        """Multiplies these cells' weights by exp(lift + turn · ρ). Returns ∫ w · ρ as it was."""
        moment, masses, shapes = arb(0), self.masses, self.shapes
        for i in range(first, last):
            old, shapes[i] = shapes[i], shapes[i].tilted(turn)
            moment += masses[i] * old.mean
            masses[i] *= (lift + turn * old.start).exp() * shapes[i].area / old.area
        return moment

    def _cut(self, edge: Number) -> int:
        """The place of this edge, which is made if it is new."""
        at = bisect_left(self.edges, edge)
        if self.edges[at] != edge:
            old, height = self.shapes[at - 1], self.masses[at - 1] / self.shapes[at - 1].area
            left = Shape.level(self.edges[at - 1], edge).tilted(old.tilt)
            right = Shape.level(edge, self.edges[at]).tilted(old.tilt)
            self.edges.insert(at, edge)
            self.shapes[at - 1 : at] = left, right
            climbed = height * (old.tilt * left.width).exp()
            self.masses[at - 1 : at] = height * left.area, climbed * right.area
        return at


class BallStrips:
    """The weights in the plane. Within a strip they are a product of weights in x and in y."""

    def __init__(self, rate: Number, domain: Interval) -> None:
        self.domain, self.edges = domain, list(domain)
        self.strips = [(BallCells(rate, domain), BallCells(rate, domain))]
        self.gains: list[arb] = []  # each round's expected payoff

    def observe(self, utility: Planar) -> None:
        for edge in utility.edges[1:-1]:
            self._cut(edge)
        mass = payoff = arb(0)
        for (lo, hi), (across, along) in zip(pairwise(self.edges), self.strips, strict=True):
            x_mass, x_payoff = across.add(utility.first.pieces_within(lo, hi))
            y_mass, y_payoff = along.add(utility.section_at(lo).pieces)
            mass, payoff = mass + x_mass * y_mass, payoff + x_payoff * y_mass + x_mass * y_payoff
        self.gains.append(payoff / mass)

    def _cut(self, edge: Number) -> None:
        at = bisect_left(self.edges, edge)
        if self.edges[at] != edge:
            self.edges.insert(at, edge)
            across, along = self.strips[at - 1]
            halves = pairwise(self.edges[at - 1 : at + 2])
            self.strips[at - 1 : at] = ((across.part(*x), along.part(*self.domain)) for x in halves)


class Integrator(Protocol):
    """Weights in balls at one precision. `gains` has each round's payoff, less its baseline."""

    gains: list[arb]

    def observe(self, utility: Any) -> None: ...


@singledispatch
def integrator(first: Utility, rate: Number) -> Integrator:
    """Uniform weights for rounds like this one. Each kind of `Utility` registers its own."""
    raise InvalidInput(f"the weights of a {type(first).__name__} cannot be integrated")


integrator.register(Piecewise, lambda first, rate: BallCells(rate, first.domain))
integrator.register(Planar, lambda first, rate: BallStrips(rate, first.domain))
integrator.register(Polyhedral, lambda first, rate: BallPolygons(rate, first.sides))
