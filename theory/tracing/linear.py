"""The functions of several parameters whose comparisons have linear boundaries."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import prod
from operator import mul, truediv
from typing import NoReturn

from theory import numbers
from theory.numbers import ONE, ZERO, Number, sign, simplify, total
from theory.tracing import polynomials
from theory.tracing.polynomials import UNIT, Unfollowable, trimmed

Affine = tuple[Number, ...]  # the value at 0 and the slopes, without zeros at the end


@dataclass(eq=False, slots=True)
class Linear:
    """top(ρ) / bottom(ρ) · Π bases[i]^ρᵢ. An absent bottom is the very object UNIT."""

    top: Affine
    bottom: Affine
    bases: tuple[Number, ...]

    @property
    def is_power(self) -> bool:
        """It is c · Π bases[i]^ρᵢ, as a constant is."""
        return len(self.top) <= 1 and self.bottom is UNIT

    @property
    def line(self) -> tuple[Number, ...] | None:
        if self.bottom is not UNIT or any(base is not ONE for base in self.bases):
            return None
        return self.top + (ZERO,) * (len(self.bases) + 1 - len(self.top))

    @property
    def value(self) -> Number | None:
        return line[0] if len(self.top) <= 1 and (line := self.line) else None

    def at(self, point: tuple[Number, ...]) -> Number:
        top, bottom = (total(*map(mul, p, (ONE, *point))) for p in (self.top, self.bottom))
        return prod(map(numbers.power, self.bases, point), start=top / bottom)

    def __str__(self) -> str:
        return "a function of the parameters"


def operate(name: str, f: Linear, g: Linear | None = None) -> Linear:
    level = (ONE,) * len(f.bases)
    if g is None:
        return _exp(f, numbers.exp) if name == "exp" else _log(f)
    if name in ("add", "sub"):
        other = g.top if name == "add" else tuple(-a for a in g.top)
        if f.top and other and f.bases != g.bases:
            _refuse("a sum of unlike powers")
        bases = f.bases if f.top else g.bases
        if f.bottom == g.bottom:
            return _reduced(polynomials.add(f.top, other), f.bottom, bases)
        top = polynomials.add(_times(f.top, g.bottom), _times(other, f.bottom))
        return _reduced(top, _times(f.bottom, g.bottom), bases)
    if name == "pow":
        return _power(f, g)
    if name == "truediv" and not g.top:
        raise ZeroDivisionError("division by zero")
    top, bottom = (g.top, g.bottom) if name == "mul" else (g.bottom, g.top)
    combine = mul if name == "mul" else truediv
    bases = f.bases if g.bases == level else tuple(map(combine, f.bases, g.bases))
    return _reduced(_times(f.top, top), _times(f.bottom, bottom), bases)


def factors(f: Linear, g: Linear) -> list[Affine]:
    """Affine functions whose product has the sign of f − g."""
    if f.bases == g.bases or not f.top or not g.top:
        if f.bottom == g.bottom:
            return [polynomials.subtract(f.top, g.top), f.bottom]
        gap = polynomials.subtract(_times(f.top, g.bottom), _times(g.top, f.bottom))
        return [gap, f.bottom, g.bottom]
    if not (f.is_power and g.is_power):
        _refuse("a comparison with a parameter both in an exponent and outside it")
    if sign(f.top[0]) != sign(g.top[0]):
        return [f.top]
    return [f.top, _log(operate("truediv", f, g)).top]


def _power(f: Linear, g: Linear) -> Linear:
    if g.value == -1:
        return _reduced(f.bottom, f.top, tuple(1 / base for base in f.bases))
    if g.value == 1:
        return f
    if (c := f.value) is not None and c > 0:
        return _exp(g, lambda x: numbers.power(c, x))
    if (n := g.value) is None or not f.is_power or (f.top[0] < 0 and n != int(n)):
        _refuse("this power")
    first, *bases = (simplify(numbers.power(x, n)) for x in (*f.top, *f.bases))
    return _reduced((first,), UNIT, tuple(bases))


def _exp(f: Linear, raised: Callable[[Number], Number]) -> Linear:
    first, *bases = map(raised, f.line or _refuse("an exponent that is not affine"))
    return _reduced((first,), UNIT, tuple(bases))


def _log(f: Linear) -> Linear:
    if not f.is_power:
        _refuse("the logarithm of a sum")
    if f.top[0] <= 0:
        raise ValueError("math domain error")
    return Linear(trimmed(map(numbers.log, (*f.top, *f.bases))), UNIT, (ONE,) * len(f.bases))


def _times(p: Affine, q: Affine) -> Affine:
    if len(p) > 1 and len(q) > 1:
        _refuse("a product of parameters")
    return polynomials.multiply(p, q)


def _reduced(top: Affine, bottom: Affine, bases: tuple[Number, ...]) -> Linear:
    if len(bottom) == 1 and bottom is not UNIT:
        top, bottom = tuple(a / bottom[0] for a in top), UNIT
    elif len(top) == len(bottom) > 1 and _times(top, bottom[-1:]) == _times(bottom, top[-1:]):
        top, bottom = (top[-1] / bottom[-1],), UNIT
    bases = tuple(ONE if not top or base == 1 else base for base in bases)
    return Linear(top, bottom if top else UNIT, bases)


def _refuse(what: str) -> NoReturn:
    raise Unfollowable(
        f"{what} has curved boundaries, and with several parameters they must be linear"
    )
