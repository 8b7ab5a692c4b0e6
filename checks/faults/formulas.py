"""Faults made from the formulas of the bounds: each term dropped, and each constant tightened.

They are made from the source text, where SymPy has not yet merged constants, and so a fault in one
formula also reaches those that are built from it.
"""

from __future__ import annotations

import ast
import copy
import importlib
import pkgutil
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from sympy import Rational, sympify

import theory.bounds
from checks.faults.fault import Fault
from checks.faults.suspects import claims_that_reach

# A bound is tightened by making it smaller, except for these, which promise more as they grow.
_LOWER_BOUNDS = {"BALL_SHARE", "ONLINE_RATE"}
_FACTORS = ("Rational(9, 10)", "Rational(10, 9)")
# The point at which it is seen whether a change tightens. Other symbols are 3.
_SAMPLE: dict[str, Any] = {"T": 100, "v_i": 4, "s_i": 5, "x": 2}
_SAMPLE |= dict.fromkeys(("alpha", "beta", "delta", "eps", "r", "theta", "zeta"), Rational(1, 5))


class _Change(NamedTuple):
    kind: str
    old: ast.expr
    new: ast.expr


@cache
def formula_faults() -> list[Fault]:
    names = (each.name for each in pkgutil.iter_modules(theory.bounds.__path__, "theory.bounds."))
    statements = [each for name in names for each in _statements(importlib.import_module(name))]
    faults: list[Fault] = []
    for module, name, text in statements:
        affected = {name}
        for _ in statements:  # enough passes for any chain of definitions
            affected |= {other for _, other, source in statements if affected & _names(source)}
        faults += _faults(module, name, text, claims_that_reach(affected, name))
    return faults


def _statements(module: ModuleType) -> Iterator[tuple[ModuleType, str, str]]:
    """Each assignment of a module, with the name that it defines and its text."""
    source = Path(str(module.__file__)).read_text(encoding="utf-8")
    for node in ast.parse(source).body:
        match node:
            case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)):
                yield module, name, str(ast.get_source_segment(source, node))


@cache
def _names(text: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)}


def _faults(module: ModuleType, name: str, text: str, suspects: tuple[str, ...]) -> Iterator[Fault]:
    statement, number = ast.parse(text), 0
    for formula in _formulas(statement):
        sound = _value(formula, module)
        seen = {sound}
        for kind, old, new in _changes(formula):
            changed = _replaced(formula, old, new)
            expression = _value(changed, module)
            growth = _at_sample(expression) - _at_sample(sound)
            tighter = growth.is_positive if name in _LOWER_BOUNDS else growth.is_negative
            if expression in seen or not growth.is_real or (kind == "constant" and not tighter):
                continue
            seen.add(expression)
            number += 1
            shown = ast.unparse(changed).replace(".expression", "").replace(" ** ", "^")
            for factor in _FACTORS:
                shown = shown.replace(factor, factor.removeprefix("Rational").replace(", ", "/"))
            yield Fault(
                f"formula.{name.strip('_').lower().replace('_', '-')}.{number}",
                f"{name} with a {kind} {'tightened' if kind == 'constant' else 'dropped'}: {shown}",
                module.__name__,
                old=f"\n{text}",
                new=f"\nfrom sympy import Rational\n{ast.unparse(_replaced(statement, old, new))}",
                suspects=suspects,
                generated=True,
            )


def _formulas(statement: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(statement):
        match node:
            case ast.Call(func=ast.Name("Formula"), args=[expression]):
                yield expression


def _changes(node: ast.expr, whole: bool = True) -> Iterator[_Change]:
    """Those of an expression and its parts. A `whole` term has the constant 1, if no other."""
    parts: list[tuple[ast.expr, bool]] = []
    match node:
        case ast.Constant() | ast.Call(func=ast.Name("Rational" | "Integer")):
            whole = True
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            whole, parts = False, [(left, True), (right, True)]
            yield _Change("term", node, left)
            if not (isinstance(left, ast.BinOp) and isinstance(left.op, ast.Add | ast.Sub)):
                rest = right if isinstance(sign, ast.Add) else ast.UnaryOp(ast.USub(), right)
                yield _Change("term", node, rest)
        case ast.BinOp(left, operator, right):
            parts = [(left, False), (right, False)]
            if isinstance(operator, ast.Mult):
                yield _Change("factor", node, left)
                if not (isinstance(left, ast.BinOp) and isinstance(left.op, ast.Mult)):
                    yield _Change("factor", node, right)
        case ast.UnaryOp(operand=operand):
            parts = [(operand, False)]
        case ast.Call(args=arguments, keywords=named):
            parts = [(each, False) for each in arguments] + [(each.value, True) for each in named]
            yield from (_Change("factor", each.value, ast.Constant(1)) for each in named)
    for factor in _FACTORS if whole else ():
        product = ast.BinOp(ast.parse(factor, mode="eval").body, ast.Mult(), node)
        yield _Change("constant", node, product)
    for part in parts:
        yield from _changes(*part)


def _replaced(tree: Any, old: ast.expr, new: ast.expr) -> Any:
    return copy.deepcopy(tree, {id(old): new})


def _value(formula: ast.expr, module: ModuleType) -> Any:
    """Evaluates our own source text, as importing it would."""
    return sympify(eval(ast.unparse(formula), vars(module) | {"Rational": Rational}))


def _at_sample(expression: Any) -> Any:
    point = {each: sympify(_SAMPLE.get(each.name, 3)) for each in expression.free_symbols}
    return expression.xreplace(point).evalf()
