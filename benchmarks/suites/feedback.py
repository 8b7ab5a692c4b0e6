"""A round of each learner with partial feedback or drift, against a full-information round."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import theory
from benchmarks.measuring import Row, seconds
from benchmarks.sources import COMMON, uniform
from benchmarks.suites.knapsack import ROUNDS
from theory import BanditLearner, FixedShareLearner, Knapsack, Learner, SemiBanditLearner
from theory.families.knapsack.kernel import KnapsackKernel
from theory.fast.table import JumpTable
from theory.learners import settings
from theory.sequences import Rounds, shifting

_UNIT = "µs a round"
_PARTIAL = {"semi-bandit": SemiBanditLearner, "bandit": BanditLearner}


def rows() -> Iterator[Row]:
    few = uniform(600, 20, 10)
    for kind in (Learner, FixedShareLearner, *_PARTIAL.values()):  # compile
        _loop(kind, few)
    for work in (
        partial(theory.play, compiled=True),
        partial(_play, SemiBanditLearner),
        _share,
        _comparator,
    ):
        work(few)
    for source in COMMON:
        name = source.__name__.replace("_", "-")
        yield from _against_full(source(ROUNDS, 20, 10), f"{name}, n=20", _PARTIAL, 0.5)
        for rounds, capacity in ((2000, 10), (200, 1000)):
            batch, label = source(rounds, 1000, capacity), f"{name}, n=1,000, C={capacity:,}"
            yield from _against_full(batch, label, {"semi-bandit": SemiBanditLearner}, 5)
    for work, label in (
        (_share, "fixed share, whole sequence"),
        (partial(_loop, FixedShareLearner), "fixed share, Python loop"),
        (_comparator, "the best 4 segments"),
    ):
        short, long = (_cost(work, uniform(rounds, 20, 10))[0] for rounds in (ROUNDS // 10, ROUNDS))
        yield Row(f"{label}, n=20: T = 100,000 against T = 10,000", short, long, _UNIT, 0.5)


def _against_full(
    batch: Sequence[Knapsack], label: str, learners: dict[str, Any], target: float
) -> Iterator[Row]:
    """Costs are in processor time, since only full information can spread over several cores."""
    instances = list(batch)
    (whole, elapsed), (looped, _) = (
        _cost(partial(theory.play, compiled=True), batch),
        _cost(partial(_loop, Learner), instances),
    )
    for name, kind in learners.items():
        ours, own_elapsed = _cost(partial(_play, kind), batch)
        note = f"{elapsed / own_elapsed:.2g}× in elapsed time"
        yield Row(f"{name}, whole sequence, {label}", whole, ours, _UNIT, target, note)
        ours, _ = _cost(partial(_loop, kind), instances)
        yield Row(f"{name}, Python loop, {label}", looped, ours, _UNIT, target)


def _cost(work: Callable[[Any], object], instances: Sequence[Knapsack]) -> tuple[float, float]:
    """The processor time and the elapsed time of a round, each the shorter of two runs."""

    def once() -> tuple[float, float]:
        start = time.process_time()
        elapsed = seconds(partial(work, instances), 1)
        return time.process_time() - start, elapsed

    processor, elapsed = (
        1e6 * min(times) / len(instances) for times in zip(once(), once(), strict=True)
    )
    return processor, elapsed


def _loop(kind: Any, instances: Sequence[Knapsack]) -> None:
    learner = kind(horizon=len(instances), seed=0)
    for instance in instances:
        learner.suggest()
        learner.observe(instance)


def _play(kind: Any, instances: Sequence[Knapsack]) -> None:
    kind(horizon=len(instances), seed=0).play(instances)


def _share(instances: Sequence[Knapsack]) -> None:
    table, share = JumpTable(KnapsackKernel(), instances), settings.fixed_share(len(instances), 4)
    rate = settings.shifting_rate(len(instances), 4, share)
    shifting.shared_payoffs(table, float(rate) / table.summaries["high"].max(), float(share))


def _comparator(instances: Sequence[Knapsack]) -> None:
    shifting.comparator(Rounds(instances, compiled=True), 4)
