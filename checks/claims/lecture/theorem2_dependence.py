"""Theorem 2 assumes only bounded densities, but its proof needs independence twice."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial

import numpy as np
from hypothesis import strategies as st

from checks import Outcome, Trial, claim
from checks.counts import dependent_at_most
from theory import reference
from theory.bounds.theorem2 import HALF_DISPERSED
from theory.families.knapsack.exact import Knapsack, utility
from theory.sequences.dispersion import count

# From T and b, each round's values: of an item that fills the knapsack, and of one of size 1.
Draw = Callable[[int, int, Trial], list[tuple[Fraction, Fraction]]]

_SEQUENCES = {
    "rounds": st.integers(1, 32),
    "capacity": st.sampled_from((4, 3, 2, 9)),
    "b": st.sampled_from((2, 3, 4, 1)),
    "radius": st.sampled_from([Fraction(1, m) for m in (1000, 300, 100, 10)]),
}
_LATEX = rf"\mathbb{{E}}\,\mathrm{{count}}(\varepsilon) \le {HALF_DISPERSED.latex}"


def _uniforms(size: int, rng: np.random.Generator) -> list[Fraction]:
    return [Fraction(1 - u) for u in rng.random(size).tolist()]


def _coupled_items(rounds: int, b: int, trial: Trial) -> list[tuple[Fraction, Fraction]]:
    return [(value, value / b) for value in _uniforms(rounds, trial.rng)]


def _reused_draw(rounds: int, b: int, trial: Trial) -> list[tuple[Fraction, Fraction]]:
    large, small = _uniforms(2, trial.rng)
    return [((b - 1 + large) / b, (max(b - 2, 0) + small) / b)] * rounds


def _dispersed(
    draw: Draw, rounds: int, capacity: int, b: int, radius: Fraction, trial: Trial
) -> Outcome:
    pieces = cache(lambda pair: utility(Knapsack(pair, (capacity, 1), capacity)))
    return dependent_at_most(
        lambda T: count(list(map(pieces, draw(T, b, trial))), radius),
        lambda T: HALF_DISPERSED(eps=radius, T=T, n=2, b=b, C=capacity),
        rounds,
        trial,
    )


def _recheck(
    draw: Draw,
    rounds: int,
    capacity: int,
    b: int,
    radius: Fraction,
    trial: Trial,
) -> Outcome:
    mp, sizes = reference.context(), (Fraction(capacity), Fraction(1))
    pieces = cache(lambda pair: reference.utility(pair, sizes, sizes[0]))

    def bound(T: int) -> float:
        expected = reference.real(radius * T * 4 * b**2) * mp.log(capacity)
        return float(expected + 1 + mp.sqrt(T * mp.log(4 * T) / 2))

    return dependent_at_most(
        lambda T: reference.count(list(map(pieces, draw(T, b, trial))), radius),
        bound,
        rounds,
        trial,
        growth=(),
    )


@claim(
    "theorem2.dependent-items.printed",
    _SEQUENCES,
    expect="refuted",
    statistical=True,
    cases=40,
    recheck=partial(_recheck, _coupled_items),
    latex=_LATEX,
    place="Theorem 2, statement",
    finding="erratum",
    repair="theorem2.half",
)
def dependent_items(rounds: int, capacity: int, b: int, radius: Fraction, trial: Trial) -> Outcome:
    """The theorem's bound holds whenever each value, taken alone, has a density of at most b.

    Rounds are independent, and n = 2. One item fills the knapsack, and its value v is uniform on
    (0, 1]. The other has size 1 and the value v/b, so every round jumps at ln b / ln C.
    """
    return _dispersed(_coupled_items, rounds, capacity, b, radius, trial)


@claim(
    "theorem2.dependent-rounds.printed",
    _SEQUENCES,
    expect="refuted",
    statistical=True,
    cases=40,
    recheck=partial(_recheck, _reused_draw),
    latex=_LATEX,
    place="Theorem 2, statement",
    finding="erratum",
    repair="theorem2.half",
)
def dependent_rounds(rounds: int, capacity: int, b: int, radius: Fraction, trial: Trial) -> Outcome:
    """The theorem's bound holds whenever each round's values are independent, of density at most b.

    Of n = 2 items, one fills the knapsack, and its value is uniform on the top b-th of (0, 1]. The
    other has size 1, and its value is uniform on the b-th below, if there is one. One draw serves
    all rounds, so if one jumps, all jump at the same point.
    """
    return _dispersed(_reused_draw, rounds, capacity, b, radius, trial)
