"""Theorem 1's bound on a dispersed sequence, and why it is sublinear."""

from fractions import Fraction
from math import e, log, sqrt
from typing import Any

from checks import (
    Outcome,
    all_of,
    at_most,
    by,
    claim,
)
from checks.claims.lecture.theorem1_constants import best_rate
from checks.language.declaration import Strategies
from checks.strategies.ranges import (
    COUNT,
    NON_NEGATIVE,
    POSITIVE,
    SEVERAL,
    SHARE,
    UNIT,
)
from theory.bounds.dispersed import DISPERSED_REGRET, POWER_ENVELOPE
from theory.bounds.theorem1 import BALL_SHARE, BEST_RATE, REGRET, SLACK

UNROUNDED = True

_PLACE = "Definition 1, the remark on β"
_DISPERSED: Strategies = {
    "T": SEVERAL, "beta": SHARE, "d": COUNT, "L": NON_NEGATIVE, "c": POSITIVE, "m": POSITIVE,
    "jumping": UNIT,
}  # fmt: skip


def _within(jumping: Any, T: Any, beta: Any, d: Any, L: Any, c: Any, m: Any) -> Outcome:
    """Theorem 1's bound at the radius T^−β, if k is the share `jumping` of its limit."""
    radius = T**-beta
    k = jumping * c * radius * T * log(T) ** m
    A, S = -log(BALL_SHARE(eps=radius, D=1, d=d)), SLACK(k=k, L=L, eps=radius, T=T)
    by(best_rate, T=T, A=A, S=0, rate=1)
    bound = REGRET(lam=BEST_RATE(T=T, A=A), T=T, A=A, S=S)
    return at_most(bound, DISPERSED_REGRET(T=T, beta=beta, d=d, L=L, c=c, m=m), "bound")


@claim(
    "dispersion.regret",
    _DISPERSED,
    expect="proved",
    cases=120,
    latex=rf"{REGRET.latex} \le {DISPERSED_REGRET.latex}",
    place="Theorem 1, statement",
)
def regret(T: Any, beta: Any, d: Any, L: Any, c: Any, m: Any, jumping: Any) -> Outcome:
    """On a β-dispersed sequence in a convex domain of diameter 1, Theorem 1's bound at its best
    rate is at most √(Tdβ ln T / 2) + (c (ln T)^m + L) T^(1−β).

    That is the lecture's Õ(√(Td) + T^(1−β) (L + 1)). The radius is ε = T^−β, and the soft O of
    Definition 1 is spelled out as k ≤ c εT (ln T)^m.
    """
    return _within(jumping, T, beta, d, L, c, m)


@claim(
    "dispersion.logarithm",
    {"T": SEVERAL, "a": POSITIVE, "m": POSITIVE},
    expect="proved",
    cases=100,
    latex=r"(\ln T)^m \le \Big(\frac{m}{e a}\Big)^m T^a",
    place=_PLACE,
)
def logarithm(T: int, a: Fraction, m: Fraction) -> Outcome:
    """Every power of ln T is at most a constant times any power of T."""
    return at_most(log(T) ** m, (m / (e * a)) ** m * T**a)


def _under_powers(**given: Any) -> Outcome:
    root, envelope = (f(**given | {"L": 0, "c": 0}) for f in (DISPERSED_REGRET, POWER_ENVELOPE))
    return all_of(
        at_most(root, envelope, "the root"),
        at_most(DISPERSED_REGRET(**given) - root, POWER_ENVELOPE(**given) - envelope, "the rest"),
    )


@claim(
    "dispersion.powers",
    {name: each for name, each in _DISPERSED.items() if name != "jumping"},
    expect="proved",
    cases=200,
    latex=rf"{DISPERSED_REGRET.latex} \le {POWER_ENVELOPE.latex}",
    place=_PLACE,
)
def powers(T: Any, beta: Any, d: Any, L: Any, c: Any, m: Any) -> Outcome:
    """The bound on a dispersed sequence lies under a sum of powers of T below 1: its root under
    the first, and the rest under the others."""
    by(logarithm, T=T, a=1 / 4, m=1 / 2)
    by(logarithm, T=T, a=beta / 2, m=m)
    return _under_powers(T=T, beta=beta, d=d, L=L, c=c, m=m)


@claim(
    "dispersion.decay",
    {"T": SEVERAL, "beta": SHARE, "x": NON_NEGATIVE, "y": NON_NEGATIVE, "z": NON_NEGATIVE},
    expect="proved",
    cases=60,
    latex=r"x T^{3/4} + y T^{1 - \beta/2} + z T^{1 - \beta} \le (x + y + z) T^{1 - \beta/4}",
    place=_PLACE,
)
def decay(T: Any, beta: Any, x: Any, y: Any, z: Any) -> Outcome:
    """Those powers of T add up to at most T^(1−β/4) times the sum of their coefficients."""
    terms = zip((x, y, z), (3 / 4, 1 - beta / 2, 1 - beta), strict=True)
    return at_most(sum(factor * T**a for factor, a in terms), (x + y + z) * T ** (1 - beta / 4))


@claim(
    "dispersion.sublinear",
    _DISPERSED,
    expect="proved",
    cases=200,
    latex=rf"{DISPERSED_REGRET.latex} = O(T^{{1 - \beta/4}})",
    place=_PLACE,
)
def sublinear(T: Any, beta: Any, d: Any, L: Any, c: Any, m: Any, jumping: Any) -> Outcome:
    """Theorem 1's bound is o(T) for every β > 0, whatever constant c and power m of ln T the soft
    O of Definition 1 hides.

    It lies under a sum of powers of T, which is at most T^(1−β/4) times its value at T = 1.
    """
    given = {"T": T, "beta": beta, "d": d, "L": L, "c": c, "m": m}
    by(regret, jumping=jumping, **given)
    by(powers, **given)
    by(decay, T=T, beta=beta, x=sqrt(d * beta / e), y=c * (2 * m / (e * beta)) ** m, z=L)
    envelope, constant = POWER_ENVELOPE(**given), POWER_ENVELOPE(**given | {"T": 1})
    return all_of(
        _within(jumping, **given),
        _under_powers(**given),
        at_most(envelope, constant * T ** (1 - beta / 4), "sum of powers"),
    )
