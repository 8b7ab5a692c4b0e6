import json
import math
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import theory
from theory import BanditLearner, InvalidInput, Knapsack, Piecewise, SemiBanditLearner
from theory.cells import cell, packings
from theory.families.knapsack.kernel import KnapsackKernel
from theory.fast.table import JumpTable
from theory.piecewise import UNIT_INTERVAL, Piece
from theory.weights import tree
from theory.weights.chances import chance
from theory.weights.exp3set import Exp3Set

both = pytest.mark.parametrize("kind", [SemiBanditLearner, BanditLearner])
PEAK = Piecewise([0, Fraction(1, 3), Fraction(2, 3), 1], [0, 1, Fraction(1, 10)])


def looped(learner, rounds):
    suggestions = []
    for round in rounds:
        suggestions.append(learner.suggest())
        learner.observe(round)
    return suggestions


def whole_numbers(rounds, items, capacity, top=11):
    values, sizes = np.random.default_rng(0).integers(1, top, (2, rounds, items))
    return theory.KnapsackBatch(values, sizes, capacity)


def long_decimals(rounds):
    """Too long for floats, so that the kernel knows the items only roughly."""
    tail = Decimal("1e-25")
    batch = theory.smoothed(rounds, 8, 10, seed=2)
    return [
        Knapsack([Decimal(v) + tail for v in x.given[0]], map(Decimal, x.given[1]), 10)
        for x in batch
    ]


def test_a_cell_ends_where_the_packing_changes_even_if_the_utility_does_not():
    instance = Knapsack([2, 1, 1], [4, 1, 1], 4)
    assert theory.utility(instance).breakpoints == ()
    assert cell(instance, 0.2) == Piece(0, Fraction(1, 2), 2)
    assert cell(instance, 0.5) == Piece(Fraction(1, 2), 1, 2)
    assert JumpTable(KnapsackKernel(), [instance]).summaries["cells"].tolist() == [2]


@pytest.mark.parametrize(
    "instances",
    [
        theory.smoothed(3, 150, 150, largest_size=10, seed=4),
        theory.smoothed(2, 250, 600, largest_size=10, seed=5),
        whole_numbers(20, 60, 25),
        whole_numbers(2, 250, 600, top=40),
    ],
    ids=["large", "many packed", "tied", "large and tied"],
)
def test_floats_settle_most_cells_and_get_them_right(instances):
    weights, kernel, settled = Exp3Set(UNIT_INTERVAL), KnapsackKernel(), []
    for instance, counted in zip(
        instances, JumpTable(kernel, instances).summaries["cells"], strict=True
    ):
        pieces = packings(instance)
        assert len(pieces) == counted
        for piece in pieces:
            utility, sure = weights.run(kernel, instance, float(piece.lo + piece.hi) / 2)
            assert utility == pytest.approx(float(piece.value), rel=1e-12)
            assert not sure or weights.cell(0) == piece[:2]
            settled.append(sure)
    assert np.mean(settled) > 0.9


def test_a_tiny_probability_keeps_its_digits():
    weights, edges = Exp3Set(UNIT_INTERVAL), [None, 0.25, 0.5, 0.75, None]
    weights.set_slope(1.0)
    for quarter, loss in ((1, 25.0), (3, 100 / 3)):  # each estimate is 100
        weights.set_edge(0, edges[quarter])
        weights.set_edge(1, edges[quarter + 1])
        weights.learn(loss)
    nodes = weights.floats.tree.nodes.view(np.recarray)
    leaves = [tree.NONE, *(tree.find(nodes, x)[0] for x in edges[1:-1]), tree.NONE]
    found = [chance(nodes, leaves[i], leaves[i + 1], 1.0) for i in range(4)]
    assert found == pytest.approx([0.5, math.exp(-100) / 2] * 2, rel=1e-12, abs=0)


@both
@pytest.mark.parametrize("options", [{}, {"horizon": 3000, "scale": 1}])
def test_it_learns_from_what_it_played(kind, options):
    learner = kind(seed=0, **options)
    looped(learner, [PEAK] * 3000)
    assert np.mean(learner.utilities[-500:]) > 0.8


@both
def test_feedback_may_be_given_directly_and_nothing_else_is_used(kind):
    instances = theory.smoothed(60, 10, 10, seed=5)
    given, told = (kind(Fraction(1, 2), scale=8, seed=1) for _ in range(2))
    for instance, rho in zip(instances, looped(given, instances), strict=True):
        assert told.suggest() == pytest.approx(rho, abs=1e-6)
        piece = cell(instance, rho)
        told.observe(piece if kind is SemiBanditLearner else piece.value)


@both
@pytest.mark.parametrize(
    "rounds",
    [theory.smoothed(700, 12, 10, seed=1), whole_numbers(700, 12, 10), long_decimals(40)],
    ids=["floats", "whole", "decimals"],
)
def test_loops_whole_sequences_and_saved_learners_agree_to_the_bit(kind, rounds):
    straight, interrupted, half = kind(seed=3), kind(seed=3), len(rounds) * 3 // 4
    looped(straight, rounds)
    interrupted.play(rounds[:half])
    interrupted.suggest()
    resumed = kind.resume(json.loads(json.dumps(interrupted.state(), allow_nan=False)))
    resumed.observe(rounds[half])
    resumed = pickle.loads(pickle.dumps(resumed))
    resumed.play(rounds[half + 1 :])
    assert resumed.state() == straight.state()
    assert resumed.suggest() == straight.suggest()


@both
def test_weights_that_floats_cannot_hold_are_kept_exactly(kind):
    """At this rate, the rounding of one estimate would outweigh everything else."""
    options = {"points": 3} if kind is BanditLearner else {}
    learner = kind(10**30, scale=1, seed=0, **options)
    looped(learner, [PEAK] * 12)
    assert learner.utilities.count(1) == 10  # it tried each of the other two once
    assert float(learner.density()(0.5)) == pytest.approx(3)
    assert kind.resume(learner.state()).suggest() == learner.suggest()
    assert len(learner.play(theory.smoothed(3, 1, 1, seed=0))) == 3


def test_a_sliver_between_two_rounds_can_take_the_weight():
    lo, hi = Fraction(1, 3), Fraction(1, 3) + Fraction(1, 10**30)
    rounds = [Piecewise([0, lo, 1], [0, 1]), Piecewise([0, hi, 1], [1, 0])]
    learner = SemiBanditLearner(Fraction(1, 2), seed=0)
    assert all(lo <= rho < hi for rho in looped(learner, rounds * 400)[-20:])


def test_a_bandit_without_a_horizon_refines_its_net():
    learner = BanditLearner(seed=0, domain=(2, 4))
    assert learner.net == [2.125 + i / 4 for i in range(8)]
    looped(learner, [1] * 512)
    assert len(learner.net) == 16
    stated = BanditLearner(horizon=512)
    looped(stated, [1] * 512)
    assert len(stated.net) == 8


@both
def test_default_rates_are_those_of_the_bounds(kind):
    wanted = {SemiBanditLearner: (math.log(1000), 8), BanditLearner: (math.log(10), 10)}
    log_ratio, cells = wanted[kind]
    assert kind(horizon=1000).rate == pytest.approx(math.sqrt(2 * log_ratio / (1000 * cells)))


@both
def test_a_refused_round_changes_nothing(kind):
    learner = kind(scale=1, seed=0)
    with pytest.raises(InvalidInput, match="suggest before"):
        learner.observe(PEAK)
    learner.suggest()
    before = learner.state()
    bad = [Piecewise.constant(2), Piecewise([0, 2], [1]), "1", math.nan, Piece(2, 3, 1)]
    for round in [*bad, Knapsack([5], [1], 1), Piecewise.constant(-(10**400))]:
        with pytest.raises(InvalidInput):
            learner.observe(round)
        assert learner.state() == before
    learner.observe(PEAK)


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (SemiBanditLearner, {"cells": 0}),
        (SemiBanditLearner, {"rate": -1}),
        (SemiBanditLearner, {"horizon": 0}),
        (SemiBanditLearner, {"scale": 10**200}),
        (BanditLearner, {"points": 0}),
        (BanditLearner, {"points": 10**7}),
        (BanditLearner, {"domain": (1, 1 + 1e-15)}),
    ],
)
def test_senseless_settings_are_refused(kind, options):
    with pytest.raises(InvalidInput):
        kind(**options)


@both
def test_a_damaged_or_foreign_state_is_refused(kind):
    for state in (kind().state() | {"history": [None, [[1]]]}, theory.Learner().state()):
        with pytest.raises(InvalidInput):
            kind.resume(state)
