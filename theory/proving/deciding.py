"""The two questions that the package answers."""

from collections.abc import Iterable

import numpy as np

from theory.proving.answers import Model, Open, Proof
from theory.proving.budget import Budget, Exhausted
from theory.proving.kernel.domains import defined
from theory.proving.kernel.sequents import sequent
from theory.proving.kernel.signs import known
from theory.proving.kernel.solver import contradictory
from theory.proving.tactics.refuting import irrational
from theory.proving.tactics.search import Search
from theory.proving.tactics.strategy import decide, strategy
from theory.proving.terms import Condition, all_of, conjuncts

PRUNING = 12_000  # the most work for one call of `feasible`


def prove(
    hypotheses: Iterable[Condition], goal: Condition, budget: Budget | None = None
) -> Proof | Model | Open:
    """Shows that the goal is defined and true wherever the hypotheses are defined and true."""
    budget = budget or Budget()
    given = conjuncts(all_of(*hypotheses))
    s = sequent([*given, *_domains(given)], defined(goal) & goal)
    search = Search(budget, strategy)
    try:
        with np.errstate(all="ignore"):
            proof = decide(search, s)
    except Exhausted:
        proof = None
    except RecursionError:
        return Open("the terms are nested too deeply")
    if proof and s.follows_from(proof):
        return proof
    if s in search.false:
        return Model(search.false[s])
    if irrational(search, s):
        return Open("it fails at an irrational point, and no rational one was found")
    return Open("neither a proof nor a counterexample was found within the budget")


def _domains(given: tuple[Condition, ...]) -> list[Condition]:
    """That the hypotheses are defined, but for alternatives of which one is evident."""
    needs = conjuncts(all_of(*map(defined, given)))
    return [each for each in needs if each.op != "or" or not known(given).evident(each)]


def feasible(conditions: Iterable[Condition], budget: Budget) -> bool:
    """False only if the conditions certainly cannot hold together. Does little work."""
    try:
        return not contradictory(tuple(conditions), budget, PRUNING)
    except (Exhausted, RecursionError):
        return True
