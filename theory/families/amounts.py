"""The numbers of an instance, none of which may be negative."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any

from theory.errors import InvalidInput
from theory.numbers import Real, exact

_PLAIN_ARRAYS = "bBhHiIlLqQefd"  # the types of array whose entries are Python's integers and floats


def amounts(numbers: Iterable[Any], name: str) -> list[Any]:
    """A private copy, checked. Numbers that compare exactly and quickly stay as they are."""
    if not isinstance(numbers, Iterable):
        raise InvalidInput(f"expected a list of {name}s, not {numbers!r}")
    found: list[Any] = numbers.tolist() if hasattr(numbers, "tolist") else list(numbers)
    kinds = set(map(type, found))
    if any(kind.__module__ == "numpy" for kind in kinds):
        found = [x.tolist() if hasattr(x, "dtype") else x for x in found]
        kinds = set(map(type, found))
    plain = kinds <= {int, Fraction}
    with suppress(ArithmeticError):  # a NaN or an infinity spoils the sum
        if not plain and (kinds <= {int, float} or kinds <= {int, Decimal}):
            plain = math.isfinite(sum(found))
    found = found if plain else list(map(exact, found))
    if (least := min(found, default=0)) < 0:
        raise InvalidInput(f"a {name} cannot be negative: {least}")
    return found


def column(numbers: Any, name: str) -> Any:
    """As `amounts`, but an array stays an array, for compiled code."""
    is_array = type(numbers).__name__ == "ndarray" and numbers.dtype.char in _PLAIN_ARRAYS
    if is_array and numbers.ndim == 1 and are_amounts(numbers):
        return numbers.copy()
    return amounts(numbers, name)


def are_amounts(array: Any) -> bool:
    """`argmin` finds a NaN too, and on a short array it is several times faster than `min`."""
    at = array.item
    return not array.size or bool(at(array.argmin()) >= 0 and at(array.argmax()) < math.inf)


def whole_numbers(numbers: Sequence[Any]) -> tuple[list[Any], Fraction]:
    """Rationals as integer multiples of one unit, which add faster. Reals stay as they are."""
    if any(isinstance(x, Real) for x in numbers):
        return list(numbers), Fraction(1)
    ratios = [x.as_integer_ratio() for x in numbers]
    denominator = math.lcm(*{d for _, d in ratios})
    return [n * (denominator // d) for n, d in ratios], Fraction(1, denominator)
