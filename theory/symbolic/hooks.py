"""What rewritten code calls. A function that outlives its run goes on without rounding."""

import operator
import sys
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

from theory.errors import Undecided
from theory.symbolic.arrays import ON_ARRAYS, is_array, is_whole, operate
from theory.symbolic.libraries import from_sympy
from theory.symbolic.numbers import NUMBERS, RELATIONS, is_number, number
from theory.symbolic.operators import SCALAR, Operator, arithmetic
from theory.symbolic.runs import Halt, current, place
from theory.symbolic.standard import printable as printable
from theory.symbolic.standard import typed

literal = lru_cache(maxsize=4096)(typed)

_ARRAY_LIKE = ("shape", "ndim", "size", "T", "real", "dtype")


def long_literal(text: str) -> Any:
    """A float with all its digits, as Python prints it."""
    return current.executor.read(float(text))


def _in_place(name: str, hook: Operator) -> Operator:
    plain = getattr(operator, f"i{name}")

    def in_place(a: Any, b: Any) -> Any:
        if type(a) in NUMBERS or is_number(number(a)):
            return hook(a, b)
        if not is_array(a):
            return plain(a, number(b))
        found = hook(a, b)
        if is_whole(a) and not is_whole(found):
            if set(map(type, found.flat)) != {int}:
                raise TypeError(f"cannot store the result of {name} in an array of integers")
            return found  # too long for the array that it was meant for
        a[...] = found
        return a

    return in_place


def _comparison(name: str) -> Callable[[int, Any, Any], Any]:
    plain, relation = getattr(operator, name), RELATIONS[name]

    def hook(site: int, a: Any, b: Any) -> Any:
        if type(a) is Fraction and type(b) is Fraction:
            found = plain(a._numerator * b._denominator, b._numerator * a._denominator)  # type: ignore[attr-defined]
        elif (type(a) in NUMBERS and type(b) in NUMBERS) or type(a) is type(b) is str:
            found = plain(a, b)
        elif is_array(a) or is_array(b):
            found = operate(name, a, b)
        else:
            found = SCALAR[name](a := from_sympy(number(a)), b := from_sympy(number(b)))
        current.last = a, relation, b
        if watch := current.run.watch:
            watch(site, relation, a, b)
        return found

    return hook


def _watched(name: str) -> Callable[[int, Any, Any], Any]:
    plain, relation = getattr(operator, name), RELATIONS[name]

    def hook(site: int, a: Any, b: Any) -> Any:
        found = plain(a, b)
        current.last = a, relation, b
        if watch := current.run.watch:
            current.steps += 1
            watch(site, relation, a, b)
        return found

    return hook


def matmul(a: Any, b: Any) -> Any:
    return current.executor.on_arrays("matmul", a, b) if is_array(a) or is_array(b) else a @ b


for _name in ON_ARRAYS:
    if _name in RELATIONS:
        globals().update({_name: _comparison(_name), f"plain_{_name}": _watched(_name)})
    else:
        _hook = arithmetic(_name, partial(operate, _name))
        globals().update({_name: _hook, f"i{_name}": _in_place(_name, _hook)})
imatmul = _in_place("matmul", matmul)


def invert(x: Any) -> Any:
    """A bool here may be one of NumPy's in a plain run."""
    return not x if type(x) is bool else ~x


def middle() -> Any:
    """The operand that two links of a chain of comparisons share."""
    return current.last[2]


def callee(function: Any) -> Any:
    return current.executor.callee(function)


def method(owner: Any, name: str) -> Any:
    return current.executor.method(owner, name)


def attribute(owner: Any, name: str) -> Any:
    if isinstance(owner, ModuleType):
        return current.executor.member(owner, name)
    if type(owner) in NUMBERS and name in _ARRAY_LIKE and not hasattr(owner, name):
        return owner if name in ("T", "real") else getattr(np.float64(0), name)
    found = getattr(owner, name)
    if name == "dtype" and is_array(owner) and found.kind == "O":
        return np.dtype(float)
    return number(found) if isinstance(found, float) else found


def imported(module: str, name: str) -> Any:
    return attribute(import_module(module, sys._getframe(1).f_globals.get("__package__")), name)


def returned(value: Any) -> Any:
    """Counts the work of a call in floats, by the size of what it gives."""
    if type(value) is np.ndarray:
        current.steps += 2 + value.size // 128
    elif type(value) is int:
        current.steps += value.bit_length() >> 6
    return value


def iterated(items: Any) -> Any:
    return current.executor.iterated(items)


def step() -> bool:
    """Opens each pass of a loop."""
    current.steps += 1
    if current.steps > current.executor.limit:
        raise Halt
    return True


def asserted(value: Any, compares: bool) -> Any:
    return current.executor.asserted(value, current.last if compares else None)


def caught() -> None:
    """Opens each handler, which must neither hide a refusal nor pass off our failure as hers."""
    error = sys.exception()
    if isinstance(error, Halt | Undecided):
        raise error
    if isinstance(error, TypeError):
        current.run.rests_on(f"a TypeError that floats might not raise ({place()})")
