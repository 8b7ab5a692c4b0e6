"""Show the exact utility of each instance, as a function of ρ.

examples:
  dispersion pieces examples/data/orders.jsonl
  dispersion pieces items.csv --capacity 50 --digits 40 --json
  dispersion pieces examples/data/sites.dimacs
"""

from __future__ import annotations

import argparse
import json
from itertools import chain, starmap
from typing import TYPE_CHECKING, Any

from checks.cli.options import add_digits, add_json, add_plot
from checks.cli.workloads import add_workload_options, load_workload

if TYPE_CHECKING:
    from theory.piecewise import Piecewise, Utility

Row = dict[str, Any]


def configure(parser: argparse.ArgumentParser) -> None:
    add_workload_options(parser)
    add_digits(parser)
    add_plot(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from checks.display.printing import progress
    from theory.numbers.rounding import decimal
    from theory.piecewise import Piecewise

    rounds, utilities, found = load_workload(args), [], []
    lo, hi = (decimal(end, args.digits) for end in rounds.domain)
    with progress(len(rounds), "instance") as advance:
        for utility in rounds.each_utility():
            found.append(
                _pieces(utility, lo, hi, args.digits)
                if isinstance(utility, Piecewise)
                else _cells(utility, args.digits)
            )
            utilities += [utility] if args.plot else []
            advance(1)
    if args.plot:
        from checks.report.plots import plot_pieces

        plot_pieces(utilities, args.plot)
    sloped = any("slope" in pieces[0] for pieces in found)
    if sloped:
        for piece in chain.from_iterable(found):
            piece.setdefault("slope", "0")
    if args.json:
        instances = [{"pieces": pieces} for pieces in found]
        print(json.dumps({"instances": instances, "domain": {"lo": lo, "hi": hi}}))
        return 0
    notes = []
    if sloped:
        notes.append(f"On [lo, hi) the utility is utility + slope · ρ, for ρ from {lo} to {hi}.")
    if rounds.family.priced:
        notes.append("A bid equal to the reserve wins, so a reserve of exactly hi earns that too.")
    print("\n\n".join([*["\n".join(notes)] * sloped, *starmap(_text, enumerate(found, 1))]))
    return 0


def _pieces(utility: Piecewise, lo: str, hi: str, digits: int) -> list[Row]:
    from checks.display.printing import spelled
    from theory.numbers.rounding import decimal

    ends = [lo, *(decimal(edge, digits) for edge in utility.breakpoints), hi]
    pieces = [
        {"lo": start, "hi": end, "utility": spelled(value, digits)}
        for start, end, value in zip(ends, ends[1:], utility.values, strict=False)
    ]
    if any(utility.slopes):
        for piece, slope in zip(pieces, utility.slopes, strict=True):
            piece["slope"] = spelled(slope, digits)
    return pieces


def _cells(utility: Utility, digits: int) -> list[Row]:
    """In the plane, the ends and the slope of a piece are pairs."""
    from checks.display.printing import spelled
    from theory.numbers.rounding import decimal

    return [
        {
            "lo": [decimal(lo, digits) for lo, _ in sides],
            "hi": [decimal(hi, digits) for _, hi in sides],
            "utility": spelled(value, digits),
            "slope": [spelled(slope, digits) for slope in slopes],
        }
        for sides, value, slopes in utility.cells
    ]


def _text(place: int, pieces: list[Row]) -> str:
    from checks.display.printing import table

    rows = [
        [cell if isinstance(cell, str) else f"({', '.join(cell)})" for cell in piece.values()]
        for piece in pieces
    ]
    title = f"instance {place}: {len(pieces)} piece{'s' * (len(pieces) > 1)}"
    return f"{title}\n{table([list(pieces[0]), *rows], 2)}"
