"""From a claim to its verdict."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace

from checks.declaration import FEWEST_CASES, Claim
from checks.encoding import encode
from checks.evaluation import replay, significance
from checks.profiles import Profile
from checks.results import Evidence, Result, Verdict
from checks.search import Search, Sighting, derive_seed
from checks.usercode import describe_error
from checks.witness import Witness, domain_of
from theory.errors import InvalidInput, Undecided

_CONFIRMING_SCALE = 8  # shrinking leaves a suspect barely detectable at the screening size


def decide(
    claim: Claim,
    profile: Profile = Profile.CI,
    seed: int = 0,
    *,
    stored: Witness | None = None,
    level: float | None = None,
    on_case: Callable[[], None] = lambda: None,
) -> Result:
    """Replay the stored witness, if any, and otherwise search. A claim's faults become results."""
    start, level = time.perf_counter(), level or significance()
    try:
        result, note = _replayed(claim, stored, level) if stored else (None, "")
        result = result or _searched(Search(claim, profile, seed, level, on_case), level)
        if note and result.verdict != Verdict.REFUTED:
            result = replace(result, detail=f"{result.detail}; {note}".removeprefix("; "))
    except (Exception, SystemExit) as error:
        result = _faulted(claim, error)
    error_rate = level * (2 if stored else 1) if claim.statistical else None
    return replace(result, error_rate=error_rate, seconds=time.perf_counter() - start)


def _replayed(claim: Claim, stored: Witness, level: float) -> tuple[Result | None, str]:
    """The refutation by a stored witness, or the reason why it gives none."""
    if stored.domain != domain_of(claim):
        return None, "the stored witness was set aside, because the strategies have changed"
    try:
        result = _refutation(claim, stored, level)
    except Exception as error:
        return None, f"the stored witness could not be replayed: {error}"
    if result is None:
        return None, "the stored witness no longer refutes it"
    return replace(result, cases=1, detail="by the stored witness"), ""


def _searched(search: Search, level: float) -> Result:
    claim = search.claim
    search.run()
    if not search.crash and not (search.failure and search.failure.certain):
        if suspect := search.failure or search.suspect:
            fresh = (derive_seed(search.seed, claim.id, "confirm"), _CONFIRMING_SCALE)
            if result := _tried(search, suspect, level, fresh):
                return result
        if search.failure:
            search.resume_without_statistics()
    if search.failure:
        detail = "a failure did not repeat from its stored case: a claim may depend on nothing else"
        evidence = _evidence(claim, search.failure)
        unrepeated = Result(Verdict.ERROR, search.cases, detail=detail, evidence=evidence)
        return _tried(search, search.failure, level) or unrepeated
    if (seen := search.crash or search.undecided) and seen.error:
        return _faulted(claim, seen.error, _evidence(claim, seen), search.cases)
    return _unrefuted(search)


def _tried(
    search: Search, seen: Sighting, level: float, trial: tuple[int, int] | None = None
) -> Result | None:
    """Evaluate a case again from its stored form, on a fresh sample if given. None if it passes."""
    claim = search.claim
    try:
        witness = seen.witness or Witness(claim.id, encode(dict(seen.drawn)))  # raises the reason
        result = _refutation(claim, replace(witness, trial=trial or witness.trial), level)
    except Exception as error:
        return _faulted(claim, error, _evidence(claim, seen), search.cases)
    return result and replace(result, cases=search.cases)


def _refutation(claim: Claim, witness: Witness, level: float) -> Result | None:
    refutes, evidence = replay(claim, witness, level)
    if not refutes:
        return None
    if claim.built_in and claim.expect == "refuted" and not claim.recheck:
        raise InvalidInput("a built-in refutation needs a re-check by the reference")
    return Result(
        Verdict.REFUTED, evidence=evidence, witness=replace(witness, domain=domain_of(claim))
    )


def _unrefuted(search: Search) -> Result:
    claim, tightest = search.claim, search.tightest
    result = Result(
        Verdict.SUPPORTED,
        search.cases,
        search.exhausted,
        tightest.tightness if tightest else None,
        evidence=_evidence(claim, tightest) if tightest else None,
    )
    needed = 1 if search.exhausted else max(FEWEST_CASES, claim.budget(search.profile) // 2)
    if search.cases < needed:
        detail = f"only {search.cases} valid, distinct cases of the {needed} needed"
        return replace(result, verdict=Verdict.INCONCLUSIVE, detail=detail)
    if claim.proof is None:
        return result
    if claim.proof() is True:
        return replace(result, verdict=Verdict.PROVED)
    return replace(result, detail="its proof did not return True")


def _faulted(
    claim: Claim, error: BaseException, evidence: Evidence | None = None, cases: int = 0
) -> Result:
    if isinstance(error, Undecided):
        return Result(Verdict.INCONCLUSIVE, cases, detail=str(error), evidence=evidence)
    detail = describe_error(error, claim.file, shown=claim.file.name)
    if isinstance(error, AssertionError):
        detail += " (a failed assert is a crash: return the condition to have it judged)"
    return Result(Verdict.ERROR, cases, detail=detail, evidence=evidence)


def _evidence(claim: Claim, seen: Sighting) -> Evidence:
    return Evidence.of(seen.case(claim), seen.outcome)
