"""The best comparator in hindsight that may change its parameter s − 1 times.

Let V_k(t, ρ) be the best total of t rounds in at most k segments, the last of them at ρ. Then

    V_k(t, ρ) = max(V_k(t − 1, ρ), max V_(k−1)(t − 1, ·)) + u_t(ρ).

Both steps are maps x → max(x + a, b), which compose, so a tree over the pieces of all the rounds
applies them lazily: O(s · jumps · log pieces) in all. `climb` runs as plain Python on exact
numbers, and compiled by Numba on floats. Totals are measured from the first piece's.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from theory.errors import InvalidInput
from theory.numbers import Number, total
from theory.piecewise import Piecewise
from theory.piecewise.jumps import Jumps

MOST_CELLS = 10**8  # of the table of segments × rounds


class Segment(NamedTuple):
    """In the rounds [start:stop], any parameter in [lo, hi)."""

    start: int
    stop: int
    lo: Number
    hi: Number


class Comparator(NamedTuple):
    total: Number | float
    segments: list[Segment]


def best_segments(utilities: Sequence[Piecewise], segments: int) -> Comparator:
    """The best total of step functions in at most this many segments, exactly, and the segments."""
    if any(any(u.slopes) for u in utilities):
        raise InvalidInput("a utility must be a step function")
    sizes = np.array([jump for u in utilities for _, jump, _ in u.changes()], object)
    lead, found = search(Jumps.of(utilities), sizes, len(utilities), segments, climb)
    return Comparator(total(lead, *(u.values[0] for u in utilities)), found)


def search(
    jumps: Jumps, sizes: Any, rounds: int, segments: int, climber: Callable[..., None]
) -> tuple[Any, list[Segment]]:
    """The best comparator's total, less that of the leftmost piece, and its segments."""
    if segments < 1 or min(segments, rounds) * rounds > MOST_CELLS:
        raise InvalidInput(f"segments × rounds must be from 1 to {MOST_CELLS:,}")
    pieces = len(jumps.edges) - 1
    bottom = -4 * np.abs(sizes).sum() - 1  # no total comes near it
    layers = [(np.full(rounds + 1, bottom, sizes.dtype), np.zeros(rounds + 1, np.int64))]
    layers[0][0][0] = 0
    for _ in range(min(segments, rounds)):
        heap = np.zeros((2 << (pieces - 1).bit_length(), 3), sizes.dtype)
        heap[:, _FLOOR] = bottom
        layer = np.zeros(rounds + 1, sizes.dtype), np.zeros(rounds + 1, np.int64)
        climber(heap, jumps.edge_of, jumps.round_of, sizes, bottom, layers[-1][0], *layer)
        layers.append(layer)

    found: list[Segment] = []
    stop, k = rounds, len(layers) - 1
    while stop:
        # Leaves past the last piece are copies of it.
        piece = min(int(layers[k][1][stop]), pieces - 1)
        left = jumps.edge_of <= piece
        earned = np.zeros(rounds + 1, sizes.dtype)
        np.add.at(earned, jumps.round_of[left] + 1, sizes[left])
        start = int(np.argmax((layers[k - 1][0] - earned.cumsum())[:stop]))
        found.append(_widened(jumps, start, stop, piece))
        stop, k = start, k - 1
    return layers[-1][0][-1], found[::-1]


def _widened(jumps: Jumps, start: int, stop: int, piece: int) -> Segment:
    """The whole interval around a piece in which none of these rounds jumps."""
    own = jumps.edge_of[slice(*np.searchsorted(jumps.round_of, [start, stop]))]
    lo, hi = own[own <= piece].max(initial=0), own[own > piece].min(initial=len(jumps.edges) - 1)
    return Segment(start, stop, jumps.edges[lo], jumps.edges[hi])


# A row of the heap: the largest total under a node, and the map pending for its children.
_TOP, _ADD, _FLOOR = range(3)


def climb(
    heap: Any, edge_of: Any, round_of: Any, sizes: Any, bottom: Any,
    fewer: Any, best: Any, where: Any,
) -> None:  # fmt: skip
    """Fills `best` and its piece `where` for each round, given `fewer`, with one segment less."""
    leaves, event = len(heap) // 2, 0
    for t in range(len(fewer) - 1):
        lift(heap, 1, 0, fewer[t])
        while event < len(sizes) and round_of[event] == t:
            add_from(heap, edge_of[event], sizes[event], bottom)
            event += 1
        at = 1
        while at < leaves:
            hand_down(heap, at, bottom)
            at = 2 * at + int(heap[2 * at + 1, _TOP] > heap[2 * at, _TOP])
        best[t + 1], where[t + 1] = heap[1, _TOP], at - leaves


def add_from(heap: Any, piece: int, size: Any, bottom: Any) -> None:
    """Adds to the totals of this piece and all later ones."""
    at, half = 1, len(heap) // 4
    while half:
        hand_down(heap, at, bottom)
        at = 2 * at + int(piece & half != 0)
        if at % 2 == 0:
            lift(heap, at + 1, size, bottom)
        half //= 2
    lift(heap, at, size, bottom)
    while at > 1:
        at //= 2
        heap[at, _TOP] = max(heap[2 * at, _TOP], heap[2 * at + 1, _TOP])


def hand_down(heap: Any, at: int, bottom: Any) -> None:
    lift(heap, 2 * at, heap[at, _ADD], heap[at, _FLOOR])
    lift(heap, 2 * at + 1, heap[at, _ADD], heap[at, _FLOOR])
    heap[at, _ADD], heap[at, _FLOOR] = 0, bottom


def lift(heap: Any, at: int, add: Any, floor: Any) -> None:
    """Maps the totals under a node by x → max(x + add, floor)."""
    heap[at, _TOP] = max(heap[at, _TOP] + add, floor)
    heap[at, _FLOOR] = max(heap[at, _FLOOR] + add, floor)
    heap[at, _ADD] += add
