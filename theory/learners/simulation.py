"""Each learner on a whole sequence, beside its comparator and its bound."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

import numpy as np

from theory.bounds.feedback import BANDIT_RATE
from theory.fast.accuracy import float_slope
from theory.learners import settings
from theory.learners.bandit import BanditLearner
from theory.learners.baseline import Baseline
from theory.learners.partial import PartialLearner
from theory.learners.semibandit import SemiBanditLearner
from theory.learners.share import FixedShareLearner
from theory.numbers import ZERO, Number, Scalar, ball, exact, total
from theory.numbers.rounding import shortened
from theory.piecewise import Piece
from theory.piecewise.domain import Draw
from theory.piecewise.jumps import Floats
from theory.segments import Segment
from theory.sequences import shifting
from theory.sequences.playing import hindsight_of
from theory.weights.base import rate_and_scale
from theory.weights.lazy import ExactExp3Set, ExactFixedShare


class Options(NamedTuple):
    """None stands for a learner's default."""

    rate: Scalar | None = None
    seed: int | None = None
    runs: int | None = None
    points: int | None = None
    segments: int | None = None
    share: Scalar | None = None


@dataclass(frozen=True)
class Simulation:
    """Totals are in units of utility, and the bound in units of utility / scale."""

    rate: Number
    earned: Number | float  # expected, or the mean over `totals`
    bound: Number  # on the expected regret against `comparator`
    comparator: Number | float
    seconds: float
    draw: Callable[[Random], Draw]
    history: Callable[[], Floats]  # the utility by which it trails after each round
    totals: Sequence[Number | float] = ()  # realised, if the expectation cannot be computed
    segments: Sequence[Segment] = ()
    segments_error: float = 0.0
    settings: dict[str, Number | int] = field(default_factory=dict)


# A total, what each round earned, and draws from the last weights.
Played = tuple[Number | float, Callable[[], Floats], Callable[[Random], Draw]]


def full(baseline: Baseline, options: Options) -> Simulation:
    start = time.perf_counter()
    found = hindsight_of(baseline.rounds, options.rate, baseline.scale)
    ball(found.expected_regret)
    seconds = time.perf_counter() - start + baseline.rounds.seconds
    return Simulation(
        found.rate, found.learner_total, found.guarantee().bound, found.best_total,
        seconds, found.draw, lambda: found.history() * float(found.scale),
    )  # fmt: skip


def semi_bandit(baseline: Baseline, options: Options) -> Simulation:
    rounds = baseline.rounds
    baseline.require_steps("semi-bandit")
    cells = Fraction(rounds.count_cells(), len(rounds))
    rate = _rate(baseline, options, settings.semibandit_rate(len(rounds), cells))

    def run(seed: int) -> Played:
        if rounds.exact:
            return _exactly(baseline, rate, seed, rounds.domain, rounds.cell, lambda rho: rho)
        return _in_floats(baseline, SemiBanditLearner, rate, rounds.cell, seed=seed)

    bound = SemiBanditLearner.bound(baseline, rate, cells)
    return _averaged(baseline, options, run, rate, bound, cells=cells)


def bandit(baseline: Baseline, options: Options) -> Simulation:
    rounds = baseline.rounds
    count = options.points or settings.net_size(len(rounds))
    points = settings.net(count, rounds.domain)
    rate = _rate(baseline, options, BANDIT_RATE(N=count, T=len(rounds)))

    def earned(t: int, rho: Number) -> Number:
        return rounds.cell(t, rho).at(rho)

    def numbered(t: int, drawn: Number) -> Piece:
        number = Fraction(math.floor(drawn))
        return Piece(number, number + 1, earned(t, exact(points[math.floor(drawn)])))

    def run(seed: int) -> Played:
        if rounds.exact:
            return _exactly(baseline, rate, seed, (0, count), numbered, lambda x: points[int(x)])
        return _in_floats(baseline, BanditLearner, rate, earned, seed=seed, points=count)

    bound = BanditLearner.bound(baseline, rate, points)
    return _averaged(baseline, options, run, rate, bound, points=count)


def fixed_share(baseline: Baseline, options: Options) -> Simulation:
    baseline.require_steps("fixed-share")
    ranges, skips = baseline.hindsight.ranges, options.rate is None
    count = max(ranges.varying, 1) if skips else len(baseline.rounds)
    most = min(options.segments or settings.SEGMENTS, count)
    share = settings.fixed_share(count, most, options.share)
    default = ranges.tuned(settings.shifting_rate(count, most, share), baseline.scale)
    rate, _ = rate_and_scale(default if options.rate is None else options.rate, 1)
    (best, segments), error = shifting.comparator(baseline.rounds, most)
    start = time.perf_counter()
    earned, payoffs, draw = _shared(baseline, rate, share, skips)
    seconds = time.perf_counter() - start + baseline.rounds.seconds
    bound = FixedShareLearner.bound(baseline, rate, share, segments, ranges.squares, skips)
    return Simulation(
        rate, earned, bound, best, seconds, draw,
        lambda: (baseline.along(segments) - payoffs()).cumsum(),
        segments=segments, segments_error=error, settings={"share": share},
    )  # fmt: skip


SIMULATIONS = {
    "full": full,
    "semi-bandit": semi_bandit,
    "bandit": bandit,
    "fixed-share": fixed_share,
}


def _shared(baseline: Baseline, rate: Number, share: Number, skips: bool) -> Played:
    """With `skips`, flat rounds share nothing."""
    rounds, slope = baseline.rounds, rate / baseline.scale
    if not share:  # that is exponential weights, whose tree needs no share to keep it in range
        plain = hindsight_of(rounds, rate, baseline.scale)

        def earnings() -> Floats:
            lost = np.diff(plain.history(), prepend=0.0) * float(plain.scale)
            return np.asarray(np.subtract(baseline.best_utilities(), lost))

        return plain.learner_total, earnings, plain.draw
    if rounds.table:
        with suppress(OverflowError):
            floats = float_slope(slope), float(share)
            each, draw = shifting.shared_payoffs(rounds.table, *floats, skips)
            return float(each.sum()), lambda: each, draw
    weights, payoffs = ExactFixedShare(rounds.domain), []
    for utility in rounds.lines:
        skipped = skips and not utility.breakpoints
        payoffs.append(utility.baseline if skipped else weights.observe(utility, slope, share))
        rounds.progress(1)
    return total(*payoffs), lambda: np.array([float(ball(x)) for x in payoffs]), weights.draw


def _rate(baseline: Baseline, options: Options, tuned: Number) -> Number:
    """The default is tuned for losses of at most 1, and then for the largest one."""
    default = shortened(tuned / baseline.largest_loss)
    return rate_and_scale(default if options.rate is None else options.rate, 1)[0]


def _in_floats(
    baseline: Baseline, kind: Callable[..., PartialLearner], rate: Number,
    feedback: Callable[[int, Number], Any], **options: int,
) -> Played:  # fmt: skip
    """A learner's scale must cover every utility, so its rate is in those units."""
    rounds, lift = baseline.rounds, _lift(baseline)
    top = baseline.top + lift
    learner = kind(
        rate * top / baseline.scale, scale=top, horizon=len(rounds) + 1, domain=rounds.domain,
        **options,
    )  # fmt: skip
    if rounds.kernel and not lift:
        learner.play(rounds.instances, rounds.progress)
    for t in range(learner.rounds, len(rounds)):
        seen = feedback(t, exact(learner.suggest()))
        is_cell = isinstance(seen, Piece)
        learner.observe(seen._replace(value=seen.value + lift) if is_cell else seen + lift)
        rounds.progress(1)
    earned = np.array(learner.utilities) - float(lift)
    return math.fsum(earned), lambda: earned, lambda _: learner.suggest()


def _lift(baseline: Baseline) -> Number:
    """What is added to every utility, so that losses are measured from a positive top."""
    return ZERO if baseline.top > 0 else baseline.scale - baseline.top


def _exactly(
    baseline: Baseline, rate: Number, seed: int, domain: Sequence[Scalar],
    cell: Callable[[int, Number], Piece], parameter: Callable[[Fraction], Draw],
) -> Played:  # fmt: skip
    top = baseline.top + (lift := _lift(baseline))
    weights, random = ExactExp3Set(rate * top / baseline.scale, domain), Random(seed)
    earned = []
    for t in range(len(baseline.rounds)):
        lo, hi, utility, _ = cell(t, weights.draw(random))
        weights.observe(lo, hi, (utility + lift) / top)
        earned.append(utility)
        baseline.rounds.progress(1)
    each = np.array([float(ball(utility)) for utility in earned])
    return total(*earned), lambda: each, lambda _: parameter(weights.draw(random))


def _averaged(
    baseline: Baseline, options: Options, run: Callable[[int], Played], rate: Number, bound: Number,
    **shown: Number | int,
) -> Simulation:  # fmt: skip
    """Under partial feedback the weights depend on the draws, so the regret is a mean over runs.

    The first run has the seed as it was given, so a learner in Python can repeat it.
    """
    seed, runs = options.seed or 0, options.runs or 1
    start, totals, each = time.perf_counter(), [], np.zeros(len(baseline.rounds))
    for number in range(runs):
        whole, earned, draw = run(seed + (number << 129))
        totals.append(whole)
        each += earned() / runs
    seconds = (time.perf_counter() - start) / runs
    return Simulation(
        rate, total(*totals) / runs, bound, baseline.hindsight.best_total, seconds, draw,
        lambda: (baseline.best_utilities() - each).cumsum(), totals, settings=shown,
    )  # fmt: skip
