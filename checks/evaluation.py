"""One claim on one case: the step that searching, replaying and re-checking share."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable

from hypothesis.errors import HypothesisDeprecationWarning, UnsatisfiedAssumption

from checks.declaration import Case, Claim
from checks.outcomes import Outcome, as_outcome
from checks.results import Evidence
from checks.unrounded import close_calls, exactly, unrounded
from checks.witness import Witness
from theory.errors import Undecided

RUN_ERROR_RATE = 1e-6


class Disagreement(Exception):
    """A claim and its independent re-check differ on a case, so one of them has a bug."""


def significance(run: Iterable[Claim] = ()) -> float:
    """The level of one test. A claim takes two at most: of a stored witness, and of a new suspect.

    The level is the same for up to 50 claims, so that a claim repeats alone as it ran among others.
    """
    return RUN_ERROR_RATE / (2 * max(50, sum(claim.statistical for claim in run)))


def fails(outcome: Outcome, level: float) -> bool:
    return not outcome.holds or outcome.p_value <= level


def evaluate(claim: Claim, case: Case, rebuild: Callable[[Claim], Case]) -> Outcome:
    """The claim's outcome, in which a comparison that fails does not fail through rounding.

    `rebuild` gives the case afresh, made of the types of the claim that it is given.
    """
    outcome = as_outcome(claim.check(**case))
    if not claim.statistical and any(each.p_value is not None for each in outcome.comparisons):
        raise TypeError("a claim with a statistical outcome needs statistical=True")
    if outcome.holds or claim.floats:
        return outcome
    if not (claim.built_in or claim.statistical) and (twin := unrounded(claim)):
        close_calls.clear()
        try:
            outcome = as_outcome(twin.check(**exactly(dict(rebuild(twin)))))
        except (Undecided, UnsatisfiedAssumption):
            raise
        except Exception as error:  # the claim cannot do without floats
            raise _uncertified(outcome) from error
        failed = [each for each in outcome.comparisons if not each.holds]
        if failed and close_calls and all(each.relation == "is" for each in failed):
            raise _uncertified(outcome)  # a bool does not show that floats went into it
    if not outcome.holds and all(each.rounded for each in outcome.comparisons if not each.holds):
        raise _uncertified(outcome)
    return outcome


def replay(claim: Claim, witness: Witness, level: float) -> tuple[bool, Evidence]:
    """Whether stored data refutes the claim, in the view of its re-check too, and what it shows."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", HypothesisDeprecationWarning)  # `assume` outside a search
        try:
            outcome = evaluate(claim, witness.case(claim), witness.case)
        except UnsatisfiedAssumption:
            outcome = Outcome((), {"meets the claim's assumptions": False})
        refutes = fails(outcome, level)
        if refutes and claim.recheck:
            second = as_outcome(claim.recheck(**witness.case(claim)))
            if not fails(second, level):
                raise Disagreement("the claim fails on a case on which its re-check holds")
    return refutes, Evidence.of(witness.case(claim), outcome, level)


def _uncertified(outcome: Outcome) -> Undecided:
    return Undecided(
        f"in floating point, {Evidence.of({}, outcome).comparisons[0]}, but rounding may be the "
        "cause; compute with fractions and `math`, or set floats=True to take floats as they are"
    )
