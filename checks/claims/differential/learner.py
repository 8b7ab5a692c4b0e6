"""The online learner, which computes in floats for as long as it can, against the exact layer."""

import json
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from hypothesis import strategies as st

from checks import Outcome, Trial, all_of, claim, equal
from checks.claims.differential.exact import PLACE
from checks.claims.differential.fast import SEQUENCES, follows_density, within
from checks.strategies.rounds import Representation, duel, extreme_rates, hard_sequences
from checks.strategies.sequences import rates
from theory.families.knapsack.exact import Knapsack, utility
from theory.numbers import ZERO, Number, total
from theory.piecewise import Interval, Piecewise
from theory.weights.exponential import ExponentialWeights

_RUNS: dict[str, st.SearchStrategy[Any]] = {**SEQUENCES, "rate": extreme_rates() | st.none()}

# Many pieces of like weight, on which a draw goes wrong if any step down the tree does.
_SPREAD = st.lists(st.integers(3, 40), min_size=4, max_size=8, unique=True).map(
    lambda sizes: [duel(Fraction(2), size, rises=size % 2 == 0) for size in sizes]
)


def _allowance(utilities: Sequence[Piecewise]) -> Number:
    """Weights good to a few parts in a million act on the jumps, and rounding on the levels."""
    jumps = (abs(jump) for u in utilities for _, jump, _ in u.changes())
    return total(*jumps) / 10**5 + total(*(u.maximum() for u in utilities)) / 10**12


@claim(
    "differential.learner.regret",
    {**_RUNS, "as_function": st.integers(0, 255)},
    cases=(30, 250, 4000),
    place=PLACE,
)
def regret(
    instances: Sequence[Knapsack],
    form: Representation,
    domain: Interval,
    rate: Any,
    as_function: int,
) -> Outcome:
    """`Learner` earns in each round what exact exponential weights earn at its rate and scale of
    the moment, whether it is shown an instance or a utility. A saved one goes on unchanged."""
    from theory import Learner

    instances, learner = form.of(instances), Learner(rate, domain=domain, seed=0)
    utilities = [utility(x, domain) for x in instances]
    earned: Number = ZERO

    @cache
    def exact_weights(rate: Fraction, scale: Fraction) -> ExponentialWeights:
        return ExponentialWeights(rate, scale, domain).observe_all(utilities)

    for t, each in enumerate(utilities):
        truth = exact_weights(learner.rate, learner.scale)
        earned = total(earned, learner.scale * truth.expected_payoff(t, t + 1))
        learner.observe(each if as_function >> t % 8 & 1 else instances[t])
    lost, error = Piecewise.sum(utilities).maximum() - earned, _allowance(utilities)
    resumed = Learner.resume(json.loads(json.dumps(learner.state())))
    return all_of(
        within(learner.expected_total, earned, error, "the expected total"),
        within(learner.expected_regret, lost / learner.scale, error / learner.scale, "the regret"),
        equal(resumed.suggest(), learner.suggest(), "the next suggestion after resuming"),
    )


@claim(
    "differential.learner.draws",
    {**_RUNS, "instances": _SPREAD | hard_sequences(), "rate": rates(1) | _RUNS["rate"]},
    cases=(10, 40, 600),
    statistical=True,
    place=PLACE,
)
def draws(
    instances: Sequence[Knapsack], form: Representation, domain: Interval, rate: Any, trial: Trial
) -> Outcome:
    """The suggestions of `Learner` follow the exact density."""
    from theory import Learner

    instances, learner = form.of(instances), Learner(rate, domain=domain, seed=trial.seed)
    for instance in instances:
        learner.observe(instance)
    truth = ExponentialWeights(learner.rate, learner.scale, domain)
    truth.observe_all(utility(x, domain) for x in instances)
    return follows_density([learner.suggest() for _ in range(trial.size(200))], truth)
