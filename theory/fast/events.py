"""A round as compiled code sees it: a summary of its utility, and an event for each jump."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theory.fast.compiling import lean
from theory.fast.crossings import same_crossing
from theory.numbers import Number, Real
from theory.piecewise import Piecewise
from theory.piecewise.domain import START

Records = NDArray[Any]

# JUMP: the utility changes by `jump` where item `small` overtakes item `large`.
# TIE: that crossing was taken to be the moment (p, q).
# TOGGLE: item `small` enters the packing or leaves it, as `jump` is 1 or −1.
JUMP, TIE, TOGGLE = range(3)
EVENT = np.dtype(
    [(name, np.int32) for name in ("kind", "round", "small", "large", "p", "q")]
    + [(name, np.float64) for name in ("position", "error", "jump")]
    + [("pair", np.float64, 4)]  # NaN unless the floats are exact
)
# The utility at the two ends of the domain, its extremes, the error of any one level, and the
# number of cells, as `Family.cell` gives them.
SUMMARY = np.dtype(
    [(name, np.float64) for name in ("first", "last", "low", "high", "error")]
    + [("cells", np.int32), ("doubtful", np.bool_), ("guessed", np.bool_)],
    align=True,
)
WORST_POSITION = 2.0**-36  # no JUMP event has a larger error, relative to 1 + |position|


@lean
def coincide(a: Any, b: Any) -> bool:
    """Whether floats prove two JUMP events to be at the same point."""
    return bool(a.position == b.position) and (
        a.error + b.error == 0 or same_crossing(a.pair, b.pair)
    )


def rounded(x: Number) -> tuple[float, float]:
    """The nearest float, and a bound on its error that is zero if it is exact."""
    near = float(x)
    return near, 0.0 if not isinstance(x, Real) and x == near else math.ulp(near)


def describe(utility: Piecewise, t: int) -> tuple[Any, Records]:
    """The summary and JUMP events of a step function. Each event's `large` is its edge's index."""
    levels = [float(value) for value in utility.values]
    if any(x and not 1e-150 < abs(y) < 1e150 for x, y in zip(utility.values, levels, strict=True)):
        raise OverflowError("a utility is too large or too small for sums in floats")
    whole = all(
        abs(x) < 2**52 and round(x) == y for x, y in zip(levels, utility.values, strict=True)
    )
    error = 0.0 if whole else 2 * math.ulp(max(map(abs, levels)))
    rows = [
        (JUMP, t, START, index, 0, 0, *rounded(edge), float(jump), [math.nan] * 4)
        for index, (edge, jump, _) in enumerate(utility.changes(), 1)
    ]
    summary = levels[0], levels[-1], min(levels), max(levels), error, len(levels), False, False
    return summary, np.array(rows, EVENT)
