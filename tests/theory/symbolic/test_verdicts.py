"""What one case of a claim comes to, on code with floats, NumPy and other libraries in it."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis.errors import UnsatisfiedAssumption

from checks.deciding.evaluation import estimate, evaluate
from theory import Undecided

SOURCE = """
import mpmath, sympy
from hypothesis import strategies as st
from checks import *

def checked(x):
    assert x < 1, "too large"
    return x

@claim("mine", {{"x": st.none()}})
def mine(x):
    {}
"""
SIXTHS = np.array([1, 2, 3]) / 6


@pytest.fixture
def outcome(module):
    return lambda body, x: evaluate(module(SOURCE.format(body)).mine, {"x": x})


@pytest.mark.parametrize(
    ("body", "x", "holds"),
    [
        ("return at_most(3 * x, 0.3)", 0.1, True),
        ("return x == 0.30000000000000004", 0.1 + 0.2, True),
        ("return at_least(1 - np.exp(-x), 1)", 40, False),
        ("return at_most(np.exp(3 * x), np.exp(x))", 1000, False),
        ("return at_most(x, 1 / 4)", 1 / 3, False),
        ("return at_most(x.max(), 0.4)", SIXTHS, False),
        ("return at_most([1, 5], [2, 4])", 0, False),
        ("return less_than(x, 0.6) & at_least((1, 2), x[:2])", SIXTHS, True),
        ("return equal(x, x[:2])", SIXTHS, False),
        ("return x * 2 > x", SIXTHS, True),
        ("return at_most(t := np.arange(1, x), 2 * np.sqrt(t))", 10**6, False),
        ("return at_most(np.sum(np.arange(1, x) ** -0.5), 2 * np.sqrt(x))", 10**6, True),
        ("return equal(np.sqrt(np.arange(x))[-1] ** 2, x - 1)", 21_000, True),
        ("return sympy.log(x) / sympy.log(27) == sympy.log(2) / sympy.log(3)", 8, True),
        ("return at_most(mpmath.sqrt(x) ** 2, x)", 2, True),
        ("assert math.sqrt(x) ** 2 == x", 2, True),
        ("assert x * x <= 3\n    return True", 2, False),
        ("checked(x)", 2, False),
        ("np.testing.assert_allclose(x, 1, atol=0.5)", 2, False),
        ("np.i0(x)\n    return at_most(x, 1)", 2, False),
    ],
)
def test_a_case_is_decided_over_the_reals(outcome, body, x, holds):
    assert outcome(body, x).holds == holds


@pytest.mark.parametrize(
    ("body", "x"),
    [
        ("return at_least(3 * x, 1)", 1 / 3),
        ("return equal(x.sum(), 1)", SIXTHS),
        ("return x.sum() == 1", SIXTHS),
        ("return all(abs(row.sum()) >= 1 for row in (x, -x))", SIXTHS),
        ("return all_of(at_most(i, -1) for i in range(x))", 0),
        ("return at_most(np.arange(x), -1)", 0),
        ("for i in range(x):\n        assert i < 0", 0),
    ],
)
def test_a_case_that_rests_on_a_last_bit_or_compares_nothing_does_not_count(outcome, body, x):
    with pytest.raises(UnsatisfiedAssumption):
        outcome(body, x)


@pytest.mark.parametrize(
    "body",
    [
        "return at_most(np.i0(x), 1)",
        "return at_most(int(np.i0(x)), 1)",
        "return [True, False][np.i0(x) > 1]",
        "return np.argmax([0, np.i0(x)]) == 0",
        "return at_most(np.i0(x), np.i0(-x))",
        "return np.histogram([x / 7], [0, 0.2, 1])[0][0] == 1",
    ],
)
def test_a_float_that_cannot_be_followed_decides_no_refutation_or_close_call(outcome, body):
    with pytest.raises(Undecided, match=r"numpy\.\w+ \(mine_\d+\.py:17\)"):
        outcome(body, 2)


def test_far_from_a_tie_such_a_float_passes_and_is_named(outcome):
    assert outcome("return at_most(np.i0(x), 9)", 2).unfollowed.startswith("numpy.i0")


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("return checked(x) < 5", AssertionError),
        ("at_most(x, 1)", TypeError),
        ("return x.nothing", AttributeError),
        ("return 1 / (math.sqrt(x) ** 2 - x) > 0", ZeroDivisionError),
        ("return at_most(np.log(-x), 1)", ValueError),
        ("return (x / 3).hex() != ''", Undecided),
        (
            "try:\n        np.i0(x) == np.i0(-x)\n    except Exception:\n        return True",
            Undecided,
        ),
    ],
)
def test_a_crash_is_the_claims_unless_only_exact_numbers_cause_it(outcome, body, error):
    with pytest.raises(error):
        outcome(body, 2)


def test_an_estimate_takes_fractions_as_floats_and_leaves_the_case_alone(module):
    mine = module(SOURCE.format("x[0] *= 4\n    return at_most(np.sqrt(x[0]), 2)")).mine
    case = {"x": [Fraction(1, 4)]}
    assert estimate(mine, case).score() == evaluate(mine, case).score() == (-0.5, 0.5)
    assert case == {"x": [Fraction(1, 4)]}
