"""Theorem 1's bounds on the total weight W_T: as printed, and on our learner's weights."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from hypothesis import assume
from hypothesis import strategies as st

from checks import Outcome, all_of, at_least, at_most, claim, equal, rationals
from checks.claims.differential.exact import PLACE
from checks.strategies.scenarios import Scenario, scenarios, short_scenarios
from checks.strategies.sequences import rates, step_functions, step_sequences
from theory import reference
from theory.bounds.theorem1 import GROWTH, HOEFFDING
from theory.numbers import Number, exp, log, total
from theory.piecewise import Piecewise
from theory.sequences.guarantee import Guarantee
from theory.weights.exponential import ExponentialWeights

_UPPER, _LOWER = "Theorem 1, upper bound", "Theorem 1, lower bound"
_START = "Theorem 1, initial weight"
_PLAIN = rationals(0, 1, max_denominator=12)
_QUARTERED = step_functions(among=[Fraction(n, 4) for n in (2, 1, 3)])


def _weight(utilities: Sequence[Piecewise], rate: Fraction) -> Number:
    return ExponentialWeights(rate).observe_all(utilities).total_weight()


def _steps(utility: Any) -> reference.Steps:
    return reference.Steps(utility.edges, utility.values)


def _reference_weight(utilities: Sequence[Piecewise], rate: Fraction) -> Fraction:
    return reference.rational(sum(reference.weights(reference.add(*map(_steps, utilities)), rate)))


def _recheck_upper(plays: list[tuple[Piecewise, Fraction]], rate: Fraction) -> bool:
    utilities, mp = [utility for utility, _ in plays], reference.context()
    payoff = sum(_steps(utility)(played) for utility, played in plays)
    factor = reference.rational(mp.exp(mp.expm1(reference.real(rate)) * reference.real(payoff)))
    return _reference_weight(utilities, rate) <= _reference_weight(utilities[:1], rate) * factor


@claim(
    "theorem1.upper.printed",
    given={
        "plays": st.lists(st.tuples(_QUARTERED, _PLAIN), min_size=1, max_size=4),
        "rate": rates(4),
    },
    expect="refuted",
    recheck=_recheck_upper,
    latex=r"W_T \le W_1 \exp\Big((e^\lambda - 1) \sum_t u_t(\rho_t)\Big)",
    place=_UPPER,
    finding="erratum",
    repair="theorem1.upper",
)
def upper_printed(plays: list[tuple[Piecewise, Fraction]], rate: Fraction) -> Outcome:
    """The total weight is bounded through the payoffs that the learner's draws really earned.

    A play is a round's utility and the parameter drawn. Every piece has a positive probability, so
    the draws can miss the reward, while the weight grows all the same.
    """
    utilities = [utility for utility, _ in plays]
    payoff, first = total(*(u(played) for u, played in plays)), _weight(utilities[:1], rate)
    bound = first * exp(GROWTH(lam=rate) * payoff)
    return at_most(_weight(utilities, rate), bound, "W_T", W_1=first, realised_payoff=payoff)


def _growth(scenario: Scenario) -> tuple[Number, Number]:
    """ln(W_T / W_0) and Σ P_t, on a sequence that leaves something to learn."""
    assume(any(utility.breakpoints for utility in scenario.utilities))
    learner = scenario.learner()
    start = ExponentialWeights(scenario.rate, domain=learner.domain).total_weight()
    return log(learner.total_weight() / start), learner.expected_payoff()


@claim(
    "differential.theorem1.upper",
    given={"scenario": scenarios(max_rounds=40)},
    cases=(60, 300, 3000),
    latex=r"W_T \le W_0 \exp\Big((e^\lambda - 1) \sum_t P_t\Big), \quad "
    rf"W_T \le W_0 \exp\Big(\lambda \sum_t P_t + {HOEFFDING.latex}\Big)",
    place=PLACE,
)
def upper(scenario: Scenario) -> Outcome:
    """The total weight is bounded through the expected payoffs P_t, in two ways.

    Both are compared as logarithms, less the λ Σ P_t that they share.
    """
    (growth, payoff), rate = _growth(scenario), scenario.rate
    excess = growth - rate * payoff
    return all_of(
        at_most(excess, (GROWTH(lam=rate) - rate) * payoff, "by convexity"),
        at_most(excess, HOEFFDING(lam=rate, T=len(scenario.utilities)), "by Hoeffding's lemma"),
        expected_payoff=payoff,
    )


@claim(
    "theorem1.payoff",
    given={"scenario": short_scenarios()},
    cases=(30, 150, 1500),
    latex=r"W_T \ge W_0 \exp\Big(\lambda \sum_t P_t\Big)",
    place=_UPPER,
    finding="extension",
)
def payoff_within_growth(scenario: Scenario) -> Outcome:
    """The expected payoff never outruns the total weight, by Jensen's inequality.

    So expected regret is never negative. A learner that saw a round before playing it would fail
    here, and pass every upper bound on regret.
    """
    growth, payoff = _growth(scenario)
    return at_most(scenario.rate * payoff, growth, "λ Σ P_t against ln(W_T / W_0)")


@claim(
    "differential.theorem1.ball",
    given={"scenario": short_scenarios(), "slope": rationals(0, 1, exclude_max=True)},
    cases=(60, 300, 3000),
    latex=r"U(\rho) \ge U(\rho^*) - k - L\varepsilon(T - k) \quad "
    r"\text{for } \rho \in B(\rho^*, \varepsilon) \cap P",
    place=PLACE,
)
def ball(scenario: Scenario, slope: Fraction) -> Outcome:
    """On the ball, the total utility is at most S below the comparator's.

    Each of the k functions that jump there can cost 1, and each of the others Lε. The step
    functions are blended with a line, so that L is positive too.
    """
    centre, radius = scenario.comparator, scenario.radius
    lo, hi = scenario.utilities[0].domain
    line = Piecewise([lo, hi], [-lo], [1]) / (hi - lo)
    utilities = [u * (1 - slope) + line * slope for u in scenario.utilities]
    guarantee, summed = Guarantee.around(utilities, centre, radius), Piecewise.sum(utilities)
    left, right = max(lo, centre - radius), min(hi, centre + radius)
    lowest = min(summed.restrict(left, right).minimum(), summed(right))
    varying = sum(u.piece_at(left) != u.piece_at(right) for u in scenario.utilities)
    return at_most(summed(centre) - lowest, guarantee.slack, "fall on the ball") & equal(
        guarantee.jumping, varying, "k"
    )


def _recheck_total(utilities: list[Piecewise], rate: Fraction) -> bool:
    whole = _reference_weight(utilities, rate)
    return all(_reference_weight(utilities[:t], rate) == whole for t in range(1, len(utilities)))


@claim(
    "theorem1.total-weight.printed",
    given={"utilities": st.lists(_QUARTERED, min_size=2, max_size=4), "rate": rates(4)},
    expect="refuted",
    recheck=_recheck_total,
    latex=r"W_T = \int_P \exp\Big(\lambda \sum_{s \le t} u_s\Big) \quad \text{for } t < T",
    place=_LOWER,
    finding="erratum",
    repair="theorem1.lower",
)
def total_weight_printed(utilities: list[Piecewise], rate: Fraction) -> Outcome:
    """The weight W_T is the same whichever round t the sum in its exponent stops at."""
    whole = _weight(utilities, rate)
    return all_of(
        equal(whole, _weight(utilities[:t], rate), "W_T against the sum to t", t=t)
        for t in range(1, len(utilities))
    )


def _recheck_lower(utilities: list[Piecewise], rate: Fraction, ends: list[Fraction]) -> bool:
    lo, hi = ends
    functions = list(map(_steps, utilities))
    jumping = sum(any(lo < edge <= hi for edge in f.edges[1:-1]) for f in functions)
    floor = sum(f((lo + hi) / 2) for f in functions) - jumping
    return _reference_weight(utilities, rate) >= (hi - lo) * floor


@claim(
    "theorem1.lower.printed",
    given={
        "utilities": step_sequences(max_pieces=1) | step_sequences(),
        "rate": st.integers(1, 64).map(lambda n: Fraction(1, n)),
        "ends": st.lists(_PLAIN, min_size=2, max_size=2, unique=True).map(sorted),
    },
    expect="refuted",
    recheck=_recheck_lower,
    latex=r"W_T \ge \mathrm{Vol}(B(\rho^*, \varepsilon)) \, (U(\rho^*) - S)",
    place=_LOWER,
    finding="erratum",
    repair="theorem1.lower",
)
def lower_printed(utilities: list[Piecewise], rate: Fraction, ends: list[Fraction]) -> Outcome:
    """The total weight is at least the ball's volume times the least total utility on the ball.

    The exponential is missing. The ball, given by its ends, lies inside the domain.
    """
    lo, hi = ends
    best = Piecewise.sum(utilities)((lo + hi) / 2)
    slack = Guarantee.around(utilities, (lo + hi) / 2, (hi - lo) / 2).slack
    return at_least(_weight(utilities, rate), (hi - lo) * (best - slack), "W_T", U=best, S=slack)


@claim(
    "differential.theorem1.lower",
    given={"scenario": scenarios(max_rounds=40)},
    cases=(60, 300, 3000),
    latex=r"W_T \ge \mathrm{Vol}(B(\rho^*, \varepsilon) \cap P) \, e^{\lambda (U(\rho^*) - S)}",
    place=PLACE,
)
def lower(scenario: Scenario) -> Outcome:
    """The total weight is at least the ball's volume in the domain times its least weight."""
    learner, guarantee = scenario.learner(), scenario.guarantee()
    summed, (lo, hi) = learner.total_utility(), learner.domain
    assume(summed.breakpoints)  # a constant total gives equality for free
    best, slack = summed(scenario.comparator), guarantee.slack
    bound = (hi - lo) * guarantee.share * exp(scenario.rate * (best - slack))
    return at_least(learner.total_weight(), bound, "W_T", U=best, S=slack)


def _recheck_start(utility: Piecewise, rate: Fraction) -> bool:
    return _reference_weight([utility], rate) <= 1


@claim(
    "theorem1.initial-weight.printed",
    given={"utility": _QUARTERED, "rate": rates(4)},
    expect="refuted",
    recheck=_recheck_start,
    latex=r"W_1 \le \mathrm{Vol}(B(\rho', R))",
    place=_START,
    finding="erratum",
    repair="theorem1.initial-weight",
)
def initial_weight_printed(utility: Piecewise, rate: Fraction) -> Outcome:
    """The weight after the first round is at most the volume of a ball that holds the domain.

    Here the domain [0, 1] is itself that ball.
    """
    return at_most(_weight([utility], rate), 1, "W_1 against the ball's volume")


@claim(
    "theorem1.initial-weight",
    given={"length": rationals(0, 8, exclude_min=True), "rate": rates(), "place": _PLAIN},
    cases=100,
    latex=r"W_0 = \mathrm{Vol}(P) \le \mathrm{Vol}(B(\rho', R))",
    place=_START,
)
def initial_weight(length: Fraction, rate: Fraction, place: Fraction) -> Outcome:
    """Before any round the weight is the domain's volume, so at most that of a ball around it."""
    start = ExponentialWeights(rate, domain=(0, length)).total_weight()
    radius = length * max(place, 1 - place)
    return equal(start, length, "W_0") & at_most(start, 2 * radius, "W_0", R=radius)
