"""What a command works on: instances, and the algorithm whose parameter is to be chosen."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from checks.cli.inputs import add_input_options, read_family
from checks.cli.options import between, number
from theory.errors import InvalidInput

if TYPE_CHECKING:
    from theory.families.knapsack.exact import Knapsack
    from theory.numbers import Number
    from theory.piecewise import Interval
    from theory.sequences import Rounds

_MOST_GENERATED_ITEMS = 200_000_000
_FARTHEST_END = 10**100


def add_workload_options(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="instance files or folders")
    parser.add_argument(
        "--domain",
        nargs=2,
        type=number,
        metavar=("LO", "HI"),
        help="of ρ (default: 0 1, and for reserve prices from 0 to the highest bid)",
    )
    parser.add_argument(
        "--algorithm",
        metavar="FILE:NAME",
        help="your own function (instance, rho) -> utility, in place of greedy",
    )
    parser.add_argument("--stop", action="store_true", help="greedy stops at the first misfit")
    parser.add_argument("--exact", action="store_true", help="use the exact layer alone")
    parser.add_argument(
        "--seed", type=between(0, 2**128), metavar="N", help="of draws and --smoothed (default: 0)"
    )
    add_input_options(parser)
    group = parser.add_argument_group("random instances, in place of files")
    counts = between(1, _MOST_GENERATED_ITEMS)
    group.add_argument("--smoothed", type=counts, metavar="T", help="this many rounds")
    group.add_argument("--items", type=between(1, 10**6), metavar="N", help="default: 20")
    group.add_argument("--density", type=float, metavar="B", help="of the values (default: 1)")


def load_workload(args: Namespace, *, compiled: bool = False, minimise: bool = False) -> Rounds:
    """The rounds that the options ask for."""
    from theory.families import FAMILIES
    from theory.sequences import Rounds

    domain = args.domain and _checked(args.domain)
    if args.algorithm:
        from checks.cli.algorithms import traced_family

        family, instances = traced_family(args)
    else:
        name, instances = any_instances(args)
        family = FAMILIES[name]
    if args.stop:
        if not family.stopping:
            raise InvalidInput(f"--stop is for knapsacks, not for the family {family.name}")
        family = family.stopping
    domain = domain or _checked(family.domain(instances))
    options = {"exact": args.exact, "compiled": compiled, "minimise": minimise}
    return Rounds(instances, domain, family=family, **options)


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


def _checked(ends: Sequence[Number]) -> Interval:
    from theory.piecewise import interval

    domain = interval(ends)
    if max(map(abs, domain)) > _FARTHEST_END:
        raise InvalidInput("the domain is past the limit of ±1e100")
    return domain


def _smoothed(args: Namespace) -> Sequence[Knapsack]:
    from checks.readers.numerals import parse_amount
    from theory.families.knapsack.smoothing import smoothed

    items = args.items or 20
    if args.smoothed * items > _MOST_GENERATED_ITEMS:
        raise InvalidInput(
            f"--smoothed is past the limit of {_MOST_GENERATED_ITEMS:,} items in all"
        )
    capacity = float(min(parse_amount(args.capacity or "10", "capacity"), _FARTHEST_END))
    density = 1 if args.density is None else args.density
    return smoothed(args.smoothed, items, capacity, density=density, seed=args.seed or 0)
