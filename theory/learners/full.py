"""Exponential weights with full information, for a program that tunes ρ as it runs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any

from theory import fast
from theory.errors import InvalidInput
from theory.fast.online import FloatWeights
from theory.fast.trust import float_slope
from theory.knapsack import Knapsack
from theory.learners import saving
from theory.numbers import ONE, Number, Scalar, ball, exact
from theory.piecewise import UNIT_INTERVAL, Piecewise, interval
from theory.regret import default_rate
from theory.rounding import magnitude
from theory.weights import ExponentialWeights, rate_and_scale


class Learner:
    """Suggests ρ with a density ∝ exp(rate · U / scale), where U sums the rounds observed.

        learner = Learner(seed=0)
        for instance in instances:
            rho = learner.suggest()
            learner.observe(instance)

    It computes in floats while they hold every weight to a few parts in a million, and exactly
    from then on. It keeps every round, so that it can change over, and be saved, without loss.

    Args:
        rate: λ. The default is √(8 ln T / T).
        horizon: T. Without it, or past it, T is the next power of two; nothing is forgotten.
        scale: Utilities are divided by it. The default is 1 if a rate is given, and otherwise the
            least power of two that no utility so far exceeds in size.
        domain: The two ends of the range of ρ.
        seed: Makes the suggestions repeatable.
    """

    def __init__(
        self,
        rate: Scalar | None = None,
        *,
        horizon: int | None = None,
        scale: Scalar | None = None,
        domain: Sequence[Scalar] = UNIT_INTERVAL,
        seed: int | None = None,
    ) -> None:
        if horizon is not None and not (horizon >= 1 and horizon == int(horizon)):
            raise InvalidInput(f"the horizon must be a positive whole number, not {horizon}")
        self.domain = interval(domain)
        self._options = {"rate": rate, "horizon": horizon, "scale": scale, "domain": self.domain}
        self._random = Random(seed)
        self._rounds: list[Knapsack | Piecewise] = []
        self._horizon: float = int(horizon or 2) if rate is None else math.inf
        self._scale_adapts = rate is None and scale is None
        self._covered: Scalar = 0.0  # the adapted scale, as a float where that is exact
        self._weights: FloatWeights | _ExactWeights = FloatWeights(self._rounds, self.domain)
        self._tune(
            default_rate(horizon or 2) if rate is None else rate, ONE if scale is None else scale
        )

    @property
    def rounds(self) -> int:
        return len(self._rounds)

    @property
    def expected_total(self) -> float:
        """The utility that its suggestions were expected to earn, over all the rounds so far."""
        return float(ball(self._weights.payoff))

    @property
    def expected_regret(self) -> float:
        """How far that is behind the best ρ in hindsight, in units of the scale."""
        lost = exact(self._weights.best_total) - exact(self._weights.payoff)
        return float(ball(lost / self.scale))

    def suggest(self) -> float | Fraction:
        """A fresh draw: a float, or a Fraction where a float might fall outside the drawn piece."""
        return self._weights.draw(self._random)

    def observe(self, round: Knapsack | Piecewise) -> None:
        """Ends a round, given its knapsack instance or its utility function."""
        if not isinstance(round, Knapsack):
            if not isinstance(round, Piecewise):
                raise InvalidInput(
                    f"expected a Knapsack or a Piecewise, not {type(round).__name__}"
                )
            if round.domain != self.domain:
                raise InvalidInput("the utility is not defined on the learner's domain")
        self._rounds.append(round)
        try:
            low, high = self._weights.observe_last()
        except OverflowError:
            self._weights = _ExactWeights(self, self._weights.payoff, self.rounds - 1)
            low, high = self._weights.observe_last()
        if len(self._rounds) >= self._horizon:
            self._horizon = 1 << self.rounds.bit_length()
            self._tune(default_rate(self._horizon), self.scale)
        if self._scale_adapts and (high > self._covered or -low > self._covered):
            scale = _power_of_two(exact(max(high, -low)))
            self._covered = float(scale) if 1e-300 < scale < 1e300 else scale
            self._tune(self.rate, scale)
        if not self._weights.trusted:
            self._weights = _ExactWeights(self, self._weights.payoff, self.rounds)

    def state(self) -> dict[str, Any]:
        """JSON data from which `resume` goes on exactly as this learner would."""
        return saving.state_of("full", self._random, rounds=self._rounds, **self._options)

    @classmethod
    def resume(cls, state: dict[str, Any]) -> Learner:
        with saving.opened("full", state) as (fields, random):
            rounds = fields.pop("rounds")
            learner = cls(**fields)
            for round in rounds:
                learner.observe(round)
        learner._random = random
        return learner

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).resume, (self.state(),)

    def _tune(self, rate: Scalar, scale: Scalar) -> None:
        self.rate, self.scale = rate_and_scale(rate, scale)
        if isinstance(self._weights, FloatWeights):
            self._weights.tree.set_slope(float_slope(self.rate, self.scale))
        if isinstance(self._weights, _ExactWeights) or not self._weights.trusted:
            self._weights = _ExactWeights(self, self._weights.payoff, self.rounds)


class _ExactWeights:
    """Takes over after some rounds, with the payoff earned in them, at the learner's rate."""

    trusted = True

    def __init__(self, learner: Learner, earned: Scalar, rounds: int) -> None:
        self._rounds, self._earned, self._start = learner._rounds, exact(earned), rounds
        self._weights = ExponentialWeights(learner.rate, learner.scale, learner.domain)
        self._weights.observe_all(map(self._utility, self._rounds[:rounds]))
        self.draw = self._weights.draw

    @property
    def payoff(self) -> Number:
        return self._earned + self._weights.scale * self._weights.expected_payoff(self._start)

    @property
    def best_total(self) -> Number:
        return self._weights.total_utility().maximum()

    def observe_last(self) -> tuple[Number, Number]:
        utility = self._utility(self._rounds[-1])
        self._weights.observe(utility)
        return utility.minimum(), utility.maximum()

    def _utility(self, round: Knapsack | Piecewise) -> Piecewise:
        return fast.utility(round, self._weights.domain) if isinstance(round, Knapsack) else round


def _power_of_two(x: Number) -> Fraction:
    """The least one that is at least x."""
    power = Fraction(2) ** (magnitude(x) - 2)
    while power < x:
        power *= 2
    return power
