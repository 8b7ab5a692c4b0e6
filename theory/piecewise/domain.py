"""Domains: the intervals and boxes over which parameters range."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from typing import Any

from theory.errors import InvalidInput
from theory.numbers import ONE, ZERO, Number, Scalar, exact

Interval = tuple[Number, Number]
Sides = tuple[Interval, ...]  # a box, with an interval for each parameter
Domain = tuple[Any, ...]  # one `Interval` that all the parameters share, or else their `Sides`
Point = Any  # a number for one parameter, and a tuple of numbers for several
Draw = float | Fraction  # one parameter: a Fraction where a float might fall outside its piece

UNIT_INTERVAL: Interval = (ZERO, ONE)
START, END = -1, -2  # in place of an index, the two ends of an interval


def interval(ends: Sequence[Scalar]) -> Interval:
    """The exact ends of a domain, which must have positive length."""
    lo, hi = map(exact, ends)
    if not lo < hi:
        raise InvalidInput(f"the domain is empty: {lo} is not below {hi}")
    return lo, hi


def as_domain(given: Sequence[Any]) -> Domain:
    """The `Domain` for two ends, or for a pair of ends for each parameter."""
    if not all(isinstance(side, Sequence) for side in given):
        return interval(given)
    sides = tuple(map(interval, given))
    return sides[0] if all(side == sides[0] for side in sides) else sides


def sides_of(domain: Domain, dimension: int) -> Sides:
    sides = domain if isinstance(domain[0], tuple) else (domain,) * dimension
    if len(sides) != dimension:
        raise InvalidInput(f"the domain has {len(sides)} sides, for {dimension} parameters")
    return sides


def as_point(coordinates: Sequence[Any]) -> Point:
    return coordinates[0] if len(coordinates) == 1 else tuple(coordinates)


def coordinates(point: Point) -> tuple[Number, ...]:
    return tuple(map(exact, point if isinstance(point, Sequence) else [point]))


def ranked(numbers: Sequence[Number]) -> tuple[list[Number], list[int]]:
    """The distinct numbers in rising order, and the place of each given number among them."""
    order = list(range(len(numbers)))
    with suppress(OverflowError):  # floats do the sorting, and leave the exact sort a single pass
        order.sort(key=lambda i: float(numbers[i]))
    order.sort(key=numbers.__getitem__)
    distinct, places = [], [0] * len(numbers)
    for place, (number, group) in enumerate(groupby(order, key=numbers.__getitem__)):
        distinct.append(number)
        for index in group:
            places[index] = place
    return distinct, places
