"""Numbers held as the sum of two floats, which is good to about 100 bits.

A sum errs by less than 2^-103 of the sizes of its terms, and a product by 2^-103 of itself. Nothing
here guards against overflow or underflow.
"""

import math
from fractions import Fraction

import numpy as np

from theory.fast.compiling import lean

DoubleDouble = tuple[float, float]


def _nearest(x: Fraction) -> DoubleDouble:
    return float(x), float(x - Fraction(float(x)))


_LN_2 = _nearest(sum((Fraction(1, k * 2**k) for k in range(1, 120)), Fraction(0)))
# The series of 2 atanh(z) / z in z², last term first. For |z| < 0.172 the rest is below 2^-106.
_SERIES = np.array([_nearest(Fraction(2, odd)) for odd in range(39, 0, -2)])


@lean
def two_sum(a: float, b: float) -> DoubleDouble:
    """a + b, exactly (Knuth's sum)."""
    rounded = a + b
    taken = rounded - a
    return rounded, (a - (rounded - taken)) + (b - taken)


@lean
def two_product(a: float, b: float) -> DoubleDouble:
    """a · b, exactly (Dekker's product)."""
    a_high, b_high = _high_half(a), _high_half(b)
    a_low, b_low = a - a_high, b - b_high
    return a * b, ((a_high * b_high - a * b) + a_high * b_low + a_low * b_high) + a_low * b_low


@lean
def _high_half(x: float) -> float:
    shifted = x * (2.0**27 + 1)
    return shifted - (shifted - x)


@lean
def add(a: DoubleDouble, b: DoubleDouble) -> DoubleDouble:
    head, tail = two_sum(a[0], b[0])
    return two_sum(head, tail + (a[1] + b[1]))


@lean
def multiply(a: DoubleDouble, b: DoubleDouble) -> DoubleDouble:
    head, tail = two_product(a[0], b[0])
    return two_sum(head, tail + (a[0] * b[1] + a[1] * b[0]))


@lean
def excess(a: DoubleDouble, b: DoubleDouble, near: float) -> float:
    """a / b − near, for a float `near` that is close to the quotient."""
    return add(a, multiply(b, (-near, 0.0)))[0] / b[0]


@lean
def log_ratio(a: float, b: float) -> DoubleDouble:
    """ln(a / b) for positive floats, to within 2^-99 of itself."""
    doublings = round(math.log2(a / b))
    b = math.ldexp(b, doublings)
    near = (a - b) / (a + b)  # the difference is exact, as a and b are now within a factor of two
    z = near, excess((a - b, 0.0), two_sum(a, b), near)
    square, series = multiply(z, z), (0.0, 0.0)
    for term in _SERIES:
        series = add(multiply(series, square), (term[0], term[1]))
    return add(multiply(series, z), multiply(_LN_2, (float(doublings), 0.0)))
