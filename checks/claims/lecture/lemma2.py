"""Lemma 2: for independent functions, the worst ball is not much worse than a fixed one."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

from checks import Outcome, Profile, Trial, all_of, at_most, claim, rationals
from checks.language.counts import concentrated_at_most, dependent_at_most
from checks.language.declaration import Strategies
from theory.bounds.theorem2 import LEMMA2, LEMMA2_BERNSTEIN, PHI
from theory.numbers import power, total
from theory.piecewise import Piecewise
from theory.piecewise.jumps import Jumps


@dataclass(frozen=True)
class RandomSteps:
    """A function that jumps at `jumps` neighbouring sites, from a uniformly random one onwards.

    The sites are evenly spaced inside (0, 1), and the first one follows the last.
    """

    sites: int
    jumps: int

    def edges(self, start: int) -> list[Fraction]:
        places = sorted((start + j) % self.sites + 1 for j in range(self.jumps))
        return [Fraction(place, self.sites + 1) for place in (0, *places, self.sites + 1)]

    def chance(self, radius: Fraction) -> Fraction:
        """The largest probability, over all centres, of a jump in the ball."""
        covered = math.ceil(2 * radius * (self.sites + 1))
        return Fraction(min(covered + self.jumps - 1, self.sites), self.sites)

    def count(self, starts: NDArray[np.int64], radius: Fraction) -> int:
        """count(ε) for the functions with these first sites."""
        edge_of = self._every.edge_of.reshape(self.sites, self.jumps)[starts].ravel()
        round_of = np.arange(len(starts)).repeat(self.jumps)
        return replace(self._every, edge_of=edge_of, round_of=round_of).count(radius)

    @cached_property
    def _every(self) -> Jumps:
        levels = [j % 2 for j in range(self.jumps + 1)]
        return Jumps.of([Piecewise(self.edges(start), levels) for start in range(self.sites)])


def _independent(profile: Profile) -> Strategies:
    longest = profile.pick(10**4, 10**5, 10**6)
    sites = st.sampled_from((64, 1, 2, 3, 9, 19, 199))
    return {
        "rounds": st.sampled_from((longest, 1000)) | st.integers(1, 100),
        "steps": sites.flatmap(
            lambda n: st.builds(RandomSteps, st.just(n), st.integers(1, min(n, 4)))
        ),
        "radius": st.sampled_from([Fraction(1, m) for m in (1000, 200, 40, 20, 10, 4)]),
    }


@claim(
    "lemma2.bound",
    _independent,
    statistical=True,
    cases=(16, 60, 200),
    latex=rf"\mathbb{{E}}\,\mathrm{{count}}(\varepsilon) \le \min\left({LEMMA2.latex},\ "
    r"\Phi(M + 1, 2KT)\right)",
    place="Lemma 2",
    degenerate=lambda steps, radius, **_: steps.chance(radius) > Fraction(1, 2),
)
def bound(rounds: int, steps: RandomSteps, radius: Fraction, trial: Trial) -> Outcome:
    """For T independent functions of at most K jumps, E count(ε) ≤ M + 1 + √(T ln(2TK)/2), and
    also E count(ε) ≤ Φ(M + 1, 2TK). Here M is the largest expected count of one ball."""
    draws = (trial.rng.integers(steps.sites, size=rounds) for _ in range(trial.size(4)))
    counts = [steps.count(starts, radius) for starts in draws]
    symbols: dict[str, Fraction | int] = {
        "M": rounds * steps.chance(radius),
        "T": rounds,
        "K": steps.jumps,
    }
    return all_of(
        concentrated_at_most(counts, LEMMA2(**symbols), "mean of count(ε), by Hoeffding"),
        concentrated_at_most(counts, LEMMA2_BERNSTEIN(**symbols), "mean of count(ε), by Φ"),
        M=symbols["M"],
    )


@claim(
    "lemma2.maximum",
    {
        "terms": st.just(120) | st.integers(1, 30),
        "chance": st.sampled_from([Fraction(1, 10), Fraction(1, 1000)])
        | rationals(0, 1, max_denominator=1000),
        "sums": st.sampled_from((10**9, 2, 1, 3, 10, 30, 100, 10**4)),
    },
    cases=200,
    latex=rf"\mathbb{{E}} \max_{{i \le N}} Z_i \le \Phi(\mu, N) = {PHI.latex}",
    place="Lemma 2",
    degenerate=lambda sums, chance, **_: sums == 1 or chance in (0, 1),
)
def maximum(terms: int, chance: Fraction, sums: int) -> Outcome:
    """Of N sums of independent indicators, each of mean μ, the largest averages at most Φ(μ, N).

    The mean is computed exactly for independent binomial sums.
    """
    hit, whole = chance.as_integer_ratio()
    ways = (math.comb(terms, k) * hit**k * (whole - hit) ** (terms - k) for k in range(terms))
    all_below = (power(Fraction(below, whole**terms), sums) for below in accumulate(ways))
    mean = terms - total(*all_below)
    return at_most(mean, PHI(mu=terms * chance, N=sums), "mean of the largest")


def _shared_sites(rounds: int, sites: int, draws: int, trial: Trial) -> NDArray[np.int64]:
    return np.resize(trial.rng.integers(sites, size=draws), rounds)


def _recheck_dependent(rounds: int, sites: int, draws: int, radius: Fraction, trial: Trial) -> bool:
    """Samples nothing: it averages the count over every choice of the thresholds."""
    reach = sum(Fraction(apart, sites + 1) < 2 * radius for apart in range(sites))
    uses = [len(range(first, rounds, draws)) for first in range(draws)]
    places = np.indices([sites] * draws)
    counts = [
        sum(n * ((end - reach < x) & (x <= end)) for n, x in zip(uses, places, strict=True))
        for end in places
    ]
    mean, ln = rounds * reach / sites + 1, math.log(2 * rounds)
    bound = mean + max(math.sqrt(rounds * ln / 2), math.sqrt(2 * mean * ln) + ln / 3)
    return bool(np.max(counts, axis=0).mean() <= bound)


@claim(
    "lemma2.dependent",
    {
        "rounds": st.integers(1, 100),
        "sites": st.sampled_from((99, 19, 4)),
        "draws": st.integers(1, 3),
        "radius": st.sampled_from([Fraction(1, m) for m in (200, 50, 10)]),
    },
    expect="refuted",
    statistical=True,
    cases=40,
    recheck=_recheck_dependent,
    latex=rf"\mathbb{{E}}\,\mathrm{{count}}(\varepsilon) \le \max\left({LEMMA2.latex},\ "
    r"\Phi(M + 1, 2KT)\right)",
    place="Lemma 2",
    finding="limit",
    repair="lemma2.bound",
)
def dependent(rounds: int, sites: int, draws: int, radius: Fraction, trial: Trial) -> Outcome:
    """One of Lemma 2's two bounds, at least, holds for functions that are not independent.

    Lemma 2 does say "independent", and this shows that it must. Each function has one threshold,
    uniform over evenly spaced `sites`. Only `draws` of them are drawn, and used in turn.
    """
    steps = RandomSteps(sites, 1)
    return dependent_at_most(
        lambda T: steps.count(_shared_sites(T, sites, draws, trial), radius),
        lambda T: max(f(M=T * steps.chance(radius), T=T, K=1) for f in (LEMMA2, LEMMA2_BERNSTEIN)),
        rounds,
        trial,
    )
