"""Auctions, two reserves and independent set, on instances worked out by hand and on large ones."""

from decimal import Decimal
from fractions import Fraction as F
from functools import partial
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import theory
from checks.readers import read_instances
from checks.strategies.families import auctions, price_ranges
from theory import InvalidInput, Piecewise, families, log, sqrt
from theory.families import Auction, Graph, TwoItems, auction, independent_set, two_reserves
from theory.numbers.rounding import between
from theory.planar import Planar
from theory.sequences.sloped import by_quadrature

STAR = Graph([3, 2, 2, 2], [(0, 1), (0, 2), (0, 3)])


def test_an_auction_by_hand():
    sale = Auction([Decimal("0.3"), 0.75, F(1, 10)])
    assert auction.utility(sale) == Piecewise([0, F(3, 10), 0.75, 1], [F(3, 10), 0, 0], [0, 1, 0])
    assert list(auction.utility(sale).jumps) == [0.75]
    assert (auction.revenue(sale, 0.75), auction.utility(sale)(0.75)) == (0.75, 0)


def test_irrational_bids():
    sales = [Auction([sqrt(2), 1]), Auction([sqrt(3)])] * 100
    outcome = families.play(sales)
    assert outcome.error and outcome.best[1] == sqrt(2) and outcome.best_total == 200 * sqrt(2)


def test_the_two_reserves_interact():
    utility = two_reserves.utility(TwoItems([(8, 9), (3, 4)]), (0, 10))
    assert [utility((x, y)) for x in (5, 9) for y in (2, 6)] == [5 + 2, 5 + 0, 0 + 4, 0 + 6]
    assert (utility.minimum(), utility.maximum(), utility.lipschitz) == (0, 12, 2)


def test_a_star_by_hand():
    assert independent_set.utility(STAR) == Piecewise([0, log(F(3, 2)) / log(2), 1], [3, 6])


def test_a_tie_at_the_end_of_the_domain_counts_in_its_total():
    outcome = families.play([Graph([4, 2, 2, 2], STAR.edges)])
    assert (outcome.best_total, outcome.end_totals) == (4, (4, 6))
    assert families.play([Auction([2])], domain=(2, 3)).end_totals == (2, 0)


def test_loops_and_repeated_edges_are_dropped():
    assert Graph(STAR.weights, [(1, 0), (0, 1), (2, 2), (2, 0), (0, 3)]) == STAR


@pytest.mark.parametrize("top", [3, 1000])
def test_a_large_graph_against_plain_runs(top):
    random = np.random.default_rng(top)
    graph = Graph(random.integers(1, top + 1, 300), random.integers(0, 300, (900, 2)))
    pieces = independent_set.utility(graph).pieces
    assert len(pieces) > 3
    for piece in pieces[:: len(pieces) // 3]:
        assert independent_set.greedy(graph, between(piece.lo, piece.hi)) == piece.value


def test_the_public_graphs_against_plain_runs(data):
    for graph in read_instances(data / "graphs")[1]:
        for piece in independent_set.utility(graph).pieces[::15]:
            assert independent_set.greedy(graph, between(piece.lo, piece.hi)) == piece.value


@settings(max_examples=60)
@given(st.lists(auctions(), min_size=1, max_size=6), price_ranges())
def test_the_table_of_auctions_is_that_of_their_utilities(sales, domain):
    utilities = [auction.utility(sale, domain) for sale in sales]
    rough = by_quadrature(utilities, table=auction.table(sales, domain))
    sure = theory.play(utilities, exact=True)
    for fact in ("best", "best_total", "end_totals", "scale", "spread", "lipschitz", "slopes"):
        assert getattr(rough, fact) == getattr(sure, fact)
    assert list(rough.jumps.edges) == list(sure.jumps.edges)
    assert np.allclose(rough.history(), sure.history(), rtol=0, atol=rough.error + 1e-15)


@pytest.mark.parametrize("rate", [None, F(1, 1000), 30])
@pytest.mark.parametrize("shape", [(250, 4), (45, 4, 2)])
def test_floats_agree_with_balls_over_many_blocks(shape, rate):
    kind = Auction if len(shape) == 2 else TwoItems
    sales = list(map(kind, np.random.default_rng(0).random(shape)))
    rough, sure = (families.play(sales, rate, exact=exact) for exact in (False, True))
    assert sure.error == 0 < rough.error < 1e-5
    assert abs(rough.expected_regret - float(sure.expected_regret)) < rough.error / 100
    assert (rough.cell, rough.best_total) == (sure.cell, sure.best_total)
    assert rough.guarantee() == sure.guarantee()
    assert np.allclose(rough.history(), sure.history())
    assert rough.landscape()[1].max() == pytest.approx(float(sure.best_total))


def test_floats_take_irrational_edges_rates_and_scales():
    utilities = [Piecewise([0, log(2 + t % 7) / 3, 1], [0, F(t % 3, 5)], [1, 0]) for t in range(30)]
    rough, sure = (
        play(utilities, sqrt(2), log(3))
        for play in (by_quadrature, partial(theory.play, exact=True))
    )
    assert abs(rough.expected_regret - float(sure.expected_regret)) < rough.error
    assert (rough.best, rough.best_total) == (sure.best, sure.best_total)
    assert rough.draw(Random(0)) == sure.draw(Random(0))


def test_a_grid_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("theory.planar.MAX_CELLS", 100)
    sales = list(map(TwoItems, np.random.default_rng(0).random((50, 3, 2))))
    for attempt in (lambda: families.play(sales), lambda: families.play(sales[:9]).draw(Random(0))):
        with pytest.raises(InvalidInput, match="past the limit of 100"):
            attempt()


def test_what_floats_cannot_hold_goes_to_the_exact_layer():
    outcome = families.play([Auction([1, 2]), Auction([3])] * 100, rate=10**6)
    assert outcome.error == 0 and float(outcome.expected_regret) < 2


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: Auction([-1]),
        lambda: Auction([float("nan")]),
        lambda: Auction([Decimal("Infinity")]),
        lambda: Auction(["1"]),
        lambda: Auction([[1, 2]]),
        lambda: TwoItems([(1, 2, 3)]),
        lambda: TwoItems([1, 2]),
        lambda: Graph([1, 1], [(0, 2)]),
        lambda: Graph([1, 1], [(0, 1), (0,)]),
        lambda: Graph([1, 1], [(0, 0.5)]),
        lambda: families.play([]),
        lambda: families.play([STAR, Auction([1])]),
        lambda: theory.play([Piecewise.constant(0), Planar.constant(0)], exact=True),
        lambda: Planar(Piecewise.constant(0), [0, 2], [Piecewise.constant(0)]),
    ],
)
def test_nonsense_is_refused(attempt):
    with pytest.raises(InvalidInput):
        attempt()
