"""Definition 1, and the remarks that follow it."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
from hypothesis import strategies as st

from checks import Outcome, all_of, at_least, at_most, claim, equal, less_than, rationals
from checks.strategies.sequences import radii, step_sequences
from theory import reference
from theory.families.knapsack.exact import utility
from theory.lecture import adversary
from theory.lecture.thresholds import digits, step_at, van_der_corput
from theory.numbers import Number, total
from theory.piecewise import Piecewise
from theory.reference import Steps
from theory.reference import adversary as adversary_reference
from theory.sequences.dispersion import count

_HORIZONS = (4, 16, 64, 256)
_GAP, _AHEAD = Fraction(1), 3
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


def least_regret(past: list[bool], thresholds: Callable[[list[bool]], list[Fraction]]) -> Number:
    """The least expected regret that any learner adds in the rounds that follow some coins."""

    def utilities(coins: list[bool]) -> list[Piecewise]:
        return list(map(_utility, coins, thresholds(coins)))

    added = []
    for future in product((False, True), repeat=_AHEAD):
        coins = [*past, *future]
        # The best that a learner can do is to maximise the mean over the coin that is yet to fall.
        sides = ([_utility(coin, x) for coin in (False, True)] for x in thresholds(coins)[-_AHEAD:])
        earned = total(*(Piecewise.sum(both).maximum() / 2 for both in sides))
        added.append(Piecewise.sum(utilities(coins)).maximum() - earned)
    return total(*added) / len(added) - Piecewise.sum(utilities(past)).maximum()


@cache
def _utility(coin: bool, threshold: Fraction) -> Piecewise:
    return utility(adversary.instance(coin, threshold, _GAP))


def _recheck_sublinear(pattern: list[bool]) -> bool:
    def best(utilities: Sequence[Steps]) -> Fraction:
        return max(reference.add(*utilities).values)

    def regret(coins: list[bool], left: int) -> Fraction:
        if not left:
            return best(adversary_reference.utilities(coins, _GAP))
        branches = [[*coins, coin] for coin in (False, True)]
        earned = best([adversary_reference.utilities(each, _GAP)[-1] for each in branches])
        return (sum(regret(each, left - 1) for each in branches) - earned) / 2

    return regret(pattern, _AHEAD) - regret(pattern, 0) < _AHEAD * _GAP / 2


@claim(
    "dispersion.sublinear.printed",
    {"pattern": st.lists(st.booleans(), min_size=1, max_size=6)},
    expect="refuted",
    cases=20,
    recheck=_recheck_sublinear,
    latex=r"\beta = 0 \Rightarrow \text{some learner has } \mathbb{E}\,R_T < T\Delta/2",
    place="Definition 1, the remark on β",
    finding="erratum",
    repair="dispersion.sublinear",
)
def printed_sublinear(pattern: list[bool]) -> Outcome:
    """Regret can be sublinear at β = 0. So once the adversary has played some `pattern` of coins,
    the best learner adds less than Δ/2 a round to its expected regret.

    The adversary's sequence is 0-dispersed, by `dispersion.zero`. The witness shows the next three
    rounds, with Δ = 1. What refutes the remark is `adversary.regret`, which keeps every learner at
    TΔ/2 for every T. With the dispersed thresholds of van der Corput, this check passes.
    """
    added = least_regret(pattern, adversary.thresholds)
    return less_than(added / _AHEAD, _GAP / 2, "least expected regret a round, of any learner")


def _allowance(rounds: int, radius: Fraction, base: int) -> Fraction:
    return 2 * radius * rounds + sum(digits(rounds, base))


def _count(thresholds: list[Fraction], radius: Fraction) -> int:
    return count(list(map(step_at, thresholds)), radius)


def _recheck_randomness(base: int) -> bool:
    def mirrored(number: int) -> Fraction:
        written = np.base_repr(number, base)
        return Fraction(int(written[::-1], base), base ** len(written))

    def crowded(T: int) -> bool:
        ends = [Fraction(0), Fraction(1)]
        steps = [Steps([ends[0], mirrored(t), ends[1]], ends) for t in range(1, T)]
        return reference.count(steps, Fraction(1, T)) > 2 + sum(map(int, np.base_repr(T, base)))

    return any(map(crowded, _HORIZONS))


@claim(
    "dispersion.needs-randomness.printed",
    {"base": _BASES},
    expect="refuted",
    recheck=_recheck_randomness,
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
    counts = [_count(van_der_corput(T, base), Fraction(1, T)) for T in _HORIZONS]
    allowed = [_allowance(T, Fraction(1, T), base) for T in _HORIZONS]
    most, found = min(zip(allowed, counts, strict=True), key=lambda pair: pair[0] - pair[1])
    return less_than(
        most, found, "2 + s(T) against count(1/T), where they come closest",
        thresholds=van_der_corput(8, base), T=_HORIZONS, count=counts, allowed=allowed,
    )  # fmt: skip


@claim(
    "dispersion.deterministic",
    {"rounds": st.integers(1, 200), "radius": radii(), "base": _BASES},
    cases=160,
    latex=r"\mathrm{count}(\varepsilon) \le 2\varepsilon T + s_b(T)",
    place="Definition 1, the remark on randomness",
    degenerate=lambda rounds, radius, **_: rounds < 3 or 2 * radius >= 1,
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
