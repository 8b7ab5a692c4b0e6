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
    on_witness: Callable[[Result], None] | None = None,
) -> Result:
    """Replay the stored witness, if any, and otherwise search. A claim's faults become results.

    `on_witness` gets a refutation as soon as there is one, before it is shrunk.
    """
    start, level = time.perf_counter(), level or significance()

    def on_failure(search: Search) -> None:
        if on_witness and search.failure:
            result = tried(claim, search.failure, level, search.cases)
            if result and result.witness:
                on_witness(unshrunk(result))

    try:
        earlier, note = replayed(claim, stored, level) if stored else (None, "")
        if earlier and is_final(earlier):
            result = earlier
        else:
            result = _searched(Search(claim, profile, seed, level, on_case, on_failure), level)
            result = in_view_of(earlier, note, result)
    except (Exception, SystemExit) as error:
        result = faulted(claim, error)
    return stamped(result, claim, stored, level, start)


def unshrunk(result: Result) -> Result:
    assert result.witness
    witness = replace(result.witness, shrunk=False)
    return replace(result, witness=witness, detail="the witness is not shrunk")


def is_final(refutation: Result) -> bool:
    """A witness that an interrupted run left unshrunk is searched for again."""
    return refutation.witness is not None and refutation.witness.shrunk


def in_view_of(earlier: Result | None, note: str, result: Result) -> Result:
    """A search that does not refute yields to an earlier refutation, or else takes the note."""
    if result.verdict == Verdict.REFUTED:
        return result
    return earlier or replace(result, detail="; ".join(filter(None, (result.detail, note))))


def stamped(
    result: Result, claim: Claim, stored: Witness | None, level: float, start: float
) -> Result:
    """With its error rate, and the time since `start`."""
    error_rate = level * (2 if stored else 1) if claim.statistical else None
    return replace(result, error_rate=error_rate, seconds=time.perf_counter() - start)


def replayed(claim: Claim, stored: Witness, level: float) -> tuple[Result | None, str]:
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
        suspect = search.failure or search.suspect
        if suspect and (result := tested(claim, suspect, level, search.seed, search.cases)):
            return result
        if search.failure:
            search.resume_without_statistics()
    if search.failure:
        return confirmed(claim, search.failure, level, search.cases)
    if (seen := search.crash or search.undecided) and seen.error:
        return faulted(claim, seen.error, evidence_of(claim, seen), search.cases)
    result = supported(claim, search.tightest, search.cases, search.exhausted)
    return judged(claim, result, claim.budget(search.profile))


def tested(claim: Claim, suspect: Sighting, level: float, seed: int, cases: int) -> Result | None:
    """The one test of a statistical suspect, on a fresh sample. None if it is cleared."""
    fresh = derive_seed(seed, claim.id, "confirm"), _CONFIRMING_SCALE
    return tried(claim, suspect, level, cases, fresh)


def confirmed(claim: Claim, failure: Sighting, level: float, cases: int) -> Result:
    """The verdict on a certain failure."""
    detail = "a failure did not repeat from its stored case: a claim may depend on nothing else"
    return tried(claim, failure, level, cases) or Result(
        Verdict.ERROR, cases, detail=detail, evidence=evidence_of(claim, failure)
    )


def tried(
    claim: Claim, seen: Sighting, level: float, cases: int, trial: tuple[int, int] | None = None
) -> Result | None:
    """Evaluate a case again from its stored form, on a fresh sample if given. None if it passes."""
    try:
        witness = seen.witness or Witness(claim.id, encode(dict(seen.drawn)))  # raises the reason
        result = _refutation(claim, replace(witness, trial=trial or witness.trial), level)
    except Exception as error:
        return faulted(claim, error, evidence_of(claim, seen), cases)
    return result and replace(result, cases=cases)


def _refutation(claim: Claim, witness: Witness, level: float) -> Result | None:
    refutes, evidence = replay(claim, witness, level)
    if not refutes:
        return None
    if claim.built_in and claim.expect == "refuted" and not claim.recheck:
        raise InvalidInput("a built-in refutation needs a re-check by the reference")
    return Result(
        Verdict.REFUTED, evidence=evidence, witness=replace(witness, domain=domain_of(claim))
    )


def supported(claim: Claim, tightest: Sighting | None, cases: int, exhausted: bool) -> Result:
    """The result of a clean search, which has yet to be `judged`."""
    if tightest is None:
        return Result(Verdict.SUPPORTED, cases, exhausted)
    evidence = evidence_of(claim, tightest)
    return Result(Verdict.SUPPORTED, cases, exhausted, tightest.tightness, evidence=evidence)


def judged(claim: Claim, result: Result, budget: int) -> Result:
    """A clean search is inconclusive with too few cases, and `proved` with a proof."""
    needed = 1 if result.exhausted else max(FEWEST_CASES, budget // 2)
    if result.cases < needed:
        detail = f"only {result.cases} valid, distinct cases of the {needed} needed"
        return replace(result, verdict=Verdict.INCONCLUSIVE, detail=detail)
    if claim.proof is None:
        return result
    if claim.proof() is True:
        return replace(result, verdict=Verdict.PROVED)
    return replace(result, detail="its proof did not return True")


def faulted(
    claim: Claim, error: BaseException, evidence: Evidence | None = None, cases: int = 0
) -> Result:
    if isinstance(error, Undecided):
        return Result(Verdict.INCONCLUSIVE, cases, detail=str(error), evidence=evidence)
    detail = describe_error(error, claim.file, shown=claim.file.name)
    if isinstance(error, AssertionError):
        detail += " (a failed assert is a crash: return the condition to have it judged)"
    return Result(Verdict.ERROR, cases, detail=detail, evidence=evidence)


def evidence_of(claim: Claim, seen: Sighting) -> Evidence:
    return Evidence.of(seen.case(claim), seen.outcome)
