"""Values as short text that can be checked by hand. The witness file has them in full."""

from collections.abc import Iterable, Sized
from enum import Enum
from fractions import Fraction
from itertools import islice
from types import FunctionType
from typing import Any

import numpy as np

from checks.display.closed_forms import closed_form
from checks.storage.encoding import fields, is_record
from theory.errors import Undecided
from theory.families.knapsack.exact import Knapsack
from theory.numbers import Number, Real, accurate_ball, exact, simplify
from theory.piecewise import Piece, Piecewise

_ITEMS, _CHARACTERS, _DEPTH, _DIGITS = 12, 1000, 8, 10
_PLAIN_DENOMINATOR = 10_000  # a side with a larger one is compared more easily by its decimal


def show(value: Any, digits: int = _DIGITS, depth: int = 0) -> str:
    """Exact where that is short, and otherwise marked with ≈ or an ellipsis."""
    text = _text(value, digits, depth + 1) if depth <= _DEPTH else "…"
    return text if len(text) <= _CHARACTERS else text[:_CHARACTERS] + "…"


def show_sides(left: Any, right: Any) -> tuple[str, str]:
    """Two sides, with enough digits to tell them apart if a few hundred can."""
    if not all(_is_exact(side) for side in (left, right)):
        return show(left), show(right)
    numbers = simplify(exact(left)), simplify(exact(right))
    apart = (n for n in (_DIGITS, 40, 320) if len({_decimal(x, n) for x in numbers}) > 1)
    digits = next(apart, _DIGITS)
    first, second = (_number(x, digits, _PLAIN_DENOMINATOR) for x in numbers)
    return first, second


def _text(value: Any, digits: int, depth: int) -> str:
    def part(each: Any) -> str:
        return show(each, digits, depth)

    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if _is_exact(value):
        return _number(simplify(exact(value)), digits)
    if isinstance(value, Piecewise):
        last = len(value.values) - 1
        pieces = (_piece(piece, closed=i == last) for i, piece in enumerate(value.pieces))
        return "{" + _listed(pieces, value.values, "; ") + "}"
    if isinstance(value, Knapsack):
        items = _listed((part(tuple(value.item(i))) for i in range(len(value))), value)
        return f"{{capacity {part(value.capacity)}; items (value, size): {items or 'none'}}}"
    if is_record(type(value)):
        named = ", ".join(f"{name}={part(each)}" for name, each in fields(value).items())
        return f"{type(value).__name__}({named})"
    if isinstance(value, dict):
        return "{" + _listed((f"{part(k)}: {part(v)}" for k, v in value.items()), value) + "}"
    if isinstance(value, set | frozenset):
        members = sorted(map(part, islice(value, _CHARACTERS)), key=lambda t: (len(t), t))
        return "{" + _listed(members, value) + "}"
    if isinstance(value, list | tuple):
        ends = "()" if isinstance(value, tuple) and len(value) > 1 else "[]"
        return ends[0] + _listed(map(part, value), value) + ends[1]
    return value.__name__ if isinstance(value, FunctionType | type) else repr(value)


def _is_exact(value: Any) -> bool:
    return isinstance(value, int | Fraction | Real) and not isinstance(value, bool | Enum)


def _number(x: Number, digits: int, plain_denominator: float = np.inf) -> str:
    form = closed_form(x)
    if form and isinstance(x, Fraction) and x.denominator <= plain_denominator:
        return form
    return f"{form} ≈ {_decimal(x, digits)}" if form else f"≈{_decimal(x, digits)}"


def _decimal(x: Number, digits: int) -> str:
    try:
        return accurate_ball(x, 4 * digits + 8).str(digits, radius=False)
    except Undecided:
        return "0"


def _piece(piece: Piece, *, closed: bool) -> str:
    line = [show(piece.value)] if piece.value or not piece.slope else []
    if piece.slope:
        line.append("ρ" if piece.slope == 1 else f"({show(piece.slope)})·ρ")
    return f"{' + '.join(line)} on [{show(piece.lo)}, {show(piece.hi)}{']' if closed else ')'}"


def _listed(texts: Iterable[str], whole: Sized, comma: str = ", ") -> str:
    shown: list[str] = []
    for text in islice(texts, _ITEMS):
        shown.append(text)
        if sum(map(len, shown)) > _CHARACTERS:
            break
    return comma.join(shown + [f"… ({len(whole):,} in all)"] * (len(whole) > len(shown)))
