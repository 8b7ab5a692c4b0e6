"""Fixed share, for a program whose best parameter drifts."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from theory.bounds.shifting import SHIFTING_REGRET
from theory.errors import InvalidInput
from theory.learners.base import LARGEST, BoundedLearner, FullInformationLearner, whole
from theory.learners.baseline import Baseline
from theory.learners.settings import SEGMENTS, fixed_share, path_cost, shifting_rate
from theory.numbers import ZERO, Number, Scalar, ball, exact, log, total
from theory.piecewise import UNIT_INTERVAL, Piecewise
from theory.piecewise.domain import Draw
from theory.piecewise.jumps import Jumps, ball_cost
from theory.segments import Segment
from theory.sequences.ranges import default_scale
from theory.sequences.shifting import comparator
from theory.weights.base import Fallback
from theory.weights.online import FullWeights
from theory.weights.sharing import ExactSharedWeights, SharedWeights, Shares


class FixedShareLearner(BoundedLearner, FullInformationLearner):
    """Exponential weights that spread a share of their weight evenly after each round.

        learner = FixedShareLearner(segments=3, seed=0)
        for instance in instances:
            rho = learner.suggest()
            learner.observe(instance)

    A round costs O(log pieces) for each of its own pieces. Like `Learner`, it computes in floats
    while they are accurate, and exactly from then on.

    Args:
        rate: λ. The default keeps λ / scale near √(8B / V), with B as in `theory.bounds.shifting`
            and V as in `Learner`. Flat rounds are then skipped, and share nothing.
        segments: s, the number of stretches of time that have a best parameter of their own.
        share: α. The default is (s − 1) / (T − 1).
        horizon: T. Without it, or past it, T is the next power of two; nothing is forgotten.
        scale: Utilities are divided by it. The default is 1 if a rate is given, and otherwise the
            least power of two that covers the utilities so far.
        domain: The two ends of the range of ρ.
        minimise: The rounds give costs, and `expected_total` is a cost.
        seed: Makes the suggestions repeatable.
    """

    kind = "fixed-share"

    def __init__(
        self,
        rate: Scalar | None = None,
        *,
        segments: int = SEGMENTS,
        share: Scalar | None = None,
        horizon: int | None = None,
        scale: Scalar | None = None,
        domain: Sequence[Scalar] = UNIT_INTERVAL,
        minimise: bool = False,
        seed: int | None = None,
    ) -> None:
        segments = whole(segments, "the number of segments")
        super().__init__(
            rate, horizon, scale, domain, seed, minimise, segments=segments, share=share
        )
        self._shares = Shares()
        self._flat: list[float] = []  # the utilities of the rounds that were skipped
        self._weights: Fallback[FullWeights] = Fallback(
            SharedWeights(self._seen, self._shares),
            lambda: ExactSharedWeights(self._seen, self._shares),
        )
        self._tune()

    @property
    def expected_total(self) -> float:
        """The utility that its suggestions were expected to earn, over all the rounds so far."""
        return self._sign * (float(ball(self._weights.current.payoff)) + math.fsum(self._flat))

    def suggest(self) -> Draw:
        """A fresh draw: a float, or a Fraction where a float might fall outside the drawn piece."""
        drawn: Draw = self._weights.current.weights.draw(self._random)
        return drawn

    def observe(self, round: object) -> None:
        """Ends a round, given its instance or its utility, which must be a step function."""
        kept = self._kept(round)
        if not (self._kernel(kept) or kept.is_step):
            raise InvalidInput("fixed share takes only utilities without slopes")
        self._seen.append(kept)
        self._learn()

    def _learn(self) -> None:
        low, high, spread = self._weights.step(lambda weights: weights.read())
        self._span(low, high)
        if self._ranges and not spread:
            self._seen.pop()
            self._flat.append(float(ball(exact(high))))
            self.rounds += 1
            return
        if self._ranges and self._ranges.add(spread):
            self._tune()
        self._weights.step(lambda weights: weights.update())
        self._count(1)

    def density(self) -> Piecewise:
        return self._weights.current.density()

    @staticmethod
    def bound(
        baseline: Baseline, rate: Number, share: Number, segments: Sequence[Segment],
        squares: Number, skips: bool,
    ) -> Number:  # fmt: skip
        """With the best ball for each segment, among the jumps of that segment's rounds.

        `squares` is V, in units of utility, and `skips` whether flat rounds share nothing.
        """
        stretch, count, jumps = baseline.stretch, len(baseline.rounds), baseline.hindsight.jumps
        count = min(count, baseline.hindsight.ranges.varying + len(segments)) if skips else count
        assert isinstance(jumps, Jumps)
        if not rate or (not share and len(segments) > 1):
            return stretch * count
        (start, end), cost, log_ratios, jumping = jumps.box[0], ball_cost(rate * stretch), [], 0
        for first, stop, lo, hi in segments:
            own = slice(*np.searchsorted(jumps.round_of, [first, stop]))
            part = replace(jumps, edge_of=jumps.edge_of[own], round_of=jumps.round_of[own] - first)
            centre = (lo + hi) / 2
            radius = part.best_radius(centre, cost)
            jumping += part.count_inside(centre - radius, centre + radius)
            length = min(end, centre + radius) - max(start, centre - radius)
            log_ratios.append(log((end - start) / length))
        path = path_cost(count, len(segments), share, total(*log_ratios) / len(segments))
        squares /= (stretch * baseline.scale) ** 2
        return stretch * SHIFTING_REGRET(lam=rate * stretch, T=squares, B=path, S=jumping)

    def _guarantee(self, baseline: Baseline) -> Number:
        baseline.require_steps(self.kind)
        best, _ = comparator(baseline.rounds, self._options["segments"])
        share, segments, ranges = self.share, best.segments, baseline.hindsight.ranges
        if not self._ranges:
            return self.bound(baseline, self.rate, share, segments, ranges.squares, skips=False)
        if not share:
            return baseline.stretch * ranges.varying
        excess = self._excess(baseline.each_range(), after=True) / self.scale
        # At a falling rate the first segment pays what the others do for the weights' floor.
        floor = log(1 / (share * (1 - share) ** len(segments))) / self.rate
        return self.bound(baseline, self.rate, share, segments, ZERO, skips=True) + floor + excess

    def _span(self, low: Scalar, high: Scalar) -> None:
        size = high if low >= 0 else default_scale(low, high)
        if size > self._top and self._options["rate"] is None:
            self._cover(float(min(size, LARGEST)))

    @property
    def share(self) -> Number:
        return fixed_share(self._horizon, self._options["segments"], self._options["share"])

    def _default_rate(self) -> Number:
        return shifting_rate(self._horizon, self._options["segments"], self.share)

    def _set_slope(self, slope: Number) -> None:
        self._shares[self._seen.learned] = slope, self.share
        self._weights.step(lambda weights: weights.set_slope(slope))

    def _history(self) -> Sequence[Any]:
        return (self._seen.saved(), self._flat) if self._ranges else self._seen.saved()

    def _replay(self, history: Sequence[Any]) -> None:
        rounds, flat = history if self._ranges else (history, [])
        self._restore(rounds)
        for _ in range(len(self._seen)):
            self._learn()
        for level in flat:
            self._seen.append(Piecewise.constant(level, self.domain))
            self._learn()
