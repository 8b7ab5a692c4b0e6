"""Instances of any family, which is recognised from each file unless it is given."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from checks.readers import auctions, recognising, workbooks
from checks.readers.edge_lists import read_edge_list
from checks.readers.json_objects import JsonObject, is_json, objects, with_fractions
from checks.readers.knapsack_json import Entry, read_json
from checks.readers.knapsacks import knapsacks_in
from checks.readers.options import Options
from checks.readers.recognising import GRAPHS, family_of_object, family_of_text, unnested
from checks.readers.sources import PathLike, Position, Source, collector_paused, files, quoted
from theory.errors import InvalidInput
from theory.families import FAMILIES, Family
from theory.families.knapsack.exact import Knapsack

_LARGE_BYTES = 2**20  # from here on, loading Arrow pays


@collector_paused()
def read_instances(
    *paths: PathLike, family: str | None = None, **options: Any
) -> tuple[str, Sequence[Any]]:
    """The name of the family, and the instances in these files and folders, one for each round.

    The options say what a file cannot: `capacity`, `columns`, `round_column`, `decimal`, `totals`,
    `first_line` and `sheet`, as in docs/formats.md. With `separately=True`, no round affects how
    another is read.
    """
    if family not in (None, *FAMILIES):
        raise InvalidInput(f"the family is one of {', '.join(FAMILIES)}, not {quoted(family)}")
    chosen = Options.of(**options)
    found: dict[str, Path] = {}
    parts: list[Sequence[Any]] = []
    for path in files(paths):
        name, instances = _read(path, family, chosen)
        if name != "knapsack" and chosen.capacity is not None:
            raise Position(path).error(f"--capacity is for knapsacks, not for the family {name}")
        found.setdefault(name, path)
        if len(found) > 1:
            other, first = next(iter(found.items()))
            raise Position(path).error(
                f"this is a file of the family {name}, but {first} is of {other}"
            )
        parts.append(instances)
    joined = parts[0] if len(parts) == 1 else [instance for part in parts for instance in part]
    return next(iter(found), family or "knapsack"), joined


def read_knapsacks(*paths: PathLike, **options: Any) -> Sequence[Knapsack]:
    """`read_instances`, for files that are known to hold knapsacks."""
    return read_instances(*paths, family="knapsack", **options)[1]


@collector_paused()
def read_objects(*paths: PathLike) -> list[tuple[Position, JsonObject]]:
    """The instances of any problem in JSON or .npz files, each after the place where it starts.

    In JSON, integers are `int`. Decimals, and strings like "1/3", are `Fraction`.
    """
    found = []
    for path in files(paths):
        if path.suffix.lower() == ".npz":
            from checks.readers.arrays import array_rounds

            found += [(Position(path), fields) for fields in array_rounds(path)]
            continue
        for position, fields in objects(Source.read(path)):
            with position:
                found.append((position, with_fractions(fields)))
    return found


def _read(path: Path, family: str | None, options: Options) -> tuple[str, Sequence[Any]]:
    if path.suffix.lower() == ".npz":
        from checks.readers.arrays import read_npz  # small text files do without NumPy

        if family not in (None, "knapsack"):
            raise Position(path).error("without --algorithm, an .npz file can hold only knapsacks")
        return "knapsack", read_npz(path, options)
    if path.suffix.lower() in workbooks.SUFFIXES:
        source = workbooks.read_sheet(path, options.sheet, recognising.families_of_header)
    elif batch := _read_large(path, family, options):
        return "knapsack", batch
    else:
        source = Source.read(path)
    if is_json(source):
        return _read_json(source, family, options)
    family = family or family_of_text(source, options)
    if family == "knapsack":
        return family, knapsacks_in(source, options)
    if family == GRAPHS:
        return family, [_read_graph(source, options)]
    if family not in recognising.TABLES:
        raise Position(path).error(f"the family {family} is read from JSON only")
    return family, auctions.read_bids(source, recognising.TABLES[family][0], options)


def _read_large(path: Path, family: str | None, options: Options) -> Sequence[Knapsack] | None:
    if options.separately or not path.is_file() or path.stat().st_size < _LARGE_BYTES:
        return None
    from checks.readers.bulk import read_bulk

    with Position(path):
        return read_bulk(path, family, options)


def _read_graph(source: Source, options: Options) -> Any:
    from checks.readers import graphs

    if recognising.is_dimacs(source):
        return graphs.read_dimacs(source)
    if options.first_line != "data" and recognising.is_metis(source):
        return graphs.read_metis(source)
    return read_edge_list(source, options)


def _read_json(source: Source, family: str | None, options: Options) -> tuple[str, Sequence[Any]]:
    def entries() -> Iterator[Entry]:
        for position, fields in objects(source):
            with position:
                inner = list(unnested(fields, options))
            yield from ((position, each) for each in inner)

    def shown() -> Iterator[tuple[Position, str]]:
        for position, fields in entries():
            if fields.get("bids") != []:  # which could be an auction of one item or of two
                yield position, family_of_object(fields, options) or "knapsack"

    if family is None:
        family = next(shown(), (None, "auction"))[1]
        for position, other in shown() if options.separately else ():
            if other != family:
                raise position.error(f"this object is of the family {other}, not {family}")
    if family == "knapsack":
        return family, list(read_json(entries(), options))
    build, instances = _builder(family), []
    for position, fields in entries():
        with position:
            instances.append(build(fields))
    return family, instances


def _builder(family: str) -> Callable[[JsonObject], Any]:
    if family == GRAPHS:
        from checks.readers.graphs import graph_from

        return graph_from
    own = {"auction": auctions.auction_from, "two-reserves": auctions.two_items_from}
    return own.get(family) or partial(_from_fields, FAMILIES[family])


def _from_fields(family: Family[Any], fields: JsonObject) -> Any:
    """An instance of a family that has no layout of its own."""
    if missing := [name for name in family.fields if name not in fields]:
        raise InvalidInput(f"the family {family.name} needs {quoted(missing[0])}")
    try:
        return family.instance(**with_fractions({name: fields[name] for name in family.fields}))
    except (TypeError, ValueError) as error:
        raise InvalidInput(str(error)) from None
