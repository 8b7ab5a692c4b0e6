"""`--algorithm my.py:name`: the user's own function, traced on each instance."""

import contextlib
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

from checks.cli.inputs import any_instances, read_family
from checks.loading.usercode import load_object
from checks.readers import read_objects, workbooks
from checks.readers.json_objects import is_json, json_amounts
from checks.readers.numerals import parse_amount
from checks.readers.sources import Position, Source, files
from theory.errors import InvalidInput
from theory.families import Family
from theory.families.knapsack.exact import Knapsack
from theory.families.traced import TracedFamily

T = TypeVar("T")


class _Quiet(TracedFamily):
    def apply(self, tracer: Callable[..., T], *arguments: Any) -> T:
        """Standard output belongs to --json, so not even a child process may write to it."""
        saved = os.dup(1)
        os.dup2(2, 1)
        try:
            with contextlib.redirect_stdout(sys.stderr):
                return super().apply(tracer, *arguments)
        finally:
            os.dup2(saved, 1)
            os.close(saved)


def traced_family(args: Namespace) -> tuple[Family[Any], Sequence[Any]]:
    if args.stop:
        raise InvalidInput("--stop is an option of the built-in greedy, not of --algorithm")
    family = _Quiet(load_object(args.algorithm), len(args.domain or [()]))
    family.title = args.algorithm.rpartition(":")[2]
    return family, _instances(args)


def _instances(args: Namespace) -> Sequence[Any]:
    """JSON objects and arrays with their own fields. Other layouts are read as usual."""
    if args.smoothed or args.family or not args.files:
        return any_instances(args)[1]
    given = {"capacity": parse_amount(args.capacity, "capacity")} if args.capacity else {}
    instances: list[Any] = []
    for path in files(args.files):
        if _holds_objects(path):
            instances += [_own(position, fields | given) for position, fields in read_objects(path)]
        else:
            instances += read_family([path], args)[1]
    return instances


def _own(position: Position, fields: dict[str, Any]) -> Any:
    """A knapsack is checked as one. Each object is judged alone, as privacy requires."""
    if {"values", "sizes"} < fields.keys() and getattr(fields.get("capacity"), "size", 0) == 1:
        fields["capacity"] = fields["capacity"].item()  # an array of one serves as a number
    if fields.keys() != {"values", "sizes", "capacity"}:
        listed = {key: fields[key] for key in ("values", "sizes") if key in fields}
        return fields | {key: x.tolist() for key, x in listed.items() if hasattr(x, "tolist")}
    with position:
        return Knapsack(
            _numbers(fields["values"], "value"),
            _numbers(fields["sizes"], "size"),
            *_numbers([fields["capacity"]], "capacity"),
        )


def _numbers(entries: Any, name: str) -> Any:
    if hasattr(entries, "tolist") and entries.ndim == 1:
        return entries
    if isinstance(entries, list) and set(map(type, entries)) <= {int, float, Fraction}:
        return entries
    return json_amounts(entries, name)


def _holds_objects(path: Path) -> bool:
    suffix = path.suffix.lower()
    return suffix == ".npz" or (suffix not in workbooks.SUFFIXES and is_json(Source.read(path)))
