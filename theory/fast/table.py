"""The jumps of a whole sequence, found on all cores and put in their exact order."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from typing import Any

import numpy as np

from theory.dispersion import Jumps
from theory.errors import InvalidInput
from theory.fast.columns import to_columns
from theory.fast.compiling import THREADS
from theory.fast.judge import EVENT, SUMMARY
from theory.fast.ordering import Ordering
from theory.fast.rounds import Records, Sweeper
from theory.knapsack import Knapsack
from theory.layers import Progress
from theory.numbers import Number
from theory.piecewise import UNIT_INTERVAL, Piecewise

_ITEMS_A_CHUNK = 50_000


class JumpTable:
    """`sizes` has every jump, by round and then by position, and `summaries` every round.

    `jumps` places them among the distinct edges. `widths` has the pieces between those
    edges, with absolute errors of at most `width_errors`, beside their own rounding.
    """

    def __init__(
        self,
        instances: Sequence[Knapsack],
        domain: Sequence[Any] = UNIT_INTERVAL,
        progress: Progress = int,
    ) -> None:
        if not len(instances):
            raise InvalidInput("there are no rounds")
        self.instances, self._sweeper = instances, Sweeper(domain)
        self.summaries = np.empty(len(instances), SUMMARY)
        events = self._events(progress)
        self.sizes, round_of = events["jump"].copy(), events["round"].astype(np.int64)
        order = Ordering(events, self._sweeper.ends)
        del events  # most of the memory
        edges = partial(_Edges, instances, self._sweeper)
        edge_of, self.widths, self.width_errors = order.settle(edges)
        self.jumps = Jumps(edges(order.crossings), order.positions, order.error, edge_of, round_of)

    def measure(self, piece: int) -> None:
        """Replaces the width of a piece by one that comes from its exact edges."""
        self.widths[piece] = float(self.jumps.edges[piece + 1] - self.jumps.edges[piece])
        self.width_errors[piece] = 0

    def utility(self, t: int) -> Piecewise:
        """The exact utility function of one round."""
        return self._sweeper.utility(self.instances[t])

    def _sweep(self, progress: Progress) -> Iterator[tuple[Records, Records]]:
        """Threads run only compiled code. The exact layer, with its global precision, runs here."""
        step = max(1, _ITEMS_A_CHUNK // (1 + len(self.instances[0])))
        starts = range(0, len(self.instances), step)
        threads = min(len(starts), THREADS)
        running: deque[tuple[int, Any, Any, Future[tuple[Records, Records]]]] = deque()
        with ThreadPoolExecutor(threads) as pool:
            for start in starts:
                chunk = self.instances[start : start + step]
                columns = to_columns(chunk)
                running.append(
                    (start, chunk, columns.units, pool.submit(self._sweeper.run, columns))
                )
                while len(running) > (2 * threads if start != starts[-1] else 0):
                    first, chunk, units, future = running.popleft()
                    summaries, events = future.result()
                    events = self._sweeper.audit(chunk, units, summaries, events)
                    events["round"] += first
                    progress(len(chunk))
                    yield summaries, events

    def _events(self, progress: Progress) -> Records:
        events, rounds, found = np.empty(0, EVENT), 0, 0
        for summaries, more in self._sweep(progress):
            rounds = _append(self.summaries, rounds, summaries)
            if (needed := found + len(more)) > len(events):
                # Room for a quarter more than the rounds so far foretell. Unused pages are free.
                foretold = 5 * needed * len(self.instances) // (4 * rounds)
                earlier, events = events[:found], np.empty(min(foretold, 64 * needed), EVENT)
                _append(events, 0, earlier)
            found = _append(events, found, more)
        return events[:found]


class _Edges(Sequence[Number]):
    """Exact edges, each worked out from its two items when it is first asked for."""

    def __init__(self, instances: Sequence[Knapsack], sweeper: Sweeper, crossings: Any) -> None:
        def edge(index: int) -> Number:
            t, small, large = crossings[index].tolist()
            return sweeper.moment(instances[t], small, large)

        self._edge, self._length = cache(edge), len(crossings)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        return self._edge(int(index))


def _append(records: Records, used: int, more: Records) -> int:
    """Copies as bytes, which is several times faster than field by field. Returns the new count."""
    records[used : used + len(more)].view(np.uint8)[:] = more.view(np.uint8)
    return used + len(more)
