"""A formula written once, in SymPy, that gives proofs, exact numbers and typeset mathematics."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy
from flint import arb

from theory.numbers import Number, Scalar, enclosed, exact, exp, log, power, total

_OPERATIONS: dict[Any, Callable[..., Scalar]] = {
    sympy.Add: total,
    sympy.Mul: lambda *factors: math.prod(factors),
    sympy.Pow: power,
    sympy.exp: exp,
    sympy.log: log,
    sympy.Min: min,
    sympy.Max: max,
    sympy.ceiling: math.ceil,
    sympy.floor: math.floor,
    type(sympy.E): lambda: exp(1),
    type(sympy.pi): lambda: enclosed(arb.pi),
}
_TYPESET_NAMES = {"lam": r"\lambda", "eps": r"\varepsilon"}


@dataclass(frozen=True)
class Formula:
    """Call it with a number for each symbol, by name, for its exact value."""

    expression: Any

    def __post_init__(self) -> None:
        object.__setattr__(self, "expression", sympy.sympify(self.expression, strict=True))

    def __call__(self, **numbers: Scalar) -> Number:
        return _evaluate(self.expression, numbers)

    def at(self, **expressions: Any) -> Any:
        """The expression with symbols replaced, by name and all at once."""
        symbols = self.expression.free_symbols
        replaced = {each: expressions[each.name] for each in symbols if each.name in expressions}
        return self.expression.subs(replaced, simultaneous=True)

    @property
    def latex(self) -> str:
        symbols = self.expression.free_symbols
        names = {s: _TYPESET_NAMES[s.name] for s in symbols if s.name in _TYPESET_NAMES}
        tidy = sympy.powsimp(self.expression).replace(_has_several_roots, _under_one_root)
        return str(sympy.latex(tidy, symbol_names=names, ln_notation=True))


def _has_several_roots(term: Any) -> bool:
    return bool(term.is_Mul and sum(x.is_Pow and x.exp == sympy.S.Half for x in term.args) > 1)


def _under_one_root(term: Any) -> Any:
    """√(T ln T / 2) as it was written, where SymPy has √2 √T √(ln T) / 2."""
    sign = -1 if term.could_extract_minus_sign() else 1
    square = sympy.UnevaluatedExpr(sympy.powsimp(term**2))
    return sign * sympy.Pow(square, sympy.S.Half, evaluate=False)


def _evaluate(expression: Any, numbers: dict[str, Scalar]) -> Number:
    if expression.is_Symbol:
        return exact(numbers[expression.name])
    if expression.is_Rational:
        return Fraction(int(expression.p), int(expression.q))
    operands = (_evaluate(operand, numbers) for operand in expression.args)
    return exact(_OPERATIONS[expression.func](*operands))
