"""Show the exact utility of each instance, as a function of ρ.

examples:
  dispersion pieces examples/data/orders.jsonl
  dispersion pieces items.csv --capacity 50 --digits 40 --json
"""

from __future__ import annotations

import argparse
import json
from typing import TYPE_CHECKING

from checks.cli.options import add_digits, add_json, add_plot
from checks.cli.workloads import add_workload_options, load_workload

if TYPE_CHECKING:
    from theory.piecewise import Piecewise


def configure(parser: argparse.ArgumentParser) -> None:
    add_workload_options(parser)
    add_digits(parser)
    add_plot(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from checks.cli.printing import progress, table

    workload, utilities, found = load_workload(args), [], []
    with progress(len(workload.instances), "instance") as advance:
        for utility in workload.utilities():
            found.append(_pieces(utility, args.digits))
            utilities += [utility] if args.plot else []
            advance(1)
    if args.plot:
        from checks.report.plots import plot_pieces

        plot_pieces(utilities, args.plot)
    if args.json:
        print(json.dumps({"instances": [{"pieces": pieces} for pieces in found]}))
        return 0
    for place, pieces in enumerate(found, 1):
        print(
            f"{chr(10) * (place > 1)}instance {place}: {len(pieces)} piece{'s' * (len(pieces) > 1)}"
        )
        print(table([list(pieces[0]), *(list(piece.values()) for piece in pieces)], 2))
    return 0


def _pieces(utility: Piecewise, digits: int) -> list[dict[str, str]]:
    from checks.cli.printing import spelled
    from theory.rounding import decimal

    ends = [decimal(edge, digits) for edge in utility.edges]
    pieces = [
        {"lo": lo, "hi": hi, "utility": spelled(value, digits)}
        for lo, hi, value in zip(ends, ends[1:], utility.values, strict=False)
    ]
    if any(utility.slopes):  # the utility on a piece is then utility + slope · ρ
        for piece, slope in zip(pieces, utility.slopes, strict=True):
            piece["slope"] = spelled(slope, digits)
    return pieces
