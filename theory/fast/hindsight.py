"""Exponential weights over a whole sequence at once, in floats with an error bound.

Every edge is known in advance, so the weight tree is a fixed heap: node i has the children 2i and
2i + 1. Its sums are those of `theory.tree`.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import cache
from itertools import accumulate
from random import Random
from typing import Any

import numpy as np

from theory import layers, regret
from theory.fast.compiling import ROUNDING, THREADS, compiled
from theory.fast.table import JumpTable
from theory.fast.trust import CLEARANCE, NARROWEST, float_slope, point_in, trusted
from theory.knapsack import Knapsack
from theory.numbers import ZERO, Number, Scalar, exact
from theory.piecewise import UNIT_INTERVAL
from theory.tree import join
from theory.weights import rate_and_scale

_NODE = np.dtype([(name, np.float64) for name in ("jump", "top", "mass", "share")])
_CHEAP_WIDTHS = 32  # this many are measured exactly even if they need not be
_TREE_BYTES = 180_000_000  # for the trees of all threads, unless one alone is larger


def play(
    instances: Sequence[Knapsack],
    rate: Scalar | None = None,
    scale: Scalar | None = None,
    domain: Sequence[Scalar] = UNIT_INTERVAL,
    progress: layers.Progress = int,
) -> regret.Outcome:
    """Plays exponential weights on greedy's utilities. Floats defer to the exact layer."""
    try:
        return _play(JumpTable(instances, domain, progress), rate, scale)
    except OverflowError:
        return layers.play(instances, rate, scale, domain, exact=True, progress=progress)


def _play(table: JumpTable, rate: Scalar | None, scale: Scalar | None) -> regret.Outcome:
    """Raises OverflowError if floats cannot be trusted."""
    summaries, rounds, edge_of = table.summaries, len(table.summaries), table.jumps.edge_of
    end_totals = float(summaries["first"].sum()), float(summaries["last"].sum())
    rate, scale = rate_and_scale(
        regret.default_rate(rounds) if rate is None else rate,
        regret.default_scale(0, summaries["high"].max()) if scale is None else scale,
    )
    sizes = table.sizes
    slope, variation = float_slope(rate, scale), float(np.abs(sizes).sum())
    depth = len(table.widths).bit_length()
    total_error = _total_error(table, sizes, variation, depth)
    precise = total_error <= 2.0**-26 * variation and table.widths.min() >= NARROWEST
    if not (precise and trusted(slope, total_error, variation)):
        raise OverflowError("floats cannot hold these weights")
    width_error = _settle_widths(table, sizes, slope)

    # Totals are measured from the first piece.
    round_of = table.jumps.round_of
    gains = _gains_in_threads(table, sizes, slope)
    totals = np.bincount(edge_of, sizes, len(table.widths)).cumsum()
    drift = ROUNDING * np.abs(totals).sum() if total_error else 0.0
    first, last = _best_pieces(table, totals, total_error + drift)
    lead = float(sizes[edge_of <= first].sum())
    weight_error = width_error + 4 * slope * total_error + 64 * depth * ROUNDING
    return regret.Outcome(
        rounds=rounds,
        rate=rate,
        scale=scale,
        expected_regret=float(lead - gains.sum()) / float(scale),
        error=(2 * total_error + 2 * weight_error * variation) / float(scale),
        best=(table.jumps.edges[first], table.jumps.edges[last + 1]),
        best_total=end_totals[0] + lead,
        end_totals=end_totals,
        spread=exact((summaries["high"] - summaries["low"] + 4 * summaries["error"]).max()),
        jumps=table.jumps,
        draw=_Sampler(table, totals, slope),
        landscape=lambda: (
            np.repeat(table.jumps.positions, 2)[1:-1],
            np.repeat(end_totals[0] + totals, 2),
        ),
        history=lambda: (
            np.bincount(round_of, sizes * (edge_of <= first) - gains, rounds).cumsum()
            / float(scale)
        ),
    )


def _settle_widths(table: JumpTable, sizes: Any, slope: float) -> float:
    """Measures the widths that matter exactly, and bounds what the others add to any probability.

    A piece's error is set against its own width and its neighbours', whose weights differ from its
    own by no more than all the jumps between them allow. So a narrow piece seldom matters.
    """
    widths = table.widths
    kept = np.exp(-slope * np.bincount(table.jumps.edge_of, np.abs(sizes), len(widths)))[1:]
    support = widths + NARROWEST
    support[1:] += kept * widths[:-1]
    support[:-1] += kept * widths[1:]
    doubts = table.width_errors / support
    cheap = max(0, len(doubts) - _CHEAP_WIDTHS)
    allowed = float(np.clip(np.partition(doubts, cheap)[cheap], 2.0**-42, 1 / CLEARANCE))
    for piece in np.flatnonzero(doubts > allowed).tolist():
        table.measure(piece)
    return 6 * min(allowed, float(doubts.max()))  # each width is counted thrice, and is within half


def _gains_in_threads(table: JumpTable, sizes: Any, slope: float) -> Any:
    """Each thread plays a stretch of the rounds, from the weights that the earlier ones leave."""
    edge_of, round_of = table.jumps.edge_of, table.jumps.round_of
    trees = _TREE_BYTES // (2 * _NODE.itemsize * len(table.widths))
    threads = max(1, min(THREADS, trees, 1 + len(sizes) // 20_000))
    firsts = np.linspace(0, len(table.summaries), threads + 1)

    def stretch(start: int, stop: int) -> Any:
        past = np.bincount(edge_of[:start], sizes[:start], len(table.widths))
        past = past.astype(np.float64, copy=False)  # the sum of no jumps is of integers
        now = slice(start, stop)
        nodes = _aligned_nodes(2 * len(past))
        return _gains(nodes, table.widths, past, edge_of[now], round_of[now], sizes[now], slope)

    starts = np.searchsorted(round_of, firsts.astype(np.int64))
    with ThreadPoolExecutor(threads) as pool:
        return np.concatenate(list(pool.map(stretch, starts, starts[1:])))


def _aligned_nodes(count: int) -> Any:
    """Siblings share a cache line. NumPy also asks for huge pages, which Numba does not."""
    raw = np.empty((count + 2) * _NODE.itemsize, np.uint8)
    return raw[-raw.ctypes.data % 64 :][: count * _NODE.itemsize].view(_NODE)


def _total_error(table: JumpTable, sizes: Any, variation: float, depth: int) -> float:
    """Bounds the error of the total utility of any piece, as the tree adds it up."""
    round_of = table.jumps.round_of
    level_errors = table.summaries["error"][round_of[np.diff(round_of, prepend=-1) > 0]]
    if not level_errors.any() and variation < 2.0**53:
        return 0.0  # whole numbers throughout
    edge_of = table.jumps.edge_of
    roundings = np.bincount(edge_of, np.abs(sizes)) * (np.bincount(edge_of) + 3 * depth)
    return float(2 * level_errors.sum() + ROUNDING * roundings.sum())


def _best_pieces(table: JumpTable, totals: Any, error: float) -> tuple[int, int]:
    """The first run of pieces with the highest total. Exact jumps rank those that floats cannot."""
    rivals: list[int] = np.flatnonzero(totals >= totals.max() - 2 * error).tolist()
    if error and len(rivals) > 1:
        edge_of, round_of = table.jumps.edge_of, table.jumps.round_of
        changes = cache(lambda t: table.utility(t).changes())
        heights: list[Number] = [ZERO] * len(rivals)
        for event in np.flatnonzero((rivals[0] < edge_of) & (edge_of <= rivals[-1])).tolist():
            t = int(round_of[event])
            jump = changes(t)[event - int(np.searchsorted(round_of, t))][1]
            heights[bisect_right(rivals, edge_of[event] - 1)] += jump
        heights = list(accumulate(heights))
        highest = max(heights)
        rivals = [piece for piece, height in zip(rivals, heights, strict=True) if height == highest]
    run = sum(piece - rivals[0] == i for i, piece in enumerate(rivals))
    return rivals[0], rivals[run - 1]


class _Sampler:
    def __init__(self, table: JumpTable, totals: Any, slope: float) -> None:
        self._jumps = table.jumps
        self._cumulative = cache(
            lambda: np.cumsum(table.widths * np.exp(slope * (totals - totals.max())))
        )

    def __call__(self, random: Random) -> Fraction | float:
        cumulative, jumps = self._cumulative(), self._jumps
        piece = int(np.searchsorted(cumulative[:-1], random.random() * cumulative[-1], "right"))
        lo, hi = jumps.positions[piece : piece + 2].tolist()
        return point_in(
            lo, hi, jumps.error, random, lambda: (jumps.edges[piece], jumps.edges[piece + 1])
        )


@compiled
def _gains(
    nodes: Any, widths: Any, past: Any, edge_of: Any, round_of: Any, sizes: Any, slope: float
) -> Any:
    """For each jump, its size times the probability, in its round, of playing to its right."""
    pieces = len(widths)
    # The deepest leaves are the leftmost, so the leaves in order start part of the way along.
    deepest = 1
    while deepest < pieces:
        deepest *= 2
    leaves = pieces + (edge_of + deepest - pieces) % pieces
    for piece in range(pieces):
        leaf = nodes[pieces + (piece + deepest - pieces) % pieces]
        leaf.jump, leaf.top, leaf.mass = past[piece], past[piece], widths[piece]
    for at in range(pieces - 1, 0, -1):
        join(nodes[at], nodes[2 * at], nodes[2 * at + 1], slope)

    gains = np.empty(len(sizes))
    start = 0
    while start < len(sizes):
        stop = start
        while stop < len(sizes) and round_of[stop] == round_of[start]:
            probability, at = 1.0, leaves[stop]
            while at > 1:
                share = nodes[at >> 1].share
                probability = probability * (1 - share) if at & 1 else 1 - share * (1 - probability)
                at >>= 1
            gains[stop] = sizes[stop] * probability
            stop += 1
        for event in range(start, stop):
            at = leaves[event]
            nodes[at].jump = nodes[at].top = nodes[at].jump + sizes[event]
            # Where this path meets the next one, the next one takes over.
            following = leaves[event + 1] if event + 1 < stop else 0
            following = following * 2 if following < deepest <= at else following
            while at > 1:
                at, following = at >> 1, following >> 1
                if at == following:
                    break
                join(nodes[at], nodes[2 * at], nodes[2 * at + 1], slope)
        start = stop
    return gains
