"""Inputs on which other software went wrong, in the exact layer and in the fast one."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import pairwise
from random import Random

import mpmath
import pytest

import theory
from theory import ExponentialWeights, Knapsack, Piecewise, fast, greedy, log, utility

HALF = Fraction(1, 2)
STEEP = Knapsack([3, 2], [1, 0.25], 1)
STEEP_EDGE = log(Fraction(3, 2)) / log(4)


def exact_play(instances, rate=None, scale=None):
    return theory.play([utility(instance) for instance in instances], rate, scale, exact=True)


pieces_layers = pytest.mark.parametrize("pieces", [utility, fast.utility], ids=["exact", "fast"])
play_layers = pytest.mark.parametrize(
    "play", [exact_play, partial(theory.play, compiled=True)], ids=["exact", "fast"]
)


class AlmostOne(Random):
    """The uniform number 1 − 2^−53, as a float or as a stream of bits."""

    rest = 1 - Fraction(1, 2**53)

    def random(self):
        return 1 - 2.0**-53

    def getrandbits(self, k):
        bits, self.rest = divmod(self.rest * 2**k, 1)
        return bits


@play_layers
def test_a_thousand_equal_rounds_do_not_overflow(play):
    outcome, edge, random = play([STEEP] * 1000, 1, 1), float(STEEP_EDGE), Random(0)
    wrong_side = ((1 - edge) * math.exp(-t) for t in range(1000))
    assert float(outcome.expected_regret) == pytest.approx(sum(w / (edge + w) for w in wrong_side))
    assert outcome.best == (0, STEEP_EDGE)
    assert all(outcome.draw(random) < STEEP_EDGE for _ in range(50))


def test_the_last_uniform_number_draws_the_last_of_ten_equal_pieces():
    tenths = Piecewise([Fraction(k, 10) for k in range(11)], [0, 1] * 5)
    learner = ExponentialWeights(1).observe(tenths).observe(tenths * -1)
    assert learner.draw_cell(AlmostOne()) == (Fraction(9, 10), 1)


@play_layers
def test_the_last_uniform_number_draws_the_last_tenth_of_knapsack_rounds(play):
    instances = [Knapsack([2**k, 1], [2**10, 1], 2**10) for k in range(1, 10)]
    assert Fraction(9, 10) <= play(instances, 0).draw(AlmostOne()) < 1


@pieces_layers
@pytest.mark.parametrize(
    ("instance", "level"),
    [
        (Knapsack([5, 3], [1, 0], 1), 8),
        (Knapsack([0, 0, 3], [1, 2, 1], 2), 3),
        (Knapsack([1, 1], [Decimal("0.1"), Decimal("0.2")], Decimal("0.3")), 2),
        (Knapsack([1, 1], [0.1, 0.2], 0.3), 1),  # floats are their binary values, which overflow
    ],
)
def test_zeros_and_decimals(pieces, instance, level):
    assert pieces(instance) == Piecewise.constant(level)
    assert {greedy(instance, rho) for rho in (0, HALF, 1)} == {level}
    assert theory.play([instance], compiled=True).best_total == level


@pieces_layers
def test_a_rational_breakpoint_is_exact_and_belongs_to_the_smaller_item(pieces):
    instance = Knapsack([1, 3], [2, 18], 18)
    (edge,) = pieces(instance).breakpoints
    assert type(edge) is Fraction
    assert edge == HALF
    assert pieces(instance)(HALF) == greedy(instance, HALF) == 1
    assert greedy(instance, HALF - Fraction(1, 2**500)) == 3


@pieces_layers
def test_a_breakpoint_next_to_zero(pieces):
    found = pieces(Knapsack([2**35 + 1, 2**35], [2, 1], 2))
    assert found == Piecewise([0, log(1 + Fraction(1, 2**35)) / log(2), 1], [2**35 + 1, 2**35])
    assert float(found.breakpoints[0]) == pytest.approx(math.log1p(2**-35) / math.log(2), 1e-15, 0)


@play_layers
def test_one_breakpoint_written_in_two_ways(play):
    instances = [Knapsack([1, 2], [1, 5], 5), Knapsack([1, 8], [1, 125], 125)]
    assert Piecewise.sum(list(map(utility, instances))).breakpoints == (log(2) / log(5),)
    jumps = play(instances).jumps
    assert list(jumps.edges) == [0, log(2) / log(5), 1]
    assert jumps.count(Fraction(1, 10**100)) == 2


@play_layers
def test_a_callers_low_mpmath_precision(play):
    instances = [STEEP, Knapsack([2**35 + 1, 2**35], [2, 1], 2)]
    usual = play(instances)
    with mpmath.workprec(10):
        outcome = play(instances)
        answers = float(outcome.expected_regret), float(outcome.guarantee().bound), outcome.best
        assert mpmath.mp.prec == 10
    assert answers == (float(usual.expected_regret), float(usual.guarantee().bound), usual.best)


@play_layers
def test_a_piece_too_narrow_for_floats_ends_with_all_the_weight(play):
    falls = Knapsack([2 + Fraction(1, 10**30), 1], [4, 1], 4)  # just after ½
    rises = Knapsack([3, Fraction(3, 2), Fraction(3, 2), Fraction(3, 2)], [4, 1, 1, 1], 4)  # at ½
    outcome, random = play([falls, rises] * 120, 1, 1), Random(0)
    lo, hi = outcome.best
    assert lo == HALF
    assert 1e-31 < hi - lo < 1e-30
    draws = sorted(outcome.draw(random) for _ in range(20))
    assert all(a < b for a, b in pairwise([lo, *draws, hi]))


@pieces_layers
def test_an_exact_fit_of_numbers_that_floats_round_up(pieces):
    """The compiled sweep must pad a rounded capacity by its noise, and doubt twice that room."""
    sizes = [Decimal("0.20000000000000001"), Decimal("0.1")], [2**53 + 3, 3]
    assert [pieces(Knapsack([1, 1], each, sum(each))).values for each in sizes] == [(2,), (2,)]
