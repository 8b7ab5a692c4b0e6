"""Exponential weights with full information, for a program that tunes ρ as it runs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from theory.learners.base import FullInformationLearner
from theory.learners.baseline import Baseline
from theory.numbers import ZERO, Number, Scalar, ball, exact
from theory.piecewise import UNIT_INTERVAL
from theory.piecewise.domain import Point
from theory.sequences.ranges import default_rate
from theory.weights.base import Fallback
from theory.weights.online import ExactWeights, FloatWeights, FullWeights


class Learner(FullInformationLearner):
    """Suggests ρ with a density ∝ exp(rate · U / scale), where U sums the rounds observed.

        learner = Learner(seed=0)
        for instance in instances:
            rho = learner.suggest()
            learner.observe(instance)

    It computes in floats while they hold every weight to a few parts in a million, and exactly
    from then on. It keeps every round, so that it can change over, and be saved, without loss.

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
        floats = FloatWeights(self._seen) if dimension == 1 else None
        self._weights: Fallback[FloatWeights | ExactWeights] = Fallback(
            floats,
            lambda: ExactWeights(
                self._seen, dimension, self._slope, floats.payoff if floats else 0
            ),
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
        return self._weights.current.weights.draw(self._random)

    def observe(self, round: object) -> None:
        """Ends a round, given its utility function, or its instance of a known family."""
        self._learn(self._kept(round))

    def _learn(self, kept: Any) -> None:
        self._seen.rounds.append(kept)
        low, high, spread = self._weights.step(_read)
        grown = bool(self._ranges and spread and self._ranges.add(spread))

        def update(weights: FullWeights) -> None:
            weights.update()
            if grown:  # in the same step, or floats would be judged at a slope that is too steep
                self._tune()

        self._weights.step(update)
        if self._scale_adapts and (high > self._top or -low > self._top):
            self._cover(max(high, -low))
        if spread or not self._ranges:
            self._count(1)
        else:
            self.rounds += 1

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
        return self._seen.rounds

    def _replay(self, history: Sequence[Any]) -> None:
        for round in history:
            self._kernel(round)
            self._learn(round)


def _read(weights: FullWeights) -> tuple[Any, Any, Any]:
    return weights.read()
