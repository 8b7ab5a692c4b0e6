"""Exponential weights in floats for utilities that may slope, one round at a time."""

import math
from random import Random
from typing import cast

import numpy as np

from theory.fast.accuracy import float_slope, is_accurate
from theory.fast.compiling import ROUNDING
from theory.numbers import Number, Scalar
from theory.piecewise import Piecewise
from theory.weights import moment_tree
from theory.weights.history import History
from theory.weights.online import FullWeights

_SPARE_NODES = 2**21  # for steep slopes, beside those that the edges need


class SlopingWeights(FullWeights):
    """Takes over after the rounds that the history has learned, with the payoff earned in them.

    Edges are rounded to floats. They are accurate while the slivers so moved hold little weight.
    """

    def __init__(self, history: History, slope: Number, earned: Scalar) -> None:
        self.history, self._rate = history, float_slope(slope)
        lo, hi = (float(end) if abs(end) < 1e100 else math.nan for end in history.domain)
        self._lo, self._length, self._reach = lo, hi - lo, max(-lo, hi)
        self._edges: dict[float, Number] = dict(zip((lo, hi), history.domain, strict=True))
        self._nodes, self._used = moment_tree.planted(lo, hi), 1
        self._changes, self._count = np.empty((8, 3)), 0
        self._first = self._payoff = self._error = self._turns = 0.0
        self._fresh, self._accurate = False, hi - lo > 1e-100
        for t in range(history.learned):
            self._read(t)
            self._add()  # the tree is stale, so the gain means nothing
        self._payoff = float(earned)

    @property
    def payoff(self) -> float:
        return self._payoff

    @property
    def best_total(self) -> float:
        return self._first + moment_tree.maximum(self._nodes)

    @property
    def accurate(self) -> bool:
        """Brings the tree up to date, which `Fallback` thereby does after each step."""
        while self._accurate and not self._fresh:
            self._used, self._fresh, error, density = moment_tree.refresh(
                self._nodes, self._used, self._rate
            )
            if self._fresh:
                error += self._error + self._turns * self._length
                moved = len(self._edges) * math.ulp(self._reach) * density
                self._accurate = is_accurate(self._rate, error, 0.0) and moved < 2.0**-20
            else:
                self._accurate = self._used < _SPARE_NODES + 16 * len(self._edges)
                self._reserve(2)
        return self._accurate

    def set_slope(self, slope: Number) -> None:
        self._rate, self._fresh = float_slope(slope), False
        self._nodes["least"] = math.inf
        self._accurate &= not math.isnan(self._rate)

    def draw(self, random: Random) -> float:
        return moment_tree.pick(self._nodes, random.random(), random.random(), self._rate)

    def read(self) -> tuple[float, float, float]:
        return self._read(self.history.learned)

    def update(self) -> None:
        self._add()
        self.history.learned += 1

    def _read(self, t: int) -> tuple[float, float, float]:
        utility = cast(Piecewise, self.history.utility(t))
        values = list(map(float, utility.values))
        offset, low, high = 0.0, *self._describe(utility, values)
        if abs(values[0]) > 2**10 * (high - low):  # so that a large offset costs no accuracy
            offset, values = values[0], [float(x - utility.values[0]) for x in utility.values]
            low, high = self._describe(utility, values)
        if self._count and not 1e-150 < high - low < 1e150:
            raise OverflowError("a utility is too large or too small for sums in floats")
        self._start += offset
        return offset + low, offset + high, high - low

    def _describe(self, utility: Piecewise, values: list[float]) -> tuple[float, float]:
        """Sets the changes and their errors for `_add`. Returns the least and greatest value."""
        places = list(map(float, utility.edges))
        for place, edge in zip(places[1:-1], utility.breakpoints, strict=True):
            if (known := self._edges.setdefault(place, edge)) is not edge and known != edge:
                raise OverflowError("floats cannot tell two edges apart")
        heights: list[float] = []  # at the two ends of each piece
        changes, before, size, inexact = [], 0.0, 0.0, 0.0
        pieces = zip(places, places[1:], values, utility.slopes, strict=False)
        for lo, hi, value, exact_slope in pieces:
            slope = float(exact_slope) if exact_slope else 0.0
            start = value + slope * lo
            if heights or slope:
                changes.append((lo, start - heights[-1] if heights else 0.0, slope - before))
            heights += start, value + slope * hi
            size += abs(value) + abs(slope) * (abs(lo) + abs(hi))
            inexact += 0.0 if slope.is_integer() and abs(slope) < 2**20 else abs(slope)
            before = slope
        if len(changes) > len(self._changes):
            self._changes = np.empty((len(changes), 3))
        if changes:
            self._changes[: len(changes)] = changes
        self._count, self._start = len(changes), heights[0]
        self._errors = 8 * ROUNDING * size * bool(changes), inexact
        return min(heights), max(heights)

    def _add(self) -> None:
        self._first += self._start
        self._payoff += self._start
        if self._count:
            self._reserve(2 * moment_tree.DEEPEST * self._count)
            self._used, gain, rounding = moment_tree.add(
                self._nodes, self._used, self._changes, self._count, self._rate
            )
            level_error, inexact = self._errors
            self._payoff, self._fresh = self._payoff + gain, False
            self._error += level_error + rounding
            self._turns += 4 * moment_tree.DEEPEST * ROUNDING * inexact

    def _reserve(self, more: int) -> None:
        if self._used + more > len(self._nodes):
            self._nodes.resize(5 * (self._used + more) // 4, refcheck=False)
