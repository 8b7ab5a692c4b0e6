"""Two neighbours of the greedy family, for which Lemma 1 fails."""

from collections.abc import Sequence
from typing import SupportsFloat

import numpy as np

from theory.families.knapsack.exact import Knapsack, fill, greedy, utility
from theory.piecewise import Piecewise


def better_of_two(instance: Knapsack) -> Piecewise:
    """The utility of running greedy by value and greedy by score, and keeping the better."""
    by_value, by_score = greedy(instance, 0), utility(instance)
    return Piecewise(by_score.edges, [max(by_value, value) for value in by_score.values])


def float64_packing(
    values: Sequence[SupportsFloat],
    sizes: Sequence[SupportsFloat],
    capacity: SupportsFloat,
    rho: float,
) -> list[int]:
    """The places of the items that greedy packs when it computes in float64, with no care."""
    worth, bulk = (np.array([float(x) for x in column]) for column in (values, sizes))
    with np.errstate(all="ignore"):
        scores = worth / bulk**rho
    return fill(bulk.tolist(), np.lexsort((bulk, -scores)).tolist(), float(capacity))
