"""Seeded knapsack sequences. Each takes the rounds, the items, and a capacity for sizes near 1–10.

The classes with whole sizes up to 1,000 follow Pisinger's, and scale the capacity by 100.
"""

import numpy as np

import theory
from theory import KnapsackBatch


def uniform(rounds: int, items: int, capacity: int) -> KnapsackBatch:
    return theory.smoothed(rounds, items, capacity, largest_size=10, seed=1)


def whole(rounds: int, items: int, capacity: int) -> KnapsackBatch:
    """Small integers, full of ties and exact fits."""
    values, sizes = np.random.default_rng(2).integers(1, 11, (2, rounds, items))
    return KnapsackBatch(values, sizes, capacity)


def correlated(rounds: int, items: int, capacity: int) -> KnapsackBatch:
    """Value grows with size, so that most pairs cross inside the domain."""
    random = np.random.default_rng(3)
    sizes = random.uniform(1, 10, (rounds, items))
    return KnapsackBatch(sizes**0.5 * random.uniform(0.8, 1.2, sizes.shape), sizes, capacity)


def heavy_tailed(rounds: int, items: int, capacity: int) -> KnapsackBatch:
    values, sizes = np.random.default_rng(4).lognormal(1, 1, (2, rounds, items))
    return KnapsackBatch(values, sizes, capacity)


def tenths(rounds: int, items: int, capacity: int) -> KnapsackBatch:
    """Floats rounded to one decimal place, whose ties are all missed by an ulp or so."""
    values, sizes = np.random.default_rng(5).uniform(1, 10, (2, rounds, items)).round(1)
    return KnapsackBatch(values, sizes, capacity)


def subset_sum(rounds: int, items: int, capacity: int) -> KnapsackBatch:
    """Every pair ties at ρ = 1."""
    sizes = np.random.default_rng(6).integers(1, 1001, (rounds, items))
    return KnapsackBatch(sizes, sizes, 100 * capacity)


def circle(rounds: int, items: int, capacity: int) -> KnapsackBatch:
    """Value is a concave function of size, so the packing changes at every turn."""
    sizes = np.random.default_rng(7).integers(1, 1001, (rounds, items))
    values = 2 / 3 * np.sqrt(2000**2 - (sizes - 2000) ** 2)
    return KnapsackBatch(values.astype(int), sizes, 100 * capacity)


def two_bonuses(rounds: int, items: int, capacity: int) -> KnapsackBatch:
    """Value is size plus one of two amounts."""
    sizes = np.random.default_rng(8).integers(1, 1001, (rounds, items))
    return KnapsackBatch(sizes + np.where(sizes % 6, 200, 300), sizes, 100 * capacity)


def multiples(rounds: int, items: int, capacity: int) -> KnapsackBatch:
    """Each item is up to ten times one of the round's two small ones."""
    random = np.random.default_rng(9)
    small, which = random.integers(1, 101, (2, rounds, 2)), random.integers(2, size=(rounds, items))
    times = random.integers(1, 11, which.shape)
    values, sizes = (times * np.take_along_axis(column, which, 1) for column in small)
    return KnapsackBatch(values, sizes, 100 * capacity)


def prices(rounds: int, items: int, capacity: int) -> KnapsackBatch:
    """Floats in cents that rise with a size in quarters."""
    random = np.random.default_rng(10)
    sizes = random.integers(4, 41, (rounds, items)) / 4
    return KnapsackBatch((sizes * random.gamma(8, 1, sizes.shape)).round(2), sizes, capacity)


def drifting(rounds: int, items: int, capacity: int) -> KnapsackBatch:
    """The power of size in value moves from 0 to 1 over the rounds, and the crossings with it."""
    random = np.random.default_rng(11)
    sizes, powers = random.uniform(1, 10, (rounds, items)), np.linspace(0, 1, rounds)[:, None]
    return KnapsackBatch(sizes**powers * random.lognormal(0, 0.2, sizes.shape), sizes, capacity)


COMMON = (uniform, whole, correlated, heavy_tailed)
PROFILED = (*COMMON, tenths, subset_sum, circle)
HELD_OUT = (two_bonuses, multiples, prices, drifting)  # not run while the code was tuned
