"""What must not matter to a learner's defaults: the unit, an offset, a flat round, and the sign."""

import pickle
from fractions import Fraction

import numpy as np
import pytest

import theory
from theory import BanditLearner, FixedShareLearner, Learner, Piecewise, SemiBanditLearner

FULL, PARTIAL = (Learner, FixedShareLearner), (SemiBanditLearner, BanditLearner)
BUMPS = [
    Piecewise([0, 0.5, 0.75, 1], [a, b + 2, c])
    for a, b, c in np.random.default_rng(0).integers(0, 3, (500, 3)).tolist()
]


def suggestions(learner, rounds, skipped=()):
    found = []
    for t, utility in enumerate(rounds):
        if t in skipped:
            learner.observe(Piecewise.constant(10**4 + t))
        found.append(learner.suggest())
        learner.observe(utility)
    return found


@pytest.mark.parametrize("kind", FULL + PARTIAL)
@pytest.mark.parametrize(("size", "offset"), [(1, 1000), (1, -9), (Fraction(1, 2**20), 0)])
def test_neither_the_unit_nor_an_offset_matters(kind, size, offset):
    plain = suggestions(kind(seed=0), BUMPS)
    moved = [u * size + Piecewise.constant(offset) for u in BUMPS]
    assert suggestions(kind(seed=0), moved) == plain
    assert np.mean([0.5 <= rho < 0.75 for rho in plain[-100:]]) > 0.5


@pytest.mark.parametrize("kind", FULL)
def test_full_information_ignores_flat_rounds_and_each_rounds_offset(kind):
    learner, moved = kind(seed=0), [u + Piecewise.constant(t * t) for t, u in enumerate(BUMPS)]
    assert suggestions(learner, moved, {0, 1, 64}) == suggestions(kind(seed=0), BUMPS)
    resumed = pickle.loads(pickle.dumps(learner))
    assert (resumed.rounds, resumed.expected_total) == (503, learner.expected_total)
    assert resumed.suggest() == learner.suggest()


@pytest.mark.parametrize("kind", FULL)
def test_a_tiny_first_range_does_not_cost_the_floats(kind):
    learner = kind(seed=0)
    suggestions(learner, [BUMPS[0] * 1e-12, *(u * 0.1 for u in BUMPS)])
    assert isinstance(learner.suggest(), float)


@pytest.mark.parametrize("kind", FULL + PARTIAL)
@pytest.mark.parametrize("scale", [None, 4])
def test_a_cost_is_minimised(kind, scale):
    learner = kind(seed=0, scale=scale, minimise=True)
    costs = [Piecewise.constant(4) + u * -1 for u in BUMPS]
    assert suggestions(learner, costs) == suggestions(kind(seed=0, scale=scale), BUMPS)
    assert pickle.loads(pickle.dumps(learner)).suggest() == learner.suggest()
    assert 0 < (learner.expected_total if kind in FULL else sum(learner.utilities)) < 4 * 500


def test_play_reports_costs_and_regret_in_their_units():
    found = theory.play([Piecewise([0, 0.5, 1], [1000, 1003])] * 20, minimise=True)
    assert (found.best, found.best_total, found.end_totals) == ((0, 0.5), 20000, (20000, 20060))
    assert 0 < found.utility_regret == found.learner_total - 20000 < 6


def test_a_utility_takes_arrays_and_plots_itself():
    from matplotlib.figure import Figure

    third = Piecewise([0, Fraction(1, 3), 1], [1, 2], [0, 3])
    points = np.array([[0, 1 / 3], [np.nextafter(1 / 3, 1), 1]])  # the float 1/3 is below a third
    assert third(points).tolist() == [[1, 1], [3, 5]]
    assert third([Fraction(1, 3)]).tolist() == [3]
    with pytest.raises(theory.InvalidInput, match="outside"):
        third(np.array([0.5, 1.5]))
    (line,) = third.plot(Figure().subplots(), color="red").lines
    assert line.get_ydata().tolist() == [1, 1, 3, 5]
    plane = theory.families.two_reserves.utility(theory.families.TwoItems([(8, 9)]), (0, 10))
    assert plane(np.array([[1, 2], [9, 4]])).tolist() == [plane((1, 2)), plane((9, 4))]
    assert plane.plot(Figure().subplots()).collections
