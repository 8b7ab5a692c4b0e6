"""Cases that meet an equality in `assume`, which drawn numbers almost never do.

The claim is run on numbers that carry their formula, up to the assumption that rejects the case.
That gives a polynomial, and the case moves to a rational zero of it inside the strategies' sets.
The result is only a proposal: it is evaluated like any other case.
"""

from __future__ import annotations

import contextlib
import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from hypothesis.errors import UnsatisfiedAssumption

from checks.deciding.execution import ClaimExecutor
from checks.deciding.zeros import ZeroFinder, as_fmpq
from checks.language.declaration import Case, Claim, Strategies
from checks.language.statistics import Trial
from checks.strategies.sets import Arrays, Filtered, Interval, Lists, Tuples, ValueSet, set_of
from theory.symbolic import Symbolic
from theory.symbolic.arrays import operate
from theory.symbolic.elementary import MATH
from theory.symbolic.numbers import RELATIONS
from theory.symbolic.operators import SCALAR
from theory.symbolic.runs import current

_MOST_VARIABLES, _MOST_TERMS, _MOST_DEGREE = 64, 500, 12
_CANDIDATE_WORK = 50
_TOLERANCE = Fraction(1, 10**5)  # `abs(x - y) < tolerance` is taken for an equality


@dataclass
class Solver:
    claim: Claim
    strategies: Strategies

    _misses: int = 0  # rejections in a row that were not by an equality
    _zeros: ZeroFinder = field(default_factory=ZeroFinder)

    def __post_init__(self) -> None:
        self._sets = {name: set_of(each) for name, each in self.strategies.items()}
        self._executor = _Solving()

    @property
    def work(self) -> int:
        """Of all its searches for zeros, in the units of `effort`."""
        return _CANDIDATE_WORK * self._zeros.tried

    def solutions(self, case: Case) -> Iterator[dict[str, Any]]:
        """For a rejected case, one that meets the equality. Ask again if that is rejected too."""
        self._misses += 1
        if self._misses > 30 and self._misses % 16:
            return
        numbers: list[tuple[Any, Interval]] = []
        self._mapped(case, lambda *each: numbers.append(each))
        if not 0 < len(numbers) <= _MOST_VARIABLES or any(abs(x) > 1e300 for x, _ in numbers):
            return
        ranges = [values for _, values in numbers]
        point: list[fmpq] | None = [as_fmpq(value) for value, _ in numbers]
        equations: list[fmpq_mpoly] = []
        while point and (equation := self._unmet(case, point)) and equation not in equations:
            self._misses = 0
            equations.append(equation)
            if point := self._zeros.common(equations, point, ranges):
                solved = self._at(case, point)
                if all(solved[name] in each for name, each in self._sets.items() if each):
                    yield solved

    def _at(self, case: Case, point: list[fmpq]) -> dict[str, Any]:
        solved = (Fraction(int(each.p), int(each.q)) for each in point)
        return self._mapped(case, lambda _, values: values.kind(next(solved)))

    def _unmet(self, case: Case, point: list[fmpq]) -> fmpq_mpoly | None:
        """The polynomial that must vanish, if an equality is why the claim rejects this point."""
        ring = fmpq_mpoly_ctx.get(("x", len(point)))
        terms = (
            _Term(Fraction(int(value.p), int(value.q)), variable, ring.constant(1))
            for value, variable in zip(point, ring.gens(), strict=True)
        )
        trial = {"trial": Trial(0)} if self.claim.statistical else {}
        unmet = self._executor.unmet = []
        with contextlib.suppress(Exception):  # the claim needs more than these numbers can do
            try:
                arguments = self._mapped(case, lambda *_: next(terms)) | trial
                self._executor.call(self.claim.check, **arguments)
            except UnsatisfiedAssumption:
                return unmet[0] if unmet and not unmet[0].is_constant() else None
        return None

    def _mapped(self, case: Case, change: Callable[[Any, Interval], Any]) -> dict[str, Any]:
        return {name: _mapped(case[name], each, change) for name, each in self._sets.items()}


def _mapped(value: Any, values: ValueSet | None, change: Callable[[Any, Interval], Any]) -> Any:
    """A value with each number changed that is free to vary in an interval."""
    match values:
        case Interval():
            return change(value, values)
        case Filtered(base):
            return _mapped(value, base, change)
        case Lists(element):
            return [_mapped(each, element, change) for each in value]
        case Arrays(element, shape):
            return np.reshape([_mapped(x, element, change) for x in value.ravel().tolist()], shape)
        case Tuples(parts):
            return tuple(_mapped(x, part, change) for x, part in zip(value, parts, strict=True))
    return value


class _Solving(ClaimExecutor):
    """Takes closeness for equality. `unmet` has the equalities that failed since an inequality."""

    def __init__(self) -> None:
        super().__init__()
        self.unmet: list[fmpq_mpoly] = []
        self.stand_ins |= {
            math.isclose: lambda a, b, **_: operate("eq", a, b),
            np.isclose: lambda a, b, *_, **__: operate("eq", a, b),
            np.allclose: lambda a, b, *_, **__: bool(np.all(operate("eq", a, b))),
        }


@dataclass(eq=False)
class _Term(Symbolic):
    """A number whose `degree`-th power is top / bottom. Other operations forget the formula."""

    value: Any
    top: fmpq_mpoly
    bottom: fmpq_mpoly
    degree: int = 1
    is_absolute: bool = False

    @classmethod
    def apply(cls, name: str, *operands: Any) -> Any:
        values = [x.value if type(x) is cls else x for x in operands]
        if name in ("min", "max", "abs"):
            return operands[0].absolute() if name == "abs" else NotImplemented
        value = (SCALAR.get(name) or MATH[name])(*values)
        if len(operands) == 1 or not all(isinstance(x, _Term | int | Fraction) for x in operands):
            return value
        model = next(x for x in operands if type(x) is cls)
        a, b = map(model.like, operands)
        if name in RELATIONS:
            a.note(name, b)
            return value
        if name == "pow":
            return a.power(value, operands[1])
        if a.degree > 1 or b.degree > 1:
            return value
        if name in ("mul", "truediv"):
            top, bottom = (b.top, b.bottom) if name == "mul" else (b.bottom, b.top)
            return _reduced(value, a.top * top, a.bottom * bottom)
        top = getattr(operator, name)(a.top * b.bottom, b.top * a.bottom)
        return _reduced(value, top, a.bottom * b.bottom)

    def like(self, other: Any) -> _Term:
        if isinstance(other, _Term):
            return other
        ring = self.top.context()
        return _Term(other, ring.constant(as_fmpq(Fraction(other))), ring.constant(1))

    def absolute(self) -> _Term:
        top = -self.top if self.value < 0 else self.top
        return replace(self, value=abs(self.value), top=top, is_absolute=True)

    def power(self, value: Any, exponent: Any) -> Any:
        if not isinstance(exponent, int | Fraction) or abs(exponent.numerator) > _MOST_DEGREE:
            return value
        times, degree = Fraction(exponent, self.degree).as_integer_ratio()
        top, bottom = (self.top, self.bottom) if times > 0 else (self.bottom, self.top)
        return replace(_reduced(value, top ** abs(times), bottom ** abs(times)), degree=degree)

    def note(self, relation: str, other: _Term) -> None:
        unmet = current.executor.unmet
        if relation not in ("eq", "ne"):
            unmet.clear()
            if self.is_absolute and 0 <= other.value <= _TOLERANCE < self.value:
                unmet.append(self.top)
        elif self.value != other.value and max(self.degree, other.degree) <= _MOST_DEGREE:
            left = self.top**other.degree * other.bottom**self.degree
            unmet.append(left - other.top**self.degree * self.bottom**other.degree)

    def __index__(self) -> int:
        return int(self.value)

    def __float__(self) -> float:
        return float(self.value)


def _reduced(value: Any, top: fmpq_mpoly, bottom: fmpq_mpoly) -> _Term:
    if max(len(top), len(bottom)) > _MOST_TERMS or top.total_degree() > _MOST_DEGREE:
        raise ArithmeticError("the formula is too long to solve")
    common = bottom if bottom.is_constant() else top.gcd(bottom)
    return _Term(value, top / common, bottom / common)
