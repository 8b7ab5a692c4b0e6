"""Outcomes whose comparisons are conditions, and fork the path only if their truth is asked."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from checks.language import outcomes
from checks.language.outcomes import Comparison, Outcome
from checks.proving.numbers import COMPARE, Unknown, as_condition, here, term_of
from theory import proving
from theory.proving import Condition
from theory.symbolic.arrays import array
from theory.symbolic.numbers import NUMBERS, number

RELATIONS = {
    outcomes.at_most: ("≤", "le"),
    outcomes.at_least: ("≥", "ge"),
    outcomes.less_than: ("<", "lt"),
    outcomes.equal: ("=", "eq"),
}


@dataclass(frozen=True, eq=False)
class Undetermined:
    """Takes the place of a comparison's bool."""

    condition: Condition

    def __bool__(self) -> bool:
        return here().decide(self.condition)


def stating(condition: Condition) -> Outcome:
    truth: Any = Undetermined(condition)
    return Outcome((Comparison(truth, "is", True, truth),))


def condition_of(value: Any) -> Condition:
    """That an outcome, or a bool, holds."""
    found = []
    for each in outcomes.as_outcome(value).comparisons:
        truth: Any = each.holds
        if each.p_value is not None:
            here().cannot("a statistical outcome")
        found.append(truth.condition if type(truth) is Undetermined else as_condition(truth))
    return proving.all_of(*found)


def comparing(function: Callable[..., Outcome]) -> Callable[..., Outcome]:
    """What stands in for `at_most` and its kin."""
    relation, name = RELATIONS[function]

    def compare(left: Any, right: Any, label: Any = "", /, **quantities: Any) -> Outcome:
        pairs = _pairs(number(left), number(right), relation)
        if not pairs:
            return function(left, right, label)
        found: list[Comparison] = []
        for a, b in pairs:
            if Unknown in (kinds := {type(a), type(b)}) and kinds <= NUMBERS:
                truth: Any = Undetermined(COMPARE[name](term_of(a), term_of(b)))
                found.append(Comparison(a, relation, b, truth, label))
            else:
                found += function(a, b, label).comparisons
        return Outcome(tuple(found))

    return compare


def _pairs(left: Any, right: Any, relation: str) -> list[tuple[Any, Any]]:
    """The entries that are compared, where that is plain. Otherwise none."""
    if type(left) in NUMBERS and type(right) in NUMBERS:
        return [(left, right)]
    kinds = {type(left), type(right)}
    if not kinds <= {np.ndarray, list, tuple, range, *NUMBERS}:
        return []
    if relation == "=" and np.ndarray not in kinds:
        return []
    left, right = array(left), array(right)
    strict = relation == "=" or np.ndarray not in kinds  # otherwise they broadcast
    if strict and left.shape != right.shape and left.ndim and right.ndim:
        return []
    columns = (each.ravel().tolist() for each in np.broadcast_arrays(left, right))
    return list(zip(*columns, strict=True))
