"""A second opinion: the lecture's definitions written out directly, in rationals and mpmath.

It shares no arithmetic with the exact layer, and it is meant to be read beside the lecture. It is
slow, and not certified: it works at `bits` bits, and takes breakpoints that agree to three quarters
of them to be equal. The mpmath context is private, so a caller's precision plays no part.
"""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations, pairwise
from typing import Any, NamedTuple

import mpmath

BITS = 256


class Steps(NamedTuple):
    """The function values[i] on [edges[i], edges[i + 1])."""

    edges: Sequence[Fraction]
    values: Sequence[Fraction]

    def __call__(self, rho: Fraction) -> Fraction:
        return self.values[bisect_right(self.edges, rho, 1, len(self.values)) - 1]


@cache
def context(bits: int = BITS) -> Any:
    mp = mpmath.MPContext()
    mp.prec = bits
    return mp


def real(x: Fraction | int, bits: int = BITS) -> Any:
    """A rational rounded to the working precision, which mpmath's logarithm relies on."""
    return context(bits).mpf(x.numerator) / x.denominator


def rational(x: Any) -> Fraction:
    """An mpmath number, exactly."""
    return Fraction(*map(int, mpmath.libmp.to_rational(x._mpf_)))


def critical_value(
    first: tuple[Fraction, Fraction], second: tuple[Fraction, Fraction], bits: int = BITS
) -> Fraction | None:
    """ln(v_i / v_j) / ln(s_i / s_j) for two items (value, size), or None if they never swap."""
    if 0 in (*first, *second) or first[1] == second[1]:
        return None
    top, bottom = (_log(Fraction(a) / b, bits) for a, b in zip(first, second, strict=True))
    return _snap(top / bottom, bits)


def greedy(
    values: Sequence[Fraction],
    sizes: Sequence[Fraction],
    capacity: Fraction,
    rho: Fraction,
    *,
    stop: bool = False,
    bits: int = BITS,
) -> Fraction:
    """The value packed when items are taken by falling v / s^ρ, the smaller first in a tie."""

    def rank(item: tuple[Fraction, Fraction]) -> tuple[int, Fraction, Fraction]:
        value, size = item
        if not size or not value:
            return (2 if size else 0), value, size
        return 1, _snap(real(rho, bits) * _log(size, bits) - _log(value, bits), bits), size

    packed, room = Fraction(0), capacity
    for value, size in sorted(zip(values, sizes, strict=True), key=rank):
        if size <= room:
            packed, room = packed + value, room - size
        elif stop:
            break
    return packed


def utility(
    values: Sequence[Fraction],
    sizes: Sequence[Fraction],
    capacity: Fraction,
    domain: tuple[Fraction, Fraction] = (Fraction(0), Fraction(1)),
    *,
    stop: bool = False,
    bits: int = BITS,
) -> Steps:
    """Greedy run once between each two neighbouring critical values."""
    lo, hi = domain
    margin = Fraction(2) ** (-bits * 3 // 4)
    swaps = {
        critical_value(a, b, bits) for a, b in combinations(zip(values, sizes, strict=True), 2)
    }
    edges = [lo, *sorted(c for c in swaps if c is not None and lo + margin < c < hi - margin), hi]
    middles = [(a + b) / 2 for a, b in pairwise(edges)]
    return _merged(
        edges, [greedy(values, sizes, capacity, m, stop=stop, bits=bits) for m in middles]
    )


def add(*functions: Steps) -> Steps:
    edges = sorted({edge for f in functions for edge in f.edges})
    return _merged(edges, [sum((f(edge) for f in functions), Fraction(0)) for edge in edges[:-1]])


def weights(total: Steps, rate: Fraction, bits: int = BITS) -> list[Any]:
    """∫ exp(rate · U) over each piece of the total utility U. Their sum is W."""
    exp = context(bits).exp
    pieces = zip(pairwise(total.edges), total.values, strict=True)
    return [real(hi - lo, bits) * exp(real(rate * value, bits)) for (lo, hi), value in pieces]


def expected_payoff(total: Steps, utility: Steps, rate: Fraction, bits: int = BITS) -> Any:
    """The mean of a utility under the density ∝ exp(rate · U)."""
    edges = sorted({*total.edges, *utility.edges})
    masses = weights(Steps(edges, [total(edge) for edge in edges[:-1]]), rate, bits)
    gains = (mass * real(utility(edge), bits) for mass, edge in zip(masses, edges, strict=False))
    return sum(gains) / sum(masses)


def expected_regret(utilities: Sequence[Steps], rate: Fraction, bits: int = BITS) -> Any:
    """The best total in hindsight, less the expected payoff of each round."""
    total = Steps([utilities[0].edges[0], utilities[0].edges[-1]], [Fraction(0)])
    payoff = 0
    for utility in utilities:
        payoff += expected_payoff(total, utility, rate, bits)
        total = add(total, utility)
    return real(max(total.values), bits) - payoff


def sample(total: Steps, rate: Fraction, uniform: Fraction, bits: int = BITS) -> Fraction:
    """The parameter to which the inverse distribution function maps a number in [0, 1)."""
    masses = weights(total, rate, bits)
    cumulative = list(accumulate(masses))
    target = real(uniform, bits) * cumulative[-1]
    piece = bisect_right(cumulative, target, 0, len(masses) - 1)
    lo, hi = total.edges[piece : piece + 2]
    return hi - (hi - lo) * rational((cumulative[piece] - target) / masses[piece])


def count(utilities: Sequence[Steps], radius: Fraction) -> int:
    """The most functions that jump in one ball. Some best ball ends at a jump."""
    jumps = [_merged(*f).edges[1:-1] for f in utilities]
    ends = {end for own in jumps for end in own}
    counts = (sum(any(end - 2 * radius < b <= end for b in own) for own in jumps) for end in ends)
    return max(counts, default=0)


def _log(x: Fraction, bits: int) -> Any:
    """ln x to full relative precision, also when x is next to 1."""
    mp = context(bits)
    return mp.log1p(real(x - 1, bits)) if abs(x - 1) < 0.5 else mp.log(real(x, bits))


def _snap(x: Any, bits: int) -> Fraction:
    grid = 1 << (bits * 3 // 4)
    return Fraction(round(rational(x) * grid), grid)


def _merged(edges: Sequence[Fraction], values: Sequence[Fraction]) -> Steps:
    kept = [i for i, value in enumerate(values) if i == 0 or value != values[i - 1]]
    return Steps([edges[i] for i in kept] + [edges[-1]], [values[i] for i in kept])
