"""The rounds that a learner with full information has seen."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

import numpy as np

from theory.fast.events import EVENT, Records, describe
from theory.fast.kernel import Kernel
from theory.fast.steps import STEP, exact_crossing, unpack
from theory.numbers import Number
from theory.piecewise import Domain, Piecewise, Utility

ROUND = np.dtype([("first", "<f8"), ("stop", "<u4")])  # its first level, and the end of its steps
_MOST_STEPS = 256  # of a round that is condensed


class History:
    """A round is kept as its steps if its family's kernel can condense it to those. Otherwise
    `whole` has it: as its instance if `kernels` has one for its type, and else as its utility.

    `learned` counts the rounds that the weights have taken in. Any others are waiting.
    """

    def __init__(self, domain: Domain, kernels: dict[type, Kernel[Any] | None]) -> None:
        self.domain, self._kernels, self.learned = domain, kernels, 0
        self.whole: dict[int, Any] = {}
        self.rounds, self.steps = np.zeros(64, ROUND), np.zeros(2 * _MOST_STEPS, STEP)
        self.events = np.zeros(_MOST_STEPS, EVENT)
        self._count = self._used = 0

    def __len__(self) -> int:
        return self._count

    def append(self, round: Any) -> None:
        if self._count == len(self.rounds):
            self.rounds.resize(9 * self._count // 8 + 64, refcheck=False)
        if self._used + _MOST_STEPS > len(self.steps):
            self.steps.resize(9 * self._used // 8 + 2 * _MOST_STEPS, refcheck=False)
        kernel = self._kernels.get(type(round))
        found = kernel and kernel.condense(round, self.steps, self._used, _MOST_STEPS)
        first, self._used = found or (0.0, self._used)
        if not found:
            self.whole[self._count] = round
        self.rounds[self._count] = first, self._used
        self._count += 1

    def pop(self) -> None:
        self._count -= 1
        self._used = self._span(self._count)[1]
        self.whole.pop(self._count, None)

    def utility(self, t: int) -> Utility:
        """Exact, but for a constant: the first level of a condensed round is a float."""
        if (round := self.whole.get(t)) is not None:
            kernel = self._kernels.get(type(round))
            return kernel.utility(round) if kernel else round
        first, start, stop = self._span(t)
        steps = self.steps[start:stop].tolist()
        edges = (exact_crossing(pair) for pair, _, _ in steps)
        jumps = (Fraction(jump) + Fraction(rest) for _, jump, rest in steps)
        levels = accumulate(jumps, initial=Fraction(first))
        return Piecewise([self.domain[0], *edges, self.domain[1]], levels)

    def jumps(self, t: int) -> tuple[tuple[float, float, float, float], Records, int]:
        """The first level, the lowest and the highest as measured from it, and the error of any
        one; a buffer that starts with the round's events; and their number.

        Raises OverflowError if floats cannot describe the round.
        """
        if (round := self.whole.get(t)) is None:
            first, start, stop = self._span(t)
            figures = (
                unpack(self.steps, start, stop, t, self.events) if start < stop else (0.0,) * 3
            )
            return (first, *figures), self.events, stop - start
        if kernel := self._kernels.get(type(round)):
            summary, events = kernel.jumps(round, t)
        elif round.is_step:
            summary, events = describe(round, t)
        else:
            raise OverflowError("the float tree holds step functions only")
        levels = [0.0, *accumulate(events["jump"].tolist())]
        return (summary[0], min(levels), max(levels), summary[4]), events, len(events)

    def edge(self, t: int, small: int, large: int) -> Number:
        if (round := self.whole.get(t)) is None:
            return exact_crossing(self.steps["pair"][self._span(t)[1] + large].tolist())
        kernel = self._kernels.get(type(round))
        return kernel.moment(round, small, large) if kernel else round.edges[large]

    def saved(self) -> list[Any]:
        arrays = self.rounds[: self._count], self.steps[: self._used]
        return [*(array.tobytes() for array in arrays), list(self.whole.items())]

    def restore(self, saved: Sequence[Any]) -> None:
        """Makes the rounds that were `saved` wait to be learned."""
        rounds, steps, whole = saved
        self.rounds = np.frombuffer(rounds, ROUND).copy()
        self.steps, self.whole = np.frombuffer(steps, STEP).copy(), dict(whole)
        self._count, self._used = len(self.rounds), len(self.steps)
        counts = np.diff(self.rounds["stop"].astype(np.int64), prepend=0)
        if counts.sum() != self._used or not ((counts >= 0) & (counts <= _MOST_STEPS)).all():
            raise ValueError("the rounds do not fit their steps")

    def _span(self, t: int) -> tuple[float, int, int]:
        first, stop = self.rounds.item(t)
        return first, self.rounds.item(t - 1)[1] if t else 0, stop
