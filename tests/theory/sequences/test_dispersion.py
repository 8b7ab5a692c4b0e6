"""Counts of functions that jump in a ball, against trying every ball."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import theory
from checks.strategies.sequences import step_functions, step_sequences
from theory import InvalidInput, Jumps, Knapsack, Piecewise, count, log
from theory.sequences import Rounds

HALF, HAIR = Fraction(1, 2), Fraction(1, 2**300)
ON_A_GRID = step_functions(among=[Fraction(k, 32) for k in range(1, 32)])


def jumping(utilities, lo, hi):
    return sum(any(lo < edge <= hi for edge in u.breakpoints) for u in utilities)


@settings(max_examples=60)
@given(step_sequences(), st.data())
def test_balls_that_end_on_breakpoints_or_next_to_them(utilities, data):
    jumps = Jumps.of(utilities)
    lo, hi = sorted(data.draw(st.permutations(jumps.edges))[:2])
    centre = (lo + hi) / 2
    for radius in ((hi - lo) / 2 + nudge for nudge in (-HAIR, 0, HAIR)):
        assert jumps.count_at(centre, radius) == jumping(
            utilities, centre - radius, centre + radius
        )
        assert jumps.count(radius) == max(
            jumping(utilities, e - 2 * radius, e) for e in jumps.edges
        )
    assert jumps.count_inside(lo, hi) == jumping(utilities, lo, hi - HAIR)


@settings(max_examples=40)
@given(st.lists(ON_A_GRID, min_size=1, max_size=8), st.sampled_from([0.01, 0.5, 3.0]))
def test_no_radius_beats_the_best_one(utilities, cost):
    jumps, best = Jumps.of(utilities), Piecewise.sum(utilities).best()
    centre = (best.lo + best.hi) / 2

    def price(radius):
        lo, hi = max(0, centre - radius), min(1, centre + radius)
        return jumps.count_inside(lo, hi) - cost * float(log(hi - lo))

    least = min(price(abs(edge - centre)) for edge in jumps.edges if edge != centre)
    assert price(jumps.best_radius(centre, cost)) == pytest.approx(least, abs=1e-5)


def test_a_function_counts_once_and_a_kink_not_at_all():
    comb = Piecewise([Fraction(k, 10) for k in range(11)], [0, 1] * 5)
    tent = Piecewise([0, HALF, 1], [0, 1], [1, -1])
    assert [count([comb, tent, comb], radius) for radius in (0, HAIR, 1, 10**300)] == [0, 2, 2, 2]


def test_a_negative_radius_is_refused():
    with pytest.raises(InvalidInput):
        count([Piecewise.constant(0)], -1)


def test_a_jump_that_floats_put_on_the_ball_is_left_out_of_it():
    utilities = [Piecewise([0, Fraction(1, 2**55), 1], [0, 1])] * 100
    assert theory.play(utilities, 1, exact=True).guarantee().jumping == 0


def test_numbers_past_the_range_of_floats_are_counted():
    instances = [Knapsack([3 * 10**400, 2 * 10**400], [4, 1], 4)] * 3
    assert Rounds(instances, compiled=True).jumps.count(10**400) == 3
