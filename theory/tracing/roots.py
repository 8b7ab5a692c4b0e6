"""Where a sum of exponentials, Σ pᵢ(ρ)·bᵢ^ρ with polynomials pᵢ, changes sign on an interval.

By Rolle's theorem, a function whose k-th derivative keeps its sign has at most k roots. Arb bounds
the derivatives, and an interval is split until it has room for one root only. A root at a simple
rational, where a multiple one usually lies, is found by algebra.
"""

from __future__ import annotations

import math
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import accumulate, pairwise
from typing import Any, TypeAlias

from flint import arb, ctx

from theory import numbers
from theory.errors import Undecided
from theory.numbers import Number, ball, sign
from theory.numbers.balls import START_BITS, precision, to_fraction
from theory.tracing.polynomials import Polynomial

# Pairs of a base and its polynomial, by rising base.
Terms: TypeAlias = tuple[tuple[Number, Polynomial], ...]

_HIGHEST_DERIVATIVE = 4
_MOST_SPLITS = 2000
_NARROWEST = Fraction(1, 2**60)
_MOST_BITS = 2048  # two roots that agree so far are a tie, unless their sums are proportional


def sign_changes(terms: Terms, lo: Fraction, hi: Fraction) -> tuple[int, list[Number]]:
    """The sign just left of hi, and the points between lo and hi at which it changes."""
    base, lead = terms[-1][0], terms[-1][1][-1]
    if all(len(p) == 1 for _, p in terms):
        falling = [p[0] for _, p in reversed(terms)]
        # Descartes' rule counts all the roots, and Laguerre's the positive ones.
        if not _alternations(falling) or (lo >= 0 and not _alternations(accumulate(falling))):
            return sign(lead), []
    scaled = tuple((b / base, tuple(a / lead for a in p)) for b, p in terms)
    last, roots = _isolated(scaled, lo, hi)
    return last * sign(lead), roots


def _alternations(xs: Any) -> int:
    return sum(a != b for a, b in pairwise(filter(None, map(sign, xs))))


@lru_cache(maxsize=1 << 14)
def _isolated(terms: Terms, lo: Fraction, hi: Fraction) -> tuple[int, list[Number]]:
    """The cache makes the roots of proportional sums one object, so that they tie."""
    f, roots, waiting = _Function(terms), list[Number](), [(lo, hi)]
    constant = all(len(p) == 1 for _, p in terms)
    most = _alternations(p[0] for _, p in terms) if constant else math.inf
    with precision(START_BITS):
        for _ in range(_MOST_SPLITS):
            if not waiting:
                times, leading = f.order(hi)
                return leading * (-1) ** times, roots
            a, b = waiting.pop()
            (m, first), (n, last) = f.order(a), f.order(b)
            if most <= m + n + 1 or f.has_at_most(m + n + 1, a, b):
                if first != last * (-1) ** n:
                    roots.append(_Root(f, a, b, first).number())
                continue
            if b - a < _NARROWEST:
                break
            middle = _simplest((2 * a + b) / 3, (a + 2 * b) / 3)
            roots += [middle] if f.order(middle)[0] % 2 else []
            waiting += [(a, middle), (middle, b)]
    raise Undecided(f"two sums of powers touch, or nearly do, at about ρ = {float(a):.6g}")


class _Function:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self._orders: dict[Fraction, tuple[int, int]] = {}
        self._balls: dict[tuple[int, int], list[tuple[arb, list[arb]]]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return _Function, (self.terms,)

    def __call__(self, x: arb, k: int = 0) -> arb:
        """The k-th derivative."""
        return sum(((rate * x).exp() * _at(p, x) for rate, p in self._derivative(k)), arb(0))

    def has_at_most(self, count: int, a: Fraction, b: Fraction) -> bool:
        """Whether [a, b] is seen to hold no more roots than this, with their multiplicities."""
        whole, middle = ball(a).union(ball(b)), ball((a + b) / 2)
        offset = whole - middle
        for k in range(min(count, _HIGHEST_DERIVATIVE) + 1):
            slope = self(middle, k + 1) + offset * self(whole, k + 2) / 2
            if self(middle, k) + offset * slope != 0 or self(whole, k) != 0:
                return True
        return False

    def order(self, x: Fraction) -> tuple[int, int]:
        """The multiplicity of x as a root, and the sign just to its right."""
        k = 0
        while x not in self._orders:
            near = self(ball(x), k)
            if side := (near > 0) - (near < 0) or sign(self._exactly(x, k)):
                self._orders[x] = k, side
            k += 1
        return self._orders[x]

    def _exactly(self, x: Fraction, k: int) -> Number:
        parts = []
        for base, p in self.terms:
            derivative: Any = p
            for _ in range(k):
                derivative = _differentiated(derivative, numbers.log(base))
            parts.append(numbers.power(base, x) * _at(derivative, x))
        return numbers.total(*parts)

    def _derivative(self, k: int) -> list[tuple[arb, list[arb]]]:
        bits = ctx.prec
        if (bits, k) not in self._balls:
            self._balls[bits, k] = (
                [(rate, _differentiated(p, rate)) for rate, p in self._derivative(k - 1)]
                if k
                else [(ball(b, bits).log(), [ball(a, bits) for a in p]) for b, p in self.terms]
            )
        return self._balls[bits, k]


class _Root:
    """The one point between two rationals at which a function leaves the sign `first`."""

    def __init__(self, f: _Function, lo: Fraction, hi: Fraction, first: int) -> None:
        self.f, self.lo, self.hi, self.first = f, lo, hi, first

    def number(self) -> Number:
        root = numbers.enclosed(self)
        simple = to_fraction(ball(root).mid()).limit_denominator(1000)
        return simple if self.lo <= simple <= self.hi and self.f.order(simple)[0] else root

    def __call__(self) -> arb:
        """Newton's method within the bracket, which moves only where a sign is certain."""
        bits = min(ctx.prec, _MOST_BITS)
        x, width = (self.lo + self.hi) / 2, Fraction(1, 2**bits)
        with precision(2 * bits):
            for count in range(4 * bits):
                if self.hi - self.lo <= 4 * width:
                    break
                step = self._narrow(x) / self.f(ball(x, 2 * bits), 1)
                if step.is_finite():
                    x = to_fraction((ball(x, 2 * bits) - step).mid())
                    for end in (x - width, x + width) if abs(step) < ball(width) else ():
                        if self.lo < end < self.hi:
                            self._narrow(end)
                if not self.lo < x < self.hi or count % 8 == 7:
                    x = (self.lo + self.hi) / 2
            return ball(self.lo, 2 * bits).union(ball(self.hi, 2 * bits))

    def _narrow(self, x: Fraction) -> arb:
        value = self.f(ball(x, ctx.prec))
        if value * self.first > 0:
            self.lo = x
        elif value * self.first < 0:
            self.hi = x
        return value


def _at(p: Any, x: Any) -> Any:
    return reduce(lambda sofar, a: sofar * x + a, reversed(p))


def _differentiated(p: Any, rate: Any) -> list[Any]:
    """The q for which q·exp(rate·ρ) is the derivative of p·exp(rate·ρ)."""
    return [rate * a + (k * p[k] if k < len(p) else 0) for k, a in enumerate(p, 1)]


def _simplest(lo: Fraction, hi: Fraction) -> Fraction:
    """A rational in [lo, hi] with the least denominator."""
    if lo <= 0 <= hi:
        return Fraction(0)
    if (whole := math.ceil(lo)) <= hi:
        return Fraction(whole)
    return whole - 1 + 1 / _simplest(1 / (hi - whole + 1), 1 / (lo - whole + 1))
