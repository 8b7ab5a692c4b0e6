"""Library calls that do not depend on ρ run once, and the result lists them."""

import time

import networkx as nx
import numpy as np
import pytest
from scipy import optimize, stats
from scipy.spatial import KDTree, distance

from theory import InvalidInput, trace

POINTS = {"X": np.random.default_rng(0).normal(size=(6, 2))}


def nearest(x, rho):
    between = distance.pdist(x["X"])
    between[0] += 1  # which must not reach the next run
    return int((between < 3 * rho).sum())


def programme(x, rho):
    found = optimize.linprog([-1, -1], A_ub=abs(x["X"]), b_ub=np.ones(6))
    return 1 + (found.x[0] < rho) + 2 * (-found.fun < 2 * rho)


def tree(x, rho):
    return int((KDTree(x["X"]).query(x["X"], 2)[0][:, 1] < rho).sum())


def written_into(x, rho):
    row = x["X"][0]
    np.putmask(row, row < 0, 0.5)
    return int(x["X"][0, 1] < rho)


def shortest_path(x, rho):
    graph = nx.Graph([(0, 1, {"weight": rho}), (1, 2, {"weight": 0.2}), (0, 2, {"weight": 0.7})])
    return len(nx.shortest_path(graph, 0, 2, "weight"))


def timed(x, rho):
    start = time.perf_counter()
    print(f"{time.perf_counter() - start:.3f}")
    return int(rho < 0.5)


@pytest.mark.parametrize(
    ("function", "call"),
    [
        *[(nearest, "pdist"), (programme, "linprog"), (tree, "query"), (written_into, "putmask")],
        *[(shortest_path, None), (timed, None)],
    ],
)
def test_the_utility_is_that_of_plain_runs(function, call):
    found = trace(function, POINTS)
    assert found.breakpoints
    for rho in np.linspace(0.013, 0.99, 20):
        assert found(rho) == function({"X": POINTS["X"].copy()}, rho)
    listed = " ".join(found.library_calls)
    assert f"{call} (test_libraries.py:" in listed if call else not listed


def test_a_call_is_made_once(monkeypatch):
    calls, check = [], distance._asarray
    monkeypatch.setattr(distance, "_asarray", lambda *a, **k: calls.append(0) or check(*a, **k))
    distance.pdist(POINTS["X"])
    once = len(calls)
    assert len(trace(nearest, POINTS).values) > 5
    assert len(calls) == 2 * once > 0


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda x, rho: distance.pdist(rho * x["X"])[0] < 1, "pdist would turn a value"),
        (lambda x, rho: rho > 0.5 and stats.norm.rvs() < 99, "not deterministic"),
    ],
)
def test_refusals(function, cause):
    with pytest.raises(InvalidInput, match=cause):
        trace(function, POINTS)
