"""The instance as a traced function sees it: a fresh copy in each run, with exact numbers."""

from __future__ import annotations

import gc
import math
import sys
from collections.abc import Callable, Iterator
from copy import deepcopy
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from numbers import Real as AnyReal
from types import FunctionType, ModuleType
from typing import Any

from theory.numbers import Real, exact
from theory.tracing.values import lift

_NUMBERS: tuple[Any, ...] = (int, float, Fraction, Decimal, Real, AnyReal)
_ATOMS = (*_NUMBERS, str, bytes, type(None), type, Enum, FunctionType, ModuleType)
_FAMILIES = (
    "theory.families.knapsack.exact",
    "theory.families.",
)  # their instances arrive as they are in JSON


class Record(dict[Any, Any]):
    """A dict whose keys are attributes too. A key such as `values` hides the method."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.__dict__ = self

    def __getattr__(self, name: str) -> Any:
        fields = ", ".join(map(str, list(self)[:20]))
        raise AttributeError(f"the instance has no field {name!r}, only: {fields}")

    def __reduce__(self) -> tuple[Any, ...]:
        return Record, (list(dict.items(self)),)


def copier(value: Any, on_type: Callable[[type], object]) -> Callable[[], Any]:
    """Makes copies of a value. `on_type` is told of the class of each object in it."""
    kind = type(value)
    if isinstance(value, _ATOMS):
        atom = exactly(value)
        return lambda: atom
    if kind.__module__.startswith(_FAMILIES) and not isinstance(value, tuple):
        fields = ((name, getattr(value, name)) for name in kind.__match_args__)
        return copier({k: list(x) if type(x) is tuple else x for k, x in fields}, on_type)
    if kind in (dict, Record):
        keys, members = list(value), copier(list(dict.values(value)), on_type)
        return lambda: Record(zip(keys, members(), strict=True))
    if kind in (list, tuple):
        if all(isinstance(each, _ATOMS) for each in value):
            atoms = tuple(map(exactly, value))
            return lambda: kind(atoms)
        parts = [copier(each, on_type) for each in value]
        return lambda: kind([part() for part in parts])
    # `deepcopy` takes what its memo has for an object, even for a number.
    memo = {id(each): exactly(each) for each in _leaves(value, on_type)}
    return lambda: deepcopy(
        value, {k: x.copy() if is_array(x, "O") else x for k, x in memo.items()}
    )


def size(value: Any) -> int:
    """Roughly how many numbers a value holds."""
    return sum(each.size if is_array(each, "fO") else 1 for each in _leaves(value, id))


def exactly(leaf: Any) -> Any:
    """A number as one of ours, and an array as an array of such. A float is its binary value."""
    if is_array(leaf, "fO"):
        return sys.modules["numpy"].frompyfunc(exactly, 1, 1)(leaf)
    if isinstance(leaf, bool | Enum) or not isinstance(leaf, _NUMBERS):
        return leaf
    return leaf if isinstance(leaf, float) and not math.isfinite(leaf) else lift(exact(leaf))


def is_array(value: Any, kinds: str) -> bool:
    """Whether this is a NumPy array with one of these kinds of entry. NumPy need not be loaded."""
    return type(value).__name__ == "ndarray" and value.dtype.kind in kinds


def _leaves(root: Any, on_type: Callable[[type], object]) -> Iterator[Any]:
    seen, pending = {}, [root]
    while pending:
        if id(value := pending.pop()) in seen:
            continue
        seen[id(value)] = value
        if isinstance(value, _ATOMS) or is_array(value, "fO"):
            yield value
        else:
            on_type(type(value))
            pending += gc.get_referents(value)
