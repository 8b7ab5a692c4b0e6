"""The weight tree: an update, an expected payoff and a draw each cost O(log pieces).

The leaves are the pieces of the total utility U, from left to right. A leaf stores only the jump
of U at its left edge, so adding a step function changes one leaf for each of its breakpoints.
With U measured from its value just left of a node, the node holds

    jump   U on its last piece
    top    the largest U on its pieces
    mass   ∫ exp(rate · (U − top)) over its pieces, which cannot overflow
    share  the part of that mass that lies under its left child

`nodes` is a list of `Node`s that hold Arb balls, or a NumPy record array of floats when Numba
compiles these same functions. The tree is an AVL tree, and its root is always node 0.
"""

from typing import Any

ROOT, NONE = 0, -1


class Node:
    """`key` is the left edge of the node's first piece. A leaf has height 0."""

    __slots__ = ("height", "jump", "key", "left", "mass", "parent", "right", "share", "top")
    height: int
    left: int
    right: int
    parent: int
    key: Any
    jump: Any
    top: Any
    mass: Any
    share: Any


def exponential(x: Any) -> Any:
    return x.exp()


def join(node: Any, left: Any, right: Any, rate: Any) -> None:
    """Sets the sums of a node from those of its children."""
    right_top = left.jump + right.top
    excess = right_top - left.top
    left_mass, right_mass = left.mass, right.mass
    if excess > 0:
        node.top = right_top
        left_mass = left_mass * exponential(-rate * excess)
    else:
        node.top = left.top
        right_mass = right_mass * exponential(rate * excess)
    node.jump = left.jump + right.jump
    node.mass = left_mass + right_mass
    node.share = left_mass / node.mass


def make_leaf(node: Any, parent: int, key: Any, jump: Any, width: Any) -> None:
    node.parent, node.left, node.right, node.height = parent, NONE, NONE, 0
    node.key, node.jump, node.top, node.mass = key, jump, jump, width


def find(nodes: Any, point: Any) -> tuple[int, int]:
    """The leaf that holds a point, and a node whose key is its right edge (NONE for the last)."""
    at, after = ROOT, NONE
    while nodes[at].height:
        right = nodes[at].right
        if point < nodes[right].key:
            at, after = nodes[at].left, right
        else:
            at = right
    return at, after


def split(nodes: Any, leaf: int, free: int, key: Any, widths: Any, zero: Any, rate: Any) -> int:
    """Cuts a leaf in two at `key`, into nodes `free` and `free + 1`, and returns the right one."""
    make_leaf(nodes[free], leaf, nodes[leaf].key, nodes[leaf].jump, widths[0])
    make_leaf(nodes[free + 1], leaf, key, zero, widths[1])
    nodes[leaf].left, nodes[leaf].right = free, free + 1
    at = leaf
    while at != NONE:
        height = nodes[at].height
        rebalance(nodes, at, rate)
        # The split moved no weight, so the nodes above are right once the height stops growing.
        at = nodes[at].parent if nodes[at].height != height else NONE
    return free + 1


def add_jump(nodes: Any, leaf: int, jump: Any, rate: Any) -> None:
    """Raises U by `jump` on this leaf and on every later one."""
    nodes[leaf].jump = nodes[leaf].top = nodes[leaf].jump + jump
    at = nodes[leaf].parent
    while at != NONE:
        node = nodes[at]
        join(node, nodes[node.left], nodes[node.right], rate)
        at = node.parent


def probability_from(nodes: Any, leaf: int, one: Any) -> Any:
    """The probability of this leaf and all later ones."""
    probability, at = one, leaf
    while at != ROOT:
        parent = nodes[nodes[at].parent]
        if parent.left == at:
            probability = 1 - parent.share * (1 - probability)
        else:
            probability = (1 - parent.share) * probability
        at = nodes[at].parent
    return probability


def rebalance(nodes: Any, at: int, rate: Any) -> None:
    node = nodes[at]
    tilt = nodes[node.right].height - nodes[node.left].height
    if abs(tilt) < 2:
        adopt(nodes, at, node.left, node.right, rate)
        return
    leftwards = tilt > 0
    heavy = node.right if leftwards else node.left
    inner_tilt = nodes[nodes[heavy].right].height - nodes[nodes[heavy].left].height
    if inner_tilt * tilt < 0:
        rotate(nodes, heavy, not leftwards, rate)
    rotate(nodes, at, leftwards, rate)


def rotate(nodes: Any, at: int, leftwards: bool, rate: Any) -> None:
    """Turns a(bc) into (ab)c, or back. The top node keeps its number, and so does every leaf."""
    left, right = nodes[at].left, nodes[at].right
    if leftwards:
        outer = nodes[right].right
        adopt(nodes, right, left, nodes[right].left, rate)
        adopt(nodes, at, right, outer, rate)
    else:
        outer = nodes[left].left
        adopt(nodes, left, nodes[left].right, right, rate)
        adopt(nodes, at, outer, left, rate)


def adopt(nodes: Any, at: int, left: int, right: int, rate: Any) -> None:
    node = nodes[at]
    node.left, node.right, node.key = left, right, nodes[left].key
    node.height = 1 + max(nodes[left].height, nodes[right].height)
    nodes[left].parent = nodes[right].parent = at
    join(node, nodes[left], nodes[right], rate)
