"""Strategies for convex domains, each with a point of it: often a corner, or on a side."""

from fractions import Fraction

from hypothesis import strategies as st

from checks.strategies.numbers import rationals
from theory.piecewise.geometry import Box, Point, Polygon

_LENGTHS = rationals(0, 4, exclude_min=True)
_SHARES = st.sampled_from([Fraction(0), Fraction(1)]) | rationals(0, 1)


@st.composite
def pointed_boxes(draw: st.DrawFn, *, max_dimension: int = 4) -> tuple[Box, Point]:
    """A box and a point of it."""
    sides = draw(st.lists(_LENGTHS, min_size=1, max_size=max_dimension))
    return Box(tuple(sides)), tuple(side * draw(_SHARES) for side in sides)


@st.composite
def pointed_polygons(draw: st.DrawFn) -> tuple[Polygon, Point]:
    """A trapezium, which may narrow to a triangle, and a point of it."""
    base, height, top, shear = draw(_LENGTHS), draw(_LENGTHS), draw(_SHARES), draw(rationals(-4, 4))

    def point(across: Fraction | int, up: Fraction | int) -> Point:
        return shear * up + across * base * (1 - up + up * top), height * up

    corners = dict.fromkeys([point(0, 0), point(1, 0), point(1, 1), point(0, 1)])
    return Polygon(tuple(corners)), point(draw(_SHARES), draw(_SHARES))
