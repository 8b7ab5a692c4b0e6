"""A lemma of `provable.py` put to plain z3 and to CrossHair, with no translation by hand.

Each runs the lemma's own function, once for each length of its lists. Neither takes a list of any
length. They need the `peers` extra.
"""

from __future__ import annotations

import importlib
import math
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import count
from pathlib import Path
from typing import Any, NoReturn
from unittest.mock import patch

import z3
from hypothesis.errors import UnsatisfiedAssumption

from checks import Claim, Profile
from checks.proving.drawing import Drawer
from checks.strategies.sets import Interval

_PLAIN_OUTCOMES: dict[str, Any] = {
    "at_most": lambda a, b: a <= b,
    "at_least": lambda a, b: a >= b,
    "equal": lambda a, b: a == b,
    "invariant": lambda *_: None,
}


class _Case(Drawer):
    """Has lists of one length, and numbers from a function of their range."""

    def __init__(self, length: int, make: Callable[[Interval], Any]) -> None:
        super().__init__()
        self.length, self.make = length, make
        self.longest = 0.0

    def number(self, values: Interval, label: str) -> Any:
        return self.make(values)

    def size(self, least: int, most: float) -> int:
        self.longest = max(self.longest, most)
        return int(min(max(self.length, least), most))

    def choose(self, *_: Any, **__: Any) -> NoReturn:
        raise NotImplementedError

    reject = refuse = choose


def _lengths(claim: Claim) -> Iterator[int]:
    (probe := _Case(0, lambda _: 0)).case(claim.strategies(Profile.CI))
    if probe.longest == math.inf:
        raise NotImplementedError("a list of any length")
    return reversed(range(int(probe.longest) + 1))


def _within(x: Any, values: Interval) -> list[Any]:
    low, high = values.low, values.high
    above = [] if low is None else [x > low if values.exclude_min else x >= low]
    return above + ([] if high is None else [x < high if values.exclude_max else x <= high])


def by_z3(claim: Claim) -> bool:
    """min, max, abs, floor and roots are z3's terms. It has no exp or log, and cannot branch."""
    return all(_by_z3(claim, length) for length in _lengths(claim))


def _by_z3(claim: Claim, length: int) -> bool:
    solver, names = z3.Solver(), count()

    def variable(values: Interval) -> Any:
        name = f"x{next(names)}"
        x = z3.ToReal(z3.Int(name)) if values.kind is int else z3.Real(name)
        solver.add(*_within(x, values))
        return x

    def root(x: Any) -> Any:
        solver.add((r := z3.Real(f"r{next(names)}")) >= 0, r * r == x)
        return r

    def extreme(beats: Callable[[Any, Any], Any]) -> Any:
        return lambda *xs: reduce(lambda a, b: z3.If(beats(b, a), b, a), xs if xs[1:] else xs[0])

    def refuse(condition: Any) -> NoReturn:
        raise NotImplementedError("a branch")

    stand_ins = _PLAIN_OUTCOMES | {
        "all_of": z3.And,
        "assume": solver.add,
        "sqrt": root,
        "floor": lambda x: z3.ToReal(z3.ToInt(x)),
        "min": extreme(lambda a, b: a < b),
        "max": extreme(lambda a, b: a > b),
        "abs": z3.Abs,
    }
    case = _Case(length, variable).case(claim.strategies(Profile.CI))
    with patch.dict(claim.namespace, stand_ins), patch.object(z3.BoolRef, "__bool__", refuse):
        goal = claim.check(**case)
    solver.add(z3.Not(goal))
    return bool(solver.check() == z3.unsat)


def by_crosshair(claim: Claim) -> bool:
    """Whether it says "confirmed over all paths", with arguments of the strategies' own types."""
    crosshair = importlib.import_module("crosshair.core_and_libs")
    options = importlib.import_module("crosshair.options").AnalysisOptionSet(
        per_condition_timeout=1e6, max_uninteresting_iterations=sys.maxsize, report_all=True
    )
    plain = _PLAIN_OUTCOMES | {"all_of": lambda *parts: all(parts), "assume": _assume}
    for length in _lengths(claim):
        with patch.dict(claim.namespace, plain), tempfile.TemporaryDirectory() as folder:
            contract = _contract(claim, length, Path(folder))
            messages = crosshair.run_checkables(crosshair.analyze_function(contract, options))
        if [each.state.name for each in messages] != ["CONFIRMED"]:
            return False
    return True


def _assume(condition: Any) -> None:
    if not condition:
        raise UnsatisfiedAssumption


def _contract(claim: Claim, length: int, folder: Path) -> Any:
    """A function of plain numbers, in a file, where CrossHair can read its postcondition."""
    ranges: list[Interval] = []

    def named(values: Interval) -> Any:
        ranges.append(values)
        return z3.Real(f"x{len(ranges) - 1}")  # it prints as its name

    case = _Case(length, named).case(claim.strategies(Profile.CI))
    names = [f"x{i}" for i in range(len(ranges))]
    typed = (f"{name}: {each.kind.__name__}" for name, each in zip(names, ranges, strict=True))
    (file := folder / f"contract_{length}.py").write_text(
        f"from fractions import Fraction\n\n\ndef contract({', '.join(typed)}) -> bool:\n"
        f'    """post: _"""\n'
        f"    return holds([{', '.join(names)}], {case!r})\n"
    )

    def holds(numbers: list[Any], case: dict[str, Any]) -> bool:
        try:
            for x, values in zip(numbers, ranges, strict=True):
                _assume(all(_within(x, values)))
            return bool(claim.check(**case))
        except UnsatisfiedAssumption:
            return True

    with patch.object(sys, "path", [str(folder), *sys.path]):
        module = importlib.import_module(file.stem)
    vars(module).update(holds=holds)
    return module.contract
