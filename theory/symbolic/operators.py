"""Python's operators on scalars, without rounding."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from theory import numbers
from theory.numbers import Real
from theory.symbolic.numbers import (
    NUMBERS,
    RELATIONS,
    SYMBOLIC,
    Symbolic,
    is_number,
    number,
    with_infinity,
)
from theory.symbolic.runs import current

Operator = Callable[[Any, Any], Any]

_LONGEST_FRACTION = 1 << 13  # bits; in a loop, fractions may double in length at each step
_SHORT = 1 << 512
_RATIONAL = frozenset([int, bool, Fraction])


def _divide(a: Any, b: Any) -> Any:
    try:
        return Fraction(a, b) if isinstance(a, int) and isinstance(b, int) else a / b
    except ZeroDivisionError:
        if not current.run.numpy:
            raise ZeroDivisionError("division by zero") from None
        return with_infinity(operator.truediv, a, 0)


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(base, Symbolic):
        return base**exponent
    if isinstance(exponent, Symbolic):  # `Fraction.__pow__` would round the base on its way there
        return exponent.__rpow__(base)  # type: ignore[attr-defined]
    if isinstance(base, int) and isinstance(exponent, int) and exponent >= 0:
        return base**exponent
    exponent = numbers.exact(exponent)
    if type(exponent) is Real and base < 0:
        exponent = numbers.simplify(exponent)
    if type(base) is Real and base.op == "exp":
        return numbers.exp(base.args[0] * exponent)
    whole = type(exponent) is Fraction and exponent.denominator == 1
    if not whole and base < 0:
        if current.run.numpy:
            return math.nan
        raise ValueError("a negative number has no real fractional power")
    if exponent < 0 and not base:
        return _divide(1, 0)
    return numbers.power(base, exponent)


def _floor_divide(a: Any, b: Any) -> Any:
    return a // b if type(a) in _RATIONAL and type(b) in _RATIONAL else math.floor(a / b)


def _remainder(a: Any, b: Any) -> Any:
    return a % b if type(a) in _RATIONAL and type(b) in _RATIONAL else a - b * math.floor(a / b)


def _scalar(name: str, exactly: Operator | None = None) -> Operator:
    """The operator on anything but arrays."""
    plain: Operator = getattr(operator, name)
    on_numbers = exactly or plain

    def operation(a: Any, b: Any) -> Any:
        if type(a) not in NUMBERS or type(b) not in NUMBERS:
            a, b = number(a), number(b)
            if not (is_number(a) and is_number(b)):
                return plain(a, b)
            if type(a) is float or type(b) is float:
                return _beside_infinity(plain, a, b)
        result = on_numbers(a, b)
        if type(result) is Fraction:
            current.steps += 2
            if result.denominator.bit_length() > _LONGEST_FRACTION:
                return numbers.deferred(result)
        return result

    return operation


def _beside_infinity(plain: Operator, a: Any, b: Any) -> Any:
    if plain is operator.mod and type(a) is not float and not math.isnan(b):
        return a if not a or (a > 0) == (b > 0) else b
    if plain is operator.pow and type(b) in _RATIONAL and b.denominator == 1:
        return number(a ** int(b))
    return with_infinity(plain, a, b)


def _on_fractions(name: str) -> Operator:
    """The operator on ints and fractions, as a fraction, in a third of the time of `Fraction`'s."""
    is_product, is_quotient, sign = name == "mul", name == "truediv", -1 if name == "sub" else 1

    def operation(a: Any, b: Any) -> Any:
        p, q = (a._numerator, a._denominator) if type(a) is Fraction else (a, 1)  # type: ignore[attr-defined]
        r, s = (b._numerator, b._denominator) if type(b) is Fraction else (b, 1)  # type: ignore[attr-defined]
        if is_quotient:
            r, s = (s, r) if r > 0 else (-s, -r)
        if not 0 < (bottom := q * s) <= _SHORT or type(a) is bool or type(b) is bool:
            return _GENERAL[name](a, b)
        top = p * r if is_product or is_quotient else p * s + sign * r * q
        common = math.gcd(top, bottom)
        made: Any = object.__new__(Fraction)
        made._numerator, made._denominator = top // common, bottom // common
        current.steps += 2
        return made

    return operation


_ON_FRACTIONS = {name: _on_fractions(name) for name in ("add", "sub", "mul", "truediv")}


def arithmetic(name: str, otherwise: Operator) -> Operator:
    """An operator that takes the common operands by short cuts, and leaves the others."""
    general, plain = _GENERAL[name], getattr(operator, name)
    closed = name not in ("truediv", "pow")  # on integers
    on_fractions, reflected = _ON_FRACTIONS.get(name), f"__r{name}__"
    direct = hasattr(Symbolic, reflected)

    def operation(a: Any, b: Any) -> Any:
        left, right = type(a), type(b)
        if left is int and right is int and closed:
            return plain(a, b)
        if left not in NUMBERS or right not in NUMBERS:
            return otherwise(a, b)
        try:
            if left in SYMBOLIC:
                if direct:
                    return plain(a, b)
            elif right in SYMBOLIC:
                if direct:
                    return getattr(b, reflected)(a)
            elif on_fractions:
                if left is Real:
                    return plain(a, b)
                return getattr(b, reflected)(a) if right is Real else on_fractions(a, b)
        except ZeroDivisionError:
            pass
        return general(a, b)

    return operation


_GENERAL: dict[str, Operator] = {
    **{name: _scalar(name) for name in ("add", "sub", "mul", *RELATIONS)},
    "truediv": _scalar("truediv", _divide),
    "pow": _scalar("pow", _power),
    "floordiv": _scalar("floordiv", _floor_divide),
    "mod": _scalar("mod", _remainder),
}
SCALAR = {
    name: general if name in RELATIONS else arithmetic(name, general)
    for name, general in _GENERAL.items()
}
add, sub, mul, divide, power = (SCALAR[name] for name in ("add", "sub", "mul", "truediv", "pow"))
