"""Theorem 1 with explicit constants: the best rate, expected regret and realised regret."""

from fractions import Fraction
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checks import Outcome, Trial, all_of, at_most, chance_at_most, claim, equal, rationals
from checks.claims.differential.exact import PLACE
from checks.language.proofs import prove_at_most, prove_equal, proved_by
from checks.language.statistics import Floats
from checks.strategies.ranges import (
    COUNT,
    INSIDE,
)
from checks.strategies.scenarios import Scenario, scenarios, tight_scenarios
from checks.strategies.sequences import rates
from theory.bounds import symbols
from theory.bounds.theorem1 import BEST_RATE, HOEFFDING, REALISED_EXCESS, REGRET, TUNED_REGRET
from theory.numbers import log
from theory.numbers.formula import Formula
from theory.piecewise import Piecewise
from theory.sequences.playing import play
from theory.weights.exponential import ExponentialWeights

_PLACE = "Theorem 1, conclusion"
_ROUNDING = 1e-6  # far more than float64 can lose in a sum of payoffs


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


def _prove_rate() -> bool:
    """The bound exceeds its tuned value by a square, which vanishes at the best rate alone."""
    lam, best = symbols.lam, BEST_RATE.expression
    square = symbols.T * (lam - best) ** 2 / (8 * lam)
    prove_equal(REGRET.expression - TUNED_REGRET.expression, square)
    prove_at_most(0, square)
    prove_equal(REGRET.at(lam=best), TUNED_REGRET.expression)
    return True


@proved_by(_prove_rate)
@claim(
    "theorem1.rate",
    given={
        "rounds": st.integers(1, 10**6),
        "log_ratio": rationals(0, 50, exclude_min=True),
        "slack": rationals(0, 10),
        "rate": rates(),
    },
    cases=200,
    latex=least_latex(BEST_RATE, REGRET, TUNED_REGRET),
    place="Theorem 1, choice of the rate",
)
def best_rate(rounds: int, log_ratio: Fraction, slack: Fraction, rate: Fraction) -> Outcome:
    """The rate √(8A/T) minimises the regret bound, which is then √(TA/2) + S."""
    return least_at(BEST_RATE, REGRET, TUNED_REGRET, rate, T=rounds, A=log_ratio, S=slack)


@claim(
    "theorem1.regret",
    given=lambda profile: {"scenario": scenarios(max_rounds=profile.pick(200, 200, 1000))},
    cases=(160, 1000, 5000),
    latex=rf"U(\rho^*) - \sum_t P_t \le {REGRET.latex}",
    place=_PLACE,
)
def regret(scenario: Scenario) -> Outcome:
    """Expected regret is at most λT/8 + A/λ + S, for any sequence, rate, comparator and radius.

    Nothing is sampled, so this covers adaptive adversaries. S is taken off both sides: a ball in
    which every round jumps has S = T, and would look tight whatever the learner did.
    """
    learner, guarantee = scenario.learner(), scenario.guarantee()
    lost = learner.total_utility()(scenario.comparator) - learner.expected_payoff()
    bound, slack = guarantee.bound_at(scenario.rate), guarantee.slack
    shown = {"regret": lost, "bound": bound, "A": guarantee.log_ratio, "S": slack}
    return at_most(lost - slack, bound - slack, "regret − S", **shown)


@claim(
    "theorem1.regret.reported",
    given={"scenario": scenarios(max_rounds=60), "stretch": st.sampled_from([1, 4, 100])},
    cases=(20, 100, 1000),
    place=PLACE,
    degenerate=lambda scenario, **_: len(scenario.utilities) < 10,
)
def reported_bound(scenario: Scenario, stretch: int) -> Outcome:
    """The bound that `dispersion regret` reports for a sequence, at the radius that it finds best,
    is at least the expected regret. That holds too if the utilities vary by more than the scale.
    """
    outcome = play(
        [u * stretch for u in scenario.utilities], scenario.rate / stretch, 1, exact=True
    )
    return at_most(outcome.expected_regret, outcome.guarantee().bound, "expected regret")


@claim(
    "theorem1.azuma",
    given={"T": COUNT, "delta": INSIDE},
    cases=100,
    latex=rf"x = {REALISED_EXCESS.latex},\ \lambda = 4x/T \implies "
    rf"\exp\Big({HOEFFDING.latex} - \lambda x\Big) \le \delta",
    place=_PLACE,
    finding="extension",
)
def azuma(T: int, delta: Fraction) -> Outcome:
    """Chernoff's bound with Hoeffding's lemma is δ at the excess x = √(T ln(1/δ)/2).

    That is the constant of the Azuma–Hoeffding inequality, as `theorem1.regret.realised` uses it.
    """
    excess = REALISED_EXCESS(T=T, delta=delta)
    rate = 4 * excess / T
    return equal(HOEFFDING(lam=rate, T=T) - rate * excess, log(delta), "log of the bound")


def _realised_payoffs(scenario: Scenario, runs: int, random: np.random.Generator) -> Floats:
    """The total payoff of independent runs, each drawing from the learner's exact densities."""
    learner, payoffs = ExponentialWeights(scenario.rate), np.zeros(runs)
    for utility in scenario.utilities:
        density = learner.density()
        chances = [float(density.restrict(p.lo, p.hi).integral()) for p in utility.pieces]
        payoffs += random.choice(list(map(float, utility.values)), runs, p=chances)
        learner.observe(utility)
    return payoffs


@claim(
    "theorem1.regret.realised",
    given={
        "scenario": tight_scenarios(max_rounds=60),
        "delta": st.sampled_from([Fraction(1, n) for n in (100, 2, 5, 10, 20)]),
    },
    cases=(20, 100, 1000),
    statistical=True,
    latex=rf"\Pr\Big[U(\rho^*) - \sum_t u_t(\rho_t) > {REGRET.latex} + {REALISED_EXCESS.latex}"
    r"\Big] \le \delta",
    place=_PLACE,
    finding="extension",
)
def realised_regret(scenario: Scenario, delta: Fraction, trial: Trial) -> Outcome:
    """With probability 1 − δ, a run earns at most √(T ln(1/δ)/2) less than its expected payoff,
    and so its regret is at most that much above the bound."""
    excess = REALISED_EXCESS(T=len(scenario.utilities), delta=delta)
    limit = scenario.guarantee().bound_at(scenario.rate) + excess
    payoffs = _realised_payoffs(scenario, trial.size(4000), trial.rng)
    floors = {
        "runs past the limit": Piecewise.sum(scenario.utilities)(scenario.comparator) - limit,
        "runs that far below their expected payoff": scenario.learner().expected_payoff() - excess,
    }
    below = {name: np.count_nonzero(payoffs < float(x) - _ROUNDING) for name, x in floors.items()}
    return all_of(
        (chance_at_most(int(n), len(payoffs), delta, name) for name, n in below.items()),
        limit=limit,
    )
