"""What one run of greedy reveals: the interval of ρ on which it packs the same items, exactly.

A set is greedy's packing when it fits and each item left out is blocked by the packed items ahead
of it. As ρ grows, that ends when an item left out overtakes a larger packed one. As ρ falls, it
ends when an item left out has overtaken enough smaller packed ones to fit. So the parameters that
share a packing form an interval, and these cells partition the domain whichever ρ asks for them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import filterfalse

from flint import arb

from theory.errors import InvalidInput
from theory.families.knapsack.exact import ExactScan, Knapsack, fill, free_value
from theory.families.scores import Item, by_score, critical_value
from theory.numbers import Number, Scalar, ball, exact, total
from theory.numbers.balls import START_BITS, precision
from theory.piecewise import UNIT_INTERVAL, Interval, Piece, interval
from theory.piecewise.domain import END


def cell(instance: Knapsack, rho: Scalar, domain: Sequence[Scalar] = UNIT_INTERVAL) -> Piece:
    """The cell [lo, hi) that holds ρ, and greedy's utility there."""
    (lo, hi), at = interval(domain), exact(rho)
    if not lo <= at < hi:
        raise InvalidInput(f"{rho} lies outside the domain, or at its right end")
    items, room = instance.items, instance.capacity
    order = [place for place in by_score(items, at) if items[place].size <= room]
    taken = fill(instance.sizes, order, room)
    packed = [items[place] for place in taken]
    left_out = [items[place] for place in filterfalse(set(taken).__contains__, order)]
    room -= total(*(item.size for item in packed))
    lo, hi = _start(packed, left_out, room, lo), _end(packed, left_out, hi)
    return Piece(lo, hi, total(free_value(instance), *(item.value for item in packed)))


def packings(instance: Knapsack, domain: Interval = UNIT_INTERVAL) -> list[Piece]:
    """All the cells, from the scan. Unlike a utility's pieces, two neighbours may be equal."""
    changes = [change for change in ExactScan(instance, domain).changes if change[0] != END]
    swaps = (_swap(instance.item(p), instance.item(q)) for p, q, _ in changes[1:])
    edges = [domain[0], *swaps, domain[1]]
    return list(map(Piece, edges, edges[1:], (utility for *_, utility in changes)))


def _start(packed: list[Item], left_out: list[Item], room: Number, lo: Number) -> Number:
    behind = _rivals(packed, lo)
    for item in left_out:
        smaller, wanted = [x for x in behind(item) if x.size < item.size], item.size - room
        if total(*(x.size for x in smaller)) >= wanted:
            swaps = sorted(((_swap(item, x), x.size) for x in smaller), reverse=True)
            moment = next(rho for rho, size in swaps if (wanted := wanted - size) <= 0)
            if moment > lo:
                lo, behind = moment, _rivals(packed, moment)
    return lo


def _end(packed: list[Item], left_out: list[Item], hi: Number) -> Number:
    behind = _rivals(packed, hi)
    for item in left_out:
        moment = min((_swap(item, x) for x in behind(item) if x.size > item.size), default=hi)
        if moment < hi:
            hi, behind = moment, _rivals(packed, moment)
    return hi


def _rivals(packed: list[Item], rho: Number) -> Callable[[Item], list[Item]]:
    """A function from an item to the packed items that may score no more than it at ρ."""
    scores = [(x, _score(x, rho)) for x in packed]

    def behind(item: Item) -> list[Item]:
        own = _score(item, rho)
        return [x for x, score in scores if not score > own]

    return behind


def _score(item: Item, rho: Number) -> arb:
    with precision(START_BITS):
        return ball(item.value).log() - ball(rho) * ball(item.size).log()


def _swap(a: Item, b: Item) -> Number:
    moment = critical_value(a, b)
    assert moment is not None
    return moment
