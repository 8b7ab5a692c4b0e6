"""Exponential weights and regret, on sequences whose answers are known in closed form."""

import math
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings

import theory
from checks.strategies.sequences import rates, step_sequences
from theory import ExponentialWeights, InvalidInput, Piecewise, exp, log
from theory.sequences import ranges

QUARTER, HAIR = Fraction(1, 4), Fraction(1, 2**200)
LEFT = Piecewise([0, QUARTER, 1], [1, 0])


def test_two_rounds_by_hand():
    learner = ExponentialWeights(2 * log(3), scale=2).observe_all([LEFT, LEFT])
    assert learner.total_weight() == 3
    assert learner.density() == Piecewise([0, QUARTER, 1], [3, Fraction(1, 3)])
    assert -HAIR < learner.expected_payoff(0, 1) - Fraction(1, 8) < HAIR
    assert -HAIR < learner.expected_payoff(1) - Fraction(1, 4) < HAIR
    assert -HAIR < learner.expected_regret() - Fraction(5, 8) < HAIR


@pytest.mark.parametrize("rate", [10**6, 10**400])
def test_no_rate_overflows(rate):
    learner = ExponentialWeights(rate).observe_all([LEFT] * 3)
    assert float(learner.expected_regret()) == 0.75
    assert learner.draw_cell(Random(0)) == (0, QUARTER)


def test_weight_that_was_lost_comes_back():
    rounds = [LEFT * 10**6, LEFT * -(10**6), LEFT]
    assert float(ExponentialWeights(1).observe_all(rounds).expected_payoff(2)) == 0.25


def test_a_draw_lands_in_a_piece_of_any_width():
    lo, hi = log(2), log(2) + Fraction(1, 2**1000)
    learner = ExponentialWeights(1000).observe(Piecewise([0, lo, hi, 1], [0, 1, 0]))
    assert lo <= learner.draw(Random(0)) < hi
    assert learner.total_weight() == 1 + (hi - lo) * (exp(1000) - 1)


def test_an_answer_stays_what_it_was_when_more_rounds_come():
    learner = ExponentialWeights(1).observe(LEFT)
    payoff = learner.expected_payoff()
    learner.observe(LEFT).expected_payoff()
    assert -HAIR < payoff - QUARTER < HAIR


@settings(max_examples=30)
@given(step_sequences(), rates())
def test_regret_lies_under_the_guarantee_for_its_own_sequence(utilities, rate):
    outcome = theory.play(utilities, rate, exact=True)
    assert -HAIR < outcome.expected_regret <= outcome.guarantee().bound
    stretched = theory.play([u * 5 for u in utilities], rate, exact=True)
    assert -HAIR < stretched.expected_regret - outcome.expected_regret < HAIR


def test_the_outcome_by_hand():
    outcome = theory.play([LEFT * 4 + Piecewise.constant(1), Piecewise.constant(-3)], 2, exact=True)
    assert (outcome.rounds, outcome.rate, outcome.scale, outcome.spread) == (2, 2, 8, 4)
    assert (outcome.best, outcome.best_total, outcome.end_totals) == ((0, QUARTER), 2, (2, -2))
    assert (float(outcome.expected_regret), float(outcome.learner_total)) == (3 / 8, -1)
    guarantee = outcome.guarantee()
    assert guarantee.bound == Fraction(2, 8) * Fraction(1, 2) ** 2 + Fraction(1, 2)  # λV/8 + S
    assert (guarantee.radius, guarantee.jumping) == (Fraction(7, 8), 1)


def test_the_guarantee_grows_when_utilities_vary_by_more_than_the_scale():
    bound = theory.play([LEFT * 4] * 8, QUARTER, 1, exact=True).guarantee().bound
    assert bound == 4 * (1 + log(4))


def test_the_default_rate():
    assert float(ranges.default_rate(100)) == pytest.approx(math.sqrt(8 * math.log(100) / 100))
    assert ranges.default_rate(1) > 0


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: ExponentialWeights(-1),
        lambda: ExponentialWeights(1, scale=0),
        lambda: ExponentialWeights(1, domain=(1, 1)),
        lambda: ExponentialWeights(1, domain=(0, 2)).observe(LEFT),
        lambda: theory.play([], exact=True),
    ],
)
def test_nonsense_is_refused(attempt):
    with pytest.raises(InvalidInput):
        attempt()


@pytest.mark.parametrize(
    ("lowest", "highest", "scale"), [(1, 3, 3), (-2, 3, 5), (-2, -1, 2), (0, 0, 1), (0, 0.5, 0.5)]
)
def test_the_default_scale_spans_zero_and_every_utility(lowest, highest, scale):
    assert ranges.default_scale(lowest, highest) == scale


@pytest.mark.parametrize("rising", [True, False])
def test_the_guarantee_is_taken_at_the_peak_of_a_slope_and_on_its_side_alone(rising):
    half = Fraction(1, 2)
    ramp = ([0, 0], [half, 0]) if rising else ([0, half], [0, -half])
    guarantee = theory.play([Piecewise([0, half, 1], *ramp)] * 100, half, 1, exact=True).guarantee()
    assert guarantee.jumping == 0
    assert float(guarantee.share) == float(guarantee.radius) == pytest.approx(1 / 25)  # 1/(λLT)
