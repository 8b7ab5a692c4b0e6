"""`Kernel`: the compiled code of a family whose utilities are step functions of one parameter."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar

from theory.fast.events import Records
from theory.numbers import Number
from theory.piecewise import Interval, Piecewise

Instance = TypeVar("Instance", contravariant=True)
Summary = tuple[float, ...]  # the fields of `SUMMARY`


class Kernel(Protocol[Instance]):
    """Works on one domain. An event names its edge by two indices, `small` and `large`."""

    domain: Interval
    ends: tuple[float, float, float, float]  # each end of the domain as a float, and its error

    def utility(self, instance: Instance) -> Piecewise:
        """The exact utility function."""

    def moment(self, instance: Instance, small: int, large: int) -> Number:
        """The exact edge of an event."""

    def jumps(self, instance: Instance, t: int) -> tuple[Summary, Records]:
        """Round t's summary and its JUMP events."""

    def condense(
        self, instance: Instance, steps: Records, start: int, most: int
    ) -> tuple[float, int] | None:
        """Writes the round as at most so many `STEP`s from `start` on, if floats hold it exactly.

        Returns its first level, and the end of its steps.
        """

    def scan(self, instances: Sequence[Instance]) -> Iterator[tuple[Records, Records]]:
        """The summaries and JUMP events of a whole sequence, one chunk of rounds at a time."""

    def run(
        self, instance: Instance, rho: float, edges: Records
    ) -> tuple[float, bool, dict[int, Number]]:
        """The utility at ρ or NaN, and whether the two events `edges` now hold its cell.

        Last come the exact edges, by side, that those events cannot describe.
        """

    def loops(
        self, instances: Sequence[Instance]
    ) -> Iterator[tuple[int, Callable[..., tuple[int, int, float, float]]]]:
        """For each chunk of rounds, its length and its compiled loop for `Exp3Set.run_loop`."""
