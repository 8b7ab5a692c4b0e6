import json
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings

import theory
from checks.strategies.sequences import rates, step_sequences
from theory import FixedShareLearner, InvalidInput, Knapsack, Learner, Piecewise
from theory.numbers import ball, total
from theory.segments import best_segments
from theory.sequences import Rounds, shifting
from theory.weights.lazy import ExactFixedShare

LEFT, RIGHT = (Piecewise([0, 0.5, 1], values) for values in ([1, 0], [0, 1]))


def taught(learner, rounds):
    for round in rounds:
        learner.observe(round)
    return learner


@settings(max_examples=30)
@given(step_sequences(), rates())
def test_step_functions_earn_what_the_exact_learner_earns(utilities, rate):
    exact, share = ExactFixedShare(), Fraction(1, 7)
    wanted = total(*(exact.observe(u, rate, share) for u in utilities * 2))
    found = taught(FixedShareLearner(rate, share=share), utilities * 2).expected_total
    assert found == pytest.approx(float(ball(wanted)), abs=1e-9)


@pytest.mark.parametrize("rate", [0.1, 1000])
def test_a_long_run_agrees_with_plain_arrays(rate):
    """The lazy maps pile up over thousands of rounds, and must neither overflow nor go missing."""
    batch, share = theory.smoothed(1500, 12, 10, seed=3), 1e-3
    table = Rounds(batch, compiled=True).table
    chances, wanted = table.widths.copy(), 0.0
    for t, first in enumerate(table.summaries["first"]):
        own = table.jumps.round_of == t
        steps = np.bincount(table.jumps.edge_of[own], table.sizes[own], len(chances))
        utility = first + steps.cumsum()
        wanted += chances @ utility
        chances *= np.exp(rate * (utility - utility.max()))
        chances = (1 - share) * chances / chances.sum() + share * table.widths
    learner = taught(FixedShareLearner(rate, share=share), batch)
    assert learner.expected_total == pytest.approx(wanted, rel=1e-11)
    assert shifting.shared_payoffs(table, float(rate), share)[0].sum() == pytest.approx(
        wanted, rel=1e-11
    )
    assert isinstance(learner.suggest(), float)


@pytest.mark.parametrize("size", [1, 1e12, 1e-12])
def test_by_default_it_follows_a_drift_at_any_scale(size):
    rounds = [LEFT * size] * 300 + [RIGHT * size] * 300
    assert taught(FixedShareLearner(), rounds).expected_total > 550 * size
    assert taught(Learner(), rounds).expected_total < 350 * size


def test_without_a_share_weights_come_back_from_below_the_smallest_float():
    rounds = [LEFT] * 20 + [RIGHT] * 30
    found = taught(FixedShareLearner(50, share=0), rounds)
    assert found.expected_total == pytest.approx(taught(Learner(50), rounds).expected_total)
    assert found.suggest() >= 0.5


def test_a_saved_learner_goes_on_to_the_bit():
    batch = theory.smoothed(200, 10, 10, seed=1)
    learner = taught(FixedShareLearner(segments=3, seed=1), [*batch[:100], LEFT])
    learner.suggest()
    resumed = FixedShareLearner.resume(json.loads(json.dumps(learner.state())))
    for instance in batch[100:]:
        assert learner.suggest() == resumed.suggest()
        learner.observe(instance)
        resumed.observe(instance)
    assert learner.expected_total == resumed.expected_total


def test_the_comparator_finds_where_the_drift_turns():
    found = best_segments([LEFT] * 3 + [RIGHT] * 4 + [LEFT] * 2, 5)
    assert found == (9, [(0, 3, 0, 0.5), (3, 7, 0.5, 1), (7, 9, 0, 0.5)])
    assert best_segments([Piecewise.constant(2)] * 3, 2) == (6, [(0, 3, 0, 1)])


def test_both_layers_find_one_comparator():
    batch = theory.smoothed(80, 10, 10, seed=2)
    exact = best_segments(list(map(theory.utility, batch)), 4)
    found, error = shifting.comparator(Rounds(batch, compiled=True), 4)
    assert found.segments == exact.segments
    assert abs(found.total - exact.total) <= error < 1e-9


def test_bad_input_is_refused():
    for options in ({"share": 1}, {"share": -1}, {"segments": 0}, {"segments": 1.5}):
        with pytest.raises(InvalidInput):
            FixedShareLearner(**options)
    learner = FixedShareLearner()
    for round in (Piecewise([0, 1], [0], [1]), Piecewise([0, 2], [0]), 1):
        with pytest.raises(InvalidInput):
            learner.observe(round)
    learner.observe(Knapsack([], [], 1))
    assert learner.rounds == 1
