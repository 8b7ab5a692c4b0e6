"""The bandit, semi-bandit and fixed-share learners that users run, against the exact ones.

Each claim imports its learner itself, since listing the claims should not load Numba.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

import theory
from checks import Outcome, Trial, all_of, claim, equal, holds, rationals
from checks.claims.differential.exact import PLACE
from checks.claims.differential.uniformity import uniform
from checks.strategies.rounds import (
    Representation,
    domains,
    extreme_rates,
    hard_instances,
    hard_sequences,
)
from checks.strategies.sequences import rates
from theory.cells import cell, packings
from theory.families.knapsack.exact import Knapsack, greedy, utility
from theory.numbers import Number, ball, exact, total
from theory.piecewise import Interval, Piece, Piecewise
from theory.segments import best_segments
from theory.sequences import Rounds
from theory.weights.lazy import ExactExp3Set, ExactFixedShare

_INPUT: dict[str, st.SearchStrategy[Any]] = {
    "form": st.sampled_from(Representation),
    "domain": domains(),
}
_RUNS = {"instances": hard_sequences(), **_INPUT, "rate": rates(), "seed": st.integers(0, 99)}
_SHARES = st.sampled_from([Fraction(1, 10), Fraction(1, 2**40)]) | rationals(0, 1, exclude_max=True)
_NEAR = 2.0**-16  # a float width may be off by a quarter of this
_VANISHING = 1e-200


def _near(found: Any, truth: Any, size: Any, label: str) -> Outcome:
    found, truth = float(ball(found)), float(ball(truth))
    close = abs(found - truth) <= float(ball(size))
    return holds(close, f"agreement on {label}", fast=found, exact=truth)


def _same_density(found: Piecewise, truth: Piecewise, allowed: float) -> Outcome:
    """The heights agree to a factor of e^allowed on every cell, however narrow."""
    edges = [*found.edges[:-1], *truth.breakpoints]
    logs = ([math.log(float(f(edge)) + _VANISHING) for edge in edges] for f in (found, truth))
    return all_of(_near(a, b, allowed, "a log density") for a, b in zip(*logs, strict=True))


def _scale(instances: Sequence[Knapsack]) -> float:
    return float(max(total(*instance.values) for instance in instances)) * 1.01 or 1.0


def _one_step(before: Piecewise, played: Piece, learner: Any) -> Outcome:
    """The exact learner starts from the fast one's density, since Exp3 amplifies any difference."""
    truth = ExactExp3Set(learner.rate, before.domain)
    for lo, hi, height, _ in before.pieces:
        truth.multiply(lo, hi, height)
    chance = truth.observe(played.lo, played.hi, played.value / learner.scale)
    allowed = _NEAR * (1 + float(learner.rate / chance))
    return _same_density(learner.density(), truth.density(), allowed) & _near(
        learner.utilities[-1], played.value, played.value / 10**12, "the utility"
    )


def _warmed(kind: Any, instances: Sequence[Knapsack], **options: Any) -> tuple[Any, Outcome]:
    """A learner that has played the instances in compiled code, just as a loop plays them."""
    whole, looped = (kind(scale=_scale(instances), **options) for _ in range(2))
    whole.play(instances)
    for instance in instances:
        looped.suggest()
        looped.observe(instance)
    return whole, holds(whole.state() == looped.state(), "a loop and `play` reach one state")


@claim(
    "differential.semibandit.cell",
    {"instance": hard_instances(), **_INPUT},
    cases=(40, 250, 5000),
    place=PLACE,
)
def cells(instance: Knapsack, form: Representation, domain: Interval) -> Outcome:
    """Unless it declines, one run of greedy in floats finds the exact cell and its utility, in the
    middle of each cell and next to its edges."""
    from theory.families.knapsack.kernel import KnapsackKernel
    from theory.weights.exp3set import Exp3Set

    (given,), weights, kernel = form.of([instance]), Exp3Set(domain), KnapsackKernel(domain)
    pieces, outcomes = packings(given, domain), []
    for lo, hi in ((float(piece.lo), float(piece.hi)) for piece in pieces):
        for rho in (lo, lo + 1e-13, (lo + hi) / 2, hi - 1e-13, math.nextafter(hi, -9)):
            for truth in (piece for piece in pieces if piece.lo <= rho < piece.hi):
                value, settled = weights.run(kernel, given, rho)
                if not math.isnan(value):
                    outcomes.append(_near(value, truth.value, truth.value / 10**12, "the utility"))
                if settled:
                    outcomes.append(equal(weights.cell(0), truth[:2], "cell", ρ=rho))
    return all_of(outcomes)


@claim("differential.semibandit", _RUNS, cases=(20, 100, 2000), place=PLACE)
def semibandit(
    instances: Sequence[Knapsack], form: Representation, domain: Interval, rate: Fraction, seed: int
) -> Outcome:
    """A round changes the density of `SemiBanditLearner` as it changes that of exact Exp3-SET."""
    instances = form.of(instances)
    learner, same = _warmed(
        theory.SemiBanditLearner, instances, rate=rate, domain=domain, seed=seed
    )
    before, played = learner.density(), cell(instances[0], learner.suggest(), domain)
    learner.observe(instances[0])
    return same & _one_step(before, played, learner)


@claim(
    "differential.bandit",
    {**_RUNS, "points": st.integers(1, 9)},
    cases=(20, 100, 2000),
    place=PLACE,
)
def bandit(
    instances: Sequence[Knapsack], form: Representation, domain: Interval,
    rate: Fraction, seed: int, points: int,
) -> Outcome:  # fmt: skip
    """A round changes the probabilities of `BanditLearner` as it changes those of exact Exp3, and
    it plays the middles of equal cells."""
    instances, options = form.of(instances), {"domain": domain, "seed": seed, "points": points}
    learner, same = _warmed(theory.BanditLearner, instances, rate=rate, **options)
    before, rho, width = learner.density(), learner.suggest(), (domain[1] - domain[0]) / points
    lo = domain[0] + width * math.floor((exact(rho) - domain[0]) / width)
    learner.observe(instances[0])
    step = _one_step(before, Piece(lo, lo + width, greedy(instances[0], rho)), learner)
    return all_of(same, step, _near(rho, lo + width / 2, 1e-12, "the point"))


@claim(
    "differential.shifting",
    {
        "instances": hard_sequences(),
        **_INPUT,
        "rate": extreme_rates(),
        "share": _SHARES,
        "segments": st.integers(1, 4),
    },
    cases=(20, 120, 2000),
    place=PLACE,
)
def shifting(
    instances: Sequence[Knapsack], form: Representation, domain: Interval,
    rate: Fraction, share: Fraction, segments: int,
) -> Outcome:  # fmt: skip
    """Fixed share in floats, round by round and on a whole sequence, earns what the exact one does,
    at rates from 0 to 2^60. It ends with the same density, and finds the same best total."""
    from theory.sequences.shifting import comparator, shared_payoffs

    instances, scale = form.of(instances), _scale(instances)
    utilities, truth = [utility(x, domain) for x in instances], ExactFixedShare(domain)
    earned = total(*(truth.observe(u, rate / exact(scale), share) for u in utilities))
    learner = theory.FixedShareLearner(rate, share=share, scale=scale, domain=domain)
    for instance in instances:
        learner.observe(instance)
    rounds, allowed = Rounds(instances, domain, compiled=True), _NEAR * scale
    assert rounds.table
    (best, _), error = comparator(rounds, segments)
    gap: Number = exact(best) - exact(best_segments(utilities, segments).total)
    outcome = all_of(
        _near(learner.expected_total, earned, allowed, "the payoff"),
        _same_density(learner.density(), truth.density(), _NEAR * len(utilities)),
        holds(abs(gap) <= exact(error) <= exact(allowed), "the best total is within its error"),
    )
    try:
        payoffs, _ = shared_payoffs(rounds.table, float(rate) / scale, float(share))
    except OverflowError:  # it declines
        return outcome
    return outcome & _near(payoffs.sum(), earned, allowed, "the whole sequence's payoff")


@claim(
    "differential.learners.draws",
    {**_RUNS, "drifting": st.booleans()},
    cases=(10, 30, 500),
    statistical=True,
    place=PLACE,
)
def draws(
    instances: Sequence[Knapsack], form: Representation, domain: Interval,
    rate: Fraction, seed: int, drifting: bool, trial: Trial,
) -> Outcome:  # fmt: skip
    """The suggestions of `SemiBanditLearner` and `FixedShareLearner` follow their densities."""
    kind: Any = theory.FixedShareLearner if drifting else theory.SemiBanditLearner
    learner = kind(rate, scale=_scale(instances), domain=domain, seed=trial.seed + seed)
    for instance in form.of(instances):
        learner.suggest()
        learner.observe(instance)
    density, below, levels = learner.density(), [0.0], []
    for lo, hi, height, _ in density.pieces:
        below.append(below[-1] + float((hi - lo) * height))
    for rho in (exact(learner.suggest()) for _ in range(trial.size(200))):
        index = bisect_right(density.edges, rho) - 1
        levels.append(below[index] + float((rho - density.edges[index]) * density.values[index]))
    return uniform(levels, "under the density's distribution function")
