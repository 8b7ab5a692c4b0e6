"""Exponential weights with full information, for a program that tunes ρ as it runs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from theory import fast
from theory.errors import InvalidInput
from theory.families import FAMILIES
from theory.families.knapsack.exact import Knapsack
from theory.fast.accuracy import float_slope
from theory.learners.base import TunedLearner
from theory.numbers import ZERO, Number, Scalar, ball, exact
from theory.piecewise import UNIT_INTERVAL, Piecewise
from theory.planar import Planar
from theory.sequences.hindsight import default_rate
from theory.weights.exponential import ExponentialWeights
from theory.weights.online import FloatWeights

_UTILITY_OF = {family.instance: family.utility for family in FAMILIES.values()}


class Learner(TunedLearner):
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
        dimension: 2 for a family with two parameters, each of which ranges over the domain.
        seed: Makes the suggestions repeatable.
    """

    kind = "full"

    def __init__(
        self,
        rate: Scalar | None = None,
        *,
        horizon: int | None = None,
        scale: Scalar | None = None,
        domain: Sequence[Scalar] = UNIT_INTERVAL,
        dimension: int = 1,
        seed: int | None = None,
    ) -> None:
        super().__init__(rate, horizon, scale, domain, seed, dimension=dimension)
        self.dimension = dimension
        self._scale_adapts = rate is None and scale is None
        self._slope: Number | None = None
        self._rounds: list[Any] = []
        self._weights: FloatWeights | _ExactWeights = (
            FloatWeights(self._rounds, self.domain)
            if dimension == 1
            else _ExactWeights(self, ZERO, 0)
        )
        self._tune()

    @property
    def expected_total(self) -> float:
        """The utility that its suggestions were expected to earn, over all the rounds so far."""
        return float(ball(self._weights.payoff))

    @property
    def expected_regret(self) -> float:
        """How far that is behind the best ρ in hindsight, in units of the scale."""
        lost = exact(self._weights.best_total) - exact(self._weights.payoff)
        return float(ball(lost / self.scale))

    def suggest(self) -> Any:
        """A fresh draw: a float, or a Fraction where a float might fall outside the drawn piece.

        With two parameters it is a pair.
        """
        return self._weights.draw(self._random)

    def observe(self, round: Any) -> None:
        """Ends a round, given its utility function, or its instance of a built-in family."""
        usual = isinstance(round, Knapsack) and self.dimension == 1
        self._rounds.append(round if usual else self._utility(round))
        try:
            low, high = self._weights.observe_last()
        except OverflowError:
            self._weights = _ExactWeights(self, self._weights.payoff, self.rounds)
            low, high = self._weights.observe_last()
        if self._scale_adapts and (high > self._top or -low > self._top):
            self._cover(max(high, -low))
        self._count(1)
        if not self._weights.trusted:
            self._weights = _ExactWeights(self, self._weights.payoff, len(self._rounds))

    def _utility(self, round: Any) -> Piecewise | Planar:
        if type(round) in _UTILITY_OF:
            round = _UTILITY_OF[type(round)](round, self.domain)
        if not isinstance(round, Knapsack | Piecewise | Planar):
            raise InvalidInput(f"expected an instance or a utility, not {type(round).__name__}")
        if isinstance(round, Knapsack) or round.dimension != self.dimension:
            raise InvalidInput(f"this round does not fit a learner with dimension={self.dimension}")
        if round.domain != self.domain:
            raise InvalidInput("the utility is not defined on the learner's domain")
        return round

    def _default_rate(self) -> Number:
        return default_rate(self._horizon)

    def _set_slope(self, slope: Number) -> None:
        if slope == self._slope:
            return
        self._slope = slope
        if isinstance(self._weights, FloatWeights):
            self._weights.tree.set_slope(float_slope(self.rate, self.scale))
        if isinstance(self._weights, _ExactWeights) or not self._weights.trusted:
            self._weights = _ExactWeights(self, self._weights.payoff, len(self._rounds))

    def _history(self) -> Sequence[Any]:
        return self._rounds

    def _replay(self, history: Sequence[Any]) -> None:
        for round in history:
            self.observe(round)


class _ExactWeights:
    """Takes over after some rounds, with the payoff earned in them, at the learner's rate."""

    trusted = True

    def __init__(self, learner: Learner, earned: Scalar, rounds: int) -> None:
        self._rounds, self._earned, self._start = learner._rounds, exact(earned), rounds
        self._weights: ExponentialWeights[Any, Any] = ExponentialWeights(
            learner.rate, learner.scale, learner.domain, learner.dimension
        )
        self._weights.observe_all(map(self._utility, self._rounds[:rounds]))
        self.draw = self._weights.draw

    @property
    def payoff(self) -> Number:
        return self._earned + self._weights.scale * self._weights.expected_payoff(self._start)

    @property
    def best_total(self) -> Number:
        return exact(self._weights.total_utility().maximum())

    def observe_last(self) -> tuple[Number, Number]:
        utility = self._utility(self._rounds[-1])
        self._weights.observe(utility)
        return utility.minimum(), utility.maximum()

    def _utility(self, round: Knapsack | Piecewise | Planar) -> Piecewise | Planar:
        return fast.utility(round, self._weights.domain) if isinstance(round, Knapsack) else round
