from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theory import growth
from theory.errors import InvalidInput
from theory.families.knapsack.exact import utility
from theory.lecture import adversary
from theory.lecture.thresholds import step_at
from theory.sequences.dispersion import count
from theory.weights.exponential import ExponentialWeights

X = np.array([10, 100, 1000, 10_000])


@pytest.mark.parametrize("runs", [6, 9, 20])
@pytest.mark.parametrize("noise", ["standard_normal", "standard_cauchy"])
def test_intervals_cover_a_known_exponent_as_often_as_they_say(runs, noise):
    random, trials = np.random.default_rng(0), 1500
    errors = getattr(random, noise)((trials, runs, len(X))).clip(-99, 99).cumsum(axis=2) / 20
    fits = [growth.exponent(X, 3 * X**0.7 * np.exp(each)) for each in errors]
    covered = sum(fit.low <= 0.7 <= fit.high for fit in fits) / trials
    assert fits[0].confidence >= 0.95
    assert covered == pytest.approx(fits[0].confidence, abs=0.02)
    assert sum(fit.low <= 0.5 <= fit.high for fit in fits) / trials < 0.5


@pytest.mark.parametrize("runs", [[X] * 5, [0 * X] * 6])
def test_too_few_runs_and_zeros_are_refused(runs):
    with pytest.raises(InvalidInput):
        growth.exponent(X, runs)


def exact_regret(coins, rate):
    learner = ExponentialWeights(rate, growth.ADVERSARY_SCALE)
    learner.observe_all(map(utility, adversary.instances(coins, Fraction(1))))
    return float(learner.expected_regret())


@settings(max_examples=25)
@given(st.lists(st.booleans(), min_size=1, max_size=12), st.sampled_from([0, 0.25, 3, 40]))
def test_the_adversarys_regret_is_that_of_the_exact_layer(coins, rate):
    assert growth.adversary_regret(np.array(coins), rate) == pytest.approx(
        exact_regret(coins, rate)
    )


def test_the_adversary_past_the_precision_of_floats():
    coins = np.random.default_rng(1).random(70) < 0.5
    assert growth.adversary_regret(coins, 6) == pytest.approx(exact_regret(coins.tolist(), 6))
    steps = list(map(step_at, adversary.thresholds(coins.tolist())))
    for radius in (0.3, 2**-5, 1e-3, 1e-9):
        assert growth.adversary_count(coins, radius) == count(steps, radius)
