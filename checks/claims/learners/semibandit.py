"""Semi-bandit feedback: the learner sees the cell that holds its parameter, and the loss there."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Any

from hypothesis import assume
from hypothesis import strategies as st

from checks import Outcome, Trial, all_of, at_most, claim, equal, holds, knapsacks, mean_at_most
from checks.claims.differential.exact import PLACE
from checks.strategies.feedback import Needle, needles, small_scenarios
from checks.strategies.rounds import domains
from checks.strategies.scenarios import Scenario
from theory.bounds.feedback import SEMIBANDIT_RATE, SEMIBANDIT_REGRET, TUNED_SEMIBANDIT_REGRET
from theory.cells import cell, packings
from theory.families.knapsack.exact import Knapsack
from theory.numbers import ONE, Number, log, total
from theory.numbers.rounding import between
from theory.piecewise import Interval, Piece, Piecewise
from theory.weights.lazy import ExactExp3Set

_PLACE = "Semi-bandit feedback"
_AGREEMENT = Fraction(1, 2**100)  # weights are known by enclosures, so no algebra can equate them
_UNLIKELY = Fraction(1, 10**12 + 39)  # a prime, so that no product of widths ties with it
_MOST_PATHS = 64


@claim(
    "semibandit.cell",
    given={"instance": knapsacks(), "domain": domains()},
    cases=(30, 200, 3000),
    latex=r"\rho' \in Q_t(\rho) \implies Q_t(\rho') = Q_t(\rho)",
    place=PLACE,
)
def one_run(instance: Knapsack, domain: Interval) -> Outcome:
    """One run of greedy yields the whole interval on which it packs the same items.

    That is the interval which the scan over all parameters finds, wherever ρ falls in it. So the
    cells are a partition that does not depend on the draw, as an unbiased estimate needs.
    """
    return all_of(
        equal(cell(instance, rho, domain), piece, "cell", ρ=rho)
        for piece in packings(instance, domain)
        for rho in (between(piece.lo, piece.hi), piece.lo)
        if isinstance(rho, Fraction)
    )


@claim(
    "semibandit.unbiased",
    given={"scenario": small_scenarios(max_rounds=3, max_rate=2), "seed": st.integers(0, 99)},
    cases=(30, 200, 3000),
    latex=r"\mathbb{E}\,\hat\ell_t(\rho) = \sum_Q p_t(Q) \frac{\ell_t(\rho) \mathbf{1}[\rho \in Q]}"
    r"{p_t(Q)} = 1 - u_t(\rho)",
    place=_PLACE,
    finding="extension",
)
def unbiased(scenario: Scenario, seed: int) -> Outcome:
    """Exp3-SET's estimate of the loss 1 − u is unbiased at every parameter.

    The earlier rounds are played, and each draw of the last one is tried. The estimate is read off
    the learner's weights, and its mean must be the loss to within a certified 2^−100.
    """
    *earlier, last = scenario.utilities
    learner, random, played = ExactExp3Set(scenario.rate, last.domain), Random(seed), []
    for utility in earlier:
        played.append(utility.piece_at(learner.draw(random)))
        learner.observe(*played[-1][:3])
    afterwards = [_after([*played, piece], scenario.rate, last.domain) for piece in last.pieces]
    chances = [learner.chance(piece.lo, piece.hi) for piece in last.pieces]

    def mean_estimate(lo: Number, hi: Number) -> Number:
        before = learner.weight(lo, hi)
        falls = (log(before / after.weight(lo, hi)) for after in afterwards)
        return total(*(p * fall for p, fall in zip(chances, falls, strict=True))) / scenario.rate

    means = [(mean_estimate(lo, hi), 1 - value) for lo, hi, value, _ in last.pieces]
    return all_of(
        holds(loss - _AGREEMENT < mean < loss + _AGREEMENT, "the mean is the loss", loss=loss)
        for mean, loss in means
    )


def _after(played: Sequence[Piece], rate: Number, domain: Interval) -> ExactExp3Set:
    learner = ExactExp3Set(rate, domain)
    for lo, hi, utility, _ in played:
        learner.observe(lo, hi, utility)
    return learner


def expected_payoff(rounds: Sequence[Sequence[Piece]], rate: Number) -> Number:
    """Exp3-SET's expected total over every sequence of draws, given the cells of each round.

    A sequence less likely than about 10^−12 earns nothing from there on, so this is a lower bound.
    It is exact if no cell has a loss, which is the only case in which the regret bound is zero.
    """
    if all(q.value == 1 for cells in rounds for q in cells):
        return Fraction(len(rounds))
    domain = rounds[0][0].lo, rounds[0][-1].hi
    paths: list[tuple[list[Piece], Number]] = [([], ONE)]
    earned: list[Number] = [-_AGREEMENT]  # no enclosure could settle a regret of exactly zero
    for cells in rounds:
        assume(len(paths) <= _MOST_PATHS)
        longer = []
        for played, chance in paths:
            learner = _after(played, rate, domain)
            longer += [([*played, q], chance * learner.chance(q.lo, q.hi)) for q in cells]
        earned += [chance * played[-1].value for played, chance in longer]
        paths = [path for path in longer if path[1] > _UNLIKELY]
    return total(*earned)


def squared_losses(rounds: Sequence[Sequence[Piece]]) -> Number:
    """The mean over the rounds of Σ loss² over the cells, which the proof bounds by M."""
    return total(*((1 - q.value) ** 2 for cells in rounds for q in cells)) / len(rounds)


@claim(
    "semibandit.regret.enumerated",
    given={"scenario": small_scenarios(max_rounds=4)},
    cases=(20, 100, 2000),
    latex=rf"\mathbb{{E}}\,R_T \le {SEMIBANDIT_REGRET.latex}, \quad "
    r"M = \tfrac{1}{T} \sum_t \sum_Q \ell_t(Q)^2",
    place=_PLACE,
    finding="extension",
)
def enumerated(scenario: Scenario) -> Outcome:
    """At any rate, Exp3-SET's expected regret is at most λTM/2 + A/λ + S.

    The expectation is taken over all the draws of a short sequence. M may even be the mean sum of
    the cells' squared losses, in place of their number. S is taken off both sides.
    """
    rounds, ball = [u.pieces for u in scenario.utilities], scenario.guarantee()
    best = Piecewise.sum(scenario.utilities)(scenario.comparator)
    terms = {"T": len(rounds), "M": squared_losses(rounds), "A": ball.log_ratio}
    regret = best - expected_payoff(rounds, scenario.rate)
    bound = SEMIBANDIT_REGRET(lam=scenario.rate, S=0, **terms)
    return at_most(regret - ball.slack, bound, "expected regret − S", **terms)


def mean_regret(
    needle: Needle, start: Callable[[int], Any], feedback: Callable[[Piece], object],
    bound: Number, trial: Trial,
) -> Outcome:  # fmt: skip
    """Independent runs of a learner that users run, against the needle, which is always best."""
    phases = [(needle.utilities[0], needle.dull), (needle.utilities[-1], needle.winning)]
    regrets = []
    for seed in trial.rng.integers(2**63, size=trial.size(24)).tolist():
        learner, regret = start(seed), 0.0
        for utility, rounds in phases:
            edges, values = list(map(float, utility.edges)), list(map(float, utility.values))
            seen = [feedback(Piece(*q, v)) for q, v in zip(pairwise(edges), values, strict=True)]  # type: ignore[arg-type]
            for _ in range(rounds):
                played = bisect_right(edges, learner.suggest()) - 1
                learner.observe(seen[played])
                regret += values[0] - values[played]
        regrets.append(regret)
    return mean_at_most(regrets, bound, "mean regret")


@claim(
    "semibandit.regret",
    given=lambda profile: {"needle": needles(rounds=profile.pick(100, 800, 4000))},
    cases=(10, 24, 100),
    statistical=True,
    latex=rf"\mathbb{{E}}\,R_T \le {TUNED_SEMIBANDIT_REGRET.latex} "
    rf"\quad \text{{at }} \lambda = {SEMIBANDIT_RATE.latex}",
    place=_PLACE,
    finding="extension",
)
def regret(needle: Needle, trial: Trial) -> Outcome:
    """With M cells a round and λ = √(2A/(TM)), Exp3-SET's expected regret is at most √(2TMA) + S.

    The runs are those of `SemiBanditLearner`. No round jumps in the comparator's ball, so S = 0.
    """
    from theory.learners.semibandit import SemiBanditLearner  # listing claims must not load Numba

    terms = {"T": needle.dull + needle.winning, "M": needle.others + 1, "A": -log(needle.width)}
    rate, bound = float(SEMIBANDIT_RATE(**terms)), TUNED_SEMIBANDIT_REGRET(S=0, **terms)
    return mean_regret(needle, lambda seed: SemiBanditLearner(rate, seed=seed), _cell, bound, trial)


def _cell(piece: Piece) -> Piece:
    return piece
