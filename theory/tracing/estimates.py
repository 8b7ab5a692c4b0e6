"""Floats for the entries of an array of exact numbers, at NumPy's speed."""

import math
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from theory.numbers import Real
from theory.symbolic.arrays import Array
from theory.tracing.signs import estimate
from theory.tracing.values import Varying

SLACK = 2.0**-40  # far above the relative error of an estimate, and of a few operations on it

_MOST_SLOTS, _MOST_EVICTIONS = 1 << 20, 50
_VALUE, _START, _SLOPE = range(3)
_TINY, _HUGE = 1e-80, 1e80


class Estimates:
    """A cache by the address of each object, which it keeps alive. NaN stands for no estimate."""

    def __init__(self) -> None:
        self.largest = 0.0  # of the sizes of all the estimates so far
        self._allot(1 << 12)

    def _allot(self, slots: int) -> None:
        self._addresses, self._tables = np.zeros(slots, np.intp), np.zeros((3, slots))
        self._evictions = 0
        self._held: dict[int, Any] = {}

    def values(self, *arrays: Array) -> Array:
        """A row for each array of one size, with NaN for whatever depends on ρ."""
        return self._looked_up(arrays, _VALUE).reshape(len(arrays), -1)

    def lines(self, array: Array) -> Array:
        """The values at 0, and the slopes."""
        return np.array([self._looked_up((array,), x) for x in (_START, _SLOPE)])

    def _looked_up(self, arrays: tuple[Array, ...], row: int) -> Array:
        if self._evictions > _MOST_EVICTIONS and len(self._addresses) < _MOST_SLOTS:
            self._allot(16 * len(self._addresses))
        table = self._tables[row]
        raw = b"".join([x.tobytes() for x in arrays])
        addresses = np.frombuffer(raw, np.intp)
        slots = addresses >> 4
        slots &= len(table) - 1
        found: Array = table.take(slots)
        known = self._addresses.take(slots)
        if known.tobytes() != raw:
            entries = np.concatenate([x.ravel() for x in arrays])
            for i in np.flatnonzero(known != addresses).tolist():
                if self._held.get(slot := int(slots[i])) is not (x := entries[i]) or x is None:
                    self._evictions += slot in self._held
                    self._held[slot], self._addresses[slot] = x, id(x)
                    line = x.term.line or (None, None) if type(x) is Varying else (x, 0)
                    self._tables[:, slot] = floats = near(x), *map(near, line)
                    self.largest = max(self.largest, *map(abs, floats))
                found[i] = table[slot]
        return found


def near(x: Any) -> float:
    if type(x) is float or type(x) is bool:
        return float(x)
    found = math.nan
    if type(x) is int or type(x) is Fraction:
        if not x:
            return 0.0
        with suppress(OverflowError):
            found = x.numerator / x.denominator
    elif type(x) is Real:
        middle, error = estimate(x)
        found = middle if error < abs(middle) * SLACK / 16 else found
    return found if _TINY < abs(found) < _HUGE else math.nan
