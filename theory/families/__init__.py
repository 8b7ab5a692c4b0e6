"""Algorithm families besides greedy knapsack, and one way to play any of them.

Each module has a class of instances, a plain run of the algorithm, and its exact `utility`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from theory.errors import InvalidInput
from theory.families import auction, independent_set, two_reserves
from theory.families.auction import Auction
from theory.families.independent_set import Graph
from theory.families.two_reserves import TwoItems
from theory.numbers import Number, Scalar, total
from theory.piecewise import UNIT_INTERVAL, Interval, interval

if TYPE_CHECKING:
    from theory.piecewise.table import PieceTable
    from theory.sequences.hindsight import Hindsight

__all__ = ["FAMILIES", "Auction", "Family", "Graph", "TwoItems", "family_of", "play"]


class Family(NamedTuple):
    title: str
    instance: type
    run: Callable[[Any, Any], Number]  # the algorithm itself, at one parameter
    utility: Callable[..., Any]  # of an instance and a domain
    domain: Callable[[Iterable[Any]], Interval]  # the default for some instances
    priced: bool = False  # parameters are reserves, and a piece's right end earns its limit there
    dimension: int = 1
    lattice: Callable[[Any, Interval], PieceTable] | None = None  # all the utilities at once

    def play(
        self,
        instances: Sequence[Any],
        domain: Interval,
        rate: Scalar | None,
        scale: Scalar | None,
        *,
        exact: bool = False,
        progress: Callable[[int], object] = int,
        playing: Callable[[int], object] = int,
    ) -> Hindsight:
        """Finding utilities is reported to `progress`, and learning from them to `playing`."""
        from theory import sequences
        from theory.piecewise.table import Mapped

        utilities: Sequence[Any] = Mapped(partial(self.utility, domain=domain), instances)
        lattice = self.lattice(instances, domain) if self.lattice else None
        if lattice is None:
            utilities = sequences.gathered(utilities, progress)
        outcome = sequences.play(
            utilities, rate, scale, exact=exact, progress=playing, lattice=lattice
        )
        return self._with_true_ends(outcome, instances)

    def _with_true_ends(self, outcome: Hindsight, instances: Sequence[Any]) -> Hindsight:
        """A tie at the very end of the domain has no piece of its own, so it takes a real run."""
        (lo, hi), ends = outcome.jumps.box[0], list(outcome.end_totals)
        if not self.priced:
            ends[1] = total(*(self.run(instance, hi) for instance in instances))
        elif lo > 0:
            corner = lo if self.dimension == 1 else (lo, lo)
            ends[0] = total(*(self.run(instance, corner) for instance in instances))
        return replace(outcome, end_totals=(ends[0], ends[1]))


FAMILIES = {
    "auction": Family(
        "second-price auctions with a reserve",
        Auction, auction.revenue, auction.utility, auction.prices,
        priced=True, lattice=auction.lattice,
    ),
    "two-reserves": Family(
        "two auctions in sequence, each with a reserve",
        TwoItems, two_reserves.revenue, two_reserves.utility, auction.prices,
        priced=True, dimension=2,
    ),
    "independent-set": Family(
        "greedy independent set",
        Graph, independent_set.weight_at, independent_set.utility, lambda _: UNIT_INTERVAL,
    ),
}  # fmt: skip


def family_of(instances: Sequence[Any]) -> Family:
    for family in FAMILIES.values():
        if instances and all(isinstance(instance, family.instance) for instance in instances):
            return family
    raise InvalidInput("the rounds must be one or more of one kind: Auction, TwoItems or Graph")


def play(
    instances: Sequence[Any],
    rate: Scalar | None = None,
    scale: Scalar | None = None,
    domain: Sequence[Scalar] | None = None,
    *,
    exact: bool = False,
) -> Hindsight:
    """Plays exponential weights on instances of one family, and sets the result beside hindsight.

    Prices range from 0 to the highest bid unless a domain is given, and exponents over [0, 1].
    """
    family = family_of(instances)
    ends = family.domain(instances) if domain is None else interval(domain)
    return family.play(instances, ends, rate, scale, exact=exact)
