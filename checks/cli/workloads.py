"""What a command works on: instances, and the algorithm whose parameter is to be chosen."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from checks.cli.inputs import (
    FARTHEST_END,
    MOST_GENERATED_ITEMS,
    add_input_options,
    any_instances,
)
from checks.cli.options import add_domain, between
from theory.errors import InvalidInput

if TYPE_CHECKING:
    from theory.numbers import Number
    from theory.piecewise import Interval
    from theory.sequences import Rounds


def add_workload_options(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="instance files or folders")
    add_domain(parser, "0 1, and for reserve prices from 0 to the highest bid")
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
    counts = between(1, MOST_GENERATED_ITEMS)
    group.add_argument("--smoothed", type=counts, metavar="T", help="this many rounds")
    group.add_argument("--items", type=between(1, 10**6), metavar="N", help="default: 20")
    group.add_argument("--density", type=float, metavar="B", help="of the values (default: 1)")


def load_workload(args: Namespace, *, compiled: bool = False, minimise: bool = False) -> Rounds:
    """The rounds that the options ask for."""
    from theory.families import FAMILIES
    from theory.sequences import Rounds

    sides = [_checked(ends) for ends in args.domain or ()]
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
    if len(sides) > 1 and not args.algorithm and (family.dimension == 1 or len(set(sides)) > 1):
        raise InvalidInput(f"the family {family.name} takes one --domain")
    domain = sides or _checked(family.domain(instances))
    options = {"exact": args.exact, "compiled": compiled, "minimise": minimise}
    return Rounds(instances, domain, family=family, **options)


def _checked(ends: Sequence[Number]) -> Interval:
    from theory.piecewise import interval

    domain = interval(ends)
    if max(map(abs, domain)) > FARTHEST_END:
        raise InvalidInput("the domain is past the limit of ±1e100")
    return domain
