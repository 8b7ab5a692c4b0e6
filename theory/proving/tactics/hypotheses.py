"""Tactics for a goal that follows from hypotheses about the same functions."""

from collections.abc import Container
from itertools import islice

from theory.proving.answers import Proof
from theory.proving.kernel import rules
from theory.proving.kernel.sequents import Sequent, sequent
from theory.proving.tactics.equations import coefficient
from theory.proving.tactics.logic import identity
from theory.proving.tactics.search import Search, Tactic, by, only
from theory.proving.tactics.tidying import functions, signed
from theory.proving.terms import (
    INEQUALITIES,
    TRANSCENDENTAL,
    ZERO,
    Condition,
    compare,
    equal,
    is_root,
    log,
    real,
    substitute,
    walk,
)

MAX_LAWS = 24


def plain(s: Sequent) -> Sequent:
    """Without the hypotheses that hold a function."""
    return Sequent(tuple(each for each in s.hypotheses if not functions(each)), s.goal)


def unaided(search: Search, s: Sequent) -> Proof | None:
    """Those hypotheses make sampling and z3 much harder, and the goal may not need them."""
    return search.prove(plain(s))


def with_facts(search: Search, s: Sequent, work: float = 15_000) -> Proof | None:
    """z3, told more about exp and log."""
    return search.by_solver(s, work, facts=1) or search.by_solver(s, work, facts=2)


def _positive_sides(search: Search, s: Sequent, condition: Condition) -> bool:
    if condition.op not in (*INEQUALITIES, "==") or ZERO in condition.args:
        return False
    plausible = not any(search.points(s).refute(side > 0) for side in condition.args)
    return plausible and all(search.holds(s, side > 0) for side in condition.args)


def _knowing(
    lemmas: dict[Condition, Tactic], then: Tactic, search: Search, s: Sequent
) -> Proof | None:
    """Goes on with those of the lemmas that their tactics prove."""
    proofs = {}
    for lemma, tactic in islice(lemmas.items(), MAX_LAWS):
        if lemma.op != "and" and (proof := search.first(s.asking(lemma), [tactic], 0.1)):
            proofs[lemma] = proof
    step = rules.cut(s, list(proofs))
    ways = [lambda _, premise: proofs[premise.goal]] * (len(step.premises) - 1)
    return search.along(step, [*ways, then])


def _laws(search: Search, s: Sequent, ops: Container[str]) -> dict[Condition, Tactic]:
    """That each value of these functions equals its normal form."""
    values = (each for each in walk(s.goal, *s.hypotheses) if each.op in ops)
    return {equal(each, search.normaliser(s).expand(each)): identity for each in values}


def with_laws(search: Search, s: Sequent) -> Proof | None:
    """z3, told each function's normal form."""
    return _knowing(_laws(search, s, TRANSCENDENTAL), _patiently, search, s)


def in_logarithms(search: Search, s: Sequent) -> Proof | None:
    """z3, told the logarithm of each comparison of positive terms, in which products are sums."""
    if any(each.op in ("exp", "power") for each in functions(s.goal)):
        if s.goal.op in INEQUALITIES and _positive_sides(search, s, s.goal):
            return search.follow(rules.logarithms(s), _from_logarithms)
        return None
    return _from_logarithms(search, s)


def _from_logarithms(search: Search, s: Sequent) -> Proof | None:
    a, b = real("a"), real("b")
    lemmas: dict[Condition, Tactic] = {}
    for each in reversed(s.hypotheses):
        if _positive_sides(search, s, each):
            rising = sequent([a > 0, compare(each.op, a, b)], compare(each.op, log(a), log(b)))
            values = dict(zip((a, b), each.args, strict=True))
            lemmas[substitute(rising.goal, values)] = by(
                rules.instance, rising, values, then=with_facts
            )

    def finish(search: Search, s: Sequent) -> Proof | None:
        return search.by_solver(s, 20_000, engine="smt") or search.by_solver(s, 20_000)

    def expanded(search: Search, s: Sequent) -> Proof | None:
        return _knowing(_laws(search, s, ["log"]), finish, search, s)

    return _knowing(lemmas, expanded, search, s)


def _patiently(search: Search, s: Sequent) -> Proof | None:
    work = min(60_000, search.budget.left / 4)
    return (
        search.by_solver(s, work, engine="smt", facts=1)
        or with_facts(search, s, work)
        or search.by_solver(s, work, engine="smt", facts=2)
    )


def subtract(search: Search, s: Sequent) -> Proof | None:
    """Takes from the gap that multiple of a hypothesis which cancels a variable or a function."""
    if s.goal.op not in INEQUALITIES:
        return None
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
