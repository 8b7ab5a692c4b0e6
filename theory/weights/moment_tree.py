"""Weights ∝ exp(rate · U) for a piecewise affine U, in floats, at O(depth) for each edge.

Each node halves its parent's interval, and a leaf holds at most one edge of U. A change of slope at
an edge tilts all the nodes to its right. They are not rebuilt, because a node knows its mass as a
function of the slope s with which U enters it. With U measured from just left of the node,

    ∫ exp(rate · U) = exp(top + d) · Σ series[k] · d^k,   where d = rate · (s − slope) · width / 2.

That holds to 2^−30 a level for s from `least` to `most`. A node is rebuilt when s leaves that
range, which happens twice on each level for each unit of Σ rate · |change of slope| · length.

    rise, turn   what the node's edges add to U at its right end, and to the slope
    error        bounds the rounding in `rise`
    top          bounds rate · U on the node from above
    at, jump     a leaf's edge, or its right end if it has none, and the jump of U there
"""

import math
from typing import Any

import numpy as np

from theory.fast.compiling import ROUNDING, compiled, inlined, lean

_TERMS, _REACH = 8, 0.25  # the series is used where |d| is within this reach
_FIELDS = "lo", "hi", "at", "jump", "turn", "rise", "error", "slope", "least", "most", "top"
NODE = np.dtype(
    [("left", np.int64)]  # the right child comes next; 0 for a leaf
    + [(name, np.float64) for name in _FIELDS]
    + [("series", np.float64, _TERMS)]
)
DEEPEST = 200
_PLACES, _SHARES = np.polynomial.legendre.leggauss(4)
_RECIPROCALS = 1 / np.arange(1, _TERMS + 1)


def planted(lo: float, hi: float) -> Any:
    """The nodes of a tree without edges. Only the first is in use."""
    nodes = np.zeros(4 * DEEPEST, NODE)
    _make_leaf(nodes.view(np.recarray)[0], lo, hi)
    return nodes


@inlined
def _make_leaf(node: Any, lo: float, hi: float) -> None:
    node.left, node.lo, node.hi, node.at = 0, lo, hi, hi
    node.jump, node.turn, node.least = 0.0, 0.0, math.inf


@lean
def _halve(nodes: Any, used: int, at: int) -> int:
    """Gives a leaf two children. Returns the number of nodes in use."""
    node = nodes[at]
    middle = (node.lo + node.hi) / 2
    _make_leaf(nodes[used], node.lo, middle)
    _make_leaf(nodes[used + 1], middle, node.hi)
    if node.at < node.hi:
        heir = nodes[used + (node.at >= middle)]
        heir.at, heir.jump, heir.turn = node.at, node.jump, node.turn
    node.left = used
    return used + 2


@compiled
def add(nodes: Any, used: int, changes: Any, count: int, rate: float) -> tuple[int, float, float]:
    """Adds rows of edge, jump and turn to a fresh tree with room for 2 · DEEPEST nodes for each.

    Returns the nodes in use, the round's expected gain, and the rounding that U has taken on.
    """
    gain = rounding = 0.0
    whole, _ = _mass(nodes[0], 0.0, 0.0, nodes[0].top, rate)
    for i in range(count):
        mass, moment = _beyond(nodes, changes[i, 0], rate)
        gain += (changes[i, 1] * mass + changes[i, 2] * moment) / whole
    for i in range(count):
        edge, at = changes[i, 0], 0
        for _ in range(DEEPEST):
            node = nodes[at]
            node.least = math.inf
            if not node.left:
                if node.at == edge or node.at == node.hi:
                    break
                used = _halve(nodes, used, at)
            at = node.left + (edge >= nodes[node.left].hi)
        else:
            return used, gain, math.inf
        node.at, node.jump, node.turn = edge, node.jump + changes[i, 1], node.turn + changes[i, 2]
        rounding += ROUNDING * abs(node.jump)
    return used, gain, rounding


@compiled
def refresh(nodes: Any, used: int, rate: float) -> tuple[int, bool, float, float]:
    """Rebuilds the nodes that are out of date, unless it runs out of room.

    Returns the nodes in use, whether it finished, the error of U, and a bound on the density.
    """
    path, slopes, depth = np.zeros(DEEPEST + 1, np.int64), np.zeros(DEEPEST + 1), 0
    while depth >= 0 and not _is_fresh(nodes[0], 0.0):
        node, slope = nodes[path[depth]], slopes[depth]
        steepest = rate * max(abs(slope), abs(slope + node.turn))
        if depth == DEEPEST:
            return used, True, math.inf, math.inf
        if not node.left and steepest * (node.hi - node.lo) > 1:  # too steep for Gauss's rule
            if used + 2 > len(nodes):
                return used, False, 0.0, 0.0
            used = _halve(nodes, used, path[depth])
        left, right = nodes[node.left], nodes[node.left + 1]
        if node.left and not _is_fresh(left, slope):
            depth += 1
            path[depth], slopes[depth] = node.left, slope
        elif node.left and not _is_fresh(right, slope + left.turn):
            depth += 1
            path[depth], slopes[depth] = node.left + 1, slope + left.turn
        else:
            reach = 2 * _REACH / (rate * (node.hi - node.lo))
            node.slope, node.least, node.most = slope, slope - reach, slope + reach
            if node.left:
                _join(node, left, right, rate)
            else:
                _integrate(node, rate)
            depth -= 1
    mass, _ = _mass(nodes[0], 0.0, 0.0, nodes[0].top, rate)
    return used, True, nodes[0].error, 1 / mass


@inlined
def _is_fresh(node: Any, slope: float) -> bool:
    return bool(node.least <= slope <= node.most)


@inlined
def _side(leaf: Any, side: int, slope: float) -> tuple[float, float, float, float]:
    """The ends of a leaf's part before or after its edge, U at the start, and the slope there."""
    if side:
        return leaf.at, leaf.hi, slope * (leaf.at - leaf.lo) + leaf.jump, slope + leaf.turn
    return leaf.lo, leaf.at, 0.0, slope


@lean
def _highest(leaf: Any, slope: float) -> float:
    top = -math.inf
    for side in range(2):
        lo, hi, height, own = _side(leaf, side, slope)
        if lo < hi:
            top = max(top, height, height + own * (hi - lo))
    return top


@lean
def _integrate(leaf: Any, rate: float) -> None:
    leaf.rise = leaf.jump + leaf.turn * (leaf.hi - leaf.at)
    leaf.error = 4 * ROUNDING * (abs(leaf.jump) + abs(leaf.rise))
    leaf.top, series = rate * _highest(leaf, leaf.slope), leaf.series
    for k in range(_TERMS):
        series[k] = 0.0
    for side in range(2):
        lo, hi, height, slope = _side(leaf, side, leaf.slope)
        for i in range(len(_PLACES) if lo < hi else 0):
            along = (hi - lo) * (1 + _PLACES[i]) / 2
            term = (hi - lo) * _SHARES[i] / 2 * math.exp(rate * (height + slope * along) - leaf.top)
            place = 2 * (lo - leaf.lo + along) / (leaf.hi - leaf.lo) - 1
            for k in range(_TERMS):
                series[k] += term
                term *= place * _RECIPROCALS[k]


@inlined
def _entering(left: Any, slope: float, lift: float) -> tuple[float, float]:
    """The slope and the value with which U enters a right child, from those at the left one."""
    return slope + left.turn, lift + left.rise + slope * (left.hi - left.lo)


@inlined
def _tilt(node: Any, slope: float, rate: float) -> float:
    return float(rate * (slope - node.slope) * (node.hi - node.lo) / 2)


@lean
def _join(node: Any, left: Any, right: Any, rate: float) -> None:
    carried = left.turn * (right.hi - right.lo)
    node.rise, node.turn = left.rise + carried + right.rise, left.turn + right.turn
    sizes = abs(left.rise) + abs(carried) + abs(right.rise) + abs(node.slope) * (node.hi - node.lo)
    node.error = left.error + right.error + 8 * ROUNDING * sizes
    # Rounding must not leave the slope that it was built for outside its range.
    node.least = min(node.slope, max(node.least, left.least, right.least - left.turn))
    node.most = max(node.slope, min(node.most, left.most, right.most - left.turn))
    slope, lift = _entering(left, node.slope, 0.0)
    first, second = _tilt(left, node.slope, rate), _tilt(right, slope, rate)
    scales = left.top + first, rate * lift + right.top + second
    node.top = max(scales[0] + abs(first), scales[1] + abs(second))
    for k in range(_TERMS):
        node.series[k] = 0.0
    _add_child(node, left, first, math.exp(scales[0] - node.top))
    _add_child(node, right, second, math.exp(scales[1] - node.top))


@lean
def _add_child(node: Any, child: Any, tilt: float, factor: float) -> None:
    """Adds factor · series(tilt + ratio · d) · exp(offset · d), as a series in the node's d."""
    width, a = node.hi - node.lo, child.series
    ratio, offset = (child.hi - child.lo) / width, (child.lo - node.lo + child.hi - node.hi) / width
    for k in range(_TERMS):
        shifted = 0.0
        for j in range(_TERMS - 1, k - 1, -1):
            shifted = a[j] + shifted * tilt * ((j + 1) / (j + 1 - k))
        term = factor * shifted
        for j in range(k, _TERMS):
            node.series[j] += term
            term *= offset * _RECIPROCALS[j - k]
        factor *= ratio


@lean
def _mass(node: Any, slope: float, lift: float, top: float, rate: float) -> tuple[float, float]:
    """A node's mass as a multiple of exp(top), and its moment about the node's left end."""
    tilt, value, derivative = _tilt(node, slope, rate), 0.0, 0.0
    for k in range(_TERMS - 1, -1, -1):
        value, derivative = value * tilt + node.series[k], derivative * tilt + value
    factor = math.exp(rate * lift + node.top + tilt - top)
    return factor * value, factor * (value + derivative) * (node.hi - node.lo) / 2


@lean
def _part(
    leaf: Any, side: int, start: float, slope: float, lift: float, top: float, rate: float
) -> tuple[float, float]:
    """The same for one side of a leaf from `start` on, with the moment about `start`."""
    lo, hi, height, own = _side(leaf, side, slope)
    first, mass, moment = max(lo, start), 0.0, 0.0
    for i in range(len(_PLACES) if first < hi else 0):
        along = (hi - first) * (1 + _PLACES[i]) / 2
        exponent = rate * (lift + height + own * (first - lo + along)) - top
        term = (hi - first) * _SHARES[i] / 2 * math.exp(exponent)
        mass, moment = mass + term, moment + term * (first - start + along)
    return mass, moment


@lean
def _beyond(nodes: Any, edge: float, rate: float) -> tuple[float, float]:
    """The mass to the right of a point, and its moment about that point."""
    node, top, slope, lift, mass, moment = nodes[0], nodes[0].top, 0.0, 0.0, 0.0, 0.0
    while node.left:
        left, right = nodes[node.left], nodes[node.left + 1]
        if edge < left.hi:
            entering, lifted = _entering(left, slope, lift)
            more, turning = _mass(right, entering, lifted, top, rate)
            node, mass, moment = left, mass + more, moment + turning + more * (right.lo - edge)
        else:
            node, (slope, lift) = right, _entering(left, slope, lift)
    for side in range(2):
        more, turning = _part(node, side, edge, slope, lift, top, rate)
        mass, moment = mass + more, moment + turning
    return mass, moment


@compiled
def pick(nodes: Any, choice: float, place: float, rate: float) -> float:
    """A draw from a fresh tree. One uniform number chooses a piece, and the other a point in it."""
    node, top, slope, lift = nodes[0], nodes[0].top, 0.0, 0.0
    while True:
        left = nodes[node.left]
        entering, lifted = _entering(left, slope, lift)
        if node.left:
            before, _ = _mass(left, slope, lift, top, rate)
            after, _ = _mass(nodes[node.left + 1], entering, lifted, top, rate)
        else:
            before, _ = _part(node, 0, node.lo, slope, lift, top, rate)
            after, _ = _part(node, 1, node.lo, slope, lift, top, rate)
        share = before / (before + after)
        if not node.left:
            lo, hi, _, own = _side(node, int(choice >= share), slope)
            climb = rate * own * (hi - lo)
            along = math.log1p(place * math.expm1(climb)) / climb if abs(climb) > 1e-17 else place
            point = lo + along * (hi - lo)
            return float(point if point < hi else lo)
        if choice < share:
            node, choice = left, choice / share
        else:
            node, slope, lift = nodes[node.left + 1], entering, lifted
            choice = (choice - share) / (1 - share)
        choice = min(choice, 1 - ROUNDING)


@compiled
def maximum(nodes: Any) -> float:
    """The supremum of U on a fresh tree. It visits every node."""
    waiting, entries = np.zeros(DEEPEST + 2, np.int64), np.zeros((DEEPEST + 2, 2))
    last, top = 0, -math.inf
    while last >= 0:
        node, slope, lift = nodes[waiting[last]], entries[last, 0], entries[last, 1]
        if node.left:
            waiting[last], waiting[last + 1] = node.left, node.left + 1
            entries[last + 1, 0], entries[last + 1, 1] = _entering(nodes[node.left], slope, lift)
            last += 1
        else:
            last, top = last - 1, max(top, lift + _highest(node, slope))
    return top
