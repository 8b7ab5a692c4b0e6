"""The weight tree in floats, for edges that arrive one round at a time.

Compiled code places an edge that is clear of its neighbours as a double-double, or provably equal
to one. The exact layer places any other, and measures the widths beside it. So cells keep their
exact order, however close their edges are.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from random import Random
from typing import Any

import numpy as np
from numba.extending import overload

from theory.fast.accuracy import CLEARANCE, point_in
from theory.fast.compiling import LEAN, ROUNDING, compiled, inlined, lean
from theory.fast.crossings import distance, same_crossing
from theory.fast.events import EVENT, WORST_POSITION, Records, coincide, rounded
from theory.numbers import Number
from theory.piecewise import Interval, Piecewise
from theory.weights import tree
from theory.weights.base import Weights
from theory.weights.chances import node_chances

# A leaf lies between edges[lo] and edges[hi]. Keys never fall, and serve only to find the way.
NODE = np.dtype(
    [(name, np.int32) for name in ("height", "left", "right", "parent", "lo", "hi")]
    + [(name, np.float64) for name in ("key", "jump", "top", "mass", "share")]
)
# What the tree keeps of the event that made a cut.
CUT = np.dtype(
    [(name, EVENT[name]) for name in ("round", "small", "large", "position", "error", "pair")]
)
_DEEPEST = 48  # an AVL tree of 2^31 nodes is not as deep

overload(tree.exponential, jit_options=LEAN, strict=False)(lambda x: lambda x: math.exp(x))
for _name in ("make_leaf", "split", "add_jump", "probability_from", "rebalance", "rotate", "adopt"):
    lean(getattr(tree, _name))
inlined(tree.join)


class FloatTree(Weights):
    """Weights ∝ exp(slope · U), with U measured from its first piece.

    `exact_edge` gives the edge of a JUMP event from its round, small and large.
    """

    def __init__(self, domain: Interval, exact_edge: Callable[[int, int, int], Number]) -> None:
        self.slope, self.narrowest = 0.0, float(domain[1] - domain[0])
        self.variation = 0.0  # the sum of all |jumps|
        self.rounding = 0.0  # bounds what the tree's own sums add to the error of U
        self.nodes, self.edges, self.cuts = np.zeros(128, NODE), np.zeros(64, CUT), 0
        self.leaves = np.empty(64, np.int32)
        self._domain, self._exact_edge = domain, exact_edge
        self.edge = cache(self._edge)
        self.edges["pair"][:2] = np.nan
        self.edges["position"][:2], self.edges["error"][:2] = np.transpose([*map(rounded, domain)])
        start = self.edges["position"][0]
        tree.make_leaf(self.nodes.view(np.recarray)[0], tree.NONE, start, 0, self.narrowest)
        self.nodes["hi"][0] = 1

    @property
    def top(self) -> float:
        return float(self.nodes["top"][tree.ROOT])

    def add(self, events: Records, count: int) -> float:
        """Adds the first `count` jumps, which rise in position. Returns their expected gain."""
        if not count:
            return 0.0
        self.reserve(count, count)
        unplaced = count
        while True:
            unplaced, self.cuts, gain, variation, rounding = add_jumps(
                self.nodes, self.edges, self.cuts, events, count, unplaced, self.leaves, self.slope
            )
            if not unplaced:
                self.variation += variation
                self.rounding += rounding
                return gain
            unplaced -= 1
            self.leaves[unplaced] = self.place_exactly(events[unplaced])

    def set_slope(self, slope: float) -> None:
        self.slope = slope
        _rejoin(self.nodes, 2 * self.cuts + 1, slope)

    def draw(self, random: Random) -> float | Fraction:
        lo, hi, start, end, error = pick(self.nodes, self.edges, random.random())
        return point_in(start, end, error, random, lambda: (self.edge(lo), self.edge(hi)))

    def density(self) -> Piecewise:
        """Its edges are exact, and its heights are floats."""
        nodes, chances = self.nodes[: 2 * self.cuts + 1], self._chances()
        leaves = {int(nodes["lo"][at]): at for at in np.flatnonzero(nodes["height"] == 0)}
        edges, heights = [0], []
        while (at := leaves.get(edges[-1])) is not None:
            edges.append(int(nodes["hi"][at]))
            heights.append(float(chances[at] / nodes["mass"][at]))
        return Piecewise(map(self.edge, edges), heights)

    def _chances(self) -> Any:
        """The probability of each leaf, by its number."""
        return node_chances(self.nodes, self.cuts, self.slope)

    def _edge(self, index: int) -> Number:
        return self._domain[index] if index < 2 else self._exact_edge(*self.edges.item(index)[:3])

    def place_exactly(self, event: Any) -> int:
        """The leaf that starts at the event's edge."""
        point, position = self._exact_edge(*event.item()[1:4]), float(event["position"])
        heights, lefts, rights, los, his, keys = (
            self.nodes[field] for field in ("height", "left", "right", "lo", "hi", "key")
        )

        def is_before(node: int) -> bool:
            if abs(position - keys[node]) > 4 * WORST_POSITION * (1 + abs(position)):
                return bool(position < keys[node])
            while heights[node]:
                node = lefts[node]
            return point < self.edge(int(los[node]))

        leaf, ceiling = tree.ROOT, np.inf
        while heights[leaf]:
            if is_before(right := int(rights[leaf])):
                leaf, ceiling = int(lefts[leaf]), keys[right]
            else:
                leaf = right
        lo, hi = self.edge(int(los[leaf])), self.edge(int(his[leaf]))
        if point == lo:
            return leaf
        widths = float(point - lo), float(hi - point)
        self.narrowest = min(self.narrowest, *widths)
        key = float(min(max(position, keys[leaf]), ceiling))
        self.cuts += 1
        return self._split(leaf, event, key, widths)

    def _split(self, leaf: int, event: Any, key: float, widths: tuple[float, float]) -> int:
        return cut(self.nodes, self.edges, self.cuts, leaf, event, key, widths, self.slope)

    def reserve(self, cuts: int, at_once: int) -> None:
        """Makes room for this many more cuts. There are always two nodes for each edge."""
        if self.cuts + cuts + 2 > len(self.edges):
            room = 9 * (self.cuts + cuts) // 8 + 64
            self.nodes.resize(2 * room, refcheck=False)
            self.edges.resize(room, refcheck=False)
        if at_once > len(self.leaves):
            self.leaves = np.empty(at_once, np.int32)


@compiled
def cut(
    nodes: Any, edges: Any, cuts: int, leaf: int, event: Any, key: float, widths: Any, slope: float
) -> int:
    """Makes cut number `cuts`, counted from 1, and returns the leaf to its right."""
    edge, free = cuts + 1, 2 * cuts - 1
    kept = edges[edge]
    kept.round, kept.small, kept.large = event.round, event.small, event.large
    kept.position, kept.error = event.position, event.error
    for index in range(4):
        kept.pair[index] = event.pair[index]
    nodes[free].lo, nodes[free].hi = nodes[leaf].lo, edge
    nodes[free + 1].lo, nodes[free + 1].hi = edge, nodes[leaf].hi
    return tree.split(nodes, leaf, free, key, widths, 0.0, slope)


@lean
def _width(before: Any, after: Any) -> float:
    """The signed distance between two edges, or NaN if it is not well clear of its error."""
    width, error = after.position - before.position, before.error + after.error
    if not abs(width) > CLEARANCE * error:
        if coincide(before, after):
            return 0.0
        at_before, at_after = (before.position, before.error), (after.position, after.error)
        width, error = distance(before.pair, at_before, after.pair, at_after)
        if abs(width) <= error and same_crossing(before.pair, after.pair):
            return 0.0
    return float(width) if abs(width) > max(CLEARANCE * error, 1e-200) else math.nan


@lean
def locate(nodes: Any, edges: Any, event: Any) -> tuple[int, float]:
    """The leaf that seems to hold an edge, and a key for the edge that lies within that leaf."""
    leaf, ceiling = tree.ROOT, math.inf
    while nodes[leaf].height:
        first = right = nodes[leaf].right
        lead = event.position - nodes[right].key
        if abs(lead) <= 4 * event.error:
            while nodes[first].height:
                first = nodes[first].left
            lead = _width(edges[nodes[first].lo], event)
        leaf, ceiling = (nodes[leaf].left, nodes[right].key) if lead < 0 else (right, ceiling)
    return leaf, min(max(event.position, nodes[leaf].key), ceiling)


@lean
def place(
    nodes: Any, edges: Any, cuts: int, leaf: int, key: float, event: Any, slope: float
) -> tuple[int, int]:
    """The leaf that starts at an edge in this leaf, or NONE if floats cannot tell, and the cuts."""
    widths = _width(edges[nodes[leaf].lo], event), _width(event, edges[nodes[leaf].hi])
    if widths[0] > 0 and widths[1] > 0:
        return cut(nodes, edges, cuts + 1, leaf, event, key, widths, slope), cuts + 1
    return leaf if widths[0] == 0 else tree.NONE, cuts


@inlined
def _locate_abreast(nodes: Any, edges: Any, events: Any, reached: Any) -> None:
    """Finds each event's leaf by floats alone, or NONE. The waits for memory overlap."""
    reached[:], height = tree.ROOT, nodes[tree.ROOT].height
    while height:
        height = 0
        for i, at in enumerate(reached):
            if nodes[at].height:
                left, right = nodes[at].left, nodes[at].right
                height |= nodes[left].height | nodes[right].height
                reached[i] = left + (right - left) * (events[i].position >= nodes[right].key)
    for i, at in enumerate(reached):
        lo, hi = edges[nodes[at].lo].position, edges[nodes[at].hi].position
        reached[i] = at if (lo <= events[i].position) & (events[i].position < hi) else tree.NONE


@compiled
def add_jumps(
    nodes: Any, edges: Any, cuts: int, events: Any, count: int, unplaced: int, leaves: Any,
    slope: float,
) -> tuple[int, int, float, float, float]:  # fmt: skip
    """Stops early at an event that floats cannot place, and returns how many are still unplaced."""
    _locate_abreast(nodes, edges, events, leaves[:unplaced])
    while unplaced:  # from the right, since a cut renumbers only the leaf on its left
        event, around, leaf = events[unplaced - 1], int(leaves[unplaced - 1]), tree.NONE
        if around != tree.NONE and not nodes[around].height:
            leaf, cuts = place(nodes, edges, cuts, around, event.position, event, slope)
        if leaf == tree.NONE:
            around, key = locate(nodes, edges, event)
            leaf, cuts = place(nodes, edges, cuts, around, key, event, slope)
        if leaf == tree.NONE:
            return unplaced, cuts, 0.0, 0.0, 0.0
        unplaced -= 1
        leaves[unplaced] = leaf
    gain = variation = rounding = 0.0
    for i in range(count):
        gain += events[i].jump * tree.probability_from(nodes, leaves[i], 1.0)
    for i in range(count):
        tree.add_jump(nodes, leaves[i], events[i].jump, slope)
        variation += abs(events[i].jump)
        rounding += abs(nodes[leaves[i]].jump)
    return 0, cuts, gain, variation, ROUNDING * (rounding + 3 * _DEEPEST * variation)


@compiled
def pick(nodes: Any, edges: Any, uniform: float) -> tuple[int, int, float, float, float]:
    """The edges of the leaf to which the inverse distribution function maps a number in [0, 1)."""
    node = nodes[tree.ROOT]
    while node.height:
        if uniform < node.share:
            node, uniform = nodes[node.left], uniform / node.share
        else:
            node, uniform = nodes[node.right], (uniform - node.share) / (1 - node.share)
        uniform = min(uniform, 1 - ROUNDING)
    lo, hi = edges[node.lo], edges[node.hi]
    return node.lo, node.hi, lo.position, hi.position, max(lo.error, hi.error)


@compiled
def _rejoin(nodes: Any, used: int, slope: float) -> None:
    by_depth, found = np.zeros(used, np.int32), 1
    for i in range(used):
        node = nodes[by_depth[i]]
        if node.height:
            by_depth[found], by_depth[found + 1] = node.left, node.right
            found += 2
    for at in by_depth[::-1]:
        node = nodes[at]
        if node.height:
            tree.join(node, nodes[node.left], nodes[node.right], slope)
