"""Equivalent forms of an inequality, of which one may have a much simpler derivative."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from theory.proving.answers import Proof
from theory.proving.kernel import rules
from theory.proving.kernel.sequents import Sequent
from theory.proving.tactics.equations import coefficient, sides
from theory.proving.tactics.search import Search, Tactic, by
from theory.proving.tactics.tidying import functions, signed, tidy
from theory.proving.terms import (
    ONE,
    TRANSCENDENTAL,
    ZERO,
    Term,
    add,
    compare,
    factors,
    log,
    multiply,
    summands,
    walk,
)


class Form(NamedTuple):
    """A term with the sign of the goal's gap, and the way from the goal to a goal about it."""

    gap: Term
    through: "partial[Proof | None]"  # takes the tactic for that goal, and then is a tactic


def forms(search: Search, s: Sequent, written: Term | None) -> Iterator[Form]:
    """The gap itself, as it was written, with a logarithm alone, and in logarithms."""
    f, points = s.goal.gap, search.points(s)
    yield Form(f, partial(_scaled, f, ONE))
    divisors, splits = {}, {sides(f): None}
    if written is not None and written is not f:
        q = search.normaliser(s).quotient(f / written)
        divisors[q.whole()] = written
    for atom in functions(f):
        if atom.op in ("exp", "power"):
            free = add(*(each for each in summands(f) if atom not in walk(each)))
            splits[(-free, f - free) if points.sign(free) < 0 else (free - f, free)] = None
        elif (slope := coefficient(f, atom)) is not None and slope.variables:
            divisor = points.sign(slope) * slope
            divisors.setdefault(divisor, _divided(search, s, f, divisor))
    for divisor, gap in divisors.items():
        if divisor is not ZERO and divisor.variables and points.sign(divisor) > 0:
            yield Form(gap, partial(_scaled, gap, divisor))
    if any(each.op in ("exp", "power") for each in functions(f)):
        for left, right in dict.fromkeys((add(a), add(b)) for a, b in splits):
            if left is not ZERO and right is not ZERO and points.sign(left) > 0:
                gap = tidy(search.normaliser(s).expand(log(right) - log(left)))
                yield Form(gap, partial(_in_logarithms, left, right, gap))


def _groups(f: Term, ops: tuple[str, ...]) -> dict[Term, Term]:
    """The coefficient of each product of such functions."""
    groups: dict[Term, Term] = {}
    for each in summands(f):
        inside = [part for part in factors(each) if any(g.op in ops for g in functions(part))]
        key, rest = multiply(*inside), multiply(*(x for x in factors(each) if x not in inside))
        groups[key] = groups.get(key, ZERO) + rest
    return groups


def _divided(search: Search, s: Sequent, f: Term, divisor: Term) -> Term:
    """f / divisor, with the coefficient of each function in lowest terms."""
    if functions(divisor):
        return f / divisor
    groups = _groups(f, TRANSCENDENTAL)
    quotients = {key: search.normaliser(s).quotient(c / divisor) for key, c in groups.items()}
    return add(*(key * q.whole() for key, q in quotients.items()))


def logarithms(search: Search, s: Sequent) -> Proof | None:
    """A comparison of two products, one with an exponential, is simpler in logarithms."""
    groups, points = _groups(s.goal.gap, ("exp", "power")), search.points(s)
    parts = {points.sign(weight): weight * key for key, weight in groups.items()}
    plain = all(
        each is ONE or each.op in ("exp", "power") for key in groups for each in factors(key)
    )
    if len(groups) == 2 and set(parts) == {-1, 1} and plain and not functions(*groups.values()):
        left, right, normal = -parts[-1], parts[1], search.normaliser(s)
        gap = tidy(normal.expand(log(right) - log(left)))
        products = all(weight.op != "add" for weight in groups.values())
        fewer = len(functions(gap)) < len(functions(normal.expand(s.goal.gap)))
        if (products or fewer) and points.finite(gap):
            return _in_logarithms(left, right, gap, Search.prove, search, s)
    return None


def _scaled(gap: Term, divisor: Term, then: Tactic, search: Search, s: Sequent) -> Proof | None:
    if divisor is ONE:
        return then(search, s)
    op = s.goal.op
    return search.certify(s, [[(signed(op, divisor), 1), (signed(op, gap), 1)]], then)


def _in_logarithms(
    left: Term, right: Term, gap: Term, then: Tactic, search: Search, s: Sequent
) -> Proof | None:
    compared = compare(s.goal.op, left, right)

    def expanded(search: Search, s: Sequent) -> Proof | None:
        return search.certify(s, [[(signed(s.goal.op, gap), 1)]], then)

    return search.certify(s, [[(compared, 1)]], by(rules.logarithms, then=expanded))
