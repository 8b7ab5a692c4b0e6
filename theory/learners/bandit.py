"""Exp3 on a net of parameters, for a program that sees only the utility that it earned."""

from __future__ import annotations

import math
import numbers
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from theory.bounds.feedback import BANDIT_RATE, BANDIT_REGRET
from theory.learners.base import whole
from theory.learners.baseline import Baseline
from theory.learners.partial import PartialLearner
from theory.learners.settings import MOST_POINTS, net, net_size
from theory.numbers import Number, Real, Scalar, exact
from theory.piecewise import UNIT_INTERVAL, Piecewise, interval
from theory.weights.exp3set import Exp3Set

_FIRST_HORIZON = 511  # of the net, when the true one is unknown


class BanditLearner(PartialLearner):
    """Plays the middles of N equal cells, and weighs each by exp(−rate · its estimated losses).

        learner = BanditLearner(horizon=len(instances), scale=10, seed=0)
        for instance in instances:
            learner.observe(run_my_algorithm(instance, learner.suggest()))

    Args:
        rate: λ. The default is √(2 ln N / (TN)).
        horizon: T. Without it, or past it, T is the next power of two.
        points: N. The default is about ∛T. Each time the rounds outgrow that net, the learner
            starts afresh on one that is twice as fine.
        scale: No utility is larger. Without it and a rate, losses are measured from the highest
            utility so far, and divided by the range so far.
        domain: The two ends of the range of ρ.
        minimise: The rounds give costs. With a rate or a scale, they must not be negative.
        seed: Makes the suggestions repeatable.
    """

    kind = "bandit"

    def __init__(
        self,
        rate: Scalar | None = None,
        *,
        horizon: int | None = None,
        points: int | None = None,
        scale: Scalar | None = None,
        domain: Sequence[Scalar] = UNIT_INTERVAL,
        minimise: bool = False,
        seed: int | None = None,
    ) -> None:
        super().__init__(rate, horizon, scale, domain, seed, minimise, points=points)
        self._net_horizon = math.inf if points is not None else horizon or _FIRST_HORIZON
        self._earlier: list[Exp3Set] = []
        self._start(net_size(horizon or _FIRST_HORIZON) if points is None else points)

    @property
    def net(self) -> list[float]:
        """The parameters that it plays."""
        points: list[float] = self._net.tolist()
        return points

    def observe(self, round: Any) -> None:
        """Ends a round, given its instance, its utility, or what the suggestion earned."""
        rho = self._played()
        if not isinstance(round, float | numbers.Number | Real):
            kernel = self._kernel(round)
            earned = self._weights.run(kernel, round, rho)[0] if kernel else math.nan
            round = self._family(round).run(round, rho) if math.isnan(earned) else earned
        self._learn_at(int(self._drawn or 0), round)

    @staticmethod
    def bound(baseline: Baseline, rate: Number, points: Sequence[float]) -> Number:
        """By how much the best of the points falls short, as measured, takes the place of S."""
        count, loss = len(baseline.rounds), baseline.largest_loss
        if not rate:
            return loss * count
        best = points[int(np.interp(points, *baseline.hindsight.landscape()).argmax())]
        short = exact(max(0.0, (baseline.best_utilities() - baseline.at(exact(best))).sum()))
        learning = BANDIT_REGRET(lam=rate * loss, T=count, N=len(points), S=0)
        return loss * learning + short / baseline.scale

    def _guarantee(self, baseline: Baseline) -> Number:
        return self.bound(baseline, self.rate, self.net)

    def density(self) -> Piecewise:
        """The probability of each point of the net, spread over the cell around it."""
        by_number, (lo, hi) = self._weights.density(), interval(self.domain)
        width = (hi - lo) / len(self._net)
        return Piecewise([lo + width * edge for edge in by_number.edges], by_number.values) / width

    def _start(self, points: int) -> None:
        self._net = np.array(net(whole(points, "the number of points", MOST_POINTS), self.domain))
        self._weights = Exp3Set(interval((0, points)))
        self._tune()

    def _parameter(self, drawn: float | Fraction) -> float:
        point: float = self._net.item(int(drawn))
        return point

    def _learn_at(self, number: int, utility: Scalar) -> None:
        self._weights.set_edge(0, float(number) if number else None)
        self._weights.set_edge(1, number + 1.0 if number + 1 < len(self._net) else None)
        self._learn(utility)

    def _count(self, rounds: int) -> None:
        super()._count(rounds)
        # It waits for the end of a stretch of one rate, so a stated horizon keeps its net.
        if self.rounds > self._net_horizon and self.rounds.bit_count() == 1 and rounds:
            self._net_horizon = 8 * self.rounds - 1
            self._earlier.append(self._weights)
            self._start(net_size(8 * self.rounds - 1))

    def _default_rate(self) -> Number:
        return BANDIT_RATE(N=len(self._net), T=self._horizon)

    def _history(self) -> Sequence[Any]:
        stages = [*self._earlier, self._weights]
        numbers = [int(each.edge(t, 0) or 0) for each in stages for t in range(each.rounds)]  # type: ignore[arg-type]
        return self._drawn, numbers, self.utilities

    def _replay(self, history: Sequence[Any]) -> None:
        drawn, numbers, utilities = history
        for number, utility in zip(numbers, utilities, strict=True):
            self._learn_at(range(len(self._net)).index(number), utility)
        self._drawn = drawn
