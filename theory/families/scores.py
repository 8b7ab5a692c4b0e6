"""The score value / size^ρ, by which the greedy families rank what they may take."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from theory.numbers import Formal, Number, Real, log, log_ratio, power, simplify

_FARTHEST = 10**100


class Item(NamedTuple):
    value: Number
    size: Number


def critical_value(a: Item, b: Item) -> Number | None:
    """The ρ at which two items swap order: ln(v_a/v_b) / ln(s_a/s_b). None if they never do."""
    if not (a.value and b.value and a.size and b.size) or a.size == b.size:
        return None
    if any(isinstance(x, Real) for x in (*a, *b)):
        return simplify((log(a.value) - log(b.value)) / (log(a.size) - log(b.size)))
    return log_ratio(a.value / b.value, a.size / b.size)


def by_score(items: Sequence[Item], rho: Number) -> list[int]:
    """The places of the items of positive value and size, best first. Ties go to the smaller."""
    whole = not isinstance(rho, Real | Formal) and rho in (0, 1)  # the usual ends need no logarithm

    def rank(place: int) -> tuple[Number, Number]:
        value, size = items[place]
        return power(size, rho) / value if whole else rho * log(size) - log(value), size

    order = [place for place, item in enumerate(items) if all(item)]
    known = not any(isinstance(x, Formal) for item in items for x in (rho, *item))
    if known and -_FARTHEST < rho < _FARTHEST:  # floats settle the order if no two scores are near
        near, logs = float(rho), {i: list(map(rough_log, items[i])) for i in order}
        scores = {i: near * size - value for i, (value, size) in logs.items()}
        order.sort(key=scores.__getitem__)
        largest = max((abs(x) for pair in logs.values() for x in pair), default=0)
        doubt = 2.0**-40 * (1 + largest) * (1 + abs(near))  # a thousand times their error
        if all(scores[b] - scores[a] > doubt for a, b in pairwise(order)):
            return order
    return sorted(sorted(order), key=rank)


def rough_log(x: Number | int) -> float:
    """ln x, to within a few roundings of 1 + |ln x|."""
    if isinstance(x, Real) or abs(x.numerator.bit_length() - x.denominator.bit_length()) >= 999:
        return float(log(x))
    return math.log(x.numerator / x.denominator)
