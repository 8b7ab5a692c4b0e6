"""Sloped weights, on the line and in the plane, against the reference and against each other."""

from bisect import bisect_right
from fractions import Fraction
from itertools import accumulate, combinations, pairwise, product
from math import expm1, floor
from random import Random
from typing import Any

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

import theory
from checks import Outcome, Trial, all_of, at_most, claim, equal, holds
from checks.claims.differential.exact import PLACE
from checks.claims.differential.uniformity import uniform
from checks.strategies.sequences import rates
from checks.strategies.slopes import plane_sequences, sloped_sequences
from theory.piecewise import Cell
from theory.planar import Planar
from theory.reference import rational, sloped
from theory.sequences.dispersion import PlaneJumps
from theory.sequences.sloped import by_quadrature
from theory.weights.exponential import ExponentialWeights
from theory.weights.grid import Grid

_AGREEMENT = Fraction(1, 2**160)  # the reference has 256 bits, so no rounding explains this much
_HAIR = Fraction(1, 2**300)  # less than any two generated edges differ by
_LEARNERS: dict[str, st.SearchStrategy[Any]] = {"utilities": sloped_sequences(), "rate": rates()}
_DENSITY = r"p_t(\rho) \propto \exp\left(\lambda \sum_{s<t} u_s(\rho)\right)"


def _edges(utilities: list[Any]) -> list[list[Any]]:
    """On each axis, every edge of any cell."""
    axes = zip(*(cell.sides for utility in utilities for cell in utility.cells), strict=True)
    return [sorted({end for side in sides for end in side}) for sides in axes]


def _reference(utilities: list[Any], rate: Fraction) -> tuple[sloped.BoxWeights, Any]:
    """The reference after the last round, and its expected payoff."""
    weights = sloped.BoxWeights(list(product(*map(pairwise, _edges(utilities)))), rate)
    return weights, sum(map(weights.observe, utilities))


def _levels(weights: sloped.BoxWeights) -> list[Fraction]:
    """The distribution function before each cell, and then 1."""
    sums = list(accumulate(map(rational, weights.masses()), initial=Fraction(0)))
    return [so_far / sums[-1] for so_far in sums]


@claim(
    "families.integrals",
    {**_LEARNERS, "scale": st.integers(1, 3)},
    cases=(24, 140, 2000),
    latex=r"P_t = \int p_t \, u_t, \quad W_t = \int \exp(\lambda U)",
    place=PLACE,
    finding="extension",
)
def integrals(utilities: list[Any], rate: Fraction, scale: int) -> Outcome:
    """For sloped utilities of one parameter or two, the exact layer and the reference agree to
    2^−160 on the expected payoff and on the total weight.
    """
    learner = ExponentialWeights(rate, scale).observe_all(utilities)
    weights, payoff = _reference(utilities, rate / scale)
    earned, whole = rational(payoff) / scale, rational(sum(weights.masses()))
    return all_of(
        holds(
            -_AGREEMENT < learner.expected_payoff() - earned < _AGREEMENT,
            "payoff",
            reference=earned,
        ),
        holds(
            -_AGREEMENT < learner.total_weight() / whole - 1 < _AGREEMENT, "weight", weight=whole
        ),
    )


@claim(
    "families.draws",
    _LEARNERS,
    cases=(10, 40, 600),
    statistical=True,
    latex=r"\rho_t \sim " + _DENSITY,
    place=PLACE,
)
def draws(utilities: list[Any], rate: Fraction, trial: Trial) -> Outcome:
    """Draws from sloped weights follow p_t, on the line and in the plane, within cells too.

    The reference's distribution function must map them to uniform numbers. So must that of each
    parameter within its cell, and the sum of those, modulo 1, which a dependence would upset.
    """
    learner, random = ExponentialWeights(rate).observe_all(utilities), Random(trial.seed)
    weights, edges = _reference(utilities, rate)[0], _edges(utilities)
    levels, overall, within = list(map(float, _levels(weights))), [], []
    for _ in range(trial.size(200)):
        drawn: Any = learner.draw(random)
        point = drawn if len(edges) > 1 else [drawn]
        places = [bisect_right(own, x) - 1 for own, x in zip(edges, point, strict=True)]
        cell = int(np.ravel_multi_index(places, [len(own) - 1 for own in edges]))
        axes = zip(point, weights.boxes[cell], weights.totals[cell].rises, strict=True)
        within.append([_share((x - lo) / (hi - lo), rate * rise) for x, (lo, hi), rise in axes])
        overall.append(levels[cell] + (levels[cell + 1] - levels[cell]) * within[-1][0])
    tests = {"overall": overall, "within a cell": np.sum(within, axis=1) % 1}
    if len(edges) > 1:
        tests |= dict(
            zip(["x within a cell", "y within a cell"], np.transpose(within), strict=True)
        )
    return all_of(uniform(sample, name) for name, sample in tests.items())


def _share(place: Fraction, climb: Fraction) -> float:
    """The part of ∫₀¹ exp(climb · s) ds that lies below a place."""
    if climb > 0:
        return 1 - _share(1 - place, -climb)
    return expm1(climb * place) / expm1(climb) if climb else float(place)


@claim(
    "families.near-ties",
    {**_LEARNERS, "edge": st.integers(0, 99), "depth": st.integers(1, 150)},
    cases=(20, 100, 2000),
    latex=r"F(\mathrm{lo}) \le r < F(\mathrm{hi})",
    place=PLACE,
)
def near_ties(utilities: list[Any], rate: Fraction, edge: int, depth: int) -> Outcome:
    """Floats never decide a draw wrongly: a uniform number that lies as little as 2^−150 to either
    side of the border between two cells is mapped to the reference's cell.
    """
    levels, edges = _levels(_reference(utilities, rate)[0]), _edges(utilities)
    grid = Grid(rate, utilities[0].box)
    for utility in utilities:
        grid.observe(utility.corners())
    cells, found = list(product(*map(pairwise, edges))), []
    for offset in product((1, -1), (Fraction(1, 3 * 2**depth), Fraction(1, 3 * 2**70))):
        if 0 < (r := levels[edge % len(levels)] + offset[0] * offset[1]) < 1:
            places = grid.settle(floor(r * 2**192), 192)
            drawn = None if places is None else tuple(grid.sides(places))
            found.append(equal(drawn, cells[bisect_right(levels, r) - 1], "cell", r=r))
    return all_of(found)


@claim(
    "families.floats",
    {**_LEARNERS, "repeats": st.integers(1, 8), "start": st.integers(-2, 2)},
    cases=(24, 140, 2000),
    latex=r"|\mathrm{regret}_{\mathrm{float}} - \mathrm{regret}| \le \mathrm{error}",
    place=PLACE,
    finding="extension",
)
def floats(utilities: list[Any], rate: Fraction, repeats: int, start: int) -> Outcome:
    """On sloped utilities, the regret in floats is within its stated error of the exact regret.
    The two layers find the same best total and dispersion, and report bounds that hold.
    """
    rounds = [_moved(utility, start) for utility in utilities] * repeats
    try:
        rough = by_quadrature(rounds, rate / 4, 1)
    except OverflowError:
        assume(False)
    sure = theory.play(rounds, rate / 4, 1, exact=True)
    radius, off = Fraction(1, 8), Fraction(rough.expected_regret) - sure.expected_regret  # type: ignore[arg-type]
    facts = [
        (o.best_total, o.end_totals, o.spread, o.lipschitz, o.jumps.count(radius))
        for o in (rough, sure)
    ]
    return all_of(
        holds(
            -Fraction(rough.error) - _HAIR <= off <= Fraction(rough.error) + _HAIR,
            "regret within its error",
            off=off,
        ),
        equal(facts[0], facts[1], "totals, spread, L and count"),
        (at_most(sure.expected_regret, o.guarantee().bound, "regret") for o in (rough, sure)),
    )


def _moved(utility: Any, start: int) -> Any:
    """The same function, stretched from [0, 1] to [start, start + 3]."""
    edges = [start + 3 * edge for edge in utility.edges]
    if isinstance(utility, Planar):
        return Planar(
            _moved(utility.first, start), edges, [_moved(s, start) for s in utility.sections]
        )
    values = [piece.value - piece.slope * start / 3 for piece in utility.pieces]
    return type(utility)(edges, values, [slope / 3 for slope in utility.slopes])


@claim(
    "families.count",
    {"utilities": plane_sequences(max_rounds=4), "sixteenths": st.integers(1, 6)},
    cases=(20, 100, 2000),
    latex=r"\mathrm{count}(\varepsilon) = \max_c \#\{t : u_t \text{ jumps in } B(c, \varepsilon)\}",
    place=PLACE,
    finding="extension",
)
def count(utilities: list[Planar], sixteenths: int) -> Outcome:
    """In the plane, k and count(ε) are what comparing each two cells that touch gives, in every
    ball that just reaches an edge on both axes. L is the most that any cell rises along a diagonal.
    """
    radius, borders = Fraction(sixteenths, 16), PlaneJumps(utilities)
    breaks = [
        [side for pair in combinations(u.cells, 2) if (side := _break(*pair))] for u in utilities
    ]
    centres = ([max(edge - radius, 0) + _HAIR for edge in own] for own in _edges(utilities))
    found, plain = [], []
    for centre in product(*centres):
        ball = [(x - radius, x + radius) for x in centre]
        found.append(borders.count_at(centre, radius))
        plain.append(sum(any(_overlap(ball, side) for side in own) for own in breaks))
    steepest = [max(sum(map(abs, cell.slopes)) for cell in u.cells) for u in utilities]
    return all_of(
        equal(found, plain, "k"),
        equal(borders.count(radius), max(plain), "count"),
        equal([u.lipschitz for u in utilities], steepest, "L"),
    )


def _overlap(box: Any, other: Any) -> list[Any] | None:
    """The common part of two closed boxes."""
    sides = [(max(a, c), min(b, d)) for (a, b), (c, d) in zip(box, other, strict=True)]
    return sides if all(lo <= hi for lo, hi in sides) else None


def _break(cell: Cell, other: Cell) -> list[Any] | None:
    """The side that two cells share, if their formulas differ on it."""
    side = _overlap(cell.sides, other.sides)
    if side is None or all(lo == hi for lo, hi in side):
        return None
    (a, b), rise = (
        (p - q for p, q in zip(cell.slopes, other.slopes, strict=True)),
        cell.value - other.value,
    )
    return side if any(rise + a * x + b * y for x, y in product(*side)) else None
