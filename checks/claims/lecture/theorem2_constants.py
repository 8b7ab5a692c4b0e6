"""The arithmetic of Lemma 2 and Theorem 2: each bound is what its proof yields.

The steps that are about probability are not here. They are searched, and proved on paper.
"""

from fractions import Fraction
from math import ceil, exp, floor, log, sqrt

from checks import Outcome, all_of, at_most, by, claim, equal, holds, rationals
from checks.claims.lecture.theorem1_constants import best_rate
from checks.strategies.ranges import (
    ABOVE_ONE,
    COUNT,
    FROM_ONE,
    NON_NEGATIVE,
    POSITIVE,
    SEVERAL,
    SHARE,
    UNIT,
)
from theory.bounds.theorem1 import BALL_SHARE, BEST_RATE, HOEFFDING, TUNED_REGRET
from theory.bounds.theorem2 import (
    DENSITY,
    HALF_DISPERSED,
    INTERVAL,
    KAPPA,
    KNAPSACK_REGRET,
    LEMMA2,
    LEMMA2_BERNSTEIN,
    ONE_DISPERSED,
    PAIRS,
    PHI,
    SHARP_DENSITY,
    SHARP_INTERVAL,
)

UNROUNDED = True

_SOURCE = {"radius": POSITIVE, "T": COUNT, "n": SEVERAL, "b": FROM_ONE, "C": ABOVE_ONE}
_LEMMA, _THEOREM = "Lemma 2, its constants", "Theorem 2, its constants"


@claim(
    "lemma2.series",
    {"s": rationals(0, 3, exclude_min=True, exclude_max=True)},
    expect="proved",
    cases=100,
    latex=r"e^s - 1 \le s + \frac{s^2}{2 - 2s/3}",
    place=_LEMMA,
)
def series(s: Fraction) -> Outcome:
    """Bernstein's bound on the exponential, for 0 < s < 3."""
    return at_most(exp(s) - 1, s + s**2 / (2 - 2 * s / 3))


@claim(
    "lemma2.bernstein",
    {"mu": POSITIVE, "N": SEVERAL},
    expect="proved",
    cases=100,
    latex=rf"\inf_s \frac{{\ln N + \mu (e^s - 1)}}{{s}} \le {PHI.latex}",
    place=_LEMMA,
)
def bernstein(mu: Fraction, N: int) -> Outcome:
    """Chernoff's bound on the mean of the largest of N counts, each of mean μ, is at most Φ(μ, N).

    It is taken at 1/s = √(μ / (2 ln N)) + 1/3.
    """
    s = 1 / (sqrt(mu / (2 * log(N))) + 1 / 3)
    by(series, s=s)
    return at_most((log(N) + mu * (exp(s) - 1)) / s, PHI(mu=mu, N=N), "bound", s=s)


@claim(
    "lemma2.cells",
    {"M": NON_NEGATIVE, "T": COUNT, "K": COUNT},
    expect="proved",
    cases=100,
    latex=rf"\inf_s \Big(M + 1 + \frac{{\ln(2KT)}}{{s}} + \frac{{sT}}{{8}}\Big) \le {LEMMA2.latex}",
    place=_LEMMA,
)
def cells(M: Fraction, T: int, K: int) -> Outcome:
    """For 2TK cells that each expect at most M + 1 functions to jump, Chernoff's bound on the
    fullest is Lemma 2's: with Hoeffding's lemma its first form, and with Φ its second."""
    mean, N = M + 1, 2 * T * K
    s = BEST_RATE(A=log(N), T=T)
    return all_of(
        at_most(mean + (log(N) + HOEFFDING(lam=s, T=T)) / s, LEMMA2(M=M, T=T, K=K), "first"),
        at_most(PHI(mu=mean, N=N), LEMMA2_BERNSTEIN(M=M, T=T, K=K), "second"),
    )


@claim(
    "theorem2.pairs",
    _SOURCE,
    expect="proved",
    cases=100,
    latex=rf"2 \varepsilon T \binom{{n}}{{2}} {SHARP_DENSITY.latex} = {SHARP_INTERVAL.latex} "
    rf"\le {INTERVAL.latex}",
    place=_THEOREM,
)
def pairs(radius: Fraction, T: int, n: int, b: Fraction, C: Fraction) -> Outcome:
    """Adding the density of a critical value over the pairs, the rounds and an interval of radius ε
    gives 2εκT. The lecture's larger density gives at most εTn²b² ln C."""
    mass = 2 * radius * T * n * (n - 1) / 2
    sharp = SHARP_INTERVAL(eps=radius, T=T, kappa=KAPPA(n=n, b=b, C=C))
    return all_of(
        equal(mass * SHARP_DENSITY(b=b, C=C), sharp, "with the sharp density"),
        at_most(SHARP_DENSITY(b=b, C=C), DENSITY(b=b, C=C), "the two densities"),
        at_most(mass * DENSITY(b=b, C=C), INTERVAL(eps=radius, T=T, n=n, b=b, C=C), "as printed"),
    )


@claim(
    "theorem2.joined",
    _SOURCE,
    expect="proved",
    cases=100,
    latex=rf"{LEMMA2.latex} \le {HALF_DISPERSED.latex}",
    place=_THEOREM,
)
def joined(radius: Fraction, T: int, n: int, b: Fraction, C: Fraction) -> Outcome:
    """Lemma 2's bound, with the count of one interval for M and the pairs for K, is at most that of
    `theorem2.half`."""
    M = INTERVAL(eps=radius, T=T, n=n, b=b, C=C)
    bound = HALF_DISPERSED(eps=radius, T=T, n=n, b=b, C=C)
    return at_most(LEMMA2(M=M, T=T, K=PAIRS(n=n)) - M, bound - M, "what is added to M")


@claim(
    "theorem2.cover",
    {"centre": UNIT, "radius": SHARE, "kappa": POSITIVE, "T": COUNT},
    expect="proved",
    cases=100,
    latex=r"B(\rho, \varepsilon) \subseteq [(j - 1)\varepsilon, (j + 2)\varepsilon] "
    r"\quad \text{for some } 0 \le j < \lceil 1/\varepsilon \rceil",
    place=_THEOREM,
)
def cover(centre: Fraction, radius: Fraction, kappa: Fraction, T: int) -> Outcome:
    """Every ball in [0, 1] lies in one of ⌈1/ε⌉ intervals of width 3ε, and Φ for those is the bound
    of `theorem2.one`."""
    N = ceil(1 / radius)
    j = min(floor(centre / radius), N - 1)
    lo, hi = (j - 1) * radius, (j + 2) * radius
    bound = ONE_DISPERSED(eps=radius, kappa=kappa, T=T)
    return all_of(
        0 <= j < N and lo <= centre - radius and centre + radius <= hi,
        at_most(PHI(mu=(hi - lo) * kappa * T, N=N), bound, "bound"),
    )


@claim(
    "theorem2.regret",
    given={"T": SEVERAL, "kappa": POSITIVE, "H": FROM_ONE},
    expect="proved",
    cases=100,
    latex=rf"H \Big({TUNED_REGRET.latex}\Big) \le {KNAPSACK_REGRET.latex}",
    place="Theorems 1 and 2 together",
)
def regret(T: int, kappa: Fraction, H: Fraction) -> Outcome:
    """At the radius 1/T, Theorem 1's bound with the count of `theorem2.one` for S is the bound of
    `theorem1.regret.knapsack`."""
    radius = 1 / T
    by(best_rate, T=T, A=log(T), S=0, rate=1)
    if ceil(1 / radius) != T:
        return holds(False, "T intervals cover the domain")
    bound = H * TUNED_REGRET(T=T, A=log(T), S=ONE_DISPERSED(eps=radius, kappa=kappa, T=T))
    return all_of(
        equal(BALL_SHARE(eps=radius, D=1, d=1), 1 / T, "share of the ball"),
        at_most(bound, KNAPSACK_REGRET(H=H, T=T, kappa=kappa), "bound"),
    )
