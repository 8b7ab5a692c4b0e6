"""Knapsack instances from files of any known layout."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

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
from theory.families.knapsack.exact import Knapsack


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
    check_choices(decimal, totals)
    options = given_capacity(capacity), with_round_column(columns, round_column), decimal, totals
    parts = [
        knapsacks_in(path if path.suffix.lower() == ".npz" else Source.read(path), *options)
        for path in files(paths)
    ]
    return parts[0] if len(parts) == 1 else [instance for part in parts for instance in part]


def knapsacks_in(
    source: Source | Path,
    capacity: Number | None,
    columns: str | None,
    decimal: DecimalMark | None,
    totals: Totals | None,
) -> Sequence[Knapsack]:
    """The instances in a text, or in the .npz file at a path."""
    if isinstance(source, Path):
        from checks.readers.knapsack_npz import read_npz  # text files do without NumPy

        return read_npz(source, capacity)
    ordered = columns is not None and "=" not in columns.split(",")[0]
    if is_json(source):
        return list(read_json(source, capacity))
    if starts_with_block(source):
        return list(read_blocks(source, capacity))
    if starts_with_count(source) and not (ordered or _named_table(source)):
        return list(read_counted(source, capacity))
    return list(read_csv(source, capacity, columns, decimal, totals))


def check_choices(decimal: object, totals: object) -> None:
    if decimal not in (None, "point", "comma") or totals not in (None, "skip", "keep"):
        raise InvalidInput("decimal is 'point' or 'comma', and totals is 'skip' or 'keep'")


def with_round_column(columns: str | None, heading: str | None) -> str | None:
    if heading is None:
        return columns
    return ",".join(filter(None, [columns, f"round={heading.replace(',', ' ')}"]))


def given_capacity(capacity: Number | float | str | None) -> Number | None:
    if capacity is None:
        return None
    typed = parse_amount(str(capacity), "capacity")
    return Fraction(capacity) if isinstance(capacity, float) else typed


def _named_table(source: Source) -> bool:
    """Two numbers around a tab could be `n C` or an item, so here the file's name decides."""
    named = source.path.suffix.lower() in (".csv", ".tsv")
    return named and any(delimiter in source.text for delimiter in "\t,;")
