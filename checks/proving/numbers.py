"""Numbers that stand for all that a strategy can give. Comparing them forks the path."""

from __future__ import annotations

import math
import operator
import sys
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NoReturn, TypeAlias

from flint import arb

from checks.proving.paths import Path
from theory import proving
from theory.numbers import Real
from theory.proving import FALSE, TRUE, Condition, Term
from theory.proving.terms import ONE, ZERO
from theory.symbolic import Symbolic, read
from theory.symbolic.numbers import NUMBERS, RELATIONS
from theory.symbolic.runs import current, is_library, place

# The type that the number would have: int, Fraction for any other, or None if it may be either.
# It is float as a strategy gives it, and bool only inside a vector.
Kind: TypeAlias = type | None

_WORK = 25  # of one operation
_SMALL_EXPONENT = 8

COMPARE: dict[str, Callable[[Term, Term], Condition]] = {
    **{name: getattr(operator, name) for name in ("lt", "le", "gt", "ge")},
    "eq": proving.equal,
    "ne": lambda a, b: ~proving.equal(a, b),
}
_CLOSED: dict[str, Callable[..., Term]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "abs")},
    "min": proving.minimum,
    "max": proving.maximum,
}
_FUNCTIONS = "exp log sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh"
_ON_REALS: dict[str, Callable[..., Term]] = {
    **{name: getattr(proving, name) for name in _FUNCTIONS.split()},
    **{name: _CLOSED[name] for name in ("sub", "mul")},
    "add": proving.add,
    "div": operator.truediv,
    "pow": proving.power,
    "log_ratio": lambda a, b: proving.log(a) / proving.log(b),
}
_DOMAINS: dict[str, Callable[[Term], Condition]] = {
    "log": lambda x: x > 0,
    "asin": lambda x: (x >= -1) & (x <= 1),
    "acos": lambda x: (x >= -1) & (x <= 1),
    "acosh": lambda x: x >= 1,
    "atanh": lambda x: (x > -1) & (x < 1),
    "tan": lambda x: ~proving.equal(proving.cos(x), 0),
}
_ATTRIBUTES = {*dir(0), *dir(Fraction)} - {"conjugate", "is_integer"}


def here() -> Path:
    """The path of the run in progress."""
    path: Path = current.executor.path
    return path


class Unknown(Symbolic):
    __slots__ = ("kind", "path", "term")

    def __init__(self, term: Term, kind: Kind, path: Path) -> None:
        self.term, self.kind, self.path = term, kind, path

    @classmethod
    def apply(cls, name: str, *operands: Any) -> Any:
        path = next(x.path for x in operands if type(x) is cls)
        current.steps += _WORK
        if path is not here():
            here().cannot("a number that was kept from another case")
        terms, kinds = [term_of(x) for x in operands], [kind_of(x) for x in operands]
        if path.drawing and not _is_exact_as_written(name, terms, kinds):
            path.cannot("a strategy that computes in floats")
        if name in RELATIONS:
            return path.decide(COMPARE[name](*terms))
        if name in ("min", "max"):
            return cls(_CLOSED[name](*terms), either(*kinds), path)
        if name in _CLOSED:
            return cls(_CLOSED[name](*terms), _arithmetic(kinds, name), path)
        if name == "floor":
            return cls(proving.floor(*terms), int, path)
        if name == "truediv":
            if not path.allows(COMPARE["ne"](terms[1], ZERO), "a divisor is not 0"):
                raise ZeroDivisionError("division by zero")
            return cls(terms[0] / terms[1], Fraction, path)
        if name == "pow":
            return _power(path, terms[0], terms[1], kinds)
        if name not in _ON_REALS:
            return NotImplemented
        if name in _DOMAINS and not path.allows(_DOMAINS[name](*terms), f"{name} is defined"):
            raise ValueError("math domain error")
        return cls(_ON_REALS[name](*terms), Fraction, path)

    def __floordiv__(self, other: Any) -> Any:
        return (
            math.floor(self.apply("mul", self, Fraction(1)) / other)
            if type(other) in NUMBERS
            else NotImplemented
        )

    def __rfloordiv__(self, other: Any) -> Any:
        return math.floor(other * Fraction(1) / self) if type(other) in NUMBERS else NotImplemented

    def __mod__(self, other: Any) -> Any:
        return self - other * (self // other) if type(other) in NUMBERS else NotImplemented

    def __rmod__(self, other: Any) -> Any:
        return other - self * (other // self) if type(other) in NUMBERS else NotImplemented

    def __index__(self) -> int:
        if self.kind is not int and not (self.kind is None and self.term.integer):
            self.path.cannot("a use of a real number as an integer")
        return self.path.concrete(self.term)

    def __hash__(self) -> int:
        if not self.term.integer:
            self.path.cannot("a real number as a key, or in a set,")
        return hash(self.path.concrete(self.term))

    def __float__(self) -> NoReturn:
        self.path.cannot("a conversion to a float")

    def __repr__(self) -> str:
        if self.kind is int and self.path.is_small(self.term):
            return repr(self.path.concrete(self.term))
        self.path.cannot("a conversion to text")

    def __format__(self, layout: str) -> str:
        return format(int(repr(self)), layout)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance` asks this before it says no, also where the user's code runs as written."""
        if self.path.drawing and not is_library(sys._getframe(1).f_code.co_filename):
            self.path.cannot("a test of a number's type")
        return Unknown

    def __getattr__(self, name: str) -> Any:
        if name in _ATTRIBUTES and not name.startswith("_"):
            self.path.cannot(f"the {name} of a number")
        raise AttributeError(name)


def _as_written(name: str) -> None:
    """In a strategy's own function, a float is its binary value, and arithmetic with it rounds."""
    method = getattr(Symbolic, name)

    def operation(self: Unknown, other: Any) -> Any:
        if self.path.drawing and isinstance(other, float) and math.isfinite(other):
            if name.strip("_") not in RELATIONS:
                self.path.cannot("a strategy that computes in floats")
            if self.kind is float:
                return method(self, Unknown(proving.term(read(other)), float, self.path))
            other = Fraction(other)
        return method(self, other)

    setattr(Unknown, name, operation)


for _name in ("add", "sub", "mul", "truediv", "pow"):
    _as_written(f"__{_name}__")
    _as_written(f"__r{_name}__")
for _name in RELATIONS:
    _as_written(f"__{_name}__")


def _is_exact_as_written(name: str, terms: list[Term], kinds: list[Kind]) -> bool:
    if float not in kinds:
        return name != "truediv" or Fraction in kinds if name != "pow" else _is_natural(terms[1])
    if name == "abs" or (name == "sub" and terms[0] is ZERO):
        return True
    return name in RELATIONS and all(
        kind is float or (term.integer and term.value is not None and abs(term.value) < 2**53)
        for term, kind in zip(terms, kinds, strict=True)
    )


def _is_natural(x: Term) -> bool:
    return x.integer and x.value is not None and x.value >= 0


def _power(path: Path, base: Term, exponent: Term, kinds: list[Kind]) -> Unknown:
    if exponent.value is None and exponent.integer and path.is_small(exponent, _SMALL_EXPONENT):
        exponent = proving.term(path.concrete(exponent))
    kind = _arithmetic(kinds, "pow")
    if kind is not Fraction and not path.implies(exponent >= 0):
        kind = None
    if exponent.value is None and exponent.integer and path.decide(base < 0):
        sign = 1 - 2 * (exponent % 2)
        return Unknown(sign * proving.power(-base, exponent), kind, path)
    if exponent.value is None:
        domain = (base > 0) | (base >= 0) & (exponent >= 0)
        domain = TRUE if path.implies(base > 0) else domain
    elif exponent.integer:
        domain = TRUE if exponent.value >= 0 else COMPARE["ne"](base, ZERO)
    else:
        domain = base >= 0 if exponent.value > 0 else base > 0
    if not path.allows(domain, "a power is defined"):
        path.refute(place(), "a root or a power is not defined")
    return Unknown(proving.power(base, exponent), kind, path)


def kind_of(x: Any) -> Kind:
    kind = x.kind if type(x) is Unknown else type(x)
    return int if kind is bool else Fraction if kind is Real else kind


def either(*kinds: Kind) -> Kind:
    """The kind of a number that is one of several."""
    found = {Fraction if kind is float else kind for kind in kinds}
    return found.pop() if len(found) == 1 else None


def _arithmetic(kinds: list[Kind], name: str) -> Kind:
    if float in kinds and (name == "abs" or here().drawing):
        return float
    return Fraction if Fraction in kinds or float in kinds else either(*kinds)


def term_of(x: Any) -> Term:
    """Of any finite number of a run."""
    if type(x) is Unknown:
        return x.term
    if isinstance(x, int | Fraction):
        return proving.term(x)
    if type(x) is not Real:
        here().cannot(getattr(x, "origin", f"the number {x!r}"))
    return _term_of_real(x, {})


def _term_of_real(x: Any, done: dict[int, Term]) -> Term:
    if type(x) is not Real:
        return proving.term(x)
    if id(x) not in done:
        current.steps += _WORK
        if x.op == "enclosed" and x.args[0] == arb.pi:
            return proving.PI
        if x.op not in _ON_REALS:
            here().cannot(f"the function {x.op}")
        done[id(x)] = _ON_REALS[x.op](*(_term_of_real(each, done) for each in x.args))
    return done[id(x)]


def indicator(condition: Condition) -> Unknown:
    return Unknown(proving.if_else(condition, 1, 0), bool, here())


def truth(x: Term) -> Condition:
    """That a number is not 0."""
    if x.op != "if":
        return COMPARE["ne"](x, ZERO)
    test, then, otherwise = x.args
    if (then, otherwise) in ((ONE, ZERO), (ZERO, ONE)):
        return test if then is ONE else ~test  # type: ignore[no-any-return]
    return proving.implies(test, truth(then)) & proving.implies(~test, truth(otherwise))


def as_condition(value: bool) -> Condition:
    return TRUE if value else FALSE
