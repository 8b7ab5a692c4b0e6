"""Exact numbers: ties are decided by algebra, and near-ties by as many bits as they need."""

import math
import pickle
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

import mpmath
import numpy as np
import pytest
from flint import arb, ctx
from hypothesis import given, settings
from hypothesis import strategies as st

from theory import InvalidInput, Undecided, exact, exp, greedy, log, power, sqrt, utility
from theory.lecture import adversary
from theory.numbers import build, compare, enclosed, log_ratio, sign, simplify, special, total
from theory.numbers.coprime import coprime_base, exponents
from theory.reference import context, rational, real

positive = st.builds(Fraction, st.integers(1, 60), st.integers(1, 60))
bases = positive.filter(lambda x: x != 1)
powers = st.builds(Fraction, st.integers(-12, 12), st.integers(1, 6))
hairs = st.integers(1, 3000).map(lambda bits: Fraction(1, 2**bits))
few = settings(max_examples=40)

IDENTITIES = {
    "log of a product": lambda a, b, p, q: (log(a * b), log(a) + log(b)),
    "log of a power": lambda a, b, p, q: (log(power(a, p) * b), p * log(a) + log(b)),
    "power of a product": lambda a, b, p, q: (power(a * b, p), power(a, p) * power(b, p)),
    "sum of exponents": lambda a, b, p, q: (power(a, p + q), power(a, p) * power(a, q)),
    "power of a power": lambda a, b, p, q: (power(power(a, p), q), power(a, p * q)),
    "exp of a log": lambda a, b, p, q: (exp(p * log(a)), power(a, p)),
    "log of an exp": lambda a, b, p, q: (log(exp(p) * a), p + log(a)),
    "exp of a sum": lambda a, b, p, q: (exp(p + q), exp(p) * exp(q)),
    "change of base": lambda a, b, p, q: (log_ratio(a**3, b**2), log(a) / log(b) * 3 / 2),
    "square of a sum": lambda a, b, p, q: ((sqrt(a) + sqrt(b)) ** 2, a + b + 2 * sqrt(a * b)),
    "common denominator": lambda a, b, p, q: (p / log(b) + q, (p + q * log(b)) / log(b)),
    "irrational exponent": lambda a, b, p, q: (power(a, log(b)), power(b, log(a))),
    "root of a bracket": lambda a, b, p, q: (sqrt(a + exp(p)) ** 2, a + exp(p)),
    "log of a bracket": lambda a, b, p, q: (log(a + exp(p)) + q, q + log(exp(p) + a)),
}


@pytest.mark.parametrize("identity", IDENTITIES.values(), ids=IDENTITIES)
@settings(max_examples=20)
@given(a=positive, b=bases, p=powers, q=powers, hair=hairs)
def test_ties_and_near_ties(identity, a, b, p, q, hair):
    left, right = identity(a, b, p, q)
    assert left == right
    assert left <= right <= left
    assert not left < right
    assert not left > right
    assert not left - right
    assert right - hair < left < right + hair
    assert left != right + hair


def expressions():
    """Pairs of a positive exact number and its value by mpmath."""
    mp = context()

    def grow(smaller):
        def both(exactly, roughly=None):
            return st.builds(
                lambda x, y: (exactly(x[0], y[0]), (roughly or exactly)(x[1], y[1])),
                smaller,
                smaller,
            )

        return st.one_of(
            both(lambda x, y: x + y),
            both(lambda x, y: x * y),
            both(lambda x, y: x / y),
            both(lambda x, y: 2 - x / (x + y)),
            both(lambda x, y: log(1 + x) * sqrt(y), lambda x, y: mp.log1p(x) * mp.sqrt(y)),
            both(lambda x, y: exp(-x / (x + y)), lambda x, y: mp.exp(-x / (x + y))),
            both(lambda x, y: power(x, 1 / (1 + y)), lambda x, y: x ** (1 / (1 + y))),
        )

    return st.recursive(positive.map(lambda x: (x, real(x))), grow, max_leaves=5)


@given(expressions())
def test_expressions_agree_with_mpmath(pair):
    number, value = pair[0], rational(pair[1])
    assert value * (1 - Fraction(1, 2**200)) < number < value * (1 + Fraction(1, 2**200))
    assert float(number) == pytest.approx(float(value), rel=3e-16, abs=0)
    assert pickle.loads(pickle.dumps(number)) == number


@few
@given(st.integers(-(10**50), 10**50) | st.integers(-2, 2), hairs)
def test_floor_and_ceiling_at_and_next_to_an_integer(n, hair):
    disguised = log(8) / log(2) - 3 + n
    around = [disguised - hair, disguised, disguised + hair]
    assert list(map(math.floor, around)) == [n - 1, n, n]
    assert list(map(math.ceil, around)) == [n, n, n + 1]


@few
@given(bases, st.integers(-9, 9), st.integers(-9, 9).filter(bool))
def test_a_rational_ratio_of_logarithms_is_a_fraction(base, top, bottom):
    ratio = log_ratio(base**top, base**bottom)
    assert (type(ratio), ratio) == (Fraction, Fraction(top, bottom))


def test_the_same_primes_do_not_make_a_ratio_rational():
    assert float(log_ratio(Fraction(12), Fraction(18))) == pytest.approx(math.log(12, 18))
    assert float(simplify(sqrt(2) + 1)) == pytest.approx(math.sqrt(2) + 1)


@pytest.mark.parametrize("k", [35, 44, 52, 302, 5000])
def test_logarithms_next_to_one(k):
    x = Fraction(1, 2**k)
    assert x - x**2 / 2 < log(1 + x) < x - x**2 / 2 + x**3 / 3


@pytest.mark.parametrize("threshold", [Fraction(1, 2**1000), Fraction(3**630, 2**1000 + 1)])
def test_lemma_1_at_extreme_thresholds(threshold):
    left, right = (adversary.instance(coin, threshold, Fraction(1)) for coin in (False, True))
    assert utility(left).edges == utility(right).edges == (0, threshold, 1)
    assert utility(left).values == (2, 1)
    assert utility(right).values == (3, 6 * power(Fraction(2, 3), threshold))
    just_below = threshold - Fraction(1, 2**2100)
    assert [greedy(left, rho) for rho in (just_below, threshold)] == [2, 1]


@pytest.mark.parametrize("bits", [2, 10, 5000])
def test_a_callers_precision_neither_matters_nor_changes(bits):
    with mpmath.workprec(bits), ctx.workprec(bits):
        near = log(2) / log(3)
        assert near == log(4) / log(9) < log(4 + Fraction(1, 10**200)) / log(9)
        assert float(near) == 0.6309297535714574
        with pytest.raises(Undecided):
            sign(enclosed(lambda: arb(0, 1)))
        assert (mpmath.mp.prec, ctx.prec) == (bits, bits)


def test_a_tie_that_algebra_cannot_see_is_undecided_and_not_guessed():
    with pytest.raises(Undecided):
        compare(special("sin", 2), 2 * special("sin", 1) * special("cos", 1))


def test_a_long_chain_needs_no_recursion():
    chain = log(2)
    for _ in range(3000):
        chain = chain + 1
    assert chain == total(3000, log(2))


def test_plain_numbers_are_taken_exactly():
    assert exact(0.1) == Fraction(3602879701896397, 2**55)
    assert exact(Decimal("0.1")) == Fraction(1, 10)
    assert exact(np.int64(2**62)) * 4 == 2**64
    assert np.float64(2) * log(3) == log(9)
    assert abs(log(Fraction(1, 2))) == abs(log(2)) == -log(0.5)
    assert [power(0, 0), power(0, 0.5), power(-2, 3), power(log(2), 0)] == [1, 0, -8, 1]
    assert log(2) != "ln 2"


@pytest.mark.parametrize(
    ("error", "attempt"),
    [
        (InvalidInput, lambda: exact(math.nan)),
        (InvalidInput, lambda: exact(math.inf)),
        (InvalidInput, lambda: exact("1")),
        (InvalidInput, lambda: log(0)),
        (InvalidInput, lambda: log(log(4) - 2 * log(2))),
        (InvalidInput, lambda: sqrt(-1)),
        (InvalidInput, lambda: log_ratio(Fraction(2), Fraction(1))),
        (InvalidInput, lambda: log_ratio(Fraction(0), Fraction(2))),
        (InvalidInput, lambda: log_ratio(Fraction(-2), Fraction(3))),
        (InvalidInput, lambda: build("enclosed", 1)),
        (ZeroDivisionError, lambda: 1 / (log(4) - 2 * log(2))),
        (ZeroDivisionError, lambda: power(log(4) - 2 * log(2), -1)),
        (TypeError, lambda: log(2) + "1"),
    ],
)
def test_what_is_no_number_is_refused(error, attempt):
    with pytest.raises(error):
        attempt()


@few
@given(st.lists(st.builds(pow, st.integers(1, 100), st.integers(1, 20)), max_size=6))
def test_a_coprime_base_expresses_every_integer(integers):
    base = coprime_base(integers)
    assert all(math.gcd(a, b) == 1 for a, b in combinations(base, 2))
    assert all(math.isqrt(b) ** 2 != b for b in base)
    for n in integers:
        found = exponents(n, base)
        assert set(found) <= set(base)
        assert math.prod(b**e for b, e in found.items()) == n


def test_a_ratio_of_logarithms_of_irrationals():
    ratio = log_ratio(sqrt(2), Fraction(8))
    assert (type(ratio), ratio) == (Fraction, Fraction(1, 6))
