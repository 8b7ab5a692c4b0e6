"""Knapsacks in JSON: as lists of values and sizes, or as an object for each item."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from checks.readers.headings import KNAPSACK, Headings, knapsack_keys
from checks.readers.json_objects import JsonObject, as_text, json_amount, json_amounts
from checks.readers.knapsack_table import knapsacks_of
from checks.readers.options import Options
from checks.readers.sources import Position, quoted
from checks.readers.tables import Table
from theory.errors import InvalidInput
from theory.families.knapsack.exact import Knapsack

Entry = tuple[Position, JsonObject]


def read_json(entries: Iterable[Entry], options: Options) -> Iterator[Knapsack]:
    """Each object is a knapsack, or else all are items, which are read as the rows of a table."""
    items: list[Entry] = []
    for number, (position, fields) in enumerate(entries):
        with position:
            if _is_item(fields, options):
                items.append((position, fields))
            if 0 < len(items) <= number:
                raise InvalidInput("the file mixes objects for single items with whole knapsacks")
        if not items:
            yield from _knapsacks(position, fields, options)
    if items:
        yield from _from_items(items, options)


def is_knapsack(fields: JsonObject, options: Options) -> bool:
    return bool(knapsack_keys(tuple(fields), options) or _item_lists(fields, options))


def _knapsacks(position: Position, fields: JsonObject, options: Options) -> Iterable[Knapsack]:
    with position:
        keys = knapsack_keys(tuple(fields), options)
        if keys and not _holds_totals(fields, keys, options):
            values, sizes = (json_amounts(fields[keys[role]], role) for role in ("value", "size"))
            capacity = _capacity(fields.get(keys.get("capacity", "")), options)
            if capacity is None:
                raise InvalidInput('the object has no "capacity"; add one, or give --capacity C')
            return [Knapsack(values, sizes, capacity)]
        lists = _item_lists(fields, options)
        if len(lists) != 1:
            raise InvalidInput(_no_items(fields, lists))
        stated = fields.get(_capacity_key(fields, options))
        options = replace(options, capacity=_capacity(stated, options))
    (items,) = lists.values()
    return _from_items([(position, item) for item in items], options)


def _capacity_key(fields: JsonObject, options: Options) -> str:
    keys = list(fields)
    places = Headings(KNAPSACK, [], options).find(keys).get("capacity", [])
    return "capacity" if len(places) != 1 else keys[places[0]]


def _capacity(stated: object, options: Options) -> Any:
    if options.capacity is not None or stated is None:
        return options.capacity
    return json_amount(stated, "capacity")


def _holds_totals(fields: JsonObject, keys: dict[str, str], options: Options) -> bool:
    """Whether the value and size are single numbers that stand beside a list of items."""
    return not isinstance(fields[keys["value"]], list) and bool(_item_lists(fields, options))


def _is_item(fields: object, options: Options) -> bool:
    if not isinstance(fields, dict) or not (keys := knapsack_keys(tuple(fields), options)):
        return False
    single = not any(isinstance(fields[keys[role]], list | dict) for role in ("value", "size"))
    return single and not _item_lists(fields, options)


def _item_lists(fields: JsonObject, options: Options) -> dict[str, list[Any]]:
    """The members that hold items: objects in a list or by name, or lists in a given order."""
    found = {}
    for key, member in fields.items():
        entries = list(member.values()) if isinstance(member, dict) else member
        if not isinstance(entries, list) or not entries:
            continue
        if options.order and all(type(e) is list and len(e) == len(options.order) for e in entries):
            entries = [dict(zip(options.order, entry, strict=True)) for entry in entries]
        if _is_item(entries[0], options):
            found[key] = entries
    return found


def _from_items(items: Sequence[Entry], options: Options) -> Iterable[Knapsack]:
    cells: dict[str, list[str]] = {role: [] for role in KNAPSACK}
    for number, (position, item) in enumerate(items, 1):
        with position:
            if not (keys := knapsack_keys(tuple(item), options) if type(item) is dict else {}):
                raise InvalidInput(f"item {number} needs both a value and a size")
        for role, column in cells.items():
            entry = item[keys[role]] if role in keys else None
            column.append("" if entry is None else as_text(entry))
    if not any(cells["round"]):
        del cells["round"]
    table = Table(cells, lambda row: items[row][0])
    return knapsacks_of(table, replace(options, totals="keep"))


def _no_items(fields: JsonObject, lists: dict[str, Any]) -> str:
    if lists:
        return f"both {' and '.join(map(quoted, list(lists)[:2]))} could be the items; keep one"
    return (
        f"the keys {quoted(', '.join(fields))} fit no format that dispersion reads. A knapsack has "
        '"values" and "sizes", or a list of items; name other keys as in --columns '
        "value=KEY,size=KEY, and the order within items that are lists as in --columns value,size"
    )
