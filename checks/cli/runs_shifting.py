"""A run of fixed share, against the best comparator of several segments."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from random import Random

import numpy as np

from checks.cli.runs import Rounds, Run
from theory.bounds.shifting import SHIFTING_REGRET
from theory.learners import settings
from theory.numbers import Number, ball, log, total
from theory.piecewise.jumps import Floats
from theory.segments import Comparator, Segment, best_segments
from theory.weights.exponential import rate_and_scale
from theory.weights.lazy import ExactFixedShare

Played = tuple[Number | float, Callable[[], Floats], Callable[[Random], Fraction | float]]


def fixed_share(rounds: Rounds) -> Run:
    rounds.require_steps("fixed-share")
    args, count = rounds.args, rounds.count
    most = min(args.segments or settings.SEGMENTS, count)
    share = settings.fixed_share(count, most, args.share)
    default = settings.shifting_rate(count, most, share)
    rate, _ = rate_and_scale(default if args.rate is None else args.rate, 1)
    (best, segments), error = _comparator(rounds, most)
    start = time.perf_counter()
    earned, payoffs, draw = _play(rounds, rate, share)
    seconds = time.perf_counter() - start + rounds.finding_seconds
    return Run(
        rate, earned, _bound(rounds, segments, rate, share), best, seconds, draw,
        lambda: (rounds.along(segments) - payoffs()).cumsum(),
        segments=segments, segments_error=error, settings={"share": share},
    )  # fmt: skip


def _comparator(rounds: Rounds, most: int) -> tuple[Comparator, float]:
    if not rounds.in_floats:
        return best_segments(rounds.utilities, most), 0.0
    from theory.sequences import shifting

    return shifting.best_segments(rounds.table, most)


def _play(rounds: Rounds, rate: Number, share: Number) -> Played:
    if not share:  # that is exponential weights, whose tree needs no share to keep it in range
        plain = rounds.full_information(rate)

        def earnings() -> Floats:
            lost = np.diff(plain.history(), prepend=0.0) * float(plain.scale)
            return np.asarray(np.subtract(rounds.best_utilities(), lost))

        return plain.learner_total, earnings, plain.draw
    if rounds.in_floats:
        from theory.fast.accuracy import float_slope
        from theory.sequences import shifting

        with suppress(OverflowError):
            each, draw = shifting.play(rounds.table, float_slope(rate, rounds.scale), float(share))
            return float(each.sum()), lambda: each, draw
    learner, payoffs = ExactFixedShare(rounds.domain), []
    for utility in rounds.utilities:
        payoffs.append(learner.observe(utility, rate / rounds.scale, share))
        rounds.progress(1)
    return total(*payoffs), lambda: np.array([float(ball(x)) for x in payoffs]), learner.draw


def _bound(rounds: Rounds, segments: Sequence[Segment], rate: Number, share: Number) -> Number:
    """With the best ball for each segment, among the jumps of that segment's rounds."""
    stretch, (start, end), jumps = rounds.stretch, rounds.domain, rounds.jumps
    if not rate or (not share and len(segments) > 1):
        return stretch * rounds.count
    cost, log_ratios, jumping = 1 / float(min(max(rate * stretch, 1e-300), 1e300)), [], 0
    for first, stop, lo, hi in segments:
        own = slice(*np.searchsorted(jumps.round_of, [first, stop]))
        part = replace(jumps, edge_of=jumps.edge_of[own], round_of=jumps.round_of[own] - first)
        centre = (lo + hi) / 2
        radius = part.best_radius(centre, cost)
        jumping += part.count_inside(centre - radius, centre + radius)
        length = min(end, centre + radius) - max(start, centre - radius)
        log_ratios.append(log((end - start) / length))
    mean = total(*log_ratios) / len(segments)
    path = settings.path_cost(rounds.count, len(segments), share, mean)
    return stretch * SHIFTING_REGRET(lam=rate * stretch, T=rounds.count, B=path, S=jumping)
