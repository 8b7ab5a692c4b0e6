"""What the false claims and their re-checks rest on. A refutation would survive a slip in these."""

import math
from fractions import Fraction

import pytest

from theory import InvalidInput, Piecewise, reference, utility
from theory.lecture import adversary
from theory.lecture.players import (
    AdversaryRuns,
    AtThreshold,
    ExponentialPlayer,
    FollowTheLeader,
    Scripted,
)
from theory.lecture.thresholds import digits, van_der_corput
from theory.lecture.variants import better_of_two, float64_packing
from theory.reference import adversary as adversary_reference

ZERO, HALF, ONE = Fraction(0), Fraction(1, 2), Fraction(1)
COINS = [True, False, False, True]


def test_the_reference_adversary_plays_the_exact_ones_utilities():
    gap = Fraction(2, 7)
    exact = map(utility, adversary.instances(COINS, gap))
    for found, second in zip(exact, adversary_reference.utilities(COINS, gap), strict=True):
        assert list(found.edges) == second.edges
        assert list(map(float, found.values)) == pytest.approx(second.values)


@pytest.mark.parametrize("coins", [[], [False], [False, False, False], COINS])
def test_both_read_the_printed_step_alike(coins):
    printed = adversary.thresholds(coins, printed=True)
    assert printed == (adversary_reference.printed_thresholds(coins) if coins else [])


def test_the_two_steps_by_hand():
    assert [16 * x for x in adversary.thresholds(COINS)] == [8, 12, 10, 9]
    assert [16 * x for x in adversary.thresholds(COINS, printed=True)] == [8, 12, 8, 6]


@pytest.mark.parametrize("arguments", [(ZERO, ONE), (ONE, ONE), (HALF, ZERO)])
def test_lemma_1_has_no_instance_outside_its_hypotheses(arguments):
    with pytest.raises(InvalidInput):
        adversary.left_instance(*arguments)


def test_each_player_on_one_run():
    run = next(
        r for r in AdversaryRuns(3, ONE).runs if [each.coin for each in r] == [False, True, False]
    )
    first, second, third = (each.utility for each in run)
    script = Scripted((ZERO, ONE, ZERO, ONE, ZERO, ONE, ONE))  # the run visits 0, 1 and 4
    assert script.payoff(run) == first(0) + second(1) + third(0)
    assert AtThreshold().payoff(run) == first(1) + second(1) + third(1)
    assert FollowTheLeader().payoff(run) == first(0) + second(0) + third(Fraction(1, 4))
    uniform = Piecewise.sum([first, second, third]).integral()
    assert float(ExponentialPlayer(ZERO).payoff(run)) == pytest.approx(float(uniform))


def test_the_variants_of_greedy_where_nothing_rounds():
    assert float64_packing([3, 2, 2], [4, 2, 2], 4, 0) == [0]
    assert float64_packing([3, 2, 2], [4, 2, 2], 4, 1) == [1, 2]
    assert float64_packing([2, 1, 1], [4, 1, 3], 4, 0.5) == [1, 2]
    rising = adversary.right_instance(HALF, ONE)
    assert better_of_two(rising) == utility(rising)


def test_van_der_corput_by_hand():
    assert [9 * x for x in van_der_corput(5, 3)] == [0, 3, 6, 1, 4]
    assert van_der_corput(2) == [0, HALF]
    assert digits(6, 2) == [0, 1, 1]
    for arguments in ((1, 1), (-1, 2)):
        with pytest.raises(InvalidInput):
            digits(*arguments)


def test_the_reference_by_hand():
    flat = reference.Steps([ZERO, ONE], [ONE])
    steps = reference.Steps([ZERO, HALF, ONE], [ZERO, ONE])
    assert reference.count([flat], ONE) == 0
    assert reference.sample(flat, ONE, Fraction(1, 4)) == Fraction(1, 4)
    assert float(reference.sample(steps, ONE, HALF)) == pytest.approx(1 - (1 + 1 / math.e) / 4)


def test_the_reference_keeps_its_precision_next_to_one():
    hair = Fraction(1, 3**200)
    assert reference.critical_value((1 + hair, 1 + 2 * hair), (ONE, ONE)) == HALF
