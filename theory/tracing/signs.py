"""Where the difference of two expressions changes sign. Floats bound a point; algebra finds it."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from theory.numbers import ONE, Number, ball, compare, log, log_ratio, sign
from theory.tracing import expressions, polynomials
from theory.tracing.expressions import Expression
from theory.tracing.polynomials import Polynomial

# Each bound allows this relative error: 256 times that of one rounding, or of one logarithm.
_SLACK = 2.0**-45
# Estimates keep within these sizes, so that no quotient of them overflows or underflows.
_TINY, _HUGE = 1e-100, 1e100


class Point:
    """A parameter between two floats, whose exact value is found when it is needed."""

    def __init__(self, low: float, high: float, find: Callable[[], Number]) -> None:
        self.low, self.high, self._find = low, high, find

    @classmethod
    def at(cls, x: Number) -> Point:
        near, error = estimate(x)
        return cls(near - error, near + error, lambda: x)

    @cached_property
    def exact(self) -> Number:
        return self._find()

    def __lt__(self, other: Point) -> bool:
        if self is other or self.low > other.high:
            return False
        return self.high < other.low or compare(self.exact, other.exact) < 0


class SignTable(NamedTuple):
    """The sign of a function: `last` beyond all the points, and the opposite across each."""

    last: int
    points: list[Point]


class _Line(NamedTuple):
    """Estimates of a and b in a + bρ (kind 0), or in kind · exp(a + bρ)."""

    kind: int
    a: float
    a_error: float
    b: float
    b_error: float


def sign_table(f: Expression, g: Expression) -> SignTable | None:
    """The sign of f − g, or None if its roots have no closed form."""
    curved = f.base is not ONE or g.base is not ONE
    p, q = _line(f, curved), _line(g, curved)
    if p and q and p.kind == q.kind:
        gap, gap_error = q.a - p.a, p.a_error + q.a_error
        slope, slope_error = p.b - q.b, p.b_error + q.b_error
        if abs(slope) > 2 * slope_error:
            near = gap / slope
            error = 2 * (gap_error + abs(near) * slope_error) / abs(slope) + _SLACK * abs(near)
            point = Point(near - error, near + error, lambda: _crossing(f, g))
            return SignTable((p.kind or 1) * (1 if slope > 0 else -1), [point])
        if abs(gap) > 2 * gap_error and not curved and len(f.top) == len(g.top) == 1:
            return SignTable(-1 if gap > 0 else 1, [])
    return _exact_table(f, g)


def _exact_table(f: Expression, g: Expression) -> SignTable | None:
    left, right = expressions.crossed(f, g)
    if not left or not right or f.base is g.base or f.base == g.base:
        return _product(polynomials.subtract(left, right), f.bottom, g.bottom)
    # f − g = (ratio − (g.base / f.base)^ρ) · right · f.base^ρ / the bottoms
    ratio = polynomials.quotient(left, right)
    if ratio is None or len(ratio) > 1:
        return None
    last, points = _product(right, f.bottom, g.bottom)
    if ratio[0] < 0:
        return SignTable(-last, points)
    growth = g.base / f.base
    return SignTable(
        -last if growth > 1 else last, [*points, Point.at(log_ratio(ratio[0], growth))]
    )


def _crossing(f: Expression, g: Expression) -> Number:
    table = _exact_table(f, g)
    assert table
    return table.points[0].exact


def _product(*factors: Polynomial) -> SignTable:
    if not all(factors):
        return SignTable(0, [])
    roots = (root for factor in factors for root in polynomials.sign_changes(factor))
    return SignTable(math.prod(sign(factor[-1]) for factor in factors), list(map(Point.at, roots)))


@lru_cache(maxsize=1 << 14)
def _line(f: Expression, curved: bool) -> _Line | None:
    if not curved:
        return (line := f.line) and _Line(0, *estimate(line[0]), *estimate(line[1]))
    if not (c := f.coefficient):
        return None
    return _Line(sign(c), *_estimate_log(abs(c)), *_estimate_log(f.base))


def estimate(x: Number) -> tuple[float, float]:
    """A float, and a bound on its distance from x with room for a few more roundings."""
    with suppress(OverflowError):
        if isinstance(x, Fraction):
            near, radius = x.numerator / x.denominator, 0.0
        else:
            around = ball(x)
            near, radius = float(around.mid()), float(around.rad())
        if abs(near) < _HUGE and radius < _HUGE:
            return near, 2 * radius + _SLACK * abs(near) + _TINY
    return 0.0, math.inf


def _estimate_log(x: Number) -> tuple[float, float]:
    if not isinstance(x, Fraction):
        return estimate(log(x))
    above, below = math.log(x.numerator), math.log(x.denominator)
    return above - below, _SLACK * (above + below) + _TINY
