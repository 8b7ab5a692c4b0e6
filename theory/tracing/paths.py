"""The path condition of a run: where ρ stands, and how far the run's comparisons hold."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from traceback import walk_stack
from typing import Any, NoReturn, TypeVar

from theory.errors import InvalidInput, Undecided
from theory.symbolic import Halt
from theory.tracing.expressions import Expression
from theory.tracing.polynomials import Unfollowable
from theory.tracing.signs import Point, SignTable, sign_table

T = TypeVar("T")
Pair = tuple[Expression, Expression]

# Work is counted in comparisons that are already settled. Anything new costs about this many.
_FRESH = 40
_MOST_CACHED = 300_000


class Path:
    """ρ stands just beside `point`: to its right, or to its left at the end of the domain."""

    def __init__(self, start: Point, end: Point, point: Point) -> None:
        self.start, self.end, self.point = start, end, point
        self.leftward = not point < end
        self.results: dict[Any, Any] = {}  # of operations, which are the same in every run
        self.failure: tuple[Exception, list[Any]] | None = None  # with its stack
        self.allowance = 0  # the work that this run may still do
        self.closed = False
        self._tables: dict[Pair, SignTable] = {}
        self._signs: dict[Pair, tuple[int, float, Point]] = {}
        self._ends, self._horizon = [end], end.high

    def rewind(self, point: Point, allowance: int) -> None:
        """Prepares a run at the same point as the last one, or to its right."""
        self.point, self.allowance = point, allowance
        self._ends, self._horizon = [self.end], self.end.high
        if len(self.results) + len(self._tables) > _MOST_CACHED:
            self.results, self._tables, self._signs = {}, {}, {}

    def close(self) -> None:
        self.closed, self.results, self._tables, self._signs = True, {}, {}, {}

    def sign(self, f: Expression, g: Expression) -> int:
        """The sign of f − g. The run's cell ends where that changes."""
        known = self._signs.get((f, g))
        if known is None or known[1] <= self.point.high:
            known = self._signs[f, g] = self.attempt(self._locate, f, g)
        sign, low, until = known
        if low <= self._horizon:
            self._ends.append(until)
            if until.high < self._horizon:
                self._horizon = until.high
        self.allowance -= 1
        if self.allowance < 0:
            self._exhausted()
        return sign

    def same(self, f: Expression, g: Expression) -> bool:
        """Whether two expressions are one function. Any others are equal at single points only."""
        self.allowance -= 1
        if self.allowance < 0:
            self._exhausted()
        return not (self._tables.get((f, g)) or self.attempt(self._table, f, g)).last

    def cell_end(self) -> Point:
        return min(point for point in self._ends if point.low <= self._horizon)

    def cell_start(self) -> Point:
        """Valid after the first run only."""
        points = (point for each in self._tables.values() for point in each.points)
        return max([self.start, *filter(self._passed, points)])

    def attempt(self, operation: Callable[..., T], *operands: Any) -> T:
        """Exact work on behalf of the user's code, which must not be able to catch its failure."""
        if self.closed:
            raise InvalidInput("a value from a trace was kept, and used after the trace had ended")
        self.allowance -= _FRESH
        if self.allowance < 0:
            self._exhausted()
        try:
            return operation(*operands)
        except Unfollowable as error:
            self.refuse(f"cannot be followed exactly: {error}")
        except Undecided as error:
            self._halt(error)

    def refuse(self, reason: str) -> NoReturn:
        """Ends the trace. The error will name the line of the user's code that is running."""
        self._halt(InvalidInput(reason))

    def _halt(self, error: Exception) -> NoReturn:
        if self.closed:
            raise error
        self.failure = self.failure or (error, list(walk_stack(sys._getframe())))
        raise Halt

    def _exhausted(self) -> NoReturn:
        self.refuse("one run is past the limit on work with ρ; a loop may never end")

    def _table(self, f: Expression, g: Expression) -> SignTable:
        if found := self._tables.get((f, g)):
            return found
        mirror = self._tables.get((g, f))
        found = SignTable(-mirror.last, mirror.points) if mirror else sign_table(f, g)
        return self._tables.setdefault((f, g), found)

    def _locate(self, f: Expression, g: Expression) -> tuple[int, float, Point]:
        """The sign at ρ, and the next point at which it changes, with that point's lower bound."""
        last, points = self._table(f, g)
        ahead = [point for point in points if not self._passed(point)]
        until = min(ahead) if ahead else self.end
        return -last if len(ahead) % 2 else last, until.low if ahead else math.inf, until

    def _passed(self, point: Point) -> bool:
        return point < self.point if self.leftward else not self.point < point
