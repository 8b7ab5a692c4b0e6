"""Integers as products over a coprime base, found with gcds and without factoring."""

from collections.abc import Iterable
from math import gcd

from flint import fmpz


def coprime_base(integers: Iterable[int]) -> list[int]:
    """Pairwise coprime numbers, none a perfect power, whose powers give every one of the integers.

    Their logarithms are linearly independent over the rationals, and a product of their rational
    powers is rational only if every exponent is whole.
    """
    base: list[int] = []
    pending = list(integers)
    while pending:
        n = pending.pop()
        if n == 1:
            continue
        partner = next((b for b in base if gcd(n, b) > 1), None)
        if partner is None:
            base.append(n)
        else:
            common = gcd(n, partner)
            base.remove(partner)
            pending += [common, _divide_out(n, common)[0], _divide_out(partner, common)[0]]
    return sorted(map(_smallest_root, base))


def exponents(n: int, base: Iterable[int]) -> dict[int, int]:
    """n as a product of powers; a factor that the base cannot express appears as itself."""
    found = {}
    for b in base:
        if n % b == 0:
            n, found[b] = _divide_out(n, b)
    return found | {n: 1} if n > 1 else found


def _divide_out(n: int, factor: int) -> tuple[int, int]:
    """The (m, k) with n = m · factor^k and the largest k, by repeated squaring."""
    if n % factor:
        return n, 0
    n, pairs = _divide_out(n // factor, factor * factor)
    return (n, 2 * pairs + 1) if n % factor else (n // factor, 2 * pairs + 2)


def _smallest_root(n: int) -> int:
    number, degree = fmpz(n), 2
    while number.is_perfect_power():
        while (root := number.root(degree)) ** degree != number:
            degree += 1
        number = root
    return int(number)
