"""Floats with error bounds enclose the exact result, or give up."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theory import Undecided
from theory.numbers import ball
from theory.symbolic import Executor, Rounded
from theory.symbolic.bounded import Bounded
from theory.symbolic.intervals import Intervals

EXPRESSIONS = [
    "(1 / np.sqrt(t)).sum()",
    "np.cumsum(1 / t) - np.log(t)",
    "np.mean((t * x - 7) ** 2) + np.max((t * x - 7) ** 3)",
    "np.exp(-t * x) * (1 + x / t) ** t",
    "(1 - x / 3) ** t + 2.5 ** (t / 50) + t**x",
    "np.minimum(abs(t * x - 50.5), np.log1p(t)) - np.maximum(np.tanh(t / 99), x)",
    "np.dot(t / 7, np.expm1(1 / t)) - np.min(np.log2(t + x))",
    "np.linspace(0, x, 300)[::-1] - np.arange(0, 30, 0.1)",
    "(t * 1e-170) * (t * 1e-170) + (t * 10**15 + 1) / 3 - t * 10**15 / 3",
    "(t * x > 20.00001).sum() + sum(math.sqrt(i) / math.log(i + x) for i in range(1, 50))",
    "changed(t / 3, x)",
]
SOURCE = """
def changed(a, x):
    view = a[5:]
    view *= x
    a[0] = math.sqrt(2)
    return a

def f(x):
    t = np.arange(1, 301)
    return {}
"""


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_the_bounds_hold_and_are_tight(module, expression):
    f = module(SOURCE.format(expression)).f

    @settings(max_examples=4, derandomize=True, deadline=None)
    @given(st.integers(1, 200))
    def check(hundredths):
        exact, bounded = (each().call(f, hundredths / 100) for each in (Executor, Bounded))
        assert isinstance(bounded, Intervals | Rounded)
        ends = Intervals.of(bounded)
        for low, x, high in zip(ends.low.flat, np.ravel([exact]), ends.high.flat, strict=True):
            assert Fraction(low) <= x <= Fraction(high)
            assert high - low < 1e-9 * (1 + abs(float(ball(x)))) or "10**15" in expression

    check()


@pytest.mark.parametrize(
    "expression",
    [
        "np.sqrt(t) ** 2 <= t",
        "1 - np.exp(-t) < 1",
        "np.exp(9.0 * t) > 0",
        "np.log(t - 1.0)",
        "np.sort(t / 3)",
        "math.sqrt(2) * math.sqrt(2) > 2",
    ],
)
def test_it_gives_up_where_floats_could_mislead(module, expression):
    with pytest.raises(Undecided):
        Bounded().call(module(SOURCE.format(expression)).f, 1)


def test_a_tie_at_the_first_entry_is_exact(module):
    f = module(SOURCE.format("(np.cumsum(1 / t) <= 1 + np.log(t)).all()")).f
    assert Bounded().call(f, 1)
