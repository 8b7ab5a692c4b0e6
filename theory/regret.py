"""What came of playing exponential weights on a sequence, whichever layer played it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from theory.dispersion import Drift, Floats, Jumps
from theory.geometry import volume, volume_within
from theory.numbers import ONE, ZERO, Number, Scalar, ball, exact, log
from theory.piecewise import Interval, Piecewise, common_domain
from theory.weights import ExponentialWeights

if TYPE_CHECKING:
    from theory.guarantee import Guarantee


@dataclass(frozen=True)
class Outcome:
    """Regret is in units of utility / scale; the totals and the spread are in units of utility."""

    rounds: int
    rate: Number
    scale: Number
    expected_regret: Number | float
    error: float  # bounds the error of the regret; zero if it is exact
    best: Interval  # the first best piece in hindsight
    best_total: Number | float
    end_totals: tuple[Number | float, Number | float]  # at the two ends of the domain
    spread: Number  # no round's utility varies by more
    jumps: Jumps
    draw: Callable[[Random], Fraction | float]  # from the distribution after the last round
    landscape: Callable[[], tuple[Floats, Floats]]  # the total utility, as a line through points
    history: Callable[[], Floats]  # the expected regret against `best` after each round
    lipschitz: Number = ZERO  # no round's utility is steeper
    slopes: tuple[Number, ...] = (ZERO,)  # of the total utility on the best cell

    @property
    def learner_total(self) -> Number:
        return exact(self.best_total) - exact(self.expected_regret) * self.scale

    @property
    def cell(self) -> tuple[Interval, ...]:
        """The best cell in hindsight, with an interval for each parameter."""
        return (self.best,)

    def guarantee(self) -> Guarantee:
        """The bound at the best ε around the best parameter.

        That is the middle of a level cell, and the peak of a sloped one. Theorem 1's proof holds
        for any part of a ball, so the part beyond a peak, where the utility may jump, is left out.
        Utilities that vary by more than the scale are first divided down to vary by 1.
        """
        from theory.guarantee import Guarantee  # SymPy is slow to import

        stretch = max(ONE, self.spread / self.scale)
        drift = Drift(self.rounds, self.lipschitz / (self.scale * stretch))
        centre, region = [], []
        for (lo, hi), slope, (start, end) in zip(
            self.cell, self.slopes, self.jumps.box, strict=True
        ):
            centre.append(hi if slope > 0 else lo if slope else (lo + hi) / 2)
            region.append((lo if slope < 0 else start, hi if slope > 0 else end))
        cost = 1 / float(min(max(self.rate * stretch, 1e-300), 1e300))
        radius, jumping = self.jumps.best_ball(centre, region, cost, drift)
        share = volume_within(region, centre, radius) / volume(self.jumps.box)
        return Guarantee(self.rounds, share, jumping, radius, drift.lipschitz, self.rate, stretch)


def outline(function: Piecewise) -> tuple[Floats, Floats]:
    """The two ends of each piece, as coordinates to draw."""
    ends = [(float(x), float(p.at(x))) for p in function.pieces for x in (p.lo, p.hi)]
    x, y = np.array(ends).T
    return x, y


def default_rate(rounds: int) -> Fraction:
    """The rate that minimises Theorem 1's bound for a ball of radius 1 / T: √(8 ln T / T)."""
    from theory.bounds.theorem1 import BEST_RATE  # SymPy is slow to import

    return Fraction(float(BEST_RATE(A=log(max(rounds, 2)), T=rounds)))


def default_scale(lowest: Scalar, highest: Scalar) -> Number:
    """The length of the shortest range that holds zero and every utility, or 1 if all are zero."""
    return exact(max(highest, 0)) - exact(min(lowest, 0)) or ONE


def play(
    utilities: Sequence[Piecewise], rate: Scalar | None = None, scale: Scalar | None = None
) -> Outcome:
    """Plays exponential weights on the utilities, in exact arithmetic."""
    domain = common_domain(utilities)
    lows, highs = [u.minimum() for u in utilities], [u.maximum() for u in utilities]
    learner = ExponentialWeights(
        default_rate(len(utilities)) if rate is None else rate,
        default_scale(min(lows), max(highs)) if scale is None else scale,
        domain,
    ).observe_all(utilities)
    overall = learner.total_utility()
    best = overall.best()

    def history() -> Floats:
        middle = (best.lo + best.hi) / 2
        won = (u.piece_at(middle).at(best.peak) for u in utilities)
        lost = (x / learner.scale - learner.expected_payoff(t, t + 1) for t, x in enumerate(won))
        return np.cumsum([float(ball(x)) for x in lost])

    return Outcome(
        rounds=len(utilities),
        rate=learner.rate,
        scale=learner.scale,
        expected_regret=learner.expected_regret(),
        error=0.0,
        best=(best.lo, best.hi),
        best_total=best.supremum,
        end_totals=(overall(domain[0]), overall(domain[1])),
        spread=max(high - low for low, high in zip(lows, highs, strict=True)),
        jumps=Jumps.of(utilities),
        draw=learner.draw,
        landscape=lambda: outline(overall),
        history=history,
        lipschitz=max(u.lipschitz for u in utilities),
        slopes=(best.slope,),
    )
