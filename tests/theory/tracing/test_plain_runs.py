"""A trace gives what plain runs give, wherever rounding has no say, or else it refuses."""

import logging
import math
import numbers
import os
import random
import secrets
from fractions import Fraction
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest

from theory import InvalidInput, Knapsack, trace

SHARED = [1, 2]
LIMIT = 0.7
GENERATOR = np.random.default_rng(1)


def through_a_view(x, rho):
    table = np.array([x["sizes"], x["sizes"]], dtype=float)
    np.asarray(table, dtype=float).T[0][1] = -np.inf
    table.reshape(-1)[1] = rho
    return int(table[0].argmax()) + 2 * int(table[1].argmin())


def through_a_shared_list(x, rho):
    x["one"].append(3)
    return len(x["other"]) * (rho < 0.5)


def whole_floats(x, rho):
    scores = np.array(x["whole"])
    scores[0] = 0.5
    return scores[0] > rho


def printing(x, rho):
    line = f"at {rho:.6f}"
    lines = []
    lines.append(str(rho))
    print(line, lines, np.array([rho]))
    logging.getLogger("quiet").debug(f"{rho}")
    return rho < 0.5


def seeded(x, rho):
    if rho < 0.5:
        nx.path_graph(2)
        np.random.seed(3)
        np.random.rand()
        random.seed(4)
        return random.randrange(1000) + nx.gnp_random_graph(9, 0.5).number_of_edges()
    return int(np.random.default_rng(4).integers(1000))


def sampled(x, rho):
    weights, rng = np.arange(1, 9) ** (4 * rho), np.random.default_rng(2)
    chances = weights / weights.sum()
    drawn = [rng.choice(8, p=chances), *rng.choice(range(8), 2, p=chances), rng.integers(8)]
    drawn += [np.random.RandomState(1).choice(8, p=chances)]
    drawn += random.Random(3).choices(range(8), weights, k=2)
    return sum(int(each) * 8**place for place, each in enumerate(drawn))


@pytest.mark.parametrize(
    "function",
    [
        lambda x, rho: (x["sizes"][0] <= 0.1) + int(x["array"][0] == 0.1) + (rho < 0.5),
        lambda x, rho: (x["array"] >= LIMIT).sum() + (x["sizes"][1] in {0.7}),
        lambda x, rho: (x["third"] == 1 / 3) + 2 * (x["third"] == 0.3333333333333333),
        lambda x, rho: (x["long"] == 0.30000000000000004) + 2 * (x["pi"] == math.pi),
        lambda x, rho: x["inner"].size == 0.3,
        lambda x, rho: (type(rho) is float) + 2 * (type(x["long"]) in (int, float)),
        lambda x, rho: np.isscalar(rho) + 2 * isinstance(rho, numbers.Real) + 4 * np.ndim(rho),
        lambda x, rho: isinstance(rho, Fraction) + 2 * isinstance(x["long"], numbers.Rational),
        lambda x, rho: isinstance(x["whole"][0], float) + 2 * hasattr(rho, "__len__"),
        through_a_view,
        through_a_shared_list,
        whole_floats,
        printing,
        seeded,
        sampled,
    ],
)
def test_a_trace_agrees_with_plain_runs(function):
    def instance():
        shared = list(SHARED)
        floats = {"third": 1 / 3, "long": 0.1 + 0.2, "pi": math.pi, "whole": [2.0, 3.0]}
        rest = {"one": shared, "other": shared, "inner": SimpleNamespace(size=0.3)}
        return {"sizes": [0.1, 0.7], "array": np.array([0.1, 0.7])} | floats | rest

    utility = trace(function, instance())
    for rho in (0.05, 0.25, 0.75):
        assert utility(rho) == function(instance(), rho)


def test_a_typed_float_in_a_knapsack_is_the_literal():
    assert trace(lambda x, rho: x.sizes[0] <= 0.1, Knapsack([5], [0.1], 1)).values == (1,)


@pytest.mark.parametrize(
    "coin",
    [
        lambda: random.choice([1, 1]),
        lambda: random.Random().random() < 2,
        lambda: np.random.rand() < 2,
        lambda: np.random.default_rng().integers(1, 2),
        lambda: np.random.RandomState().randint(1, 2),
        lambda: GENERATOR.random() < 2,
        lambda: len(nx.gnp_random_graph(3, 0.5)),
        lambda: len(nx.gnp_random_graph(3, 0.5, seed=random.Random())),
        lambda: len(os.urandom(1)),
        lambda: secrets.randbelow(1),
    ],
)
def test_randomness_on_one_run_is_refused_even_if_the_draws_agree(coin):
    with pytest.raises(InvalidInput, match="not deterministic"):
        trace(lambda _, rho: coin() if 0.4 <= rho < 0.6 else 0, None)


@pytest.mark.parametrize(
    ("body", "values"),
    [
        ("math.ceil(math.log(125, 5)) if rho < 0.5 else 0", (3, 0)),
        ("(type(rho) is float) + (type(len(x)) is int) + (x['a'] + 0.2 == 0.3)", (3,)),
        ("print(f'{rho:.2f}') or sorted([3 * rho, 1])[0] == 1", (0, 1)),
    ],
)
def test_code_typed_at_the_prompt(body, values):
    names = {"math": math}
    exec(f"def f(x, rho): return {body}", names)
    assert trace(names["f"], {"a": 0.1}).values == values
