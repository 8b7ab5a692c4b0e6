"""The numbers of a run: ints, fractions, `Real`s and `Symbolic`s. The only floats are ±∞, NaN."""

from __future__ import annotations

import math
import operator
import sys
from abc import abstractmethod
from decimal import Decimal
from fractions import Fraction
from typing import Any, ClassVar

import numpy as np
from flint import arb

from theory.errors import Undecided
from theory.numbers import Formal, Real, ball, enclosed, exp
from theory.symbolic.runs import current, place

PI, E = enclosed(arb.pi), exp(1)
RELATIONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}

# The types that operators take as they are. Each subclass of `Symbolic` joins them.
NUMBERS: set[type] = {int, bool, Fraction, Real}
SYMBOLIC: set[type] = set()

_ON_BALLS = {name: getattr(operator, name) for name in ("add", "sub", "mul", "truediv")}
_NO_SCALARS = frozenset([str, list, tuple, dict, set, type(None), np.ndarray])
_TYPED_DIGITS = 15
_NAMED = {math.pi: PI, math.e: E, math.tau: 2 * PI, sys.float_info.max: Fraction(2**1024 - 2**971)}
_SIMPLE_DENOMINATOR = 10_000
_LIBRARY_ERROR = 1e-9  # relative; a library's float is taken to be at least this accurate


class Symbolic(Formal):
    """A number of our choosing. A subclass defines `apply`, and may override operators too."""

    __slots__ = ()
    __hash__: ClassVar[Any] = None

    def __init_subclass__(cls) -> None:
        NUMBERS.add(cls)
        SYMBOLIC.add(cls)

    @classmethod
    @abstractmethod
    def apply(cls, name: str, *operands: Any) -> Any:
        """The result of an operation, at least one of whose operands is of this class.

        It must know add, sub, mul, truediv, pow, the `RELATIONS`, floor, exp and log. The others
        are min, max, abs and those of `theory.numbers.SPECIAL`. For these it may return
        `NotImplemented`: they are then derived from the first if they can be.
        """

    def __neg__(self) -> Any:
        return self.apply("sub", 0, self)

    def __pos__(self) -> Any:
        return self

    def __abs__(self) -> Any:
        if (found := self.apply("abs", self)) is not NotImplemented:
            return found
        return -self if self.apply("lt", self, 0) else self

    def __bool__(self) -> bool:
        return bool(self.apply("ne", self, 0))

    def __floor__(self) -> Any:
        return self.apply("floor", self)

    def __ceil__(self) -> Any:
        return -math.floor(-self)

    def __trunc__(self) -> Any:
        return math.floor(self) if self.apply("ge", self, 0) else math.ceil(self)

    def __int__(self) -> int:
        return operator.index(math.trunc(self))

    def __deepcopy__(self, memo: object) -> Symbolic:
        return self


def _define(name: str) -> None:
    def operation(a: Any, b: Any, kind: type[Symbolic]) -> Any:
        if type(a) in NUMBERS and type(b) in NUMBERS:
            return kind.apply(name, a, b)
        a, b = number(a), number(b)
        if type(a) is float or type(b) is float:
            return with_infinity(getattr(operator, name), a, b)
        return kind.apply(name, a, b) if {type(a), type(b)} <= NUMBERS else NotImplemented

    setattr(Symbolic, f"__{name}__", lambda a, b: operation(a, b, type(a)))
    if name not in RELATIONS:
        setattr(Symbolic, f"__r{name}__", lambda b, a: operation(a, b, type(b)))


for _name in ("add", "sub", "mul", "truediv", "pow", *RELATIONS):
    _define(_name)


class Rounded(Symbolic):
    """A float from code that cannot be followed, or a number computed from one.

    It is a ball, and settles no comparison in which the balls meet. Whatever else it settles, the
    run is marked as resting on its origin. With no origin, the ball is a sound bound.
    """

    __slots__ = ("ball", "origin")

    def __init__(self, ball: arb, origin: str) -> None:
        self.ball, self.origin = ball, origin

    @staticmethod
    def of(x: float, origin: str) -> Rounded:
        return Rounded(arb(x, _LIBRARY_ERROR * (abs(x) or 1e-3)), origin)

    @classmethod
    def apply(cls, name: str, *operands: Any) -> Any:
        a, b = operands[0], operands[-1]
        if name in _ON_BALLS and type(a) is cls and type(b) is cls:  # the common case, for speed
            return cls(_ON_BALLS[name](a.ball, b.ball), a.origin or b.origin)
        if any(isinstance(x, Symbolic) and type(x) is not cls for x in operands):
            return NotImplemented
        origin = max(x.origin for x in operands if type(x) is cls)
        balls = [x.ball if type(x) is cls else ball(x) for x in operands]
        if name in RELATIONS or name == "floor":
            current.run.rests_on(origin)
            if name == "floor" and (whole := balls[0].floor().unique_fmpz()) is not None:
                return int(whole)
            if name != "floor" and operands[0] is operands[1]:
                return getattr(operator, name)(0, 0)
            if name != "floor" and not balls[0].overlaps(balls[1]):
                return getattr(operator, name)(*balls)
            raise Undecided(f"{place()}: too close to call, since {origin} cannot be followed")
        if name in ("min", "max"):
            return cls(getattr(arb, name)(*balls), origin)
        if name == "pow" and type(n := operands[1]) in (int, Fraction) and n.denominator == 1:
            return cls(balls[0] ** int(n), origin)
        return cls((getattr(operator, name, None) or getattr(arb, name))(*balls), origin)

    def __float__(self) -> float:
        return float(self.ball.mid())

    def __hash__(self) -> int:
        current.run.rests_on(self.origin)
        return hash(float(self))

    def __repr__(self) -> str:
        return f"≈{float(self):.10g}"


def is_short(x: float | np.floating[Any]) -> bool:
    """Whether a float prints in 15 digits, as every decimal that is typed with no more does."""
    return len(str(x).partition("e")[0].replace(".", "").strip("-0")) <= _TYPED_DIGITS


def read(x: float | np.floating[Any]) -> Any:
    """What a float in the data or in the source means: its decimal if short, else its own value."""
    if not math.isfinite(x):
        return float(x)
    return Fraction(*(Decimal(str(x)) if is_short(x) else x).as_integer_ratio())


def stray(x: float) -> Any:
    """What a float means that was made where no run saw it: a short decimal, π, 1/3, or rounded."""
    if not math.isfinite(x):
        return x
    if current.run.opaque:
        return current.executor.rounded(x, current.run.opaque)
    if is_short(x):
        return read(x)
    if (found := recognised(x)) is not None:
        return found
    return current.executor.computed_before(x)


def recognised(x: float) -> Any:
    """The named constant, simple fraction or power of two that a float is nearest to, or None."""
    if abs(x) in _NAMED:
        return _NAMED[x] if x > 0 else -_NAMED[-x]
    rest, (p, q), (r, s) = x, (1, 0), (0, 1)
    while abs(x) < _SIMPLE_DENOMINATOR and q <= _SIMPLE_DENOMINATOR:  # its continued fraction
        if q and p / q == x:
            return Fraction(p, q)
        whole = math.floor(rest)
        p, q, r, s = whole * p + r, whole * q + s, p, q
        rest = 1 / max(rest - whole, 1e-9)
    return Fraction(x) if abs(math.frexp(x)[0]) == 0.5 else None


def number(x: Any) -> Any:
    """A scalar of any kind as a number of a run. Anything else comes back as it is."""
    if (kind := type(x)) in NUMBERS or kind in _NO_SCALARS:
        return x
    if kind is np.int64:
        return int(x)
    if isinstance(x, float | np.floating):
        return stray(float(x))
    if isinstance(x, np.integer | np.bool_):
        return x.item()
    if isinstance(x, Decimal):
        return Fraction(x) if x.is_finite() else float(x)
    if isinstance(x, complex | np.complexfloating):
        current.run.rests_on(f"a complex number ({place()})")
    return x


def is_number(x: Any) -> bool:
    return type(x) in NUMBERS or type(x) is float


def with_infinity(operation: Any, *operands: Any) -> Any:
    """What IEEE arithmetic gives where an operand or the result is ±∞ or NaN."""
    if not all(map(is_number, operands)):
        return NotImplemented
    name = operation.__name__
    if name in RELATIONS or name in ("add", "sub"):
        return operation(*(x if type(x) is float else 0 for x in operands))
    with np.errstate(all="ignore"):
        return read(operation(*(np.float64(_representative(x, name)) for x in operands)))


def _representative(x: Any, operation: str) -> float:
    """A float that lies as x does among −1, 0 and 1."""
    if type(x) is float:
        return x
    side = 1.0 if x > 0 else -1.0 if x < 0 else 0.0
    if operation in ("mul", "truediv") or not side:
        return side
    return side * (1.0 if abs(x) == 1 else 0.5 if abs(x) < 1 else 2.5)
