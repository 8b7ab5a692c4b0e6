"""A plain Python function, traced exactly, against the same function in floats on a grid."""

import heapq
import math
from collections.abc import Callable, Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

from benchmarks.baselines import grid
from benchmarks.measuring import Row, seconds
from theory.families.knapsack.exact import Knapsack
from theory.tracing import trace

_ITEMS, _POINTS, _INSTANCES = 50, 10_000, 3
_SCORES: dict[str, Callable[[Any, Any, Any], Any]] = {
    "v / s**rho": lambda v, s, rho: v / s**rho,
    "log(v) - rho * log(s)": lambda v, s, rho: math.log(v) - rho * math.log(s),
    "v - rho * s": lambda v, s, rho: v - rho * s,
    "v / (1 + rho * s)": lambda v, s, rho: v / (1 + rho * s),
}


def _greedy(score: Callable[[Any, Any, Any], Any], instance: Any, rho: Any) -> Any:
    items = zip(instance.values, instance.sizes, strict=True)
    room, worth = instance.capacity, 0
    for value, size in sorted(items, key=lambda i: score(i[0], i[1], rho), reverse=True):
        if size <= room:
            worth, room = worth + value, room - size
    return worth


def _independent_set(graph: Any, rho: Any) -> Any:
    heap = [(-w / (1 + len(graph.near[v])) ** rho, v) for v, w in enumerate(graph.weights)]
    heapq.heapify(heap)
    barred, worth = set(), 0
    while heap:
        if (vertex := heapq.heappop(heap)[1]) not in barred:
            barred.update(graph.near[vertex])
            worth += graph.weights[vertex]
    return worth


def _knapsack(kind: str, random: np.random.Generator) -> Knapsack:
    whole = random.integers(1, 1001, (2, _ITEMS))
    kinds: dict[str, Any] = {
        "uniform floats": (1 - random.random(_ITEMS), random.uniform(1, 10, _ITEMS)),
        "log-normal floats": random.lognormal(0, 1.5, (2, _ITEMS)),
        "integers to 1,000": whole,
        "integers to 20, with ties": whole % 20 + 1,
        "value = size + 100, so all pairs cross": (whole[0] + 100, whole[0]),
    }
    values, sizes = kinds[kind]
    return Knapsack(values.tolist(), sizes.tolist(), int(sizes.sum() / 2))


def _graph(random: np.random.Generator) -> SimpleNamespace:
    edges = np.triu(random.random((_ITEMS, _ITEMS)) < 0.15, 1)
    near = [np.flatnonzero(row).tolist() for row in edges | edges.T]
    return SimpleNamespace(weights=random.random(_ITEMS).tolist(), near=near)


def _row(work: str, function: Any, exact: list[Any], plain: list[SimpleNamespace]) -> Row:
    rhos = grid(_POINTS).tolist()
    baseline = seconds(lambda: [function(each, rho) for each in plain for rho in rhos], 2)
    ours = seconds(lambda: [trace(function, each) for each in exact], 2)
    each = 1000 / _INSTANCES
    return Row(f"{work}, n = {_ITEMS}", baseline * each, ours * each, "ms", target=0.1)


def rows() -> Iterator[Row]:
    random = np.random.default_rng(2)
    lecture, *others = _SCORES
    kinds = "log-normal floats", "integers to 1,000", "integers to 20, with ties"
    pairs = [(score, "uniform floats") for score in (lecture, *others)]
    pairs += [(lecture, kind) for kind in (*kinds, "value = size + 100, so all pairs cross")]
    for score, kind in pairs:
        instances = [_knapsack(kind, random) for _ in range(_INSTANCES)]
        given = (each.given for each in instances)
        plain = [SimpleNamespace(values=v, sizes=s, capacity=c) for v, s, c in given]
        yield _row(f"`{score}` on {kind}", partial(_greedy, _SCORES[score]), instances, plain)
    graphs = [_graph(random) for _ in range(_INSTANCES)]
    yield _row("independent set with `heapq`", _independent_set, [*map(vars, graphs)], graphs)
