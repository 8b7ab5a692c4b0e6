"""The state of a trace: where ρ stands, and how far the current run's comparisons hold."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from traceback import walk_stack
from typing import Any, NoReturn, TypeVar

from theory.errors import InvalidInput, Undecided
from theory.tracing.charts import Chart, Point, chart
from theory.tracing.forms import Form
from theory.tracing.polynomials import Unfollowable

T = TypeVar("T")

# Work is counted in comparisons that are already settled. Anything new costs about this many.
_FRESH = 40
_MOST_CACHED = 300_000


class Halt(BaseException):
    """Leaves the user's function. The tape keeps the reason, in case she catches this."""


class Tape:
    """ρ stands just beside `point`: to its right, or to its left at the end of the domain."""

    def __init__(
        self, start: Point, end: Point, point: Point, adopt: Callable[[Any], None]
    ) -> None:
        self.start, self.end, self.point = start, end, point
        self.adopt = adopt  # is shown each function and class that the run reaches
        self.leftward = not point < end
        self.results: dict[Any, Any] = {}  # of operations, which are the same in every run
        self.constants: dict[tuple[int, int], Form] = {}  # one form for each rational
        self.spellings: dict[float, Any] = {}  # what the floats of her file stand for
        self.failure: tuple[Exception, list[Any]] | None = None  # with its stack
        self.generators: dict[int, bytes] = {}  # of random numbers, as the run found them
        self.allowance = 0  # the work that this run may still do
        self._charts: dict[tuple[Form, Form], Chart] = {}
        self._signs: dict[tuple[Form, Form], tuple[int, float, Point]] = {}
        self._ends, self._horizon = [end], end.high

    def rewind(self, point: Point, allowance: int) -> None:
        """Prepares a run at the same point as the last one, or to its right."""
        self.point, self.allowance, self.generators = point, allowance, {}
        self._ends, self._horizon = [self.end], self.end.high
        if len(self.results) + len(self._charts) > _MOST_CACHED:
            self.results, self.constants, self._charts, self._signs = {}, {}, {}, {}

    def sign(self, f: Form, g: Form) -> int:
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

    def same(self, f: Form, g: Form) -> bool:
        """Whether two forms are one function. Any others are equal at single points only."""
        self.allowance -= 1
        if self.allowance < 0:
            self._exhausted()
        return not (self._charts.get((f, g)) or self.attempt(self._chart, f, g)).last

    def cell_end(self) -> Point:
        return min(point for point in self._ends if point.low <= self._horizon)

    def cell_start(self) -> Point:
        """Valid after the first run only."""
        points = (point for each in self._charts.values() for point in each.points)
        return max([self.start, *filter(self._passed, points)])

    def attempt(self, operation: Callable[..., T], *operands: Any) -> T:
        """Exact work on behalf of the user's code, which must not be able to catch its failure."""
        self.allowance -= _FRESH
        if self.allowance < 0:
            self._exhausted()
        try:
            return operation(*operands)
        except Unfollowable as error:
            refuse(f"cannot be followed exactly: {error}")
        except Undecided as error:
            self.halt(error)

    def halt(self, error: Exception) -> NoReturn:
        self.failure = self.failure or (error, list(walk_stack(sys._getframe())))
        raise Halt

    def _exhausted(self) -> NoReturn:
        refuse("one run is past the limit on work with ρ; a loop may never end")

    def _chart(self, f: Form, g: Form) -> Chart:
        if found := self._charts.get((f, g)):
            return found
        mirror = self._charts.get((g, f))
        found = self._charts[f, g] = Chart(-mirror.last, mirror.points) if mirror else chart(f, g)
        return found

    def _locate(self, f: Form, g: Form) -> tuple[int, float, Point]:
        """The sign at ρ, and the next point at which it changes, with that point's lower bound."""
        last, points = self._chart(f, g)
        ahead = [point for point in points if not self._passed(point)]
        until = min(ahead) if ahead else self.end
        return -last if len(ahead) % 2 else last, until.low if ahead else math.inf, until

    def _passed(self, point: Point) -> bool:
        return point < self.point if self.leftward else not self.point < point


class _NoTape:
    def __getattr__(self, name: str) -> NoReturn:
        raise InvalidInput("a value from a trace was kept, and used after the trace had ended")


class active:
    """Holds the tape of the trace in progress."""

    idle: Any = _NoTape()
    tape: Tape = idle


def refuse(reason: str) -> NoReturn:
    """Ends the trace. The error will name the line of the user's code that is running."""
    active.tape.halt(InvalidInput(reason))
