"""Fixed share, for a program whose best parameter drifts."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from theory import fast
from theory.errors import InvalidInput
from theory.families.knapsack.exact import Knapsack
from theory.learners.base import LARGEST, BoundedLearner, whole
from theory.learners.settings import SEGMENTS, fixed_share, shifting_rate
from theory.numbers import Number, Scalar, ball, total
from theory.piecewise import UNIT_INTERVAL, Piecewise
from theory.sequences.hindsight import default_scale
from theory.weights.lazy import ExactFixedShare
from theory.weights.sharing import SharedWeights


class FixedShareLearner(BoundedLearner):
    """Exponential weights that spread a share of their weight evenly after each round.

        learner = FixedShareLearner(segments=3, seed=0)
        for instance in instances:
            rho = learner.suggest()
            learner.observe(instance)

    A round costs O(log pieces) for each of its own pieces. Like `Learner`, it computes in floats
    while they can be trusted, and exactly from then on.

    Args:
        rate: λ. The default is √(8B / T), with B as in `theory.bounds.shifting`.
        segments: s, the number of stretches of time that have a best parameter of their own.
        share: α. The default is (s − 1) / (T − 1).
        horizon: T. Without it, or past it, T is the next power of two; nothing is forgotten.
        scale: Utilities are divided by it. The default is 1 if a rate is given, and otherwise the
            least power of two that covers the utilities so far.
        domain: The two ends of the range of ρ.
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
        seed: int | None = None,
    ) -> None:
        segments = whole(segments, "the number of segments")
        super().__init__(rate, horizon, scale, domain, seed, segments=segments, share=share)
        self._rounds: list[Knapsack | Piecewise] = []
        self._floats = SharedWeights(self._rounds, self.domain)
        self._settings: dict[int, tuple[Number, Number]] = {}  # slope and share, from a round on
        self._exact: ExactFixedShare | None = None
        self._payoffs: list[Number] = []  # of the exact weights
        self._tune()

    @property
    def expected_total(self) -> float:
        """The utility that its suggestions were expected to earn, over all the rounds so far."""
        return float(ball(total(*self._payoffs))) if self._exact else self._floats.payoff

    def suggest(self) -> float | Fraction:
        """A fresh draw: a float, or a Fraction where a float might fall outside the drawn piece."""
        return (self._exact or self._floats).draw(self._random)

    def observe(self, round: Knapsack | Piecewise) -> None:
        """Ends a round, given its knapsack instance or its utility, which is a step function."""
        if not isinstance(round, Knapsack):
            if not isinstance(round, Piecewise) or any(round.slopes):
                raise InvalidInput("fixed share takes a Knapsack, or a Piecewise without slopes")
            if round.domain != self.domain:
                raise InvalidInput("the utility is not defined on the learner's domain")
        self._rounds.append(round)
        if self._exact or not self._in_floats():
            self._exactly()
        self._count(1)

    def density(self) -> Piecewise:
        return (self._exact or self._floats.tree).density()

    def _in_floats(self) -> bool:
        """Takes in the newest round, and says whether floats can still be trusted."""
        try:
            self._span(*self._floats.observe_last())
        except OverflowError:
            return False
        self._floats.finish_round()
        return self._floats.trusted

    def _exactly(self) -> None:
        """Brings the exact weights up to date, from the first round if they are new."""
        self._exact = self._exact or ExactFixedShare(self.domain)
        for t in range(len(self._payoffs), len(self._rounds)):
            given = self._rounds[t]
            utility = fast.utility(given, self.domain) if isinstance(given, Knapsack) else given
            self._span(utility.minimum(), utility.maximum())
            settings = self._settings[max(start for start in self._settings if start <= t)]
            self._payoffs.append(self._exact.observe(utility, *settings))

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
        self._settings[self.rounds] = slope, self.share
        self._floats.tree.slope, self._floats.tree.share = float(slope), float(self.share)

    def _history(self) -> Sequence[Any]:
        return self._rounds

    def _replay(self, history: Sequence[Any]) -> None:
        for round in history:
            self.observe(round)
