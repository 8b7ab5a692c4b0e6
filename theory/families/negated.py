"""A family whose algorithm returns a cost, as one whose utility is minus that cost."""

from collections.abc import Sequence
from typing import Any

from theory.families.family import Family
from theory.numbers import Number
from theory.piecewise import Domain, Piece, Utility
from theory.piecewise.domain import Point


class Negated(Family[Any]):
    def __init__(self, costs: Family[Any]) -> None:
        self.name, self.title, self.instance = costs.name, costs.title, costs.instance
        self.dimension, self.priced, self._costs = costs.dimension, costs.priced, costs

    def run(self, instance: Any, rho: Point) -> Number:
        return -self._costs.run(instance, rho)

    def utility(self, instance: Any, domain: Domain) -> Utility:
        return self._costs.utility(instance, domain) * -1

    def domain(self, instances: Sequence[Any]) -> Domain:
        return self._costs.domain(instances)

    def tied_ends(self, domain: Domain) -> Sequence[int]:
        return self._costs.tied_ends(domain)

    def cell(self, instance: Any, rho: Number, domain: Domain) -> Piece | None:
        cell = self._costs.cell(instance, rho, domain)
        return cell and cell._replace(value=-cell.value, slope=-cell.slope)
