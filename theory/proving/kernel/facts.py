"""What is taken as known of the elementary functions. Each fact holds for all real arguments."""

from theory.numbers.balls import precision, to_fraction
from theory.proving.kernel.domains import domain
from theory.proving.kernel.intervals import enclose
from theory.proving.terms import (
    PI,
    Condition,
    Term,
    cos,
    equal,
    factors,
    implies,
    is_root,
    multiply,
)

MAX_DEGREE = 64  # of a power that is written out as a product
ENCLOSURE_BITS = 48


def basic_facts(t: Term) -> list[Condition]:
    """What the solver is always told about a term for which it has no word."""
    enclosed = not t.variables and not (is_root(t) and t.data.denominator <= MAX_DEGREE)
    return _laws(t) + (_enclosure(t) if enclosed else [])


def _laws(t: Term) -> list[Condition]:
    match t.op, t.args:
        case "floor", (x,):
            return [t <= x, x < t + 1, *_remainder(t, x)]
        case "exp", (x,):
            return [t > 0, t >= 1 + x, implies(x <= 0, t <= 1), implies(x < 0, t < 1)]
        case "log", (x,):
            return [implies(x > 0, t <= x - 1), implies(x >= 1, t >= 0), implies(x > 1, t > 0)]
        case "sin" | "cos", _:
            return [t >= -1, t <= 1]
        case "atan", (x,):
            return [implies(x > 0, (t > 0) & (t < x)), implies(x < 0, (t < 0) & (t > x))]
        case "power", (x, y):
            at_zero = implies(y > 0, equal(t, 0)) & implies(equal(y, 0), equal(t, 1))
            return [implies(x > 0, t > 0), implies(equal(x, 0), at_zero)]
        case "pow", (x,) if max(abs(t.data.numerator), t.data.denominator) <= MAX_DEGREE:
            p, q = t.data.as_integer_ratio()
            if p > 0:
                return [implies(x >= 0, (t >= 0) & equal(t**q, x**p))]
            return [implies(x > 0, (t > 0) & equal(t**q * x**-p, 1))]
        case "pow", (x,):
            return [implies(x > 0, t > 0)]
    return []


def _remainder(t: Term, x: Term) -> list[Condition]:
    """The floor t of a quotient, without the division."""
    below = [each for each in factors(x) if each.op == "pow" and each.data == -1]
    top = multiply(*(each for each in factors(x) if each not in below))
    bottom = multiply(*(each.args[0] for each in below))
    return [implies(bottom > 0, (t * bottom <= top) & (top < t * bottom + bottom))] if below else []


def further_facts(t: Term) -> list[Condition]:
    """Bounds that are not linear, and so are given only when the basic ones fall short."""
    match t.op, t.args:
        case "exp", (x,):
            square = 1 + x + x**2 / 2
            return [t * (1 - x) <= 1, implies(x >= 0, t >= square), implies(x <= 0, t <= square)]
        case "log", (x,):
            return [implies(x > 0, x * t >= x - 1)]
        case "sin", (x,):
            cubic = x - x**3 / 6
            bounds = (
                implies(x >= 0, (cubic <= t) & (t <= x)),
                implies(x <= 0, (x <= t) & (t <= cubic)),
            )
            return [*bounds, equal(t**2 + cos(x) ** 2, 1), implies((x > 0) & (x < PI), t > 0)]
        case "cos", (x,):
            return [t >= 1 - x**2 / 2, implies((2 * x > -PI) & (2 * x < PI), t > 0)]
        case "atan", _:
            return [2 * t < PI, 2 * t > -PI]
    return []


def order_facts(s: Term, t: Term) -> list[Condition]:
    """Two values of a rising function are in the order of its arguments."""
    if (s.op, t.op) == ("exp", "log"):
        (x,), (y,) = s.args, t.args
        alike = (x < t) & (s < y) | equal(x, t) & equal(s, y) | (x > t) & (s > y)
        return [implies(y > 0, alike)]
    if s.op != t.op or s.op not in ("exp", "log", "atan"):
        return []
    (x,), (y,) = s.args, t.args
    inside = domain(s) & domain(t)
    return [implies(inside & (x < y), s < t), implies(inside & (x <= y), s <= t)]


def tangent_facts(s: Term, t: Term) -> list[Condition]:
    """The value s of exp or log against the tangent at the value t."""
    if s.op != t.op or s.op not in ("exp", "log"):
        return []
    (x,), (y,) = s.args, t.args
    if s.op == "exp":
        return [s >= t * (1 + x - y)]
    return [implies((x > 0) & (y > 0), y * (s - t) <= x - y)]


def _enclosure(t: Term) -> list[Condition]:
    """Rational bounds on a term without variables, from Arb."""
    with precision(ENCLOSURE_BITS):
        lo, hi = enclose(t, {})
        if not (abs(lo) < 2**256 and abs(hi) < 2**256):
            return []
        scale = 2**ENCLOSURE_BITS
        ends = (lo * scale).floor().lower(), (hi * scale).ceil().upper()
    return [t >= to_fraction(ends[0]) / scale, t <= to_fraction(ends[1]) / scale]
