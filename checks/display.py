"""Values as short text for people. The witness file has them in full."""

from collections.abc import Iterable, Sized
from enum import Enum
from fractions import Fraction
from itertools import islice
from types import FunctionType
from typing import Any

import numpy as np

from checks.encoding import fields, is_record
from theory.errors import Undecided
from theory.numbers import Real, accurate_ball, simplify

_ITEMS, _CHARACTERS, _BITS = 12, 600, 100


def show(value: Any, digits: int = 10) -> str:
    """Exact where that is short, and otherwise marked with ≈ or an ellipsis."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Real):
        value = simplify(value)
    if isinstance(value, int | Fraction):
        if max(part.bit_length() for part in value.as_integer_ratio()) <= _BITS:
            return str(value)
        value = Fraction(value)
    if isinstance(value, Fraction | Real):
        try:
            return "≈" + accurate_ball(value, 4 * digits + 8).str(digits, radius=False)
        except Undecided:
            return "≈0"
    if is_record(type(value)) and not isinstance(value, Enum):
        named = ", ".join(f"{name}={show(each)}" for name, each in fields(value).items())
        return f"{type(value).__name__}({named})"
    if isinstance(value, dict):
        return "{" + _listed((f"{show(k)}: {show(v)}" for k, v in value.items()), value) + "}"
    if isinstance(value, list | tuple | set | frozenset):
        ends = "[]" if isinstance(value, list | tuple) else "{}"
        return ends[0] + _listed(map(show, value), value) + ends[1]
    text = value.__name__ if isinstance(value, FunctionType | type) else repr(value)
    return text if len(text) <= _CHARACTERS else text[:_CHARACTERS] + "…"


def show_sides(left: Any, right: Any) -> tuple[str, str]:
    """Two sides, with enough digits to tell them apart if a few hundred can."""
    for digits in (10, 40, 320):
        texts = show(left, digits), show(right, digits)
        if texts[0] != texts[1]:
            return texts
    return show(left), show(right)


def _listed(texts: Iterable[str], whole: Sized) -> str:
    rest = f", … ({len(whole):,} in all)" if len(whole) > _ITEMS else ""
    return ", ".join(islice(texts, _ITEMS)) + rest
