"""Definition 1, and the remarks that follow it."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import cycle, islice
from math import isqrt

from hypothesis import strategies as st

from checks import Outcome, all_of, at_least, at_most, claim, equal, less_than, rationals
from checks.proofs import prove_at_most, prove_vanishes, proved_by
from checks.strategies.sequences import radii, step_sequences
from theory import adversary, adversary_reference, reference
from theory.bounds import symbols
from theory.bounds.dispersed import DISPERSED_REGRET, POWER_ENVELOPE
from theory.bounds.theorem1 import SLACK
from theory.dispersion import count
from theory.knapsack import utility
from theory.numbers import Number
from theory.piecewise import Piecewise
from theory.reference import Steps
from theory.thresholds import digits, step_at, van_der_corput
from theory.weights import ExponentialWeights

_HORIZONS = (4, 16, 64)
_GAP, _SCALE = Fraction(1), 6  # neither of Lemma 1's instances pays more than 6 when Δ = 1
_BASES = st.integers(2, 7)


@claim(
    "dispersion.zero",
    {"utilities": step_sequences(), "radius": rationals(1, 3)},
    cases=200,
    latex=r"\varepsilon \ge 1 \Rightarrow \mathrm{count}(\varepsilon) \le \varepsilon T",
    place="Definition 1",
)
def zero(utilities: list[Piecewise], radius: Fraction) -> Outcome:
    """Every sequence is 0-dispersed.

    A ball of radius 1 covers the domain, and counts each function that jumps just once.
    """
    counted, jumping = count(utilities, radius), sum(len(u.values) > 1 for u in utilities)
    return at_most(counted, radius * len(utilities), "count") & equal(counted, jumping, "count")


def _falls_below_half_the_gap(
    pattern: list[bool], regrets: Callable[[list[bool], list[Fraction]], Sequence[Number]]
) -> Outcome:
    # Opening with x′ keeps thresholds above ½, where the reference can write the sizes out.
    coins = [True, *islice(cycle(pattern), max(_HORIZONS) - 1)]
    found = regrets(coins, [Fraction(1, isqrt(T)) for T in _HORIZONS])
    averages = [regret / T for regret, T in zip(found, _HORIZONS, strict=True)]
    return less_than(
        min(averages), _GAP / 2, "least regret per round", T=_HORIZONS, regret=found, gap=_GAP
    )


def _regrets(coins: list[bool], rates: list[Fraction]) -> list[Number]:
    utilities = list(map(utility, adversary.instances(coins, _GAP)))
    return [
        _SCALE * ExponentialWeights(rate, _SCALE).observe_all(utilities[:T]).expected_regret()
        for T, rate in zip(_HORIZONS, rates, strict=True)
    ]


def _regrets_by_reference(coins: list[bool], rates: list[Fraction]) -> list[Fraction]:
    utilities = adversary_reference.utilities(coins, _GAP)
    return [
        reference.rational(reference.expected_regret(utilities[:T], rate / _SCALE))
        for T, rate in zip(_HORIZONS, rates, strict=True)
    ]


@claim(
    "dispersion.sublinear.printed",
    {"pattern": st.lists(st.booleans(), min_size=1, max_size=6)},
    expect="refuted",
    cases=20,
    recheck=lambda pattern: _falls_below_half_the_gap(pattern, _regrets_by_reference),
    latex=r"\beta < 1 \Rightarrow \mathrm{regret}_T = o(T)",
    place="Definition 1, the remark on β",
    finding="erratum",
    repair="dispersion.sublinear",
)
def printed_sublinear(pattern: list[bool]) -> Outcome:
    """Every β < 1 gives sublinear regret.

    Then at β = 0, against the adversary, the regret per round would fall below Δ/2 as T grows.
    With Δ = 1, the adversary plays x′ and then repeats a pattern of coins. Exponential weights play
    at the rate 1/√T on utility / 6, for T = 4, 16 and 64. A witness keeps the regret at TΔ/2 or
    more for all three, and `adversary.regret` gives such coins for every T and every learner.
    """
    return _falls_below_half_the_gap(pattern, _regrets)


def _prove_sublinear() -> bool:
    k, L, T, eps = symbols.k, symbols.L, symbols.T, symbols.eps
    prove_at_most(SLACK.expression, k + L * eps * T)  # the slack that the bound is written with
    for bound in (DISPERSED_REGRET, POWER_ENVELOPE):
        prove_vanishes(bound.expression / T, T)
    return True


@proved_by(_prove_sublinear)
@claim(
    "dispersion.sublinear",
    {
        "T": st.builds(lambda n, zeros: n * 10**zeros, st.integers(1, 99), st.integers(0, 100)),
        "beta": rationals(0, 1, exclude_min=True),
        "d": st.integers(1, 10),
        "L": rationals(0, 10),
        "c": st.integers(1, 10),
        "m": st.integers(1, 3),
    },
    cases=200,
    latex=rf"{DISPERSED_REGRET.latex} = o(T)",
    place="Definition 1, the remark on β",
)
def sublinear(T: int, beta: Fraction, d: int, L: Fraction, c: int, m: int) -> Outcome:
    """Theorem 1's bound is o(T) for every β > 0, whatever constant c and power m of ln T the soft
    O of Definition 1 hides.

    The proof takes the limit. The search holds the bound under a sum of powers of T below 1.
    """
    given: dict[str, Fraction | int] = {"T": T, "beta": beta, "d": d, "L": L, "c": c, "m": m}
    return at_most(DISPERSED_REGRET(**given), POWER_ENVELOPE(**given), "bound")


def _allowance(rounds: int, radius: Fraction, base: int) -> Fraction:
    return 2 * radius * rounds + sum(digits(rounds, base))


def _crowds(base: int, count_of: Callable[[list[Fraction], Fraction], int]) -> Outcome:
    horizons = (*_HORIZONS, 256)
    counts = [count_of(van_der_corput(T, base), Fraction(1, T)) for T in horizons]
    allowed = [_allowance(T, Fraction(1, T), base) for T in horizons]
    most, found = min(zip(allowed, counts, strict=True), key=lambda pair: pair[0] - pair[1])
    return less_than(
        most, found, "2 + s(T) against count(1/T), where they come closest",
        thresholds=van_der_corput(8, base), T=horizons, count=counts, allowed=allowed,
    )  # fmt: skip


def _count(thresholds: list[Fraction], radius: Fraction) -> int:
    return count(list(map(step_at, thresholds)), radius)


def _count_by_reference(thresholds: list[Fraction], radius: Fraction) -> int:
    ends = Fraction(0), Fraction(1)
    return reference.count([Steps([ends[0], x, ends[1]], ends) for x in thresholds if x], radius)


@claim(
    "dispersion.needs-randomness.printed",
    {"base": _BASES},
    expect="refuted",
    recheck=lambda base: _crowds(base, _count_by_reference),
    latex=r"\text{deterministic} \Rightarrow \exists T\colon \mathrm{count}(1/T) > 2 + s_b(T)",
    place="Definition 1, the remark on randomness",
    finding="erratum",
    repair="dispersion.deterministic",
)
def printed_needs_randomness(base: int) -> Outcome:
    """A dispersed sequence must be random.

    Then as T grows, van der Corput's fixed thresholds would crowd some ball of radius 1/T with more
    than 2 + s(T), where s(T) = O(ln T) is the digit sum of T. It is tried for T = 4, 16, 64 and
    256. The count of a witness stays put while T grows, and `dispersion.deterministic` says so for
    every T and every radius.
    """
    return _crowds(base, _count)


@claim(
    "dispersion.deterministic",
    {"rounds": st.integers(1, 200), "radius": radii(), "base": _BASES},
    cases=160,
    latex=r"\mathrm{count}(\varepsilon) \le 2\varepsilon T + s_b(T)",
    place="Definition 1, the remark on randomness",
)
def deterministic(rounds: int, radius: Fraction, base: int) -> Outcome:
    """Van der Corput's thresholds are 1-dispersed with no randomness: count(ε) ≤ 2εT + s(T), where
    s(T) is the digit sum of T, which in base 2 is its popcount.

    The first T thresholds, from 0 on, split into s(T) evenly spaced grids, and a ball holds its
    share of each grid to within one point. So count(ε) ≥ min(2ε, 1) T − s(T) as well.
    """
    counted = _count(van_der_corput(rounds, base), radius)
    fewest = min(2 * radius, Fraction(1)) * rounds - sum(digits(rounds, base))
    return all_of(
        at_most(counted, _allowance(rounds, radius, base), "count"),
        at_least(counted, fewest, "count"),
    )
