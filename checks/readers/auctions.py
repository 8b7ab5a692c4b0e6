"""Auctions of one item or of two, as a table with a row for each bid or as JSON objects."""

from collections.abc import Sequence
from dataclasses import replace

from checks.readers.headings import LABELS, Headings, Usual, spellings
from checks.readers.json_objects import JsonObject, json_amounts
from checks.readers.limits import MAX_ITEMS, check_item_count
from checks.readers.numerals import Number
from checks.readers.options import Options, Totals
from checks.readers.sources import Source, quoted
from checks.readers.table_numbers import amounts, decimal_mark
from checks.readers.tables import Table, read_table
from checks.readers.totals import labels_a_total
from theory.errors import InvalidInput
from theory.families.auction import Auction
from theory.families.two_reserves import TwoItems

_WHO = {
    "round": spellings("auction", "round", "lot", "listing", "instance", forms=LABELS),
    "bidder": spellings("bidder", "buyer", "user", forms=[*LABELS, "{} name"]),
}
ONE_ITEM = {**_WHO, "bid": spellings("bid", forms=["{} amount", "{} price", "{} value", "max {}"])}
TWO_ITEMS = {
    **_WHO,
    "first": spellings("bid 1", "bid a", "first bid", "bid first"),
    "second": spellings("bid 2", "bid b", "second bid", "bid second"),
}
_CURRENCIES = "$€£¥₹"


def read_bids(
    source: Source, usual: Usual, options: Options
) -> Sequence[Auction] | Sequence[TwoItems]:
    """Rows with one label form an auction, in which each bidder's highest bid counts.

    Without a column of bidders, every row is another bidder.
    """
    items = [role for role in usual if role not in _WHO]
    table = read_table(source, Headings(usual, ["round", *items], options), options)
    table = _without_totals(table, options.totals)
    table = _bare_prices(_with_zeros(table) if len(items) > 1 else table, items)
    labels = _names(table, "round", "auction")
    bidders = _names(table, "bidder", "bidder") if "bidder" in table.cells else range(len(table))
    mark = decimal_mark(table, items, options)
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
    return Auction(json_amounts(fields.get("bids"), "bid"))


def two_items_from(fields: JsonObject) -> TwoItems:
    pairs = fields.get("bids")
    if not isinstance(pairs, list) or not all(isinstance(pair, list) for pair in pairs):
        raise InvalidInput('the object needs "bids", a list with a pair of numbers for each bidder')
    check_item_count(len(pairs))
    return TwoItems(json_amounts(pair, "bid") for pair in pairs)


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


def _names(table: Table, role: str, name: str) -> list[str]:
    names = list(map(str.strip, table.cells[role]))
    if not all(names):
        raise table.at(names.index("")).error(f"the {name} is missing")
    return names


def _with_zeros(table: Table) -> Table:
    """A bidder who bids on only one of two items bids 0 on the other."""
    first, second = (list(map(str.strip, table.cells[item])) for item in ("first", "second"))
    filled = {
        "first": [bid or "0" * bool(other) for bid, other in zip(first, second, strict=True)],
        "second": [bid or "0" * bool(other) for bid, other in zip(second, first, strict=True)],
    }
    return replace(table, cells=table.cells | filled)
