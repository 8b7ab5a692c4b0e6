"""Runs a long computation in floats and balls with sound error bounds, and so many times faster.

What it settles is certain. What it cannot settle raises, and is then for the exact executor.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from theory.numbers import Real, ball
from theory.symbolic import intervals
from theory.symbolic.arrays import is_array, operate
from theory.symbolic.executor import Executor
from theory.symbolic.intervals import Intervals
from theory.symbolic.numbers import Rounded

_LONG = 200  # entries; a shorter array holds objects


def _sum(a: Intervals, axis: int | None = None) -> Any:
    return a.summed(np.sum, axis, a.size if axis is None else a.shape[axis])


def _cumsum(a: Intervals, axis: int | None = None) -> Any:
    return a.summed(np.cumsum, axis, np.cumsum(np.ones(a.shape), axis))


def _mean(a: Intervals, axis: int | None = None) -> Any:
    return operate("truediv", _sum(a, axis), a.size if axis is None else a.shape[axis])


def _extreme(choose: Callable[..., Any], a: Intervals, axis: int | None = None) -> Any:
    return Intervals(choose(a.low, axis), choose(a.high, axis)).unboxed()


def _dot(a: Any, b: Any) -> Any:
    if np.ndim(a) != 1 or np.shape(a) != np.shape(b):
        raise TypeError("only a product of two vectors has a bound")
    return _sum(intervals.apply(np.multiply, a, b))


_ON_INTERVALS: dict[str, Callable[..., Any]] = {
    "sum": _sum,
    "cumsum": _cumsum,
    "mean": _mean,
    "max": partial(_extreme, np.max),
    "min": partial(_extreme, np.min),
    "dot": _dot,
    "copy": lambda a: Intervals(a.low.copy(), a.high.copy()),
}


class Bounded(Executor):
    """Long arrays are `Intervals`, and irrational results of library functions are balls."""

    def __init__(self) -> None:
        super().__init__()
        for name, function in _ON_INTERVALS.items():
            plain = getattr(np, name)
            self.stand_ins[plain] = partial(_either, function, self.stand_ins[plain])
        for function, stand_in in self.stand_ins.items():
            if getattr(function, "__module__", None) == "math":
                self.stand_ins[function] = partial(_as_ball, stand_in)

    def at_once(self, ufunc: Any, operands: tuple[Any, ...], whole: bool) -> Any:
        if ufunc in intervals.ENCLOSURES and not whole and any(map(_is_long, operands)):
            return intervals.apply(ufunc, *operands)
        return None

    def method(self, owner: Any, name: str) -> Any:
        if type(owner) is Intervals and name in _ON_INTERVALS:
            return partial(_ON_INTERVALS[name], owner)
        return super().method(owner, name)


def _is_long(x: Any) -> bool:
    return type(x) is Intervals or (is_array(x) and x.size >= _LONG)


def _either(
    bounded: Callable[..., Any], exact: Callable[..., Any], *args: Any, **options: Any
) -> Any:
    return (bounded if Intervals in map(type, args) else exact)(*args, **options)


def _as_ball(function: Callable[..., Any], *args: Any, **options: Any) -> Any:
    """Balls, unlike exact numbers, keep no record of how they were computed."""
    found = function(*args, **options)
    return Rounded(ball(found), "") if type(found) is Real else found
