"""Runs a function with a symbolic ρ, from one cell of its comparisons to the next."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from traceback import walk_tb
from types import FrameType
from typing import Any, NamedTuple, TypeAlias, TypeVar, overload

from theory.errors import InvalidInput, Undecided
from theory.numbers import ZERO, Number, Scalar, exact, simplify
from theory.piecewise import UNIT_INTERVAL, Piece, Piecewise
from theory.piecewise.domain import Sides, as_domain, coordinates, sides_of
from theory.piecewise.polyhedral import ConvexCell, Polyhedral
from theory.piecewise.polytopes import Polytope, Probe
from theory.symbolic import Halt
from theory.symbolic.callables import code_of
from theory.symbolic.numbers import NUMBERS, number
from theory.tracing.covering import BoxPath, cover
from theory.tracing.executor import Tracing
from theory.tracing.instances import as_records, copier
from theory.tracing.paths import Path, Unsettled
from theory.tracing.sweeping import IntervalPath
from theory.tracing.values import number_of, resolved, term_of

T = TypeVar("T")
Algorithm: TypeAlias = Callable[[Any, Any], Any]
Line: TypeAlias = tuple[Number, ...]  # the value at 0, and the slopes

MAX_RUNS = 100_000
_RUN_WORK = 10_000_000  # see `paths` for the unit
_RECORDS = 1000  # runs that may each be the longest so far
_REPEATED = (1, 8, 64, 512)
_CURVED = "the utility must be constant or affine in ρ on a piece, and a squared loss is neither"


@overload
def trace(
    function: Algorithm, instance: Any, domain: Sequence[Scalar] = ..., *, max_runs: int = ...
) -> Piecewise: ...
@overload
def trace(
    function: Algorithm, instance: Any, domain: Sequence[Sequence[Scalar]], *, max_runs: int = ...
) -> Polyhedral: ...
def trace(
    function: Algorithm,
    instance: Any,
    domain: Sequence[Any] = UNIT_INTERVAL,
    *,
    max_runs: int = MAX_RUNS,
) -> Piecewise | Polyhedral:
    """The exact utility `function(instance, rho)`, as a function of ρ on the domain.

    With an interval for each of two or three parameters, ρ is a tuple and the pieces are convex.
    Comparisons are decided just to the right of each piece's left end, so pieces are half-open.
    Whatever cannot be followed exactly, and any crash, raises `InvalidInput` with file and line.
    """
    sides = sides_given(domain)
    path = _path(sides, [lo for lo, _ in sides], shortcuts=True)
    with _tracing(function, instance, path, max_runs) as tracer:
        found = cover(path, tracer.convex_cell) if isinstance(path, BoxPath) else tracer.sweep()
    found.library_calls = tuple(tracer.executor.library_calls)
    return found


def trace_cell(
    function: Algorithm, instance: Any, rho: Any, domain: Sequence[Any] = UNIT_INTERVAL
) -> Any:
    """From one run: the `Piece`, or `ConvexCell`, on which every comparison keeps its outcome."""
    at = coordinates(_as_tuple(rho))
    sides = sides_of(as_domain(domain), len(at))
    if not all(lo <= x <= hi for x, (lo, hi) in zip(at, sides, strict=True)):
        raise InvalidInput(f"{', '.join(map(str, at))} lies outside the domain")
    with _tracing(function, instance, path := _path(sides, at)) as tracer:
        line, extent, _ = tracer.run()
        value, *slopes = map(simplify, line)
        if isinstance(path, BoxPath):
            return ConvexCell(extent, value, tuple(slopes))
        return Piece(path.cell_start().exact, extent.exact, value, *slopes)


def run_at(function: Algorithm, instance: Any, rho: Any) -> Number:
    """`function(instance, rho)` at plain numbers, without rounding. A tie stays a tie."""
    with _tracing(function, instance, _path([UNIT_INTERVAL], [ZERO])) as tracer:
        read = tracer.executor.read
        at = tuple(exact(read(x) if isinstance(x, float) else x) for x in _as_tuple(rho))
        return simplify(tracer.call(tracer.line, at if len(at) > 1 else at[0])[0])


def evaluate(formula: Callable[[Any], Iterable[Any]], instance: Any) -> list[Any]:
    """The finite numbers, or rows of numbers, that `formula(instance)` lists, without rounding."""

    def numbers(found: Iterable[Any]) -> list[Any]:
        return [
            numbers(x) if hasattr(x, "__len__") and not isinstance(x, str) else tracer.line(x)[0]
            for x in found
            if x is not None and not (isinstance(x, float) and math.isinf(x))
        ]

    with _tracing(formula, instance, _path([UNIT_INTERVAL], [ZERO])) as tracer:
        return tracer.call(numbers)


def sides_given(domain: Sequence[Any]) -> Sides:
    """An interval for each parameter, from two ends or from a pair of ends for each."""
    is_nested = all(hasattr(side, "__len__") for side in domain)
    sides = [tuple(side) for side in domain] if is_nested else [tuple(domain)]
    if not sides or any(len(side) != 2 for side in sides):
        raise InvalidInput("a domain is two ends, or a pair of ends for each parameter")
    return sides_of(as_domain(sides), len(sides))


class _Run(NamedTuple):
    line: Line
    extent: Any  # the `Point` at which its cell ends, or the `Polytope`
    sources: tuple[Any, ...]  # of randomness, as the run found them


class _Tracer:
    def __init__(self, function: Algorithm, instance: Any, executor: Tracing, most: int) -> None:
        self.executor, self.code, self.max_runs = executor, code_of(function), most
        self.path: Any = executor.path
        self.function = executor.callee(function)
        self.fresh = copier(executor.data(as_records(instance, {})))
        axes = range(1, len(self.path.bounds) + 1)
        units = (self.path.affine((0, *(int(k == axis) for k in axes))) for axis in axes)
        rho = tuple(number_of(term, self.path) for term in units)
        self.rho = rho if len(rho) > 1 else rho[0]
        self._runs = self._longest = self._records = 0
        self._repeatable: set[tuple[Any, ...]] = {()}

    def sweep(self) -> Piecewise:
        """Each run starts where the cell of the last one ends."""
        point, edges, lines = self.path.start, [], list[Line]()
        while point < self.path.end:
            run = self._checked_run(point)
            if not lines or run.line != lines[-1]:
                edges.append(point.exact)
                lines.append(run.line)
            if not (point := run.extent) < self.path.end:
                self._repeat(run)
        values, slopes = (map(simplify, column) for column in zip(*lines, strict=True))
        return Piecewise([*edges, self.path.end.exact], values, slopes)

    def convex_cell(self, probe: Probe) -> ConvexCell:
        line, polytope, _ = self._checked_run(probe)
        value, *slopes = map(simplify, line)
        return ConvexCell(polytope, value, tuple(slopes))

    def run(self) -> _Run:
        line = self.call(self.line, self.rho)
        return _Run(line, self.path.cell(), tuple(self.executor.sources.states.values()))

    def _checked_run(self, point: Any) -> _Run:
        """A few runs are repeated, as is each that meets a new source of randomness.

        One that was not seeded in the run is then in another state.
        """
        self._runs += 1
        if self._runs > self.max_runs:
            raise self.error(f"the function is past the limit of {self.max_runs:,} pieces")
        self.path.move(point)
        run = self.run()
        if (work := _RUN_WORK - self.path.allowance + self.path.comparisons) > self._longest:
            self._longest, self._records = work, self._records + 1
            # A scan of the instance may grow longer with each of its numbers, but no more.
            if self._records % _RECORDS == 0 and self._records > 2 * self.executor.size:
                raise self.error("the runs grow ever longer, so the pieces may never stop")
        if self._runs in _REPEATED or run.sources not in self._repeatable:
            self._repeat(run)
            self._repeatable.add(run.sources)
        return run

    def _repeat(self, run: _Run) -> None:
        line, extent, sources = self.run()
        if (line, sources) != (run.line, run.sources) or not _is_same(extent, run.extent):
            raise self.error("the function is not deterministic: two runs at one ρ differ")

    def line(self, utility: Any) -> Line:
        if type(found := resolved(number(utility))) not in NUMBERS:
            shown = repr(found) if isinstance(found, float | None) else f"a {type(found).__name__}"
            self.path.refuse(f"the utility must be a finite number, not {shown}")
        line: Line | None = term_of(found, self.path).line
        return line or self.executor.path.refuse(_CURVED)

    def call(self, read: Callable[[Any], T], *rho: Any) -> T:
        """Runs the user's code, and reads its result. A failure becomes an error with her line."""

        def work() -> Any:
            self.executor.begin()
            self.path.begin(_RUN_WORK)
            utility = self.function(self.fresh(), *rho)
            self.executor.end()
            return utility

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
                if re.search("non-iterable Varying|'Varying' object is not (subs|iter)", cause):
                    cause = "ρ is one number; for a tuple, give a domain for each parameter"
                frames = reversed(list(walk_tb(error.__traceback__)))
                kind = Unsettled if isinstance(error, Undecided) else InvalidInput
                raise kind(*self.error(cause, frames).args) from error
        if self.path.failure:
            reason, stack = self.path.failure
            place = self._last_return(work) if returned else stack
            raise type(reason)(*self.error(str(reason), place).args) from None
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

    def error(self, cause: str, frames: Iterable[tuple[FrameType, int]] = ()) -> InvalidInput:
        """Names the first of the frames that is the user's, or else her function's first line."""
        for frame, line in frames:
            if frame.f_code is _Tracer.call.__code__:  # the rest are her callers
                break
            if self.executor.project.owns(frame.f_code.co_filename):
                return InvalidInput(f"{frame.f_code.co_filename}:{line}: {cause}")
        place = f"{self.code.co_filename}:{self.code.co_firstlineno}: " if self.code else ""
        return InvalidInput(place + cause)


def _path(sides: Sequence[Any], at: Sequence[Number], shortcuts: bool = False) -> Any:
    if len(sides) > 3:
        raise InvalidInput(f"the tracer takes one, two or three parameters, not {len(sides)}")
    if len(sides) > 1:
        return BoxPath(tuple(sides), at, shortcuts)
    return IntervalPath(sides[0][0], sides[0][1], at[0], shortcuts)


@contextmanager
def _tracing(function: Any, instance: Any, path: Path, max_runs: int = 1) -> Iterator[_Tracer]:
    executor = Tracing(path)
    with executor.running(function), closing(path):
        tracer = _Tracer(function, instance, executor, max_runs)
        try:
            yield tracer
        except Unsettled:
            raise
        except Undecided as error:
            raise Unsettled(*tracer.error(f"a tie cannot be settled: {error}").args) from None


def _is_same(a: Any, b: Any) -> bool:
    if isinstance(a, Polytope):
        return all(map(a.lies_in, b.cuts)) and all(map(b.lies_in, a.cuts))
    return not (a < b or b < a)


def _as_tuple(rho: Any) -> tuple[Any, ...]:
    return tuple(rho) if hasattr(rho, "__len__") else (rho,)
