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

_SLOTS = 1 << 20
_TINY, _HUGE = 1e-80, 1e80


class Estimates:
    """A cache by the address of each object, which it keeps alive. NaN stands for no estimate."""

    def __init__(self) -> None:
        self._addresses = np.zeros(_SLOTS, np.intp)
        self._values, self._starts, self._slopes = np.zeros((3, _SLOTS))
        self._held: dict[int, Any] = {}

    def values(self, *arrays: Array) -> Array:
        """A row for each array of one size, with NaN for whatever depends on ρ."""
        return self._looked_up(arrays, self._values).reshape(len(arrays), -1)

    def lines(self, array: Array) -> Array:
        """The values at 0, and the slopes."""
        return np.array([self._looked_up((array,), x) for x in (self._starts, self._slopes)])

    def _looked_up(self, arrays: tuple[Array, ...], table: Array) -> Array:
        raw = b"".join([x.tobytes() for x in arrays])
        addresses = np.frombuffer(raw, np.intp)
        slots = addresses >> 4
        slots &= _SLOTS - 1
        found, known = table.take(slots), self._addresses.take(slots)
        if known.tobytes() != raw:
            entries = np.concatenate([x.ravel() for x in arrays])
            for i in np.flatnonzero(known != addresses).tolist():
                if self._held.get(slot := int(slots[i])) is not (x := entries[i]) or x is None:
                    self._held[slot], self._addresses[slot] = x, id(x)
                    self._values[slot] = near(x)
                    line = x.term.line or (None, None) if type(x) is Varying else (x, 0)
                    self._starts[slot], self._slopes[slot] = map(near, line)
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
