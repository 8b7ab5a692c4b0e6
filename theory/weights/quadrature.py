"""The expected payoffs of a long sequence of piecewise affine utilities, in floats.

The cells are exact. Each is cut into parts on which no exponent of the weights moves far, and a
few Gauss nodes integrate such a part to 2^−33. Rounds are then played in blocks, within which the
weights of whole stretches of the domain change alike.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from theory.numbers import Number
from theory.piecewise.jumps import Floats, Indices
from theory.piecewise.table import PieceTable, floats
from theory.progress import Progress

_ROUNDING = 2.0**-53
_TRUNCATION = 2.0**-32  # of Gauss's rule, the series and the nodes left out, relative to the weight
_TERMS, _REACH = 8, 1 / 8  # exp(x) has this many terms where |x| is within this reach
_BLOCK_EXPONENT = 100  # no exponent moves by more within a block, so none that matters underflows
# So many Gauss nodes suffice on a part over which the exponent moves by this, and of this width.
_GAUSS = {2: (1 / 50, 1 / 64), 3: (1 / 5, 1 / 8), 4: (1 / 2, 2)}
_NEGLIGIBLE = 25  # the logarithm of the whole weight over that of all the nodes that are left out
_MOST_PARTS = 2_000_000


class Nodes:
    """The functions of a table, divided by the scale, at the nodes on a domain of length 1.

    Each round has the functions from one of `starts` to the next. `bases` has an offset to take
    off each function. Raises OverflowError if floats are not accurate enough.
    """

    def __init__(
        self, table: PieceTable, starts: Indices, rate: float, scale: Number, bases: Any = None
    ) -> None:
        self.table, self.rate = table, rate
        cuts, start = table.cuts, table.cuts[:1]  # an array, since a lone Real shuns NumPy
        length = cuts[-1:] - start
        values = table.values + table.slopes * start
        if bases is not None:
            values -= bases[table.owner]
        self.values = floats(values, table.unit / scale)
        self.slopes = floats(table.slopes * length, table.unit / scale)
        lefts, widths = (np.array(x / length, float) for x in (cuts[:-1] - start, np.diff(cuts)))
        with np.errstate(over="ignore", invalid="ignore"):
            by_round = table.offsets[starts]
            self.sizes = np.maximum.reduceat(np.abs(self.values) + np.abs(self.slopes), by_round)
            tilt = rate * np.maximum.reduceat(np.abs(self.slopes), by_round).sum()
            ends = np.append(lefts, 1)
            left, right = (self.values + self.slopes * ends[at] for at in (table.first, table.last))
            highs = np.maximum.reduceat(np.maximum(left, right), by_round)
            lows = np.minimum.reduceat(np.minimum(left, right), by_round)
            self.ranges = rate * (highs - lows)
            step = rate * max(highs.max(), -lows.min())
        if not (tilt < _MOST_PARTS / 2 and step < _BLOCK_EXPONENT and widths.min() > 1e-100):
            raise OverflowError("floats cannot hold these weights")
        if 0 < self.sizes.max() < 1e-100 or self.sizes.max() > 1e100:
            raise OverflowError("floats cannot hold these utilities")
        self.longest_block = int(_BLOCK_EXPONENT / max(step, 1e-3))

        # No sum of rounds tilts a cell by more than all those whose pieces slope on it.
        climbs = _covering(table.first, table.last, rate * np.abs(self.slopes))
        climbs = climbs.clip(0, tilt) * widths
        choices = {
            order: np.maximum(climbs / climb, widths / width).astype(np.int64) + 1
            for order, (climb, width) in _GAUSS.items()
        }
        order = min(choices, key=lambda order: order * choices[order].sum())
        parts, (places, shares) = (
            choices[order],
            np.polynomial.legendre.leggauss(order if tilt else 1),
        )
        part_offsets = np.concatenate([[0], parts.cumsum()])
        within = np.arange(part_offsets[-1]) - np.repeat(part_offsets[:-1], parts)
        sizes = np.repeat(widths / parts, parts)[:, None]
        steps = within[:, None] + (places + 1) / 2
        self.points = (np.repeat(lefts, parts)[:, None] + steps * sizes).ravel()
        self.weights = (sizes * shares / 2).ravel()
        self.offsets = part_offsets * len(places)  # of each cell's nodes
        self.first, self.last = self.offsets[table.first], self.offsets[table.last]  # of each piece

    def lines(self, functions: Indices, nodes: Indices) -> tuple[Floats, Floats]:
        """The value at 0 and the slope of each function (row) at each of some rising nodes."""
        pieces = self.table.pieces_of(functions)
        first, last = nodes.searchsorted(self.first[pieces]), nodes.searchsorted(self.last[pieces])
        values, slopes = (
            np.repeat(x[pieces], last - first).reshape(len(functions), len(nodes))
            for x in (self.values, self.slopes)
        )
        return values, slopes

    def heights(self, functions: Indices, nodes: Indices) -> Floats:
        values, slopes = self.lines(functions, nodes)
        slopes *= self.points[nodes[0] : nodes[-1] + 1]
        slopes += values
        return slopes

    def drift(self, additions: int) -> float:
        """Bounds the relative error of any integral, if an exponent is a chain of so many sums."""
        exponent = _ROUNDING * (self.rate * self.sizes.sum() * (2 * additions + 32) + 2**12)
        drift = float(exponent + _ROUNDING * len(self.points) + _TRUNCATION)
        if drift > 2.0**-20:
            raise OverflowError("floats cannot hold these exponents")
        return drift


def line_payoffs(nodes: Nodes, progress: Progress) -> tuple[Floats, float]:
    """Each round's expected payoff, and a bound on the error of their sum.

    The breakpoints of a block cut the domain into segments. On each, the block multiplies the
    weights by exp(a + b · ρ) with b small, so a few moments stand for all its nodes.
    """
    table, points, rate = nodes.table, nodes.points, nodes.rate
    blocks = _blocks(table.offsets, max(len(points), 2**16), nodes.longest_block)
    spans = [slice(table.offsets[block[0]], table.offsets[block[-1] + 1]) for block in blocks]
    drift = nodes.drift(len(blocks) + 2 * max(span.stop - span.start for span in spans))
    exponents, payoffs = np.zeros(len(points)), []
    for block, pieces in zip(blocks, spans, strict=True):
        ends = _distinct(nodes.first[pieces], [len(points)])
        first, last = ends.searchsorted(nodes.first[pieces]), ends.searchsorted(nodes.last[pieces])
        values, slopes = rate * nodes.values[pieces], rate * nodes.slopes[pieces]
        lift, turn, tilt = (_covering(first, last, x) for x in (values, slopes, np.abs(slopes)))

        # Beyond the outermost nodes that could gain any weight within the block, all are left out.
        top = exponents.argmax()
        margin = _NEGLIGIBLE + nodes.ranges[block].sum() - math.log(nodes.weights[top])
        live = exponents > exponents[top] - margin
        lo, hi = live.argmax(), len(live) - live[::-1].argmax()
        weights = np.exp(exponents[lo:hi] - exponents[top]) * nodes.weights[lo:hi]
        steepest = tilt[(lo < ends[1:]) & (ends[:-1] < hi)].max()
        even = points.searchsorted(np.arange(0, 1, 1 / (int(steepest / _REACH / 2) + 1)))
        payoffs.append(
            _block_payoffs(nodes, block, _distinct(ends, even, within=(lo, hi)), weights)
        )

        counts = ends[1:] - ends[:-1]
        exponents += lift.repeat(counts)
        exponents += turn.repeat(counts) * points
        progress(len(block))
    return np.concatenate(payoffs), 4 * drift * float(nodes.sizes.sum())


def _distinct(some: Any, more: Any, within: tuple[Any, Any] | None = None) -> Any:
    """The numbers in order, once each, after they are clipped. `np.unique` is slower on few."""
    numbers = np.sort(np.concatenate([some, more]))
    numbers = numbers if within is None else numbers.clip(*within)
    return np.concatenate([numbers[:1], numbers[1:][numbers[:-1] < numbers[1:]]])


def _covering(first: Indices, last: Indices, numbers: Floats) -> Any:
    """On each cell, the sum of a number over the pieces that cover it. Some piece ends last."""
    leaving = np.bincount(last, numbers)
    return (np.bincount(first, numbers, len(leaving)) - leaving).cumsum()[:-1]


def _block_payoffs(nodes: Nodes, block: Indices, ends: Indices, weights: Floats) -> Any:
    """`ends` has the first node of each segment and then the end, and `weights` those nodes'."""
    starts, points = ends[:-1], nodes.points
    centres = (points[starts] + points[ends[1:] - 1]) / 2
    offsets = points[ends[0] : ends[-1]] - centres.repeat(ends[1:] - starts)
    values, slopes = nodes.lines(block, starts)
    values += slopes * centres
    lifts, turns = _before(nodes.rate * values)[:-1], _before(nodes.rate * slopes)[:-1]
    reach = (np.abs(turns).max(axis=0) * (centres - points[starts])).max()
    terms = next((k for k in range(1, _TERMS) if reach**k < 2.0**-35 * math.factorial(k)), _TERMS)
    moments, local = [], starts - starts[0]
    for _ in range(terms + 1):
        moments.append(np.add.reduceat(weights, local))
        weights *= offsets
    factors = np.exp(lifts, out=lifts)
    mass, moment = _series(moments[:-1], turns), _series(moments[1:], turns)
    mass *= factors
    earned = np.einsum("ts,ts->t", values, mass) + np.einsum("ts,ts,ts->t", slopes, moment, factors)
    return earned / mass.sum(axis=1)


def plane_payoffs(
    across: Nodes,
    along: Nodes,
    strips: Indices,
    sections: Callable[[Indices], Indices],
    progress: Progress,
) -> tuple[Floats, float]:
    """The same in the plane, where the weights of a strip are a product of weights in x and in y.

    `strips` has the cell of x at which each strip starts, and then the end. `sections` gives the
    function of y that each round (row) has on each of some strips.
    """
    rounds, count = len(across.sizes), len(strips) - 1
    drift = across.drift(rounds) + along.drift(rounds) + _ROUNDING * count
    batches = np.array_split(np.arange(count), math.ceil(math.sqrt(count / 2)))
    reported = np.diff(np.linspace(0, rounds, len(batches) + 1).astype(int)).tolist()
    log_masses, means = [], []
    for batch, share in zip(batches, reported, strict=True):
        starts = across.offsets[strips[batch[0] : batch[-1] + 2]]
        x_logs, x_means = _across(across, starts)
        y_logs, y_means = _along(along, sections(batch))
        log_mass, mean = _mixture(x_logs + y_logs, x_means + y_means)
        log_masses.append(log_mass)
        means.append(mean)
        progress(share)
    payoffs = _mixture(np.column_stack(log_masses), np.column_stack(means))[1]
    return payoffs, 8 * drift * float(across.sizes.sum() + along.sizes.sum())


def _across(nodes: Nodes, starts: Indices) -> tuple[Floats, Floats]:
    """For each round (row) and strip, the logarithm of the weight in x, and the payoff in x."""
    own, local = np.arange(starts[0], starts[-1]), starts[:-1] - starts[0]
    reached, logs, means = np.zeros(len(own)), [], []
    rounds = len(nodes.sizes)
    for block in np.array_split(np.arange(rounds), min(rounds, 1 + rounds * len(own) // 2**18)):
        heights = nodes.heights(block, own)
        exponents = reached + _before(nodes.rate * heights)
        tops, reached = np.maximum.reduceat(exponents[:-1], local, axis=1), exponents[-1]
        weights = np.exp(exponents[:-1] - np.repeat(tops, np.diff(starts), axis=1))
        weights *= nodes.weights[own]
        masses = np.add.reduceat(weights, local, axis=1)
        logs.append(np.log(masses) + tops)
        means.append(np.add.reduceat(weights * heights, local, axis=1) / masses)
    return np.vstack(logs), np.vstack(means)


def _along(nodes: Nodes, sections: Indices) -> tuple[Floats, Floats]:
    """The same in y. Few rounds tell neighbouring strips apart, and each of those ends a block.

    The other rounds multiply the weights of all the strips alike, which is one matrix product.
    """
    (rounds, strips), every = sections.shape, np.arange(len(nodes.points))
    longest = min(nodes.longest_block, 64)
    ends = (sections[:, 0] != sections[:, -1]) | (np.arange(rounds) % longest == longest - 1)
    exponents, logs, means = np.zeros((strips, len(every))), [], []
    for block in np.split(sections, np.flatnonzero(ends[:-1]) + 1):
        alike = len(block) - 1
        last, chosen = np.unique(block[-1], return_inverse=True)
        heights = nodes.heights(np.concatenate([block[:-1, 0], last]), every)
        lifts = _before(nodes.rate * heights[:alike])
        factors = np.exp(lifts)
        factors *= nodes.weights
        steps = lifts[-1] + nodes.rate * heights[alike:]
        heights[:alike] *= factors[:-1]
        heights[alike:] *= factors[-1]

        tops = exponents.max(axis=1, keepdims=True)
        weights = exponents - tops
        np.exp(weights, out=weights)
        masses, earned = _products(factors, weights), _products(heights, weights)
        earned[alike] = earned[alike + chosen, np.arange(strips)]
        logs.append(np.log(masses) + tops.T)
        means.append(earned[: alike + 1] / masses)
        for index, step in enumerate(steps):
            exponents[slice(*np.searchsorted(chosen, [index, index + 1]))] += step
    return np.vstack(logs), np.vstack(means)


def _products(rows: Floats, others: Floats) -> Any:
    """rows @ others.T, in parts too small for BLAS to start threads: busy cores stall them."""
    step = max(16, 2**18 // (len(rows) * len(others)))
    parts = (slice(start, start + step) for start in range(0, rows.shape[1], step))
    return sum(rows[:, part] @ others[:, part].T for part in parts)


def _mixture(log_masses: Floats, means: Floats) -> tuple[Floats, Floats]:
    """The logarithm of the whole mass, and the mean, of the parts in each row."""
    tops = log_masses.max(axis=1)
    masses = np.exp(log_masses - tops[:, None])
    whole = masses.sum(axis=1)
    return np.log(whole) + tops, (masses * means).sum(axis=1) / whole


def _blocks(offsets: Indices, work: int, longest: int) -> list[Indices]:
    """Runs of rounds, each as long as its rounds times its pieces stay within `work`."""
    blocks, start = [], 0
    while start < len(offsets) - 1:
        pieces = offsets[start + 1 : start + 1 + min(longest, math.isqrt(work))] - offsets[start]
        length = max(1, int(np.searchsorted(pieces * np.arange(1, len(pieces) + 1), work)))
        blocks.append(np.arange(start, start + length))
        start += length
    return blocks


def _before(rows: Floats) -> Floats:
    """For each row the sum of those above it, and then the sum of all."""
    sums = np.concatenate([np.zeros((1, rows.shape[1])), rows])
    # Within groups of rows and then across them, which is faster than cumsum down the columns.
    step = math.isqrt(len(sums)) if rows.shape[1] < 1000 else 1
    for row in range(1, step):
        sums[row::step] += sums[row - 1 : -1 : step]
    for start in range(step, len(sums), step):
        sums[start : start + step] += sums[start - 1]
    return sums


def _series(moments: list[Floats], turns: Floats) -> Any:
    """∫ w · exp(turn · offset), from the integrals of w times the powers of the offset."""
    found = np.full_like(turns, moments[-1] / math.factorial(len(moments) - 1))
    for power in reversed(range(len(moments) - 1)):
        found *= turns
        found += moments[power] / math.factorial(power)
    return found
