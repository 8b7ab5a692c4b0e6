"""The operators of `Whole`, `Ratio` and `Symbolic`, inlined because runs spend their time here."""

import math
import operator
import sys
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from theory.tracing import forms
from theory.tracing.forms import Form
from theory.tracing.tape import active, refuse
from theory.tracing.values import FINITE, Ratio, Symbolic, Whole, apply, form_of, lift, ratio

Operator = Callable[[Any, Any], Any]
OnRatios = Callable[[int, int, int, int], Any]  # takes a / b and c / d


def _mixed(plain: Operator, a: Any, b: Any) -> Any:
    """An operation with an operand that is not one of ours."""
    a, b = lift(a), lift(b)
    if type(a) in FINITE and type(b) in FINITE:
        return plain(a, b)
    if type(a) is not float and type(b) is not float:
        return NotImplemented
    if plain in (operator.pow, operator.mod, operator.floordiv, divmod):
        refuse("cannot be followed exactly: a power or a remainder with an infinity")
    if plain in (operator.mul, operator.truediv):  # beside an infinity, only the sign matters
        return lift(plain(*(x if type(x) is float else (x > 0) - (x < 0) for x in (a, b))))
    return plain(*(x if type(x) is float else 0 for x in (a, b)))


def _define(plain: Operator, forward: Operator) -> None:
    def reflected(b: Any, a: Any) -> Any:
        if type(a) is int:
            return forward(Whole(a), b)
        if type(a) is float and (caller := sys._getframe(1)).f_code is Fraction.__pow__.__code__:
            a = caller.f_locals["a"]  # before Python 3.13, Fraction rounds the base on its way here
        return _mixed(plain, a, b)

    for kind in FINITE:
        setattr(kind, f"__{plain.__name__}__", forward)
        setattr(kind, f"__r{plain.__name__}__", reflected)


def _define_arithmetic(plain: Operator, on_forms: Callable[..., Form], on_ratios: OnRatios) -> None:
    def forward(a: Any, b: Any) -> Any:
        # An operand's key is its form, or its numerator and denominator.
        left: Any
        right: Any
        if (kind := type(b)) is Ratio:
            right = b._numerator, b._denominator
        elif kind is Symbolic:
            right = b.form
        elif kind is Whole or kind is int:
            right = b.numerator, 1
        else:
            return _mixed(plain, a, b)
        if type(a) is Symbolic:
            left = a.form
        else:
            left = (a._numerator, a._denominator) if type(a) is Ratio else (a.numerator, 1)
            if kind is not Symbolic and (found := on_ratios(*left, *right)) is not None:
                return found
        if (found := active.tape.results.get(key := (plain, left, right))) is None:
            if plain is operator.pow and not a:
                return _zero_to_the(b)
            found = active.tape.results[key] = apply(on_forms, form_of(a), form_of(b))
        return found

    _define(plain, forward)


def _define_derived(plain: Operator, formula: Operator) -> None:
    def forward(a: Any, b: Any) -> Any:
        if type(a) is Whole and type(b) in (int, Whole) and plain is not divmod:
            return Whole(plain(a.numerator, b.numerator))
        return formula(a, b) if type(b) in FINITE else _mixed(plain, a, b)

    _define(plain, forward)


def _define_comparison(plain: Operator) -> None:
    def symbolic(a: Any, b: Any) -> Any:
        if type(b) is Symbolic:
            return plain(active.tape.sign(a.form, b.form), 0)
        if type(b) in FINITE or type(b) is int:
            return plain(active.tape.sign(a.form, form_of(b)), 0)
        return _mixed(plain, a, b)

    def rational(a: Any, b: Any) -> Any:
        if type(b) is Ratio:
            return plain(a._numerator * b._denominator, b._numerator * a._denominator)
        if type(b) is Whole or type(b) is int:
            return plain(a._numerator, b.numerator * a._denominator)
        return NotImplemented if type(b) is Symbolic else _mixed(plain, a, b)

    setattr(Ratio, f"__{plain.__name__}__", rational)
    if plain is not operator.eq:
        setattr(Symbolic, f"__{plain.__name__}__", symbolic)


def _quotient(a: int, b: int, c: int, d: int) -> Any:
    if not c:
        raise ZeroDivisionError("division by zero")
    return ratio(a * d, b * c) if c > 0 else ratio(-a * d, -b * c)


def _whole_power(a: int, b: int, c: int, d: int) -> Any:
    if d != 1:
        return None
    return ratio(a**c, b**c) if c >= 0 else _quotient(b**-c, 1, a**-c, 1)


def _zero_to_the(exponent: Any) -> Whole:
    if exponent < 0:
        raise ZeroDivisionError("zero cannot be raised to a negative power")
    return Whole(not exponent)


def _define_all() -> None:
    _define_arithmetic(operator.add, forms.add, lambda a, b, c, d: ratio(a * d + c * b, b * d))
    _define_arithmetic(operator.sub, forms.subtract, lambda a, b, c, d: ratio(a * d - c * b, b * d))
    _define_arithmetic(operator.mul, forms.multiply, lambda a, b, c, d: ratio(a * c, b * d))
    _define_arithmetic(operator.truediv, forms.divide, _quotient)
    _define_arithmetic(operator.pow, forms.power, _whole_power)
    _define_derived(operator.floordiv, lambda a, b: Whole(math.floor(a / b)))
    _define_derived(operator.mod, lambda a, b: a - a // b * b)
    _define_derived(divmod, lambda a, b: (a // b, a % b))
    for plain in (operator.lt, operator.le, operator.gt, operator.ge, operator.eq):
        _define_comparison(plain)
    unary = {"neg": lambda x: x * -1, "pos": lambda x: x, "abs": lambda x: -x if x < 0 else x}
    for kind in FINITE:
        for name, method in unary.items():
            setattr(kind, f"__{name}__", method)


_define_all()
