"""Deciding many claims on a pool, and keeping their witnesses."""

from __future__ import annotations

import contextlib
import gc
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from checks.catalogue import load_claims
from checks.declaration import Claim, claim
from checks.evaluation import significance
from checks.pool import Heartbeat, Lost, Pool
from checks.results import Result, Run, Settings, Verdict
from checks.runner import decide
from checks.witness import Witness, witness_path
from theory.errors import InvalidInput


@dataclass(frozen=True)
class Job:
    """All that another process needs to decide one claim."""

    claim: str
    settings: Settings
    stored: Witness | None
    level: float


def verify(
    claims: Sequence[Claim],
    settings: Settings,
    pool: Pool,
    on_result: Callable[[Claim, Result], None] = lambda claim, result: None,
) -> Run:
    """Decide claims from `settings.claims_file`. Each witness is saved as soon as it is found."""
    start = time.perf_counter()
    by_id = {each.id: each for each in claims}
    level = significance(claims)
    jobs = [Job(each.id, settings, _stored(each, settings), level) for each in claims]
    results = {}
    with _warm_hypothesis():
        for job, answer in pool.map(_work, jobs):
            result = (
                Result(Verdict.ERROR, detail=answer.reason) if isinstance(answer, Lost) else answer
            )
            if result.witness:
                result.witness.save(witness_path(settings.out, job.claim))
            results[job.claim] = result
            on_result(by_id[job.claim], result)
    return Run(settings, {each: results[each.id] for each in claims}, time.perf_counter() - start)


def _work(job: Job, beat: Heartbeat) -> Result:
    settings = job.settings
    found = load_claims(settings.claims_file, settings.learner)[job.claim]
    return decide(
        found, settings.profile, settings.seed, stored=job.stored, level=job.level, on_case=beat
    )


def _stored(claim: Claim, settings: Settings) -> Witness | None:
    """A witness from an earlier run. One that is missing or damaged is searched for again."""
    with contextlib.suppress(FileNotFoundError, InvalidInput):
        witness = Witness.load(witness_path(settings.out, claim.id))
        return witness if witness.claim == claim.id else None
    return None


@contextlib.contextmanager
def _warm_hypothesis() -> Iterator[None]:
    """Keep Hypothesis's caches out of the user's folder, and fill them once for all forks."""
    with tempfile.TemporaryDirectory(prefix="dispersion-") as home:
        set_hypothesis_home_dir(home)
        try:
            decide(claim("warm-up", {"n": st.integers()}, cases=60)(lambda n: True))
            gc.freeze()  # or the collector would make every fork copy the parent's memory
            yield
        finally:
            gc.unfreeze()
            set_hypothesis_home_dir(None)
