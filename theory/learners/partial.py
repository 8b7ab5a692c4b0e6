"""A learner that sees only what came of its own suggestion, and learns by Exp3-SET."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import numpy as np

from theory.errors import InvalidInput
from theory.learners.base import BoundedLearner
from theory.learners.tuning import Extremes
from theory.numbers import Number, Scalar, ball
from theory.piecewise.domain import Draw
from theory.piecewise.jumps import Floats
from theory.progress import Progress, unreported
from theory.weights.exp3set import Exp3Set
from theory.weights.losses import loss_of

_SLACK = 1e-9  # a sum of floats may pass a scale that the true utility just reaches


class PartialLearner(BoundedLearner):
    """`utilities` has what each round earned, or what it cost."""

    _weights: Exp3Set
    _ranges: Extremes | None
    _net: Floats = np.empty(0)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.utilities: list[float] = []
        self._drawn: Draw | None = None
        if self._options["rate"] is None and self._options["scale"] is None:
            self._ranges = Extremes()

    def suggest(self) -> Draw:
        """A fresh draw. `observe` speaks of the latest one."""
        self._drawn = drawn = self._weights.draw(self._random)
        return self._parameter(drawn)

    @abstractmethod
    def observe(self, round: Any) -> None: ...

    def play(self, instances: Sequence[Any], progress: Progress = unreported) -> Floats:
        """Suggests and observes for each instance, and returns what each earned.

        If their family has a kernel, the loop is compiled.
        """
        before = self.rounds
        if len(instances) and self._sign > 0 and (kernel := self._kernel(instances[0])):
            for length, loop in kernel.loops(instances):
                self._play_chunk(instances[(start := self.rounds - before) : start + length], loop)
                progress(length)
        for instance in instances[self.rounds - before :]:
            self.suggest()
            self.observe(instance)
            progress(1)
        return np.array(self.utilities[before:])

    def _play_chunk(self, instances: Sequence[Any], loop: Callable[..., Any]) -> None:
        random = self._random.random
        uniforms = np.array([random() for _ in range(2 * len(instances))]).reshape(-1, 2)
        earned, done = np.empty(len(instances)), 0
        while (start := done) < len(instances):
            stop = min(len(instances), start + self._horizon - self.rounds)
            if self._weights.in_floats:
                buffers = uniforms, self._net, *self._bounds(), earned
                done = self._weights.run_loop(loop, start, stop, *buffers)
                self.utilities += earned[start:done].tolist()
                self._drawn = None
                self._count(done - start)
            if done < stop:
                # The draw that floats could not finish must stand, or narrow cells would lose.
                given = _Given(uniforms[done].tolist())
                self._drawn = self._weights.draw(given if self._weights.in_floats else self._random)
                self.observe(instances[done])
                done += 1

    def _parameter(self, drawn: Draw) -> Draw:
        """The suggestion for which a draw from the weights stands."""
        return drawn

    def _played(self) -> Draw:
        if self._drawn is None:
            raise InvalidInput("this learner sees only what it played: suggest before each observe")
        return self._parameter(self._drawn)

    def _bounds(self) -> tuple[float, float]:
        """The utilities for which it is tuned. Losses are measured from the upper one."""
        if self._ranges:
            return self._ranges.lowest, self._ranges.highest
        return -math.inf, self._top if self._sign > 0 else 0.0

    def _learn(self, utility: Scalar) -> None:
        """Ends the round whose cell has been set."""
        earned = utility if isinstance(utility, float) else float(ball(utility))
        self._cover(abs(earned))
        if self._ranges and self._ranges.add(self._sign * earned):
            self._tune()
        if self._sign * earned > (top := self._bounds()[1]) + _SLACK * self._top:
            cause = f"utility {earned:g} is above the scale {top:g}"
            raise InvalidInput(
                f"the {cause if self._sign > 0 else f'cost {earned:g} is below 0'}, "
                "from which this learner measures its losses"
            )
        self._weights.learn(loss_of(self._sign * earned, top))
        self.utilities.append(earned)
        self._drawn = None
        self._count(1)

    def _set_slope(self, slope: Number) -> None:
        self._weights.set_slope(slope)


class _Given(Random):
    """Hands out uniform numbers that were drawn before."""

    def __init__(self, uniforms: list[float]) -> None:
        self._uniforms = iter(uniforms)

    def random(self) -> float:
        return next(self._uniforms)
