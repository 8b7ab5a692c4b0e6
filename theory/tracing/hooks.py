"""What rewritten code calls. A function that outlives its trace gets its values unchanged."""

from __future__ import annotations

import math
import pickle
import sys
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from flint import arb

from theory import numbers
from theory.tracing.functions import BY_NAME, CONSTRUCTORS, STAND_INS, divide, sort
from theory.tracing.instances import exactly, is_array
from theory.tracing.tape import Halt, active, refuse
from theory.tracing.values import FINITE, Ratio, Whole, lift, typed

CONSTANTS = {
    math.e: lift(numbers.exp(1)),
    math.pi: lift(numbers.enclosed(arb.pi)),
    sys.float_info.max: Whole(sys.float_info.max),
}

_GENERATORS = {"Random", "SystemRandom", "Generator", "RandomState"}
_UFUNCS = {name: each for name, each in BY_NAME.items() if not name.startswith("is")}  # no bools
_UFUNCS |= {"power": BY_NAME["pow"], "float_power": BY_NAME["pow"], "divide": divide}
_PLAIN = frozenset([int, bool, str, list, tuple, dict, set, type(None), *FINITE])


def loaded(value: Any) -> Any:
    """A float as the number that it stands for, and a function as one that does not round."""
    if type(value) in _PLAIN or active.tape is active.idle:
        return value
    convert = _converter(value.__class__)
    return convert(value) if convert else value


def callee(value: Any) -> Any:
    if active.tape is active.idle:
        return value
    if type(value) is FunctionType:
        return _function(value)
    return (isinstance(value, type) and CONSTRUCTORS.get(value)) or loaded(value)


def operand(value: Any) -> Any:
    """Of `/` or `**`, which make floats of integers."""
    if type(value) in FINITE or active.tape is active.idle:
        return value
    if type(value) is int:
        return Whole(value)
    if is_array(value, "biufO"):
        return sys.modules["numpy"].frompyfunc(lift, 1, 1)(value)
    return lift(loaded(value))


def literal(text: str) -> Any:
    return float(text) if active.tape is active.idle else _decimal(text)


def caught() -> None:
    """Opens each handler, which must not hide a refusal or take a path that floats would not."""
    error = sys.exception()
    if isinstance(error, Halt):
        raise error
    if isinstance(error, TypeError) and active.tape is not active.idle:
        refuse(f"this handles a TypeError that plain numbers might not raise: {error}")


@lru_cache(maxsize=4096)
def _decimal(text: str) -> Any:
    return lift(Decimal(text)) if math.isfinite(float(text)) else float(text)


@lru_cache(maxsize=4096)
def _converter(kind: type) -> Callable[[Any], Any] | None:
    if issubclass(kind, float):
        return lambda x: CONSTANTS.get(x) or typed(float(x))
    if kind in (Fraction, numbers.Real):
        return lift
    if kind in (BuiltinFunctionType, MethodType):
        return _method
    if kind.__module__ == "numpy" and "__call__" in dir(kind):
        return _numpy_function
    if kind is FunctionType:
        return _function
    return _adopted if "__call__" in dir(kind) else None


def _function(function: FunctionType) -> Any:
    active.tape.adopt(function)
    return STAND_INS.get(function, function)


def _adopted(value: Any) -> Any:
    active.tape.adopt(value)
    return value


def _method(method: Any) -> Any:
    if type(owner := method.__self__) is list:
        return partial(sort, owner) if method.__name__ == "sort" else method
    if type(owner) is ModuleType:
        if owner.__name__.startswith("numpy") and method.__name__ in ("array", "asarray"):
            return partial(_array, method)
        return STAND_INS.get(method, method)
    if type(owner).__name__ in _GENERATORS:
        return partial(_draw, method)
    if type(method) is MethodType:
        active.tape.adopt(method.__func__)
        return method
    return partial(_unrounded, method) if is_array(owner, "biuf") else method


def _draw(method: Any, *args: Any, **kwargs: Any) -> Any:
    """Notes the generator's state, so that an unseeded one is noticed. A draw is exact as it is."""
    generators, owner = active.tape.generators, method.__self__
    if type(owner).__name__ == "SystemRandom":
        refuse("the function is not deterministic: it draws from the system's random source")
    if id(owner) not in generators and method.__name__ != "seed":
        generators[id(owner)] = pickle.dumps(owner)
    args = tuple(x.numerator / x.denominator if type(x) is Ratio else x for x in args)
    drawn = method(*args, **kwargs)
    return exactly(drawn) if isinstance(drawn, float) or is_array(drawn, "f") else drawn


def _array(build: Any, entries: Any, dtype: Any = None, **options: Any) -> Any:
    """An array of floats becomes one of exact numbers."""
    floats = dtype is not None and sys.modules["numpy"].dtype(dtype).char == "d"
    return (
        operand(build(entries, object, **options)) if floats else build(entries, dtype, **options)
    )


def _numpy_function(function: Any) -> Any:
    if type(function).__name__ == "ufunc" and (stand_in := _UFUNCS.get(function.__name__)):
        function = sys.modules["numpy"].frompyfunc(stand_in, function.nin, 1)
    return partial(_unrounded, function)


def _unrounded(function: Any, *args: Any, **kwargs: Any) -> Any:
    """Calls a function of NumPy's, and refuses a result that it has rounded."""
    result = function(*args, **kwargs)
    if is_array(result, "f"):
        for x in set(result.flat):
            lift(float(x))
    return lift(result) if isinstance(result, float) else result
