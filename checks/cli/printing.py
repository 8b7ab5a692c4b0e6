"""Numbers, tables and progress, as the commands print them."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from math import ceil, log10
from typing import Any

from theory.balls import MAX_BITS, START_BITS, to_fraction
from theory.numbers import Number, Real, Scalar, ball, exact, simplify
from theory.rounding import decimal, magnitude


def spelled(x: Number, digits: int) -> str:
    """A rational exactly, as a decimal if it has one. Any other number to `digits` digits."""
    x = simplify(x)
    if isinstance(x, Real):
        return decimal(x, digits)
    if x.denominator == 1:
        return str(x)
    places = x.denominator.bit_length()
    return str(x) if 10**places % x.denominator else decimal(x, places)


def rounded(x: Scalar, digits: int = 17) -> Decimal:
    """x to about this many digits. Unlike `decimal`, it never has to decide a tie."""
    if isinstance(x, float):
        return Decimal(repr(x) if digits == 17 else decimal(x, digits))
    x, wanted, bits = exact(x), 4 * digits + 8, START_BITS
    while isinstance(x, Real):
        near = ball(x, bits)
        if near.rel_accuracy_bits() >= wanted or near.rad() * 2 ** (8 * wanted) < 1:
            x = Fraction(0) if near.contains(0) else to_fraction(near.mid())
        elif (bits := 2 * bits) > MAX_BITS:
            break
    return Decimal(decimal(x, digits))


def short(x: Scalar, digits: int = 6) -> str:
    """For people: a few significant digits, and commas between thousands."""
    number = rounded(x)
    places = digits - 1 - number.adjusted()
    if not -15 < places < digits + 4:
        return f"{number:.{digits}g}"
    text = f"{number:,.{max(places, 0)}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def digits_to_separate(lo: Number, hi: Number, spare: int) -> int:
    """How many digits tell two numbers apart, and this many more."""
    shared = min(0, magnitude(max(abs(lo), abs(hi)))) - magnitude(hi - lo)
    return spare + max(0, ceil(shared * log10(2)))


def point(rho: Fraction | float) -> Decimal:
    """A drawn parameter, with all the digits that keep it inside its piece."""
    if isinstance(rho, float):
        return rounded(rho)
    return Decimal(decimal(rho, max(17, ceil(rho.denominator.bit_length() * log10(2)))))


def as_json(value: Any) -> str:
    """JSON in which a Decimal is a number with all its digits."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)}: {as_json(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(as_json, value)) + "]"
    return str(value) if isinstance(value, Decimal) else json.dumps(value, allow_nan=False)


def table(rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    """Aligned columns: the first few to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layouts = [f"{'<' if i < text_columns else '>'}{width}" for i, width in enumerate(widths)]
    return "\n".join("  ".join(map(format, row, layouts)).rstrip() for row in rows)


@contextmanager
def progress(total: int, unit: str = "round") -> Iterator[Callable[[int], object]]:
    """A bar on standard error, once work has lasted two seconds. A log gets fewer updates."""
    if total == 1:
        yield int
        return
    from tqdm import tqdm

    pause = 0.2 if sys.stderr.isatty() else 5
    with tqdm(total=total, unit=unit, delay=2, mininterval=pause, leave=False) as bar:
        yield bar.update
