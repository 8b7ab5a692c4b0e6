"""Lemma 1's two instances, and the adversary who plays them."""

from collections.abc import Sequence
from fractions import Fraction

from theory.errors import InvalidInput
from theory.knapsack import Knapsack
from theory.numbers import power


def left_instance(threshold: Fraction, gap: Fraction) -> Knapsack:
    """x: greedy earns 1 + Δ below the threshold, and 1 from there on."""
    _check(threshold, gap)
    return Knapsack([1 + gap, 1], [1, power(1 + gap, -1 / threshold)], 1)


def right_instance(threshold: Fraction, gap: Fraction) -> Knapsack:
    """x′: greedy earns 3Δ below the threshold, and 6Δ(2/3)^threshold from there on."""
    _check(threshold, gap)
    small, half = 3 * gap * power(Fraction(2, 3), threshold), Fraction(1, 2)
    return Knapsack([3 * gap, small, small], [Fraction(3, 4), half, half], 1)


def thresholds(coins: Sequence[bool], *, printed: bool = False) -> list[Fraction]:
    """One threshold for each coin; a true coin plays x′ and moves the next threshold up.

    The step after round t is 2^−(t+1), or 2^−t as the lecture prints it.
    """
    found = []
    threshold, step = Fraction(1, 2), Fraction(1, 2 if printed else 4)
    for coin in coins:
        found.append(threshold)
        threshold += step if coin else -step
        step /= 2
    return found


def instances(coins: Sequence[bool], gap: Fraction) -> list[Knapsack]:
    """The repaired adversary's instances for these coins."""
    return [
        (right_instance if coin else left_instance)(threshold, gap)
        for coin, threshold in zip(coins, thresholds(coins), strict=True)
    ]


def _check(threshold: Fraction, gap: Fraction) -> None:
    if not (0 < threshold < 1 and gap > 0):
        raise InvalidInput("Lemma 1 needs a threshold inside (0, 1) and a positive gap")
