"""Functions of two or three parameters that are affine on convex cells."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations, pairwise
from operator import add, itemgetter, mul, sub
from typing import TYPE_CHECKING, Any, final

import numpy as np

from theory.errors import InvalidInput
from theory.numbers import ZERO, Number, Scalar, exact, total
from theory.piecewise.arrays import at_each
from theory.piecewise.domain import Domain, Point, Sides, as_domain, coordinates, interval
from theory.piecewise.line import Piecewise
from theory.piecewise.polytopes import Coordinates, Halfspace, Polytope, Probe, Vertex
from theory.piecewise.utility import Corner, Utility, common_domain

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_CELLS = 200_000  # of a sum

Segment = tuple[Vertex, Vertex, Halfspace]  # its two ends, and the line that it lies on


@dataclass(frozen=True, eq=False)
class ConvexCell:
    """The function value + slopes · point on a polytope. It serves wherever a `Cell` does."""

    polytope: Polytope
    value: Number
    slopes: tuple[Number, ...]

    @property
    def vertices(self) -> list[Coordinates]:
        """In the plane, anticlockwise."""
        return self.polytope.corners

    @property
    def inequalities(self) -> list[tuple[Number, ...]]:
        """Rows c with c₀ + c₁ρ₁ + c₂ρ₂ + … ≥ 0, one for each facet."""
        return [h.coefficients for h in self.polytope.halfspaces]

    @property
    def middle(self) -> tuple[Fraction, ...]:
        return self.polytope.inner_point

    @property
    def peak(self) -> Coordinates:
        """A point at which the supremum is reached, or approached."""
        if not any(self.slopes):
            return self.middle
        return max((v.point for v in self.polytope.vertices), key=self.at)

    @property
    def supremum(self) -> Number:
        return self.at(self.peak) if any(self.slopes) else self.value

    @cached_property
    def sides(self) -> Sides:
        """A box inside the cell: around its middle, or close to its peak if it slopes."""
        near = (x + (y - x) / 10**6 for x, y in zip(self.peak, self.middle, strict=True))
        return self.polytope.inner_box(list(near))

    def at(self, point: Sequence[Number]) -> Number:
        return total(self.value, *map(mul, self.slopes, point)) if any(self.slopes) else self.value

    def __repr__(self) -> str:
        corners, slopes = self.polytope.rough_corners, ", ".join(map(str, self.slopes))
        return f"ConvexCell(vertices≈{corners}, value={self.value}, slopes=({slopes}))"


@final
class Polyhedral(Utility):
    """The function values[i] + slopes[i] · ρ where the inequalities[i] hold, within the sides.

    The cells must tile the box. A point on a border belongs to the cell that it enters as the first
    parameter rises, or else the next one.
    """

    __match_args__ = ("sides", "inequalities", "values", "slopes")

    def __init__(
        self,
        sides: Sequence[Sequence[Scalar]],
        inequalities: Sequence[Sequence[Sequence[Scalar]]],
        values: Sequence[Scalar],
        slopes: Sequence[Sequence[Scalar]],
    ) -> None:
        self.sides, self.dimension = tuple(map(interval, sides)), len(sides)
        lengths = {len(x) for x in slopes} | {len(x) - 1 for rows in inequalities for x in rows}
        if self.dimension not in (2, 3) or lengths != {self.dimension}:
            raise InvalidInput("convex cells take two or three parameters, the same in each row")
        rest = [box := Polytope.box(self.sides)]
        self._cells: list[ConvexCell] = []
        for rows, value, slope in zip(inequalities, values, slopes, strict=True):
            exactly = [list(map(exact, row)) for row in rows]
            part = box.within(map(Halfspace, exactly)) if all(any(x[1:]) for x in exactly) else None
            others = (cell.polytope for cell in self._cells)
            if not part or any(x.may_meet(part) and x.within(part.cuts) for x in others):
                raise InvalidInput("a convex cell is empty, or overlaps another")
            self._cells.append(ConvexCell(part, exact(value), tuple(map(exact, slope))))
            rest = [piece for each in rest for piece in each.without(part)]
        if rest:
            raise InvalidInput("the convex cells do not cover the domain")

    @classmethod
    def unchecked(cls, sides: Sides, cells: Iterable[ConvexCell]) -> Polyhedral:
        """From cells that are known to tile the box."""
        function = cls.__new__(cls)
        function.sides, function.dimension, function._cells = sides, len(sides), list(cells)
        return function

    @classmethod
    def sum(cls, functions: Sequence[Polyhedral]) -> Polyhedral:
        common_domain(functions)
        overlay = Overlay(sides := functions[0].sides)
        lines: list[tuple[Any, ...]] = [(ZERO,) * (len(sides) + 1)]
        for function in functions:
            parents, owners, _ = overlay.add(function)
            lines += [lines[k] for k in parents]
            own = [(cell.value, *cell.slopes) for cell in function.cells]
            if function.lipschitz:
                lines = [tuple(map(add, x, own[k])) for x, k in zip(lines, owners, strict=True)]
            else:
                lines = [(x[0] + own[k][0], *x[1:]) for x, k in zip(lines, owners, strict=True)]
        parts = zip(overlay.polytopes, lines, strict=True)
        return cls.unchecked(sides, (ConvexCell(part, x[0], x[1:]) for part, x in parts))

    @property
    def domain(self) -> Domain:
        return as_domain(self.sides)

    @property
    def cells(self) -> list[Any]:
        """Each is a `ConvexCell`."""
        return self._cells

    pieces = cells  # as a function of one parameter calls them

    @property
    def inequalities(self) -> list[list[tuple[Number, ...]]]:
        return [[h.coefficients for h in cell.polytope.cuts] for cell in self._cells]

    @property
    def values(self) -> tuple[Number, ...]:
        return tuple(cell.value for cell in self._cells)

    @property
    def slopes(self) -> tuple[tuple[Number, ...], ...]:
        return tuple(cell.slopes for cell in self._cells)

    def cell_at(self, point: Point) -> ConvexCell:
        probe = Probe(coordinates(point), self.sides)
        return next(cell for cell in self._cells if probe.is_in(cell.polytope))

    def __call__(self, point: Any) -> Any:
        """The exact value at a tuple, or an array of floats for an array or a list of tuples."""
        if not hasattr(point, "__len__"):
            raise InvalidInput(f"a point has {self.dimension} coordinates, not 1")
        if len(point) and hasattr(point[0], "__len__"):
            return at_each(self, point)
        return self.cell_at(tuple(point)).at(coordinates(tuple(point)))

    def __mul__(self, factor: Scalar) -> Polyhedral:
        by = exact(factor)
        cells = (
            replace(cell, value=cell.value * by, slopes=tuple(x * by for x in cell.slopes))
            for cell in self._cells
        )
        return self.unchecked(self.sides, cells)

    def __add__(self, other: Polyhedral) -> Polyhedral:
        return self.sum([self, other])

    def corners(self) -> Iterator[Corner]:
        raise InvalidInput("this takes cells that are boxes, and these are convex polytopes")

    @cached_property
    def lipschitz(self) -> Number:
        return max(total(*map(abs, cell.slopes)) for cell in self._cells)

    def best_cell(self) -> Any:
        """A `ConvexCell`. Its `peak` is the best parameter."""
        return max(self._cells, key=lambda cell: cell.supremum)

    def minimum(self) -> Number:
        return -(self * -1).maximum()

    def limit(self, cell: Any) -> Number:
        return self.cell_at(cell.middle).at(cell.peak)

    def section(self, point: Sequence[Number]) -> Piecewise:
        fixed, (start, end) = (*point[: self.dimension - 1], ZERO), self.sides[-1]
        crossings = {start, end}
        for cell in self._cells:
            upward = (h for h in cell.polytope.cuts if h.coefficients[-1] > 0)
            lowest = max([start, *(-h.at(fixed) / h.coefficients[-1] for h in upward)])
            if start < lowest < end and all(
                h.at((*fixed[:-1], lowest)) >= 0 for h in cell.polytope.cuts
            ):
                crossings.add(lowest)
        edges = sorted(crossings)
        met = [self.cell_at((*fixed[:-1], (a + b) / 2)) for a, b in pairwise(edges)]
        return Piecewise(edges, [x.at(fixed) for x in met], [x.slopes[-1] for x in met])

    @cached_property
    def discontinuities(self) -> list[Segment]:
        """In the plane, the segments across which the function jumps."""
        found = []
        for a, b in combinations(self._cells, 2):
            if a.polytope.may_meet(b.polytope) and (segment := _border(a.polytope, b.polytope)):
                gap = ConvexCell(a.polytope, a.value - b.value, tuple(map(sub, a.slopes, b.slopes)))
                if any(gap.at(v.point) for v in segment[:2]) if any(gap.slopes) else gap.value:
                    found.append(segment)
        return found

    def plot(self, axes: Axes | None = None, **style: Any) -> Axes:
        """Each cell is drawn as its polygon, in the colour of the utility at its middle."""
        from matplotlib import collections, pyplot

        if self.dimension != 2:
            raise InvalidInput("a utility can be drawn only if it has one or two parameters")
        axes = axes or pyplot.gca()
        polygons = [np.array(cell.polytope.rough_corners) for cell in self._cells]
        heights = [float(cell.at(cell.middle)) for cell in self._cells]
        style = {"edgecolors": "white", "linewidths": 0.4, **style}
        drawn = axes.add_collection(collections.PolyCollection(polygons, array=heights, **style))
        axes.figure.colorbar(drawn, ax=axes, label="utility")
        (xlim, ylim), labels = np.array(self.sides, float), ("first parameter", "second parameter")
        axes.set(xlim=xlim, ylim=ylim, xlabel=labels[0], ylabel=labels[1])
        return axes

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Polyhedral):
            return NotImplemented
        if self.sides != other.sides:
            return False
        return not any(x.value or any(x.slopes) for x in (self + other * -1).cells)

    def __repr__(self) -> str:
        box = " × ".join(f"[{lo}, {hi}]" for lo, hi in self.sides)
        return f"<Polyhedral: {len(self._cells)} convex cells on {box}>"


class Overlay:
    """The common refinement of the cells of several functions."""

    def __init__(self, sides: Sides) -> None:
        self.polytopes = [Polytope.box(sides)]
        self._bounds = np.array([self.polytopes[0].bounds])

    def add(self, function: Polyhedral) -> tuple[list[int], list[int], list[int]]:
        """Cuts by one more function. A polytope that is cut leaves its first part in its place.

        Returns the old place of each appended part, the function's cell on each polytope, and the
        places of those that have changed.
        """
        owners = np.zeros(len(self.polytopes), int)
        parts: dict[int, list[tuple[Polytope, int]]] = defaultdict(list)
        for k, cell in enumerate(function.cells):
            inside, unsure = self._placed(cell.polytope)
            owners[inside] = k
            for place in unsure.tolist():
                if part := self.polytopes[place].within(cell.polytope.cuts):
                    parts[place].append((part, k))
        parents, changed, appended = [], [], []
        for place, ((first, owners[place]), *others) in parts.items():
            if others:
                self.polytopes[place], self._bounds[place] = first, first.bounds
                changed.append(place)
                parents += [place] * len(others)
                appended += others
        if appended:
            changed += range(len(self.polytopes), len(self.polytopes) + len(appended))
            self.polytopes += map(itemgetter(0), appended)
            self._bounds = np.concatenate([self._bounds, [x.bounds for x, _ in appended]])
        if len(self.polytopes) > MAX_CELLS:
            raise InvalidInput(
                f"the rounds cut the domain into more than the limit of {MAX_CELLS:,} convex "
                "cells; use fewer rounds or a smaller domain"
            )
        return parents, [*owners.tolist(), *map(itemgetter(1), appended)], changed

    def _placed(self, cell: Polytope) -> tuple[Any, Any]:
        """The places of the polytopes that floats show to be inside a cell, and of the unsure."""
        own, bounds = np.array(cell.bounds), self._bounds
        near = np.flatnonzero(
            ((bounds[..., 0] <= own[:, 1]) & (own[:, 0] <= bounds[..., 1])).all(1)
        )
        low, high = bounds[near, :, 0], bounds[near, :, 1]
        size = 1 + np.maximum(abs(low), abs(high)).sum(1)
        inside, meets = np.ones((2, len(near)), bool)
        for (constant, *normal), error in (h.floats for h in cell.cuts):
            ends = low * normal, high * normal
            inside &= constant + np.minimum(*ends).sum(1) > error * size
            meets &= constant + np.maximum(*ends).sum(1) > -error * size
        return near[inside], near[meets & ~inside]


def _border(a: Polytope, b: Polytope) -> Segment | None:
    """The segment of positive length that two polygons share, if there is one."""
    for h in a.cuts:
        if b.lies_in(h.opposite):
            if len(theirs := [v for v in b.facets if not v.side(h)]) < 2:
                return None
            ours = [v for v, on in a.facets.items() if h in on]
            shared = [v for v in theirs if all(v.side(g) >= 0 for g in a.halfspaces)]
            shared += [v for v in ours if all(v.side(g) >= 0 for g in b.halfspaces)]
            for u, v in combinations(shared, 2):
                if any(map(v.side, u.planes)):
                    return u, v, h
            return None
    return None
