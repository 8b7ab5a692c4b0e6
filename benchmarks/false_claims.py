"""False claims from this theory, for measuring a search. They are a user's claim file like any.

They come in pairs of one kind. Of each pair, the claim whose id has the lesser SHA-256 digest may
be used to tune the hunter, and the other is held out.
"""

import hashlib
import math
from fractions import Fraction
from itertools import combinations

from hypothesis import assume
from hypothesis import strategies as st

from checks import Claim, Outcome, at_least, at_most, claim, equal, rationals
from checks.strategies.densities import Sizes, size_pairs, step_densities
from checks.strategies.scenarios import Scenario, scenarios
from checks.strategies.sequences import rates, step_sequences
from theory import ExponentialWeights, Knapsack, Piecewise, count, exp, greedy, log, sqrt, utility
from theory.families.knapsack.exact import critical_values
from theory.families.scores import Item, critical_value
from theory.lecture.adversary import thresholds
from theory.lecture.densities import ValueRatio
from theory.lecture.thresholds import step_at
from theory.numbers import Number

Pairs = list[tuple[int, int]]

SHORT = Fraction(95, 100)
_PLAY = {"utilities": step_sequences(min_rounds=3), "rate": rates()}
_DENSITIES = {"first": step_densities(), "second": step_densities(), "sizes": size_pairs()}
_ITEM = st.tuples(st.integers(1, 1000), st.integers(1, 1000))


def _knapsack(items: Pairs, capacity: int) -> Knapsack:
    return Knapsack([value for value, _ in items], [size for _, size in items], capacity)


def _crossing(a: tuple[int, int], b: tuple[int, int]) -> Number | None:
    return critical_value(Item(*map(Fraction, a)), Item(*map(Fraction, b)))


# A constant that is too small


@claim("constant.regret", {"scenario": scenarios(max_rounds=100)})
def regret(scenario: Scenario) -> Outcome:
    """Theorem 1 holds with 95% of λT/8 + A/λ."""
    learner, guarantee = scenario.learner(), scenario.guarantee()
    lost = learner.total_utility()(scenario.comparator) - learner.expected_payoff()
    slack = guarantee.slack
    return at_most(lost - slack, SHORT * (guarantee.bound_at(scenario.rate) - slack))


@claim("constant.hoeffding", _PLAY)
def hoeffding(utilities: list[Piecewise], rate: Fraction) -> Outcome:
    """ln W exceeds λ Σ P by at most 95% of λ²T/8."""
    learner = ExponentialWeights(rate).observe_all(utilities)
    excess = log(learner.total_weight()) - rate * learner.expected_payoff()
    return at_most(1 + excess / rate**2, 1 + SHORT * len(utilities) / 8)


@claim("constant.sharp-density", _DENSITIES)
def sharp_density(first: Piecewise, second: Piecewise, sizes: Sizes) -> Outcome:
    """For b ≥ 3, a critical value's density is at most 95% of (b − ½) ln C."""
    b = max(first.maximum(), second.maximum(), Fraction(3))
    peak = ValueRatio(first, second).critical_peak(sizes.first / sizes.second)
    return at_most(peak, SHORT * (b - Fraction(1, 2)) * log(sizes.capacity))


@claim("constant.density", _DENSITIES)
def density(first: Piecewise, second: Piecewise, sizes: Sizes) -> Outcome:
    """For b ≥ 1.1, a critical value's density is at most 95% of b² ln(C)/2."""
    b = max(first.maximum(), second.maximum(), Fraction(11, 10))
    peak = ValueRatio(first, second).critical_peak(sizes.first / sizes.second)
    return at_most(peak, SHORT * b**2 * log(sizes.capacity) / 2)


@claim(
    "constant.tuned-rate",
    {"rounds": st.integers(100, 10**6), "a": rationals(1, 50), "rate": rationals("1/1000", 1)},
)
def tuned_rate(rounds: int, a: Fraction, rate: Fraction) -> Outcome:
    """No rate brings λT/8 + A/λ within a millionth of √(TA/2)."""
    return at_least(rate * rounds / 8 + a / rate, (1 + Fraction(1, 10**6)) * sqrt(rounds * a / 2))


@claim("constant.coin", {"p": rationals(0, 1), "rate": rationals(1, 8)})
def coin(p: Fraction, rate: Fraction) -> Outcome:
    """For λ ≥ 1, Hoeffding's lemma holds for a coin with λ²/8.12 in place of λ²/8."""
    return at_most(log(1 - p + p * exp(rate)) - rate * p, rate**2 * Fraction(100, 812))


# A dropped hypothesis


@claim("dropped.range", _PLAY | {"stretch": rationals(1, "1.05")})
def unbounded(utilities: list[Piecewise], rate: Fraction, stretch: Fraction) -> Outcome:
    """ln W ≤ (e^λ − 1) Σ P, also for utilities a little above 1."""
    learner = ExponentialWeights(rate).observe_all(u * stretch for u in utilities)
    return at_most(learner.total_weight(), exp((exp(rate) - 1) * learner.expected_payoff()))


@claim("dropped.least-size", _DENSITIES | {"shrink": rationals("0.95", 1)})
def least_size(first: Piecewise, second: Piecewise, sizes: Sizes, shrink: Fraction) -> Outcome:
    """For C ≥ 2 and b ≥ 2, the bound (b − ½) ln C survives a size a little below 1."""
    b = max(first.maximum(), second.maximum(), Fraction(2))
    small, large = sorted((sizes.first, sizes.second))
    peak = ValueRatio(first, second).critical_peak(large / (small * shrink))
    return at_most(peak, (b - Fraction(1, 2)) * log(max(sizes.capacity, Fraction(2))))


_PACKING = {"items": st.lists(_ITEM, min_size=4, max_size=8), "capacity": st.integers(1000, 2000)}


@claim("dropped.best-item", _PACKING)
def best_item(items: Pairs, capacity: int) -> Outcome:
    """Greedy by density alone earns a fiftieth of the most valuable item."""
    return at_least(50 * greedy(_knapsack(items, capacity), 1), max(value for value, _ in items))


@claim("dropped.monotone", _PACKING | {"extra": st.integers(1, 50)})
def monotone(items: Pairs, capacity: int, extra: int) -> Outcome:
    """A little more capacity never halves what greedy by value earns."""
    before, after = (greedy(_knapsack(items, room), 0) for room in (capacity, capacity + extra))
    return at_most(before, 2 * after)


# Off by one


@claim("off-by-one.critical-values", {"items": st.lists(_ITEM, min_size=7, max_size=9)})
def pairs(items: Pairs) -> Outcome:
    """Seven or more items have at most n(n − 1)/2 − 1 critical values inside (0, 1)."""
    inside = [rho for rho in critical_values(_knapsack(items, 1000)) if 0 < rho < 1]
    return at_most(len(inside), math.comb(len(items), 2) - 1)


@claim("off-by-one.pieces", {"items": st.lists(_ITEM, min_size=5, max_size=8)})
def pieces(items: Pairs) -> Outcome:
    """The utility of five or more items has at most n − 1 pieces."""
    return at_most(len(utility(_knapsack(items, 1000)).pieces), len(items) - 1)


# Only at a tie


@claim("tie.half", {"a": _ITEM, "b": _ITEM})
def half(a: tuple[int, int], b: tuple[int, int]) -> bool:
    """Two items with values and sizes above 10 never cross at exactly ½."""
    assume(min(*a, *b) > 10)
    return _crossing(a, b) != Fraction(1, 2)


@claim("tie.three-items", {"items": st.lists(_ITEM, min_size=3, max_size=6, unique=True)})
def three_items(items: Pairs) -> bool:
    """No three items cross at one point inside (0, 1)."""
    for a, b, c in combinations(items, 3):
        rho = _crossing(a, b)
        if rho is not None and 0 < rho < 1 and rho == _crossing(a, c):
            return False
    return True


@claim(
    "tie.open-ball",
    {
        "places": st.lists(st.integers(1, 10**6 - 1), min_size=2, max_size=8, unique=True),
        "radius": st.integers(1000, 10**5),
    },
)
def open_ball(places: list[int], radius: int) -> Outcome:
    """count(ε) is the same if thresholds exactly 2ε apart share a ball."""
    inside = max(sum(0 <= other - each <= 2 * radius for other in places) for each in places)
    steps = [step_at(Fraction(each, 10**6)) for each in places]
    return equal(inside, count(steps, Fraction(radius, 10**6)))


@claim(
    "tie.strict-fit",
    {
        "sizes": st.lists(st.integers(1000, 10**5), min_size=3, max_size=8, unique=True),
        "capacity": st.integers(150_001, 400_000),
    },
)
def strict_fit(sizes: list[int], capacity: int) -> Outcome:
    """Greedy packs as much if an item must fit with room to spare."""
    packed = 0
    for size in sorted(sizes, reverse=True):
        if packed + size < capacity:
            packed += size
    return equal(packed, greedy(Knapsack(sizes, sizes, capacity), 0))


# Only at large T


@claim("large.digit-sum", {"rounds": st.integers(1, 10**7)})
def digit_sum(rounds: int) -> Outcome:
    """The slack s(T) of van der Corput's thresholds, a binary digit sum, is at most ln T + 6."""
    return at_most(rounds.bit_count(), log(rounds) + 6)


@claim("large.soft-o", {"rounds": st.integers(2, 10**9)})
def soft_o(rounds: int) -> Outcome:
    """√(T ln T / 2) is at most 1.3562 T^0.55."""
    power = exp(Fraction(55, 100) * log(rounds))
    return at_most(sqrt(rounds * log(rounds) / 2), Fraction(13562, 10**4) * power)


@claim("large.leader", {"coins": st.lists(st.booleans(), max_size=300)})
def leader(coins: list[bool]) -> Outcome:
    """Following the leader on two pieces has a regret of at most 25."""
    wins, earned = [0, 0], 0
    for each in coins:
        earned += each == (wins[1] > wins[0])
        wins[each] += 1
    return at_most(max(wins) - earned, 25)


@claim("large.float-thresholds", {"coins": st.lists(st.booleans(), min_size=1, max_size=100)})
def float_thresholds(coins: list[bool]) -> bool:
    """The adversary's thresholds stay distinct when they are cut to 64 bits."""
    return len({math.floor(each * 2**64) for each in thresholds(coins)}) == len(coins)


@claim("large.fixed-rate", {"coins": st.lists(st.booleans(), max_size=200)})
def fixed_rate(coins: list[bool]) -> Outcome:
    """On two pieces, weights that double with each win have a regret of at most 6 at any T."""
    wins, earned = [0, 0], Fraction(0)
    for each in coins:
        earned += Fraction(2 ** wins[each], 2 ** wins[0] + 2 ** wins[1])
        wins[each] += 1
    return at_most(max(wins) - earned, 6)


@claim(
    "large.crowd",
    {"places": st.lists(st.integers(10**5, 9 * 10**5), min_size=1, max_size=80, unique=True)},
)
def crowd(places: list[int]) -> Outcome:
    """Distinct thresholds are dispersed: count(1/100) ≤ T/50 + 4 √T + 10."""
    crowded = count([step_at(Fraction(each, 10**6)) for each in places], Fraction(1, 100))
    return at_most(crowded, Fraction(len(places), 50) + 4 * sqrt(len(places)) + 10)


# Only in a narrow window


@claim("window.rounded-parameter", _PACKING | {"rho": rationals(0, 1)})
def rounded_parameter(items: Pairs, capacity: int, rho: Fraction) -> Outcome:
    """Rounding ρ to two decimals does not change what greedy earns."""
    instance = _knapsack(items, capacity)
    return equal(greedy(instance, rho), greedy(instance, round(rho, 2)))


@claim("window.sliver", {"items": st.lists(_ITEM, min_size=3, max_size=6)})
def sliver(items: Pairs) -> Outcome:
    """Every piece of a utility is at least 1/10,000 wide."""
    found = utility(_knapsack(items, 1000)).pieces
    return at_least(min(piece.hi - piece.lo for piece in found), Fraction(1, 10**4))


def _halves(*both: Claim) -> list[str]:
    return sorted((each.id for each in both), key=lambda id: hashlib.sha256(id.encode()).digest())


TUNING, HELD_OUT = zip(
    _halves(regret, hoeffding),
    _halves(sharp_density, density),
    _halves(tuned_rate, coin),
    _halves(unbounded, least_size),
    _halves(best_item, monotone),
    _halves(pairs, pieces),
    _halves(half, three_items),
    _halves(open_ball, strict_fit),
    _halves(digit_sum, soft_o),
    _halves(leader, float_thresholds),
    _halves(fixed_rate, crowd),
    _halves(rounded_parameter, sliver),
    strict=True,
)
