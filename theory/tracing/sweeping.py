"""The path condition for one parameter, which sweeps its interval from left to right."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from theory.numbers import Number
from theory.tracing import sums
from theory.tracing.envelopes import Envelope
from theory.tracing.expressions import Expression
from theory.tracing.paths import Path, Term
from theory.tracing.polynomials import trimmed
from theory.tracing.signs import Point, SignTable

T = TypeVar("T")
Pair = tuple[Term, Term]
Known = tuple[Any, float, Point]  # a result, and the point up to which it holds, after its `low`


class IntervalPath(Path):
    """ρ stands just beside `point`: to its right, or to its left at the end of the domain."""

    def __init__(self, lo: Number, hi: Number, at: Number, shortcuts: bool) -> None:
        super().__init__([(lo, hi)], shortcuts)
        self.start, self.end, self.point = Point.at(lo), Point.at(hi), Point.at(at)
        self.leftward = not at < hi
        self.horizon = self.end.high  # the cell ends no later
        self._ends = [self.end]
        self._tables: dict[Pair, SignTable] = {}
        self._known: dict[Any, Known] = {}  # signs and steps; `point` never moves left

    def begin(self, allowance: int) -> None:
        super().begin(allowance)
        self._ends, self.horizon = [self.end], self.end.high

    def operate(self, name: str, *terms: Term) -> Term:
        return sums.operate(name, *terms)

    def new_affine(self, coefficients: Sequence[Number]) -> Term:
        return Expression(trimmed(coefficients))

    def value(self, f: Term) -> Number:
        return f.at(self.point.exact)  # type: ignore[no-any-return]

    def sign(self, f: Term, g: Term) -> int:
        known = self._known.get((f, g))
        if known is None or known[1] <= self.point.high:
            if type(f) is Envelope or type(g) is Envelope:
                return self.step((f, g), self._sign_of_envelopes, f, g)
            known = self._known[f, g] = self.attempt(self.locate, f, g, self.point)
        sign, low, until = known
        if low <= self.horizon:
            self.end_at(until)
        self.comparisons += 1
        if self.comparisons > self.allowance:
            self._exhausted()
        return sign  # type: ignore[no-any-return]

    def same(self, f: Term, g: Term) -> bool:
        if type(f) is Envelope or type(g) is Envelope:
            return f is g or not self.sign(f, g)
        self.allowance -= 1
        if self.allowance < 0:
            self._exhausted()
        return not (self._tables.get((f, g)) or self.attempt(self._table, f, g)).last

    def aside(self, compute: Callable[..., T], *operands: Any) -> T:
        horizon, self.horizon = self.horizon, -math.inf
        ends, self._ends = self._ends, []
        try:
            return compute(*operands)
        finally:
            self._ends, self.horizon = ends, horizon

    def step(self, key: Any, compute: Callable[..., T], *operands: Any) -> T:
        known = self._known.get(key)
        if known is None or known[1] <= self.point.high:
            ends, horizon, before = self._ends, self.horizon, self.comparisons
            self._ends, self.horizon = [self.end], self.end.high
            try:
                result = compute(*operands)
            finally:
                until = self.cell()
                self._ends, self.horizon = ends, horizon
                self.end_at(until)
            low = math.inf if self.comparisons == before else until.low
            known = self._known[key] = result, low, until
        if known[1] < math.inf:
            self.comparisons += 1
            if known[1] <= self.horizon:
                self.end_at(known[2])
        return known[0]

    def end_at(self, point: Point) -> None:
        self._ends.append(point)
        if point.high < self.horizon:
            self.horizon = point.high

    def cell(self) -> Point:
        """The point at which it ends."""
        return min(point for point in self._ends if point.low <= self.horizon)

    def cell_start(self) -> Point:
        """Valid after the first run only, and without shortcuts."""
        points = (point for each in self._tables.values() for point in each.points)
        return max([self.start, *(x for x in points if self._is_passed(x, self.point))])

    def locate(self, f: Term, g: Term, at: Point) -> Known:
        """The sign of f − g beside a point, and the next point at which it changes."""
        last, points = self._table(f, g)
        ahead = [point for point in points if not self._is_passed(point, at)]
        if not ahead:
            return last, math.inf, self.end
        until = min(ahead)
        return -last if len(ahead) % 2 else last, until.low, until

    def _table(self, f: Term, g: Term) -> SignTable:
        if found := self._tables.get((f, g)):
            return found
        if mirror := self._tables.get((g, f)):
            return self._tables.setdefault((f, g), SignTable(-mirror.last, mirror.points))
        return self._tables.setdefault((f, g), sums.sign_table(f, g, *self.bounds[0]))

    def _is_passed(self, point: Point, at: Point) -> bool:
        return point < at if self.leftward else not at < point

    def _cached(self) -> int:
        return super()._cached() + len(self._known) + len(self._tables) // 2

    def _forget(self) -> None:
        super()._forget()
        self._tables, self._known = {}, {}
