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
    """Whether two exact pairs provably cross at one point. A pair of NaNs matches nothing.

    They may have the same ratios, or cross at one rational, or be like ln 2/ln 3 and ln 4/ln 9.
    """
    if same_ratio(a[0], a[1], b[0], b[1]) and same_ratio(a[2], a[3], b[2], b[3]):
        return True
    if _exponent(a[2], a[3], a[0], a[1]) == _exponent(b[2], b[3], b[0], b[1]):
        return True
    return _exponent(a[2], a[3], b[2], b[3]) == _exponent(a[0], a[1], b[0], b[1])


@lean
def _exponent(a: float, b: float, c: float, d: float) -> float:
    """The small rational r with (a / b)^r = c / d for whole numbers, or NaN if none is proved."""
    for x in (a, b, c, d):
        if not (x < 2.0**53 and x == math.floor(x)):
            return math.nan
    if a == b:
        return math.nan
    a, b = _lowest_terms(a, b)
    c, d = _lowest_terms(c, d)
    near = math.log(c / d) / math.log1p((a - b) / b)
    if near < 0:
        c, d = d, c
    for q in range(1, 9):
        p = round(min(abs(near), 64) * q)
        if _same_base(a, q, c, p) and _same_base(b, q, d, p):
            return math.copysign(p / q, near)
    return math.nan


@lean
def _lowest_terms(a: float, b: float) -> tuple[float, float]:
    divisor = math.gcd(int(a), int(b))
    return a / divisor, b / divisor


@lean
def _same_base(x: float, m: int, y: float, n: int) -> bool:
    """Whether x = g^m and y = g^n for a whole g. Whole powers below 2^53 are exact."""
    base = float(round(x ** (1 / m)))
    return base**m == x and base**n == y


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
