"""Probabilities in the float tree that keep their precision, however small they are."""

import math
from typing import Any

import numpy as np

from theory.fast.compiling import compiled, inlined, lean
from theory.weights import tree


@lean
def chance(nodes: Any, first: int, after: int, slope: float) -> float:
    """The probability of the leaves from `first` up to `after`. NONE is an end of the domain.

    It is a sum of products of shares, in which nothing cancels.
    """
    if first == after:
        return 1.0
    # Each is the probability of the cell within the subtree that its path has reached.
    from_first, before_after = 1.0, 0.0
    while first > tree.ROOT or after > tree.ROOT:
        left_up = nodes[first].parent if first > tree.ROOT else tree.NONE
        right_up = nodes[after].parent if after > tree.ROOT else tree.NONE
        if left_up == right_up:
            left, right = _shares(nodes, left_up, slope)
            return _down_to(nodes, left_up, slope) * (left * from_first + right * before_after)
        if right_up < 0 or (left_up >= 0 and nodes[left_up].height <= nodes[right_up].height):
            left, right = _shares(nodes, left_up, slope)
            is_left = nodes[left_up].left == first
            from_first, first = (
                left * from_first + right if is_left else right * from_first,
                left_up,
            )
        else:
            left, right = _shares(nodes, right_up, slope)
            is_left = nodes[right_up].left == after
            before_after = left * before_after if is_left else left + right * before_after
            after = right_up
    return from_first if after == tree.NONE else before_after


@lean
def _down_to(nodes: Any, at: int, slope: float) -> float:
    """The probability of a node."""
    probability = 1.0
    while at != tree.ROOT:
        parent = nodes[at].parent
        left, right = _shares(nodes, parent, slope)
        probability, at = probability * (left if nodes[parent].left == at else right), parent
    return probability


@inlined
def _shares(nodes: Any, at: int, slope: float) -> tuple[float, float]:
    """The shares of a node's two children. A small one is never found by subtraction."""
    node = nodes[at]
    if node.share < 0.9:
        return node.share, 1 - node.share
    right = nodes[node.right]
    below_top = nodes[node.left].jump + right.top - node.top
    return node.share, right.mass * math.exp(slope * below_top) / node.mass


@compiled
def node_chances(nodes: Any, cuts: int, slope: float) -> Any:
    return np.array([_down_to(nodes, at, slope) for at in range(2 * cuts + 1)])
