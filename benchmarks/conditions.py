"""Reads a term or a condition from a Python expression, without running it."""

import ast
import operator
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import Any

from theory import proving

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.Not: operator.invert,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: proving.equal,
    ast.NotEq: lambda a, b: ~proving.equal(a, b),
    ast.And: proving.all_of,
    ast.Or: proving.any_of,
}
_RENAMED = {"min": "minimum", "max": "maximum", "abs": "absolute"}


def parse(text: str, integers: tuple[str, ...] = ()) -> Any:
    """A decimal is read as typed. Each name but `pi` is a real variable, unless it is listed."""

    def read(node: ast.AST) -> Any:
        match node:
            case ast.Constant(value):
                return proving.term(Fraction(str(value)))
            case ast.Name("pi"):
                return proving.PI
            case ast.Name(name):
                return proving.integer(name) if name in integers else proving.real(name)
            case ast.UnaryOp(op, operand):
                return _OPERATORS[type(op)](read(operand))
            case ast.BinOp(left, op, right):
                return _OPERATORS[type(op)](read(left), read(right))
            case ast.BoolOp(op, values):
                return _OPERATORS[type(op)](*map(read, values))
            case ast.IfExp(test, then, otherwise):
                return proving.if_else(read(test), read(then), read(otherwise))
            case ast.Compare(left, ops, others):
                pairs = zip(ops, pairwise(map(read, [left, *others])), strict=True)
                return proving.all_of(*(_OPERATORS[type(op)](*pair) for op, pair in pairs))
            case ast.Call(ast.Name(name), args):
                return getattr(proving, _RENAMED.get(name, name))(*map(read, args))
        raise ValueError(f"{ast.unparse(node)} is not a term or a condition")

    return read(ast.parse(text.strip(), mode="eval").body)
