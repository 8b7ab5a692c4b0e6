"""Greedy maximum-weight independent set, with the score weight / (1 + degree)^ρ.

Degrees are those of the whole graph. Greedy takes vertices by falling score, and skips one that has
a neighbour already taken. A tie goes to the smaller degree, so pieces are half-open, and then to
the smaller label. Only the order of neighbours matters, so an edge has one critical value at most.

NumPy is imported when a graph is first made, so that the other families start without it.
"""

from __future__ import annotations

from collections.abc import Sequence

from theory.families.family import Family
from theory.families.independent_set.graph import Graph
from theory.families.scores import by_score
from theory.numbers import Number, Scalar, exact, total
from theory.piecewise import UNIT_INTERVAL, Domain, Piecewise, interval

__all__ = ["FAMILY", "Graph", "critical_values", "greedy", "utility", "weight_at"]


def greedy(graph: Graph, rho: Scalar) -> Number:
    """The weight that one run takes."""
    taken: set[int] = set()
    for vertex in by_score(list(map(graph.item, range(len(graph)))), exact(rho)):
        if taken.isdisjoint(graph.neighbours[vertex]):
            taken.add(vertex)
    return total(*(graph.weights[v] for v in taken))


def critical_values(graph: Graph) -> list[Number]:
    """The critical value of every edge that has one, wherever it lies."""
    swaps = (graph.critical_value(a, b) for a, b in graph.edges)
    return [rho for rho in swaps if rho is not None]


def weight_at(graph: Graph, rho: Scalar) -> Number:
    """What `greedy` returns, much sooner on a large graph."""
    from theory.families.independent_set import scan

    return scan.weight_at(graph, exact(rho))


def utility(graph: Graph, domain: Sequence[Scalar] = UNIT_INTERVAL) -> Piecewise:
    """Greedy's weight as a function of ρ."""
    from theory.families.independent_set import scan

    return scan.utility(graph, interval(domain))


class IndependentSet(Family[Graph]):
    name, title, instance = "independent-set", "greedy independent set", Graph
    run, utility = staticmethod(weight_at), staticmethod(utility)

    def tied_ends(self, domain: Domain) -> Sequence[int]:
        return (1,)


FAMILY = IndependentSet()
