"""`Learner` on utilities that slope, in floats, against the exact weights."""

import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import theory
from checks import follows
from theory import ExponentialWeights, Learner, Piecewise
from theory.families import Auction, auction

tenths = st.integers(-30, 30).map(lambda n: Fraction(n, 10))


@st.composite
def utilities(draw):
    edges = sorted(
        draw(st.sets(st.integers(1, 59).map(lambda n: Fraction(n - 20, 20)), max_size=3))
    )
    lines = (draw(st.lists(tenths, min_size=len(edges) + 1, max_size=len(edges) + 1)) for _ in "vs")
    return Piecewise([-1, *edges, 2], *lines)


def taught(rounds, *args, **options):
    learner = Learner(*args, seed=0, **options)
    for round in rounds:
        learner.observe(round)
    return learner


@settings(max_examples=40, deadline=None)
@given(st.lists(utilities(), min_size=1, max_size=8), st.sampled_from([0, 0.01, 1, 30]))
def test_regret_is_that_of_the_exact_weights(rounds, rate):
    learner = taught(rounds * 2, rate, domain=(-1, 2))
    wanted = ExponentialWeights(rate, 1, (-1, 2)).observe_all(rounds * 2).expected_regret()
    assert learner.expected_regret == pytest.approx(float(theory.numbers.ball(wanted)), abs=1e-6)
    assert isinstance(learner.suggest(), float)


def test_a_long_run_of_rising_bids_agrees_with_the_whole_sequence_at_once():
    bids = np.random.default_rng(0).random((3000, 3)) * np.linspace(1, 90, 3000)[:, None]
    sales = list(map(Auction, bids))
    learner = taught(sales, 0.3, scale=90, domain=(0, 100))
    wanted = theory.play(sales, 0.3, 90, (0, 100)).expected_regret
    assert learner.expected_regret == pytest.approx(wanted, abs=1e-6)
    assert pickle.loads(pickle.dumps(learner)).suggest() == learner.suggest()


def test_suggestions_follow_the_density():
    """False alarms: at most 1e-9."""
    sales = list(map(Auction, np.random.default_rng(1).integers(1, 10, (12, 2)).tolist()))
    learner, points = taught(sales, 0.4, domain=(0, 10)), (np.arange(10**5) + 0.5) / 10**4
    totals = sum(auction.utility(sale, (0, 10))(points) for sale in sales)
    draws = [learner.suggest() for _ in range(20_000)]
    for rate, fits in (0.4, True), (0.3, False):
        levels = np.exp(rate * totals).cumsum()
        test = follows(draws, lambda x, y=levels / levels[-1]: np.interp(x, points, y))
        assert (test.p_value > 1e-9) == fits


def test_a_sliver_that_floats_cannot_see_takes_the_weight():
    lo, width = Fraction(1, 3), Fraction(1, 10**30)
    rounds = [Piecewise([0, lo, 1], [0, 1], [0.5, 0.5]), Piecewise([0, lo + width, 1], [1, 0])]
    assert lo <= taught(rounds * 10, 30).suggest() < lo + width


def test_a_large_offset_changes_nothing():
    rounds = [auction.utility(Auction([Fraction(k, 7), Fraction(k, 11)])) for k in range(1, 7)] * 9
    moved = [u + Piecewise.constant(10**15) for u in rounds]
    assert taught(moved).suggest() == pytest.approx(taught(rounds).suggest(), rel=1e-9)


def test_a_whole_sequence_with_a_large_offset_stays_in_floats():
    bids = np.random.default_rng(2).integers(1, 100, (300, 3)).tolist()
    rounds = [auction.utility(Auction(own), (0, 100)) for own in bids]
    moved = theory.play([u + Piecewise.constant(10**7, (0, 100)) for u in rounds])
    assert 0 < moved.error < 1e-9
    assert float(moved.utility_regret) == pytest.approx(float(theory.play(rounds).utility_regret))
