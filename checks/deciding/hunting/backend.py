"""A Hypothesis backend that plays an edited tree and records the new one.

The strategies themselves build every case from the choices, each of which is put inside the range
that they ask for. So no edit can give a case that the strategies cannot.
"""

from __future__ import annotations

import contextlib
import math
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple

# Despite their module, these two are Hypothesis's documented interface for alternative backends.
from hypothesis.internal.conjecture.providers import AVAILABLE_PROVIDERS, PrimitiveProvider

from checks.deciding.hunting.choices import Choice, ChoiceTree, Span
from checks.deciding.hunting.values import Style, Values, permitted_float, within
from checks.strategies.numbers import Rationals

BACKEND = "dispersion"

# A choice gets another value. A span gets another span, or None to be drawn afresh.
Edits = Mapping[Any, Any]


class Plan(NamedTuple):
    """How to make a case: from a tree with edits, and in this style wherever the tree ends."""

    root: Span | None = None
    edits: Edits = MappingProxyType({})
    style: Style = Style()
    choices: Sequence[Any] = ()  # to be made in this order, in place of a tree


@dataclass(slots=True)
class _Frame:
    """An open span, and how far the span that it copies has been read."""

    written: Span
    source: Span | None
    marks: tuple[int, int] = (0, 0)  # the lengths of the tree's lists when it opened
    choice: int = 0
    child: int = 0
    spare: int = 0


class Backend(PrimitiveProvider):
    live: ClassVar[Backend | None] = None  # the one that serves the running test case

    def __init__(self, conjecturedata: Any, /) -> None:
        super().__init__(conjecturedata)
        self.values = Values(Random(0))
        self.longest: int | None = None  # past this many choices, a list is no longer than usual
        self.follow(Plan())

    @contextlib.contextmanager
    def per_test_case_context_manager(self) -> Iterator[None]:
        Backend.live = self
        try:
            yield
        finally:
            Backend.live = None
            self.follow(Plan())  # so that nothing more is written to the last tree

    def follow(self, plan: Plan) -> ChoiceTree:
        """Start a case. The tree fills as its strategies are drawn."""
        self._edits, self._style = plan.edits, plan.style
        self._queue = deque(plan.choices)
        self._tree = ChoiceTree()
        self._frames = [_Frame(self._tree.root, plan.root)]
        return self._tree

    def span_start(self, label: int, /) -> None:
        parent, tree = self._frames[-1], self._tree
        source = parent.source and self._next_child(parent, parent.source.children, label)
        span = Span(label, [], [])
        marks = len(tree.choices), len(tree.spans)
        source = self._edits.get(source, source)
        if label == Rationals.LABEL and source and source.children:  # stored with nested spans
            source = Span(label, [each for each in source.walk() if isinstance(each, Choice)], [])
        self._frames.append(_Frame(span, source, marks))
        parent.written.children.append(span)
        tree.spans.append(span)

    def span_end(self, discard: bool, /) -> None:
        if len(self._frames) > 1:
            choices, spans = self._frames.pop().marks
            if discard:  # a filter refused it
                self._frames[-1].written.children.pop()
                del self._tree.choices[choices:], self._tree.spans[spans:]

    def _next_child(self, frame: _Frame, children: list[Span], label: int) -> Span | None:
        """The next span with this label, so that an edit does not shift all that follows it."""
        if frame.spare < len(children) and children[frame.spare].label is not None:
            for index in range(frame.child, len(children)):
                if children[index].label == label:
                    frame.child = frame.spare = index + 1
                    return children[index]
        if frame.spare < len(children):  # some strategies have a new label each time
            frame.spare += 1
            return children[frame.spare - 1]
        last = children[-1] if children and children[-1].label == label else None
        return last if last and (last.is_stop or self._style.repeats > 0.2) else None

    def _read(self, kind: type, low: Any = None, high: Any = None) -> Any:
        """The planned value, or a repeat of an earlier one, or None for a fresh one."""
        if self._queue and type(self._queue[0]) is kind:
            return self._queue.popleft()
        frame = self._frames[-1]
        if (source := frame.source) and frame.choice < len(source.choices):
            choice = source.choices[frame.choice]
            frame.choice += 1
            if type(value := self._edits.get(choice, choice.value)) is kind:
                return value
        if kind is not bool and self.values.random.random() < self._style.repeats:
            slot = kind, low, high
            if earlier := [each for each in self._tree.choices[-12:] if each.slot == slot]:
                return self.values.random.choice(earlier).value
        return None

    def _write(self, value: Any, low: Any = None, high: Any = None) -> Any:
        choice = Choice(value, low, high)
        self._frames[-1].written.choices.append(choice)
        self._tree.choices.append(choice)
        return value

    def draw_boolean(self, p: float = 0.5) -> bool:
        value, source = self._read(bool), self._frames[-1].source
        if p > 0.5 and self.longest is not None and len(self._tree.choices) > self.longest:
            value = value is not False and self.values.random.random() < p
        elif value is None and source and not source.choices:
            value = bool(source.children)  # an element or a stop that was forced in its old place
        elif value is None:
            chance = self._style.heads if p == 0.5 else p
            if p > 0.5:  # most likely, whether a list goes on
                chance = 1 - (1 - p) / self._style.stretch
            value = self.values.random.random() < chance
        self._write(value := within(value, p >= 1, p > 0), p >= 1, p > 0)
        return bool(value)

    def draw_integer(
        self, min_value: int | None = None, max_value: int | None = None, **hints: Any
    ) -> int:
        if (value := self._read(int, min_value, max_value)) is None:
            value = self.values.integer(min_value, max_value, self._style)
        return int(self._write(within(value, min_value, max_value), min_value, max_value))

    def draw_float(
        self,
        *,
        min_value: float = -math.inf,
        max_value: float = math.inf,
        allow_nan: bool = True,
        smallest_nonzero_magnitude: float,
    ) -> float:
        ends = float(min_value), float(max_value)
        if (value := self._read(float, *ends)) is None:
            value = float(self.values.real(*ends, self._style))
        if self.values.digits:
            value = float(f"{value:.{self.values.digits}g}")
        value = permitted_float(value, *ends, allow_nan, smallest_nonzero_magnitude)
        return float(self._write(value, *ends))

    def draw_string(self, intervals: Any, *, min_size: int = 0, max_size: int = 10**10) -> str:
        text = self._read(str)
        text = self.values.word(str, self._style) if text is None else text
        codes = None if text is None else [ord(each) for each in text if each in intervals]
        return str(
            self._write("".join(map(chr, self._sized(codes, intervals, min_size, max_size))))
        )

    def draw_bytes(self, min_size: int = 0, max_size: int = 10**10) -> bytes:
        data = self._read(bytes)
        data = self.values.word(bytes, self._style) if data is None else data
        codes = None if data is None else list(data)
        return bytes(self._write(bytes(self._sized(codes, range(256), min_size, max_size))))

    def _sized(self, codes: list[int] | None, alphabet: Any, least: int, most: int) -> list[int]:
        """The codes, cut or padded to an allowed length. All are fresh if none are given."""
        if not len(alphabet):
            return []
        random = self.values.random
        length = self.values.length(least, most, self._style) if codes is None else len(codes)
        letters = min(len(alphabet), random.choice((2, 128, 128, 256, len(alphabet))))
        codes, length = codes or [], within(length, least, most)
        fresh = (alphabet[random.randrange(letters)] for _ in range(length - len(codes)))
        return [*codes[:length], *fresh]


AVAILABLE_PROVIDERS[BACKEND] = f"{__name__}.Backend"
