"""What must leave greedy's utility as it is, and what is no instance."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checks.strategies.knapsack import knapsacks
from theory import InvalidInput, Knapsack, KnapsackBatch, Piecewise, fast, greedy, sqrt, utility


@settings(max_examples=40)
@given(knapsacks(max_items=6), st.randoms(), st.sampled_from([Fraction(7, 10**400), sqrt(2)]))
def test_order_and_units_do_not_matter(instance, random, unit):
    items = random.sample(instance.items, len(instance))
    values, sizes = ([x * unit for x in column] for column in zip(*items, strict=True))
    other = Knapsack(values, sizes, instance.capacity * unit)
    assert utility(other) == fast.utility(other) == utility(instance) * unit


@settings(max_examples=40)
@given(knapsacks(), st.integers(1, 11).map(lambda n: Fraction(n, 12)))
def test_a_smaller_domain_gives_a_part_of_the_function(instance, cut):
    whole = utility(instance, (-1, 2))
    assert utility(instance, (0, cut)) == whole.restrict(0, cut)
    assert utility(instance, (cut, 1)) == whole.restrict(cut, 1)


def test_greedy_skips_a_misfit_unless_told_to_stop():
    instance = Knapsack([9, 8, 1], [2, 2, 1], 3)
    assert [greedy(instance, 0), greedy(instance, 0, stop=True)] == [10, 9]
    assert [utility(instance)(0), utility(instance, stop=True)(0)] == [10, 9]


@pytest.mark.parametrize("pieces", [utility, fast.utility])
def test_empty_instances(pieces):
    assert pieces(Knapsack([], [], 1)) == Piecewise.constant(0)
    assert pieces(Knapsack([1, 2], [1, 0], 0)) == Piecewise.constant(2)


def test_an_instance_keeps_its_own_copy_of_any_kind_of_column():
    array, listed = np.array([1.0, 2.0]), [1, 2]
    first, second = Knapsack(array, listed, 2), Knapsack([np.int8(1), Decimal(2)], (1, 2.0), 2)
    array[0] = listed[0] = 5
    assert first == second != Knapsack([1, 2], [1, 2], 3)


@pytest.mark.parametrize("bad", [-1, Fraction(-1, 2), math.nan, math.inf, Decimal("NaN"), "1"])
def test_a_bad_number_is_refused_wherever_it_stands(bad):
    for arguments in (([1, bad], [1, 1], 1), ([1, 1], [1, bad], 1), ([1], [1], bad)):
        with pytest.raises(InvalidInput):
            Knapsack(*arguments)
        with pytest.raises(InvalidInput):
            KnapsackBatch([arguments[0]], [arguments[1]], arguments[2])


def test_columns_must_match():
    with pytest.raises(InvalidInput, match="2 values but 1 sizes"):
        Knapsack([1, 2], [1], 1)


def test_long_doubles_become_plain_numbers():
    third = np.longdouble(1) / 3
    (kept,), _, _ = Knapsack(np.array([third]), [1], 1).given
    assert not isinstance(kept, np.generic)
    assert kept == Fraction(*third.as_integer_ratio())


def test_an_instance_is_shown_as_it_was_given():
    assert repr(Knapsack([1, 0.5], [Decimal("0.1"), 2], 3)) == (
        "Knapsack(values=[1, 0.5], sizes=[0.1, 2], capacity=3)"
    )


def test_a_column_has_one_dimension():
    with pytest.raises(InvalidInput):
        Knapsack(np.ones((1, 1)), [1], 1)
