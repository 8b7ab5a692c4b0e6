"""A claim's body on one case: without rounding, in floats, or as it is written."""

from __future__ import annotations

import hashlib
import math
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from hypothesis.errors import UnsatisfiedAssumption

from checks.deciding.results import Evidence
from checks.language.assertions import outcome_of
from checks.language.declaration import Case, Claim
from checks.language.draws import Draws
from checks.language.outcomes import Outcome
from checks.language.statistics import Trial
from theory.errors import Undecided
from theory.symbolic import Execution, Executor, Floats, Halt
from theory.symbolic.arrays import operate
from theory.symbolic.bounded import Bounded
from theory.symbolic.copying import mapped
from theory.symbolic.numbers import is_number, is_short
from theory.symbolic.runs import Watch, current

E = TypeVar("E", bound=Executor)

_LONG_RUN = 20_000  # steps, after which a case is tried with error bounds
_NUDGE = Fraction(1, 2**36)  # relative: far above the last bit, and far below any real margin
_PATTERNS = ((0, 1), (0, -1), (1, 1), (1, -1))  # each is a seed and a direction

_executors: WeakKeyDictionary[Claim, dict[Any, Executor]] = WeakKeyDictionary()


class ClaimExecutor(Executor):
    """Knows the objects that only claims have."""

    def callee(self, function: Any) -> Any:
        return super().callee(function.check if type(function) is Claim else function)

    def enters(self, value: Any) -> bool:
        return type(value) is Draws or super().enters(value)


class _Bounded(ClaimExecutor, Bounded):
    pass


class _InFloats(ClaimExecutor, Floats):
    pass


class _AsWritten(_InFloats):
    def data(self, value: Any) -> Any:
        return mapped(value, lambda x: x, self.enters, floats=True)


class _Nudged(ClaimExecutor):
    """Moves each long float of the data a little. Equal floats stay equal."""

    def __init__(self, seed: int, direction: int) -> None:
        super().__init__()
        self.seed, self.direction = seed, direction

    def datum(self, x: Any) -> Any:
        found = super().datum(x)
        if not isinstance(x, float | np.floating) or is_short(x):
            return found
        digest = hashlib.blake2b(repr((abs(x), self.seed)).encode(), digest_size=3).digest()
        share = Fraction(int.from_bytes(digest, signed=True) | 1, 2**23)
        return found * (1 + self.direction * share * _NUDGE)


def as_written(claim: Claim, case: Case, watch: Watch | None = None) -> Outcome:
    if claim.built_in and watch is None:
        return outcome_of(claim.check, _with_fresh_trial(case), Execution())
    return _run(_executor(claim, _AsWritten), claim, case, watch)[0]


def in_floats(claim: Claim, case: Case, watch: Watch | None = None) -> Outcome:
    with np.errstate(all="ignore"):
        return _run(_executor(claim, _InFloats), claim, case, watch)[0]


def is_estimating() -> bool:
    """Whether the run in progress is one `in_floats`."""
    return type(current.executor) is _InFloats


def unrounded(claim: Claim, case: Case, watch: Watch | None = None) -> Outcome:
    """See `checks.deciding.evaluation.evaluate` for what this raises."""
    executor = _executor(claim, ClaimExecutor)
    try:
        outcome, run = (
            _if_short(executor, claim, case, watch)
            or _if_bounded(claim, case, watch)
            or _run(executor, claim, case, watch)
        )
    except (TypeError, AttributeError, OverflowError) as error:
        raise _blamed(error, executor, claim, case) from None
    if outcome.holds:
        return replace(outcome, unfollowed=run.unfollowed) if run.unfollowed else outcome
    if run.unfollowed:
        shown = Evidence.of({}, outcome).comparisons[0]
        raise Undecided(f"{shown}, but that rests on {run.unfollowed}, which cannot be followed")
    if run.long_floats and _rests_on_last_bits(claim, case, outcome):
        raise UnsatisfiedAssumption
    return outcome


def _if_short(
    executor: Executor, claim: Claim, case: Case, watch: Watch | None
) -> tuple[Outcome, Execution] | None:
    executor.limit = current.steps + _LONG_RUN
    try:
        return _run(executor, claim, case, watch)
    except Halt:
        return None
    finally:
        executor.limit = math.inf


def _if_bounded(claim: Claim, case: Case, watch: Watch | None) -> tuple[Outcome, Execution] | None:
    try:
        return _run(_executor(claim, _Bounded), claim, case, watch)
    except UnsatisfiedAssumption:
        raise
    except Exception:  # the exact run has the last word on close calls and errors
        return None


def _executor(claim: Claim, kind: Callable[..., E], *args: Any) -> Executor:
    known = _executors.setdefault(claim, {})
    return known.get((kind, args)) or known.setdefault((kind, args), kind(*args))


def _run(
    executor: Executor, claim: Claim, case: Case, watch: Watch | None
) -> tuple[Outcome, Execution]:
    def body(run: Execution) -> tuple[Outcome, Execution]:
        arguments = executor.data(_with_fresh_trial(case))
        return outcome_of(executor.callee(claim.check), arguments, run), run

    return executor.perform(claim.function, body, watch)


def _with_fresh_trial(case: Case) -> dict[str, Any]:
    return {name: replace(x) if type(x) is Trial else x for name, x in case.items()}


def _blamed(error: Exception, executor: Executor, claim: Claim, case: Case) -> Exception:
    """The error is the claim's if floats meet one too. Otherwise it is a gap in the executor."""
    try:
        in_floats(claim, case)
    except UnsatisfiedAssumption:
        pass
    except Exception as plain:
        return plain if isinstance(plain, TypeError | AttributeError) else error
    frames = traceback.extract_tb(error.__traceback__)
    hers = [frame for frame in frames if executor.project.owns(frame.filename)] or frames
    place = f"{Path(hers[-1].filename).name}:{hers[-1].lineno}"
    return Undecided(f"{place}: `{hers[-1].line}` cannot be run without rounding ({error})")


def _rests_on_last_bits(claim: Claim, case: Case, failure: Outcome) -> bool:
    """Whether the claim fails differently, or not at all, when the long floats are nudged.

    A sum of floats that is meant to be 1 lies above it after one nudge, and below it after the
    opposite one. So each equality must keep its side. Where the failure is a bool or a count, which
    shows no margin, every comparison on the way to it must.
    """
    failed = [each for each in failure.comparisons if not each.holds]
    discrete = all(isinstance(each.left, int) and isinstance(each.right, int) for each in failed)
    paths: list[list[Any]] = []

    def watch(site: int, relation: str, left: Any, right: Any) -> None:
        if discrete or relation in ("==", "!="):
            paths[-1].append(_sides(left, right))

    for pattern in _PATTERNS:
        paths.append([])
        try:
            outcome, _ = _run(_executor(claim, _Nudged, *pattern), claim, case, watch)
        except Undecided:
            raise
        except Exception:  # the nudge has left the claim's assumptions
            return True
        if outcome.holds:
            return True
        failed = [each for each in outcome.comparisons if not each.holds]
        paths[-1] += [(each.label, _sides(each.left, each.right)) for each in failed]
        if paths[-1] != paths[0]:
            return True
    return False


def _sides(left: Any, right: Any) -> Any:
    """Which of two numbers is the smaller, entry by entry."""
    if isinstance(left, list | tuple) and isinstance(right, list | tuple):
        return list(map(_sides, left, right))
    if all(is_number(x) or isinstance(x, np.ndarray) for x in (left, right)):
        with suppress(TypeError, ValueError):
            return np.asarray(operate("lt", left, right)).tolist()
    return None
