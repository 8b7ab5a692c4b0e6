"""Lemma 1's two instances, and the adversary who plays them."""

from collections.abc import Sequence
from fractions import Fraction

from theory.bounds.lemma1 import CAPACITY, LEFT_ITEMS, RIGHT_ITEMS, Items
from theory.errors import InvalidInput
from theory.families.knapsack.exact import Knapsack


def left_instance(threshold: Fraction, gap: Fraction) -> Knapsack:
    """x: greedy earns 1 + Δ below the threshold, and 1 from there on."""
    return _instance(LEFT_ITEMS, threshold, gap)


def right_instance(threshold: Fraction, gap: Fraction) -> Knapsack:
    """x′: greedy earns 3Δ below the threshold, and 6Δ(2/3)^threshold from there on."""
    return _instance(RIGHT_ITEMS, threshold, gap)


def instance(coin: bool, threshold: Fraction, gap: Fraction) -> Knapsack:
    """x′ for a true coin, and x for a false one."""
    return (right_instance if coin else left_instance)(threshold, gap)


def thresholds(coins: Sequence[bool], *, printed: bool = False) -> list[Fraction]:
    """One threshold for each coin; a true coin plays x′ and moves the next threshold up.

    The step after round t is 2^−(t+1). As the lecture prints it, it is 1/4 after the first round
    and 2^−t after the others.
    """
    found, threshold = [], Fraction(1, 2)
    for t, coin in enumerate(coins, start=1):
        found.append(threshold)
        step = Fraction(1, 2 ** (max(t, 2) if printed else t + 1))
        threshold += step if coin else -step
    return found


def instances(coins: Sequence[bool], gap: Fraction) -> list[Knapsack]:
    """The repaired adversary's instances for these coins."""
    return [instance(*round, gap) for round in zip(coins, thresholds(coins), strict=True)]


def _instance(items: Items, threshold: Fraction, gap: Fraction) -> Knapsack:
    if not (0 < threshold < 1 and gap > 0):
        raise InvalidInput("Lemma 1 needs a threshold inside (0, 1) and a positive gap")
    values, sizes = (
        [formula(theta=threshold, Delta=gap) for formula in column]
        for column in zip(*items, strict=True)
    )
    return Knapsack(values, sizes, CAPACITY)
