"""Cases that meet an equality in `assume`, which drawn numbers almost never do.

The claim is run on numbers that carry their formula, up to the assumption that rejects the case.
That gives a polynomial, and the case moves to a rational zero of it inside the strategies' sets.
The result is only a proposal: it is evaluated like any other case.
"""

from __future__ import annotations

import contextlib
import copy
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from hypothesis.errors import UnsatisfiedAssumption

from checks.deciding.zeros import ZeroFinder, as_fmpq
from checks.language.declaration import Case, Claim, Strategies
from checks.language.statistics import Trial
from checks.strategies.sets import Filtered, Interval, Lists, Tuples, ValueSet, set_of

_MOST_VARIABLES, _MOST_TERMS, _MOST_DEGREE = 64, 500, 12
_TOLERANCE = 1e-5  # `abs(x - y) < tolerance` is taken for an equality


@dataclass
class Solver:
    claim: Claim
    strategies: Strategies

    _misses: int = 0  # rejections in a row that were not by an equality
    _zeros: ZeroFinder = field(default_factory=ZeroFinder)

    def __post_init__(self) -> None:
        self._sets = {name: set_of(each) for name, each in self.strategies.items()}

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
        unmet: list[fmpq_mpoly] = []
        terms = (
            _Term(Fraction(int(value.p), int(value.q)), variable, ring.constant(1), unmet)
            for value, variable in zip(point, ring.gens(), strict=True)
        )
        trial = {"trial": Trial(0)} if self.claim.statistical else {}
        with contextlib.suppress(Exception):  # the claim needs more than these numbers can do
            try:
                self.claim.check(
                    **self._mapped(copy.deepcopy(case), lambda *_: next(terms)) | trial
                )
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
        case Tuples(parts):
            return tuple(_mapped(x, part, change) for x, part in zip(value, parts, strict=True))
    return value


def _both_ways(combine: Callable[[_Term, _Term], _Term]) -> tuple[Any, Any]:
    """An operator and its reflection. An array is left to apply it entry by entry."""

    def forward(self: _Term, other: Any) -> Any:
        return NotImplemented if _is_array(other) else combine(self, self.like(other))

    return forward, lambda self, other: combine(self.like(other), self)


def _order(relation: Callable[[Any, Any], bool]) -> Any:
    def compare(self: _Term, other: Any) -> Any:
        if _is_array(other):
            return NotImplemented
        bound = other.value if isinstance(other, _Term) else other
        self.unmet.clear()
        if self.is_absolute and 0 <= bound <= _TOLERANCE < self.value:
            self.unmet.append(self.top)
        return relation(self.value, bound)

    return compare


def _on_value(function: Callable[..., Any]) -> Any:
    return lambda self, *others: function(self.value, *(getattr(x, "value", x) for x in others))


def _is_array(value: Any) -> bool:
    return bool(getattr(value, "ndim", 0))


@dataclass(eq=False)
class _Term:
    """A number with its formula top / bottom. Other operations than + − × ÷ forget the formula."""

    value: Fraction
    top: fmpq_mpoly
    bottom: fmpq_mpoly
    unmet: list[fmpq_mpoly]  # shared: the equalities that failed since the last inequality
    is_absolute: bool = False

    def like(self, other: Any) -> _Term:
        if isinstance(other, _Term):
            return other
        value = Fraction(other)
        if isinstance(other, float) and float(simple := value.limit_denominator(10**7)) == other:
            value = simple  # 1 / 3 or 0.1 in the source
        ring = self.top.context()
        return _Term(value, ring.constant(as_fmpq(value)), ring.constant(1), self.unmet)

    def _new(self, value: Fraction, top: fmpq_mpoly, bottom: fmpq_mpoly) -> _Term:
        if max(len(top), len(bottom)) > _MOST_TERMS or top.total_degree() > _MOST_DEGREE:
            raise OverflowError
        if not bottom.is_constant():
            common = top.gcd(bottom)
            top, bottom = top / common, bottom / common
        return _Term(value, top, bottom, self.unmet)

    def _plus(self, other: _Term) -> _Term:
        top = self.top * other.bottom + other.top * self.bottom
        return self._new(self.value + other.value, top, self.bottom * other.bottom)

    def _times(self, other: _Term) -> _Term:
        return self._new(self.value * other.value, self.top * other.top, self.bottom * other.bottom)

    def _inverse(self) -> _Term:
        return _Term(1 / self.value, self.bottom, self.top, self.unmet)

    def __neg__(self) -> _Term:
        return _Term(-self.value, -self.top, self.bottom, self.unmet)

    def __abs__(self) -> _Term:
        top = -self.top if self.value < 0 else self.top
        return _Term(abs(self.value), top, self.bottom, self.unmet, is_absolute=True)

    def __pow__(self, exponent: Any) -> Any:
        exponent = self.like(exponent).value
        if exponent.denominator != 1 or abs(exponent) > _MOST_DEGREE:
            return float(self.value) ** float(exponent)
        base, power = self._inverse() if exponent < 0 else self, self.like(1)
        for _ in range(abs(int(exponent))):
            power = power._times(base)
        return power

    def __eq__(self, other: object) -> bool:
        if _is_array(other):
            return NotImplemented
        difference = self._plus(-self.like(other))
        if difference.value:
            self.unmet.append(difference.top)
        return not difference.value

    __hash__ = None  # type: ignore[assignment]  # so that it gets into no cache of the user's

    def __index__(self) -> int:
        return int(self.value)

    __add__, __radd__ = _both_ways(_plus)
    __sub__, __rsub__ = _both_ways(lambda a, b: a._plus(-b))
    __mul__, __rmul__ = _both_ways(_times)
    __truediv__, __rtruediv__ = _both_ways(lambda a, b: a._times(b._inverse()))
    __lt__, __le__ = _order(operator.lt), _order(operator.le)
    __gt__, __ge__ = _order(operator.gt), _order(operator.ge)
    __float__, __bool__ = _on_value(float), _on_value(bool)
    __mod__, __floordiv__ = _on_value(operator.mod), _on_value(operator.floordiv)
