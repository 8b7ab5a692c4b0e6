"""The rules of inference. Each reduces a sequent to premises, or refuses."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from theory.proving.budget import Budget
from theory.proving.kernel.calculus import derivative, regular
from theory.proving.kernel.normal import Guess, Normaliser
from theory.proving.kernel.sequents import Sequent, Step, fresh, require, sequent
from theory.proving.kernel.signs import known
from theory.proving.terms import (
    INEQUALITIES,
    ZERO,
    AnyNode,
    Condition,
    Node,
    Term,
    add,
    all_of,
    any_of,
    branches,
    compare,
    conjuncts,
    equal,
    log,
    multiply,
    rebuild,
    substitute,
    walk,
)

Product = Sequence[tuple[Condition, int]]  # inequalities, whose gaps are raised to these powers


def _listed(items: Iterable[tuple[object, ...]]) -> tuple[object, ...]:
    return tuple(word for item in items for word in (", ", *item))[1:]


def _each(s: Sequent, *conditions: Condition) -> tuple[Sequent, ...]:
    return tuple(map(s.asking, conjuncts(all_of(*conditions))))


# Logic


def evident(s: Sequent) -> Step | None:
    if known(s.hypotheses).evident(s.goal):
        return Step(s, "evident", ("by the signs and ranges of its parts",))
    return None


def both(s: Sequent) -> Step:
    return Step(s, "both", ("part by part",), _each(s, s.goal))


def either(s: Sequent, chosen: Condition) -> Step:
    require(s.goal.op == "or", "the goal is no disjunction")
    others = any_of(*(each for each in s.goal.args if each is not chosen))
    require(chosen in s.goal.args, "no part of the goal")
    return Step(
        s, "either", ("one part holds where the others fail",), (s.asking(chosen, ~others),)
    )


def antisymmetry(s: Sequent) -> Step:
    require(s.goal.op == "==", "the goal is no equation")
    left, right = s.goal.args
    return Step(
        s, "antisymmetry", ("neither side is larger",), _each(s, left <= right, right <= left)
    )


def cut(s: Sequent, lemmas: Sequence[Condition], kept: Iterable[Condition] | None = None) -> Step:
    """Proves lemmas, and then the goal from them and the hypotheses that are kept."""
    kept = s.hypotheses if kept is None else tuple(kept)
    rest = sequent((*kept, *lemmas), s.goal)
    new = [each for each in rest.hypotheses if each not in s.hypotheses]
    return Step(s, "cut", ("in steps",), (*map(s.asking, new), rest))


def cases(s: Sequent, test: Condition) -> Step:
    """The test holds or fails. Each min, max, abs or if that it decides becomes its branch."""
    premises = tuple(
        sequent([*(_decided(each, case) for each in s.hypotheses), case], _decided(s.goal, case))
        for case in (test, ~test)
    )
    return Step(s, "cases", ("by cases",), premises)


def _decided(node: AnyNode, case: Condition) -> AnyNode:
    opposite = ~case
    new: dict[Node, Any] = {}
    for each in walk(node):
        choice = branches(each)
        if choice and choice[0] in (case, opposite):
            branch = choice[1 if choice[0] is case else 2]
            new[each] = new.get(branch, branch)
        else:
            new[each] = rebuild(each, [new[arg] for arg in each.args])
    result: AnyNode = new[node]
    return result


def instance(s: Sequent, lemma: Sequent, values: Mapping[Term, Term]) -> Step:
    """The goal is the lemma's, at values of its variables that meet its hypotheses."""
    require(all(x.op == "variable" for x in values), "only variables take values")
    require(all(t.integer for x, t in values.items() if x.integer), "an integer is not whole")
    require(substitute(lemma.goal, values) is s.goal, "the goal is no instance of the lemma")
    needs = _each(s, *(substitute(each, values) for each in lemma.hypotheses))
    reason = "by a lemma, at ", *_listed((x, " = ", t) for x, t in values.items())
    return Step(s, "instance", reason, (*needs, lemma))


def change(
    s: Sequent,
    old: Mapping[Term, Term],
    new: Mapping[Term, Term],
    ranges: Sequence[Condition] = (),
) -> Step:
    """A change of variables: `old` writes some terms in the variables that `new` defines."""
    require(all(u.op == "variable" and u not in s.variables for u in new), "a variable is not new")
    require(all(x not in new for t in (*old, *new.values()) for x in t.variables), "a circle")
    require(all(t.integer for u, t in new.items() if u.integer), "an integer is not whole")
    equations = (equal(x, substitute(t, new)) for x, t in old.items())
    needs = _each(s, *equations, *(substitute(each, new) for each in ranges))
    hypotheses = *ranges, *(substitute(each, old) for each in s.hypotheses)
    reason = "write ", *_listed((x, " = ", t) for x, t in old.items())
    return Step(s, "change", reason, (*needs, sequent(hypotheses, substitute(s.goal, old))))


# Algebra


def _identical(a: Term, b: Term, guess: Guess, budget: Budget) -> list[Condition]:
    """The conditions under which two terms have been found equal."""
    normal = Normaliser(guess, budget)
    require(normal.quotient(a - b).numerator.is_zero(), "the two sides differ")
    return list(normal.needs)


def identity(s: Sequent, guess: Guess, budget: Budget) -> Step:
    require(s.goal.op in ("==", "<="), "equal sides would not do")
    needs = _identical(s.goal.gap, ZERO, guess, budget)
    return Step(s, "identity", ("the two sides are the same",), _each(s, *needs))


def certificate(s: Sequent, products: Sequence[Product], guess: Guess, budget: Budget) -> Step:
    """The goal's gap is a sum of products of the gaps of other inequalities."""
    parts = [part for product in products for part, _ in product]
    require(all(each.op in INEQUALITIES for each in (s.goal, *parts)), "not an inequality")
    positive = any(all(part.op == "<" for part, _ in product) for product in products)
    require(positive or s.goal.op == "<=", "the sum may be 0")
    total = add(*(multiply(*(part.gap**k for part, k in product)) for product in products))
    needs = _identical(s.goal.gap, total, guess, budget)
    reason = ("the difference is ", total) if len(products) == 1 else ("add these",)
    return Step(s, "certificate", reason, _each(s, *needs, *parts))


def logarithms(s: Sequent) -> Step:
    require(s.goal.op in INEQUALITIES, "not an inequality")
    left, right = s.goal.args
    premises = _each(s, left > 0, right > 0, compare(s.goal.op, log(left), log(right)))
    return Step(s, "logarithms", ("take logarithms",), premises)


def powers(s: Sequent, k: int) -> Step:
    require(s.goal.op in INEQUALITIES and k > 0, "not an inequality, or no positive power")
    left, right = s.goal.args
    premises = _each(s, right >= 0, compare(s.goal.op, left**k, right**k))
    return Step(s, "powers", (f"raise both sides to the power {k}",), premises)


# Calculus


def _along(
    s: Sequent, x: Term, ends: tuple[Term, Term], kept: Sequence[Condition], claim: Condition
) -> tuple[Sequent, ...]:
    """As x runs between the ends, the gap is continuous; inside, it is smooth and the claim holds.

    The claim is shown from the kept conditions alone, and those are shown to hold inside.
    """
    require(s.goal.op in INEQUALITIES, "not an inequality")
    require(x.op == "variable" and not x.integer, "not a real variable")
    (lo, hi), f = ends, s.goal.gap
    t = fresh(x.name, s.goal, *s.hypotheses, *kept, *ends, x)
    closed, inside = s.asking(s.goal, lo <= t, t <= hi), s.asking(s.goal, lo < t, t < hi)
    alone = sequent(kept, claim)
    return (
        *_each(closed, substitute(regular(f, x, smooth=False), {x: t})),
        *_each(inside, *(substitute(each, {x: t}) for each in kept)),
        *_each(alone, regular(f, x, smooth=True), claim),
    )


def monotone(
    s: Sequent, x: Term, start: Term, kept: Sequence[Condition], *, rising: bool, strict: bool
) -> Step:
    """The goal holds at x = start, and the gap grows from there to x: the mean value theorem.

    If strict, x differs from the start and the gap grows strictly, so it may be 0 at the start.
    """
    f, op = s.goal.gap, "<" if strict else "<="
    ends = (start, x) if rising else (x, start)
    slope = derivative(f, x)
    growing = compare(op, 0, slope) if rising else compare(op, slope, 0)
    first = compare("<=" if strict else s.goal.op, 0, substitute(f, {x: start}))
    premises = *_each(s, compare(op, *ends), first), *_along(s, x, ends, kept, growing)
    verb = "rises" if rising else "falls"
    reason = "it holds at ", x, " = ", start, ", and the difference grows as ", x, f" {verb}"
    return Step(s, "monotone", reason, premises)


def concave(s: Sequent, x: Term, ends: tuple[Term, Term], kept: Sequence[Condition]) -> Step:
    """The goal holds at two ends, and between them the gap is concave in x."""
    bent = derivative(derivative(s.goal.gap, x), x) <= 0
    at_ends = (substitute(s.goal, {x: end}) for end in ends)
    premises = *_each(s, ends[0] <= x, x <= ends[1], *at_ends), *_along(s, x, ends, kept, bent)
    reason = "the difference is concave in ", x, ", from ", ends[0], " to ", ends[1]
    return Step(s, "concave", reason, premises)
