"""The client's end: `checks.workers.pool.Pool` on the workers of a Dask scheduler."""

from __future__ import annotations

import contextlib
import logging
import pickle
import time
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from checks.deciding.results import Settings
from checks.workers.cluster.bundle import Bundle
from checks.workers.cluster.host import close_hosts, relay
from checks.workers.patience import awake_time
from checks.workers.pool import Answer, Heartbeat, Lost, Task, ignore
from theory.errors import InvalidInput

try:
    import distributed
except ImportError:
    raise InvalidInput("--scheduler needs Dask: pip install 'dask[distributed]'") from None

_PACKAGE = "dispersion-checks"
_CONNECTING_SECONDS = 5
_POLLING_SECONDS = 0.02
_dask: Any = distributed  # which has few annotations


@contextlib.contextmanager
def cluster_pool(
    address: str, settings: Settings, jobs: int | None, patience: float
) -> Iterator[ClusterPool]:
    """A pool with a job for each of the cluster's threads, or fewer."""
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # every failure gets our message
    if not address.strip():  # Dask would take that for a wish to start a cluster
        raise InvalidInput("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    bundle = Bundle.of(settings)
    try:
        client = _dask.Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except Exception as error:
        raise InvalidInput(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        threads = _threads(client, address)
        try:
            yield ClusterPool(client, bundle, min(jobs or threads, threads), patience)
        finally:
            with contextlib.suppress(Exception):  # hosts also end by themselves
                if client.status == "running":
                    client.run(close_hosts, bundle.name, on_error="ignore")


def _threads(client: Any, address: str) -> int:
    try:
        client.wait_for_workers(1, timeout=_CONNECTING_SECONDS)
    except TimeoutError:
        raise InvalidInput(f"the Dask scheduler at {address} has no workers") from None
    ours = version(_PACKAGE)
    for worker, theirs in client.run(version, _PACKAGE, on_error="return").items():
        if theirs != ours:
            raise InvalidInput(f"the Dask worker {worker} needs {_PACKAGE} {ours} installed")
    return int(sum(client.nthreads().values()))


@dataclass(frozen=True)
class ClusterPool:
    client: Any
    bundle: Bundle
    jobs: int
    patience: float

    def map(
        self,
        work: Callable[[Task, Heartbeat], Answer],
        tasks: Iterable[Task],
        on_news: Callable[[Task, Any], None] = ignore,
    ) -> Generator[tuple[Task, Answer | Lost], None, None]:
        """Dask itself starts a task again if the worker that runs it is lost."""
        tasks, name = list(tasks), f"dispersion-{uuid.uuid4().hex}"
        waiting, running = deque(range(len(tasks))), dict[int, Any]()
        with self._connected():
            news, stop = _dask.Queue(name, self.client), _dask.Event(name, self.client)
        staffed = awake_time()
        try:
            while waiting or running:
                with self._connected():
                    while waiting and len(running) < self.jobs:
                        index = waiting.popleft()
                        order = pickle.dumps((work, tasks[index], self.patience))
                        arguments = self.bundle, order, name, index
                        running[index] = self.client.submit(_on_worker, *arguments, pure=False)
                    time.sleep(_POLLING_SECONDS)
                    done = [index for index, future in running.items() if future.done()]
                    heard = news.get(batch=True)  # after `done`, so that no answer overtakes it
                    staffed = awake_time() if self.client.nthreads() else staffed
                for index, content in heard:
                    on_news(tasks[index], pickle.loads(content))
                if awake_time() - staffed > self.patience:
                    raise InvalidInput("the Dask scheduler has lost all its workers")
                for index in done:
                    yield tasks[index], _answer(running.pop(index))
        finally:
            with contextlib.suppress(Exception):
                if running and self.client.status == "running":
                    stop.set()
                    self.client.cancel(list(running.values()))
                news.close()

    @contextlib.contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise InvalidInput(f"lost the connection to the Dask scheduler: {error}") from None


def _answer(future: Any) -> Any:
    try:
        return pickle.loads(future.result())
    except Exception as error:
        return Lost(f"the cluster lost it ({type(error).__name__}: {error})")


def _on_worker(bundle: Bundle, order: bytes, name: str, index: int) -> bytes:
    client, scratch = _dask.get_client(), _dask.get_worker().local_directory
    news, stop = _dask.Queue(name, client), _dask.Event(name, client)
    with contextlib.closing(news):
        return relay(
            bundle, order, scratch, lambda content: news.put((index, content)), stop.is_set
        )
