"""Bandit feedback: the learner sees only the utility of the parameter that it played."""

import math
from fractions import Fraction
from operator import attrgetter

from hypothesis import strategies as st

from checks import Outcome, Trial, at_most, claim, holds, rationals
from checks.claims.differential.exact import PLACE
from checks.claims.learners.semibandit import expected_payoff, mean_regret, squared_losses
from checks.strategies.feedback import Needle, needles, small_scenarios
from checks.strategies.scenarios import Scenario
from checks.strategies.sequences import rates
from theory.bounds.feedback import (
    BANDIT_RATE,
    BANDIT_REGRET,
    SEMIBANDIT_REGRET,
    TUNED_BANDIT_REGRET,
)
from theory.numbers import log
from theory.piecewise import Piece, Piecewise
from theory.sequences.guarantee import Guarantee

_PLACE = "Bandit feedback"
_ROUNDING = 1e-9  # far more than float64 can lose in one step


@claim(
    "bandit.update",
    given={
        "earned": st.lists(rationals(0, 1), min_size=1, max_size=6),
        "points": st.integers(2, 8),
        "rate": rates(1),
        "seed": st.integers(0, 99),
    },
    cases=(20, 100, 2000),
    latex=r"p_{t+1}(i) \propto p_t(i) "
    r"\exp\big(-\lambda (1 - u_t(i)) \mathbf{1}[i = i_t] / p_t(i)\big)",
    place=PLACE,
)
def update(earned: list[Fraction], points: int, rate: Fraction, seed: int) -> Outcome:
    """`BanditLearner` is Exp3 on losses: a round multiplies the weight of the point that it played
    by exp(−λ(1 − u)/p), and leaves the others as they were."""
    from theory.learners.bandit import BanditLearner  # listing claims must not load Numba

    learner, gaps = BanditLearner(rate, points=points, seed=seed), []
    chances = [1 / points] * points
    for utility in earned:
        played = learner.net.index(float(learner.suggest()))
        learner.observe(utility)
        chances[played] *= math.exp(-float(rate * (1 - utility)) / chances[played])
        density, whole = learner.density(), sum(chances)
        wanted, chances = chances, [float(density(rho)) / points for rho in learner.net]
        gaps += [abs(p - weight / whole) for p, weight in zip(chances, wanted, strict=True)]
    return holds(max(gaps) < _ROUNDING, "the probabilities are Exp3's", largest_gap=max(gaps))


@claim(
    "bandit.regret.enumerated",
    given={"scenario": small_scenarios(max_rounds=4), "points": st.integers(2, 3)},
    cases=(20, 100, 2000),
    latex=rf"\mathbb{{E}}\,R_T \le {BANDIT_REGRET.latex}",
    place=_PLACE,
    finding="extension",
)
def enumerated(scenario: Scenario, points: int) -> Outcome:
    """At any rate, Exp3's expected regret on an ε-net of N points is at most λTN/2 + ln N/λ + S.

    The expectation is taken over all the draws of a short sequence, and S is that of the smallest
    ball that reaches the net. The first N may even be the mean sum of the points' squared losses.
    """
    (lo, hi), utilities = scenario.utilities[0].domain, scenario.utilities
    net = [lo + (hi - lo) * Fraction(2 * i + 1, 2 * points) for i in range(points)]
    rounds = [
        [Piece(Fraction(i), Fraction(i + 1), u(rho)) for i, rho in enumerate(net)]
        for u in utilities
    ]
    reach = min(abs(rho - scenario.comparator) for rho in net)
    slack = Guarantee.around(utilities, scenario.comparator, reach).slack if reach else 0
    regret = Piecewise.sum(utilities)(scenario.comparator) - expected_payoff(rounds, scenario.rate)
    terms = {"lam": scenario.rate, "T": len(rounds), "S": 0}
    sharp = SEMIBANDIT_REGRET(A=log(points), M=squared_losses(rounds), **terms)
    return at_most(regret - slack, sharp, "expected regret − S, against squared losses") & at_most(
        regret - slack, BANDIT_REGRET(N=points, **terms), "expected regret − S"
    )


@claim(
    "bandit.regret",
    given=lambda profile: {"needle": needles(rounds=profile.pick(100, 800, 4000), equal=True)},
    cases=(10, 16, 36),
    statistical=True,
    latex=rf"\mathbb{{E}}\,R_T \le {TUNED_BANDIT_REGRET.latex} "
    rf"\quad \text{{at }} \lambda = {BANDIT_RATE.latex}",
    place=_PLACE,
    finding="extension",
)
def regret(needle: Needle, trial: Trial) -> Outcome:
    """On an ε-net of N points, Exp3's expected regret is at most √(2TN ln N) + S, for a ball that
    reaches the net, and a sequence that does not depend on the draws.

    The runs are those of `BanditLearner` at its default rate, √(2 ln N / (TN)). A point of the net
    is best, so S = 0.
    """
    from theory.learners.bandit import BanditLearner  # listing claims must not load Numba

    rounds, points = needle.dull + needle.winning, needle.others + 1

    def start(seed: int) -> BanditLearner:
        return BanditLearner(horizon=rounds, points=points, scale=1, seed=seed)

    bound = TUNED_BANDIT_REGRET(T=rounds, N=points, S=0)
    return mean_regret(needle, start, attrgetter("value"), bound, trial)
