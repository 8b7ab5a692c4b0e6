"""The process in which a Dask worker runs tasks. It loads the claims once, and forks for each task.

A worker cannot do that itself: it has threads, and a claim that crashes would take it down.
"""

from __future__ import annotations

import contextlib
import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any

from checks.workers.cluster.bundle import Bundle
from checks.workers.pool import Lost, ProcessPool

_IDLE_SECONDS = 300  # after which a host whose client has vanished ends by itself

_idle: dict[str, list[_Host]] = {}  # by the name of their bundle
_lock = threading.Lock()


class _Host:
    """The worker's end. Tasks, news and answers pass through it as bytes."""

    def __init__(self, bundle: Bundle, scratch: str) -> None:
        self.folder = tempfile.mkdtemp(prefix="dispersion-", dir=scratch)
        bundle.unpack(Path(self.folder))
        self.line, theirs = Pipe()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
                cwd=self.folder,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        self.line.send((bundle.settings, bundle.entry))

    def close(self) -> None:
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)  # its own group: the host and its fork
        self.process.wait()
        self.line.close()
        shutil.rmtree(self.folder, ignore_errors=True)


def relay(
    bundle: Bundle,
    order: bytes,
    scratch: str,
    tell: Callable[[bytes], object],
    cancelled: Callable[[], bool],
) -> bytes:
    """Run a pickled `(work, task, patience)` on a host. Gives the pickled answer."""
    with _lock:
        idle = _idle.get(bundle.name)
        host = idle.pop() if idle else None
    if host and host.process.poll() is not None:
        host.close()
        host = None
    host = host or _Host(bundle, scratch)
    answer: bytes | None = None
    try:
        with contextlib.suppress(EOFError, OSError):
            host.line.send_bytes(order)
            while answer is None and not cancelled():
                if host.line.poll(0.1):
                    done, content = host.line.recv()
                    answer = content if done else None
                    if not done:
                        tell(content)
    finally:
        if answer is None:
            host.close()
    if answer is None:
        return pickle.dumps(Lost("its process on the cluster died"))
    with _lock:
        _idle.setdefault(bundle.name, []).append(host)
    return answer


def close_hosts(name: str) -> None:
    with _lock:
        hosts = _idle.pop(name, [])
    for host in hosts:
        host.close()


def _serve(line: Connection[Any, Any]) -> None:
    from checks.catalogue import load_claims, use_copy
    from checks.deciding.verification import warm_hypothesis
    from theory.errors import InvalidInput

    def tell(task: object, news: object) -> None:
        line.send((False, pickle.dumps(news)))

    sys.set_int_max_str_digits(0)  # as the command does
    (settings, entry), refusal = line.recv(), None
    use_copy(Path.cwd() / entry)
    try:
        load_claims(settings.claims_file, settings.learner)
    except InvalidInput as error:
        refusal = Lost(f"a worker could not load it: {error}".replace(f"{Path.cwd()}{os.sep}", ""))
    with warm_hypothesis():
        while line.poll(_IDLE_SECONDS):
            work, task, patience = line.recv()
            answers = (
                [(task, refusal)] if refusal else ProcessPool(1, patience).map(work, [task], tell)
            )
            for _, answer in answers:
                line.send((True, pickle.dumps(answer)))


if __name__ == "__main__":
    with contextlib.suppress(EOFError, OSError):  # the worker is gone
        _serve(Connection(int(sys.argv[1])))
