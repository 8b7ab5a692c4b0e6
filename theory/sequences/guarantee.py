"""The right side of Theorem 1, λV/8 + A/λ + S, for a given sequence, comparator and radius."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from theory.bounds.theorem1 import BEST_RATE, REGRET, SLACK, TUNED_REGRET
from theory.errors import InvalidInput
from theory.numbers import ONE, ZERO, Number, Scalar, exact, log
from theory.piecewise import Utility
from theory.piecewise.domain import Point, as_point, coordinates
from theory.piecewise.geometry import volume, volume_within
from theory.sequences.dispersion import jumps_of


@dataclass(frozen=True)
class Guarantee:
    """All that Theorem 1 needs to know of a sequence on one ball, in any dimension.

    The terms are those of the utilities once they are divided by `stretch` to vary by at most 1.
    """

    rounds: int
    share: Number  # Vol(B ∩ P) / Vol P
    jumping: int  # k, the functions that are not L-Lipschitz on B ∩ P
    radius: Number
    lipschitz: Number = ZERO
    rate: Number | None = None  # of the learner that `bound` speaks of; by default the best
    stretch: Number = ONE
    squares: Number | None = None  # V, the sum of the squared ranges; by default T

    @classmethod
    def around(
        cls,
        utilities: Sequence[Utility],
        comparator: Point,
        radius: Scalar,
    ) -> Guarantee:
        """For a closed ball, which in the plane is a square. L is the steepest slope."""
        jumps, radius = jumps_of(utilities), exact(radius)
        centre = coordinates(comparator)
        inside = all(lo <= x <= hi for x, (lo, hi) in zip(centre, jumps.box, strict=False))
        if len(centre) != len(jumps.box) or not inside or radius <= 0:
            raise InvalidInput("the comparator must lie in the domain, and the radius be positive")
        share = volume_within(jumps.box, centre, radius) / volume(jumps.box)
        jumping = jumps.count_at(as_point(centre), radius)
        return cls(len(utilities), share, jumping, radius, max(u.lipschitz for u in utilities))

    @property
    def log_ratio(self) -> Number:
        """A = ln(Vol P / Vol(B ∩ P))."""
        return log(1 / self.share)

    @property
    def slack(self) -> Number:
        """S, the most by which the total utility on the ball falls below the comparator's."""
        return SLACK(k=self.jumping, L=self.lipschitz, eps=self.radius, T=self.rounds)

    @property
    def best_rate(self) -> Number:
        return BEST_RATE(A=self.log_ratio, T=self.rounds) / self.stretch

    @property
    def bound(self) -> Number:
        """The most expected regret against the comparator that the learner can have."""
        if self.rate is None:
            return self.stretch * TUNED_REGRET(T=self.rounds, A=self.log_ratio, S=self.slack)
        return self.bound_at(self.rate) if self.rate else self.stretch * self.rounds

    def bound_at(self, rate: Scalar) -> Number:
        """The most expected regret against the comparator that this rate can have."""
        if exact(rate) <= 0:
            raise InvalidInput(f"the bound needs a positive rate, not {rate}")
        squares = self.rounds if self.squares is None else self.squares
        terms = {"T": squares, "A": self.log_ratio, "S": self.slack}
        return self.stretch * REGRET(lam=exact(rate) * self.stretch, **terms)
