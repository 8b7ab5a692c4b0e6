import math
import random
from fractions import Fraction

import pytest

from checks import frequencies_match
from theory import InvalidInput, Knapsack, Piecewise, log, privacy, private_choice, private_rate

TENTH = Fraction(1, 10)


def test_the_choice_is_on_its_grid_even_where_a_sliver_holds_the_weight():
    edge = log(2) / log(3)
    sliver = Piecewise([0, edge, edge + Fraction(1, 10**40), 1], [0, 1, 0])
    assert private_choice([sliver] * 5, 1000) == Fraction(630930, 10**6)
    assert private_choice([sliver] * 5, 1000, step=TENTH) == 6 * TENTH


def test_the_grid_stays_inside_the_domain():
    choices = {private_choice([], 1, domain=(0.01, 0.29), step=TENTH) for _ in range(60)}
    assert choices == {TENTH, 2 * TENTH}


def test_the_default_randomness_is_the_operating_systems():
    def choose(**options):
        random.seed(0)
        return private_choice([Knapsack([2, 1], [4, 1], 4)], 1, scale=2, step=TENTH**30, **options)

    assert choose() != choose()
    assert choose(random=random.Random(1)) == choose(random=random.Random(1))


def test_clipping_cuts_a_slope_where_it_leaves_the_range():
    line, third = Piecewise([0, 1], [-2], [6]), Fraction(1, 3)
    assert privacy.clipped(line, 2) == Piecewise([0, third, 2 * third, 1], [0, -2, 2], [0, 6, 0])
    assert privacy.clipped(Piecewise([0, third, 1], [-1, 5]), 2).values == (0, 2)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_sloped_utility_is_rounded_with_the_right_probabilities(sign):
    """False alarms: at most 1e-9."""
    weights = privacy.mechanism([Piecewise([0, 1], [sign < 0], [sign])], 6)
    source, half = random.Random(0), Fraction(1, 2)
    draws = [privacy.private_draw(weights, step=half, random=source) for _ in range(400)]
    counts = [draws.count(k * half) for k in range(3)]
    levels = [math.expm1(3 * sign * x) / math.expm1(3 * sign) for x in (0.25, 0.75)]
    assert (
        frequencies_match(counts, [levels[0], levels[1] - levels[0], 1 - levels[1]]).p_value > 1e-9
    )
    assert frequencies_match(counts, [0.25, 0.5, 0.25]).p_value < 1e-9


def test_the_private_rate_spends_the_whole_budget():
    spent = 1000 * float(private_rate(1, 1e-6, 1000)) ** 2 / 2  # in concentrated privacy
    assert spent + 2 * math.sqrt(spent * math.log(1e6)) == pytest.approx(1, rel=1e-12)


@pytest.mark.parametrize(
    "call",
    [
        lambda: private_choice([], 0),
        lambda: private_choice([], 1, scale=0),
        lambda: private_choice([], 1, step=2),
        lambda: private_choice([3], 1),
        lambda: private_choice([Knapsack([1], [1], 1)], 1),
        lambda: private_choice([Piecewise([0, 2], [1])], 1),
        lambda: private_rate(1, 0, 10),
        lambda: private_rate(1, 0.5, 0),
    ],
)
def test_senseless_settings_are_refused(call):
    with pytest.raises(InvalidInput):
        call()
