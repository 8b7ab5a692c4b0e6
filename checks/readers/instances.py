"""Instances of any family, which is recognised from each file unless it is given."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from checks.readers import auctions, knapsack_csv
from checks.readers.auctions import ONE_ITEM, TWO_ITEMS
from checks.readers.json_objects import JsonObject, is_json, objects
from checks.readers.knapsack_csv import Totals
from checks.readers.knapsacks import check_choices, given_capacity, knapsacks_in, with_round_column
from checks.readers.numerals import Number
from checks.readers.sources import PathLike, Position, Source, collector_paused, files, quoted
from checks.readers.table_numbers import DecimalMark
from checks.readers.tables import has_header
from theory import families
from theory.errors import InvalidInput

FAMILIES = ("knapsack", *families.FAMILIES)

_DIMACS = re.compile(r"^[ \t]*+p[ \t]++[a-z]++[ \t]++[-+.0-9]", re.I | re.M)
_DIMACS_START = re.compile(r"\s*+(c\b|[%#]|p[ \t])", re.I)
_METIS = re.compile(
    r"\s*+(%.*+\s*+)*+[0-9]++[ \t]++[0-9]++[ \t]++[01]{1,3}([ \t]++[0-9]++)?[ \t]*+(\n|$)"
)
_TABLES = {  # the usual headings, and the columns that only this family has
    "knapsack": (knapsack_csv.HEADINGS, ["value", "size"]),
    "auction": (ONE_ITEM, ["bid"]),
    "two-reserves": (TWO_ITEMS, ["first", "second"]),
}
_GRAPH_SUFFIXES = (".graph", ".metis", ".clq", ".col", ".dimacs", ".mwvc", ".mis")


@collector_paused()
def read_instances(
    *paths: PathLike,
    family: str | None = None,
    capacity: Number | float | str | None = None,
    columns: str | None = None,
    round_column: str | None = None,
    decimal: DecimalMark | None = None,
    totals: Totals | None = None,
) -> tuple[str, Sequence[Any]]:
    """The name of the family, and the instances in these files and folders, in order.

    The other options are those of `read_knapsacks`.
    """
    if family not in (None, *FAMILIES):
        raise InvalidInput(f"the family is one of {', '.join(FAMILIES)}, not {quoted(family)}")
    check_choices(decimal, totals)
    limit, headings = given_capacity(capacity), with_round_column(columns, round_column)
    found: dict[str, Path] = {}
    parts: list[Sequence[Any]] = []
    for path in files(paths):
        source = None if path.suffix.lower() == ".npz" else Source.read(path)
        name = family or (_family_of(source, headings) if source else "knapsack")
        found.setdefault(name, path)
        if len(found) > 1:
            other, first = next(iter(found.items()))
            raise Position(path).error(
                f"this is a file of the family {name}, but {first} is of {other}"
            )
        if name == "knapsack":
            parts.append(knapsacks_in(source or path, limit, headings, decimal, totals))
        elif source is None:
            raise Position(path).error("an .npz file can hold only knapsacks")
        elif limit is not None:
            raise Position(path).error(f"--capacity is for knapsacks, not for the family {name}")
        else:
            parts.append(_read(source, name, headings, decimal, totals))
    instances = parts[0] if len(parts) == 1 else [instance for part in parts for instance in part]
    return next(iter(found), family or "knapsack"), instances


def _read(source: Source, family: str, *table_options: Any) -> Sequence[Any]:
    from checks.readers import graphs  # knapsacks do without NumPy

    if is_json(source):
        build = {
            "auction": auctions.auction_from,
            "two-reserves": auctions.two_items_from,
            "independent-set": graphs.graph_from,
        }[family]
        instances = []
        for position, fields in objects(source):
            with position:
                instances.append(build(fields))
        return instances
    if family == "independent-set":
        is_dimacs = _DIMACS.search(source.text) or source.text.lstrip()[0] in "cCenp"
        return [(graphs.read_dimacs if is_dimacs else graphs.read_metis)(source)]
    return auctions.read_bids(source, _TABLES[family][0], *table_options)


def _family_of(source: Source, columns: str | None) -> str:
    """Knapsacks, unless the file shows another family."""
    suffix = source.path.suffix.lower()
    if is_json(source):
        if '"bids"' not in source.text and '"edges"' not in source.text:
            return "knapsack"
        shown = (_family_of_object(fields) for _, fields in objects(source))
        return next(filter(None, shown), "auction")
    dimacs = _DIMACS_START.match(source.text) and _DIMACS.search(source.text)
    metis = columns is None and suffix not in (".csv", ".tsv") and _METIS.match(source.text)
    if dimacs or metis or suffix in _GRAPH_SUFFIXES:
        return "independent-set"
    return _family_of_table(source, columns)


def _family_of_table(source: Source, columns: str | None) -> str:
    named = {entry.partition("=")[0].strip().lower() for entry in (columns or "").split(",")}
    fitting = [name for name, (_, own) in _TABLES.items() if named & set(own)]
    if not fitting and "bid" in source.text[: 2**16].lower():
        fitting = [name for name, table in _TABLES.items() if has_header(source, *table)]
        if not fitting and has_header(source, ONE_ITEM, ["bidder"]):
            return "auction"  # whose reader then says which column is missing
    if len(fitting) > 1:
        raise next(source.lines())[0].error(
            f"the columns fit the families {' and '.join(fitting)}; choose with --family"
        )
    return fitting[0] if fitting else "knapsack"


def _family_of_object(fields: JsonObject) -> str | None:
    """None if this is an auction without bids, which could be of one item or of two."""
    if "values" in fields or "sizes" in fields:
        return "knapsack"
    if "bids" not in fields:
        return "independent-set" if "edges" in fields else "knapsack"
    if not (bids := fields["bids"]):
        return None
    return "two-reserves" if isinstance(bids, list) and isinstance(bids[0], list) else "auction"
