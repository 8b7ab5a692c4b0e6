"""Knapsack instances from files of any known layout."""

from collections.abc import Sequence
from fractions import Fraction

from checks.readers.json_objects import is_json
from checks.readers.knapsack_csv import Totals, read_csv
from checks.readers.knapsack_json import read_json
from checks.readers.knapsack_text import (
    read_blocks,
    read_counted,
    starts_with_block,
    starts_with_count,
)
from checks.readers.numerals import Number, parse_amount
from checks.readers.sources import PathLike, Source, collector_paused, files
from checks.readers.table_numbers import DecimalMark
from theory.errors import InvalidInput
from theory.knapsack import Knapsack


@collector_paused()
def read_knapsacks(
    *paths: PathLike,
    capacity: Number | float | str | None = None,
    columns: str | None = None,
    round_column: str | None = None,
    decimal: DecimalMark | None = None,
    totals: Totals | None = None,
) -> Sequence[Knapsack]:
    """The instances in these files and folders, one for each round, in order.

    `capacity` replaces the files' own. The other options say what a table cannot: `columns` is
    their order ("size,value") or their headings ("value=Revenue"), `round_column` the heading
    that groups rows into rounds, `decimal` the decimal mark, and `totals` the fate of a totals row.
    """
    if decimal not in (None, "point", "comma") or totals not in (None, "skip", "keep"):
        raise InvalidInput("decimal is 'point' or 'comma', and totals is 'skip' or 'keep'")
    limit = None if capacity is None else _given_capacity(capacity)
    ordered = columns is not None and "=" not in columns
    if round_column is not None:
        columns = ",".join(filter(None, [columns, f"round={round_column.replace(',', ' ')}"]))
    parts: list[Sequence[Knapsack]] = []
    for path in files(paths):
        if path.suffix.lower() == ".npz":
            from checks.readers.knapsack_npz import read_npz  # text files do without NumPy

            parts.append(read_npz(path, limit))
            continue
        source = Source.read(path)
        if is_json(source):
            instances = read_json(source, limit)
        elif starts_with_block(source):
            instances = read_blocks(source, limit)
        elif starts_with_count(source) and not (ordered or _named_table(source)):
            instances = read_counted(source, limit)
        else:
            instances = read_csv(source, limit, columns, decimal, totals)
        parts.append(list(instances))
    return parts[0] if len(parts) == 1 else [instance for part in parts for instance in part]


def _given_capacity(capacity: Number | float | str) -> Number:
    typed = parse_amount(str(capacity), "capacity")
    return Fraction(capacity) if isinstance(capacity, float) else typed


def _named_table(source: Source) -> bool:
    """Two numbers around a tab could be `n C` or an item, so here the file's name decides."""
    named = source.path.suffix.lower() in (".csv", ".tsv")
    return named and any(delimiter in source.text for delimiter in "\t,;")
