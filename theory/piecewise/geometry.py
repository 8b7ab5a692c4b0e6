"""Convex domains, and the exact volume of the part of one that lies in a ball."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from flint import arb, ctx

from theory.errors import InvalidInput
from theory.numbers import ONE, ZERO, Number, Scalar, ball, enclosed, exact, sqrt, total

Point = tuple[Number, ...]


@dataclass(frozen=True)
class Box:
    """[0, sides[0]] × [0, sides[1]] × …, in the maximum norm, whose balls are cubes."""

    sides: Point

    @property
    def dimension(self) -> int:
        return len(self.sides)

    @property
    def diameter(self) -> Number:
        return max(self.sides)

    @property
    def volume(self) -> Number:
        return math.prod(self.sides, start=ONE)

    def volume_within(self, centre: Point, radius: Number) -> Number:
        """Vol(B ∩ P), for a centre in the box."""
        axes = zip(centre, self.sides, strict=True)
        return Box(tuple(min(x, radius) + min(side - x, radius) for x, side in axes)).volume


def checked_radius(radius: Scalar) -> Number:
    if (value := exact(radius)) < 0:
        raise InvalidInput(f"a radius cannot be negative: {radius}")
    return value


def volume(box: Sequence[tuple[Number, Number]]) -> Number:
    """The volume of a product of intervals."""
    return Box(tuple(hi - lo for lo, hi in box)).volume


def volume_within(
    box: Sequence[tuple[Number, Number]], centre: Sequence[Number], radius: Number
) -> Number:
    """The volume of the part of a product of intervals that lies in a ball around a point of it."""
    moved = tuple(x - lo for x, (lo, _) in zip(centre, box, strict=True))
    return Box(tuple(hi - lo for lo, hi in box)).volume_within(moved, radius)


@dataclass(frozen=True)
class Polygon:
    """A polygon in the Euclidean plane, with its corners in anticlockwise order."""

    corners: tuple[Point, ...]
    dimension = 2

    @property
    def diameter(self) -> Number:
        return sqrt(max(_dot(_less(a, b), _less(a, b)) for a, b in combinations(self.corners, 2)))

    @property
    def volume(self) -> Number:
        return total(*(_cross(a, b) for a, b in self._sides)) / 2

    def volume_within(self, centre: Point, radius: Number) -> Number:
        """Vol(B ∩ P), as a signed sum over the triangles that the sides form with the centre."""
        return total(*(_wedge(_less(a, centre), _less(b, centre), radius) for a, b in self._sides))

    @property
    def _sides(self) -> list[tuple[Point, Point]]:
        return list(pairwise([*self.corners, self.corners[0]]))


def _wedge(a: Point, b: Point, radius: Number) -> Number:
    """The signed area of the triangle (0, a, b) within this distance of 0."""
    if not _cross(a, b):
        return ZERO
    # The points a + t · side with t between `enter` and `leave` are inside the disc.
    side = _less(b, a)
    nearest = -_dot(a, side) / _dot(side, side)
    reach = sqrt(max(ZERO, nearest * nearest + (radius * radius - _dot(a, a)) / _dot(side, side)))
    enter, leave = (min(max(t, ZERO), ONE) for t in (nearest - reach, nearest + reach))
    p, q = (tuple(x + t * step for x, step in zip(a, side, strict=True)) for t in (enter, leave))
    return (radius * radius * (_angle(a, p) + _angle(q, b)) + (leave - enter) * _cross(a, b)) / 2


def _angle(a: Point, b: Point) -> Number:
    sine, cosine = _cross(a, b), _dot(a, b)
    return enclosed(lambda: arb.atan2(ball(sine, ctx.prec), ball(cosine, ctx.prec)))


def _less(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1]


def _dot(a: Point, b: Point) -> Number:
    return a[0] * b[0] + a[1] * b[1]


def _cross(a: Point, b: Point) -> Number:
    return a[0] * b[1] - a[1] * b[0]
