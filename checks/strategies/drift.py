"""Sequences whose best parameter moves, each with a comparator of several segments."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np
from hypothesis import strategies as st

from checks.strategies.numbers import rationals
from checks.strategies.sequences import radii, step_sequences
from theory.piecewise import Piecewise
from theory.sequences.guarantee import Guarantee

_ALMOST = Fraction(1023, 1024)


@dataclass(frozen=True)
class Stretch:
    """A segment: its utilities, and the ball around the comparator's parameter."""

    utilities: list[Piecewise]
    comparator: Fraction
    radius: Fraction

    def guarantee(self) -> Guarantee:
        return Guarantee.around(self.utilities, self.comparator, self.radius)


def drifts(*, max_rounds: int) -> st.SearchStrategy[list[Stretch]]:
    """At least two segments, and more rounds than segments."""
    return _short_drifts() | _tight_drifts(max_rounds)


@st.composite
def _short_drifts(draw: st.DrawFn) -> list[Stretch]:
    utilities = draw(step_sequences(min_rounds=3))
    cuts = st.sets(st.integers(1, len(utilities) - 1), min_size=1, max_size=len(utilities) - 2)
    ends = [0, *sorted(draw(cuts)), len(utilities)]
    places = rationals(0, 1)
    return [Stretch(utilities[a:b], draw(places), draw(radii())) for a, b in pairwise(ends)]


@st.composite
def _tight_drifts(draw: st.DrawFn, max_rounds: int) -> list[Stretch]:
    """Each segment pays whichever half trails, and then its own half until that has the weight."""
    segments = draw(st.integers(2, 4))
    length = max(2, max_rounds * draw(st.integers(1, 10)) // 10 // segments)
    teasing, rounds = length * draw(st.integers(0, 9)) // 10, segments * length
    share = (segments - 1) / (rounds - 1)
    cost = segments * math.log(2) + (segments - 1) * (1 - math.log(share))
    boost, chances, stretches = math.exp(math.sqrt(8 * cost / rounds)), np.full(2, 0.5), []
    for segment in range(segments):
        utilities = []
        for t in range(length):
            paid = int(chances.argmin()) if t < teasing else segment % 2
            utilities.append(paying_half(paid))
            chances[paid] *= boost
            chances = (1 - share) * chances / chances.sum() + share / 2
        stretches.append(on_half(utilities, segment % 2))
    return stretches


def paying_half(half: int) -> Piecewise:
    """1 on the left half (0) or on the right one (1), and 0 on the other."""
    return Piecewise([0, Fraction(1, 2), 1], [1 - half, half])


def on_half(utilities: list[Piecewise], half: int) -> Stretch:
    return Stretch(utilities, Fraction(1 + 2 * half, 4), _ALMOST / 4)
