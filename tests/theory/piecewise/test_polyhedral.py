"""Convex cells: their sums, weights, draws and dispersion, against boxes and against grids."""

import pickle
from fractions import Fraction as F
from random import Random

import numpy as np
import pytest

import theory
from theory import ExponentialWeights, InvalidInput, Piecewise, Planar, Polyhedral, trace

BOX = [(0, 1), (0, 1)]
CENTRES = (np.arange(400) + 0.5) / 400
X, Y = np.meshgrid(CENTRES + 1e-4 * 2**0.5, CENTRES)


def slanted(seed, sloped=True):
    """Two random lines, and the same function on the grid."""
    rng = np.random.default_rng(seed)
    (a, b), (c, d) = rng.integers(1, 8, (2, 2)).tolist()
    p, q, tilt = *rng.integers(-3, 4, 2).tolist(), int(sloped)

    def function(_, rho):
        x, y = rho
        return 1 * (p * (8 * x - a) < 8 * y - b) + (8 * x - c < q * (8 * y - d)) * (
            1 + tilt * (x - y)
        )

    return trace(function, None, BOX), function(None, (X, Y))


def test_a_sum_is_the_sum_at_every_point_even_on_borders():
    functions = [slanted(seed)[0] for seed in range(6)]
    total = Polyhedral.sum(functions)
    for point in np.ndindex(9, 9):
        at = tuple(F(k, 8) for k in point)
        assert total(at) == sum(f(at) for f in functions)
    section = total.section([F(1, 3)])
    assert all(section(F(k, 17)) == total((F(1, 3), F(k, 17))) for k in range(17))
    assert pickle.loads(pickle.dumps(total)) == total != functions[0]


@pytest.mark.parametrize("sloped", [False, True])
def test_payoffs_and_draws_agree_with_a_grid(sloped):
    functions, grids = zip(*(slanted(seed, sloped) for seed in range(5)), strict=True)
    learner = ExponentialWeights(2, domain=BOX).observe_all(functions)
    weights = np.exp(2 * np.cumsum([0 * X, *grids], axis=0))
    payoff = sum((w * u).sum() / w.sum() for w, u in zip(weights, grids, strict=False))
    assert float(learner.expected_payoff()) == pytest.approx(payoff, rel=3e-3)
    assert float(learner.total_weight()) == pytest.approx(weights[-1].mean(), rel=1e-2)
    random = Random(1)
    draws = np.array([learner.draw(random) for _ in range(500)], float)
    for drawn, axis in zip(draws.T, (X, Y), strict=True):
        for level in np.quantile(drawn, [0.25, 0.5, 0.75]):
            share = weights[-1][axis <= level].sum() / weights[-1].sum()
            assert abs(share - (drawn <= level).mean()) < 0.07


def test_a_steep_weight_is_drawn_beside_its_peak():
    learner = ExponentialWeights(10**6, domain=BOX).observe(trace(lambda _, r: r[0] - r[1], 0, BOX))
    random = Random(0)
    gaps = np.array([learner.draw(random) for _ in range(40)], float) - [1, 0]
    assert abs(gaps).mean(0) == pytest.approx([1e-6, 1e-6], rel=0.5)


def test_boxes_give_what_the_planar_layer_gives():
    def function(x, rho):
        return rho[0] * (rho[0] < x.a) + (rho[0] < x.b and rho[1] < x.c) * (1 - rho[1])

    rounds = [
        [F(k, 10) for k in row] for row in np.random.default_rng(2).integers(1, 10, (7, 3)).tolist()
    ]
    convex = [trace(function, {"a": a, "b": b, "c": c}, BOX) for a, b, c in rounds]
    planar = [
        Planar(
            Piecewise([0, a, 1], [0, 0], [1, 0]),
            [0, b, 1],
            [Piecewise([0, c, 1], [1, 0], [-1, 0]), Piecewise.constant(0)],
        )
        for a, b, c in rounds
    ]
    ours, theirs = theory.play(convex), theory.play(planar, exact=True)
    assert theory.decimal(ours.expected_regret, 25) == theory.decimal(theirs.expected_regret, 25)
    assert ours.expected_regret <= ours.guarantee().bound
    for radius in (F(1, 100), F(1, 20), F(1, 10), F(3, 20), 2):
        assert theory.count(convex, radius) == theory.count(planar, radius)


@pytest.mark.parametrize("cells", [3, 10, 31])
def test_the_count_lies_between_those_of_a_grid(cells):
    functions, grids = zip(*(slanted(seed, False) for seed in range(12)), strict=True)

    def on_grid(width):
        from scipy.ndimage import maximum_filter, minimum_filter

        return sum(maximum_filter(u, width) != minimum_filter(u, width) for u in grids).max()

    found = theory.count(functions, F(cells, 400))
    assert on_grid(2 * cells) <= found <= on_grid(2 * cells + 4)


def test_a_kink_is_no_jump():
    assert theory.count([trace(lambda _, r: max(r), None, BOX)], 1) == 0


@pytest.mark.parametrize("second", [(-1, 3, 0), (-2, 3, 0), (-2, 1, 0)])
def test_cells_must_tile_the_box(second):
    with pytest.raises(InvalidInput, match=r"overlaps|cover"):
        Polyhedral(BOX, [[(1, -2, 0)], [second]], [0, 1], [(0, 0)] * 2)
