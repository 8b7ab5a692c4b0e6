"""The choices behind one case, as a tree that follows the nesting of its strategies."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from checks.deciding.hunting.values import within
from checks.storage.encoding import decode, encode
from checks.strategies.numbers import TICKS, Rationals


@dataclass(slots=True, eq=False)
class Choice:
    """A bool, number, text or bytes. An end is None where there is none."""

    value: Any
    low: Any = None
    high: Any = None

    @property
    def slot(self) -> tuple[type, Any, Any]:
        """Choices that share this are likely to play the same part, such as each item's size."""
        return type(self.value), self.low, self.high

    @property
    def is_number(self) -> bool:
        return type(self.value) in (int, float) and abs(self.value) < 1e300


@dataclass(slots=True, eq=False)
class Span:
    """What one strategy chose itself, and the strategies that it drew from."""

    label: int | None
    choices: list[Choice]
    children: list[Span]

    @property
    def is_stop(self) -> bool:
        """Whether this could be the decision that ends a list."""
        return not self.children and all(each.value is False for each in self.choices)

    @property
    def is_list(self) -> bool:
        """Hypothesis draws a list as spans of one label: one for each element, then a stop."""
        if not self.children or not (last := self.children[-1]).is_stop:
            return False
        return all(each.label == last.label and each.children for each in self.children[:-1])

    def walk(self) -> Iterator[Choice | Span]:
        yield self
        yield from self.choices
        for child in self.children:
            yield from child.walk()

    def with_elements(self, elements: list[Span]) -> Span:
        return Span(self.label, self.choices, [*elements, self.children[-1]])

    def as_data(self) -> list[Any]:
        """JSON. Labels differ between processes, and a replay does not need them."""
        return [[encode(c.value) for c in self.choices], *(c.as_data() for c in self.children)]

    @staticmethod
    def from_data(data: list[Any]) -> Span:
        values, *children = data
        choices = [Choice(value) for value in decode(list(values), {})]
        return Span(None, choices, [Span.from_data(child) for child in children])


@dataclass(eq=False)
class ChoiceTree:
    root: Span = field(default_factory=lambda: Span(None, [], []))
    choices: list[Choice] = field(default_factory=list)  # all of them, in the order of drawing
    spans: list[Span] = field(default_factory=list)

    @cached_property
    def lists(self) -> list[Span]:
        return [span for span in self.spans if span.is_list and self._is_drawn(span)]

    @cached_property
    def free(self) -> list[Choice]:
        """The choices that have alternatives, apart from those that set the length of a list."""
        lengths = {c for each in self.lists for child in each.children for c in child.choices}
        return [c for c in self.choices if (c.low is None or c.low != c.high) and c not in lengths]

    @cached_property
    def coordinates(self) -> dict[int, Coordinate]:
        """The free numbers, by where they stand in `choices`."""
        free = {each for each in self.free if each.is_number}
        found = {each: Coordinate(each) for each in free}
        for span in self.spans:
            if span.label == Rationals.LABEL and len(span.choices) == 3:
                grid, steps, nudge = span.choices
                found.pop(grid, None)
                found.pop(nudge, None)
                found[steps] = Coordinate(steps, grid, nudge)
        return {place: found[each] for place, each in enumerate(self.choices) if each in found}

    @cached_property
    def by_slot(self) -> dict[Any, list[Choice]]:
        groups = defaultdict(list)
        for each in self.free:
            groups[each.slot].append(each)
        return groups

    @cached_property
    def by_label(self) -> dict[int | None, list[Span]]:
        groups = defaultdict(list)
        for each in self.spans:
            groups[each.label].append(each)
        return groups

    @cached_property
    def parts(self) -> list[set[Choice | Span]]:
        """All that belongs to each argument, or to each part of a sole argument."""
        top = self.root
        while len(top.children) == 1:
            top = top.children[0]
        return [set(each.walk()) for each in top.children]

    @staticmethod
    def _is_drawn(span: Span) -> bool:
        return len(span.children) > 1 or bool(span.children[0].choices)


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
