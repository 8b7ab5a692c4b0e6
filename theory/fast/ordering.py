"""The exact order of many crossings: by floats, then by double-doubles, then by exact numbers."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from theory.fast.compiling import compiled
from theory.fast.crossings import same_crossing, sharpened
from theory.fast.double_double import two_sum
from theory.fast.events import EVENT, Records, coincide
from theory.numbers import Number
from theory.piecewise.domain import END, START

POINT = np.dtype([(name, EVENT[name]) for name in ("position", "error", "pair")])
_BATCH = 256


class Ordering:
    """Sorts points between the two ends of the domain, and groups those that provably coincide.

    A group lies at the double-double `positions + tails`, within its error. `leaders` has the index
    of one point of each group, or START or END. The gap between two neighbouring groups is open if
    floats cannot order them, and closed if they are known to be equal.
    """

    def __init__(self, points: Records, ends: tuple[float, float, float, float]) -> None:
        size = len(points) + 2
        columns: Any = np.empty(size), np.empty(size), np.empty(size, np.int32)
        by_position = np.argsort(points["position"]).astype(np.int32)
        self._group_of, last = _group(points, by_position, *columns)
        self.positions, self._errors, self.leaders = (column[: last + 1] for column in columns)
        self.positions[0], self._errors[0], self.positions[last], self._errors[last] = ends
        self.leaders[0], self.leaders[last] = START, END
        self.error = 2 * float(self._errors.max() + np.spacing(max(abs(ends[0]), abs(ends[2]))))

        self._open, self._closed = _overlaps(self.positions, self._errors), np.zeros(last, np.bool_)
        crowded = np.flatnonzero(np.append(self._open, False) | np.append(False, self._open))
        pairs, inner = np.full((len(crowded), 4), np.nan), (crowded > 0) & (crowded < last)
        pairs[inner] = points["pair"][self.leaders[crowded[inner]]]
        self._crowd = crowded, pairs

    def settle(self, edges: Callable[[Any], Sequence[Number]]) -> tuple[Any, Any, Any]:
        """Leaves one group for each distinct edge, given a way from leaders to exact edges.

        Returns each point's edge, and the widths between the edges with their errors.
        """
        groups = len(self.leaders)
        self._group_at, self._tails = np.arange(groups, dtype=np.int32), np.zeros(groups)
        if self._open.any():
            self._sharpen(*self._crowd)
        exact, exact_widths = edges(self.leaders), {}
        for run in self._open_runs():
            ranked = sorted(run, key=exact.__getitem__)
            for gap, (before, after) in enumerate(pairwise(exact[at] for at in ranked), run.start):
                self._closed[gap], exact_widths[gap] = before == after, float(after - before)
            self._move(run, ranked)
        widths, width_errors = _measure(self.positions, self._tails, self._errors)
        widths[list(exact_widths)] = list(exact_widths.values())
        width_errors[list(exact_widths)] = 0

        distinct = np.append(True, ~self._closed)
        if self._closed.any():
            widths, width_errors = widths[distinct[1:]], width_errors[distinct[1:]]
            self.positions, self.leaders = self.positions[distinct], self.leaders[distinct]
        np.maximum.accumulate(self.positions, out=self.positions)
        edge_of_group = np.empty(groups, np.int32)
        edge_of_group[self._group_at] = np.cumsum(distinct, dtype=np.int32) - 1
        return edge_of_group[self._group_of], widths, width_errors

    def _sharpen(self, crowded: Any, pairs: Any) -> None:
        """Sorts these groups as double-doubles. Their gaps are then clear, closed or still open."""
        _sharpen_each(crowded, pairs, self.positions, self._tails, self._errors)
        ranked = np.lexsort((self._tails[crowded], self.positions[crowded]))
        self._move(crowded, crowded[ranked])
        # The largest error in a crowd bounds how far any of its members is out of place.
        gaps, apart = crowded[:-1], ~self._open[crowded[:-1]]
        reach = np.maximum.reduceat(self._errors[crowded], np.flatnonzero(np.append(True, apart)))
        widths = np.diff(self.positions[crowded]) + np.diff(self._tails[crowded])
        self._open[gaps] = ~apart & (widths <= 4 * reach[np.cumsum(apart)])
        self._closed[gaps] = _proven(self._open[gaps], pairs[ranked])

    def _open_runs(self) -> Iterator[range]:
        """The runs of groups with open gaps, unless all their gaps are proved to be closed."""
        bounds = np.flatnonzero(np.diff(self._open, prepend=False, append=False)).reshape(-1, 2)
        unproven = np.flatnonzero(self._open & ~self._closed)
        for first, last in bounds[np.unique(np.searchsorted(bounds[:, 1], unproven))].tolist():
            yield range(first, last + 1)

    def _move(self, places: Any, sources: Any) -> None:
        for column in (self.positions, self._tails, self._errors, self.leaders, self._group_at):
            column[places] = column[sources]


@compiled
def _group(
    points: Any, by_position: Any, positions: Any, errors: Any, leaders: Any
) -> tuple[Any, int]:
    """Fills in the groups from index 1. Returns the group of each point, and the next index."""
    group_of, free, batch = np.empty(len(points), np.int32), 1, np.empty(_BATCH, POINT)
    for rank, index in enumerate(by_position):
        if rank % _BATCH == 0:  # in a loop with no branch, many loads from memory wait at once
            for ahead, coming in enumerate(by_position[rank : rank + _BATCH]):
                batch[ahead] = points[coming]
        point, own = batch[rank % _BATCH], free
        for group in range(free - 1, max(0, free - 17), -1):
            if positions[group] != point.position:
                break
            if coincide(points[leaders[group]], point):
                own = group
                break
        group_of[index] = own
        if own == free:
            leaders[own], positions[own], errors[own] = index, point.position, point.error
            free += 1
    return group_of, free


@compiled
def _overlaps(positions: Any, errors: Any) -> Any:
    """For each gap, whether the error of some group spans it, so that the order is in doubt."""
    overlaps, highest, lowest = np.empty(len(errors) - 1, np.bool_), -np.inf, np.inf
    for gap in range(len(overlaps)):
        highest = max(highest, positions[gap] + 4 * errors[gap])
        overlaps[gap] = highest >= positions[gap + 1]
    for gap in range(len(overlaps) - 1, -1, -1):
        lowest = min(lowest, positions[gap + 1] - 4 * errors[gap + 1])
        overlaps[gap] |= lowest <= positions[gap]
    return overlaps


@compiled
def _measure(positions: Any, tails: Any, errors: Any) -> tuple[Any, Any]:
    """The width of each gap and its error, written over the tails and the errors to save memory."""
    for gap in range(len(positions) - 1):
        tails[gap] = (positions[gap + 1] - positions[gap]) + (tails[gap + 1] - tails[gap])
        errors[gap] += errors[gap + 1]
    return tails[:-1], errors[:-1]


@compiled
def _sharpen_each(groups: Any, pairs: Any, positions: Any, tails: Any, errors: Any) -> None:
    for i, group in enumerate(groups):
        tail, errors[group] = sharpened(pairs[i], positions[group], errors[group])
        positions[group], tails[group] = two_sum(positions[group], tail)


@compiled
def _proven(asked: Any, pairs: Any) -> Any:
    """For each i with `asked[i]`, whether pairs i and i + 1 provably cross at one point."""
    for i in range(len(asked)):
        asked[i] = asked[i] and same_crossing(pairs[i], pairs[i + 1])
    return asked
