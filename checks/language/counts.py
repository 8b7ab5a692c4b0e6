"""Statistical outcomes about E count(ε), the expected largest number of jumps in one ball."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from checks.language.outcomes import Comparison, Outcome, all_of
from checks.language.statistics import Trial, mean_at_most
from theory.numbers import Number

_SLACK = 1e-9  # far more than rounding can move a bound, or the distribution of a float
_DEPENDENT_SAMPLES = 32


def concentrated_at_most(
    counts: Sequence[int], bound: Number, label: str = "", /, **quantities: Any
) -> Outcome:
    """Independent counts, none more spread out than a Poisson variable, have a mean ≤ `bound`.

    The hypothesis is that E exp(λZ) ≤ exp(bound · (e^λ − 1)) for all λ > 0, and the p-value is
    Chernoff's. So one long sequence decides, where a test of the mean alone needs dozens.

    For independent rounds this follows from E Z ≤ bound: count(ε) is a largest sum of indicators,
    hence self-bounding (Boucheron, Lugosi and Massart, Concentration Inequalities, Theorem 6.12).
    """
    seen, expected = sum(counts), len(counts) * float(bound) * (1 + _SLACK) + _SLACK
    p_value = math.exp(seen - expected - seen * math.log(seen / expected)) if seen > expected else 1
    test = Comparison(seen / len(counts), "≤", bound, True, label, min(1.0, p_value))
    return Outcome((test,), {"samples": len(counts), **quantities})


def dependent_at_most(
    count: Callable[[int], int],
    bound: Callable[[int], Number | float],
    rounds: int,
    trial: Trial,
    *,
    growth: Sequence[int] = (1, 4, 16, 64),
) -> Outcome:
    """E count(T) ≤ bound(T), where each call of `count` draws a sequence of any dependence.

    The deciding test also reports one sequence's excess over the bound at each multiple of T in
    `growth`. An excess in proportion to T shows that no hidden constant saves the bound.
    """
    counts = [count(rounds) for _ in range(trial.size(_DEPENDENT_SAMPLES))]
    outcome = mean_at_most(counts, bound(rounds), "mean of count(ε)")
    if trial.scale == 1:
        return outcome
    horizons = [factor * rounds for factor in growth]
    excess = {T: round(count(T) - float(bound(T))) for T in horizons}
    return all_of(outcome, **{"excess over the bound, by T": excess})
