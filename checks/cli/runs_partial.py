"""Runs of the learners with partial feedback. Their weights depend on their draws, so each run
gives a realised regret, whose mean over runs estimates the expected one."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from checks.cli.runs import Rounds, Run
from theory.bounds.feedback import BANDIT_RATE, BANDIT_REGRET, SEMIBANDIT_REGRET
from theory.learners.settings import net, net_size, semibandit_rate
from theory.numbers import Number, ball, exact, total
from theory.piecewise import Piece
from theory.piecewise.jumps import Floats
from theory.weights.exponential import rate_and_scale
from theory.weights.lazy import ExactExp3Set

# One run: its total, what each round earned, and draws from its last weights.
Played = tuple[Number | float, Floats, Callable[[Random], Fraction | float]]


def semi_bandit(rounds: Rounds) -> Run:
    rounds.require_steps("semi-bandit")
    cells = rounds.mean_cells()
    rate = _rate(rounds, semibandit_rate(rounds.count, cells))
    around, reach = replace(rounds.outcome, rate=rate).guarantee(), rounds.reach
    terms: dict[str, Any] = {
        "T": rounds.count,
        "M": cells,
        "A": around.log_ratio,
        "S": around.jumping,
    }
    bound = reach * (SEMIBANDIT_REGRET(lam=rate * reach, **terms) if rate else rounds.count)

    def play(seed: int) -> Played:
        if rounds.args.exact:
            return _exactly(rounds, rate, seed, rounds.domain, rounds.cell, lambda rho: rho)
        from theory.learners.semibandit import SemiBanditLearner

        return _in_floats(rounds, SemiBanditLearner(**_options(rounds, rate, seed)), rounds.cell)

    return _runs(rounds, play, rate, bound, cells=cells)


def bandit(rounds: Rounds) -> Run:
    count = rounds.args.points or net_size(rounds.count)
    points, reach = net(count, rounds.domain), rounds.reach
    rate = _rate(rounds, BANDIT_RATE(N=count, T=rounds.count))
    # The net's own shortfall, measured, takes the place of S.
    best = points[int(np.interp(points, *rounds.outcome.landscape()).argmax())]
    slack = exact(max(0.0, (rounds.best_utilities() - rounds.at(exact(best))).sum())) / rounds.scale
    learning = BANDIT_REGRET(lam=rate * reach, T=rounds.count, N=count, S=0) if rate else None
    bound = reach * rounds.count if learning is None else reach * learning + slack

    def earned(t: int, rho: Number) -> Number:
        return rounds.cell(t, rho).at(rho)

    def numbered(t: int, drawn: Number) -> Piece:
        number = Fraction(math.floor(drawn))
        return Piece(number, number + 1, earned(t, exact(points[math.floor(drawn)])))

    def play(seed: int) -> Played:
        if rounds.args.exact:
            return _exactly(
                rounds, rate, seed, (0, count), numbered, lambda x: points[math.floor(x)]
            )
        from theory.learners.bandit import BanditLearner

        return _in_floats(
            rounds, BanditLearner(points=count, **_options(rounds, rate, seed)), earned
        )

    return _runs(rounds, play, rate, bound, points=count)


def _rate(rounds: Rounds, tuned: Number) -> Number:
    """The default is tuned for losses of at most 1, and a small --scale makes them larger."""
    given = rounds.args.rate
    default = Fraction(float(tuned * rounds.scale / rounds.top))
    return rate_and_scale(default if given is None else given, 1)[0]


def _options(rounds: Rounds, rate: Number, seed: int) -> dict[str, Any]:
    """A learner's scale must cover every utility, so its rate is in those units."""
    own_rate = rate * rounds.top / rounds.scale
    options = {"rate": own_rate, "scale": rounds.top, "horizon": rounds.count + 1}
    return options | {"domain": rounds.domain, "seed": seed}


def _in_floats(rounds: Rounds, learner: Any, feedback: Callable[[int, Number], Any]) -> Played:
    if rounds.in_floats:
        learner.play(rounds.workload.instances, rounds.progress)
    for t in range(learner.rounds, rounds.count):
        learner.observe(feedback(t, exact(learner.suggest())))
        rounds.progress(1)
    return math.fsum(learner.utilities), np.array(learner.utilities), lambda _: learner.suggest()


def _exactly(
    rounds: Rounds, rate: Number, seed: int, domain: Sequence[Number | int],
    cell: Callable[[int, Number], Piece], parameter: Callable[[Fraction], Fraction | float],
) -> Played:  # fmt: skip
    learner, random = ExactExp3Set(rate * rounds.top / rounds.scale, domain), Random(seed)
    earned = []
    for t in range(rounds.count):
        lo, hi, utility, _ = cell(t, learner.draw(random))
        learner.observe(lo, hi, utility / rounds.top)
        earned.append(utility)
        rounds.progress(1)
    each = np.array([float(ball(utility)) for utility in earned])
    return total(*earned), each, lambda _: parameter(learner.draw(random))


def _runs(
    rounds: Rounds, play: Callable[[int], Played], rate: Number, bound: Number, **settings: Any
) -> Run:
    """The first run has the seed as it was given, so a learner in Python can repeat it."""
    seed, runs = rounds.args.seed or 0, rounds.args.runs or 1
    start, totals, each = time.perf_counter(), [], np.zeros(rounds.count)
    for run in range(runs):
        whole, earned, draw = play(seed + (run << 129))
        totals.append(whole)
        each += earned / runs
    seconds = (time.perf_counter() - start) / runs
    return Run(
        rate, total(*totals) / runs, bound, rounds.outcome.best_total, seconds, draw,
        lambda: (rounds.best_utilities() - each).cumsum(), totals, settings=settings,
    )  # fmt: skip
