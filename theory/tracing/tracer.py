"""Runs a function with a symbolic ρ, from one cell of its comparisons to the next."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from traceback import walk_tb
from types import FrameType
from typing import Any, NamedTuple, TypeAlias, TypeVar

from theory.errors import InvalidInput, Undecided
from theory.numbers import ZERO, Number, Scalar, exact, simplify
from theory.piecewise import UNIT_INTERVAL, Interval, Piece, Piecewise, interval
from theory.symbolic import Halt
from theory.symbolic.executor import code_of
from theory.symbolic.numbers import NUMBERS, number
from theory.tracing.executor import Tracing
from theory.tracing.expressions import RHO
from theory.tracing.instances import as_records, copier
from theory.tracing.paths import Path
from theory.tracing.signs import Point
from theory.tracing.values import Traced, expression_of

T = TypeVar("T")
Algorithm: TypeAlias = Callable[[Any, Any], Any]
Line: TypeAlias = tuple[Number, Number]

MAX_RUNS = 100_000
_RUN_WORK = 10_000_000  # see `paths` for the unit
_RECORDS = 1000  # runs that may each be the longest so far
_REPEATED = (1, 8, 64, 512)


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
        run = tracer.run(tracer.path.point)
        return Piece(tracer.path.cell_start().exact, run.end.exact, *map(simplify, run.line))


def run_at(function: Algorithm, instance: Any, rho: Scalar) -> Number:
    """`function(instance, rho)` at one plain number, without rounding. A tie stays a tie."""
    with _tracing(function, instance) as tracer:
        at = tracer.executor.read(rho) if isinstance(rho, float) else exact(rho)
        return simplify(tracer.call(tracer.line, at)[0])


def evaluate(formula: Callable[[Any], Iterable[Any]], instance: Any) -> list[Number]:
    """The finite numbers that `formula(instance)` lists, without rounding."""

    def numbers(found: Iterable[Any]) -> list[Number]:
        return [tracer.line(x)[0] for x in found if x is not None and abs(x) != math.inf]

    with _tracing(formula, instance) as tracer:
        return tracer.call(numbers)


class _Run(NamedTuple):
    line: Line
    end: Point
    sources: tuple[Any, ...]  # of randomness, as the run found them


class _Tracer:
    def __init__(self, function: Algorithm, instance: Any, executor: Tracing) -> None:
        self.executor, self.path, self.code = executor, executor.path, code_of(function)
        self.path.rewind(self.path.point, _RUN_WORK)
        self.function = executor.callee(function)
        self.fresh = copier(executor.data(as_records(instance, {})))
        self.rho = Traced(RHO, self.path)

    def cells(self, max_runs: int) -> Iterator[tuple[Point, Line]]:
        """The start and the utility of each cell.

        The first, the last and a few more runs are repeated, as is each that meets a new source of
        randomness: one that was not seeded in the run is then in another state.
        """
        repeatable: set[tuple[Any, ...]] = {()}
        point, longest, records = self.path.start, 0, 0
        for count in range(1, max_runs + 1):
            run = self.run(point)
            last = not run.end < self.path.end
            if (work := _RUN_WORK - self.path.allowance) > longest:
                longest, records = work, records + 1
                # A scan of the instance may grow longer with each of its numbers, but no more.
                if records % _RECORDS == 0 and records > 2 * self.executor.size:
                    raise self._error("the runs grow ever longer, so the pieces may never stop")
            for _ in range((count in _REPEATED or run.sources not in repeatable) + last):
                if not _same(run, self.run(point)):
                    raise self._error("the function is not deterministic: two runs at one ρ differ")
            repeatable.add(run.sources)
            yield point, run.line
            if last:
                return
            point = run.end
        raise self._error(f"the function is past the limit of {max_runs:,} pieces")

    def run(self, point: Point) -> _Run:
        self.path.rewind(point, _RUN_WORK)
        line = self.call(self.line, self.rho)
        return _Run(line, self.path.cell_end(), tuple(self.executor.sources.values()))

    def line(self, utility: Any) -> Line:
        if type(found := number(utility)) not in NUMBERS:
            shown = repr(found) if isinstance(found, float | None) else f"a {type(found).__name__}"
            self.path.refuse(f"the utility must be a finite number, not {shown}")
        line = expression_of(found, self.path).line
        return line or self.path.refuse("the utility must be constant or affine in ρ on a piece")

    def call(self, read: Callable[[Any], T], *rho: Any) -> T:
        """Runs the user's code, and reads its result. A failure becomes an error with her line."""

        def work() -> Any:
            self.executor.begin()
            return self.function(self.fresh(), *rho)

        returned = False
        try:
            raw = work()
            returned = self.path.failure is None
            result = read(raw)
        except Halt:
            pass
        except (Exception, SystemExit) as error:
            if not self.path.failure:
                self.path.close()  # the message may hold values that depend on ρ
                cause = f"{type(error).__name__}: {error}".removesuffix(": ")
                frames = reversed(list(walk_tb(error.__traceback__)))
                kind = Undecided if isinstance(error, Undecided) else InvalidInput
                raise kind(*self._error(cause, frames).args) from error
        if self.path.failure:
            reason, stack = self.path.failure
            place = self._last_return(work) if returned else stack
            raise type(reason)(*self._error(str(reason), place).args) from None
        return result

    def _last_return(self, work: Callable[[], Any]) -> list[tuple[FrameType, int]]:
        """The line at which the function returns, found by running it once more."""
        returns: list[tuple[FrameType, int]] = []

        def watch(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and self.executor.project.owns(frame.f_code.co_filename):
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
            if self.executor.project.owns(frame.f_code.co_filename):
                return InvalidInput(f"{frame.f_code.co_filename}:{line}: {cause}")
        place = f"{self.code.co_filename}:{self.code.co_firstlineno}: " if self.code else ""
        return InvalidInput(place + cause)


@contextmanager
def _tracing(
    function: Any, instance: Any, ends: Interval = UNIT_INTERVAL, at: Number = ZERO
) -> Iterator[_Tracer]:
    executor = Tracing(Path(Point.at(ends[0]), Point.at(ends[1]), Point.at(at)))
    with executor.running(function), closing(executor.path):
        yield _Tracer(function, instance, executor)


def _same(a: _Run, b: _Run) -> bool:
    return (a.line, a.sources) == (b.line, b.sources) and not (a.end < b.end or b.end < a.end)
