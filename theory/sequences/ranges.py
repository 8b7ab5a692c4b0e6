"""How much the utilities of a sequence vary, and the default rate and scale that follow from it.

Hoeffding's lemma holds round by round, with each round's own range. So in Theorem 1 the sum V of
the squared ranges takes the place of T, and neither an offset nor a flat round matters.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from theory.numbers import ONE, Number, Scalar, exact, log, sqrt, total
from theory.numbers.rounding import shortened
from theory.weights.base import rate_and_scale


class Ranges(NamedTuple):
    lowest: Number  # of any round's utility
    highest: Number
    spread: Number  # no round's utility varies by more
    squares: Number  # V, or a little more
    varying: int  # the rounds whose utility is not flat

    @classmethod
    def of(cls, lows: Sequence[Any], highs: Sequence[Any], unit: Number = ONE) -> Ranges:
        """From each round's least and greatest utility, as exact multiples of a unit."""
        ranges = [high - low for low, high in zip(lows, highs, strict=True) if high != low]
        squares = [each * each for each in ranges]
        added = sum(squares) if set(map(type, squares)) <= {int} else total(*squares)
        extremes = (exact(x) * unit for x in (min(lows), max(highs), max(ranges, default=0)))
        lowest, highest, spread = extremes
        return cls(lowest, highest, spread, exact(added) * unit * unit, len(ranges))

    def settings(self, rate: Scalar | None, scale: Scalar | None) -> tuple[Number, Number]:
        """The rate and the scale, with None for a default."""
        unit = default_scale(self.lowest, self.highest) if scale is None else scale
        given, unit = rate_and_scale(rate or 0, unit)
        return self.tuned(default_rate(self.varying), unit) if rate is None else given, unit

    def tuned(self, rate: Number, scale: Number) -> Fraction:
        """A rate that is best for `varying` rounds of range 1, made the best for these ranges."""
        return shortened(rate * scale * sqrt(self.varying / self.squares) if self.varying else rate)


def default_rate(rounds: int) -> Fraction:
    """The rate that minimises Theorem 1's bound for a ball of radius 1 / T: √(8 ln T / T)."""
    from theory.bounds.theorem1 import BEST_RATE  # SymPy is slow to import

    return Fraction(float(BEST_RATE(A=log(max(rounds, 2)), T=max(rounds, 1))))


def default_scale(lowest: Scalar, highest: Scalar) -> Number:
    """The length of the shortest range that holds zero and every utility, or 1 if all are zero."""
    return exact(max(highest, 0)) - exact(min(lowest, 0)) or ONE
