"""The strategies for sequences and scenarios reach the cases that they are named for."""

from fractions import Fraction
from itertools import combinations, pairwise

import pytest
from hypothesis import HealthCheck, Phase, find, given, settings
from hypothesis import strategies as st

from checks.strategies.scenarios import scenarios, tight_scenarios
from checks.strategies.sequences import rates, step_functions, step_sequences, trailing_half
from theory.piecewise import Piecewise

SEEDED = settings(
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
SEARCH = settings(SEEDED, max_examples=1000)
TINY = Fraction(1, 2**60)


def gaps(utilities):
    """The distances between breakpoints of different rounds."""
    pairs = combinations(utilities, 2)
    return [abs(a - b) for u, v in pairs for a in u.breakpoints for b in v.breakpoints]


def best(utilities):
    return Piecewise.sum(utilities).best()


NAMED = {
    "a shared breakpoint": lambda us: 0 in gaps(us),
    "a near-tie": lambda us: any(0 < gap < TINY for gap in gaps(us)),
    "a narrow best piece": lambda us: best(us).hi - best(us).lo < TINY,
    "an optimum at the left end": lambda us: best(us).lo == 0 and best(us).hi < TINY,
    "an optimum at the right end": lambda us: best(us).hi == 1 and best(us).lo > 1 - TINY,
    "an inner optimum": lambda us: 0 < best(us).lo < best(us).hi < 1,
    "a constant round among others": lambda us: {0, 3} <= {len(u.breakpoints) for u in us},
}


@pytest.mark.parametrize("name", NAMED)
def test_sequences_reach(name):
    assert NAMED[name](find(step_sequences(), NAMED[name], settings=SEARCH))


@settings(SEEDED, max_examples=60)
@given(st.integers(1, 5), st.data())
def test_step_functions_keep_their_limits(pieces, data):
    utility = data.draw(step_functions(max_pieces=pieces))
    assert utility.domain == (0, 1) and len(utility.values) <= pieces
    assert 0 <= utility.minimum() <= utility.maximum() <= 1


@settings(SEEDED, max_examples=40)
@given(scenarios(max_rounds=20))
def test_scenarios_meet_the_theorems_hypotheses(scenario):
    lo, hi = Piecewise.sum(scenario.utilities).domain
    assert lo <= scenario.comparator <= hi and scenario.radius > 0 and scenario.rate > 0
    assert all(0 <= value <= 1 for utility in scenario.utilities for value in utility.values)


@pytest.mark.parametrize("wanted", [lambda rate: rate < 0.002, lambda rate: rate == 64])
def test_rates_span_their_range(wanted):
    assert 0 < find(rates(), wanted, settings=SEARCH) <= 64


@pytest.mark.parametrize("cells", range(2, 8))
def test_trailing_half_pays_the_cells_that_trail(cells):
    middles = [Fraction(2 * cell + 1, 2 * cells) for cell in range(cells)]
    *teasing, last = trailing_half(cells, 12, 1, 1)
    for t, utility in enumerate(teasing):
        ranked = sorted((sum(u(x) for u in teasing[:t]), -utility(x)) for x in middles)
        assert all(a <= b for (_, a), (_, b) in pairwise(ranked))
        assert sum(map(utility, middles)) == cells // 2
    assert [x for x in middles if last(x)] == [middles[1]]


@pytest.mark.parametrize(
    ("low", "high"), [(0, 0.5), (0.8, 1.25), (2, 1000)], ids=["small", "tuned", "large"]
)
def test_the_bound_is_nearly_tight_at_every_size_of_rate(low, high):
    def tight(scenario):
        guarantee = scenario.guarantee()
        if guarantee.jumping or not low < scenario.rate / guarantee.best_rate < high:
            return False
        return scenario.learner().expected_regret() > 0.93 * guarantee.bound_at(scenario.rate)

    assert tight(find(tight_scenarios(), tight, settings=SEARCH))
