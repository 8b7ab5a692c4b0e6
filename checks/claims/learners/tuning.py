"""The arithmetic behind the other learners' bounds: the best rate, share and radius."""

from fractions import Fraction
from math import exp, log

from checks import Outcome, all_of, at_most, claim, equal
from checks.claims.lecture.theorem1_constants import least_at, least_latex
from checks.strategies.ranges import (
    COUNT,
    FROM_ONE,
    INSIDE,
    NON_NEGATIVE,
    POSITIVE,
    SEVERAL,
    UNIT,
)
from theory.bounds.feedback import (
    BANDIT_RATE,
    BANDIT_REGRET,
    SEMIBANDIT_RATE,
    SEMIBANDIT_REGRET,
    TUNED_BANDIT_REGRET,
    TUNED_SEMIBANDIT_REGRET,
)
from theory.bounds.shifting import (
    BEST_SHARE,
    PATH_COST,
    SHIFTING_RATE,
    SHIFTING_REGRET,
    TUNED_SHIFTING_REGRET,
)
from theory.bounds.theorem1 import BALL_SHARE, SHARP_RADIUS, SHARP_REGRET, SLACK, TUNED_REGRET

UNROUNDED = True

_RUN = {"T": COUNT, "S": NON_NEGATIVE, "rate": POSITIVE}
_SHIFTING = "A shifting comparator"


@claim(
    "semibandit.exponential",
    {"x": NON_NEGATIVE},
    expect="proved",
    cases=100,
    latex=r"e^{-x} \le 1 - x + x^2/2",
    place="Semi-bandit feedback",
    finding="extension",
    degenerate=lambda x: x == 0,
)
def exponential(x: Fraction) -> Outcome:
    """The bound on one update of Exp3-SET, which needs an estimated loss x ≥ 0."""
    return at_most(exp(-x), 1 - x + x**2 / 2)


@claim(
    "semibandit.rate",
    {**_RUN, "A": POSITIVE, "M": FROM_ONE},
    expect="proved",
    cases=100,
    latex=least_latex(SEMIBANDIT_RATE, SEMIBANDIT_REGRET, TUNED_SEMIBANDIT_REGRET),
    place="Semi-bandit feedback",
    finding="extension",
)
def semibandit_rate(T: int, S: Fraction, rate: Fraction, A: Fraction, M: Fraction) -> Outcome:
    """The rate √(2A/(TM)) minimises Exp3-SET's bound, which is then √(2TMA) + S."""
    return least_at(
        SEMIBANDIT_RATE, SEMIBANDIT_REGRET, TUNED_SEMIBANDIT_REGRET, rate, T=T, S=S, A=A, M=M
    )


@claim(
    "bandit.rate",
    {**_RUN, "N": SEVERAL},
    expect="proved",
    cases=100,
    latex=least_latex(BANDIT_RATE, BANDIT_REGRET, TUNED_BANDIT_REGRET),
    place="Bandit feedback",
    finding="extension",
)
def bandit_rate(T: int, S: Fraction, rate: Fraction, N: int) -> Outcome:
    """The rate √(2 ln N / (TN)) minimises Exp3's bound, which is then √(2TN ln N) + S."""
    return least_at(BANDIT_RATE, BANDIT_REGRET, TUNED_BANDIT_REGRET, rate, T=T, S=S, N=N)


@claim(
    "shifting.rate",
    {**_RUN, "B": POSITIVE},
    expect="proved",
    cases=100,
    latex=least_latex(SHIFTING_RATE, SHIFTING_REGRET, TUNED_SHIFTING_REGRET),
    place=_SHIFTING,
    finding="extension",
)
def shifting_rate(T: int, S: Fraction, rate: Fraction, B: Fraction) -> Outcome:
    """The rate √(8B/T) minimises the bound of fixed share, which is then √(TB/2) + S."""
    return least_at(SHIFTING_RATE, SHIFTING_REGRET, TUNED_SHIFTING_REGRET, rate, T=T, S=S, B=B)


@claim(
    "shifting.share",
    {"switches": COUNT, "stays": COUNT, "A": NON_NEGATIVE, "share": INSIDE},
    expect="proved",
    cases=100,
    latex=rf"B = {PATH_COST.latex} \quad \text{{is least at }} \alpha = {BEST_SHARE.latex}",
    place=_SHIFTING,
    finding="extension",
)
def shifting_share(switches: int, stays: int, A: Fraction, share: Fraction) -> Outcome:
    """B is minus the log of the prior weight of the paths that switch between s balls, and stay put
    otherwise. The share (s − 1)/(T − 1) minimises it."""
    s, T = switches + 1, switches + stays + 1
    cost = PATH_COST(s=s, T=T, A=A, alpha=share)
    return all_of(
        equal(-cost, -s * A + switches * log(share) + stays * log(1 - share), "log of the prior"),
        at_most(PATH_COST(s=s, T=T, A=A, alpha=BEST_SHARE(s=s, T=T)), cost, "B"),
    )


@claim(
    "theorem1.lipschitz.radius",
    {"T": COUNT, "jumping": UNIT, "L": POSITIVE, "radius": INSIDE, "D": FROM_ONE, "d": COUNT},
    expect="proved",
    cases=100,
    latex=rf"r = {SHARP_RADIUS.latex} \implies {TUNED_REGRET.latex} \le {SHARP_REGRET.latex}",
    place="Theorem 1, beyond step functions",
    finding="extension",
)
def sharp_radius(
    T: int, jumping: Fraction, L: Fraction, radius: Fraction, D: Fraction, d: int
) -> Outcome:
    """On the ball of radius r = min(ε, 1/(LT)), Theorem 1's bound is at most that of
    `theorem1.lipschitz.sharp`. The share `jumping` of the rounds jumps in it."""
    r, k = SHARP_RADIUS(eps=radius, L=L, T=T), jumping * T
    A, S = -d * log(BALL_SHARE(eps=r, D=D, d=1)), SLACK(k=k, L=L, eps=r, T=T)
    bound = SHARP_REGRET(T=T, d=d, D=D, r=r, k=k)
    return at_most(r, radius, "radius") & at_most(TUNED_REGRET(T=T, A=A, S=S), bound, "bound")
