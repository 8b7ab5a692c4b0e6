"""Random knapsack instances whose values have a known bound on their density."""

import numpy as np
from numpy.typing import NDArray

from theory.errors import InvalidInput
from theory.families.knapsack.batch import KnapsackBatch

_STAGES, _BINS = 16, 64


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
    _require_at_least_one(
        rounds=rounds, items=items, capacity=capacity, density=density, largest_size=largest_size
    )
    random = np.random.default_rng(seed)
    values = random.random((rounds, items))
    sizes = random.uniform(1, largest_size, (rounds, items))
    tops = 1 - (1 - 1 / density) * random.random(items)
    return KnapsackBatch(_into_windows(values, tops, density), sizes, capacity)


def aimed(
    rounds: int,
    items: int,
    capacity: float,
    *,
    density: float = 1,
    target: float = 0,
    adaptive: bool = False,
    seed: int | np.random.Generator | None = None,
) -> KnapsackBatch:
    """Instances that crowd their critical values around a target in [0, 1], as `density` allows.

    Sizes alternate between the capacity and 1. A large item's window ends at 1, and a small item's
    where it would tie with that at the target. Rounds are independent unless `adaptive`: then the
    target moves, up to 15 times, to where the first two items have crossed most often so far.
    """
    _require_at_least_one(rounds=rounds, items=items, capacity=capacity, density=density)
    if items < 2 or capacity == 1 or not 0 <= target <= 1:
        raise InvalidInput("aiming needs two items, a capacity above 1 and a target in [0, 1]")
    large = np.arange(items) % 2 == 0
    values = np.random.default_rng(seed).random((rounds, items))
    crossings = np.zeros(_BINS)
    for stage in np.array_split(values, min(rounds, _STAGES) if adaptive else 1):
        if crossings.any():
            target = (int(crossings.argmax()) + 0.5) / _BINS
        _into_windows(stage, np.where(large, 1, max(capacity**-target, 1 / density)), density)
        if adaptive:
            swaps = np.log(stage[:, 0] / stage[:, 1]) / np.log(capacity)
            crossings += np.histogram(swaps, _BINS, (0, 1))[0]
    return KnapsackBatch(values, np.tile(np.where(large, capacity, 1.0), (rounds, 1)), capacity)


def _into_windows(
    uniforms: NDArray[np.float64], tops: NDArray[np.float64], density: float
) -> NDArray[np.float64]:
    """Moves draws from [0, 1), in place, into the window (top − 1/density, top] of each column."""
    uniforms *= -1 / density
    uniforms += tops
    return uniforms


def _require_at_least_one(**numbers: float) -> None:
    for name, number in numbers.items():
        if not 1 <= number < np.inf:
            raise InvalidInput(f"{name.replace('_', ' ')} must be at least 1, not {number}")
