"""Many piecewise affine functions as arrays of whole numbers, which add and compare in bulk."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from itertools import chain
from operator import mul
from typing import Any, TypeVar

import numpy as np

from theory.numbers import Number, Real, exact
from theory.piecewise import Piece, Piecewise, ranked
from theory.piecewise.jumps import Floats, Indices, Jumps

_MOST_BITS = 1200  # of a common denominator; past it, the numbers are quicker as they are
_UNROUNDED = Context(MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX)


_T = TypeVar("_T")
Wholes = tuple[Any, int]  # an array of numerators, and their denominator


class Mapped(Sequence[_T]):
    """A function of each member of a sequence, computed when it is asked for."""

    def __init__(self, function: Callable[[Any], _T], members: Any) -> None:
        self._function, self._members = function, members

    def __len__(self) -> int:
        return len(self._members)

    def __iter__(self) -> Iterator[_T]:
        return map(self._function, self._members)

    def __getitem__(self, index: Any) -> Any:
        chosen = self._members[index]
        return (
            Mapped(self._function, chosen) if isinstance(index, slice) else self._function(chosen)
        )


class PieceTable:
    """The pieces of some functions on one domain, in order, and exactly.

    The `edges` of all the functions cut the domain into cells, and `cuts` are the same as whole
    numbers. Piece i of function `owner[i]` covers the cells from `first[i]` up to `last[i]`, where
    it is (values[i] + slopes[i] · cut) · `unit`.
    """

    @classmethod
    def of(cls, functions: Sequence[Piecewise], more: Sequence[Number] = ()) -> PieceTable:
        """`more` are further edges, whose `places` among the cuts are wanted."""
        starts = chain.from_iterable(f.edges[:-1] for f in functions)
        return cls(
            np.array([len(f.values) for f in functions]),
            wholes([*starts, functions[0].edges[-1], *more]),
            wholes([*chain.from_iterable(f.values for f in functions)]),
            wholes([*chain.from_iterable(f.slopes for f in functions)]),
        )

    def __init__(self, counts: Indices, edges: Wholes, levels: Wholes, rates: Wholes) -> None:
        """From each function's number of pieces, and each piece's left edge, value and slope.

        After the left edges come the end of the domain, and any others.
        """
        self.offsets = np.concatenate([[0], counts.cumsum()])  # of each function's pieces
        self.owner = np.repeat(np.arange(len(counts)), counts)
        (cuts, cut_unit), (values, value_unit), (slopes, slope_unit) = edges, levels, rates
        units = math.lcm(value_unit, slope_unit * cut_unit)
        self.unit, self.cut_unit = Fraction(1, units), Fraction(1, cut_unit)
        factors = units // value_unit, units // (slope_unit * cut_unit)
        # Machine integers serve if no sum over the functions can overflow, even in the plane.
        heights = (_largest(values) + 1, (_largest(slopes) + 1) * (_largest(cuts) + 1))
        kind: Any = np.int64 if max(map(mul, heights, factors)) * len(counts) < 2**60 else object
        self.values: Any = values.astype(kind) * factors[0]
        self.slopes: Any = slopes.astype(kind) * factors[1]

        if cuts.dtype == np.int64:
            places = np.unique(cuts, return_inverse=True)[1]
        else:
            places = np.array(ranked(cuts.tolist())[1])
        examples = np.empty(places.max() + 1, np.int64)
        examples[places] = np.arange(len(places))
        self.cuts = cuts[examples].astype(kind)
        self.edges: Sequence[Number] = Mapped(
            Fraction(1, cut_unit).__mul__ if cut_unit > 1 else exact, self.cuts.astype(object)
        )
        pieces, cells = len(self.owner), len(self.edges) - 1
        self.first, self.places = places[:pieces], places[pieces + 1 :]
        self.last = np.where(places[1 : pieces + 1], places[1 : pieces + 1], cells)
        self.lefts = self.values + self.slopes * self.cuts[self.first]
        self.rights = self.values + self.slopes * self.cuts[self.last]

    def number(self, whole: Any) -> Number:
        return exact(whole) * self.unit

    def extremes(self) -> tuple[list[Any], list[Any]]:
        """The least and the greatest value of each function, in units of the table."""
        lows = np.minimum.reduceat(np.minimum(self.lefts, self.rights), self.offsets[:-1])
        highs = np.maximum.reduceat(np.maximum(self.lefts, self.rights), self.offsets[:-1])
        return lows.tolist(), highs.tolist()

    def lipschitz(self) -> Number:
        return self.number(np.abs(self.slopes).max()) / self.cut_unit

    def jumps(self) -> Jumps:
        broken = np.flatnonzero((self.first[1:] > 0) & (self.lefts[1:] != self.rights[:-1])) + 1
        places, edge_of = np.unique(self.first[broken], return_inverse=True)
        kept = np.concatenate([[0], places, [-1]])
        edges, positions = (
            Mapped(self.edges.__getitem__, kept),
            floats(self.cuts[kept], self.cut_unit),
        )
        return Jumps.at(edges, positions, edge_of + 1, self.owner[broken])

    def pieces_of(self, functions: Indices) -> Indices:
        """The pieces of these functions, one after another."""
        counts = self.offsets[functions + 1] - self.offsets[functions]
        starts: Indices = np.repeat(self.offsets[functions + 1] - counts.cumsum(), counts)
        return starts + np.arange(len(starts))

    def total(self) -> Total:
        found = Total(self)
        found.add(np.arange(len(self.offsets) - 1))
        return found


class Total:
    """A sum of functions of a table, kept as its changes in value and in slope at each edge."""

    def __init__(self, table: PieceTable) -> None:
        self.table = table
        self.rises, self.turns = np.zeros((2, len(table.edges)), table.values.dtype)

    def add(self, functions: Indices, sign: int = 1) -> None:
        table, pieces = self.table, self.table.pieces_of(functions)
        for changes, numbers in (self.rises, table.values), (self.turns, table.slopes):
            np.add.at(changes, table.first[pieces], sign * numbers[pieces])
            np.subtract.at(changes, table.last[pieces], sign * numbers[pieces])

    def ends(self) -> tuple[Any, Any]:
        """The sum at the left and at the right end of each cell, in units of the table."""
        values, slopes, cuts = self.rises[:-1].cumsum(), self.turns[:-1].cumsum(), self.table.cuts
        return values + slopes * cuts[:-1], values + slopes * cuts[1:]

    def best(self, tops: Any, start: int = 0, stop: int | None = None) -> Piece:
        """The first best piece in the cells [start:stop]. `tops` has the maximum on each cell."""
        table, stop = self.table, stop or len(tops)
        cell = start + int(tops[start:stop].argmax())
        first, last = cell, cell + 1
        while first > start and not (self.rises[first] or self.turns[first]):
            first -= 1
        while last < stop and not (self.rises[last] or self.turns[last]):
            last += 1
        value, slope = (table.number(x[: cell + 1].sum()) for x in (self.rises, self.turns))
        return Piece(table.edges[first], table.edges[last], value, slope / table.cut_unit)

    def outline(self) -> tuple[Floats, Floats]:
        """The two ends of each cell, as coordinates to draw."""
        positions = floats(self.table.cuts, self.table.cut_unit)
        heights = floats(np.column_stack(self.ends()).ravel(), self.table.unit)
        return np.repeat(positions, 2)[1:-1], heights


def floats(numerators: Any, unit: Number) -> Floats:
    """Each product, rounded once. Raises OverflowError if a float cannot hold one."""
    if isinstance(unit, Real):
        return np.array([exact(whole) * unit for whole in numerators], np.float64)
    if max((_largest(numerators) + 1) * unit.numerator, unit.denominator) > 2**53:
        numerators = numerators.astype(object)
    return np.array(numerators * unit.numerator / unit.denominator, np.float64)


def _largest(numbers: Any) -> int:
    """The largest size of machine integers. Any other numbers count as too large for one."""
    return int(np.abs(numbers).max(initial=0)) if numbers.dtype == np.int64 else 2**64


def wholes(numbers: list[Any]) -> Wholes:
    """Numerators over one denominator, or else the numbers themselves over 1."""
    kinds = set(map(type, numbers))
    if kinds <= {int, Decimal}:
        with localcontext(_UNROUNDED):  # a sum has as many places as its longest term
            places = -int(sum(numbers, Decimal(0)).as_tuple().exponent)
            if 4 * places <= _MOST_BITS:
                return _packed(
                    list(map(int, map(Decimal(10**places).__mul__, numbers)))
                ), 10**places
    if Real not in kinds:
        numerators, denominators = zip(*[x.as_integer_ratio() for x in numbers], strict=True)
        common = 1
        for denominator in set(denominators):
            if (common := math.lcm(common, denominator)).bit_length() > _MOST_BITS:
                break
        else:
            return _packed(
                list(map(mul, numerators, map(common.__floordiv__, denominators)))
            ), common
    return np.array(list(map(exact, numbers)), object), 1


def _packed(integers: list[int]) -> Any:
    with suppress(OverflowError):
        if (packed := np.array(integers, np.int64)).min() > -(2**63):  # whose size would overflow
            return packed
    return np.array(integers, object)
