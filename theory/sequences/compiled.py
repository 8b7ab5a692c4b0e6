"""Exponential weights over a whole sequence at once, in floats with an error bound."""

from __future__ import annotations

from bisect import bisect_right
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np

from theory.fast.accuracy import CLEARANCE, NARROWEST, float_slope, is_accurate
from theory.fast.compiling import ROUNDING
from theory.fast.table import JumpTable
from theory.numbers import ZERO, Number, Scalar, exact
from theory.sequences import hindsight
from theory.sequences.ranges import Ranges
from theory.weights.halving import expected_gains, weight_rounding

_CHEAP_WIDTHS = 32  # this many are measured exactly even if they need not be


def by_halving(table: JumpTable, rate: Scalar | None, scale: Scalar | None) -> hindsight.Hindsight:
    """Raises OverflowError if floats are not accurate enough."""
    summaries, rounds, edge_of = table.summaries, len(table.summaries), table.jumps.edge_of
    end_totals = float(summaries["first"].sum()), float(summaries["last"].sum())
    ranges = _ranges(table)
    rate, scale = ranges.settings(rate, scale)
    if not 1e-150 < scale < 1e150:
        raise OverflowError("floats cannot hold this scale")
    sizes = table.sizes
    slope, variation = float_slope(rate / scale), float(np.abs(sizes).sum())
    spread = float(ranges.spread)
    # For each edge, the sizes of its jumps, added up without their signs.
    swings = np.bincount(edge_of, np.abs(sizes), len(table.widths))
    total_error = _total_error(table, swings, variation)
    precise = total_error <= 2.0**-26 * variation and table.widths.min() >= NARROWEST
    if not (precise and is_accurate(slope, total_error, variation)):
        raise OverflowError("floats cannot hold these weights")
    width_error = _settle_widths(table, swings, slope)
    del swings  # memory peaks next

    # Totals are measured from the first piece.
    round_of = table.jumps.round_of
    gains = expected_gains(table.jumps, sizes, table.widths, slope, spread)
    totals = np.bincount(edge_of, sizes, len(table.widths)).cumsum()
    drift = ROUNDING * np.abs(totals).sum() if total_error else 0.0
    first, last = _best_pieces(table, totals, total_error + drift)
    lead = float(sizes[edge_of <= first].sum())
    weight_error = width_error + 4 * slope * total_error
    weight_error += weight_rounding(len(sizes), slope, spread)
    return hindsight.Hindsight(
        rounds=rounds,
        rate=rate,
        scale=scale,
        expected_regret=float(lead - gains.sum()) / float(scale),
        error=(2 * total_error + 2 * weight_error * variation) / float(scale),
        best=(table.jumps.edges[first], table.jumps.edges[last + 1]),
        best_total=end_totals[0] + lead,
        end_totals=end_totals,
        ranges=ranges,
        jumps=table.jumps,
        draw=table.sampler(lambda: table.widths * np.exp(slope * (totals - totals.max()))),
        landscape=lambda: (
            np.repeat(table.jumps.positions, 2)[1:-1],
            np.repeat(end_totals[0] + totals, 2),
        ),
        history=lambda: (
            np.bincount(round_of, sizes * (edge_of <= first) - gains, rounds).cumsum()
            / float(scale)
        ),
    )


def _ranges(table: JumpTable) -> Ranges:
    lows, highs, errors = (table.summaries[field] for field in ("low", "high", "error"))
    jumping = np.bincount(table.jumps.round_of, minlength=len(lows)) > 0
    ranges = (highs - lows + 4 * errors)[jumping]
    figures = lows.min(), highs.max(), ranges.max(initial=0), np.square(ranges).sum()
    lowest, highest, spread, squares = map(exact, figures)
    return Ranges(lowest, highest, spread, squares, len(ranges))


def _settle_widths(table: JumpTable, swings: Any, slope: float) -> float:
    """Measures the widths that matter exactly, and bounds what the others add to any probability.

    A piece's error is set against its own width and its neighbours', whose weights differ from its
    own by no more than all the jumps between them allow. So a narrow piece seldom matters.
    """
    widths, kept = table.widths, np.exp(-slope * swings[1:])
    support = widths + NARROWEST
    support[1:] += kept * widths[:-1]
    kept *= widths[1:]
    support[:-1] += kept
    doubts = table.width_errors / support
    del kept, support
    cheap = max(0, len(doubts) - _CHEAP_WIDTHS)
    allowed = float(np.clip(np.partition(doubts, cheap)[cheap], 2.0**-42, 1 / CLEARANCE))
    for piece in np.flatnonzero(doubts > allowed).tolist():
        table.measure(piece)
    return 6 * min(allowed, float(doubts.max()))  # each width is counted thrice, and is within half


def _total_error(table: JumpTable, swings: Any, variation: float) -> float:
    """Bounds the error of the total utility of any piece.

    A jump is rounded with the others at its edge, and thrice in each halving of the rounds.
    """
    round_of, errors = table.jumps.round_of, table.summaries["error"]
    level_error = float(errors[np.bincount(round_of, minlength=len(errors)) > 0].sum())
    if not level_error and variation < 2.0**53:
        return 0.0  # whole numbers throughout
    at_edges = float((swings * np.bincount(table.jumps.edge_of, minlength=len(swings))).sum())
    return 2 * level_error + ROUNDING * (at_edges + 3 * len(errors).bit_length() * variation)


def _best_pieces(table: JumpTable, totals: Any, error: float) -> tuple[int, int]:
    """The first and last piece of the first best interval. Close totals are compared exactly."""
    rivals: list[int] = np.flatnonzero(totals >= totals.max() - 2 * error).tolist()
    if error and len(rivals) > 1:
        edge_of, round_of = table.jumps.edge_of, table.jumps.round_of
        changes = cache(lambda t: table.utility(t).changes())
        heights: list[Number] = [ZERO] * len(rivals)
        for event in np.flatnonzero((rivals[0] < edge_of) & (edge_of <= rivals[-1])).tolist():
            t = round_of[event]  # a search for a number of another type would copy the array
            jump = changes(int(t))[event - int(np.searchsorted(round_of, t))][1]
            heights[bisect_right(rivals, edge_of[event] - 1)] += jump
        heights = list(accumulate(heights))
        highest = max(heights)
        rivals = [piece for piece, height in zip(rivals, heights, strict=True) if height == highest]
    run = sum(piece - rivals[0] == i for i, piece in enumerate(rivals))
    return rivals[0], rivals[run - 1]
