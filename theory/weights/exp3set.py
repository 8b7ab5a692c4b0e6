"""The weights of Exp3-SET: the growing tree, given a step down and a step up in each round.

The edges of round t's cell are the events `edges[t]`. An edge is exactly its position if that has
no error, or else the crossing of its pair, or else a number that is kept beside the events.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any, TypeAlias

import numpy as np

from theory.families.knapsack.columns import float_round
from theory.families.knapsack.exact import Item, Knapsack, critical_value
from theory.families.knapsack.float_cell import run_greedy
from theory.families.knapsack.kernel import rounded
from theory.families.knapsack.predicates import EVENT
from theory.families.knapsack.scan import END, START
from theory.fast.accuracy import NARROWEST, trusted
from theory.fast.compiling import ROUNDING, compiled, inlined
from theory.fast.crossings import NO_PAIR, crossing
from theory.numbers import Number, exact, exp
from theory.piecewise import Interval, Piecewise
from theory.weights import losses, tree
from theory.weights.chances import chance, density, node_chances
from theory.weights.float_tree import FloatTree, locate, place
from theory.weights.lazy import LazyWeights

# None for an end of the domain, a number, or the values and sizes of two items that cross there.
Edge: TypeAlias = "float | Number | Sequence[float] | None"

_ROUNDINGS = 144 * ROUNDING  # what a path of the tree can lose of each jump

estimate = inlined(losses.estimate)


class Exp3Set:
    """Weights ∝ exp(−slope × the estimated losses): floats while they are trusted, then exact."""

    def __init__(self, domain: Interval) -> None:
        self.domain, self.rounds = domain, 0
        self.tree = FloatTree(domain, lambda t, _, side: self._number(t, side))
        self.edges, self.estimates = np.zeros((0, 2), EVENT), np.zeros(0)
        self.leaves = np.empty(2, np.int32)
        self._numbers: dict[tuple[int, int], Number] = {}
        self.exact: LazyWeights | None = None
        self.reserve(32)

    def reserve(self, rounds: int) -> None:
        """Makes room for this many more rounds."""
        if self.rounds + rounds > len(self.estimates):
            room = 3 * (self.rounds + rounds) // 2
            self.edges.resize((room, 2), refcheck=False)
            self.estimates.resize(room, refcheck=False)
        self.tree.reserve(2 * rounds, 0)

    def draw(self, random: Random) -> float | Fraction:
        return self.exact.draw(random) if self.exact else self.tree.draw(random)

    def run(self, instance: Knapsack, rho: float | Fraction, ends: Any) -> tuple[float, bool]:
        """Greedy's utility, or NaN, and whether floats could set the coming round's edges."""
        if not isinstance(rho, float):
            return math.nan, False
        values, sizes, capacity, noise, unit = float_round(instance)
        edges = self.edges[self.rounds]
        utility, settled = run_greedy(values, sizes, float(capacity), noise, rho, ends, edges)
        if settled and noise:  # floats know which items cross, but not their exact numbers
            for side, (one, other) in enumerate(edges[["small", "large"]].tolist()):
                if one >= 0:
                    self.set_edge(side, critical_value(instance.item(one), instance.item(other)))
        return utility * unit, settled

    def cell(self, t: int) -> Interval:
        return self._number(t, 0), self._number(t, 1)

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

    def learn(self, loss: float) -> None:
        """Ends the round whose edges have been set."""
        t, weights = self.rounds, self.tree
        unplaced = -1
        while not self.exact:
            unplaced, weights.cuts, weights.variation, weights.rounding = penalise(
                weights.nodes, weights.edges, weights.cuts, weights.variation, weights.rounding,
                weights.slope, self.edges, self.estimates, t, self.leaves, unplaced, loss,
            )  # fmt: skip
            if not unplaced:
                break
            unplaced -= 1
            self.leaves[unplaced] = weights.place_exactly(self.edges[t, unplaced])
            self._check()
        if self.exact:
            probability = self.exact.chance(*self.cell(t))
            self.estimates[t] = losses.estimate(loss, float(probability))
            self._apply_exactly(self.exact, t)
        self.advance(1)

    def advance(self, rounds: int) -> None:
        """Counts rounds that have been learned."""
        self.rounds += rounds
        self.reserve(1)
        self._check()

    def set_slope(self, slope: float) -> None:
        self.tree.set_slope(slope)
        self.exact = None if not self.exact else self._exactly()
        self._check()

    def density(self) -> Piecewise:
        """The density of the next draw, with exact edges and heights that are floats."""
        if self.exact:
            return self.exact.density()
        return density(self.tree, node_chances(self.tree.nodes, self.tree.cuts, self.tree.slope))

    def _check(self) -> None:
        weights = self.tree
        sound = trusted(weights.slope, weights.rounding, weights.variation)
        if not (self.exact or (sound and weights.narrowest >= NARROWEST)):
            self.exact = self._exactly()

    def _exactly(self) -> LazyWeights:
        weights = LazyWeights(self.domain)
        for t in range(self.rounds):
            self._apply_exactly(weights, t)
        return weights

    def _apply_exactly(self, weights: LazyWeights, t: int) -> None:
        factor = exp(-Fraction(self.tree.slope) * Fraction(self.estimates[t]))
        weights.multiply(*self.cell(t), factor)

    def _number(self, t: int, side: int) -> Number:
        edge = self.edge(t, side)
        if not isinstance(edge, tuple):
            return self.domain[side] if edge is None else exact(edge)  # type: ignore[arg-type]
        small_value, large_value, small_size, large_size = map(Fraction, edge)
        moment = critical_value(Item(small_value, small_size), Item(large_value, large_size))
        assert moment is not None
        return moment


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
