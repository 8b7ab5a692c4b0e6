"""Greedy's independent set while ρ rises, without running greedy again.

Each edge points from the vertex that greedy meets first. As ρ rises, edges reverse one after
another, and each reversal is followed only as far as it changes the set. Floats order those, and
exact numbers those that floats cannot tell apart, if their order can matter.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from heapq import heappop, heappush
from typing import Any

import numpy as np

from theory.families.amounts import whole_numbers
from theory.families.independent_set.graph import Graph
from theory.families.scores import rough_log
from theory.numbers import ZERO, Number, exact
from theory.piecewise import Interval, Piecewise, ranked

Edge = tuple[int, int]


def weight_at(graph: Graph, rho: Number) -> Number:
    reversals = _Reversals(graph, (rho, rho))
    return exact(_Chosen(reversals).weight) * reversals.unit


def utility(graph: Graph, domain: Interval) -> Piecewise:
    (lo, hi), reversals = domain, _Reversals(graph, domain)
    chosen = _Chosen(reversals)
    edges, levels = [lo], [chosen.weight]
    for cluster in reversals.clusters():
        if not any(chosen.taken[a] or chosen.taken[b] for a, b in cluster):
            chosen.reverse(cluster)  # no order of these can change the set
            continue
        for tied in reversals.in_order(cluster):
            if chosen.reverse(tied) and chosen.weight != levels[-1]:
                edges.append(reversals.moment(*tied[0]))
                levels.append(chosen.weight)
    values = tuple(level * reversals.unit for level in levels)
    return Piecewise.unchecked((*edges, hi), values, (ZERO,) * len(values))


class _Reversals:
    """How the edges point at the start of the domain, and which reverse inside it, in order."""

    def __init__(self, graph: Graph, domain: Interval) -> None:
        self.weights, self.unit = whole_numbers(graph.given)
        self._kinds = list(zip(ranked(self.weights)[1], graph.degrees, strict=True))
        examples = {kind: vertex for vertex, kind in enumerate(self._kinds)}
        self._swap = cache(lambda a, b: graph.critical_value(examples[a], examples[b]))
        ranks, degrees = np.array(self._kinds, np.int64).reshape(-1, 2).T
        logs = np.array([rough_log(weight) if weight else 0.0 for weight in self.weights])
        spreads = np.log1p(degrees)
        self.priority = (spreads * float(min(max(domain[0], -1e6), 1e6)) - logs).tolist()

        # Vertices of no weight come last and add nothing. Then a is the end of larger degree, which
        # leads until their critical value; or the heavier end, or the first, which always does.
        a, b = graph.ends[np.array(list(map(bool, self.weights)), bool)[graph.ends].all(axis=1)].T
        swapped = (degrees[a] < degrees[b]) | ((degrees[a] == degrees[b]) & (ranks[a] < ranks[b]))
        a, b = np.where(swapped, b, a), np.where(swapped, a, b)
        moving = degrees[a] != degrees[b]
        gaps = np.where(moving, spreads[a] - spreads[b], 1)
        moments = (logs[a] - logs[b]) / gaps
        # Each logarithm is within a few units in its last place; this allows for 64.
        errors = 2.0**-46 * (1 + abs(logs[a]) + abs(logs[b]) + abs(moments) * spreads[a]) / gaps

        def signs(end: Number) -> Any:
            """Whether each critical value lies after this end (1), at it or before it."""
            near = float(min(max(end, -1e300), 1e300))
            found = np.where(moving, np.sign(moments - near), 1)
            unsure = moving & (abs(moments - near) <= errors + 2.0**-50 * abs(near))
            found[level := unsure & (ranks[a] == ranks[b])] = (end < 0) - (end > 0)
            for i in np.flatnonzero(unsure & ~level).tolist():
                moment = self.moment(a[i], b[i])
                found[i] = (moment > end) - (moment < end)
            return found

        leads = signs(domain[0]) > 0
        self.tails, self.heads = np.where(leads, a, b), np.where(leads, b, a)
        inside = np.flatnonzero(leads & (signs(domain[1]) < 0))
        inside = inside[np.argsort((moments - errors)[inside])]
        reach = np.maximum.accumulate((moments + errors)[inside])
        self._edges = list(zip(a[inside].tolist(), b[inside].tolist(), strict=True))
        self._starts = np.flatnonzero((moments - errors)[inside] > [-np.inf, *reach][:-1]).tolist()

    def moment(self, a: int, b: int) -> Number:
        moment = self._swap(self._kinds[a], self._kinds[b])
        assert moment is not None
        return moment

    def clusters(self) -> Iterator[list[Edge]]:
        """The edges that reverse, in runs whose order floats cannot tell."""
        for start, stop in zip(self._starts, [*self._starts[1:], None], strict=False):
            yield self._edges[start:stop]

    def in_order(self, cluster: list[Edge]) -> list[list[Edge]]:
        """A cluster in its exact order, with the edges that reverse at one moment together."""
        if len(cluster) == 1:
            return [cluster]
        alike: dict[object, list[Edge]] = {}
        for a, b in cluster:
            alike.setdefault((self._kinds[a], self._kinds[b]), []).append((a, b))
        moments, places = ranked([self.moment(*edges[0]) for edges in alike.values()])
        groups: list[list[Edge]] = [[] for _ in moments]
        for place, edges in zip(places, alike.values(), strict=True):
            groups[place] += edges
        return groups


class _Chosen:
    """Greedy's set. A vertex is taken exactly when no edge points to it from one that is."""

    def __init__(self, reversals: _Reversals) -> None:
        size = len(reversals.weights)
        self._weights, self._priority = reversals.weights, reversals.priority
        self._later = list(map(set, _grouped(reversals.tails, reversals.heads, size)))
        self._blockers, self.taken = [0] * size, [False] * size
        self.weight: Any = 0
        self._settle(v for v in range(size) if self._weights[v])

    def reverse(self, edges: list[Edge]) -> bool:
        """Reverses edges all at once. Returns whether that changed the set."""
        later, blockers, taken, unsettled = self._later, self._blockers, self.taken, []
        for a, b in edges:
            later[a].remove(b)
            later[b].add(a)
            if taken[a]:
                blockers[b] -= 1
                unsettled += [] if blockers[b] else [b]
            elif taken[b]:
                blockers[a] += 1
        if unsettled:
            self._settle(unsettled)
        return bool(unsettled)

    def _settle(self, unsettled: Iterable[int]) -> None:
        """Takes or drops vertices until the set is greedy's, in an order that needs few steps."""
        blockers, taken, priority = self._blockers, self.taken, self._priority
        queue = sorted((priority[v], v) for v in unsettled)
        while queue:
            vertex = heappop(queue)[1]
            if taken[vertex] == (not blockers[vertex]):
                continue
            taken[vertex] = not taken[vertex]
            change = 1 if taken[vertex] else -1
            self.weight += change * self._weights[vertex]
            for other in self._later[vertex]:
                blockers[other] += change
                if taken[other] != (not blockers[other]):
                    heappush(queue, (priority[other], other))


def _grouped(keys: Any, members: Any, size: int) -> list[list[int]]:
    """For each key below `size`, its members."""
    flat, stops = (
        members[np.argsort(keys)].tolist(),
        np.bincount(keys, minlength=size).cumsum().tolist(),
    )
    return [flat[start:stop] for start, stop in zip([0, *stops], stops, strict=False)]
