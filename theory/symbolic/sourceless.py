"""Code without a source, typed at the prompt or built by `exec`, gets its hooks in its bytecode.

Its operators, constants and methods go through the same hooks as any code's. For other calls, the
modules and functions that it names are replaced instead, by `Namesake`s.
"""

import operator
from collections.abc import Callable
from functools import cache
from types import CodeType, ModuleType
from typing import Any

from theory.symbolic import hooks
from theory.symbolic.numbers import is_short, number, read
from theory.symbolic.runs import current

_OPERATIONS = {
    "ADD": "add", "SUBTRACT": "sub", "MULTIPLY": "mul", "TRUE_DIVIDE": "truediv", "POWER": "pow",
    "FLOOR_DIVIDE": "floordiv", "REMAINDER": "mod", "MATRIX_MULTIPLY": "matmul",
}  # fmt: skip


class _Applied:
    """`operands @ this` calls a function, in instructions that every version of Python shares."""

    def __init__(self, function: Callable[..., Any], *first: Any) -> None:
        self.function, self.first = function, first

    def __rmatmul__(self, operands: tuple[Any, ...]) -> Any:
        return self.function(*self.first, *operands)


def translated(code: CodeType) -> CodeType:
    from bytecode import BinaryOp, Bytecode, Instr

    listing = Bytecode.from_code(code)
    lines: list[Any] = list(listing)
    listing.clear()
    for site, line in enumerate(lines, code.co_firstlineno << 20):
        applied, arity, after = None, 2, []
        name, arg = getattr(line, "name", ""), getattr(line, "arg", line)
        if name == "BINARY_OP":
            operation = BinaryOp(arg).name
            if hook := _OPERATIONS.get(operation.removeprefix("INPLACE_")):
                prefix = "i" if operation.startswith("INPLACE_") else ""
                applied = _Applied(getattr(hooks, prefix + hook))
        elif name == "COMPARE_OP":
            relation, _, cast = arg.name.lower().partition("_")
            applied = _Applied(_comparison, getattr(hooks, relation), site, bool(cast))
        elif name == "LOAD_CONST" and isinstance(arg, CodeType):
            line.arg = translated(arg)
        elif name == "LOAD_CONST" and _has_float(arg):
            listing.append(line)
            applied, arity = _Applied(_folded), 1
        elif name == "LOAD_METHOD" or (name == "LOAD_ATTR" and type(arg) is tuple and arg[0]):
            applied, arity, after = _Applied(_Methods), 1, [line]
        if applied is None:
            listing.append(line)
            continue
        steps = ("BUILD_TUPLE", arity), ("LOAD_CONST", applied)
        for step in (*steps, ("BINARY_OP", BinaryOp.MATRIX_MULTIPLY)):
            listing.append(Instr(*step, location=line.location))
        listing.extend(after)
    return listing.to_code()


def _comparison(hook: Callable[..., Any], site: int, cast: bool, a: Any, b: Any) -> Any:
    return operator.truth(hook(site, a, b)) if cast else hook(site, a, b)


def _has_float(constant: Any) -> bool:
    return type(constant) is float or (type(constant) is tuple and any(map(_has_float, constant)))


def _folded(constant: Any) -> Any:
    """The compiler has worked out `1 / 3` already, so a long float may have been rounded."""
    if type(constant) is tuple:
        return tuple(map(_folded, constant))
    return read(constant) if type(constant) is float and is_short(constant) else number(constant)


class _Methods:
    """Stands for an object while one of its methods is looked up."""

    def __init__(self, owner: Any) -> None:
        self.owner = _original(owner)

    def __getattribute__(self, name: str) -> Any:
        return Namesake(current.executor.method(object.__getattribute__(self, "owner"), name))


class Namesake:
    """Takes the name of a library's module, function or class, and hands calls to the executor."""

    def __init__(self, original: Any) -> None:
        self.__wrapped__ = original

    def __call__(self, *args: Any, **options: Any) -> Any:
        args = tuple(map(_original, args))
        options = {name: _original(x) for name, x in options.items()}
        if "key" in options:
            options["key"] = current.executor.callee(options["key"])
        found = current.executor.callee(self.__wrapped__)(*args, **options)
        return namesake(found) if self.__wrapped__ is type else found

    def __getattr__(self, name: str) -> Any:
        return namesake(hooks.attribute(self.__wrapped__, name))


def namesake(value: Any) -> Any:
    """A class that nothing stands in for stays itself, for `except` and `isinstance`."""
    if isinstance(value, type):
        return value if current.executor.callee(value) is value else _of_class(value)
    return Namesake(value) if callable(value) or isinstance(value, ModuleType) else value


_of_class = cache(Namesake)  # so that `type(x) is float` can hold


def _original(x: Any) -> Any:
    if type(x) is tuple:
        return tuple(map(_original, x))
    return x.__wrapped__ if type(x) is Namesake else x
