"""Sums of unlike powers, such as 2^ρ + 3^ρ, and their ratios. Their roots have no closed form."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import itemgetter
from typing import Any

from theory.numbers import ONE, Number, total
from theory.tracing import expressions, polynomials, roots, signs
from theory.tracing.expressions import Expression
from theory.tracing.polynomials import UNIT, Polynomial, Unfollowable
from theory.tracing.roots import Terms
from theory.tracing.signs import Point, SignTable

MAX_TERMS = 5000
_ONE: Terms = ((ONE, UNIT),)


@dataclass(eq=False, slots=True)
class Sum:
    """top(ρ) / bottom(ρ), of which at least one has several terms."""

    top: Terms
    bottom: Terms
    line = value = None

    def at(self, rho: Number) -> Number:
        top, bottom = (
            total(*(Expression(p, UNIT, base).at(rho) for base, p in terms))
            for terms in (self.top, self.bottom)
        )
        return top / bottom

    def __str__(self) -> str:
        return f"a sum of {len(self.top)} powers of ρ"


def operate(name: str, *operands: Any) -> Any:
    """An operation on `Expression`s and `Sum`s, which gives the simpler of the two if it can."""
    f, g = operands[0], operands[-1]
    if Sum not in (type(f), type(g)) and (
        name not in ("add", "sub") or f.base is g.base or f.base == g.base
    ):
        return expressions.OPERATIONS[name](*operands)
    (a, b), (c, d) = _ratio(f), _ratio(g)
    if name in ("add", "sub"):
        c = c if name == "add" else tuple((base, tuple(-x for x in p)) for base, p in c)
        if b == d:
            return _reduced(_collected(a + c), b)
        return _reduced(_collected(_times(a, d) + _times(c, b)), _times(b, d))
    if name == "mul":
        return _reduced(_times(a, c), _times(b, d))
    if name == "truediv":
        if not c:
            raise ZeroDivisionError("division by zero")
        return _reduced(a, c) if b == d else _reduced(_times(a, d), _times(b, c))
    if name == "pow" and type(n := g.value) is Fraction and n.denominator == 1 and abs(n) <= 8:
        top, bottom = (reduce(_times, [x] * abs(int(n)), _ONE) for x in (a, b))
        return _reduced(top, bottom) if n > 0 else _reduced(bottom, top)
    raise Unfollowable("a root, a logarithm or a power of a sum of powers, as in a power mean")


def sign_table(f: Any, g: Any, lo: Fraction, hi: Fraction) -> SignTable:
    """The sign of f − g, at least between lo and hi."""
    if type(f) is type(g) is Expression and (found := signs.sign_table(f, g)):
        return found
    top, bottom = (_table(x, lo, hi) for x in _ratio(operate("sub", f, g)))
    return SignTable(top.last * bottom.last, top.points + bottom.points if top.last else [])


def _table(terms: Terms, lo: Fraction, hi: Fraction) -> SignTable:
    if len(terms) <= 2:
        f, g, *_ = *(Expression(p, UNIT, base) for base, p in terms), Expression(()), Expression(())
        if found := signs.sign_table(f, Expression(tuple(-x for x in g.top), UNIT, g.base)):
            return found
    last, points = roots.sign_changes(terms, lo, hi)
    return SignTable(last, list(map(Point.at, points)))


def _ratio(f: Any) -> tuple[Terms, Terms]:
    if type(f) is Sum:
        return f.top, f.bottom
    return ((f.base, f.top),) if f.top else (), _ONE if f.bottom is UNIT else ((ONE, f.bottom),)


def _collected(terms: Iterable[tuple[Number, Polynomial]]) -> Terms:
    found: list[tuple[Number, Polynomial]] = []
    for base, p in sorted(terms, key=itemgetter(0)):
        if found and (found[-1][0] is base or found[-1][0] == base):
            p = polynomials.add(found.pop()[1], p)
        if p:
            found.append((ONE if base == 1 else base, p))
    return tuple(found)


def _times(s: Terms, t: Terms) -> Terms:
    if s is _ONE or t is _ONE:
        return t if s is _ONE else s
    if len(s) * len(t) > MAX_TERMS:
        raise Unfollowable(f"a product of sums of powers is past the limit of {MAX_TERMS} terms")
    return _collected((a * b, polynomials.multiply(p, q)) for a, p in s for b, q in t)


def _reduced(top: Terms, bottom: Terms) -> Expression | Sum:
    if not top:
        return Expression(())
    if len(top) == len(bottom):
        (a, p), (b, q) = top[0], bottom[0]
        if len(top) == 1 or _times(top, ((b, q),)) == _times(bottom, ((a, p),)):
            return expressions.divide(Expression(p, UNIT, a), Expression(q, UNIT, b))
    return Sum(top, bottom)
