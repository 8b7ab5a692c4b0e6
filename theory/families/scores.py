"""The score value / size^ρ, by which the greedy families rank what they may take."""

from collections.abc import Sequence
from typing import NamedTuple

from theory.numbers import Number, Real, log, log_ratio, power, simplify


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
    whole = not isinstance(rho, Real) and rho in (0, 1)  # the usual ends need no logarithm

    def rank(place: int) -> tuple[Number, Number]:
        value, size = items[place]
        return power(size, rho) / value if whole else rho * log(size) - log(value), size

    return sorted((place for place, item in enumerate(items) if all(item)), key=rank)
