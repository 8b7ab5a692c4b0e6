"""The fast layer against the exact one, on inputs made to defeat floats.

Each claim imports the fast layer itself, since listing the claims should not load Numba.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np
from hypothesis import strategies as st

import theory
from checks import Outcome, Trial, all_of, claim, equal, holds
from checks.claims.differential.exact import PLACE
from checks.claims.differential.uniformity import uniform
from checks.strategies.rounds import (
    Representation,
    domains,
    extreme_rates,
    hard_instances,
    hard_sequences,
    slivers,
)
from theory.families.knapsack.exact import Knapsack, greedy, utility
from theory.numbers import Number, exact, total
from theory.piecewise import Interval
from theory.piecewise.jumps import Jumps
from theory.sequences import Rounds
from theory.weights.exponential import ExponentialWeights

SEQUENCES: dict[str, st.SearchStrategy[Any]] = {
    "instances": hard_sequences(),
    "form": st.sampled_from(Representation),
    "domain": domains(),
}
_TIE = Fraction(
    1, 2**200
)  # an exact regret is known only by enclosures, so it cannot equal a float
_USEFUL = Fraction(1, 10**4)


def within(found: Number | float, truth: Number | float, error: Any, label: str) -> Outcome:
    allowed, finite = exact(error) + _TIE, not isinstance(found, float) or math.isfinite(found)
    inside = finite and -allowed <= exact(found) - exact(truth) <= allowed
    return holds(inside, f"{label} is within its error", fast=found, exact=truth, error=error)


@claim(
    "differential.fast.utility",
    {"instance": hard_instances(), "domain": domains()},
    cases=(80, 500, 8000),
    place=PLACE,
)
def pieces(instance: Knapsack, domain: Interval) -> Outcome:
    """The fast layer finds exactly the exact layer's pieces, through ties, near-ties, exact fits
    and decimals, and also once the numbers are rounded to floats."""
    from theory import fast

    given = [instance, *Representation.FLOATS.of([instance])]
    return all_of(equal(fast.utility(x, domain), utility(x, domain), "pieces", x=x) for x in given)


@claim("differential.fast.jumps", SEQUENCES, cases=(50, 300, 4000), place=PLACE)
def jumps(instances: Sequence[Knapsack], form: Representation, domain: Interval) -> Outcome:
    """The fast layer orders the jumps of different rounds exactly, also when they coincide or lie
    closer than a float can tell. So it finds the same count(ε)."""

    instances = form.of(instances)
    found, truth = (
        Rounds(instances, domain, compiled=True).jumps,
        Jumps.of([utility(x, domain) for x in instances]),
    )
    gaps = sorted((hi - lo for lo, hi in pairwise(truth.edges)), key=float)
    radii = [Fraction(float(gap)) * share for gap in gaps[:2] for share in (Fraction(1, 3), 1)]
    places = zip(found.positions.tolist(), truth.edges, strict=False)
    return all_of(
        equal(list(found.edges), list(truth.edges), "edges"),
        equal(found.edge_of, truth.edge_of, "the edge of each jump"),
        equal(found.round_of, truth.round_of, "the round of each jump"),
        (within(near, edge, found.error, "a position") for near, edge in places),
        (equal(found.count(radius), truth.count(radius), "count", ε=radius) for radius in radii),
    )


@claim(
    "differential.fast.regret",
    {**SEQUENCES, "rate": extreme_rates(), "scale": st.sampled_from([None, None, 1, 3])},
    cases=(60, 300, 5000),
    place=PLACE,
)
def regret(
    instances: Sequence[Knapsack],
    form: Representation,
    domain: Interval,
    rate: Fraction,
    scale: int | None,
) -> Outcome:
    """The fast layer's expected regret lies within its stated error of the exact one, and that
    error is small. It names the same best piece, however narrow, at rates from 0 to 2^60."""

    instances = form.of(instances)
    utilities = [utility(x, domain) for x in instances]
    found = theory.play(instances, rate, scale, domain, compiled=True)
    truth = theory.play(utilities, rate, found.scale, exact=True)
    highs = [u.maximum() for u in utilities]
    stated, rounding = scale or max(highs) or 1, total(*highs) / 10**12
    ends = (total(*(greedy(x, end) for x in instances)) for end in domain)
    totals = zip((found.best_total, *found.end_totals), (truth.best_total, *ends), strict=True)
    return all_of(
        within(found.expected_regret, truth.expected_regret, found.error, "the regret"),
        holds(exact(found.error) * found.scale <= _USEFUL * total(*highs), "the error is small"),
        equal(found.best, truth.best, "best piece"),
        within(found.scale, stated, stated / Fraction(10**12), "the scale"),
        holds(truth.spread <= found.spread <= truth.spread + rounding, "the spread is a bound"),
        (within(near, value, rounding, "a total") for near, value in totals),
    )


@claim(
    "differential.fast.draws",
    {**SEQUENCES, "rate": extreme_rates()},
    cases=(12, 50, 600),
    statistical=True,
    place=PLACE,
)
def draws(
    instances: Sequence[Knapsack],
    form: Representation,
    domain: Interval,
    rate: Fraction,
    trial: Trial,
) -> Outcome:
    """The fast layer's draws follow the exact density, at any rate."""

    instances = form.of(instances)
    found, random = theory.play(instances, rate, domain=domain, compiled=True), Random(trial.seed)
    learner = ExponentialWeights(rate, found.scale, domain)
    learner.observe_all(utility(x, domain) for x in instances)
    return follows_density([found.draw(random) for _ in range(trial.size(200))], learner)


@claim(
    "differential.fast.sliver",
    {"instances": slivers(), "rate": st.integers(256, 4096), "seed": st.integers(0, 2**32)},
    cases=(10, 30, 300),
    place=PLACE,
)
def sliver(instances: list[Knapsack], rate: int, seed: int) -> Outcome:
    """When a best piece as narrow as 1e-30 has all the weight, the fast layer and the online
    learner draw from it.

    It leads by 1 at least, so the rest of the domain has a probability below 1e-70.
    """
    from theory import Learner

    found, random, learner = (
        theory.play(instances, rate, 1, compiled=True),
        Random(seed),
        Learner(rate, seed=seed),
    )
    for instance in instances:
        learner.observe(instance)
    lo, hi = (utility(instance).breakpoints[0] for instance in instances[:2])
    points = [exact(x) for _ in range(10) for x in (found.draw(random), learner.suggest())]
    inside = all(lo <= point < hi for point in points)
    return equal(found.best, (lo, hi), "best piece") & holds(inside, "it holds every draw")


def follows_density(points: Sequence[Fraction | float], learner: ExponentialWeights) -> Outcome:
    """Independent points follow the learner's density, however narrow its pieces are."""
    edges, whole = learner.total_utility().edges, learner.total_weight()
    chances = np.array([float(weight / whole) for weight in learner.piece_weights()])
    below, images, places = chances.cumsum() - chances, [], []
    for point in map(exact, points):
        piece = bisect_right(edges, point, 1, len(chances)) - 1
        places.append(float((point - edges[piece]) / (edges[piece + 1] - edges[piece])))
        images.append(below[piece] + chances[piece] * places[-1])
    return uniform(images, "under the exact distribution function") & uniform(places, "in pieces")
