"""Terms for vectors of any length.

Vectors of one length share a generic index i, and a variable such as x[i] stands for any entry.
A sum is linear: it is split into a variable for the sum of each product of entries. The solver is
told only consequences that hold for every length, so it needs no quantifiers.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import combinations_with_replacement
from typing import TypeAlias

from theory.proving import Condition, Term, add, exp, integer, multiply, power, real, substitute
from theory.proving.terms import ONE, ZERO, AnyNode, Node, compare, factors

Facts: TypeAlias = tuple[Condition, ...]
Product: TypeAlias = frozenset[tuple[Term, int]]  # of factors, each with its count
Polynomial: TypeAlias = dict[Product, Term]

EMPTY: Product = frozenset()
_MOST_PRODUCTS, _HIGHEST_POWER = 64, 6
_SUMMED = ("<=", "<", "==")


class Entries:
    """Knows which variables stand for entries and for sums. It is the same on all paths."""

    def __init__(self) -> None:
        self._variables: dict[Hashable, Term] = {}
        self._names: Counter[str] = Counter()
        self._indexes: dict[Term, Term] = {}  # by the length
        self._generic: dict[Term, tuple[Term, str | None]] = {}  # the length and the vector's name
        self._sums: dict[Term, tuple[Term, Product]] = {}
        self._products: dict[Product, Term] = {}
        self._consequences: dict[Hashable, Facts] = {}

    def variable(self, key: Hashable, name: str, whole: bool = False) -> Term:
        """The one variable for this key. All variables are made here, so that names differ."""
        if (key, whole) not in self._variables:
            unique = name
            while unique in self._names:
                self._names[name] += 1
                unique = f"{name}#{self._names[name]}"
            self._names[unique] = 1
            self._variables[key, whole] = (integer if whole else real)(unique)
        return self._variables[key, whole]

    def index(self, length: Term) -> Term:
        """The generic index of the vectors of this length."""
        if length not in self._indexes:
            self._indexes[length] = self.variable(("index", length), "i", whole=True)
            self._generic[self._indexes[length]] = length, None
        return self._indexes[length]

    def entry(self, key: Hashable, name: str, length: Term, whole: bool) -> Term:
        """The generic entry of a vector of which nothing is known."""
        found = self.variable(("entry", key, length), f"{name}[i]", whole)
        self._generic[found] = length, name
        return found

    def lengths(self, node: Node) -> list[Term]:
        """Those of the vectors on whose generic entries it depends."""
        found = (self._generic[each][0] for each in node.variables if each in self._generic)
        return list(dict.fromkeys(found))

    def at(self, node: AnyNode, length: Term, index: Term) -> AnyNode:
        """What it is for one entry."""
        if index is self.index(length):
            return node
        values = {}
        for each in node.variables:
            if each in self._generic and self._generic[each][0] is length:
                name = self._generic[each][1]
                values[each] = (
                    self.variable((each, index), f"{name}[{index}]", each.integer)
                    if name
                    else index
                )
        return substitute(node, values) if values else node

    # Sums

    def split(self, term: Term, length: Term) -> Polynomial:
        """The products of entries in a term, each with a coefficient that is free of them."""
        if length not in self.lengths(term):
            return {EMPTY: term}
        parts: list[Polynomial]
        if term.op == "add":
            return _plus(self.split(each, length) for each in term.args)
        if term.op == "mul":
            parts = [self.split(each, length) for each in term.args]
        elif term.op == "pow" and term.data.denominator == 1 and 0 < term.data <= _HIGHEST_POWER:
            parts = [self.split(term.args[0], length)] * int(term.data)
        elif term.op == "pow" and term.data == -1 and term.args[0].op == "mul":
            parts = [self.split(power(each, -1), length) for each in factors(term.args[0])]
        elif term.op == "exp":
            parts = [
                _atom(exp(weight * self.product(each))) if each else {EMPTY: exp(weight)}
                for each, weight in self.split(term.args[0], length).items()
            ]
        else:
            return _atom(term)
        found = {EMPTY: ONE}
        for part in parts:
            found = _plus({_times(a, b): x * y} for a, x in found.items() for b, y in part.items())
            if len(found) > _MOST_PRODUCTS:
                return _atom(term)
        return found

    def product(self, product: Product) -> Term:
        if product not in self._products:
            ordered = sorted(product, key=str)
            self._products[product] = multiply(*(power(each, count) for each, count in ordered))
        return self._products[product]

    def total(self, term: Term, length: Term) -> Term:
        """The sum of a term over all entries."""
        parts = self.split(term, length).items()
        return add(*(weight * self._sum(each, length) for each, weight in parts))

    def _sum(self, product: Product, length: Term) -> Term:
        if not product:
            return length
        found = self.variable(("sum", product, length), f"Σ({self.product(product)})")
        self._sums[found] = length, product
        return found

    def averaged(self, goal: Condition) -> Iterator[Condition]:
        """Conditions on a generic entry, whose mean over the entries is the goal."""
        if goal.op not in _SUMMED or self.lengths(goal):
            return
        gap = goal.args[0] - goal.args[1]
        for length in self.summed_lengths(goal):
            if (mean := self._as_mean(gap, length)) is not gap:
                yield compare(goal.op, mean, 0)

    def _as_mean(self, term: Term, length: Term) -> Term:
        if term in self._sums and self._sums[term][0] is length:
            return length * self.product(self._sums[term][1])
        if term.op == "add":
            return add(*(self._as_mean(each, length) for each in term.args))
        if term.op == "mul":
            for i, each in enumerate(term.args):  # one factor only, so that it stays linear
                if (mean := self._as_mean(each, length)) is not each:
                    return multiply(*term.args[:i], mean, *term.args[i + 1 :])
        return term

    def summed_lengths(self, goal: Condition) -> list[Term]:
        return list(dict.fromkeys(self._sums[x][0] for x in goal.variables if x in self._sums))

    def first(self, product: Product, length: Term, count: Term) -> Term:
        """The sum over the first `count` entries."""
        if not product or count is ZERO:
            return count
        entry = self.product(product)
        return self.variable(("Σ", entry, length, count), f"Σ({entry} : i < {count})")

    def shortened(self, goal: Condition, length: Term, count: Term, grown: bool) -> Condition:
        """The goal for the first `count` entries, and the next one if `grown`."""
        values = {}
        for each in goal.variables:
            if each in self._sums and self._sums[each][0] is length:
                product = self._sums[each][1]
                last = self.at(self.product(product), length, count) if grown else ZERO
                values[each] = self.first(product, length, count) + last
            elif (shift := (each - length).value) is not None:
                values[each] = count + int(grown) + shift
        return substitute(goal, values)

    def products(self, goal: Condition, length: Term) -> list[Product]:
        sums = (self._sums[x] for x in goal.variables if x in self._sums)
        return [product for size, product in sums if size is length]

    def consequences(
        self,
        facts: Facts,
        general: Facts,
        goal: Condition,
        indexes: Iterable[tuple[Term, Term]],
        evident: Callable[[Facts, Condition], bool],
    ) -> Facts:
        """What the `general` facts, which hold for every entry, say of these sums and places."""
        used = dict.fromkeys(x for each in (*facts, goal) for x in each.variables)
        sums = tuple(each for each in used if each in self._sums)
        if (key := (general, sums, tuple(indexes))) not in self._consequences:
            found: Facts = ()
            for length in dict.fromkeys(self._sums[each][0] for each in sums):
                products = [self._sums[each][1] for each in sums if self._sums[each][0] is length]
                found += tuple(self._of_sums(general, length, products, evident))
            about_entries = [each for each in (*general, *found) if self.lengths(each)]
            found += tuple(self.at(each, *index) for index in indexes for each in about_entries)
            self._consequences[key] = tuple(each for each in found if each.args)
        return self._consequences[key]

    def _of_sums(
        self,
        facts: Facts,
        length: Term,
        products: list[Product],
        evident: Callable[[Facts, Condition], bool],
    ) -> Iterator[Condition]:
        weights = [EMPTY]  # the products that are never negative
        for each in products:
            entry, total = self.product(each), self._sum(each, length)
            positive = evident(facts, entry > 0)
            if positive or evident(facts, entry >= 0):
                weights.append(each)
                yield total > 0 if positive else total >= 0
                yield entry <= total
        allowed = {EMPTY, *products}
        for fact in facts:
            if fact.op in _SUMMED and self.lengths(fact) == [length]:
                for weight in [EMPTY, *products] if fact.op == "==" else weights:
                    left, right = (self.product(weight) * side for side in fact.args)
                    if self.split(left, length).keys() | self.split(right, length) <= allowed:
                        op = "<=" if weight and fact.op == "<" else fact.op
                        yield compare(op, self.total(left, length), self.total(right, length))
        squares = {_times(each, each): each for each in products}
        for a, b in combinations_with_replacement(weights, 2):
            if a != b and (root := squares.get(_times(a, b))):  # Cauchy and Schwarz
                yield self._sum(root, length) ** 2 <= self._sum(a, length) * self._sum(b, length)


def _atom(term: Term) -> Polynomial:
    return {frozenset([(term, 1)]): ONE}


def _times(a: Product, b: Product) -> Product:
    return frozenset((Counter(dict(a)) + Counter(dict(b))).items())


def _plus(parts: Iterable[Polynomial]) -> Polynomial:
    found: Polynomial = {}
    for part in parts:
        for each, weight in part.items():
            found[each] = found.get(each, ZERO) + weight
    return {each: weight for each, weight in found.items() if weight is not ZERO}
