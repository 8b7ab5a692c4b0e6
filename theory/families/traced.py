"""A user's own function `(instance, rho) -> utility` as a family."""

from collections.abc import Callable
from typing import Any, TypeVar

import theory  # which imports the tracer when it is first used
from theory.families.family import Family
from theory.numbers import Number
from theory.piecewise import Domain, Piece, Utility
from theory.piecewise.domain import Point

_T = TypeVar("_T")


class TracedFamily(Family[Any]):
    name, instance = "traced", object

    def __init__(self, function: Callable[[Any, Any], Any]) -> None:
        self.function, self.title = function, getattr(function, "__name__", "a function")

    def run(self, instance: Any, rho: Point) -> Number:
        return self.apply(theory.tracing.run_at, instance, rho)

    def utility(self, instance: Any, domain: Domain) -> Utility:
        return self.apply(theory.tracing.trace, instance, domain)

    def cell(self, instance: Any, rho: Number, domain: Domain) -> Piece:
        return self.apply(theory.tracing.trace_cell, instance, rho, domain)

    def apply(self, tracer: Callable[..., _T], *arguments: Any) -> _T:
        """Every call of the user's function passes through here."""
        return tracer(self.function, *arguments)
