"""The plain functions that the proofs are about, against the code that users run."""

from fractions import Fraction
from itertools import pairwise

from checks import (
    Outcome,
    all_of,
    claim,
    equal,
    holds,
)
from checks.claims.differential.exact import PLACE
from checks.claims.lecture.theorem1 import play
from checks.strategies.scenarios import Scenario, short_scenarios

UNROUNDED = True

_AGREEMENT = Fraction(1, 2**100)  # the learner knows its payoff only by enclosures


@claim(
    "differential.theorem1.plain", {"scenario": short_scenarios()}, cases=(20, 60, 600), place=PLACE
)
def plain(scenario: Scenario) -> Outcome:
    """The plain exponential weights of `theorem1.regret` have our learner's total weight and
    expected payoff, and at most the S that we compute for the ball."""
    utilities, centre, radius = scenario.utilities, scenario.comparator, scenario.radius
    lo, hi = utilities[0].domain
    start, end = max(lo, centre - radius), min(hi, centre + radius)
    edges = sorted({start, end, *(edge for u in utilities for edge in u.edges)})
    widths = [b - a for a, b in pairwise(edges)]
    ball = [int(start <= a < end) for a in edges[:-1]]
    rounds = [(u(centre), [u(a) for a in edges[:-1]]) for u in utilities]
    run, learner = play(widths, ball, rounds, scenario.rate, 0, radius), scenario.learner()
    return all_of(
        equal(run.weight, learner.total_weight(), "W_T"),
        holds(-_AGREEMENT < run.payoff - learner.expected_payoff() < _AGREEMENT, "Σ P_t"),
        holds(run.slack <= scenario.guarantee().slack, "S"),
    )
