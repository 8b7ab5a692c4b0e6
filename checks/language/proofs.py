"""Steps of a symbolic proof. Each returns if SymPy establishes it for all inputs, else raises.

Hypotheses are the symbols' assumptions. To assume more, substitute a parametrisation that
covers the whole range: `1 / (1 + x)` with `x` positive is every number in (0, 1).
"""

from collections.abc import Callable, Iterator

import sympy

from checks.language.declaration import BUILT_IN_PROOFS, Claim
from theory.errors import InvalidInput


class Unproved(Exception):
    """SymPy could not establish a step. That is a gap in the proof, not a refutation."""


def proved_by(proof: Callable[[], object]) -> Callable[[Claim], Claim]:
    """Above a built-in claim: a function that returns True once it has shown it for all inputs."""

    def attach(claim: Claim) -> Claim:
        if not claim.built_in:
            raise InvalidInput(f"{claim.id}: only a built-in claim can be given a proof")
        BUILT_IN_PROOFS[claim], claim.expect = proof, "proved"
        return claim

    return attach


def prove_equal(left: sympy.Expr, right: sympy.Expr | int) -> None:
    """Show that `left = right` identically."""
    _prove(left - right, "zero")


def prove_less(left: sympy.Expr | int, right: sympy.Expr | int) -> None:
    """Show that `left < right` everywhere."""
    _prove(right - left, "positive")


def prove_at_most(left: sympy.Expr | int, right: sympy.Expr | int) -> None:
    """Show that `left ≤ right` everywhere."""
    _prove(right - left, "nonnegative")


def prove_vanishes(expression: sympy.Expr, variable: sympy.Symbol) -> None:
    """Show that an expression tends to 0 as the variable grows, one term at a time."""
    for term in sympy.Add.make_args(sympy.expand(expression)):
        prove_equal(sympy.limit(term, variable, sympy.oo), 0)


def _prove(expression: sympy.Expr | int, quality: str) -> None:
    expression = sympy.sympify(expression)
    if expression.has(sympy.Float):
        raise Unproved(f"{expression} holds a float, and a proof needs exact numbers")
    if not any(getattr(form, f"is_{quality}") for form in _forms(expression)):
        raise Unproved(f"SymPy cannot show that {expression} is {quality}")


def _forms(expression: sympy.Expr) -> Iterator[sympy.Expr]:
    """Rewritings that are valid under the assumptions, cheapest first."""
    yield expression
    expanded = sympy.expand(expression)
    yield expanded
    yield sympy.factor(expanded)
    yield sympy.simplify(expression)
    yield sympy.simplify(expanded)
