"""The interface of the executor, on the evaluation that it will replace."""

import contextlib
import copy
from typing import Any

from checks import evaluation
from checks.declaration import Case, Claim
from checks.encoding import encode
from checks.outcomes import Outcome, as_outcome
from checks.watching import watching
from checks.witness import Witness

_stack = contextlib.ExitStack()
_state: dict[str, Any] = {}


def _watch(claim: Claim, watch: Any) -> None:
    _state["watch"] = watch
    if watch and _state.get("claim") is not claim:
        _stack.close()
        _state["claim"] = claim
        _stack.enter_context(
            watching(claim, lambda site, a, b: _state["watch"] and _state["watch"](site, "<", a, b))
        )


def work() -> int:
    return 0


def evaluate(claim: Claim, case: Case, watch: Any = None) -> Outcome:
    def rebuild(twin: Claim) -> Case:
        with contextlib.suppress(Exception):
            return Witness(claim.id, {k: encode(v) for k, v in case.items()}).case(twin)
        return case

    _watch(claim, watch)
    with contextlib.suppress(Exception):
        if not (claim.built_in or claim.floats or claim.statistical):
            return evaluation.evaluate(claim, copy.deepcopy(case), rebuild)
    if not (claim.built_in or claim.floats or claim.statistical):
        _stack.close()
        _state["claim"] = None
    return evaluation.evaluate(claim, case if claim.built_in else copy.deepcopy(case), rebuild)


def estimate(claim: Claim, case: Case, watch: Any = None) -> Outcome:
    _watch(claim, watch)
    return as_outcome(claim.check(**copy.deepcopy(case)))
