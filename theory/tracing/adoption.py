"""Finds the user's functions as a run reaches them, and lends them exact code until it ends."""

from __future__ import annotations

import math
import sys
import sysconfig
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from theory.tracing import hooks
from theory.tracing.functions import BY_NAME
from theory.tracing.rewriting import Expression, Rewritten, nested, rewritten
from theory.tracing.tape import Halt, active
from theory.tracing.values import FINITE, lift, typed

_LIBRARIES = (Path(sysconfig.get_path("stdlib")), Path(__file__).parents[1])
_MATH = (math, *(getattr(math, name) for name in BY_NAME))


class Adoption:
    """The functions of one trace. `home` is the traced one's file, wherever it is installed."""

    def __init__(self, home: str) -> None:
        self.home = home
        self._originals: dict[FunctionType, CodeType] = {}
        self._seen: dict[int, object] = {}

    def restore(self) -> None:
        for function, code in self._originals.items():
            function.__code__ = code

    def owns(self, file: str) -> bool:
        return file == self.home or not _is_library(file)

    def adopt(self, value: Any) -> None:
        """A function, a class with its methods, or whatever wraps a function."""
        key = value.__code__ if type(value) is FunctionType else value
        if id(key) in self._seen:
            return
        if type(value) is not FunctionType:
            self._seen[id(key)] = key
            for part in self._parts(value):
                self.adopt(part)
        elif self.owns(key.co_filename) and (twin := _twin(key, key.co_filename)).code is not key:
            self._originals[value], value.__code__ = key, twin.code
            self._seen |= {id(code): code for code in nested(twin.code)}
            if id(twin.expressions) not in self._seen:
                self._seen[id(twin.expressions)] = twin.expressions
                _note_spellings(twin.expressions, value.__globals__)
        else:
            self._seen[id(key)] = key

    def _parts(self, value: Any) -> list[Any]:
        if isinstance(value, type):
            file = getattr(sys.modules.get(value.__module__), "__file__", None)
            if value.__module__ == "builtins" or (file and not self.owns(file)):
                return []
            return [*value.__bases__, *vars(value).values()]
        names = ("__func__", "__wrapped__", "func", "fget")
        wrapped = [] if type(value) in FINITE else [getattr(value, name, None) for name in names]
        return [each for each in wrapped if callable(each)] + [type(value)]


@cache
def _is_library(file: str) -> bool:
    path = Path(file)
    installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return installed or file.startswith("<frozen") or any(map(path.is_relative_to, _LIBRARIES))


@lru_cache(maxsize=4096)
def _twin(code: CodeType, file: str) -> Rewritten:
    """Without its source, code keeps its operators, and only its typed floats become exact."""
    return rewritten(code, hooks) or Rewritten(_with_exact_floats(code), [])


def _with_exact_floats(code: CodeType) -> CodeType:
    def replaced(each: Any) -> Any:
        if isinstance(each, CodeType):
            return _with_exact_floats(each)
        return typed(each) if type(each) is float and abs(each) not in hooks.CONSTANTS else each

    return code.replace(co_consts=tuple(map(replaced, code.co_consts)))


def _note_spellings(expressions: list[Expression], names: dict[str, Any]) -> None:
    """Notes what each float that the file computed from numbers and `math` alone stands for."""
    tape, failure = active.tape, active.tape.failure
    for plain, exact in expressions:
        scope = {name: names[name] for name in plain.co_names if name in names}
        if not all(_is_arithmetic(each) for each in scope.values()):
            continue
        scope["__builtins__"] = {}
        with suppress(Exception, Halt):  # then the float is refused if it is ever used
            if type(value := eval(plain, scope)) is float and type(typed(value)) is float:
                tape.spellings[value] = lift(eval(exact, scope))
    tape.failure = failure


def _is_arithmetic(value: Any) -> bool:
    return type(value) in (int, float) or any(value is x for x in _MATH)
