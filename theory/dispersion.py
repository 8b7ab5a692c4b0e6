"""Dispersion: how many functions, not breakpoints, jump within one ball.

Balls are closed and pieces half-open, so a function that jumps at b fails to be Lipschitz on the
ball around c exactly when c − ε < b ≤ c + ε. L is taken to be at least every piece's slope.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from theory.errors import InvalidInput
from theory.numbers import Number, Scalar, exact, log
from theory.piecewise import Piecewise, common_domain

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Jumps:
    """Where each function of a sequence jumps. Floats narrow a question; exact edges answer it."""

    edges: Sequence[Number]  # distinct and rising, with the two ends of the domain
    positions: Floats  # the edges as floats that never fall
    error: float  # no position is farther than this from its edge
    edge_of: Indices  # for each jump, its edge; ordered by round and then by edge
    round_of: Indices

    @classmethod
    def of(cls, utilities: Sequence[Piecewise]) -> Jumps:
        lo, hi = common_domain(utilities)
        found = [(edge, t) for t, utility in enumerate(utilities) for edge in utility.jumps]
        ranked = sorted(((edge, i) for i, (edge, _) in enumerate(found)), key=itemgetter(0))
        edges, edge_of = [lo], np.empty(len(found), np.int64)
        for edge, group in groupby(ranked, key=itemgetter(0)):
            edge_of[[i for _, i in group]] = len(edges)
            edges.append(edge)
        edges.append(hi)
        positions = np.maximum.accumulate([float(edge) for edge in edges])
        error = 2 * float(np.spacing(np.abs(positions).max()))
        return cls(edges, positions, error, edge_of, np.array([t for _, t in found], np.int64))

    def count(self, radius: Scalar) -> int:
        """count(ε): the most functions that jump in any one ball of this radius."""
        width = 2 * _radius(radius)
        if not width or not len(self.edge_of):
            return 0
        # Edges share a ball when they are less than 2ε apart. A window starts at an edge, and
        # counts a jump if it reaches that far and holds no earlier jump of the same function.
        starts = np.maximum(self._first_within(width)[self.edge_of], self._previous + 1)
        size = len(self.edges)
        changes = np.bincount(starts, minlength=size) - np.bincount(
            self.edge_of + 1, minlength=size
        )
        return int(changes.cumsum().max())

    def count_at(self, centre: Scalar, radius: Scalar) -> int:
        """k: the number of functions that jump in this ball."""
        centre, radius = exact(centre), _radius(radius)
        first, last = (bisect_right(self.edges, end) for end in (centre - radius, centre + radius))
        return self._functions(first, last)

    def count_inside(self, lo: Number, hi: Number) -> int:
        """The number of functions that jump strictly between lo and hi."""
        return self._functions(bisect_right(self.edges, lo), bisect_left(self.edges, hi))

    def best_radius(self, centre: Number, cost: float) -> Number:
        """The ε that minimises cost · ln(1 / length of the ball in the domain) + k, to rounding.

        The minimum is at the distance to some edge, and the ball is then taken to be open.
        """
        near = float(centre)
        distances = np.abs(self.positions - near)
        with np.errstate(divide="ignore"):
            logs = np.log(distances)
        for edge in np.flatnonzero(distances < 2**20 * self.error).tolist():
            distance = abs(self.edges[edge] - centre)
            logs[edge] = float(log(distance)) if distance else -np.inf
        nearest = np.full(self.round_of.max(initial=-1) + 1, np.inf)
        np.minimum.at(nearest, self.round_of, logs[self.edge_of])
        jumping = np.searchsorted(np.sort(nearest), logs)
        lengths = np.logaddexp(np.minimum(logs, logs[0]), np.minimum(logs, logs[-1]))
        return abs(self.edges[int(np.argmin(jumping - cost * lengths))] - centre)

    def _functions(self, first: int, last: int) -> int:
        inside = (first <= self.edge_of) & (self.edge_of < last)
        return int(np.count_nonzero(inside & (self._previous < first)))

    @cached_property
    def _previous(self) -> Indices:
        """For each jump, the edge of the same function's jump before it, or −1."""
        same_round = np.diff(self.round_of, prepend=-1) == 0
        return np.where(same_round, np.roll(self.edge_of, 1), -1)

    def _first_within(self, width: Number) -> Indices:
        """For each edge, the first edge that is less than `width` before it."""
        reach = min(float(width), 2 * (self.positions[-1] - self.positions[0] + self.error))
        doubt = 4 * self.error + 4 * np.spacing(reach)
        first: Indices = np.searchsorted(self.positions, self.positions - (reach + doubt))
        last = len(self.positions) - 1
        unsure = self.positions[np.minimum(first, last)] <= self.positions - (reach - doubt)
        for edge in np.flatnonzero(unsure).tolist():
            sure = np.searchsorted(self.positions, self.positions[edge] - (reach - doubt), "right")
            first[edge] = bisect_right(self.edges, self.edges[edge] - width, first[edge], sure)
        return first


def count(utilities: Sequence[Piecewise], radius: Scalar) -> int:
    """count(ε): the most functions that jump in any one ball of this radius."""
    return Jumps.of(utilities).count(radius)


def _radius(radius: Scalar) -> Number:
    if (value := exact(radius)) < 0:
        raise InvalidInput(f"a radius cannot be negative: {radius}")
    return value
