"""What every learner is measured against: the best parameter of a sequence, in hindsight."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from theory.errors import InvalidInput
from theory.numbers import ONE, Number, Scalar, ball, exact
from theory.piecewise.jumps import Floats
from theory.rounding import between
from theory.segments import Segment
from theory.sequences.playing import hindsight_of
from theory.sequences.rounds import Rounds


class Baseline:
    """`hindsight` is that of a learner at the rate 0, which costs least to find."""

    def __init__(self, rounds: Rounds, scale: Scalar | None = None) -> None:
        self.rounds, self.hindsight = rounds, hindsight_of(rounds, 0, scale)
        self.scale = self.hindsight.scale

    @cached_property
    def top(self) -> Number:
        """Losses are measured from here: the scale, or the highest utility if that is more."""
        if table := self.rounds.table:
            return max(self.scale, exact(table.summaries["high"].max()))
        return max(self.scale, *(u.maximum() for u in self.rounds.utilities))

    @property
    def largest_loss(self) -> Number:
        """In units of the scale."""
        table = self.rounds.table
        lows = [table.summaries["low"].min()] if table else [u.minimum() for u in self.rounds.lines]
        return (self.top - exact(min(0, *lows))) / self.scale

    @property
    def stretch(self) -> Number:
        """No utility varies by more, in units of the scale."""
        return max(ONE, self.hindsight.spread / self.scale)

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
