"""The two questions that the package answers."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from itertools import islice

import numpy as np

from theory.proving.answers import Model, Open, Proof
from theory.proving.budget import Budget, Exhausted
from theory.proving.kernel.domains import defined
from theory.proving.kernel.sequents import Sequent, sequent
from theory.proving.kernel.solver import contradictory, solver_of
from theory.proving.tactics.models import counterexample
from theory.proving.tactics.search import GLANCE, Search, Tactic
from theory.proving.tactics.strategy import strategy
from theory.proving.terms import Condition, conjuncts


def prove(
    hypotheses: Iterable[Condition], goal: Condition, budget: Budget | None = None
) -> Proof | Model | Open:
    """Shows that the goal is defined and true wherever the hypotheses are defined and true."""
    budget = budget or Budget()
    given = tuple(hypotheses)
    s = sequent([*given, *map(defined, given)], defined(goal) & goal)
    search = Search(budget, strategy)
    try:
        with np.errstate(all="ignore"):
            proof = search.first(s, _plan(search, s))
    except Exhausted:
        proof = None
    except RecursionError:
        return Open("the terms are nested too deeply")
    if proof and s.follows_from(proof):
        return proof
    if s in search.false:
        return Model(search.false[s])
    return Open("no method applies" if budget.left else "the budget is spent")


def _plan(search: Search, s: Sequent) -> Iterable[Tactic]:
    if solver_of(search.budget).linear([*s.hypotheses, ~s.goal]):
        yield partial(Search.by_solver, work=search.budget.left)
    yield Search.quickly
    yield lambda search, s: search.settle(s, counterexample(s, search.points(s), 0))
    yield partial(Search.by_solver, work=5 * GLANCE)
    yield partial(Search.by_solver, work=GLANCE, engine="smt")
    yield _hunt
    yield lambda search, s: search.first(s, [Search.prove], 0.8)
    yield lambda search, s: search.by_solver(s, search.budget.left / 2)


def _hunt(search: Search, s: Sequent) -> Proof | None:
    """Looks for a counterexample to each of the last few parts of the goal that are not easy."""
    hard = (each for each in conjuncts(s.goal)[::-1] if not search.holds(s, each))
    for part in map(s.asking, islice(hard, 3)):
        values = search.false.get(part) or counterexample(part, search.points(s))
        if values is not None:
            return search.settle(s, dict.fromkeys(s.variables, Fraction(1)) | values)
    return None


def feasible(conditions: Iterable[Condition], budget: Budget) -> bool:
    """False only if the conditions certainly cannot hold together. Does little work."""
    try:
        return not contradictory(tuple(conditions), budget, 2 * GLANCE)
    except Exhausted:
        return True
