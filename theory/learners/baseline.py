"""What every learner is measured against: the best parameter of a sequence, in hindsight."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from theory.errors import InvalidInput
from theory.numbers import ONE, ZERO, Number, Scalar, ball
from theory.numbers.rounding import between
from theory.piecewise.jumps import Floats
from theory.segments import Segment
from theory.sequences.playing import hindsight_of
from theory.sequences.rounds import Rounds


class Baseline:
    """`hindsight` is that of a learner at the rate 0, which costs least to find."""

    def __init__(self, rounds: Rounds, scale: Scalar | None = None) -> None:
        self.rounds, self.hindsight = rounds, hindsight_of(rounds, 0, scale)
        self.scale, ranges = self.hindsight.scale, self.hindsight.ranges
        # Losses are measured from `top`: the highest utility, or more if a stated scale says so.
        stated = [] if scale is None else [self.scale if rounds.sign > 0 else ZERO]
        self.top = max([ranges.highest, *stated])
        # The largest loss, and the largest range of a round, in units of the scale.
        self.largest_loss = (self.top - ranges.lowest) / self.scale or ONE
        self.stretch = ranges.spread / self.scale or ONE

    def each_range(self) -> list[Number]:
        return [u.maximum() - u.minimum() for u in self.rounds.utilities]

    def require_steps(self, learner: str) -> None:
        if self.hindsight.lipschitz:
            raise InvalidInput(f"the {learner} learner takes step functions only, and these slope")

    def along(self, segments: Sequence[Segment]) -> Floats:
        """The utility of each round, in the interval that its segment gives."""
        return np.concatenate([self.at(between(lo, hi))[a:b] for a, b, lo, hi in segments])

    def at(self, rho: Number) -> Floats:
        """The utility of each round at one parameter."""
        if not (table := self.rounds.table):
            return np.array([float(ball(u(rho))) for u in self.rounds.lines])
        passed = table.sizes * (table.jumps.edge_of < bisect_right(table.jumps.edges, rho))
        firsts: Floats = table.summaries["first"]
        return firsts + np.bincount(table.jumps.round_of, passed, len(firsts))

    def best_utilities(self) -> Floats:
        """The utility of each round at the best parameter in hindsight, or in the limit there."""
        (lo, hi), (slope,) = self.hindsight.best, self.hindsight.slopes
        if self.rounds.table:
            return self.at(between(lo, hi))
        pieces = (u.piece_at(between(lo, hi)) for u in self.rounds.lines)
        return np.array([float(ball(piece.at(hi if slope > 0 else lo))) for piece in pieces])
