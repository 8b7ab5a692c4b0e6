"""The functions of ρ that a trace can follow: a ratio of polynomials, times an exponential."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

from theory import numbers
from theory.numbers import ONE, ZERO, Number, simplify
from theory.tracing import polynomials
from theory.tracing.polynomials import UNIT, Polynomial, Unfollowable, trimmed


@dataclass(eq=False, slots=True)
class Expression:
    """top(ρ) / bottom(ρ) · base^ρ. An absent factor is the very object UNIT, or ONE."""

    top: Polynomial
    bottom: Polynomial = UNIT
    base: Number = ONE

    @property
    def line(self) -> tuple[Number, Number] | None:
        """The value at 0 and the slope, if the expression is affine."""
        if len(self.top) > 2 or self.bottom is not UNIT or self.base is not ONE:
            return None
        value, slope, *_ = *self.top, ZERO, ZERO
        return value, slope

    @property
    def coefficient(self) -> Number | None:
        """The c of an expression c · base^ρ."""
        if len(self.top) > 1 or self.bottom is not UNIT:
            return None
        return self.top[0] if self.top else ZERO

    @property
    def value(self) -> Number | None:
        """The value of an expression that does not depend on ρ."""
        return self.coefficient if self.base is ONE else None

    def at(self, rho: Number) -> Number:
        top, bottom = (
            reduce(lambda sofar, a: sofar * rho + a, reversed(p), numbers.exact(0))
            for p in (self.top, self.bottom)
        )
        return top / bottom * (ONE if self.base is ONE else numbers.power(self.base, rho))

    def __str__(self) -> str:
        top, bottom = (
            " + ".join(f"{a}" + "·ρ" * k for k, a in enumerate(p) if a) or "0"
            for p in (self.top, self.bottom)
        )
        over = f" / ({bottom})" * (self.bottom is not UNIT)
        return f"({top}){over}" + f" · ({self.base})^ρ" * (self.base is not ONE)


def constant(x: Number) -> Expression:
    return Expression(trimmed([x]))


def add(f: Expression, g: Expression) -> Expression:
    """For like powers."""
    if not f.top or not g.top:
        return f if f.top else g
    if f.bottom == g.bottom:
        return _reduced(polynomials.add(f.top, g.top), f.bottom, f.base)
    top = polynomials.add(*crossed(f, g))
    return _reduced(top, polynomials.multiply(f.bottom, g.bottom), f.base)


def subtract(f: Expression, g: Expression) -> Expression:
    return add(f, Expression(tuple(-a for a in g.top), g.bottom, g.base))


def multiply(f: Expression, g: Expression) -> Expression:
    top, bottom = polynomials.multiply(f.top, g.top), polynomials.multiply(f.bottom, g.bottom)
    return _reduced(top, bottom, f.base if g.base is ONE else f.base * g.base)


def divide(f: Expression, g: Expression) -> Expression:
    if not g.top:
        raise ZeroDivisionError("division by zero")
    return _reduced(*crossed(f, g), f.base if g.base is ONE else f.base / g.base)


def power(f: Expression, g: Expression) -> Expression:
    """f ** g, where f is not zero."""
    c, exponent = f.coefficient, g.value
    if c is not None and exponent is not None and (c > 0 or _is_whole(exponent)):
        return _exponential(_power(c, exponent), _power(f.base, exponent))
    if c is not None and c > 0 and f.base is ONE and (line := g.line):
        return _exponential(_power(c, line[0]), _power(c, line[1]))
    if exponent is not None and _is_whole(exponent) and abs(exponent) <= polynomials.MAX_DEGREE:
        one, times = constant(ONE), int(float(exponent))
        return reduce(multiply if times > 0 else divide, [f] * abs(times), one)
    raise Unfollowable(
        "this power is not of the form c · a**(p·ρ + q) with a > 0, as a power mean is not"
    )


def exp(f: Expression) -> Expression:
    if not (line := f.line):
        raise Unfollowable("an exponent must be affine in ρ, and a Gaussian bandwidth is not")
    return _exponential(*map(numbers.exp, line))


def log(f: Expression) -> Expression:
    if (c := f.coefficient) is None:
        raise Unfollowable("a logarithm must be of a number, or of c · a**(p·ρ + q)")
    if c <= 0:
        raise ValueError("math domain error")
    return Expression(trimmed([numbers.log(c), numbers.log(f.base)]))


OPERATIONS: dict[str, Callable[..., Expression]] = {
    "add": add, "sub": subtract, "mul": multiply, "truediv": divide,
    "pow": power, "exp": exp, "log": log,
}  # fmt: skip


def crossed(f: Expression, g: Expression) -> tuple[Polynomial, Polynomial]:
    """The two tops, over the product of the bottoms."""
    return polynomials.multiply(f.top, g.bottom), polynomials.multiply(g.top, f.bottom)


def _exponential(c: Number, base: Number) -> Expression:
    return _reduced((c,), UNIT, base)


def _power(base: Number, exponent: Number) -> Number:
    if base is ONE or not exponent:
        return ONE
    return base if exponent == 1 else simplify(numbers.power(base, exponent))


def _is_whole(x: Number) -> bool:
    return isinstance(x, Fraction) and x.denominator == 1


def _reduced(top: Polynomial, bottom: Polynomial, base: Number) -> Expression:
    if not top:
        return Expression(())
    if bottom is not UNIT and (whole := polynomials.quotient(top, bottom)) is not None:
        top, bottom = whole, UNIT
    return Expression(top, bottom, ONE if base is ONE or base == 1 else base)
