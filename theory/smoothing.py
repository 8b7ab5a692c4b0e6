"""Random knapsack instances whose values have a known bound on their density."""

import numpy as np

from theory.batch import KnapsackBatch
from theory.errors import InvalidInput


def smoothed(
    rounds: int,
    items: int,
    capacity: float,
    *,
    density: float = 1,
    largest_size: float | None = None,
    seed: int | np.random.Generator | None = None,
) -> KnapsackBatch:
    """Independent instances with values in (0, 1] of density at most `density`.

    Each item has a window of width 1 / density, placed once, and its value is uniform there in
    every round. Sizes are uniform between 1 and `largest_size`, which defaults to the capacity.
    """
    largest_size = capacity if largest_size is None else largest_size
    if min(rounds, items, capacity, density, largest_size) < 1:
        raise InvalidInput("rounds, items, capacity, density and largest size must be at least 1")
    random = np.random.default_rng(seed)
    values = random.random((rounds, items))
    sizes = random.uniform(1, largest_size, (rounds, items))
    values /= -density
    values += 1 - (1 - 1 / density) * random.random(items)
    return KnapsackBatch(values, sizes, capacity)
