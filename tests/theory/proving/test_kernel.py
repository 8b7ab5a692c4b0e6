"""The trusted part, held against an evaluation that shares no code with it, and planted faults."""

import inspect
import math
import operator
import random
import re
import textwrap
from contextlib import suppress
from fractions import Fraction
from functools import partial, reduce
from pathlib import Path

import mpmath
import numpy as np
import pytest

from benchmarks.conditions import parse
from theory import proving
from theory.numbers.balls import precision, to_fraction
from theory.proving import SECOND, Budget, Model, Proof, defined, prove, real, terms
from theory.proving.budget import Exhausted
from theory.proving.kernel import (
    boxes,
    calculus,
    differences,
    domains,
    facts,
    intervals,
    normal,
    quotients,
    rules,
    sequents,
    signs,
    smtlib,
    solver,
)
from theory.proving.tactics.search import Search
from theory.proving.tactics.strategy import strategy

mp = mpmath.mp.clone()
mp.dps = 90
VALUES = [Fraction(each) for each in ("0", "1", "-1", "2", "-3", "1/2", "-1/3", "5/4", "1/9", "4")]
x, y, u = real("x"), real("y"), real("u")


# The evaluation


class Unclear(Exception):
    """A value is too large, or too near a border, for the evaluation to be sure of it."""


def inexact(a):
    return mp.mpf(a.numerator) / a.denominator if isinstance(a, Fraction) else a


def combine(function, a, b):
    exact = isinstance(a, Fraction) and isinstance(b, Fraction)
    return function(a, b) if exact else function(inexact(a), inexact(b))


def sign(a):
    """Terms this small, at these points, are taken to be 0 only if that is exact."""
    if not isinstance(a, Fraction) and abs(a) < 1e-60:
        raise Unclear
    return (a > 0) - (a < 0)


def raised(base, k, whole):
    if whole and sign(base):
        return base ** int(k)
    if sign(base) > 0:
        return inexact(base) ** inexact(k)
    return Fraction(sign(base) == 0 and sign(k) == 0)


def operation(op, args, data=None):
    """As in the kernel, an operation outside its domain gives 0."""
    if any(abs(each) > (1e3 if op in ("exp", "power") else 1e20) for each in args):
        raise Unclear
    match op, args:
        case "constant", _:
            return data
        case "pi", _:
            return +mp.pi
        case "add" | "mul", _:
            return reduce(partial(combine, getattr(operator, op)), args)
        case "pow", (a,):
            return raised(a, data, data.denominator == 1)
        case "power", (a, b):
            return raised(a, b, sign(a) < 0 and not sign(b - int(mp.nint(inexact(b)))))
        case "log", (a,):
            return mp.log(inexact(a)) if sign(a) > 0 and a != 1 else Fraction(0)
        case "exp" | "sin" | "cos" | "atan", (a,):
            return getattr(mp, op)(inexact(a)) if a != 0 else Fraction(op in ("exp", "cos"))
        case "abs", (a,):
            return abs(a)
        case "floor", (a,):
            sign(a - int(mp.nint(inexact(a))))
            return Fraction(math.floor(a) if isinstance(a, Fraction) else int(mp.floor(a)))
        case "min" | "max", _:
            return (min if op == "min" else max)(args, key=inexact)
        case "if", (test, a, b):
            return a if test else b
        case "and" | "or", _:
            return (all if op == "and" else any)(args)
    return (
        sign(combine(operator.sub, *args))
        in {"<": [-1], "<=": [-1, 0], "==": [0], "!=": [-1, 1]}[op]
    )


def value(node, point):
    found = dict(point)
    for each in terms.walk(node):
        if each not in found:
            found[each] = operation(each.op, [found[arg] for arg in each.args], each.data)
    return found[node]


def close(a, b, digits=40):
    return abs(inexact(a) - inexact(b)) <= 10.0**-digits * (1 + abs(inexact(a)))


# Random terms

SMOOTH = [
    "add",
    "add",
    "add",
    "mul",
    "mul",
    "mul",
    "pow",
    "pow",
    "pow",
    "exp",
    "exp",
    "log",
    "log",
    "power",
    "sin",
    "cos",
    "atan",
]
ALL = [*SMOOTH, "abs", "floor", "min", "max", "if"]
EXPONENTS = [Fraction(k) for k in ("2", "3", "-1", "-1", "-2", "1/2", "1/2", "-1/2", "2/3", "3/2")]


def random_term(rng, depth, ops=ALL):
    """A term as it is written, to which no constructor has been applied."""
    if not depth or rng.random() < 0.15:
        return rng.choice([x, x, y, terms.term(rng.choice(VALUES))])
    op = rng.choice(ops)
    count = 2 if op in ("add", "mul", "power", "min", "max", "if") else 1
    args = tuple(random_term(rng, depth - 1, ops) for _ in range(count))
    if op == "if":
        args = (random_comparison(rng, 1), *args)
    return terms.Term(op, args, rng.choice(EXPONENTS) if op == "pow" else None)


def random_comparison(rng, depth, ops=ALL):
    sides = (built(random_term(rng, depth, ops)) for _ in range(2))
    return terms.compare(rng.choice(["<", "<=", "<=", "<", "==", "!="]), *sides)


def built(node):
    """The node through its constructors."""
    args = [built(arg) for arg in node.args]
    if not args:
        return node
    if node.op == "pow":
        return terms.power(args[0], node.data)
    return terms._BUILDERS.get(node.op, partial(terms.compare, node.op))(*args)


def trials(count):
    """Runs a property on seeded cases, of which most must be clear."""

    def decorate(check):
        def run():
            clear = 0
            for seed in range(count):
                rng = random.Random(seed)
                with suppress(Unclear, Exhausted):
                    check(rng, {x: rng.choice(VALUES), y: rng.choice(VALUES)})
                    clear += 1
            if clear < count / 2:
                raise RuntimeError("too few cases were clear")

        run.__name__ = check.__name__
        return run

    return decorate


@trials(500)
def constructors(rng, point):
    t = random_term(rng, 3)
    assert close(value(built(t), point), value(t, point))
    assert close(value(terms.substitute(built(t), point), {}), value(t, point))
    condition = random_comparison(rng, 1) | random_comparison(rng, 1)
    assert value(~condition, point) != value(condition, point)


def runs(node, point):
    """Whether Python's own functions accept every argument that they are given."""
    if node.op == "if":
        return runs(node.args[0], point) and runs(node.args[2 - value(node.args[0], point)], point)
    if not all(runs(arg, point) for arg in node.args):
        return False
    args = [float(value(arg, point)) for arg in node.args]
    try:
        if node.op == "log":
            math.log(*args)
        elif node.op in ("pow", "power"):
            math.pow(*args, *([node.data] if node.op == "pow" else []))
    except ValueError:
        return False
    return True


@trials(400)
def definedness(rng, point):
    t = built(random_term(rng, 2))
    assert not value(defined(t), point) or runs(t, point)


@trials(700)
def enclosures(rng, point):
    t = built(random_term(rng, rng.choice([1, 2, 3])))
    reach = [0, 0, Fraction(1, 3), 2, None]
    with precision(64):
        box = {}
        for variable, at in point.items():
            down, up = rng.choice(reach), rng.choice(reach)
            lo = intervals.LINE[0] if down is None else intervals.point(at - down)[0]
            box[variable] = lo, intervals.LINE[1] if up is None else intervals.point(at + up)[1]
        lo, hi = intervals.enclose(t, box)
        condition = random_comparison(rng, 1)
        assert intervals.enclose(condition, box) in (None, value(condition, point))
    exact = inexact(value(t, point))
    assert lo < 1e30 and hi > -1e30
    for end, side in (lo, 1), (hi, -1):
        if end.is_finite() and (end.is_zero() or 1e-300 < abs(end) < 1e300):
            assert side * (exact - inexact(to_fraction(end))) > -1e-70


@trials(700)
def evidence(rng, point):
    bounds = [
        terms.compare(op, *rng.sample([v, rng.choice(VALUES)], 2))
        for v in point
        for op in ("<", "<=")
    ]
    given = [c if value(c, point) else ~c for c in (*bounds, random_comparison(rng, 1))]
    t = built(random_term(rng, 2))
    for goal in t > 0, t >= 0, t <= 0, ~terms.equal(t, 0):
        assert not signs.Known(tuple(given)).evident(goal) or value(goal, point)


@trials(500)
def normal_forms(rng, point):
    t = built(random_term(rng, 3, SMOOTH[:-3]))
    normaliser = normal.Normaliser(lambda _: rng.choice([1, 1, -1, 0]), Budget(SECOND // 20))
    q = normaliser.quotient(t)
    if all(value(each, point) for each in normaliser.needs):
        assert close(value(q.whole(), point), value(t, point))


@trials(300)
def derivatives(rng, point):
    t, step = built(random_term(rng, 2, SMOOTH)), Fraction(1, 10**30)
    if value(calculus.regular(t, x, smooth=True), point):
        for side in step, -step:
            rise = combine(operator.sub, value(t, point | {x: point[x] + side}), value(t, point))
            assert close(inexact(rise) / inexact(side), value(calculus.derivative(t, x), point), 9)


@trials(500)
def known_facts(rng, point):
    op = rng.choice([*SMOOTH[6:], "floor"])
    s, t = (built(random_term(rng, 1, [op])) for _ in range(2))
    stated = [*facts.further_facts(s), *facts.order_facts(s, t), *facts.tangent_facts(s, t)]
    for fact in stated + (facts.basic_facts(s) if smtlib.is_named(s) else []):
        with suppress(Unclear):
            assert value(fact, point)


@trials(120)
def encodings(rng, point):
    condition = random_comparison(rng, 2)
    there = [terms.equal(variable, at) for variable, at in point.items()]
    true = condition if value(condition, point) else ~condition
    assert not solver.contradictory([*there, true], SHARED, 5000)


SHARED = Budget(10**12)
PROPERTIES = (
    constructors,
    definedness,
    enclosures,
    evidence,
    normal_forms,
    derivatives,
    known_facts,
    encodings,
)


@pytest.mark.parametrize("check", PROPERTIES, ids=lambda check: check.__name__)
def test_the_kernel_agrees_with_a_plain_evaluation(check):
    check()


def hold_against_evaluation(seed):
    """Bounds a random term by its least value on a grid, and checks each step of any proof."""
    rng = random.Random(seed)
    lo, hi = sorted(rng.sample(VALUES, 2))
    given = [
        rng.choice([x >= lo, x > lo]),
        rng.choice([y >= 0, y > x, y >= 1, terms.equal(x * y, 1)]),
    ]
    given += rng.sample([x <= hi, y <= 4, random_comparison(rng, 1)], rng.randrange(3))
    t = built(random_term(rng, 3, rng.choice([ALL, SMOOTH, SMOOTH[:-3], SMOOTH[:9]])))
    t -= built(random_term(rng, 2, SMOOTH[:-3]))
    given = terms.all_of(*given, defined(t))
    given &= defined(given)
    values = []
    for point in ({x: a, y: b} for a in VALUES for b in VALUES):
        with suppress(Unclear):
            if value(given, point):
                values.append((value(t, point), point))
    if not values:
        return None
    _, where = min(values, key=lambda pair: inexact(pair[0]))
    bound = terms.substitute(t, where) + rng.choice([0, 0, Fraction(1, 10**20), -1, -10])
    goal = terms.compare(rng.choice(["<=", "<=", "<"]), bound, t)
    answer = prove([given], goal, Budget(SECOND // 4))
    if isinstance(answer, Model):
        with suppress(Unclear):
            point = {x: VALUES[0], y: VALUES[0]} | answer.values
            assert value(given, point) and not value(defined(goal) & goal, point)
    for step in answer.parts() if isinstance(answer, Proof) else ():
        claim = terms.implies(terms.all_of(*step.hypotheses), step.goal)
        for point in [where, *({} for _ in range(8))]:
            with suppress(Unclear):
                assert value(claim, {v: rng.choice(VALUES) for v in claim.variables} | point)
    return type(answer)


def random_question(seed):
    """Conditions of any shape, also with an integer, whose goal is about the same terms."""
    rng = random.Random(seed)
    given = [x > 0, N >= 0, *(random_comparison(rng, 2) for _ in range(rng.randrange(1, 4)))]
    given[-1] = terms.substitute(given[-1], {y: rng.choice([y, N])})
    parts = [each for each in terms.walk(*given) if isinstance(each, terms.Term)]
    a, b, c = (rng.choice(parts) for _ in range(3))
    loose = abs(a) + terms.exp(b) * c**2 >= a
    goals = [a + b <= c, terms.equal(a, b), (a < b) | (b * c > 0), proving.FALSE, loose]
    return given, rng.choice([*goals, ~terms.equal(terms.exp(a) + b**2, 0) & loose])


def test_any_question_gets_an_answer():
    answers = {type(prove(*random_question(seed), Budget(SECOND // 8))) for seed in range(40)}
    assert {Proof, Model} <= answers


def test_random_conditions_are_decided_rightly():
    answers = list(map(hold_against_evaluation, range(140)))
    assert answers.count(Proof) >= 10 and answers.count(Model) >= 10


# Steps that a faulty tactic might propose, each for a false sequent


def positive(_):
    return 1


def _from_zero(s, kept=None):
    return rules.monotone(s, x, terms.ZERO, kept or s.hypotheses, rising=True, strict=False)


def _sum(*products):
    parts = [[(terms.Condition(c.op, c.args), 1) for c in map(parse, each)] for each in products]
    return lambda s: rules.certificate(s, parts, positive, Budget())


def _bent(s):
    return rules.concave(s, x, (terms.ZERO, terms.ONE), [])


def _ordered(s):
    return differences.differences(s, positive, Budget(), weighted=False)


def _whole(s):
    return rules.instance(s, sequents.sequent([N > 0], N >= 1), {N: x})


ORTHANT = "x >= 0 and y >= 0 and z >= 0"
TRAPS = [
    ("x > 0 and x != 1", "1/(1 - x) >= 1", partial(_from_zero, kept=[~terms.equal(x, 1)])),
    ("x > 0 and x < 1", "1/(-x) >= 0", _from_zero),
    ("x >= 2", "x*x - 3*x >= 0", _from_zero),
    ("x <= 1", "x >= 0", _from_zero),
    ("x >= 0", "x - 1 >= 0", _from_zero),
    ("x >= 0", "x > 0", _from_zero),
    ("0 <= x <= 1", "x*x - x >= 0", _bent),
    ("x >= 0", "x - x*x >= 0", _bent),
    ("x >= 0", "x - 1 >= 0", _sum(["x >= 0"])),
    ("x >= 0", "x > 0", _sum(["x >= 0"])),
    ("x >= 0", "x/x - 1/2 >= 0", _sum(["exp(x)/exp(x)/2 >= 0"])),
    ("x <= 1", "x - sqrt(x*x) >= 0", lambda s: rules.identity(s, positive, Budget())),
    ("x <= -2", "1 <= x", lambda s: rules.powers(s, 2)),
    ("x >= 2", "x <= 1", rules.logarithms),
    ("x > 0", "x >= 1", _whole),
    ("x > 0 and y < 0", "x <= 0", lambda s: rules.change(s, {x: y}, {y: x})),
    ("x > 0", "x >= 1", lambda s: rules.change(s, {x: u + 1}, {u: x}, [u > 0])),
    ("x > 0", "x >= 1", lambda s: rules.cut(s, [x >= 2])),
    ("x < 0", "abs(x) <= 0", lambda s: rules.cases(s, x >= 0)),
    ("x <= 1", "x**3 + x >= 0", _ordered),
    *[(ORTHANT, f"{goal} >= 0", _ordered) for goal in ("y - x", "x - y", "x + y - z", "y + z - x")],
    *[(ORTHANT, f"{p} >= 0", _ordered) for p in ("(x-y)*(y-z)*(z-x)", "(y-x)*(y-z)*(z-x)")],
    ("0 <= x <= 1", "(x - 1/3)**2 >= 1/10**6", lambda s: boxes.boxes(s, Budget())),
]
N = proving.integer("n")


def traps():
    for given, goal, rule in TRAPS:
        s = sequents.sequent([parse(given)], parse(goal))
        with suppress(sequents.Refused), np.errstate(all="ignore"):
            step = rule(s)
            if isinstance(step, sequents.Step):
                search = Search(SHARED, strategy)
                assert not all(map(search.quickly, step.premises)), (given, goal)


def test_the_rules_refuse_false_steps():
    traps()


def test_a_step_takes_only_proofs_of_its_premises():
    step = rules.cut(sequents.sequent([x > 1], x > 0), [x >= 1])
    first, second = (prove(*each) for each in step.premises)
    assert step.close([first, second]).goal is (x > 0)
    for wrong in [first], [second, first], [prove([x > 2], x >= 1), second]:
        with pytest.raises(sequents.Refused):
            step.close(wrong)


def test_only_the_kernel_makes_steps_and_proofs():
    for path in Path(proving.__file__).parent.rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        if path.parent.name == "kernel":
            assert "proving.tactics" not in text
        elif path.name != "answers.py":
            assert not re.search(r"\b(Step|Proof)\(|\._replace\(", text), path


FAULTS = [
    (terms.multiply, "counts.get(base, 0) + count", "count", constructors),
    (terms.Condition.__invert__, '"<" if self.op == "<=" else "<="', "self.op", constructors),
    (terms.branches, "a >= 0, a, -a", "a >= 0, a, a", traps),
    (domains.domain, "return x > 0\n", "return x >= 0\n", definedness),
    (intervals._down, "x.lower()", "x.mid()", enclosures),
    (intervals._power, "_absolute(a) if k.denominator == 1 else ", "", enclosures),
    (intervals._may_leave_domain, 'node.op == "log" and', "False and", enclosures),
    (intervals._comparison, "True if a[1] < b[0]", "True if a[1] <= b[0]", enclosures),
    (signs._sum, "x * y < 0", "False", evidence),
    (signs.Known._structural, "else NONNEGATIVE", "else POSITIVE", evidence),
    (signs.Known.signs, "stated - root", "root - stated", evidence),
    (
        quotients._Conversion._convert,
        'self.needs[compare("!=", t.args[0], 0)] = None',
        "pass",
        traps,
    ),
    (quotients._Conversion._relations, "* bottom - top", "* bottom + top", normal_forms),
    (normal.Normaliser._factors, "self.needs[", "{}[", normal_forms),
    (normal.Normaliser._exp, "power(exp(monomial), fraction(c))", "exp(monomial)", normal_forms),
    (calculus._chain_rule, "-sin(u)", "sin(u)", derivatives),
    (calculus._chain_rule, "slopes[1] * log(u) + ", "", derivatives),
    (calculus.regular, "smooth and is_root(each)", "False", derivatives),
    (facts._laws, "implies(x > 0, t <= x - 1)", "t <= x - 1", known_facts),
    (facts.order_facts, "(x <= y), s <= t", "(x <= y), s < t", known_facts),
    (facts.further_facts, "implies(x >= 0, t >= square)", "t >= square", known_facts),
    (smtlib._numeral, "value < 0", "False", encodings),
    (rules._along, "regular(f, x, smooth=False)", "all_of()", traps),
    (rules._along, "substitute(each, {x: t}) for each in kept", "each for each in kept", traps),
    (rules.monotone, "compare(op, *ends), first", "first", traps),
    (rules.monotone, "compare(op, *ends), first", "compare(op, *ends)", traps),
    (rules.monotone, '"<=" if strict else s.goal.op', '"<="', traps),
    (rules.concave, "x), x) <= 0", "x), x) >= 0", traps),
    (rules.concave, "x <= ends[1], ", "", traps),
    (rules._identical, "normal.quotient(a - b).numerator.is_zero()", "True", traps),
    (rules.certificate, 'positive or s.goal.op == "<="', "True", traps),
    (rules.powers, "right >= 0, ", "", traps),
    (rules.logarithms, "log(left), log(right)", "log(right), log(left)", traps),
    (rules.instance, "if x.integer", "if False", traps),
    (rules.change, " and u not in s.variables", "", traps),
    (rules.change, "*equations, ", "", traps),
    (rules.cut, "*map(s.asking, new), rest", "rest,", traps),
    (differences.differences, "q.atoms[i] >= 0 for i in used", "", traps),
    (differences._cases, "*xs[1::-1], *xs[2:]", "*xs", traps),
    (differences._cases, "*xs[1:], xs[0]", "*xs", traps),
    (boxes._Bisection.run, "errors.values(), there", "[], there", traps),
]


@pytest.mark.parametrize(
    ("function", "old", "new", "check"), FAULTS, ids=lambda each: getattr(each, "__name__", "")
)
def test_a_fault_planted_in_the_kernel_is_caught(function, old, new, check, monkeypatch):
    source = textwrap.dedent(inspect.getsource(function))
    assert source.count(old) == 1
    namespace = {}
    exec(
        "from __future__ import annotations\n" + source.replace(old, new),
        dict(function.__globals__),
        namespace,
    )
    monkeypatch.setattr(function, "__code__", namespace[function.__name__].__code__)
    monkeypatch.setitem(globals(), "SHARED", Budget(10**12))
    try:
        with pytest.raises(AssertionError):
            check()
    finally:
        signs.known.cache_clear()
