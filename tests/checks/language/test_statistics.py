from math import comb

import numpy as np
import pytest

from checks import chance_at_most, follows, frequencies_match, mean_at_least, mean_at_most

TESTS = {
    "mean": lambda hits, n, p: mean_at_most([1] * hits + [0] * (n - hits), p),
    "mirrored": lambda hits, n, p: mean_at_least([-1] * hits + [0] * (n - hits), -p, high=0),
    "chance": chance_at_most,
    "frequencies": lambda hits, n, p: frequencies_match([hits, n - hits], [p, 1 - p]),
    "both": lambda hits, n, p: chance_at_most(hits, n, p) & chance_at_most(n - hits, n, 1 - p),
}


@pytest.mark.parametrize("test", TESTS.values(), ids=TESTS)
@pytest.mark.parametrize(("n", "p"), [(1, 0.5), (30, 0.02), (60, 0.5)])
def test_p_values_are_valid_under_the_exact_binomial_law(test, n, p):
    law = [(test(k, n, p).p_value, comb(n, k) * p**k * (1 - p) ** (n - k)) for k in range(n + 1)]
    for level, _ in law:
        assert sum(mass for p_value, mass in law if p_value <= level) <= level * (1 + 1e-12)


@pytest.mark.parametrize("test", TESTS.values(), ids=TESTS)
def test_a_clear_excess_is_significant(test):
    assert test(700, 1000, 0.5).p_value < 1e-20


def test_a_small_variance_makes_a_small_excess_significant():
    assert mean_at_most([1.05] * 600, 1).p_value < 1e-8


def test_follows_tells_distributions_apart():
    draws = np.random.default_rng(0).random(4000)
    assert follows(draws, lambda x: x).p_value > 0.01
    assert follows(draws, lambda x: x**1.3).p_value < 1e-8
    assert follows(draws**1.3, lambda x: x).p_value < 1e-8


@pytest.mark.parametrize("samples", [[], [float("nan")], [-1]])
def test_samples_that_void_the_bound_are_refused(samples):
    with pytest.raises(ValueError):
        mean_at_most(samples, 1)


def test_a_statistical_outcome_cannot_be_lost_in_an_and():
    with pytest.raises(TypeError):
        _ = chance_at_most(9, 9, 0.1) and True
