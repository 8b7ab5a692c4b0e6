"""Deciding many claims on a pool, and keeping their witnesses."""

from __future__ import annotations

import contextlib
import gc
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from checks.catalogue import load_claims
from checks.declaration import Claim, claim
from checks.evaluation import significance
from checks.pool import Heartbeat, Lost, Pool
from checks.results import Result, Run, Settings, Verdict
from checks.runner import decide, in_view_of
from checks.witness import Witness, stored_witness, witness_path


@dataclass(frozen=True)
class Job:
    """All that another process needs to decide one claim."""

    claim: str
    settings: Settings
    stored: Witness | None
    level: float

    def load(self) -> Claim:
        return load_claims(self.settings.claims_file, self.settings.learner)[self.claim]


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
    jobs = [Job(id, settings, stored_witness(settings.out, id), level) for id in by_id]
    results: dict[str, Result] = {}

    def on_witness(job: Job, result: Result) -> None:
        results[job.claim] = kept(result, settings)

    with warm_hypothesis(), contextlib.closing(pool.map(_work, jobs, on_witness)) as answers:
        for job, answer in answers:
            result = as_result(answer)
            result = kept(in_view_of(results.get(job.claim), "", result), settings)
            results[job.claim] = result
            on_result(by_id[job.claim], result)
    return Run(settings, {each: results[each.id] for each in claims}, time.perf_counter() - start)


def as_result(answer: Result | Lost) -> Result:
    return Result(Verdict.ERROR, detail=answer.reason) if isinstance(answer, Lost) else answer


def kept(result: Result, settings: Settings) -> Result:
    """The result, once its witness is in the output folder, or else on standard error."""
    if not result.witness:
        return result
    path = witness_path(settings.out, result.witness.claim)
    try:
        result.witness.save(path)
    except OSError as error:
        detail = f"the witness could not be saved as {path} ({error.strerror})"
        print(f"dispersion: {detail}, so here it is:\n{result.witness.as_json()}", file=sys.stderr)
        return replace(result, witness=None, detail=f"{detail}, and went to standard error")
    return result


def _work(job: Job, beat: Heartbeat) -> Result:
    profile, seed = job.settings.profile, job.settings.seed
    return decide(
        job.load(), profile, seed, stored=job.stored, level=job.level, on_case=beat, on_witness=beat
    )


@contextlib.contextmanager
def warm_hypothesis(*, constants: bool = True) -> Iterator[None]:
    """Keep Hypothesis's caches out of the user's folder, and fill them once for all forks.

    To draw an integer it reads the `constants` of all loaded source files, which is slow unless an
    earlier run has left them in the cache. It does without a cache that it cannot write.
    """
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    set_hypothesis_home_dir(Path(caches, "dispersion", "hypothesis"))
    try:
        given = {"n": st.integers() if constants else st.booleans()}
        decide(claim("warm-up", given, cases=60)(lambda n: True))
        gc.freeze()  # or the collector would make every fork copy the parent's memory
        yield
    finally:
        gc.unfreeze()
        set_hypothesis_home_dir(None)
