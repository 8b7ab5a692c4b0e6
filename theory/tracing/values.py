"""A number that depends on ρ. No operation on it rounds: it is exact, or refused."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NoReturn

from theory.numbers import Real, exact
from theory.symbolic import Rounded, Symbolic
from theory.symbolic.numbers import RELATIONS
from theory.tracing import expressions
from theory.tracing.expressions import Expression
from theory.tracing.paths import Path
from theory.tracing.printing import is_only_printed

_MOST_ROUNDED_PLACES = 3
_OPERATIONS: dict[str, Callable[..., Expression]] = {
    "add": expressions.add,
    "sub": expressions.subtract,
    "mul": expressions.multiply,
    "truediv": expressions.divide,
    "pow": expressions.power,
    "exp": expressions.exp,
    "log": expressions.log,
}


class Traced(Symbolic):
    """The same operation gives the same object in every run, so its comparisons are known too."""

    __slots__ = ("expression", "path")

    def __init__(self, expression: Expression, path: Path) -> None:
        self.expression, self.path = expression, path

    @classmethod
    def apply(cls, name: str, *operands: Any) -> Any:
        if name in ("min", "max", "abs"):
            return NotImplemented
        first = next(x for x in operands if type(x) is Traced)
        path = first.path
        if name == "floor":
            return first._floor()
        terms = [expression_of(x, path) for x in operands]
        if name in ("eq", "ne"):
            return path.same(*terms) == (name == "eq")
        if name in RELATIONS:
            return getattr(operator, name)(path.sign(*terms), 0)
        if name not in _OPERATIONS:
            path.refuse(f"cannot be followed exactly: math.{name} of a value that depends on ρ")
        if name == "pow" and not operands[0]:
            if operands[1] < 0:
                raise ZeroDivisionError("zero cannot be raised to a negative power")
            return Fraction(0)
        if (found := path.results.get(key := (name, *terms))) is None:
            result = path.attempt(_OPERATIONS[name], *terms)
            found = Traced(result, path) if result.value is None else result.value
            path.results[key] = found
        return found

    def _floor(self) -> int:
        number: Any = self
        try:
            below = math.floor(self.path.attempt(self.expression.at, self.path.point.exact))
        except ZeroDivisionError:
            self.path.refuse("this is unbounded, so rounding it gives infinitely many pieces")
        while not number < below + 1:  # these comparisons also end the cell
            below += 1
        while number < below:
            below -= 1
        return below

    def __bool__(self) -> bool:
        return True

    def __neg__(self) -> Any:
        return self * -1  # type: ignore[operator]

    def __round__(self, places: int | None = None) -> Any:
        if (places or 0) > _MOST_ROUNDED_PLACES:
            self.path.refuse(
                f"rounding to {places} places makes a new piece at every step of the last digit"
            )
        unit: Any = 1 if places is None else Fraction(10) ** -places
        return math.floor(self / unit + Fraction(1, 2)) * unit

    def __float__(self) -> NoReturn:
        self._refuse("this turns a value that depends on ρ into a float")

    def __hash__(self) -> NoReturn:
        self._refuse("a set, a cache or a dict key holds a value that depends on ρ")

    def __format__(self, layout: str) -> str:
        return repr(self)

    def __repr__(self) -> str:
        if not (self.path.closed or is_only_printed()):
            self._refuse("this turns a value that depends on ρ into text that is not only printed")
        return f"<{self.expression}>"

    def _refuse(self, reason: str) -> NoReturn:
        self.path.refuse(f"cannot be followed exactly: {reason}")


def key_of(x: Any) -> Any:
    """What stands for a finite number among a path's results. None for anything else."""
    if (kind := type(x)) is Traced:
        return x.expression
    if kind is Fraction:
        return x._numerator, x._denominator
    return x if kind is int or kind is bool else (x._serial,) if kind is Real else None


def expression_of(x: Any, path: Path) -> Expression:
    """Equal constants have one expression."""
    if type(x) is Traced:
        return x.expression
    if type(x) is Rounded:
        path.refuse(f"cannot be followed exactly: {x.origin} may have been rounded")
    if (found := path.results.get(key := key_of(x))) is None:
        found = path.results[key] = expressions.constant(exact(x))
    return found


def _remember(method: str) -> None:
    """An operator that looks its result up first. Runs spend their time here."""
    compute = getattr(Symbolic, method)

    def operation(a: Traced, b: Any) -> Any:
        other: Any
        if (kind := type(b)) is Fraction:
            other = b._numerator, b._denominator
        elif kind is Traced:
            other = b.expression
        elif kind is int:
            other = b
        elif (other := key_of(b)) is None:
            return compute(a, b)
        if (found := a.path.results.get(key := (method, a.expression, other))) is None:
            found = compute(a, b)
            if method != "__rpow__" or b:  # a power of zero depends on the exponent's sign
                a.path.results[key] = found
        return found

    setattr(Traced, method, operation)


def _order(name: str) -> None:
    compute, relation = getattr(Symbolic, f"__{name}__"), getattr(operator, name)

    def comparison(a: Traced, b: Any) -> Any:
        if type(b) is Traced:
            return relation(a.path.sign(a.expression, b.expression), 0)
        if type(b) is Fraction or type(b) is int:
            return relation(a.path.sign(a.expression, expression_of(b, a.path)), 0)
        return compute(a, b)

    setattr(Traced, f"__{name}__", comparison)


def _equal(a: Traced, b: Any) -> Any:
    if type(b) is Traced:
        return a.path.same(a.expression, b.expression)
    return Symbolic.__eq__(a, b)


for _name in ("add", "sub", "mul", "truediv", "pow"):
    _remember(f"__{_name}__")
    _remember(f"__r{_name}__")
for _name in ("lt", "le", "gt", "ge"):
    _order(_name)
Traced.__eq__ = _equal  # type: ignore[method-assign, assignment]
