"""Theorems 1 and 2 together: the regret of exponential weights on smoothed knapsack."""

from fractions import Fraction

from hypothesis import strategies as st

import theory
from checks import Outcome, Trial, claim, mean_at_most
from checks.strategies.densities import Source, sources
from theory.bounds.theorem1 import BEST_RATE
from theory.bounds.theorem2 import KAPPA, KNAPSACK_REGRET
from theory.families.knapsack.batch import KnapsackBatch
from theory.numbers import log

# Few items, and values that make the parameter matter: a learner that never learns breaks the
# bound on these within 20,000 rounds, and on uniform values only after about 100,000.
_DECISIVE = st.builds(
    Source,
    items=st.sampled_from([4, 6]),
    capacity=st.just(2),
    density=st.integers(4, 8),
    target=st.sampled_from([Fraction(n, 8) for n in (4, 3, 2)]),
)


def _least_regret(batch: KnapsackBatch, rate: float, scale: int) -> float:
    """The expected regret in utility / scale, rounded down by as much as it may be in error."""

    outcome = theory.play(batch, rate, scale, compiled=True)
    return max(0.0, float(outcome.expected_regret) - outcome.error)


@claim(
    "theorem1.regret.knapsack",
    given=lambda profile: {
        "source": _DECISIVE | sources(adaptive=True),
        "rounds": st.just(profile.pick(1000, 40_000, 1_000_000)),
    },
    cases=(12, 24, 20),
    statistical=True,
    latex=rf"\mathbb{{E}}[R_T] \le {KNAPSACK_REGRET.latex}, \quad \kappa = {KAPPA.latex}",
    place="Theorems 1 and 2 together",
    finding="sharper",
)
def knapsack_regret(source: Source, rounds: int, trial: Trial) -> Outcome:
    """On smoothed knapsack, expected regret is at most H (√(T ln T / 2) + Φ(3κ, T)). Each round has
    capacity C, and sizes in [1, C] that are fixed before its values are drawn. Given the past, the
    values are independent, with densities of at most b on (0, 1].

    Utilities are divided by H = min(n, ⌊C⌋), and the rate is √(8 ln T / T). Each sample is one
    whole run, whose expected regret is never negative.
    """
    scale, rate = min(source.items, source.capacity), float(BEST_RATE(A=log(rounds), T=rounds))
    runs = (source.draw(rounds, trial.rng) for _ in range(trial.size(3)))
    regrets = [scale * _least_regret(batch, rate, scale) for batch in runs]
    bound = KNAPSACK_REGRET(H=scale, T=rounds, kappa=KAPPA(**source.symbols))
    return mean_at_most(regrets, bound, "mean regret", H=scale, rate=rate)
