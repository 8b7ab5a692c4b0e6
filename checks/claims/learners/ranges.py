"""Default rates that follow each round's own range, and the bounds that they keep."""

from fractions import Fraction

from hypothesis import strategies as st

from checks import Outcome, all_of, at_most, claim, equal, rationals
from checks.strategies.drift import Stretch, drifts
from checks.strategies.scenarios import Scenario, scenarios
from theory.bounds.theorem1 import RANGED_REGRET
from theory.numbers import total
from theory.piecewise import Piecewise
from theory.segments import best_segments
from theory.sequences.playing import play
from theory.weights.exponential import ExponentialWeights

_PLACE = "A rate from each round's range"
# Rounds take these sizes and offsets in turn. A size of 0 makes a round flat.
_SIZES = st.lists(st.sampled_from([0, Fraction(1, 100), Fraction(1, 3), 1, 1, 7]), min_size=1)
_OFFSETS = st.lists(rationals(-1000, 1000), min_size=1, max_size=3)
_ROUNDING = Fraction(1, 10**5)  # of a float learner's payoff, as a share of the ranges


def _varied(
    utilities: list[Piecewise], sizes: list[Fraction], offsets: list[Fraction]
) -> list[Piecewise]:
    return [
        u * sizes[t % len(sizes)] + Piecewise.constant(offsets[t % len(offsets)], u.domain)
        for t, u in enumerate(utilities)
    ]


@claim(
    "ranges.regret",
    given={"scenario": scenarios(max_rounds=100), "sizes": _SIZES, "offsets": _OFFSETS},
    cases=(60, 400, 4000),
    latex=rf"U(\rho^*) - \sum_t P_t \le {RANGED_REGRET.latex}, \quad V = \sum_t r_t^2",
    place=_PLACE,
    finding="extension",
)
def regret(scenario: Scenario, sizes: list[Fraction], offsets: list[Fraction]) -> Outcome:
    """If round t's utility varies by r_t, expected regret is at most λV/8 + A/λ + S, whatever the
    utilities' size. S is the most by which the total on the ball falls below the comparator's, and
    is taken off both sides.
    """
    utilities, rate = _varied(scenario.utilities, sizes, offsets), scenario.rate
    learner = ExponentialWeights(rate, 1, utilities[0].domain).observe_all(utilities)
    ball = scenario.comparator - scenario.radius, scenario.comparator + scenario.radius
    lost = learner.total_utility().restrict(*ball).minimum() - learner.expected_payoff()
    squares = total(*((u.maximum() - u.minimum()) ** 2 for u in utilities))
    terms = {"V": squares, "A": scenario.guarantee().log_ratio}
    return at_most(lost, RANGED_REGRET(lam=rate, S=0, **terms), "regret − S", **terms)


@claim(
    "ranges.default",
    given={"scenario": scenarios(max_rounds=40), "sizes": _SIZES, "offsets": _OFFSETS},
    cases=(15, 80, 800),
    place=_PLACE,
    finding="extension",
)
def default(scenario: Scenario, sizes: list[Fraction], offsets: list[Fraction]) -> Outcome:
    """At its default rate, `play` stays within the bound that it reports. Its rate in units of
    utility is the same without the offsets and the flat rounds."""
    found = play(_varied(scenario.utilities, sizes, offsets), scale=1, exact=True)
    bare = [u for u in _varied(scenario.utilities, sizes, [Fraction(0)]) if len(u.pieces) > 1]
    within = at_most(found.expected_regret, found.guarantee().bound, "expected regret")
    if not bare or found.lipschitz:
        return within
    return within & equal(play(bare, scale=1, exact=True).rate, found.rate, "the rate")


@claim(
    "ranges.online",
    given={"drift": drifts(max_rounds=60), "sizes": _SIZES, "offsets": _OFFSETS},
    cases=(15, 80, 800),
    latex=r"U(\rho^*) - \sum_t P_t \le \sum_t \min(\lambda_t r_t^2 / 8, r_t) + A / \lambda_T + S",
    place=_PLACE,
    finding="extension",
)
def online(drift: list[Stretch], sizes: list[Fraction], offsets: list[Fraction]) -> Outcome:
    """`Learner` and `FixedShareLearner`, whose default rates fall as they meet the ranges, stay
    within their guarantees. The rounding of their floats is allowed for."""
    from theory import FixedShareLearner, Learner

    utilities = _varied([u for stretch in drift for u in stretch.utilities], sizes, offsets)
    horizon, segments = len(utilities) + 1, len(drift)
    rounding = _ROUNDING * (1 + total(*(u.maximum() - u.minimum() for u in utilities)))
    fixed = Learner(horizon=horizon, scale=1)
    shifting = FixedShareLearner(horizon=horizon, scale=1, segments=segments)
    outcomes = []
    for learner, most in (fixed, 1), (shifting, segments):
        for utility in utilities:
            learner.observe(utility)
        lost = best_segments(utilities, most).total - Fraction(learner.expected_total)
        outcomes.append(at_most(lost - rounding, learner.guarantee(utilities), learner.kind))
    return all_of(*outcomes)
