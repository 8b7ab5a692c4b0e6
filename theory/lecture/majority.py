"""Randomized weighted majority, the finite ancestor of continuous exponential weights."""

from collections.abc import Sequence
from fractions import Fraction


def weighted_majority(rounds: Sequence[Sequence[bool]], penalty: Fraction) -> list[list[Fraction]]:
    """The chance of following each expert, before each round and after the last.

    A round says which experts were right. A mistake multiplies an expert's weight by `penalty`.
    """
    history = [[Fraction(1)] * len(rounds[0])]
    for round in rounds:
        experts = zip(history[-1], round, strict=True)
        history.append([weight if right else weight * penalty for weight, right in experts])
    return [[weight / sum(weights) for weight in weights] for weights in history]
