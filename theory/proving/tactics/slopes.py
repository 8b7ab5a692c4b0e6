"""Inequalities with exp, log and their like: find where the sides meet, and follow the slope.

A derivative is simpler than the function when the function is first put in the right form: with
a logarithm standing alone, or as the logarithm of a quotient. So each form is tried in each
variable, floats discard the hopeless ones, and the simplest derivatives are pursued.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from theory.proving.answers import Proof
from theory.proving.kernel import rules
from theory.proving.kernel.calculus import derivative, regular
from theory.proving.kernel.domains import defined
from theory.proving.kernel.sequents import Sequent, fresh
from theory.proving.kernel.solver import Values
from theory.proving.tactics.equations import bounds, isolated, zeros
from theory.proving.tactics.forms import forms
from theory.proving.tactics.ranges import invert
from theory.proving.tactics.samples import Points, generator, ranges
from theory.proving.tactics.search import Search, Tactic, by
from theory.proving.tactics.tidying import functions, size
from theory.proving.terms import (
    FALSE,
    ONE,
    ZERO,
    Condition,
    Term,
    substitute,
    term,
)

MAX_DERIVATIVES = 9
MAX_TRIED = 4  # of the moves from one goal


class Move(NamedTuple):
    cost: tuple[int, ...]  # how hard the goal that remains looks
    tactic: Tactic


def slopes(search: Search, s: Sequent, written: Term | None = None) -> Proof | None:
    """For a gap in normal form; `written` is a multiple of it as it was first met."""
    if search.derivatives >= MAX_DERIVATIVES:
        return None
    moves = [
        Move(move.cost, partial(form.through, move.tactic))
        for form in forms(search, s, written)
        for x in form.gap.variables
        if not x.integer and regular(form.gap, x, smooth=True) is not FALSE
        for move in _moves(search, s, form.gap, x)
    ]
    moves.sort(key=lambda move: move.cost)
    search.derivatives += 1
    try:
        return search.first(s, [move.tactic for move in moves[:MAX_TRIED]], 0.6)
    finally:
        search.derivatives -= 1


def _cost(search: Search, s: Sequent, t: Term, x: Term, extra: int) -> tuple[int, ...]:
    """How hard a derivative looks, by its factors whose signs are not evident.

    First comes the number of their functions, then whether x is also outside these, then size.
    """
    odd = [each for each, k in search.factored(s, t) if k % 2]
    hard = [y for y in odd if not any(rules.evident(s.asking(z >= 0)) for z in (y, -y))]
    count = max((len(functions(each)) for each in hard), default=0)
    inside = {each: fresh("f", x) for each in functions(*hard) if x in each.variables}
    mixed = bool(inside) and any(x in substitute(each, inside).variables for each in hard)
    return 0, count + extra, mixed, sum(map(size, hard))


def _moves(search: Search, s: Sequent, f: Term, x: Term) -> Iterator[Move]:
    search.budget.spend(120 * size(f))
    slope, ends = derivative(f, x), bounds(search, s, x)
    yield from _anchored(search, s, f, x, slope, ends)
    (lo, hi), sign = ranges(s.hypotheses, [x])[x], search.points(s).sign(slope)
    fading = (hi == np.inf and sign < 0) or (lo == -np.inf and sign > 0)
    if fading and x not in search.inverted:
        yield Move(_cost(search, s, slope, x, 1), partial(invert, x))
    if len(ends) >= 2:
        yield from _arched(search, s, f, x, derivative(slope, x), ends)


def _anchored(
    search: Search, s: Sequent, f: Term, x: Term, slope: Term, ends: list[Term]
) -> Iterator[Move]:
    """From a value of x at which f is least, or else a split of the range around one."""
    points = search.points(s)
    anchors = dict.fromkeys([*zeros(search, s, slope, x), *ends, *_landmarks(search, s, f, x)])
    here, value = points.column(x), points.values(f)
    near: list[Move] = []
    for anchor in anchors:
        there = points.values(anchor)
        start = points.moved({x: there})
        if x in anchor.variables or not start.finite(f) or start.refute(f >= 0):
            continue
        if (np.isfinite(value) & ~np.isfinite(there)).mean() > 0.2:
            continue
        wrong = _against(points, slope, x, there)
        touching = start.vanishes(f)
        if not wrong.any():
            at_start = 0 if touching else len(functions(substitute(f, {x: anchor})))
            cost = _cost(search, s, slope, x, at_start + 2 * len(functions(anchor)))
            move: Tactic = partial(_from_anchor, x, anchor)
            exists = search.holds(s, defined(anchor))
            yield Move(cost, move if exists else by(rules.cut, [defined(anchor)], then=move))
            return
        if anchor.value is not None and (touching or len(f.variables) == 1) and not near:
            near += _neighbourhood(search, s, x, anchor, (here - there)[wrong], touching)
    yield from near


def _arched(
    search: Search, s: Sequent, f: Term, x: Term, bend: Term, ends: list[Term]
) -> Iterator[Move]:
    """From the two ends of the range, if f is concave."""
    points = search.points(s)
    if points.refute(bend <= 0):
        return
    below = next((each for each in ends if not points.refute(each <= x)), None)
    above = next((each for each in ends if not points.refute(each >= x)), None)
    if below is not None and above is not None:
        values = [substitute(f, {x: end}) for end in (below, above)]
        if all(points.moved({x: points.values(end)}).finite(f) for end in (below, above)):
            cost = _cost(search, s, bend, x, 1 + len(functions(*values)))
            yield Move(cost, partial(_between, x, (below, above)))


def _against(points: Points, slope: Term, x: Term, start: np.ndarray) -> np.ndarray:
    """Where the slope leads down on the way from the start."""
    here = points.column(x)
    partway = start + (here - start) * generator(x).random(points.size)
    wrong = np.zeros(points.size, bool)
    for each in points, points.moved({x: partway}):
        wrong |= np.where(here > start, each.failures(slope >= 0), each.failures(slope <= 0))
    return wrong


def _landmarks(search: Search, s: Sequent, f: Term, x: Term) -> list[Term]:
    """Values of x at which the sides of an inequality often meet."""
    found: list[Term | None] = [ZERO, ONE, *(y for y in f.variables if y is not x)]
    logs: list[Term] = []
    for each in functions(f):
        if x in each.variables and each.op != "power":
            argument = each.args[0] - 1 if each.op == "log" else each.args[0]
            found.append(isolated(argument, x))
            logs += each.args if each.op == "log" else ()
    if len(logs) == 2:
        found.append(isolated(logs[0] - logs[1], x))
    return [each for each in [*found, term(-1), term(Fraction(1, 2)), term(2)] if each is not None]


def _neighbourhood(
    search: Search, s: Sequent, x: Term, anchor: Term, offsets: np.ndarray, touching: bool
) -> Iterator[Move]:
    """Cuts off the part of the range where the slope turns, if the sides meet at the anchor."""
    offset = offsets[np.abs(offsets).argmin()]
    inside = (
        not search.points(s).sign(x - anchor)
        or search.holds(s, x >= anchor)
        or search.holds(s, x <= anchor)
    )
    reach = np.abs(search.points(s).column(x) - float(anchor.data)).min()
    if touching and inside and abs(offset) > max(1e-2, 8 * reach):
        step = Fraction(2) ** int(np.floor(np.log2(abs(offset) * 0.8)))
        border = anchor + (step if offset > 0 else -step)
        yield Move((1, 0, 0), by(rules.cases, x <= border if offset > 0 else x >= border))


def _kept(search: Search, s: Sequent, x: Term, lo: Term, hi: Term) -> list[Condition]:
    """What is known of each point between two values of x."""
    t = fresh(x.name, s.goal, *s.hypotheses, lo, hi, x)
    inside = s.asking(s.goal, lo < t, t < hi)
    between = [end < x if end is lo else x < end for end in (lo, hi) if end is not x]
    candidates = [*between, *(c for c in s.hypotheses if c.op != "or" or x not in c.variables)]
    return [each for each in candidates if search.holds(inside, substitute(each, {x: t}))]


def _from_anchor(x: Term, anchor: Term, search: Search, s: Sequent) -> Proof | None:
    def side(rising: bool, search: Search, s: Sequent) -> Proof | None:
        start = substitute(s.goal.gap, {x: anchor})
        strict = s.goal.op == "<" and search.points(s).vanishes(start)
        kept = _kept(search, s, x, *((anchor, x) if rising else (x, anchor)))
        step = rules.monotone(s, x, anchor, kept, rising=rising, strict=strict)
        return search.along(step, [], nearer)

    def nearer(values: Values) -> Iterator[Values]:
        """Where the slope leads down, the goal may fail on the way from the anchor."""
        yield values
        if (start := substitute(anchor, values).value) is not None:
            yield from (values | {x: start + (values[x] - start) / 8**k} for k in (1, 2, 4))

    for rising in True, False:
        test = x >= anchor if rising else x <= anchor
        if not search.points(s).refute(test) and search.prove(s.asking(test)):
            return side(rising, search, s)
    return search.along(rules.cases(s, x >= anchor), [partial(side, True), partial(side, False)])


def _between(x: Term, ends: tuple[Term, Term], search: Search, s: Sequent) -> Proof | None:
    return search.follow(rules.concave(s, x, ends, _kept(search, s, x, *ends)))
