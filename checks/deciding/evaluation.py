"""One claim on one case: the step that searching, replaying and re-checking share."""

from __future__ import annotations

import warnings
from collections.abc import Iterable

from hypothesis.errors import HypothesisDeprecationWarning, UnsatisfiedAssumption

from checks.deciding.execution import as_written, in_floats, unrounded
from checks.deciding.results import Evidence
from checks.language.declaration import Case, Claim
from checks.language.outcomes import Outcome
from checks.storage.witness import Witness
from theory.errors import Undecided
from theory.symbolic import steps
from theory.symbolic.runs import Watch

RUN_ERROR_RATE = 1e-6

work = steps


class Disagreement(Exception):
    """A claim and its independent re-check differ on a case, so one of them has a bug."""


def significance(run: Iterable[Claim] = ()) -> float:
    """The level of one test. A claim takes two at most: of a stored witness, and of a new suspect.

    The level is the same for up to 50 claims, so that a claim repeats alone as it ran among others.
    """
    return RUN_ERROR_RATE / (2 * max(50, sum(claim.statistical for claim in run)))


def fails(outcome: Outcome, level: float) -> bool:
    return not outcome.holds or outcome.p_value <= level


def evaluate(claim: Claim, case: Case, *, watch: Watch | None = None) -> Outcome:
    """The claim's outcome on a case, which rounding has not decided. The case is left as it is.

    Raises `Undecided` if it cannot be settled. Raises `UnsatisfiedAssumption` if the case does not
    count: it is assumed away, it compares nothing, or it fails only by the last bit of a float.
    """
    if claim.floats or claim.statistical or _is_exact_as_written(claim):
        outcome = as_written(claim, case, watch)
        if not outcome.holds and not claim.floats:
            outcome = _certified(outcome) if claim.built_in else unrounded(claim, case)
    else:
        outcome = unrounded(claim, case, watch)
    if not claim.statistical and any(each.p_value is not None for each in outcome.comparisons):
        raise TypeError("a claim with a statistical outcome needs statistical=True")
    if not outcome.comparisons:
        raise UnsatisfiedAssumption
    return outcome


def estimate(claim: Claim, case: Case, *, watch: Watch | None = None) -> Outcome:
    """The outcome in floats, which is fast and may steer a search. It may be wrong, or raise."""
    if claim.floats or claim.statistical or _is_exact_as_written(claim):
        return as_written(claim, case, watch)
    return in_floats(claim, case, watch)


def _is_exact_as_written(claim: Claim) -> bool:
    """Our own claims compute with exact numbers, unless their module sets `UNROUNDED = True`."""
    return claim.built_in and not claim.namespace.get("UNROUNDED")


def _certified(failure: Outcome) -> Outcome:
    """A failure of one of our own claims stands if a comparison without floats shows it."""
    if all(each.rounded for each in failure.comparisons if not each.holds):
        shown = Evidence.of({}, failure).comparisons[0]
        raise Undecided(f"in floating point, {shown}, but rounding may be the cause")
    return failure


def replay(claim: Claim, witness: Witness, level: float) -> tuple[bool, Evidence]:
    """Whether stored data refutes the claim, in the view of its re-check too, and what it shows."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", HypothesisDeprecationWarning)  # `assume` outside a search
        try:
            outcome = evaluate(claim, witness.case(claim))
        except UnsatisfiedAssumption:
            outcome = Outcome((), {"meets the claim's assumptions": False})
        refutes = fails(outcome, level)
        if refutes and claim.recheck:
            second = evaluate(claim.checked_by(claim.recheck), witness.case(claim))
            if not fails(second, level):
                raise Disagreement("the claim fails on a case on which its re-check holds")
    return refutes, Evidence.of(witness.case(claim), outcome, level)
