"""Effort counted in work, which unlike time is the same in every run.

A unit of work is about a microsecond on a current core. It is counted from the choices that a case
draws, the steps of the user's code, and the function calls of the libraries that it uses.
"""

from __future__ import annotations

import contextlib
import gc
import signal
import sys
import threading
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from checks.evaluation import work

T = TypeVar("T")

_PER_DRAW, _PER_CHOICE = 110, 14
_PER_STEP, _PER_CALL = 0.1, 0.3
_FIRST_RECOUNT, _RECOUNT = 8, 64  # calls are counted in these runs of a kind, and assumed between


class Abandoned(BaseException):
    """Leaves a case that the hunter has grown too large for the claim. That is no hang."""


@dataclass
class Meter:
    spent: float = 0

    _runs: Counter[Hashable] = field(default_factory=Counter)
    _calls: dict[Hashable, float] = field(default_factory=dict)

    def add_draw(self, choices: int) -> None:
        self.spent += _PER_DRAW + _PER_CHOICE * choices

    def run(self, kind: Hashable, function: Callable[[], T], again: Callable[[], object]) -> T:
        """Call a function and add its work. `again` does the same, but has no effect.

        Runs of one kind cost about the same. Calls are counted on a second run, so that first
        imports and cold caches do not show.
        """
        start, raised = work(), True
        try:
            result, raised = function(), False
            return result
        except Abandoned:
            start, again = work(), lambda: None
            raise
        finally:
            steps, kind = work() - start, (kind, raised)
            runs = self._runs[kind] = self._runs[kind] + 1
            if runs in (1, _FIRST_RECOUNT) or runs % _RECOUNT == 0:
                calls = _calls_of(again)
                self._calls[kind] = (calls + self._calls.get(kind, calls)) / 2
            self.spent += _PER_STEP * steps + _PER_CALL * self._calls[kind]


def _calls_of(function: Callable[[], object]) -> int:
    events = 0

    def count(*_: object) -> None:
        nonlocal events
        events += 1

    profiler, collecting = sys.getprofile(), gc.isenabled()
    if not (profiler is None or callable(profiler)):
        return 0  # that of cProfile could not be put back
    gc.disable()  # its callbacks are calls too
    sys.setprofile(count)
    try:
        with contextlib.suppress(Exception, SystemExit):
            function()
    finally:
        sys.setprofile(profiler)
        if collecting:
            gc.enable()
    return events // 2


@contextlib.contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Raises `Abandoned` after this much CPU time, where the system has such a timer."""

    def abandon(*_: object) -> None:
        raise Abandoned

    in_main_thread = threading.current_thread() is threading.main_thread()
    if seconds is None or not in_main_thread or not hasattr(signal, "setitimer"):
        yield
        return
    previous = signal.signal(signal.SIGVTALRM, abandon)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
