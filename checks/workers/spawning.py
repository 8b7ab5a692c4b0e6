"""Giving a spawned worker what a forked one inherits."""

from __future__ import annotations

import contextlib
import importlib.util
import linecache
import pickle
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType
from typing import Any

import cloudpickle


@dataclass(frozen=True)
class Parcel:
    """A value that may hold closures and a notebook's functions, and what it needs around it."""

    content: bytes
    files: dict[str, str]  # of the loaded modules, which pytest may have found by its own rules
    cells: dict[str, Any]  # source text that is in no file
    filters: list[bytes]
    recursion_limit: int

    @staticmethod
    def of(value: object) -> Parcel:
        modules = {name: getattr(each, "__dict__", {}) for name, each in list(sys.modules.items())}
        files = {name: str(names.get("__file__")) for name, names in modules.items()}
        return Parcel(
            cloudpickle.dumps(value),
            {name: file for name, file in files.items() if file.endswith(".py")},
            {name: e for name, e in linecache.cache.items() if len(e) == 4 and e[1] is None},
            [cloudpickle.dumps(each) for each in warnings.filters],
            sys.getrecursionlimit(),
        )

    def open(self) -> Any:
        sys.meta_path.append(self)
        linecache.cache.update(self.cells)
        sys.setrecursionlimit(self.recursion_limit)
        value, filters = pickle.loads(self.content), [pickle.loads(f) for f in self.filters]
        warnings.resetwarnings()
        vars(warnings)["filters"].extend(filters)
        return value

    def find_spec(self, name: str, *_: Any, **__: Any) -> ModuleSpec | None:
        """As the last finder, it loads a module from where the parent has it."""
        if file := self.files.get(name):
            return importlib.util.spec_from_loader(name, SourceFileLoader(name, file))
        if any(each.startswith(f"{name}.") for each in self.files):
            return ModuleSpec(name, None, is_package=True)
        return None


@contextlib.contextmanager
def without_main() -> Iterator[None]:
    """Or `multiprocessing` would run the user's script again in each worker."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
