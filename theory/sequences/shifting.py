"""Fixed share and its comparator over a whole sequence at once, in floats.

Every edge is known in advance, so the tree is a fixed heap: node i has the children 2i + 1 and
2i + 2.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from theory import segments
from theory.fast.accuracy import CLEARANCE, is_accurate
from theory.fast.compiling import ROUNDING, compiled, inlined, lean
from theory.fast.table import JumpTable
from theory.piecewise.jumps import Floats
from theory.sequences.rounds import Rounds
from theory.weights.sharing import NODE, end_round, holds_weights, leaf_weights, reweigh

inlined(segments.lift)
inlined(segments.hand_down)
lean(segments.add_from)
lean(segments.climb)


def comparator(rounds: Rounds, most: int) -> tuple[segments.Comparator, float]:
    """The best comparator over the exact pieces, and a bound on the error of its total."""
    if not (table := rounds.table):
        return segments.best_segments(rounds.lines, most), 0.0
    sizes = table.sizes
    lead, found = segments.search(table.jumps, sizes, len(rounds), most, _climb)
    firsts, level_errors = table.summaries["first"], float(table.summaries["error"].sum())
    size = float(np.abs(sizes).sum() + firsts.sum())
    whole = not level_errors and size < 2.0**50
    error = 0.0 if whole else 2 * level_errors + 4 * ROUNDING * (len(sizes) + 64) * size
    return segments.Comparator(float(lead + firsts.sum()), found), error


def shared_payoffs(
    table: JumpTable, slope: float, share: float, skips: bool = False
) -> tuple[Floats, Callable[[Random], float | Fraction]]:
    """Each round's expected utility, and draws after the last round. `skips` passes flat rounds by.

    Every step maps weights to weights by positive sums, so relative errors add and never grow.
    Raises OverflowError if floats are not accurate enough.
    """
    jumps, summaries, widths = table.jumps, table.summaries, table.widths
    sizes, rounds = table.sizes, len(summaries)
    counts, variation = np.bincount(jumps.round_of, minlength=rounds), float(np.abs(sizes).sum())
    spreads = summaries["high"] - summaries["low"]
    level_error = float(((counts + 1) * (2 * summaries["error"] + 4 * ROUNDING * spreads)).sum())
    light = holds_weights(widths.min() / widths.sum(), share, slope * variation)
    if not (light and is_accurate(slope, level_error, variation)):
        raise OverflowError("floats cannot hold these weights")

    for piece in np.flatnonzero(CLEARANCE * table.width_errors > widths).tolist():
        table.measure(piece)
    nodes, leaf_of = _heap(widths)
    payoffs = summaries["first"] + _gains(
        nodes, leaf_of[jumps.edge_of], counts, sizes, slope, share, skips
    )
    return payoffs, table.sampler(lambda: leaf_weights(nodes)[leaf_of])


@compiled
def _heap(widths: Any) -> tuple[Any, Any]:
    """The uniform density over these pieces, and the leaf of each."""
    pieces, deepest = len(widths), 1
    while deepest < pieces:
        deepest *= 2
    # The deepest leaves are the leftmost, so the leaves in order start part of the way along.
    leaf_of = pieces - 1 + (np.arange(pieces) + deepest - pieces) % pieces
    nodes = np.zeros(2 * pieces - 1, NODE)
    for piece in range(pieces):
        nodes[leaf_of[piece]].mass = widths[piece]
    length = widths.sum()
    for at in range(len(nodes) - 1, -1, -1):
        node = nodes[at]
        node.parent, node.times = (at - 1) // 2, 1.0
        if at < pieces - 1:
            node.left, node.right = 2 * at + 1, 2 * at + 2
            node.mass = nodes[node.left].mass + nodes[node.right].mass
            node.height = 1 + nodes[node.left].height
        node.weight = node.mass / length
    return nodes, leaf_of


@compiled
def _gains(
    nodes: Any, leaves: Any, counts: Any, sizes: Any, slope: float, share: float, skips: bool
) -> Any:
    gains, start = np.zeros(len(counts)), 0
    for t, count in enumerate(counts):
        if count:
            gains[t] = reweigh(nodes, leaves[start:], sizes[start : start + count], slope)
        if count or not skips:
            end_round(nodes, share)
        start += count
    return gains


@compiled
def _climb(
    heap: Any, edge_of: Any, round_of: Any, sizes: Any, bottom: float,
    fewer: Any, best: Any, where: Any,
) -> None:  # fmt: skip
    segments.climb(heap, edge_of, round_of, sizes, bottom, fewer, best, where)
