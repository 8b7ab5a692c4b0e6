"""Tactics for integers and floors."""

import math
from functools import partial

from theory.proving.answers import Proof
from theory.proving.kernel import rules
from theory.proving.kernel.sequents import Sequent, fresh
from theory.proving.tactics.samples import ranges
from theory.proving.tactics.search import Search, by
from theory.proving.terms import (
    Term,
    add,
    equal,
    floor,
    split_coefficient,
    substitute,
    summands,
    term,
    walk,
)

MAX_ENUMERATED = 12  # the most values, or remainders, of an integer that are taken one by one


def relax(search: Search, s: Sequent) -> Proof | None:
    """Lets the integers and floors be real numbers."""
    nodes = walk(s.goal, *s.hypotheses)
    whole = [
        each for each in nodes if each.op == "floor" or (each.op == "variable" and each.integer)
    ]
    if not whole:
        return None
    tight = [each.gap >= 1 for each in s.hypotheses if each.op == "<" and each.gap.integer]
    for each in whole:
        if each.op == "floor":
            tight += [each <= each.args[0], each.args[0] < each + 1]
        signs = [each >= 1, each >= 0, each <= 0]
        tight += [sign for sign in signs if search.holds(s, sign)][:1]
    old: dict[Term, Term] = {}
    for each in whole:
        old[each] = fresh(each.name if each.op == "variable" else "k", *s.variables, *old.values())
    new = {u: each for each, u in old.items()}
    return search.change(s, old, new, [substitute(each, old) for each in tight])


def least_apart(search: Search, s: Sequent) -> Proof | None:
    """Takes the least value of an integer apart, where the goal fails between its small values."""
    whole = [x for x in s.goal.variables if x.integer]
    for x, (lo, hi) in ranges(s.hypotheses, whole).items():
        if math.isfinite(lo) and (hi - lo <= MAX_ENUMERATED or abs(lo) < MAX_ENUMERATED // 2):
            least = math.ceil(lo) + search.holds(s, x > math.ceil(lo))
            ways = by(rules.change, {x: term(least)}, {}), by(rules.cut, [x >= least + 1])
            return search.along(rules.cases(s, x <= least), ways)
    return None


def residues(search: Search, s: Sequent) -> Proof | None:
    """Cases on an integer's remainder, where a polynomial in it is divided by a constant."""
    for each in walk(s.goal):
        if each.op != "floor" or not all(x.integer for x in each.variables):
            continue
        parts = [split_coefficient(part) for part in summands(add(each.args[0]))]
        modulus = math.lcm(*(weight.denominator for weight, _ in parts))
        if all(rest.integer for _, rest in parts) and modulus <= MAX_ENUMERATED:
            x = next((x for x in each.variables if x not in search.derived), None)
            if x is not None:
                return _remainders(x, modulus, 0, search, s)
    return None


def _remainders(x: Term, modulus: int, least: int, search: Search, s: Sequent) -> Proof | None:
    q = fresh("q", *s.variables, integer=True)
    search.derived.add(q)

    def written(search: Search, s: Sequent) -> Proof | None:
        return search.change(s, {x: modulus * q + least}, {q: x // modulus}, then=_whole_parts)

    if least == modulus - 1:
        return written(search, s)
    others = partial(_remainders, x, modulus, least + 1)
    return search.along(rules.cases(s, equal(x % modulus, least)), [written, others])


def _whole_parts(search: Search, s: Sequent) -> Proof | None:
    """Multiplies out what is under each floor, and takes the integers out."""
    values = {}
    for each in walk(s.goal):
        if each.op == "floor":
            q = search.normaliser(s).quotient(each.args[0])
            parts = summands(q.whole())
            whole = add(*(part for part in parts if part.integer))
            values[each] = whole + floor(add(*parts) - whole)
    return search.change(s, values, {})
