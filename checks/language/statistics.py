"""Outcomes of statistical claims. Each carries a p-value that is valid at every sample size.

    @claim("mine.mean", given={"n": integers(1, 50)}, statistical=True, cases=40)
    def mean(n, trial):
        '''The largest of n uniforms has a mean of at most n / (n + 1).'''
        largest = trial.rng.random((trial.size(200), n)).max(axis=1)
        return mean_at_most(largest, Fraction(n, n + 1))

The claim never sees a significance level. The runner screens all cases, shrinks the most suspect
one, and tests it once on a fresh, larger sample, where it takes a p-value near 1e-8 to refute.
A false claim shrinks only if screening reaches that level too: a mean that is r times its bound
needs a size of about 25 / ln r.

Combine these with each other, and with deterministic comparisons, through `all_of`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import NDArray

from checks.language.outcomes import Comparison, Outcome, all_of

Floats: TypeAlias = NDArray[np.float64]
Samples: TypeAlias = Sequence[SupportsFloat] | NDArray[Any]

# Every hypothesis is widened by this much, which is far more than rounding in float64 can move it.
_SLACK = 1e-9
_STAKES = np.array([1 - 2.0**-10, 0.9, 0.75, *(2.0 ** -np.arange(1, 14))])


@dataclass(frozen=True)
class Trial:
    """The randomness of one evaluation of a statistical claim."""

    seed: int
    scale: int = 1

    @cached_property
    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.seed)

    def size(self, screening: int) -> int:
        """The sample size to use: `screening` in the search, and more in the deciding test."""
        return screening * self.scale


def mean_at_most(
    samples: Samples,
    bound: SupportsFloat,
    label: str = "",
    /,
    *,
    low: SupportsFloat = 0,
    **quantities: Any,
) -> Outcome:
    """Independent samples, none of which can lie below `low`, have a mean of at most `bound`.

    With Y = (X − low)/(bound − low), the product of 1 − s + sY over the samples is non-negative
    and has a mean of at most 1 for each stake s in [0,1]. So has its average over a fixed set of
    stakes, and by Markov's inequality the reciprocal of that is a p-value. The best stake gives at
    least the Chernoff–Hoeffding (KL) bound, and gains from a small variance as Bernstein's does.
    """
    values, limit, floor = _finite(samples), float(bound), float(low)
    slack = _SLACK * (max(abs(limit), abs(floor)) or 1)
    if values.min() < floor - slack:
        raise ValueError(f"the sample {values.min()} lies outside its stated range")
    p_value = 0.0
    if (room := limit - floor + 2 * slack) > 0:
        gains = (values - floor + slack) / room - 1
        wealth = np.logaddexp.reduce([np.log1p(stake * gains).sum() for stake in _STAKES])
        p_value = math.exp(min(0, math.log(len(_STAKES)) - wealth))
    mean = float(values.mean())
    return _tested(mean, "≤", bound, label, p_value, {"samples": len(values), **quantities})


def mean_at_least(
    samples: Samples,
    bound: SupportsFloat,
    label: str = "",
    /,
    *,
    high: SupportsFloat,
    **quantities: Any,
) -> Outcome:
    """Independent samples, none of which can lie above `high`, have a mean of at least `bound`."""
    mirrored = mean_at_most(-_finite(samples), -float(bound), label, low=-float(high), **quantities)
    (test,) = mirrored.comparisons
    return replace(
        mirrored, comparisons=(replace(test, left=-test.left, relation="≥", right=bound),)
    )


def chance_at_most(
    hits: int, trials: int, bound: SupportsFloat, label: str = "", /, **quantities: Any
) -> Outcome:
    """An event, seen `hits` times in independent trials, has a probability of at most `bound`."""
    p_value = _binomial_tail(hits, trials, float(bound))
    return _tested(hits / trials, "≤", bound, label, p_value, {"samples": trials, **quantities})


def frequencies_match(
    counts: Sequence[int] | NDArray[Any], chances: Samples, label: str = "", /, **quantities: Any
) -> Outcome:
    """Independent draws, counted by category (all categories), have the given probabilities."""
    total = int(sum(counts))
    tests = []
    for index, (count, chance) in enumerate(zip(map(int, counts), _finite(chances), strict=True)):
        above = _binomial_tail(count, total, chance)
        below = _binomial_tail(total - count, total, 1 - chance)
        name = f"{label or 'frequency'} {index}"
        tests.append(_tested(count / total, "=", float(chance), name, 2 * min(above, below), {}))
    return all_of(tests, **{"samples": total, **quantities})


def follows(
    samples: Samples, cdf: Callable[[Floats], Samples], label: str = "", /, **quantities: Any
) -> Outcome:
    """Independent samples have a continuous distribution function, which is called on an array.

    By the Dvoretzky–Kiefer–Wolfowitz inequality with Massart's constant, the empirical function
    strays by more than d with a probability of at most 2 exp(−2nd²).
    """
    levels = _finite(cdf(np.sort(_finite(samples))))
    size = len(levels)
    steps = np.arange(size + 1) / size
    distance = float(max((steps[1:] - levels).max(), (levels - steps[:-1]).max()))
    p_value = 2 * math.exp(-2 * size * max(0, distance - _SLACK) ** 2)
    label = label or "distance between the distribution functions"
    return _tested(distance, "=", 0, label, p_value, {"samples": size, **quantities})


def _binomial_tail(hits: int, trials: int, chance: float) -> float:
    """Chernoff's bound exp(−n KL) on the probability of `hits` or more."""
    if not 0 <= hits <= trials or trials == 0 or math.isnan(chance):
        raise ValueError(f"cannot test {hits} hits in {trials} trials against {chance}")
    chance = max(chance, 0) + _SLACK
    if hits <= chance * trials:
        return 1.0
    sides = ((hits, chance), (trials - hits, 1 - chance))
    return math.exp(-sum(count * math.log(count / trials / p) for count, p in sides if count))


def _finite(samples: Samples) -> Floats:
    values = np.asarray(samples, dtype=np.float64)
    if values.ndim != 1 or not values.size or not np.isfinite(values).all():
        raise ValueError("samples must be a flat, non-empty sequence of finite numbers")
    return values


def _tested(
    left: float, relation: str, right: Any, label: str, p_value: float, quantities: dict[str, Any]
) -> Outcome:
    return Outcome((Comparison(left, relation, right, True, label, min(1.0, p_value)),), quantities)
