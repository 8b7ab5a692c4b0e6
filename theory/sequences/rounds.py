"""`Rounds`: instances of one family on one domain, and their utilities on the quicker layer."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from theory.errors import InvalidInput
from theory.families.family import Family, on_line
from theory.families.negated import Negated
from theory.families.registry import family_of
from theory.numbers import Number, total
from theory.piecewise import Piece, Piecewise, Utility
from theory.piecewise.domain import Point, as_domain
from theory.progress import Progress, unreported

if TYPE_CHECKING:
    from theory.fast.kernel import Kernel
    from theory.fast.table import JumpTable
    from theory.piecewise.jumps import Jumps


class Rounds:
    """The arguments are those of `play`. What is found is kept, and reported to `progress`.

    The utilities are `sign` times what the algorithm returns.
    """

    def __init__(
        self,
        instances: Sequence[Any],
        domain: Sequence[Any] | None = None,
        *,
        family: Family[Any] | None = None,
        minimise: bool = False,
        exact: bool = False,
        compiled: bool = False,
        progress: Progress = unreported,
    ) -> None:
        if not len(instances):
            raise InvalidInput("there are no rounds")
        family = family or family_of(instances[0])
        self.family, self.sign = (Negated(family), -1) if minimise else (family, 1)
        kinds = set(map(type, instances)) if isinstance(instances, list | tuple) else set()
        if not all(issubclass(kind, family.instance) for kind in kinds):
            raise InvalidInput(f"every round must be a {family.instance.__name__}, as the first is")
        self.instances, self.exact, self.compiled = instances, exact, compiled
        self.domain = family.domain(instances) if domain is None else as_domain(domain)
        self.progress = progress
        self.seconds = 0.0  # what it took to find the utilities, or the table of jumps

    def __len__(self) -> int:
        return len(self.instances)

    @cached_property
    def kernel(self) -> Kernel[Any] | None:
        """The family's compiled code, if it is to be used. Short work never waits for it."""
        wanted = not self.exact and (
            self.compiled or self.family.is_worth_compiling(self.instances)
        )
        return self.family.kernel(self.domain) if wanted else None

    def each_utility(self) -> Iterator[Utility]:
        """The exact utilities, one at a time. None is kept."""
        kernel, family = self.kernel, self.family
        for t, instance in enumerate(self.instances, 1):
            try:
                yield kernel.utility(instance) if kernel else family.utility(instance, self.domain)
            except InvalidInput as error:
                raise InvalidInput(f"{error} (on instance {t})") from error
            self.progress(1)

    @cached_property
    def utilities(self) -> list[Utility]:
        start = time.perf_counter()
        found = list(self.each_utility())
        self.seconds = time.perf_counter() - start
        return found

    @cached_property
    def lines(self) -> list[Piecewise]:
        """The utilities, for work that takes one parameter."""
        return list(map(on_line, self.utilities))

    @cached_property
    def table(self) -> JumpTable | None:
        """All the jumps in floats, if there is a kernel and floats can hold them."""
        if self.kernel:
            from theory.fast.table import JumpTable

            with suppress(OverflowError):
                start = time.perf_counter()
                table = JumpTable(self.kernel, self.instances, self.progress)
                self.seconds = time.perf_counter() - start
                return table
        return None

    @property
    def jumps(self) -> Jumps:
        """Where utilities of one parameter jump. Its counts are exact."""
        from theory.piecewise.jumps import Jumps  # NumPy is slow to import

        return self.table.jumps if self.table else Jumps.of(self.lines)

    def total_at(self, rho: Point) -> Number | None:
        """The total of plain runs at one parameter, or None if the algorithm fails there."""
        with suppress(InvalidInput):
            return total(*(self.family.run(each, rho) for each in self.instances))
        return None

    def cell(self, t: int, rho: Number) -> Piece:
        """What one run in round t reveals."""
        return self.family.cell(self.instances[t], rho, self.domain) or self.lines[t].piece_at(rho)

    def count_cells(self) -> int:
        """The number of cells of all the rounds together."""
        if self.table:
            return int(self.table.summaries["cells"].sum())
        return sum(1 for t in range(len(self)) for _ in self._cells(t))

    def _cells(self, t: int) -> Iterator[Piece]:
        if cells := self.family.cells(self.instances[t], self.domain):
            yield from cells
            return
        edge, end = self.domain
        while edge < end:
            yield (piece := self.cell(t, edge))
            edge = piece.hi
