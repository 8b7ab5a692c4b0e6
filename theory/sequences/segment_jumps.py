"""Dispersion in the plane, where functions jump along segments of any direction.

A ball is a square, so it meets a segment when its centre lies in a hexagon around that. count(ε) is
the greatest depth of the hexagons, with those of one round counted once. Mere touching is no depth.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import Any

import numpy as np

from theory.errors import InvalidInput
from theory.numbers import ONE, ZERO, Number, Scalar, exact, total
from theory.piecewise import Interval, common_domain
from theory.piecewise.geometry import checked_radius
from theory.piecewise.jumps import Drift, cheapest_radius, float_log
from theory.piecewise.polyhedral import Polyhedral, Segment
from theory.piecewise.polytopes import Halfspace, Polytope

Row = tuple[Number, Number, Number]

_FEW = 6  # hexagons: among so few, a region is split along their own sides


class SegmentJumps:
    """It answers what `Jumps` answers on the line."""

    def __init__(self, utilities: Sequence[Polyhedral]) -> None:
        common_domain(utilities)
        self.box = utilities[0].sides
        if len(self.box) != 2:
            raise InvalidInput("dispersion and regret take one or two parameters, not three")
        known = {id(u): list(map(_gauges, u.discontinuities)) for u in utilities}
        self._rounds = [known[id(u)] for u in utilities]

    def count(self, radius: Scalar) -> int:
        """count(ε): the most functions that jump in any one ball of this radius."""
        if not (reach := checked_radius(radius)) or not any(self._rounds):
            return 0
        hexagons = {
            id(rows): [Halfspace((reach - a, -b, -c)) for a, b, c in rows]
            for own in self._rounds
            for rows in own
        }
        listed = [(t, hexagons[id(rows)]) for t, own in enumerate(self._rounds) for rows in own]
        finest = 2 * max(float_log(hi - lo) - float_log(reach) for lo, hi in self.box) / math.log(2)
        return _Search(listed, max(finest, 0) + 12).deepest(Polytope.box(self.box))

    def count_at(self, centre: Sequence[Scalar], radius: Scalar) -> int:
        """k: the number of functions that jump in this closed ball."""
        if not (reach := checked_radius(radius)):
            return 0
        return sum(x <= reach for x in self._distances(list(map(exact, centre))))

    def best_ball(
        self, centre: Sequence[Number], region: Sequence[Interval], cost: float, drift: Drift
    ) -> tuple[Number, int]:
        """The radius that `cheapest_radius` finds, and k for the open ball."""
        distances = self._distances(centre)
        nearest = np.array(list(map(float_log, distances)))
        radius = cheapest_radius(centre, region, nearest, distances.__getitem__, cost, drift)
        return radius, sum(x < radius for x in distances)

    def _distances(self, point: Sequence[Number]) -> list[Number]:
        """To the nearest jump of each function that has one."""
        x, y = point
        return [
            min(max(total(a, b * x, c * y) for a, b, c in rows) for rows in own)
            for own in self._rounds
            if own
        ]


def _gauges(segment: Segment) -> list[Row]:
    """Six affine functions, whose maximum is the distance to the segment."""
    u, v, line = segment
    (left, right), (bottom, top) = map(sorted, zip(u.point, v.point, strict=True))
    a, b, c = (x / total(*map(abs, line.coefficients[1:])) for x in line.coefficients)
    across = [(left, -ONE, ZERO), (-right, ONE, ZERO), (bottom, ZERO, -ONE), (-top, ZERO, ONE)]
    return [*across, (a, b, c), (-a, -b, -c)]


class _Search:
    """Branch and bound. A region's bound counts the rounds that have a hexagon which meets it."""

    def __init__(self, hexagons: list[tuple[int, list[Halfspace]]], most_halvings: float) -> None:
        self.round_of = np.array([t for t, _ in hexagons])
        self.sides = [sides for _, sides in hexagons]
        self.rows = np.array([[h.floats[0] for h in sides] for sides in self.sides])
        self.errors = np.array([[h.floats[1] for h in sides] for sides in self.sides])
        self.most_halvings = most_halvings
        self._waiting: list[tuple[Any, ...]] = []
        self._serials = count()

    def deepest(self, box: Polytope) -> int:
        self._push(box, 0, np.arange(len(self.sides)), 0)
        while True:
            bound, depth, _, region, covered, open_, h = heapq.heappop(self._waiting)
            if not len(open_):
                return -int(bound)
            for part in filter(None, (region.cut(h), region.cut(h.opposite))):
                self._push(part, covered, open_, 1 - depth)

    def _push(self, region: Polytope, covered: int, open_: Any, depth: int) -> None:
        """`covered` rounds jump throughout the region. The `open_` hexagons are the others'."""
        corners = np.array([[1, *(float(x.mid()) for x in v.balls)] for v in region.facets])
        radius = max(float(x.rad()) for v in region.facets for x in v.balls)
        heights = self.rows[open_] @ corners.T
        doubt = self.errors[open_] * abs(corners).sum(1).max() + 4 * radius
        inside = (heights.min(2) > doubt).all(1)
        meets = (heights.max(2) > -doubt).all(1)
        cut = None
        if depth >= self.most_halvings or np.count_nonzero(meets & ~inside) <= _FEW:
            known: dict[int, list[Halfspace] | None] = {}
            for k in np.flatnonzero(meets & ~inside).tolist():
                if id(sides := self.sides[open_[k]]) not in known:
                    known[id(sides)] = _crossing(region, sides)
                crossing = known[id(sides)]
                meets[k], inside[k] = crossing is not None, crossing == []
                cut = crossing[0] if crossing else cut
        rounds = self.round_of[open_]
        done = np.unique(rounds[inside])
        meets &= ~np.isin(rounds, done)
        covered += len(done)
        bound = covered + len(np.unique(rounds[meets]))
        entry = -bound, -depth, next(self._serials), region, covered, open_[meets]
        heapq.heappush(self._waiting, (*entry, cut or _halving(region)))


def _crossing(region: Polytope, sides: list[Halfspace]) -> list[Halfspace] | None:
    """The sides of a hexagon that cut a region, or None if one of them excludes it."""
    found = []
    for h in sides:
        signs = {v.side(h) for v in region.facets}
        if 1 not in signs:
            return None
        found += [h] if -1 in signs else []
    return found


def _halving(region: Polytope) -> Halfspace:
    (left, right), (bottom, top) = region.bounds
    if right - left > top - bottom:
        return Halfspace((-Fraction((left + right) / 2), ONE, ZERO))
    return Halfspace((-Fraction((bottom + top) / 2), ZERO, ONE))
