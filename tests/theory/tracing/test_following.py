"""What people write, and the exact functions that must come of it."""

import bisect
import heapq
import math
import operator
import random
import statistics
from collections import defaultdict, namedtuple
from dataclasses import dataclass
from fractions import Fraction as F
from functools import cache, cmp_to_key, partial
from math import exp, log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import theory
from checks import knapsacks, rationals
from theory import Knapsack, Piecewise, trace
from theory.families import independent_set
from theory.tracing import run_at, trace_cell

EPSILON = 1e-9
THIRD = 1 / 3
SIXTH = THIRD / 2
LN2 = math.log(2)
INSTANCE = Knapsack([F(31, 10), 5, 7, F(17, 3), 2, 11, 4], [1, 3, F(11, 2), 4, F(1, 2), 13, 2], 14)


def pack(instance, order):
    room, worth = instance.capacity, 0.0
    for i in order:
        if instance.sizes[i] <= room:
            room -= instance.sizes[i]
            worth += instance.values[i]
    return worth


def by(score):
    def algorithm(instance, rho):
        scores = [score(v, s, rho) for v, s in zip(instance.values, instance.sizes, strict=True)]
        return pack(instance, sorted(range(len(scores)), key=scores.__getitem__, reverse=True))

    return algorithm


@cache
def cached_log(x):
    return math.log(x)


SPELLINGS = [
    lambda v, s, rho: v / s**rho,
    lambda v, s, rho: v * s ** (-rho),
    lambda v, s, rho: v / s * s ** (1 - rho),
    lambda v, s, rho: v / pow(s, rho),
    lambda v, s, rho: v / math.pow(s, rho),
    lambda v, s, rho: v * (1 / s) ** rho,
    lambda v, s, rho: -(s**rho) / v,
    lambda v, s, rho: float(v) / float(s) ** rho,
    lambda v, s, rho: F(v) / F(s) ** rho,
    lambda v, s, rho: 2**rho * v / (2 * s) ** rho,
    lambda v, s, rho: v**0.5 / s ** (0.5 * rho),
    lambda v, s, rho: math.sqrt(v / s**rho),
    lambda v, s, rho: (v / s**rho) ** 3,
    lambda v, s, rho: abs(-v / s**rho),
    lambda v, s, rho: sum([v / s**rho, 0.1 * v / s**rho]),
    lambda v, s, rho: (v / s**rho, -s),
    lambda v, s, rho: math.log(v) - rho * math.log(s),
    lambda v, s, rho: cached_log(v) - rho * cached_log(s),
    lambda v, s, rho: math.log2(v) - rho * math.log(s, 2),
    lambda v, s, rho: log(v / s**rho),
    lambda v, s, rho: v * exp(-rho * log(s)),
    lambda v, s, rho: v * math.e ** (-rho * log(s)),
    lambda v, s, rho: v / np.power(s, rho),
    lambda v, s, rho: np.log(v) - rho * np.log(s),
    lambda v, s, rho: operator.truediv(v, operator.pow(s, rho)),
    lambda v, s, rho: v / theory.power(s, rho),
    lambda v, s, rho: v / s**rho if s else float("inf"),
    lambda v, s, rho: (1 + rho) * v / s**rho,
]


@pytest.mark.parametrize("score", SPELLINGS)
def test_every_spelling_of_the_score_gives_the_built_in_family(score):
    assert len(theory.utility(INSTANCE).values) > 2
    assert trace(by(score), INSTANCE) == theory.utility(INSTANCE)


def with_heap(instance, rho):
    heap = [(-v / s**rho, s, i) for i, (v, s) in enumerate(zip(*columns(instance), strict=True))]
    heapq.heapify(heap)
    return pack(instance, [heapq.heappop(heap)[2] for _ in range(len(heap))])


def with_selection(instance, rho):
    worth = 0
    while instance.values:
        best, top = None, -math.inf
        for i, value in enumerate(instance["values"]):
            if (score := value / instance.sizes[i] ** rho) > top:
                best, top = i, score
        value, size = instance.values.pop(best), instance.sizes.pop(best)
        if size <= instance.capacity:
            instance.capacity -= size
            worth += value
    return worth


@dataclass
class Item:
    index: int
    value: float
    size: float
    rho: float

    @property
    def score(self):
        return math.log(self.value) - self.rho * math.log(self.size)

    def __lt__(self, other):
        return self.score > other.score


def with_objects(instance, rho):
    ranked = []
    for i, item in enumerate(zip(*columns(instance), strict=True)):
        bisect.insort(ranked, Item(i, *item, rho))
    return pack(instance, [item.index for item in ranked])


def with_cross_products(instance, rho):
    v, s = columns(instance)

    def versus(i, j):
        return -1 if v[i] * s[j] ** rho > v[j] * s[i] ** rho else 1

    return pack(instance, sorted(range(len(v)), key=cmp_to_key(versus)))


def with_arrays(instance, rho):
    values, sizes = np.array(instance.values, dtype=float), np.asarray(instance.sizes)
    return pack(instance, np.argsort(-values / sizes**rho))


class Callable:
    def __call__(self, instance, rho):
        assert isinstance(rho, int | float)
        print(f"{rho:.3f} {instance.values[0]:.1f}", instance)
        return with_heap(instance, rho)


def columns(instance):
    return instance.values, instance.sizes


STYLES = [with_heap, with_selection, with_objects, with_cross_products, with_arrays, Callable()]


@pytest.mark.parametrize("algorithm", [*STYLES, partial(with_heap)])
@pytest.mark.parametrize("domain", [(0, 1), (-2, 3)])
def test_every_style_gives_the_built_in_family(algorithm, domain):
    assert trace(algorithm, INSTANCE, domain) == theory.utility(INSTANCE, domain)


def step(at):
    return Piecewise([0, at, 1], [1, 0])


def default_threshold(_, rho, at=2 / 7):
    return rho < at


@pytest.mark.parametrize(
    ("function", "at"),
    [
        (lambda _, rho: rho < 0.1, F(1, 10)),
        (lambda _, rho: rho <= 0.1 + 0.2, F(3, 10)),
        (lambda _, rho: rho < 1 / 3, F(1, 3)),
        (lambda _, rho: rho < 0.5 + 1e-30, F(1, 2) + F(1, 10**30)),
        (lambda _, rho: rho < 0.50000000000000000001, F(1, 2) + F(1, 10**20)),
        (lambda _, rho: rho < 3 * EPSILON, F(3, 10**9)),
        (lambda _, rho: rho < THIRD, F(1, 3)),
        (lambda _, rho: rho < SIXTH, F(1, 6)),
        (lambda _, rho: rho < LN2, theory.log(2)),
        (default_threshold, F(2, 7)),
        (lambda _, rho: rho < 2**-0.5, theory.sqrt(F(1, 2))),
        (lambda _, rho: float(rho) < np.linalg.norm([0.3, 0.4]), F(1, 2)),
        (lambda _, rho: np.array([rho], dtype=np.float32)[0] < np.mean([0.1, 0.2]), F(3, 20)),
        (lambda _, rho: rho < 3**-2, F(1, 9)),
        (lambda _, rho: rho * rho < 0.5, theory.sqrt(F(1, 2))),
        (lambda _, rho: 1 / (1 + rho) > 0.75, F(1, 3)),
        (lambda _, rho: 1 / rho > 3, F(1, 3)),
        (lambda _, rho: 18**rho / 3 < 2**rho, F(1, 2)),
        (lambda _, rho: F(10**20 + 1, 3) ** rho < F(10**20 + 1, 3) ** F(1, 4), F(1, 4)),
        (lambda _, rho: math.floor(rho * 1.5) == 0, F(2, 3)),
        (lambda _, rho: 1 - round(rho), F(1, 2)),
        (lambda _, rho: [1, 0][int(2 * rho)], F(1, 2)),
        (lambda _, rho: np.where(~np.isinf([1.0, math.inf]), 0.25, 0.5)[1] > rho, F(1, 2)),
        (lambda _, rho: math.ceil(-2 * rho) + 1, F(1, 2)),
        (lambda _, rho: rho % 0.7 == rho, F(7, 10)),
        (lambda _, rho: math.isclose(1 + rho, 1, rel_tol=0.2), F(1, 4)),
        (lambda _, rho: rho < min(math.inf, 0.25) < float("inf") + rho, F(1, 4)),
        (lambda x, rho: rho < x.a / x.b, F(2, 7)),
        (lambda x, rho: rho < len(x.rows) / len(x["name"]), F(2, 3)),
        (lambda x, rho: rho < x.rows[x.rows[0].next]["share"], F(1, 3)),
        (lambda x, rho: rho < statistics.mean([x.a, x.b, x.a]) / 11, F(1, 3)),
        (lambda x, rho: 2 / (1 + len(x.name)) ** rho > 1, F(1, 2)),
        (lambda x, rho: rho < 1 / math.hypot(3, 4), F(1, 5)),
        (lambda x, rho: rho < random.Random(1).random(), F(random.Random(1).random())),
    ],
)
def test_nothing_is_rounded(function, at):
    instance = {"a": 2, "b": 7, "name": "abc", "rows": [{"next": 1}, {"share": F(1, 3)}]}
    assert trace(function, instance) == step(at)


def test_a_cubic_has_one_breakpoint_however_it_is_written():
    found = trace(lambda _, rho: (rho**3 + rho < 1) + (2 * rho * (rho * rho + 1) < 2), None)
    (root,) = found.breakpoints
    assert found.values == (2, 0)
    assert theory.decimal(root, 30) == "0.682327803828019327369483739711"


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda _, rho: rho == 0.5, Piecewise.constant(0)),
        (lambda _, rho: rho > 0 and rho < 1, Piecewise.constant(1)),
        (lambda _, rho: 2**rho * 2**rho == 4**rho, Piecewise.constant(1)),
        (lambda _, rho: (rho - 0.5) ** 2 > 0, Piecewise.constant(1)),
        (lambda _, rho: 0**rho + 1**rho, Piecewise.constant(1)),
        (lambda _, rho: math.log(4) / math.log(8), Piecewise.constant(F(2, 3))),
        (lambda _, rho: abs(rho - 0.5), Piecewise([0, F(1, 2), 1], [F(1, 2), F(-1, 2)], [-1, 1])),
        (lambda _, rho: max(rho, 0.2), Piecewise([0, F(1, 5), 1], [F(1, 5), 0], [0, 1])),
    ],
)
def test_ties_and_affine_utilities(function, expected):
    assert trace(function, None) == expected


def test_an_exception_that_plain_numbers_raise_can_be_caught():
    def algorithm(instance, rho):
        try:
            return 1 / instance.size**rho > 0
        except ZeroDivisionError:
            return math.log(1) + 5

    assert trace(algorithm, {"size": 0}) == Piecewise.constant(5)


Edge = namedtuple("Edge", "ends weight")


@dataclass
class Graph:
    edges: list
    labels: defaultdict
    costs: np.ndarray


def test_any_object_arrives_fresh_and_exact():
    def algorithm(graph, rho):
        share = graph.edges.pop().weight / graph.labels["n"] + graph.costs[0]
        return rho < share

    graph = Graph([Edge((0, 1), 0.5)], defaultdict(int, n=3), np.array([0.1]))
    assert trace(algorithm, graph) == step(F(1, 6) + F(1, 10))
    assert len(graph.edges) == 1


def test_the_instances_of_built_in_families_arrive_with_their_fields():
    graph = independent_set.Graph([1, 0.75], [(0, 1)])
    assert trace(lambda x, rho: rho < x.weights[x["edges"].pop()[1]], graph) == step(F(3, 4))


def test_a_function_without_source_is_followed_through_its_operators():
    names = {"F": F}
    exec("def f(x, rho): return F(10**20 + 1, 10**20) ** rho * (x.a / x.b + 0.1) < x.c", names)
    limit = (F(1, 3) + F(1, 10)) * theory.sqrt(F(10**20 + 1, 10**20))
    assert trace(names["f"], {"a": 1, "b": 3, "c": limit}) == step(F(1, 2))


def test_the_function_is_its_plain_self_afterwards():
    code = default_threshold.__code__
    trace(default_threshold, None)
    assert default_threshold.__code__ is code


OTHER_SCORES = [
    lambda v, s, rho: v - rho * s,
    lambda v, s, rho: v / (1 + rho * s),
    lambda v, s, rho: (v - rho) / (s * rho + 0.1),
    lambda v, s, rho: rho * v + (1 - rho) * v / s,
    lambda v, s, rho: v ** (1 - rho) / s**rho,
    lambda v, s, rho: v * math.exp(-rho * s),
    lambda v, s, rho: -abs(v / 10 - rho * s),
]


@pytest.mark.parametrize("score", OTHER_SCORES)
def test_other_families_agree_with_floats_on_a_grid(score):
    rng = np.random.default_rng(3)
    instance = Knapsack(rng.uniform(1, 9, 12), rng.uniform(1, 9, 12), 22)
    floats = namedtuple("Floats", "values sizes capacity")(*instance.given)
    found = trace(by(score), instance)
    assert found.breakpoints
    for rho in rng.random(200).tolist():
        assert float(found(rho)) == pytest.approx(by(score)(floats, rho))


@settings(max_examples=60)
@given(knapsacks(zeros=False, max_items=6), rationals(0, 1) | st.just(F(1, 2)))
def test_a_cell_holds_its_point_and_lies_in_one_piece(instance, rho):
    cell, piece = trace_cell(with_heap, instance, rho), theory.utility(instance).piece_at(rho)
    assert piece.lo <= cell.lo <= rho and cell.hi <= piece.hi and cell.value == piece.value
    assert rho < cell.hi or rho == 1
    ends = [0, 1, *theory.critical_values(instance)]
    assert cell.lo in ends and cell.hi in ends
    if rho < 1:
        assert run_at(with_heap, instance, rho) == piece.value
