"""Bisection, for sides that stay apart, and changes of variable that suit exp and log."""

from fractions import Fraction
from functools import partial
from itertools import islice

import numpy as np

from theory.proving.answers import Proof
from theory.proving.kernel import rules
from theory.proving.kernel.boxes import boxes
from theory.proving.kernel.calculus import derivative, regular
from theory.proving.kernel.domains import defined
from theory.proving.kernel.sequents import Sequent, fresh
from theory.proving.tactics.equations import zeros
from theory.proving.tactics.factoring import factor
from theory.proving.tactics.samples import ranges
from theory.proving.tactics.search import Search
from theory.proving.tactics.tidying import functions
from theory.proving.terms import FALSE, Term, exp, log, substitute

MAX_GENERALISED = 4  # terms that are tried
MAX_BISECTED = 4  # variables


def bisect(search: Search, s: Sequent) -> Proof | None:
    if len(s.goal.variables) > MAX_BISECTED:
        return None
    inside = set(s.goal.variables)
    kept = tuple(each for each in s.hypotheses if inside.issuperset(each.variables))
    answer = boxes(Sequent(kept, s.goal), search.budget)
    if isinstance(answer, dict):
        answer = dict.fromkeys(s.variables, Fraction(0)) | answer
    return search.settle(s, answer)


def sparingly(search: Search, s: Sequent) -> Proof | None:
    """Bisection, for a goal that may be a dead end."""
    with search.budget.at_most(30_000 * len(s.goal.variables) + 5_000):
        return bisect(search, s)
    return None


def briefly(search: Search, s: Sequent) -> Proof | None:
    """Bisection, where the range is bounded and the samples show room between the sides."""
    points, xs = search.points(s), s.goal.variables
    if not np.isfinite(list(ranges(s.hypotheses, xs).values())).all() or not points.size:
        return None
    gaps = points.values(s.goal.gap)
    if np.nanmin(gaps, initial=np.inf) > 1e-9 * np.nanmax(gaps, initial=0):
        return sparingly(search, s)
    return None


def tails(search: Search, s: Sequent) -> Proof | None:
    """In one variable, parts a far stretch, where the slope no longer turns, from the rest."""
    f = s.goal.gap
    if len(f.variables) != 1 or regular(f, f.variables[0], smooth=True) is FALSE:
        return None
    ((x, (lo, hi)),) = ranges(s.hypotheses, f.variables).items()
    points, slope = search.points(s), derivative(f, x)
    for side, near, far in (1, lo, hi), (-1, hi, lo):
        if np.isinf(far):
            outwards = side * points.column(x)
            turns = min(
                outwards[points.failures(sign * slope >= 0)].max(initial=0) for sign in (1, -1)
            )
            border = 2 ** int(np.ceil(np.log2(max(1, 1.2 * turns))))
            if border > side * near and border < 2**12:
                return search.follow(rules.cases(s, x <= border if side > 0 else x >= -border))
    return None


def reparametrise(search: Search, s: Sequent) -> Proof | None:
    return search.first(s, [partial(invert, x) for x in s.goal.variables], 0.6)


def invert(x: Term, search: Search, s: Sequent) -> Proof | None:
    """Brings infinity to 0, where the sides may meet, by u = 1/x or u = exp(∓x)."""
    lo, hi = ranges(s.hypotheses, [x])[x]
    inside = [each for each in functions(s.goal) if x in each.variables]
    if x in search.inverted or x.integer or not inside or np.isfinite([lo, hi]).all():
        return None
    u = fresh("u", *s.variables)
    exps = {each: fresh("e", s.goal) for each in inside if each.op == "exp"}
    if x not in substitute(s.goal, exps).variables:
        side, end = (1, hi) if np.isinf(lo) else (-1, lo)
        old, new = side * log(u), exp(side * x)
    elif search.holds(s, x > 0):
        old, new, end = 1 / u, 1 / x, lo or np.inf
    else:
        return None
    search.inverted.add(u)
    bounds = [u <= substitute(new, {x: Fraction(end)})] if np.isfinite(end) else []
    return search.change(s, {x: old}, {u: new}, [u > 0, *bounds])


def generalise(search: Search, s: Sequent) -> Proof | None:
    """Takes a function's argument, or a variable's share of it, as a variable.

    That is done only if it leaves the goal one variable fewer.
    """
    u = fresh("t", *s.variables)
    arguments = dict.fromkeys(each.args[0] for each in functions(s.goal))
    wide = [each for each in arguments if len(each.variables) > 1]
    shares = [t.args[0] / t for t in wide if t.op == "add" and t.args == t.variables]
    for part in (*shares, *wide)[:MAX_GENERALISED]:
        values = ((x, value) for x in part.variables for value in zeros(search, s, part - u, x))
        usable = (
            pair for pair in values if search.holds(s, defined(substitute(pair[1], {u: part})))
        )
        for x, value in islice(usable, 1):
            known = [
                defined(value),
                *(c for c in (u > 0, u < 1) if search.holds(s, substitute(c, {u: part}))),
            ]
            changed = rules.change(s, {x: value}, {u: part}, known).premises[-1]
            factors = search.factored(changed, changed.goal.gap)
            left = {y for each, _ in factors if functions(each) for y in each.variables}
            if len(left) < len(s.goal.variables) and not x.integer:
                return search.change(
                    s, {x: value}, {u: part}, known, partial(factor, then=Search.prove)
                )
    return None


def abstract(search: Search, s: Sequent) -> Proof | None:
    """Takes each exponential and logarithm as a variable, where only their signs seem to matter."""
    expanded = {each: search.normaliser(s).expand(each) for each in functions(s.goal)}
    us: dict[Term, Term] = {}
    for atom in functions(*expanded.values()):
        us[atom] = fresh("y", *s.variables, *us.values())
    old = {each: substitute(t, us) for each, t in expanded.items()}
    signs = (c for atom in us for c in (atom > 0, atom >= 0, atom <= 0))
    known = [substitute(c, us) for c in signs if rules.evident(s.asking(c))]
    step = rules.change(s, old, {u: atom for atom, u in us.items()}, known)
    general = step.premises[-1]
    points = search.points(general)
    if functions(general.goal) or not points.size or points.refute(general.goal):
        return None
    return search.follow(step)
