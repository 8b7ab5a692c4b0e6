"""Exact draws from weights that slope, or that have several parameters.

The edges of all rounds cut the domain into a grid, on whose cells the total utility is affine. A
uniform number is mapped to a cell by floats if their error cannot change the answer, and otherwise
by balls. Within a cell the parameters are independent, and each is drawn by `tilted_point`.
"""

from __future__ import annotations

import math
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any, TypeVar

import numpy as np
from flint import arb

from theory.numbers import Number, ball, exact
from theory.numbers.balls import precision
from theory.piecewise import Corner, Interval
from theory.piecewise.domain import Sides
from theory.planar import check_grid
from theory.weights.integrals import Shape
from theory.weights.sampling import index_drawn, working_bits

_T = TypeVar("_T")
Places = tuple[int, ...]  # a cell, by its place on each axis


class _Axis:
    """The edges on one axis. Each keeps the label that it got when it was new."""

    def __init__(self, domain: Interval) -> None:
        self.edges, self.labels = list(domain), array("q", [0, 1])
        self.length = domain[1] - domain[0]
        self.positions, self.widths = array("d", [0, 1]), array("d", [1])  # as shares of the length

    def label(self, edge: Number) -> int:
        position = float((edge - self.edges[0]) / self.length)
        near = (bisect_left(self.positions, position + slack) for slack in (-1e-15, 1e-15))
        at = bisect_left(self.edges, edge, *near)
        if self.edges[at] != edge:
            self.edges.insert(at, edge)
            self.labels.insert(at, len(self.labels))
            self.positions.insert(at, position)
            parts = pairwise(self.edges[at - 1 : at + 2])
            self.widths[at - 1 : at] = array("d", [float((b - a) / self.length) for a, b in parts])
        return self.labels[at]

    def places(self, labels: array[int]) -> Any:
        place_of = np.empty(len(self.labels), np.int64)
        place_of[np.array(self.labels)] = np.arange(len(place_of))
        return place_of[np.array(labels)]


class Grid:
    """The weights exp(rate · U), with U kept as the corners of its rounds."""

    def __init__(self, rate: Number, box: Sides) -> None:
        self.rate, self.rounds, self.axes = rate, 0, list(map(_Axis, box))
        self.start = tuple(lo for lo, _ in box)
        self._labels = [array("q") for _ in self.axes]
        self._exact: list[list[Any]] = [[] for _ in range(len(box) + 1)]  # values, then slopes
        self._floats = [array("d") for _ in self._exact]  # of rate · U, on the unit cube
        self._known: dict[object, Any] = {}
        self._add(Corner(self.start, Fraction(0), (Fraction(0),) * len(box)))

    def observe(self, corners: Iterable[Corner]) -> None:
        for corner in corners:
            self._add(corner)
        self.rounds, self._known = self.rounds + 1, {}
        check_grid(self._shape)

    def settle(self, prefix: int, length: int) -> Places | None:
        """The cell drawn by every uniform number that starts with these bits, if that is known."""
        index = self._settle_in_floats(prefix / 2**length, (prefix + 1) / 2**length)
        if index is None:
            with precision(bits := working_bits(length)):
                shares = (arb(n) / 2**length for n in (prefix, prefix + 1))
                index = index_drawn(self._once(bits, lambda: self._ball_sums(bits)), *shares)
        return None if index is None else tuple(map(int, np.unravel_index(index, self._shape)))

    def sides(self, cell: Places) -> list[Interval]:
        return [(axis.edges[i], axis.edges[i + 1]) for axis, i in zip(self.axes, cell, strict=True)]

    def tilts(self, cell: Places) -> list[Number]:
        """The slope of rate · U on a cell, along each axis."""
        before = np.logical_and.reduce([at <= i for at, i in zip(self._places, cell, strict=True)])
        slopes = self._once("slopes", lambda: np.array(self._exact[1:], object))
        return [self.rate * exact(own[before].sum()) for own in slopes]

    def _add(self, corner: Corner) -> None:
        for axis, labels, x in zip(self.axes, self._labels, corner.point, strict=True):
            labels.append(axis.label(x))
        axes = list(zip(corner.slopes, self.start, self.axes, strict=True))
        at_start = sum((slope * lo for slope, lo, _ in axes if lo), corner.value)
        scaled = at_start, *(slope and slope * axis.length for slope, _, axis in axes)
        for numbers, x in zip(self._exact, (corner.value, *corner.slopes), strict=True):
            numbers.append(x.numerator if isinstance(x, Fraction) and x.denominator == 1 else x)
        for floats, x in zip(self._floats, scaled, strict=True):
            floats.append(math.inf)
            with suppress(OverflowError):
                floats[-1] = float(self.rate * x) if x else 0.0

    def _once(self, key: object, compute: Callable[[], _T]) -> _T:
        """A result that stays good until the next round."""
        if key not in self._known:
            self._known[key] = compute()
        result: _T = self._known[key]
        return result

    @property
    def _shape(self) -> tuple[int, ...]:
        return tuple(len(axis.widths) for axis in self.axes)

    @property
    def _places(self) -> tuple[Any, ...]:
        return self._once("places", lambda: tuple(map(_Axis.places, self.axes, self._labels)))

    def _summed(self, changes: Any) -> Any:
        """On each cell, the sum of a number over the corners at or before it."""
        sums = np.zeros(self._shape, changes.dtype)
        np.add.at(sums, self._places, changes)
        for axis in range(sums.ndim):
            sums.cumsum(axis, out=sums)
        return sums

    def _settle_in_floats(self, low: float, high: float) -> int | None:
        shares, error = self._once("floats", self._float_shares)
        first, last = np.searchsorted(shares, [low - error, high + error])
        return int(first) if first == last and error < 1 else None

    def _float_shares(self) -> tuple[Any, float]:
        """The distribution function between the cells, and a bound on its error."""
        changes = np.array(self._floats)
        with np.errstate(over="ignore"):
            size = float(np.abs(changes).sum())
        if not size < 2.0**40 or min(np.array(axis.widths).min() for axis in self.axes) < 1e-290:
            return np.empty(0), math.inf
        logs = self._summed(changes[0])
        for index, axis in enumerate(self.axes):
            along = (slice(None),) + (None,) * (logs.ndim - 1 - index)
            starts, widths = np.array(axis.positions)[:-1][along], np.array(axis.widths)[along]
            climb = self._summed(changes[1 + index])
            logs += climb * starts
            climb *= widths
            logs += np.maximum(climb, 0)
            fall = np.minimum(-np.abs(climb), -1e-30, out=climb)
            logs += np.log(np.expm1(fall) / fall * widths)
        sums = np.exp(logs - logs.max()).cumsum()
        # Each corner brings one addition, which errs by 2^−53 of `size` at most. The rest allows
        # for logarithms up to 1,400 that are off by several ulps, and for the running sums.
        exponent_error = 2.0**-53 * (size * (changes.shape[1] + 32) + 2**15)
        error = math.expm1(min(1, 2 * exponent_error)) + 2.0**-51 * len(sums)
        return sums[:-1] / sums[-1], error

    def _ball_sums(self, bits: int) -> list[arb]:
        """The running sums of the cells' weights."""
        values, *slopes = (self._summed(np.array(numbers, object)) for numbers in self._exact)
        rate, masses = ball(self.rate, bits), []
        level = [[Shape.level(lo, hi) for lo, hi in pairwise(axis.edges)] for axis in self.axes]
        for cell in np.ndindex(self._shape):
            exponent, area = rate * ball(values[cell], bits), arb(1)
            for shapes, i, slope in zip(level, cell, slopes, strict=True):
                shape = shapes[i].tilted(rate * ball(slope[cell], bits))
                exponent, area = exponent + shape.tilt * shape.start, area * shape.area
            masses.append(exponent.exp() * area)
        return list(accumulate(masses))
