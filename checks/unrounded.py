"""A user's claim with its rounding taken out, to tell a counterexample from a rounding error.

Her file is run a second time with float literals read as typed, with `/` and `**` kept exact, and
with exact functions in place of those of `math`.
"""

import ast
import builtins
import contextlib
import io
import math
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from flint import arb

from checks.catalogue import claims_in
from checks.declaration import Claim
from checks.encoding import fields, is_record
from checks.watching import Watcher, call, hooks
from theory import numbers
from theory.tracing.functions import BY_NAME
from theory.tracing.tape import active

_EXACT = (int, Fraction, numbers.Real)
_CLOSE = 1e-9

# The first comparison of a twin that floats decided narrowly, since this was last cleared.
close_calls: list[tuple[Any, Any]] = []


def unrounded(claim: Claim) -> Claim | None:
    """The claim's exact twin, if its file can be run that way."""
    return _twins(
        claim.file, claim.namespace.get("__name__", ""), claim.namespace.get("__package__")
    ).get(claim.id)


def exactly(value: Any) -> Any:
    """A case with each finite float replaced by the fraction that it equals."""
    if isinstance(value, float | np.floating | Decimal):
        return Fraction(*value.as_integer_ratio()) if math.isfinite(value) else value
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        return np.array(exactly(value.tolist()), dtype=object)
    if type(value) in (list, tuple, set, frozenset):
        return type(value)(map(exactly, value))
    if isinstance(value, dict):
        return {key: exactly(each) for key, each in value.items()}
    if is_record(type(value)):
        return type(value)(**exactly(fields(value)))
    return value


def _note_close_call(site: int, left: Any, right: Any) -> None:
    sides = left, right
    if close_calls or not any(map(_is_float, sides)):
        return
    with contextlib.suppress(ArithmeticError, TypeError, ValueError), np.errstate(all="ignore"):
        a, b = np.asarray(left, float), np.asarray(right, float)
        scale = np.where((a == 0) | (b == 0), 1, abs(b))
        if (abs(a - b) < _CLOSE * scale).any():
            close_calls.append(sides)


def _is_float(value: Any) -> bool:
    is_array = isinstance(value, np.ndarray | np.generic)
    return value.dtype.kind == "f" if is_array else isinstance(value, float)


class _Rewriter(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if isinstance(node.value, float) and math.isfinite(node.value):
            return call("_exact_literal", ast.Constant(repr(node.value)))
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        name = f"_exact_{type(node.op).__name__}"
        return call(name, node.left, node.right) if name in _OPERATIONS else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        if (name := f"_exact_{type(node.op).__name__}") not in _OPERATIONS:
            return node
        current = ast.parse(ast.unparse(node.target), mode="eval").body
        return ast.Assign([node.target], call(name, current, node.value))

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.pattern:
        return node  # a pattern must stay a literal


def _divide(left: Any, right: Any) -> Any:
    return (
        Fraction(left, right) if isinstance(left, int) and isinstance(right, int) else left / right
    )


def _power(base: Any, exponent: Any) -> Any:
    if not (isinstance(base, _EXACT) and isinstance(exponent, _EXACT)):
        return operator.pow(base, exponent)
    if isinstance(exponent, numbers.Real) or exponent.denominator != 1:
        return numbers.power(base, exponent)
    return (Fraction(base) if isinstance(base, int) and exponent < 0 else base) ** int(exponent)


def _log(x: Any, base: Any = None) -> Any:
    return numbers.log(x) if base is None else numbers.log(x) / numbers.log(base)


_OPERATIONS = {"_exact_literal": Fraction, "_exact_Div": _divide, "_exact_Pow": _power}
_MATH = ModuleType("math")
vars(_MATH).update(
    vars(math) | {name: partial(numbers.special, name) for name in numbers.SPECIAL},
    e=numbers.exp(1),
    exp=numbers.exp,
    expm1=lambda x: numbers.exp(x) - 1,
    fabs=abs,
    fsum=sum,
    hypot=lambda *xs: numbers.sqrt(sum(x * x for x in xs)),
    log=_log,
    log1p=lambda x: _log(1 + x),
    log2=lambda x: _log(x, 2),
    log10=lambda x: _log(x, 10),
    pi=numbers.enclosed(arb.pi),
    pow=_power,
    sqrt=numbers.sqrt,
)


def _or_traced(name: str, plain: Callable[..., Any]) -> Callable[..., Any]:
    """A claim may trace a function of its own file, and then the tracer's stand-in must answer."""
    return lambda *args, **options: (plain if active.tape is active.idle else BY_NAME[name])(
        *args, **options
    )


vars(_MATH).update({name: _or_traced(name, getattr(_MATH, name)) for name in BY_NAME})


def _import(name: str, *args: Any, **kwargs: Any) -> ModuleType:
    return _MATH if name == "math" else __import__(name, *args, **kwargs)


@cache
def _twins(file: Path, name: str, package: str | None) -> dict[str, Claim]:
    if name == "__main__":  # running a script again would start its work again
        return {}
    module = ModuleType(name)
    replaced = {"__import__": _import, **_OPERATIONS, **hooks(_note_close_call)}
    vars(module).update(
        __file__=str(file), __package__=package, __builtins__=vars(builtins) | replaced
    )
    try:
        tree = Watcher().visit(_Rewriter().visit(ast.parse(file.read_bytes())))
        tree = ast.fix_missing_locations(tree)
        with contextlib.redirect_stdout(io.StringIO()):
            exec(compile(tree, file, "exec"), vars(module))
        return claims_in([module])
    except Exception:  # the file needs real floats
        return {}
