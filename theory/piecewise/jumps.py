"""Dispersion on the line: how many functions, not breakpoints, jump within one ball.

Balls are closed and pieces half-open, so a function that jumps at b fails to be Lipschitz on the
ball around c exactly when c − ε < b ≤ c + ε. L is taken to be at least every piece's slope.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from theory.numbers import ZERO, Number, Scalar, exact, log
from theory.piecewise import Interval, Piecewise, common_domain, ranked
from theory.piecewise.domain import Point, Sides
from theory.piecewise.geometry import checked_radius

Floats = NDArray[np.float64]
Indices = NDArray[np.signedinteger[Any]]

_MARGIN = Fraction(1, 2**18)  # more than the relative error of a distance in floats


class Drift(NamedTuple):
    """The term Lε(T − k) of the bound: there are T `rounds`, and none is steeper than L."""

    rounds: int
    lipschitz: Number


class Discontinuities(Protocol):
    """Where each function of a sequence jumps, in any dimension. `Jumps` describes the methods."""

    @property
    def box(self) -> Sides: ...

    def count(self, radius: Scalar) -> int: ...

    def count_at(self, centre: Point, radius: Scalar) -> int: ...

    def best_ball(
        self, centre: Sequence[Number], region: Sequence[Interval], cost: float, drift: Drift
    ) -> tuple[Number, int]: ...


@dataclass(frozen=True, eq=False)
class Jumps:
    """Where each function of a sequence jumps. Searches use floats, and close calls exact edges."""

    edges: Sequence[Number]  # distinct and rising, with the two ends of the domain
    positions: Floats  # the edges as floats that never fall
    error: float  # no position is farther than this from its edge
    edge_of: Indices  # for each jump, its edge; ordered by round and then by edge
    round_of: Indices

    @classmethod
    def of(cls, utilities: Sequence[Piecewise]) -> Jumps:
        lo, hi = common_domain(utilities)
        found = [(edge, t) for t, utility in enumerate(utilities) for edge in utility.jumps]
        inner, places = ranked([edge for edge, _ in found])
        edges, rounds = [lo, *inner, hi], np.array([t for _, t in found], np.int64)
        return cls.at(edges, np.array(edges, float), np.array(places, np.int64) + 1, rounds)

    @classmethod
    def at(
        cls, edges: Sequence[Number], near: Floats, edge_of: Indices, round_of: Indices
    ) -> Jumps:
        """`near` has each edge to within one unit in the last place."""
        positions = np.maximum.accumulate(near)
        error = 2 * float(np.spacing(np.abs(positions).max()))
        return cls(edges, positions, error, edge_of, round_of)

    @property
    def box(self) -> tuple[Interval, ...]:
        """The domain, with an interval for each parameter."""
        return ((self.edges[0], self.edges[-1]),)

    def count(self, radius: Scalar) -> int:
        """count(ε): the most functions that jump in any one ball of this radius."""
        width = 2 * checked_radius(radius)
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
        centre, radius = exact(centre), checked_radius(radius)
        first, last = (bisect_right(self.edges, end) for end in (centre - radius, centre + radius))
        return self._functions(first, last)

    def count_inside(self, lo: Number, hi: Number) -> int:
        """The number of functions that jump strictly between lo and hi."""
        return self._functions(bisect_right(self.edges, lo), bisect_left(self.edges, hi))

    def best_radius(self, centre: Number, cost: float) -> Number:
        """The best ε for step functions, and a ball that may reach anywhere in the domain."""
        return self.best_ball([centre], self.box, cost, Drift(0, ZERO))[0]

    def best_ball(
        self, centre: Sequence[Number], region: Sequence[Interval], cost: float, drift: Drift
    ) -> tuple[Number, int]:
        """The radius that `cheapest_radius` finds, and k for the open ball, inside the region."""
        (middle,), ((lo, hi),) = centre, region
        distances = np.abs(self.positions - float(middle))
        with np.errstate(divide="ignore"):
            logs = np.log(distances)
        for edge in np.flatnonzero(distances < 2**20 * self.error).tolist():
            logs[edge] = float_log(abs(self.edges[edge] - middle))
        logs[: bisect_right(self.edges, lo)] = logs[bisect_left(self.edges, hi) :] = np.inf
        nearest = np.full(self.round_of.max(initial=-1) + 1, np.inf)
        np.minimum.at(nearest, self.round_of, logs[self.edge_of])

        def distance(t: int) -> Number:
            own = self.edge_of[self.round_of == t]
            return abs(self.edges[int(own[np.argmin(logs[own])])] - middle)

        radius = cheapest_radius(centre, region, nearest, distance, cost, drift)
        # Floats may have taken a nearer jump to be as far as the radius. One just less omits it.
        radii = radius, radius * (1 - _MARGIN)
        full, less = (self.count_inside(max(lo, middle - r), min(hi, middle + r)) for r in radii)
        return (radii[1], less) if full - less > 2 * cost * _MARGIN else (radius, full)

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
        reach = float(min(width, 2 * float(self.positions[-1] - self.positions[0] + self.error)))
        doubt = 4 * self.error + 4 * np.spacing(reach)
        first: Indices = np.searchsorted(self.positions, self.positions - (reach + doubt))
        last = len(self.positions) - 1
        unsure = self.positions[np.minimum(first, last)] <= self.positions - (reach - doubt)
        for edge in np.flatnonzero(unsure).tolist():
            sure = np.searchsorted(self.positions, self.positions[edge] - (reach - doubt), "right")
            first[edge] = bisect_right(self.edges, self.edges[edge] - width, first[edge], sure)
        return first


def ball_cost(rate: Number) -> float:
    """1 / λ, which a bound pays for each unit of A, within the range of floats."""
    return 1 / float(min(max(rate, 1e-300), 1e300))


def cheapest_radius(
    centre: Sequence[Number],
    region: Sequence[Interval],
    nearest: Floats,
    distance: Callable[[int], Number],
    cost: float,
    drift: Drift,
) -> Number:
    """The ε that minimises cost · ln(1 / volume of the ball in the region) + S, to rounding.

    `nearest` has the logarithm of each function's exact `distance` to its nearest jump. The minimum
    is at one of those, at a side of the region, or where the volume and the drift balance.
    """
    reaches = [
        reach for x, (lo, hi) in zip(centre, region, strict=True) for reach in (x - lo, hi - x)
    ]
    sides, steepness = np.array(list(map(float_log, reaches))), float_log(drift.lipschitz)
    smooth = np.arange(1, drift.rounds + 1) if drift.lipschitz else np.empty(0)
    balanced = np.log(len(centre) * cost) - np.log(smooth) - steepness
    logs = np.concatenate([sides, nearest, balanced])
    usable = np.flatnonzero((-np.inf < logs) & (logs <= sides.max()))
    tried = logs[usable]
    jumping = np.searchsorted(np.sort(nearest), tried)
    volumes = sum(np.logaddexp(*np.minimum(tried, pair[:, None])) for pair in sides.reshape(-1, 2))
    drifts = np.exp(np.minimum(tried + steepness, 600)) * (drift.rounds - jumping)
    best = int(usable[np.argmin(jumping + drifts - cost * volumes)])
    if best < len(sides):
        return reaches[best]
    if best < len(sides) + len(nearest):
        return distance(best - len(sides))
    power, fraction = divmod(logs[best] / np.log(2), 1)
    return Fraction(2) ** int(power) * Fraction(2**fraction)


def float_log(x: Number) -> float:
    """ln x, also of zero and of numbers that no float can hold."""
    return float(log(x)) if x else -np.inf
