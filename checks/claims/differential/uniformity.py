"""A test of draws that also sees a narrow part of the range left out."""

import numpy as np

from checks import Outcome, all_of, follows
from checks.language.outcomes import Comparison
from checks.language.statistics import Samples

_ROUNDING = 1e-9


def uniform(levels: Samples, label: str) -> Outcome:
    """Independent numbers are uniform on [0, 1], and leave no gap that is too wide for that.

    Each of the n + 1 gaps exceeds g with probability (1 − g)^n. So a missing part of width g shows
    in about 1/g draws, where the distance between distribution functions needs about 1/g².
    """
    gaps = np.diff(np.sort(np.asarray(levels, float)), prepend=0, append=1)
    widest, draws = float(gaps.max()), len(gaps) - 1
    p_value = min(1.0, len(gaps) * max(0, 1 - widest + _ROUNDING) ** draws)
    gap = Comparison(widest, "=", 0, True, f"widest gap {label}", p_value)
    return all_of(follows(levels, lambda x: x, f"distance from uniform {label}"), Outcome((gap,)))
