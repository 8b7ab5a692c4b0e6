"""Closed-form densities, the random sources, and the test of a concentrated count."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings

from checks.language.counts import concentrated_at_most
from checks.strategies.densities import size_pairs, step_densities
from theory import InvalidInput, Piecewise, log, reference
from theory.families.knapsack.smoothing import aimed, smoothed
from theory.lecture.densities import ValueRatio, truncated_gaussian

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=40)
UNIFORM = Piecewise.constant(1)


def test_the_ratio_of_two_uniforms_is_as_known():
    ratio = ValueRatio(UNIFORM, UNIFORM)
    assert ratio.log_density(Fraction(1, 3)) == ratio.log_density(Fraction(3)) == Fraction(1, 6)
    assert ratio.chance_below(Fraction(1, 3)) == Fraction(1, 6)
    assert ratio.chance_below(Fraction(3)) == Fraction(5, 6)
    assert ratio.critical_peak(Fraction(1, 4)) == log(2)


@SEEDED
@given(step_densities(), step_densities())
def test_swapping_the_values_inverts_the_ratio(f, g):
    r = Fraction(5, 7)
    assert ValueRatio(f, g).chance_below(r) + ValueRatio(g, f).chance_below(1 / r) == 1


@SEEDED
@given(step_densities(), step_densities())
def test_no_ratio_is_denser_than_the_peak(f, g):
    ratio = ValueRatio(f, g)
    densest = max(ratio.log_density(Fraction(k, 16)) for k in range(1, 64))
    assert densest * log(2) <= ratio.critical_peak(2)


@pytest.mark.parametrize(
    "function",
    [Piecewise.constant(2), Piecewise([0, 0.5, 1], [-1, 3]), Piecewise([0, 1], [0], [2])],
)
def test_only_step_densities_have_a_ratio(function):
    with pytest.raises(InvalidInput, match="not a step density"):
        ValueRatio(UNIFORM, function)


@SEEDED
@given(size_pairs())
def test_generated_sizes_differ_and_fit(sizes):
    assert 1 <= min(sizes.first, sizes.second) < max(sizes.first, sizes.second) <= sizes.capacity


def test_a_truncated_gaussian_integrates_to_one():
    def density(x):
        return float(truncated_gaussian(float(x), Fraction(3, 4), Fraction(1, 2)))

    assert reference.context(30).quad(density, [0, 1]) == pytest.approx(1)


def swaps(batch):
    return np.log(batch.values[:, 0] / batch.values[:, 1]) / np.log(batch.sizes[:, 0])


def test_aimed_instances_swap_around_the_target():
    batch = aimed(4000, 2, 4, density=32, target=0.5, seed=0)
    assert np.median(swaps(batch)) == pytest.approx(0.5, abs=0.02)


def test_an_adaptive_source_moves_with_its_past_and_keeps_its_density():
    fixed, moving = (
        aimed(1600, 2, 4, density=8, target=0.25, adaptive=adaptive, seed=0).values[:, 1]
        for adaptive in (False, True)
    )
    assert np.ptp(fixed) <= 1 / 8 < np.ptp(moving)
    assert all(1 / 10 < np.ptp(stage) <= 1 / 8 for stage in moving.reshape(16, 100))


@pytest.mark.parametrize("source", [smoothed, aimed])
@pytest.mark.parametrize("density", [0.5, math.nan, math.inf])
def test_an_impossible_density_is_refused(source, density):
    with pytest.raises(InvalidInput, match="density must be at least 1"):
        source(10, 2, 3, density=density)


def test_a_concentrated_count_keeps_its_error_rate_and_has_power():
    counts = np.random.default_rng(0).poisson(50, 2000).tolist()
    p_values = np.array([concentrated_at_most([c], Fraction(50)).p_value for c in counts])
    assert (p_values <= 0.05).mean() <= 0.05
    assert concentrated_at_most([1200], Fraction(1000)).p_value < 1e-8
