"""Tactics that bring a sequent to one smooth inequality between real numbers."""

from functools import partial
from itertools import islice, product

from theory.proving.answers import Proof
from theory.proving.kernel import rules
from theory.proving.kernel.domains import defined
from theory.proving.kernel.sequents import Sequent, fresh, sequent
from theory.proving.tactics.equations import bounds, zeros
from theory.proving.tactics.search import Search, Tactic, by, only, without
from theory.proving.tactics.tidying import functions, size
from theory.proving.terms import (
    FALSE,
    TRUE,
    ZERO,
    Condition,
    Node,
    Term,
    all_of,
    any_of,
    branches,
    compare,
    equal,
    if_else,
    split_coefficient,
    substitute,
    walk,
)


def connective(search: Search, s: Sequent) -> Proof | None:
    """For a goal that is no inequality."""
    match s.goal.op:
        case "and":
            return search.follow(rules.both(s))
        case "or" if s.goal is not FALSE:
            parts = sorted(s.goal.args, key=lambda each: -len(walk(each)))
            return search.first(s, [by(rules.either, each) for each in parts], 0.6)
        case "or":
            wrong = sorted(s.hypotheses, key=lambda each: -len(walk(each)))[:3]
            return search.first(s, [partial(_contradict, each) for each in wrong], 0.5)
        case "==":
            return search.first(s, [identity, by(rules.antisymmetry)])
    gap = s.goal.gap
    if sign := search.points(s).sign(gap):
        return search.follow(rules.cut(s, [sign * gap > 0]))
    if factors := [each for each, _ in search.factored(s, gap) if each not in (gap, -gap)]:
        rest = rules.cut(s, [~equal(each, 0) for each in factors])
        return search.follow(rest, lambda _, s: search.by_solver(s, 20_000, facts=1))
    return None


def _contradict(hypothesis: Condition, search: Search, s: Sequent) -> Proof | None:
    step = rules.cut(s, [~hypothesis])
    denial = search.prove(Sequent(_without(s, hypothesis), ~hypothesis))
    return denial and search.along(step, [lambda *_: denial])


def identity(search: Search, s: Sequent) -> Proof | None:
    return search.follow(rules.identity(s, search.guess(s), search.budget))


def _first_test(*nodes: Node) -> Condition | None:
    """The condition of an innermost min, max, abs or if."""
    return next((choice[0] for each in walk(*nodes) if (choice := branches(each))), None)


def piecewise(search: Search, s: Sequent) -> Proof | None:
    """Two cases. One whose goal seems to hold everywhere is first tried without its condition."""
    test = _first_test(s.goal)
    if test is None:
        return None

    def case(search: Search, premise: Sequent) -> Proof | None:
        general = s.asking(premise.goal)
        if functions(premise.goal) and not search.quickly(premise):
            points = search.points(s)
            if points.size and not points.refute(defined(premise.goal) & premise.goal):
                return search.first(premise, [only(general.hypotheses), Search.prove], 0.6)
        return search.prove(premise)

    step = rules.cases(s, test)
    plain = _first_test(*s.hypotheses) is None
    return search.along(step, [case, case] if plain else [])


def beyond(search: Search, s: Sequent) -> Proof | None:
    """Takes any number beyond the arguments of a long min or max in its place."""
    for each in reversed(walk(s.goal)):
        if each.op in ("min", "max") and each.args[0].op == each.op:
            u = fresh("M", *s.variables)
            bounds = [x <= u if each.op == "max" else u <= x for x in _arguments(each, each.op)]
            general = sequent([*s.hypotheses, *bounds], substitute(s.goal, {each: u}))
            if search.points(general).size and not search.points(general).refute(general.goal):
                return search.change(s, {each: u}, {u: each}, bounds)
            break
    return None


def _arguments(t: Term, op: str) -> list[Term]:
    return [x for arg in t.args for x in _arguments(arg, op)] if t.op == op else [t]


def alternatives(search: Search, s: Sequent) -> Proof | None:
    """Cases for a hypothesis that is piecewise, a disjunction, or excludes a point."""
    test = _first_test(*s.hypotheses)
    if test is not None:
        return search.follow(rules.cases(s, test))
    for each in s.hypotheses:
        others = [other for other in s.hypotheses if other is not each]
        if each.op == "or" and each is not FALSE:
            if search.holds(Sequent(tuple(others), each), each):
                return only(others)(search, s)
            return _split(search, s, each, each.args[0])
        if each.op == "!=" and not search.points(s).sign(each.gap):
            return _split(search, s, each, each.gap > 0)
    return None


def _split(search: Search, s: Sequent, hypothesis: Condition, test: Condition) -> Proof | None:
    """Replaces a disjunction, or an inequation, by what it says in each case."""
    rest = hypothesis.gap < 0 if hypothesis.op == "!=" else any_of(*hypothesis.args[1:])
    step = rules.cases(s, test)
    holds, fails = (_without(each, hypothesis) for each in step.premises)
    return search.along(step, [only(holds), by(rules.cut, [rest], fails)])


def _without(s: Sequent, hypothesis: Condition) -> tuple[Condition, ...]:
    return tuple(each for each in s.hypotheses if each is not hypothesis)


def _squeezed(s: Sequent) -> list[Condition]:
    """The equations that two opposite hypotheses make."""
    weak = [each for each in s.hypotheses if each.op == "<="]
    return [equal(*each.args) for each in weak if compare("<=", *each.args[::-1]) in weak]


def eliminate(search: Search, s: Sequent, then: Tactic = Search.prove) -> Proof | None:
    """Solves an equation among the hypotheses for a variable."""
    for equation in [*(each for each in s.hypotheses if each.op == "=="), *_squeezed(s)]:
        gap = equation.gap
        for x in sorted(
            gap.variables,
            key=lambda x: (x.integer, x not in equation.args, x in s.goal.variables),
        ):
            for value in zeros(search, s, gap, x):
                if x not in value.variables and search.holds(s, defined(value) & equal(x, value)):
                    trivial = substitute(equation, {x: value})
                    return search.change(
                        s, {x: value}, {}, [defined(value)], without(trivial, then)
                    )
    return None


def rewrite(search: Search, s: Sequent) -> Proof | None:
    """Replaces a part of the goal by a simpler term that a hypothesis equates with it."""
    for equation in (each for each in s.hypotheses if each.op == "=="):
        simple, side = sorted(equation.args, key=size)
        weight, part = split_coefficient(side)
        if part.op not in ("add", "mul") and size(simple) < size(part) and part in walk(s.goal):
            return search.change(s, {part: simple / weight}, {})
    return None


def forget(search: Search, s: Sequent) -> Proof | None:
    """Drops a variable that the goal lacks, and keeps what its bounds say of the others."""
    x = next(x for x in s.variables if x not in s.goal.variables)
    rest = Sequent(tuple(each for each in s.hypotheses if x not in each.variables), s.goal)
    points, ends = search.points(s), bounds(search, s, x)
    below = [end for end in ends if not points.refute(end <= x)][:3]
    above = [end for end in ends if not points.refute(x <= end)][:3]
    linked = all_of(*(each for each in s.hypotheses if x in each.variables)).variables
    signs = [(a, b) for y in linked if y is not x for a, b in ((ZERO, y), (y, ZERO))]
    lemmas: list[Condition] = []
    for lo, hi in (*product(below, above), *signs):
        if not points.refute(lo <= hi) and not rules.evident(rest.asking(lo < hi)):
            lemmas += islice((each for each in (lo < hi, lo <= hi) if search.holds(s, each)), 1)
    if set(lemmas) <= {TRUE, *rest.hypotheses}:
        return search.prove(rest)
    return search.follow(rules.cut(s, lemmas, rest.hypotheses))


def zero_base(search: Search, s: Sequent) -> Proof | None:
    """A real power is exp(y·ln x), except where x is 0."""
    for each in walk(s.goal):
        if each.op == "power" and not search.holds(s, each.args[0] > 0):
            base, exponent = each.args
            value = if_else(equal(exponent, 0), 1, 0)
            at_zero = by(rules.change, {each: value}, {}, then=by(rules.cut, [equal(base, 0)]))
            return search.along(rules.cases(s, base > 0), [Search.prove, at_zero])
    return None
