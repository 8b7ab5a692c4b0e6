"""JSON Lines, and JSON files that hold one object or a list of them."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal, DecimalException
from fractions import Fraction
from typing import Any, NoReturn

from checks.readers.limits import MAX_NESTING, check_item_count
from checks.readers.numerals import (
    FRACTION,
    PAST_LIMITS,
    Number,
    exact_decimal,
    parse_amount,
    parse_number,
)
from checks.readers.sources import Position, Source, quoted
from theory.errors import InvalidInput

JsonObject = dict[str, Any]

_NEXT_CHARACTER = re.compile(r"\s*(.?)")
_OPENING = re.compile(r'\s*(\{|\[\s*[\[\]{"0-9])')
_TOO_DEEP = f"the JSON is past the limit of {MAX_NESTING} levels of nesting"


def is_json(source: Source) -> bool:
    named = source.path.suffix.lower() in (".json", ".jsonl", ".ndjson")
    return named or _OPENING.match(source.text) is not None


def objects(source: Source) -> Iterator[tuple[Position, JsonObject]]:
    """Each object with its position. Decimals are `Decimal`, and strings stay strings."""
    line, counted = 1, 0

    def peek(offset: int) -> tuple[str, int, Position]:
        nonlocal line, counted
        match = _NEXT_CHARACTER.match(source.text, offset)
        assert match  # the pattern matches the empty string
        if match[1]:
            line += source.text.count("\n", counted, match.start(1))
            counted = match.start(1)
        return match[1], match.start(1), source.at(line)

    character, offset, position = peek(0)
    if in_list := character == "[":
        character, offset, position = peek(offset + 1)
    while True:
        with position:
            fields, offset = _decode(source.text, offset)
        yield position, fields
        character, offset, position = peek(offset)
        if in_list and character == "]":
            character, offset, position = peek(offset + 1)
            if character:
                raise position.error("there is text after the end of the list")
            return
        if in_list and character != ",":
            raise position.error("the list needs ',' or ']' here; is the file truncated?")
        if character == ",":
            character, offset, position = peek(offset + 1)
        if not character and not in_list:
            return


def json_amounts(entries: object, name: str) -> list[Number]:
    if not isinstance(entries, list):
        raise InvalidInput(f'the object needs "{name}s", a list of numbers')
    check_item_count(len(entries))
    if set(map(type, entries)) <= {int, Decimal} and min(entries, default=0) >= 0:
        return entries
    return [json_amount(entry, name) for entry in entries]


def json_amount(entry: object, name: str) -> Number:
    if (type(entry) is int or type(entry) is Decimal) and entry >= 0:
        return entry
    return parse_amount(as_text(entry), name)


def as_text(entry: object) -> str:
    return str(entry) if isinstance(entry, str | Decimal) else json.dumps(entry, default=str)


def _decode(text: str, start: int) -> tuple[JsonObject, int]:
    """The object at `start`, and the offset of its end."""
    if not text.startswith("{", start):
        found = quoted(text[start : start + 50].partition("\n")[0]) if text[start:] else "nothing"
        raise InvalidInput(f"expected a JSON object, found {found}")
    try:
        fields, end = _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        if not text[error.pos :].strip() or error.msg.startswith("Unterminated"):
            raise InvalidInput("the file is truncated inside this JSON object") from None
        raise InvalidInput(f"this object is not valid JSON: {error}") from None
    except DecimalException:
        raise InvalidInput(f"a number {PAST_LIMITS}") from None
    except RecursionError:
        raise InvalidInput(_TOO_DEEP) from None
    if text.count("[", start, end) + text.count("{", start, end) > MAX_NESTING:
        _check_nesting(fields)
    return fields, end


def _check_nesting(fields: JsonObject) -> None:
    level: list[Any] = [fields]
    for _ in range(MAX_NESTING):
        members = (each.values() if isinstance(each, dict) else each for each in level)
        level = [member for each in members for member in each if isinstance(member, dict | list)]
    if level:
        raise InvalidInput(_TOO_DEEP)


def with_fractions(value: Any) -> Any:
    """Decimals, and strings like "1/3", as `Fraction`."""
    if isinstance(value, dict):
        return {key: with_fractions(member) for key, member in value.items()}
    if isinstance(value, list):
        return [with_fractions(member) for member in value]
    if isinstance(value, str) and FRACTION.fullmatch(value):
        return parse_number(value)
    return Fraction(value) if isinstance(value, Decimal) else value


def _without_repeats(pairs: list[tuple[str, Any]]) -> JsonObject:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InvalidInput(f"the key {quoted(key)} is given more than once")
    return fields


def _refuse_constant(name: str) -> NoReturn:
    raise InvalidInput(f"the number {name} is not finite")


_DECODER = json.JSONDecoder(
    parse_float=exact_decimal, parse_constant=_refuse_constant, object_pairs_hook=_without_repeats
)
