"""From a claim to its verdict."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace

from checks.deciding.evaluation import significance
from checks.deciding.findings import Attempt, Findings, derive_seed
from checks.deciding.replaying import objection, replay
from checks.deciding.results import Evidence, Result, Verdict
from checks.deciding.search import Search
from checks.language.declaration import Claim
from checks.language.profiles import Profile
from checks.loading.usercode import describe_error
from checks.storage.encoding import encode
from checks.storage.witness import Witness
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
    proving: bool = True,
) -> Result:
    """Replay the stored witness, if any, or else search and prove. A claim's faults become results.

    `on_witness` gets a refutation as soon as there is one, before it is shrunk.
    """
    start, level = time.perf_counter(), level or significance()

    def on_failure(found: Findings) -> None:
        if on_witness and found.failure:
            result = tried(claim, found.failure, level, found.cases)
            if result and result.witness:
                on_witness(unshrunk(result))

    try:
        earlier, note = replayed(claim, stored, level) if stored else (None, "")
        if earlier and is_final(earlier):
            result = earlier
        else:
            found = Findings(claim, profile, seed, level, on_case, on_failure)
            result = _searched(found, level, proving)
            result = in_view_of(earlier, note, result)
    except (Exception, SystemExit) as error:
        result = faulted(claim, error)
    return stamped(result, claim, stored, level, start)


def unshrunk(result: Result) -> Result:
    assert result.witness
    if result.witness.is_from_a_model:
        return result
    witness = replace(result.witness, shrunk=False)
    return replace(result, witness=witness, detail="the witness is not shrunk")


def is_final(refutation: Result) -> bool:
    """A witness that an interrupted run left unshrunk is searched for again."""
    return refutation.witness is not None and refutation.witness.shrunk


def in_view_of(earlier: Result | None, note: str, result: Result) -> Result:
    """The new result if it refutes, else the earlier refutation, else the result with the note."""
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
    try:
        if reason := objection(claim, stored):
            return None, f"the stored witness was set aside: {reason}"
        result = _refutation(claim, stored, level)
    except Exception as error:
        return None, f"the stored witness could not be replayed: {error}"
    if result is None:
        return None, "the stored witness no longer refutes it"
    return replace(result, cases=stored.cases or 1, detail="by the stored witness"), ""


def _searched(found: Findings, level: float, proving: bool) -> Result:
    claim, search = found.claim, Search(found, proving)
    search.run()
    if proving and not claim.statistical:
        found.try_to_prove()
    if not found.crash and not (found.failure and found.failure.certain):
        suspect = found.failure or found.suspect
        if suspect and (result := tested(claim, suspect, level, found.seed, found.cases)):
            return result
        if found.failure:
            found.clear_suspect()
            search.run()
    if found.failure:
        return confirmed(claim, found.failure, level, found.cases)
    if (seen := found.crash or (not found.is_proved and found.undecided)) and seen.error:
        return faulted(claim, seen.error, evidence_of(claim, seen), found.cases)
    result = supported(claim, found.tightest, found.cases, search.exhausted)
    note = search.note or left_out(found.abandoned) or relied_on(found.unfollowed)
    return in_view_of(None, note, judged(claim, replace(result, proof=found.proof), search.needed))


def relied_on(call: str | None) -> str:
    return f"it relies on floats from {call}, far from any tie" if call else ""


def left_out(abandoned: int) -> str:
    return f"{abandoned} very large cases took too long, and were left out" if abandoned else ""


def tested(claim: Claim, suspect: Attempt, level: float, seed: int, cases: int) -> Result | None:
    """The one test of a statistical suspect, on a fresh sample. None if it is cleared."""
    fresh = derive_seed(seed, claim.id, "confirm"), _CONFIRMING_SCALE
    return tried(claim, suspect, level, cases, fresh)


def confirmed(claim: Claim, failure: Attempt, level: float, cases: int) -> Result:
    """The verdict on a certain failure."""
    detail = "a failure did not repeat from its stored case: a claim may depend on nothing else"
    return tried(claim, failure, level, cases) or Result(
        Verdict.ERROR, cases, detail=detail, evidence=evidence_of(claim, failure)
    )


def tried(
    claim: Claim, seen: Attempt, level: float, cases: int, trial: tuple[int, int] | None = None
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
    if witness.choices is not None and objection(claim, witness):
        witness = replace(witness, choices=None)  # a strategy has randomness of its own
    detail = "found by the solver" if witness.is_from_a_model else ""
    return Result(Verdict.REFUTED, detail=detail, evidence=evidence, witness=witness)


def supported(claim: Claim, tightest: Attempt | None, cases: int, exhausted: bool) -> Result:
    """The result of a clean search, which has yet to be `judged`."""
    if tightest is None:
        return Result(Verdict.SUPPORTED, cases, exhausted)
    evidence = evidence_of(claim, tightest)
    return Result(Verdict.SUPPORTED, cases, exhausted, tightest.tightness, evidence=evidence)


def judged(claim: Claim, result: Result, needed: int) -> Result:
    """A clean search is inconclusive with too few cases, and `proved` with a proof."""
    is_proved = result.proof is not None and not result.proof.gap
    needed = 1 if result.exhausted or is_proved else needed
    if result.cases < needed:
        detail = f"only {result.cases} valid, distinct cases of the {needed} needed"
        detail += "" if result.cases else ": each was assumed away, or compared nothing"
        return replace(result, verdict=Verdict.INCONCLUSIVE, detail=detail)
    if is_proved:
        return replace(result, verdict=Verdict.PROVED)
    return in_view_of(None, result.proof.partly if result.proof else "", result)


def faulted(
    claim: Claim, error: BaseException, evidence: Evidence | None = None, cases: int = 0
) -> Result:
    if isinstance(error, Undecided):
        return Result(Verdict.INCONCLUSIVE, cases, detail=str(error), evidence=evidence)
    detail = describe_error(error, claim.file, shown=claim.file.name)
    return Result(Verdict.ERROR, cases, detail=detail, evidence=evidence)


def evidence_of(claim: Claim, seen: Attempt) -> Evidence:
    return Evidence.of(seen.case(claim), seen.outcome)
