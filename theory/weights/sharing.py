"""Fixed share, one round at a time. In floats it is a `FloatTree` with the maps of `lazy_tree`.

The weights add up to 1, and the share keeps every density above share / length. So nothing that
matters underflows and no pending map overflows, while that floor is not itself too small.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Any, cast

import numpy as np

from theory.fast.accuracy import float_slope, is_accurate, point_in
from theory.fast.compiling import ROUNDING, compiled, inlined, lean
from theory.fast.events import Records
from theory.numbers import Number, total
from theory.piecewise import Interval, Piecewise, Utility
from theory.weights import float_tree, lazy_tree, tree
from theory.weights.history import History
from theory.weights.lazy import ExactFixedShare
from theory.weights.online import FloatWeights, FullWeights

NODE = np.dtype(
    float_tree.NODE.descr + [(name, np.float64) for name in ("weight", "times", "plus")]
)
LIGHTEST = 1e-140  # the least weight of a piece; a factor of its square still is a float

for _name in ("apply", "push", "pull"):
    inlined(getattr(lazy_tree, _name))
for _name in ("mix", "multiply", "expose", "leaf_before", "before_split", "after_split"):
    lean(getattr(lazy_tree, _name))


def holds_weights(narrowest: float, share: float, exponents: float) -> bool:
    """Whether floats hold every weight, given the least relative width and Σ |exponents|."""
    return narrowest * max(share, math.exp(-exponents)) >= LIGHTEST


Shares = dict[int, tuple[Number, Number]]  # the slope and the share, from a round on


class SharedWeights(FloatWeights):
    """Fixed share in floats. Its learner writes the settings into `shares`."""

    tree: "SharingTree"

    def __init__(self, history: History, shares: Shares) -> None:
        super().__init__(history, SharingTree)
        self._shares, self._length = shares, self.tree.narrowest
        self._exponents = self._error = 0.0  # summed over the rounds, each at its own slope

    @property
    def accurate(self) -> bool:
        light = holds_weights(self.tree.narrowest / self._length, self.tree.share, self._exponents)
        return light and is_accurate(1.0, self._error, self._exponents)

    def set_slope(self, slope: Number) -> None:
        share = self._shares[self.history.learned][1]
        self.tree.slope, self.tree.share = float_slope(slope), float(share)

    def update(self) -> None:
        tree = self.tree
        tree.variation = tree.rounding = self._level_error = 0.0
        super().update()
        if tree.variation:
            self._exponents += tree.slope * tree.variation
            self._error += tree.slope * (2 * self._level_error + tree.rounding)


class ExactSharedWeights(FullWeights):
    """Fixed share without rounding. It plays the earlier rounds again, each at its own settings."""

    weights: ExactFixedShare
    exact = True

    def __init__(self, history: History, shares: Shares) -> None:
        self.history, self._shares = history, shares
        self.weights = ExactFixedShare(history.domain)
        self._payoffs = [self._learn(t, history.utility(t)) for t in range(history.learned)]
        self._waiting: Utility | None = None

    @property
    def payoff(self) -> Number:
        return total(*self._payoffs)

    def set_slope(self, slope: Number) -> None:
        """Nothing changes before the next round, which finds its slope in the shares."""

    def read(self) -> tuple[Number, Number, Number]:
        self._waiting = utility = self.history.utility(self.history.learned)
        low, high = utility.minimum(), utility.maximum()
        return low, high, high - low

    def update(self) -> None:
        t = self.history.learned
        self._payoffs.append(self._learn(t, self._waiting or self.history.utility(t)))
        self.history.learned += 1

    def _learn(self, t: int, utility: Utility) -> Number:
        settings = self._shares[max(start for start in self._shares if start <= t)]
        return self.weights.observe(cast(Piecewise, utility), *settings)


class SharingTree(float_tree.FloatTree):
    """Its nodes hold no jumps. `slope` and `share` apply to the rounds to come."""

    def __init__(self, domain: Interval, exact_edge: Callable[[int, int, int], Number]) -> None:
        super().__init__(domain, exact_edge)
        self.share, plain, self.nodes = 0.0, self.nodes, np.zeros(len(self.nodes), NODE)
        self.nodes[list(float_tree.NODE.names or ())] = plain
        self.nodes["weight"][tree.ROOT] = 1

    def add(self, events: Records, count: int) -> float:
        """Multiplies the weights by the round's jumps, and shares. Returns the expected gain."""
        self.reserve(count, count)
        unplaced = count
        while True:
            unplaced, self.cuts, gain, variation = _update(
                self.nodes, self.edges, self.cuts, events, count, unplaced, self.leaves,
                self.slope, self.share,
            )  # fmt: skip
            if not unplaced:
                self.variation += variation
                self.rounding += ROUNDING * (count + 2) * variation
                return gain
            unplaced -= 1
            self.leaves[unplaced] = self.place_exactly(events[unplaced])

    def draw(self, random: Random) -> float | Fraction:
        lo, hi, start, end, error = _pick(self.nodes, self.edges, random.random())
        return point_in(start, end, error, random, lambda: (self.edge(lo), self.edge(hi)))

    def _chances(self) -> Any:
        return leaf_weights(self.nodes[: 2 * self.cuts + 1])

    def _split(self, leaf: int, event: Any, key: float, widths: tuple[float, float]) -> int:
        return _cut(self.nodes, self.edges, self.cuts, leaf, event, key, widths)


@compiled
def _cut(nodes: Any, edges: Any, cuts: int, leaf: int, event: Any, key: float, widths: Any) -> int:
    density = lazy_tree.before_split(nodes, leaf)
    right = float_tree.cut(nodes, edges, cuts, leaf, event, key, widths, 0.0)
    lazy_tree.after_split(nodes, right - 1, density)
    return right


@lean
def reweigh(nodes: Any, leaves: Any, jumps: Any, slope: float) -> float:
    """Multiplies by exp(slope · u) up to a constant, where u is 0 and then jumps at these leaves.

    Returns the mean of u under the weights as they were.
    """
    level = top = 0.0
    for jump in jumps:
        level += jump
        top = max(top, level)
    whole, gain, level, first = nodes[tree.ROOT].weight, 0.0, 0.0, tree.ROOT
    while nodes[first].height:
        first = nodes[first].left
    for i in range(len(jumps) + 1):
        after = int(leaves[i]) if i < len(jumps) else tree.NONE
        last = lazy_tree.leaf_before(nodes, after)
        gain += level * lazy_tree.multiply(nodes, first, last, math.exp(slope * (level - top)))
        first, level = after, level + jumps[min(i, len(jumps) - 1)]
    return float(gain / whole)


@lean
def end_round(nodes: Any, share: float) -> None:
    lazy_tree.apply(nodes[tree.ROOT], 1 / nodes[tree.ROOT].weight, 0.0)
    lazy_tree.mix(nodes, share)


@compiled
def _update(
    nodes: Any, edges: Any, cuts: int, events: Any, count: int, unplaced: int, leaves: Any,
    slope: float, share: float,
) -> tuple[int, int, float, float]:  # fmt: skip
    """Stops early at an event that floats cannot place, and returns how many are still unplaced."""
    for i in range(unplaced - 1, -1, -1):
        (around, key), before = float_tree.locate(nodes, edges, events[i]), cuts
        density = lazy_tree.before_split(nodes, around)
        leaves[i], cuts = float_tree.place(nodes, edges, cuts, around, key, events[i], 0.0)
        if leaves[i] == tree.NONE:
            return i + 1, cuts, 0.0, 0.0
        if cuts > before:
            lazy_tree.after_split(nodes, leaves[i] - 1, density)
    jumps = events["jump"][:count]
    gain = reweigh(nodes, leaves, jumps, slope) if count else 0.0
    end_round(nodes, share)
    return 0, cuts, gain, np.abs(jumps).sum()


@compiled
def _pick(nodes: Any, edges: Any, uniform: float) -> tuple[int, int, float, float, float]:
    """The edges of the leaf to which the inverse distribution function maps a number in [0, 1).

    It pushes no map, so that a draw leaves even the last bits of the weights as they were.
    """
    node, times, plus = nodes[tree.ROOT], 1.0, 0.0
    target = uniform * node.weight
    while node.height:
        times, plus = times * node.times, times * node.plus + plus
        left = nodes[node.left]
        weight = times * left.weight + plus * left.mass
        node, target = (left, target) if target < weight else (nodes[node.right], target - weight)
    lo, hi = edges[node.lo], edges[node.hi]
    return node.lo, node.hi, lo.position, hi.position, max(lo.error, hi.error)


@compiled
def leaf_weights(nodes: Any) -> Any:
    """The weight of each leaf, by its number, with every pending map applied."""
    nodes = nodes.copy()
    for at in range(len(nodes)):
        if not nodes[at].height:
            lazy_tree.expose(nodes, at)
    return nodes["weight"]
