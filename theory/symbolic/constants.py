"""A module's constants without rounding. `RATE = math.sqrt(2) / 3` ran in floats, on import.

The statements that define a constant run again without rounding, apart from the rest of the module
and with no library call that cannot be followed. The result stands only if the same statements,
run as they are written, give the value that the constant has now.
"""

from __future__ import annotations

import ast
import copy
import math
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from theory.symbolic.copying import mapped
from theory.symbolic.rewriting import compiled, source_of

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_RESULT = "<result>"


class Definition(NamedTuple):
    """Statements that leave a constant's value under one name."""

    statements: list[ast.stmt]
    source: str
    file: str

    def run(self, scope: dict[str, Any], exact: bool, prepare: Callable[[str], object]) -> Any:
        """Among copies of the module's other names. `prepare` is told of each that is read."""
        statements = list(map(ast.fix_missing_locations, copy.deepcopy(self.statements)))
        bound = {name for each in statements for name in _bound(each)}
        for node in (node for each in statements for node in ast.walk(each)):
            if isinstance(node, ast.Name) and node.id not in bound:
                prepare(node.id)
        names = {name: x for name, x in scope.items() if name not in bound} | {"print": _silent}
        with warnings.catch_warnings(action="ignore"):
            if exact:
                exec(compiled(statements, self.source, self.file), names)
            else:
                module = ast.fix_missing_locations(ast.Module(statements, []))
                exec(compile(module, self.file, "exec", dont_inherit=True), names)
        return names[_RESULT]


def _silent(*args: Any, **options: Any) -> None:
    pass


def definition(scope: dict[str, Any], path: tuple[str, ...]) -> Definition | None:
    """Of a global or a class attribute. None if the source does not show one."""
    source, file, body = _source(scope)
    for name in path[:-1]:
        classes = [each for each in body if isinstance(each, ast.ClassDef) and each.name == name]
        body = classes[-1].body if classes else []
    result = ast.Name(path[-1], ast.Load())
    statements = _slice(body, result, scope, whole=len(path) > 1) or [
        ast.ImportFrom(each.module, [ast.alias(path[-1])], each.level)
        for each in body
        if isinstance(each, ast.ImportFrom)
        and each.names[0].name == "*"
        and hasattr(sys.modules.get(each.module or ""), path[-1])
    ]
    return Definition([*statements, _assigned(result)], source, file) if statements else None


def spellings(scope: dict[str, Any]) -> dict[float, Definition]:
    """The floats that a module's source spells out anywhere, such as `math.sqrt(2) / 3`."""
    source, file, body = _source(scope)
    found = {}
    for node in ast.walk(ast.Module(body, [])):
        if isinstance(node, ast.BinOp | ast.Call | ast.UnaryOp) and _is_formula(node, scope):
            spelling = Definition([_assigned(node)], source, file)
            with suppress(Exception):
                if isinstance(value := spelling.run(scope, False, str.strip), float):
                    found[float(value)] = spelling
    return found


def _is_formula(node: ast.AST, scope: dict[str, Any]) -> bool:
    """Whether it is made of numbers, operators and elementary functions alone."""
    match node:
        case ast.BinOp(left, _, right):
            return _is_formula(left, scope) and _is_formula(right, scope)
        case ast.UnaryOp(_, operand):
            return _is_formula(operand, scope)
        case ast.Call(function, args, []):
            return all(_is_formula(each, scope) for each in (function, *args))
        case ast.Attribute(ast.Name(name), attribute) if isinstance(scope.get(name), ModuleType):
            value = vars(scope[name]).get(attribute)
        case ast.Name(name):
            value = scope.get(name)
        case _:
            value = getattr(node, "value", None)
    return isinstance(value, int | float | np.ufunc) or getattr(value, "__self__", None) is math


def _source(scope: dict[str, Any]) -> tuple[str, str, list[ast.stmt]]:
    """A module's text, its file and its statements. A notebook has all the cells that were run."""
    file = scope.get("__file__") or "<cell>"
    cells = scope.get("_ih") if "get_ipython" in scope else None
    source, body = _parsed(tuple(cells) if cells else (source_of(file),))
    return source, file, body


def _assigned(value: ast.expr) -> ast.stmt:
    return ast.fix_missing_locations(ast.Assign([ast.Name(_RESULT, ast.Store())], value))


@lru_cache(maxsize=64)
def _parsed(cells: tuple[str, ...]) -> tuple[str, list[ast.stmt]]:
    valid = []
    for cell in cells:
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(cell)
            valid.append(cell)
        except (SyntaxError, ValueError):
            continue
    source = "\n".join(valid)
    with warnings.catch_warnings(action="ignore"):
        return source, ast.parse(source).body


def _slice(
    body: list[ast.stmt], wanted: ast.AST, scope: dict[str, Any], whole: bool
) -> list[ast.stmt]:
    """The statements that bind or change what is wanted, and all else that those change.

    If `whole`, also those that bind what they read, as the body of a class needs.
    """
    candidates = [
        (each, changed)
        for each in body
        if not isinstance(each, _DEFINITIONS)
        and not (isinstance(each, ast.If) and "__main__" in ast.dump(each.test))
        and (changed := _bound(each) | set(_mutated(each, scope)))
    ]
    names, before = _read(wanted), set[str]()
    while names != before:
        before = set(names)
        for each, changed in candidates:
            if changed & names:
                names |= changed | (_read(each) if whole else set())
    return [each for each, changed in candidates if changed & names]


def _read(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _bound(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Store) else set()
    if isinstance(node, ast.ImportFrom):
        return {alias.asname or alias.name for alias in node.names}
    if isinstance(node, (*_DEFINITIONS, ast.Lambda, ast.comprehension)):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in _bound(child)}


def _mutated(statement: ast.stmt, scope: dict[str, Any]) -> Iterator[str]:
    """The names of objects that are stored into, or whose method is called for its effect."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            roots = [call.func, *call.args[:1]]
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            roots = [node]  # type: ignore[list-item]
        else:
            continue
        for root in roots:
            while isinstance(root, ast.Attribute | ast.Subscript):
                root = root.value
            value = scope.get(root.id) if isinstance(root, ast.Name) else None
            if not (callable(value) or isinstance(value, ModuleType | int | float | str | None)):
                yield root.id  # type: ignore[attr-defined]


def numbers_in(value: Any, enters: Callable[[Any], bool]) -> list[Any]:
    """Its numbers in order. An array of integers gives them too."""
    found: list[Any] = []
    whole = isinstance(value, np.ndarray) and value.dtype.kind in "iu"
    mapped(value.tolist() if whole else value, lambda x: found.append(x) or x, enters)  # type: ignore[func-returns-value]
    return found
