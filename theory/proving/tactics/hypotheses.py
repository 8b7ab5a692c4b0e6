"""Tactics for a goal that follows from hypotheses about the same functions."""

from theory.proving.answers import Proof
from theory.proving.kernel import rules
from theory.proving.kernel.sequents import Sequent
from theory.proving.tactics.equations import coefficient
from theory.proving.tactics.logic import identity
from theory.proving.tactics.search import Search, only
from theory.proving.tactics.tidying import functions, signed
from theory.proving.terms import (
    INEQUALITIES,
    TRANSCENDENTAL,
    equal,
    is_root,
    log,
    walk,
)

MAX_LAWS = 24


def with_facts(search: Search, s: Sequent, work: float = 15_000) -> Proof | None:
    """z3, told more about exp and log."""
    return search.by_solver(s, work, facts=1) or search.by_solver(s, work, facts=2)


def with_laws(search: Search, s: Sequent) -> Proof | None:
    """z3, told each function's normal form, and the logarithm of each comparison of powers."""
    points, normal = search.points(s), search.normaliser(s)
    values = [each for each in walk(s.goal, *s.hypotheses) if each.op in TRANSCENDENTAL]
    for each in (*s.hypotheses, s.goal):
        if each.op in (*INEQUALITIES, "==") and any(
            f.op in ("exp", "power") for f in functions(each)
        ):
            values += (log(side) for side in each.args if points.sign(side) > 0 and side.value != 0)
    laws = [equal(each, normal.expand(each)) for each in dict.fromkeys(values)][:MAX_LAWS]
    proofs = {}
    for law in laws:
        if law.op == "==" and (proof := search.first(s.asking(law), [identity], 0.1)):
            proofs[law] = proof
    step = rules.cut(s, list(proofs))
    ways = [lambda _, premise: proofs[premise.goal]] * (len(step.premises) - 1)
    return search.along(step, [*ways, _patiently])


def _patiently(search: Search, s: Sequent) -> Proof | None:
    work = min(60_000, search.budget.left / 4)
    return (
        search.by_solver(s, work, engine="smt", facts=1)
        or with_facts(search, s, work)
        or search.by_solver(s, work, engine="smt", facts=2)
    )


def subtract(search: Search, s: Sequent) -> Proof | None:
    """Takes from the gap that multiple of a hypothesis which cancels a variable or a function."""
    f, points = s.goal.gap, search.points(s)
    for each in reversed(s.hypotheses):
        if each.op not in INEQUALITIES or not (functions(each) or any(map(is_root, walk(each)))):
            continue
        shared = [x for x in walk(each) if x.op == "variable" or x.op in TRANSCENDENTAL]
        for part in shared[::-1]:
            ours, theirs = coefficient(f, part), coefficient(each.gap, part)
            if ours is None or theirs is None:
                continue
            weight = ours / theirs
            rest = search.normaliser(s).expand(f - weight * each.gap)
            if points.sign(weight) > 0 and not points.refute(rest >= 0):
                strict = s.goal.op == "<" and each.op == "<"
                used = [(signed("<" if strict else "<=", weight), 1), (each, 1)]
                left = signed("<=" if strict else s.goal.op, rest)
                others = only([other for other in s.hypotheses if other is not each])
                with search.budget.at_most(search.budget.left / 2):
                    if proof := search.certify(s, [used, [(left, 1)]], others):
                        return proof
                break
    return None
