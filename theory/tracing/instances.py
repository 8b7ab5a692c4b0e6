"""The instance as a traced function sees it: a fresh copy in each run, with exact numbers."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from fractions import Fraction
from typing import Any

import numpy as np

from theory.numbers import Real

_ATOMS = frozenset([int, bool, float, Fraction, Real, str, bytes, type(None)])
_FAMILIES = "theory.families."  # their instances arrive as they are in JSON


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


def as_records(value: Any, made: dict[int, Any]) -> Any:
    """With a `Record` for each dict, and for each instance of a built-in family."""
    kind = type(value)
    if kind in _ATOMS or id(value) in made:
        return made.get(id(value), value)
    if kind.__module__.startswith(_FAMILIES) and not isinstance(value, tuple):
        return Record((name, _as_typed(getattr(value, name))) for name in kind.__match_args__)
    if kind in (dict, Record):
        record = made[id(value)] = Record()
        dict.update(record, {key: as_records(x, made) for key, x in dict.items(value)})
        return record
    if kind is list:
        entries = made[id(value)] = []
        entries += [as_records(x, made) for x in value]
        return entries
    return tuple(as_records(x, made) for x in value) if kind is tuple else value


def _as_typed(field: Any) -> Any:
    """A family holds the float 0.1 as its binary value, and the user's code means one tenth."""
    if type(field) is tuple:
        return [x if type(x) is tuple else _as_typed(x) for x in field]
    if type(field) is not Fraction or field.denominator.bit_count() > 1 or abs(field) > 1e300:
        return field
    typed = f"{float(field):.12g}"
    return Fraction(typed) if float(typed) == field else field


def copier(value: Any) -> Callable[[], Any]:
    """Makes deep copies of a value, and quickly if it is a tree of containers and arrays."""
    seen: set[int] = set()

    def of(part: Any) -> Callable[[], Any]:
        kind = type(part)
        if kind in _ATOMS or (kind is tuple and _ATOMS.issuperset(map(type, part))):
            return lambda: part
        if id(part) in seen:
            raise _Shared
        seen.add(id(part))
        if kind is Record:
            keys, members = list(part), [of(x) for x in dict.values(part)]
            return lambda: Record(zip(keys, [member() for member in members], strict=True))
        if kind is np.ndarray and (part.dtype != object or _ATOMS.issuperset(map(type, part.flat))):
            return part.copy  # type: ignore[no-any-return]
        if kind is list and _ATOMS.issuperset(map(type, part)):
            return part.copy  # type: ignore[no-any-return]
        if kind not in (list, tuple):
            raise _Shared
        parts = [of(x) for x in part]
        return lambda: kind([each() for each in parts])

    try:
        return of(value)
    except _Shared:
        return lambda: deepcopy(value)


class _Shared(Exception):
    """Parts of a value are, or may be, one object."""
