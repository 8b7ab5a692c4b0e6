"""The sampler of continuous exponential weights draws from the lecture's density p_t."""

from bisect import bisect_right
from collections import Counter
from fractions import Fraction
from itertools import accumulate, pairwise
from math import ceil, floor
from random import Random
from typing import Any

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from checks import (
    Outcome,
    Trial,
    all_of,
    at_least,
    at_most,
    claim,
    equal,
    holds,
    rationals,
)
from checks.claims.differential.exact import PLACE
from checks.claims.differential.uniformity import uniform
from checks.strategies.sequences import rates, step_sequences
from theory.lecture.majority import weighted_majority
from theory.numbers import ZERO, Number, exp, log, sqrt, total
from theory.piecewise import Interval, Piecewise
from theory.weights.exponential import ExponentialWeights

_LEARNERS: dict[str, st.SearchStrategy[Any]] = {
    "utilities": step_sequences(max_rounds=6).filter(lambda us: any(u.breakpoints for u in us)),
    "rate": rates(),
    "scale": st.integers(1, 3),
}
_DENSITY = r"p_t(\rho) \propto \exp\left(\lambda \sum_{s<t} u_s(\rho)\right)"
_PLACE = "The algorithm"
_BITS = 100


def _learner(utilities: list[Piecewise], rate: Number, scale: int = 1) -> ExponentialWeights:
    """A learner that was asked before each round, so an answer that it wrongly kept would show."""
    learner = ExponentialWeights(rate, scale, utilities[0].domain)
    for utility in utilities:
        learner.settle(0, _BITS)
        learner.observe(utility)
    return learner


def _chances(utilities: list[Piecewise], rate: Fraction, scale: int) -> dict[Interval, Number]:
    """Each cell between breakpoints, with its probability from the definition and not the tree."""
    edges = sorted({edge for utility in utilities for edge in utility.edges})
    weights = {
        (lo, hi): (hi - lo) * exp(rate / scale * total(*(utility(lo) for utility in utilities)))
        for lo, hi in pairwise(edges)
    }
    whole = total(*weights.values())
    return {cell: weight / whole for cell, weight in weights.items()}


@claim(
    "sampler.distribution",
    lambda profile: {**_LEARNERS, "bits": st.integers(4, profile.pick(8, 9, 12))},
    cases=160,
    latex=_DENSITY,
    place=PLACE,
)
def distribution(utilities: list[Piecewise], rate: Fraction, scale: int, bits: int) -> Outcome:
    """Feeding the sampler every prefix of m random bits brackets the probability of each piece,
    which is proportional to its width × exp(λU).

    The prefixes that settle on a piece weigh at most its probability, and together with those
    that need more bits at least that. At most two for each breakpoint need more bits.
    """
    learner, chances = _learner(utilities, rate, scale), _chances(utilities, rate, scale)
    settled = Counter(learner.settle(prefix, bits) for prefix in range(2**bits))
    unsettled, unit = settled.pop(None, 0), Fraction(1, 2**bits)
    return all_of(
        holds(settled.keys() <= chances.keys(), "every answer is a piece"),
        at_most(unsettled, 2 * (len(chances) - 1), "prefixes that need more bits"),
        (
            at_most(settled[cell] * unit, chance, "settled prefixes", piece=cell)
            & at_least((settled[cell] + unsettled) * unit, chance, "with the others", piece=cell)
            for cell, chance in chances.items()
        ),
    )


class _Expansion(Random):
    """Gives the binary digits of a number in [0, 1) as its random bits."""

    def __init__(self, number: Number) -> None:
        super().__init__(0)
        self.rest = number

    def getrandbits(self, k: int, /) -> int:
        shifted = self.rest * 2**k
        bits: int = floor(shifted)
        self.rest = shifted - bits
        return bits


@claim(
    "sampler.near-ties",
    {**_LEARNERS, "edge": st.integers(0, 9), "depth": st.integers(1, 300), "above": st.booleans()},
    cases=160,
    latex=r"F(\mathrm{lo}) \le r < F(\mathrm{hi})",
    place=PLACE,
)
def near_ties(
    utilities: list[Piecewise], rate: Fraction, scale: int, edge: int, depth: int, above: bool
) -> Outcome:
    """The sampler inverts the distribution function F exactly, even when its uniform number r lies
    within 2^−300 of the value of F at an edge. It reads as many bits as that takes.
    """
    chances = _chances(utilities, rate, scale)
    levels = list(accumulate(chances.values(), initial=ZERO))
    r = levels[edge % len(levels)] + sqrt(2) / 2**depth * (1 if above else -1)
    assume(0 < r < 1)
    drawn = _learner(utilities, rate, scale).draw_cell(_Expansion(r))
    return equal(drawn, list(chances)[bisect_right(levels, r) - 1], "piece", r=r)


@claim(
    "sampler.draws",
    _LEARNERS,
    cases=(30, 100, 1000),
    statistical=True,
    latex=r"\rho_t \sim " + _DENSITY,
    place=PLACE,
)
def draws(utilities: list[Piecewise], rate: Fraction, scale: int, trial: Trial) -> Outcome:
    """Draws follow p_t: they pick pieces with the right probabilities, and are uniform in them.

    Both a draw's place within its piece and its image under the distribution function must be
    uniform on [0, 1]. The place is computed exactly, so pieces may be narrower than float64 sees.
    """
    learner, random = _learner(utilities, rate, scale), Random(trial.seed)
    points = [learner.draw(random) for _ in range(trial.size(500))]
    chances = _chances(utilities, rate, scale)
    cells, masses = list(chances), np.array(list(map(float, chances.values())))
    starts = [lo for lo, _ in cells]
    pieces = [bisect_right(starts, point) - 1 for point in points]
    homes = zip(points, (cells[piece] for piece in pieces), strict=True)
    places = np.array([float((point - lo) / (hi - lo)) for point, (lo, hi) in homes])
    images = masses.cumsum()[pieces] - masses[pieces] * (1 - places)
    return all_of(
        holds(all(0 <= point <= 1 for point in points), "every draw is in the domain"),
        uniform(places, "within pieces"),
        uniform(images, "under the distribution function"),
    )


def _tables(experts: int) -> st.SearchStrategy[list[list[bool]]]:
    rounds = st.lists(st.booleans(), min_size=experts, max_size=experts)
    return st.lists(rounds, min_size=1, max_size=8)


@claim(
    "sampler.weighted-majority",
    {
        "rounds": st.integers(2, 6).flatmap(_tables),
        "penalty": rationals(0, 1, exclude_min=True, max_denominator=12),
    },
    cases=160,
    latex=r"p_t(i) \propto \gamma^{\text{mistakes of } i}, \quad \gamma = e^{-\lambda}",
    place=_PLACE,
)
def majority(rounds: list[list[bool]], penalty: Fraction) -> Outcome:
    """On a finite domain with binary utilities, the algorithm is randomized weighted majority
    with the penalty exp(−λ).

    Expert i is the cell [i, i + 1). The densities are equal. So are the draws and each round's
    expected payoff, which the learner knows only by enclosures, to 100 bits.
    """
    experts, unit = range(len(rounds[0])), Fraction(1, 2**_BITS)
    learner = _learner([Piecewise([*experts, len(experts)], r) for r in rounds], -log(penalty))
    *earlier, chances = weighted_majority(rounds, penalty)
    density = learner.density()
    outcomes = [equal([density(expert) for expert in experts], chances, "density")]
    for expert, (start, end) in enumerate(pairwise(accumulate(chances, initial=ZERO))):
        for prefix in (ceil(start / unit) + 1, floor(end / unit) - 2):
            cell = learner.settle(prefix, _BITS)
            followed = cell is not None and cell[0] <= expert < cell[1]
            outcomes.append(holds(followed, "the draw follows the expert", expert=expert))
    for t, (round, before) in enumerate(zip(rounds, earlier, strict=True)):
        payoff = sum(chance for chance, right in zip(before, round, strict=True) if right)
        error = learner.expected_payoff(t, t + 1) - payoff
        outcomes.append(holds(-unit < error < unit, "the payoffs agree", round=t + 1))
    return all_of(outcomes)
