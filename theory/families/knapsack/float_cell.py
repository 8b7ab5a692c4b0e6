"""`theory.cells` in floats: one run of greedy and its cell, with no sort of all the items.

Floats may misorder the run, but a cell is a certificate: if ρ is clearly inside the cell of the
set that was packed, that set is greedy's. Anything too close to call is left to the exact layer.
"""

import math
from typing import Any

import numpy as np

from theory.families.knapsack.ranking import lowest_first, pack, sort
from theory.fast.compiling import ROUNDING, compiled, inlined, lean
from theory.fast.crossings import LARGEST, SMALLEST, crossing, same_crossing
from theory.fast.events import WORST_POSITION
from theory.piecewise.domain import END, START

_ITEM = np.dtype(
    [(name, np.float64) for name in ("value", "size", "log_value", "log_size", "score")]
    + [("units", np.int64), ("place", np.int64)]
)
# The crossing with a packed item. Its score is its position, negated on the way down.
_MOMENT = np.dtype([("score", np.float64), ("error", np.float64), ("item", np.int64)])
_SCORE_ERROR = 32 * ROUNDING
_FEW = 64
_DOUBT = -math.inf
_WHOLE_LOGS = np.log(np.arange(1, 1025))


@compiled
def run_greedy(
    values: Any, sizes: Any, capacity: float, noise: float, rho: float, ends: Any, edges: Any
) -> tuple[float, bool]:
    """The utility at ρ, or NaN if it is in doubt, and whether the two `edges` hold its cell.

    An edge is a JUMP event, whose `small` is START or END at an end of the domain.
    """
    if not (capacity == 0 or SMALLEST < capacity < LARGEST):
        return math.nan, False
    items, order = np.empty(len(values), _ITEM), np.empty((3, len(values)), np.int32)
    moments, seen = (
        np.empty(len(values), _MOMENT),
        np.empty(64 if len(values) < 64 else 512, np.int32),
    )
    # Sizes in fixed point, rounded down, make a fit exact unless bits were lost.
    per_unit = math.ldexp(1.0, 62 - math.frexp(capacity)[1])
    n, slack, utility, value_bound, size_bound = 0, int(noise * 2.0**64), 0.0, 0.0, 0.0
    for place in range(len(values)):
        value, size = values[place], sizes[place]
        if size > capacity or value == 0:
            continue
        if not (SMALLEST < value < LARGEST and (size == 0 or size > SMALLEST)):
            return math.nan, False
        if size == 0:
            utility += value
            continue
        item, order[0, n] = items[n], n
        item.value, item.size, item.place, item.units = value, size, place, size * per_unit
        item.log_value, item.log_size = _log(value), _log(size)
        item.score = item.log_value - rho * item.log_size
        value_bound = max(value_bound, abs(item.log_value))
        size_bound = max(size_bound, abs(item.log_size))
        slack += item.units != size * per_unit
        n += 1

    count, room = pack(items, order[0, :n], order[1], int(capacity * per_unit))
    packed, left_out = order[1, :count], order[0, : n - count]
    for at in packed:
        utility += items[at].value
    settled, bounds = True, (value_bound, size_bound)
    for side in range(2):
        edge, sign = edges[side], 2 * side - 1
        edge.small = END if side else START
        edge.position, edge.error = ends[2 * side], ends[2 * side + 1]
        edge.pair[0] = edge.pair[1] = edge.pair[2] = edge.pair[3] = math.nan
        rival = _find_edge(
            items, packed, left_out, moments, order[2], seen,
            room, slack, noise, bounds, sign, edge,
        )  # fmt: skip
        if room < slack or not sign * rho < min(rival, sign * edge.position - edge.error):
            return math.nan, False
        settled &= sign * edge.position + edge.error < rival
        settled &= edge.error <= WORST_POSITION * (1 + abs(edge.position))
    return utility, settled


@inlined
def _log(x: float) -> float:
    """Logarithms are most of a run's work, and those of small whole numbers are known."""
    whole = int(min(x, len(_WHOLE_LOGS)))
    return float(_WHOLE_LOGS[whole - 1]) if whole == x else math.log(x)


@inlined
def _find_edge(
    items: Any, packed: Any, left_out: Any, moments: Any, ranks: Any, seen: Any,
    room: int, slack: int, noise: float, bounds: Any, sign: int, edge: Any,
) -> float:  # fmt: skip
    """Sets `edge` to the cell's upper edge if `sign` is 1, and to its lower edge if it is −1.

    Returns a lower bound on sign × every other moment at which the packing could change.
    """
    rival, stale, rho, doubt = math.inf, True, 0.0, 0.0
    seen[:], exposed = -1, packed
    for done, at in enumerate(left_out):
        if stale:
            rho, stale = edge.position, False
            doubt = _SCORE_ERROR * (1 + bounds[0] + abs(rho) * (1 + bounds[1]))
            doubt += 2 * edge.error * bounds[1]
            for other in packed:
                items[other].score = items[other].log_value - rho * items[other].log_size
            if len(packed) > _FEW:  # sort only those that one of the items to come can reach
                best = -math.inf
                for coming in left_out[done:]:
                    best = max(best, items[coming].log_value - rho * items[coming].log_size)
                exposed = packed[: lowest_first(items, packed, best + doubt)]
            sort(items, exposed)
        item = items[at]
        reach, wanted = item.log_value - rho * item.log_size + doubt, item.units - room
        if wanted <= slack:
            return _DOUBT
        if not len(exposed) or items[exposed[0]].score > reach:
            continue
        # Whole numbers repeat, and tie at an edge. An item's twin has nothing to add.
        slot = int(item.log_value * 7919 + item.log_size * 4507) & (len(seen) - 1)
        twin, seen[slot] = seen[slot], at
        if twin >= 0 and items[twin].value == item.value and items[twin].size == item.size:
            continue
        behind = freed = 0
        for index in exposed:
            other = items[index]
            if other.score > reach:
                break
            if other.size == item.size and other.value < item.value:
                return _DOUBT
            if sign * (other.size - item.size) > 0:
                moments[behind].item, ranks[behind] = index, behind
                behind, freed = behind + 1, freed + other.units
        if behind and (sign > 0 or freed >= wanted - slack):
            needed = wanted if sign < 0 else -1
            rival = min(
                rival,
                _tighten(items, item, moments, ranks[:behind], needed, slack, noise, sign, edge),
            )
            stale = edge.position != rho
    return rival


@lean
def _tighten(
    items: Any, item: Any, moments: Any, ranks: Any,
    wanted: int, slack: int, noise: float, sign: int, edge: Any,
) -> float:  # fmt: skip
    """Moves the edge inwards to where `item` has overtaken packed items of size `wanted`."""
    for rank in ranks:
        moment = moments[rank]
        position, moment.error = crossing(_pair(item, items[moment.item]), noise)
        moment.score = sign * position
    sort(moments, ranks)
    chosen = moments[0]
    for rank in ranks:
        chosen = moments[rank]
        wanted -= items[chosen.item].units
        if slack and sign < 0 and abs(wanted) <= slack:
            return _DOUBT
        if wanted <= 0:
            break
    other, rival = items[chosen.item], math.inf
    pair = _pair(item, other)
    for rank in ranks:
        moment = moments[rank]
        if (
            moment.item != chosen.item
            and abs(moment.score - chosen.score) <= moment.error + chosen.error
            and not _proven(
                moment.error + chosen.error, pair, _pair(item, items[moment.item]), noise
            )
        ):
            rival = min(rival, moment.score - moment.error)
    held, errors = sign * edge.position, edge.error + chosen.error
    if abs(held - chosen.score) <= errors and _proven(errors, pair, edge.pair, noise):
        return rival
    if not chosen.score < held:
        return min(rival, chosen.score - chosen.error)
    rival = min(rival, held - edge.error)
    edge.position, edge.error = sign * chosen.score, chosen.error
    edge.small, edge.large = item.place, other.place
    for index in range(4):
        edge.pair[index] = math.nan if noise else pair[index]
    return rival


@inlined
def _proven(errors: float, pair: Any, other: Any, noise: float) -> bool:
    """Whether two crossings that floats cannot tell apart are surely one."""
    return errors == 0 or (not noise and same_crossing(pair, other))


@inlined
def _pair(a: Any, b: Any) -> tuple[float, float, float, float]:
    return (
        (a.value, b.value, a.size, b.size)
        if a.size < b.size
        else (b.value, a.value, b.size, a.size)
    )
