"""How fast regret and count(ε) grow: exponents with confidence intervals, and the adversary's runs.

All of this is in floats. It gives estimates, and decides no verdict.
"""

from dataclasses import replace
from itertools import accumulate
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theory.errors import InvalidInput
from theory.lecture.adversary import thresholds
from theory.lecture.thresholds import step_at
from theory.piecewise.jumps import Floats, Jumps

Coins = NDArray[np.bool_]

ADVERSARY_SCALE = 6  # at Δ = 1, no utility of Lemma 1 is larger
_RESOLVED = 52  # later thresholds are within 2^−52 of this round's


class Exponent(NamedTuple):
    """The median slope of some runs, and an interval that holds the median slope of all runs."""

    estimate: float
    low: float
    high: float
    confidence: float


def slopes(x: ArrayLike, runs: ArrayLike) -> Floats:
    """For each run, a row of values at the points x, the least-squares slope on log axes."""
    x, runs = np.asarray(x, np.float64), np.atleast_2d(np.asarray(runs, np.float64))
    if len(np.unique(x)) < 2 or not (x.min() > 0 and runs.min() > 0):
        raise InvalidInput("a power law needs positive values at two or more positive points")
    return np.asarray(np.polyfit(np.log(x), np.log(runs).T, 1)[0], np.float64)


def exponent(x: ArrayLike, runs: ArrayLike, confidence: float = 0.95) -> Exponent:
    """The a in y ≈ c · x^a, from independent runs. The points of one run may depend on each other.

    The interval drops the k smallest and k largest of n slopes. It misses the median only if at
    most k slopes fall on one side of it, which has a chance of at most 2 P(Binomial(n, ½) ≤ k),
    whatever their distribution.
    """
    ranked = np.sort(slopes(x, runs))
    n = len(ranked)
    tails = accumulate(comb(n, k) for k in range(n // 2))
    levels = [level for tail in tails if (level := 1 - 2 * tail / 2**n) >= confidence]
    if not levels:
        raise InvalidInput(f"{n} runs are too few for a confidence of {confidence}")
    low, high = ranked[[len(levels) - 1, -len(levels)]].tolist()
    return Exponent(float(np.median(ranked)), low, high, levels[-1])


def adversary_regret(coins: Coins, rate: float) -> float:
    """Exponential weights' expected regret on these coins' instances, in utility / 6 at Δ = 1.

    The interval that has won every round has the greatest weight. Each round halves it, and the
    losing half joins the mass on that side, all of which loses the round's gap. So two masses stand
    for all the pieces, and a million rounds need no million-bit thresholds.
    """
    early = np.array(thresholds(coins[:_RESOLVED].tolist()), np.float64)
    places = np.pad(early, (0, len(coins) - len(early)), "edge")
    gaps = np.where(coins, 6 * (2 / 3) ** places - 3, 1) / ADVERSARY_SCALE
    log_half = -np.log(2) * np.arange(1, len(coins) + 1)

    def log_mass(loses: Coins) -> Floats:
        """The weight on one side of the threshold, relative to the winning interval's height."""
        lost = rate * (np.cumsum(gaps * loses) - gaps * loses)
        joined = np.logaddexp.accumulate(np.where(loses, log_half + lost, -np.inf))
        return np.asarray(np.logaddexp(np.append(-np.inf, joined[:-1]) - lost, log_half))

    left, right = log_mass(coins), log_mass(~coins)
    return float(gaps @ np.exp(np.where(coins, left, right) - np.logaddexp(left, right)))


def adversary_count(coins: Coins, radius: float) -> int:
    """count(ε) for these coins' instances, at a radius far above 2^−52."""
    early = thresholds(coins[:_RESOLVED].tolist())
    jumps, rounds = Jumps.of(list(map(step_at, early))), np.arange(len(coins))
    edge_of = jumps.edge_of[np.minimum(rounds, len(early) - 1)]
    return replace(jumps, edge_of=edge_of, round_of=rounds).count(radius)
