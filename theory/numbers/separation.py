"""How near to zero a number made of rationals and roots can come without being zero.

The bound is that of Burnikel, Funke, Mehlhorn, Schirra and Schmitt. Such a number is a quotient U/L
of algebraic integers of some degree D. If all conjugates of U are at most u, and those of L at most
l, then it is zero or at least 1 / (l · u^(D−1)), because the norm of U is a whole number.
"""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

from theory.numbers.algebra import Node
from theory.numbers.roots import Root

_Heights = tuple[int, int]  # upper bounds on log₂ u and log₂ l
_HOPELESS = 1 << 40


def separation_bits(nodes: Sequence[Node]) -> float:
    """The last node is zero if it is below 2^−bits. Infinite for a number of any other kind."""
    known: dict[int, _Heights] = {}
    radicals: dict[Any, int] = {}
    roots: set[Root] = set()

    def heights(x: Any) -> _Heights:
        if isinstance(x, Fraction):
            return x.numerator.bit_length(), x.denominator.bit_length()
        return known[id(x)]

    for node in nodes:
        operation: tuple[Any, ...] = (node.op, *node.args)
        match operation:
            case "add" | "sub", *terms:
                found = reduce(_sum, map(heights, terms))
            case "mul" | "div" as op, left, right:
                (a, b), (c, d) = heights(left), heights(right)
                found = (a + c, b + d) if op == "mul" else (a + d, b + c)
            case "pow", base, exponent:
                (a, b), (p, q) = heights(base), exponent.as_integer_ratio()
                a = -(-(a + (q - 1) * b) // q)  # the root of U/L is the root of U·L^(q−1), over L
                found = (p * a, p * b) if p > 0 else (-p * b, -p * a)
                radicals[base if isinstance(base, Fraction) else (id(base),), q] = q
            case "enclosed", Root(coefficients) as root:  # Cauchy's bound, on lead × root
                found = max(map(int.bit_length, coefficients)) + 1, coefficients[-1].bit_length()
                roots.add(root)
            case _:
                return math.inf
        if max(found) > _HOPELESS:
            return math.inf
        known[id(node)] = found
    used = Counter(root.coefficients for root in roots)
    degree = math.prod([*radicals.values(), *(math.perm(len(f) - 1, k) for f, k in used.items())])
    top, bottom = known[id(nodes[-1])]
    return bottom + (degree - 1) * top


def _sum(left: _Heights, right: _Heights) -> _Heights:
    return max(left[0] + right[1], left[1] + right[0]) + 1, left[1] + right[1]
