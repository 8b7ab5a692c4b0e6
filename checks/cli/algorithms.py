"""`--algorithm my.py:name`: the user's own function, traced on each instance."""

import contextlib
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from checks.cli.workloads import Workload, any_instances
from checks.readers import read_objects
from checks.readers.json_objects import is_json
from checks.readers.numerals import parse_amount
from checks.readers.sources import Source, files
from checks.usercode import load_object
from theory.errors import InvalidInput
from theory.piecewise import Interval
from theory.tracing import trace, trace_cell

T = TypeVar("T")


def traced_workload(args: Namespace, domain: Interval) -> Workload:
    if args.stop:
        raise InvalidInput("--stop is an option of the built-in greedy, not of --algorithm")
    function = load_object(args.algorithm)
    instances = _instances(args)

    def traced(tracer: Callable[..., T], round: int, *at: Any) -> T:
        try:
            with contextlib.redirect_stdout(sys.stderr):  # standard output belongs to --json
                return tracer(function, instances[round], *at, domain)
        except InvalidInput as error:
            raise InvalidInput(f"{error} (on instance {round + 1})") from error

    return Workload(
        args.algorithm.rpartition(":")[2],
        instances,
        domain,
        lambda: (traced(trace, round) for round in range(len(instances))),
        cell=lambda round, rho: traced(trace_cell, round, rho),
    )


def _instances(args: Namespace) -> Sequence[Any]:
    """JSON objects with their own fields. Knapsacks and other layouts are read as usual."""
    paths = list(files(args.files))
    if paths and not (args.smoothed or args.family) and all(map(_holds_json, paths)):
        given = {"capacity": parse_amount(args.capacity, "capacity")} if args.capacity else {}
        objects = [fields | given for _, fields in read_objects(*paths)]
        if any(fields.keys() != {"values", "sizes", "capacity"} for fields in objects):
            return objects
    return any_instances(args)[1]


def _holds_json(path: Path) -> bool:
    return path.suffix.lower() != ".npz" and is_json(Source.read(path))
