"""Cases as JSON, exactly. Decoding builds only the types listed here and those of a registry.

None, bools, text, lists and small integers stand for themselves. Any other value is an object with
one key, its tag: {"fraction": "1/3"}, {"tuple": [1, 2]}, {"object": ["Point", {"x": 1}]}.

A type of the project is stored as "dispersion:Knapsack", and found by that name wherever it lives.
"""

import dataclasses
import importlib
import json
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

from theory.errors import InvalidInput
from theory.formats import rational_text, read_rational
from theory.numbers import Real, build

_ROOT = Path(__file__).parents[2]
# A stored name is looked for only here, where nothing touches a file.
_STORABLE = (
    "theory", "checks/claims", "checks/strategies",
    "checks/conformance/family.py", "checks/conformance/schedules.py",
)  # fmt: skip
# Types that have been renamed since a release stored them.
_RENAMED = {
    "theory.players:Weights": "dispersion:ExponentialPlayer",
    "checks.strategies.rounds:Form": "dispersion:Representation",
    "checks.kits.family:Pool": "dispersion:RepeatedInstances",
    "checks.kits.games:Stretch": "dispersion:RepeatedRound",
    "checks.kits.games:Game": "dispersion:Schedule",
}
_ARRAY_KINDS = "biufcUSO"
_COLLECTIONS: dict[str, Callable[[Any], Any]] = {
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": dict,
    "complex": lambda parts: complex(*parts),
    "range": lambda parts: range(*parts),
    "real": lambda parts: build(*parts),
}
_TEXTS: dict[str, Callable[[str], Any]] = {
    "int": lambda text: int(text, 0),
    "fraction": read_rational,
    "float": float,
    "decimal": Decimal,
    "bytes": bytes.fromhex,
    "bytearray": bytearray.fromhex,
}


def encode(value: Any) -> Any:
    """A value as JSON data. Raises InvalidInput for one that is not data, such as a function."""
    kind = type(value)
    if kind is int:
        return value if abs(value) <= 2**53 else {"int": rational_text(value)}
    if kind is Fraction:
        return {"fraction": rational_text(value)}
    if value is None or kind in (bool, str):
        return value
    if kind is list:
        return [encode(each) for each in value]
    if kind is tuple:
        return {"tuple": encode(list(value))}
    if kind in (float, Decimal):
        return {kind.__name__.lower(): str(value)}
    if kind in (bytes, bytearray):
        return {kind.__name__: value.hex()}
    if kind in (set, frozenset):
        return {kind.__name__: sorted(map(encode, value), key=json.dumps)}
    if kind is dict:
        return {"dict": [encode(list(pair)) for pair in value.items()]}
    if kind is complex:
        return {"complex": encode([value.real, value.imag])}
    if kind is range:
        return {"range": encode([value.start, value.stop, value.step])}
    if isinstance(value, Real):
        return {"real": encode([value.op, *value.args])}
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in _ARRAY_KINDS:
        shape = list(value.shape) if isinstance(value, np.ndarray) else None
        if value.dtype.char not in "gG":  # a long double has no equal in Python
            return {"array": [value.dtype.str, shape, encode(value.ravel().tolist())]}
    if is_record(kind):
        return {"object": [type_name(kind), {k: encode(v) for k, v in fields(value).items()}]}
    if isinstance(value, FunctionType | type) and value.__qualname__.isidentifier():
        return {"named": type_name(value)}
    raise InvalidInput(f"a witness cannot hold a {kind.__name__}, only data")


def decode(data: Any, registry: Mapping[str, Any]) -> Any:
    """The value that `encode` stored. `registry` has the user's definitions, by `type_name`."""
    match data:
        case None | int() | str():
            return data
        case list():
            return [decode(each, registry) for each in data]
        case {"object": [str(name), dict(stored)]}:
            if not is_record(kind := registry.get(name) or _own(name)):
                raise InvalidInput(f"{name!r} is not a dataclass")
            return kind(**{key: decode(each, registry) for key, each in stored.items()})
        case {"named": str(name)}:
            return registry.get(name) or _own(name)
        case {"array": [str(dtype), shape, list(items)]} if np.dtype(dtype).kind in _ARRAY_KINDS:
            flat = np.fromiter(decode(items, registry), dtype, len(items))
            return flat[0] if shape is None else flat.reshape(shape)
        case dict() if len(data) == 1:
            ((tag, content),) = data.items()
            if tag in _TEXTS and isinstance(content, str):
                return _TEXTS[tag](content)
            if tag in _COLLECTIONS and isinstance(content, list):
                return _COLLECTIONS[tag](decode(content, registry))
    raise InvalidInput(f"not a stored value: {json.dumps(data)[:60]}")


def is_record(kind: Any) -> bool:
    """Whether this is a type that its named fields rebuild."""
    if not isinstance(kind, type):
        return False
    if dataclasses.is_dataclass(kind) or issubclass(kind, Enum):
        return True
    return hasattr(kind, "__match_args__") and (issubclass(kind, tuple) or _is_own(kind))


def fields(record: Any) -> dict[str, Any]:
    """The keyword arguments that rebuild a record."""
    if isinstance(record, Enum):
        return {"value": record.value}
    if "__match_args__" in vars(type(record)) and _is_own(type(record)):
        names = record.__match_args__
    elif dataclasses.is_dataclass(record):
        names = [field.name for field in dataclasses.fields(record) if field.init]
    else:
        names = record.__match_args__
    return {name: getattr(record, name) for name in names}


def type_name(kind: type | FunctionType) -> str:
    """A user's type goes without its module, whose name depends on who loaded the file.

    Ours goes without it too, unless another module defines the same name.
    """
    if not _is_own(kind):
        return kind.__qualname__
    shared = len(_homes().get(kind.__qualname__, ())) > 1
    return f"{kind.__module__ if shared else 'dispersion'}:{kind.__qualname__}"


def _is_own(kind: type | FunctionType) -> bool:
    return kind.__module__.startswith(("theory.", "checks."))


def _own(stored: str) -> Any:
    """Of several definitions, the one whose module's path is most like the stored one."""
    path, _, name = _RENAMED.get(stored, stored).rpartition(":")
    words, homes = set(path.split(".")), _homes().get(name)
    if not homes or words.isdisjoint(("dispersion", "theory", "checks")):
        raise InvalidInput(f"{stored!r} is not defined at the top level of the claim's file")
    home = min(homes, key=lambda each: (len(words.difference(each.split("."))), len(each)))
    return getattr(importlib.import_module(home), name)


@cache
def _homes() -> dict[str, list[str]]:
    """For each storable class and function, the modules that define it. Nothing is imported."""
    homes = defaultdict(list)
    for place in map(_ROOT.joinpath, _STORABLE):
        for file in sorted(place.rglob("*.py")) if place.is_dir() else [place]:
            module = ".".join(file.relative_to(_ROOT).with_suffix("").parts)
            for name in re.findall(r"^(?:class|def) (\w+)", file.read_text("utf-8"), re.M):
                homes[name].append(module.removesuffix(".__init__"))
    return dict(homes)
