"""Each online learner on a workload, set beside hindsight and beside its bound."""

from __future__ import annotations

import time
from argparse import Namespace
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np

from checks.cli.workloads import Workload
from theory import sequences
from theory.cells import cell, packings
from theory.errors import InvalidInput
from theory.numbers import ONE, Number, ball, exact
from theory.piecewise import Piece, Piecewise
from theory.piecewise.jumps import Floats, Jumps
from theory.rounding import between
from theory.segments import Segment
from theory.sequences import hindsight, layers

if TYPE_CHECKING:
    from theory.fast.table import JumpTable


@dataclass(frozen=True)
class Run:
    """Totals are in units of utility, and the bound in units of utility / scale."""

    rate: Number
    earned: Number | float  # expected, or the mean over `totals`
    bound: Number  # on the expected regret against `comparator`
    comparator: Number | float
    seconds: float
    draw: Callable[[Random], Fraction | float]
    history: Callable[[], Floats]  # the utility by which it trails after each round
    totals: Sequence[Number | float] = ()  # realised, if the expectation cannot be computed
    segments: Sequence[Segment] = ()
    segments_error: float = 0.0
    settings: dict[str, Any] = field(default_factory=dict)


class Rounds:
    """A workload with what the learners share: its utilities, and the best ρ in hindsight."""

    def __init__(self, workload: Workload, args: Namespace, progress: layers.Progress) -> None:
        self.workload, self.args, self.progress = workload, args, progress
        self.count, self.domain = len(workload.instances), workload.domain
        self.in_floats = workload.plain_greedy and not args.exact
        self.finding_seconds = 0.0  # what it took to find the utilities, or the table of jumps
        self.outcome = self.full_information(None if self.in_floats else 0)
        self.scale = self.outcome.scale

    def full_information(self, rate: Number | int | None) -> hindsight.Hindsight:
        if self.in_floats:
            from theory import fast

            return fast.play(self.workload.instances, rate, self.args.scale, self.domain)
        return sequences.play(self.utilities, rate, self.args.scale, exact=self.args.exact)

    @property
    def jumps(self) -> Jumps:
        assert isinstance(self.outcome.jumps, Jumps)
        return self.outcome.jumps

    @cached_property
    def utilities(self) -> list[Piecewise]:
        start, found = time.perf_counter(), []
        for utility in self.workload.utilities():
            found.append(utility)
            self.progress(1)
        self.finding_seconds = time.perf_counter() - start
        return found

    @cached_property
    def table(self) -> JumpTable:
        from theory.fast.table import JumpTable

        start = time.perf_counter()
        table = JumpTable(self.workload.instances, self.domain, self.progress)
        self.finding_seconds = time.perf_counter() - start
        return table

    @cached_property
    def top(self) -> Number:
        """Losses are measured from here: the scale, or the highest utility if that is more."""
        if self.in_floats:
            return max(self.scale, exact(self.table.summaries["high"].max()))
        return max(self.scale, *(u.maximum() for u in self.utilities))

    @property
    def reach(self) -> Number:
        """No loss is larger, in units of the scale."""
        lowest = 0 if self.in_floats else min(0, *(u.minimum() for u in self.utilities))
        return (self.top - lowest) / self.scale

    @property
    def stretch(self) -> Number:
        """No utility varies by more, in units of the scale."""
        return max(ONE, self.outcome.spread / self.scale)

    def require_steps(self, learner: str) -> None:
        if self.outcome.lipschitz:
            raise InvalidInput(f"the {learner} learner takes step functions only, and these slope")

    def cell(self, t: int, rho: Number) -> Piece:
        """What one run in round t reveals."""
        if self.workload.cell:
            return self.workload.cell(t, rho)
        if self.workload.plain_greedy:
            return cell(self.workload.instances[t], rho, self.domain)
        return self.utilities[t].piece_at(rho)

    def mean_cells(self) -> Fraction:
        if self.in_floats:
            return Fraction(int(self.table.summaries["packings"].sum()), self.count)
        return Fraction(sum(len(list(self._cells(t))) for t in range(self.count)), self.count)

    def _cells(self, t: int) -> Iterator[Piece]:
        if self.workload.plain_greedy:
            yield from packings(self.workload.instances[t], self.domain)
            return
        edge = self.domain[0]
        while edge < self.domain[1]:
            yield (piece := self.cell(t, edge))
            edge = piece.hi

    def along(self, segments: Sequence[Segment]) -> Floats:
        """The utility of each round, in the interval that its segment gives."""
        return np.concatenate([self.at(between(lo, hi))[a:b] for a, b, lo, hi in segments])

    def at(self, rho: Number) -> Floats:
        """The utility of each round at one parameter."""
        if not self.in_floats:
            return np.array([float(ball(u(rho))) for u in self.utilities])
        jumps, sizes = self.table.jumps, self.table.sizes
        passed = sizes * (jumps.edge_of < bisect_right(jumps.edges, rho))
        firsts: Floats = self.table.summaries["first"]
        return firsts + np.bincount(jumps.round_of, passed, self.count)

    def best_utilities(self) -> Floats:
        """The utility of each round at the best parameter in hindsight, or in the limit there."""
        (lo, hi), (slope,) = self.outcome.best, self.outcome.slopes
        if self.in_floats:
            return self.at(between(lo, hi))
        pieces = (u.piece_at(between(lo, hi)) for u in self.utilities)
        return np.array([float(ball(piece.at(hi if slope > 0 else lo))) for piece in pieces])


def full(rounds: Rounds) -> Run:
    start = time.perf_counter()
    outcome = rounds.full_information(rounds.args.rate)
    ball(outcome.expected_regret)
    seconds = time.perf_counter() - start + (0 if rounds.in_floats else rounds.finding_seconds)
    return Run(
        outcome.rate, outcome.learner_total, outcome.guarantee().bound, outcome.best_total,
        seconds, outcome.draw, lambda: outcome.history() * float(outcome.scale),
    )  # fmt: skip
