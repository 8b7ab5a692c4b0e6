"""Polynomials in ρ, as tuples of exact coefficients from the constant up. Zero is empty."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import zip_longest
from typing import Any, TypeAlias

from flint import arb, fmpq, fmpq_poly, fmpz_poly

from theory.errors import InvalidInput
from theory.numbers import ONE, ZERO, Number, Real, enclosed, simplify, sqrt

Polynomial: TypeAlias = tuple[Number, ...]

UNIT: Polynomial = (ONE,)
MAX_DEGREE = 32


class Unfollowable(InvalidInput):
    """An operation whose result, or whose breakpoints, have no exact form here."""


def trimmed(coefficients: Iterable[Number]) -> Polynomial:
    kept = list(coefficients)
    while kept and not kept[-1]:
        kept.pop()
    return tuple(kept)


def add(p: Polynomial, q: Polynomial) -> Polynomial:
    return trimmed(a + b for a, b in zip_longest(p, q, fillvalue=ZERO))


def subtract(p: Polynomial, q: Polynomial) -> Polynomial:
    return trimmed(a - b for a, b in zip_longest(p, q, fillvalue=ZERO))


def multiply(p: Polynomial, q: Polynomial) -> Polynomial:
    if p is UNIT or q is UNIT:
        return q if p is UNIT else p
    if len(p) <= 1 or len(q) <= 1:
        return tuple(a * b for a in p for b in q)
    if len(p) + len(q) - 2 > MAX_DEGREE:
        raise Unfollowable(
            f"a polynomial in ρ is past the limit of degree {MAX_DEGREE}; solving a system that "
            "holds ρ, as ridge regression does, gives a utility that is not affine"
        )
    product: list[Number] = [ZERO] * (len(p) + len(q) - 1)
    for i, a in enumerate(p):
        for j, b in enumerate(q):
            product[i + j] += a * b
    return tuple(product)


def quotient(p: Polynomial, q: Polynomial) -> Polynomial | None:
    """p / q, if it leaves no remainder."""
    if len(q) == 1:
        return tuple(a / q[0] for a in p)
    rest, found = list(p), []
    while len(rest) >= len(q):
        found.append(factor := rest.pop() / q[-1])
        for place, b in enumerate(q[:-1], len(rest) - len(q) + 1):
            rest[place] -= factor * b
    return None if any(rest) else tuple(reversed(found))


def sign_changes(p: Polynomial) -> list[Number]:
    """The real roots of odd multiplicity."""
    if len(p) <= 2:
        return [simplify(-p[0] / p[1])] if len(p) == 2 else []
    if len(p) == 3:
        middle = -p[1] / (2 * p[2])
        square = middle * middle - p[0] / p[2]
        return [simplify(middle + side * sqrt(square)) for side in (-1, 1)] if square > 0 else []
    rationals: list[Any] = list(map(simplify, p))
    if any(isinstance(a, Real) for a in rationals):
        raise Unfollowable("a polynomial in ρ past degree 2 must have rational coefficients")
    _, factors = fmpq_poly([fmpq(*a.as_integer_ratio()) for a in rationals]).numer().factor()
    odd = (tuple(map(int, factor.coeffs())) for factor, times in factors if times % 2)
    return [root for factor in odd for root in _irreducible_roots(factor)]


@cache
def _irreducible_roots(coefficients: tuple[int, ...]) -> list[Number]:
    """Equal roots have equal irreducible polynomials, so the cache makes them one object."""
    if len(coefficients) <= 3:
        return sign_changes(tuple(map(Fraction, coefficients)))

    def balls() -> list[arb]:
        roots: Any = fmpz_poly(list(coefficients)).complex_roots()
        return sorted(root.real for root, _ in roots if root.imag.is_zero())

    def root(rank: int) -> Real:
        return enclosed(lambda: balls()[rank])

    return list(map(root, range(len(balls()))))
