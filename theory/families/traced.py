"""A user's own function `(instance, rho) -> utility` as a family."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import theory  # which imports the tracer when it is first used
from theory.families.family import Family
from theory.numbers import Number
from theory.piecewise import Domain, Piece, Utility
from theory.piecewise.domain import Point, sides_of

_T = TypeVar("_T")


class TracedFamily(Family[Any]):
    name, instance = "traced", object

    def __init__(self, function: Callable[[Any, Any], Any], dimension: int = 1) -> None:
        self.function, self.title = function, getattr(function, "__name__", "a function")
        self.dimension = dimension

    def run(self, instance: Any, rho: Point) -> Number:
        return self.apply(theory.tracing.run_at, instance, rho)

    def utility(self, instance: Any, domain: Domain) -> Utility:
        return self.apply(theory.tracing.trace, instance, sides_of(domain, self.dimension))

    def cell(self, instance: Any, rho: Number, domain: Domain) -> Piece | None:
        if self.dimension > 1:
            return None
        return cast(Piece, self.apply(theory.tracing.trace_cell, instance, rho, domain))

    def apply(self, tracer: Callable[..., _T], *arguments: Any) -> _T:
        """Every call of the user's function passes through here."""
        return tracer(self.function, *arguments)
