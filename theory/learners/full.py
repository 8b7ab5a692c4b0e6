"""Exponential weights with full information, for a program that tunes ρ as it runs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from theory.learners.base import FullInformationLearner
from theory.learners.baseline import Baseline
from theory.numbers import ZERO, Number, Scalar, ball, exact
from theory.piecewise import UNIT_INTERVAL
from theory.piecewise.domain import Point
from theory.sequences.ranges import default_rate
from theory.weights.base import Fallback
from theory.weights.online import ExactWeights, FloatWeights, FullWeights
from theory.weights.sloping import SlopingWeights


class Learner(FullInformationLearner):
    """Suggests ρ with a density ∝ exp(rate · U / scale), where U sums the rounds observed.

        learner = Learner(seed=0)
        for instance in instances:
            rho = learner.suggest()
            learner.observe(instance)

    It computes in floats while they hold every weight to a few parts in a million, and exactly
    from then on. It keeps every round's jumps, so that it can change over and be saved.

    Args:
        rate: λ. The default keeps λ / scale near √(8 ln T / V), where V sums the squared range of
            each round so far. So neither the unit, nor an offset, nor a flat round matters.
        horizon: T. Without it, or past it, T is the next power of two; nothing is forgotten.
        scale: Utilities are divided by it. The default is 1 if a rate is given, and otherwise the
            least power of two that no utility so far exceeds in size.
        domain: The two ends of the range of ρ, or a pair of ends for each parameter.
        dimension: The number of parameters.
        minimise: The rounds give costs, and `expected_total` is a cost.
        seed: Makes the suggestions repeatable.
    """

    kind = "full"

    def __init__(
        self,
        rate: Scalar | None = None,
        *,
        horizon: int | None = None,
        scale: Scalar | None = None,
        domain: Sequence[Any] = UNIT_INTERVAL,
        dimension: int = 1,
        minimise: bool = False,
        seed: int | None = None,
    ) -> None:
        super().__init__(rate, horizon, scale, domain, seed, minimise, dimension=dimension)
        self.dimension = dimension
        self._scale_adapts = rate is None and scale is None
        self._slope: Number = ZERO
        first = FloatWeights(self._seen) if dimension == 1 else self._exact(0)
        self._weights: Fallback[FloatWeights | SlopingWeights | ExactWeights] = Fallback(
            first, self._successor
        )
        self._tune()

    @property
    def expected_total(self) -> float:
        """The utility that its suggestions were expected to earn, over all the rounds so far."""
        return self._sign * float(ball(self._weights.current.payoff))

    @property
    def expected_regret(self) -> float:
        """How far that is behind the best ρ in hindsight, in units of the scale."""
        return float(ball(self._lost() / self.scale))

    @property
    def utility_regret(self) -> float:
        """The same in the units of the utilities themselves."""
        return float(ball(self._lost()))

    def suggest(self) -> Point:
        """A fresh draw: a float, or a Fraction where a float might fall outside the drawn piece.

        With several parameters it is a tuple.
        """
        return self._weights.current.draw(self._random)

    def observe(self, round: object) -> None:
        """Ends a round, given its utility function, or its instance of a known family."""
        self._seen.append(self._kept(round))
        self._learn()

    def _learn(self) -> None:
        low, high, spread = self._weights.step(self._update)
        if self._scale_adapts and (high > self._top or -low > self._top):
            self._cover(max(high, -low))
        if spread or not self._ranges:
            self._count(1)
        else:
            self.rounds += 1

    def _update(self, weights: FullWeights) -> tuple[Any, Any, Any]:
        low, high, spread = weights.read()
        weights.update()
        if self._ranges and spread and self._ranges.add(spread):
            self._tune()  # in the same step, or floats would be judged at too steep a slope
        return low, high, spread

    def _successor(self) -> SlopingWeights | ExactWeights:
        """The tree for step functions hands over to one for slopes, when it meets the first."""
        seen, current = self._seen, self._weights.current
        waiting = (
            isinstance(current, FloatWeights) and current.accurate and seen.learned < len(seen)
        )
        if waiting and not seen.utility(seen.learned).is_step:
            with suppress(OverflowError):
                return SlopingWeights(seen, self._slope, current.payoff)
        return self._exact(current.payoff)

    def _exact(self, earned: Scalar) -> ExactWeights:
        return ExactWeights(self._seen, self.dimension, self._slope, earned)

    def _lost(self) -> Number:
        weights = self._weights.current
        return exact(weights.best_total) - exact(weights.payoff)

    def _guarantee(self, baseline: Baseline) -> Number:
        excess = self._excess(baseline.each_range(), after=False) if self._ranges else ZERO
        found = replace(baseline.hindsight, rate=self.rate).guarantee()
        return (replace(found, squares=ZERO) if self._ranges else found).bound + excess / self.scale

    def _default_rate(self) -> Number:
        return default_rate(self._horizon)

    def _set_slope(self, slope: Number) -> None:
        if slope != self._slope:
            self._slope = slope
            self._weights.step(lambda weights: weights.set_slope(slope))

    def _history(self) -> Sequence[Any]:
        return self._seen.saved()

    def _replay(self, history: Sequence[Any]) -> None:
        self._restore(history)
        for stop in [*self._seen.whole, len(self._seen)]:
            while self._seen.learned < min(stop + 1, len(self._seen)):
                self._weights.step(partial(self._skim, stop))
                if self._seen.learned < len(self._seen):
                    self._learn()

    def _skim(self, stop: int, weights: FullWeights) -> None:
        """Learns in bulk the condensed rounds that change no setting."""
        if not isinstance(weights, FloatWeights) or not isinstance(self._top, float):
            return
        ranges, start = self._ranges, self._seen.learned
        top, left = self._top if self._scale_adapts else math.inf, self._horizon - self._counted
        if ranges:
            ranges.used, counted = weights.skim(stop, (top, ranges.inverse, left), ranges.used)
        else:
            weights.skim(min(stop, start + left - 1), (top, 0.0, left + 1), 0.0)
            counted = self._seen.learned - start
        self.rounds, self._counted = self._seen.learned, self._counted + counted
