"""The numbers of a trace, as quantities that a climb can turn by any amount."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from checks.hunting.values import within
from checks.strategies.numbers import NUDGES, STEPS

if TYPE_CHECKING:
    from checks.hunting.trace import Choice

_TICKS = 2 * NUDGES**3  # in one step of a rational


class Dial(NamedTuple):
    """One integer or float, or the three choices of `rationals`: a grid, steps and a nudge."""

    choice: Choice
    grid: Choice | None = None
    nudge: Choice | None = None

    @staticmethod
    def at(choices: Sequence[Choice], place: int) -> Dial:
        choice = choices[place]
        if 0 < place < len(choices) - 1 and choices[place + 1].slot == (int, -NUDGES, NUDGES):
            dial = Dial(choice, choices[place - 1], choices[place + 1])
            bounded = choice.low is not None and choice.high is not None
            if bounded and STEPS <= dial.width <= STEPS + 2 and choices[place - 1].low == 0:
                return dial
        return Dial(choice)

    @property
    def position(self) -> Any:
        return self.choice.value + self.nudge.value**3 / _TICKS if self.nudge else self.choice.value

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

    def turned(self, step: float) -> dict[Choice, Any]:
        if not self.nudge:
            return {self.choice: self.plus(step)}
        position = within(self.position + step, self.choice.low, self.choice.high)
        steps = round(position)
        return {self.choice: steps, self.nudge: round(math.cbrt((position - steps) * _TICKS))}
