"""The exact pieces of large instances, against one pass over a grid that misses many of them.

Set DISPERSION_DATA to a folder of published knapsack files to add those with 5,000 items or more.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.baselines import greedy_on_grid, grid
from benchmarks.measuring import Row, seconds
from checks.readers import read_knapsacks
from theory import InvalidInput, Knapsack, fast


def rows() -> Iterator[Row]:
    fast.utility(Knapsack([1], [1], 1))  # compile
    for name, instance in (*_generated(), *_published()):
        values, sizes, capacity = (np.array(part, float) for part in instance.given)
        on_grid = partial(greedy_on_grid, values, sizes, float(capacity), grid())
        with np.errstate(divide="ignore"):
            seen = 1 + np.count_nonzero(np.diff(on_grid()))
            baseline = seconds(on_grid)
        note = f"{len(fast.utility(instance).values):,} pieces; the grid sees {seen:,}"
        yield Row(name, baseline, seconds(partial(fast.utility, instance)), "s", 1 / 3, note)


def _generated(items: int = 10_000) -> Iterator[tuple[str, Knapsack]]:
    random = np.random.default_rng(5)
    sizes = random.integers(1, 1001, items)
    kinds = {
        "uncorrelated": random.integers(1, 1001, items),
        "weakly correlated": np.maximum(1, sizes + random.integers(-100, 101, items)),
        "strongly correlated": sizes + 100,
    }
    for kind, values in kinds.items():
        yield f"{kind}, n={items:,}", Knapsack(values, sizes, int(sizes.sum()) // 2)


def _published() -> Iterator[tuple[str, Knapsack]]:
    folder = os.environ.get("DISPERSION_DATA")
    for path in sorted(Path(folder).rglob("*")) if folder else []:
        with suppress(InvalidInput):  # the folder may hold other problems too
            if path.is_file() and len(instance := read_knapsacks(path)[0]) >= 5000:
                yield path.name, instance
