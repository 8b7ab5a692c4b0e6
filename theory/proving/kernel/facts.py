"""What is taken as known of the elementary functions. Each fact holds for all real arguments."""

from fractions import Fraction

from theory.proving.terms import Condition, Term, equal, implies

MAX_DEGREE = 64  # of a power that is written out as a product


def basic_facts(t: Term) -> list[Condition]:
    """What the solver is always told about a term for which it has no word."""
    match t.op, t.args:
        case "floor", (x,):
            return [t <= x, x < t + 1]
        case "pi", _:
            return [t > Fraction(314159, 10**5), t < Fraction(314160, 10**5)]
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
