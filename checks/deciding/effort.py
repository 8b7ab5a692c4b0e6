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
from types import FrameType
from typing import TypeVar

import numpy as np

from checks.deciding.evaluation import work
from theory.symbolic import executor, hooks

T = TypeVar("T")

_PER_DRAW, _PER_CHOICE = 120, 17
_PER_STEP, _PER_CALL, _LEAST_STEPS = 0.03, 0.3, 20
_NUMPY = np.ndarray, np.ufunc
_FIRST_RECOUNT, _RECOUNT = 8, 64  # calls are counted in these runs of a kind, and assumed between


class Abandoned(BaseException):
    """Leaves a case that the hunter has grown too large for the claim. That is no hang."""


@dataclass
class Meter:
    spent: float = 0

    _runs: Counter[Hashable] = field(default_factory=Counter)
    _rates: dict[Hashable, float] = field(default_factory=dict)  # the work for each step

    def add_draw(self, choices: int) -> None:
        self.spent += _PER_DRAW + _PER_CHOICE * choices

    def run(self, kind: Hashable, function: Callable[[], T], again: Callable[[], object]) -> T:
        """Call a function and add its work. `again` does the same, but has no effect.

        Runs of one kind make about as many calls for each step. These are counted on a second
        run, so that first imports and cold caches do not show.
        """
        start = work()
        try:
            result = function()
        except (Exception, SystemExit):
            self._add((kind, "raised"), work() - start, again)
            raise
        self._add(kind, work() - start, again)
        return result

    def _add(self, kind: Hashable, steps: int, again: Callable[[], object]) -> None:
        runs = self._runs[kind] = self._runs[kind] + 1
        steps += _LEAST_STEPS
        if runs in (1, _FIRST_RECOUNT) or runs % _RECOUNT == 0:
            rate = _PER_STEP + _PER_CALL * _calls_of(again) / steps
            self._rates[kind] = (rate + self._rates.get(kind, rate)) / 2
        self.spent += self._rates[kind] * steps


def _calls_of(function: Callable[[], object]) -> float:
    """The calls that a function makes, each weighted by what its kind typically costs."""
    events, in_hooks, in_executor = 0.0, vars(hooks), vars(executor)

    def count(frame: FrameType, event: str, callee: object) -> None:
        nonlocal events
        if frame.f_globals is in_hooks or frame.f_globals is in_executor:
            events += 0.1
        elif event in ("call", "return"):
            events += 1.2
        else:  # the operators of arrays are not seen, so their methods stand in for them
            events += 10 if isinstance(getattr(callee, "__self__", None), _NUMPY) else 0.5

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
    return events / 2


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
