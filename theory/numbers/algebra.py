"""A normal form for expressions in rationals, powers, logarithms and exponentials.

A form is a sum of rational multiples of monomials, and a monomial is a product of atoms with
rational exponents. Integers inside logarithms and powers are written over one coprime base, so
equal quantities meet in equal atoms and cancel. Every rewrite is an identity, so a form that
vanishes proves a tie. A form that does not vanish proves nothing: balls decide that case.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import floor, prod
from typing import Any, Protocol

from flint import arb

from theory.numbers.balls import ball_power, rational_ball
from theory.numbers.coprime import coprime_base, exponents

# ("integer", b) is b, ("log", b) is ln b, ("exp", monomial) its exponential, ("group", terms) a
# sum in brackets, ("log of", terms) its logarithm, ("call", (name, terms)) another function of it,
# and ("enclosed", f) is known only by balls. ("unknown", id) is an operand that was left out.
Atom = tuple[str, Any]
Monomial = frozenset[tuple[Atom, int | Fraction]]
Form = dict[Monomial, Fraction]

_UNIT: Monomial = frozenset()
_ONE: Form = {_UNIT: Fraction(1)}
_HALF = Fraction(1, 2)
_POSITIVE_ATOMS = ("integer", "log", "exp")
_MAX_TERMS = 20_000
_MAX_WORK = 1 << 25  # the bits of all coefficients, and some for each term
_MAX_EXPANDED_BITS = 1 << 18
_MAX_EXPANDED_POWER = 8


class TooLarge(Exception):
    """Multiplying out would take more terms than a tie is worth."""


class Node(Protocol):
    op: str
    args: tuple[Any, ...]


def normal_form(nodes: Sequence[Node]) -> Form:
    """The form of the last node, given the nodes below it in order of evaluation.

    Any that are left out count as unknowns, and then the form cannot be enclosed.
    """
    leaves = (x for node in nodes if node.op in ("log", "log_ratio", "pow") for x in node.args[:2])
    integers = {abs(n) for x in leaves if isinstance(x, Fraction) for n in x.as_integer_ratio()}
    while True:
        algebra = _Algebra(coprime_base(integers - {0}))
        forms: dict[int, Form] = {}
        work = 0
        for node in nodes:
            form = forms[id(node)] = algebra.apply(node, [_operand(x, forms) for x in node.args])
            work += sum(512 + (c.numerator * c.denominator).bit_length() for c in form.values())
            if work > _MAX_WORK:
                raise TooLarge
        if not algebra.strangers:
            return forms[id(nodes[-1])]
        integers |= algebra.strangers


def _operand(x: Any, forms: dict[int, Form]) -> Form:
    if isinstance(x, Fraction):
        return _constant(x)
    return forms[id(x)] if id(x) in forms else _term(Fraction(1), [(("unknown", id(x)), 1)])


def over_one_denominator(form: Form) -> tuple[Form, Form]:
    """A numerator that no bracket divides, and its denominator."""
    denominator = _ONE
    while lowest := _negative_power(form):
        factor: Form = {frozenset([(lowest[0], -lowest[1])]): Fraction(1)}
        form, denominator = multiply(form, factor), multiply(denominator, factor)
    return form, denominator


def rational_value(form: Form) -> Fraction | None:
    """The rational that the form equals, if bringing it over one denominator shows it."""
    form, denominator = over_one_denominator(form)
    if not form:
        return Fraction(0)
    if form.keys() != denominator.keys():
        return None
    ratios = {form[monomial] / denominator[monomial] for monomial in form}
    return ratios.pop() if len(ratios) == 1 else None


def enclose(terms: Iterable[tuple[Monomial, Fraction]]) -> arb:
    """A ball around the sum of the terms, at the current precision."""
    return sum((rational_ball(c) * _enclose_monomial(monomial) for monomial, c in terms), arb(0))


def _enclose_monomial(monomial: Monomial) -> arb:
    return prod(
        (ball_power(_enclose_atom(*atom), Fraction(e)) for atom, e in monomial), start=arb(1)
    )


def _enclose_atom(kind: str, content: Any) -> arb:
    match kind:
        case "integer":
            return arb(content)
        case "log":
            return arb(content).log()
        case "exp":
            return _enclose_monomial(content).exp()
        case "group":
            return enclose(content)
        case "log of":
            return enclose(content).log()
        case "call":
            return arb(getattr(enclose(content[1]), content[0])())
    return arb(content())


class _Algebra:
    """The operations that depend on the base. `strangers` are integers it cannot express."""

    def __init__(self, base: list[int]) -> None:
        self.base = base
        self.strangers: set[int] = set()

    def apply(self, node: Node, operands: list[Form]) -> Form:
        match node.op:
            case "add":
                return _add(operands)
            case "sub":
                return _add([operands[0], multiply(operands[1], _constant(Fraction(-1)))])
            case "mul":
                return multiply(*operands)
            case "div":
                return self.divide(*operands)
            case "pow":
                return self.power(operands[0], node.args[1])
            case "log":
                return self.log(*operands)
            case "log_ratio":
                return self.divide(*map(self.log, operands))
            case "exp":
                return _term(Fraction(1), [_exponential(*term) for term in operands[0].items()])
            case "enclosed":
                return _term(Fraction(1), [(("enclosed", node.args[0]), 1)])
        return _term(Fraction(1), [(("call", (node.op, frozenset(operands[0].items()))), 1)])

    def divide(self, top: Form, bottom: Form) -> Form:
        if not bottom:
            raise TooLarge  # the base has strangers in it, which hid that two surds are alike
        return multiply(top, self.power(bottom, Fraction(-1)))

    def power(self, form: Form, exponent: Fraction) -> Form:
        if exponent.denominator != 1:
            form = _collapsed(form)
        if exponent == -1 and (conjugate := _conjugate(form)):
            return self.divide(conjugate, multiply(form, conjugate))
        if (powers := self.factors(form)) and not _is_small_integer(exponent):
            return _term(Fraction(1), [(atom, e * exponent) for atom, e in powers])
        if len(form) == 1 and _is_small_integer(exponent):
            [(monomial, c)] = form.items()
            return _term(c**exponent.numerator, [(atom, e * exponent) for atom, e in monomial])
        if form == _ONE or not form:
            return form
        return _term(Fraction(1), [(("group", frozenset(form.items())), exponent)])

    def log(self, form: Form) -> Form:
        powers = self.factors(form := _collapsed(form))
        if powers is None:
            return _term(Fraction(1), [(("log of", frozenset(form.items())), 1)])
        return _add({_logarithm(atom): Fraction(e)} for atom, e in powers)

    def factors(self, form: Form) -> list[tuple[Atom, int | Fraction]] | None:
        """The form as a product of powers of positive atoms, if it is one."""
        if len(form) != 1:
            return None
        [(monomial, c)] = form.items()
        if c < 0 or any(kind not in _POSITIVE_ATOMS for (kind, _), _ in monomial):
            return None
        powers = list(monomial)
        for n, direction in ((c.numerator, 1), (c.denominator, -1)):
            for b, e in exponents(n, self.base).items():
                powers.append((("integer", b), direction * e))
                if b not in self.base:
                    self.strangers.add(n)
        return powers


def _collapsed(form: Form) -> Form:
    """A quotient of brackets as the rational that it is, if it is one."""
    with suppress(TooLarge):
        if len(form) > 1 and _negative_power(form) and (value := rational_value(form)) is not None:
            return _constant(value)
    return form


def _conjugate(form: Form) -> Form | None:
    """u − v for a form u + v whose terms have rational squares, so that their product is one."""
    surds = all(kind == "integer" and e == _HALF for m in form for (kind, _), e in m)
    if len(form) != 2 or not surds:
        return None
    (u, a), (v, b) = form.items()
    return {u: a, v: -b}


def _exponential(monomial: Monomial, c: Fraction) -> tuple[Atom, Fraction]:
    match list(monomial):
        case [(("log", b), 1)]:
            return ("integer", b), c
        case [(("log of", terms), 1)]:
            return ("group", terms), c
    return ("exp", monomial), c


def _logarithm(atom: Atom) -> Monomial:
    kind, content = atom
    if kind == "exp":
        return frozenset(content)
    if kind == "integer":
        return frozenset([(("log", content), 1)])
    return frozenset([(("log of", frozenset([(frozenset([(atom, 1)]), Fraction(1))])), 1)])


def _constant(c: Fraction) -> Form:
    return {_UNIT: c} if c else {}


def _is_small_integer(exponent: int | Fraction) -> bool:
    return exponent.denominator == 1 and abs(exponent.numerator) <= _MAX_EXPANDED_POWER


def _term(c: Fraction, powers: Iterable[tuple[Atom, int | Fraction]]) -> Form:
    """c times the powers, with whole powers of integers and of brackets multiplied out."""
    merged: dict[Atom, int | Fraction] = {}
    for atom, e in powers:
        merged[atom] = merged.get(atom, 0) + e
    brackets: list[Form] = []
    for atom, e in merged.items():
        kind, content = atom
        if (
            kind == "integer"
            and abs(whole := floor(e)) * content.bit_length() <= _MAX_EXPANDED_BITS
        ):
            c *= Fraction(content) ** whole
            merged[atom] = e - whole
        elif kind == "group" and e > 0 and _is_small_integer(e):
            brackets += [dict(content)] * int(e)
            merged[atom] = 0
    monomial = frozenset(
        (atom, e.numerator if e.denominator == 1 else e) for atom, e in merged.items() if e
    )
    return reduce(multiply, brackets, {monomial: c})


def _add(forms: Iterable[Form]) -> Form:
    total: Form = {}
    for form in forms:
        for monomial, c in form.items():
            total[monomial] = total[monomial] + c if monomial in total else c
    return {monomial: c for monomial, c in total.items() if c}


def multiply(left: Form, right: Form) -> Form:
    if len(left) * len(right) > _MAX_TERMS:
        raise TooLarge
    return _add(_term(c * d, [*m, *n]) for m, c in left.items() for n, d in right.items())


def _negative_power(form: Form) -> tuple[Atom, int | Fraction] | None:
    """A bracket that divides some term, with its lowest exponent."""
    divisors = [(atom, e) for m in form for atom, e in m if atom[0] == "group" and e < 0]
    if len(set(divisors)) > _MAX_EXPANDED_POWER:
        raise TooLarge
    return min(divisors, key=lambda power: power[1], default=None)
