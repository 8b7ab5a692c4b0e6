"""The parts of a hunt that run a claim's code, each in a process of its own."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass, field, replace
from random import Random

from checks.deciding.engine import Stop
from checks.deciding.findings import Attempt, Findings, derive_seed
from checks.deciding.hunting.choices import Span
from checks.deciding.hunting.corpus import MOST_CASES
from checks.deciding.hunting.hunter import Hunter
from checks.deciding.results import Result, Verdict
from checks.deciding.runner import (
    confirmed,
    evidence_of,
    faulted,
    judged,
    replayed,
    supported,
    tested,
)
from checks.deciding.search import Search, has_huge_integer, is_hunted
from checks.deciding.verification import Job
from checks.language.declaration import FEWEST_CASES, Claim
from checks.language.profiles import Profile
from checks.proving.record import ProofRecord, allowance
from checks.storage.witness import Witness
from checks.workers.patience import awake_time
from checks.workers.pool import Heartbeat

_PROGRESS_SECONDS = 0.2
_BEFORE_PROVING = 25_000  # work, in which a claim that is plainly false fails


@dataclass(frozen=True)
class Shard:
    """One process's share of a hunt."""

    job: Job
    number: int
    seconds: float
    stored: list[Span]
    screening: bool  # whether a statistical suspect is still wanted


@dataclass(frozen=True)
class Suspect:
    """A case that fails or is suspect."""

    witness: Witness
    choices: list[Span]  # one, or none for an example
    suspicion: tuple[float, float]
    fails: bool  # for certain, or on its screening sample
    certain: bool


@dataclass
class Progress:
    """What a shard has seen since its last progress."""

    keys: list[int] = field(default_factory=list)
    draws: int = 0
    tightest: tuple[Result, list[Span]] | None = None
    fault: Result | None = None
    proof: ProofRecord | None = None
    # Only in the last one:
    verdict: Result | None = None  # on a certain failure
    suspect: Suspect | None = None
    elite: list[Span] = field(default_factory=list)
    abandoned: int = 0


def replay_stored(job: Job, beat: Heartbeat) -> tuple[Result | None, str]:
    assert job.stored
    return replayed(job.load(), job.stored, job.level)


def run_shard(shard: Shard, beat: Heartbeat) -> Progress:
    job, settings, claim = shard.job, shard.job.settings, shard.job.load()
    due = awake_time()
    deadline, draws, told = due + shard.seconds, 0, None

    def progress() -> Progress:
        nonlocal draws, told
        news = Progress(found.keys, hunter.draws - draws, proof=found.proof)
        found.keys, draws = [], hunter.draws
        if found.tightest and found.tightest is not told:
            told = found.tightest
            news.tightest = supported(claim, told, 0, False), _choices(told)
        if (seen := found.crash or found.undecided) and seen.error:
            news.fault = faulted(claim, seen.error, evidence_of(claim, seen))
        return news

    def go_on() -> bool:
        nonlocal due
        if (now := awake_time()) > due:
            beat(progress())
            due = awake_time() + _PROGRESS_SECONDS
        if proving:
            consult_solver(found, shard.seconds, last_chance=now >= deadline)
        return now < deadline and not found.failure

    random = Random(derive_seed(settings.seed, claim.id, "hunt", shard.number))
    proving = shard.number == 0 and not claim.statistical
    level = job.level if shard.screening else -1
    steered = is_hunted(claim) and not claim.floats
    try:
        found = Findings(
            claim, settings.profile, settings.seed, level, guided=True, steered=steered
        )
        hunter = Hunter(found, random, go_on)
        found.visit_examples()
        hunter.run(shard.stored)
        last = progress()
        if found.failure and (found.failure.certain or not found.failure.witness):
            last.verdict = confirmed(claim, found.failure, job.level, 0)
    except (Exception, SystemExit) as error:
        return Progress(fault=faulted(claim, error))
    last.suspect = _suspect(found.failure, fails=True) or _suspect(found.suspect, fails=False)
    last.elite = [each.tree.root for each in hunter.population.elite(MOST_CASES // 2)]
    last.abandoned = found.abandoned
    return last


def consult_solver(found: Findings, seconds: float, *, last_chance: bool = False) -> None:
    """Once, early in a hunt of so many seconds, and for a third of them at most."""
    if found.proof is None and (
        last_chance
        or found.meter.spent > _BEFORE_PROVING
        or (not found.draws and has_huge_integer(found.strategies))
    ):
        share = math.inf if found.claim.expect == "proved" else max(seconds / 3, 0.5)
        found.try_to_prove(min(allowance(found.claim, found.profile), share))


def _choices(attempt: Attempt) -> list[Span]:
    return [attempt.origin] if attempt.origin else []


def _suspect(attempt: Attempt | None, *, fails: bool) -> Suspect | None:
    if not attempt or not attempt.witness:
        return None
    return Suspect(attempt.witness, _choices(attempt), attempt.suspicion, fails, attempt.certain)


def settle(task: tuple[Job, Suspect, float], beat: Heartbeat) -> Result | None:
    """Shrink a suspect for some seconds, and give the verdict on it. None clears it."""
    job, suspect, seconds = task
    claim, settings = job.load(), job.settings
    seen = given = Attempt({}, suspect.witness)
    if suspect.fails:
        level = -1 if suspect.certain else job.level
        found = Findings(claim, settings.profile, settings.seed, level, beat, failure=given)
        Search(found).shrink(seconds)
        seen = found.failure or given
    if suspect.certain or seen.certain:
        return None if seen is given else confirmed(claim, seen, job.level, 0)
    return tested(claim, seen, job.level, settings.seed, 0)


def conclude(task: tuple[Job, Result, int], beat: Heartbeat) -> Result:
    """The verdict on a hunt that found nothing in so many draws."""
    job, result, draws = task
    claim = job.load()
    try:
        if draws > 4 * result.cases and result.cases < claim.budget(job.settings.profile):
            result = _counted_out(claim, job, result, beat)
        if result.verdict != Verdict.SUPPORTED:
            return result
        return judged(claim, result, max(FEWEST_CASES, claim.budget(Profile.QUICK) // 2))
    except (Exception, SystemExit) as error:
        return faulted(claim, error, cases=result.cases)


def _counted_out(claim: Claim, job: Job, result: Result, beat: Heartbeat) -> Result:
    """Hypothesis can tell when the strategies have no other case, which mutation cannot."""
    deadline = time.process_time() + 2

    def on_case() -> None:
        beat()
        if time.process_time() > deadline:
            raise Stop

    search = Search(Findings(claim, job.settings.profile, job.settings.seed, -1, on_case))
    search.exhaust()
    if search.findings.failure:
        return confirmed(claim, search.findings.failure, job.level, result.cases)
    if not search.exhausted or search.findings.cases + len(claim.examples) < result.cases:
        return result
    return replace(result, exhausted=True, cases=max(result.cases, search.findings.cases))
