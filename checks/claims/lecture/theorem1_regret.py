"""Theorem 1's bound on our learner's regret: expected, reported and realised."""

from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

from checks import Outcome, Trial, all_of, at_most, chance_at_most, claim
from checks.claims.differential.exact import PLACE
from checks.language.statistics import Floats
from checks.strategies.scenarios import Scenario, scenarios, tight_scenarios
from theory.bounds.theorem1 import REALISED_EXCESS, REGRET
from theory.piecewise import Piecewise
from theory.sequences.playing import play
from theory.weights.exponential import ExponentialWeights

_PLACE = "Theorem 1, conclusion"
_ROUNDING = 1e-6  # far more than float64 can lose in a sum of payoffs


@claim(
    "differential.theorem1.regret",
    given=lambda profile: {"scenario": scenarios(max_rounds=profile.pick(200, 200, 1000))},
    cases=(160, 1000, 5000),
    latex=rf"U(\rho^*) - \sum_t P_t \le {REGRET.latex}",
    place=PLACE,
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
