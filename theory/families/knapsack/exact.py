"""The greedy knapsack family with score value / size^ρ, in exact arithmetic.

Greedy takes items by falling score, and a tie goes to the smaller item. It skips an item that does
not fit, or stops there if asked. Items of size zero come first, and items of value zero last.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from theory.errors import InvalidInput
from theory.families.knapsack import scan
from theory.numbers import Number, Real, Scalar, compare, exact, log, log_ratio, simplify, total
from theory.piecewise import UNIT_INTERVAL, Interval, Piecewise, interval

_PLAIN = "bBhHiIlLqQefd"  # the types of array whose entries are Python's integers and floats


class Item(NamedTuple):
    value: Number
    size: Number


class Knapsack:
    """An instance. `values`, `sizes` and `capacity` are exact; `given` has them as they came."""

    __match_args__ = ("values", "sizes", "capacity")

    def __init__(self, values: Iterable[Scalar], sizes: Iterable[Scalar], capacity: Scalar) -> None:
        given_values, given_sizes = _checked(values, "value"), _checked(sizes, "size")
        if len(given_values) != len(given_sizes):
            raise InvalidInput(f"there are {len(given_values)} values but {len(given_sizes)} sizes")
        if type(capacity) not in (int, float) or not 0 <= capacity < math.inf:
            (capacity,) = _checked([capacity], "capacity")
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


def _checked(numbers: Any, name: str) -> Any:
    """A private copy of non-negative numbers, left unconverted for the fast layer."""
    if type(numbers).__name__ == "ndarray" and numbers.dtype.char in _PLAIN and numbers.ndim == 1:
        # `argmin` finds a NaN too, and on a short array it is several times faster than `min`.
        at = numbers.item
        if len(numbers) and at(numbers.argmin()) >= 0 and at(numbers.argmax()) < math.inf:
            return numbers.copy()
    column = numbers.tolist() if hasattr(numbers, "tolist") else list(numbers)
    with suppress(TypeError, ArithmeticError):
        # Builtins clear a plain column at once; a NaN or an infinity spoils its sum.
        kinds = set(map(type, column))
        finite = (kinds <= {int, float} or kinds <= {int, Decimal}) and math.isfinite(sum(column))
        if finite and min(column, default=0) >= 0:
            return column
    if any(exact(x) < 0 for x in column):
        raise InvalidInput(f"a {name} cannot be negative: {min(map(exact, column))}")
    plain = (x.item() if hasattr(x, "dtype") else x for x in column)
    return [exact(x) if hasattr(x, "dtype") else x for x in plain]  # a long double stays NumPy's


def critical_value(a: Item, b: Item) -> Number | None:
    """The ρ at which two items swap order: ln(v_a/v_b) / ln(s_a/s_b). None if they never do."""
    if not (a.value and b.value and a.size and b.size) or a.size == b.size:
        return None
    if any(isinstance(x, Real) for x in (*a, *b)):
        return simplify((log(a.value) - log(b.value)) / (log(a.size) - log(b.size)))
    return log_ratio(a.value / b.value, a.size / b.size)


def critical_values(instance: Knapsack) -> list[Number]:
    """The critical value of every pair of items that has one, wherever it lies."""
    swaps = (critical_value(a, b) for a, b in combinations(instance.items, 2))
    return [rho for rho in swaps if rho is not None]


def greedy(instance: Knapsack, rho: Scalar, *, stop: bool = False) -> Number:
    """The utility at one parameter. With `stop`, greedy ends at the first misfit."""
    at = exact(rho)
    ranked = [item for item in instance.items if item.value and item.size]
    ranked.sort(key=lambda item: (at * log(item.size) - log(item.value), item.size))
    taken, room = [_free_value(instance)], instance.capacity
    for value, size in ranked:
        if size <= room:
            taken.append(value)
            room -= size
        elif stop:
            break
    return total(*taken)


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
            (scan.START, scan.START): domain[0],
            (scan.END, scan.END): domain[1],
        }
        self._free = _free_value(instance)
        self._edges: list[Number] = []
        self.changes: list[tuple[int, int, Number]] = []

        values, self._value_unit = whole_numbers([item.value for item in self._items])
        (capacity, *sizes), _ = whole_numbers([instance.capacity, *(s for _, s in self._items)])
        log_values = [_rough_log(item.value) for item in self._items]
        log_sizes = [_rough_log(item.size) for item in self._items]
        start = float(domain[0])
        order = sorted(range(len(values)), key=lambda i: start * log_sizes[i] - log_values[i])
        bounds = (max(map(abs, logs), default=0.0) for logs in (log_values, log_sizes))
        scratch = [0.0] * len(order), [False] * len(order)
        columns = values, sizes, capacity, log_values, log_sizes, *bounds, order, *scratch
        scan.scan(scan.Items._make(columns), self)

    def utility(self) -> Piecewise:
        levels = [level for p, _, level in self.changes if p != scan.END]
        return Piecewise([*self._edges[: len(levels)], self._moment(scan.END, scan.END)], levels)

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


def whole_numbers(numbers: Sequence[Any]) -> tuple[list[Any], Fraction]:
    """Rationals as integer multiples of one unit, which add faster. Reals stay as they are."""
    if any(isinstance(x, Real) for x in numbers):
        return list(numbers), Fraction(1)
    ratios = [x.as_integer_ratio() for x in numbers]
    denominator = math.lcm(*{d for _, d in ratios})
    return [n * (denominator // d) for n, d in ratios], Fraction(1, denominator)


def _rough_log(x: Number) -> float:
    """ln x, to within a few roundings of 1 + |ln x|."""
    if isinstance(x, Fraction) and abs(x.numerator.bit_length() - x.denominator.bit_length()) < 999:
        return math.log(x.numerator / x.denominator)
    return float(log(x))


def _free_value(instance: Knapsack) -> Number:
    return total(*(value for value, size in instance.items if not size))
