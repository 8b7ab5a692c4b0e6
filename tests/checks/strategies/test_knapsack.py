"""The knapsack strategy reaches the cases that it promises."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import HealthCheck, find, given, settings

from checks.strategies.knapsack import knapsacks
from theory import InvalidInput, Real, critical_values, utility
from theory.families.scores import critical_value

SEEDED = settings(derandomize=True, database=None, deadline=None)
HAIR = Fraction(1, 2**53)


def sample(size, **options):
    drawn = []

    @settings(SEEDED, max_examples=size, suppress_health_check=list(HealthCheck))
    @given(knapsacks(**options))
    def collect(instance):
        drawn.append(instance)

    collect()
    return drawn


def three_cross_at_a_breakpoint(instance):
    breakpoints = utility(instance).breakpoints
    return any(
        critical_value(a, b) in breakpoints and critical_value(a, b) == critical_value(b, c)
        for a, b, c in combinations(instance.items, 3)
        if a.size != c.size
    )


def near_tie(instance):
    pairs = combinations(critical_values(instance), 2)
    return any(float(a) == float(b) and a != b for a, b in pairs)


def spare_room(instance):
    subsets = (s for count in (2, 3) for s in combinations(instance.sizes, count))
    return [1 - sum(subset) / instance.capacity for subset in subsets]


def ratios(instance):
    return {(b.value / a.value, b.size / a.size) for a, b in pairs(instance) if a.value and a.size}


def pairs(instance):
    return combinations(instance.items, 2)


FEATURES = {
    "three items cross at a breakpoint": three_cross_at_a_breakpoint,
    "ln 2/ln 3 meets ln 4/ln 9": lambda x: {(2, 3), (4, 9)} <= ratios(x),
    "a rational breakpoint": lambda x: any(type(b) is Fraction for b in utility(x).breakpoints),
    "an irrational breakpoint": lambda x: any(type(b) is Real for b in utility(x).breakpoints),
    "a crossing at 0": lambda x: 0 in critical_values(x),
    "a crossing at 1": lambda x: 1 in critical_values(x),
    "crossings that floats confuse": near_tie,
    "an exact fit": lambda x: 0 in spare_room(x),
    "a barely missed fit": lambda x: any(-HAIR < room < 0 for room in spare_room(x)),
    "equal sizes": lambda x: any(a.size == b.size and a != b for a, b in pairs(x)),
    "duplicates": lambda x: any(a == b for a, b in pairs(x)),
    "a zero value": lambda x: 0 in x.values,
    "a zero size": lambda x: 0 in x.sizes,
    "an oversize item": lambda x: max(x.sizes) > x.capacity + 1,
}


@pytest.fixture(scope="module")
def instances():
    return sample(400)


@pytest.mark.parametrize("feature", FEATURES)
def test_an_ordinary_search_reaches(feature, instances):
    assert any(map(FEATURES[feature], instances))


def test_most_utilities_have_several_pieces(instances):
    pieces = Counter(min(len(utility(x).values), 3) for x in instances)
    assert pieces[1] < len(instances) / 2
    assert pieces[3] > len(instances) / 5


def test_options_are_obeyed():
    for x in sample(60, min_items=3, max_items=4, zeros=False, near_ties=False):
        assert 3 <= len(x) <= 4
        assert min(*x.values, *x.sizes) > 0
        assert all(number.denominator < 2**30 for number in (*x.values, *x.sizes, x.capacity))


def test_instances_shrink_to_small_whole_numbers():
    x = find(knapsacks(), lambda x: len(utility(x).values) > 1, settings=SEEDED)
    assert len(x) <= 3
    assert all(number in range(10) for number in (*x.values, *x.sizes, x.capacity))


def test_impossible_lengths_are_refused():
    with pytest.raises(InvalidInput, match="between 3 and 2 items"):
        sample(1, min_items=3, max_items=2)
