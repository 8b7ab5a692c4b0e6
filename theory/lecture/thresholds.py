"""Threshold functions, and a deterministic sequence of them that is as dispersed as can be."""

from fractions import Fraction

from theory.errors import InvalidInput
from theory.piecewise import Piecewise


def step_at(threshold: Fraction) -> Piecewise:
    """0 below a threshold in [0, 1), and 1 from there on."""
    return Piecewise([0, threshold, 1], [0, 1]) if threshold else Piecewise.constant(1)


def digits(number: int, base: int) -> list[int]:
    """The digits of a natural number, lowest first."""
    if base < 2 or number < 0:
        raise InvalidInput(f"{number} has no digits in base {base}")
    found = []
    while number:
        number, digit = divmod(number, base)
        found.append(digit)
    return found


def van_der_corput(rounds: int, base: int = 2) -> list[Fraction]:
    """The numbers 0, 1, 2, … with their digits mirrored at the point: 0, 1/2, 1/4, 3/4, 1/8, …"""
    return [
        sum((Fraction(digit, base**i) for i, digit in enumerate(digits(t, base), 1)), Fraction(0))
        for t in range(rounds)
    ]
