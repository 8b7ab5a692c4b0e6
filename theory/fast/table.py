"""The jumps of a whole sequence, put in their exact order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from random import Random
from typing import Any

import numpy as np

from theory.errors import InvalidInput
from theory.fast.accuracy import point_in
from theory.fast.compiling import compiled
from theory.fast.events import SUMMARY
from theory.fast.kernel import Kernel
from theory.fast.ordering import POINT, Ordering
from theory.numbers import Number
from theory.piecewise import Piecewise
from theory.piecewise.domain import END, START, Draw
from theory.piecewise.jumps import Floats, Jumps
from theory.progress import Progress, unreported

# A jump's size, its round, the two items that swap, and where they do.
_COLUMNS: tuple[Any, ...] = (np.float64, np.int32, (np.int32, 2), POINT)


class JumpTable:
    """`sizes` has every jump, by round and then by position, and `summaries` every round.

    `jumps` places them among the distinct edges. `widths` has the pieces between those
    edges, with absolute errors of at most `width_errors`, beside their own rounding.
    """

    def __init__(
        self, kernel: Kernel[Any], instances: Sequence[Any], progress: Progress = unreported
    ) -> None:
        if not len(instances):
            raise InvalidInput("there are no rounds")
        self.instances, self._kernel = instances, kernel
        self.summaries = np.empty(len(instances), SUMMARY)
        self.sizes, round_of, items, points = self._gather(progress)
        order = Ordering(points, self._kernel.ends)
        del points  # most of the memory
        edges = partial(_Edges, instances, self._kernel, round_of, items)
        edge_of, self.widths, self.width_errors = order.settle(edges)
        self.jumps = Jumps(edges(order.leaders), order.positions, order.error, edge_of, round_of)

    def measure(self, piece: int) -> None:
        """Replaces the width of a piece by one that comes from its exact edges."""
        self.widths[piece] = float(self.jumps.edges[piece + 1] - self.jumps.edges[piece])
        self.width_errors[piece] = 0

    def sampler(self, weights: Callable[[], Floats]) -> Callable[[Random], Draw]:
        """Draws from the pieces, in proportion to weights that are computed at the first draw."""
        cumulative, jumps = cache(lambda: weights().cumsum()), self.jumps

        def draw(random: Random) -> Draw:
            target = random.random() * cumulative()[-1]
            piece = int(np.searchsorted(cumulative()[:-1], target, "right"))
            lo, hi = jumps.positions[piece : piece + 2].tolist()
            return point_in(
                lo, hi, jumps.error, random, lambda: (jumps.edges[piece], jumps.edges[piece + 1])
            )

        return draw

    def utility(self, t: int) -> Piecewise:
        """The exact utility function of one round."""
        return self._kernel.utility(self.instances[t])

    def _gather(self, progress: Progress) -> list[Any]:
        """The `_COLUMNS` of all the jumps."""
        columns, rounds, found = [np.empty(0, kind) for kind in _COLUMNS], 0, 0
        for summaries, events in self._kernel.scan(self.instances):
            progress(len(summaries))
            first, rounds = rounds, rounds + len(summaries)
            self.summaries[first:rounds].view(np.uint8)[:] = summaries.view(np.uint8)
            if (needed := found + len(events)) > len(columns[0]):
                # Room for a quarter more than the rounds so far foretell. Unused pages are free.
                room = min(5 * needed * len(self.instances) // (4 * rounds), 64 * needed)
                for index, kind in enumerate(_COLUMNS):
                    earlier, columns[index] = columns[index][:found], np.empty(room, kind)
                    columns[index][:found] = earlier
            _store(events, first, *(column[found:needed] for column in columns))
            found = needed
        return [column[:found] for column in columns]


class _Edges(Sequence[Number]):
    """Exact edges, each worked out from the event that stands for it when it is first asked for."""

    def __init__(
        self, instances: Sequence[Any], kernel: Kernel[Any], round_of: Any, items: Any,
        leaders: Any,
    ) -> None:  # fmt: skip
        def edge(index: int) -> Number:
            if (jump := int(leaders[index])) in (START, END):
                return kernel.domain[jump == END]
            return kernel.moment(instances[int(round_of[jump])], *items[jump].tolist())

        self._edge, self._length = cache(edge), len(leaders)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        return self._edge(int(index))


@compiled
def _store(events: Any, first: int, sizes: Any, round_of: Any, items: Any, points: Any) -> None:
    for i, event in enumerate(events):
        sizes[i], round_of[i] = event.jump, first + event.round
        items[i] = event.small, event.large
        points[i].position, points[i].error = event.position, event.error
        for index in range(4):
            points[i].pair[index] = event.pair[index]
