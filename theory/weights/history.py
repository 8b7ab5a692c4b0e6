"""The rounds that a learner with full information has seen."""

from typing import Any

from theory.fast.events import Records, describe
from theory.fast.kernel import Kernel, Summary
from theory.numbers import Number
from theory.piecewise import Domain, Utility


class History:
    """A round is kept as its instance if `kernels` has one for its type, and else as its utility.

    `learned` counts the rounds that the weights have taken in. At most one more is waiting.
    """

    def __init__(self, domain: Domain, kernels: dict[type, Kernel[Any] | None]) -> None:
        self.domain, self._kernels, self.learned = domain, kernels, 0
        self.rounds: list[Any] = []

    def utility(self, t: int) -> Utility:
        kernel = self._kernels.get(type(round := self.rounds[t]))
        return kernel.utility(round) if kernel else round

    def jumps(self, t: int) -> tuple[Summary, Records, int]:
        """As `Kernel.jumps`. Raises OverflowError if floats cannot describe the round."""
        if kernel := self._kernels.get(type(round := self.rounds[t])):
            return kernel.jumps(round, t)
        if not round.is_step:
            raise OverflowError("the float tree holds step functions only")
        summary, events = describe(round, t)
        return summary, events, len(events)

    def edge(self, t: int, small: int, large: int) -> Number:
        kernel = self._kernels.get(type(round := self.rounds[t]))
        return kernel.moment(round, small, large) if kernel else round.edges[large]
