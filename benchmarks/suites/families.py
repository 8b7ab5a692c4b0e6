"""Auctions, two reserves and independent set, against Hedge on a NumPy grid of parameters.

Both sides start from instances in memory, and end with the expected regret. A note says how far the
grid's best total falls short of the true one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import Any

import numpy as np

from benchmarks.baselines import grid
from benchmarks.measuring import Row, seconds
from theory import families
from theory.families import Auction, Graph, TwoItems
from theory.piecewise.jumps import Floats

_BIDDERS = 5
_TOP = 100  # bids are whole cents below this


def rows() -> Iterator[Row]:
    random = np.random.default_rng(0)

    def bids(*shape: int) -> list[Any]:
        cents = random.integers(1, 100 * _TOP, shape).astype(object)
        return list((cents * Decimal("0.01")).tolist())

    for rounds in (5_000, 50_000):
        sales = [Auction(own) for own in bids(rounds, _BIDDERS)]
        for points, target in ((1_000, 2 if rounds == 50_000 else None), (10_000, 2)):
            on_grid = partial(_auctions, reserves=_TOP * grid(points))
            yield _row(f"{rounds:,} auctions, grid of {points:,}", sales, on_grid, target, _TOP)
    pairs = [TwoItems(own) for own in bids(300, _BIDDERS, 2)]
    for points, target in ((100, None), (1_000, 2)):
        on_grid = partial(_two_items, reserves=_TOP * grid(points))
        yield _row(f"300 sales of two items, grid of {points:,}²", pairs, on_grid, target, _TOP)
    for rounds, size in ((200, 100), (5, 5_000)):
        graphs = [
            Graph(random.integers(1, 200, size), random.integers(0, size, (5 * size, 2)))
            for _ in range(rounds)
        ]
        yield _row(f"{rounds} graphs of {size:,} vertices, grid of 1,000", graphs, _graphs, 2, 1)


def _row(
    work: str,
    instances: Sequence[Any],
    on_grid: Callable[[Any], Iterable[Floats]],
    target: float | None,
    top: int,
) -> Row:
    outcome = families.play(instances, domain=(0, top))
    rate, scale = float(outcome.rate), float(outcome.scale)
    found: list[float] = []
    baseline = seconds(lambda: found.append(_hedge(on_grid(instances), rate / scale)[0]), 2)
    ours = seconds(lambda: families.play(instances, domain=(0, top)), 2)
    missed = 1 - found[0] / float(outcome.best_total)
    return Row(work, baseline, ours, "s", target, f"the grid's best is {missed:.4%} short")


def _hedge(utilities: Iterable[Floats], rate: float) -> tuple[float, float]:
    """The best total, and the expected total of the learner."""
    totals: Any = None
    earned = 0.0
    for utility in utilities:
        totals = np.zeros(len(utility)) if totals is None else totals
        weights = np.exp(rate * (totals - totals.max()))
        earned += np.einsum("i,i", weights, utility) / weights.sum()  # BLAS would start threads
        totals += utility
    return float(totals.max()), earned


def _revenue(bids: Iterable[Any], reserves: Floats) -> Floats:
    second, top = map(float, sorted(bids)[-2:])
    return np.where(reserves <= top, np.maximum(reserves, second), 0)


def _auctions(sales: Sequence[Auction], reserves: Floats) -> Iterator[Floats]:
    return (_revenue(sale.given, reserves) for sale in sales)


def _two_items(sales: Sequence[TwoItems], reserves: Floats) -> Iterator[Floats]:
    for sale in sales:
        firsts, later = zip(*sorted(sale.bids), strict=True)
        sold = (reserves <= float(firsts[-1]))[:, None]
        second = np.where(sold, _revenue(later[:-1], reserves), _revenue(later, reserves))
        yield (_revenue(firsts, reserves)[:, None] + second).ravel()


def _graphs(graphs: Sequence[Graph]) -> Iterator[Floats]:
    """Greedy at every parameter at once: one sort, then one pass over the ranks."""
    rhos = grid()
    for graph in graphs:
        weights, degrees = np.array(graph.given, float), np.array(graph.degrees)
        order = np.argsort(np.outer(rhos, np.log1p(degrees)) - np.log(weights), kind="stable")
        neighbours = np.full((len(graph), degrees.max()), len(graph))
        for vertex, own in enumerate(graph.neighbours):
            neighbours[vertex, : len(own)] = list(own)
        blocked, taken = np.zeros((len(rhos), len(graph) + 1), bool), np.zeros(len(rhos))
        every = np.arange(len(rhos))
        for vertices in order.T:
            free = every[~blocked[every, vertices]]
            taken[free] += weights[vertices[free]]
            blocked[free[:, None], neighbours[vertices[free]]] = True
        yield taken
