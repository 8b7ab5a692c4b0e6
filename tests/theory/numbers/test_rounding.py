"""Decimals are correctly rounded, and simple points lie where they should."""

from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from theory import decimal, exp, log, sqrt
from theory.numbers.rounding import between, dyadic_grid, magnitude

positive = st.builds(
    lambda top, bottom, zeros: Fraction(top, bottom) * Fraction(10) ** zeros,
    st.integers(1, 10**20),
    st.integers(1, 1000),
    st.integers(-60, 5),
)


@pytest.mark.parametrize(
    ("number", "digits", "text"),
    [
        (0, 17, "0"),
        (log(4) - 2 * log(2), 17, "0"),
        (log(3) / log(9), 17, "0.5"),
        (100, 2, "100"),
        (Fraction(-2, 3), 3, "-0.667"),
        (Fraction(9996, 10000), 3, "1"),
        (Fraction(1, 3 * 10**40), 3, "3.33e-41"),
        (sqrt(2) * 1000, 3, "1414.214"),
        (log(2), 30, "0.693147180559945309417232121458"),
        (exp(-(10**6)), 5, "3.2968e-434295"),
        (Fraction(1, 8) + sqrt(2) / 10**90, 2, "0.13"),
        (Fraction(1, 8) - sqrt(2) / 10**90, 2, "0.12"),
    ],
)
def test_known_decimals(number, digits, text):
    assert decimal(number, digits) == text


@given(positive, st.integers(1, 25))
def test_a_decimal_is_within_half_a_unit_of_its_last_place(x, digits):
    unit = Fraction(1, 10**digits)
    while x < unit * 10 ** (digits - 1):
        unit /= 10
    shown = Fraction(Decimal(decimal(x, digits)))
    assert abs(shown - x) <= unit / 2
    assert shown % unit == 0


@given(positive, st.sampled_from([0, -1, log(2), Fraction(1, 3)]), st.integers(0, 70))
def test_points_inside_an_interval_of_any_width(width, lo, bits):
    hi = lo + width
    assert Fraction(2) ** (magnitude(width) - 2) < width < Fraction(2) ** (magnitude(width) + 1)
    assert lo + width / 4 < between(lo, hi) < hi - width / 4
    multiples, step = dyadic_grid(lo, hi, bits)
    assert multiples.stop - multiples.start > 2**bits
    assert (multiples.start - 1) * step < lo <= multiples.start * step
    assert (multiples.stop - 1) * step < hi <= multiples.stop * step


@given(
    st.integers(-(10**20), 10**20) | st.sampled_from([5, 15, 999, 9995]),
    st.sampled_from([1, 3, 8, 1000, 7 * 10**30, 10**700]),
    st.sampled_from([1, 2, 3, 17, 35, 60]),
)
def test_a_rational_in_disguise_is_rounded_as_that_rational(top, bottom, digits):
    number = Fraction(top, bottom)
    assert decimal(number / 2 * (log(4) / log(2)), digits) == decimal(number, digits)
