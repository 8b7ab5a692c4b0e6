"""A number that depends on ρ. No operation on it rounds: it is exact, or refused."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NoReturn

from theory.numbers import Real, exact
from theory.symbolic import Symbolic
from theory.symbolic.elementary import MATH
from theory.symbolic.numbers import RELATIONS
from theory.symbolic.operators import SCALAR
from theory.tracing import envelopes
from theory.tracing.envelopes import Envelope
from theory.tracing.paths import FRESH, Path, Term
from theory.tracing.printing import is_only_printed

_MOST_ROUNDED_PLACES = 3
_OPERATIONS = ("add", "sub", "mul", "truediv", "pow", "exp", "log")


class Varying(Symbolic):
    """The same operation gives the same object in every run, so its comparisons are known too."""

    __slots__ = ("path", "term")

    def __init__(self, term: Term, path: Path) -> None:
        self.term, self.path = term, path

    @classmethod
    def apply(cls, name: str, *operands: Any) -> Any:
        first = operands[0] if type(operands[0]) is Varying else operands[1]
        path = first.path
        if name in ("min", "max"):
            return extreme(name, operands, path)
        if name == "abs":
            return NotImplemented
        terms = [term_of(x, path) for x in operands]
        if name in ("eq", "ne"):
            return path.same(*terms) == (name == "eq")
        if name in RELATIONS:
            return getattr(operator, name)(path.sign(*terms), 0)
        if type(terms[0]) is Envelope or type(terms[-1]) is Envelope:
            if (found := _as_envelope(name, terms, path)) is not None:
                return found
            return (SCALAR.get(name) or MATH[name])(*map(resolved, operands))
        if name == "floor":
            return first._floor()
        if name not in _OPERATIONS:
            path.refuse(f"cannot be followed exactly: math.{name} of a value that depends on ρ")
        if name == "pow" and not operands[0]:
            if operands[1] < 0:
                raise ZeroDivisionError("zero cannot be raised to a negative power")
            return Fraction(0)
        if (found := path.results.get(key := (name, *terms))) is None:
            found = path.results[key] = number_of(path.attempt(path.operate, name, *terms), path)
        return found

    def _floor(self) -> int:
        number: Any = self
        try:
            below = math.floor(self.path.attempt(self.path.value, self.term))
        except ZeroDivisionError:
            self.path.refuse("this is unbounded, so rounding it gives infinitely many pieces")
        while not number < below + 1:  # these comparisons also end the cell
            below += 1
        while number < below:
            below -= 1
        return below

    def __bool__(self) -> bool:
        return type(self.term) is not Envelope or bool(self.apply("ne", self, 0))

    def __neg__(self) -> Any:
        return self * -1  # type: ignore[operator]

    def __round__(self, places: int | None = None) -> Any:
        if (places or 0) > _MOST_ROUNDED_PLACES:
            self.path.refuse(
                f"rounding to {places} places makes a new piece at every step of the last digit"
            )
        unit: Any = 1 if places is None else Fraction(10) ** -places
        return math.floor(self / unit + Fraction(1, 2)) * unit

    def __float__(self) -> float:
        return float(self._constant("this turns a value that depends on ρ into a float"))

    def __hash__(self) -> int:
        return hash(self._constant("a set, a cache or a dict key holds a value that depends on ρ"))

    def __index__(self) -> int:
        """Of a minimum or a maximum that an integer wins."""
        if type(found := resolved(self)) is Varying or found.denominator != 1:
            raise TypeError("a value that depends on ρ is no integer")
        return int(found)

    def __format__(self, layout: str) -> str:
        return repr(self)

    def __repr__(self) -> str:
        if not (self.path.closed or is_only_printed()):
            self._refuse("this turns a value that depends on ρ into text that is not only printed")
        return f"<{self.term}>"

    def _constant(self, reason: str) -> Any:
        return self._refuse(reason) if type(found := resolved(self)) is Varying else found

    def _refuse(self, reason: str) -> NoReturn:
        self.path.refuse(f"cannot be followed exactly: {reason}")


def key_of(x: Any) -> Any:
    """What stands for a finite number among a path's results. None for anything else."""
    if (kind := type(x)) is Varying:
        return x.term
    if kind is Fraction:
        return x._numerator, x._denominator
    return x if kind is int or kind is bool else (x._serial,) if kind is Real else None


def term_of(x: Any, path: Path) -> Term:
    """Equal constants have one term."""
    if type(x) is Varying:
        return x.term
    if (found := path.results.get(key := key_of(x))) is None:
        found = path.results[key] = path.new_affine([exact(x)])
    return found


def number_of(term: Term, path: Path) -> Any:
    if term.value is not None:
        return term.value
    if (found := path.results.get(term)) is None:
        found = path.results[term] = Varying(term, path)
    return found


def resolved(x: Any) -> Any:
    """A minimum or a maximum as its winner. That ends the cell where another one wins."""
    is_open = type(x) is Varying and type(x.term) is Envelope
    return number_of(x.path.resolved(x.term), x.path) if is_open else x


def extreme(name: str, numbers: Sequence[Any], path: Path) -> Any:
    """`min` or `max` of numbers, of which some depend on ρ."""
    terms = [x.term if type(x) is Varying else term_of(x, path) for x in numbers]
    if len(terms) == 1:
        return numbers[0]
    if (found := path.results.get(key := (name, *terms))) is None:
        found = _as_envelope(name, terms, path) if path.shortcuts else None
        path.results[key] = found = NotImplemented if found is None else found
    if found is not NotImplemented:
        return found
    plain = min if name == "min" else max
    if not path.shortcuts:
        return plain(numbers)
    best = path.aside(plain, numbers)
    for each in terms:  # these comparisons end the cell
        path.sign(term_of(best, path), each)
    return best


def _as_envelope(name: str, terms: Sequence[Term], path: Path) -> Any:
    """The result of an operation, with no comparison made. None if it is not an envelope."""
    operands = [x if type(x) is Envelope else _alone(x, path) for x in terms]
    if not all(operands):
        return None
    found = path.attempt(envelopes.operate, name, operands, path.corners, cost=FRESH // 4)
    if found is None:
        return None
    if len(found.lines) == 1:
        return number_of(path.affine(found.members[0]), path)
    if (known := path.results.get(key := (found.side, found.lines))) is None:
        known = path.results[key] = Varying(found, path)
    return known


def _alone(term: Term, path: Path) -> Any:
    """An affine term with short rational coefficients as an envelope, or else False."""
    if (found := path.results.get(key := ("alone", term))) is None:
        line = term.line
        fits = line and envelopes.is_short(line)
        found = path.results[key] = bool(fits) and Envelope(1, (envelopes.as_line(line),))
    return found


def _remember(name: str, is_reflected: bool) -> None:
    """An operator that looks its result up first. Runs spend their time here."""
    method = f"__r{name}__" if is_reflected else f"__{name}__"
    compute = getattr(Symbolic, method)

    def operation(a: Varying, b: Any) -> Any:
        other: Any
        if (kind := type(b)) is Fraction:
            other = b._numerator, b._denominator
        elif kind is Varying:
            other = b.term
        elif kind is int:
            other = b
        elif (other := key_of(b)) is None:
            return compute(a, b)
        if (found := a.path.results.get(key := (method, a.term, other))) is None:
            before = a.path.comparisons
            found = a.apply(name, b, a) if is_reflected else a.apply(name, a, b)
            if a.path.comparisons == before:
                a.path.results[key] = found
        return found

    setattr(Varying, method, operation)


def _order(name: str) -> None:
    compute, relation = getattr(Symbolic, f"__{name}__"), getattr(operator, name)

    def comparison(a: Varying, b: Any) -> Any:
        if type(b) is Varying:
            return relation(a.path.sign(a.term, b.term), 0)
        if type(b) is Fraction or type(b) is int:
            return relation(a.path.sign(a.term, term_of(b, a.path)), 0)
        return compute(a, b)

    setattr(Varying, f"__{name}__", comparison)


def _equal(a: Varying, b: Any) -> Any:
    if type(b) is Varying:
        return a.path.same(a.term, b.term)
    return Symbolic.__eq__(a, b)


for _name in ("add", "sub", "mul", "truediv", "pow"):
    _remember(_name, is_reflected=False)
    _remember(_name, is_reflected=True)
for _name in ("lt", "le", "gt", "ge"):
    _order(_name)
Varying.__eq__ = _equal  # type: ignore[method-assign, assignment]
