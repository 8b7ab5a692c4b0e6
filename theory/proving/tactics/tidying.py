"""Terms as a person would write them, which also have simpler derivatives."""

from typing import Any

from theory.proving.terms import (
    ONE,
    TRANSCENDENTAL,
    ZERO,
    Condition,
    Node,
    Term,
    add,
    exp,
    factors,
    multiply,
    power,
    rebuild,
    summands,
    walk,
)


def size(node: Node) -> int:
    return len(walk(node))


def functions(*nodes: Node) -> list[Term]:
    """The values of exp, log and their like that depend on a variable."""
    return [each for each in walk(*nodes) if each.op in TRANSCENDENTAL and each.variables]


def signed(op: str, t: Term) -> Condition:
    """0 < t or 0 ≤ t, as a comparison even if t is constant."""
    return Condition(op, (ZERO, add(t)))


def tidy(t: Term) -> Term:
    """Joins the exponentials in each product of a normal form, and writes exp(y·ln x) as x^y."""
    exponents: dict[Term, Term] = {}  # of the terms that are exponentials
    new: dict[Term, Any] = {}
    for each in walk(t):
        if each.op == "exp":
            exponents[each] = new[each.args[0]]
        elif each.op == "pow" and each.args[0] in exponents:
            exponents[each] = each.data * exponents[each.args[0]]
        parts = factors(each) if isinstance(each, Term) else ()
        if any(part in exponents for part in parts):
            joined = _exponential(add(*(exponents[part] for part in parts if part in exponents)))
            new[each] = multiply(*(new[part] for part in parts if part not in exponents), joined)
        else:
            new[each] = rebuild(each, [new[arg] for arg in each.args])
    result: Term = new[t]
    return result


def _exponential(x: Term) -> Term:
    powers: dict[Term | None, Term] = {}
    for part in summands(x):
        first = next((each for each in factors(part) if each.op == "log"), None)
        base = None if first is None else first.args[0]
        rest = multiply(ONE, *(each for each in factors(part) if each is not first))
        powers[base] = powers.get(base, ZERO) + rest
    return multiply(*(exp(y) if base is None else power(base, y) for base, y in powers.items()))
