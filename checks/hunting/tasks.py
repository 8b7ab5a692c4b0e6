"""The parts of a hunt that run a claim's code, each in a process of its own."""

from __future__ import annotations

import time
from dataclasses import dataclass, field, replace
from random import Random

from checks.declaration import Claim
from checks.hunting.backend import BACKEND, Backend, Plan
from checks.hunting.choices import Span
from checks.hunting.corpus import MOST_CASES
from checks.hunting.hunter import Catch, Hunter
from checks.pool import Heartbeat
from checks.profiles import Profile
from checks.results import Result
from checks.runner import confirmed, evidence_of, faulted, judged, replayed, supported, tested
from checks.search import Search, Sighting, Stop, derive_seed, suspicion
from checks.verification import Job
from checks.witness import Witness

_PROGRESS_SECONDS = 0.2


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
    choices: Span
    suspicion: tuple[float, float]
    fails: bool  # for certain, or on its screening sample
    certain: bool


@dataclass
class Progress:
    """What a shard has seen since its last progress."""

    keys: list[int] = field(default_factory=list)
    draws: int = 0
    tightest: tuple[Result, Span] | None = None
    fault: Result | None = None
    # Only in the last one:
    verdict: Result | None = None  # on a certain failure
    lead: Suspect | None = None
    elite: list[Span] = field(default_factory=list)
    abandoned: int = 0


def replay_stored(job: Job, beat: Heartbeat) -> tuple[Result | None, str]:
    assert job.stored
    return replayed(job.load(), job.stored, job.level)


def run_shard(shard: Shard, beat: Heartbeat) -> Progress:
    job, settings, claim = shard.job, shard.job.settings, shard.job.load()
    due = time.monotonic()
    deadline, draws, told = due + shard.seconds, 0, None

    def progress() -> Progress:
        nonlocal draws, told
        news = Progress(hunter.keys, hunter.draws - draws)
        hunter.keys, draws = [], hunter.draws
        if hunter.tightest and hunter.tightest is not told:
            told = hunter.tightest
            news.tightest = supported(claim, told.seen, 0, False), told.tree.root
        if (seen := hunter.crash or hunter.undecided) and seen.error:
            news.fault = faulted(claim, seen.error, evidence_of(claim, seen))
        return news

    def go_on() -> bool:
        nonlocal due
        if (now := time.monotonic()) > due:
            beat(progress())
            due = time.monotonic() + _PROGRESS_SECONDS
        return now < deadline

    random = Random(derive_seed(settings.seed, claim.id, "hunt", shard.number))
    level = job.level if shard.screening else -1
    hunter = Hunter(claim, settings.profile, settings.seed, level, random, go_on)
    try:
        hunter.run(shard.stored)
        last = progress()
        if hunter.failure and (hunter.failure.seen.certain or not hunter.failure.seen.witness):
            last.verdict = confirmed(claim, hunter.failure.seen, job.level, 0)
    except (Exception, SystemExit) as error:
        return Progress(fault=faulted(claim, error))
    last.lead = _lead(hunter.failure, fails=True) or _lead(hunter.suspect, fails=False)
    last.elite = [each.tree.root for each in hunter.population.elite(MOST_CASES // 2)]
    last.abandoned = hunter.abandoned
    return last


def _lead(catch: Catch | None, *, fails: bool) -> Suspect | None:
    if not catch or not (seen := catch.seen).witness:
        return None
    return Suspect(seen.witness, catch.tree.root, suspicion(seen), fails, seen.certain)


def settle(task: tuple[Job, Suspect, float], beat: Heartbeat) -> Result | None:
    """Shrink a lead for some seconds, and give the verdict on it. None clears a suspect."""
    job, lead, seconds = task
    claim, settings = job.load(), job.settings
    seen = given = Sighting({}, lead.witness)
    if lead.fails:
        search = Search(
            claim, settings.profile, settings.seed, -1 if lead.certain else job.level, beat
        )
        arguments, *draws = lead.choices.children
        counter = Span(None, [], [])  # a `Search` draws one strategy of its own first
        arguments = replace(arguments, children=[counter, *arguments.children])
        Backend.opening = Plan(Span(None, [], [arguments, *draws]))
        try:
            search.shrink(given, BACKEND, seconds)
        finally:
            Backend.opening = Plan()
        seen = search.failure or given
    if lead.certain or seen.certain:
        return None if seen is given else confirmed(claim, seen, job.level, 0)
    return tested(claim, seen, job.level, settings.seed, 0)


def conclude(task: tuple[Job, Result, int], beat: Heartbeat) -> Result:
    """The verdict on a hunt that found nothing in so many draws."""
    job, result, draws = task
    claim = job.load()
    try:
        if draws > 4 * result.cases and result.cases < claim.budget(job.settings.profile):
            result = _counted_out(claim, job, result, beat)
        return judged(claim, result, claim.budget(Profile.QUICK))
    except (Exception, SystemExit) as error:
        return faulted(claim, error, cases=result.cases)


def _counted_out(claim: Claim, job: Job, result: Result, beat: Heartbeat) -> Result:
    """Hypothesis can tell when the strategies have no other case, which mutation cannot."""
    deadline = time.process_time() + 2

    def on_case() -> None:
        beat()
        if time.process_time() > deadline:
            raise Stop

    search = Search(claim, job.settings.profile, job.settings.seed, -1, on_case)
    search.run()
    return replace(result, exhausted=search.exhausted and search.cases <= result.cases)
