"""Random points in floating point, which show quickly what is not worth trying to prove."""

import zlib
from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from theory.proving.budget import Budget
from theory.proving.kernel.intervals import LINE
from theory.proving.kernel.signs import known
from theory.proving.terms import Condition, Node, Term, all_of

Floats = NDArray[np.float64]
Columns = dict[Term, Floats]

DRAWN, KEPT = 1200, 400
_ULP = 2.0**-50
_FUNCTIONS = {"sin": np.sin, "cos": np.cos, "atan": np.arctan, "abs": np.abs, "floor": np.floor}


class Estimate(NamedTuple):
    """Values, and roughly how far rounding may have moved them. NaN where undefined."""

    value: Any
    error: Any


class Points:
    """The values of terms at some points, and for a condition, where it holds and where it fails.

    NumPy's warnings are expected to be switched off.
    """

    def __init__(self, columns: Columns, size: int, budget: Budget) -> None:
        self.columns, self.size, self.budget = columns, size, budget
        self._found: dict[Node, Any] = {}

    def __getitem__(self, node: Node) -> Any:
        if node not in self._found:
            self.budget.spend(4 + (1 + len(node.args)) * (2 + self.size / 300))
            if isinstance(node, Condition):
                self._found[node] = self._test(node)
            else:
                value, error = self._estimate(node)
                self._found[node] = Estimate(value, error + _ULP * np.abs(value))
        return self._found[node]

    def values(self, t: Term) -> Floats:
        return np.broadcast_to(self[t].value, self.size)

    def column(self, x: Term) -> Floats:
        if x not in self.columns:
            self.columns[x] = draw(x, (-np.inf, np.inf), self.size)
        return self.columns[x]

    def moved(self, changes: Columns) -> "Points":
        return Points(self.columns | changes, self.size, self.budget)

    def chosen(self, rows: Any) -> "Points":
        return Points({x: c[rows] for x, c in self.columns.items()}, len(rows), self.budget)

    def failures(self, condition: Condition) -> NDArray[np.bool_]:
        return np.broadcast_to(self[condition][1], self.size)

    def refute(self, condition: Condition) -> bool:
        return bool(self.failures(condition).any())

    def finite(self, t: Term) -> bool:
        """Whether the term has a value at a good part of the points."""
        return bool(np.isfinite(self.values(t)).sum() * 3 >= self.size)

    def vanishes(self, t: Term) -> bool:
        return self.finite(t) and not self.refute(t <= 0) and not self.refute(t >= 0)

    def sign(self, t: Term) -> int:
        """1 or −1 if the term seems to keep that sign, and otherwise 0."""
        if not self.size:
            return 0
        return 1 if not self.refute(t >= 0) else -1 if not self.refute(t <= 0) else 0

    def _test(self, node: Condition) -> tuple[Any, Any]:
        if node.op in ("and", "or"):
            holds, fails = ([self[arg][i] for arg in node.args] for i in (0, 1))
            if node.op == "and":
                return reduce(np.logical_and, holds, True), reduce(np.logical_or, fails, False)
            return reduce(np.logical_or, holds, False), reduce(np.logical_and, fails, True)
        left, right = self[node.args[0]], self[node.args[1]]
        gap, error = right.value - left.value, 8 * (left.error + right.error) + 1e-300
        if all(arg.integer for arg in node.args):
            tests = {"<": gap > 0, "<=": gap >= 0, "==": gap == 0, "!=": gap != 0}
            return tests[node.op], ~tests[node.op] & (error < 1)
        if node.op == "==":
            return np.abs(gap) <= error, np.abs(gap) > error
        if node.op == "!=":
            return np.abs(gap) > error, np.False_
        return gap > error if node.op == "<" else gap >= 0, gap < -error

    def _estimate(self, t: Any) -> tuple[Any, Any]:
        if t.op == "variable":
            return self.column(t), 0.0
        if t.op == "constant":
            return np.float64(t.data if abs(t.data) < 1e300 else np.nan), 0.0
        if t.op == "pi":
            return np.float64(np.pi), 0.0
        args = [self[arg] for arg in t.args]
        if t.op == "if":
            return tuple(np.where(args[0][0], *pair) for pair in zip(*args[1:], strict=True))
        x, dx = args[0]
        match t.op:
            case "add":
                return sum(arg.value for arg in args), sum(arg.error for arg in args)
            case "mul":
                for y, dy in args[1:]:
                    x, dx = x * y, dx * (np.abs(y) + dy) + dy * np.abs(x)
                return x, dx
            case "min" | "max":
                return getattr(np, t.op + "imum")(x, args[1].value), dx + args[1].error
            case "exp":
                value = np.exp(np.where(x > -700, x, np.nan))
                return value, value * dx
            case "log":
                return np.log(x), dx / np.abs(x)
            case "pow" | "power":
                k, dk = (float(t.data), 0.0) if t.op == "pow" else args[1]
                value = x**k
                spread = np.abs(k) * dx / (np.abs(x) + 1e-300)
                spread = spread if t.op == "pow" else spread + dk * np.abs(np.log(x + 1e-300))
                return value, np.where(
                    np.abs(x) > dx, np.abs(value) * spread, (2 * dx) ** k
                ) + 1e-300
        value = _FUNCTIONS[t.op](x)
        return value, np.floor(x + dx) - np.floor(x - dx) if t.op == "floor" else dx


def generator(*words: object) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(repr(words).encode()))


def draw(x: Term, ends: tuple[float, float], size: int) -> Floats:
    """Values in a range, on many scales, and often near its ends or near 0."""
    random, (lo, hi) = generator(x, size), ends
    away = np.exp(random.normal(size=size) * random.choice([0.3, 1, 1, 2, 4], size))
    side = random.choice([-1.0, 1.0], size)
    values = side * away
    if np.isfinite(lo) and np.isfinite(hi):
        inside = np.where(side > 0, hi - (hi - lo) / (1 + away**2), lo + (hi - lo) / (1 + away))
    elif np.isfinite(lo) or np.isfinite(hi):
        inside = lo + away * max(1, lo) if np.isfinite(lo) else hi - away * max(1, -hi)
    else:
        inside = values
    values = np.where((lo < values) & (values < hi) & (random.random(size) < 0.3), values, inside)
    return np.asarray(np.round(values) if x.integer else values)


def ranges(
    hypotheses: tuple[Condition, ...], xs: Iterable[Term]
) -> dict[Term, tuple[float, float]]:
    box = known(hypotheses).box
    return {x: (float(box.get(x, LINE)[0]), float(box.get(x, LINE)[1])) for x in xs}


def sample(hypotheses: tuple[Condition, ...], budget: Budget) -> Points:
    """Points that meet the hypotheses; there may be none."""
    given = all_of(*hypotheses)
    budget.spend(250 * len(given.variables))
    columns = {x: draw(x, ends, DRAWN) for x, ends in ranges(hypotheses, given.variables).items()}
    points = Points(columns, DRAWN, budget)
    for attempt in range(8):
        good = np.broadcast_to(points[given][0], DRAWN)
        if good.sum() >= KEPT // 3:
            break
        for each in hypotheses:
            points = repaired(points, each, attempt)
    return points.chosen(np.flatnonzero(np.broadcast_to(points[given][0], DRAWN))[:KEPT])


def repaired(points: Points, condition: Condition, attempt: int) -> Points:
    """Moves the points that fail a comparison across its border, by Newton's method."""
    xs = [x for x in condition.variables if not x.integer]
    wrong = ~np.broadcast_to(points[condition][0], points.size)
    if condition.op not in ("<", "<=", "==") or not xs or not wrong.any():
        return points
    x, gap = xs[-1 - attempt % len(xs)], condition.gap
    share = generator(attempt).random(points.size) ** 3
    target = 0 if condition.op == "==" else np.abs(points.values(gap)) * share
    for _ in range(5 if condition.op == "==" else 1):
        here, value = points.column(x), points.values(gap)
        step = 1e-7 * np.abs(here) + 1e-12
        slope = (points.moved({x: here + step}).values(gap) - value) / step
        there = here + (target - value) / slope
        points = points.moved({x: np.where(wrong & np.isfinite(there), there, here)})
    return points
