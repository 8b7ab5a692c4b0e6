"""Graphs with weights on their vertices, as DIMACS, PACE or METIS files or as JSON objects."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from checks.readers.json_objects import JsonObject, json_amounts
from checks.readers.limits import check_graph_size
from checks.readers.numerals import Number, parse_amount, parse_count, plain_amounts
from checks.readers.sources import Position, Row, Source, quoted
from theory.errors import InvalidInput
from theory.families import Graph

_PLAIN_EDGE = re.compile(r"^(?:e )?([0-9]{1,9} [0-9]{1,9})$", re.M)
_PROBLEMS = ("edge", "edges", "col", "td", "tw", "tww", "ds", "vc", "cep")


def read_dimacs(source: Source) -> Graph:
    """`p edge N M`, then `n vertex weight` and `e u v` lines in any order. PACE omits the `e`."""
    # Edges are nearly all of a file, so those in the usual form are taken out and read in bulk.
    parts = _PLAIN_EDGE.split(source.text)
    plain = np.fromstring(" ".join(parts[1::2]), np.int64, sep=" ").reshape(-1, 2)
    rows = _descriptors(source, "".join(parts[::2]))
    if len(rows["p"]) != 1:
        line = rows["p"][1][0] if rows["p"] else 1
        raise source.at(line).error("a DIMACS graph needs exactly one line 'p edge N M'")
    ((line, (_, *counts)),) = rows["p"]
    size, stated = _counts(source.at(line), counts)

    if not ((plain >= 1) & (plain <= size)).all():  # read them one by one, to name the line
        rows = _descriptors(source, source.text)
    ends = np.vstack([plain - 1, _vertices(source, rows["e"], size).reshape(-1, 2)])
    weights: list[Number] = [1] * size
    weighed = _vertices(source, [(line, fields[:1]) for line, fields in rows["n"]], size).tolist()
    given: dict[int, Number] = {}
    amounts = _weights(source, [(line, fields[1:]) for line, fields in rows["n"]])
    for (row, _), vertex, weight in zip(rows["n"], weighed, amounts, strict=True):
        if given.setdefault(vertex, weight) != weight:
            raise source.at(row).error(f"vertex {vertex + 1} already has another weight")
        weights[vertex] = weight
    graph = Graph(weights, ends)
    # An edge may be listed from both ends, or counted from both, or both.
    if stated not in (len(ends), len(graph.ends), 2 * len(graph.ends)):
        raise source.at(line).error(_miscount(stated, len(ends), "edges"))
    return graph


def _descriptors(source: Source, text: str) -> dict[str, list[Row]]:
    """The fields of the `p`, `n` and `e` lines. Lines on how a graph was made are ignored."""
    rows: dict[str, list[Row]] = {"p": [], "n": [], "e": []}
    lines = list(_rows(text))
    # A `v` line is a vertex's coordinates in the format's own definition, and its weight elsewhere.
    geometric = any(fields[0].lower() == "d" for _, fields in lines) or not any(
        fields[0].lower() == "v" and len(fields) == 3 and fields[1].isdecimal() and int(fields[1])
        for _, fields in lines
    )
    for line, fields in lines:
        kind, *rest = ["e", *fields] if fields[0].isdecimal() else [fields[0].lower(), *fields[1:]]
        if kind[0] in "c%#" or kind in ("d", "x") or (kind == "v" and geometric):
            continue
        if kind == "p" and rest and rest[0].lower() not in _PROBLEMS:
            raise source.at(line).error(
                f"expected 'p edge N M', found the problem {quoted(rest[0])}, "
                "which is not a format that dispersion reads"
            )
        if len(rest) not in {"p": [3], "n": [2], "v": [2], "e": [2, 3]}.get(kind, []):
            raise source.at(line).error(
                "expected 'p edge N M', 'n vertex weight', 'e u v' or a comment, "
                f"found {quoted(' '.join(fields))}"
            )
        rows[kind.replace("v", "n")].append((line, rest[:2] if kind == "e" else rest))
    return rows


def read_metis(source: Source) -> Graph:
    """`N M format`, then a line for each vertex with its weight and its neighbours."""
    lines = enumerate(source.text.removesuffix("\n").split("\n"), 1)
    rows = [(line, text.split()) for line, text in lines if not text.lstrip().startswith("%")]
    start = next((index for index, (_, fields) in enumerate(rows) if fields), 0)
    line, header = rows[start] if rows else (1, [])
    form = (header[2:] or ["0"])[0]
    if not 2 <= len(header) <= 4 or not re.fullmatch("[01]{1,3}", form):
        raise source.at(line).error(
            f"expected 'p edge N M' (DIMACS) or 'N M format' (METIS), "
            f"found {quoted(' '.join(header))}"
        )
    if header[3:] not in ([], ["0"], ["1"]):
        raise source.at(line).error(f"a vertex must have one weight, not {quoted(header[3])}")
    size, stated = _counts(source.at(line), header[:2])
    sized, weighted, lengths = (int(flag) for flag in form.zfill(3))
    rows = rows[start + 1 :]
    if sized or weighted:  # otherwise an empty line is a vertex without neighbours
        rows = [row for row in rows if row[1]]
    while len(rows) > size and not rows[-1][1]:
        rows.pop()
    if len(rows) != size:
        raise source.at(line).error(_miscount(size, len(rows), "vertices"))

    skipped = sized + weighted
    for row, fields in rows:
        if len(fields) < skipped or (lengths and (len(fields) - skipped) % 2):
            raise source.at(row).error(f"the line lacks a number that the format {form} asks for")
    neighbours = [(row, fields[skipped :: 1 + lengths]) for row, fields in rows]
    heads = _vertices(source, neighbours, size)
    tails = np.repeat(np.arange(size), [len(fields) for _, fields in neighbours])
    if len(lonely := np.flatnonzero(~np.isin(heads * size + tails, tails * size + heads))):
        tail, head = tails[lonely[0]] + 1, heads[lonely[0]] + 1
        raise source.at(rows[tail - 1][0]).error(
            f"vertex {tail} lists {head} as a neighbour, but {head} does not list {tail}"
        )
    amounts = [(row, fields[sized:skipped]) for row, fields in rows]
    graph = Graph(
        _weights(source, amounts) if weighted else [1] * size, np.column_stack([tails, heads])
    )
    if stated not in (len(heads) / 2, len(graph.ends)):
        raise source.at(line).error(_miscount(stated, len(graph.ends), "edges"))
    return graph


def graph_from(fields: JsonObject) -> Graph:
    weights, edges = json_amounts(fields.get("weights"), "weight"), fields.get("edges")
    if not isinstance(edges, list) or not all(
        isinstance(edge, list) and [*map(type, edge)] == [int, int] for edge in edges
    ):
        raise InvalidInput('the object needs "edges", a list of pairs of vertex numbers')
    check_graph_size(len(weights), len(edges))
    return Graph(weights, edges)


def _rows(text: str) -> Iterator[Row]:
    return (
        (line, fields) for line, fields in enumerate(map(str.split, text.split("\n")), 1) if fields
    )


def _counts(position: Position, fields: Sequence[str]) -> tuple[int, int]:
    with position:
        size, edges = parse_count(fields[0], "vertex count"), parse_count(fields[1], "edge count")
        check_graph_size(size, edges)
    return size, edges


def _miscount(stated: int, found: int, things: str) -> str:
    doubt = "; is it truncated?" if found < stated else ""
    return f"the header states {stated:,} {things}, but the file has {found:,}{doubt}"


def _vertices(source: Source, rows: Sequence[Row], size: int) -> Any:
    """The fields of these rows, which number vertices from 1, as numbers from 0."""
    texts = [*chain.from_iterable(fields for _, fields in rows)]
    if (joined := "".join(texts)).isascii() and joined.isdigit():
        numbers = list(map(int, texts))
        if min(numbers) >= 1 and max(numbers) <= size:
            return np.array(numbers, np.int64) - 1
    numbers = []
    for line, fields in rows:
        with source.at(line):
            for text in fields:
                numbers.append(parse_count(text, "vertex"))
                if not 1 <= numbers[-1] <= size:
                    raise InvalidInput(f"the vertex {quoted(text)} is not one of 1 to {size:,}")
    return np.array(numbers, np.int64) - 1


def _weights(source: Source, rows: Sequence[Row]) -> Sequence[Number]:
    if (plain := plain_amounts([text for _, (text,) in rows])) is not None:
        return plain
    weights = []
    for line, (text,) in rows:
        with source.at(line):
            weights.append(parse_amount(text, "weight"))
    return weights
