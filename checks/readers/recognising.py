"""Which family a file or a JSON object shows."""

import re
from collections.abc import Iterator
from contextlib import suppress

from checks.readers.auctions import ONE_ITEM, TWO_ITEMS
from checks.readers.edge_lists import ENDS, has_edge_header, resembles_edges
from checks.readers.headings import KNAPSACK, Headings, Usual
from checks.readers.json_objects import JsonObject
from checks.readers.knapsack_json import is_knapsack
from checks.readers.knapsack_text import stated_capacity
from checks.readers.options import Options
from checks.readers.sources import Source, quoted
from checks.readers.tables import header_line
from theory.errors import InvalidInput
from theory.families import FAMILIES

GRAPHS = "independent-set"
_DIMACS = re.compile(r"^[ \t]*+p[ \t]++[a-z]++[ \t]++[-+.0-9]", re.I | re.M)
_DIMACS_START = re.compile(r"\s*+(c\b|[%#]|p[ \t])", re.I)
_TWO_COUNTS = r"\s*+([%#].*+\s*+)*+[0-9]++[ \t]++[0-9]++"
_COUNTS = re.compile(_TWO_COUNTS + r"[ \t]*+(\n|$)")
_METIS = re.compile(_TWO_COUNTS + r"[ \t]++[01]{1,3}([ \t]++[0-9]++)?[ \t]*+(\n|$)")
_SNAP = re.compile(r"(#.*+\n)*?# *+(Nodes: *+[0-9]++ ++Edges:|FromNodeId)")
_METIS_SUFFIXES = (".graph", ".metis")
_GRAPH_SUFFIXES = (
    *_METIS_SUFFIXES,
    *(".clq", ".col", ".dimacs", ".mwvc", ".mis", ".gr"),
    *(".edges", ".edgelist", ".el"),
)
TABLES: dict[str, tuple[Usual, list[str]]] = {  # and the columns that only this family has
    "knapsack": (KNAPSACK, ["value", "size"]),
    "auction": (ONE_ITEM, ["bid"]),
    "two-reserves": (TWO_ITEMS, ["first", "second"]),
}


def family_of_text(source: Source, options: Options) -> str:
    """Knapsacks, unless the file shows another family."""
    suffix = source.path.suffix.lower()
    dimacs = _DIMACS_START.match(source.text) and _DIMACS.search(source.text)
    if dimacs or suffix in _GRAPH_SUFFIXES or _SNAP.match(source.text):
        return GRAPHS
    named = [name for name, (_, own) in TABLES.items() if set(options.roles) & set(own)]
    if len(fitting := named or families_of_header(source, options.separately)) > 1:
        raise next(source.lines())[0].error(
            f"the columns fit the families {' and '.join(fitting)}; choose with --family"
        )
    if fitting:
        return fitting[0]
    if options.columns or options.capacity is not None or suffix in (".csv", ".tsv"):
        return "knapsack"
    return _family_of_numbers(source)


def families_of_header(source: Source, earliest: bool = False) -> list[str]:
    """The families that some header fits, or that the earliest one does."""

    def line(usual: Usual, own: list[str]) -> int | None:
        return header_line(source, Headings(usual, own, Options()))

    lines = {name: found for name, table in TABLES.items() if (found := line(*table))}
    if lines:
        return [name for name in lines if not earliest or lines[name] == min(lines.values())]
    if line(ONE_ITEM, ["bidder"]):
        return ["auction"]  # whose reader then says which column is missing
    return [GRAPHS] if line(ENDS, list(ENDS)) and has_edge_header(source) else []


def _family_of_numbers(source: Source) -> str:
    counted = bool(_COUNTS.match(source.text))
    knapsack = counted and stated_capacity(source) is not None
    knapsack = knapsack and all(len(fields) == 2 for _, fields in source.fields[:-1])
    metis = (counted or _METIS.match(source.text)) and fits_metis(source)
    if knapsack and (metis or resembles_edges(source)):
        raise source.at(source.fields[0][0]).error(
            "the file could be a knapsack or the edges of a graph; "
            f"give --family knapsack or --family {GRAPHS}"
        )
    return GRAPHS if metis or (_METIS.match(source.text) and is_metis(source)) else "knapsack"


def is_dimacs(source: Source) -> bool:
    return _DIMACS.search(source.text) is not None or bool(re.match(r"\s*+e [0-9]+ ", source.text))


def is_metis(source: Source) -> bool:
    """Whether a graph is METIS, perhaps damaged, and not a list of edges."""
    if not (_COUNTS.match(source.text) or _METIS.match(source.text)):
        return False
    (_, header), *rows = source.fields
    widths = {len(fields) for _, fields in rows}
    named = source.path.suffix.lower() in _METIS_SUFFIXES
    near = len(rows) <= int(header[0]) <= 2 * len(rows) + 1  # about a line for each vertex
    return (named and widths != {2}) or (near and len(widths) > 1) or fits_metis(source)


def fits_metis(source: Source) -> bool:
    (_, header), *rows = source.fields
    if len(rows) <= int(header[0]) and (header[2:] or _lists_each_edge_twice(header, rows)):
        from checks.readers.graphs import read_metis  # knapsacks do without NumPy

        with suppress(InvalidInput):
            return len(read_metis(source).weights) > 0
    return False


def _lists_each_edge_twice(header: list[str], rows: list[tuple[int, list[str]]]) -> bool:
    return sum(len(fields) for _, fields in rows) == 2 * int(header[1])


def family_of_object(fields: JsonObject, options: Options) -> str | None:
    """None if the keys show no family."""
    for name, family in FAMILIES.items():
        if name not in (*TABLES, GRAPHS) and fields.keys() == set(family.fields):
            return name  # it has no layout of its own, and may share some keys with another
    if "values" in fields or "sizes" in fields:
        return "knapsack"
    if "bids" in fields:
        bids = fields["bids"]
        paired = isinstance(bids, list) and bids and isinstance(bids[0], list)
        return "two-reserves" if paired else "auction"
    if "edges" in fields:
        return GRAPHS
    return "knapsack" if is_knapsack(fields, options) else None


def unnested(fields: JsonObject, options: Options) -> Iterator[JsonObject]:
    """The object, or else the instances under the only key that has any.

    They inherit the numbers beside that key, such as a capacity.
    """
    below = {} if family_of_object(fields, options) else _nested(fields, options)
    if len(below) > 1:
        keys = " and ".join(map(quoted, list(below)[:2]))
        raise InvalidInput(f"there are instances under both {keys}; put them in one list")
    if not below:
        yield fields
    shared = {key: x for key, x in fields.items() if not isinstance(x, list | dict | str)}
    for children in below.values():
        yield from (shared | child for child in children)


def _nested(fields: JsonObject, options: Options) -> dict[str, list[JsonObject]]:
    found = {}
    for key, member in fields.items():
        children = member if isinstance(member, list) else [member]
        if all(isinstance(child, dict) for child in children):
            inner = [each for child in children for each in unnested(child, options)]
            if any(family_of_object(each, options) for each in inner):
                found[key] = inner
    return found
