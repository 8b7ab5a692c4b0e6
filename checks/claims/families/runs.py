"""Each family's utility function against plain runs of its algorithm."""

from fractions import Fraction
from itertools import pairwise, product

from checks import Outcome, all_of, claim, equal
from checks.claims.differential.exact import PLACE
from checks.strategies.families import auctions, graphs, price_ranges, two_item_sales
from checks.strategies.rounds import domains
from theory.families import Auction, Graph, TwoItems, auction, independent_set, two_reserves
from theory.numbers import Number
from theory.piecewise import Interval, Piecewise

_BELOW = Fraction(1, 2**80)  # less than any two generated bids differ by


def _reserves(bids: list[Number], domain: Interval) -> list[tuple[Number, Number]]:
    """Reserves at each bid and between bids, each with a point of the piece that describes it."""
    lo, hi = domain
    edges = [lo, *sorted(bid for bid in {Fraction(0), *bids} if lo < bid < hi), hi]
    between = [(2 * a + b) / 3 for a, b in pairwise(edges)]
    return [(x, x) for x in between] + [(x, x - _BELOW) for x in edges[1:]]


@claim(
    "families.auction",
    {"sale": auctions(), "domain": price_ranges()},
    cases=(60, 300, 5000),
    latex=r"u(\rho) = \max(\rho, b_{(2)}) \cdot \mathbf{1}[\rho \le b_{(1)}]",
    place=PLACE,
    finding="extension",
)
def auction_runs(sale: Auction, domain: Interval) -> Outcome:
    """An auction's utility is the revenue of a plain run. A reserve equal to a bid earns the limit
    of the utility from the left.
    """
    utility = auction.utility(sale, domain)
    return all_of(
        equal(utility, Piecewise(utility.edges, utility.values, utility.slopes), "normal form"),
        (
            equal(utility.piece_at(near).at(x), auction.revenue(sale, x), "revenue", reserve=x)
            for x, near in _reserves(list(sale.bids), domain)
        ),
    )


@claim(
    "families.two-reserves",
    {"sale": two_item_sales(max_bidders=3), "domain": price_ranges()},
    cases=(40, 200, 5000),
    latex=r"u(x, y) = \mathrm{rev}_1(x) + \mathrm{rev}_2(y \mid \text{the bidders left by } x)",
    place=PLACE,
    finding="extension",
)
def two_reserves_runs(sale: TwoItems, domain: Interval) -> Outcome:
    """The utility of two reserves is the revenue of a plain run of both auctions, in whatever order
    the bidders come. Reserves equal to bids earn its limit from the left.
    """
    utility, reversed_sale = two_reserves.utility(sale, domain), TwoItems(sale.bids[::-1])
    xs, ys = (_reserves([bids[item] for bids in sale.bids], domain) for item in range(2))
    return all_of(
        equal(
            utility.first.piece_at(near_x).at(x)
            + utility.section_at(near_x).piece_at(near_y).at(y),
            two_reserves.revenue(reversed_sale, (x, y)),
            "revenue",
            reserves=(x, y),
        )
        for (x, near_x), (y, near_y) in product(xs, ys)
    )


@claim(
    "families.independent-set",
    lambda profile: {"graph": graphs(max_vertices=profile.pick(12, 16, 40)), "domain": domains()},
    cases=(40, 200, 2000),
    latex=r"u(\rho) = w(\mathrm{greedy}_\rho(G))",
    place=PLACE,
    finding="extension",
)
def independent_set_runs(graph: Graph, domain: Interval) -> Outcome:
    """Following each edge as it turns gives the function that plain runs of greedy give between
    the critical values. At the ends of the domain, where scores may tie, the weights agree too.
    """
    runs = Piecewise.from_candidates(
        lambda rho: independent_set.greedy(graph, rho),
        independent_set.critical_values(graph),
        domain,
    )
    return all_of(
        equal(independent_set.utility(graph, domain), runs, "utility"),
        (
            equal(
                independent_set.weight_at(graph, end), independent_set.greedy(graph, end), "weight"
            )
            for end in domain
        ),
    )
