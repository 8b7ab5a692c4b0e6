import json
import math
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import theory
from checks import follows
from checks.strategies.knapsack import knapsacks
from checks.strategies.sequences import rates, step_sequences
from theory import ExponentialWeights, InvalidInput, Knapsack, Learner, Piecewise
from theory.families import Auction, Graph, TwoItems
from theory.lecture import adversary


def taught(rounds, *args, **options):
    learner = Learner(*args, **options)
    for round in rounds:
        learner.observe(round)
    return learner


def exactly(rounds, rate, scale=1):
    utilities = [r if isinstance(r, Piecewise) else theory.utility(r) for r in rounds]
    return ExponentialWeights(rate, scale).observe_all(utilities)


@settings(max_examples=60)
@given(st.lists(knapsacks(max_items=6), min_size=1, max_size=5) | step_sequences(), rates())
def test_regret_is_that_of_the_exact_weights(rounds, rate):
    rounds *= 2
    exact = exactly(rounds, rate)
    size = float(sum(u.maximum() for u in exact.utilities))
    wanted = float(theory.numbers.ball(exact.expected_regret()))
    assert taught(rounds, rate).expected_regret == pytest.approx(wanted, abs=1e-9 * size)


@pytest.mark.parametrize("whole", [False, True])
def test_a_long_run_agrees_with_the_whole_sequence_at_once(whole):
    batch = theory.smoothed(5000, 12, 10, seed=3)
    if whole:
        batch = theory.KnapsackBatch(np.ceil(8 * batch.values), np.ceil(batch.sizes), 10)
    outcome = theory.play(batch, 0.2, 4, compiled=True)
    assert abs(taught(batch, 0.2, scale=4).expected_regret - outcome.expected_regret) < 1e-7


def test_suggestions_follow_the_exact_density():
    """False alarms: at most 1e-9."""
    rounds = theory.smoothed(30, 8, 10, seed=1)
    learner, density = taught(rounds, 3, seed=0), exactly(rounds, 3).density()
    edges = np.array(list(map(float, density.edges)))
    levels = np.append(0, np.cumsum(np.diff(edges) * list(map(float, density.values))))
    draws = [learner.suggest() for _ in range(20_000)]
    assert follows(draws, lambda x: np.interp(x, edges, levels)).p_value > 1e-9
    assert follows(draws, lambda x: x).p_value < 1e-9


@pytest.mark.parametrize("width", [Fraction(1, 10**30), Fraction(1, 10**400)])
def test_a_piece_narrower_than_floats_takes_all_the_weight(width):
    lo = Fraction(1, 3)
    rounds = [Piecewise([0, lo, 1], [0, 1]), Piecewise([0, lo + width, 1], [1, 0])] * 100
    learner = taught(rounds, 12, seed=0)
    assert all(lo <= learner.suggest() < lo + width for _ in range(20))


def test_it_follows_the_adversary_past_the_range_of_floats():
    coins = [bool(t % 3) for t in range(1100)]
    thresholds = adversary.thresholds(coins)
    rounds = [Piecewise([0, x, 1], [not c, c]) for c, x in zip(coins, thresholds, strict=True)]
    assert taught(rounds, 2).expected_regret == pytest.approx(
        float(exactly(rounds, 2).expected_regret())
    )


def test_many_equal_rounds_do_not_overflow():
    learner = taught([Knapsack([3, 2], [1, 0.25], 1)] * 1000, 1, seed=0)
    assert max(learner.suggest() for _ in range(200)) < math.log(1.5) / math.log(4)


@pytest.mark.parametrize("exponent", [0, 6, -3, 400, -400])
def test_the_defaults_learn_in_any_unit(exponent):
    unit = Fraction(10) ** exponent
    learner = taught([Knapsack([3 * unit, 2 * unit], [4, 1], 4)] * 300, seed=0)
    assert 3 * unit <= learner.scale < 6 * unit
    best = math.sqrt(8 * math.log(512) / 300)
    assert 0.7 * best < learner.rate / learner.scale * unit <= best
    assert 0 < learner.expected_regret < 10
    assert max(learner.suggest() for _ in range(50)) < math.log(1.5) / math.log(4)


def test_the_default_rate_follows_the_ranges_and_never_rises():
    learner, slopes, squares = Learner(horizon=100), [], 0
    for size in [1, 5, 0.01, 0, 2] * 19:
        learner.observe(Piecewise([0, 0.5, 1], [7, 7 + size]))
        slopes.append(learner.rate / learner.scale)
        squares += size**2
        assert 0.75 < slopes[-1] / math.sqrt(8 * math.log(100) / squares) < 1 + 1e-9
    assert slopes == sorted(slopes, reverse=True)


@pytest.mark.parametrize(
    ("round", "dimension"),
    [
        (Auction([3, 8]), 1),
        (Graph([3, 2, 2, 2], [(0, 1), (0, 2), (0, 3)]), 1),
        (TwoItems([(8, 9), (3, 4)]), 2),
    ],
)
def test_it_learns_every_family_and_resumes(round, dimension):
    learner = taught([round] * 20, 2, scale=20, domain=(0, 10), dimension=dimension, seed=0)
    outcome = theory.families.play([round] * 20, 2, 20, (0, 10), exact=True)
    assert learner.expected_regret == pytest.approx(float(outcome.expected_regret))
    assert pickle.loads(pickle.dumps(learner)).suggest() == learner.suggest()
    assert np.size(learner.suggest()) == dimension


MIXED = [
    *theory.smoothed(20, 6, 10, seed=2),
    Knapsack([Decimal("0.3"), Fraction(1, 3), 10**30 + 1], [Decimal("0.1"), 2, 9], Decimal("2.1")),
    adversary.right_instance(Fraction(1, 3), Fraction(1)),
    Piecewise([0, 1 / theory.sqrt(2), 1], [0, Fraction(1, 7)]),
]


@pytest.mark.parametrize("options", [{}, {"rate": Fraction(1, 3)}, {"rate": 1e40, "horizon": 9}])
@pytest.mark.parametrize(
    "copy",
    [
        lambda learner: Learner.resume(json.loads(json.dumps(learner.state()))),
        lambda learner: pickle.loads(pickle.dumps(learner)),
    ],
)
def test_a_resumed_learner_goes_on_exactly_as_the_original(options, copy):
    learner = taught(MIXED, seed=5, **options)
    learner.suggest()
    resumed = copy(learner)
    for round in MIXED:
        assert resumed.suggest() == learner.suggest()
        resumed.observe(round)
        learner.observe(round)
    assert resumed.state() == learner.state()
    assert resumed.expected_regret == learner.expected_regret


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not the state"),
        ({"version": 3}, "version 3"),
        ({"history": [{"eval": ["1"]}]}, "damaged"),
        ({"random": [1]}, "damaged"),
    ],
)
def test_a_damaged_state_is_refused(change, cause):
    with pytest.raises(InvalidInput, match=cause):
        Learner.resume(Learner().state() | change)


@pytest.mark.parametrize("round", [[1, 2], Piecewise([0, 2], [1]), TwoItems([(1, 1)])])
def test_a_refused_round_leaves_the_learner_as_it_was(round):
    learner = taught(MIXED[:3], seed=0)
    before = learner.state()
    with pytest.raises(InvalidInput):
        learner.observe(round)
    assert learner.state() == before


@pytest.mark.parametrize("options", [{}, {"rate": 0.3, "horizon": 50}, {"rate": 1e7}])
@pytest.mark.parametrize("whole", [False, True])
def test_a_long_run_is_saved_as_its_jumps_and_resumed_to_the_bit(options, whole):
    batch = theory.smoothed(1500, 10, 10, seed=4)
    if whole:
        batch = theory.KnapsackBatch(np.ceil(8 * batch.values), np.ceil(batch.sizes), 10)
    rounds = [*batch[:700], *MIXED, *batch[700:]][: 200 if options.get("rate") == 1e7 else None]
    learner = taught(rounds, seed=0, **options)
    state = json.dumps(learner.state())
    assert len(state) < 10_000 + 110 * len(rounds)
    resumed = Learner.resume(json.loads(state))
    for round in batch[:20]:
        resumed.observe(round)
        learner.observe(round)
    for member in "rounds", "rate", "scale", "expected_total", "expected_regret":
        assert getattr(resumed, member) == getattr(learner, member)
    assert resumed.suggest() == learner.suggest()
    with pytest.raises(InvalidInput, match="damaged"):
        Learner.resume(json.loads(state.replace("A", "B", 1)))


def test_a_condensed_round_keeps_its_exact_jumps():
    batch = theory.smoothed(200, 12, 10, seed=5)
    history = taught(batch)._seen
    assert not history.whole
    assert all(
        history.utility(t).changes() == theory.utility(x).changes() for t, x in enumerate(batch)
    )
