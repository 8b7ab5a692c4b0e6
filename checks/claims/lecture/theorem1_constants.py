"""The inequalities of Theorem 1 that have no sum in them."""

from fractions import Fraction
from math import exp, log
from typing import Any

from checks import (
    Outcome,
    at_most,
    claim,
    equal,
)
from checks.strategies.ranges import (
    COUNT,
    INSIDE,
    NON_NEGATIVE,
    POSITIVE,
    UNIT,
)
from theory.bounds.theorem1 import (
    BEST_RATE,
    GROWTH,
    HOEFFDING,
    REALISED_EXCESS,
    REGRET,
    TUNED_REGRET,
)
from theory.numbers.formula import Formula

UNROUNDED = True

_UPPER, _CONCLUSION = "Theorem 1, upper bound", "Theorem 1, conclusion"


@claim(
    "theorem1.chord",
    {"u": UNIT, "rate": POSITIVE},
    expect="proved",
    cases=100,
    latex=r"e^{\lambda u} \le 1 + (e^\lambda - 1) u",
    place=_UPPER,
    degenerate=lambda u, **_: u in (0, 1),
)
def chord(u: Fraction, rate: Fraction) -> Outcome:
    """On [0, 1], the exponential lies below its chord."""
    return at_most(exp(rate * u), 1 + GROWTH(lam=rate) * u)


@claim(
    "theorem1.hoeffding",
    {"p": UNIT, "rate": POSITIVE},
    expect="proved",
    cases=100,
    latex=r"\ln(1 + (e^\lambda - 1) p) \le \lambda p + \lambda^2/8",
    place=_UPPER,
    degenerate=lambda p, **_: p in (0, 1),
)
def hoeffding(p: Fraction, rate: Fraction) -> Outcome:
    """Hoeffding's lemma, for a coin that shows 1 with probability p."""
    return at_most(log(1 + GROWTH(lam=rate) * p), rate * p + HOEFFDING(lam=rate, T=1))


def least_at(
    best: Formula, bound: Formula, tuned: Formula, rate: Fraction, **terms: Any
) -> Outcome:
    """At its best rate a bound has its tuned value, and at another rate no less."""
    least = tuned(**terms)
    attained = equal(bound(lam=best(**terms), **terms), least, "bound at the best rate")
    return attained & at_most(least, bound(lam=rate, **terms), "against another rate")


def least_latex(best: Formula, bound: Formula, tuned: Formula) -> str:
    return (
        rf"\min_\lambda \Big({bound.latex}\Big) = {tuned.latex} "
        rf"\quad \text{{at }} \lambda = {best.latex}"
    )


@claim(
    "theorem1.rate",
    {"T": COUNT, "A": POSITIVE, "S": NON_NEGATIVE, "rate": POSITIVE},
    expect="proved",
    cases=200,
    latex=least_latex(BEST_RATE, REGRET, TUNED_REGRET),
    place="Theorem 1, choice of the rate",
)
def best_rate(T: int, A: Fraction, S: Fraction, rate: Fraction) -> Outcome:
    """The rate √(8A/T) minimises the regret bound, which is then √(TA/2) + S."""
    return least_at(BEST_RATE, REGRET, TUNED_REGRET, rate, T=T, A=A, S=S)


@claim(
    "theorem1.azuma",
    given={"T": COUNT, "delta": INSIDE},
    expect="proved",
    cases=100,
    latex=rf"x = {REALISED_EXCESS.latex},\ \lambda = 4x/T \implies "
    rf"\exp\Big({HOEFFDING.latex} - \lambda x\Big) \le \delta",
    place=_CONCLUSION,
    finding="extension",
)
def azuma(T: int, delta: Fraction) -> Outcome:
    """Chernoff's bound with Hoeffding's lemma is δ at the excess x = √(T ln(1/δ)/2).

    That is the constant of the Azuma–Hoeffding inequality, as `theorem1.regret.realised` uses it.
    """
    excess = REALISED_EXCESS(T=T, delta=delta)
    rate = 4 * excess / T
    return equal(HOEFFDING(lam=rate, T=T) - rate * excess, log(delta), "log of the bound")
