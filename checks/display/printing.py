"""Numbers, tables and progress, as the commands print them."""

from __future__ import annotations

import json
import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import ceil, log10
from typing import Any

from theory.numbers import Number, Real, Scalar, ball, exact, simplify
from theory.numbers.balls import MAX_BITS, START_BITS, to_fraction
from theory.numbers.rounding import decimal, magnitude
from theory.progress import Progress

# Controls, lone surrogates, the two characters that XML forbids, and marks that reorder a line.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u2028-\u202e\u2066-\u2069]"
)
_LOG_2 = log10(2)
_PATIENCE = 2  # seconds before a bar appears


def spelled(x: Number, digits: int) -> str:
    """A rational exactly, as a decimal if it has one. Any other number to `digits` digits."""
    x = simplify(x)
    if isinstance(x, Real):
        return decimal(x, digits)
    if x.denominator == 1:
        return str(x.numerator)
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
    return spare + max(0, ceil(shared * _LOG_2))


def point(rho: Fraction | float) -> Decimal:
    """A drawn parameter, with all the digits that keep it inside its piece."""
    if isinstance(rho, float):
        return rounded(rho)
    return Decimal(decimal(rho, max(17, ceil(rho.denominator.bit_length() * _LOG_2))))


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
def progress(total: int, unit: str = "round") -> Iterator[Progress]:
    """A bar on standard error, once work has lasted two seconds. A log gets fewer updates."""
    with stages(total, "", unit=unit) as (advance,):
        yield advance


@contextmanager
def stages(total: int, *names: str, unit: str = "round") -> Iterator[list[Progress]]:
    """`progress` for several passes over the same work, with a function to advance each."""
    due, done, bar = time.monotonic() + _PATIENCE, dict.fromkeys(names, 0), None
    shown: str | None = None

    def advance(name: str, steps: int) -> None:
        nonlocal bar, shown
        done[name] += steps
        if bar is not None and shown == name:
            bar.update(steps)
        elif done[name] < total and time.monotonic() > due:
            from tqdm import tqdm  # short work does without the import

            bars.close()
            pause, shown = 0.2 if sys.stderr.isatty() else 5, name
            options: dict[str, Any] = {"unit": unit, "mininterval": pause, "leave": False}
            bar = bars.enter_context(tqdm(desc=name, total=total, initial=done[name], **options))

    with ExitStack() as bars:
        yield [partial(advance, name) for name in names]


def printable(text: str) -> str:
    """The text, with each character that could break a file or a terminal written as its escape."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
