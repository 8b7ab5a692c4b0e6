"""Theorem 2 assumes only bounded densities, but its proof needs independence three times."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import numpy as np
from hypothesis import strategies as st

from checks import Outcome, Trial, claim
from checks.language.counts import dependent_at_most
from theory import reference
from theory.bounds.theorem2 import HALF_DISPERSED
from theory.families.knapsack.exact import Knapsack, utility
from theory.sequences.dispersion import count

Items = tuple[tuple[Fraction, ...], tuple[Fraction | int, ...]]  # a round's values and sizes
Draw = Callable[[int, int, int, Trial], list[Items]]  # from T, b and C

_SEQUENCES = {
    "rounds": st.integers(1, 32),
    "capacity": st.sampled_from((4, 3, 2, 9)),
    "b": st.sampled_from((2, 3, 4, 1)),
    "radius": st.sampled_from([Fraction(1, m) for m in (1000, 300, 100, 10)]),
}
_LATEX = rf"\mathbb{{E}}\,\mathrm{{count}}(\varepsilon) \le {HALF_DISPERSED.latex}"


def _uniforms(size: int, rng: np.random.Generator) -> list[Fraction]:
    return [Fraction(1 - u) for u in rng.random(size).tolist()]


def _coupled_items(rounds: int, b: int, capacity: int, trial: Trial) -> list[Items]:
    return [((value, value / b), (capacity, 1)) for value in _uniforms(rounds, trial.rng)]


def _reused_draw(rounds: int, b: int, capacity: int, trial: Trial) -> list[Items]:
    large, small = _uniforms(2, trial.rng)
    return [(((b - 1 + large) / b, (max(b - 2, 0) + small) / b), (capacity, 1))] * rounds


def _chosen_sizes(rounds: int, b: int, capacity: int, trial: Trial) -> list[Items]:
    values = [(b - 1 + u) / b for u in _uniforms(2 * rounds, trial.rng)]
    sizes = [capacity * value**2 for value in values]
    return [(tuple(values[t::rounds]), tuple(sizes[t::rounds])) for t in range(rounds)]


def _dispersed(
    draw: Draw, rounds: int, capacity: int, b: int, radius: Fraction, trial: Trial
) -> Outcome:
    pieces = cache(lambda items: utility(Knapsack(items[0], items[1], capacity)))
    return dependent_at_most(
        lambda T: count(list(map(pieces, draw(T, b, capacity, trial))), radius),
        lambda T: HALF_DISPERSED(eps=radius, T=T, n=2, b=b, C=capacity),
        rounds,
        trial,
    )


# The re-checks sample nothing. In each family all jumps of a sequence fall at one point, so its
# mean count is T times the chance of a jump, which they integrate on a grid.
_GRID = [Fraction(2 * i + 1, 48) for i in range(24)]


def _within_bound(
    items: Iterable[tuple[list[Fraction], list[Fraction]]],
    rounds: int, capacity: int, b: int, radius: Fraction,
) -> bool:  # fmt: skip
    mp = reference.context()
    jumps = [len(reference.utility(*each, Fraction(capacity)).values) > 1 for each in items]
    expected = reference.real(radius * rounds * 4 * b**2) * mp.log(capacity)
    bound = expected + 1 + mp.sqrt(rounds * mp.log(4 * rounds) / 2)
    return bool(rounds * sum(jumps) <= bound * len(jumps))


def _recheck_items(rounds: int, capacity: int, b: int, radius: Fraction, trial: Trial) -> bool:
    items = (([v, v / b], [Fraction(capacity), Fraction(1)]) for v in _GRID)
    return _within_bound(items, rounds, capacity, b, radius)


def _recheck_rounds(rounds: int, capacity: int, b: int, radius: Fraction, trial: Trial) -> bool:
    values = ([1 - x / b, Fraction(max(b - 1, 1), b) - y / b] for x, y in product(_GRID, _GRID))
    items = ((each, [Fraction(capacity), Fraction(1)]) for each in values)
    return _within_bound(items, rounds, capacity, b, radius)


def _recheck_sizes(rounds: int, capacity: int, b: int, radius: Fraction, trial: Trial) -> bool:
    values = ([1 - x / b, 1 - y / b] for x, y in combinations(_GRID, 2))
    items = ((each, [capacity * v * v for v in each]) for each in values)
    return _within_bound(items, rounds, capacity, b, radius)


@claim(
    "theorem2.dependent-items.printed",
    _SEQUENCES,
    expect="refuted",
    statistical=True,
    cases=40,
    recheck=_recheck_items,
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
    recheck=_recheck_rounds,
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


@claim(
    "theorem2.dependent-sizes",
    {**_SEQUENCES, "capacity": st.sampled_from((4, 9)), "b": st.sampled_from((2, 3, 4))},
    expect="refuted",
    statistical=True,
    cases=40,
    recheck=_recheck_sizes,
    latex=_LATEX,
    place="Theorem 2, statement",
    finding="erratum",
    repair="theorem2.half",
)
def dependent_sizes(rounds: int, capacity: int, b: int, radius: Fraction, trial: Trial) -> Outcome:
    """The theorem's bound holds whenever all values are independent, of density at most b, even if
    the sizes are chosen after them.

    Each of n = 2 values v is uniform on the top b-th of (0, 1], and its size is Cv², which lies in
    [1, C]. So every critical value is ½, and a round jumps there unless both items fit.
    """
    return _dispersed(_chosen_sizes, rounds, capacity, b, radius, trial)
