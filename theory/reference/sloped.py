"""A second opinion on the weights of sloped utilities, in one dimension or two.

Like `theory.reference`, it shares no arithmetic with the exact layer and is not certified. It only
calls the utilities at points, and it integrates with mpmath's hypergeometric function:
∫₀¹ exp(ts) ds = ₁F₁(1; 2; t), and ∫₀¹ s exp(ts) ds = ₁F₁(2; 3; t) / 2.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

from theory.reference import context, real

Box = Sequence[tuple[Fraction, Fraction]]


class Ramp(NamedTuple):
    """An affine function on a box: its value at the lowest corner, and its rise along each side."""

    start: Fraction
    rises: tuple[Fraction, ...]

    @classmethod
    def of(cls, function: Callable[..., Any], box: Box) -> "Ramp":
        corner = [lo for lo, _ in box]
        halfway = ([*corner[:i], (lo + hi) / 2, *corner[i + 1 :]] for i, (lo, hi) in enumerate(box))
        start, *others = (function(p if len(p) > 1 else p[0]) for p in (corner, *halfway))
        return cls(start, tuple(2 * (other - start) for other in others))

    def plus(self, other: "Ramp") -> "Ramp":
        return Ramp(self.start + other.start, tuple(map(Fraction.__add__, self.rises, other.rises)))


class BoxWeights:
    """The weights exp(rate · U) on boxes that tile the domain, on which every utility is affine."""

    def __init__(self, boxes: Sequence[Box], rate: Fraction) -> None:
        self.boxes, self.rate = boxes, rate
        self.totals = [Ramp(Fraction(0), (Fraction(0),) * len(box)) for box in boxes]

    def masses(self) -> list[Any]:
        return [
            real(prod((hi - lo for lo, hi in box), start=Fraction(1)))
            * context().exp(real(self.rate * total.start))
            * prod(_kummer(1, self.rate * rise) for rise in total.rises)
            for box, total in zip(self.boxes, self.totals, strict=True)
        ]

    def observe(self, utility: Callable[..., Any]) -> Any:
        """Ends a round, and returns its expected payoff."""
        ramps, masses = [Ramp.of(utility, box) for box in self.boxes], self.masses()
        earned = 0
        for ramp, total, mass in zip(ramps, self.totals, masses, strict=True):
            climbs = [self.rate * rise for rise in total.rises]
            places = [_kummer(2, climb) / _kummer(1, climb) / 2 for climb in climbs]
            gain = sum(real(rise) * at for rise, at in zip(ramp.rises, places, strict=True))
            earned += mass * (real(ramp.start) + gain)
        self.totals = list(map(Ramp.plus, self.totals, ramps))
        return earned / sum(masses)


@lru_cache(maxsize=1024)
def _kummer(a: int, t: Fraction) -> Any:
    return context().hyp1f1(a, a + 1, real(t))
