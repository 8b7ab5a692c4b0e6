"""Second-price auctions with a reserve price ρ.

The highest bidder wins if she bids at least the reserve, and pays the larger of the reserve and the
second bid. Pieces are half-open, so at a reserve equal to the top bid `utility` has the value just
above it, which is 0, and `revenue` the value just below. They agree everywhere else. So a supremum
that the utility approaches at the right end of a piece is earned by the reserve at that end.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain
from typing import TYPE_CHECKING, Any

from theory.families.amounts import amounts
from theory.families.family import Family, Instance
from theory.numbers import ONE, ZERO, Number, Scalar, exact
from theory.piecewise import UNIT_INTERVAL, Domain, Interval, Piecewise, interval

if TYPE_CHECKING:
    from theory.piecewise.table import PieceTable


class Auction:
    """One bid for each bidder. `bids` are exact; `given` has them as they came."""

    __match_args__ = ("bids",)
    __slots__ = ("given",)

    def __init__(self, bids: Iterable[Scalar]) -> None:
        self.given = amounts(bids, "bid")

    @property
    def bids(self) -> tuple[Number, ...]:
        return tuple(map(exact, self.given))

    @property
    def highest(self) -> Any:
        return max(self.given, default=0)

    def __eq__(self, other: object) -> bool:
        return self.bids == other.bids if isinstance(other, Auction) else NotImplemented

    def __repr__(self) -> str:
        return f"Auction(bids=[{', '.join(map(str, self.given))}])"


def revenue(auction: Auction, reserve: Scalar) -> Number:
    """One run of the auction."""
    reserve = exact(reserve)
    standing = sorted(bid for bid in auction.bids if bid >= reserve)
    return max(ZERO, reserve, *standing[-2:-1]) if standing else ZERO


def utility(auction: Auction, domain: Sequence[Scalar] = UNIT_INTERVAL) -> Piecewise:
    """The revenue as a function of the reserve: the second bid, then the reserve, then nothing."""
    return revenues(auction.given, interval(domain))


def revenues(bids: Iterable[Any], domain: Interval) -> Piecewise:
    """`utility`, for bids and a domain that are known to be sound."""
    second, top = sorted([0, 0, *bids])[-2:]
    lo, hi = domain
    if not top:
        return Piecewise.constant(0, domain)
    alone, second, top = second < top, exact(second), exact(top)
    if alone and lo < second and top < hi:
        return Piecewise.unchecked((lo, second, top, hi), (second, ZERO, ZERO), (ZERO, ONE, ZERO))
    whole = [(lo, second, second, ZERO), (second, top, ZERO, ONE), (top, hi, ZERO, ZERO)]
    kept = [(max(a, lo), *line) for a, b, *line in whole if max(a, lo) < min(b, hi)]
    starts, values, slopes = zip(*kept, strict=True)
    return Piecewise([*starts, hi], values, slopes)


def table(auctions: Sequence[Auction], domain: Interval) -> PieceTable:
    """The utilities of many auctions, without making each."""
    import numpy as np  # a few auctions do without the import

    from theory.piecewise.table import PieceTable, wholes

    tops = chain.from_iterable(
        sorted(a.given)[-2:] if len(a.given) > 1 else [0, a.highest] for a in auctions
    )
    ends = [
        int(end) if isinstance(end, Fraction) and end.denominator == 1 else end for end in domain
    ]
    numbers, unit = wholes([*ends, *tops])
    lo, hi, second, top = numbers[:1], numbers[1:2], numbers[2::2], numbers[3::2]
    zeros = np.zeros(len(top), numbers.dtype)
    starts = np.clip(np.column_stack([zeros + lo, second, top, zeros + hi]), lo, hi)
    kept = starts[:, :-1] < starts[:, 1:]
    values, slopes = (
        np.column_stack([second, zeros, zeros]),
        np.column_stack([zeros, zeros + 1, zeros]),
    )
    edges = np.append(starts[:, :-1][kept], hi)
    return PieceTable(kept.sum(axis=1), (edges, unit), (values[kept], unit), (slopes[kept], 1))


class Priced(Family[Instance]):
    """A family whose parameters are reserves. Its instances know their `highest` bid."""

    priced = True

    def domain(self, instances: Sequence[Any]) -> Domain:
        """From 0 to the highest bid, above which nothing sells."""
        return ZERO, exact(max((instance.highest for instance in instances), default=0)) or ONE

    def tied_ends(self, domain: Domain) -> Sequence[int]:
        return (0,) if domain[0] > 0 else ()


class SecondPrice(Priced[Auction]):
    name, title, instance = "auction", "second-price auctions with a reserve", Auction
    run, utility, table = staticmethod(revenue), staticmethod(utility), staticmethod(table)


FAMILY = SecondPrice()
