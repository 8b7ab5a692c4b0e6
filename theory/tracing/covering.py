"""The path condition for two or three parameters, and the convex cells that cover their box."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from theory.numbers import ONE, Number, Real, sign
from theory.piecewise.domain import Sides
from theory.piecewise.polyhedral import ConvexCell, Polyhedral
from theory.piecewise.polytopes import Halfspace, Polytope, Probe, joined
from theory.tracing import linear
from theory.tracing.envelopes import Envelope
from theory.tracing.linear import Linear
from theory.tracing.paths import Path, Term
from theory.tracing.polynomials import UNIT, trimmed

T = TypeVar("T")
Condition = dict[Halfspace, None]  # all of these hold; a dict keeps their order


class BoxPath(Path):
    """ρ stands just beside `point`, on no plane."""

    point: Probe

    def __init__(self, sides: Sides, at: Sequence[Number], shortcuts: bool) -> None:
        super().__init__(sides, shortcuts)
        self.sides, self.box, self.point = sides, Polytope.box(sides), Probe(at, sides)
        self._condition: Condition = {}
        self._factors: dict[tuple[Term, Term], tuple[int, list[Halfspace]]] = {}
        self._planes: dict[tuple[int, ...], Halfspace] = {}  # equal rational ones are one object
        self._sides: dict[Halfspace, int] = {}  # at the point
        self._steps: dict[Any, tuple[Any, Condition]] = {}

    def begin(self, allowance: int) -> None:
        super().begin(allowance)
        self._condition, self._sides = {}, {}

    def operate(self, name: str, *terms: Term) -> Term:
        return linear.operate(name, *terms)

    def new_affine(self, coefficients: Sequence[Number]) -> Term:
        return Linear(trimmed(coefficients), UNIT, (ONE,) * len(self.sides))

    def value(self, f: Term) -> Number:
        return f.at(self.point.point)  # type: ignore[no-any-return]

    def sign(self, f: Term, g: Term) -> int:
        if type(f) is Envelope or type(g) is Envelope:
            return self.step((f, g), self._sign_of_envelopes, f, g)
        found, planes = self._factors.get((f, g)) or self.attempt(self._factored, f, g)
        for h in planes:
            side = self._side(h)
            self._condition[h if side > 0 else h.opposite] = None
            found *= side
        self.comparisons += 1
        if self.comparisons > self.allowance:
            self._exhausted()
        return found

    def same(self, f: Term, g: Term) -> bool:
        if type(f) is Envelope or type(g) is Envelope:
            return f is g or not self.sign(f, g)
        return not self.attempt(self._factored, f, g, cost=1)[0]

    def aside(self, compute: Callable[..., T], *operands: Any) -> T:
        condition, self._condition = self._condition, {}
        try:
            return compute(*operands)
        finally:
            self._condition = condition

    def step(self, key: Any, compute: Callable[..., T], *operands: Any) -> T:
        known = self._steps.get(key)
        if known is None or not all(self._side(h) > 0 for h in known[1]):
            outer, self._condition = self._condition, {}
            try:
                known = self._steps[key] = compute(*operands), self._condition
            finally:
                outer.update(self._condition)
                self._condition = outer
        self._condition.update(known[1])
        self.comparisons += bool(known[1])
        return known[0]

    def cell(self) -> Polytope:
        """Of the run that has just ended."""
        found = self.box.within(self._condition)
        assert found, "the point lies in it"
        return found

    def _side(self, h: Halfspace) -> int:
        return self._sides.get(h) or self._sides.setdefault(h, self.point.side(h))

    def _factored(self, f: Term, g: Term) -> tuple[int, list[Halfspace]]:
        """The sign of f − g is this number times the side of each of these planes."""
        if known := self._factors.get((f, g)):
            return known
        if mirror := self._factors.get((g, f)):
            return self._factors.setdefault((f, g), (-mirror[0], mirror[1]))
        found, planes = 1, []
        for factor in linear.factors(f, g):
            if len(factor) <= 1:
                found *= sign(factor[0]) if factor else 0
                continue
            h = Halfspace(self.new_affine(factor).line)
            if Real not in map(type, factor):
                h = self._planes.setdefault(h.row, h)
                self._planes.setdefault(h.opposite.row, h.opposite)
            planes.append(h)
        return self._factors.setdefault((f, g), (found, planes if found else []))

    def _cached(self) -> int:
        return super()._cached() + len(self._factors) + len(self._steps)

    def _forget(self) -> None:
        super()._forget()
        self._factors, self._steps, self._planes = {}, {}, {}


def cover(path: BoxPath, run: Callable[[Probe], ConvexCell]) -> Polyhedral:
    """Runs at a point of each part that no cell covers yet. Cells overlap only where they agree."""
    cells: list[ConvexCell] = []
    uncovered = [path.box]
    while uncovered:
        probe = Probe((part := uncovered.pop()).inner_point, path.sides)
        if not (cell := next((x for x in reversed(cells) if probe.is_in(x.polytope)), None)):
            cells.append(cell := run(probe))
        uncovered += part.without(cell.polytope)
    groups: dict[tuple[Number, ...], list[Polytope]] = {}
    for cell in cells:
        group, parts = groups.setdefault((cell.value, *cell.slopes), []), [cell.polytope]
        for other in filter(cell.polytope.may_meet, group):
            parts = [piece for part in parts for piece in part.without(other)]
        group += parts
    found = [
        ConvexCell(part, line[0], line[1:])
        for line, group in groups.items()
        for part in joined(group, path.box)
    ]
    return Polyhedral.unchecked(path.sides, sorted(found, key=lambda x: x.polytope.bounds))
