"""Measure the dispersion and regret of your own family, over T, ε and n.

examples:
  dispersion sweep examples/family.py:greedy examples/family.py:instance
  dispersion sweep my.py:greedy my.py:instance --bound my.py:bound --plot sweep.svg
  dispersion sweep my.py:greedy my.py:instance --rounds 100 1000 --items 10 --csv sweep.csv
"""

import argparse
import contextlib
import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from checks.cli.options import add_domain, add_json, add_plot, between, number
from theory.errors import InvalidInput


def configure(parser: argparse.ArgumentParser) -> None:
    add, count = parser.add_argument, between(1, 10**7)
    add("algorithm", metavar="FILE:ALGORITHM", help="(instance, rho) -> utility")
    add("generator", metavar="FILE:GENERATOR", help="(rng, n) -> instance")
    add("--bound", metavar="FILE:NAME", help="(T, eps, n) -> your bound on the mean of count(ε)")
    add("--rounds", nargs="+", type=count, metavar="T", help="default: 10 30 100 300")
    add("--radii", nargs="+", type=number, metavar="EPS", help="default: 0.001 0.01 0.1")
    add("--items", nargs="+", type=count, metavar="N", help="default: 4 8")
    add("--repeats", type=count, metavar="R", help="sequences to average (default: 3)")
    add_domain(parser, "0 1")
    add("--seed", type=between(0, 2**128), default=0, metavar="N", help="default: 0")
    add("--csv", type=Path, metavar="FILE", help="write the table there too")
    add_plot(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from checks.conformance.sweep import ITEMS, RADII, REPEATS, ROUNDS, sweep
    from checks.display.printing import progress
    from checks.loading.usercode import load_object
    from checks.storage.files import write_atomically

    rounds, items, repeats = args.rounds or ROUNDS, args.items or ITEMS, args.repeats or REPEATS
    load = partial(load_object, modules={})
    instances = max(rounds) * len(set(items)) * repeats
    with contextlib.redirect_stdout(sys.stderr), progress(instances, "instance") as advance:
        found = sweep(
            load(args.algorithm),
            _guarded(load, args.generator, lambda instance: instance),
            args.bound and _guarded(load, args.bound, _finite),
            rounds=rounds,
            radii=args.radii or RADII,
            items=items,
            repeats=repeats,
            domain=args.domain or (0, 1),
            seed=args.seed,
            progress=advance,
        )
    print(json.dumps(found.data()) if args.json else found)
    if args.csv:
        write_atomically(args.csv, found.csv())
    if args.plot:
        found.plot(args.plot)
    return 0


def _guarded(
    load: Callable[[str], Any], address: str, read: Callable[[Any], Any]
) -> Callable[..., Any]:
    """The function at an address. A crash in it is bad input, and names its line."""
    from checks.loading.usercode import describe_error

    function, file = load(address), address.rpartition(":")[0]

    def guarded(*args: Any) -> Any:
        try:
            return read(function(*args))
        except (Exception, SystemExit) as error:
            raise InvalidInput(describe_error(error, Path(file).resolve(), file)) from error

    return guarded


def _finite(bound: Any) -> float:
    from theory.numbers import exact

    return float(exact(bound))
