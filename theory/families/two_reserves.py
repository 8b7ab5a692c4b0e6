"""Two items, sold one after the other by second-price auctions with the reserves x and y.

Each bidder wants one item, so whoever wins the first leaves before the second. The first reserve
therefore decides who bids for the second item, and the revenue is not a sum of a function of x and
a function of y. Of bidders who tie for the first item, the one who bids least for the second wins,
so their order never matters. A bid equal to its reserve wins, as in `auction`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from theory.errors import InvalidInput
from theory.families import auction
from theory.families.amounts import amounts
from theory.numbers import Number, Scalar, exact
from theory.piecewise import UNIT_INTERVAL, interval
from theory.planar import Planar


class TwoItems:
    """For each bidder, her bid for the first item and her bid for the second."""

    __match_args__ = ("bids",)

    def __init__(self, bids: Iterable[Iterable[Scalar]]) -> None:
        pairs = [amounts(pair, "bid") for pair in bids]
        if any(len(pair) != 2 for pair in pairs):
            raise InvalidInput("each bidder needs two bids, one for each item")
        self.bids = tuple((exact(first), exact(second)) for first, second in pairs)

    @property
    def highest(self) -> Any:
        return max(map(max, self.bids), default=0)

    def __eq__(self, other: object) -> bool:
        return self.bids == other.bids if isinstance(other, TwoItems) else NotImplemented

    def __repr__(self) -> str:
        return f"TwoItems(bids=[{', '.join(f'({a}, {b})' for a, b in self.bids)}])"


def revenue(sale: TwoItems, reserves: Sequence[Scalar]) -> Number:
    """One run of the two auctions. A bid of zero is no bid."""
    x, y = map(exact, reserves)
    bidders = _by_first_bid(sale)
    earned = auction.revenue(auction.Auction(first for first, _ in bidders), x)
    if bidders and bidders[-1][0] >= x and bidders[-1][0]:
        bidders.pop()
    return earned + auction.revenue(auction.Auction(second for _, second in bidders), y)


def utility(sale: TwoItems, domain: Sequence[Scalar] = UNIT_INTERVAL) -> Planar:
    """The revenue as a function of the two reserves, which both range over the domain."""
    lo, hi = ends = interval(domain)
    bidders = _by_first_bid(sale)
    firsts, seconds = [first for first, _ in bidders], [second for _, second in bidders]
    first = auction.revenues(firsts, ends)
    sold, unsold = auction.revenues(seconds[:-1], ends), auction.revenues(seconds, ends)
    top = firsts[-1] if firsts else 0
    if not top or top <= lo:
        return Planar(first, ends, [unsold])
    return Planar(first, (lo, top, hi), [sold, unsold]) if top < hi else Planar(first, ends, [sold])


def _by_first_bid(sale: TwoItems) -> list[tuple[Number, Number]]:
    """The bidders, with the one who would win the first item last."""
    return sorted(sale.bids, key=lambda bids: (bids[0], -bids[1]))


class TwoReserves(auction.Priced[TwoItems]):
    name, title = "two-reserves", "two auctions in sequence, each with a reserve"
    instance, dimension = TwoItems, 2
    run, utility = staticmethod(revenue), staticmethod(utility)


FAMILY = TwoReserves()
