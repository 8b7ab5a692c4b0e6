"""The settings that minimise each learner's bound for balls of radius 1 / T."""

from __future__ import annotations

import math
from fractions import Fraction

from theory.bounds.feedback import NET_SIZE, SEMIBANDIT_RATE
from theory.bounds.shifting import BEST_SHARE, PATH_COST, SHIFTING_RATE
from theory.errors import InvalidInput
from theory.numbers import Number, Scalar, exact, log
from theory.piecewise import Interval

CELLS, SEGMENTS = 8, 4  # unless the user knows better
MOST_POINTS = 10**6


def semibandit_rate(rounds: int, cells: Scalar) -> Number:
    return SEMIBANDIT_RATE(A=log(max(rounds, 2)), T=rounds, M=cells)


def net_size(rounds: int) -> int:
    return min(math.floor(NET_SIZE(T=rounds)), MOST_POINTS)


def net(points: int, domain: Interval) -> list[float]:
    """The middles of equal cells, as floats."""
    lo, width = float(domain[0]), float((domain[1] - domain[0]) / points)
    middles = [lo + (number + 0.5) * width for number in range(points)]
    if width < 2**20 * math.ulp(max(abs(middles[0]), abs(middles[-1]))):
        raise InvalidInput(f"the domain is too narrow for a net of {points:,} floats")
    return middles


def fixed_share(rounds: int, segments: int, given: Scalar | None = None) -> Number:
    """The given share, or (s − 1) / (T − 1). A horizon of at most s is taken to be s + 1."""
    if given is None:
        return BEST_SHARE(s=segments, T=max(rounds, segments + 1))
    if not 0 <= (share := exact(given)) < 1:
        raise InvalidInput(f"the share must be at least 0 and below 1, not {given}")
    return share


def shifting_rate(rounds: int, segments: int, share: Number) -> Fraction:
    rounds = max(rounds, segments + 1)
    cost = path_cost(rounds, segments if share else 1, share, log(rounds))
    return Fraction(float(SHIFTING_RATE(B=cost, T=rounds)))


def path_cost(rounds: int, segments: int, share: Number, log_ratio: Number) -> Number:
    """B, given the mean of A over the segments. Without a share there can be only one segment."""
    if not share and segments == 1:
        return log_ratio
    return PATH_COST(T=rounds, s=segments, alpha=share, A=log_ratio)
