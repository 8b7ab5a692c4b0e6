"""The fast layer: float64 with error bounds. What the bounds cannot settle goes to the exact layer.

Importing it loads Numba, and the first call after an install compiles it.
"""

from collections.abc import Sequence

from theory.dispersion import Jumps
from theory.fast.hindsight import play
from theory.fast.rounds import Sweeper
from theory.fast.table import JumpTable
from theory.knapsack import Knapsack
from theory.numbers import Scalar
from theory.piecewise import UNIT_INTERVAL, Piecewise

__all__ = ["jumps", "play", "utility"]


def utility(instance: Knapsack, domain: Sequence[Scalar] = UNIT_INTERVAL) -> Piecewise:
    """The same exact function as `theory.utility`, much sooner on a large instance."""
    return Sweeper(domain).utility(instance)


def jumps(instances: Sequence[Knapsack], domain: Sequence[Scalar] = UNIT_INTERVAL) -> Jumps:
    """Where greedy's utilities jump. Its counts are exact."""
    try:
        return JumpTable(instances, domain).jumps
    except OverflowError:
        return Jumps.of(list(map(Sweeper(domain).utility, instances)))
