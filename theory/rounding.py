"""From exact numbers to short ones: decimals to print, and simple points inside an interval."""

from decimal import Decimal
from fractions import Fraction
from math import ceil, floor, log10

from theory.numbers import Number, Scalar, accurate_ball, exact, sign

_MAX_EXPONENT = 100_000  # past 2 to this power, a number is printed from its ball


def magnitude(x: Number) -> int:
    """The binary exponent of a non-zero x: 2^(e − 2) < |x| < 2^(e + 1)."""
    mantissa, exponent = accurate_ball(x, 8).mid().man_exp()
    return int(exponent) + mantissa.bit_length()


def decimal(x: Scalar, digits: int = 17) -> str:
    """x correctly rounded to this many significant digits, or decimal places if it is above 1."""
    x = exact(x)
    if sign(x) <= 0:
        return "-" + decimal(-x, digits) if x else "0"
    if abs(magnitude(x)) > _MAX_EXPONENT:
        return accurate_ball(x, 4 * digits + 8).str(digits, radius=False)
    places = digits + max(0, floor(-(magnitude(x) + 1) * log10(2)))
    while x * 10**places < 10 ** (digits - 1):
        places += 1
    figures = Decimal(floor(x * 10**places + Fraction(1, 2))).as_tuple().digits
    while places and figures[-1] == 0:
        figures, places = figures[:-1], places - 1
    return str(Decimal((0, figures, -places))).lower()


def dyadic_grid(lo: Number, hi: Number, bits: int) -> tuple[range, Fraction]:
    """A power of two as a step, and the more than 2^bits multiples of it that lie in [lo, hi)."""
    step = Fraction(2) ** (magnitude(hi - lo) - bits - 3)
    return range(ceil(lo / step), ceil(hi / step)), step


def between(lo: Number, hi: Number) -> Fraction:
    """A short rational strictly between lo and hi, near the middle."""
    multiples, step = dyadic_grid(lo, hi, 2)
    return (multiples.start + multiples.stop) // 2 * step
