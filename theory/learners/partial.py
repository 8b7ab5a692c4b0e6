"""A learner that sees only what came of its own suggestion, and learns by Exp3-SET."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from theory.errors import InvalidInput
from theory.families.knapsack.columns import Columns, to_columns
from theory.families.knapsack.exact import Knapsack
from theory.families.knapsack.feedback import play_rounds
from theory.families.knapsack.kernel import KnapsackKernel
from theory.learners.base import BoundedLearner
from theory.numbers import Number, Scalar, ball
from theory.piecewise.jumps import Floats
from theory.sequences.layers import Progress
from theory.weights.exp3set import Exp3Set
from theory.weights.losses import loss_of

_ITEMS_A_CHUNK = 100_000
_SLACK = 1 + 1e-9  # a sum of floats may pass a scale that the true utility just reaches


class PartialLearner(BoundedLearner):
    """`utilities` has what each round earned."""

    _weights: Exp3Set
    _net: Floats = np.empty(0)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.utilities: list[float] = []
        self._ends = KnapsackKernel(self.domain).ends
        self._drawn: float | Fraction | None = None

    def suggest(self) -> float | Fraction:
        """A fresh draw. `observe` speaks of the latest one."""
        self._drawn = drawn = self._weights.draw(self._random)
        return self._parameter(drawn)

    @abstractmethod
    def observe(self, round: Any) -> None: ...

    def play(self, instances: Sequence[Knapsack], progress: Progress = int) -> Floats:
        """Suggests and observes for each instance, in compiled code. Returns what each earned."""
        before = self.rounds
        step = max(1, _ITEMS_A_CHUNK // (1 + len(instances[0]))) if len(instances) else 1
        for start in range(0, len(instances), step):
            self._play_chunk(chunk := instances[start : start + step])
            progress(len(chunk))
        return np.array(self.utilities[before:])

    def _play_chunk(self, instances: Sequence[Knapsack]) -> None:
        columns, random = to_columns(instances), self._random.random
        uniforms = np.array([random() for _ in range(2 * len(instances))]).reshape(-1, 2)
        earned, done = np.empty(len(instances)), 0
        while done < len(instances):
            stop = min(len(instances), done + self._horizon - self.rounds)
            if not self._weights.exact:
                done = self._play_compiled(columns, done, stop, uniforms, earned)
            if done < stop:
                # The draw that floats could not finish must stand, or narrow cells would lose.
                source = self._random if self._weights.exact else _Given(uniforms[done].tolist())
                self._drawn = self._weights.draw(source)
                self.observe(instances[done])
                done += 1

    def _play_compiled(
        self, columns: Columns, start: int, stop: int, uniforms: Floats, earned: Floats
    ) -> int:
        weights, tree = self._weights, self._weights.tree
        weights.reserve(stop - start)
        done, tree.cuts, tree.variation, tree.rounding = play_rounds(
            tree.nodes, tree.edges, tree.cuts, tree.variation, tree.rounding, tree.slope,
            weights.edges, weights.estimates, weights.rounds, weights.leaves,
            tuple(columns), start, stop, uniforms, self._ends, self._net, self._top, earned,
        )  # fmt: skip
        self.utilities += earned[start:done].tolist()
        weights.advance(done - start)
        self._drawn = None
        self._count(done - start)
        return done

    def _parameter(self, drawn: float | Fraction) -> float | Fraction:
        """The suggestion for which a draw from the weights stands."""
        return drawn

    def _played(self) -> float | Fraction:
        if self._drawn is None:
            raise InvalidInput("this learner sees only what it played: suggest before each observe")
        return self._parameter(self._drawn)

    def _learn(self, utility: Scalar) -> None:
        """Ends the round whose cell has been set."""
        earned = utility if isinstance(utility, float) else float(ball(utility))
        self._cover(abs(earned))
        if earned > self._top * _SLACK:
            raise InvalidInput(
                f"the utility {earned:g} is above the scale {self._top:g}, "
                "from which this learner measures its losses"
            )
        self._weights.learn(loss_of(earned, self._top))
        self.utilities.append(earned)
        self._drawn = None
        self._count(1)

    def _set_slope(self, slope: Number) -> None:
        self._weights.set_slope(float(slope))


class _Given(Random):
    """Hands out uniform numbers that were drawn before."""

    def __init__(self, uniforms: list[float]) -> None:
        self._uniforms = iter(uniforms)

    def random(self) -> float:
        return next(self._uniforms)
