"""Exact stand-ins for the functions of Python, `math` and NumPy that would round."""

import builtins
import math
import operator
import statistics
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from theory import numbers
from theory.tracing import forms
from theory.tracing.forms import Form
from theory.tracing.polynomials import Unfollowable
from theory.tracing.tape import active
from theory.tracing.values import FINITE, Ratio, Symbolic, apply, form_of, lift, ratio


def _unary(operation: Callable[[Form], Form], plain: Callable[[Any], Any]) -> Callable[..., Any]:
    """`plain` takes the infinities, and raises its usual error for what is not a number."""

    def function(x: Any) -> Any:
        return apply(operation, form_of(x)) if type(x := lift(x)) in FINITE else plain(x)

    return function


def _enclose(name: str, form: Form) -> Form:
    if (x := form.value) is None:
        raise Unfollowable(f"math.{name} of a value that depends on ρ")
    getattr(math, name)(float(x))  # raises outside the function's domain
    value = numbers.special(name, x)
    near = numbers.ball(value)
    return forms.constant(numbers.exact(float(near)) if near.is_integer() else value)


_exp, _ln = _unary(forms.exp, math.exp), _unary(forms.log, math.log)


def divide(top: Any, bottom: Any) -> Any:
    return lift(top) / lift(bottom)


def _log(x: Any, base: Any = None) -> Any:
    return _ln(x) if base is None else _ln(x) / _ln(base)


def _pow(base: Any, exponent: Any, modulus: Any = None) -> Any:
    return lift(base) ** lift(exponent) if modulus is None else pow(int(base), exponent, modulus)


def _sqrt(x: Any) -> Any:
    if x < 0:
        raise ValueError("math domain error")
    return x if x == math.inf else lift(x) ** ratio(1, 2)


def _sum(terms: Iterable[Any]) -> Any:
    return sum(map(lift, terms))


def _mean(terms: Iterable[Any]) -> Any:
    listed = list(terms)
    return divide(_sum(listed), len(listed))


def _hypot(*sides: Any) -> Any:
    return _sqrt(_sum(lift(x) ** 2 for x in sides))


def _isclose(a: Any, b: Any, *, rel_tol: Any = 1e-9, abs_tol: Any = 0) -> Any:
    if math.inf in (abs(a := lift(a)), abs(b := lift(b))) or a == b:
        return a == b
    if not abs_tol and a > 0 and b > 0:  # a ratio can be followed where a difference cannot
        return min(a, b) >= (1 - lift(rel_tol)) * max(a, b)
    return abs(a - b) <= max(lift(rel_tol) * max(abs(a), abs(b)), lift(abs_tol))


def _isinstance(x: Any, kinds: Any) -> bool:
    """Our numbers pass for the floats and fractions that they replace."""
    posing = type(x) in (Ratio, Symbolic) and (isinstance(0.0, kinds) or issubclass(Ratio, kinds))
    return posing or isinstance(x, kinds)


def _sorted(items: Iterable[Any], /, *, key: Any = None, reverse: bool = False) -> list[Any]:
    """Repairs the order that the same keys had in the last run, at about one comparison each."""
    items = list(items)
    keys = items if key is None else list(map(key, items))
    order = list(range(len(keys)))
    if Symbolic in (kinds := set(map(type, keys))) and kinds <= FINITE:
        shapes = [x.form if type(x) is Symbolic else form_of(x) for x in keys]
        known = active.tape.results.setdefault((bool(reverse), *shapes), order)
        if known is not order:
            sign, wrong = active.tape.sign, -1 if reverse else 1
            for place in range(1, len(known)):
                while place and sign(shapes[known[place - 1]], shapes[known[place]]) == wrong:
                    known[place - 1], known[place] = known[place], known[place - 1]
                    place -= 1
            return [items[i] for i in known]
    order.sort(key=keys.__getitem__, reverse=reverse)
    return [items[i] for i in order]


def sort(items: list[Any], **how: Any) -> None:
    items[:] = _sorted(items, **how)


def _float(x: Any = 0) -> Any:
    if isinstance(x, str):
        return lift(Decimal(x)) if math.isfinite(plain := float(x)) else plain
    x = lift(x)
    varies = type(x) is Symbolic and x.form.value is None
    return x if type(x) in FINITE and not varies else float(x)


def _fraction(top: Any = 0, bottom: Any = None) -> Any:
    if bottom is not None:
        return lift(top) / lift(bottom)
    return top if type(top) is Symbolic else lift(Fraction(top))


BY_NAME: dict[str, Callable[..., Any]] = {
    "log": _log,
    "log2": partial(_log, base=2),
    "log10": partial(_log, base=10),
    "log1p": lambda x: _ln(1 + lift(x)),
    "exp": _exp,
    "exp2": partial(_pow, 2),
    "expm1": lambda x: _exp(x) - 1,
    "pow": _pow,
    "sqrt": _sqrt,
    "cbrt": lambda x: abs(lift(x)) ** ratio(1, 3) * (-1 if x < 0 else 1),
    "fabs": lambda x: abs(lift(x)),
    "fsum": _sum,
    "hypot": _hypot,
    "dist": lambda p, q: _hypot(*(lift(a) - lift(b) for a, b in zip(p, q, strict=True))),
    "isclose": _isclose,
    "isinf": lambda x: type(x) not in FINITE and math.isinf(x),
    "isnan": lambda x: type(x) not in FINITE and math.isnan(x),
    "isfinite": lambda x: type(x) in FINITE or math.isfinite(x),
    **{name: _unary(partial(_enclose, name), getattr(math, name)) for name in numbers.SPECIAL},
}

STAND_INS: dict[Any, Callable[..., Any]] = {getattr(math, k): f for k, f in BY_NAME.items()} | {
    builtins.pow: _pow,
    builtins.sorted: _sorted,
    builtins.isinstance: _isinstance,
    operator.pow: _pow,
    operator.truediv: divide,
    statistics.mean: _mean,
    statistics.fmean: _mean,
    numbers.exp: _exp,
    numbers.log: _log,
    numbers.power: _pow,
    numbers.sqrt: _sqrt,
}

# These stand in only where they are called, since the names also serve as types.
CONSTRUCTORS: dict[type, Callable[..., Any]] = {float: _float, Fraction: _fraction}
