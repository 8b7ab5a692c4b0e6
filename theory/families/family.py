"""`Family`: all that the learners and the commands know of an algorithm with parameters."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from theory.errors import InvalidInput
from theory.numbers import Number
from theory.piecewise import UNIT_INTERVAL, Domain, Piece, Piecewise, Utility, common_domain
from theory.piecewise.domain import Point

if TYPE_CHECKING:
    from theory.fast.kernel import Kernel
    from theory.piecewise.table import PieceTable

Instance = TypeVar("Instance")


class Family(ABC, Generic[Instance]):
    """A family needs `run` and `utility`. The other methods are optional."""

    name: str  # as `--family` takes it
    title: str  # as the commands print it
    instance: type[Instance]  # a dataclass, or any class with `__match_args__`
    dimension = 1  # the number of parameters
    priced = False  # parameters are reserves, so a piece's right end earns its limit there
    stopping: Family[Instance] | None = None  # the variant that stops at the first misfit

    @abstractmethod
    def run(self, instance: Instance, rho: Point, /) -> Number:
        """What the algorithm earns at one parameter."""

    @abstractmethod
    def utility(self, instance: Instance, domain: Domain, /) -> Utility:
        """What it earns at every parameter, exactly."""

    @property
    def fields(self) -> tuple[str, ...]:
        """The names of an instance's arguments, which are also its keys in JSON."""
        return getattr(self.instance, "__match_args__", ())

    def domain(self, instances: Sequence[Instance]) -> Domain:
        """The default domain for these instances."""
        return UNIT_INTERVAL

    def tied_ends(self, domain: Domain) -> Sequence[int]:
        """The ends (0 lower, 1 upper) at which a tie may make `run` differ from `utility`."""
        return 0, 1

    def cell(self, instance: Instance, rho: Number, domain: Domain) -> Piece | None:
        """What one run reveals, if that takes less work than the whole utility.

        Every parameter in a cell must lead to that same cell.
        """
        return None

    def cells(self, instance: Instance, domain: Domain) -> list[Piece] | None:
        """All the cells in order, if they are found sooner together."""
        return None

    def parts(self, instance: Instance) -> Sequence[Any]:
        """The arguments that rebuild an instance, for a learner's state."""
        return [getattr(instance, name) for name in self.fields]

    def table(self, instances: Sequence[Instance], domain: Domain, /) -> PieceTable | None:
        """The pieces of all the instances, if they are found sooner together."""
        return None

    def kernel(self, domain: Domain) -> Kernel[Instance] | None:
        """The family's compiled code, if it has any."""
        return None

    def is_worth_compiling(self, instances: Sequence[Instance]) -> bool:
        """Whether the kernel would save more time on these instances than it takes to load."""
        return False


class Given(Family[Utility]):
    """Rounds that are their own utility functions."""

    name, title, instance = "given", "given utilities", Utility

    def __init__(self, dimension: int) -> None:
        self.dimension = dimension

    def run(self, instance: Utility, rho: Point) -> Number:
        return instance(rho)

    def utility(self, instance: Utility, domain: Domain) -> Utility:
        if instance.domain != domain or instance.dimension != self.dimension:
            raise InvalidInput("the functions have different domains")
        return instance

    def domain(self, instances: Sequence[Utility]) -> Domain:
        return common_domain(instances)

    def tied_ends(self, domain: Domain) -> Sequence[int]:
        return ()


def on_line(utility: Utility) -> Piecewise:
    if not isinstance(utility, Piecewise):
        raise InvalidInput(f"this takes one parameter, and the rounds have {utility.dimension}")
    return utility
