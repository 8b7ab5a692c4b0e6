"""The shortcuts change the number of runs, and never the utility."""

import math
from fractions import Fraction as F
from itertools import pairwise

import numpy as np
import pytest

from checks.claims.differential import traced_families as families
from theory import Piecewise, trace
from theory.tracing import trace_cell

RUNS = []


def without_shortcuts(function, instance, domain):
    cells = [trace_cell(function, instance, domain[0], domain)]
    while cells[-1].hi < domain[1]:
        cells.append(trace_cell(function, instance, cells[-1].hi, domain))
    _, ends, values, slopes = zip(*cells, strict=True)
    return Piecewise([domain[0], *ends], values, slopes), len(cells)


def pack(x, order):
    room, worth = len(x.a), 0
    for i in order:
        size = x.b[i]
        if size > room:
            continue
        room -= size
        worth += x.a[i]
    return worth


def through_a_helper(x, rho):
    RUNS.append(0)
    order = sorted(range(len(x.a)), key=lambda i: x.a[i] / x.b[i] ** rho, reverse=True)
    return pack(x, order)


def sorted_in_place(x, rho):
    RUNS.append(0)
    items = [(a, b) for a, b in zip(x.a, x.b, strict=True)]
    items.sort(key=lambda i: (i[0] - rho) ** 2 - rho * i[1])
    room = 20
    for _, size in items:
        room = room - size if size <= room else room
    return room


def with_tuples(x, rho):
    RUNS.append(0)
    room, scored = 20, [(a / b**rho, -b, a) for a, b in zip(x.a, x.b, strict=True)]
    for _, size, _ in sorted(scored, reverse=True):
        if -size <= room:
            room += size
    return room


def order_read_again(x, rho):
    order = sorted(range(len(x.a)), key=lambda i: x.a[i] - rho * x.b[i])
    total = 0
    for i in order:
        total += x.a[i]
    return total + order[3]


def order_matters(x, rho):
    clock = cost = 0
    for a, b in sorted(zip(x.a, x.b, strict=True), key=lambda i: i[0] - rho * i[1]):
        clock += b
        cost += a * clock
    return cost


def list_grows_in_place(x, rho):
    taken = []
    for i in sorted(range(len(x.a)), key=lambda i: x.a[i] - rho * x.b[i]):
        taken += (i,)
    return taken[2] + len(taken)


def body_compares(x, rho):
    room = 20
    for a, b in sorted(zip(x.a, x.b, strict=True), key=lambda i: i[0] - rho * i[1]):
        if b <= room and a > 4 * rho:
            room -= b
    return room


def loop_runs_twice(x, rho):
    order, total = sorted(x.a, key=lambda a: abs(a - 3 * rho)), 0
    for limit in (100, 9):
        room = limit
        for a in order:
            if a <= room:
                room -= a
        total += room
    return total


def last_item_is_used(x, rho):
    count = 0
    for i in sorted(range(len(x.a)), key=lambda i: x.a[i] - rho * x.b[i]):  # noqa: B007
        count += 1
    return i + count


def envelopes(x, rho):
    lines = [a - rho * b for a, b in zip(x.a, x.b, strict=True)]
    high, low = max(lines[:5]), min(lines[5:9])
    mixed = max(2 * high + max(lines[3:7]), -low / 3, -math.inf, 1) - low
    hinge = max(0, lines[0])
    return (mixed > 9) + 2 * (high == lines[1]) + 4 * (min(high, low) < 0) + 8 * bool(hinge) + low


def lazy_arrays(x, rho):
    a, b = np.array(x.a), np.array(x.b)
    scores = 2 * (a - rho * b) + (1 - rho) * a[::-1]
    a[0] = 100
    first = np.argmax(scores)
    scores[first] = -np.inf
    second, view = scores.argmax(), np.asarray(scores)
    view[second] = -math.inf
    scores += 1
    return first + 20 * second + 400 * scores.argmax() + (rho * b - a).min()


def remembered_arrays(x, rho):
    doubled = x.distances * 2
    doubled[0, 1] += 1
    near = np.minimum(doubled[0], doubled[1])
    near[0] += 1
    return near.sum() + (doubled < 9 * rho).sum() + np.argmin(doubled - rho * doubled.T, 1).sum()


FUNCTIONS = [
    *(through_a_helper, sorted_in_place, order_read_again, order_matters, list_grows_in_place),
    *(body_compares, loop_runs_twice, last_item_is_used, envelopes, lazy_arrays),
    *(remembered_arrays, with_tuples, families.linkage, families.stopping_greedy),
]


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("levels", [4, 1000])
def test_the_utility_is_that_of_a_run_for_every_comparison(function, levels):
    for seed in range(2):
        instance = families.instance(seed, 11, levels)
        assert trace(function, instance, (0, 2)) == without_shortcuts(function, instance, (0, 2))[0]


@pytest.mark.parametrize("function", [through_a_helper, sorted_in_place, with_tuples])
def test_swaps_that_change_nothing_cost_no_run(function):
    instance = families.instance(1, 30, 1000)
    expected, cells = without_shortcuts(function, instance, (0, 1))
    RUNS.clear()
    assert trace(function, instance) == expected
    assert len(RUNS) < cells / 2


def test_a_maximum_costs_a_run_only_when_its_winner_changes():
    def function(x, rho):
        RUNS.append(0)
        losers = [k * (rho - F(k, 50)) / 100 for k in range(50)]
        return max([*losers, 1]) + losers.index(max(losers[:1])) + min([*losers, -1], key=float)

    RUNS.clear()
    assert trace(function, None) == Piecewise.constant(0)
    assert len(RUNS) <= 3


def test_floats_do_not_choose_between_entries_that_they_cannot_tell_apart():
    tiny, far = F(1, 10**30), [5] * 30
    instance = {"a": np.array([1 + tiny, 1, *far]), "b": np.array([1, 1 + 3 * tiny, *far])}
    found = trace(lambda x, rho: np.argmin(x.a + rho * x.b), instance)
    assert found == Piecewise([0, F(1, 3), 1], [1, 0])
    assert trace(lambda x, rho: np.minimum(x.a, x.b)[:2].sum(), instance).values == (2,)


def test_pieces_of_an_alignment_have_rising_slopes():
    found = trace(families.alignment, families.instance(3, 25, 8), (0, 3))
    assert len(found.slopes) > 1 and all(a <= b for a, b in pairwise(found.slopes))
