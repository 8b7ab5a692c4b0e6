"""A plain Python function, traced exactly, against the same function in floats on a grid."""

import heapq
import math
from collections.abc import Callable, Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

from benchmarks import papers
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


def _plain_run(function: Any, instance: Any, rhos: list[Any]) -> float:
    """The mean time of a run in floats. Runs cost alike, so a sample stands for a whole grid."""
    return seconds(lambda: [function(instance, rho) for rho in rhos], 2) / len(rhos)


def _against_grid(work: str, function: Any, instance: Any, parameters: int = 1) -> Row:
    line = grid(40).tolist()
    rhos = line if parameters == 1 else [(x, y) for x in line[::4] for y in line[::4]]
    baseline = (1000 if parameters == 1 else 100**2) * _plain_run(function, instance, rhos)
    ours = seconds(lambda: trace(function, instance, [(0, 1)] * parameters), 2)
    size = "1,000" if parameters == 1 else "100 × 100"
    return Row(f"{work}, against a grid of {size}", baseline, ours, "s", target=2)


def _papers(random: np.random.Generator) -> Iterator[Row]:
    yield _against_grid("NumPy linkage, 50 points", papers.linkage, papers.points(random, 50))
    points = papers.points(random, 100)
    ours = seconds(lambda: trace(papers.linkage, points), 1)
    distinct = len(trace(papers.merge_order, points).values)
    baseline = 3 * distinct * _plain_run(papers.linkage, points, grid(40).tolist())
    work = "NumPy linkage, 100 points, against 3 plain runs for each distinct run"
    yield Row(work, baseline, ours, "s", target=1, note=f"{distinct} distinct runs")
    for n in (100, 200):
        yield _against_grid(f"alignment, length {n}", papers.gaps, papers.strings(random, n))
    pair = papers.strings(random, 30)
    yield _against_grid("alignment with two penalties, length 30", papers.penalties, pair, 2)
    sizes = random.uniform(1, 10, 500)
    items = {"values": random.random(500).tolist(), "sizes": sizes.tolist(), "capacity": 1375}
    greedy, plain = partial(_greedy, _SCORES["v / s**rho"]), SimpleNamespace(**items)
    baseline = _POINTS * _plain_run(greedy, plain, grid(200).tolist())
    ours = seconds(lambda: trace(greedy, items), 2)
    yield Row("greedy, n = 500, against a grid of 10,000", baseline, ours, "s", target=0.2)


def rows() -> Iterator[Row]:
    yield from _papers(np.random.default_rng(3))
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
