"""The numbers that a traced function holds. No operation on them rounds: it is exact, or refused.

`Whole` is an int and `Ratio` a Fraction. `Symbolic` depends on ρ, or is irrational. The only floats
that mix with them are the infinities. `operators` gives the three their arithmetic.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import Any, NoReturn

from theory.numbers import Real, exact, simplify
from theory.tracing import forms
from theory.tracing.forms import Form
from theory.tracing.tape import active, refuse

# A float with more digits and bits than these was not typed, so something has rounded it.
_TYPED_DIGITS, _TYPED_BITS = 10, 32
_MOST_ROUNDED_PLACES = 3


class Whole(int):
    __slots__ = ()


class Ratio(Fraction):
    __slots__ = ()
    _numerator: int
    _denominator: int
    __hash__ = Fraction.__hash__

    def __float__(self) -> float:
        if active.tape is not active.idle:
            refuse(f"this would round {self} to a float")
        return self._numerator / self._denominator

    def __format__(self, layout: str, /) -> str:
        return format(self._numerator / self._denominator, layout) if layout else str(self)


class Symbolic:
    __slots__ = ("form",)

    def __init__(self, form: Form) -> None:
        self.form = form

    def __bool__(self) -> bool:
        return bool(self.form.top)

    def __eq__(self, other: object) -> Any:
        if type(other) is not Symbolic and type(other := lift(other)) not in FINITE:
            return False if type(other) is float else NotImplemented
        return active.tape.same(self.form, form_of(other))

    def __floor__(self) -> Whole:
        number: Any = self
        try:
            below = math.floor(active.tape.attempt(self.form.at, active.tape.point.exact))
        except ZeroDivisionError:
            refuse("this is unbounded, so rounding it gives infinitely many pieces")
        while not number < below + 1:  # these comparisons also end the cell
            below += 1
        while number < below:
            below -= 1
        return Whole(below)

    def __ceil__(self) -> Any:
        return -math.floor(0 - self)  # type: ignore[operator]

    def __trunc__(self) -> Any:
        return math.floor(self) if self >= 0 else math.ceil(self)  # type: ignore[operator]

    def __int__(self) -> int:
        return operator.index(math.trunc(self))

    def __round__(self, places: int | None = None) -> Any:
        if isinstance(value := self.form.value and simplify(self.form.value), Fraction):
            return lift(round(value, places))
        if value is None and (places or 0) > _MOST_ROUNDED_PLACES:
            refuse(f"rounding to {places} places makes a new piece at every step of the last digit")
        unit = lift(Fraction(10) ** -(places or 0))
        return math.floor(self / unit + ratio(1, 2)) * unit

    def __float__(self) -> NoReturn:
        what = "a value that depends on ρ" if self.form.value is None else "an irrational number"
        refuse(f"cannot be followed exactly: this turns {what} into a float")

    def __hash__(self) -> NoReturn:
        refuse("cannot be followed exactly: a set, a cache or a dict key holds a symbolic value")

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_") or not (hasattr(float, name) or hasattr(Fraction, name)):
            raise AttributeError(f"a number has no attribute {name!r}")
        refuse(f"cannot be followed exactly: `{name}` of a symbolic value")

    def __deepcopy__(self, memo: object) -> Symbolic:
        return self

    def __format__(self, layout: str) -> str:
        return repr(self)

    def __repr__(self) -> str:
        return f"<{self.form}>"


FINITE = frozenset([Whole, Ratio, Symbolic])


def ratio(top: int, bottom: int) -> Any:
    """top / bottom, for plain integers and a positive bottom."""
    common = math.gcd(top, bottom)
    if common == bottom:
        return Whole(top // bottom)
    made = object.__new__(Ratio)  # Fraction's own constructor takes five times as long
    made._numerator, made._denominator = top // common, bottom // common
    return made


def typed(x: float) -> Any:
    """The number that a float stands for, or the float itself if it may have been rounded."""
    if not math.isfinite(x):
        return x
    if (spelled := active.tape.spellings.get(x)) is not None:
        return spelled
    if float(short := f"{x:.{_TYPED_DIGITS}g}") == x:
        return lift(Decimal(short))
    return lift(exact(x)) if math.ldexp(math.frexp(x)[0], _TYPED_BITS).is_integer() else x


def lift(x: Any) -> Any:
    """A number as one of ours, or as an infinity. Anything else comes back as it is."""
    if type(x) in FINITE:
        return x
    if isinstance(x, int | Integral):
        return Whole(x)
    if isinstance(x, Fraction) or (isinstance(x, Decimal) and x.is_finite()):
        return ratio(*x.as_integer_ratio())
    if isinstance(x, Real):
        return Symbolic(forms.constant(x))
    if isinstance(x, float) and type(x := typed(float(x))) is float and not math.isinf(x):
        if math.isnan(x):
            refuse("NaN is not a number")
        refuse(f"the float {x} may have been rounded; use a Fraction, or the functions of `math`")
    return x


def form_of(x: Any) -> Form:
    if type(x) is Symbolic:
        return x.form
    key, constants = x.as_integer_ratio(), active.tape.constants
    return constants.get(key) or constants.setdefault(key, forms.constant(Fraction(*key)))


def apply(operation: Callable[..., Form], *operands: Form) -> Any:
    """The result of an operation on forms. It is one object in all runs, as are its comparisons."""
    tape, key = active.tape, (operation, *operands)
    if (result := tape.results.get(key)) is None:
        form = tape.attempt(operation, *operands)
        result = lift(form.value) if isinstance(form.value, Fraction) else Symbolic(form)
        tape.results[key] = result
    return result
