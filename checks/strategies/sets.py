"""What a strategy can give, as a set: for solving equalities, checking witnesses and proving.

`set_of(strategy)` contains every value of the strategy, and only values that a claim over that
strategy speaks of. It is None where that is not known, as after `map` or `composite`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol, TypeVar

import numpy as np
from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy
from hypothesis.strategies._internal.lazy import unwrap_strategies

T = TypeVar("T")


class ValueSet(Protocol):
    def __contains__(self, value: Any, /) -> bool: ...


class Described(SearchStrategy[T]):
    """A strategy that says what it gives."""

    values: ValueSet

    def __repr__(self) -> str:
        return repr(self.values)


@dataclass(frozen=True)
class Interval:
    """The numbers of one type between two ends. None stands for no end."""

    kind: type[int | float | Fraction]
    low: Any = None
    high: Any = None
    exclude_min: bool = False
    exclude_max: bool = False
    max_denominator: int | None = None

    def __contains__(self, value: Any, /) -> bool:
        return (
            type(value) is self.kind
            and (
                self.low is None or value > self.low or (value == self.low and not self.exclude_min)
            )
            and (
                self.high is None
                or value < self.high
                or (value == self.high and not self.exclude_max)
            )
            and (self.max_denominator is None or value.denominator <= self.max_denominator)  # type: ignore[union-attr]
        )


@dataclass(frozen=True)
class Finite:
    members: Sequence[Any]

    def __contains__(self, value: Any, /) -> bool:
        return any(type(each) is type(value) and each == value for each in self.members)


@dataclass(frozen=True)
class Lists:
    element: ValueSet
    min_size: int
    max_size: int | None

    def __contains__(self, value: Any, /) -> bool:
        return (
            type(value) is list
            and len(value) in Interval(int, self.min_size, self.max_size)
            and all(each in self.element for each in value)
        )


@dataclass(frozen=True)
class Tuples:
    parts: tuple[ValueSet, ...]

    def __contains__(self, value: Any, /) -> bool:
        return (
            type(value) is tuple
            and len(value) == len(self.parts)
            and all(each in part for each, part in zip(value, self.parts, strict=True))
        )


@dataclass(frozen=True)
class Arrays:
    """NumPy's arrays of one shape, of 64-bit floats or integers."""

    element: ValueSet
    shape: tuple[int, ...]

    def __contains__(self, value: Any, /) -> bool:
        return (
            type(value) is np.ndarray
            and value.shape == self.shape
            and all(each in self.element for each in value.ravel().tolist())
        )


@dataclass(frozen=True)
class Filtered:
    """The values of a set that pass a strategy's filters."""

    base: ValueSet
    conditions: tuple[Callable[[Any], object], ...]

    def __contains__(self, value: Any, /) -> bool:
        return value in self.base and all(each(value) for each in self.conditions)


def set_of(strategy: SearchStrategy[Any]) -> ValueSet | None:
    """The set of one of our strategies, or of Hypothesis's numbers, choices and containers."""
    if fractions := _fractions(strategy):
        return fractions
    found: Any = unwrap_strategies(strategy)  # type: ignore[no-untyped-call]
    if isinstance(found, Described):
        return found.values
    if not type(found).__module__.startswith("hypothesis."):
        return None
    match type(found).__name__:  # a subclass, such as that of unique lists, is another set
        case "IntegersStrategy":
            return Interval(int, found.start, found.end)
        case "FloatStrategy" if not found.allow_nan:
            return Interval(float, found.min_value, found.max_value)
        case "BooleansStrategy":
            return Finite((False, True))
        case "SampledFromStrategy" | "JustStrategy" if not found._transformations:
            if all(type(each) in _SCALARS for each in found.elements):
                return Finite(found.elements)
        case "ListStrategy" if element := set_of(found.element_strategy):
            longest = None if found.max_size == math.inf else found.max_size
            return Lists(element, found.min_size, longest)
        case "FilteredStrategy" if base := set_of(found.filtered_strategy):
            return Filtered(base, tuple(found.flat_conditions))
        case "ArrayStrategy" if not found.unique and repr(found.fill) == repr(
            found.element_strategy
        ):
            element = set_of(found.element_strategy)
            if isinstance(element, Interval) and found.dtype.type is _ENTRIES.get(element.kind):
                return Arrays(element, found.shape)
        case "TupleStrategy":
            parts = [set_of(each) for each in found.element_strategies]
            return Tuples(tuple(filter(None, parts))) if all(parts) else None
    return None


def _fractions(lazy: Any) -> Interval | None:
    """Only the call of `st.fractions` shows its range, and not what it is built from."""
    function = getattr(lazy, "function", None)
    name = getattr(function, "__module__", None), getattr(function, "__name__", None)
    if name != (st.fractions.__module__, "fractions") or lazy._transformations:
        return None
    given = dict(zip(("min_value", "max_value"), lazy._LazyStrategy__args, strict=False))
    given |= lazy._LazyStrategy__kwargs
    ends = (given.get(each) for each in ("min_value", "max_value"))
    low, high = (None if end is None else Fraction(end) for end in ends)
    return Interval(Fraction, low, high, max_denominator=given.get("max_denominator"))


_ENTRIES: dict[type, type] = {float: np.float64, int: np.int64}
_SCALARS = {type(None), bool, int, float, Fraction, str}
