"""Dispersion of any sequence of utilities.

In the plane a function jumps along segments, and a ball is a square. Balls are closed and cells
half-open, so the ball of radius ε around c meets a segment when lo − ε ≤ c < hi + ε on both axes.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Any

import numpy as np

from theory.errors import InvalidInput
from theory.numbers import ZERO, Number, Scalar, exact
from theory.piecewise import Interval, Piecewise, Utility, common_domain, ranked
from theory.piecewise.domain import sides_of
from theory.piecewise.geometry import checked_radius
from theory.piecewise.jumps import (
    Discontinuities,
    Drift,
    Indices,
    Jumps,
    cheapest_radius,
    float_log,
)
from theory.piecewise.polyhedral import Polyhedral
from theory.planar import Planar
from theory.sequences.segment_jumps import SegmentJumps


class PlaneJumps:
    """Where each function of a sequence jumps. It answers what `Jumps` answers on the line."""

    def __init__(self, utilities: Sequence[Planar]) -> None:
        self.box = sides_of(common_domain(utilities), 2)
        self.round_of = np.repeat(
            np.arange(len(utilities)), [len(u.discontinuities) for u in utilities]
        )
        self.coordinates: list[list[Number]] = []  # on each axis, distinct and rising
        self.spans: list[Indices] = []  # on each axis, the places of each segment's lo and hi
        for axis in range(2):
            ends = [
                end for u in utilities for segment in u.discontinuities for end in segment[axis]
            ]
            coordinates, places = ranked(ends)
            self.coordinates.append(coordinates)
            self.spans.append(np.array(places, np.int64).reshape(-1, 2))

    def count(self, radius: Scalar) -> int:
        """count(ε): the most functions that jump in any one ball of this radius."""
        width = 2 * checked_radius(radius)
        if not width or not len(self.round_of):
            return 0
        # Some best ball ends at a coordinate on both axes, and a block of those meets a segment.
        blocks = []
        for coordinates, spans in zip(self.coordinates, self.spans, strict=True):
            beyond = np.array([bisect_left(coordinates, x + width) for x in coordinates])
            blocks.append(np.column_stack([spans[:, 0], beyond[spans[:, 1]]]))
        functions = np.split(np.hstack(blocks), np.flatnonzero(np.diff(self.round_of)) + 1)
        changes = np.hstack([_union(own) for own in functions])
        changes = changes[:, np.argsort(changes[0])]
        steps, most = np.zeros(len(self.coordinates[1]) + 1, np.int64), 0
        for _, places, sizes in np.split(changes, np.flatnonzero(np.diff(changes[0])) + 1, axis=1):
            np.add.at(steps, places, sizes)
            most = max(most, int(steps.cumsum().max()))
        return most

    def count_at(self, centre: Sequence[Scalar], radius: Scalar) -> int:
        """k: the number of functions that jump in this ball."""
        if not (reach := checked_radius(radius)):
            return 0
        sides = [(x - reach, x + reach) for x in map(exact, centre)]
        return len(np.unique(self.round_of[self._meeting(sides, bisect_right)]))

    def best_ball(
        self, centre: Sequence[Number], region: Sequence[Interval], cost: float, drift: Drift
    ) -> tuple[Number, int]:
        """The radius that `cheapest_radius` finds, and k for the open ball, inside the region."""
        logs = np.where(self._meeting(region, bisect_left), -np.inf, np.inf)
        for x, coordinates, spans in zip(centre, self.coordinates, self.spans, strict=True):
            gaps = np.array([float_log(abs(other - x)) for other in coordinates])
            apart = np.diff(spans < bisect_left(coordinates, x))[:, 0] == 0
            logs = np.maximum(logs, np.where(apart, gaps[spans].min(axis=1), -np.inf))
        nearest = np.full(self.round_of.max(initial=-1) + 1, np.inf)
        np.minimum.at(nearest, self.round_of, logs)

        def distance(t: int) -> Number:
            segment = np.argmin(np.where(self.round_of == t, logs, np.inf))
            axes = zip(centre, self.coordinates, (s[segment] for s in self.spans), strict=True)
            return max(max(at[lo] - x, x - at[hi], ZERO) for x, at, (lo, hi) in axes)

        radius = cheapest_radius(centre, region, nearest, distance, cost, drift)
        axes = zip(centre, region, strict=True)
        sides = [(max(lo, x - radius), min(hi, x + radius)) for x, (lo, hi) in axes]
        return radius, len(np.unique(self.round_of[self._meeting(sides, bisect_left)]))

    def _meeting(self, sides: Sequence[Interval], top: Callable[..., int]) -> Any:
        """Which segments meet a box. `top` is bisect_right if it is closed, else bisect_left."""
        meets = np.ones(len(self.round_of), bool)
        for (lo, hi), at, spans in zip(sides, self.coordinates, self.spans, strict=True):
            meets &= (spans[:, 0] < top(at, hi)) & (bisect_right(at, lo) <= spans[:, 1])
        return meets


@singledispatch
def find_jumps(first: Utility, utilities: Sequence[Any]) -> Discontinuities:
    """Each kind of `Utility` registers its own."""
    raise InvalidInput(f"the jumps of a {type(first).__name__} cannot be counted")


find_jumps.register(Piecewise, lambda _, utilities: Jumps.of(utilities))
find_jumps.register(Planar, lambda _, utilities: PlaneJumps(utilities))
find_jumps.register(Polyhedral, lambda _, utilities: SegmentJumps(utilities))


def jumps_of(utilities: Sequence[Utility]) -> Discontinuities:
    """Where the functions jump, in any dimension."""
    common_domain(utilities)
    return find_jumps(utilities[0], utilities)


def count(utilities: Sequence[Utility], radius: Scalar) -> int:
    """count(ε): the most functions that jump in any one ball of this radius."""
    return jumps_of(utilities).count(radius)


def _union(blocks: Indices) -> Indices:
    """The indicator of a union of rectangles, as a difference array with rows x, y and change."""
    xs, ys = np.unique(blocks[:, :2]), np.unique(blocks[:, 2:])
    covered = np.zeros((len(xs) + 1, len(ys) + 1), np.int64)
    local = np.hstack([np.searchsorted(xs, blocks[:, :2]), np.searchsorted(ys, blocks[:, 2:])]) + 1
    for left, right, bottom, top in local.tolist():
        covered[left:right, bottom:top] = 1
    changes = np.diff(np.diff(covered, axis=0), axis=1)
    x, y = np.nonzero(changes)
    return np.array([xs[x], ys[y], changes[x, y]])
