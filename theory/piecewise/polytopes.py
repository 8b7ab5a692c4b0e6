"""Convex polygons and polyhedra whose coefficients are exact numbers, logarithms included.

The libraries for exact polyhedra take rationals only. All that is needed here is to cut a polytope
by a plane, which is one step of the double description method. Balls say on which side a vertex
lies, and algebra only if they cannot.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import count, pairwise, product
from operator import mul
from typing import Any, cast

from flint import arb

from theory.errors import InvalidInput
from theory.numbers import ONE, ZERO, Number, Real, ball, exact, sign, simplify, total
from theory.numbers.balls import START_BITS, precision, to_fraction
from theory.piecewise.domain import Sides

Coordinates = tuple[Number, ...]


class Halfspace:
    """The points x with c₀ + c₁x₁ + c₂x₂ + … ≥ 0. A side of the domain is marked as one."""

    def __init__(self, coefficients: Sequence[Number], is_side: bool = False) -> None:
        self.coefficients, self.is_side = tuple(coefficients), is_side
        self.row: tuple[Any, ...] = self.coefficients  # a positive multiple, in ints if it can be
        if Real not in map(type, self.row):
            unit = math.lcm(*(cast(Fraction, c).denominator for c in self.row))
            whole = [int(c * unit) for c in self.row]
            self.row = tuple(c // math.gcd(*whole) for c in whole)
        self.balls = [arb(c) if type(c) is int else ball(c) for c in self.row]

    @cached_property
    def opposite(self) -> Halfspace:
        other = Halfspace([-c for c in self.coefficients])
        other.opposite = self
        return other

    @cached_property
    def floats(self) -> tuple[list[float], float]:
        """A positive multiple of the coefficients, and a bound on the error of each."""
        largest = max(abs(c).upper() for c in self.balls)
        scaled = [c / largest for c in self.balls]
        return [float(c.mid()) for c in scaled], 1e-14 + 2 * max(float(c.rad()) for c in scaled)

    def at(self, point: Sequence[Number]) -> Number:
        return total(self.coefficients[0], *map(mul, self.coefficients[1:], point))

    def __reduce__(self) -> tuple[Any, ...]:
        return Halfspace, (self.coefficients, self.is_side)


class Vertex:
    """Where as many planes meet as there are dimensions."""

    def __init__(self, planes: Sequence[Halfspace]) -> None:
        self.planes, self._on = planes, set(planes)
        weight, *rest = _null_vector([h.balls for h in planes])
        self.balls = [x / weight for x in rest]
        if not all(x.rad() <= 2.0**-40 * abs(x).upper() for x in self.balls if x.is_finite()) or (
            0 in weight
        ):
            self.balls = [ball(x) for x in self.point]

    @cached_property
    def _homogeneous(self) -> list[Any]:
        return _null_vector([h.row for h in self.planes])

    @cached_property
    def point(self) -> Coordinates:
        weight, *rest = map(exact, self._homogeneous)
        return tuple(x / weight for x in rest)

    def side(self, h: Halfspace) -> int:
        if h in self._on or h.__dict__.get("opposite") in self._on:
            return 0
        if (found := _side_in_balls(h, self.balls)) is None:
            own = self._homogeneous
            found = sign(sum(map(mul, h.row, own))) * sign(own[0])
            self._on.update(() if found else [h])
        return found

    def __reduce__(self) -> tuple[Any, ...]:
        return Vertex, (self.planes,)


class Probe:
    """A point moved off every plane: a little along the first axis, then less along the next.

    It moves up, except at the upper end of a side. So cells are half-open, as pieces are.
    """

    def __init__(self, point: Sequence[Number], box: Sides) -> None:
        if len(point) != len(box):
            raise InvalidInput(f"a point has {len(box)} coordinates, not {len(point)}")
        if not all(lo <= x <= hi for x, (lo, hi) in zip(point, box, strict=True)):
            raise InvalidInput(f"({', '.join(map(str, point))}) lies outside the domain")
        self.point, self._balls = tuple(point), list(map(ball, point))
        self._floats = [float(x.mid()) for x in self._balls]
        self._ways = [1 if x < hi else -1 for x, (_, hi) in zip(point, box, strict=True)]

    def side(self, h: Halfspace) -> int:
        found = _side_in_balls(h, self._balls) or sign(h.at(self.point))
        return found or next(filter(None, map(sign, map(mul, h.row[1:], self._ways))))

    def is_in(self, polytope: Polytope) -> bool:
        if not all(
            lo <= x <= hi for x, (lo, hi) in zip(self._floats, polytope.bounds, strict=True)
        ):
            return False
        return all(self.side(h) > 0 for h in polytope.cuts)


class Polytope:
    """Of full dimension, two or three. `facets` has, for each vertex, the facets through it."""

    def __init__(self, facets: dict[Vertex, frozenset[Halfspace]]) -> None:
        self.facets = facets

    @classmethod
    def box(cls, sides: Sides) -> Polytope:
        pairs = []
        for axis, (lo, hi) in enumerate(sides):
            unit = [ONE if k == axis else ZERO for k in range(len(sides))]
            above, below = [-lo, *unit], [hi, *(-x for x in unit)]
            pairs.append((Halfspace(above, is_side=True), Halfspace(below, is_side=True)))
        return cls({Vertex(planes): frozenset(planes) for planes in product(*pairs)})

    @cached_property
    def halfspaces(self) -> list[Halfspace]:
        """One for each facet, in an order that does not depend on addresses."""
        return sorted(frozenset().union(*self.facets.values()), key=lambda h: h.floats[0])

    @cached_property
    def cuts(self) -> list[Halfspace]:
        """Those that are not sides of the domain."""
        return [h for h in self.halfspaces if not h.is_side]

    @cached_property
    def vertices(self) -> list[Vertex]:
        """In the plane, anticlockwise."""
        ring = [min(self.facets, key=lambda v: [float(x.mid()) for x in v.balls])]
        if len(ring[0].planes) > 2:
            return list(self.facets)
        a, b = self.facets[ring[0]]
        turn = sign(a.row[1] * b.row[2] - a.row[2] * b.row[1])
        edge = b if turn > 0 else a
        while len(ring) < len(self.facets):
            ring.append(
                next(v for v, on in self.facets.items() if edge in on and v is not ring[-1])
            )
            (edge,) = self.facets[ring[-1]] - {edge}
        return ring

    @cached_property
    def bounds(self) -> list[tuple[float, float]]:
        """A box of floats around it."""
        found = []
        for axis in zip(*(v.balls for v in self.facets), strict=True):
            xs = [float(x.mid()) for x in axis]
            slack = 1e-14 * max(map(abs, xs)) + 2 * max(float(x.rad()) for x in axis) + 1e-300
            found.append((min(xs) - slack, max(xs) + slack))
        return found

    def may_meet(self, other: Polytope) -> bool:
        return all(
            a <= d and c <= b for (a, b), (c, d) in zip(self.bounds, other.bounds, strict=True)
        )

    def lies_in(self, h: Halfspace) -> bool:
        return all(v.side(h) >= 0 for v in self.facets)

    def cut(self, h: Halfspace) -> Polytope | None:
        """The part in a halfspace, or None if that has no interior."""
        sides = {v: v.side(h) for v in self.facets}
        if 1 not in sides.values():
            return None
        if -1 not in sides.values():
            return self
        kept = {v: on if sides[v] else on | {h} for v, on in self.facets.items() if sides[v] >= 0}
        dimension = len(h.row) - 1
        for u, v in product(*([w for w in sides if sides[w] == side] for side in (1, -1))):
            if len(edge := self.facets[u] & self.facets[v]) == dimension - 1:
                kept[Vertex([*edge, h])] = edge | {h}
        counts = Counter(plane for on in kept.values() for plane in on)
        gone = {plane for plane, times in counts.items() if times < dimension}
        return Polytope({v: on - gone for v, on in kept.items()} if gone else kept)

    def within(self, halfspaces: Iterable[Halfspace]) -> Polytope | None:
        part: Polytope | None = self
        for h in halfspaces:
            if (part := part and part.cut(h)) is None:
                break
        return part

    def without(self, other: Polytope) -> list[Polytope]:
        """Convex parts that make up the difference."""
        if not (self.may_meet(other) and self.within(other.cuts)):
            return [self]
        parts, rest = list[Polytope](), self
        for h in other.cuts:
            parts += filter(None, [rest.cut(h.opposite)])
            rest = rest.cut(h) or rest
        return parts

    @cached_property
    def inner_point(self) -> tuple[Fraction, ...]:
        """A rational point of the interior, near the mean of the vertices."""
        for bits in (16 << k for k in count()):
            with precision(working := bits + START_BITS):
                rows = [
                    v.balls if bits <= 32 else [ball(x, working) for x in v.point]
                    for v in self.facets
                ]
                means = [
                    to_fraction((sum(x, arb(0)) / len(rows)).mid()) for x in zip(*rows, strict=True)
                ]
            point = tuple(Fraction(round(x * 2**bits), 2**bits) for x in means)
            if all(h.at(point) > 0 for h in self.halfspaces):
                break
        return point

    def inner_box(self, centre: Sequence[Number]) -> Sides:
        """The largest cube around a point of the interior."""
        reach = min(h.at(centre) / total(*map(abs, h.coefficients[1:])) for h in self.halfspaces)
        return tuple((x - reach, x + reach) for x in centre)

    def triangles(self) -> Iterator[tuple[Vertex, Vertex, Vertex]]:
        """Of a polygon."""
        first, *others = self.vertices
        return ((first, b, c) for b, c in pairwise(others))

    @property
    def corners(self) -> list[Coordinates]:
        return [tuple(map(simplify, v.point)) for v in self.vertices]

    @property
    def rough_corners(self) -> list[tuple[float, ...]]:
        return [tuple(float(x.mid()) for x in v.balls) for v in self.vertices]


def joined(parts: Sequence[Polytope], box: Polytope) -> list[Polytope]:
    """The same set, after neighbours with a convex union have become one. None may overlap."""
    if len(parts) > 2 and (whole := _convex_union(parts, box)):
        return [whole]
    waiting, done = list(parts), list[Polytope]()
    while waiting:
        part = waiting.pop()
        for other in done:
            if part.may_meet(other) and (both := _convex_union([part, other], box)):
                done.remove(other)
                waiting.append(both)
                break
        else:
            done.append(part)
    return done


def _convex_union(parts: Sequence[Polytope], box: Polytope) -> Polytope | None:
    """A convex union is bounded by those facets of its parts that hold for all of them."""
    valid, others = list[Halfspace](), 0
    for h in (h for part in parts for h in part.cuts):
        if all(part.lies_in(h) for part in parts):
            valid.append(h)
        elif (others := others + 1) > 2 and len(parts) == 2:
            return None
    hull = box.within(valid)
    rest = [hull] if hull else []
    for part in parts:
        rest = [piece for each in rest for piece in each.without(part)]
        if len(rest) > 4 * len(parts):
            break
    return None if rest else hull


def _side_in_balls(h: Halfspace, point: Sequence[arb]) -> int | None:
    c = h.balls
    height = c[0] + c[1] * point[0] + c[2] * point[1]
    if len(c) > 3:
        height += c[3] * point[2]
    return 1 if height > 0 else -1 if height < 0 else 0 if height.is_zero() else None


def _null_vector(rows: Sequence[Sequence[Any]]) -> list[Any]:
    """By Cramer's rule, for a matrix with one more column than rows."""
    if len(rows) == 2:
        (a, b, c), (d, e, f) = rows
        return [b * f - c * e, c * d - a * f, a * e - b * d]
    found = []
    for k in range(4):
        first, *others = ([*row[:k], *row[k + 1 :]] for row in rows)
        found.append(sum(map(mul, first, _null_vector(others))) * (-1) ** k)
    return found
