"""A second opinion on Lemma 1 and the adversary, in the arithmetic of `theory.reference`.

Irrational sizes and values are rounded to its precision, which suits short thresholds only.
"""

from collections.abc import Sequence
from fractions import Fraction

from theory import reference
from theory.reference import Steps

Instance = tuple[list[Fraction], list[Fraction], Fraction]  # values, sizes and capacity

_ONE, _HALF = Fraction(1), Fraction(1, 2)


def left_instance(threshold: Fraction, gap: Fraction) -> Instance:
    return [1 + gap, _ONE], [_ONE, _power(1 + gap, -1 / threshold)], _ONE


def right_instance(threshold: Fraction, gap: Fraction) -> Instance:
    small = 3 * gap * _power(Fraction(2, 3), threshold)
    return [3 * gap, small, small], [Fraction(3, 4), _HALF, _HALF], _ONE


def printed_thresholds(coins: Sequence[bool]) -> list[Fraction]:
    found = [_HALF, Fraction(3 if coins[0] else 1, 4)]
    for t in range(2, len(coins)):
        found.append(found[-1] + Fraction(1 if coins[t - 1] else -1, 2**t))
    return found[: len(coins)]


def utilities(coins: Sequence[bool], gap: Fraction) -> list[Steps]:
    """The repaired adversary, who halves the interval that has won every round so far."""
    found, lo, hi = [], Fraction(0), _ONE
    for coin in coins:
        middle = (lo + hi) / 2
        found.append(reference.utility(*(right_instance if coin else left_instance)(middle, gap)))
        lo, hi = (middle, hi) if coin else (lo, middle)
    return found


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    return reference.rational(reference.real(base) ** reference.real(exponent))
