"""How long a worker has gone without progress, counting only time that is its task's own.

That is the time in which it computes or is blocked. It is not time in which it is stopped, waits
for a core, starts up or has Numba compile.
"""

from __future__ import annotations

import contextlib
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

import psutil

TICK = 0.25  # seconds between two looks at a worker
_MOST_EXCUSED = 600  # seconds of starting or compiling in a row, for that too may never end


class _AwakeClock:
    """Seconds of wall time without this process's pauses. Pools and workers read it every tick.

    So a longer gap between two readings, in which nothing was computed, is a pause.
    """

    def __init__(self) -> None:
        self._idle, self._paused = time.monotonic() - time.process_time(), 0.0
        self._lock = threading.Lock()

    def __call__(self) -> float:
        with self._lock:
            now = time.monotonic()
            before, self._idle = self._idle, now - time.process_time()
            if self._idle - before > 4 * TICK:
                self._paused += self._idle - before
            return now - self._paused


awake_time = _AwakeClock()


class Stopwatch:
    """The parent's view of one worker."""

    def __init__(self, pid: int) -> None:
        self._pid, self._looked, self._cpu = pid, time.monotonic(), 0.0
        self.excused = True  # until the worker says that it has started
        self.restart()

    def restart(self) -> None:
        self._spent = self._spared = 0.0

    def read(self) -> float:
        """The seconds that count since the last restart. It must be read about every tick."""
        now = time.monotonic()
        if now - self._looked >= TICK / 2:
            passed = min(now - self._looked, 2 * TICK)  # a longer gap is a pause of ours
            self._looked, own = now, self._own_part(passed)
            if self.excused and self._spared < _MOST_EXCUSED:
                self._spared += own
            else:
                self._spent += own
        return self._spent

    def _own_part(self, passed: float) -> float:
        states, cpu = set(), 0.0
        for process in self._family():
            with contextlib.suppress(psutil.Error), process.oneshot():
                states.add(process.status())
                cpu += sum(process.cpu_times()[:4])  # with that of children that have ended
        used, self._cpu = max(cpu - self._cpu, 0), cpu
        if states and states <= {psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP}:
            return 0
        # Only Linux tells a process that wants a core from one that is blocked.
        working = psutil.STATUS_RUNNING in states if psutil.LINUX else used > passed / 20
        return min(used, passed) if working else passed

    def _family(self) -> list[psutil.Process]:
        try:
            worker = psutil.Process(self._pid)
            return [worker] if worker.status() != "sleeping" else [worker, *worker.children(True)]
        except psutil.Error:
            return []


def on_compiling(start: Callable[[], object], end: Callable[[], object]) -> None:
    """Call these around all that Numba compiles in this process, without importing it for that."""
    waiter = _NumbaWaiter(start, end)
    waiter.find_spec()
    if not waiter.listening:
        sys.meta_path.insert(0, waiter)


class _NumbaWaiter:
    """A finder that finds nothing. Every import lets it see whether Numba's events have come."""

    def __init__(self, start: Callable[[], object], end: Callable[[], object]) -> None:
        self._handlers = {"on_start": lambda *_: start(), "on_end": lambda *_: end()}
        self.listening = False

    def find_spec(self, *_: Any, **__: Any) -> None:
        event: Any = sys.modules.get("numba.core.event")
        if not self.listening and hasattr(event, "register"):
            self.listening = True
            listener = type("Compiling", (event.Listener,), self._handlers)
            event.register("numba:compiler_lock", listener())
