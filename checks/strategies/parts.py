"""What Hypothesis's strategies are made of, which only their own fields tell."""

from __future__ import annotations

import inspect
import math
import sys
from dataclasses import replace
from fractions import Fraction
from typing import Any

from hypothesis.strategies._internal.lazy import unwrap_strategies

from checks.strategies.sets import Described, Interval
from theory.symbolic.numbers import is_short, read


def unwrapped(strategy: Any) -> tuple[str, Any]:
    """The kind of a strategy, and the object that does its work. A stranger's has no kind."""
    if type(strategy) is Interval:
        return "Interval", strategy
    found: Any = unwrap_strategies(strategy)  # type: ignore[no-untyped-call]
    if interval := _interval(found):
        return "Interval", interval
    if isinstance(found, Described):
        return type(found.values).__name__, found.values
    if not type(found).__module__.startswith("hypothesis."):
        return "", found
    return type(found).__name__.removesuffix("Strategy"), found


def _interval(found: Any) -> Interval | None:
    match type(found).__name__ if type(found).__module__.startswith("hypothesis.") else "":
        case "IntegersStrategy":
            return Interval(int, found.start, found.end)
        case "FloatStrategy" if not found.allow_nan:
            return Interval(float, found.min_value, found.max_value)
        case "FlatMapStrategy" if made_by(found.expand) == "fractions":
            ends = inspect.getclosurevars(found.expand).nonlocals
            return Interval(Fraction, ends["min_value"], ends["max_value"])
        case "MappedStrategy" if made_by(found.pack) == "fractions":
            limit = inspect.getclosurevars(found.pack).nonlocals["max_denominator"]
            unlimited: Interval = unwrapped(found.mapped_strategy)[1]
            return replace(unlimited, max_denominator=limit)
    return None


def sizes(lists: Any) -> tuple[int, float]:
    return lists.min_size, math.inf if lists.max_size is None else lists.max_size


def made_by(function: Any) -> str | None:
    """The function of Hypothesis's in which this one was defined."""
    if not str(getattr(function, "__module__", "")).startswith("hypothesis."):
        return None
    return str(function.__qualname__).partition(".")[0]


def over_the_reals(values: Interval) -> Interval:
    """An interval that has every finite value as a run reads it, with ends as they were meant."""
    if values.kind is not float:
        return values
    (low, open_low), (high, open_high) = _end(values.low, -math.inf), _end(values.high, math.inf)
    return Interval(float, low, high, open_low, open_high)


def _end(end: float, outwards: float) -> tuple[Any, bool]:
    """Hypothesis excludes an end by moving it to the next float."""
    beyond = math.nextafter(end, outwards)
    if end == outwards or beyond == outwards:
        return None, False
    if math.isinf(end):
        return read(math.copysign(sys.float_info.max, end)), False
    if not beyond or (is_short(beyond) and not is_short(end)):
        return read(beyond), True
    return read(end), False
