"""Distributions of item values, and sources of random knapsack instances."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

import numpy as np
from hypothesis import strategies as st

from checks.strategies.numbers import rationals
from theory.families.knapsack.batch import KnapsackBatch
from theory.families.knapsack.smoothing import aimed, smoothed
from theory.piecewise import Piecewise


@st.composite
def step_densities(draw: st.DrawFn, *, max_pieces: int = 5) -> Piecewise:
    """Probability densities on [0, 1] that are step functions. They shrink to the uniform one."""
    piece = st.tuples(st.integers(1, 24), st.integers(0, 12))
    pieces = draw(st.lists(piece, min_size=1, max_size=max_pieces))
    widths, heights = zip(*pieces, strict=True)
    edges = [Fraction(edge, sum(widths)) for edge in accumulate(widths, initial=0)]
    shape = Piecewise(edges, heights if any(heights) else [*heights[:-1], 1])
    return shape / shape.integral()


@dataclass(frozen=True)
class Sizes:
    """The different sizes of two items, both in [1, capacity]."""

    first: Fraction
    second: Fraction
    capacity: Fraction


@st.composite
def size_pairs(draw: st.DrawFn) -> Sizes:
    """Two sizes in either order. They are often 1 and the capacity, and shrink to 2 and 1."""
    capacity = draw(rationals(1, 50, exclude_min=True))
    inset = st.just(Fraction(0)) | rationals(0, "1/2", exclude_max=True)
    large, small = capacity - draw(inset) * (capacity - 1), 1 + draw(inset) * (capacity - 1)
    return Sizes(small, large, capacity) if draw(st.booleans()) else Sizes(large, small, capacity)


@dataclass(frozen=True)
class Source:
    """Knapsack instances with sizes in [1, capacity] and values of density at most `density`.

    With a target they come from `smoothing.aimed`, and otherwise from `smoothed`.
    """

    items: int
    capacity: int
    density: int
    target: Fraction | None
    adaptive: bool = False

    def draw(self, rounds: int, rng: np.random.Generator) -> KnapsackBatch:
        shape = rounds, self.items, self.capacity
        if self.target is None:
            return smoothed(*shape, density=self.density, seed=rng)
        target = float(self.target)
        return aimed(*shape, density=self.density, target=target, adaptive=self.adaptive, seed=rng)

    @property
    def symbols(self) -> dict[str, int]:
        """The source's n, C and b, as the bounds name them."""
        return {"n": self.items, "C": self.capacity, "b": self.density}


@st.composite
def sources(draw: st.DrawFn, *, max_items: int = 20, adaptive: bool = False) -> Source:
    """Sources, half of them of two items, for which Theorem 2's bounds are tightest.

    With `adaptive`, some choose each round's distributions from the rounds before it.
    """
    items = draw(st.just(2) | st.integers(2, max_items))
    capacity = draw(st.sampled_from((2, 3, 4, 10, 50)))
    density = draw(st.sampled_from((1, 2, 3, 8, 32)))
    target = draw(st.sampled_from((*(Fraction(k, 8) for k in (0, 1, 2, 4, 8)), None, None)))
    adapts = adaptive and target is not None and draw(st.sampled_from((True, True, False)))
    return Source(items, capacity, density, target, adapts)
