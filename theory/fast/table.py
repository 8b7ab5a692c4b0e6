"""The jumps of a whole sequence, found on all cores and put in their exact order."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from theory.dispersion import Jumps
from theory.errors import InvalidInput
from theory.fast.columns import to_columns
from theory.fast.compiling import THREADS, compiled
from theory.fast.judge import EVENT, SUMMARY, coincide
from theory.fast.rounds import Records, Sweeper, rounded
from theory.knapsack import Knapsack
from theory.layers import Progress
from theory.numbers import Number
from theory.piecewise import UNIT_INTERVAL, Piecewise
from theory.sweep import END, START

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
        self._order(*self._grouped(self._events(progress)))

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

    def _grouped(self, events: Records) -> tuple[Any, ...]:
        """All that is needed of the events, which are too large to keep.

        That is each one's round and group, and each group's position, error and crossing. The ends
        of the domain stand first and last, as two more groups.
        """
        self.sizes = events["jump"].copy()
        size = len(events) + 2
        positions, errors, crossings = np.empty(size), np.empty(size), np.empty((size, 3), np.int32)
        by_position = np.argsort(events["position"])
        group_of, last = _group_equals(events, by_position, positions, errors, crossings)
        positions[0], errors[0], positions[last], errors[last] = self._sweeper.ends
        crossings[0], crossings[last] = (0, START, START), (0, END, END)
        used = (column[: last + 1] for column in (positions, errors, crossings))
        return events["round"].astype(np.int64), group_of, *used

    def _order(
        self, round_of: Any, group_of: Any, positions: Any, errors: Any, crossings: Any
    ) -> None:
        """Puts the groups in their exact order, and merges those that are equal."""
        exact = _Edges(self.instances, self._sweeper, crossings)
        starts_edge = np.ones(len(positions), np.bool_)
        place = np.arange(len(positions), dtype=np.int32)
        exact_widths = {}
        for cluster in _clusters(positions, errors):
            # Sorting caches each exact edge under its old place, before the crossings move.
            ranked = sorted(cluster, key=exact.__getitem__)
            place[ranked], crossings[cluster] = cluster, crossings[ranked]
            for at, group in zip(cluster, ranked, strict=True):
                positions[at], errors[at] = rounded(exact[group])
            for at, (before, group) in zip(cluster[1:], pairwise(ranked), strict=True):
                starts_edge[at] = exact[before] != exact[group]
                exact_widths[at - 1] = float(exact[group] - exact[before])

        self.widths, self.width_errors = np.diff(positions), errors[:-1] + errors[1:]
        self.widths[list(exact_widths)] = list(exact_widths.values())
        self.width_errors[list(exact_widths)] = 0
        if not starts_edge.all():
            self.widths = self.widths[starts_edge[1:]]
            self.width_errors = self.width_errors[starts_edge[1:]]
            positions, crossings = positions[starts_edge], crossings[starts_edge]
        group_of[:] = (np.cumsum(starts_edge, dtype=np.int32) - 1)[place][group_of]
        self.jumps = Jumps(
            _Edges(self.instances, self._sweeper, crossings),
            np.maximum.accumulate(positions, out=positions),
            2 * float(errors.max() + np.spacing(np.abs(positions[[0, -1]]).max())),
            group_of,
            round_of,
        )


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


def _clusters(positions: Any, errors: Any) -> Iterator[list[int]]:
    """Runs of neighbours whose order floats do not settle."""
    highest_before = np.maximum.accumulate(positions + 2 * errors)[:-1]
    lowest_after = np.minimum.accumulate((positions - 2 * errors)[::-1])[-2::-1]
    gaps = np.flatnonzero(highest_before >= lowest_after).tolist()
    for _, run in groupby(enumerate(gaps), key=lambda pair: pair[1] - pair[0]):
        members = [gap for _, gap in run]
        yield [*members, members[-1] + 1]


@compiled
def _group_equals(
    events: Any, by_position: Any, positions: Any, errors: Any, crossings: Any
) -> tuple[Any, int]:
    """Groups events that floats prove to coincide, and describes each group, from number 1 on.

    Returns each event's group, and the first number that is still free.
    """
    group_of, leaders = np.empty_like(by_position), np.empty(len(positions), np.int32)
    free = 1
    for index in by_position:
        event, own = events[index], free
        for group in range(free - 1, max(0, free - 17), -1):
            if positions[group] != event.position:
                break
            if coincide(events[leaders[group]], event):
                own = group
                break
        group_of[index] = own
        if own == free:
            leaders[own], positions[own], errors[own] = index, event.position, event.error
            crossings[own] = event.round, event.small, event.large
            free += 1
    return group_of, free
