"""Sequences of knapsack instances on which floats go wrong, and the forms in which they arrive."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

from checks.strategies.knapsack import knapsacks
from checks.strategies.numbers import rationals
from checks.strategies.sequences import rates
from theory.families.knapsack.batch import KnapsackBatch
from theory.families.knapsack.exact import Knapsack
from theory.numbers import ZERO
from theory.piecewise import UNIT_INTERVAL

# Value and size ratios p and q, for a crossing at ln p / ln q. Their powers cross there too.
_CROSSINGS = ((2, 4), (2, 3), (3, 5), (2, 8), (4, 8), (1, 2), (2, 2))
_MISSES = (ZERO, ZERO, *(Fraction(s, 2**bits) for bits in (100, 52, 48, 44, 30) for s in (1, -1)))
_SEEDS = st.integers(0, 2**32)


class Representation(StrEnum):
    """How instances are handed over. Each form takes its own path into the fast layer."""

    FRACTIONS = "fractions"
    FLOATS = "floats"
    ARRAYS = "arrays"

    def of(self, instances: Sequence[Knapsack]) -> Sequence[Knapsack]:
        """The instances in this form. Floats round them, and arrays pad them with zeros too."""
        if self is Representation.FRACTIONS:
            return instances
        rounded = [
            Knapsack(map(float, x.values), map(float, x.sizes), float(x.capacity))
            for x in instances
        ]
        if self is Representation.FLOATS:
            return rounded
        values, sizes = np.zeros((2, len(rounded), max(map(len, rounded))))
        for t, x in enumerate(rounded):
            values[t, : len(x)], sizes[t, : len(x)], _ = x.given
        return KnapsackBatch(values, sizes, [x.given[2] for x in rounded])


def domains() -> st.SearchStrategy[tuple[Fraction, Fraction]]:
    """[0, 1] half of the time, and otherwise ends that floats miss or that crossings hit."""
    ends = st.lists(rationals(-1, 2, max_denominator=3), min_size=2, max_size=2, unique=True)
    return st.builds(
        lambda unit, drawn: UNIT_INTERVAL if unit else tuple(sorted(drawn)), st.booleans(), ends
    )


def extreme_rates() -> st.SearchStrategy[Fraction]:
    """Ordinary rates, and zero, and rates from 2^−60 to 2^60."""
    powers = st.integers(-60, 60).map(lambda exponent: Fraction(2) ** exponent)
    return st.one_of(rates(), st.integers(0, 64).map(Fraction), powers)


@st.composite
def crowds(draw: st.DrawFn, *, max_rounds: int = 1, max_items: int = 40) -> list[Knapsack]:
    """Seeded rounds of whole numbers: small ones full of ties, or long ones. Some are decimals."""
    random = np.random.default_rng(draw(_SEEDS))
    rounds, items = draw(st.integers(1, max_rounds)), draw(st.integers(2, max_items))
    top = draw(st.sampled_from((6, 12, 1000, 2**52, 2**60)))
    unit = draw(st.sampled_from((Fraction(1), Fraction(1), Fraction(1, 10))))
    sizes = random.integers(1, top, (rounds, items))
    values = random.integers(1, top // 2, (rounds, items)) + sizes * draw(st.booleans())
    return [
        Knapsack([v * unit for v in vs], [s * unit for s in ss], sum(ss[: 1 + items // 3]) * unit)
        for vs, ss in zip(values.tolist(), sizes.tolist(), strict=True)
    ]


@st.composite
def ladders(draw: st.DrawFn) -> Knapsack:
    """Several runs of items, large and small, that each tie at one ρ, or miss it by a hair.

    So when two items swap there, those that compete for the room behind them are tied too.
    """
    random, (p, q) = np.random.default_rng(draw(_SEEDS)), draw(st.sampled_from(_CROSSINGS[:3]))
    miss = draw(st.sampled_from(_MISSES[:6]))
    spare = draw(st.sampled_from((Fraction(1, 2), ZERO)))
    values, sizes = [], []
    for value in random.choice((1, 5, 7, 11, 13), draw(st.integers(2, 5)), replace=False).tolist():
        size = int(random.integers(1, 8))
        values += [value * p**rung * (1 + miss * int(random.integers(2))) for rung in range(3)]
        sizes += [size * q**rung for rung in range(3)]
    return Knapsack(values, sizes, int(random.integers(max(sizes), sum(sizes))) + spare)


@st.composite
def cascades(draw: st.DrawFn) -> Knapsack:
    """Pairs of ever less worth that swap at one ρ, or a hair from it.

    Each swap frees just the room for which the next pair competes.
    """
    p, q = draw(st.sampled_from(_CROSSINGS[:3]))
    misses = draw(st.lists(st.sampled_from(_MISSES[1:8]), min_size=2, max_size=4))
    values, sizes = [], []
    for depth, miss in enumerate(misses):
        height = len(misses) - depth
        values += [Fraction(101**height), 101**height * p * (1 + miss)]
        sizes += [q**rung * q**height * (q - 1) ** depth for rung in range(2)]
    return Knapsack(values, sizes, sizes[1] + Fraction(1, 2))


def duel(value: Fraction, size: int, *, rises: bool, unit: Fraction = Fraction(1)) -> Knapsack:
    """One large item against small ones, so that the only jump is at ln value / ln size.

    The small ones have the value `unit`. They are enough to be worth more, if the utility `rises`.
    """
    small = min(size, int(value) + 1) if rises else 1
    return Knapsack([value * unit, *[unit] * small], [size, *[1] * small], size)


@st.composite
def collisions(draw: st.DrawFn) -> list[Knapsack]:
    """Rounds that jump at the same few points, written in different ways, or miss them by as little
    as 2^−100. They repeat, so that a piece between two such jumps can gather all the weight.
    """
    points = st.sampled_from(draw(st.lists(st.sampled_from(_CROSSINGS), min_size=1, max_size=3)))
    unit = st.sampled_from((Fraction(1), Fraction(3), Fraction(1, 10)))
    jump = st.tuples(points, st.sampled_from((1, 2)), st.sampled_from(_MISSES), st.booleans(), unit)
    rounds = [
        duel(Fraction(p**k) * (1 + miss), q**k, rises=rises, unit=unit)
        for (p, q), k, miss, rises, unit in draw(st.lists(jump, min_size=2, max_size=5))
    ]
    return rounds * draw(st.integers(1, 4))


@st.composite
def scatters(draw: st.DrawFn) -> list[Knapsack]:
    """Rounds in tenths that jump at one point. As floats they scatter within an ulp or two."""
    random, (p, q) = np.random.default_rng(draw(_SEEDS)), draw(st.sampled_from(((3, 5), (3, 7))))
    feet = random.integers(1, 100, (draw(st.integers(2, 16)), 2)).astype(object) * Fraction(1, 10)
    return [Knapsack([v, p * v], [s, q * s], q * s) for v, s in feet]


@st.composite
def slivers(draw: st.DrawFn) -> list[Knapsack]:
    """Rounds that rise at a point and fall just after it: the best piece is 1e-9 to 1e-30 wide."""
    p, q = draw(st.sampled_from(_CROSSINGS[:5]))
    miss = Fraction(1, 2 ** draw(st.sampled_from((100, 50, 45, 30))))
    pair = [duel(Fraction(p), q, rises=True), duel(p * (1 + miss), q, rises=False)]
    return pair * draw(st.integers(1, 12))


@st.composite
def ridges(draw: st.DrawFn) -> list[Knapsack]:
    """Rounds that rise and fall in turn, so that pieces far apart tie for the best, or nearly."""
    unit, first = draw(st.sampled_from((Fraction(1), Fraction(1, 10)))), draw(st.integers(3, 6))
    misses = draw(st.lists(st.sampled_from(_MISSES[:8]), min_size=2, max_size=6))
    return [
        duel(Fraction(2), first + t, rises=t % 2 == 1, unit=unit * (1 + miss))
        for t, miss in enumerate(misses)
    ]


@st.composite
def tight_fits(draw: st.DrawFn) -> Knapsack:
    """Sizes too long for floats, which fill the knapsack exactly or overfill it by one part."""
    random = np.random.default_rng(draw(_SEEDS))
    sizes = random.integers(2**54, 2**60, draw(st.integers(2, 5))).tolist()
    return Knapsack(range(1, len(sizes) + 1), sizes, sum(sizes) - draw(st.booleans()))


@st.composite
def even_trades(draw: st.DrawFn) -> Knapsack:
    """One large item against small ones of the same total in tenths, which floats just miss."""
    small = [Fraction(k, 10) for k in draw(st.lists(st.integers(1, 30), min_size=2, max_size=5))]
    return Knapsack([sum(small), *small], [40, *[1] * len(small)], 40)


def hard_instances() -> st.SearchStrategy[Knapsack]:
    """Single instances: `knapsacks`, or one of the kinds above."""
    crowd = crowds().map(lambda rounds: rounds[0])
    return st.one_of(knapsacks(), crowd, ladders(), cascades(), tight_fits(), even_trades())


def hard_sequences() -> st.SearchStrategy[list[Knapsack]]:
    """Short sequences of each of the kinds above. Those that defeat double-doubles come most."""
    kinds = (
        *[collisions()] * 3,
        *[slivers()] * 2,
        scatters(),
        ridges(),
        st.lists(even_trades(), min_size=1, max_size=6),
        crowds(max_rounds=12, max_items=8),
        st.lists(knapsacks(max_items=6), min_size=1, max_size=4),
    )
    return st.sampled_from(kinds).flatmap(lambda kind: kind)
