"""The numbers of a case, as coordinates along which a climb can take a step of any size."""

from __future__ import annotations

import math
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from checks.hunting.values import within
from checks.strategies.numbers import TICKS

if TYPE_CHECKING:
    from checks.hunting.choices import Choice


class Coordinate(NamedTuple):
    """One integer or float, or the three choices of `rationals`: a grid, steps and a nudge."""

    choice: Choice
    grid: Choice | None = None
    nudge: Choice | None = None

    @property
    def position(self) -> Any:
        return self.choice.value + self.nudge.value**3 / TICKS if self.nudge else self.choice.value

    @property
    def is_whole(self) -> bool:
        return not self.nudge and type(self.choice.value) is int

    @property
    def width(self) -> float:
        """The size of a large step."""
        value, low, high = self.choice.value, self.choice.low, self.choice.high
        if low is not None and high is not None and high - low < 1e18:
            return float(high - low)
        return float(2 * max(abs(value), 4))

    def any_step(self, random: Random) -> float:
        """A step of either sign, whose logarithm is uniform."""
        largest = max(self.width / 2, 1e-300)
        least = 1 if self.is_whole else largest * random.choice((1e-2, 1e-2, 1e-5))
        return float(random.choice((-1, 1)) * least * (largest / least) ** random.random())

    def plus(self, step: float) -> Any:
        """The main choice's value after a step."""
        choice, step = self.choice, within(step, -1e300, 1e300)
        value = choice.value + (round(step) if type(choice.value) is int else step)
        return within(value, choice.low, choice.high)

    def moved(self, step: float) -> dict[Choice, Any]:
        if not self.nudge:
            return {self.choice: self.plus(step)}
        position = within(self.position + step, self.choice.low, self.choice.high)
        steps = round(position)
        return {self.choice: steps, self.nudge: round(math.cbrt((position - steps) * TICKS))}
