"""Functions of two parameters that are affine on boxes, with exact cells."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from math import prod
from operator import itemgetter
from typing import Any, final

from theory.errors import InvalidInput
from theory.numbers import ZERO, Number, Scalar, exact
from theory.piecewise import (
    Cell,
    Corner,
    Interval,
    Piece,
    Piecewise,
    Utility,
    common_domain,
    interval,
)

MAX_CELLS = 50_000_000  # of the grid that the edges of a sequence make


def check_grid(shape: Sequence[int]) -> None:
    if prod(shape) > MAX_CELLS:
        raise InvalidInput(
            f"the rounds cut the domain into {' × '.join(f'{n:,}' for n in shape)} cells, past the "
            f"limit of {MAX_CELLS:,}; use fewer rounds, coarser numbers or a smaller domain"
        )


@final
class Planar(Utility):
    """The function first(x) + sections[i](y) on the strip edges[i] ≤ x < edges[i + 1].

    That is any step function on boxes, and any two-stage algorithm in which x decides what the
    second stage faces. Both parameters range over `domain`. Cells are half-open, as pieces are.
    """

    __match_args__ = ("first", "edges", "sections")
    dimension = 2

    def __init__(
        self, first: Piecewise, edges: Iterable[Scalar], sections: Iterable[Piecewise]
    ) -> None:
        cuts, parts = list(map(exact, edges)), list(sections)
        if not parts or len(cuts) != len(parts) + 1:
            raise InvalidInput("each strip needs a section, and there is one more edge than strips")
        domain = common_domain([first, *parts])
        if (cuts[0], cuts[-1]) != domain or not all(lo < hi for lo, hi in pairwise(cuts)):
            raise InvalidInput("the edges of the strips must rise through the domain")
        kept = [i for i, part in enumerate(parts) if i == 0 or part != parts[i - 1]]
        self.first = first
        self.edges: tuple[Number, ...] = (*(cuts[i] for i in kept), cuts[-1])
        self.sections: tuple[Piecewise, ...] = tuple(parts[i] for i in kept)

    @classmethod
    def constant(cls, value: Scalar, domain: Sequence[Scalar] = (0, 1)) -> Planar:
        ends = interval(domain)
        return cls(Piecewise.constant(value, ends), ends, [Piecewise.constant(0, ends)])

    @classmethod
    def sum(cls, functions: Sequence[Planar]) -> Planar:
        """The sum of one or more functions on one domain. Each strip is built from the last."""
        lo, hi = common_domain(functions)
        changes = [
            (edge, after + before * -1)
            for f in functions
            for edge, (before, after) in zip(f.edges[1:], pairwise(f.sections), strict=False)
        ]
        edges, sections = [lo], [Piecewise.sum([f.sections[0] for f in functions])]
        for edge, group in groupby(sorted(changes, key=itemgetter(0)), key=itemgetter(0)):
            edges.append(edge)
            sections.append(Piecewise.sum([sections[-1], *(change for _, change in group)]))
        return cls(Piecewise.sum([f.first for f in functions]), [*edges, hi], sections)

    @property
    def domain(self) -> Interval:
        return self.first.domain

    def section(self, point: Sequence[Number]) -> Piecewise:
        return self.section_at(point[0])

    def limit(self, cell: Cell) -> Number:
        (x, y), (peak_x, peak_y) = cell.middle, cell.peak
        return self.first.piece_at(x).at(peak_x) + self.section_at(x).piece_at(y).at(peak_y)

    def section_at(self, x: Number) -> Piecewise:
        return self.sections[bisect_right(self.edges, x, 1, len(self.sections)) - 1]

    def __call__(self, point: Any) -> Any:
        """The exact value at a pair, or an array of floats for an array or a list of pairs."""
        if hasattr(point[0], "__len__"):
            from theory.piecewise.arrays import at_each  # NumPy is slow to import

            return at_each(self, point)
        x, y = map(exact, point)
        return self.first(x) + self.section_at(x)(y)

    @cached_property
    def columns(self) -> list[tuple[Piece, Piecewise]]:
        """Each piece of `first` within each strip, with the section of that strip."""
        pieces, found, at = self.first.pieces, [], 0
        for (lo, hi), section in zip(pairwise(self.edges), self.sections, strict=True):
            while lo < hi:
                end = min(hi, pieces[at].hi)
                found.append((pieces[at]._replace(lo=lo, hi=end), section))
                lo, at = end, at + (end == pieces[at].hi)
        return found

    @property
    def cells(self) -> list[Cell]:
        return [x.cell.join(y.cell) for x, section in self.columns for y in section.pieces]

    def corners(self) -> Iterator[Corner]:
        for (x,), value, (slope,) in self.first.corners():
            yield Corner((x, self.domain[0]), value, (slope, ZERO))
        for (lo, hi), section in zip(pairwise(self.edges), self.sections, strict=True):
            for (y,), value, (slope,) in section.corners():
                yield Corner((lo, y), value, (ZERO, slope))
                if hi != self.domain[1]:
                    yield Corner((hi, y), -value, (ZERO, -slope))

    @cached_property
    def discontinuities(self) -> list[tuple[Interval, Interval]]:
        """The segments across which the function jumps, each as a box of no width or no height."""
        strips = zip(pairwise(self.edges), self.sections, strict=True)
        found = [(strip, (y, y)) for strip, section in strips for y in section.jumps]
        for (left, before), (right, after) in pairwise(self.columns):
            x, rise = right.lo, right.at(right.lo) - left.at(right.lo)
            if before is after:
                found += [((x, x), self.domain)] if rise else []
            else:
                gaps = (after + before * -1).pieces
                found += [((x, x), (p.lo, p.hi)) for p in gaps if p.slope or p.value + rise]
        return found

    @property
    def lipschitz(self) -> Number:
        return max(abs(x.slope) + section.lipschitz for x, section in self.columns)

    def best_cell(self) -> Cell:
        tops = {id(section): section.best_cell() for section in self.sections}
        cells = (x.cell.join(tops[id(section)]) for x, section in self.columns)
        return max(cells, key=lambda cell: cell.supremum)

    def minimum(self) -> Number:
        return min(x.infimum + section.minimum() for x, section in self.columns)

    def __mul__(self, factor: Scalar) -> Planar:
        return Planar(self.first * factor, self.edges, [s * factor for s in self.sections])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Planar):
            return NotImplemented
        if self.domain != other.domain:
            return False
        return not any(c.value or any(c.slopes) for c in Planar.sum([self, other * -1]).cells)

    def __repr__(self) -> str:
        edges = ", ".join(map(str, self.edges))
        return f"Planar(first={self.first}, edges=[{edges}], sections={list(self.sections)})"
