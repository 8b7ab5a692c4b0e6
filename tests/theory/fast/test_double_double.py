"""Double-doubles against mpmath at 400 bits, and the bounds that rest on them."""

import math
from fractions import Fraction

import mpmath
import numba
from hypothesis import assume, given
from hypothesis import strategies as st

from theory.fast import crossings, double_double

numbers = st.builds(math.ldexp, st.floats(1, 2), st.integers(-8, 8) | st.integers(-299, 298))
# Far apart, or so close that their ratio has few bits left.
couples = st.tuples(numbers, numbers) | st.builds(
    lambda x, ulps: (x, x + ulps * math.ulp(x)), numbers, st.integers(1, 2**40)
)


def ln(a, b):
    return mpmath.log(mpmath.mpf(a) / b)


@numba.njit
def compiled_log_ratio(a, b):
    return double_double.log_ratio(a, b)


@given(numbers, numbers, st.sampled_from((1, -1)))
def test_sums_and_products_lose_nothing(a, b, sign):
    b *= sign
    assert sum(map(Fraction, double_double.two_sum(a, b))) == Fraction(a) + Fraction(b)
    assert sum(map(Fraction, double_double.two_product(a, b))) == Fraction(a) * Fraction(b)


@given(couples)
def test_a_logarithm_is_as_good_as_it_says(couple):
    head, tail = double_double.log_ratio(*couple)
    with mpmath.workprec(400):
        assert abs(ln(*couple) - head - tail) <= abs(head) * 2.0**-99


def test_compiling_changes_no_rounding():
    for a, b in ((3.0, 2.0), (0.1, 0.3), (1.4142, 1.0), (1e80, 7e-80), (1 + 2**-52, 1.0)):
        assert compiled_log_ratio(a, b) == double_double.log_ratio(a, b)


@given(couples, couples)
def test_a_crossing_is_within_its_error_before_and_after_sharpening(values, sizes):
    assume(sizes[0] != sizes[1])
    pair = (*values, *sorted(sizes))
    rho, error = crossings.crossing(pair, 0.0)
    tail, left = crossings.sharpened(pair, rho, error)
    with mpmath.workprec(400):
        truth = ln(pair[1], pair[0]) / ln(pair[3], pair[2])
        assert abs(truth - rho) <= error + 2.0**-390
        assert abs(truth - rho - tail) <= left + 2.0**-390 <= abs(rho) * 2.0**-90 + 2.0**-390
