"""`hunt` against plain Hypothesis with `target()`, on held-out and thin false claims.

Both draw from the same strategies, evaluate a case in the same way, and run in a fresh process on
one core. The figure is the median over ten seeds of the CPU time to the first failing case, with
no shrinking. A search that finds nothing counts as the cap, so its ratio is a lower bound.

`python -m benchmarks.suites.hunt` runs the tuning half instead.
"""

import contextlib
import math
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from random import Random
from statistics import geometric_mean, median
from typing import Any

import hypothesis
from hypothesis import Phase
from hypothesis import strategies as st

from benchmarks import false_claims, thin_claims
from benchmarks.measuring import Row, processor_time
from checks import Claim, Profile
from checks.catalogue import load_claims
from checks.deciding.engine import Stop, search_settings
from checks.deciding.evaluation import evaluate
from checks.deciding.findings import Findings
from checks.deciding.hunting.hunter import Hunter
from checks.deciding.hunting.tasks import consult_solver
from checks.deciding.verification import warm_hypothesis
from checks.workers.pool import Heartbeat, Lost, ProcessPool
from theory import Undecided
from theory.fast.cores import available_cores

CAP, SEEDS = 3.0, range(10)
_FILE, _THIN = Path(false_claims.__file__), Path(thin_claims.__file__)


def plain(claim: Claim, seed: int, go_on: Callable[[], bool]) -> bool:
    found = False

    @hypothesis.seed(seed)
    @search_settings(max_examples=10**6, phases=(Phase.generate, Phase.target))
    @hypothesis.given(st.fixed_dictionaries(dict(claim.strategies(Profile.CI))))
    def test(case: dict[str, Any]) -> None:
        nonlocal found
        with contextlib.suppress(Undecided):
            outcome = evaluate(claim, case)
            found = not outcome.holds
            if (margin := outcome.score()[0]) is not None:
                hypothesis.target(margin)
        if found or not go_on():
            raise Stop

    with contextlib.suppress(Stop):
        test()
    return found


def ours(claim: Claim, seed: int, go_on: Callable[[], bool]) -> bool:
    found = Findings(claim, Profile.CI, seed, 0, guided=True, steered=True)

    def with_solver() -> bool:
        consult_solver(found, CAP)
        return go_on() and not found.failure

    Hunter(found, Random(seed), with_solver).run()
    return found.failure is not None


def _timed(task: tuple[str, Any, int], beat: Heartbeat) -> float:
    id, search, seed = task
    claim = load_claims(_THIN if id.startswith("thin.") else _FILE)[id]
    start, due = processor_time(), 0.0

    def go_on() -> bool:
        """The CPU clock is slow to read, and cannot run ahead of the other."""
        nonlocal due
        if time.monotonic() < due:
            return True
        left = start + CAP - processor_time()
        due = time.monotonic() + left
        return left > 0

    found = search(claim, seed, go_on)
    return processor_time() - start if found else math.inf


def times(ids: Sequence[str], search: Any) -> dict[str, list[float]]:
    """For each claim, the seconds that each seed took, or infinity."""
    seconds: dict[str, list[float]] = {id: [] for id in ids}
    with warm_hypothesis():
        pool = ProcessPool(available_cores(), patience=600)
        for (id, _, _), answer in pool.map(_timed, product(ids, [search], SEEDS)):
            if isinstance(answer, Lost):
                raise RuntimeError(f"{id}: {answer.reason}")
            seconds[id].append(answer if answer <= CAP else math.inf)
    return seconds


def rows(ids: Sequence[str] = ()) -> Iterator[Row]:
    ids = ids or [*false_claims.HELD_OUT, *load_claims(_THIN)]
    load_claims(_FILE)
    both = times(ids, plain), times(ids, ours)
    medians = [{id: min(median(each[id]), CAP) for id in ids} for each in both]

    def found(chosen: Sequence[str]) -> str:
        theirs, our = (sum(t < math.inf for id in chosen for t in each[id]) for each in both)
        return f"found in {theirs} and {our} of {len(chosen) * len(SEEDS)} runs"

    for id in ids:
        yield Row(id, medians[0][id], medians[1][id], "s", note=found([id]))
    for name, average in ("median", median), ("geometric mean", geometric_mean):
        theirs, our = (average(each.values()) for each in medians)
        yield Row(f"{name} of {len(ids)} claims, cap {CAP:g} s", theirs, our, "s", 10, found(ids))


if __name__ == "__main__":
    for row in rows(false_claims.TUNING):
        print(f"{row.work:40} {row.baseline:6.3f} {row.ours:6.3f} {row.ratio:6.1f}×  {row.note}")
