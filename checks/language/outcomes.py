"""What a claim returns: comparisons that keep both sides, so a witness can be checked by hand.

Each takes an optional label, and named quantities that the report shows beside the sides:

    return all_of(at_most(regret, bound, "regret", rate=rate), equal(pieces, 2, "pieces"))

Arrays, lists and tuples compare entry by entry, and each entry with a single number.
"""

from __future__ import annotations

import math
import numbers
import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from theory.numbers import Real, ball
from theory.symbolic import Rounded
from theory.symbolic.arrays import array, operate
from theory.symbolic.intervals import Intervals
from theory.symbolic.libraries import from_sympy
from theory.symbolic.numbers import number
from theory.symbolic.runs import current

_OPERATORS = {"≤": "le", "<": "lt", "≥": "ge", "=": "eq"}
_SEQUENCES = (np.ndarray, list, tuple, range, Intervals)


@dataclass(frozen=True, slots=True)
class Comparison:
    """One relation between two sides. A statistical one has a p-value, and never fails alone."""

    left: Any
    relation: str
    right: Any
    holds: bool
    label: str = ""
    p_value: float | None = None

    @property
    def rounded(self) -> bool:
        """Whether a side is the result of inexact arithmetic."""
        return _rounded(self.left) or _rounded(self.right)

    def score(self) -> tuple[float | None, float | None]:
        """The margin, which rises through 0 as an inequality starts to fail, and the tightness."""
        if self.relation not in ("≤", "<", "≥"):
            return None, None
        sides = (self.right, self.left) if self.relation == "≥" else (self.left, self.right)
        small, large = _floats(*sides)
        margin = (small - large) / (abs(large) or 1)
        if not math.isfinite(margin):
            return None, None
        if large > 0:
            return margin, max(small / large, 0.0)
        return margin, large / small if small < 0 and large < 0 else None


@dataclass(frozen=True, slots=True)
class Outcome:
    """A conjunction of comparisons, with the quantities that explain them."""

    comparisons: tuple[Comparison, ...]
    quantities: Mapping[str, Any] = field(default_factory=dict)
    unfollowed: str | None = None  # a call whose floats went into it, though into no close call

    @property
    def holds(self) -> bool:
        """Whether every deterministic comparison holds."""
        return all(each.holds for each in self.comparisons)

    @property
    def p_value(self) -> float:
        """A p-value for all the statistical comparisons at once, by the union bound."""
        values = [each.p_value for each in self.comparisons if each.p_value is not None]
        return min(1.0, len(values) * min(values)) if values else 1.0

    def score(self) -> tuple[float | None, float | None]:
        """The largest margin and the largest tightness among the inequalities."""
        scores = [each.score() for each in self.comparisons]
        return (
            max((margin for margin, _ in scores if margin is not None), default=None),
            max((ratio for _, ratio in scores if ratio is not None), default=None),
        )

    def __and__(self, other: Outcome | bool) -> Outcome:
        return all_of(self, other)

    def __rand__(self, other: bool) -> Outcome:
        return all_of(other, self)

    def __bool__(self) -> bool:
        if any(each.p_value is not None for each in self.comparisons):
            raise TypeError("a statistical outcome has no truth value: combine it with all_of")
        return self.holds


def at_most(left: Any, right: Any, label: str = "", /, **quantities: Any) -> Outcome:
    """left ≤ right, compared exactly. The tightness is left / right."""
    return Outcome(_compared(left, "≤", right, label), quantities)


def at_least(left: Any, right: Any, label: str = "", /, **quantities: Any) -> Outcome:
    """left ≥ right, compared exactly. The tightness is right / left."""
    return Outcome(_compared(left, "≥", right, label), quantities)


def less_than(left: Any, right: Any, label: str = "", /, **quantities: Any) -> Outcome:
    """left < right, compared exactly. The tightness is left / right."""
    return Outcome(_compared(left, "<", right, label), quantities)


def equal(left: Any, right: Any, label: str = "", /, **quantities: Any) -> Outcome:
    """left = right, for numbers, sequences or any other values. It has no tightness."""
    return Outcome(_compared(left, "=", right, label), quantities)


def holds(condition: bool, label: str = "", /, **quantities: Any) -> Outcome:
    """A bool, or an array of bools, with a label and quantities for the report."""
    if isinstance(condition, np.ndarray) and condition.dtype == bool:
        return all_of([holds(condition.all(), label)] if condition.size else [], **quantities)
    if not isinstance(condition, bool | np.bool_):
        raise TypeError(f"expected a bool or an outcome such as at_most(a, b), not {condition!r}")
    return Outcome((Comparison(bool(condition), "is", True, bool(condition), label),), quantities)


def all_of(*parts: Outcome | bool | Iterable[Outcome | bool], **quantities: Any) -> Outcome:
    """Every part holds. A part may be an iterable of parts, and `a & b` is `all_of(a, b)`.

    Where parts name the same quantity, the first part that fails gives its value.
    """
    outcomes = [
        as_outcome(each)
        for part in parts
        for each in (part if isinstance(part, Iterable) and _is_flat(part) else [part])
    ]
    named: dict[str, Any] = {}
    naming = [each for each in outcomes if each.quantities]
    for outcome in [*naming, *(each for each in reversed(naming) if not each.holds)]:
        named.update(outcome.quantities)
    return Outcome(
        tuple(each for part in outcomes for each in part.comparisons), named | quantities
    )


def as_outcome(value: Any) -> Outcome:
    """The outcome that a claim's return value stands for. Anything but one or a bool raises."""
    return value if isinstance(value, Outcome) else holds(value)


def _is_flat(part: Any) -> bool:
    return not isinstance(part, np.ndarray) or part.dtype != bool


def _compared(left: Any, relation: str, right: Any, label: str) -> tuple[Comparison, ...]:
    left, right = _plain(left), _plain(right)
    if isinstance(left, _SEQUENCES) or isinstance(right, _SEQUENCES):
        if relation != "=" or Intervals in (type(left), type(right)):
            return _entry_by_entry(left, relation, right, label)
        if isinstance(left, np.ndarray) or isinstance(right, np.ndarray):
            if np.shape(left) == np.shape(right) or () in (np.shape(left), np.shape(right)):
                return _entry_by_entry(left, relation, right, label)
            return (Comparison(np.shape(left), "=", np.shape(right), False, f"{label} shapes"),)
    if current.executor.exact and any(type(x) is float and math.isnan(x) for x in (left, right)):
        raise ValueError(f"a side of {label or relation} is not a number, as 0/0 and 0·∞ are not")
    return (Comparison(left, relation, right, bool(_relate(left, relation, right)), label),)


def _relate(left: Any, relation: str, right: Any) -> Any:
    name = _OPERATORS[relation]
    if current.executor.exact:
        return operate(name, left, right)
    return getattr(operator, name)(left, right)


def _entry_by_entry(left: Any, relation: str, right: Any, label: str) -> tuple[Comparison, ...]:
    """The first entry that fails. Or else the tightest, and the tightest that is not a tie."""
    lengths = {len(x) for x in (left, right) if isinstance(x, list | tuple | range)}
    if len(lengths) > 1:
        raise ValueError(f"cannot compare sequences of lengths {len(left)} and {len(right)}")
    left, right = _broadcast(left, right)
    if not left.size:
        return ()
    if not (truths := np.asarray(_relate(left, relation, right), bool)).all():
        at = np.unravel_index(truths.argmin(), truths.shape)
        label = f"{label} at [{', '.join(map(str, at))}]".strip()
        return _compared(left[at], relation, right[at], label)
    tightest = [0]
    if relation != "=":
        small, large = map(_roughly, (right, left) if relation == "≥" else (left, right))
        with np.errstate(all="ignore"):
            margins = np.nan_to_num((small - large) / np.where(large, abs(large), 1), nan=-np.inf)
        tightest = [int(margins.argmax()), int(np.where(margins < 0, margins, -np.inf).argmax())]
    places = (np.unravel_index(i, left.shape) for i in dict.fromkeys(tightest))
    return tuple(
        Comparison(_plain(left[i]), relation, _plain(right[i]), True, label) for i in places
    )


def _broadcast(*sides: Any) -> tuple[Any, ...]:
    if Intervals not in map(type, sides):
        return np.broadcast_arrays(*map(array if current.executor.exact else np.asarray, sides))
    left, right = map(Intervals.of, sides)
    ends = np.broadcast_arrays(left.low, left.high, right.low, right.high)
    return Intervals(*ends[:2]), Intervals(*ends[2:])


def _roughly(side: Any) -> Any:
    if isinstance(side, Intervals):
        return side.low.ravel()
    if side.dtype != object:
        return side.ravel().astype(float)
    known = (int, Fraction, Real)
    floats = (
        float(ball(x) if isinstance(x, known) else x if isinstance(x, float | Rounded) else "nan")
        for x in side.flat
    )
    return np.fromiter(floats, float, side.size)


def _plain(side: Any) -> Any:
    """NumPy's scalars as Python's, whose mixed comparisons are exact."""
    if isinstance(side, np.generic) or (isinstance(side, np.ndarray) and not side.ndim):
        side = side.item()
    return from_sympy(number(side)) if current.executor.exact else side


def _rounded(side: Any) -> bool:
    if isinstance(side, list | tuple | set | frozenset):
        return any(map(_rounded, side))
    inexact = isinstance(side, numbers.Complex) and not isinstance(side, numbers.Rational)
    return inexact or isinstance(side, Decimal)


def _floats(small: Any, large: Any) -> tuple[float, float]:
    """Two floats in the ratio of the sides, even past the range of floats; NaN for non-numbers."""
    try:
        try:
            pair = float(small), float(large)
            if 1e-300 < abs(pair[1]) < math.inf or isinstance(large, float) or large == 0:
                return pair
        except OverflowError:
            pass
        unit = Fraction(1 if large > 0 else -1)
        return float(unit * small / large), float(unit)
    except (ArithmeticError, TypeError, ValueError):
        return math.nan, math.nan
