"""How a default rate follows the utilities online, whatever their unit and their offset."""

import math
from fractions import Fraction

from theory.numbers import Number, Scalar, exact, sqrt
from theory.numbers.rounding import shortened

# Irrational, so that rounds of equal range never put a sum on a threshold, where rounding decides.
_GROWTH = math.sqrt(3)
_WIDENING = 2**0.125


class SquaredRanges:
    """Under full information. `budget` is at least V, the sum of the rounds' squared ranges.

    The slope is tuned for the budget, and never rises, as the bound requires.
    """

    def __init__(self) -> None:
        self.budget, self.used = Fraction(0), 0.0  # V is this share of the budget
        self.inverse = math.inf  # of the budget, if a float can hold it
        self._slope: Fraction | None = None

    def add(self, spread: Scalar) -> bool:
        """Counts a round that is not flat. Returns whether the budget has grown."""
        if isinstance(spread, float) and self.inverse < math.inf:
            share = spread * spread * self.inverse
        else:
            square = shortened(exact(spread)) ** 2
            share = float(square / self.budget) if square < self.budget else math.inf
        if self.used + share <= 1:
            self.used += share
            return False
        squares = Fraction(self.used) * self.budget + shortened(exact(spread)) ** 2
        self.budget, self.used = shortened(squares * Fraction(_GROWTH)), 1 / _GROWTH
        self.inverse = float(1 / self.budget) if 1e-200 < self.budget < 1e200 else math.inf
        return True

    def slope(self, rate: Number, horizon: int) -> Fraction | None:
        """From the best rate for so many rounds of range 1. None while all rounds are flat."""
        if self.budget:
            tuned = shortened(rate * sqrt(horizon / self.budget))
            self._slope = min(tuned, self._slope or tuned)
        return self._slope


class Extremes:
    """Under partial feedback: the least and the greatest utility that a learner has earned."""

    def __init__(self) -> None:
        self.lowest, self.highest, self._range = math.inf, -math.inf, 0.0

    def add(self, utility: float) -> bool:
        """Returns whether the range has grown enough to tune again."""
        if self.lowest <= utility <= self.highest:
            return False
        self.lowest, self.highest = min(self.lowest, utility), max(self.highest, utility)
        if grown := self.highest - self.lowest > max(_WIDENING * self._range, 1e-100):
            self._range = self.highest - self.lowest
        return grown

    def slope(self, rate: Number, horizon: int) -> Fraction | None:
        return shortened(rate / Fraction(self._range)) if self._range else None
