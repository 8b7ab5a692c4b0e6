"""The tracer against the built-in family, which finds its breakpoints by another method."""

import heapq
import math
from collections.abc import Iterable
from typing import Any

from hypothesis import strategies as st

from checks import Outcome, claim, equal
from checks.claims.differential.exact import PLACE
from checks.strategies.knapsack import knapsacks
from checks.strategies.rounds import domains
from theory.families.knapsack.exact import Knapsack, utility
from theory.piecewise import Interval
from theory.tracing import trace
from theory.tracing.tracer import Algorithm


def by_sorting(instance: Any, rho: Any) -> Any:
    """Greedy as the lecture writes it."""

    def score(item: Any) -> Any:
        return item[0] / item[1] ** rho if item[1] else math.inf

    items = zip(instance.values, instance.sizes, strict=True)
    return _packed(sorted(items, key=score, reverse=True), instance.capacity)


def by_heap_of_logarithms(instance: Any, rho: Any) -> Any:
    items = zip(instance.values, instance.sizes, strict=True)
    heap = [(rho * math.log(s) - math.log(v) if s else -math.inf, v, s) for v, s in items if v]
    heapq.heapify(heap)
    return _packed((heapq.heappop(heap)[1:] for _ in range(len(heap))), instance.capacity)


def _packed(items: Iterable[Any], room: Any) -> Any:
    worth = 0
    for value, size in items:
        if size <= room:
            worth, room = worth + value, room - size
    return worth


@claim(
    "differential.traced",
    {
        "instance": knapsacks(),
        "domain": domains(),
        "greedy": st.sampled_from([by_sorting, by_heap_of_logarithms]),
    },
    cases=(100, 400, 6000),
    place=PLACE,
)
def traced(instance: Knapsack, domain: Interval, greedy: Algorithm) -> Outcome:
    """Greedy in plain Python, traced, has exactly the pieces of the built-in family."""
    return equal(trace(greedy, instance, domain), utility(instance, domain), "utility")
