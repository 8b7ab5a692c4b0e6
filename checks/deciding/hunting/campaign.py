"""A hunt from start to verdict: replay, hunt on every core, save, shrink. No claim runs here."""

from __future__ import annotations

import contextlib
import math
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from checks.deciding.evaluation import significance
from checks.deciding.hunting.choices import Span
from checks.deciding.hunting.corpus import Corpus, interleaved
from checks.deciding.hunting.tally import Tally
from checks.deciding.hunting.tasks import (
    Progress,
    Shard,
    Suspect,
    conclude,
    replay_stored,
    run_shard,
    settle,
)
from checks.deciding.results import Result, Run, Settings, Verdict
from checks.deciding.runner import in_view_of, is_final, left_out, stamped, unshrunk
from checks.deciding.verification import Job, as_result, kept, warm_hypothesis
from checks.language.declaration import Claim
from checks.storage.witness import stored_witness
from checks.workers.patience import awake_time
from checks.workers.pool import Heartbeat, Lost, Pool

Answer = TypeVar("Answer")

_SHARD_SECONDS = 30  # then the processes pool their best cases, and these are saved
_LEAST_SHRINKING_SECONDS = 2


def hunt(
    claims: Sequence[Claim],
    settings: Settings,
    pool: Pool,
    on_result: Callable[[Claim, Result], None] = lambda claim, result: None,
    on_progress: Callable[[Claim, Tally], None] = lambda claim, tally: None,
) -> Run:
    """Hunt each claim of `settings.claims_file` in turn, for `settings.seconds`."""
    start, level = time.perf_counter(), significance(claims)
    results = {}
    with warm_hypothesis(constants=False):
        for claim in claims:
            job = Job(claim.id, settings, stored_witness(settings.out, claim.id), level)
            begun = time.perf_counter()
            result = _Campaign(claim, job, pool, on_progress).run()
            results[claim] = stamped(result, claim, job.stored, level, begun)
            on_result(claim, results[claim])
    return Run(settings, results, time.perf_counter() - start)


@dataclass
class _Campaign:
    claim: Claim
    job: Job
    pool: Pool
    on_progress: Callable[[Claim, Tally], None]

    tally: Tally = field(default_factory=Tally)
    shards: int = 0
    tested: bool = False  # a claim has one statistical test, however many processes screen for it

    def __post_init__(self) -> None:
        self.settings = self.job.settings
        self.corpus = Corpus(self.settings.out, self.claim.id)
        self.deadline = awake_time() + (self.settings.seconds or 0)

    @property
    def remaining(self) -> float:
        return self.deadline - awake_time()

    def run(self) -> Result:
        earlier, note = None, ""
        if self.job.stored:
            answer = self._alone(replay_stored, self.job)
            if isinstance(answer, Lost):
                return as_result(answer)
            earlier, note = answer
        if earlier and is_final(earlier):
            return earlier
        return in_view_of(earlier, note, replace(self._hunted(), cases=self.tally.cases))

    def _hunted(self) -> Result:
        tally = self.tally
        while True:
            if verdict := self._run_shards():
                return self._shrunk(verdict)
            over = self.remaining < 0.05 or tally.is_broken
            if (suspect := tally.suspect) and not self.tested and (over or suspect.fails):
                self.tested = True
                if answer := self._settled(suspect):
                    return kept(as_result(answer), self.settings)
            if over or self.remaining < 0.05:
                break
        is_proved = tally.proof is not None and not tally.proof.gap
        if tally.fault and not (is_proved and tally.fault.verdict == Verdict.INCONCLUSIVE):
            return tally.fault
        result = replace(tally.tightest, cases=tally.cases, proof=tally.proof)
        if tally.proof or tally.cases < self.claim.budget(self.settings.profile):
            answer = self._alone(conclude, (self.job, result, tally.draws))
            result = kept(as_result(answer), self.settings)
        return in_view_of(None, left_out(tally.abandoned), result)

    def _run_shards(self) -> Result | None:
        """One shard on each core, until the first that fails. A witness is saved at once."""
        remaining = max(self.remaining, 0.05)
        seconds = remaining / math.ceil(remaining / _SHARD_SECONDS)
        numbers, self.shards = (
            range(self.shards, self.shards + self.pool.jobs),
            self.shards + self.pool.jobs,
        )
        shards = [Shard(self.job, n, seconds, self.corpus.cases, not self.tested) for n in numbers]
        elites: list[list[Span]] = []
        try:
            with contextlib.closing(self.pool.map(run_shard, shards, self._note)) as answers:
                for shard, answer in answers:
                    last = Progress(fault=as_result(answer)) if isinstance(answer, Lost) else answer
                    verdict = last.verdict
                    if verdict and verdict.witness:
                        verdict = kept(unshrunk(verdict), self.settings)
                    self._note(shard, last)
                    elites.append(last.elite)
                    if last.suspect and last.suspect.fails:
                        elites.insert(0, last.suspect.choices)
                    if verdict or (last.suspect and last.suspect.fails):
                        return verdict
            return None
        finally:  # after Ctrl-C too
            self._save(interleaved([self.tally.tightest_choices, *elites]))

    def _note(self, shard: Shard, progress: Progress) -> None:
        self.tally.add(progress)
        self.on_progress(self.claim, self.tally)

    def _save(self, cases: list[Span]) -> None:
        try:
            self.corpus.save(cases)
        except OSError as error:  # the hunt is worth more than its cache
            print(f"dispersion: {error.filename}: {error.strerror}", file=sys.stderr)

    def _shrunk(self, verdict: Result) -> Result:
        """Whatever becomes of the shrinking, the refutation stands."""
        if verdict.verdict != Verdict.REFUTED or not self.tally.suspect:
            return verdict
        answer = self._settled(self.tally.suspect)
        return (
            kept(answer, self.settings)
            if isinstance(answer, Result) and answer.witness
            else verdict
        )

    def _settled(self, suspect: Suspect) -> Result | Lost | None:
        seconds = max(self.remaining, _LEAST_SHRINKING_SECONDS)
        return self._alone(
            settle, (self.job, suspect, min(seconds, self.settings.profile.shrinking))
        )

    def _alone(self, work: Callable[[Any, Heartbeat], Answer], task: object) -> Answer | Lost:
        ((_, answer),) = self.pool.map(work, [task])
        return answer
