"""What is evident from hypotheses: the rules of signs, and the range of each variable."""

from fractions import Fraction
from functools import cached_property, lru_cache, reduce

from theory.numbers.balls import precision
from theory.proving.kernel.intervals import LINE, Interval, enclose, meet
from theory.proving.terms import (
    FALSE,
    INEQUALITIES,
    ONE,
    Condition,
    Term,
    split_coefficient,
    summands,
)

BITS = 64

Signs = frozenset[int]
ANY, POSITIVE, NONNEGATIVE = frozenset({-1, 0, 1}), frozenset({1}), frozenset({0, 1})
_ALLOWED = {"<": POSITIVE, "<=": NONNEGATIVE, "==": frozenset({0}), "!=": frozenset({-1, 1})}

Weights = frozenset[tuple[Term, Fraction]]


def _sign(x: Fraction) -> int:
    return (x > 0) - (x < 0)


@lru_cache(1 << 12)
def _affine(t: Term) -> tuple[Fraction, Weights, Fraction]:
    """(c, s, r) with t = c·(s − r). Terms that differ in scale and offset share the sum s."""
    weights = {rest: weight for weight, rest in map(split_coefficient, summands(t))}
    offset = weights.pop(ONE, Fraction(0))
    scale = weights[min(weights, key=id)] if weights else Fraction(1)
    return scale, frozenset((x, w / scale) for x, w in weights.items()), -offset / scale


def _product(a: Signs, b: Signs) -> Signs:
    return frozenset(x * y for x in a for y in b)


def _sum(a: Signs, b: Signs) -> Signs:
    return frozenset(z for x in a for y in b for z in (ANY if x * y < 0 else (x or y,)))


class Known:
    """Some hypotheses, indexed for quick questions."""

    def __init__(self, hypotheses: tuple[Condition, ...]) -> None:
        self.hypotheses = hypotheses
        self._signs: dict[Term, Signs] = {}
        self._stated: dict[Weights, list[tuple[Fraction, Signs]]] = {}  # the signs of s − r
        for each in hypotheses:
            if each.op in _ALLOWED:
                scale, key, root = _affine(each.gap)
                signs = _product(_ALLOWED[each.op], frozenset({_sign(scale)}))
                self._stated.setdefault(key, []).append((root, signs))

    @cached_property
    def box(self) -> dict[Term, Interval]:
        """The range of each variable that a hypothesis bounds by a constant."""
        box: dict[Term, Interval] = {}
        for each in self.hypotheses:
            if each.op in (*INEQUALITIES, "==") and len(each.variables) == 1:
                (x,), gap = each.variables, each.gap
                weight = next((w for w, t in map(split_coefficient, summands(gap)) if t is x), 0)
                if weight and not (end := x - gap / weight).variables:
                    with precision(BITS):
                        lo, hi = enclose(end, {})
                    if each.op != "==":
                        lo, hi = (lo, LINE[1]) if weight > 0 else (LINE[0], hi)
                    box[x] = meet(box.get(x, LINE), (lo, hi))
        return box

    def evident(self, goal: Condition) -> bool:
        if goal in self.hypotheses or FALSE in self.hypotheses:
            return True
        if goal.op in ("and", "or"):
            return (all if goal.op == "and" else any)(map(self.evident, goal.args))
        gap, allowed = goal.gap, _ALLOWED[goal.op]
        if self.signs(gap) <= allowed:
            return True
        with precision(BITS if goal.variables else 8 * BITS):
            return enclose(goal, self.box) is True

    def signs(self, t: Term) -> Signs:
        """The signs that a term may have."""
        if t.value is not None:
            return frozenset({_sign(t.value)})
        if t not in self._signs:
            found = self._structural(t)
            scale, key, root = _affine(t)
            for stated, signs in self._stated.get(key, ()):
                shifted = _sum(signs, frozenset({_sign(stated - root)}))
                found &= _product(shifted, frozenset({_sign(scale)}))
            self._signs[t] = found
        return self._signs[t]

    def _structural(self, t: Term) -> Signs:
        match t.op:
            case "add":
                return reduce(_sum, map(self.signs, t.args))
            case "mul":
                return reduce(_product, map(self.signs, t.args))
            case "exp" | "pi":
                return POSITIVE
            case "atan":
                return self.signs(t.args[0])
            case "abs":
                return frozenset(map(abs, self.signs(t.args[0])))
            case "log" if self.signs(t.args[0]) <= POSITIVE:
                return self.signs(t.args[0] - 1)
            case "pow" if t.data.denominator == 1:
                return frozenset(x ** (2 - t.data.numerator % 2) for x in self.signs(t.args[0]))
            case "pow" | "power" if t.op == "pow" or self.signs(t.args[0]) <= NONNEGATIVE:
                return POSITIVE if self.signs(t.args[0]) <= POSITIVE else NONNEGATIVE
        return ANY


known = lru_cache(64)(Known)
