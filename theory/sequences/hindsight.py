"""`Hindsight`: how exponential weights did on a sequence, beside the best parameter."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import fsum
from random import Random
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from theory.numbers import ZERO, Number, Scalar, ball, exact, total
from theory.piecewise import Cell, Interval, Piecewise, Utility, common_domain
from theory.piecewise.arrays import outline
from theory.piecewise.domain import Point, as_point
from theory.piecewise.geometry import volume, volume_within
from theory.piecewise.jumps import Discontinuities, Drift, Floats, ball_cost
from theory.piecewise.polyhedral import ConvexCell
from theory.progress import Progress
from theory.sequences.dispersion import jumps_of
from theory.sequences.ranges import Ranges
from theory.weights.exponential import ExponentialWeights

if TYPE_CHECKING:
    from theory.sequences.guarantee import Guarantee

Learner = ExponentialWeights[Utility, Point]


@dataclass(frozen=True)
class Hindsight:
    """Regret is in units of utility / scale; the totals and the spread are in units of utility."""

    rounds: int
    rate: Number
    scale: Number
    expected_regret: Number | float
    error: float  # bounds the error of the regret; zero if it is exact
    best: Interval  # the first best piece in hindsight
    best_total: Number | float
    end_totals: tuple[Number | float, Number | float]  # at the lowest and the highest corner
    ranges: Ranges
    jumps: Discontinuities
    draw: Callable[[Random], Point]  # from the distribution after the last round
    landscape: Callable[[], tuple[Floats, Floats]]  # the total utility, as a line through points
    history: Callable[[], Floats]  # the expected regret against `best` after each round
    lipschitz: Number = ZERO  # no round's utility is steeper
    slopes: tuple[Number, ...] = (ZERO,)  # of the total utility on the best cell
    further: tuple[Interval, ...] = ()  # the sides of the best cell after `best`
    convex: ConvexCell | None = None  # the best cell if it is no box; `cell` then lies inside it
    failed_ends: tuple[int, ...] = ()  # where the algorithm fails, so that the total is a limit
    sign: int = 1  # −1 if the totals and the landscape are costs

    @property
    def spread(self) -> Number:
        """No round's utility varies by more."""
        return self.ranges.spread

    @property
    def utility_regret(self) -> Number:
        """The expected regret in the units of the utilities themselves."""
        return exact(self.expected_regret) * self.scale

    @property
    def learner_total(self) -> Number:
        return exact(self.best_total) - self.sign * self.utility_regret

    def as_costs(self) -> Hindsight:
        """The same run, for utilities that are minus the user's costs."""

        def landscape() -> tuple[Floats, Floats]:
            positions, totals = self.landscape()
            return positions, -totals

        ends = -self.end_totals[0], -self.end_totals[1]
        costs: dict[str, Any] = {"best_total": -self.best_total, "end_totals": ends}
        return replace(self, landscape=landscape, sign=-1, **costs)

    @property
    def cell(self) -> tuple[Interval, ...]:
        """The best cell in hindsight, with an interval for each parameter."""
        return self.best, *self.further

    def guarantee(self) -> Guarantee:
        """The bound at the best ε around the best parameter.

        That is the middle of a level cell, and the peak of a sloped one. Theorem 1's proof holds
        for any part of a ball, so the part beyond a peak, where the utility may jump, is left out.
        Flat rounds are left out, and the others divided so that the largest range is 1.
        """
        from theory.sequences.guarantee import Guarantee

        rounds, spread = self.ranges.varying, self.spread or self.scale
        stretch, drift = spread / self.scale, Drift(rounds, self.lipschitz / spread)
        centre, region = [], []
        for (lo, hi), slope, (start, end) in zip(
            self.cell, self.slopes, self.jumps.box, strict=True
        ):
            centre.append(hi if slope > 0 else lo if slope else (lo + hi) / 2)
            region.append((lo if slope < 0 else start, hi if slope > 0 else end))
        if self.convex:  # the jumps through its peak are counted
            centre, region = list(self.convex.peak), list(self.jumps.box)
        cost = ball_cost(self.rate * stretch)
        radius, jumping = self.jumps.best_ball(centre, region, cost, drift)
        share = volume_within(region, centre, radius) / volume(self.jumps.box)
        learning = self.rate, stretch, self.ranges.squares / (spread * spread)
        return Guarantee(rounds, share, jumping, radius, drift.lipschitz, *learning)


def ranges_of(utilities: Sequence[Utility]) -> Ranges:
    return Ranges.of([u.minimum() for u in utilities], [u.maximum() for u in utilities])


def learner_for(
    utilities: Sequence[Utility], rate: Scalar | None, scale: Scalar | None, ranges: Ranges
) -> Learner:
    """A learner that has seen no round yet, with the defaults for this sequence."""
    return ExponentialWeights(*ranges.settings(rate, scale), utilities[0].domain)


def in_balls(
    utilities: Sequence[Utility], rate: Scalar | None, scale: Scalar | None, progress: Progress
) -> Hindsight:
    """Plays exponential weights on the utilities, in exact arithmetic."""
    common_domain(utilities)
    ranges = ranges_of(utilities)
    learner = learner_for(utilities, rate, scale, ranges).observe_all(utilities)
    learner.catch_up(progress)
    best = learner.total_utility().best_cell()
    return compare(learner, utilities, best, **facts(utilities, ranges))


def facts(utilities: Sequence[Utility], ranges: Ranges) -> dict[str, Any]:
    """The fields of `Hindsight` that depend on the sequence alone."""
    corners = map(as_point, zip(*utilities[0].box, strict=True))
    return {
        "end_totals": tuple(total(*(u(corner) for u in utilities)) for corner in corners),
        "ranges": ranges,
        "lipschitz": max(u.lipschitz for u in utilities),
        "jumps": jumps_of(utilities),
    }


def compare(
    learner: Learner,
    utilities: Sequence[Utility],
    best: Cell,
    payoffs: tuple[Floats, float] | None = None,
    landscape: Callable[[], tuple[Floats, Floats]] | None = None,
    **known: Any,
) -> Hindsight:
    """Sets the learner beside the best cell. `payoffs` are each round's in floats, and their error.

    The landscape is the total along the last parameter, with the others at their best.
    """

    def history() -> Floats:
        gains = (u.limit(best) / learner.scale for u in utilities)
        if payoffs:
            return np.cumsum(np.array([float(ball(x)) for x in gains]) - payoffs[0])
        lost = (x - learner.expected_payoff(t, t + 1) for t, x in enumerate(gains))
        return np.cumsum([float(ball(x)) for x in lost])

    def section() -> tuple[Floats, Floats]:
        along = Piecewise.sum([cast(Piecewise, u.section(best.middle)) for u in utilities])
        y, heights = outline(along)
        return y, heights + float(ball(best.supremum - along.maximum()))

    def draw(random: Random) -> Point:
        return learner.observe_all(utilities[len(learner.utilities) :]).draw(random)

    most = best.supremum / learner.scale
    return Hindsight(
        rounds=len(utilities),
        rate=learner.rate,
        scale=learner.scale,
        expected_regret=float(ball(most)) - fsum(payoffs[0])
        if payoffs
        else most - learner.expected_payoff(),
        error=payoffs[1] if payoffs else 0.0,
        best=best.sides[0],
        best_total=best.supremum,
        draw=draw,
        landscape=landscape or section,
        history=history,
        slopes=best.slopes,
        further=best.sides[1:],
        convex=cast(Any, best) if type(cast(Any, best)) is ConvexCell else None,
        **known,
    )
