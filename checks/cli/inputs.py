"""The options that say what an instance file cannot, shared by the commands that read files."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from theory.errors import InvalidInput

if TYPE_CHECKING:
    from checks.readers.sources import PathLike
    from theory.families.knapsack.exact import Knapsack

MOST_GENERATED_ITEMS = 200_000_000
FARTHEST_END = 10**100


def add_input_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading files")
    group.add_argument(
        "--family",
        metavar="NAME",
        help="what the files hold, such as knapsack, auction, two-reserves or independent-set "
        "(default: as their content shows)",
    )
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
    group.add_argument(
        "--first-line",
        choices=["count", "data"],
        help="whether a first line of two numbers holds counts, or is an item or an edge",
    )
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    parser.set_defaults(separately=False)


def read_instances(paths: Iterable[PathLike], args: Namespace) -> Sequence[Knapsack]:
    from checks.readers import read_knapsacks  # --help does without the readers

    return read_knapsacks(*paths, **_reading(args))


def read_family(paths: Iterable[PathLike], args: Namespace) -> tuple[str, Sequence[Any]]:
    """The name of the family that the files hold, or that --family gives, and its instances."""
    from checks import readers

    return readers.read_instances(*paths, family=args.family, **_reading(args))


def _reading(args: Namespace) -> dict[str, Any]:
    names = "capacity", "columns", "round_column", "decimal", "totals", "first_line", "sheet"
    return {name: getattr(args, name) for name in (*names, "separately")}


def any_instances(args: Namespace) -> tuple[str, Sequence[Any]]:
    """The name of the family, and the instances in the files or those that --smoothed asks for."""
    if bool(args.files) == bool(args.smoothed):
        raise InvalidInput("give either instance files or --smoothed T")
    if args.smoothed:
        if args.family not in (None, "knapsack"):
            raise InvalidInput(f"--smoothed makes knapsacks, not the family {args.family}")
        return "knapsack", _smoothed(args)
    if args.items is not None or args.density is not None:
        raise InvalidInput("--items and --density go with --smoothed")
    return read_family(args.files, args)


def _smoothed(args: Namespace) -> Sequence[Knapsack]:
    from checks.readers.numerals import parse_amount
    from theory.families.knapsack.smoothing import smoothed

    items = args.items or 20
    if args.smoothed * items > MOST_GENERATED_ITEMS:
        raise InvalidInput(f"--smoothed is past the limit of {MOST_GENERATED_ITEMS:,} items in all")
    capacity = float(min(parse_amount(args.capacity or "10", "capacity"), FARTHEST_END))
    density = 1 if args.density is None else args.density
    return smoothed(args.smoothed, items, capacity, density=density, seed=args.seed or 0)
