"""A function's code, compiled again so that its own arithmetic passes through hooks.

Overloaded operators never see `1 / 3`, `len(a) / len(b)` or `math.log(7)`. So each of these becomes
a call of a function of `hooks`, a module that the new code holds as a constant:

    0.1        hooks.literal("0.1")
    a / b      hooks.operand(a) / hooks.operand(b), and the same for **
    x, x.y     hooks.loaded(x), hooks.loaded(x.y), and the same for x[i]
    f(x)       hooks.callee(f)(x)
    except:    except: hooks.caught()

Lines, names and closures stay as they were.
"""

from __future__ import annotations

import ast
import linecache
import warnings
from collections.abc import Iterator
from copy import deepcopy
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

_HOOKS = "\0hooks"  # holds the object's place among the constants
_ARITHMETIC = (
    ast.BinOp, ast.UnaryOp, ast.Call, ast.Constant, ast.Name, ast.Attribute,
    ast.operator, ast.unaryop, ast.Load,
)  # fmt: skip


class Expression(NamedTuple):
    """Arithmetic that ran before the trace, as in `THIRD = 1 / 3` or a default argument."""

    plain: CodeType
    exact: CodeType


class Rewritten(NamedTuple):
    code: CodeType
    expressions: list[Expression]  # of the whole file


def rewritten(code: CodeType, hooks: object) -> Rewritten | None:
    """None if there is no source, or if it no longer compiles to this very code."""
    linecache.checkcache(code.co_filename)
    source = "".join(linecache.getlines(code.co_filename))
    for by_statement in (False, True):  # a notebook compiles each statement by itself
        twins, expressions = _compile_file(source, code.co_filename, hooks, by_statement)
        if code in twins:
            return Rewritten(twins[code], expressions)
        if any("@pytest_ar" in each.co_names for each in nested(code)):  # it changed the asserts
            alike = [new for old, new in twins.items() if _signature(old) == _signature(code)]
            if len(alike) == 1:
                return Rewritten(alike[0], expressions)
    return None


def nested(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of each function and class in it."""
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from nested(each)


def _signature(code: CodeType) -> tuple[object, ...]:
    return code.co_qualname, code.co_firstlineno, code.co_argcount, code.co_freevars


@lru_cache(maxsize=64)
def _compile_file(
    source: str, file: str, hooks: object, by_statement: bool
) -> tuple[dict[CodeType, CodeType], list[Expression]]:
    rewriter = _Rewriter(source)

    def both(tree: Any, mode: str) -> tuple[CodeType, CodeType]:
        plain = compile(tree, file, mode, dont_inherit=True)
        changed = ast.fix_missing_locations(rewriter.visit(deepcopy(tree)))
        return plain, _with_hooks(compile(changed, file, mode, dont_inherit=True), hooks)

    twins: dict[CodeType, CodeType] = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # they were given when it was first compiled
            module = ast.parse(source)
            units = [ast.Module([each], []) for each in module.body] if by_statement else [module]
            for unit in units:
                pairs = list(zip(*map(nested, both(unit, "exec")), strict=True))
                if all(old.co_qualname == new.co_qualname for old, new in pairs):
                    twins.update(pairs)
            found = (both(ast.Expression(each), "eval") for each in _early_arithmetic(module))
            return twins, [Expression(*each) for each in found]
    except (SyntaxError, ValueError):
        return {}, []


def _with_hooks(code: CodeType, hooks: object) -> CodeType:
    def replaced(each: Any) -> Any:
        if isinstance(each, CodeType):
            return _with_hooks(each, hooks)
        return hooks if isinstance(each, str) and each == _HOOKS else each

    return code.replace(co_consts=tuple(map(replaced, code.co_consts)))


def _early_arithmetic(node: ast.AST) -> Iterator[ast.expr]:
    """Each expression outside the bodies of functions that may be plain arithmetic."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        node = node.args
    for child in ast.iter_child_nodes(node):
        yield from _early_arithmetic(child)
    computes = isinstance(node, ast.BinOp | ast.UnaryOp | ast.Call)
    literal = isinstance(node, ast.Constant) and isinstance(node.value, float)
    if (computes or literal) and all(isinstance(each, _ARITHMETIC) for each in ast.walk(node)):
        assert isinstance(node, ast.expr)
        yield node


def _hook(name: str, place: ast.AST, *args: ast.expr) -> Any:
    method = ast.Attribute(ast.Constant(_HOOKS), name, ast.Load())
    return ast.copy_location(ast.Call(method, list(args), []), place)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, source: str) -> None:
        self.lines = source.encode().split(b"\n")

    def visit_Constant(self, node: ast.Constant) -> Any:
        if not isinstance(node.value, float):
            return node
        text = self.lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode()
        try:
            located = float(text) == node.value
        except ValueError:  # before Python 3.12, columns inside an f-string can be off
            located = False
        return _hook("literal", node, ast.Constant(text if located else repr(node.value)))

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        if not isinstance(node.op, ast.Div | ast.Pow):
            return self.generic_visit(node)
        node.left, node.right = self._as("operand", node.left), self._as("operand", node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        if not isinstance(node.op, ast.Div | ast.Pow):
            return self.generic_visit(node)
        node.target, node.value = self.visit(node.target), self._as("operand", node.value)
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        node.func = self._as("callee", node.func)
        node.args, node.keywords = (
            list(map(self.visit, each)) for each in (node.args, node.keywords)
        )
        return node

    def visit_Name(self, node: ast.Name | ast.Attribute | ast.Subscript) -> Any:
        return self._as("loaded", node) if isinstance(node.ctx, ast.Load) else self._inside(node)

    visit_Attribute = visit_Subscript = visit_Name

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> Any:
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(_hook("caught", node)), node))
        return node

    def visit_match_case(self, node: ast.match_case) -> Any:
        node.guard = node.guard and self.visit(node.guard)  # the pattern must stay as it is
        node.body = list(map(self.visit, node.body))
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        node.value = node.value and self.visit(node.value)
        return node

    def _as(self, hook: str, node: ast.expr) -> Any:
        return _hook(hook, node, self._inside(node))

    def _inside(self, node: ast.expr) -> Any:
        """The node with its parts rewritten, but with no hook for loading the whole."""
        if isinstance(node, ast.Subscript):
            node.slice = self.visit(node.slice)
        if isinstance(node, ast.Attribute | ast.Subscript):
            node.value = self._inside(node.value)
            return node
        return node if isinstance(node, ast.Name) else self.visit(node)
