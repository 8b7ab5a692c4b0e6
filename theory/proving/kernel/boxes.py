"""Bisection: the ranges are cut into boxes, on each of which Arb's bounds settle the sequent."""

from collections import deque
from fractions import Fraction
from functools import reduce
from typing import Any

from flint import arb

from theory.numbers.balls import precision, to_fraction
from theory.proving.budget import Budget
from theory.proving.kernel.calculus import derivative, regular
from theory.proving.kernel.domains import domain
from theory.proving.kernel.intervals import LINE, Box, Interval, enclose_all, negated, plus, times
from theory.proving.kernel.sequents import Sequent, Step, require
from theory.proving.kernel.signs import BITS, known
from theory.proving.terms import FALSE, INEQUALITIES, Node, Term, all_of, walk

MAX_CUTS = 60  # of one variable's range, on the way to one box


def boxes(s: Sequent, budget: Budget) -> Step | dict[Term, Fraction]:
    """A step without premises, or a point at which the sequent is false."""
    with precision(BITS):
        return _Bisection(s, budget).run()


def _middle(interval: Interval) -> arb:
    lo, hi = interval
    if lo.is_finite() and hi.is_finite():
        return min(max(((lo + hi) / 2).mid(), lo), hi)
    if lo < 0 < hi:
        return arb(0)
    return (2 * lo + 1).upper() if lo.is_finite() else (2 * hi - 1).lower()


class _Bisection:
    def __init__(self, s: Sequent, budget: Budget) -> None:
        self.s, self.budget = s, budget
        self.given = all_of(*s.hypotheses)
        self.variables = s.variables
        self.known = known(s.hypotheses)
        self.nodes = walk(self.given, s.goal)
        self.safe = {each for each in self.nodes if self.known.evident(domain(each))}
        self.smooth, self.slopes = FALSE, {}
        if s.goal.op in INEQUALITIES:
            self.gap = s.goal.gap
            self.smooth = all_of(*(regular(self.gap, x, smooth=True) for x in s.goal.variables))
        if self.smooth is not FALSE:
            self.slopes = {x: derivative(self.gap, x) for x in s.goal.variables}
            self.slope_nodes = walk(self.smooth, *self.slopes.values())
            self.nodes = walk(self.given, s.goal, self.gap)

    def run(self) -> Step | dict[Term, Fraction]:
        start = {x: self.known.box.get(x, LINE) for x in self.variables}
        pending, count = deque([(start, dict.fromkeys(start, 0))]), 0
        while pending:
            box, cuts = pending.popleft()
            count += 1
            found = self._enclose(self.nodes, box, self.safe)
            if found[self.given] is False or found[self.s.goal] is True:
                continue
            centre = {x: _middle(each) for x, each in box.items()}
            there = self._enclose(self.nodes, {x: (c, c) for x, c in centre.items()})
            if there[self.given] is True and there[self.s.goal] is False:
                return {x: to_fraction(c) for x, c in centre.items()}
            errors = self._errors(box, centre)
            if errors and reduce(plus, errors.values(), there[self.gap])[0] > 0:
                continue
            require(box, "the constants are too close to tell apart")
            x = min(box, key=cuts.__getitem__)
            if errors and found[self.given] is True:
                x = max(errors, key=lambda y: (-errors[y][0], -cuts[y]))
            require(cuts[x] < MAX_CUTS, "the boxes have become too small")
            for half in (box[x][0], centre[x]), (centre[x], box[x][1]):
                pending.append((box | {x: half}, cuts | {x: cuts[x] + 1}))
        return Step(self.s, "boxes", (f"by interval arithmetic on {(count + 1) // 2} box(es)",))

    def _enclose(self, nodes: list[Any], box: Box, safe: Any = ()) -> dict[Node, Any]:
        self.budget.spend(10 + 5 * len(nodes))
        return enclose_all(nodes, box, safe)

    def _errors(self, box: Box, centre: dict[Term, arb]) -> dict[Term, Interval]:
        """How far each variable can move the gap from its value at the centre."""
        if not self.slopes:
            return {}
        found = self._enclose(self.slope_nodes, box)
        if found[self.smooth] is not True:
            return {}
        return {
            x: times(found[slope], plus(box[x], negated((centre[x], centre[x]))))
            for x, slope in self.slopes.items()
        }
