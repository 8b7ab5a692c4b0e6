"""Passes over the swaps in a sorted list that leave the loop which reads it as it was.

Of the n² swaps in a greedy order, few change what is taken. Each is tried on the loop's body, from
the state before the two items. If the old states resume, the rest of the run is the same.
"""

from __future__ import annotations

import builtins
import heapq
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from types import FrameType
from typing import Any

from theory.symbolic.numbers import NUMBERS
from theory.tracing.envelopes import Envelope
from theory.tracing.loops import PURE, Loop, reader_of
from theory.tracing.ordering import certify, order
from theory.tracing.paths import Path, Term
from theory.tracing.signs import Point
from theory.tracing.sweeping import IntervalPath

State = tuple[Any, ...]

_FEWEST_ITEMS = 8


class _Unbound:
    def __bool__(self) -> bool:
        raise UnboundLocalError


_UNBOUND = _Unbound()


@dataclass
class _Sorted:
    result: Any
    loop: Loop
    items: Sequence[Any]
    places: list[int]
    terms: list[Term]
    reverse: bool
    is_read: bool = False


class Sorting:
    """The sorts of a trace. One that a simple loop will read ends no cell until that loop does."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._waiting: dict[int, _Sorted] = {}  # by the id of the result
        self._swaps = 64  # the most to try in a run; it falls when another change comes first
        self._point: Point | None = None  # of the last run, and how far its swaps reached
        self._reached: Point | None = None

    def arrange(
        self, items: Sequence[Any], keys: Sequence[Any], reverse: bool, into: Any, call: Any
    ) -> Any:
        """Fills `into` with the items in order. `call` is the user's frame, and what she called."""
        places, terms = order(self.path, keys, reverse)
        into[:] = [items[i] for i in places]
        may_skip = isinstance(self.path, IntervalPath) and len(items) >= _FEWEST_ITEMS
        if terms and may_skip and Envelope not in map(type, terms) and (loop := reader_of(*call)):
            self._waiting[id(into)] = _Sorted(into, loop, items, places, terms, reverse)
            return into
        certify(self.path, places, terms)
        return into

    def iterated(self, result: Any, frame: FrameType) -> None:
        """A loop of the user's starts."""
        if each := self._waiting.get(id(result)):
            is_expected = not each.is_read and frame.f_lineno in each.loop.lines
            if not (is_expected and self._skip(each, frame)):
                certify(self.path, each.places, each.terms)
            each.is_read = True

    def finish(self) -> None:
        """The run has ended."""
        waiting, self._waiting = self._waiting, {}
        for each in waiting.values():
            if not each.is_read:
                certify(self.path, each.places, each.terms)

    def _skip(self, found: _Sorted, frame: FrameType) -> bool:
        path: Any = self.path
        if path.point is not self._point:
            is_wasted = self._reached and path.point < self._reached
            self._swaps = self._swaps // 4 if is_wasted else min(2 * self._swaps + 1, 1 << 20)
        self._point, self._reached = path.point, None
        before = path.comparisons
        with suppress(Exception):  # her own run of the loop will raise it
            scan = self._swaps and path.aside(_Scan, path, found, frame)
            if scan and path.comparisons == before:
                self._reached = path.attempt(scan.advance, self._swaps)
        if self._reached:
            path.end_at(self._reached)
        return self._reached is not None


class _Scan:
    """`states[k]` is the loop's state before the item in place k."""

    def __init__(self, path: IntervalPath, found: _Sorted, frame: FrameType) -> None:
        self.path, self.found, self.places = path, found, list(found.places)
        loop, variables = found.loop, frame.f_locals
        scope = {name: frame.f_globals[name] for name in loop.read if name in frame.f_globals}
        scope |= {name: variables[name] for name in loop.read if name in variables}
        if any(name in PURE or isinstance(x, defaultdict) for name, x in scope.items()):
            raise TypeError("the body may have an effect")
        exec(loop.code, scope := scope | {"__builtins__": builtins})
        self.body = scope["body"]
        self.states = [(False, *(variables.get(name, _UNBOUND) for name in loop.variables))]
        for place in self.places:
            self.states.append(self._after(self.states[-1], place))

    def advance(self, most: int) -> Point:
        """The point of the first swap that may matter, or at which it is time to stop."""
        path, places = self.path, self.places
        self.events: list[tuple[Point, int, int, int]] = []
        for k in range(len(places) - 1):
            self._schedule(k, path.point)
        while self.events:
            point, k, a, b = heapq.heappop(self.events)
            if places[k] != a or places[k + 1] != b:
                continue
            most -= path.point < point
            if most < 0 or point.low > path.horizon:
                return point
            if self._locate(k, point)[0]:
                places[k], places[k + 1] = b, a
                if not path.aside(self._resumes, k):
                    return point
                for near in range(max(k - 1, 0), min(k + 2, len(places) - 1)):
                    self._schedule(near, point)
        return path.end

    def _locate(self, k: int, at: Point) -> tuple[bool, Point]:
        """Whether two neighbours are out of order beside a point, and where that next changes."""
        terms = self.found.terms
        sign, _, until = self.path.locate(terms[self.places[k]], terms[self.places[k + 1]], at)
        return sign == (-1 if self.found.reverse else 1), until

    def _schedule(self, k: int, now: Point) -> None:
        is_due, until = self._locate(k, now)
        if (point := now if is_due else until) < self.path.end:
            heapq.heappush(self.events, (point, k, self.places[k], self.places[k + 1]))

    def _resumes(self, k: int) -> bool:
        """Recomputes the states from place k on, until they are the old ones again."""
        states, before = self.states, self.path.comparisons
        with suppress(Exception):
            for place in range(k, len(self.places)):
                state = self._after(states[place], self.places[place])
                if self.path.comparisons != before:
                    break
                if place > k and all(map(_is_same, state, states[place + 1])):
                    return True
                states[place + 1] = state
        return False

    def _after(self, state: State, place: int) -> State:
        for k in self.found.loop.totals:
            if type(state[k]) not in NUMBERS:
                raise TypeError("an update in place may have an effect")
        return self.body(*state, self.found.items[place])  # type: ignore[no-any-return]


def _is_same(a: Any, b: Any) -> bool:
    if a is b or type(a) is not type(b):
        return a is b
    if type(a) is tuple:
        return len(a) == len(b) and all(map(_is_same, a, b))
    return type(a) in (int, Fraction) and a == b
