"""Copies of data with other numbers in them."""

import copy
from collections import deque
from collections.abc import Callable
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from types import MemberDescriptorType, ModuleType
from typing import Any

import numpy as np

from theory.numbers import Real
from theory.symbolic.arrays import as_objects, each
from theory.symbolic.numbers import Symbolic

_LEAVES = (int, float, complex, Fraction, Decimal, Real, Symbolic, np.generic)
_ATOMS = (str, bytes, range, type(None), type, Enum, ModuleType)


def mapped(
    value: Any,
    leaf: Callable[[Any], Any],
    enters: Callable[[Any], bool] = lambda value: False,
    *,
    floats: bool = False,
) -> Any:
    """A deep copy in which `leaf` has replaced each number. Parts that were shared still are.

    It looks into containers and arrays. `enters` is asked of any other object, and whether to copy
    it with its attributes. With `floats`, an array of floats is copied as it is.
    """
    copies: dict[int, Any] = {}

    def copied(x: Any) -> Any:
        if isinstance(x, _ATOMS):
            enters(x)
            return x
        if isinstance(x, _LEAVES):
            return leaf(x)
        if id(x) in copies:
            return copies[id(x)]
        if isinstance(x, np.ndarray):
            plain = x.dtype.kind not in ("O" if floats else "fO")
            clone = x.copy() if plain else as_objects(each(copied, _entries(x)))
            return copies.setdefault(id(x), clone)
        if isinstance(x, tuple | set | frozenset) and (hasattr(x, "_make") or _is_builtin(x)):
            return copies.setdefault(id(x), getattr(x, "_make", type(x))(map(copied, x)))
        with_attributes = not _is_builtin(x) and enters(x)
        if not (with_attributes or isinstance(x, list | dict | deque)):
            return x
        clone = copies[id(x)] = copy.copy(x)
        if isinstance(x, list | deque):
            clone.clear()
            clone.extend(map(copied, x))
        elif isinstance(x, dict):
            pairs = [(copied(key), copied(entry)) for key, entry in dict.items(x)]
            type(x).clear(clone)
            for key, entry in pairs:
                clone[key] = entry
        if with_attributes and getattr(x, "__dict__", None) is not x:
            for name in attributes(x):
                object.__setattr__(clone, name, copied(object.__getattribute__(x, name)))
        return clone

    return copied(value)


def _entries(x: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """Short floats stay NumPy's, which print as they were typed."""
    if x.dtype.kind != "f" or x.dtype == np.float64:
        return x
    return np.fromiter(x.flat, object, x.size).reshape(x.shape)


def _is_builtin(x: Any) -> bool:
    return type(x) in (list, dict, tuple, set, frozenset, deque)


def attributes(x: Any) -> list[str]:
    slots = [
        name
        for kind in type(x).__mro__
        for name, member in vars(kind).items()
        if isinstance(member, MemberDescriptorType) and "__slots__" in vars(kind)
    ]
    return [*getattr(x, "__dict__", ()), *(name for name in slots if hasattr(x, name))]
