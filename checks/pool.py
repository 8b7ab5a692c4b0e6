"""Tasks in processes of their own, so that one that hangs or dies takes no other with it."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Generic, Protocol, TypeVar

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
    heard: float


@dataclass(frozen=True)
class ProcessPool:
    """A fresh process for each task, so that no answer depends on the tasks before it.

    On Linux it is a fork, which takes milliseconds and inherits all that is already imported.
    """

    jobs: int
    patience: float  # seconds without a heartbeat after which a task counts as hung

    def map(
        self,
        work: Callable[[Task, Heartbeat], Answer],
        tasks: Iterable[Task],
        on_news: Callable[[Task, Any], None] = ignore,
    ) -> Generator[tuple[Task, Answer | Lost], None, None]:
        context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        waiting = deque(tasks)
        running: dict[Connection, _Worker[Task]] = {}
        try:
            while waiting or running:
                while waiting and len(running) < self.jobs:
                    task = waiting.popleft()
                    reader, writer = context.Pipe(duplex=False)
                    process = context.Process(target=_serve, args=(work, task, writer))
                    process.start()
                    writer.close()
                    running[reader] = _Worker(task, process, time.monotonic())
                wait(list(running), timeout=0.25)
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
            worker.heard = time.monotonic()
            try:
                done, content = reader.recv()
            except (EOFError, OSError):
                worker.process.join(1)
                code = worker.process.exitcode or 0
                cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
                return (Lost(f"its process died ({cause})"),)
            if done:
                return (content,)
            if content is not None:
                on_news(worker.task, content)
            return ()
        if time.monotonic() - worker.heard > self.patience:
            return (Lost(f"it hung: no progress in {self.patience:g} s (see --timeout)"),)
        return ()


def _dismiss(reader: Connection, worker: _Worker[Task]) -> None:
    worker.process.kill()
    worker.process.join()
    reader.close()


def _serve(work: Callable[[Task, Heartbeat], Answer], task: Task, writer: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    os.dup2(2, 1)  # standard output belongs to --json
    sys.stdout = sys.stderr
    last, sending = time.monotonic(), threading.RLock()

    def beat(news: Any = None, /) -> None:
        nonlocal last
        if (now := time.monotonic()) - last > _BEAT_SECONDS or news is not None:
            last = now
            with sending:
                writer.send((False, news))

    threading.Thread(target=_watch, args=(beat,), daemon=True).start()
    answer = work(task, beat)
    with sending:
        writer.send((True, answer))


def _watch(beat: Heartbeat) -> None:
    """Ends this process with its parent. Until then, time that Numba compiles is not a hang."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    while parent.is_alive():
        parent.join(0.5)
        frames = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0])
        if any(frame.f_globals.get("__name__") == "numba.core.compiler" for frame, _ in frames):
            beat()
    os._exit(1)
