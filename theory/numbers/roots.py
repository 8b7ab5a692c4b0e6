"""Roots of polynomials, and two ways in which a normal form with roots in it is seen to vanish."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

from flint import arb, ctx, fmpq, fmpq_mpoly_ctx, fmpz_poly

from theory.numbers import algebra
from theory.numbers.algebra import Atom, Form

_MOST_SQUARINGS = 6


@dataclass(frozen=True)
class Root:
    """Encloses a root of a square-free polynomial whose roots are all real, counted from below."""

    coefficients: tuple[int, ...]  # the constant comes first
    rank: int

    def __call__(self) -> arb:
        return _roots(self.coefficients, ctx.prec)[self.rank]


@lru_cache(maxsize=64)
def _roots(coefficients: tuple[int, ...], bits: int) -> list[arb]:
    """At Arb's current precision, which is `bits`. Real roots come in ascending order."""
    found: list[Any] = fmpz_poly(list(coefficients)).complex_roots()
    return [root.real for root, _ in found]


def vanishes(form: Form, squarings: int = _MOST_SQUARINGS) -> bool:
    """Whether algebra shows the form to be zero. It uses balls at the current precision.

    A + B√G is zero if A² − B²G is and A − B√G is not, or if both of its parts are.
    """
    form = algebra.over_one_denominator(form)[0]
    if not form or _is_symmetric_identity(form):
        return True
    radicals = [atom for m in form for atom, e in m if atom[0] == "group" and e.denominator == 2]
    if not radicals or not squarings or not algebra.enclose(form.items()).contains(0):
        return False
    outermost = max(radicals, key=_depth)
    odd = {m: c for m, c in form.items() if dict(m).get(outermost, 0).denominator == 2}
    even = {m: c for m, c in form.items() if m not in odd}
    conjugate = even | {m: -c for m, c in odd.items()}
    if algebra.enclose(conjugate.items()).contains(0):
        return bool(even) and vanishes(even, squarings - 1) and vanishes(odd, squarings - 1)
    return vanishes(algebra.multiply(form, conjugate), squarings - 1)


@lru_cache(maxsize=4096)
def _depth(atom: Atom) -> int:
    inner = (each for m, _ in atom[1] for each, _ in m) if atom[0] == "group" else ()
    return 1 + max(map(_depth, inner), default=0)


def _is_symmetric_identity(form: Form) -> bool:
    """Whether it is a polynomial in `Root`s that Vieta's formulas make zero.

    Those of f generate the same ideal as f's divided differences f[x₁], f[x₁, x₂], …, which are a
    Gröbner basis if later roots come first in the order.
    """
    atoms = {atom for m in form for atom, _ in m}
    if not all(isinstance(content, Root) for _, content in atoms):
        return False
    if any(e.denominator != 1 for m in form for _, e in m):
        return False
    polynomials = {content.coefficients for _, content in atoms}
    roots = [("enclosed", Root(f, i)) for f in polynomials for i in reversed(range(len(f) - 1))]
    ring = fmpq_mpoly_ctx.get(("x", len(roots)), "lex")
    lowest = {atom: min(dict(m).get(atom, 0) for m in form) for atom in roots}
    terms = {
        tuple(int(dict(m).get(atom, 0) - lowest[atom]) for atom in roots): _rational(c)
        for m, c in form.items()
    }
    rest = ring.from_dict(terms)
    for f in polynomials:
        places = [roots.index(("enclosed", Root(f, i))) for i in range(len(f) - 1)]
        variables = list(ring.gens())
        basis = [sum((c * variables[places[0]] ** k for k, c in enumerate(f)), ring.constant(0))]
        for old, new in pairwise(places):
            moved = basis[-1].compose(*variables[:old], variables[new], *variables[old + 1 :])
            basis.append((moved - basis[-1]) / (variables[new] - variables[old]))
        for divisor in reversed(basis):
            rest %= divisor
    return bool(rest.is_zero())


def _rational(c: Fraction) -> fmpq:
    return fmpq(c.numerator, c.denominator)
