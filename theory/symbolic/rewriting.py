"""A function's code, compiled again from its source so that it calls `hooks`.

Overloaded operators never see `1 / 3`, `len(a) / len(b)` or `math.log(7)`. So, with the hooks held
as a constant of the new code:

                  without rounding                 in floats
    0.1           literal("0.1")
    a + b         add(a, b)
    a < b         lt(site, a, b)                   plain_lt(site, a, b)
    f(x)          callee(f)(x)                     returned(callee(f)(x))
    a.f(x)        method(a, "f")(x)                returned(callee(a.f)(x))
    a.b           attribute(a, "b")
    from m import a    ...; a = imported("m", "a")
    assert c      assert asserted(c)               the same
    for x in a:   for x in iterated(a): step()     for x in a: step()
    except:       except: caught()

Lines, names and closures stay as they were.
"""

from __future__ import annotations

import ast
import copy
import linecache
import warnings
import zlib
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any, TypeAlias

from theory.symbolic import hooks
from theory.symbolic.numbers import is_short
from theory.symbolic.sourceless import translated

Prepare: TypeAlias = Callable[[ast.Module], ast.Module] | None

ADDED = "<added>"
_HOOKS = "\0hooks"  # holds the module's place among the constants
_OPERATORS = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.Pow: "pow",
    ast.FloorDiv: "floordiv", ast.Mod: "mod", ast.MatMult: "matmul",
    ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq", ast.NotEq: "ne",
}  # fmt: skip

_COMMON_BUILTINS = ("abs", "enumerate", "len", "max", "min", "range", "sorted", "sum", "zip")

# By the id of code that was made here: that code, and the user's own.
_originals: dict[int, tuple[CodeType, CodeType]] = {}


def rewritten(code: CodeType, exact: bool, prepare: Prepare = None) -> tuple[CodeType, bool]:
    """The code with hooks, and whether it was made from its source.

    `prepare` changes the source first. A function that it adds must have the parameter `ADDED`.
    """
    code = _originals.get(id(code), (code, code))[1]
    return _rewritten(code, code.co_filename, exact, prepare)


def source_of(file: str) -> str:
    """Of a file, or of a notebook's cell. Empty if there is none."""
    linecache.checkcache(file)
    return "".join(linecache.getlines(file))


def compiled(statements: list[ast.stmt], source: str, file: str) -> CodeType:
    """Statements of a source, as code that runs without rounding. It uses them up."""
    return _compile(_Exact(source, file).visit(ast.Module(statements, [])), file)


def nested(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of each function and class in it."""
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from nested(each)


@lru_cache(maxsize=4096)
def _rewritten(code: CodeType, file: str, exact: bool, prepare: Prepare) -> tuple[CodeType, bool]:
    twins = _twins(source_of(file), file, exact, prepare)
    found = twins.get(code)
    # Pytest changes the asserts, and a notebook compiles each statement by itself.
    changed = any("@pytest_ar" in each.co_names for each in nested(code))
    if found is None and (changed or not Path(file).is_file()):
        alike = [new for old, new in twins.items() if _signature(old) == _signature(code)]
        found = alike[0] if len(alike) == 1 else None
    if found is not None:
        return found, True
    found = translated(code) if exact else code
    _remember(code, found)
    return found, False


def _signature(code: CodeType) -> tuple[object, ...]:
    columns = [start for _, _, start, _ in code.co_positions() if start]
    where = min(columns, default=0) if code.co_name == "<lambda>" else 0  # a line may have several
    return code.co_qualname, code.co_firstlineno, where, code.co_argcount, code.co_freevars


@lru_cache(maxsize=256)
def _twins(source: str, file: str, exact: bool, prepare: Prepare) -> dict[CodeType, CodeType]:
    """For the code of each function in a source, the same with hooks."""
    try:
        with warnings.catch_warnings(action="ignore"):  # they were given when it was first compiled
            plain = _compile(ast.parse(source), file)
            rewriter = (_Exact if exact else _Watching)(source, file)
            tree = prepare(ast.parse(source)) if prepare else ast.parse(source)
            return _remember(plain, _compile(rewriter.visit(tree), file))
    except (SyntaxError, ValueError):
        return {}


def _remember(plain: CodeType, changed: CodeType) -> dict[CodeType, CodeType]:
    added = (each for each in nested(changed) if each.co_varnames[:1] == (ADDED,))
    copies = {id(inner) for each in added for inner in nested(each)}
    own = (each for each in nested(changed) if id(each) not in copies)
    pairs = list(zip(nested(plain), own, strict=True))
    _originals.update({id(new): (new, old) for old, new in pairs})
    return dict(pairs)


def _compile(tree: ast.Module, file: str) -> CodeType:
    tree = ast.fix_missing_locations(tree)
    return _with_hooks(compile(tree, file, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True))


def _with_hooks(code: CodeType) -> CodeType:
    def replaced(each: Any) -> Any:
        if isinstance(each, CodeType):
            return _with_hooks(each)
        return hooks if isinstance(each, str) and each == _HOOKS else each

    return code.replace(co_consts=tuple(map(replaced, code.co_consts)))


def _hook(name: str, place: ast.AST, *args: Any) -> Any:
    function = ast.Attribute(ast.Constant(_HOOKS), name, ast.Load())
    operands = [x if isinstance(x, ast.expr) else ast.Constant(x) for x in args]
    return ast.copy_location(ast.Call(function, operands, []), place)


def _statement(name: str, place: ast.AST) -> ast.stmt:
    return ast.copy_location(ast.Expr(_hook(name, place)), place)


class _Watching(ast.NodeTransformer):
    """Reports comparisons, asserts and calls, and changes no value."""

    comparing = "plain_"

    def __init__(self, source: str, file: str) -> None:
        self.lines = source.encode().split(b"\n")
        self.site = zlib.crc32(source.encode()) << 20  # the same in each process, and each mode

    def visit_Compare(self, node: ast.Compare) -> Any:
        self.generic_visit(node)
        if not _is_ordering(node):
            return node
        links, left = [], node.left
        for op, right in zip(node.ops, node.comparators, strict=True):
            self.site += 1
            links.append(_hook(self.comparing + _OPERATORS[type(op)], node, self.site, left, right))
            left = _hook("middle", node)
        return ast.copy_location(ast.BoolOp(ast.And(), links), node) if links[1:] else links[0]

    def visit_Call(self, node: ast.Call) -> Any:
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and node.func.id in _COMMON_BUILTINS:
            return self._with_key_followed(node)
        node.func = _hook("callee", node, node.func)
        return _hook("returned", node, self._with_key_followed(node))

    def _with_key_followed(self, node: ast.Call) -> ast.Call:
        for keyword in node.keywords:
            if keyword.arg == "key":
                keyword.value = _hook("callee", node, keyword.value)
        return node

    def visit_Assert(self, node: ast.Assert) -> Any:
        compares = isinstance(node.test, ast.Compare) and _is_ordering(node.test)
        self.generic_visit(node)
        node.test = _hook("asserted", node, node.test, compares)
        return node

    def visit_For(self, node: ast.For | ast.While) -> Any:
        self.generic_visit(node)
        node.body.insert(0, _statement("step", node))
        return node

    visit_While = visit_For

    def visit_comprehension(self, node: ast.comprehension) -> Any:
        self.generic_visit(node)
        node.ifs.insert(0, _hook("step", node.iter))
        return node

    def visit_match_case(self, node: ast.match_case) -> Any:
        node.guard = node.guard and self.visit(node.guard)  # the pattern must stay as it is
        node.body = self.generic_visit(ast.Module(node.body, [])).body  # type: ignore[attr-defined]
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        node.value = node.value and self.visit(node.value)
        return node

    def visit_arg(self, node: ast.arg) -> Any:
        return node


def _is_ordering(node: ast.Compare) -> bool:
    return all(type(op) in _OPERATORS for op in node.ops)


class _Exact(_Watching):
    comparing = ""

    def visit_Constant(self, node: ast.Constant) -> Any:
        if not isinstance(node.value, float):
            return node
        text = self.lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode()
        try:
            located = float(text) == node.value
        except ValueError:  # before Python 3.12, columns inside an f-string can be off
            located = False
        text = text if located else repr(node.value)
        is_printed = not is_short(node.value) and Decimal(text) == Decimal(repr(node.value))
        return _hook("long_literal" if is_printed else "literal", node, text)

    def visit_For(self, node: ast.For | ast.While) -> Any:
        super().visit_For(node)
        if isinstance(node, ast.For):
            node.iter = _hook("iterated", node.iter, node.iter)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        self.generic_visit(node)
        name = _OPERATORS.get(type(node.op))
        return _hook(name, node, node.left, node.right) if name else node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Any:
        self.generic_visit(node)
        return _hook("invert", node, node.operand) if isinstance(node.op, ast.Invert) else node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        """`a[i] += x` becomes `o = a; k = i; o[k] = iadd(o[k], x)`, so each part runs once."""
        self.generic_visit(node)
        if not (name := _OPERATORS.get(type(node.op))):
            return node
        target, lines = node.target, []
        for part in ("value", "slice"):
            if hasattr(target, part):
                lines.append(
                    ast.Assign([ast.Name(f"<{part}>", ast.Store())], getattr(target, part))
                )
                setattr(target, part, ast.Name(f"<{part}>", ast.Load()))
        held = copy.copy(target)
        held.ctx = ast.Load()
        lines.append(ast.Assign([target], _hook(f"i{name}", node, held, node.value)))
        return [ast.copy_location(line, node) for line in lines]

    def visit_Call(self, node: ast.Call) -> Any:
        if isinstance(function := node.func, ast.Attribute) and not _is_private(function):
            node.func = function.value
            self.generic_visit(node)
            node.func = _hook("method", node, node.func, function.attr)
        else:
            self.generic_visit(node)
            node.func = _hook("callee", node, node.func)
        return self._with_key_followed(node)

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        self.generic_visit(node)
        if _is_private(node) or not isinstance(node.ctx, ast.Load):
            return node
        return _hook("attribute", node, node.value, node.attr)

    def visit_FormattedValue(self, node: ast.FormattedValue) -> Any:
        self.generic_visit(node)
        if node.conversion < 0:
            node.value = _hook("printable", node, node.value)
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> Any:
        if node.module == "__future__" or node.names[0].name == "*":
            return node
        module = "." * node.level + (node.module or "")
        again = (
            ast.Assign(
                [ast.Name(each.asname or each.name, ast.Store())],
                _hook("imported", node, module, each.name),
            )
            for each in node.names
        )
        return [node, *(ast.copy_location(each, node) for each in again)]

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> Any:
        self.generic_visit(node)
        node.body.insert(0, _statement("caught", node))
        return node


def _is_private(node: ast.Attribute) -> bool:
    """The compiler changes such a name."""
    return node.attr.startswith("__") and not node.attr.endswith("__")
