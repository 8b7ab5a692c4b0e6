import re
from enum import IntEnum
from fractions import Fraction

import mpmath
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from checks.display.closed_forms import closed_form
from checks.display.values import show, show_sides
from theory.errors import InvalidInput
from theory.families.knapsack.exact import Knapsack
from theory.numbers import exp, log, log_ratio, power, sqrt
from theory.piecewise import Piecewise

HALF = Fraction(1, 2)
Colour = IntEnum("Colour", "RED")


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (exp(1), "e ≈ 2.718281828"),
        ((1 + exp(1)) / 2, "(1 + e)/2 ≈ 1.859140914"),
        (log_ratio(Fraction(2), Fraction(3)), "ln 2 / ln 3 ≈ 0.6309297536"),
        (log(6) / sqrt(log(6)) + sqrt(4 * log(6)), "√(9·ln 6) ≈ 4.015698597"),
        (log(8) / log(2), "3"),
        (Fraction(-1, 2**54), "-1/2^54"),
        (10**40, "≈1.000000000e+40"),
        ([True, Colour.RED, 0.1, (1, HALF)], "[True, Colour.RED, 0.1, (1, 1/2)]"),
        (Piecewise([0, HALF, 1], [0, 1], [1, 0]), "{ρ on [0, 1/2); 1 on [1/2, 1]}"),
        (Knapsack([2, 1], [1, HALF], 1), "{capacity 1; items (value, size): (2, 1), (1, 1/2)}"),
    ],
)
def test_values_read_as_on_paper(value, text):
    assert show(value) == text


def test_endless_values_are_cut_short():
    loop = []
    loop += [loop] * 12
    for value in (loop, [list(range(99))] * 99, "x" * 10**6, 10**100_000):
        assert len(show(value)) <= 1001


def test_sides_get_the_digits_that_tell_them_apart():
    left, right = show_sides(exp(1), exp(1) + Fraction(1, 10**25))
    assert left.partition("≈")[2] != right.partition("≈")[2]


def calculated(formula):
    """The formula as a reader takes it: ln and √ hold the next number or bracket alone."""
    python = re.sub(r"\d+", r"mpf(\g<0>)", formula).replace("·", "*").replace("^", "**")
    python = re.sub(r"(ln |√)(mpf\(\d+\)|e)", r"\1(\2)", python).replace("√", "sqrt")
    with mpmath.workdps(60):
        return eval(python, vars(mpmath).copy())


def applied(operation, *operands):
    try:
        result = operation(*operands)
    except (InvalidInput, ZeroDivisionError):
        assume(False)
    assume(abs(float(result)) < 200)
    return result


UNARY = [exp, log, sqrt, lambda x: -x, lambda x: power(x, -2), lambda x: power(x, Fraction(2, 3))]
BINARY = [lambda a, b: a + b, lambda a, b: a - b, lambda a, b: a * b, lambda a, b: a / b, log_ratio]
RATIONALS = st.builds(Fraction, st.sampled_from([2, 3, 1, 5, 8, -3]), st.integers(1, 4))
NUMBERS = st.recursive(
    st.builds(applied, st.sampled_from(UNARY), RATIONALS),
    lambda inner: (
        st.builds(applied, st.sampled_from(UNARY), inner)
        | st.builds(applied, st.sampled_from(BINARY), inner | RATIONALS, inner)
    ),
    max_leaves=5,
)


@settings(max_examples=300)
@given(NUMBERS)
def test_a_closed_form_has_the_value_of_its_number(x):
    assume(formula := closed_form(x))
    assert float(calculated(formula)) == pytest.approx(float(x), rel=1e-12, abs=1e-40), formula
