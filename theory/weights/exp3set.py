"""The weights of Exp3-SET: a `FloatTree`, given a step down and a step up in each round.

The edges of round t's cell are the events `edges[t]`. An edge is exactly its position if that has
no error, or else the crossing of its pair, or else a number that is kept beside the events.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from typing import Any, TypeAlias

import numpy as np

from theory.fast.accuracy import NARROWEST, is_accurate
from theory.fast.compiling import ROUNDING, compiled, inlined
from theory.fast.crossings import NO_PAIR, crossing
from theory.fast.events import EVENT, rounded
from theory.fast.kernel import Kernel
from theory.fast.steps import exact_crossing
from theory.numbers import ZERO, Number, Scalar, exact, exp
from theory.piecewise import Interval, Piecewise
from theory.piecewise.domain import END, START, Draw, Point
from theory.weights import losses, tree
from theory.weights.base import Fallback, OnlineWeights, Weights
from theory.weights.chances import chance
from theory.weights.float_tree import FloatTree, locate, place
from theory.weights.lazy import LazyWeights

# None for an end of the domain, a number, or the values and sizes of two items that cross there.
Edge: TypeAlias = "float | Number | Sequence[float] | None"

_ROUNDINGS = 144 * ROUNDING  # what a path of the tree can lose of each jump

estimate = inlined(losses.estimate)


class Exp3Set(Weights):
    """Weights ∝ exp(−slope × the estimated losses). It keeps each round's cell and estimate."""

    def __init__(self, domain: Interval) -> None:
        self.domain, self.rounds, self.slope = domain, 0, ZERO
        self.edges, self.estimates = np.zeros((32, 2), EVENT), np.zeros(32)
        self._numbers: dict[tuple[int, int], Number] = {}
        self.floats = _InFloats(self)
        self._weights: Fallback[_InFloats | _Exactly] = Fallback(
            self.floats, lambda: _Exactly(self)
        )

    @property
    def in_floats(self) -> bool:
        return self._weights.in_floats

    def draw(self, random: Random) -> Point:
        return self._weights.current.draw(random)

    def density(self) -> Piecewise:
        return self._weights.current.density()

    def set_slope(self, slope: Scalar) -> None:
        self.slope = rounded_slope = Fraction(float(slope))
        self._weights.step(lambda weights: weights.set_slope(rounded_slope))

    def learn(self, loss: float) -> None:
        """Ends the round whose edges have been set."""
        self._weights.step(lambda weights: weights.learn(loss))

    def run(self, kernel: Kernel[Any], instance: Any, rho: Draw) -> tuple[float, bool]:
        """The utility at ρ, or NaN, and whether the kernel could set the coming round's edges."""
        if not isinstance(rho, float):
            return math.nan, False
        utility, settled, exact_edges = kernel.run(instance, rho, self.edges[self.rounds])
        for side, edge in exact_edges.items():
            self.set_edge(side, edge)
        return utility, settled

    def run_loop(self, loop: Callable[..., Any], start: int, stop: int, *rest: Any) -> int:
        """Plays the rounds [start:stop] of a kernel's loop. Returns the first that it left."""
        self.advance(0, spare=stop - start)
        tree = self.floats.tree
        tree.reserve(2 * (stop - start), 0)
        done, tree.cuts, tree.variation, tree.rounding = loop(
            tree.nodes, tree.edges, tree.cuts, tree.variation, tree.rounding, tree.slope,
            self.edges, self.estimates, self.rounds, self.floats.leaves, start, stop, *rest,
        )  # fmt: skip
        self._weights.step(lambda _: self.advance(done - start))
        return int(done)

    def advance(self, rounds: int, spare: int = 1) -> None:
        """Counts rounds that have been learned, and makes room for more."""
        self.rounds += rounds
        if self.rounds + spare > len(self.estimates):
            room = 3 * (self.rounds + spare) // 2
            self.edges.resize((room, 2), refcheck=False)
            self.estimates.resize(room, refcheck=False)

    def cell(self, t: int) -> Interval:
        return self.number(t, 0), self.number(t, 1)

    def set_edge(self, side: int, edge: Edge) -> None:
        """Gives the cell of the coming round its lower edge (side 0) or its upper one."""
        small, position, error = 0, 0.0, 0.0
        pair: Sequence[float] = NO_PAIR
        if edge is None:
            small = END if side else START
        elif isinstance(edge, float):
            position = edge
        elif isinstance(edge, list | tuple):
            pair = tuple(map(float, edge))
            position, error = _crossing(*pair)
        else:
            self._numbers[self.rounds, side] = number = exact(edge)  # type: ignore[arg-type]
            position, error = rounded(number)
        self.edges[self.rounds, side] = 0, 0, small, 0, 0, 0, position, error, 0, pair

    def edge(self, t: int, side: int) -> Edge:
        _, _, small, _, _, _, position, error, _, pair = self.edges[t, side].item()
        if small in (START, END):
            return None
        if not error:
            return float(position)
        return self._numbers[t, side] if math.isnan(pair[0]) else tuple(pair.tolist())

    def number(self, t: int, side: int) -> Number:
        edge = self.edge(t, side)
        if not isinstance(edge, tuple):
            return self.domain[side] if edge is None else exact(edge)  # type: ignore[arg-type]
        return exact_crossing(edge)


class _InFloats(OnlineWeights):
    def __init__(self, record: Exp3Set) -> None:
        self._record, self.leaves = record, np.empty(2, np.int32)
        self.weights = self.tree = FloatTree(
            record.domain, lambda t, _, side: record.number(t, side)
        )

    @property
    def accurate(self) -> bool:
        tree = self.tree
        return tree.narrowest >= NARROWEST and is_accurate(
            tree.slope, tree.rounding, tree.variation
        )

    def set_slope(self, slope: Number) -> None:
        self.tree.set_slope(float(slope))

    def learn(self, loss: float) -> None:
        record, tree, unplaced = self._record, self.tree, -1
        tree.reserve(2, 0)
        while True:
            unplaced, tree.cuts, tree.variation, tree.rounding = penalise(
                tree.nodes, tree.edges, tree.cuts, tree.variation, tree.rounding, tree.slope,
                record.edges, record.estimates, record.rounds, self.leaves, unplaced, loss,
            )  # fmt: skip
            if not unplaced:
                return record.advance(1)
            unplaced -= 1
            self.leaves[unplaced] = tree.place_exactly(record.edges[record.rounds, unplaced])
            if not self.accurate:
                raise OverflowError("floats cannot hold so narrow a cell")


class _Exactly(OnlineWeights):
    weights: LazyWeights
    exact = True

    def __init__(self, record: Exp3Set) -> None:
        self._record = record
        self.set_slope(record.slope)

    def set_slope(self, slope: Number) -> None:
        self.weights = LazyWeights(self._record.domain)
        for t in range(self._record.rounds):
            self._penalise(t)

    def learn(self, loss: float) -> None:
        record, t = self._record, self._record.rounds
        record.estimates[t] = losses.estimate(loss, float(self.weights.chance(*record.cell(t))))
        self._penalise(t)
        record.advance(1)

    def _penalise(self, t: int) -> None:
        record = self._record
        self.weights.multiply(*record.cell(t), exp(-record.slope * Fraction(record.estimates[t])))


@compiled
def penalise(
    nodes: Any, cut_edges: Any, cuts: int, variation: float, rounding: float, slope: float,
    edges: Any, estimates: Any, t: int, leaves: Any, unplaced: int, loss: float,
) -> tuple[int, int, float, float]:  # fmt: skip
    """Lowers the weights of round t's cell, unless floats cannot place one of its edges.

    `unplaced` is −1 at first. The one returned is 0, or 1 + the side that the exact layer must
    place, in `leaves`, before the next call.
    """
    cell = edges[t]
    lowest, highest = int(cell[0].small == START), 2 - int(cell[1].small == END)
    for side in range(2):
        cell[side].round, cell[side].large = t, side
    for side in range((highest if unplaced < 0 else unplaced) - 1, lowest - 1, -1):
        around, key = locate(nodes, cut_edges, cell[side])
        leaves[side], cuts = place(nodes, cut_edges, cuts, around, key, cell[side], slope)
        if leaves[side] == tree.NONE:
            return side + 1, cuts, variation, rounding
    first = tree.NONE if lowest else int(leaves[0])
    after = int(leaves[1]) if highest == 2 else tree.NONE
    estimates[t] = guess = estimate(loss, chance(nodes, first, after, slope))
    for leaf, jump in ((first, -guess), (after, guess)):
        if leaf != tree.NONE:
            tree.add_jump(nodes, leaf, jump, slope)
            variation += guess
            rounding += ROUNDING * abs(nodes[leaf].jump) + _ROUNDINGS * guess
    return 0, cuts, variation, rounding


@compiled
def _crossing(a: float, b: float, c: float, d: float) -> tuple[float, float]:
    return crossing((a, b, c, d), 0.0)
