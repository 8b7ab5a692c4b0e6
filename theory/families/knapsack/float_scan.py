"""The scan over many rounds, compiled."""

import inspect
import math
from typing import Any

import numpy as np
from numba.extending import register_jitable

from theory.families.knapsack.predicates import FloatPredicates
from theory.families.knapsack.scan import Items, scan
from theory.fast.compiling import ROUNDING, compiled, inlined, lean
from theory.fast.crossings import LARGEST, SMALLEST
from theory.fast.double_double import two_sum
from theory.fast.events import JUMP, TOGGLE

# A round's capacity, the relative error of its floats, and where its items end in the flat arrays.
HEADER = np.dtype([("capacity", np.float64), ("noise", np.float64), ("stop", np.int64)])

for _name, _function in inspect.getmembers(inspect.getmodule(scan), inspect.isfunction):
    if _function.__module__ == scan.__module__:
        (lean if _name == "scan" else inlined)(_function)


@compiled
def scan_rounds(
    values: Any, sizes: Any, headers: Any, ends: Any, toggles: bool, summaries: Any, events: Any
) -> int:
    """Fills a summary for each round, and returns the number of events, even if they overflow."""
    longest = start = 0
    for header in headers:
        longest, start = max(longest, header.stop - start), header.stop
    floats, integers = np.empty((5, longest)), np.empty((3, longest), np.int64)
    flags, used = np.empty((2, longest), np.bool_), np.zeros(1, np.int64)
    start = 0
    for t in range(len(headers)):
        header, summary = headers[t], summaries[t]
        given_values, given_sizes = values[start : header.stop], sizes[start : header.stop]
        start = header.stop
        _argsort(given_sizes, integers[2])
        n, free, whole, in_range = _select(
            given_values, given_sizes, header.capacity, integers[2], integers[0]
        )
        summary.first = summary.last = summary.low = summary.high = summary.error = 0.0
        summary.doubtful, summary.guessed = not in_range, False
        if summary.doubtful:
            continue
        places, units, order = integers[0, :n], integers[1, :n], integers[2, :n]
        own_values, own_sizes = floats[0, :n], floats[1, :n]
        log_values, log_sizes, scores = floats[2, :n], floats[3, :n], floats[4, :n]

        # Sizes in fixed point. Every error favours a fit, so only a tight fit is in doubt.
        per_unit = math.ldexp(1.0, 62 - math.frexp(header.capacity)[1])
        margin = int(header.noise * 2.0**64)
        capacity, slack = int(header.capacity * per_unit) + margin, 2 * margin
        value_bound = size_bound = 0.0
        for i in range(n):
            own_values[i], own_sizes[i] = given_values[places[i]], given_sizes[places[i]]
            units[i] = own_sizes[i] * per_unit
            slack += units[i] != own_sizes[i] * per_unit
            log_values[i], log_sizes[i] = math.log(own_values[i]), math.log(own_sizes[i])
            value_bound = max(value_bound, abs(log_values[i]))
            size_bound = max(size_bound, abs(log_sizes[i]))
            scores[i] = ends[0] * log_sizes[i] - log_values[i]
        _argsort(scores, order)

        level_error = 0.0 if whole and not header.noise else 2 * (len(given_values) + 1) * ROUNDING
        packed, was_packed = flags[0, :n], flags[1, :n]
        was_packed[:] = False
        items = Items(
            own_values, units, capacity, log_values, log_sizes,
            value_bound, size_bound, order, scores, packed,
        )  # fmt: skip
        predicates: Any = FloatPredicates(
            own_values, own_sizes, places, packed, was_packed, toggles, ends,
            header.noise, level_error, slack, t, summary, events, used,
        )  # fmt: skip
        scan(items, predicates)
        summary.first += free
        summary.last += free
        summary.low += free
        summary.high += free
        summary.error += level_error * free
    return int(used[0])


@compiled
def condense_round(
    values: Any, sizes: Any, header: Any, ends: Any, summary: Any, events: Any, steps: Any,
    start: int, most: int,
) -> tuple[float, int, int]:  # fmt: skip
    """Scans one round, and adds up the items that toggle after each jump, without rounding.

    Returns the first level, the end of the steps or −1, and the number of events if any is a guess.
    """
    count, stop = scan_rounds(values, sizes, header, ends, True, summary, events), start
    if summary[0].doubtful or count > len(events):
        return 0.0, -1, 0
    for i in range(count):
        event = events[i]
        if event.kind == JUMP:
            if stop == start + most:
                return 0.0, -1, 0
            for index in range(4):
                steps[stop].pair[index] = event.pair[index]
            steps[stop].jump = steps[stop].rest = 0.0
            stop += 1
        elif event.kind == TOGGLE and stop > start:
            step = steps[stop - 1]
            jump, lost = two_sum(step.jump, event.jump * values[event.small])
            rest, lost = two_sum(step.rest, lost)
            step.jump, step.rest = two_sum(jump, rest)
            if lost:
                return 0.0, -1, 0
    return summary[0].first, stop, count if summary[0].guessed else 0


@inlined
def _select(
    values: Any, sizes: Any, capacity: float, by_size: Any, places: Any
) -> tuple[int, float, bool, bool]:
    """Lists the items that compete for room, in the scan's numbering.

    Returns their number, the value of the items of size zero, whether all sums of values are
    exact, and whether all numbers are in the range that the error bounds assume.
    """
    n, free, total, whole = 0, 0.0, 0.0, True
    in_range = capacity == 0 or SMALLEST < capacity < LARGEST
    for place in by_size[: len(sizes)]:
        value, size = values[place], sizes[place]
        if size > capacity or value == 0:
            continue
        total += value
        whole &= value == np.floor(value)
        in_range &= SMALLEST < value < LARGEST and (size == 0 or size > SMALLEST)
        if size == 0:
            free += value
            continue
        at = n
        while at and sizes[places[at - 1]] == size and values[places[at - 1]] < value:
            places[at] = places[at - 1]
            at -= 1
        places[at] = place
        n += 1
    return n, free, whole and total < 2.0**53, in_range


@register_jitable  # type: ignore[untyped-decorator]
def _argsort(keys: Any, order: Any) -> None:
    n = len(keys)
    if n > 200:
        for rank, i in enumerate(np.argsort(keys, kind="mergesort")):
            order[rank] = i
        return
    # Counting the smaller keys has no branch to mispredict, and it vectorises.
    order[:n] = -1
    for i in range(n):
        key, rank = keys[i], 0
        for j in range(n):
            rank += keys[j] < key
        while order[rank] >= 0:
            rank += 1
        order[rank] = i
