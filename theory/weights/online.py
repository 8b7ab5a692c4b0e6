"""Exponential weights under full information, one round at a time: in floats, and exactly."""

from abc import abstractmethod
from itertools import accumulate

from theory.fast.accuracy import NARROWEST, float_slope, is_accurate
from theory.numbers import ONE, Number, Scalar, exact
from theory.piecewise import Utility
from theory.piecewise.domain import Point
from theory.weights.base import OnlineWeights
from theory.weights.exponential import ExponentialWeights
from theory.weights.float_tree import FloatTree
from theory.weights.history import History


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
        whole = not self._level_error and tree.variation < 2.0**53
        error = 0.0 if whole else 2 * self._level_error + tree.rounding
        return tree.narrowest >= NARROWEST and is_accurate(tree.slope, error, tree.variation)

    def set_slope(self, slope: Number) -> None:
        self.tree.set_slope(float_slope(slope))

    def read(self) -> tuple[float, float, float]:
        self._summary, self._events, self._count = self.history.jumps(self.history.learned)
        low, high = self._summary[2:4]
        if not self._count:
            return low, high, 0.0
        levels = [0.0, *accumulate(self._events["jump"][: self._count].tolist())]  # have no offset
        return low, high, max(levels) - min(levels)

    def update(self) -> None:
        first, _, _, _, error, _, _, _ = self._summary
        self._first += first
        self._payoff = self._payoff + first + self.tree.add(self._events, self._count)
        self._level_error += error if self._count else 0.0
        self.history.learned += 1


class ExactWeights(FullWeights):
    """Takes over after some rounds, with the payoff that was earned in them."""

    weights: ExponentialWeights[Utility, Point]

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
