"""Tasks in processes of their own, so that one that hangs or dies takes no other with it."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Generic, Protocol, TypeVar

from checks.workers.patience import TICK, Stopwatch, awake_time, on_compiling

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_BEAT_SECONDS = 0.05


class Heartbeat(Protocol):
    def __call__(self, news: Any = None, /) -> None:
        """Say that the task makes progress. News reaches the pool's caller, whatever follows."""


@dataclass(frozen=True)
class Lost:
    """Stands for the answer of a task that hung, or whose process died."""

    reason: str


def ignore(task: Any, news: Any) -> None:
    pass


class Pool(Protocol):
    @property
    def jobs(self) -> int:
        """How many tasks run at once."""

    def map(
        self,
        work: Callable[[Task, Heartbeat], Answer],
        tasks: Iterable[Task],
        on_news: Callable[[Task, Any], None] = ignore,
    ) -> Generator[tuple[Task, Answer | Lost], None, None]:
        """Each task with its answer, as they finish. `work`, tasks and answers can be pickled.

        `work` calls the heartbeat whenever it makes progress. Closing the result ends all tasks.
        """


@dataclass
class _Worker(Generic[Task]):
    task: Task
    process: BaseProcess
    stopwatch: Stopwatch


@dataclass(frozen=True)
class ProcessPool:
    """A fresh process for each task, so that no answer depends on the tasks before it.

    On Linux it is a fork, which takes milliseconds and inherits all that is already imported.
    Elsewhere, or if the program has chosen "spawn", it is a new interpreter.
    """

    jobs: int
    patience: float  # seconds of its own without a heartbeat, after which a task has hung

    def map(
        self,
        work: Callable[[Task, Heartbeat], Answer],
        tasks: Iterable[Task],
        on_news: Callable[[Task, Any], None] = ignore,
    ) -> Generator[tuple[Task, Answer | Lost], None, None]:
        waiting = deque(tasks)
        running: dict[Connection, _Worker[Task]] = {}
        try:
            while waiting or running:
                while waiting and len(running) < self.jobs:
                    task = waiting.popleft()
                    reader, writer = multiprocessing.Pipe(duplex=False)
                    with writer:
                        process = _start(work, task, writer)
                    running[reader] = _Worker(task, process, Stopwatch(process.pid or 0))
                wait(list(running), timeout=TICK)
                awake_time()
                for reader, worker in list(running.items()):
                    if answers := self._listen(reader, worker, on_news):
                        _dismiss(reader, running.pop(reader))
                        yield worker.task, answers[0]
        finally:
            for reader, worker in running.items():
                _dismiss(reader, worker)

    def _listen(
        self, reader: Connection, worker: _Worker[Task], on_news: Callable[[Task, Any], None]
    ) -> tuple[Any, ...]:
        """The worker's answer in a tuple, which is empty as long as it works."""
        if reader.poll():
            try:
                kind, content = reader.recv()
            except (EOFError, OSError):
                worker.process.join(1)
                code = worker.process.exitcode or 0
                cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
                return (Lost(f"its process died ({cause})"),)
            if kind == "answer":
                return (content,)
            if kind == "excused":
                worker.stopwatch.read()
                worker.stopwatch.excused = content
            else:
                worker.stopwatch.restart()
                if content is not None:
                    on_news(worker.task, content)
                return ()
        if worker.stopwatch.read() > self.patience:
            return (Lost(f"it hung: no progress in {self.patience:g} s (see --timeout)"),)
        return ()


def _start(
    work: Callable[[Task, Heartbeat], Answer], task: Task, writer: Connection
) -> BaseProcess:
    process: BaseProcess
    if sys.platform == "linux" and multiprocessing.get_start_method(allow_none=True) != "spawn":
        process = multiprocessing.get_context("fork").Process(
            target=_serve, args=(lambda: (work, task), writer)
        )
        with warnings.catch_warnings():  # a notebook and pytest-xdist have threads
            warnings.filterwarnings("ignore", ".* is multi-threaded", DeprecationWarning)
            process.start()
        return process
    from checks.workers.spawning import Parcel, without_main

    process = multiprocessing.get_context("spawn").Process(
        target=_serve, args=(Parcel.of((work, task)).open, writer)
    )
    with without_main():
        process.start()
    return process


def _dismiss(reader: Connection, worker: _Worker[Task]) -> None:
    worker.process.kill()
    worker.process.join()
    reader.close()


class _Line:
    """A worker's end of its pipe."""

    def __init__(self, writer: Connection) -> None:
        self._writer, self._sending = writer, threading.RLock()
        self._last_beat, self._excuses, self._pid = time.monotonic(), 0, os.getpid()

    def send(self, kind: str, content: object) -> None:
        if os.getpid() == self._pid:  # and not a process that the task has forked
            with self._sending:
                self._writer.send((kind, content))

    def beat(self, news: Any = None, /) -> None:
        if (now := time.monotonic()) - self._last_beat > _BEAT_SECONDS or news is not None:
            self._last_beat = now
            self.send("beat", news)

    def excuse(self, change: int) -> None:
        """Excuses nest: 1 opens one, and -1 closes it."""
        with self._sending:
            before, self._excuses = self._excuses, self._excuses + change
            if not (before and self._excuses):
                self.send("excused", self._excuses > 0)


_line: _Line | None = None  # in a worker


@contextlib.contextmanager
def excused() -> Iterator[None]:
    """In a worker, the time of this block does not count towards a hang."""
    if _line:
        _line.excuse(1)
    try:
        yield
    finally:
        if _line:
            _line.excuse(-1)


def _serve(order: Callable[[], tuple[Callable[..., Any], Any]], writer: Connection) -> None:
    global _line
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    os.dup2(2, 1)  # standard output belongs to --json
    sys.stdout = sys.stderr
    sys.set_int_max_str_digits(0)  # exact numbers grow long
    _line = line = _Line(writer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with excused():
        work, task = order()
    on_compiling(lambda: line.excuse(1), lambda: line.excuse(-1))
    answer = work(task, line.beat)
    sys.stderr.flush()  # the answer is the end of this process
    line.send("answer", answer)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    while parent.is_alive():
        awake_time()
        parent.join(TICK)
    os._exit(1)
