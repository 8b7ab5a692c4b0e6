"""The distribution of a critical value, in closed form, and Gaussians kept inside (0, 1].

A critical value is ln(X/Y) / ln(s_i/s_j) for the two values X and Y, so all is decided by X/Y.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

from flint import ctx

from theory.bounds.theorem2 import GAUSSIAN
from theory.errors import InvalidInput
from theory.numbers import ZERO, Number, Scalar, ball, enclosed, exact, log, sqrt, total
from theory.piecewise import Piecewise


@dataclass(frozen=True)
class ValueRatio:
    """The ratio X/Y of two independent values with step densities.

    Between neighbouring `knots`, the density of its logarithm is αr + β/r at the ratio r.
    """

    first: Piecewise
    second: Piecewise

    def __post_init__(self) -> None:
        for f in (self.first, self.second):
            if any(f.slopes) or f.edges[0] < 0 or f.minimum() < 0 or f.integral() != 1:
                raise InvalidInput(f"{f} is not a step density of positive values")

    @cached_property
    def knots(self) -> list[Number]:
        """The ratios at which an edge of one density meets an edge of the other, rising."""
        return sorted(x / y for x, y in product(self.first.edges, self.second.edges) if x and y)

    def log_density(self, ratio: Number) -> Number:
        """The density of ln(X/Y) at ln r, which is ∫ r y f(r y) g(y) dy."""
        terms = []
        for f, g in product(self.first.pieces, self.second.pieces):
            lo, hi = max(f.lo, ratio * g.lo), min(f.hi, ratio * g.hi)
            if lo < hi:
                terms.append(f.value * g.value * (hi * hi - lo * lo) / (2 * ratio))
        return total(*terms)

    def chance_below(self, ratio: Number) -> Number:
        """The probability that X/Y is at most a positive ratio."""
        cuts = [ZERO, *(knot for knot in self.knots if knot < ratio), ratio]
        points = [(cut, self.log_density(cut)) for cut in cuts]
        # ∫ (αr + β/r) d ln r, written with the integrand's values at the two ends.
        return total(*((q - p) / (q + p) * (f + g) for (p, f), (q, g) in pairwise(points)))

    def critical_peak(self, size_ratio: Scalar) -> Number:
        """The largest density of the critical value, over all ρ, for sizes in this ratio."""
        # Where αr + β/r is not negative it is convex or monotone, so it peaks at a knot.
        return max(map(self.log_density, self.knots)) * abs(log(size_ratio))


def truncated_gaussian(value: Scalar, mean: Scalar, deviation: Scalar) -> Number:
    """The density, at a value in (0, 1], of a Gaussian that is conditioned on lying there."""
    ends = [(end - exact(mean)) / (exact(deviation) * sqrt(2)) for end in (0, 1)]
    return GAUSSIAN(x=value, m=mean, sigma=deviation) * 2 / (_erf(ends[1]) - _erf(ends[0]))


def _erf(x: Number) -> Number:
    return enclosed(lambda: ball(x, ctx.prec).erf())
