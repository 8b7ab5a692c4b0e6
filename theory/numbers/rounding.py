"""From exact numbers to short ones: decimals to print, and simple points inside an interval."""

from decimal import Decimal
from fractions import Fraction
from math import ceil, log10

from theory.numbers import Number, Scalar, accurate_ball, exact

_MAX_EXPONENT = 100_000  # past 2 to this power, a number is printed from its ball


def magnitude(x: Number) -> int:
    """The binary exponent of a non-zero x: 2^(e − 2) < |x| < 2^(e + 1)."""
    mantissa, exponent = accurate_ball(x, 8).mid().man_exp()
    return int(exponent) + mantissa.bit_length()


def decimal(x: Scalar, digits: int = 17) -> str:
    """x correctly rounded to this many significant digits, or decimal places if it is above 1."""
    x = exact(x)
    if isinstance(x, Fraction):
        top, bottom = x.as_integer_ratio()
        if abs(top.bit_length() - bottom.bit_length()) <= _MAX_EXPONENT:
            return _ratio(top, bottom, digits)
    near = accurate_ball(x, 4 * digits + 16)
    middle, exponent = map(int, near.mid().man_exp())
    if abs(size := exponent + middle.bit_length()) > _MAX_EXPONENT:
        return near.str(digits, radius=False)
    if size > 8:  # the digits are decimal places
        near = accurate_ball(x, 4 * digits + 16 + size)
        middle, exponent = map(int, near.mid().man_exp())
    radius, radius_exponent = map(int, near.rad().man_exp())
    least = min(exponent, radius_exponent, 0)
    middle, radius = middle << (exponent - least), radius << (radius_exponent - least)
    inner, outer = (_ratio(abs(middle) + side * radius, 1 << -least, digits) for side in (-1, 1))
    if inner != outer and 2 * abs(x) < Fraction(Decimal(inner)) + Fraction(Decimal(outer)):
        outer = inner
    return f"-{outer}" if middle < 0 else outer


def _ratio(top: int, bottom: int, digits: int) -> str:
    if top <= 0:
        return "-" + _ratio(-top, bottom, digits) if top else "0"
    places = digits + max(0, int((bottom.bit_length() - top.bit_length() - 1) * log10(2)))
    while (scaled := top * 10**places) < bottom * 10 ** (digits - 1):
        places += 1
    figures = str(Decimal((2 * scaled + bottom) // (2 * bottom)))  # `str` refuses a long integer
    zeros = min(places, len(figures) - len(figures.rstrip("0")))
    return str(Decimal(f"{figures[: len(figures) - zeros]}e{zeros - places}")).lower()


def shortened(x: Number) -> Fraction:
    """x to about the 53 bits of a float, at any magnitude."""
    unit = Fraction(2) ** magnitude(x) if x else Fraction(1)
    return Fraction(float(x / unit)) * unit


def dyadic_grid(lo: Number, hi: Number, bits: int) -> tuple[range, Fraction]:
    """A power of two as a step, and the more than 2^bits multiples of it that lie in [lo, hi)."""
    step = Fraction(2) ** (magnitude(hi - lo) - bits - 3)
    return range(ceil(lo / step), ceil(hi / step)), step


def between(lo: Number, hi: Number) -> Fraction:
    """A short rational strictly between lo and hi, near the middle."""
    multiples, step = dyadic_grid(lo, hi, 2)
    return (multiples.start + multiples.stop) // 2 * step


def generic_between(lo: Number, hi: Number) -> Fraction:
    """A rational in the interval with too many digits to be a tie by chance."""
    multiples, step = dyadic_grid(lo, hi, 40)
    return (multiples.start + (multiples.stop - multiples.start) * 618_034 // 10**6 | 1) * step
