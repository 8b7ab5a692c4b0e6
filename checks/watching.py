"""Seeing the operands of the comparisons in a claim's file, without changing what they give.

A claim that returns a bool has no margin, but `a <= b` inside it still has two sides.
"""

from __future__ import annotations

import ast
import contextlib
import inspect
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from checks.declaration import Claim

Observer = Callable[[int, Any, Any], None]  # of a comparison's number and its two sides


class Watcher(ast.NodeTransformer):
    """Rewrites `a < b` as `_left(0, a) < _right(0, b)`. Both functions return their operand."""

    def __init__(self) -> None:
        self._sites = 0

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if any(isinstance(op, ast.Is | ast.IsNot | ast.In | ast.NotIn) for op in node.ops):
            return node
        first, self._sites = self._sites, self._sites + len(node.ops) + 1
        node.left = call("_watched_left", ast.Constant(first), node.left)
        node.comparators = [
            call("_watched_right", ast.Constant(site), each)
            for site, each in enumerate(node.comparators, first)
        ]
        return node


def call(name: str, *args: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(args), [])


def hooks(observe: Observer) -> dict[str, Any]:
    """The names that rewritten code needs."""
    held: dict[int, Any] = {}

    def left(site: int, value: Any) -> Any:
        held[site] = value
        return value

    def right(site: int, value: Any) -> Any:
        observe(site, held[site], value)
        held[site + 1] = value  # the left side of the next link in a chain
        return value

    return {"_watched_left": left, "_watched_right": right}


def source_of(claim: Claim) -> ast.Module:
    """The claim's file, which is empty if it cannot be read."""
    try:
        return ast.parse(claim.file.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return ast.Module([], [])


@contextlib.contextmanager
def watching(claim: Claim, observe: Observer) -> Iterator[None]:
    """Meanwhile, the functions and methods of the claim's file report their comparisons."""
    tree = source_of(claim)
    plain = _codes(tree, claim.file)
    watched = _codes(ast.fix_missing_locations(Watcher().visit(tree)), claim.file)
    rewritten = dict(zip(plain, watched, strict=True)) if len(plain) == len(watched) else {}
    named = [claim.check, *claim.namespace.values()]
    named += [each for kind in named if isinstance(kind, type) for each in vars(kind).values()]
    functions = [inspect.unwrap(each) for each in named if isinstance(each, FunctionType)]
    originals = {
        each: each.__code__
        for each in functions
        if getattr(each, "__globals__", None) is claim.namespace and each.__code__ in rewritten
    }
    claim.namespace.update(hooks(observe))
    try:
        for function, code in originals.items():
            function.__code__ = rewritten[code]
        yield
    finally:
        for function, code in originals.items():
            function.__code__ = code
        claim.namespace.update(hooks(lambda *_: None))  # closures made meanwhile may live on


def _codes(tree: ast.Module, file: Path) -> list[CodeType]:
    codes = [compile(tree, file, "exec", dont_inherit=True)]
    for code in codes:
        codes.extend(each for each in code.co_consts if isinstance(each, CodeType))
    return codes
