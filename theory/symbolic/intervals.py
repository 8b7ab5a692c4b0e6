"""A long array of real numbers, as two arrays of floats that enclose it.

Each operation moves its ends outwards by far more than its rounding error. Whatever the ends do not
settle, and any use that is not provided for here, raises `Undecided`.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb

from theory.errors import Undecided
from theory.numbers import ball
from theory.symbolic.arrays import Array, array
from theory.symbolic.numbers import Rounded
from theory.symbolic.runs import current

_UNIT = 2.0**-52  # twice the relative error of one operation
_LIBRARY = 2.0**-46  # 64 units in the last place; NumPy tests its exp, log and power to within 4
_TINY = 1e-300  # covers underflow
_SMALL_WHOLE = 2.0**26  # sums and products of such integers are exact


class Intervals:
    __array_ufunc__ = None
    __hash__ = None  # type: ignore[assignment]
    dtype = np.dtype(float)

    def __init__(self, low: Any, high: Any) -> None:
        self.low: Array = low
        self.high: Array = high

    @staticmethod
    def of(x: Any) -> Intervals:
        if isinstance(x, Intervals):
            return x
        if isinstance(x, float):  # `Fraction.__pow__` has rounded it
            return around(np.float64(x), np.float64(x), _UNIT)
        if (x := array(x)).dtype.kind in "biu":
            floats = x.astype(float)
            return around(floats, floats, _UNIT, abs(floats) < _SMALL_WHOLE)
        current.steps += x.size
        ends = np.array([_ends(each) for each in x.flat], float).reshape(*x.shape, 3)
        return around(ends[..., 0], ends[..., 1], _UNIT, ends[..., 2] > 0)

    def __array__(self, *args: Any, **options: Any) -> Array:
        raise Undecided("this use of a long array has no bound in floats")

    def __getattr__(self, name: str) -> Any:
        if name in ("shape", "size", "ndim"):
            return getattr(self.low, name)
        if name == "T":
            return Intervals(self.low.T, self.high.T)
        raise AttributeError(name)

    def __bool__(self) -> bool:
        raise ValueError("the truth value of an array with more than one element is ambiguous")

    def __len__(self) -> int:
        return len(self.low)

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))

    def __getitem__(self, index: Any) -> Any:
        return Intervals(self.low[index], self.high[index]).unboxed()

    def __setitem__(self, index: Any, value: Any) -> None:
        value = Intervals.of(value)
        self.low[index], self.high[index] = value.low, value.high

    def __neg__(self) -> Intervals:
        return Intervals(-self.high, -self.low)

    def __abs__(self) -> Intervals:
        return Intervals(np.maximum(self.low, -self.high).clip(0), np.maximum(-self.low, self.high))

    def unboxed(self) -> Any:
        """A single entry becomes a ball, or a fraction if it is known exactly."""
        if np.ndim(self.low):
            return self
        low, high = float(self.low), float(self.high)
        return Fraction(low) if low == high else Rounded(arb(low).union(arb(high)), "")

    def is_small_whole(self) -> Any:
        return (self.low == self.high) & (self.low == np.rint(self.low).clip(*_WHOLE_RANGE))

    def summed(self, add_up: Callable[..., Any], axis: int | None, count: Any) -> Any:
        """A sum of n terms in any order errs by less than n − 1 units of the sum of their sizes."""
        error = (count - 1) * _UNIT * add_up(abs(self).high, axis)
        low, high = add_up(self.low, axis) - error, add_up(self.high, axis) + error
        return around(low, high, _UNIT, error == 0).unboxed()


_WHOLE_RANGE = -_SMALL_WHOLE, _SMALL_WHOLE


def _ends(x: Any) -> tuple[float, float, bool]:
    """Floats within a rounding of its ends, and whether they are the number itself."""
    if isinstance(x, int | Fraction):
        return (near := float(x)), near, x.denominator == 1 and abs(near) < _SMALL_WHOLE
    if isinstance(x, float) or (isinstance(x, Rounded) and x.origin):
        raise Undecided("an infinity or a library's float has no bound")
    enclosure = x.ball if isinstance(x, Rounded) else ball(x)
    return float(enclosure.lower()), float(enclosure.upper()), False


def around(low: Any, high: Any, error: float, exact: Any = False) -> Intervals:
    """Ends that were computed with this relative error, except where they are exact."""
    current.steps += 10 + np.size(low) // 16
    if not (np.isfinite(low).all() and np.isfinite(high).all()):
        raise Undecided("a number is past the range of floats, or undefined")
    low = np.where(exact, low, low - (abs(low) * error + _TINY))
    return Intervals(low, np.where(exact, high, high + (abs(high) * error + _TINY)))


def _monotone(ufunc: Any, error: float) -> Callable[..., Intervals]:
    """A function that is monotone in each operand, so that its extremes lie at the corners."""

    def enclose(*operands: Intervals) -> Intervals:
        first, *others = operands
        seconds: list[tuple[Array, ...]] = [
            (x,) for each in others for x in (each.low, each.high)
        ] or [()]
        corners = [ufunc(x, *rest) for x in (first.low, first.high) for rest in seconds]
        low, high = np.minimum.reduce(corners), np.maximum.reduce(corners)
        # On small integers, the basic operations give an integer only where they are exact.
        exact = (low == np.rint(low)) & first.is_small_whole()
        if others:
            exact &= others[0].is_small_whole()
        if error == _LIBRARY:  # ln 1 = 0, e⁰ = 1 and 1^x = 1
            exact &= (first.low == (ufunc not in _THROUGH_ZERO)) & ((low == 0) | (low == 1))
        return around(low, high, error, exact)

    return enclose


def _divide(top: Intervals, bottom: Intervals) -> Intervals:
    if not ((bottom.low > 0) | (bottom.high < 0)).all():
        raise Undecided("a divisor may be zero")
    return _monotone(np.divide, _UNIT)(top, bottom)


def _power(base: Intervals, exponent: Intervals) -> Intervals:
    if (base.low > 0).all():
        return _monotone(np.power, _LIBRARY)(base, exponent)
    if not ((exponent.low > 0) & ((base.low >= 0) | exponent.is_small_whole())).all():
        raise Undecided("a base may be negative or zero")
    even = exponent.is_small_whole() & (exponent.low % 2 == 0)
    sizes = abs(base)
    base = Intervals(np.where(even, sizes.low, base.low), np.where(even, sizes.high, base.high))
    return _monotone(np.power, _LIBRARY)(base, exponent)


def _relation(ufunc: Any) -> Callable[[Intervals, Intervals], Any]:
    def relate(a: Intervals, b: Intervals) -> Any:
        points = (a.low == a.high) & (b.low == b.high)
        if not (points | (a.high < b.low) | (b.high < a.low)).all():
            raise Undecided("floats cannot tell two entries apart")
        return ufunc(a.low, b.low)

    return relate


_THROUGH_ZERO = (np.exp, np.exp2, np.expm1, np.log1p, np.tanh)
_RELATIONS = {
    "lt": np.less, "le": np.less_equal, "gt": np.greater, "ge": np.greater_equal,
    "eq": np.equal, "ne": np.not_equal,
}  # fmt: skip
_ARITHMETIC = {
    "add": np.add, "sub": np.subtract, "mul": np.multiply, "truediv": np.divide, "pow": np.power,
}  # fmt: skip

ENCLOSURES: dict[Any, Callable[..., Any]] = {
    **{f: _monotone(f, _UNIT) for f in (np.add, np.subtract, np.multiply, np.sqrt)},
    **{f: _monotone(f, _LIBRARY) for f in (*_THROUGH_ZERO, np.log, np.log2, np.log10)},
    **{f: _relation(f) for f in _RELATIONS.values()},
    np.divide: _divide,
    np.power: _power,
    np.square: lambda x: _power(x, Intervals.of(2)),
    np.absolute: abs,
    np.negative: operator.neg,
    np.maximum: lambda a, b: Intervals(np.maximum(a.low, b.low), np.maximum(a.high, b.high)),
    np.minimum: lambda a, b: Intervals(np.minimum(a.low, b.low), np.minimum(a.high, b.high)),
}


def apply(ufunc: Any, *operands: Any) -> Any:
    with np.errstate(all="ignore"):
        return ENCLOSURES[ufunc](*map(Intervals.of, operands))


def _define(name: str, ufunc: Any) -> None:
    def in_place(a: Intervals, b: Any) -> Intervals:
        a[...] = apply(ufunc, a, b)
        return a

    setattr(Intervals, f"__{name}__", lambda a, b: apply(ufunc, a, b))
    if name in _ARITHMETIC:
        setattr(Intervals, f"__r{name}__", lambda b, a: apply(ufunc, a, b))
        setattr(Intervals, f"__i{name}__", in_place)


for _name, _ufunc in (_ARITHMETIC | _RELATIONS).items():
    _define(_name, _ufunc)
