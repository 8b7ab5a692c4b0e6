"""The options that say what an instance file cannot, shared by the commands that read files."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from checks.readers.sources import PathLike
    from theory.knapsack import Knapsack


def add_input_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading files")
    group.add_argument(
        "--capacity", metavar="C", help="the capacity of every round, in place of the file's"
    )
    group.add_argument(
        "--columns",
        metavar="LIST",
        help="a table's columns: their order if it has no header (size,value; _ ignores one), "
        "or their headings (value=Revenue,size=Hours)",
    )
    group.add_argument(
        "--round-column", metavar="HEADING", help="the column that groups rows into rounds"
    )
    group.add_argument(
        "--decimal",
        choices=["point", "comma"],
        help="a table's decimal mark, where numbers like 1,234 leave it open",
    )
    group.add_argument(
        "--totals",
        choices=["skip", "keep"],
        help="whether a row that looks like a total is left out, or is an item",
    )


def read_instances(paths: Iterable[PathLike], args: Namespace) -> Sequence[Knapsack]:
    from checks.readers import read_knapsacks  # --help does without the readers

    return read_knapsacks(
        *paths,
        capacity=args.capacity,
        columns=args.columns,
        round_column=args.round_column,
        decimal=args.decimal,
        totals=args.totals,
    )
