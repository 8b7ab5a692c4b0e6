"""Replacing each exp and log by a tangent or another standard bound, as textbook proofs do.

Unlike a derivative, this treats all variables at once, so it suits sums of many like terms. The
bounds are not trusted: each is proved when it is first used.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import islice, product
from typing import NamedTuple

from theory.proving.answers import Proof
from theory.proving.kernel import rules
from theory.proving.kernel.sequents import Sequent, sequent
from theory.proving.tactics.equations import coefficient
from theory.proving.tactics.search import Search, Tactic, by
from theory.proving.tactics.tidying import functions, signed
from theory.proving.terms import ONE, ZERO, Term, all_of, exp, log, real, sqrt, substitute, walk

MAX_TRIED = 2

z, c = real("z"), real("c")

# For a function and whether the bound is an upper one. A tangent touches at z = c.
_BOUNDS = {
    ("exp", False): [
        sequent([], exp(c) * (1 + z - c) <= exp(z)),
        sequent([z >= 0], 1 + z + z**2 / 2 <= exp(z)),
    ],
    ("exp", True): [
        sequent([z <= 0], exp(z) <= 1 + z + z**2 / 2),
        sequent([z <= 1], exp(z) <= 1 + z + z**2),
        sequent([z <= 1], exp(z) <= 1 + z + (exp(1) - 2) * z**2),
    ],
    ("log", True): [
        sequent([z > 0, c > 0], log(z) <= log(c) + z / c - 1),
        sequent([z > 0], log(z) <= 2 * sqrt(z) - 2),
    ],
    ("log", False): [
        sequent([z > 0, c > 0], log(c) + 1 - c / z <= log(z)),
        sequent([z >= Fraction(1, 2)], z - 1 - (z - 1) ** 2 <= log(z)),
        sequent([z > 0], 2 - 2 / sqrt(z) <= log(z)),
    ],
}


class Use(NamedTuple):
    """A lemma at some values, which enters the gap with a weight that is not negative."""

    lemma: Sequent
    values: dict[Term, Term]
    weight: Term = ONE


def with_lemmas(
    uses: list[Use], rest: Term, then: Tactic, search: Search, s: Sequent
) -> Proof | None:
    """The gap is the rest, and the weighted gaps of the lemmas."""
    left = signed(s.goal.op, rest)
    products, ways = [[(left, 1)]], {left: then}
    for lemma, values, weight in uses:
        instance = substitute(lemma.goal, values)
        products.append([(signed("<=", weight), 1), (instance, 1)])
        ways[instance] = by(rules.instance, lemma, values)
    step = rules.certificate(s, products, search.guess(s), search.budget)
    return search.along(step, [ways.get(each.goal, Search.prove) for each in step.premises])


def estimate(search: Search, s: Sequent) -> Proof | None:
    if any(s.goal is lemma.goal for lemmas in _BOUNDS.values() for lemma in lemmas):
        return None
    return search.first(s, islice(_attempts(search, s), MAX_TRIED), 0.6)


def _attempts(search: Search, s: Sequent) -> Iterator[Tactic]:
    f, points = s.goal.gap, search.points(s)
    inner = walk(*(arg for each in functions(f) for arg in each.args))
    kinds: dict[tuple[str, bool], dict[Term, Term]] = {}
    for atom in functions(f):
        weight = coefficient(f, atom) if atom.op in ("exp", "log") and atom not in inner else None
        if weight is not None and not functions(weight) and (sign := points.sign(weight)):
            kinds.setdefault((atom.op, sign < 0), {})[atom] = sign * weight
    options = [list(_options(search, s, kind, weights)) for kind, weights in kinds.items()]
    choices = sorted(product(*options), key=lambda choice: -sum(map(len, choice)))
    for choice in choices[:40]:
        uses = [use for part in choice for use in part]
        search.budget.spend(300 * len(uses))
        bounds = dict(map(_replacement, uses))
        rest = substitute(f, bounds)
        simpler = len(functions(rest)) < len(functions(f))
        if simpler and points.finite(rest) and not points.refute(rest >= 0):
            yield partial(with_lemmas, uses, rest, Search.prove)


def _replacement(use: Use) -> tuple[Term, Term]:
    sides = [substitute(side, use.values) for side in use.lemma.goal.args]
    function_first = use.lemma.goal.args[0].args == (z,)
    return (sides[0], sides[1]) if function_first else (sides[1], sides[0])


def _options(
    search: Search, s: Sequent, kind: tuple[str, bool], weights: dict[Term, Term]
) -> Iterator[list[Use]]:
    """Ways to bound all the functions of one kind alike, and last the way of leaving them."""
    op = kind[0]
    others = [each.args[0] for each in walk(s.goal) if each.op == op and each not in weights][:3]
    centres = [ZERO, *others] if op == "exp" else [ONE, *others, *(1 / each for each in others)]
    for lemma in _BOUNDS[kind]:
        for centre in centres if c in lemma.variables else [ZERO]:
            uses = [Use(lemma, {z: f.args[0], c: centre}, weight) for f, weight in weights.items()]
            needs = (substitute(all_of(*lemma.hypotheses), use.values) for use in uses)
            if not search.points(s).refute(all_of(*needs)):
                yield uses
    yield []
