"""Work, counted in steps and never in time, so that a busy machine changes no answer."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

SECOND = 1_000_000  # the steps are weighted so that this many take about a second of CPU time
DEFAULT = 3 * SECOND
SMALL = SECOND // 2


class Exhausted(Exception):
    """The work that was allowed is spent."""


class Budget:
    """An allowance of work. Calls that share one also share a solver, and are faster for it."""

    def __init__(self, work: int = DEFAULT) -> None:
        self.limit = work
        self.spent = 0
        self.solver: Any = None  # made at first use, so that one claim cannot affect another

    def __reduce__(self) -> tuple[Any, ...]:
        return Budget, (self.left,)

    @property
    def left(self) -> int:
        return max(0, self.limit - self.spent)

    def spend(self, work: float) -> None:
        """Pays for work before it is done. Asking for too much costs only what is left."""
        if self.spent + work > self.limit:
            self.spent = max(self.spent, self.limit)
            raise Exhausted
        self.spent += int(work)

    @contextmanager
    def at_most(self, work: float) -> Iterator[None]:
        """Allows a block only so much of what is left, and leaves it when that is spent."""
        outer = self.limit
        self.limit = min(outer, self.spent + int(work))
        try:
            with suppress(Exhausted):
                yield
        finally:
            self.limit = outer
