"""Inequalities between polynomials, quotients and roots."""

from fractions import Fraction
from functools import partial

import numpy as np

from theory.proving.answers import Proof
from theory.proving.kernel import rules
from theory.proving.kernel.calculus import derivative
from theory.proving.kernel.differences import differences
from theory.proving.kernel.sequents import Sequent, sequent
from theory.proving.tactics.cones import (
    degree,
    homogenise,
    in_orthant,
    squares,
    straighten,
    without_roots,
)
from theory.proving.tactics.equations import sides
from theory.proving.tactics.factoring import factor
from theory.proving.tactics.roots import bound_roots, roots
from theory.proving.tactics.search import Search, Tactic, by
from theory.proving.tactics.tidying import signed, size
from theory.proving.terms import (
    ZERO,
    Term,
    add,
    all_of,
    compare,
    factors,
    is_root,
    multiply,
    real,
    substitute,
    summands,
    walk,
)

_POLYNOMIAL = ("add", "mul", "pow", "variable")


def algebraic(search: Search, s: Sequent) -> Proof | None:
    if not s.goal.variables:
        return factor(search, s, _polynomial)
    return squares(search, s, partial(straighten, then=_straightened))


def _straightened(search: Search, s: Sequent) -> Proof | None:
    if in_orthant(search, s):
        return homogenise(search, s, partial(without_roots, then=_quotient))
    return _quotient(search, s)


def _quotient(search: Search, s: Sequent) -> Proof | None:
    factored: Tactic = partial(factor, then=_polynomial)
    if not roots(s.goal):
        return factored(search, s)
    bounded: Tactic = partial(bound_roots, then=factored)
    q = search.normaliser(s).expand(s.goal.gap)
    if not roots(q):
        return factored(search, s)
    few = len({each.args[0] for each in roots(q) if each.args[0].op != "variable"}) <= 2
    return search.first(s, [factored, bounded] if few else [bounded, factored], 0.7)


def _polynomial(search: Search, s: Sequent) -> Proof | None:
    """For a gap that is multiplied out."""
    radicals = [each for each in walk(s.goal) if is_root(each)]
    compound = [each for each in radicals if each.args[0].op != "variable"]
    if compound:
        return search.first(s, [partial(_isolate, compound[-1].args[0]), _patiently], 0.7)
    if s.goal.op == "<":
        return search.first(s, [_with_room, _patiently], 0.7)
    tactics: list[Tactic] = [_discriminant]
    if in_orthant(search, s):
        tactics += [
            _by_coefficients,
            partial(_differences, weighted=False),
            partial(_differences, weighted=True),
        ]
    else:
        tactics += [_by_signs]
    return search.first(s, tactics, 0.25) or search.first(s, [_on_a_slice, _patiently], 0.6)


def _by_coefficients(search: Search, s: Sequent) -> Proof | None:
    """A form in all variables but one, in which each power of that one has a positive factor."""
    f = s.goal.gap
    for x in f.variables if degree(f) is None and len(f.variables) > 2 else ():
        parts: dict[Term, list[Term]] = {}
        search.budget.spend(30 * size(f))
        for each in summands(f):
            power = multiply(*(part for part in factors(each) if x in part.variables))
            parts.setdefault(power, []).append(substitute(each, {x: 1}))
        weights = {power: add(*each) for power, each in parts.items()}
        if all(degree(c) is not None and search.points(s).sign(c) > 0 for c in weights.values()):
            return search.certify(
                s, [[(signed("<=", t), 1) for t in pair] for pair in weights.items()]
            )
    return None


def _differences(search: Search, s: Sequent, *, weighted: bool) -> Proof | None:
    return search.follow(differences(s, search.guess(s), search.budget, weighted=weighted))


def _patiently(search: Search, s: Sequent) -> Proof | None:
    return search.by_solver(s, search.budget.left / 3)


def _discriminant(search: Search, s: Sequent) -> Proof | None:
    """A quadratic in one variable that has no two roots."""
    f, points = s.goal.gap, search.points(s)
    x, a, b, c = map(real, "xabc")
    lemma = sequent([a >= 0, c >= 0, b**2 <= 4 * a * c], a * x**2 + b * x + c >= 0)
    for y in f.variables if len(f.variables) > 2 and size(f) < 400 else ():
        if any(
            y in each.variables for each in walk(f) if each.op not in _POLYNOMIAL or is_root(each)
        ):
            continue
        search.budget.spend(40 * size(f))
        slope = derivative(f, y)
        values = {
            x: y,
            a: derivative(slope, y) / 2,
            b: substitute(slope, {y: 0}),
            c: substitute(f, {y: 0}),
        }
        needs = substitute(all_of(*lemma.hypotheses), values)
        if y not in values[a].variables and values[a] is not ZERO and not points.refute(needs):
            quadratic = substitute(lemma.goal, values)
            return search.certify(s, [[(quadratic, 1)]], by(rules.instance, lemma, values))
    return None


def _by_signs(search: Search, s: Sequent) -> Proof | None:
    """Cases on the sign of a variable, to get into an orthant."""
    for x in s.goal.variables:
        if not search.points(s).sign(x):
            return search.follow(rules.cases(s, x >= 0))
    return None


def _isolate(base: Term, search: Search, s: Sequent) -> Proof | None:
    """Puts the terms with a root on one side, and raises both sides to its index."""
    f, points = s.goal.gap, search.points(s)
    own = [each for each in roots(f) + [x for x in walk(f) if is_root(x)] if each.args[0] is base]
    if len(set(own)) > 1:
        return None
    free = substitute(f, {own[0]: 0})
    if free is ZERO:
        return None
    signs = points.sign(free), points.sign(f - free)
    if signs == (1, 1):
        return search.certify(s, [[(signed("<=", free), 1)], [(signed(s.goal.op, f - free), 1)]])
    if 1 not in signs:
        return search.follow(rules.cases(s, free >= 0)) if not signs[0] else None
    left, right = (free - f, free) if signs[0] > 0 else (-free, f - free)
    if 0 in signs:
        return search.follow(rules.cases(s, left >= 0))
    raised = by(rules.powers, own[0].data.denominator, then=partial(factor, then=_polynomial))
    return search.certify(s, [[(compare(s.goal.op, left, right), 1)]], raised)


def _with_room(search: Search, s: Sequent) -> Proof | None:
    """A strict inequality, from a weak one in which the larger side has been made smaller."""
    f, points = s.goal.gap, search.points(s)
    positive = sides(f)[1]
    for part in positive, *summands(positive)[:1]:
        room = np.nanmin(points.values(f) / points.values(part), initial=1)
        if room > 1e-6 and search.holds(s, part > 0):
            spare = part * Fraction(2) ** int(np.log2(room) - 6)
            weak = [[(signed("<", spare), 1)], [(signed("<=", f - spare), 1)]]
            return search.certify(s, weak, _polynomial)
    return None


def _on_a_slice(search: Search, s: Sequent) -> Proof | None:
    """A form has its sign where its last variable is 1, which leaves z3 one variable fewer."""
    f = s.goal.gap
    k = degree(f)
    if k is None or len(f.variables) < 2 or not in_orthant(search, s):
        return None
    *others, last = f.variables
    if not search.holds(s, last > 0):
        return search.follow(rules.cases(s, last > 0))
    sliced = signed(s.goal.op, substitute(f, {last: 1}))
    lemma = Sequent(tuple(x > 0 if search.holds(s, x > 0) else x >= 0 for x in others), sliced)
    values = {x: x / last for x in others}
    by_lemma = by(
        rules.instance,
        lemma,
        values,
        then=lambda search, s: search.by_solver(s, search.budget.left / 2),
    )
    return search.certify(s, [[(last > 0, int(k)), (substitute(sliced, values), 1)]], by_lemma)
