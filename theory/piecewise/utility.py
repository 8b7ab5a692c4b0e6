"""`Utility`: what one round earns, as a piecewise affine function of any number of parameters."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from operator import mul
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from theory.errors import InvalidInput
from theory.numbers import ZERO, Number, Scalar, exact, total
from theory.piecewise.domain import Domain, Point, Sides, sides_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Cell(NamedTuple):
    """The function value + slopes · point on a box, which has a side for each parameter."""

    sides: Sides
    value: Number
    slopes: tuple[Number, ...]

    def join(self, other: Cell) -> Cell:
        """The sum of the two functions, on the product of their boxes."""
        return Cell(self.sides + other.sides, self.value + other.value, self.slopes + other.slopes)

    @property
    def middle(self) -> tuple[Number, ...]:
        return tuple((lo + hi) / 2 for lo, hi in self.sides)

    @property
    def peak(self) -> tuple[Number, ...]:
        """A corner at which the supremum is reached, or approached."""
        return tuple(side[slope > 0] for side, slope in zip(self.sides, self.slopes, strict=True))

    @property
    def supremum(self) -> Number:
        return total(self.value, *map(mul, self.slopes, self.peak))


class Corner(NamedTuple):
    """The function value + slopes · point from this point on, along every axis, and 0 elsewhere."""

    point: tuple[Number, ...]
    value: Number
    slopes: tuple[Number, ...]


class Utility(ABC):
    """An exact function that is affine on each of finitely many cells. It never changes."""

    __slots__ = ("_library_calls",)
    __match_args__: tuple[str, ...]  # the arguments that rebuild it, which is how it is stored
    dimension: int

    @property
    @abstractmethod
    def domain(self) -> Domain: ...

    @abstractmethod
    def __call__(self, point: Point) -> Number: ...

    @abstractmethod
    def __mul__(self, factor: Scalar) -> Self: ...

    @classmethod
    @abstractmethod
    def sum(cls, functions: Sequence[Self]) -> Self:
        """The sum of one or more functions on one domain."""

    @property
    @abstractmethod
    def cells(self) -> list[Cell]: ...

    @abstractmethod
    def corners(self) -> Iterator[Corner]:
        """The corners whose sum this function is."""

    @property
    @abstractmethod
    def lipschitz(self) -> Number:
        """The steepest slope of a cell, in the maximum norm."""

    @abstractmethod
    def best_cell(self) -> Cell:
        """The first cell on which the function reaches, or approaches, its supremum."""

    @abstractmethod
    def minimum(self) -> Number: ...

    @abstractmethod
    def limit(self, cell: Cell) -> Number:
        """The limit at the peak of a cell, from inside. The function is affine on that cell."""

    @abstractmethod
    def section(self, point: Sequence[Number]) -> Utility:
        """Up to a constant, the function of the last parameter with the others as in the point."""

    @property
    def library_calls(self) -> tuple[str, ...]:
        """Of a traced function: the calls, each with its line, whose floats were taken as data."""
        return getattr(self, "_library_calls", ())

    @library_calls.setter
    def library_calls(self, calls: tuple[str, ...]) -> None:
        self._library_calls = calls

    @property
    def is_step(self) -> bool:
        """Whether this is a step function of one parameter, as the weight trees need."""
        return False

    @property
    def baseline(self) -> Number:
        """A constant that is kept out of the integrals of a payoff, and so stays exact."""
        return ZERO

    @property
    def box(self) -> Sides:
        return sides_of(self.domain, self.dimension)

    def maximum(self) -> Number:
        return self.best_cell().supremum

    def plot(self, axes: Axes | None = None, **style: Any) -> Axes:
        """Draws the function on Matplotlib axes, by default the current ones, and returns them."""
        from theory.piecewise.arrays import plot  # NumPy is slow to import

        return plot(self, axes, **style)

    def __rmul__(self, factor: Scalar) -> Self:
        return self * factor

    def __truediv__(self, divisor: Scalar) -> Self:
        return self * (1 / exact(divisor))


def common_domain(functions: Sequence[Utility]) -> Domain:
    if not functions:
        raise InvalidInput("there are no rounds")
    domain, dimension = functions[0].domain, functions[0].dimension
    if any(f.domain != domain or f.dimension != dimension for f in functions):
        raise InvalidInput("the functions have different domains")
    return domain
