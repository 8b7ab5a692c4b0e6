"""`Weights`, and the one fall-back from floats to exact numbers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Generic, TypeVar

from theory.errors import InvalidInput
from theory.numbers import Number, Scalar, exact
from theory.piecewise import Piecewise
from theory.piecewise.domain import Point


class Weights(ABC):
    """A distribution over the parameters."""

    @abstractmethod
    def draw(self, random: Random) -> Point: ...

    @abstractmethod
    def density(self) -> Piecewise:
        """The density of a draw, if that is a step function of one parameter."""


class OnlineWeights(Weights):
    """Weights that follow a learner's rounds, in floats or exactly.

    A step that floats cannot take raises OverflowError, and leaves the rounds before it intact.
    """

    weights: Weights  # the tree or the integrator that holds them
    exact = False

    def draw(self, random: Random) -> Point:
        return self.weights.draw(random)

    def density(self) -> Piecewise:
        return self.weights.density()

    @property
    def accurate(self) -> bool:
        """Whether rounding has moved no weight by more than a few parts in a million."""
        return True

    @abstractmethod
    def set_slope(self, slope: Number) -> None:
        """Sets rate / scale."""


_W = TypeVar("_W", bound=OnlineWeights)
_T = TypeVar("_T")


class Fallback(Generic[_W]):
    """`current` is the float weights while they are accurate, and from then on exact ones.

    `successor` builds the next weights from the rounds that have been learned. It may offer floats
    of another kind before the exact ones.
    """

    def __init__(self, floats: _W, successor: Callable[[], _W]) -> None:
        self.current, self.in_floats, self._successor = floats, True, successor

    def step(self, change: Callable[[_W], _T]) -> _T:
        """Changes the weights, on exact numbers if floats cannot."""
        try:
            result = change(self.current)
        except OverflowError:
            if self.current.exact:
                raise
            self._fall()
            return self.step(change)
        if not self.current.accurate:
            self._fall()
        return result

    def _fall(self) -> None:
        self.current, self.in_floats = self._successor(), False
        if not self.current.accurate:
            self._fall()


def rate_and_scale(rate: Scalar, scale: Scalar) -> tuple[Number, Number]:
    """The two as exact numbers, once they are known to make sense."""
    rate, scale = exact(rate), exact(scale)
    if rate < 0 or scale <= 0:
        raise InvalidInput("the rate must not be negative, and the scale must be positive")
    return rate, scale
