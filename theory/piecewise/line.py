"""Piecewise affine functions of one parameter, with exact breakpoints."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple, final, overload

from theory.errors import InvalidInput
from theory.numbers import ZERO, Number, Scalar, exact, total
from theory.numbers.rounding import between
from theory.piecewise.domain import UNIT_INTERVAL, Interval, interval
from theory.piecewise.utility import Cell, Corner, Utility, common_domain

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Piece(NamedTuple):
    """The function value + slope · ρ on [lo, hi)."""

    lo: Number
    hi: Number
    value: Number
    slope: Number = ZERO

    def at(self, rho: Number) -> Number:
        return self.value + self.slope * rho if self.slope else self.value

    @property
    def peak(self) -> Number:
        """The end at which the supremum is reached, or approached."""
        return self.hi if self.slope > 0 else self.lo

    @property
    def supremum(self) -> Number:
        return self.at(self.peak)

    @property
    def infimum(self) -> Number:
        return self.at(self.lo if self.slope > 0 else self.hi)

    @property
    def cell(self) -> Cell:
        return Cell(((self.lo, self.hi),), self.value, (self.slope,))


@final
class Piecewise(Utility):
    """The function values[i] + slopes[i] · ρ on [edges[i], edges[i + 1]).

    Without slopes it is a step function. The last piece includes the right end of the domain.
    Equal neighbours are merged, so two instances are equal when their functions are.
    """

    __match_args__ = ("edges", "values", "slopes")
    __slots__ = __match_args__
    dimension = 1

    def __init__(
        self, edges: Iterable[Scalar], values: Iterable[Scalar], slopes: Iterable[Scalar] = ()
    ) -> None:
        cuts, levels = list(map(exact, edges)), list(map(exact, values))
        lines = list(map(exact, slopes)) or [ZERO] * len(levels)
        if not levels or len(cuts) != len(levels) + 1 or len(lines) != len(levels):
            raise InvalidInput("each piece needs one value, and there is one more edge than pieces")
        if not all(lo < hi for lo, hi in pairwise(cuts)):
            raise InvalidInput("the edges of a piecewise function must increase")
        kept = [0] + [
            i
            for i in range(1, len(levels))
            if levels[i] != levels[i - 1] or lines[i] != lines[i - 1]
        ]
        self.edges: tuple[Number, ...] = (*(cuts[i] for i in kept), cuts[-1])
        self.values: tuple[Number, ...] = tuple(levels[i] for i in kept)
        self.slopes: tuple[Number, ...] = tuple(lines[i] for i in kept)

    @classmethod
    def unchecked(
        cls, edges: tuple[Number, ...], values: tuple[Number, ...], slopes: tuple[Number, ...]
    ) -> Piecewise:
        """From exact numbers, edges that are known to rise, and neighbours known to differ."""
        function = cls.__new__(cls)
        function.edges, function.values, function.slopes = edges, values, slopes
        return function

    @classmethod
    def constant(cls, value: Scalar, domain: Interval = UNIT_INTERVAL) -> Piecewise:
        return cls(domain, [value])

    @classmethod
    def from_candidates(
        cls,
        function: Callable[[Fraction], Scalar],
        candidates: Iterable[Number],
        domain: Interval = UNIT_INTERVAL,
    ) -> Piecewise:
        """The step function that agrees with a function that can jump only at the candidates."""
        lo, hi = domain
        inside = sorted(c for c in candidates if lo < c < hi)
        edges = [lo, *(c for c, _ in groupby(inside)), hi]
        return cls(edges, [function(between(a, b)) for a, b in pairwise(edges)])

    @classmethod
    def sum(cls, functions: Sequence[Piecewise]) -> Piecewise:
        """The sum of one or more functions on one domain, with a single sort."""
        lo, hi = common_domain(functions)
        changes = sorted((c for f in functions for c in f.changes()), key=itemgetter(0))
        edges = [lo]
        values = [total(*(f.values[0] for f in functions))]
        slopes = [total(*(f.slopes[0] for f in functions))]
        for edge, group in groupby(changes, key=itemgetter(0)):
            _, rises, turns = zip(*group, strict=True)
            edges.append(edge)
            values.append(total(values[-1], *rises))
            slopes.append(total(slopes[-1], *turns) if any(turns) else slopes[-1])
        return cls([*edges, hi], values, slopes)

    @property
    def domain(self) -> Interval:
        return self.edges[0], self.edges[-1]

    @property
    def pieces(self) -> list[Piece]:
        return list(map(Piece, self.edges, self.edges[1:], self.values, self.slopes))

    @property
    def cells(self) -> list[Cell]:
        return [piece.cell for piece in self.pieces]

    @property
    def breakpoints(self) -> tuple[Number, ...]:
        return self.edges[1:-1]

    @property
    def jumps(self) -> Sequence[Number]:
        """The breakpoints at which the function is not continuous."""
        if self.is_step:
            return self.breakpoints
        return [edge for edge, rise, turn in self.changes() if rise + turn * edge]

    @property
    def lipschitz(self) -> Number:
        return max(map(abs, self.slopes))

    @property
    def is_step(self) -> bool:
        return not any(self.slopes)

    @property
    def baseline(self) -> Number:
        return self.values[0]

    def changes(self) -> list[tuple[Number, Number, Number]]:
        """Each breakpoint, with the changes in value and in slope there."""
        values, slopes = self.values, self.slopes
        return [
            (self.edges[i], values[i] - values[i - 1], slopes[i] - slopes[i - 1])
            for i in range(1, len(values))
        ]

    def corners(self) -> Iterator[Corner]:
        for edge, rise, turn in [(self.edges[0], self.values[0], self.slopes[0]), *self.changes()]:
            yield Corner((edge,), rise, (turn,))

    def piece_at(self, rho: Scalar) -> Piece:
        rho = exact(rho)
        if not self.edges[0] <= rho <= self.edges[-1]:
            raise InvalidInput(f"{rho} lies outside the domain")
        i = bisect_right(self.edges, rho, 1, len(self.values)) - 1
        return Piece(self.edges[i], self.edges[i + 1], self.values[i], self.slopes[i])

    @overload
    def __call__(self, rho: Scalar) -> Number: ...
    @overload
    def __call__(self, rho: Sequence[Scalar] | NDArray[Any]) -> NDArray[Any]: ...
    def __call__(self, rho: Any) -> Any:
        """The exact value at one ρ, or an array of floats for an array or a list of them."""
        if isinstance(rho, list | tuple | range) or getattr(rho, "ndim", 0) > 0:
            from theory.piecewise.arrays import along_line  # NumPy is slow to import

            return along_line(self, rho)
        return self.piece_at(rho).at(exact(rho))

    def best(self) -> Piece:
        """The first piece on which the function reaches, or approaches, its supremum."""
        return max(self.pieces, key=lambda piece: piece.supremum)

    def best_cell(self) -> Cell:
        return self.best().cell

    def maximum(self) -> Number:
        return self.best().supremum

    def minimum(self) -> Number:
        return min(piece.infimum for piece in self.pieces)

    def limit(self, cell: Cell) -> Number:
        return self.piece_at(cell.middle[0]).at(cell.peak[0])

    def section(self, point: Sequence[Number]) -> Piecewise:
        return self

    def integral(self) -> Number:
        return total(*((p.hi - p.lo) * p.at((p.lo + p.hi) / 2) for p in self.pieces))

    def pieces_within(self, lo: Number, hi: Number) -> list[Piece]:
        """The pieces, cut down to an interval of the domain."""
        first, last = bisect_right(self.edges, lo) - 1, bisect_left(self.edges, hi)
        edges = lo, *self.edges[first + 1 : last], hi
        return list(map(Piece, edges, edges[1:], self.values[first:last], self.slopes[first:last]))

    def restrict(self, lo: Scalar, hi: Scalar) -> Piecewise:
        """The same function on the part of its domain that lies in [lo, hi]."""
        lo, hi = interval((max(exact(lo), self.edges[0]), min(exact(hi), self.edges[-1])))
        kept = self.pieces_within(lo, hi)
        edges = [lo, *(p.lo for p in kept[1:]), hi]
        return Piecewise(edges, [p.value for p in kept], [p.slope for p in kept])

    def __add__(self, other: Piecewise) -> Piecewise:
        return Piecewise.sum([self, other])

    def __mul__(self, factor: Scalar) -> Piecewise:
        by = exact(factor)
        return Piecewise(self.edges, [by * v for v in self.values], [by * s for s in self.slopes])

    def __eq__(self, other: object) -> bool:
        return self.pieces == other.pieces if isinstance(other, Piecewise) else NotImplemented

    def __repr__(self) -> str:
        fields = self.__match_args__ if any(self.slopes) else self.__match_args__[:2]
        listed = (f"{name}=[{', '.join(map(str, getattr(self, name)))}]" for name in fields)
        return f"Piecewise({', '.join(listed)})"
