"""The greedy knapsack family with score value / size^ρ, in exact arithmetic.

Greedy takes items by falling score, and a tie goes to the smaller item. It skips an item that does
not fit, or stops there if asked. Items of size zero come first, and items of value zero last.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations
from typing import Any

from theory.errors import InvalidInput
from theory.families.amounts import amounts, column, whole_numbers
from theory.families.knapsack import scan
from theory.families.scores import Item, by_score, critical_value, rough_log
from theory.numbers import Number, Scalar, compare, exact, total
from theory.piecewise import UNIT_INTERVAL, Interval, Piecewise, interval
from theory.piecewise.domain import END, START


class Knapsack:
    """An instance. `values`, `sizes` and `capacity` are exact; `given` has them as they came."""

    __match_args__ = ("values", "sizes", "capacity")

    def __init__(self, values: Iterable[Scalar], sizes: Iterable[Scalar], capacity: Scalar) -> None:
        given_values, given_sizes = column(values, "value"), column(sizes, "size")
        if len(given_values) != len(given_sizes):
            raise InvalidInput(f"there are {len(given_values)} values but {len(given_sizes)} sizes")
        if type(capacity) not in (int, float) or not 0 <= capacity < math.inf:
            (capacity,) = amounts([capacity], "capacity")
        self.given: tuple[Any, Any, Any] = (given_values, given_sizes, capacity)

    @cached_property
    def values(self) -> tuple[Number, ...]:
        return tuple(map(exact, self.given[0]))

    @cached_property
    def sizes(self) -> tuple[Number, ...]:
        return tuple(map(exact, self.given[1]))

    @cached_property
    def capacity(self) -> Number:
        return exact(self.given[2])

    @property
    def items(self) -> list[Item]:
        return list(map(Item, self.values, self.sizes))

    def item(self, index: int) -> Item:
        return Item(exact(self.given[0][index]), exact(self.given[1][index]))

    def __len__(self) -> int:
        return len(self.given[0])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Knapsack):
            return NotImplemented
        return (self.items, self.capacity) == (other.items, other.capacity)

    def __repr__(self) -> str:
        values, sizes = (", ".join(map(str, column)) for column in self.given[:2])
        return f"Knapsack(values=[{values}], sizes=[{sizes}], capacity={self.given[2]})"


def critical_values(instance: Knapsack) -> list[Number]:
    """The critical value of every pair of items that has one, wherever it lies."""
    swaps = (critical_value(a, b) for a, b in combinations(instance.items, 2))
    return [rho for rho in swaps if rho is not None]


def fill(sizes: Sequence[Any], order: Iterable[int], room: Any, *, stop: bool = False) -> list[int]:
    """The places of the items that greedy packs when it meets them in this order."""
    packed = []
    for place in order:
        if (size := sizes[place]) <= room:
            packed.append(place)
            room -= size
        elif stop:
            break
    return packed


def greedy(instance: Knapsack, rho: Scalar, *, stop: bool = False) -> Number:
    """The utility at one parameter. With `stop`, greedy ends at the first misfit."""
    order = by_score(instance.items, exact(rho))
    packed = fill(instance.sizes, order, instance.capacity, stop=stop)
    return total(free_value(instance), *(instance.values[place] for place in packed))


def utility(
    instance: Knapsack, domain: Sequence[Scalar] = UNIT_INTERVAL, *, stop: bool = False
) -> Piecewise:
    """Greedy's utility as a function of ρ."""
    ends = interval(domain)
    if stop:
        return Piecewise.from_candidates(
            lambda rho: greedy(instance, rho, stop=True), critical_values(instance), ends
        )
    return ExactScan(instance, ends).utility()


class ExactScan:
    """Runs the scan on one instance, and is its exact predicates.

    `changes` has, for each new packing, the two items that swapped (or START, or END) and its
    utility. Items are given by their place in the instance.
    """

    def __init__(self, instance: Knapsack, domain: Interval) -> None:
        items = instance.items
        self._places = [i for i, (v, s) in enumerate(items) if v and 0 < s <= instance.capacity]
        self._places.sort(key=lambda i: (items[i].size, -items[i].value))
        self._items = [items[i] for i in self._places]
        self._moments: dict[tuple[int, int], Number | None] = {
            (START, START): domain[0],
            (END, END): domain[1],
        }
        self._free = free_value(instance)
        self._edges: list[Number] = []
        self.changes: list[tuple[int, int, Number]] = []

        values, self._value_unit = whole_numbers([item.value for item in self._items])
        (capacity, *sizes), _ = whole_numbers([instance.capacity, *(s for _, s in self._items)])
        log_values = [rough_log(item.value) for item in self._items]
        log_sizes = [rough_log(item.size) for item in self._items]
        start = float(domain[0])
        order = sorted(range(len(values)), key=lambda i: start * log_sizes[i] - log_values[i])
        bounds = (max(map(abs, logs), default=0.0) for logs in (log_values, log_sizes))
        scratch = [0.0] * len(order), [False] * len(order)
        columns = values, sizes, capacity, log_values, log_sizes, *bounds, order, *scratch
        scan.scan(scan.Items._make(columns), self)

    def utility(self) -> Piecewise:
        levels = [level for p, _, level in self.changes if p != END]
        return Piecewise([*self._edges[: len(levels)], self._moment(END, END)], levels)

    def locate(self, p: int, q: int) -> tuple[float, float]:
        rho = float(self._moment(p, q))
        return rho, math.ulp(rho)

    def compare(self, i: int, j: int, p: int, q: int) -> int:
        if self._items[i].size == self._items[j].size:
            return -1
        return compare(self._moment(i, j), self._moment(p, q))

    def record(self, p: int, q: int, utility: Any, room: Any) -> bool:
        self._edges.append(self._moment(p, q))
        pair = (p, q) if p < 0 else (self._places[p], self._places[q])
        self.changes.append((*pair, self._free + utility * self._value_unit))
        return True

    def _moment(self, p: int, q: int) -> Number:
        if (p, q) not in self._moments:
            self._moments[p, q] = critical_value(self._items[p], self._items[q])
        moment = self._moments[p, q]
        assert moment is not None
        return moment


def free_value(instance: Knapsack) -> Number:
    """The value of the items of size zero, which are always packed."""
    return total(*(value for value, size in instance.items if not size))
