"""Players to set against the adversary, and their exact expected regret.

A player's `payoff` is its expected total on one run, each round played before its coin is seen.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate, product
from typing import NamedTuple, Protocol

from theory.families.knapsack.exact import utility
from theory.lecture import adversary
from theory.numbers import Number, total
from theory.piecewise import Piecewise
from theory.weights.exponential import ExponentialWeights


class Round(NamedTuple):
    coin: bool
    threshold: Fraction
    utility: Piecewise


class Player(Protocol):
    def payoff(self, run: Sequence[Round]) -> Number: ...


@dataclass(frozen=True)
class ExponentialPlayer:
    """Exponential weights."""

    rate: Fraction

    def payoff(self, run: Sequence[Round]) -> Number:
        learner = ExponentialWeights(self.rate)
        return learner.observe_all(round.utility for round in run).expected_payoff()


@dataclass(frozen=True)
class FollowTheLeader:
    """Plays the least parameter that is best so far."""

    def payoff(self, run: Sequence[Round]) -> Number:
        utilities = [round.utility for round in run]
        pasts = accumulate(utilities[:-1], initial=Piecewise.constant(0))
        return total(*(u(past.best().lo) for u, past in zip(utilities, pasts, strict=True)))


@dataclass(frozen=True)
class AtThreshold:
    """Knows the adversary's rule, and plays the very threshold of each round."""

    def payoff(self, run: Sequence[Round]) -> Number:
        return total(*(round.utility(round.threshold) for round in run))


@dataclass(frozen=True)
class Scripted:
    """Any deterministic player: a play for each history of coins. A short script repeats."""

    plays: tuple[Fraction, ...]

    def payoff(self, run: Sequence[Round]) -> Number:
        earned, history = [], 0  # histories are numbered like the nodes of a binary heap
        for round in run:
            earned.append(round.utility(self.plays[history % len(self.plays)]))
            history = 2 * history + 1 + round.coin
        return total(*earned)


class AdversaryRuns:
    """All 2^T equally likely runs of the repaired adversary."""

    def __init__(self, rounds: int, gap: Fraction) -> None:
        @cache
        def played(coin: bool, threshold: Fraction) -> Round:
            return Round(coin, threshold, utility(adversary.instance(coin, threshold, gap)))

        self.runs = [
            list(map(played, coins, adversary.thresholds(coins)))
            for coins in product((False, True), repeat=rounds)
        ]
        sums = (Piecewise.sum([round.utility for round in run]) for run in self.runs)
        self._best = total(*(each.maximum() for each in sums))

    def expected_regret(self, player: Player) -> Number:
        return (self._best - total(*map(player.payoff, self.runs))) / len(self.runs)
