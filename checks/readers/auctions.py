"""Auctions of one item or of two, as a table with a row for each bid or as JSON objects."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from checks.readers.json_objects import JsonObject
from checks.readers.knapsack_csv import Totals, labels_a_total, spellings
from checks.readers.knapsack_json import json_amounts
from checks.readers.limits import MAX_ITEMS, check_item_count
from checks.readers.numerals import Number
from checks.readers.sources import Source, quoted
from checks.readers.table_numbers import DecimalMark, amounts, decimal_mark
from checks.readers.tables import Table, read_table
from theory.errors import InvalidInput
from theory.families.auction import Auction
from theory.families.two_reserves import TwoItems

_LABELS = ["{} id", "{} no", "{} number"]
_WHO = {
    "round": spellings("auction", "round", "lot", "listing", "instance", forms=_LABELS),
    "bidder": spellings("bidder", "buyer", "user", forms=[*_LABELS, "{} name"]),
}
ONE_ITEM = {**_WHO, "bid": spellings("bid", forms=["{} amount", "{} price", "{} value", "max {}"])}
TWO_ITEMS = {
    **_WHO,
    "first": spellings("bid 1", "bid a", "first bid", "bid first", forms=[]),
    "second": spellings("bid 2", "bid b", "second bid", "bid second", forms=[]),
}
_CURRENCIES = "$€£¥₹"


def needed(headings: Mapping[str, object]) -> list[str]:
    return [role for role in headings if role != "bidder"]


def read_bids(
    source: Source,
    headings: Mapping[str, set[str]],
    columns: str | None,
    decimal: DecimalMark | None,
    totals: Totals | None,
) -> Sequence[Auction] | Sequence[TwoItems]:
    """Rows with one label form an auction, in which each bidder's highest bid counts."""
    items = needed(headings)[1:]
    table = _without_totals(read_table(source, headings, needed(headings), columns), totals)
    table = _bare_prices(table, items)
    labels = list(map(str.strip, table.cells["round"]))
    if not all(labels):
        raise table.at(labels.index("")).error("the auction is missing")
    bidders = _bidders(table, items)
    table = replace(table, cells=table.cells | _with_zeros(table, items))
    mark = decimal or decimal_mark(table, items)
    highest: list[dict[str, dict[object, Number]]] = []
    for item in items:
        rounds: dict[str, dict[object, Number]] = {label: {} for label in dict.fromkeys(labels)}
        for label, bidder, bid in zip(labels, bidders, amounts(table, item, mark), strict=True):
            if (bids := rounds[label]).setdefault(bidder, bid) < bid:
                bids[bidder] = bid
        highest.append(rounds)
    for label, bids in highest[0].items():
        if len(bids) > MAX_ITEMS:
            raise table.at(labels.index(label)).error(
                f"the auction is past the limit of {MAX_ITEMS:,} bidders"
            )
    if len(items) == 1:
        return [Auction(bids.values()) for bids in highest[0].values()]
    pairs = zip(*(rounds.values() for rounds in highest), strict=True)
    return [TwoItems(zip(a.values(), b.values(), strict=True)) for a, b in pairs]


def auction_from(fields: JsonObject) -> Auction:
    return Auction(json_amounts(fields, "bid"))


def two_items_from(fields: JsonObject) -> TwoItems:
    pairs = fields.get("bids")
    if not isinstance(pairs, list) or not all(isinstance(pair, list) for pair in pairs):
        raise InvalidInput('the object needs "bids", a list with a pair of numbers for each bidder')
    check_item_count(len(pairs))
    return TwoItems(json_amounts({"bids": pair}, "bid") for pair in pairs)


def _without_totals(table: Table, totals: Totals | None) -> Table:
    names = [table.cells[role] for role in _WHO if role in table.cells]
    labels = {label for column in names for label in set(column) if labels_a_total(label)}
    if totals == "keep" or not labels:
        return table
    rows = {row for column in names for row, label in enumerate(column) if label in labels}
    if totals is None or len(rows) == len(table):
        raise table.at(min(rows)).error(
            "this row is labelled a total; give --totals skip to leave it out, "
            "or --totals keep if it is a bid"
        )
    return table.without(rows)


def _bare_prices(table: Table, items: Sequence[str]) -> Table:
    """The bids without their currency sign, of which a table may have one."""
    text = "".join("".join(table.cells[item]) for item in items)
    signs = sorted((sign for sign in _CURRENCIES if sign in text), key=text.index)
    if len(signs) > 1:
        rows = enumerate(zip(*(table.cells[item] for item in items), strict=True))
        row = next(row for row, cells in rows if signs[1] in "".join(cells))
        raise table.at(row).error(f"the bids are in both {quoted(signs[0])} and {quoted(signs[1])}")
    if not signs:
        return table
    bare = {item: [cell.strip().strip(signs[0]) for cell in table.cells[item]] for item in items}
    return replace(table, cells=table.cells | bare)


def _bidders(table: Table, items: Sequence[str]) -> Sequence[object]:
    """Who made each bid. Without a column that says so, every row is another bidder."""
    if "bidder" not in table.cells:
        return range(len(table))
    names = list(map(str.strip, table.cells["bidder"]))
    if not all(names):
        for row, name in enumerate(names):
            if not name and any(table.cells[item][row].strip() for item in items):
                raise table.at(row).error("the bidder is missing")
    return names


def _with_zeros(table: Table, items: Sequence[str]) -> dict[str, list[str]]:
    """The bids, with 0 where there is none: on one of two items, or in an auction nobody joined."""
    columns = {item: table.cells[item] for item in items}
    if all(all(map(str.strip, column)) for column in columns.values()):
        return {}
    rows = zip(*columns.values(), strict=True)
    names = table.cells.get("bidder", ["someone"] * len(table))
    meant = [
        bool("".join(bids).strip()) or not name.strip()
        for bids, name in zip(rows, names, strict=True)
    ]
    return {
        item: [cell.strip() or "0" * fine for cell, fine in zip(column, meant, strict=True)]
        for item, column in columns.items()
    }
