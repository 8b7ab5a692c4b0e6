"""What the prover adds to a function's source, before the executor's own rewriting.

    for x in xs: ...         <loop> = loop(site, xs, invariants, conclusion)
                             if <loop>.cut: ...                  store the unknown values
                             for x in <loop>.items: ...
    [f(x) for x in xs]       finish([f(x) for x in source(xs, the same as a function)])
    a is b, a[i] = x         guarded, as are `except`, class patterns and `__class__`

A call of a string stands for the function of that name in `ProvingExecutor.own`. Each function
that is added has the parameter `ADDED`, and holds only copies.
"""

from __future__ import annotations

import ast
import zlib
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from theory.symbolic.rewriting import ADDED

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_SUSPENDING = (ast.Yield, ast.YieldFrom, ast.Await)
_ONLY_SHOWN = ("print", "note", "event")  # their arguments are only shown
_LABELLED = ("at_most", "at_least", "less_than", "equal")


def prepared(tree: ast.Module) -> ast.Module:
    found: ast.Module = _Preparing(zlib.crc32(ast.dump(tree).encode())).visit(tree)
    return ast.fix_missing_locations(found)


def _own(name: str, place: ast.AST, *args: Any) -> Any:
    operands = [x if isinstance(x, ast.expr) else ast.Constant(x) for x in args]
    return ast.copy_location(ast.Call(ast.Constant(name), operands, []), place)


def _function(body: ast.expr) -> ast.expr:
    """Of one optional argument, under the name `ADDED`."""
    arguments = ast.arguments([], [ast.arg(ADDED)], None, [], [], None, [ast.Constant(None)])
    return ast.copy_location(ast.Lambda(arguments, deepcopy(body)), body)


def _load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _called(node: ast.AST) -> str | None:
    """The name of the function that a statement or an expression calls."""
    node = node.value if isinstance(node, ast.Expr) else node
    if not isinstance(node, ast.Call):
        return None
    return getattr(node.func, "id", None) or getattr(node.func, "attr", None)


def _has(nodes: Any, kinds: Any) -> bool:
    return any(isinstance(each, kinds) for node in nodes for each in ast.walk(node))


def _names(node: ast.AST) -> Iterator[ast.Name]:
    """Those of the node's own scope, and the ones that inner scopes read, in order of use."""
    if isinstance(node, ast.Name):
        yield node
    elif isinstance(node, (*_SCOPES, *_COMPREHENSIONS)):
        inner = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
        yield from (each for each in inner if isinstance(each.ctx, ast.Load))
    elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        yield from (_load(node.target.id), *_names(node.value), node.target)
    else:
        children = list(ast.iter_child_nodes(node))
        for child in children[::-1] if isinstance(node, ast.Assign) else children:
            yield from _names(child)


class _Preparing(ast.NodeTransformer):
    def __init__(self, module: int) -> None:
        self.module = module
        self.function: ast.FunctionDef | None = None

    def visit_FunctionDef(self, node: Any) -> Any:
        outer = self.function
        self.function = deepcopy(node) if isinstance(node, ast.FunctionDef) else None
        self.generic_visit(node)
        self.function = outer
        return node

    visit_ClassDef = visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ListComp(self, node: ast.ListComp | ast.GeneratorExp) -> Any:
        self.generic_visit(node)
        if node.generators[1:] or _has([node], (ast.NamedExpr, *_SUSPENDING)):
            return node
        first, lazy = node.generators[0], isinstance(node, ast.GeneratorExp)
        items, first.iter = first.iter, _load(ADDED)
        first.iter = _own("source", node, items, _function(node), lazy)
        return _own("finish", node, node)

    visit_GeneratorExp = visit_ListComp

    def visit_For(self, node: ast.For | ast.While) -> Any:
        original = deepcopy(node)
        self.generic_visit(node)
        stated = [each.value for each in node.body if _called(each) == "invariant"]  # type: ignore[attr-defined]
        function = self.function
        if (
            not function
            or _has([node], (*_SUSPENDING, ast.Import, ast.ImportFrom))
            or _has([function], ast.Global)
        ):
            return node
        if isinstance(node, ast.While) and not stated:
            return node
        name = f"<loop {node.lineno}:{node.col_offset}>"
        parts = [original.target if isinstance(original, ast.For) else original.test]
        names = [each for part in (*parts, *original.body) for each in _names(part)]
        assigned = tuple(dict.fromkeys(x.id for x in names if not isinstance(x.ctx, ast.Load)))
        site = (
            (self.module, name),
            assigned,
            _temporary(names, original, function),
            tuple(dict.fromkeys(each.id for each in names)),
        )
        thunks = [
            [_function(each) for call in stated for each in call.args if not _is_starred(each)],
            [_function(self.visit(each)) for each in _conclusion(original, function)],
        ]
        items: Any = ...
        if isinstance(node, ast.For):
            items, node.iter = node.iter, ast.Attribute(_load(name), "items", ast.Load())
            if not (node.orelse or _has(node.body, ast.NamedExpr)) and all(
                _called(each) in ("by", "assume") for each in node.body
            ):
                items = self._for_all(node, items)
        else:
            again = ast.Call(ast.Attribute(_load(name), "again", ast.Load()), [], [])
            node.test = ast.BoolOp(ast.And(), [again, node.test])
        begin = _own("loop", node, site, items, *(ast.List(each, ast.Load()) for each in thunks))
        lines = [ast.Assign([ast.Name(name, ast.Store())], begin), _forgetting(name, assigned)]
        for each in (part for line in lines[1:] for part in ast.walk(line)):
            ast.copy_location(each, node)
        return [*(ast.copy_location(line, node) for line in lines), node]

    visit_While = visit_For

    def _for_all(self, node: ast.For, items: ast.expr) -> Any:
        """A loop that only uses lemmas and assumptions says something of every entry."""
        calls = ast.Tuple([each.value for each in node.body], ast.Load())  # type: ignore[attr-defined]
        loop = ast.comprehension(node.target, _load(ADDED), [], 0)
        whole = ast.copy_location(ast.ListComp(_own("ignore", node, calls), [loop]), node)
        return _own("for all", node, items, _function(whole))

    def visit_Compare(self, node: ast.Compare) -> Any:
        self.generic_visit(node)
        sides = [node.left, *node.comparators]
        for i, op in enumerate(node.ops):
            pair = sides[i : i + 2]
            if isinstance(op, ast.Is | ast.IsNot) and not any(map(_is_singleton, pair)):
                sides[i : i + 2] = (_own("exposed", node, each) for each in pair)
        node.left, *node.comparators = sides
        return node

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        self.generic_visit(node)
        if node.attr == "__class__":
            node.value = _own("exposed", node, node.value)
        elif node.attr == "dtype":
            node.value = _own("stored into", node, node.value)
        elif not isinstance(node.ctx, ast.Load):
            node.value = _own("given an attribute", node, node.value)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Store):
            node.value = _own("stored into", node, node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        self.generic_visit(node)
        if isinstance(node.target, ast.Name):
            guard = ast.Expr(_own("stored into", node, _load(node.target.id)))
            return [ast.copy_location(guard, node), node]
        return node

    def visit_Match(self, node: ast.Match) -> Any:
        self.generic_visit(node)
        if _has([each.pattern for each in node.cases], (ast.MatchClass, ast.MatchSequence)):
            node.subject = _own("matched", node, node.subject)
        return node

    def visit_match_case(self, node: ast.match_case) -> Any:
        pattern, node.pattern = node.pattern, ast.MatchAs()
        self.generic_visit(node)
        node.pattern = pattern
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> Any:
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(_own("handled", node)), node))
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        self.generic_visit(node)
        owner = getattr(node.func, "value", node.func)
        name = _called(node) if isinstance(owner, ast.Name) else None  # it is evaluated twice
        first = 0 if name in _ONLY_SHOWN else 2 if name in _LABELLED else len(node.args)
        for text in node.args[first:]:
            for part in text.values if isinstance(text, ast.JoinedStr) else ():
                if isinstance(part, ast.FormattedValue):
                    part.value = _own("shown", node, deepcopy(node.func), part.value)
        return node


def _is_singleton(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and (node.value is None or type(node.value) is bool)


def _is_starred(node: ast.expr) -> bool:
    return isinstance(node, ast.Starred) or _has([node], ast.NamedExpr)


def _is_at(node: ast.AST, other: ast.stmt) -> bool:
    here = getattr(node, "lineno", None), getattr(node, "col_offset", None)
    return type(node) is type(other) and here == (other.lineno, other.col_offset)


def _temporary(names: list[ast.Name], loop: Any, function: ast.FunctionDef) -> tuple[str, ...]:
    """A guess at the variables that no later pass or line reads. They are unbound after a pass."""
    first = {each.id: each for each in reversed(names)}
    needed = {
        each.id for line in loop.body if _called(line) == "invariant" for each in _names(line)
    }
    inside = {
        (each.lineno, each.col_offset) for each in ast.walk(loop) if isinstance(each, ast.Name)
    }
    inside -= {
        (x.lineno, x.col_offset)
        for line in loop.orelse
        for x in ast.walk(line)
        if isinstance(x, ast.Name)
    }
    needed |= {
        each.id
        for each in ast.walk(function)
        if isinstance(each, ast.Name)
        and isinstance(each.ctx, ast.Load)
        and each.lineno >= loop.lineno
        and (each.lineno, each.col_offset) not in inside
    }
    return tuple(
        name
        for name, each in first.items()
        if isinstance(each.ctx, ast.Store) and name not in needed
    )


def _conclusion(loop: ast.stmt, function: ast.FunctionDef) -> list[ast.expr]:
    """What the function goes on to return or assert, if only assignments lie between."""
    at = next((i for i, each in enumerate(function.body) if _is_at(each, loop)), None)
    steps: list[ast.expr] = []
    for line in [] if at is None else deepcopy(function.body[at + 1 :]):
        if _has([line], (ast.NamedExpr, *_SUSPENDING)):
            break
        match line:
            case ast.Assign([ast.Name() as target], value):
                steps.append(ast.copy_location(ast.NamedExpr(target, value), line))
            case ast.Return(ast.expr() as value) | ast.Assert(value):
                whole = ast.Subscript(
                    ast.Tuple([*steps, value], ast.Load()), ast.Constant(-1), ast.Load()
                )
                return [ast.copy_location(whole, line)]
            case _:
                break
    return []


def _forgetting(loop: str, assigned: tuple[str, ...]) -> ast.stmt:
    lines = [
        f"    if LOOP.replaces({name!r}):\n"
        f"        {name} = LOOP.value({name!r})\n"
        f"        if LOOP.drops({name!r}): del {name}\n"
        for name in assigned
    ]
    (found,) = ast.parse(f"if LOOP.cut:\n{''.join(lines)}    LOOP.resume()").body
    for each in ast.walk(found):
        if isinstance(each, ast.Attribute):
            each.value = _load(loop)
    return found
