"""The user's project: her functions, classes and constants, found as a run reaches them.

For the length of a run, each function has its rewritten code, and each constant its exact value.
They keep their identity, so Python itself calls the right operator, property or callback.
"""

from __future__ import annotations

import builtins
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache, partial, partialmethod
from importlib.metadata import distributions
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from theory.symbolic.rewriting import Prepare, nested, rewritten
from theory.symbolic.runs import current, is_library
from theory.symbolic.sourceless import Namesake, namesake

_WRAPPERS = (
    MethodType,
    staticmethod,
    classmethod,
    property,
    cached_property,
    partial,
    partialmethod,
)
_WRAPPED = ("__func__", "func", "fget", "fset")
_ABSENT = object()
_CHECKS = Path(__file__).parents[2] / "checks"


class Loan(NamedTuple):
    """A value that stands in an attribute, or under a key, in place of the user's own."""

    owner: Any
    name: str
    own: Any
    lent: Any

    def exchange(self, old: Any, new: Any) -> None:
        """Unless the user's code has put something else there meanwhile."""
        owner, name = self.owner, self.name
        if type(owner) is not dict:
            if (vars(owner)[name] if isinstance(owner, type) else getattr(owner, name)) is old:
                setattr(owner, name, new)
        elif owner.get(name, _ABSENT) is old:
            if new is _ABSENT:
                del owner[name]
            else:
                owner[name] = new


class Project:
    """`constant(value, scope, path)` gives what to lend for a value that the user's code names."""

    def __init__(self, exact: bool, constant: Callable[..., Any]) -> None:
        self.exact, self.constant = exact, constant
        self.prepare: Prepare = None
        self.homes: tuple[str, ...] = ()
        self.codes: dict[int, CodeType] = {}  # rewritten, with all that they name followed
        self.scopes: dict[int, dict[str, Any]] = {}  # the globals of the functions followed
        self._loans: list[Loan] = []
        self._seen: dict[Any, object] = {}

    def owns(self, file: str) -> bool:
        if not is_library(file):
            return not file.startswith("<class ")  # some libraries compile code under such names
        return file.startswith(self.homes) or _is_installed_from_a_folder(file)

    def make_home(self, file: str) -> None:
        """The package of a function that is to be run counts as hers, wherever it is installed."""
        if not self.owns(file) and (package := _package(file) or _folder_of_checks(file)):
            self.homes += (f"{package}{os.sep}" if Path(package).is_dir() else file,)

    def lend(self) -> None:
        for loan in self._loans:
            loan.exchange(loan.own, loan.lent)

    def take_back(self) -> None:
        for loan in reversed(self._loans):
            loan.exchange(loan.lent, loan.own)

    def forget(self) -> None:
        self.take_back()
        self._loans, self._seen, self.codes = [], {}, {}

    @contextmanager
    def as_written(self) -> Iterator[None]:
        self.take_back()
        try:
            yield
        finally:
            self.lend()

    def follow(self, value: Any) -> bool:
        """Take in a function, a class, or the class of any other object. Whether it is hers."""
        if type(value) is FunctionType:
            return id(value.__code__) in self.codes or self._follow_function(value)
        if isinstance(value, _WRAPPERS):
            parts = [getattr(value, name, None) for name in _WRAPPED]
            return any([self.follow(part) for part in parts if part])  # noqa: C419 (all of them)
        if isinstance(value, ModuleType):
            return self.owns_module(value.__name__)
        return self._follow_class(value if isinstance(value, type) else type(value))

    def owns_module(self, name: str) -> bool:
        if (file := getattr(module := sys.modules.get(name), "__file__", None)) is not None:
            return self.owns(file)
        folder = next(iter(getattr(module, "__path__", ())), None)
        return self.owns(folder) if folder else name == "__main__"

    def follow_name(self, scope: dict[str, Any], name: str) -> None:
        """A global of one of her modules."""
        if name in scope and not name.startswith("__") and self._is_new((id(scope), name), scope):
            self._lend(scope, name, scope[name], self.constant(scope[name], scope, (name,)))

    def _is_new(self, key: Any, held: object) -> bool:
        return key not in self._seen and self._seen.setdefault(key, held) is held

    def _lend(self, owner: Any, name: str, own: Any, lent: Any) -> None:
        if lent is not own:
            self._loans.append(loan := Loan(owner, name, own, lent))
            loan.exchange(own, lent)

    def _follow_function(self, function: FunctionType) -> bool:
        if id(function) in self._seen:
            return True
        own, scope = function.__code__, function.__globals__
        if not (self.owns(own.co_filename) and self.owns(scope.get("__file__") or "")):
            return False
        code, has_source = rewritten(own, self.exact, self.prepare)
        self._lend(function, "__code__", own, code)
        self.codes.update({id(each): each for each in list(nested(code))[1:]})
        self._seen[id(function)] = function
        self.scopes[id(scope)] = scope
        for name in sorted({name for each in nested(code) for name in each.co_names}):
            self.follow_name(scope, name)
            if self.exact and not has_source:
                self._lend_namesake(scope, name)
        for cell in function.__closure__ or ():
            if (value := _contents(cell)) is not _ABSENT and self._is_new(id(cell), cell):
                self._lend(cell, "cell_contents", value, self.constant(value))
        for name in ("__defaults__", "__kwdefaults__"):
            if values := getattr(function, name):
                self._lend(function, name, values, self.constant(values))
        return True

    def _lend_namesake(self, scope: dict[str, Any], name: str) -> None:
        own = scope.get(name, _ABSENT)
        value = getattr(builtins, name, None) if own is _ABSENT else own
        if isinstance(value, Namesake) or (type(value) is FunctionType and self.follow(value)):
            return
        if isinstance(value, ModuleType) or current.executor.callee(value) is not value:
            self._lend(scope, name, own, namesake(value))

    def _follow_class(self, kind: type) -> bool:
        if (known := self._seen.get(kind)) is None:
            methods = (each for each in vars(kind).values() if type(each) is FunctionType)
            known = self._seen[kind] = self.owns_module(str(kind.__module__)) or (
                kind.__module__ not in sys.modules
                and any(self.owns(each.__code__.co_filename) for each in methods)
            )
            if known:
                scope = getattr(sys.modules.get(kind.__module__), "__dict__", None)
                for base in kind.__bases__:
                    self.follow(base)
                for name, value in list(vars(kind).items()):
                    if not self.follow(value) and not name.startswith("__"):
                        path = (*kind.__qualname__.split("."), name)
                        self._lend(kind, name, value, self.constant(value, scope, path))
        return bool(known)


def _contents(cell: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return _ABSENT


@lru_cache(maxsize=4096)
def _package(file: str) -> str | None:
    """The top-level folder or file in which an installed file lies."""
    path = Path(file)
    installed = (p for p in (path, *path.parents) if p.parent.name.endswith("-packages"))
    found = next(installed, None)
    return None if found is None or found.name in ("theory", "checks") else str(found)


def _folder_of_checks(file: str) -> str | None:
    """Our own claims are followed like anyone's."""
    return str(Path(file).parent) if _CHECKS in Path(file).parent.parents else None


def _is_installed_from_a_folder(file: str) -> bool:
    """As `pip install .` leaves the user's own package, in CI."""
    package = _package(file)
    return package is not None and Path(package).name in _from_folders(str(Path(package).parent))


@cache
def _from_folders(site: str) -> set[str]:
    return {
        file.parts[0]
        for each in distributions(path=[site])
        if "dir_info" in json.loads(each.read_text("direct_url.json") or "{}")
        for file in each.files or ()
    }
