"""Critical values in floats, with error bounds, and the ties that floats can prove.

A pair is (v_i, v_j, s_i, s_j) with s_i < s_j. `noise` bounds the relative error with which the
floats stand for the true numbers; when it is zero they are the true numbers.
"""

import math

from theory.fast.compiling import ROUNDING, lean

Pair = tuple[float, float, float, float]

# Two quotients of differences, two logarithms good to an ulp, and a division: 9 roundings.
CROSSING_ERROR = 16 * ROUNDING
# Within this range, no product below overflows or underflows.
SMALLEST, LARGEST = 2.0**-300, 2.0**300


@lean
def crossing(pair: Pair, noise: float) -> tuple[float, float]:
    """ln(v_j / v_i) / ln(s_j / s_i) and a bound on its error, which is zero if it is exact."""
    small_value, large_value, small_size, large_size = pair
    rise = math.log1p(abs(large_value - small_value) / min(small_value, large_value))
    run = math.log1p((large_size - small_size) / small_size)
    rho = math.copysign(rise / run, large_value - small_value)
    if noise and rho:
        error = CROSSING_ERROR * abs(rho) + 4 * noise * (1 + abs(rho)) / run
        return rho, error if run > 8 * noise else math.inf
    if abs(rho - 1) < 1e-9 and same_ratio(small_value, large_value, small_size, large_size):
        return 1.0, 0.0
    return rho, CROSSING_ERROR * abs(rho)


@lean
def same_crossing(a: Pair, b: Pair) -> bool:
    """Whether two exact pairs have the same two ratios. A pair of NaNs matches nothing."""
    return same_ratio(a[0], a[1], b[0], b[1]) and same_ratio(a[2], a[3], b[2], b[3])


@lean
def same_ratio(a: float, b: float, c: float, d: float) -> bool:
    """Whether a / b = c / d exactly."""
    return a * d == b * c and _product_error(a, d) == _product_error(b, c)


@lean
def _product_error(a: float, b: float) -> float:
    """What rounding takes from a · b, exactly (Dekker's product)."""
    a_high, b_high = _high_half(a), _high_half(b)
    a_low, b_low = a - a_high, b - b_high
    return ((a_high * b_high - a * b) + a_high * b_low + a_low * b_high) + a_low * b_low


@lean
def _high_half(x: float) -> float:
    shifted = x * (2.0**27 + 1)
    return shifted - (shifted - x)
