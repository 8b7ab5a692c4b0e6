"""Greedy knapsack on whichever layer answers sooner. Short work never waits for the compiler."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from theory.families.knapsack.exact import ExactScan, Knapsack, utility
from theory.numbers import Number, Scalar, total
from theory.piecewise import UNIT_INTERVAL, Piecewise, interval

if TYPE_CHECKING:
    from theory.sequences.hindsight import Hindsight

Progress = Callable[[int], object]  # told how many more rounds are done

_SHORT_WORK = 20_000  # what the exact layer does, in items, while Numba would still be loading


def utilities(
    instances: Sequence[Knapsack], domain: Sequence[Scalar] = UNIT_INTERVAL, *, exact: bool = False
) -> Iterator[Piecewise]:
    """The exact utility function of each instance. With `exact`, floats take no part."""
    if exact or _is_short(instances):
        return (utility(instance, domain) for instance in instances)
    from theory.families.knapsack.kernel import KnapsackKernel

    return map(KnapsackKernel(domain).utility, instances)


def play(
    instances: Sequence[Knapsack],
    rate: Scalar | None = None,
    scale: Scalar | None = None,
    domain: Sequence[Scalar] = UNIT_INTERVAL,
    *,
    exact: bool = False,
    progress: Progress = int,
    playing: Progress = int,
) -> "Hindsight":
    """Plays exponential weights on greedy's utilities, and sets the result beside hindsight.

    The exact layer goes through the rounds twice, and reports its second pass to `playing`.
    """
    if not exact and not _is_short(instances):
        from theory import fast

        return fast.play(instances, rate, scale, domain, progress)
    from theory.sequences import hindsight

    at_the_end: list[Number] = []  # a tie at the very end of the domain has no piece of its own

    def functions() -> Iterator[Piecewise]:
        for instance in instances:
            scan = ExactScan(instance, interval(domain))
            at_the_end.append(scan.changes[-1][2])
            yield scan.utility()
            progress(1)

    outcome = hindsight.play(list(functions()), rate, scale, playing)
    return dataclasses.replace(outcome, end_totals=(outcome.end_totals[0], total(*at_the_end)))


def _is_short(instances: Sequence[Knapsack]) -> bool:
    work = accumulate(4 + len(instance) + len(instance) ** 2 // 100 for instance in instances)
    return all(so_far < _SHORT_WORK for so_far in work)
