"""Numbers exactly as they were typed: integers, decimals and fractions."""

import decimal
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from checks.readers.limits import MAX_DIGITS, MAX_EXPONENT
from checks.readers.sources import quoted
from theory.errors import InvalidInput

Number = int | Decimal | Fraction

# Raises a DecimalException where it would round, or past a limit, whatever the caller's context.
exact_decimal = decimal.Context(
    prec=MAX_DIGITS,
    Emax=MAX_EXPONENT,
    Emin=-MAX_EXPONENT,
    clamp=0,
    traps=[decimal.InvalidOperation, decimal.Rounded, decimal.Subnormal, decimal.Clamped],
).create_decimal
PAST_LIMITS = f"is past the limits of {MAX_DIGITS:,} digits and exponents of ±{MAX_EXPONENT:,}"

_DECIMAL = r"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?"
FRACTION = re.compile(r"[+-]?[0-9]++ ?/ ?[0-9]++")
NUMERAL = re.compile(f"{FRACTION.pattern}|{_DECIMAL}")
NOT_FINITE = re.compile(r"[+-]?(nan|inf|infinity|∞)", re.I)
_DECIMAL_CHARACTERS = re.compile(r"[0-9.eE+-]*")


def parse_number(text: str, name: str = "number") -> Number:
    """The number that `text` spells, of either sign. Messages call it `name`."""
    text = text.strip().replace("−", "-")
    if not text:
        raise InvalidInput(f"the {name} is missing")
    if not NUMERAL.fullmatch(text):
        kind = "finite" if NOT_FINITE.fullmatch(text) else "a number"
        raise InvalidInput(f"the {name} {quoted(text)} is not {kind}")
    try:
        if "/" in text:
            return Fraction(*(int(exact_decimal(side.strip())) for side in text.split("/")))
        number = exact_decimal(text)
    except decimal.DecimalException:
        raise InvalidInput(f"the {name} {quoted(text)} {PAST_LIMITS}") from None
    except ZeroDivisionError:
        raise InvalidInput(f"the {name} {quoted(text)} divides by zero") from None
    return int(number) if text.lstrip("+-").isdigit() else number


def parse_amount(text: str, name: str) -> Number:
    """A number that must not be negative."""
    number = parse_number(text, name)
    if number < 0:
        raise InvalidInput(f"the {name} {quoted(text.strip())} is negative")
    return number


def parse_count(text: str, name: str) -> int:
    count = parse_amount(text, name)
    if count != int(count):
        raise InvalidInput(f"the {name} {quoted(text)} is not a whole number")
    return int(count)


def plain_amounts(texts: Sequence[str]) -> Sequence[Number] | None:
    """`parse_amount` in bulk for bare integers and decimals of a Source, or None for any other."""
    joined = "".join(texts)
    if _DECIMAL_CHARACTERS.fullmatch(joined):
        with suppress(ValueError, decimal.DecimalException):
            if joined.isdigit():
                return list(map(int, texts))
            numbers = list(map(exact_decimal, texts))
            if "-" not in joined or min(numbers) >= 0:
                return numbers
    return None
