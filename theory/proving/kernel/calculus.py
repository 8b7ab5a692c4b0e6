"""Derivatives, and where they exist."""

from theory.proving.kernel.domains import domain
from theory.proving.terms import (
    FALSE,
    ONE,
    PIECEWISE,
    ZERO,
    Condition,
    Term,
    add,
    all_of,
    cos,
    is_root,
    log,
    multiply,
    sin,
    walk,
)


def regular(f: Term, x: Term, *, smooth: bool) -> Condition:
    """On an interval where this holds, f is continuous in x, or has derivatives of all orders."""
    needs = []
    for each in walk(f):
        if x not in each.variables:
            continue
        if each.op in PIECEWISE or each.op == "floor":
            return FALSE
        if each.op == "power":
            base, exponent = each.args
            needs.append(base > 0 if smooth else (base > 0) | (base >= 0) & (exponent > 0))
        else:
            needs.append(each.args[0] > 0 if smooth and is_root(each) else domain(each))
    return all_of(*needs)


def derivative(f: Term, x: Term) -> Term:
    """The partial derivative, where f is smooth."""
    slopes = {x: ONE}
    for each in walk(f):
        if each is not x and x in each.variables:
            slopes[each] = _chain_rule(each, [slopes.get(arg, ZERO) for arg in each.args])
    return slopes.get(f, ZERO)


def _chain_rule(f: Term, slopes: list[Term]) -> Term:
    args: tuple[Term, ...] = f.args
    u, du = args[0], slopes[0]
    match f.op:
        case "add":
            return add(*slopes)
        case "mul":
            return add(*(multiply(*args[:i], d, *args[i + 1 :]) for i, d in enumerate(slopes)))
        case "pow":
            return multiply(f.data, u ** (f.data - 1), du)
        case "power":
            return f * (slopes[1] * log(u) + args[1] * du / u)
        case "exp":
            return f * du
        case "log":
            return du / u
        case "sin":
            return cos(u) * du
        case "cos":
            return -sin(u) * du
        case "atan":
            return du / (1 + u**2)
    raise ValueError(f"{f} has no derivative")
