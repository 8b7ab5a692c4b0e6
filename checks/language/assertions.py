"""A plain `assert` as a claim's statement.

An assert in the claim's own function is one. So is one in a helper, if the claim returns nothing.
In the helpers of a claim that returns its outcome, a failed assert is a crash.
"""

import dis
import traceback
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from types import CodeType
from typing import Any

from checks.language.declaration import Case
from checks.language.outcomes import Comparison, Outcome, all_of, as_outcome, holds
from theory.symbolic import Execution
from theory.symbolic.callables import code_of
from theory.symbolic.numbers import is_number
from theory.symbolic.rewriting import nested
from theory.symbolic.runs import Assertion, current

_RELATIONS = {"<=": "≤", "<": "<", ">=": "≥", "==": "="}
_LOADS_THE_ERROR = ("LOAD_ASSERTION_ERROR", "LOAD_COMMON_CONSTANT")


class Unmet(Exception):
    """An invariant, or the use of a lemma, fails on this case."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome.comparisons[0].label)
        self.outcome = outcome


def outcome_of(check: Callable[..., Any], arguments: Case, run: Execution) -> Outcome:
    """What the function returns, or else what it asserts."""
    try:
        returned = check(**arguments)
    except Unmet as error:
        return error.outcome
    except AssertionError as error:
        if (failure := _failure(error, code_of(check), run)) is None:
            raise
        return failure
    if returned is None and (code := code_of(check)) and (run.assertions or _asserts(code)):
        reports = any("asserted" in each.co_names for each in nested(code))
        if not (reports or run.assertions):  # it has no source, so its asserts went unseen
            return holds(True)
        return all_of(_stated(each) for each in run.assertions if each.value)
    return as_outcome(returned)


def _failure(error: AssertionError, code: CodeType | None, run: Execution) -> Outcome | None:
    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    last = run.assertions[-1] if run.assertions and not run.assertions[-1].value else None
    if code is None or not (last or current.executor.project.owns(frame.f_code.co_filename)):
        return None
    if _returns_something(code) and not any(frame.f_code is each for each in nested(code)):
        return None
    label = str(error).partition("\n")[0] or f"the assert at line {line}"
    return _stated(last, label) if last else holds(False, label)


def _stated(assertion: Assertion, label: str = "") -> Outcome:
    value, sides = assertion
    if isinstance(value, Outcome):
        return value
    if sides and is_number(sides[0]) and is_number(sides[2]) and sides[1] != "!=":
        left, relation, right = (sides[2], "<", sides[0]) if sides[1] == ">" else sides
        return Outcome((Comparison(left, _RELATIONS[relation], right, bool(value), label),))
    return holds(bool(value), label)


@lru_cache(maxsize=256)
def _asserts(code: CodeType) -> bool:
    instructions = (each for part in nested(code) for each in dis.get_instructions(part))
    return any(each.opname in _LOADS_THE_ERROR for each in instructions)


@lru_cache(maxsize=256)
def _returns_something(code: CodeType) -> bool:
    for before, each in pairwise(dis.get_instructions(code)):
        if each.opname == "RETURN_CONST" and each.argval is not None:
            return True
        if each.opname == "RETURN_VALUE" and (before.opname, before.argval) != ("LOAD_CONST", None):
            return True
    return False
