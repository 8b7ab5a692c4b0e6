"""A second opinion on fixed share and its comparator, in the manner of `theory.reference`."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise
from typing import Any

from theory.reference import Steps, add, context, real


def fixed_share_payoff(utilities: Sequence[Steps], rate: Any, share: Fraction) -> Any:
    """The expected total, with one probability for each cell between the edges of all rounds."""
    edges = sorted({edge for utility in utilities for edge in utility.edges})
    uniform = [real((hi - lo) / (edges[-1] - edges[0])) for lo, hi in pairwise(edges)]
    chances, payoff = uniform, 0
    for utility in utilities:
        values = [real(utility(edge)) for edge in edges[:-1]]
        payoff += sum(p * value for p, value in zip(chances, values, strict=True))
        weights = [p * context().exp(rate * v) for p, v in zip(chances, values, strict=True)]
        whole = sum(weights)
        chances = [
            real(1 - share) * weight / whole + real(share) * even
            for weight, even in zip(weights, uniform, strict=True)
        ]
    return payoff


def best_total(utilities: Sequence[Steps], segments: int) -> Fraction:
    """The best total in at most this many segments, by trying every way to cut the rounds."""
    rounds = len(utilities)
    best = {
        (start, stop): max(add(*utilities[start:stop]).values) if start < stop else Fraction(0)
        for start, stop in combinations_with_replacement(range(rounds + 1), 2)
    }
    return max(
        sum((best[segment] for segment in pairwise([0, *cuts, rounds])), Fraction(0))
        for cuts in combinations_with_replacement(range(rounds + 1), segments - 1)
    )
