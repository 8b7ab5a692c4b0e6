"""Conditions as SMT-LIB text.

What the solver has no word for (a root, a floor, exp) becomes a constant of its own, with facts
that hold of it everywhere. So each real point gives a model, and `unsat` means that there is none.
"""

import re
from collections.abc import Iterable
from fractions import Fraction
from math import comb, prod
from typing import NamedTuple

from flint import fmpz

from theory.proving.kernel.facts import MAX_DEGREE, basic_facts
from theory.proving.terms import Condition, Node, Term, branches, walk

_WORDS = {"add": "+", "mul": "*", "==": "=", "!=": "distinct"}
_NAMED = ("variable", "floor", "pi", "exp", "log", "sin", "cos", "atan", "power")


def is_named(node: Node) -> bool:
    """Whether the solver sees the node as a constant of its own."""
    if node.op == "pow":
        return bool(node.data.denominator > 1 or abs(node.data) > MAX_DEGREE)
    return node.op in _NAMED


class Assertion(NamedTuple):
    text: str
    constants: dict[Term, str]  # each with its declaration
    linear: bool
    monomials: int  # a bound on the size of its polynomials, once they are multiplied out


class Encoder:
    """Writes assertions, with one name for each constant."""

    def __init__(self) -> None:
        self.names: dict[Node, str] = {}
        self._assertions: dict[Condition, Assertion] = {}

    def script(self, conditions: Iterable[Condition]) -> str:
        parts = [self.assertion(each) for each in conditions]
        declared = {line: None for part in parts for line in part.constants.values()}
        lines = "(set-logic ALL)", *declared, *(part.text for part in parts), "(check-sat)\n"
        return "\n".join(lines)

    def assertion(self, condition: Condition) -> Assertion:
        if condition not in self._assertions:
            self._assertions[condition] = _Writer(self).assertion(condition)
        return self._assertions[condition]

    def name(self, node: Term) -> str:
        if node not in self.names:
            word = re.sub("[^A-Za-z]", "", node.name) if node.op == "variable" else node.op
            self.names[node] = f"{word or 'x'}_{len(self.names)}"
        return self.names[node]


class _Writer:
    """One assertion, in which `let` binds each subterm once."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self.texts: dict[Node, str] = {}
        self.bindings: list[str] = []
        self.constants: dict[Term, str] = {}
        self.stated: list[Condition] = []
        self.linear = True

    def assertion(self, condition: Condition) -> Assertion:
        self.stated.append(condition)
        for node in walk(condition):  # from the leaves up, so that no recursion goes deep
            if branches(node):
                self._text(node)
        parts = [self._text(each) for each in self.stated]  # the list grows as facts are met
        body = parts[0] if len(parts) == 1 else f"(and {' '.join(parts)})"
        text = f"(assert {''.join(self.bindings)}{body}{')' * len(self.bindings)})"
        return Assertion(
            text, self.constants, self.linear, 0 if self.linear else _monomials(self.stated)
        )

    def _text(self, node: Node, *, bind: bool = False) -> str:
        text = self.texts.get(node) or self._write(node)
        if text[0] == "(" and (len(text) > 120 or bind):
            self.bindings.append(f"(let ((?{len(self.bindings)} {text})) ")
            text = f"?{len(self.bindings) - 1}"
        self.texts[node] = text
        return text

    def _number(self, node: Term, whole: bool, *, bind: bool = False) -> str:
        """The text of a term, of sort Int if `whole` and otherwise Real."""
        if node.value is not None:
            return _numeral(node.value, whole)
        text = self._text(node, bind=bind)
        return f"(to_real {text})" if node.integer and not whole else text

    def _write(self, node: Node) -> str:
        word = _WORDS.get(node.op, node.op)
        if node.op in ("and", "or"):
            if not node.args:
                return "true" if node.op == "and" else "false"
            return f"({word} {' '.join([self._text(arg) for arg in node.args])})"
        if not isinstance(node, Term):
            whole = all(arg.integer for arg in node.args)
            return f"({word} {' '.join([self._number(arg, whole) for arg in node.args])})"
        whole = node.integer
        if is_named(node):
            name = self.encoder.name(node)
            self.constants[node] = f"(declare-const {name} {'Int' if whole else 'Real'})"
            self.stated += basic_facts(node)
            return name
        if choice := branches(node):
            then, otherwise = (self._number(each, whole) for each in choice[1:])
            return f"(ite {self._text(choice[0])} {then} {otherwise})"
        if node.op == "pow":
            self.linear = False
            base, count = self._number(node.args[0], whole, bind=True), abs(int(node.data))
            product = base if count == 1 else f"(* {' '.join([base] * count)})"
            return product if node.data > 0 else f"(/ 1.0 {product})"
        if node.op == "mul" and sum(arg.value is None for arg in node.args) > 1:
            self.linear = False
        return f"({word} {' '.join([self._number(arg, whole) for arg in node.args])})"


def _monomials(conditions: list[Condition]) -> int:
    nodes = walk(*conditions)
    unknowns = sum(
        is_named(x) or bool(branches(x)) or (x.op == "pow" and x.data < 0) for x in nodes
    )
    sizes: dict[Node, tuple[int, int]] = {}  # the number of monomials, and the degree
    for node in nodes:
        counts, degrees = (
            zip(*(sizes[arg] for arg in node.args), strict=True) if node.args else ((), ())
        )
        if node.op == "add":
            count, degree = sum(counts), max(degrees)
        elif node.op == "mul":
            count, degree = prod(counts), sum(degrees)
        elif node.op == "pow" and not is_named(node):
            k = abs(int(node.data))
            count, degree = comb(counts[0] + k - 1, k), degrees[0] * k
        else:
            count, degree = 1, int(node.op != "constant")
        sizes[node] = min(count, comb(degree + unknowns, unknowns), 10**9), min(degree, 10**9)
    return max(max(size) for size in sizes.values())


def _numeral(value: Fraction, whole: bool) -> str:
    text = f"{fmpz(abs(value.numerator))}{'' if whole else '.0'}"
    if value.denominator > 1:
        text = f"(/ {text} {fmpz(value.denominator)}.0)"
    return f"(- {text})" if value < 0 else text
