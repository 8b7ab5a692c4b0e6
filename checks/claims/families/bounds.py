"""Theorem 1 beyond step functions on the line, and the critical values of independent set."""

from fractions import Fraction
from itertools import combinations

from hypothesis import example
from hypothesis import strategies as st

from checks import Outcome, all_of, at_most, claim, equal, holds
from checks.claims.lecture import theorem1_regret
from checks.strategies.families import graphs
from checks.strategies.rounds import domains
from checks.strategies.scenarios import Scenario
from checks.strategies.slopes import line_scenarios, plane_scenarios, ramp_scenario
from theory.bounds.theorem1 import BEST_RATE, SHARP_LOG_RATIO, SHARP_RADIUS, SHARP_REGRET
from theory.families import Graph, independent_set
from theory.numbers import ONE, log_ratio
from theory.piecewise import Interval, Piecewise
from theory.weights.exponential import ExponentialWeights

PLACE = "Theorem 1, beyond step functions"
_STATEMENT = theorem1_regret.regret.latex


@claim(
    "theorem1.regret.lipschitz",
    lambda profile: {"scenario": line_scenarios(max_rounds=profile.pick(100, 200, 600))},
    cases=(36, 150, 1500),
    latex=rf"{_STATEMENT}, \quad S = k + L\varepsilon(T - k)",
    place=PLACE,
    finding="extension",
)
@example(ramp_scenario((ONE,), 16, ONE, ONE))  # constructed: only LεT covers its regret
def lipschitz(scenario: Scenario) -> Outcome:
    """Theorem 1 holds for piecewise linear utilities, such as the revenue of a second-price auction
    as a function of its reserve. L is the steepest slope.
    """
    return all_of(theorem1_regret.regret(scenario))


@claim(
    "theorem1.regret.plane",
    lambda profile: {"scenario": plane_scenarios(max_rounds=profile.pick(60, 120, 400))},
    cases=(30, 110, 1000),
    latex=rf"{_STATEMENT}, \quad P = [0,1]^2",
    place=PLACE,
    finding="extension",
)
@example(ramp_scenario((ONE, ONE), 16, ONE, ONE))  # constructed, likewise
def plane(scenario: Scenario) -> Outcome:
    """Theorem 1 holds for two parameters, such as the reserves of two items sold in turn, also when
    the optimum is in a corner. Balls are squares, and L is taken in the maximum norm.
    """
    return all_of(theorem1_regret.regret(scenario))


@claim(
    "theorem1.lipschitz.sharp",
    lambda profile: {
        "scenario": line_scenarios(max_rounds=profile.pick(60, 100, 600))
        | plane_scenarios(max_rounds=profile.pick(40, 60, 400))
    },
    cases=(24, 100, 1000),
    latex=rf"U(\rho^*) - \sum_t P_t \le {SHARP_REGRET.latex}, \quad r = {SHARP_RADIUS.latex}",
    place=PLACE,
    finding="sharper",
)
def sharp(scenario: Scenario) -> Outcome:
    """L enters the bound through a logarithm alone: with r = min(ε, 1/(LT)) and the rate tuned to
    it, regret is at most √(Td ln(D/r)/2) + k + 1, where D is the diameter of the domain.

    On the ball of radius r the functions that do not jump lose LrT ≤ 1 in all, and that ball covers
    (r/D)^d of the domain at least. k is taken off both sides.
    """
    ball, (lo, hi) = scenario.guarantee(), scenario.utilities[0].domain
    radius = min(ball.radius, hi - lo)
    if ball.lipschitz:
        radius = SHARP_RADIUS(eps=radius, L=ball.lipschitz, T=ball.rounds)
    terms = {"T": ball.rounds, "d": scenario.utilities[0].dimension, "D": hi - lo, "r": radius}
    rate = BEST_RATE(A=SHARP_LOG_RATIO(**terms), T=ball.rounds)
    learner = ExponentialWeights(rate, domain=(lo, hi)).observe_all(scenario.utilities)
    lost = learner.total_utility()(scenario.comparator) - learner.expected_payoff()
    bound, jumping = SHARP_REGRET(k=ball.jumping, **terms), ball.jumping
    return at_most(lost - jumping, bound - jumping, "regret − k", r=radius, L=ball.lipschitz)


@claim(
    "mwis.critical",
    {"graph": graphs(max_vertices=8), "domain": domains(), "nudge": st.integers(2, 9)},
    cases=(40, 250, 4000),
    latex=r"\rho_{ij} = \frac{\ln(w_i / w_j)}{\ln((1 + d_i) / (1 + d_j))}",
    place="Greedy independent set",
    finding="extension",
)
def mwis_critical(graph: Graph, domain: Interval, nudge: int) -> Outcome:
    """The breakpoints of greedy independent set, with the score w/(1 + degree)^ρ and degrees taken
    in the whole graph, are among ln(w_i/w_j) / ln((1 + d_i)/(1 + d_j)).

    Neighbours i and j are enough, so there are no more breakpoints than edges.
    """
    weights, degrees = graph.weights, graph.degrees
    swaps = {
        (i, j): log_ratio(weights[i] / weights[j], Fraction(1 + degrees[i], 1 + degrees[j]))
        for i, j in combinations(range(len(graph)), 2)
        if weights[i] and weights[j] and degrees[i] != degrees[j]
    }
    runs = Piecewise.from_candidates(
        lambda rho: independent_set.greedy(graph, rho), swaps.values(), domain
    )
    of_edges = [swaps[edge] for edge in graph.edges if edge in swaps]
    elsewhere = [(piece.lo + (piece.hi - piece.lo) / nudge, piece.value) for piece in runs.pieces]
    return all_of(
        (
            equal(independent_set.greedy(graph, rho), value, "a run", rho=rho)
            for rho, value in elsewhere
        ),
        holds(all(edge in of_edges for edge in runs.breakpoints), "neighbours are enough"),
        at_most(len(runs.breakpoints), len(graph.edges), "breakpoints"),
    )
