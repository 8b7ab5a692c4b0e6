"""Theorem 2: knapsack instances with smoothed values are dispersed."""

import math
from collections.abc import Callable
from fractions import Fraction

from hypothesis import strategies as st

from checks import (
    Outcome,
    Profile,
    Trial,
    all_of,
    at_most,
    claim,
    equal,
    follows,
    holds,
    mean_at_most,
    rationals,
)
from checks.claims.differential.exact import PLACE
from checks.language.counts import concentrated_at_most
from checks.language.declaration import Strategies
from checks.strategies.densities import Source, sources
from theory.bounds.theorem2 import (
    HALF_DISPERSED,
    INTERVAL,
    KAPPA,
    ONE_DISPERSED,
    PAIRS,
    SHARP_INTERVAL,
)
from theory.families.knapsack.batch import KnapsackBatch
from theory.families.knapsack.exact import Knapsack, critical_values, utility
from theory.numbers import Number, power
from theory.piecewise import Piecewise
from theory.piecewise.jumps import Jumps
from theory.sequences import Rounds

EXPECTED_COUNT = r"\mathbb{E}\,\mathrm{count}(\varepsilon)"
_ITEM = st.tuples(rationals(0, 1, exclude_min=True), st.just(Fraction(1)) | rationals(1, 10))


@claim(
    "theorem2.capacity-one",
    {"items": st.lists(_ITEM, min_size=1, max_size=8)},
    latex=r"\text{capacity } 1,\ s_i \in [1, C] \implies u(\rho) = \max\{v_i : s_i = 1\}",
    place="Theorem 2, statement",
    finding="erratum",
    repair="theorem2.half",
)
def capacity_one(items: list[tuple[Fraction, Fraction]]) -> Outcome:
    """With capacity 1 and sizes in [1, C], as printed, every utility is constant.

    Only one item of size 1 fits, and ρ does not change which. So Theorem 2 as printed is true but
    vacuous. Capacity C is meant, and the other claims use it.
    """
    values, sizes = zip(*items, strict=True)
    best = max((value for value, size in items if size == 1), default=0)
    return equal(utility(Knapsack(values, sizes, 1)), Piecewise.constant(best), "utility")


@claim(
    "theorem2.hypotheses",
    {"source": sources()},
    statistical=True,
    cases=(20, 100, 1000),
    latex=r"v_i \in (0, 1],\quad s_i \in [1, C],\quad \Pr[v_i \in I] \le b\,|I|",
    place=PLACE,
)
def hypotheses(source: Source, trial: Trial) -> Outcome:
    """The random instances on which the theorem is tested meet its hypotheses.

    Values lie in (0, 1] and sizes in [1, C]. The fractional part of b times a value is uniform,
    which it can only be if the value's density is at most b.
    """
    batch = source.draw(trial.size(2000), trial.rng)
    values, sizes = batch.values, batch.sizes
    return all_of(
        holds(bool(((values > 0) & (values <= 1)).all()), "values in (0, 1]"),
        holds(bool(((sizes >= 1) & (sizes <= source.capacity)).all()), "sizes in [1, C]"),
        (follows(source.density * column % 1, lambda level: level) for column in values.T),
    )


@claim(
    "theorem2.interval",
    {
        "source": sources(max_items=5),
        "offset": st.sampled_from([Fraction(k, 8) for k in (0, 1, -1, 4)]),
        "reach": st.sampled_from([Fraction(1, m) for m in (4, 2, 6)]),
    },
    statistical=True,
    cases=(12, 40, 400),
    latex=rf"\mathbb{{E}}\,\#\{{c_{{ij}}^{{(t)}} \in I\}} \le {SHARP_INTERVAL.latex} "
    rf"\le {INTERVAL.latex}, \quad \kappa = {KAPPA.latex}",
    place="Theorem 2, proof",
)
def interval(source: Source, offset: Fraction, reach: Fraction, trial: Trial) -> Outcome:
    """An interval of radius ε expects at most εTn²b² ln C critical values, and even at most 2εκT,
    if each round's sizes lie in [1, C] and are fixed before its values are drawn, and those are
    independent, with densities of at most b on (0, 1].

    Both sides are sums over the rounds, so one round is tested. The radius is `reach` / b, and the
    centre is `offset` away from the source's target.
    """
    centre, radius = (source.target or 0) + offset, reach / source.density
    rounds = trial.size(math.ceil(1200 / PAIRS(n=source.items)))
    lo, hi = centre - radius, centre + radius
    counts = [
        sum(lo <= swap <= hi for swap in critical_values(instance))
        for instance in source.draw(rounds, trial.rng)
    ]
    printed = INTERVAL(eps=radius, T=1, **source.symbols)
    sharp = SHARP_INTERVAL(eps=radius, T=1, kappa=KAPPA(**source.symbols))
    return all_of(
        mean_at_most(counts, sharp, "critical values a round"),
        at_most(sharp, printed, "the two bounds"),
        radius=radius,
    )


def _long_sequences(profile: Profile, *, adaptive: bool = False) -> Strategies:
    """The first case of a search is always at the longest horizon, and at a tight source."""
    longest = profile.pick(20_000, 100_000, 1_000_000)
    return {
        "source": sources(adaptive=adaptive),
        "rounds": st.sampled_from((longest, longest // 10)) | st.integers(1, 1000),
        "beta": st.sampled_from([Fraction(k, 12) for k in (6, 4, 3, 8, 9, 12)]),
    }


def _is_short(rounds: int, **_: object) -> bool:
    """One sample of a small count is mostly chance, and with one round every ball is the domain."""
    return rounds < 100


def _jumps(batch: KnapsackBatch) -> Jumps:

    return Rounds(batch, compiled=True).jumps


def _dispersed(
    source: Source, rounds: int, beta: Fraction, trial: Trial, bound: Callable[[Fraction], Number]
) -> Outcome:
    """At the radius 1 / ⌈T^β⌉, and at a far smaller one, where only the bound's logarithms help."""
    jumps = [_jumps(source.draw(rounds, trial.rng)) for _ in range(trial.size(1))]
    radii = Fraction(1, 100 * rounds), Fraction(1, math.ceil(power(rounds, beta)))
    return all_of(
        concentrated_at_most([each.count(x) for each in jumps], bound(x), f"mean of count({x})")
        for x in radii
    )


@claim(
    "theorem2.half",
    _long_sequences,
    statistical=True,
    cases=(12, 40, 60),
    latex=rf"{EXPECTED_COUNT} \le {HALF_DISPERSED.latex}",
    place="Theorem 2",
    degenerate=_is_short,
)
def half(source: Source, rounds: int, beta: Fraction, trial: Trial) -> Outcome:
    """If all values are independent, with densities of at most b on (0, 1], the sizes lie in [1, C]
    and are fixed before the values are drawn, and the capacity is C, then
    E count(ε) ≤ εTn²b² ln C + 1 + √(T ln(Tn²)/2).

    So the utilities are ½-dispersed. The radius is about T^−β.
    """
    return _dispersed(
        source, rounds, beta, trial, lambda eps: HALF_DISPERSED(eps=eps, T=rounds, **source.symbols)
    )


@claim(
    "theorem2.one",
    lambda profile: _long_sequences(profile, adaptive=True),
    statistical=True,
    cases=(12, 40, 60),
    latex=rf"{EXPECTED_COUNT} \le \Phi(3 \varepsilon \kappa T, \lceil 1/\varepsilon \rceil), "
    rf"\quad \kappa = {KAPPA.latex}",
    place="Theorem 2",
    finding="sharper",
    degenerate=_is_short,
)
def one(source: Source, rounds: int, beta: Fraction, trial: Trial) -> Outcome:
    """E count(ε) ≤ Φ(3εκT, ⌈1/ε⌉) if each round has capacity C, and sizes in [1, C] that are fixed
    before its values are drawn, and given the past those values are independent, with densities of
    at most b on (0, 1]. The sizes and the distributions may depend on the rounds before.

    So the utilities are 1-dispersed, and not only ½-dispersed. Each ball lies in one of N = ⌈1/ε⌉
    intervals of width 3ε, and a round hits each with a chance of at most 3εκ, whatever its past.
    """
    # That argument gives E exp(λZ) ≤ N exp(μ(e^λ − 1)), and so ≤ exp(Φ(e^λ − 1)) as the test needs:
    # directly for λ above the one that yields Φ, and by Jensen's inequality below it.
    kappa = KAPPA(**source.symbols)
    return _dispersed(
        source, rounds, beta, trial, lambda eps: ONE_DISPERSED(eps=eps, T=rounds, kappa=kappa)
    )
