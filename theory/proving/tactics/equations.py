"""Guesses at where a term is 0, as expressions for one of its variables."""

import numpy as np

from theory.proving.kernel.calculus import derivative, regular
from theory.proving.kernel.sequents import Sequent, fresh
from theory.proving.tactics.search import Search
from theory.proving.tactics.tidying import size
from theory.proving.terms import (
    FALSE,
    INEQUALITIES,
    ZERO,
    Term,
    add,
    exp,
    log,
    split_coefficient,
    substitute,
    summands,
    walk,
)


def coefficient(t: Term, part: Term) -> Term | None:
    """The c with t = c·part + d, if neither c nor d contains the part."""
    u = fresh("u", t)
    general = substitute(t, {part: u})
    if regular(general, u, smooth=False) is FALSE:
        return None
    slope = derivative(general, u)
    return None if slope is ZERO or u in slope.variables else slope


def isolated(t: Term, part: Term) -> Term | None:
    """The value of the part at which t is 0, if t is linear in it."""
    slope = coefficient(t, part)
    return None if slope is None else -substitute(t, {part: 0}) / slope


def sides(t: Term) -> tuple[Term, Term]:
    """The terms a and b with t = b − a, each without negative coefficients."""
    positive = add(*(each for each in summands(t) if split_coefficient(each)[0] > 0))
    return positive - t, positive


def zeros(search: Search, s: Sequent, t: Term, x: Term, depth: int = 3) -> list[Term]:
    if x not in t.variables or not depth:
        return []
    search.budget.spend(25 * size(t))
    if (value := isolated(t, x)) is not None:
        return [value]
    factors = [each for each, k in search.factored(s, t) if k > 0 and x in each.variables]
    return [value for each in factors for value in _zeros(search, s, each, x, depth - 1)]


def _zeros(search: Search, s: Sequent, t: Term, x: Term, depth: int) -> list[Term]:
    for part in walk(t):
        if x not in part.variables or part.op not in ("variable", "exp", "log", "pow"):
            continue
        search.budget.spend(25 * size(t))
        value = isolated(t, part)
        if value is None or x in value.variables:
            continue
        if part is x:
            return [value]
        if value is ZERO and part.op == "exp":
            return []
        inverse = (
            exp(value)
            if part.op == "log"
            else log(value)
            if part.op == "exp"
            else value ** (1 / part.data)
        )
        return zeros(search, s, part.args[0] - inverse, x, depth)
    left, right = sides(t)
    if len(summands(t)) == 2 and left is not ZERO and right is not ZERO:
        return zeros(search, s, log(right) - log(left), x, depth)
    return []


def bounds(search: Search, s: Sequent, x: Term) -> list[Term]:
    """The values of x at which a hypothesis becomes tight, the nearest first."""
    points = search.points(s)
    gaps = [each.gap for each in s.hypotheses if each.op in INEQUALITIES and x in each.variables]
    found = dict.fromkeys(end for gap in gaps for end in zeros(search, s, gap, x))
    distance = {end: np.abs(points.values(end) - points.column(x)) for end in found}
    usual = {end: np.median(each) if points.size else 0 for end, each in distance.items()}
    return sorted((end for end in found if np.isfinite(usual[end])), key=usual.__getitem__)
