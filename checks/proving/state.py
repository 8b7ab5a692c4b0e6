"""All that a piece of code can reach and change, and unknown values of the same shape."""

from __future__ import annotations

import dis
import gc
import math
from abc import ABC
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cache, cached_property, partial
from types import (
    BuiltinFunctionType,
    CellType,
    CodeType,
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
    WrapperDescriptorType,
)
from typing import Any, Generic, TypeAlias

import numpy as np
from hypothesis.strategies import SearchStrategy

from checks.language.declaration import Claim
from checks.language.outcomes import Outcome
from checks.proving.numbers import Unknown, here
from theory.symbolic.arrays import Elementwise
from theory.symbolic.copying import attributes
from theory.symbolic.numbers import NUMBERS
from theory.symbolic.rewriting import nested
from theory.symbolic.runs import current
from theory.symbolic.sourceless import Namesake

Route: TypeAlias = tuple[Any, ...]  # a variable's name, and the keys that lead on from it
Parts: TypeAlias = list[tuple[Any, Any]]

ABSENT = object()
_PLAIN = (int, Fraction, str, bytes, range, type(None), float)
_ATOMS = (
    SearchStrategy, np.generic, np.dtype, np.ufunc, type(np.sum), Elementwise,
    GetSetDescriptorType, MemberDescriptorType, MethodDescriptorType, WrapperDescriptorType,
    type(vars(namedtuple("Named", "field"))["field"]),
)  # fmt: skip
_HOLDERS: dict[Any, tuple[str, ...]] = {
    Claim: ("check",),
    Enum: ("_value_",),
    Outcome: ("quantities",),
    Namesake: ("__wrapped__",),
    partial: ("func", "args", "keywords"),
    property: ("fget", "fset"),
    cached_property: ("func",),
    MethodType | BuiltinFunctionType | staticmethod | classmethod: ("__self__", "__func__"),
}
_WINDOWS = ("sys", "os", "gc", "inspect")  # through these modules, code can reach anything


class Fixed:
    """An object of the prover's own that no code can change."""

    def fingerprint(self) -> Hashable:
        return self


def parts(x: Any) -> Parts | None:
    """The keys and values of what an object holds. None if it may have a state that is hidden.

    That is the answer for every kind of object that is not named here, such as a cache.
    """
    project = current.executor.project
    if type(x) in NUMBERS or type(x) in _PLAIN or isinstance(x, (Fixed, *_ATOMS)):
        return []
    for kind, names in _HOLDERS.items():
        if isinstance(x, kind):
            return [(name, getattr(x, name, None)) for name in names]
    if isinstance(x, np.ndarray):
        return [*enumerate(x.ravel().tolist()), (("base", x.shape), x.base)]
    if isinstance(x, FunctionType):
        return _of_function(x)
    if isinstance(x, CellType):
        return [("contents", _contents(x))]
    if isinstance(x, ModuleType | type):
        if project.follow(x):
            return _of_namespace(x)
        return None if x.__name__ in _WINDOWS else []
    if type(x).__module__.startswith("sympy."):
        return []
    found: Parts = []
    if isinstance(x, dict):
        items = x.items() if isinstance(x, OrderedDict) else dict.items(x)
        found = [(_Key(key), value) for key, value in items]
        found += [(("key", i), key.key) for i, (key, _) in enumerate(found)]
        found.append(("factory", x.default_factory if isinstance(x, defaultdict) else None))
    elif isinstance(x, list | tuple | deque):
        found = list(enumerate(x))
    elif isinstance(x, set | frozenset):
        found = [(_Key(each), each) for each in x]
    elif not _is_only_its_attributes(type(x)):
        return None
    if type(x).__module__ not in ("builtins", "collections"):
        found += [(Attribute(name), object.__getattribute__(x, name)) for name in attributes(x)]
        found.append(("class", type(x)))
    return found


def _is_only_its_attributes(kind: type) -> bool:
    """It and its bases are the user's or ours, and none is a library's, as a generator's is."""
    return kind is SimpleNamespace or all(
        base in (object, Generic, ABC)
        or base.__module__.startswith(("theory.", "checks."))
        or current.executor.project.follow(base)
        for base in kind.__mro__
    )


@dataclass(frozen=True)
class Attribute:
    name: str

    def __str__(self) -> str:
        return self.name


class _Key:
    """A key of a dictionary, which is compared without forking."""

    def __init__(self, key: Any) -> None:
        self.key, self._print = key, _of_key(key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Key) and self._print == other._print

    def __hash__(self) -> int:
        return hash(self._print)

    def __str__(self) -> str:
        return str(self._print[1])


def _of_key(key: Any) -> tuple[Any, Any]:
    return (tuple, tuple(map(_of_key, key))) if type(key) is tuple else identity(key)


def _of_function(function: FunctionType) -> Parts | None:
    found: Parts = list(enumerate(function.__closure__ or ()))
    if current.executor.project.follow(function):
        if any(
            not name or current.executor.project.owns_module(name)
            for name in _imports(function.__code__)
        ):
            return None
        names = sorted({name for each in nested(function.__code__) for name in each.co_names})
        found += [(name, function.__globals__.get(name, ABSENT)) for name in names]
        found += [("<defaults>", function.__defaults__), ("<named>", function.__kwdefaults__)]
        found.append(("<attributes>", vars(function)))
    return [(key, value) for key, value in found if value is not ABSENT]


@cache
def _imports(code: CodeType) -> list[str]:
    """The modules that a function imports when it runs. A relative import gives no name."""
    lines = [line for each in nested(code) for line in dis.get_instructions(each)]
    lines = [line for line in lines if line.opname != "EXTENDED_ARG"]
    found = (i for i, line in enumerate(lines) if line.opname == "IMPORT_NAME")
    return ["" if lines[i - 2].argval else lines[i].argval for i in found]


def _of_namespace(x: ModuleType | type) -> Parts:
    names = [name for name, value in vars(x).items() if callable(value) or name[:2] != "__"]
    if isinstance(x, ModuleType):
        names = [name for name in names if name[:2] != "__"]
        for name in names:
            current.executor.project.follow_name(vars(x), name)
    found = [(name, vars(x)[name]) for name in names if not name.startswith(("_abc_", "@"))]
    return [*found, *enumerate(getattr(x, "__bases__", ()))]


def _contents(cell: CellType) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return None


def identity(x: Any) -> tuple[Any, Any]:
    """Equal for two values only if no code could tell them apart."""
    if type(x) is Unknown:
        return x.kind, x.term
    if isinstance(x, Fixed):
        return Fixed, x.fingerprint()
    if type(x) is float:
        return float, repr(x)
    return (type(x), x) if type(x) in (bool, *_PLAIN) else (None, id(x))


class Snapshot:
    """The objects that can be reached from some variables, with what each held."""

    def __init__(self, roots: dict[str, Any]) -> None:
        self.roots = roots
        self.objects: list[tuple[Route, Any, Parts]] = []
        pending: deque[tuple[Route, Any]] = deque(((name,), x) for name, x in roots.items())
        seen: set[int] = set()
        while pending:
            route, x = pending.popleft()
            if id(x) in seen:
                continue
            if (held := parts(x)) is None:
                here().cannot(f"the {type(x).__name__} in `{route[0]}`, which may change unseen,")
            current.steps += 2 + len(held)
            if held or isinstance(x, list | dict | set | deque):
                seen.add(id(x))
                self.objects.append((route, x, held))
                pending += (((*route, key), value) for key, value in held)

    def refresh(self) -> None:
        self.objects = [(route, x, parts(x) or []) for route, x, _ in self.objects]

    def changes(self) -> list[Route]:
        """The places that hold something else by now."""
        found = []
        for route, x, before in self.objects:
            now = parts(x) or []
            if [key for key, _ in now] != [key for key, _ in before]:
                here().cannot(f"`{route[0]}`, whose size changes,")
            for (key, old), (_, new) in zip(before, now, strict=True):
                if old is not new and identity(old) != identity(new):
                    found.append((*route, key))
        return found

    def require_unchanged(self) -> None:
        if changed := self.changes():
            here().cannot(f"a change to `{changed[0][0]}`")

    def places(self) -> dict[Route, tuple[Any, Any]]:
        """Each object with one of its keys."""
        return {(*route, key): (x, key) for route, x, held in self.objects for key, _ in held}

    def fingerprint(self) -> tuple[Any, ...]:
        """Equal for two snapshots only if the same code would do the same with both."""
        numbers = {id(x): i for i, (_, x, _) in enumerate(self.objects)}

        def of(held: Iterable[tuple[Any, Any]]) -> Hashable:
            return tuple((key, numbers.get(id(x), identity(x))) for key, x in held)

        return of(self.roots.items()), tuple(
            (getattr(x, "__code__", type(x)), of(held)) for _, x, held in self.objects
        )


def read(holder: Any, key: Any) -> Any:
    return dict(parts(holder) or [])[key]


def write(holder: Any, key: Any, value: Any) -> bool:
    """False if that place cannot be given an unknown value."""
    if isinstance(key, Attribute):
        object.__setattr__(holder, key.name, value)
    elif isinstance(holder, dict):
        dict.__setitem__(holder, key.key, value)
    elif isinstance(holder, list | deque):
        holder[key] = value
    elif isinstance(holder, np.ndarray) and holder.dtype == object and type(value) is Unknown:
        holder.flat[key] = value
    else:
        return False
    return True


def references(roots: Iterable[Any]) -> Counter[int]:
    """How many ways lead to each object, by its id."""
    counts: Counter[int] = Counter()
    pending, kept = list(roots), []
    while pending:
        kept.append(x := pending.pop())
        counts[id(x)] += 1
        current.steps += 2
        if counts[id(x)] == 1:
            if (held := parts(x)) is not None:
                pending += (value for _, value in held)
            elif isinstance(x, Iterator):
                pending += gc.get_referents(x)
    return counts


def is_infinite(x: Any) -> bool:
    return type(x) is float and math.isinf(x)


def label(route: Route) -> str:
    """How the user would write it."""
    steps = (f".{key}" if isinstance(key, Attribute) else f"[{key}]" for key in route[1:])
    return (str(route[0]) + "".join(steps)).removesuffix(".item")
