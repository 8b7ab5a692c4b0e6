"""Runs a function with a symbolic ρ, from one cell of its comparisons to the next."""

from __future__ import annotations

import inspect
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from threading import RLock
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypeAlias, TypeVar

from theory.errors import InvalidInput
from theory.numbers import ZERO, Number, Scalar, exact, simplify
from theory.piecewise import UNIT_INTERVAL, Interval, Piece, Piecewise, interval
from theory.tracing import forms
from theory.tracing.adoption import Adoption
from theory.tracing.charts import Point
from theory.tracing.instances import copier, size
from theory.tracing.tape import Halt, Tape, active, refuse
from theory.tracing.values import FINITE, Symbolic, form_of, lift

T = TypeVar("T")
Algorithm: TypeAlias = Callable[[Any, Any], Any]
Line: TypeAlias = tuple[Number, Number]

MAX_RUNS = 100_000
_RUN_WORK = 10_000_000  # see `tape` for the unit
_RECORDS = 1000  # runs that may each be the longest so far
_REPEATED = (1, 8, 64, 512)

_LOCK = RLock()  # the tape and the adopted functions are global


def trace(
    function: Algorithm,
    instance: Any,
    domain: Sequence[Scalar] = UNIT_INTERVAL,
    *,
    max_runs: int = MAX_RUNS,
) -> Piecewise:
    """The exact utility `function(instance, rho)`, as a function of ρ on the domain.

    Comparisons are decided just to the right of each piece's left end, so pieces are half-open.
    Whatever cannot be followed exactly, and any crash, raises `InvalidInput` with file and line.
    """
    ends = interval(domain)
    with _tracing(function, instance, ends, ends[0]) as tracer:
        edges: list[Number] = []
        lines: list[Line] = []
        for start, line in tracer.cells(max_runs):
            if not lines or line != lines[-1]:
                edges.append(start.exact)
                lines.append(line)
    values, slopes = (map(simplify, column) for column in zip(*lines, strict=True))
    return Piecewise([*edges, ends[1]], values, slopes)


def trace_cell(
    function: Algorithm, instance: Any, rho: Scalar, domain: Sequence[Scalar] = UNIT_INTERVAL
) -> Piece:
    """From one run: the piece around ρ on which every comparison keeps its outcome."""
    ends, at = interval(domain), exact(rho)
    if not ends[0] <= at <= ends[1]:
        raise InvalidInput(f"{at} lies outside the domain")
    with _tracing(function, instance, ends, at) as tracer:
        run = tracer.run(tracer.tape.point)
        return Piece(tracer.tape.cell_start().exact, run.end.exact, *map(simplify, run.line))


def run_at(function: Algorithm, instance: Any, rho: Scalar) -> Number:
    """`function(instance, rho)` at one plain number, without rounding. A tie stays a tie."""
    with _tracing(function, (instance, exact(rho))) as tracer:
        return simplify(tracer.call(lambda: function(*tracer.fresh()), _line)[0])


def evaluate(formula: Callable[[Any], Iterable[Any]], instance: Any) -> list[Number]:
    """The finite numbers that `formula(instance)` lists, without rounding."""

    def numbers(found: Iterable[Any]) -> list[Number]:
        return [_line(x)[0] for x in found if x is not None and abs(x) != math.inf]

    with _tracing(formula, instance) as tracer:
        return tracer.call(lambda: formula(tracer.fresh()), numbers)


class _Run(NamedTuple):
    line: Line
    end: Point
    generators: list[bytes]


class _Tracer:
    def __init__(self, function: Algorithm, ends: Interval, at: Number) -> None:
        self.function, self.code = function, _code_of(function)
        self.adoption = Adoption(self.code.co_filename if self.code else "")
        self.tape = Tape(Point.at(ends[0]), Point.at(ends[1]), Point.at(at), self.adoption.adopt)
        self.rho = Symbolic(forms.RHO)

    def prepare(self, instance: Any) -> None:
        self.tape.rewind(self.tape.point, _RUN_WORK)
        self.adoption.adopt(self.function)
        self.instance, self.fresh = instance, copier(instance, self.adoption.adopt)

    def cells(self, max_runs: int) -> Iterator[tuple[Point, Line]]:
        """The start and the utility of each cell. The first, last and a few more runs repeat."""
        point, longest, records = self.tape.start, 0, 0
        for count in range(1, max_runs + 1):
            run = self.run(point)
            last = not run.end < self.tape.end
            if (work := _RUN_WORK - self.tape.allowance) > longest:
                longest, records = work, records + 1
                # A scan of the instance may grow longer with each of its numbers, but no more.
                if records % _RECORDS == 0 and records > 2 * size(self.instance):
                    raise self._error("the runs grow ever longer, so the pieces may never stop")
            for _ in range((count in _REPEATED) + last):
                if not _same(run, self.run(point)):
                    raise self._error("the function is not deterministic: two runs at one ρ differ")
            yield point, run.line
            if last:
                return
            point = run.end
        raise self._error(f"the function is past the limit of {max_runs:,} pieces")

    def run(self, point: Point) -> _Run:
        self.tape.rewind(point, _RUN_WORK)
        line = self.call(lambda: self.function(self.fresh(), self.rho), _line)
        return _Run(line, self.tape.cell_end(), list(self.tape.generators.values()))

    def call(self, work: Callable[[], Any], read: Callable[[Any], T]) -> T:
        """Runs the user's code. Any failure becomes an error that names her line."""
        returned = False
        try:
            raw = work()
            returned = self.tape.failure is None
            result = read(raw)
        except Halt:
            pass
        except (Exception, SystemExit) as error:
            if not self.tape.failure:
                cause = f"{type(error).__name__}: {error}".removesuffix(": ")
                frames = reversed(list(walk_tb(error.__traceback__)))
                raise self._error(cause, frames) from error
        if self.tape.failure:
            reason, stack = self.tape.failure
            place = self._last_return(work) if returned else stack
            raise type(reason)(*self._error(str(reason), place).args) from None
        return result

    def _last_return(self, work: Callable[[], Any]) -> list[tuple[FrameType, int]]:
        """The line at which the function returns, found by running it once more."""
        returns: list[tuple[FrameType, int]] = []

        def watch(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and self.adoption.owns(frame.f_code.co_filename):
                returns[:] = [(frame, frame.f_lineno)]

        outer = sys.getprofile()
        sys.setprofile(watch)
        try:
            with suppress(Exception, Halt):
                work()
        finally:
            sys.setprofile(outer)
        return returns

    def _error(self, cause: str, frames: Iterable[tuple[FrameType, int]] = ()) -> InvalidInput:
        """Names the first of the frames that is the user's, or else her function's first line."""
        for frame, line in frames:
            if frame.f_code is _Tracer.call.__code__:  # the rest are her callers
                break
            if self.adoption.owns(frame.f_code.co_filename):
                return InvalidInput(f"{frame.f_code.co_filename}:{line}: {cause}")
        place = f"{self.code.co_filename}:{self.code.co_firstlineno}: " if self.code else ""
        return InvalidInput(place + cause)


@contextmanager
def _tracing(
    function: Any, instance: Any, ends: Interval = UNIT_INTERVAL, at: Number = ZERO
) -> Iterator[_Tracer]:
    tracer = _Tracer(function, ends, at)
    with _LOCK:
        outer, active.tape = active.tape, tracer.tape
        try:
            tracer.prepare(instance)
            yield tracer
        finally:
            active.tape = outer
            tracer.adoption.restore()


def _same(a: _Run, b: _Run) -> bool:
    return (a.line, a.generators) == (b.line, b.generators) and not (a.end < b.end or b.end < a.end)


def _line(utility: Any) -> Line:
    if type(number := lift(utility)) not in FINITE:
        refuse(f"the utility must be a finite number, not {utility!r:.60}")
    return form_of(number).line or refuse("the utility must be constant or affine in ρ on a piece")


def _code_of(function: Any) -> CodeType | None:
    while isinstance(function, partial):
        function = function.func
    function = inspect.unwrap(function)
    return getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
