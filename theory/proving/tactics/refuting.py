"""Tactics that look for a counterexample. They record it in the search, and return no proof."""

from fractions import Fraction
from itertools import islice

from theory.proving.answers import Proof
from theory.proving.kernel.facts import MAX_DEGREE
from theory.proving.kernel.sequents import Sequent, sequent
from theory.proving.kernel.solver import solve
from theory.proving.tactics.logic import eliminate
from theory.proving.tactics.models import counterexample, roundings
from theory.proving.tactics.search import GLANCE, Search
from theory.proving.terms import (
    FALSE,
    TRANSCENDENTAL,
    Condition,
    all_of,
    conjuncts,
    equal,
    rebuild,
    walk,
)

# Coordinates of simple rational points on circles and hyperbolas.
_SIMPLE = [Fraction(n, 100) for n in (0, 100, 50, 60, 80, 75, 96, 125, 200, -100, -60, -75)]
_SIMPLE += [Fraction(4, 3), Fraction(5, 12), Fraction(7, 24), Fraction(9, 40), Fraction(11, 60)]


def among_samples(search: Search, s: Sequent) -> Proof | None:
    return search.settle(s, counterexample(s, search.points(s), 0))


def hunt(search: Search, s: Sequent) -> Proof | None:
    """Looks for a counterexample to each of the last few parts of the goal that are not easy."""
    if any(each.op == "==" for each in s.hypotheses) and (proof := eliminate(search, s, hunt)):
        return proof
    if s in search.false:
        return None
    hard = (each for each in conjuncts(s.goal)[::-1] if not search.holds(s, each))
    for part in map(s.asking, islice(hard, 3)):
        values = search.false.get(part) or counterexample(part, search.points(s))
        if values is not None:
            return search.settle(s, dict.fromkeys(s.variables, Fraction(1)) | values)
    return None


def irrational(search: Search, s: Sequent) -> bool:
    """Whether z3 knew all about the sequent, and found it false at a point that rounds badly."""
    return s in search.doubts and not any(
        each.op in TRANSCENDENTAL
        or (each.op == "pow" and max(map(abs, each.data.as_integer_ratio())) > MAX_DEGREE)
        for each in walk(s.goal, *s.hypotheses)
    )


def rationalise(search: Search, s: Sequent) -> Proof | None:
    """Asks z3 again, for a point off the borders, and then with a variable at a simple value."""
    if not irrational(search, s):
        return None
    near = list(islice(roundings(search.doubts[s]), 1, 6, 2))
    failure = all_of(*s.hypotheses, ~s.goal)
    fixed = (equal(x, value) for values in near for x, value in values.items())
    simple = (equal(x, value) for value in _SIMPLE for x in s.variables)
    for more in dict.fromkeys([_inside(failure), *fixed, *simple]):
        answer = solve(sequent([failure, more], FALSE), search.budget, 3 * GLANCE)
        if isinstance(answer, dict):
            search.settle(s, search.doubts[s] | answer)
        if s in search.false:
            break
    return None


def _inside(condition: Condition) -> Condition:
    if condition.op in ("and", "or"):
        return rebuild(condition, map(_inside, condition.args))
    return Condition("<", condition.args) if condition.op == "<=" else condition
