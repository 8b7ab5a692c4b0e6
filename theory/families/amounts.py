"""The numbers of an instance."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import inf
from typing import Any

from theory.errors import InvalidInput
from theory.numbers import exact

_PLAIN = ({int, Fraction}, {int, float})  # kinds that compare exactly and quickly with each other


def amounts(numbers: Iterable[Any], name: str) -> list[Any]:
    """A private copy of non-negative numbers. Plain ones stay as they are, which is quicker."""
    if not isinstance(numbers, Iterable):
        raise InvalidInput(f"expected a list of {name}s, not {numbers!r}")
    column: list[Any] = numbers.tolist() if hasattr(numbers, "tolist") else list(numbers)
    kinds = set(map(type, column))
    if kinds <= {int, Decimal}:
        if all(type(x) is int or x.is_finite() for x in column) and min(column, default=0) >= 0:
            return column
    elif any(kinds <= plain for plain in _PLAIN) and all(0 <= x < inf for x in column):
        return column
    column = list(map(exact, column))
    if (least := min(column)) < 0:
        raise InvalidInput(f"a {name} cannot be negative: {least}")
    return column
