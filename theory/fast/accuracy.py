"""When float weights are accurate enough, and when the exact layer must take over."""

import math
from collections.abc import Callable
from fractions import Fraction
from random import Random

from theory.fast.compiling import lean
from theory.numbers import Number
from theory.numbers.rounding import dyadic_grid
from theory.piecewise import Interval

# A narrower piece could outweigh wide ones whose exponentials have underflowed.
NARROWEST = 1e-280
# A float width is used only if it is this many times its error.
CLEARANCE = 2.0**18


def float_slope(slope: Number) -> float:
    """rate / scale, or NaN, which is never accurate, if a float cannot hold it."""
    return float(slope) if not slope or 1e-300 < slope < 1e150 else math.nan


@lean
def is_accurate(slope: float, total_error: float, variation: float) -> bool:
    """Whether an error in total utility is negligible in the weights, and no exponent overflows."""
    return slope * variation < 1e300 and slope * total_error < 2.0**-20


def point_in(
    lo: float, hi: float, error: float, random: Random, exact_cell: Callable[[], Interval]
) -> float | Fraction:
    """A uniform point of a cell: a float if that is surely inside, and otherwise a Fraction."""
    uniform = random.random()
    point = lo + uniform * (hi - lo)
    if lo + error < point < hi - error and hi - lo > 1024 * error:
        return point
    multiples, step = dyadic_grid(*exact_cell(), 64)
    return multiples[int(Fraction(uniform) * (multiples.stop - multiples.start))] * step
