"""Counterexamples: sought in floating point, then rounded to fractions and evaluated exactly."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from theory.numbers.balls import precision
from theory.proving.budget import Budget
from theory.proving.kernel.domains import defined
from theory.proving.kernel.intervals import enclose
from theory.proving.kernel.sequents import Sequent
from theory.proving.kernel.solver import Values
from theory.proving.tactics.samples import Floats, Points, generator, ranges
from theory.proving.terms import INEQUALITIES, Condition, all_of, substitute, walk

POPULATION, GENERATIONS = 100, 70


def falsifies(values: Values, s: Sequent, budget: Budget) -> bool:
    """Whether the hypotheses certainly hold at the point and the goal fails."""
    failure = all_of(*s.hypotheses, ~s.goal)
    budget.spend(25 * len(walk(failure)))
    with precision(256):
        whole = all(value.denominator == 1 for x, value in values.items() if x.integer)
        return whole and enclose(substitute(failure, values), {}) is True


def roundings(values: Values) -> Iterator[Values]:
    """Nearby points, the simplest first."""
    limits = 1, 4, 20, 100, 10**3, 10**4, 10**6, 10**9, 10**13
    found = [{x: v.limit_denominator(limit) for x, v in values.items()} for limit in limits]
    for i, each in enumerate(found):
        if each not in found[:i]:
            yield each
    yield values


def counterexample(s: Sequent, points: Points, generations: int = GENERATIONS) -> Values | None:
    """Differential evolution on the relative margin, from points that meet the hypotheses."""
    xs, budget = s.variables, points.budget
    if not xs or points.size < 4:
        return None
    given, random = all_of(*s.hypotheses), generator(len(xs))
    lo, hi = np.array(list(ranges(s.hypotheses, xs).values())).T
    whole = np.array([x.integer for x in xs])

    def margins(rows: Floats) -> Floats:
        there = Points(dict(zip(xs, rows.T, strict=True)), len(rows), budget)
        found = np.where(there[given][0], _margin(there, s.goal), np.inf)
        return np.broadcast_to(np.nan_to_num(found, nan=np.inf, posinf=np.inf), len(rows))

    rows = np.array([points.column(x) for x in xs]).T
    best = np.argsort(margins(rows), kind="stable")[: POPULATION // 2]
    rows = np.concatenate([rows[best], rows[: POPULATION // 2]])
    scores = margins(rows)
    for _ in range(generations):
        if scores.min() < 0:
            break
        budget.spend(120)
        a, b = random.integers(len(rows), size=(2, len(rows)))
        leaders = np.argsort(scores, kind="stable")[random.integers(len(rows) // 4, size=len(rows))]
        pull, stride = random.random((2, len(rows), 1))
        trial = rows + np.round(pull) * (rows[leaders] - rows) + stride * (rows[a] - rows[b])
        scaled = random.random(rows.shape) < 0.15 / len(xs)
        trial = np.where(scaled, rows * np.exp(random.normal(size=rows.shape)), trial)
        trial = np.clip(np.where(whole, np.round(trial), trial), lo, hi)
        new = margins(trial)
        rows, scores = np.where((new < scores)[:, None], trial, rows), np.minimum(new, scores)
    if scores.min() >= 0 or not np.isfinite(row := rows[scores.argmin()]).all():
        return None
    found = dict(zip(xs, map(Fraction, row.tolist()), strict=True))
    inside = s.asking(s.goal, defined(s.goal))
    return next((each for each in roundings(found) if falsifies(each, inside, budget)), None)


def _margin(points: Points, goal: Condition) -> Any:
    """Negative where the goal clearly fails, and otherwise small where it nearly does."""
    if goal.op in ("and", "or") and goal.args:
        parts = np.broadcast_arrays(*(_margin(points, each) for each in goal.args))
        return (np.fmin if goal.op == "and" else np.maximum).reduce(parts)
    if goal.op not in INEQUALITIES:
        return np.where(points.failures(goal), -1.0, 1.0)
    left, right = points[goal.args[0]], points[goal.args[1]]
    gap = right.value - left.value + 8 * (left.error + right.error) + 1e-300
    constant = any(arg.value == 0 for arg in goal.args)
    return gap if constant else gap / (np.abs(left.value) + np.abs(right.value) + 1e-300)
