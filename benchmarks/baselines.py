"""What a researcher would write with NumPy: Hedge over a grid of parameters."""

import numpy as np

from theory.families.knapsack.batch import KnapsackBatch
from theory.piecewise.jumps import Floats


def grid(points: int = 1000) -> Floats:
    return (np.arange(points) + 0.5) / points


def greedy_on_grid(values: Floats, sizes: Floats, capacity: float, rhos: Floats) -> Floats:
    """Greedy's utility at every parameter at once: one sort, then one pass over the ranks."""
    ranking = np.argsort(np.outer(rhos, np.log(sizes)) - np.log(values), axis=1, kind="stable")
    left, packed = np.full(len(rhos), float(capacity)), np.zeros(len(rhos))
    for size, value in zip(sizes[ranking].T, values[ranking].T, strict=True):
        taken = size <= left
        left -= size * taken
        packed += value * taken
    return packed


def hedge_on_grid(batch: KnapsackBatch, rate: float, scale: float) -> float:
    """The expected regret against the best of 1,000 grid points."""
    rhos = grid()
    totals, earned = np.zeros(len(rhos)), 0.0
    for values, sizes, capacity in zip(batch.values, batch.sizes, batch.capacity, strict=True):
        utility = greedy_on_grid(values, sizes, capacity, rhos) / scale
        weights = np.exp(rate * (totals - totals.max()))
        earned += weights @ utility / weights.sum()
        totals += utility
    return float(totals.max() - earned)
