"""What every benchmark shares: a clock, and a row of the table."""

import os
import time
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    """One comparison. Its ratio is baseline / ours, so more is better."""

    work: str
    baseline: float
    ours: float
    unit: str
    target: float | None = None  # the least ratio that is good enough
    note: str = ""

    @property
    def ratio(self) -> float:
        return self.baseline / self.ours

    @property
    def met(self) -> bool:
        return self.target is None or self.ratio >= self.target


def processor_time() -> float:
    """Of this process, and of its children that have ended, such as the prover's."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest wall time of a few runs."""

    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))
