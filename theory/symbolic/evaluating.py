"""`eval`, with its text followed like any other code of the user's."""

import ast
import builtins
import linecache
import zlib
from collections import ChainMap
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import CodeType
from typing import Any

from theory.symbolic.rewriting import nested
from theory.symbolic.runs import current, users_frame
from theory.symbolic.sourceless import namesake, translated

_translated = lru_cache(maxsize=1024)(translated)


def evaluated(
    source: str | CodeType,
    globals: dict[str, Any] | None = None,
    locals: Mapping[str, Any] | None = None,
) -> Any:
    if globals is None:
        frame = users_frame()
        globals, locals = frame.f_globals, frame.f_locals if locals is None else locals
    is_code = isinstance(source, CodeType)
    used = _names(source)
    if "__name__" in globals:  # a module's, and not a table made for this call
        for name in used:
            current.executor.project.follow_name(globals, name)
    known = ChainMap(dict(locals or {}), globals, vars(builtins))
    values = {name: known[name] for name in used if name in known}
    if is_code:
        names = {name: namesake(value) for name, value in values.items()}
        return eval(_translated(source), names)
    return current.executor.callee(_function(source, tuple(values)))(**values)


@lru_cache(maxsize=1024)
def _names(source: str | CodeType) -> list[str]:
    if isinstance(source, CodeType):
        return sorted({name for code in nested(source) for name in code.co_names})
    tree = ast.parse(source.strip(), mode="eval")
    return sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)})


@lru_cache(maxsize=1024)
def _function(expression: str, names: tuple[str, ...]) -> Callable[..., Any]:
    text = f"def expression({', '.join(names)}): return ({expression.strip()}\n)\n"
    file = f"<eval {zlib.crc32(text.encode()):x}>"
    linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
    scope: dict[str, Any] = {}
    exec(compile(text, file, "exec", dont_inherit=True), scope)
    return scope["expression"]  # type: ignore[no-any-return]
