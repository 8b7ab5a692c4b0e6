"""Knapsacks as JSON objects with `values`, `sizes` and `capacity`."""

import json
from collections.abc import Iterator
from decimal import Decimal

from checks.readers.json_objects import JsonObject, objects
from checks.readers.limits import check_item_count
from checks.readers.numerals import Number, parse_amount
from checks.readers.sources import Source
from theory.errors import InvalidInput
from theory.families.knapsack.exact import Knapsack


def read_json(source: Source, capacity: Number | None) -> Iterator[Knapsack]:
    for position, fields in objects(source):
        with position:
            values, sizes = json_amounts(fields, "value"), json_amounts(fields, "size")
            yield Knapsack(values, sizes, _capacity(fields) if capacity is None else capacity)


def _capacity(fields: JsonObject) -> Number:
    if "capacity" not in fields:
        raise InvalidInput('the object has no "capacity"; add one, or give --capacity C')
    return _amount(fields["capacity"], "capacity")


def json_amounts(fields: JsonObject, name: str) -> list[Number]:
    entries = fields.get(f"{name}s")
    if not isinstance(entries, list):
        raise InvalidInput(f'the object needs "{name}s", a list of numbers')
    check_item_count(len(entries))
    if set(map(type, entries)) <= {int, Decimal} and min(entries, default=0) >= 0:
        return entries
    return [_amount(entry, name) for entry in entries]


def _amount(entry: object, name: str) -> Number:
    if (type(entry) is int or type(entry) is Decimal) and entry >= 0:
        return entry
    text = str(entry) if isinstance(entry, str | Decimal) else json.dumps(entry, default=str)
    return parse_amount(text, name)
