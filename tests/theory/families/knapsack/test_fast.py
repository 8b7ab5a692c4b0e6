"""The fast layer where the differential claims do not go: long, large and out of range."""

from fractions import Fraction

import numpy as np
import pytest

import theory
from checks.claims.differential import fast as differential_fast
from checks.claims.differential import learner as differential_learner
from checks.strategies.rounds import Representation, duel
from theory import (
    InvalidInput,
    Knapsack,
    KnapsackBatch,
    Learner,
    Piecewise,
    fast,
    log,
    smoothed,
    utility,
)
from theory.families.knapsack import kernel
from theory.families.knapsack.exact import critical_values, greedy
from theory.sequences import Rounds
from theory.weights import halving

UNIT = Fraction(0), Fraction(1)


def agree(instances, rate=1, domain=UNIT):
    arguments = instances, Representation.FRACTIONS, domain, Fraction(rate)
    at_once = differential_fast.regret(*arguments, None)
    return at_once.holds and differential_learner.regret(*arguments, 0).holds


def test_chunks_and_threads_give_what_one_round_at_a_time_gives(monkeypatch):
    monkeypatch.setattr(halving, "_JUMPS_A_TASK", 3000)
    batch, learner, done = smoothed(20_000, 20, 10, seed=0), Learner(0.5, scale=10), []
    outcome = theory.play(batch, 0.5, 10, progress=done.append, compiled=True)
    for instance in batch:
        learner.observe(instance)
    assert len(outcome.jumps.edge_of) > 20_000
    assert sum(done) == outcome.rounds == 20_000
    assert outcome.error < 1e-2
    assert outcome.expected_regret == pytest.approx(learner.expected_regret, abs=1e-6)
    assert outcome.history()[-1] == pytest.approx(outcome.expected_regret)


@pytest.mark.parametrize("kind", ["int8", "uint64", "float32", "longdouble"])
def test_arrays_of_any_type_in_many_chunks(monkeypatch, kind):
    monkeypatch.setattr(kernel, "_ITEMS_A_CHUNK", 20)
    values, sizes = np.random.default_rng(0).integers(0, 12, (2, 30, 6)).astype(kind)
    assert agree(KnapsackBatch(values[::-1], np.asfortranarray(sizes), sizes[:, :3].sum(axis=1)))


def test_more_items_than_are_sorted_by_counting():
    values, sizes = np.random.default_rng(0).integers(1, 1000, (2, 250)).tolist()
    instance = Knapsack(values, sizes, 5000)
    assert fast.utility(instance) == utility(instance)


def test_more_jumps_in_a_round_than_any_buffer_starts_with():
    sizes = list(range(400, 700))
    values = np.exp(np.cumsum(np.linspace(0.9, 0.1, 300) / sizes))
    assert len(utility(Knapsack(values, sizes, 699)).breakpoints) > 256
    assert agree([Knapsack(values, sizes, 699)])


@pytest.mark.parametrize("unit", [Fraction(1, 10**400), 1e-200, 1e-100, 2**53, 1e100, 1e200])
def test_values_and_sizes_of_any_magnitude(unit):
    rounds = [([3 * unit, 2 * unit], [4, 1], 4), ([5 * unit, 2 * unit], [4 * unit, unit], 4 * unit)]
    instances = [Knapsack(*each) for each in rounds] * 2
    found, truth = theory.play(instances, 1, compiled=True), theory.play(instances, 1, exact=True)
    assert found.best == truth.best
    assert float(found.expected_regret) == pytest.approx(float(truth.expected_regret))


@pytest.mark.parametrize(
    "domain", [(log(2) / log(3), 1), (0, log(2) / log(3)), (-(10**18), 10**18), (0.5, 0.5 + 2**-53)]
)
def test_domains_that_end_on_a_crossing_or_have_any_length(domain):
    instances = [duel(Fraction(2), size, rises=size == 3) for size in (3, 4, 5)]
    assert agree(instances * 2, domain=domain)


@pytest.mark.parametrize("domain", [(0, 1e308), (-1e308, 1e308)])
def test_scores_that_overflow_decide_nothing(domain):
    instance = Knapsack([1, 3, 2], [100, 200, 150], 200)
    assert utility(instance, domain).values == fast.utility(instance, domain).values == (3, 2, 1)


def test_a_swap_that_lets_in_more_items_than_are_picked_one_by_one():
    values = [9000, 60, *np.linspace(1, 20, 70).tolist(), 700.5]
    instance = Knapsack(values, [200, 1, *[2] * 70, 90], 200)
    found = fast.utility(instance)
    assert found == utility(instance)
    assert found == Piecewise.from_candidates(
        lambda rho: greedy(instance, rho), critical_values(instance), UNIT
    )
    assert len(found.breakpoints) > 0


@pytest.mark.parametrize("step", [0.1, 0.5])
def test_floats_rounded_to_a_step_need_no_round_redone(monkeypatch, step):
    values, sizes = np.random.default_rng(0).integers(1, 9, (2, 120, 10)) * step
    batch = KnapsackBatch(values, sizes, 20 * step)
    monkeypatch.setattr("theory.families.knapsack.kernel.ExactScan", None)
    assert differential_fast.jumps(batch, Representation.FRACTIONS, UNIT).holds
    assert agree(batch)


def test_the_online_tree_orders_edges_that_share_a_float_by_itself(monkeypatch):
    rounds = [Knapsack([k / 10, 3 * k / 10], [1, 30], 30) for k in range(1, 40)]
    edges = Rounds(rounds, compiled=True).jumps.edges
    assert len(edges) > 2 * len({float(edges[i]) for i in range(len(edges))})
    monkeypatch.setattr("theory.weights.float_tree.FloatTree.place_exactly", None)
    assert agree(rounds, rate=5)


def test_a_long_sequence_falls_back_to_the_exact_layer():
    instances = [Knapsack([1], [1], 1)] * 4000 + [duel(Fraction(2), 4, rises=False)]
    outcome = theory.play(instances, 10**200, 1, compiled=True)
    assert (outcome.error, float(outcome.expected_regret)) == (0, 0.5)


def test_the_best_piece_is_the_first_whole_run_of_the_best():
    ridges = [duel(Fraction(2), size, rises=size % 2 == 0) for size in range(3, 9)]
    cancelling = [duel(Fraction(2), 16, rises=False), duel(Fraction(2), 16, rises=True)]
    assert agree(ridges)
    assert agree([*ridges[:-1], *cancelling])


@pytest.mark.parametrize("bad", [-1, np.inf, np.nan])
def test_a_bad_number_in_an_array_is_named_by_round_and_item(bad):
    with pytest.raises(InvalidInput, match="round 2, item 1: a size"):
        KnapsackBatch(np.ones((2, 2)), [[0, 1], [bad, 1]], 1)


@pytest.mark.parametrize(
    "arrays",
    [([1], [1], 1), ([[1]], [[1, 1]], 1), ([[1, 1]], [[1]], 1), ([[1]] * 3, [[1]] * 3, [1, 1])],
)
def test_arrays_of_the_wrong_shape_are_refused(arrays):
    with pytest.raises(InvalidInput):
        KnapsackBatch(*arrays)


def test_the_fast_layer_draws_the_same_landscape_and_history():
    instances = [duel(Fraction(2), size, rises=size % 3 == 0) for size in range(3, 9)]
    found, truth = theory.play(instances, 1, compiled=True), theory.play(instances, 1, exact=True)
    np.testing.assert_allclose(found.landscape(), truth.landscape())
    np.testing.assert_allclose(found.history(), truth.history(), atol=1e-12)


def test_floats_are_kept_where_they_do_and_left_where_jumps_drown_in_rounding():
    assert theory.play([duel(Fraction(2), 4, rises=False)], 1, compiled=True).error > 0
    drowning = Knapsack([1e6 + 0.5, 0.2, 0.1], [0, 4, 1], 4)
    assert theory.play([drowning], 1, compiled=True).error == 0


def test_the_error_covers_the_rounding_of_the_first_round():
    assert agree([Knapsack([1e5 + 0.1, 0.7, 0.3], [1e-3, 4, 1], 4.5)])


def test_a_size_or_a_value_that_underflows_is_not_zero():
    tiny = Fraction(1, 10**400)
    for instance in (Knapsack([1, 1], [1, tiny], 1), Knapsack([1, tiny], [1, 1], 2)):
        assert fast.utility(instance) == utility(instance)


def test_the_online_learner_leaves_floats_once_their_error_would_move_the_weights():
    rounds = [duel(Fraction(2), 4, rises=False, unit=Fraction(3, 10))]
    rounds += [duel(Fraction(2), 4, rises=True, unit=Fraction(1, 10))] * 3
    assert agree(rounds * 2, rate=2**58)


@pytest.mark.parametrize("horizon", [0, 2.5])
def test_a_horizon_is_a_positive_whole_number(horizon):
    with pytest.raises(InvalidInput):
        Learner(horizon=horizon)


def test_the_default_scale_of_the_online_learner_covers_losses_too():
    learner = Learner()
    for level in (1, -100):
        learner.observe(Piecewise.constant(level))
    assert learner.scale == 128


def test_the_online_tree_starts_at_the_lower_end_of_any_domain():
    first = duel(2 + Fraction(1, 2**100), 4, rises=True)  # too near the end for floats to place
    assert agree([first, duel(Fraction(2), 3, rises=False), first], domain=(0.5, 5))


def test_floats_take_no_part_when_the_exact_layer_is_asked_for(monkeypatch):
    monkeypatch.setattr("theory.families.knapsack.kernel.KnapsackKernel", None)
    instances = [Knapsack([1], [1], 1)] * 5000
    assert next(Rounds(instances, exact=True).each_utility()) == Piecewise.constant(1)
