"""Theorem 1's right side and the volumes under it, against values worked out by hand."""

import math
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given, settings

from checks.strategies.domains import pointed_polygons
from theory.errors import InvalidInput
from theory.numbers import log, sqrt
from theory.piecewise import Piecewise
from theory.piecewise.geometry import Box, Polygon
from theory.sequences.guarantee import Guarantee

SQUARE = Polygon(tuple((F(x), F(y)) for x, y in [(0, 0), (2, 0), (2, 2), (0, 2)]))
UTILITIES = [
    Piecewise([2, 2.25, 2.5, 6], [0, 1, 0]),  # jumps twice in the ball
    Piecewise([2, 6], [-0.5], [0.25]),
    Piecewise([2, 4, 6], [0, 1]),  # jumps outside it
]


def regret_bound(utilities, rate, comparator, radius):
    return Guarantee.around(utilities, comparator, radius).bound_at(rate)


def test_a_ball_at_the_boundary_with_a_slope():
    guarantee = Guarantee.around(UTILITIES, 2, 1)
    assert (guarantee.share, guarantee.jumping, guarantee.slack) == (F(1, 4), 1, F(3, 2))
    assert guarantee.best_rate == sqrt(8 * log(4) / 3)
    assert regret_bound(UTILITIES, 2, 2, 1) == F(3, 4) + log(2) + F(3, 2)


def test_a_ball_that_holds_the_domain_costs_no_logarithm():
    assert regret_bound(UTILITIES[::2], 4, 3, 100) == 1 + 2


@pytest.mark.parametrize("arguments", [(0, 2, 1), (1, 7, 1), (1, 2, 0)])
def test_a_rate_comparator_or_radius_out_of_range_is_refused(arguments):
    with pytest.raises(InvalidInput):
        regret_bound(UTILITIES, *arguments)


def test_a_box_clips_each_axis():
    box = Box((F(1), F(4), F(2)))
    assert (box.volume, box.diameter, box.dimension) == (8, 4, 3)
    assert box.volume_within((F(1, 2), F(2), F(0)), F(1)) == 1 * 2 * 1


@pytest.mark.parametrize(
    ("centre", "radius", "area"),
    [((1, 1), 1, math.pi), ((0, 0), 1, math.pi / 4), ((1, 0), 1, math.pi / 2), ((1, 1), 2, 4)],
)
def test_discs_in_a_square(centre, radius, area):
    assert (SQUARE.volume, SQUARE.diameter) == (4, sqrt(8))
    assert float(SQUARE.volume_within(tuple(map(F, centre)), F(radius))) == pytest.approx(area)


@settings(max_examples=30, derandomize=True, database=None, deadline=None)
@given(pointed_polygons())
def test_discs_in_polygons_agree_with_slicing(pointed):
    polygon, centre = pointed
    radius = polygon.diameter / 3
    (left, _), (right, _), (top_right, height), *_ = corners = np.array(polygon.corners, float)
    up = (np.arange(100_000) + 0.5) / 100_000
    x, y = map(float, centre)
    chord = np.sqrt(np.maximum(0, float(radius) ** 2 - (up * height - y) ** 2))
    lo = np.maximum(left + up * (corners[-1, 0] - left), x - chord)
    hi = np.minimum(right + up * (top_right - right), x + chord)
    sliced = np.maximum(0, hi - lo).mean() * height
    assert float(polygon.volume_within(centre, radius)) == pytest.approx(sliced, rel=1e-3)
