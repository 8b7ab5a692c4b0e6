"""From knapsack instances to their jumps: the compiled sweep, audited by the exact layer."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from theory.batch import KnapsackBatch
from theory.fast.compiling import ROUNDING
from theory.fast.judge import EVENT, JUMP, SUMMARY, TIE, TOGGLE
from theory.fast.kernel import HEADER, sweep_rounds
from theory.knapsack import ExactSweep, Knapsack, critical_value, whole_numbers
from theory.numbers import Number, Real, total
from theory.piecewise import UNIT_INTERVAL, Interval, Piecewise, interval
from theory.sweep import END, START

Records = NDArray[Any]
_EXACT_INTEGERS = 2**53


class Columns(NamedTuple):
    """Rounds as flat float arrays. A round's true values are these times its unit."""

    values: NDArray[np.float64]
    sizes: NDArray[np.float64]
    headers: Records
    units: NDArray[np.float64]


def rounded(x: Number) -> tuple[float, float]:
    """The nearest float, and a bound on its error that is zero if it is exact."""
    near = float(x)
    return near, 0.0 if not isinstance(x, Real) and x == near else math.ulp(near)


class Sweeper:
    """Finds the jumps of knapsack instances on one domain."""

    def __init__(self, domain: Sequence[Any] = UNIT_INTERVAL) -> None:
        self.domain: Interval = interval(domain)
        self.ends = (*rounded(self.domain[0]), *rounded(self.domain[1]))

    def run(self, columns: Columns, toggles: bool = False) -> tuple[Records, Records]:
        """The summaries and events of the compiled sweep, not yet audited. Safe in a thread."""
        summaries, room = np.empty(len(columns.headers), SUMMARY), 64 + len(columns.values) // 2
        while True:
            events = np.empty(room * (8 if toggles else 1), EVENT)
            used = sweep_rounds(*columns[:3], self.ends, toggles, summaries, events)
            if used <= len(events):
                return summaries, events[:used]
            room *= 4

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
            return ExactSweep(instance, self.domain).utility()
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
        exact = ExactSweep(instance, self.domain)
        summary, events = describe(exact.utility(), t)
        changes = exact.changes
        pairs = [b[:2] for a, b in pairwise(changes) if b[0] != END and a[2] != b[2]]
        events["small"], events["large"] = np.reshape(pairs, (-1, 2)).T
        summaries[t] = summary
        summaries["last"][t] = float(changes[-1][2])
        return events


def describe(utility: Piecewise, t: int) -> tuple[Any, Records]:
    """The summary and JUMP events of a step function. Each event's `large` is its edge's index."""
    levels = [float(value) for value in utility.values]
    if any(x and not 1e-150 < abs(y) < 1e150 for x, y in zip(utility.values, levels, strict=True)):
        raise OverflowError("a utility is too large or too small for sums in floats")
    whole = all(
        abs(x) < _EXACT_INTEGERS / 2 and round(x) == y
        for x, y in zip(levels, utility.values, strict=True)
    )
    error = 0.0 if whole else 2 * math.ulp(max(map(abs, levels)))
    rows = [
        (JUMP, t, START, index, 0, 0, *rounded(edge), float(jump), [math.nan] * 4)
        for index, (edge, jump, _) in enumerate(utility.changes(), 1)
    ]
    summary = levels[0], levels[-1], min(levels), max(levels), error, False, False
    return summary, np.array(rows, EVENT)


def to_columns(instances: Sequence[Knapsack]) -> Columns:
    headers = np.zeros(len(instances), HEADER)
    if isinstance(instances, KnapsackBatch):
        arrays = instances.values, instances.sizes, instances.capacity
        if all(map(_holds_floats, arrays)):
            values, sizes = (np.require(a, np.float64, ["C", "W"]).ravel() for a in arrays[:2])
            headers["capacity"] = instances.capacity
            headers["stop"] = np.arange(1, len(instances) + 1) * instances.values.shape[1]
            return Columns(values, sizes, headers, np.ones(len(instances)))
    each_values, each_sizes, headers["capacity"], headers["noise"], units = zip(
        *map(float_round, instances), strict=True
    )
    headers["stop"] = np.cumsum([len(column) for column in each_values])
    return Columns(
        np.concatenate(each_values), np.concatenate(each_sizes), headers, np.array(units)
    )


def float_round(instance: Knapsack) -> tuple[Any, Any, float, float, float]:
    """Values, sizes, capacity, noise and unit. A NaN capacity sends a round to the exact layer."""
    values, sizes, capacity = instance.given
    if _holds_floats(values) and _holds_floats(sizes) and float_is_exact(capacity):
        return np.asarray(values, np.float64), np.asarray(sizes, np.float64), capacity, 0.0, 1.0
    try:
        near_values, value_noise, unit = _as_floats(_listed(values))
        near_sizes, size_noise, _ = _as_floats([*_listed(sizes), capacity])
    except OverflowError:
        return np.empty(0), np.empty(0), math.nan, 0.0, 1.0
    return near_values, near_sizes[:-1], near_sizes[-1], max(value_noise, size_noise), unit


def float_is_exact(x: Any) -> bool:
    return isinstance(x, float) or (isinstance(x, int) and x <= _EXACT_INTEGERS)


def _holds_floats(column: Any) -> bool:
    """Whether every number is exactly a float64."""
    if not isinstance(column, np.ndarray):
        return all(map(float_is_exact, column))
    if column.dtype.kind == "f":
        return column.itemsize <= 8
    return bool(column.max(initial=0) <= _EXACT_INTEGERS)


def _listed(column: Any) -> Any:
    return column.tolist() if isinstance(column, np.ndarray) else column


def _as_floats(numbers: Sequence[Any]) -> tuple[NDArray[np.float64], float, float]:
    """Exact multiples of a unit if they are short enough, or else the nearest floats.

    Raises OverflowError if floats cannot keep the numbers apart from each other and from zero.
    """
    if any(isinstance(x, Real) for x in numbers):
        raise OverflowError
    multiples, unit = whole_numbers(numbers)
    if max(multiples, default=0) <= _EXACT_INTEGERS and unit.denominator < 2**300:
        return np.array(multiples, np.float64), 0.0, float(unit)
    near = [multiple / unit.denominator for multiple in multiples]
    if len({0.0, *near}) != len({0, *multiples}):
        raise OverflowError
    return np.array(near), ROUNDING, 1.0
