"""From knapsack instances to their jumps: the compiled scan, audited by the exact layer."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from theory.families.knapsack.columns import Columns, float_round, to_columns
from theory.families.knapsack.exact import ExactScan, Knapsack
from theory.families.knapsack.feedback import play_rounds
from theory.families.knapsack.float_cell import run_greedy
from theory.families.knapsack.float_scan import HEADER, condense_round, scan_rounds
from theory.families.scores import critical_value
from theory.fast.compiling import ROUNDING, THREADS
from theory.fast.events import EVENT, JUMP, SUMMARY, TIE, TOGGLE, Records, describe, rounded
from theory.fast.kernel import Summary
from theory.numbers import Number, total
from theory.piecewise import UNIT_INTERVAL, Interval, Piecewise, interval
from theory.piecewise.domain import END, START

_ITEMS_A_CHUNK = 50_000


class KnapsackKernel:
    """The `Kernel` of greedy knapsack."""

    def __init__(self, domain: Sequence[Any] = UNIT_INTERVAL) -> None:
        self.domain: Interval = interval(domain)
        self.ends = (*rounded(self.domain[0]), *rounded(self.domain[1]))
        self._room = 0  # for events; once they have overflowed, later runs start with enough
        self._header, self._summary = np.empty(1, HEADER), np.empty(1, SUMMARY)
        self._events = np.empty(256, EVENT)

    def condense(
        self, instance: Knapsack, steps: Records, start: int, most: int
    ) -> tuple[float, int] | None:
        """The usual round costs one compiled call on standing buffers, and needs no audit."""
        values, sizes, capacity, noise, unit = float_round(instance)
        if noise or unit != 1:
            return None
        if 8 * len(values) > len(self._events):
            self._events = np.empty(16 * len(values), EVENT)
        self._header[0] = capacity, noise, len(values)
        buffers = self._summary, self._events, steps
        first, stop, to_audit = condense_round(
            values, sizes, self._header, self.ends, *buffers, start, most
        )
        if stop >= 0 and to_audit:
            rows = self._events[:to_audit][["kind", "small", "large", "p", "q"]].tolist()
            if not all(self._is_tie(instance, *row[1:]) for row in rows if row[0] == TIE):
                return None
        return (first, stop) if stop >= 0 else None

    def jumps(self, instance: Knapsack, t: int) -> tuple[Summary, Records]:
        columns = to_columns([instance])
        summaries, events = self._scan(columns)
        events = self._audit([instance], columns.units, summaries, events)
        events["round"] = t
        return summaries.item(0), events

    def scan(self, instances: Sequence[Knapsack]) -> Iterator[tuple[Records, Records]]:
        """Threads run only compiled code. The exact layer, with its global precision, runs here."""
        chunks = _chunks(instances, _ITEMS_A_CHUNK)
        threads = min(len(chunks), THREADS)
        running: deque[tuple[Any, Any, Future[tuple[Records, Records]]]] = deque()
        with ThreadPoolExecutor(threads) as pool:
            for rounds in chunks:
                columns = to_columns(chunk := instances[rounds])
                running.append((chunk, columns.units, pool.submit(self._scan, columns)))
                while len(running) > (2 * threads if rounds != chunks[-1] else 0):
                    chunk, units, future = running.popleft()
                    summaries, events = future.result()
                    yield summaries, self._audit(chunk, units, summaries, events)

    def run(
        self, instance: Knapsack, rho: float, edges: Records
    ) -> tuple[float, bool, dict[int, Number]]:
        values, sizes, capacity, noise, unit = float_round(instance)
        utility, settled = run_greedy(values, sizes, float(capacity), noise, rho, self.ends, edges)
        if not (settled and noise):
            return utility * unit, settled, {}
        pairs = enumerate(edges[["small", "large"]].tolist())  # the items that cross are known
        crossings = {side: self.moment(instance, *pair) for side, pair in pairs if pair[0] >= 0}
        return utility * unit, True, crossings

    def loops(self, instances: Sequence[Knapsack]) -> Iterator[tuple[int, Callable[..., Any]]]:
        for rounds in _chunks(instances, 2 * _ITEMS_A_CHUNK):
            columns = to_columns(instances[rounds])
            yield len(columns.headers), partial(play_rounds, tuple(columns), self.ends)

    def _scan(self, columns: Columns, toggles: bool = False) -> tuple[Records, Records]:
        """The summaries and events of the compiled scan, not yet audited. Safe in a thread."""
        summaries = np.empty(len(columns.headers), SUMMARY)
        usual = (64 + len(columns.values) // 2) * (8 if toggles else 1)
        while True:
            events = np.empty(max(usual, self._room), EVENT)
            used = scan_rounds(*columns[:3], self.ends, toggles, summaries, events)
            if used <= len(events):
                return summaries, events[:used]
            self._room = 2 * len(events)

    def _audit(
        self, instances: Sequence[Knapsack], units: Any, summaries: Records, events: Records
    ) -> Records:
        """The true JUMP events, in order. Rounds that floats got wrong or left open are redone."""
        doubtful, kinds = summaries["doubtful"], events["kind"]
        ties = events[kinds == TIE]
        for t, *pairs in ties[["round", "small", "large", "p", "q"]].tolist():
            doubtful[t] = doubtful[t] or not self._is_tie(instances[t], *pairs)
        if len(ties) or doubtful.any():
            events = events[(kinds == JUMP) & ~doubtful[events["round"]]]
        if (units != 1).any():
            events["jump"] *= units[events["round"]]
            for field in ("first", "last", "low", "high", "error"):
                summaries[field] *= units
            summaries["error"] += 4 * ROUNDING * summaries["high"] * (units != 1)
        redone = [self._redo(instances[t], t, summaries) for t in np.flatnonzero(doubtful).tolist()]
        if redone:
            events = np.concatenate([events, *redone])
            events = events[np.argsort(events["round"], kind="stable")]
        return events

    def utility(self, instance: Knapsack) -> Piecewise:
        """The exact utility function: floats find the packings, and exact numbers describe them."""
        summaries, events = self._scan(to_columns([instance]), toggles=True)
        rows = events[["kind", "small", "large", "p", "q", "jump"]].tolist()
        ties = (self._is_tie(instance, *row[1:5]) for row in rows if row[0] == TIE)
        if summaries["doubtful"][0] or not all(ties):
            return ExactScan(instance, self.domain).utility()
        free = (instance.item(i).value for i, size in enumerate(instance.given[1]) if not size)
        edges, levels = [self.domain[0]], [total(*free)]
        for kind, small, large, _, _, sign in rows:
            if kind == JUMP:
                edges.append(self.moment(instance, small, large))
                levels.append(levels[-1])
            elif kind == TOGGLE:
                levels[-1] += int(sign) * instance.item(small).value
        return Piecewise([*edges, self.domain[1]], levels)

    def moment(self, instance: Knapsack, small: int, large: int) -> Number:
        if small in (START, END):
            return self.domain[small == END]
        rho = critical_value(instance.item(small), instance.item(large))
        assert rho is not None
        return rho

    def _is_tie(self, instance: Knapsack, i: int, j: int, p: int, q: int) -> bool:
        return self.moment(instance, i, j) == self.moment(instance, p, q)

    def _redo(self, instance: Knapsack, t: int, summaries: Records) -> Records:
        exact = ExactScan(instance, self.domain)
        summary, events = describe(exact.utility(), t)
        changes = exact.changes
        pairs = [b[:2] for a, b in pairwise(changes) if b[0] != END and a[2] != b[2]]
        events["small"], events["large"] = np.reshape(pairs, (-1, 2)).T
        summaries[t] = summary
        summaries["cells"][t] = sum(p != END for p, _, _ in changes)
        summaries["last"][t] = float(changes[-1][2])
        return events


def _chunks(instances: Sequence[Knapsack], items: int) -> list[slice]:
    step = max(1, items // (1 + len(instances[0])))
    return [slice(start, start + step) for start in range(0, len(instances), step)]
