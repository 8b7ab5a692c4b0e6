"""Weights exp(affine) on convex polygons: their integrals, and exact draws from them.

By the Hermite–Genocchi formula, the integral over a triangle is twice its area times the divided
difference of exp at the three exponents of its corners.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate
from operator import add, mul
from random import Random
from typing import Any

from flint import arb, arb_mat, ctx

from theory.errors import InvalidInput
from theory.numbers import Number, ball, enclosed
from theory.numbers.balls import START_BITS, precision, to_fraction
from theory.numbers.rounding import magnitude
from theory.piecewise.domain import Sides
from theory.piecewise.polyhedral import ConvexCell, Overlay, Polyhedral
from theory.piecewise.polytopes import Coordinates, Polytope
from theory.weights.sampling import DRAW_BITS, index_drawn, settled, working_bits

Triangle = tuple[Coordinates, ...]
Line = Sequence[arb]  # a value and two slopes
Moments = tuple[arb, arb, arb]  # of a weight w: ∫ w, ∫ w·x and ∫ w·y


class BallPolygons:
    """The weights exp(rate · U) on the cells of U. `gains` has each round's expected payoff."""

    def __init__(self, rate: Number, sides: Sides) -> None:
        _require_plane(sides)
        self.rate, self.overlay = ball(rate, ctx.prec), Overlay(sides)
        self.tilts: list[Line] = [(arb(0), arb(0), arb(0))]  # the exponent, less its value at 0
        self.factors = [arb(1)]  # the weight at 0
        self.shapes = [_moments(self.overlay.polytopes[0], self.tilts[0])]
        self.gains: list[arb] = []

    def observe(self, utility: Polyhedral) -> None:
        parents, owners, changed = self.overlay.add(utility)
        polytopes, tilts, factors, shapes = (
            self.overlay.polytopes,
            self.tilts,
            self.factors,
            self.shapes,
        )
        for each in (tilts, factors, shapes):
            each.extend([each[k] for k in parents])  # type: ignore[misc]
        for k in changed:
            shapes[k] = _moments(polytopes[k], tilts[k])
        places: list[list[int]] = [[] for _ in utility.cells]
        for k, owner in enumerate(owners):
            places[owner].append(k)
        mass = payoff = arb(0)
        for cell, own in zip(utility.cells, places, strict=True):
            value, *slopes = (ball(x, ctx.prec) for x in (cell.value, *cell.slopes))
            part = sum([factors[k] * shapes[k][0] for k in own], arb(0))
            mass, payoff, growth = mass + part, payoff + part * value, (self.rate * value).exp()
            turn = [arb(0), *(self.rate * x for x in slopes)] if any(cell.slopes) else None
            for k in own:
                if turn:
                    payoff += factors[k] * sum(map(mul, slopes, shapes[k][1:]))
                    tilts[k] = tuple(map(add, tilts[k], turn))
                    shapes[k] = _moments(polytopes[k], tilts[k])
                factors[k] *= growth
        self.gains.append(payoff / mass)


def cell_weight(cell: ConvexCell, rate: Number) -> Number:
    """∫ exp(rate · the cell's function) over the cell."""
    _require_plane(cell.slopes)
    return enclosed(lambda: _moments(cell.polytope, _exponent(cell, rate))[0])


class PolygonSampler:
    """Draws from the density ∝ exp(rate · utility)."""

    def __init__(self, utility: Polyhedral, rate: Number) -> None:
        _require_plane(utility.sides)
        self.utility, self.rate = utility, rate
        self._sums: dict[int, list[arb]] = {}

    def draw(self, random: Random) -> tuple[Fraction, ...]:
        """An exactly drawn cell, and a point of it on a grid over 2^64 times finer than the cell.

        Triangles are halved, with their exact chances, until rejection is quick.
        """
        cell = self.utility.cells[_drawn(self._running_sums, random)]
        parts = [tuple(v.point for v in each) for each in cell.polytope.triangles()]
        while True:
            triangle = self._pick(cell, parts, random)
            heights = [self.rate * cell.at(corner) for corner in triangle]
            near = [float(ball(x - heights[0])) for x in heights]
            if max(near) - min(near) <= 2:
                break
            parts = _halves(triangle, near.index(min(near)), near.index(max(near)))
        top = to_fraction(max(ball(x).upper() for x in heights))
        while True:
            point = _uniform_point(triangle, random)
            if all(h.at(point) > 0 for h in cell.polytope.halfspaces) and (
                not any(cell.slopes) or _accepts(self.rate * cell.at(point) - top, random)
            ):
                return point

    def _running_sums(self) -> list[arb]:
        if ctx.prec not in self._sums:
            masses = (_moments(x.polytope, _exponent(x, self.rate))[0] for x in self.utility.cells)
            self._sums[ctx.prec] = list(accumulate(masses))
        return self._sums[ctx.prec]

    def _pick(self, cell: ConvexCell, parts: list[Triangle], random: Random) -> Triangle:
        def sums() -> list[arb]:
            line = _exponent(cell, self.rate)
            return list(accumulate(_on_triangle(list(map(_balls, x)), line)[0] for x in parts))

        return parts[_drawn(sums, random)]


def _drawn(running_sums: Callable[[], list[arb]], random: Random) -> int:
    def settle(prefix: int, length: int) -> int | None:
        with precision(working_bits(length)):
            return index_drawn(running_sums(), *(arb(n) / 2**length for n in (prefix, prefix + 1)))

    return settled(settle, random)


def _accepts(exponent: Number, random: Random) -> bool:
    """True with probability exp(exponent)."""
    return not _drawn(lambda: [ball(exponent, ctx.prec).exp(), arb(1)], random)


def _halves(triangle: Triangle, i: int, j: int) -> list[Triangle]:
    middle = tuple((a + b) / 2 for a, b in zip(triangle[i], triangle[j], strict=True))
    return [(triangle[k], middle, triangle[3 - i - j]) for k in (i, j)]


def _uniform_point(triangle: Triangle, random: Random) -> tuple[Fraction, ...]:
    a, b, c = triangle
    longest = max(abs(p[k] - a[k]) for p in (b, c) for k in (0, 1))
    bits = DRAW_BITS + 8 - magnitude(abs(_doubled_area(triangle)) / longest)
    s, t = (Fraction(2 * random.getrandbits(DRAW_BITS) + 1, 2 << DRAW_BITS) for _ in range(2))
    s, t = (s, t) if s + t < 1 else (1 - s, 1 - t)
    point = (x + s * (y - x) + t * (z - x) for x, y, z in zip(a, b, c, strict=True))
    step, working = Fraction(2) ** -bits, max(bits, 0) + 4 * START_BITS
    return tuple(round(to_fraction(ball(x, working).mid()) / step) * step for x in point)


def _require_plane(axes: Sequence[Any]) -> None:
    if len(axes) != 2:
        raise InvalidInput("weights on convex cells take two parameters, not three")


def _exponent(cell: ConvexCell, rate: Number) -> Line:
    return [ball(rate, ctx.prec) * ball(x, ctx.prec) for x in (cell.value, *cell.slopes)]


def _balls(point: Coordinates) -> list[arb]:
    return [ball(x, ctx.prec) for x in point]


def _moments(polygon: Polytope, line: Line) -> Moments:
    corners = {v: v.balls if ctx.prec <= START_BITS else _balls(v.point) for v in polygon.facets}
    parts = (_on_triangle([corners[v] for v in each], line) for each in polygon.triangles())
    mass, x, y = (sum(column, arb(0)) for column in zip(*parts, strict=True))
    return mass, x, y


def _doubled_area(triangle: Sequence[Sequence[Any]]) -> Any:
    (a, b), (c, d), (e, f) = triangle
    return (c - a) * (f - b) - (d - b) * (e - a)


def _on_triangle(corners: list[list[arb]], line: Line) -> Moments:
    area = abs(_doubled_area(corners))
    if line[1].is_zero() and line[2].is_zero():
        shares = [line[0].exp() / 6] * 3
    else:
        shares = _repeated_differences([line[0] + line[1] * x + line[2] * y for x, y in corners])
    x, y = (area * sum(map(mul, shares, axis)) for axis in zip(*corners, strict=True))
    return area * sum(shares), x, y


def _repeated_differences(nodes: list[arb]) -> list[arb]:
    """For each node, the divided difference of exp at all three and that one again."""
    turns = [(k, (k + 1) % 3, (k + 2) % 3) for k in range(3)]
    if all(abs(nodes[i] - nodes[j]) > 2.0**-10 for i, j, _ in turns):
        values = [x.exp() for x in nodes]
        firsts = [(values[i] - values[j]) / (nodes[i] - nodes[j]) for i, j, _ in turns]
        second = (firsts[0] - firsts[1]) / (nodes[0] - nodes[2])
        return [
            ((values[i] - firsts[i]) / (nodes[i] - nodes[j]) - second) / (nodes[i] - nodes[k])
            for i, j, k in turns
        ]
    # Opitz: the exponential of a bidiagonal matrix holds the divided differences, even at ties.
    top, matrix = max(x.mid() for x in nodes), arb_mat(6, 6)
    for k in range(6):
        matrix[k, k] = nodes[k % 3] - top
        if k:
            matrix[k - 1, k] = 1
    table = matrix.exp()
    return [table[k, k + 3] * top.exp() for k in range(3)]
