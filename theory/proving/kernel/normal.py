"""A normal form, in which the laws of exp, log and powers have been applied.

The exponential of a sum becomes a product, and the logarithm or root of a product is taken factor
by factor. That needs each factor's sign, which a tactic guesses and must then prove.
"""

from collections.abc import Callable
from fractions import Fraction

from flint import fmpz

from theory.proving.budget import Budget
from theory.proving.kernel.quotients import Quotient, fraction, quotient
from theory.proving.terms import (
    ONE,
    PI,
    Condition,
    Term,
    add,
    exp,
    is_root,
    log,
    multiply,
    power,
    rebuild,
    split_coefficient,
    term,
)

Guess = Callable[[Term], int]  # 1 or −1 if the term seems to keep that sign, and otherwise 0
Powers = list[tuple[Term, Fraction]]


class Normaliser:
    """Each result equals the term that it came from, under the conditions in `needs`."""

    def __init__(self, guess: Guess, budget: Budget) -> None:
        self.guess, self.budget = guess, budget
        self.needs: dict[Condition, None] = {}
        self._expanded: dict[Term, Term] = {}

    def quotient(self, t: Term) -> Quotient:
        return quotient(self.expand(t), self.needs, self.budget)

    def expand(self, t: Term) -> Term:
        if t not in self._expanded:
            self.budget.spend(4)
            self._expanded[t] = self._expand(t)
        return self._expanded[t]

    def _expand(self, t: Term) -> Term:
        match t.op, t.args:
            case "exp", (x,):
                return self._exp(x)
            case "power", (base, exponent):
                self.needs[base > 0] = None
                return self._exp(exponent * log(base))
            case "log", (x,):
                return add(*(k * log(each) for each, k in self._factors(x, strict=True)))
            case "pow", (x,) if is_root(t):
                return multiply(*(power(each, k * t.data) for each, k in self._factors(x)))
            case "add" | "mul" | "pow", args:
                return rebuild(t, map(self.expand, args))
            case "sin" | "cos" | "atan", (x,):
                q = self.quotient(x)
                return _special(rebuild(t, [q.whole()]))
        return t

    def _exp(self, x: Term) -> Term:
        q = self.quotient(x)
        whole, rest = divmod(q.numerator, q.denominator)
        parts = []
        for exponents, c in whole.terms():
            monomial = q.monomial(exponents)
            if monomial.op == "log":
                self.needs[monomial.args[0] > 0] = None
                parts.append(self.expand(power(monomial.args[0], fraction(c))))
            else:
                parts.append(power(exp(monomial), fraction(c)))
        for exponents, c in rest.terms():
            part = q.monomial(exponents) / q.term(q.denominator)
            lowest = q.denominator.gcd(rest.context().term(1, exponents)).is_one()
            parts.append(power(exp(part), fraction(c)) if lowest else self._exp(fraction(c) * part))
        return multiply(*parts)

    def _factors(self, x: Term, *, strict: bool = False) -> Powers:
        """x as a product of powers of terms that are not negative, or are even positive."""
        constant, parts = self.quotient(x).factored()
        found: Powers = []
        unsigned = ONE
        for factor, k in parts:
            if factor.op == "pow":  # an atom that is a root or a high power
                factor, k = factor.args[0], k * factor.data
                sign = 1
            else:
                sign = 1 if factor.op == "exp" else self.guess(factor)
            if sign:
                found.append((add(sign * factor), Fraction(k)))
                constant *= -1 if sign < 0 and k % 2 else 1
            else:
                unsigned *= factor**k
        if (rest := unsigned * ((constant > 0) - (constant < 0))) is not ONE:
            found.append((rest, Fraction(1)))
        for factor, exponent in found:
            self.needs[factor > 0 if strict or exponent < 0 else factor >= 0] = None
        return found + _primes(abs(constant) or Fraction(1))


def _primes(x: Fraction) -> Powers:
    """A positive rational as a product of powers; large factors are left whole."""
    sides = (x.numerator, 1), (x.denominator, -1)
    return [
        (term(int(p)), Fraction(side * int(k)))
        for n, side in sides
        for p, k in (fmpz(n).factor() if n.bit_length() < 64 else [(n, 1)])
    ]


def _special(t: Term) -> Term:
    """The values of sin and cos at multiples of π/2, and of atan at ±1."""
    if t.args:
        weight, rest = split_coefficient(t.args[0])
        if t.op == "atan" and rest is ONE and abs(weight) == 1:
            return weight * PI / 4
        if t.op in ("sin", "cos") and rest is PI and (2 * weight).denominator == 1:
            return term((0, 1, 0, -1)[(int(2 * weight) + (t.op == "cos")) % 4])
    return t
