"""From knapsack instances to their jumps: the compiled scan, audited by the exact layer."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theory.families.knapsack.columns import EXACT_INTEGERS, Columns, to_columns
from theory.families.knapsack.exact import ExactScan, Knapsack, critical_value
from theory.families.knapsack.float_scan import scan_rounds
from theory.families.knapsack.predicates import EVENT, JUMP, SUMMARY, TIE, TOGGLE
from theory.families.knapsack.scan import END, START
from theory.fast.compiling import ROUNDING
from theory.numbers import Number, Real, Scalar, total
from theory.piecewise import UNIT_INTERVAL, Interval, Piecewise, interval

Records = NDArray[Any]


def rounded(x: Number) -> tuple[float, float]:
    """The nearest float, and a bound on its error that is zero if it is exact."""
    near = float(x)
    return near, 0.0 if not isinstance(x, Real) and x == near else math.ulp(near)


class KnapsackKernel:
    """Finds the jumps of knapsack instances on one domain."""

    def __init__(self, domain: Sequence[Any] = UNIT_INTERVAL) -> None:
        self.domain: Interval = interval(domain)
        self.ends = (*rounded(self.domain[0]), *rounded(self.domain[1]))
        self._room = 0  # for events; once they have overflowed, later runs start with enough

    def run(self, columns: Columns, toggles: bool = False) -> tuple[Records, Records]:
        """The summaries and events of the compiled scan, not yet audited. Safe in a thread."""
        summaries = np.empty(len(columns.headers), SUMMARY)
        usual = (64 + len(columns.values) // 2) * (8 if toggles else 1)
        while True:
            events = np.empty(max(usual, self._room), EVENT)
            used = scan_rounds(*columns[:3], self.ends, toggles, summaries, events)
            if used <= len(events):
                return summaries, events[:used]
            self._room = 2 * len(events)

    def audit(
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
        summaries, events = self.run(to_columns([instance]), toggles=True)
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
        summaries["packings"][t] = sum(p != END for p, _, _ in changes)
        summaries["last"][t] = float(changes[-1][2])
        return events


def describe(utility: Piecewise, t: int) -> tuple[Any, Records]:
    """The summary and JUMP events of a step function. Each event's `large` is its edge's index."""
    levels = [float(value) for value in utility.values]
    if any(x and not 1e-150 < abs(y) < 1e150 for x, y in zip(utility.values, levels, strict=True)):
        raise OverflowError("a utility is too large or too small for sums in floats")
    whole = all(
        abs(x) < EXACT_INTEGERS / 2 and round(x) == y
        for x, y in zip(levels, utility.values, strict=True)
    )
    error = 0.0 if whole else 2 * math.ulp(max(map(abs, levels)))
    rows = [
        (JUMP, t, START, index, 0, 0, *rounded(edge), float(jump), [math.nan] * 4)
        for index, (edge, jump, _) in enumerate(utility.changes(), 1)
    ]
    summary = levels[0], levels[-1], min(levels), max(levels), error, len(levels), False, False
    return summary, np.array(rows, EVENT)


def utility(instance: Knapsack, domain: Sequence[Scalar] = UNIT_INTERVAL) -> Piecewise:
    """The same exact function as `theory.utility`, much sooner on a large instance."""
    return KnapsackKernel(domain).utility(instance)
