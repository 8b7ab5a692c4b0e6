"""Strategies for auctions and graphs, full of ties, and for the domains they are tuned over."""

from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

from checks.strategies.numbers import rationals
from theory.families import Auction, Graph, TwoItems

_BIDS = st.integers(0, 8).map(lambda n: Fraction(n, 8)) | rationals(0, 1)
_MISSES = (0, 0, 0, Fraction(1, 2**45), -Fraction(1, 2**60), Fraction(1, 2**100))


def auctions(*, max_bidders: int = 4) -> st.SearchStrategy[Auction]:
    """Bids in [0, 1]. There may be none, and they often tie with each other or with an end."""
    return st.lists(_BIDS, max_size=max_bidders).map(Auction)


def two_item_sales(*, max_bidders: int = 4) -> st.SearchStrategy[TwoItems]:
    return st.lists(st.tuples(_BIDS, _BIDS), max_size=max_bidders).map(TwoItems)


def price_ranges() -> st.SearchStrategy[tuple[Fraction, Fraction]]:
    """[0, 1], and ranges that cut bids off, end on one, or reach below zero."""
    ends = st.tuples(st.integers(-1, 6), st.integers(1, 9))
    others = ends.map(lambda n: (Fraction(n[0], 8), Fraction(n[0] + n[1], 8)))
    return st.just((Fraction(0), Fraction(1))) | others


@st.composite
def graphs(draw: st.DrawFn, *, max_vertices: int = 10) -> Graph:
    """Seeded graphs with uneven degrees, whose critical values often lie in (0, 1).

    Weights are small, with zeros and ties; or near a power of 1 + degree, so that many edges turn
    at one point, or miss it by as little as 2^−100.
    """
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    size, density = draw(st.integers(1, max_vertices)), draw(st.integers(1, 4))
    pull = random.random(size) * density / 2
    edges = np.argwhere(np.triu(random.random((size, size)) < np.outer(pull, pull), 1))
    degrees = np.bincount(edges.ravel(), minlength=size)
    kind = draw(st.sampled_from(["small", "spread", "level", "proportional"]))
    if kind in ("small", "spread"):
        weights = random.integers(*((0, 5) if kind == "small" else (50, 100)), size).tolist()
    else:
        exact = (1 + degrees) ** (kind == "proportional")
        weights = [int(x) * (1 + _MISSES[random.integers(len(_MISSES))]) for x in exact]
    return Graph(weights, edges)
