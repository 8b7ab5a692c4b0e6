"""Theorem 1 for step functions, with any number of rounds and of pieces.

The domain is cut wherever a utility jumps or the ball ends, so a function is a vector with an entry
for each piece. `widths` are the pieces' volumes, and `ball` is 1 on those in the ball. A round is
the comparator's utility and the vector of all utilities. The dimension plays no part.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import exp, log
from typing import Any, NamedTuple, TypeAlias

from hypothesis import assume, example
from hypothesis import strategies as st

from checks import Outcome, all_of, at_least, at_most, by, claim, invariant, vectors
from checks.claims.lecture.theorem1_constants import chord, hoeffding
from checks.language.declaration import Strategies
from checks.strategies.ranges import NON_NEGATIVE, POSITIVE, REAL, UNIT
from theory.bounds.theorem1 import GROWTH, HOEFFDING, REGRET, SLACK

UNROUNDED = True

Vector: TypeAlias = Sequence[Any]
Rounds: TypeAlias = Sequence[tuple[Any, Vector]]

_UPPER, _LOWER = "Theorem 1, upper bound", "Theorem 1, lower bound"
_RUN: Strategies = {
    "widths": vectors(POSITIVE, "pieces"),
    "ball": vectors(st.integers(0, 1), "pieces"),
    "rounds": st.lists(st.tuples(UNIT, vectors(UNIT, "pieces"))),
    "rate": POSITIVE,
    "L": NON_NEGATIVE,
    "radius": POSITIVE,
}
_CASES = (10, 30, 300)
# Random runs lie far below the bound. This one pays two halves in turn, and then the first alone.
_TEASING = {
    "widths": [1, 1], "ball": [1, 0], "rate": Fraction(1, 3), "L": 0, "radius": Fraction(1, 4),
    "rounds": [(1, [1, 0]), (0, [0, 1])] * 18 + [(1, [1, 0])] * 14,
}  # fmt: skip


def _is_trivial(widths: Vector, rounds: Rounds, **_: Any) -> bool:
    return len(widths) < 2 or len(rounds) < 2


def mean(weights: Vector, values: Vector) -> Any:
    return sum(w * x for w, x in zip(weights, values, strict=True)) / sum(weights)


@claim(
    "theorem1.round",
    {"weights": vectors(POSITIVE, "pieces"), "utility": vectors(UNIT, "pieces"), "rate": POSITIVE},
    expect="proved",
    cases=60,
    latex=r"\ln \frac{W_t}{W_{t-1}} \le "
    r"\min\Big((e^\lambda - 1) P_t,\ \lambda P_t + \frac{\lambda^2}{8}\Big)",
    place=_UPPER,
)
def one_round(weights: Vector, utility: Vector, rate: Any) -> Outcome:
    """A round's growth of the total weight is bounded through its expected payoff, in two ways."""
    payoff = mean(weights, utility)
    for u in utility:
        by(chord, u=u, rate=rate)
    by(hoeffding, p=payoff, rate=rate)
    growth = log(sum(_weights(weights, utility, rate))) - log(sum(weights))
    return _bounded(growth, payoff, 1, rate)


def _bounded(growth: Any, payoff: Any, T: int, rate: Any) -> Outcome:
    return all_of(
        at_most(growth, GROWTH(lam=rate) * payoff, "by convexity"),
        at_most(growth, rate * payoff + HOEFFDING(lam=rate, T=T), "by Hoeffding's lemma"),
    )


class Played(NamedTuple):
    totals: Vector  # U
    best: Any  # U(ρ*)
    payoff: Any  # Σ P_t
    weight: Any  # W_T
    slack: Any  # S


def play(widths: Vector, ball: Vector, rounds: Rounds, rate: Any, L: Any, radius: Any) -> Played:
    """Exponential weights. k counts the rounds that stray by more than Lε on the ball."""
    totals, best, payoff, k, T = [0 for _ in widths], 0, 0, 0, 0
    for centre, utility in rounds:
        weights = _weights(widths, totals, rate)
        by(one_round, weights=weights, utility=utility, rate=rate)
        payoff += mean(weights, utility)
        totals, best, T = (
            [U + u for U, u in zip(totals, utility, strict=True)],
            best + centre,
            T + 1,
        )
        if max(near * abs(centre - u) for near, u in zip(ball, utility, strict=True)) > L * radius:
            k += 1
        invariant(
            _bounded(log(sum(_weights(widths, totals, rate))) - log(sum(widths)), payoff, T, rate),
            _near(ball, totals, best, SLACK(k=k, L=L, eps=radius, T=T)),
        )
    slack = SLACK(k=k, L=L, eps=radius, T=T)
    return Played(totals, best, payoff, sum(_weights(widths, totals, rate)), slack)


def _weights(widths: Vector, totals: Vector, rate: Any) -> Vector:
    return [x * exp(rate * U) for x, U in zip(widths, totals, strict=True)]


def _near(ball: Vector, totals: Vector, best: Any, slack: Any) -> Outcome:
    return at_most(
        [near * (best - U) for near, U in zip(ball, totals, strict=True)], slack, "fall on the ball"
    )


@claim(
    "theorem1.upper",
    _RUN,
    expect="proved",
    cases=_CASES,
    latex=r"W_T \le W_0 \exp\Big((e^\lambda - 1) \sum_t P_t\Big), \quad "
    rf"W_T \le W_0 \exp\Big(\lambda \sum_t P_t + {HOEFFDING.latex}\Big)",
    place=_UPPER,
    degenerate=_is_trivial,
)
@example(**_TEASING)
def upper(widths: Vector, ball: Vector, rounds: Rounds, rate: Any, L: Any, radius: Any) -> Outcome:
    """For step functions with values in [0, 1], the total weight is bounded through the expected
    payoffs P_t, in two ways."""
    run = play(widths, ball, rounds, rate, L, radius)
    return _bounded(log(run.weight) - log(sum(widths)), run.payoff, len(rounds), rate)


@claim(
    "theorem1.ball",
    _RUN,
    expect="proved",
    cases=_CASES,
    latex=r"U(\rho) \ge U(\rho^*) - k - L\varepsilon(T - k) \quad "
    r"\text{for } \rho \in B(\rho^*, \varepsilon) \cap P",
    place=_LOWER,
    degenerate=_is_trivial,
)
@example(**_TEASING | {"ball": [1, 1], "rounds": [(1, [1, 0]), (1, [1, Fraction(3, 4)])], "L": 1})
def fall(widths: Vector, ball: Vector, rounds: Rounds, rate: Any, L: Any, radius: Any) -> Outcome:
    """On the ball, the total utility is at most S below the comparator's.

    Each of the k functions that jump there can cost 1, and each of the others Lε.
    """
    run = play(widths, ball, rounds, rate, L, radius)
    return _near(ball, run.totals, run.best, run.slack)


@claim(
    "theorem1.piece",
    {"width": POSITIVE, "near": st.integers(0, 1), "U": REAL, "least": REAL, "rate": POSITIVE},
    expect="proved",
    cases=60,
    latex=r"U \ge U(\rho^*) - S \implies e^{\lambda U} \ge e^{\lambda (U(\rho^*) - S)}",
    place=_LOWER,
    degenerate=lambda U, least, **_: least == U,
)
def piece(width: Any, near: int, U: Any, least: Any, rate: Any) -> Outcome:
    """A piece in the ball weighs at least its width times the ball's least weight. Any other piece
    weighs at least nothing."""
    assume(near * (least - U) <= 0)
    return at_least(width * exp(rate * U), near * width * exp(rate * least), "weight")


@claim(
    "theorem1.lower",
    _RUN,
    expect="proved",
    cases=_CASES,
    latex=r"W_T \ge \mathrm{Vol}(B(\rho^*, \varepsilon) \cap P) \, e^{\lambda (U(\rho^*) - S)}",
    place=_LOWER,
    degenerate=_is_trivial,
)
@example(**_TEASING)
def lower(widths: Vector, ball: Vector, rounds: Rounds, rate: Any, L: Any, radius: Any) -> Outcome:
    """The total weight is at least the ball's volume in the domain times its least weight."""
    by(fall, widths=widths, ball=ball, rounds=rounds, rate=rate, L=L, radius=radius)
    run = play(widths, ball, rounds, rate, L, radius)
    least = run.best - run.slack
    for width, near, U in zip(widths, ball, run.totals, strict=True):
        by(piece, width=width, near=near, U=U, least=least, rate=rate)
    volume = sum(near * width for near, width in zip(ball, widths, strict=True))
    return at_least(run.weight, volume * exp(rate * least), "W_T")


@claim(
    "theorem1.logarithm",
    {"volume": POSITIVE, "least": REAL, "weight": POSITIVE, "rate": POSITIVE},
    expect="proved",
    cases=60,
    latex=r"W \ge V e^{\lambda x} \implies \ln W \ge \ln V + \lambda x",
    place=_LOWER,
)
def logarithm(volume: Any, least: Any, weight: Any, rate: Any) -> Outcome:
    """The lower bound on the weight, in logarithms."""
    assume(weight >= volume * exp(rate * least))
    return at_least(log(weight) - log(volume), rate * least, "log of the ratio")


@claim(
    "theorem1.regret",
    _RUN,
    expect="proved",
    cases=_CASES,
    latex=rf"U(\rho^*) - \sum_t P_t \le {REGRET.latex}",
    place="Theorem 1, conclusion",
    degenerate=_is_trivial,
)
@example(**_TEASING)
def regret(widths: Vector, ball: Vector, rounds: Rounds, rate: Any, L: Any, radius: Any) -> Outcome:
    """For step functions with values in [0, 1], expected regret is at most λT/8 + A/λ + S, at any
    rate, and for any comparator whose ball has volume inside the domain.

    Nothing is sampled, so this covers adaptive adversaries.
    """
    volume = sum(near * width for near, width in zip(ball, widths, strict=True))
    assume(volume > 0)
    by(upper, widths=widths, ball=ball, rounds=rounds, rate=rate, L=L, radius=radius)
    by(lower, widths=widths, ball=ball, rounds=rounds, rate=rate, L=L, radius=radius)
    run = play(widths, ball, rounds, rate, L, radius)
    by(logarithm, volume=volume, least=run.best - run.slack, weight=run.weight, rate=rate)
    bound = REGRET(lam=rate, T=len(rounds), A=log(sum(widths)) - log(volume), S=run.slack)
    return at_most(run.best - run.payoff - run.slack, bound - run.slack, "regret − S")
