"""Critical values in floats, with error bounds, and the ties that floats can prove.

A pair is (v_i, v_j, s_i, s_j) with s_i < s_j. `noise` bounds the relative error with which the
floats stand for the true numbers; when it is zero they are the true numbers.
"""

import math

from theory.fast.compiling import ROUNDING, lean
from theory.fast.double_double import excess, log_ratio, two_product

Pair = tuple[float, float, float, float]
Located = tuple[float, float]  # a number, and a bound on its error
NO_PAIR: Pair = (math.nan, math.nan, math.nan, math.nan)

# Two quotients of differences, two logarithms good to an ulp, and a division: 9 roundings.
CROSSING_ERROR = 16 * ROUNDING
DOUBLE_DOUBLE_ERROR = 2.0**-96  # two logarithms good to 2^-99, and their quotient
# Within this range, no product of two overflows or underflows.
SMALLEST, LARGEST = 2.0**-300, 2.0**300


@lean
def crossing(pair: Pair, noise: float) -> tuple[float, float]:
    """ln(v_j / v_i) / ln(s_j / s_i) and a bound on its error, which is zero if it is exact."""
    small_value, large_value, small_size, large_size = pair
    if small_value == large_value:
        return 0.0, 0.0
    if not noise and same_ratio(small_value, large_value, small_size, large_size):
        return 1.0, 0.0
    rise = math.log1p(abs(large_value - small_value) / min(small_value, large_value))
    run = math.log1p((large_size - small_size) / small_size)
    rho = math.copysign(rise / run, large_value - small_value)
    if noise:
        error = CROSSING_ERROR * abs(rho) + 4 * noise * (1 + abs(rho)) / run
        return rho, error if run > 8 * noise else math.inf
    return rho, CROSSING_ERROR * abs(rho)


@lean
def sharpened(pair: Pair, rho: float, error: float) -> tuple[float, float]:
    """The low part of a crossing as a double-double, and its error. NO_PAIR has none."""
    if not error or math.isnan(pair[0]):
        return 0.0, error
    rise, run = log_ratio(pair[1], pair[0]), log_ratio(pair[3], pair[2])
    return excess(rise, run, rho), DOUBLE_DOUBLE_ERROR * abs(rho)


@lean
def distance(a: Pair, at_a: Located, b: Pair, at_b: Located) -> Located:
    """The crossing of b less that of a, in double-doubles, and a bound on its error."""
    a_tail, a_error = sharpened(a, at_a[0], at_a[1])
    b_tail, b_error = sharpened(b, at_b[0], at_b[1])
    return (at_b[0] - at_a[0]) + (b_tail - a_tail), 2 * (a_error + b_error)


@lean
def same_crossing(a: Pair, b: Pair) -> bool:
    """Whether two exact pairs provably cross at one point. A pair of NaNs matches nothing.

    They may have the same ratios, or cross at one rational, or be like ln 2/ln 3 and ln 4/ln 9.
    """
    if a[0] == b[0] and a[1] == b[1] and a[2] == b[2] and a[3] == b[3]:
        return True
    if same_ratio(a[0], a[1], b[0], b[1]) and same_ratio(a[2], a[3], b[2], b[3]):
        return True
    if _exponent(a[2], a[3], a[0], a[1]) == _exponent(b[2], b[3], b[0], b[1]):
        return True
    return _exponent(a[2], a[3], b[2], b[3]) == _exponent(a[0], a[1], b[0], b[1])


@lean
def _exponent(a: float, b: float, c: float, d: float) -> float:
    """The small rational r with (a / b)^r = c / d, or NaN if none is proved."""
    a, b = _lowest_terms(a, b)
    c, d = _lowest_terms(c, d)
    if a == b or math.isnan(a + c):
        return math.nan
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
    """Coprime whole numbers below 2^53 in this ratio, or NaNs."""
    if not a + b < math.inf:
        return math.nan, math.nan
    shift = 53 - math.frexp(max(a, b))[1]
    a, b = math.ldexp(a, shift), math.ldexp(b, shift)
    if a != math.floor(a) or b != math.floor(b):
        return math.nan, math.nan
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
    return a * d == b * c and two_product(a, d)[1] == two_product(b, c)[1]
