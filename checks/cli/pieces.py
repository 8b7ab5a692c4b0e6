"""Show the exact utility of each instance, as a function of ρ.

examples:
  dispersion pieces examples/data/orders.jsonl
  dispersion pieces items.csv --capacity 50 --digits 40 --json
  dispersion pieces examples/data/sites.dimacs
  dispersion pieces pairs.jsonl --algorithm my.py:align --domain 0 1 --domain 0 2
"""

from __future__ import annotations

import argparse
import json
from itertools import chain, starmap
from typing import TYPE_CHECKING, Any

from checks.cli.options import add_digits, add_json, add_plot
from checks.cli.workloads import add_workload_options, load_workload
from theory.errors import InvalidInput

if TYPE_CHECKING:
    from theory.piecewise import Piecewise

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
    from theory.piecewise.domain import sides_of

    rounds, utilities, found = load_workload(args), [], []
    sides = sides_of(rounds.domain, rounds.family.dimension)
    lows, highs = ([decimal(x, args.digits) for x in ends] for ends in zip(*sides, strict=True))
    lo, hi = (lows, highs) if args.algorithm and len(sides) > 1 else (lows[0], highs[0])
    if args.plot and len(sides) > 2:
        raise InvalidInput("--plot takes one or two parameters")
    calls: dict[str, None] = {}
    with progress(len(rounds), "instance") as advance:
        for utility in rounds.each_utility():
            found.append(
                _pieces(utility, lows[0], highs[0], args.digits)
                if isinstance(utility, Piecewise)
                else [_cell(cell, args.digits) for cell in utility.cells]
            )
            calls |= dict.fromkeys(utility.library_calls)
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
        listed = {"library_calls": list(calls)} if args.algorithm else {}
        print(json.dumps({"instances": instances, "domain": {"lo": lo, "hi": hi}} | listed))
        return 0
    notes = []
    if "vertices" in found[0][0]:
        notes.append("On the convex hull of its vertices, a piece earns utility + slope · ρ.")
    elif sloped:
        notes.append(f"On [lo, hi) the utility is utility + slope · ρ, for ρ from {lo} to {hi}.")
    if rounds.family.priced and sloped:
        notes.append("A bid equal to the reserve wins, so a reserve of exactly hi earns that too.")
    if calls:
        notes.append(f"The floats of these calls were taken as data: {', '.join(calls)}.")
    print("\n\n".join(filter(None, ["\n".join(notes), *starmap(_text, enumerate(found, 1))])))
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


def _cell(cell: Any, digits: int) -> Row:
    """With several parameters, a box has two corners, and a convex cell its vertices."""
    from checks.display.printing import spelled
    from theory.numbers.rounding import decimal

    def texts(numbers: Any) -> list[str]:
        return [decimal(x, digits) for x in numbers]

    slopes = [spelled(slope, digits) for slope in cell.slopes]
    function = {"utility": spelled(cell.value, digits), "slope": slopes}
    if hasattr(cell, "vertices"):
        return function | {"vertices": list(map(texts, cell.vertices))}
    lo, hi = map(texts, zip(*cell.sides, strict=True))
    return {"lo": lo, "hi": hi} | function


def _written(entry: Any) -> str:
    return entry if isinstance(entry, str) else f"({', '.join(map(_written, entry))})"


def _text(place: int, pieces: list[Row]) -> str:
    from checks.display.printing import table

    rows = [list(map(_written, piece.values())) for piece in pieces]
    title = f"instance {place}: {len(pieces)} piece{'s' * (len(pieces) > 1)}"
    return f"{title}\n{table([list(pieces[0]), *rows], 2)}"
