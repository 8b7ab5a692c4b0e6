"""A round's jumps as a few exact floats, which is all that a learner needs to keep of it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from theory.fast.compiling import ROUNDING, compiled
from theory.fast.crossings import crossing
from theory.numbers import Number, log_ratio

# Where the pair crosses, the utility changes by exactly jump + rest.
STEP = np.dtype([("pair", "<f8", 4), ("jump", "<f8"), ("rest", "<f8")])


def exact_crossing(pair: Sequence[float]) -> Number:
    small_value, large_value, small_size, large_size = map(Fraction, pair)
    return log_ratio(small_value / large_value, small_size / large_size)


@compiled
def unpack(steps: Any, start: int, stop: int, t: int, events: Any) -> tuple[float, float, float]:
    """Writes steps[start:stop] as the events of round t, each with its index as `large`.

    Returns the lowest and the highest level, measured from the first, and the error of any one.
    """
    level = low = high = error = 0.0
    for i in range(stop - start):
        step, event = steps[start + i], events[i]
        pair = step.pair[0], step.pair[1], step.pair[2], step.pair[3]
        event.round, event.small, event.large, event.jump = t, 0, i, step.jump
        event.position, event.error = crossing(pair, 0.0)
        for index in range(4):
            event.pair[index] = pair[index]
        level += step.jump
        low, high = min(low, level), max(high, level)
        if step.rest or step.jump != np.floor(step.jump):
            error += ROUNDING * abs(step.jump)
    return low, high, error
