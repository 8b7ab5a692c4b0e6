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

_ITEMS_A_CHUNK = 50_000
_NO_EVENT = -1


class JumpTable:
    """`events` has every jump, by round and then by position, and `summaries` every round.

    `jumps` places the events among the distinct edges. `widths` has the pieces between those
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
        self.summaries, self.events = np.empty(len(instances), SUMMARY), np.empty(0, EVENT)
        rounds = found = 0
        for summaries, events in self._sweep(progress):
            rounds = _append(self.summaries, rounds, summaries)
            if (needed := found + len(events)) > len(self.events):
                # Room for a quarter more than the rounds so far foretell. Unused pages are free.
                earlier = self.events[:found]
                self.events = np.empty(
                    min(5 * needed * len(instances) // (4 * rounds), 64 * needed), EVENT
                )
                _append(self.events, 0, earlier)
            found = _append(self.events, found, events)
        self.events = self.events[:found]
        self._order()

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

    def _order(self) -> None:
        events, (lo, lo_error, hi, hi_error) = self.events, self._sweeper.ends
        group_of, leaders = _group_equals(events, np.argsort(events["position"]))
        # The ends of the domain stand first and last, as two more groups.
        leaders = np.concatenate([[_NO_EVENT], leaders, [_NO_EVENT]])
        positions = np.concatenate([[lo], events["position"][leaders[1:-1]], [hi]])
        errors = np.concatenate([[lo_error], events["error"][leaders[1:-1]], [hi_error]])
        exact = _Edges(self.instances, self._sweeper, events, leaders.copy())

        starts_edge = np.ones(len(leaders), np.bool_)
        place = np.arange(len(leaders))
        exact_widths = {}
        for cluster in _clusters(positions, errors):
            ranked = sorted(cluster, key=exact.__getitem__)
            place[ranked], leaders[cluster] = cluster, leaders[ranked]
            for at, group in zip(cluster, ranked, strict=True):
                positions[at], errors[at] = rounded(exact[group])
            for at, (before, group) in zip(cluster[1:], pairwise(ranked), strict=True):
                starts_edge[at] = exact[before] != exact[group]
                exact_widths[at - 1] = float(exact[group] - exact[before])

        widths, width_errors = np.diff(positions), errors[:-1] + errors[1:]
        widths[list(exact_widths)] = list(exact_widths.values())
        width_errors[list(exact_widths)] = 0
        self.widths, self.width_errors = widths[starts_edge[1:]], width_errors[starts_edge[1:]]
        self.jumps = Jumps(
            _Edges(self.instances, self._sweeper, events, leaders[starts_edge]),
            np.maximum.accumulate(positions[starts_edge]),
            2 * float(errors.max() + np.spacing(max(abs(lo), abs(hi)))),
            (np.cumsum(starts_edge) - 1)[place][group_of + 1],
            events["round"].astype(np.int64),
        )


class _Edges(Sequence[Number]):
    """Exact edges, each worked out from its two items when it is first asked for."""

    def __init__(
        self, instances: Sequence[Knapsack], sweeper: Sweeper, events: Records, leaders: Any
    ) -> None:
        def edge(index: int) -> Number:
            if leaders[index] == _NO_EVENT:
                return sweeper.domain[index != 0]
            _, t, small, large, *_ = events[leaders[index]].item()
            return sweeper.moment(instances[t], small, large)

        self._edge, self._length = cache(edge), len(leaders)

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
def _group_equals(events: Any, by_position: Any) -> tuple[Any, Any]:
    """Groups events that floats prove to coincide. Returns each one's group, and their leaders."""
    group_of, leaders = np.empty_like(by_position), np.empty_like(by_position)
    groups = 0
    for index in by_position:
        event = events[index]
        group_of[index] = groups
        for group in range(groups - 1, max(-1, groups - 17), -1):
            leader = events[leaders[group]]
            if leader.position != event.position:
                break
            if coincide(leader, event):
                group_of[index] = group
                break
        if group_of[index] == groups:
            leaders[groups] = index
            groups += 1
    return group_of, leaders[:groups]
