"""A weight tree that multiplies a range of weights, or mixes in a uniform share, in O(log pieces).

Both are maps w → a·w + b of the density, and such maps compose. So a node keeps one of them
pending for its children, and holds

    weight       the integral of the density over its pieces
    times, plus  the pending map

The shape is that of `tree`, with no jumps, so that a node's `mass` is its width. Positive
numbers are only ever added and multiplied, so nothing cancels. Like that tree, these functions
run on Arb balls and, compiled by Numba, on floats.
"""

from typing import Any

from theory.weights import tree
from theory.weights.tree import NONE, ROOT


class Node(tree.Node):
    __slots__ = ("plus", "times", "weight")
    weight: Any
    times: Any
    plus: Any


def apply(node: Any, times: Any, plus: Any) -> None:
    """Maps the density under a node."""
    node.weight = times * node.weight + plus * node.mass
    node.times, node.plus = times * node.times, times * node.plus + plus


def mix(nodes: Any, share: Any) -> None:
    """Spreads this share of the total weight evenly."""
    root = nodes[ROOT]
    apply(root, 1 - share, share * root.weight / root.mass)


def multiply(nodes: Any, first: int, last: int, factor: Any) -> Any:
    """Multiplies the leaves from `first` to `last`, and returns the weight that they had."""
    expose(nodes, first)
    had = nodes[first].weight
    apply(nodes[first], factor, 0)
    if last != first:
        expose(nodes, last)
        had = had + nodes[last].weight
        apply(nodes[last], factor, 0)
    left, right = first, last
    while nodes[left].parent != nodes[right].parent:
        # The lower parent is not yet where the two paths meet.
        if nodes[nodes[left].parent].height <= nodes[nodes[right].parent].height:
            child, left = left, nodes[left].parent
            at, inner = left, nodes[left].right
        else:
            child, right = right, nodes[right].parent
            at, inner = right, nodes[right].left
        if inner != child:
            had = had + nodes[inner].weight
            apply(nodes[inner], factor, 0)
        pull(nodes, at)
    at = nodes[left].parent
    while at != NONE:
        pull(nodes, at)
        at = nodes[at].parent
    return had


def expose(nodes: Any, leaf: int) -> None:
    """Hands the pending maps down the path to a leaf. A split of that leaf then disturbs none."""
    turns, at = 1, leaf
    while at != ROOT:
        turns = 2 * turns + (nodes[nodes[at].parent].right == at)
        at = nodes[at].parent
    while turns > 1:
        push(nodes, at)
        at = nodes[at].right if turns & 1 else nodes[at].left
        turns >>= 1


def push(nodes: Any, at: int) -> None:
    node = nodes[at]
    apply(nodes[node.left], node.times, node.plus)
    apply(nodes[node.right], node.times, node.plus)
    node.times, node.plus = 1, 0


def pull(nodes: Any, at: int) -> None:
    node = nodes[at]
    below = nodes[node.left].weight + nodes[node.right].weight
    node.weight = node.times * below + node.plus * node.mass


def before_split(nodes: Any, leaf: int) -> Any:
    """Readies a leaf for `tree.split`, and returns its density."""
    expose(nodes, leaf)
    nodes[leaf].times, nodes[leaf].plus = 1, 0
    return nodes[leaf].weight / nodes[leaf].mass


def after_split(nodes: Any, free: int, density: Any) -> None:
    """Weighs the two new leaves, and the nodes that rotated: the path above, and its children."""
    for leaf in (free, free + 1):
        nodes[leaf].weight = density * nodes[leaf].mass
        nodes[leaf].times, nodes[leaf].plus = 1, 0
    at = nodes[free].parent
    while at != NONE:
        for child in (nodes[at].left, nodes[at].right):
            if nodes[child].height:
                pull(nodes, child)
        pull(nodes, at)
        at = nodes[at].parent


def leaf_before(nodes: Any, leaf: int) -> int:
    """The leaf to the left of this one, or the last leaf if this is NONE."""
    at = ROOT
    if leaf != NONE:
        while nodes[nodes[leaf].parent].left == leaf:
            leaf = nodes[leaf].parent
        at = nodes[nodes[leaf].parent].left
    while nodes[at].height:
        at = nodes[at].right
    return at
