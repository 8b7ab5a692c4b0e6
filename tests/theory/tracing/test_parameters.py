"""Two and three parameters."""

import math
import random
from fractions import Fraction as F

import pytest

import theory
from theory import InvalidInput, Polyhedral, trace
from theory.tracing import run_at, trace_cell

BOX = [(0, 1), (0, 2)]


def test_the_cells_are_exact_and_half_open():
    found = trace(lambda _, rho: rho[0] * (rho[0] + rho[1] < 1), None, BOX)
    below, above = [[(1, -1, -1)], [(-1, 1, 1)]]
    assert found == Polyhedral(BOX, [below, above], [0, 0], [(1, 0), (0, 0)])
    assert found.cell_at((0, 0)).vertices == [(0, 0), (1, 0), (0, 1)]
    assert (found((0.5, 0.25)), found((0.5, 0.5)), found((1, 2))) == (0.5, 0, 0)
    assert (found.best_cell().peak, found.maximum(), found.minimum()) == ((1, 0), 1, 0)


@pytest.mark.parametrize(
    "wins",
    [
        lambda a, b: 3**a / 2**b > 1,
        lambda a, b: a * math.log(9) - b * math.log(4) > 0,
        lambda a, b: math.exp(a * math.log(3)) > math.sqrt(4**b),
        lambda a, b: -(2**b) * 5**a > -(15**a) and 9**a > 4**b,
        lambda a, b: 1 / (1 + a * math.log(3)) < 1 / (1 + b * math.log(2)),
    ],
)
def test_boundaries_that_are_linear_after_logarithms(wins):
    found = trace(lambda _, rho: wins(*rho), None, BOX)
    assert len(found.cells) == 2
    assert found.best_cell().vertices == [(0, 0), (1, 0), (1, theory.log(3) / theory.log(2))]


def test_cells_that_agree_are_joined():
    def lines(_, rho):
        return min(1, 1 + sum(rho[0] * k > rho[1] + F(k * k, 40) for k in range(8)))

    assert len(trace(lines, None, BOX).cells) == 1


def test_three_parameters():
    def first(_, rho):
        return max(range(3), key=lambda k: rho[k]) == 0 and rho[0] - rho[2]

    found = trace(first, None, [(0, 1)] * 3)
    pyramid = {(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 0, 1), (1, 1, 1)}
    assert set(found.best_cell().vertices) == pyramid and found.maximum() == 1
    cell = trace_cell(first, None, (0.9, 0.1, 0.2), [(0, 1)] * 3)
    assert set(cell.vertices) == pyramid and cell.slopes == (1, 0, -1)
    assert run_at(first, None, (0.9, 0.1, 0.2)) == F(7, 10)


@pytest.mark.parametrize(
    ("function", "domain", "cause"),
    [
        (lambda _, r: r[0] * r[1] < 0.5, BOX, "product of parameters has curved"),
        (lambda _, r: 2 ** r[0] + 3 ** r[1] < 4, BOX, "unlike powers"),
        (lambda _, r: 2 ** r[0] < r[1], BOX, "both in an exponent"),
        (lambda _, r: 1 / (1 + r[0]), BOX, "affine"),
        (lambda _, r: r[0] < random.random(), BOX, "not deterministic"),
        (lambda _, r: int(99 * r[0]), BOX, "limit of 20"),
        (lambda _, r: 0, BOX * 2, "not 4"),
        (lambda _, r: 0, [(0, 1), (0, 1, 2)], "a pair of ends"),
    ],
)
def test_refusals(function, domain, cause):
    with pytest.raises(InvalidInput, match=cause):
        trace(function, None, domain, max_runs=20)
