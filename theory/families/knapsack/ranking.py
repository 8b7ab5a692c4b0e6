"""Sorting and packing by `score` for one compiled run of greedy, on arrays of indices."""

import math
from typing import Any

from theory.fast.compiling import inlined, lean

_SAMPLE = 32


@inlined
def pack(items: Any, order: Any, packed: Any, room: int) -> tuple[int, int]:
    """Greedy. Returns the number packed and the room left, and leaves the others first in `order`.

    Items that outscore a sample are packed first; few of the rest then still fit.
    """
    bar = -math.inf
    for at in order[: _SAMPLE * (len(order) > 2 * _SAMPLE)]:
        bar = max(bar, items[at].score)
    low, count = lowest_first(items, order, bar), 0
    for group in (order[low:], order[:low]):
        count, room = _pack_from_heap(items, group, packed, count, room)
    others = 0
    for at in order:
        order[others] = at
        others += at >= 0
    return count, room


@inlined
def _pack_from_heap(items: Any, heap: Any, packed: Any, count: int, room: int) -> tuple[int, int]:
    """Moves items to `packed`, best first, and leaves −1 for each."""
    size, misses, patience = _fitting_first(items, heap, len(heap), room), 0, 1
    _heapify(items, heap, size)
    while size:
        size -= 1
        best = heap[0]
        heap[0], heap[size] = heap[size], best
        if items[best].units <= room:
            room -= items[best].units
            packed[count], heap[size] = best, -1
            count += 1
        elif (misses := misses + 1) == patience:
            # Most items no longer fit. Sifting them all at once, ever less often, is cheaper.
            patience, size = 2 * patience, _fitting_first(items, heap, size, room)
            _heapify(items, heap, size)
        _sink(items, heap, 0, size)
    return count, room


@inlined
def lowest_first(items: Any, order: Any, bar: float) -> int:
    """Puts first those that score at most `bar`, and returns their number."""
    low = 0
    for i in range(len(order)):
        at = order[i]
        order[i], order[low] = order[low], at
        low += items[at].score <= bar
    return low


@inlined
def _fitting_first(items: Any, heap: Any, size: int, room: int) -> int:
    fitting = 0
    for i in range(size):
        at = heap[i]
        heap[i], heap[fitting] = heap[fitting], at
        fitting += items[at].units <= room
    return fitting


@inlined
def _heapify(items: Any, heap: Any, size: int) -> None:
    for at in range(size // 2 - 1, -1, -1):
        _sink(items, heap, at, size)


@inlined
def _sink(items: Any, heap: Any, at: int, size: int) -> None:
    item = heap[at]
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += items[heap[min(child + 1, size - 1)]].score > items[heap[child]].score
        if items[heap[child]].score <= items[item].score:
            break
        heap[at], at = heap[child], child
    heap[at] = item


@lean
def sort(items: Any, order: Any) -> None:
    """Shell's sort by rising score. It needs no room, and little time on what is nearly sorted."""
    gap = 1
    while 9 * gap < len(order):
        gap = 3 * gap + 1
    while gap:
        for start in range(gap, len(order)):
            at, item = start, order[start]
            while at >= gap and items[order[at - gap]].score > items[item].score:
                order[at] = order[at - gap]
                at -= gap
            order[at] = item
        gap //= 3
