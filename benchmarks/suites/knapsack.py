"""Greedy knapsack from instances to regret, against Hedge on a grid and against the reference."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random

import theory
from benchmarks.baselines import hedge_on_grid
from benchmarks.measuring import Row, seconds
from benchmarks.sources import HELD_OUT, PROFILED, correlated, uniform
from theory import Knapsack, KnapsackBatch, reference
from theory.sequences import Rounds
from theory.sequences.ranges import default_rate

ROUNDS = 100_000
_GRID_ROUNDS = 2000  # every round costs the grid the same
_MICROSECONDS = "µs a round"

Source = Callable[[int, int, int], KnapsackBatch]


def rows() -> Iterator[Row]:
    theory.play(uniform(100, 20, 10), compiled=True)  # compile
    for source in (*PROFILED, *HELD_OUT):
        for items, capacity in ((20, 10), (50, 50)):
            batch = source(ROUNDS, items, capacity)
            ours = _a_round(partial(theory.play, batch, compiled=True), ROUNDS)
            work = f"instances to regret, {_name(source)}, n={items}, C={capacity}"
            pieces = (
                1 + len(Rounds(batch[:_GRID_ROUNDS], compiled=True).jumps.edge_of) / _GRID_ROUNDS
            )
            yield Row(work, _grid(batch), ours, _MICROSECONDS, 50, f"{pieces:.1f} pieces a round")
    for source in (uniform, correlated):
        yield from _long_run(source)
    _loop(uniform(100, 20, 10))
    for source in (*PROFILED, *HELD_OUT):
        batch = source(ROUNDS, 20, 10)
        ours = _a_round(partial(_loop, batch), ROUNDS)
        work = f"`Knapsack`, `suggest` and `observe`, {_name(source)}, n=20"
        yield Row(work, _grid(batch), ours, _MICROSECONDS, 10)
    yield _exact_round()


def _name(source: Source) -> str:
    return source.__name__.replace("_", "-")


def _a_round(work: Callable[[], object], rounds: int, repeats: int = 3) -> float:
    return seconds(work, repeats) / rounds * 1e6


def _grid(batch: KnapsackBatch) -> float:
    rate = float(default_rate(len(batch)))
    return _a_round(lambda: hedge_on_grid(batch[:_GRID_ROUNDS], rate, 10), _GRID_ROUNDS)


def _loop(batch: KnapsackBatch) -> None:
    learner, capacity = theory.Learner(seed=0), batch.capacity[0].item()
    for values, sizes in zip(batch.values, batch.sizes, strict=True):
        learner.suggest()
        learner.observe(Knapsack(values, sizes, capacity))


def _long_run(source: Source) -> Iterator[Row]:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        short, long, megabytes = fresh.submit(_short_and_long, source).result()
    work = f"T = 1,000,000 against T = 100,000, {_name(source)}, n=20"
    yield Row(work, short, long, _MICROSECONDS, 0.5)
    yield Row("peak memory of that process, against 1 GB", 1000, megabytes, "MB", 1)


def _short_and_long(source: Source) -> tuple[float, float, float]:
    short, long = (
        _a_round(partial(theory.play, source(rounds, 20, 10), compiled=True), rounds, 2)
        for rounds in (ROUNDS, 10 * ROUNDS)
    )
    # Unlike `ru_maxrss`, Linux's high-water mark does not start from that of the parent.
    _, _, rest = Path("/proc/self/status").read_text().partition("VmHWM:")
    return short, long, int(rest.split()[0]) * 1024 / 1e6


def _exact_round(before: int = 1000, timed: int = 20) -> Row:
    """From an instance to the next draw, once a thousand rounds have been played."""
    batch, rate, random = uniform(before + timed, 20, 10), Fraction(1, 20), Random(0)
    utilities = list(map(theory.utility, batch[:before]))
    learner = theory.ExponentialWeights(rate).observe_all(utilities)
    learner.draw(random)
    past = learner.total_utility()
    total = reference.Steps(
        [Fraction(float(edge)) for edge in past.edges], [Fraction(float(v)) for v in past.values]
    )

    def exactly() -> None:
        for instance in batch[before:]:
            learner.observe(theory.utility(instance)).draw(random)

    def by_reference() -> None:
        so_far = total
        for instance in batch[before:]:
            values, sizes = ([*map(Fraction, column)] for column in instance.given[:2])
            so_far = reference.add(so_far, reference.utility(values, sizes, Fraction(10)))
            reference.sample(so_far, rate, Fraction(random.random()))

    baseline, ours = (_a_round(work, timed, 1) for work in (by_reference, exactly))
    return Row("an exact round after 1,000, against mpmath", baseline, ours, _MICROSECONDS, 20)
