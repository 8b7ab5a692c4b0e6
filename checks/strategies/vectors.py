"""Constrained vectors and matrices, as NumPy arrays of fractions that are exact by construction.

Each takes a `size`, or else draws one from `min_size` to `max_size`.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from flint import fmpq, fmpq_mat
from hypothesis import strategies as st
from numpy.typing import NDArray

from checks.strategies.numbers import rationals
from checks.strategies.sets import Described, ValueSet, set_of
from theory.errors import InvalidInput

Array: TypeAlias = NDArray[np.object_]

_SIGNED, _UNIT, _POSITIVE = rationals(-1, 1), rationals(0, 1), rationals(0, 1, exclude_min=True)
_LENGTHS = st.integers(1, 8)


@dataclass(frozen=True)
class ProbabilityVectors:
    sizes: range
    positive: bool

    def __contains__(self, value: Any, /) -> bool:
        if not _is_array(value, self.sizes, 1) or sum(value) != 1:
            return False
        return bool(min(value) > 0 if self.positive else min(value) >= 0)


@dataclass(frozen=True)
class UnitVectors:
    sizes: range

    def __contains__(self, value: Any, /) -> bool:
        return _is_array(value, self.sizes, 1) and bool(value @ value == 1)


@dataclass(frozen=True)
class PositiveDefiniteMatrices:
    """Symmetric, with every eigenvalue above `min_eigenvalue` and no entry above `max_entry`."""

    sizes: range
    min_eigenvalue: Fraction
    max_entry: Fraction

    def __contains__(self, value: Any, /) -> bool:
        if not _is_array(value, self.sizes, 2) or (value != value.T).any():
            return False
        shifted = value - self.min_eigenvalue * np.eye(len(value), dtype=object)
        rows = [[fmpq(*each.as_integer_ratio()) for each in row] for row in shifted]
        minors = (fmpq_mat([row[:k] for row in rows[:k]]) for k in range(1, len(rows) + 1))
        return value.max() <= self.max_entry and all(each.det() > 0 for each in minors)


def probability_vectors(
    size: int | None = None, *, min_size: int = 1, max_size: int = 8, positive: bool = False
) -> st.SearchStrategy[Array]:
    """Vectors whose entries are at least 0, or above 0 if `positive`, and sum to exactly 1."""
    sizes = _sizes(size, min_size, max_size)

    def normalised(weights: list[Fraction]) -> list[Fraction]:
        total = sum(weights)
        return [each / total if total else Fraction(1, len(weights)) for each in weights]

    weights = _lists(_POSITIVE if positive else _UNIT, sizes)
    return _Arrays(ProbabilityVectors(sizes, positive), weights, normalised)


def unit_vectors(
    size: int | None = None, *, min_size: int = 1, max_size: int = 8
) -> st.SearchStrategy[Array]:
    """Vectors whose Euclidean norm is exactly 1."""
    sizes = _sizes(size, min_size, max_size)
    return _Arrays(UnitVectors(sizes), _lists(_SIGNED, sizes), _on_the_sphere)


def positive_definite_matrices(
    size: int | None = None,
    *,
    min_size: int = 1,
    max_size: int = 4,
    min_eigenvalue: Fraction | float | str = 0,
    max_entry: Fraction | float | str = 10,
) -> st.SearchStrategy[Array]:
    """Symmetric matrices with every eigenvalue above `min_eigenvalue`, and bounded entries."""
    sizes = _sizes(size, min_size, max_size)
    floor, ceiling = Fraction(str(min_eigenvalue)), Fraction(str(max_entry))
    if not 0 <= floor < ceiling:
        raise InvalidInput(f"expected 0 ≤ min_eigenvalue < max_entry, not {floor} and {ceiling}")

    def from_cholesky(rows: tuple[tuple[Fraction, ...], ...]) -> Any:
        factor = np.array([[*row, *[0] * (len(rows) - len(row))] for row in rows], object)
        gram = factor @ factor.T
        return (ceiling - floor) * gram / max(1, gram.max()) + floor * np.eye(
            len(rows), dtype=object
        )

    rows = [st.tuples(*[_SIGNED] * k, _POSITIVE) for k in range(sizes[-1])]
    factors = st.one_of([st.tuples(*rows[:n]) for n in sizes])
    return _Arrays(PositiveDefiniteMatrices(sizes, floor, ceiling), factors, from_cholesky)


class _Arrays(Described[Array]):
    def __init__(
        self, values: ValueSet, parts: st.SearchStrategy[Any], build: Callable[[Any], Any]
    ) -> None:
        super().__init__()
        self.values, self._parts, self._build = values, parts, build

    def do_draw(self, data: Any) -> Array:
        return np.array(self._build(data.draw(self._parts)), object)


def _on_the_sphere(direction: list[Fraction]) -> list[Fraction]:
    """A rational unit vector near a direction: its stereographic projection, rounded and undone."""
    axis = max(range(len(direction)), key=lambda i: abs(direction[i]))
    length = Fraction(math.hypot(*direction)) + abs(direction[axis]) or 1
    finest = max(12, *(each.denominator for each in direction))
    plane = [(each / length).limit_denominator(finest) for each in direction]
    plane[axis] = Fraction(0)
    square = sum((each * each for each in plane), Fraction(0))
    vector = [2 * each / (1 + square) for each in plane]
    vector[axis] = (-1 if direction[axis] < 0 else 1) * (1 - square) / (1 + square)
    return vector


def _sizes(size: int | None, min_size: int, max_size: int) -> range:
    least, most = (min_size, max_size) if size is None else (size, size)
    if not (isinstance(least, int) and isinstance(most, int) and 1 <= least <= most):
        raise InvalidInput(f"sizes are whole numbers from 1 up, not {least!r} to {most!r}")
    return range(least, most + 1)


def _lists(entries: st.SearchStrategy[Fraction], sizes: range) -> st.SearchStrategy[Any]:
    return st.lists(entries, min_size=sizes[0], max_size=sizes[-1])


def _is_array(value: Any, sizes: range, dimensions: int) -> bool:
    return (
        isinstance(value, np.ndarray)
        and any(value.shape == (size,) * dimensions for size in sizes)
        and all(type(each) is Fraction for each in value.flat)
    )


@dataclass(frozen=True)
class Vectors:
    entries: st.SearchStrategy[Any]
    size: str | None

    def __contains__(self, value: Any, /) -> bool:
        entries = set_of(self.entries)
        is_vector = isinstance(value, np.ndarray) and value.ndim == 1 and value.size > 0
        return is_vector and entries is not None and all(each in entries for each in value)


def vectors(entries: st.SearchStrategy[Any], size: str | None = None) -> st.SearchStrategy[Array]:
    """Arrays of any length from 1 up. In one case, all whose `size` has one name have one length.

    A search draws short ones, and a proof covers every length.
    """
    if not isinstance(entries, st.SearchStrategy) or not isinstance(size, str | None):
        raise InvalidInput('expected a strategy and a name, as in vectors(rationals(0, 1), "n")')
    return _Vectors(Vectors(entries, size))


class _Vectors(Described[Array]):
    def __init__(self, values: Vectors) -> None:
        super().__init__()
        self.values: Vectors = values
        self._length = st.shared(_LENGTHS, key=(Vectors, values.size)) if values.size else _LENGTHS

    def do_draw(self, data: Any) -> Array:
        length = data.draw(self._length)
        return np.fromiter((data.draw(self.values.entries) for _ in range(length)), object, length)
