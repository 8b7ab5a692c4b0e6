"""Exponential weights under full information, one round at a time: in floats, and exactly."""

from abc import abstractmethod
from typing import Any

import numpy as np

from theory.fast.accuracy import NARROWEST, float_slope, is_accurate
from theory.fast.compiling import compiled, lean
from theory.fast.steps import unpack
from theory.numbers import ONE, Number, Scalar, exact
from theory.piecewise import Utility
from theory.piecewise.domain import Point
from theory.weights.base import OnlineWeights
from theory.weights.exponential import ExponentialWeights
from theory.weights.float_tree import FloatTree, add_jumps
from theory.weights.history import History

_SKIMMED = 2**16  # rounds in one compiled call


class FullWeights(OnlineWeights):
    """Weights that see whole utilities. A round is `read`, and then learned by `update`."""

    @abstractmethod
    def read(self) -> tuple[Scalar, Scalar, Scalar]:
        """The lowest and the highest utility of the round that is waiting, and its range."""

    @abstractmethod
    def update(self) -> None: ...

    @property
    @abstractmethod
    def payoff(self) -> Scalar:
        """The expected utility of all the rounds so far."""


class FloatWeights(FullWeights):
    def __init__(self, history: History, tree: type[FloatTree] = FloatTree) -> None:
        self.history = history
        self.weights = self.tree = tree(history.domain, history.edge)
        self._first = self._level_error = self._payoff = 0.0

    @property
    def payoff(self) -> float:
        return self._payoff

    @property
    def best_total(self) -> float:
        return self._first + self.tree.top

    @property
    def accurate(self) -> bool:
        tree = self.tree
        figures = self._level_error, tree.rounding, tree.variation
        return tree.narrowest >= NARROWEST and _holds(tree.slope, *figures)

    def set_slope(self, slope: Number) -> None:
        self.tree.set_slope(float_slope(slope))

    def read(self) -> tuple[float, float, float]:
        self._levels, self._events, self._count = self.history.jumps(self.history.learned)
        first, low, high, _ = self._levels
        return first + low, first + high, high - low

    def update(self) -> None:
        first, _, _, error = self._levels
        self._first += first
        self._payoff = self._payoff + first + self.tree.add(self._events, self._count)
        self._level_error += error if self._count else 0.0
        self.history.learned += 1

    def skim(self, stop: int, limits: tuple[float, float, int], used: float) -> tuple[float, int]:
        """Learns condensed rounds before `stop` as `update` would, up to one that needs more care.

        `limits` and the results are those of `_skim`.
        """
        history, tree = self.history, self.tree
        t = history.learned
        stop = min(stop, t + _SKIMMED)
        if t == stop:
            return used, 0
        steps = int(history.rounds["stop"][stop - 1]) - int(history.rounds["stop"][t])
        tree.reserve(steps + len(history.events), len(history.events))
        sums = [self._first, self._payoff, self._level_error, tree.variation, tree.rounding, used]
        figures = np.array(sums)
        history.learned, tree.cuts, varying = _skim(
            tree.nodes, tree.edges, tree.cuts, tree.leaves, tree.slope,
            history.rounds, history.steps, history.events, t, stop, limits, figures,
        )  # fmt: skip
        self._first, self._payoff, self._level_error, *sums = figures.tolist()
        tree.variation, tree.rounding, used = sums
        return used, varying


@lean
def _holds(slope: float, level_error: float, rounding: float, variation: float) -> bool:
    whole = not level_error and variation < 2.0**53
    return is_accurate(slope, 0.0 if whole else 2 * level_error + rounding, variation)


@compiled
def _skim(
    nodes: Any, edges: Any, cuts: int, leaves: Any, slope: float,
    rounds: Any, steps: Any, events: Any, start: int, stop: int, limits: Any, sums: Any,
) -> tuple[int, int, int]:  # fmt: skip
    """It stops before a round whose utility passes `top` in size, or whose squared range times
    `inverse` would take the last of the sums past 1, or that would be the `most`-th to vary.

    Returns the round that it has reached, the cuts, and how many of its rounds were not flat.
    """
    (top, inverse, most), varying = limits, 0
    for t in range(start, stop):
        begin, first = int(rounds[t - 1].stop) if t else 0, rounds[t].first
        count = int(rounds[t].stop) - begin
        low, high, error = unpack(steps, begin, begin + count, t, events)
        used = sums[5] + (high - low) * (high - low) * inverse
        if max(first + high, -first - low) > top or not used <= 1 or varying + 1 >= most:
            return t, cuts, varying
        unplaced, cuts, gain, variation, rounding = add_jumps(
            nodes, edges, cuts, events, count, count, leaves, slope
        )
        if unplaced:
            return t, cuts, varying
        sums[0], sums[1], sums[2] = sums[0] + first, sums[1] + first + gain, sums[2] + error
        sums[3], sums[4], sums[5] = sums[3] + variation, sums[4] + rounding, used
        varying += count > 0
        if not _holds(slope, sums[2], sums[4], sums[3]):
            return t + 1, cuts, varying
    return stop, cuts, varying


class ExactWeights(FullWeights):
    """Takes over after some rounds, with the payoff that was earned in them."""

    weights: ExponentialWeights[Utility, Point]
    exact = True

    def __init__(self, history: History, dimension: int, slope: Number, earned: Scalar) -> None:
        self.history, self._dimension = history, dimension
        self._waiting: Utility | None = None
        self._restart(slope, earned, list(map(history.utility, range(history.learned))))

    def _restart(self, slope: Number, earned: Scalar, utilities: list[Utility]) -> None:
        self._earned, self._start = exact(earned), len(utilities)
        self.weights = ExponentialWeights(slope, ONE, self.history.domain, self._dimension)
        self.weights.observe_all(utilities)

    @property
    def payoff(self) -> Number:
        return self._earned + self.weights.expected_payoff(self._start)

    @property
    def best_total(self) -> Number:
        return self.weights.total_utility().maximum()

    def set_slope(self, slope: Number) -> None:
        self._restart(slope, self.payoff, self.weights.utilities)

    def read(self) -> tuple[Number, Number, Number]:
        self._waiting = self.history.utility(self.history.learned)
        low, high = self._waiting.minimum(), self._waiting.maximum()
        return low, high, high - low

    def update(self) -> None:
        self.weights.observe(self._waiting or self.history.utility(self.history.learned))
        self.history.learned += 1
