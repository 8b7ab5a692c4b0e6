"""The path condition of a run: where ρ stands, and how far the run's comparisons hold."""

from __future__ import annotations

import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from traceback import walk_stack
from typing import Any, NoReturn, TypeAlias, TypeVar

from theory.errors import InvalidInput, Undecided
from theory.numbers import Number, ball
from theory.numbers.balls import to_fraction
from theory.symbolic import Halt
from theory.tracing.envelopes import Envelope, Line, as_line
from theory.tracing.polynomials import Unfollowable

T = TypeVar("T")
# A function of ρ. It has a `value` if it is constant and a `line` if it is affine, or else None.
Term: TypeAlias = Any

# Work is counted in comparisons that are already settled. Anything new costs about this many.
FRESH = 40
_MOST_CACHED = 300_000


class Unsettled(InvalidInput, Undecided):
    """A refusal, for a tie that neither algebra nor precision settles."""


class Path(ABC):
    """What the runs of one trace share. Each comparison narrows the cell of the current run.

    With `shortcuts`, a cell may span changes in comparisons that are known not to matter.
    """

    point: Any

    def __init__(self, sides: Sequence[tuple[Number, Number]], shortcuts: bool) -> None:
        self.shortcuts = shortcuts
        self.bounds = [(_rational(lo, -1), _rational(hi, 1)) for lo, hi in sides]
        unit = math.lcm(*(x.denominator for side in self.bounds for x in side))
        self.corners = [(unit, *as_line(unit * x for x in c)) for c in product(*self.bounds)]
        self.results: dict[Any, Any] = {}  # of operations, which are the same everywhere
        self.weight = 0  # of the arrays that the caches hold, in entries of `results`
        self.failure: tuple[Exception, list[Any]] | None = None  # with its stack
        self.allowance = 0  # the work that this run may still do, less its `comparisons`
        self.comparisons = 0
        self.closed = False
        self._runs, self._room = 0, _MOST_CACHED

    @abstractmethod
    def operate(self, name: str, *terms: Term) -> Term:
        """An operation on terms, none of which is an envelope."""

    @abstractmethod
    def new_affine(self, coefficients: Sequence[Number]) -> Term: ...

    @abstractmethod
    def value(self, f: Term) -> Number:
        """At the point beside which ρ stands."""

    @abstractmethod
    def sign(self, f: Term, g: Term) -> int:
        """The sign of f − g. The run's cell ends where that changes."""

    @abstractmethod
    def same(self, f: Term, g: Term) -> bool:
        """Whether f = g around ρ. Where they merely cross, they count as unequal."""

    @abstractmethod
    def aside(self, compute: Callable[..., T], *operands: Any) -> T:
        """A guess, whose comparisons do not narrow the cell."""

    @abstractmethod
    def step(self, key: Any, compute: Callable[..., T], *operands: Any) -> T:
        """A result that is kept for as long as the comparisons that it took hold."""

    @abstractmethod
    def cell(self) -> Any:
        """Where the comparisons of the run so far keep their outcomes."""

    def begin(self, allowance: int) -> None:
        """A run starts."""
        self.allowance, self.comparisons = allowance, 0

    def move(self, point: Any) -> None:
        """The next run is at another point."""
        self.point, self._runs = point, self._runs + 1
        if self._runs <= 2:  # there must be room for a few whole runs
            self._room = max(self._room, 3 * self._cached())
        elif self._cached() > self._room:
            self._forget()

    def close(self) -> None:
        self.closed = True
        self._forget()

    def affine(self, line: Line) -> Term:
        """Equal lines have one term."""
        if (found := self.results.get(key := ("affine", line))) is None:
            found = self.results[key] = self.new_affine(list(map(Fraction, line)))
        return found

    def resolved(self, f: Term) -> Term:
        """The line with which an envelope agrees around ρ. Any other term stays as it is."""
        return self.step(("resolved", f), self._resolve, f) if type(f) is Envelope else f

    def attempt(self, operation: Callable[..., T], *operands: Any, cost: int = FRESH) -> T:
        """Exact work on behalf of the user's code, which must not be able to catch its failure."""
        if self.closed:
            raise InvalidInput("a value from a trace was kept, and used after the trace had ended")
        self.allowance -= cost
        if self.allowance < 0:
            self._exhausted()
        try:
            return operation(*operands)
        except Unfollowable as error:
            self.refuse(f"cannot be followed exactly: {error}")
        except Undecided as error:
            self._halt(Unsettled(f"a tie cannot be settled: {error}"))

    def refuse(self, reason: str) -> NoReturn:
        """Ends the trace. The error will name the line of the user's code that is running."""
        self._halt(InvalidInput(reason))

    def _halt(self, error: Exception) -> NoReturn:
        if self.closed:
            raise error
        self.failure = self.failure or (error, list(walk_stack(sys._getframe())))
        raise Halt

    def _exhausted(self) -> NoReturn:
        self.refuse("one run is past the limit on work with ρ; a loop may never end")

    def _cached(self) -> int:
        return len(self.results) + self.weight

    def _forget(self) -> None:
        self.results, self.weight = {}, 0

    def _members(self, f: Term) -> list[Term]:
        return list(map(self.affine, f.members)) if type(f) is Envelope else [f]

    def _leader(self, f: Term) -> Term:
        best, *others = self._members(f)
        for each in others:
            best = each if self.sign(each, best) == f.side else best
        return best

    def _resolve(self, f: Envelope) -> Term:
        best = self.aside(self._leader, f)
        for each in self._members(f):
            self.sign(best, each)
        return best

    def _sign_of_envelopes(self, f: Term, g: Term) -> int:
        """A maximum stays above for as long as its leader does, whether or not that still leads."""
        a, b = self.aside(self._leader, f), self.aside(self._leader, g)
        if not (sign := self.aside(self.sign, a, b)):
            self.resolved(f), self.resolved(g)
            return 0
        for left in [a] if getattr(f, "side", 0) == sign else self._members(f):
            for right in [b] if getattr(g, "side", 0) == -sign else self._members(g):
                self.sign(left, right)
        return sign


def _rational(x: Number, side: int) -> Fraction:
    """x, or a rational just to one side of it."""
    if isinstance(x, Fraction):
        return x
    return to_fraction(ball(x).upper() if side > 0 else ball(x).lower())
