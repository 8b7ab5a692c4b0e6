"""The argument as a diagram: each lemma, what it uses, and its verdict."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from checks.report.entries import Entry

# In pixels. A box is as wide as its column's longest id, in a font of fixed width.
_LETTER, _PADDING, _HEIGHT, _ACROSS, _DOWN = 6.7, 14, 34, 30, 8


class Link(NamedTuple):
    lemma: str
    theorem: str
    closed: bool  # the machine proved the theorem from the lemma


class Box(NamedTuple):
    entry: Entry
    x: float
    y: float
    width: float
    height: float = _HEIGHT


@dataclass(frozen=True)
class Argument:
    entries: dict[str, Entry]  # by id, those that have a link
    links: list[Link]

    @staticmethod
    def of(entries: Sequence[Entry], on_paper: Mapping[str, Sequence[str]]) -> Argument | None:
        """The links among these claims, by `by` and on paper. None for none, or a circle."""
        by_id = {entry.claim.id: entry for entry in entries}
        links = [
            Link(lemma, id, entry.proved and lemma in entry.uses)
            for id, entry in by_id.items()
            for lemma in dict.fromkeys((*entry.uses, *on_paper.get(id, ())))
            if lemma in by_id
        ]
        closed = {(link.lemma, link.theorem) for link in links if link.closed}
        implied = {(a, c) for a, b in closed for other, c in closed if other == b} & closed
        links = [link for link in links if (link.lemma, link.theorem) not in implied]
        linked = {id for link in links for id in (link.lemma, link.theorem)}
        argument = Argument({id: by_id[id] for id in by_id if id in linked}, links)
        try:
            return argument if argument._columns else None
        except CycleError:
            return None

    @property
    def introduction(self) -> str:
        closed = sum(link.closed for link in self.links)
        return (
            "Each arrow leads from a lemma to a claim that uses it. A solid arrow is part of a "
            "proof by machine. A dashed one is open: the machine has not checked that step, "
            f"whatever the verdicts at its ends. Of {len(self.links)} links, "
            f"{len(self.links) - closed} are open."
        )

    @cached_property
    def boxes(self) -> dict[str, Box]:
        return {
            id: Box(
                entry,
                self._left(column),
                self._levels[id, column] - _HEIGHT / 2,
                self._widths[column],
            )
            for id, entry in self.entries.items()
            for column in [self._columns[id]]
        }

    @property
    def size(self) -> tuple[float, float]:
        return self._left(0) + self._widths[0], max(self._levels.values()) + _HEIGHT / 2

    def path(self, link: Link) -> str:
        """An arrow's curve, as SVG writes one. It passes between the boxes on its way."""
        first, last = self._columns[link.lemma], self._columns[link.theorem]
        levels = [self._levels[link.lemma, column] for column in range(first, last)]
        levels.append(self._levels[link.theorem, last])
        parts = [f"M{self._left(first) + self._widths[first]:g},{levels[0]:g}"]
        for column, (before, y) in enumerate(pairwise(levels), first + 1):
            x = self._left(column)
            parts.append(f"H{x - _ACROSS:g} C{x - 14:g},{before:g} {x - 24:g},{y:g} {x:g},{y:g}")
        return " ".join(parts)

    @cached_property
    def _levels(self) -> dict[tuple[str, int], float]:
        """The middle of each claim's box, and of its arrows' lane in each column that they cross.

        A theorem is level with the middle of those of its lemmas that are not yet placed.
        """
        levels: dict[tuple[str, int], float] = {}
        free = dict.fromkeys(self._widths, 0.0)  # in each column, the top of the room that is left

        def place(id: str, column: int, top: float) -> float:
            if column == self._columns[id]:
                half, sources = _HEIGHT / 2, [x.lemma for x in self.links if x.theorem == id]
            else:
                half, sources = 0, [id]
            fresh = [place(x, column - 1, top) for x in sources if (x, column - 1) not in levels]
            wanted = fresh or [levels[x, column - 1] for x in sources] or [top + half]
            levels[id, column] = y = max(fmean(wanted), free[column] + half)
            free[column] = y + half + _DOWN
            return y

        for id in self.entries:
            if not self._theorems(id):
                place(id, 0, max(free.values()) + _DOWN * bool(levels))
        return levels

    def _left(self, column: int) -> float:
        return sum(width + _ACROSS for other, width in self._widths.items() if other < column)

    def _theorems(self, id: str) -> list[str]:
        return [link.theorem for link in self.links if link.lemma == id]

    @cached_property
    def _columns(self) -> dict[str, int]:
        """Counted down from 0 at the right: a lemma is one left of its leftmost theorem."""
        columns: dict[str, int] = {}
        for id in TopologicalSorter({id: self._theorems(id) for id in self.entries}).static_order():
            columns[id] = min((columns[theorem] - 1 for theorem in self._theorems(id)), default=0)
        return columns

    @cached_property
    def _widths(self) -> dict[int, float]:
        widths: dict[int, float] = {}
        for id, column in self._columns.items():
            letters = max(len(id), len(self.entries[id].verdict))
            widths[column] = max(widths.get(column, 0), round(letters * _LETTER) + _PADDING)
        return widths
