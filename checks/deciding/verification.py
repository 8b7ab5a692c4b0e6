"""Deciding many claims on a pool, and keeping their witnesses."""

from __future__ import annotations

import contextlib
import gc
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from checks.catalogue import load_claims
from checks.deciding.evaluation import significance
from checks.deciding.results import Result, Run, Settings, Verdict
from checks.deciding.runner import decide, in_view_of
from checks.language.declaration import Claim, claim
from checks.proving.isolation import load_prover
from checks.storage.ownership import refuse_foreign
from checks.storage.witness import Witness, stored_witness, witness_path
from checks.workers.pool import Heartbeat, Lost, Pool, excused
from theory.errors import InvalidInput

_HYPOTHESIS_HOME = "HYPOTHESIS_STORAGE_DIRECTORY"


@dataclass(frozen=True)
class Job:
    """All that another process needs to decide one claim."""

    claim: str
    settings: Settings
    stored: Witness | None
    level: float

    def load(self) -> Claim:
        settings = self.settings
        with excused():  # a spawned worker has yet to run the user's file
            loaded = settings.claims or load_claims(settings.claims_file, settings.learner)
            return loaded[self.claim]


def patience(settings: Settings) -> float:
    """The seconds after which one case has hung, unless the user says otherwise."""
    return settings.profile.pick(30, 30 if settings.seconds else 90, 1800)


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
    jobs = [Job(id, settings, _stored(settings.out, id), level) for id in by_id]
    results: dict[str, Result] = {}

    def on_witness(job: Job, result: Result) -> None:
        results[job.claim] = kept(result, settings)

    with warm_hypothesis(), contextlib.closing(pool.map(decide_job, jobs, on_witness)) as answers:
        for job, answer in answers:
            result = as_result(answer)
            result = kept(in_view_of(results.get(job.claim), "", result), settings)
            results[job.claim] = result
            on_result(by_id[job.claim], result)
    return Run(settings, {each: results[each.id] for each in claims}, time.perf_counter() - start)


def _stored(out: Path, id: str) -> Witness | None:
    """The folder's own witness, or one that a hunt or a selection has left in a folder within."""
    parts = (out, *(out / name for name in ("hunt", "selection") if (out / name).is_dir()))
    return next(filter(None, (stored_witness(folder, id) for folder in parts)), None)


def as_result(answer: Result | Lost) -> Result:
    return Result(Verdict.ERROR, detail=answer.reason) if isinstance(answer, Lost) else answer


def kept(result: Result, settings: Settings) -> Result:
    """The result, once its witness is in the output folder, or else on standard error."""
    if not result.witness:
        return result
    if result.witness.cases is None:
        result = replace(result, witness=replace(result.witness, cases=result.cases))
    assert result.witness
    path = witness_path(settings.out, result.witness.claim)
    try:
        refuse_foreign([path])
        result.witness.save(path)
    except (OSError, InvalidInput) as error:
        cause = error.strerror if isinstance(error, OSError) else "another file is there"
        detail = f"the witness could not be saved as {path} ({cause})"
        print(f"dispersion: {detail}, so here it is:\n{result.witness.as_json()}", file=sys.stderr)
        return replace(result, witness=None, detail=f"{detail}, and went to standard error")
    return result


def decide_job(job: Job, beat: Heartbeat) -> Result:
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
    home, before = Path(caches, "dispersion", "hypothesis"), os.environ.get(_HYPOTHESIS_HOME)
    set_hypothesis_home_dir(home)
    os.environ[_HYPOTHESIS_HOME] = str(home)  # for spawned workers
    try:
        load_prover()
        _warm_up(constants, len(sys.modules))
        gc.freeze()  # or the collector would make every fork copy the parent's memory
        yield
    finally:
        gc.unfreeze()
        del os.environ[_HYPOTHESIS_HOME]
        os.environ.update({} if before is None else {_HYPOTHESIS_HOME: before})
        set_hypothesis_home_dir(None)


@cache
def _warm_up(constants: bool, modules: int) -> None:
    """Done again only when more modules are loaded."""
    given = {"n": st.integers() if constants else st.booleans()}
    decide(claim("warm-up", given, cases=60)(lambda n: True), proving=False)
