"""The two questions that the package answers."""

from collections.abc import Iterable

from theory.proving.answers import Model, Open, Proof
from theory.proving.budget import Budget, Exhausted
from theory.proving.kernel.domains import defined
from theory.proving.kernel.solver import ask, contradictory
from theory.proving.terms import Condition


def prove(
    hypotheses: Iterable[Condition], goal: Condition, budget: Budget | None = None
) -> Proof | Model | Open:
    """Shows that the goal is defined and true wherever the hypotheses are defined and true."""
    budget = budget or Budget()
    given = tuple(hypotheses)
    try:
        reply = ask([*given, *map(defined, given), ~(defined(goal) & goal)], budget, budget.left)
    except Exhausted:
        return Open("the budget is spent")
    if reply.refutation:
        return Proof(given, goal, "solver", ("by z3",), query=reply.refutation)
    return Open("z3 gave up") if reply.values is None else Model(reply.values)


def feasible(conditions: Iterable[Condition], budget: Budget) -> bool:
    """False only if the conditions certainly cannot hold together. Does little work."""
    try:
        return not contradictory(tuple(conditions), budget, 20_000)
    except Exhausted:
        return True
