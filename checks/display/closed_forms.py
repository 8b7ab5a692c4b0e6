"""Exact numbers as formulas that a calculator can check, such as 1/2 + e/2 or ln 2 / ln 3."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from math import isqrt
from typing import Any

from flint import arb

from theory.errors import Undecided
from theory.numbers import ONE, SPECIAL, Number, Real, simplify

_NODES, _CHARACTERS, _BITS = 80, 72, 100
_HALF = Fraction(1, 2)
# How tightly a formula binds. It takes brackets where a tighter one is needed.
_SUM, _PRODUCT, _FUNCTION, _POWER, _ATOM = range(5)
_Written = tuple[str, int]


class _NoShortForm(Exception):
    pass


def closed_form(x: Number) -> str | None:
    """The number, exactly, if that takes less than a line."""
    if len(list(islice(_nodes(x), _NODES))) == _NODES:
        return None
    try:
        text, _ = _written(x)
    except (_NoShortForm, Undecided):
        return None
    return text if len(text) <= _CHARACTERS else None


@dataclass
class _Term:
    """sign · √square · Π factor^exponent."""

    sign: int = 1
    square: Fraction = ONE
    powers: dict[_Written, Fraction] = field(default_factory=dict)

    def times(self, x: Number, exponent: Fraction = ONE) -> _Term:
        """Takes in x^exponent, where the exponent is whole or x is positive."""
        x, halves = simplify(x), 2 * exponent
        if not isinstance(x, Real) and halves.denominator == 1 and abs(halves) <= 8:
            if max(x.numerator.bit_length(), x.denominator.bit_length()) > 20 * _BITS:
                raise _NoShortForm
            self.sign *= -1 if x < 0 and exponent % 2 else 1
            self.square *= abs(x) ** halves.numerator
            return self
        match _parts(x):
            case "mul" | "div" as op, a, b if exponent.denominator == 1 or a > 0:
                return self.times(a, exponent).times(b, exponent if op == "mul" else -exponent)
            case "log_ratio", a, b:
                return self.times(Real("div", Real("log", a), Real("log", b)), exponent)
            case "pow", base, inner if exponent.denominator == 1 or base > 0:
                return self.times(base, exponent * inner)
        factor = _factor(x)
        if total := self.powers.pop(factor, 0) + exponent:
            self.powers[factor] = total
        return self

    def absorbs(self, other: _Term) -> bool:
        """Adds a like term to this one."""
        ratio = _root(other.square / self.square) if self.square else None
        if self.powers != other.powers or ratio is None:
            return False
        multiple = self.sign + other.sign * ratio
        self.sign, self.square = -1 if multiple < 0 else 1, self.square * multiple**2
        return True

    def written(self) -> _Written:
        """The square roots go under one sign, and take the rational factor with them."""
        rooted = {factor: 2 * e for factor, e in self.powers.items() if abs(e) == _HALF}
        powers = {factor: e for factor, e in self.powers.items() if factor not in rooted}
        size = None if rooted else _root(self.square)
        if size is None:
            size, powers = ONE, powers | {_applied("√", _product(self.square, rooted)): ONE}
        product = _product(size, powers)
        return product if self.sign > 0 else ("-" + _at_least(_PRODUCT, product), _SUM)


def _nodes(x: object) -> Iterator[object]:
    yield x
    for operand in x.args if isinstance(x, Real) else ():
        yield from _nodes(operand)


def _written(x: Number) -> _Written:
    terms: list[_Term] = []
    for term in _terms(x, 1):
        if not any(earlier.absorbs(term) for earlier in terms):
            terms.append(term)
    terms.sort(key=lambda term: (term.sign < 0, bool(term.powers)))
    parts = [term.written() for term in terms if term.square] or [("0", _ATOM)]
    text = " + ".join(text for text, _ in parts).replace("+ -", "- ")
    return text, parts[0][1] if len(parts) == 1 else _SUM


def _terms(x: Number, sign: int) -> Iterator[_Term]:
    x = simplify(x)
    if isinstance(x, Real) and x.op in ("add", "sub"):
        for place, operand in enumerate(x.args):
            yield from _terms(operand, -sign if place and x.op == "sub" else sign)
    else:
        yield _Term(sign).times(x)


def _parts(x: Number) -> tuple[Any, ...]:
    return (x.op, *x.args) if isinstance(x, Real) else ()


def _factor(x: Number) -> _Written:
    """A number that a term cannot take apart."""
    match _parts(x):
        case "exp", exponent:
            return _power(("e", _ATOM), exponent)
        case "log", operand:
            return _applied("ln ", _written(operand))
        case "enclosed", enclosure:
            if enclosure != arb.pi:
                raise _NoShortForm
            return "π", _ATOM
        case name, operand if name in SPECIAL:
            return f"{name}({_written(operand)[0]})", _ATOM
    return _written(x)


def _product(size: Fraction, powers: dict[_Written, Fraction]) -> _Written:
    above, below = (
        sorted(
            (_power(factor, abs(e)) for factor, e in powers.items() if e * side > 0),
            key=lambda part: (part[1] == _FUNCTION, part[0].startswith("ln")),
        )
        for side in (1, -1)
    )
    if size.denominator > 1 and above and not below and above[-1][0].startswith("ln"):
        above.insert(0, (f"({_written(size)[0]})", _ATOM))  # "ln 2/3" would mislead
    else:
        above[:0] = [_whole(size.numerator)] if size.numerator > 1 or not above else []
        below[:0] = [_denominator(size.denominator)] if size.denominator > 1 else []
    if not below:
        return _multiplied(above)
    top, bottom = _at_least(_PRODUCT, _multiplied(above)), _at_least(_FUNCTION, _multiplied(below))
    return top + (" / " if "ln" in top + bottom else "/") + bottom, _PRODUCT


def _multiplied(parts: list[_Written]) -> _Written:
    if len(parts) == 1:
        return parts[0]
    return "·".join(_at_least(_FUNCTION, part) for part in parts), _PRODUCT


def _power(base: _Written, exponent: Number) -> _Written:
    written = _written(exponent)
    if written[0] == "1":
        return base
    return f"{_at_least(_ATOM, base)}^{_at_least(_ATOM, written)}", _POWER


def _applied(name: str, operand: _Written) -> _Written:
    return (name + _at_least(_ATOM, operand)).replace("ln (", "ln("), _FUNCTION


def _at_least(binding: int, written: _Written) -> str:
    return written[0] if written[1] >= binding else f"({written[0]})"


def _root(x: Fraction) -> Fraction | None:
    root = Fraction(isqrt(x.numerator), isqrt(x.denominator))
    return root if root**2 == x else None


def _denominator(n: int) -> _Written:
    """A large power of two is easier to check as one."""
    bits = n.bit_length() - 1
    return (f"2^{bits}", _POWER) if bits > 20 and n == 1 << bits else _whole(n)


def _whole(n: int) -> _Written:
    if n.bit_length() > _BITS:
        raise _NoShortForm
    return str(n), _ATOM
