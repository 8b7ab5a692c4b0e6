"""Rational zeros of polynomials in several variables, near a given point and inside a box.

Every method restricts the polynomial to a line, on which FLINT finds its rational roots:

- along an axis, which always has one if the polynomial is linear in that variable;
- along a chord from a known zero, which meets a quadric in a second rational point;
- along a tangent at a known zero, which meets a cubic in one more.

Other surfaces may have few rational points. Those found share coordinates with simple zeros.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from random import Random
from typing import Any, TypeAlias

import numpy as np
from flint import fmpq, fmpq_mpoly, fmpq_poly

from checks.strategies.sets import Interval

Point: TypeAlias = list[fmpq]
Box: TypeAlias = Sequence[Interval]

_SIMPLE = sorted(
    {fmpq(n, d) for n in range(-16, 17) for d in range(1, 9)},
    key=lambda x: (abs(x.p) + 2 * x.q, x < 0, x),
)
_MOST_SURFACES = 24  # of which simple zeros are looked for
_DECIMAL_ATTEMPTS = 40
_FLOAT_DIGITS = 6  # so that a sum or a product of two is still a float that prints exactly


def as_fmpq(value: Fraction | float) -> fmpq:
    """A float is the decimal that it prints as."""
    return fmpq(*Fraction(repr(value) if isinstance(value, float) else value).as_integer_ratio())


class ZeroFinder:
    def __init__(self) -> None:
        self._simple: dict[str, list[Point]] = {}
        self.tried = 0  # candidates, in all

    def common(self, equations: Sequence[fmpq_mpoly], point: Point, box: Box) -> Point | None:
        """A zero of all the polynomials. Those that share variables need one that is linear."""
        first, *rest = equations
        found = self._zero(first, point, box)
        if not found or not rest:
            return found
        if not any(set(_variables(first)) & set(_variables(each)) for each in rest):
            return self.common(rest, found, box)
        linear = [
            (-abs(found[i]), k, i)
            for k, equation in enumerate(equations)
            for i, degree in enumerate(equation.degrees())
            if degree == 1
        ]
        for _, k, i in sorted(linear)[:3]:
            others = [each for j, each in enumerate(equations) if j != k]
            reduced = [x.resultant(equations[k], i) if x.degrees()[i] else x for x in others]
            if partial := self.common(reduced, found, box):
                for zero in _along_axis(equations[k], partial, i):
                    if _is_inside(zero, box):
                        return zero
        return None

    def _zero(self, surface: fmpq_mpoly, point: Point, box: Box) -> Point | None:
        """The first in the box, but preferably one that keeps the signs, as `assume` may ask."""
        if surface(*point) == 0:
            return point
        if any(box[i].kind is not int for i in _variables(surface)):  # integers then stay
            surface = surface.subs({i: point[i] for i in range(len(box)) if box[i].kind is int})
        fallback = None
        for zero in self._candidates(surface, point, box):
            self.tried += 1
            if _is_inside(zero, box):
                if all(a * b >= 0 for a, b in zip(zero, point, strict=True)):
                    return zero
                fallback = fallback or zero
        return fallback

    def _candidates(self, surface: fmpq_mpoly, point: Point, box: Box) -> Iterator[Point]:
        free = _variables(surface)
        corner = [_nearest_zero(box[i]) if i in free else x for i, x in enumerate(point)]
        yield from _along(surface, corner, _minus(point, corner))
        for near in _real_zeros(surface, corner, point, box):
            for i in sorted(free, key=lambda i: -abs(near[i])):
                yield from _along_axis(surface, near, i)
            if 1 not in surface.degrees():
                yield from self._from_known_zeros(surface, near)
            if any(box[i].kind is float for i in free):
                yield from self._decimal_zeros(surface, near)
        for i in reversed(free):
            yield from _along_axis(surface, point, i)

    def _decimal_zeros(self, surface: fmpq_mpoly, near: Point) -> Iterator[Point]:
        """Zeros on lines with small coefficients, of which some divide by only twos and fives."""
        free, random = _variables(surface), Random(str(near))
        linear = [i for i in free if surface.degrees()[i] == 1]
        known = [] if linear or surface.total_degree() != 2 else self._known_zeros(surface, near)
        known = [zero for zero in known if all(10**_FLOAT_DIGITS % x.q == 0 for x in zero)]
        for attempt in range(_DECIMAL_ATTEMPTS if linear or known else 0):
            if linear:
                snap = _power_of_two_and_five if attempt % 2 else _two_places
                snapped = [snap(x, random) if i in free else x for i, x in enumerate(near)]
                yield from _along_axis(surface, snapped, random.choice(linear))
                continue
            direction = _minus(near, zero := random.choice(known))
            scale = random.randint(2, 30) / (max(map(abs, direction)) or fmpq(1))
            yield from _along(surface, zero, [fmpq(_nearest(x * scale)) for x in direction])

    def _known_zeros(self, surface: fmpq_mpoly, near: Point) -> list[Point]:
        free, name = _variables(surface), str(surface)
        if name not in self._simple and len(self._simple) < _MOST_SURFACES:
            self._simple[name] = _simple_zeros(surface)
        return [
            [zero[i] if i in free else x for i, x in enumerate(near)]
            for zero in self._simple.get(name, [])
        ]

    def _from_known_zeros(self, surface: fmpq_mpoly, near: Point) -> Iterator[Point]:
        free, known = _variables(surface), self._known_zeros(surface, near)
        if surface.total_degree() == 2:
            for zero in sorted(known, key=lambda zero: -sum(map(fmpq.__eq__, zero, near))):
                yield from (x for x in _along(surface, zero, _minus(near, zero)) if x != zero)
            return
        if surface.total_degree() == 3:
            gradient = [surface.derivative(i) for i in range(len(near))]
            tangents = [_tangent([g(*zero) for g in gradient], zero, near) for zero in known]
            for _, zero, direction in sorted(tangents)[:4]:
                yield from (x for x in _along(surface, zero, direction) if x != zero)
        known.sort(key=lambda zero: sum(x * x for x in _minus(zero, near)))
        for zero in known[:3]:
            for kept in sorted(free, key=lambda i: -abs(near[i] - 1)):
                mixed = [near[i] if i == kept else x for i, x in enumerate(zero)]
                for i in free:
                    yield from _along_axis(surface, mixed, i) if i != kept else ()
        yield from known


def _real_zeros(surface: fmpq_mpoly, corner: Point, point: Point, box: Box) -> Iterator[Point]:
    """Nearly zeros: on the ray from the corner, which keeps order and ties, or else on an axis."""
    free = _variables(surface)
    finest = max([12, *(int(point[i].q) for i in free)])
    lines = ((_with(point, i, corner[i]), point) for i in reversed(free[-3:]))
    for start, end in chain([(corner, point)], lines):
        direction = _minus(end, start)
        coefficients = _on_line(surface, start, direction).coeffs()
        largest = max(map(abs, coefficients), default=1)
        scaled = [float(each / largest) for each in reversed(coefficients)]
        roots = np.roots([each if abs(each) > 1e-200 else 0 for each in scaled])
        for t in sorted((float(t.real) for t in roots if not t.imag and t.real > 0), reverse=True):
            near = [a + as_fmpq(t) * d for a, d in zip(start, direction, strict=True)]
            near = [_rounded(x, box[i], finest) if i in free else x for i, x in enumerate(near)]
            if _is_inside(near, box):
                yield near


def _rounded(x: fmpq, values: Interval, finest: int) -> fmpq:
    """About as simple as the drawn numbers were."""
    value = Fraction(int(x.p), int(x.q))
    if values.kind is Fraction:
        finest = values.max_denominator or math.ceil(finest / min(abs(value) or 1, 1))
        return as_fmpq(value.limit_denominator(finest))
    return as_fmpq(round(value, 0 if values.kind is int else _FLOAT_DIGITS))


def _two_places(x: fmpq, random: Random) -> fmpq:
    return fmpq(_nearest(100 * x) + random.randint(-5, 5), 100)


def _power_of_two_and_five(x: fmpq, random: Random) -> fmpq:
    """One near x, so that its reciprocal is a decimal too."""
    fives = fmpq(5) ** random.randint(-5, 5)
    twos = round(math.log2(abs(x.p)) - math.log2(x.q) - math.log2(fives)) if x else 0
    return fives * fmpq(2) ** twos * ((x > 0) - (x < 0))


def _simple_zeros(surface: fmpq_mpoly) -> list[Point]:
    """Some zeros with small numerators and denominators, wherever they lie."""
    random, free, size = Random(0), _variables(surface), len(surface.degrees())
    zeros = list(_along(surface, [fmpq(0)] * size, [fmpq(1)] * size))
    for attempt in range(2000):
        if len(zeros) >= (12 if surface.total_degree() == 2 else 60):
            break
        point = random.choices(_SIMPLE[: 3 + attempt // 10], k=size)
        point = [x if i in free else fmpq(0) for i, x in enumerate(point)]
        zeros += [x for x in _along_axis(surface, point, random.choice(free)) if x not in zeros]
    return zeros


def _tangent(normal: Point, zero: Point, target: Point) -> tuple[Any, Point, Point]:
    """How far a target is from the tangent plane at a zero, the zero, and a tangent towards it."""
    direction = _minus(target, zero)
    i = max(range(len(normal)), key=lambda i: abs(normal[i]))
    gap = sum((a * b for a, b in zip(normal, direction, strict=True)), fmpq()) / (normal[i] or 1)
    return abs(gap), zero, _with(direction, i, direction[i] - gap)


def _on_line(surface: fmpq_mpoly, start: Point, direction: Point) -> fmpq_poly:
    t = surface.context().gen(0)
    line = surface.compose(*(a + d * t for a, d in zip(start, direction, strict=True)))
    terms = {powers[0]: value for powers, value in line.terms()}
    return fmpq_poly([terms.get(k, 0) for k in range(max(terms, default=0) + 1)])


def _along(surface: fmpq_mpoly, start: Point, direction: Point) -> Iterator[Point]:
    """The rational zeros on a line, from the nearest to `start + direction`."""
    roots = [root for root, _ in _on_line(surface, start, direction).roots()]
    for t in sorted(filter(None, roots), key=lambda t: abs(t - 1)):
        yield [a + t * d for a, d in zip(start, direction, strict=True)]


def _along_axis(surface: fmpq_mpoly, point: Point, i: int) -> Iterator[Point]:
    line = _on_line(surface, _with(point, i, fmpq(0)), _with([fmpq(0)] * len(point), i, fmpq(1)))
    for root in sorted((root for root, _ in line.roots()), key=lambda x: abs(x - point[i])):
        yield _with(point, i, root)


def _is_inside(point: Point, box: Box) -> bool:
    for x, values in zip(point, box, strict=True):
        if values.kind is float and abs(x) > 10**300:
            return False
        value = values.kind(Fraction(int(x.p), int(x.q)))
        if value not in values or (values.kind is not Fraction and as_fmpq(value) != x):
            return False
    return True


def _nearest_zero(values: Interval) -> fmpq:
    if values.low is not None and values.low > 1e-300:
        return as_fmpq(values.low)
    return as_fmpq(values.high if values.high is not None and values.high < -1e-300 else 0)


def _variables(polynomial: fmpq_mpoly) -> list[int]:
    return [i for i, degree in enumerate(polynomial.degrees()) if degree > 0]


def _minus(a: Point, b: Point) -> Point:
    return [x - y for x, y in zip(a, b, strict=True)]


def _with(point: Point, i: int, value: fmpq) -> Point:
    return [*point[:i], value, *point[i + 1 :]]


def _nearest(x: fmpq) -> int:
    return int((x + fmpq(1, 2)).floor())
