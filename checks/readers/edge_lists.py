"""Graphs as a line for each edge, with or without a first line `N M`."""

import re
from collections.abc import Sequence

from checks.readers.headings import Headings, spellings
from checks.readers.limits import check_graph_size
from checks.readers.options import Options
from checks.readers.sources import UNKNOWN_FORMAT, Row, Source, quoted
from theory.families import Graph

ENDS = {
    "source": spellings("source", "src", "from", "u", "node 1", "vertex 1", "id 1", "from node id"),
    "target": spellings("target", "dst", "to", "v", "node 2", "vertex 2", "id 2", "to node id"),
}
_HEADINGS = Headings(ENDS, list(ENDS), Options())
_WHOLE = re.compile(r"[0-9]{1,18}")


def read_edge_list(source: Source, options: Options) -> Graph:
    """Every vertex weighs 1. What follows an edge's two ends is the edge's own, and is ignored."""
    rows = source.fields
    if not rows or source.text.startswith("%%MatrixMarket"):
        raise source.at(1).error(UNKNOWN_FORMAT)
    line, first = rows[0]
    with source.at(line):
        places = _HEADINGS.match(first) or {}
    edges = _ends(source, rows[1:] if places else rows, [*places.values()] or [0, 1])
    numbers = _whole(edges)
    if numbers and len(first) == 2 and not places and options.first_line != "data":
        (size, stated), *rest = numbers
        if (base := _base(size, rest)) is not None and _counts(stated, rest):
            with source.at(line):
                check_graph_size(size, len(rest))
            return Graph([1] * size, [(u - base, v - base) for u, v in rest])
        if options.first_line == "count" or (base is not None and rest and stated > len(rest)):
            raise source.at(line).error(
                f"this line states {size:,} vertices and {stated:,} edges, which the {len(rest):,} "
                "lines below do not match. Is the file truncated? If the line is an edge, give "
                "--first-line data"
            )
    ends = [end for edge in numbers or edges for end in edge]
    names = sorted(set(ends)) if numbers else dict.fromkeys(ends)
    vertex = {name: index for index, name in enumerate(names)}
    with source.at(line):
        check_graph_size(len(vertex), len(edges))
    return Graph([1] * len(vertex), [(vertex[u], vertex[v]) for u, v in numbers or edges])


def has_edge_header(source: Source) -> bool:
    """Whether the first line names the ends of an edge, and is no title such as 'From A to B'."""
    rows = [fields for _, fields in source.fields[:2]]
    return len(rows) == 2 == len(_HEADINGS.find(rows[0])) and len(rows[0]) == len(rows[1])


def resembles_edges(source: Source) -> bool:
    """Whether lines of two numbers, which could be a knapsack, have the marks of a graph too.

    A graph has few loops or repeated edges. Its vertices fill the range that its first line
    states; without such a line, they are 0 or 1 up to the highest, and it starts at the lowest.
    """
    rows = [fields for _, fields in source.fields]
    if len(rows) < 2 or set(map(len, rows)) != {2} or not (numbers := _whole(rows)):
        return False
    (size, stated), *rest = numbers
    if len({(u, v) for u, v in rest if u != v}) < 0.9 * len(rest):
        return False
    ends = {end for edge in rest for end in edge}
    if _base(size, rest) is not None and _counts(stated, rest):
        return len(ends) >= 2 * size / 3 or max(ends) >= 0.95 * size
    ends |= {size, stated}
    return min(size, stated) <= 1 and size != stated and len(ends) >= max(ends)


def _ends(source: Source, rows: Sequence[Row], places: Sequence[int]) -> list[list[str]]:
    for line, fields in rows:
        if len(fields) <= max(places) or not all(fields[place].strip() for place in places):
            raise source.at(line).error(
                f"expected the two ends of an edge, found {quoted(' '.join(fields))}"
            )
        if len(fields) != len(rows[-1][1]) and line != rows[0][0] and "{" not in "".join(fields):
            raise source.at(line).error(UNKNOWN_FORMAT)
    return [[fields[place].strip(' \t"') for place in places] for _, fields in rows]


def _whole(edges: Sequence[Sequence[str]]) -> list[tuple[int, int]] | None:
    if all(_WHOLE.fullmatch(end) for edge in edges for end in edge):
        return [(int(u), int(v)) for u, v in edges]
    return None


def _base(size: int, edges: Sequence[tuple[int, int]]) -> int | None:
    """The number of the first vertex, if the ends fit this many vertices."""
    base = min(1, *map(min, edges)) if edges else 1
    return base if max(map(max, edges), default=0) < size + base else None


def _counts(stated: int, edges: Sequence[tuple[int, int]]) -> bool:
    """Whether this is the number of edges, which may be listed from both ends."""
    return stated in (len(edges), len({frozenset(edge) for edge in edges}))
