"""Terms as quotients of polynomials in their atoms, with FLINT."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from math import comb, floor, lcm, prod
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from theory.proving.budget import Budget
from theory.proving.terms import Condition, Term, add, compare, is_root, multiply, power

MAX_EXPONENT = 64  # a higher power is an atom
MAX_INDEX = 24  # roots of one base are related if they are powers of a root of this index
MAX_FACTORED = 300  # the most monomials of a polynomial that is factored in full

Pair = tuple[fmpq_mpoly, fmpq_mpoly]


def fraction(x: fmpq) -> Fraction:
    return Fraction(int(x.p), int(x.q))


class Quotient(NamedTuple):
    """A numerator and a denominator that is not 0, in variables that stand for the atoms."""

    atoms: tuple[Term, ...]
    numerator: fmpq_mpoly
    denominator: fmpq_mpoly
    budget: Budget

    def monomial(self, exponents: tuple[int, ...]) -> Term:
        return multiply(
            *(_raised(a, int(k)) for a, k in zip(self.atoms, exponents, strict=False) if k)
        )

    def term(self, p: fmpq_mpoly) -> Term:
        self.budget.spend(len(p) * (20 + 3 * len(self.atoms)))
        return add(*(fraction(c) * self.monomial(exponents) for exponents, c in p.terms()))

    def whole(self) -> Term:
        return self.term(self.numerator) / self.term(self.denominator)

    def factored(self) -> tuple[Fraction, list[tuple[Term, int]]]:
        """A constant, and factors with their multiplicities, negative in the denominator."""
        constant, found = Fraction(1), []
        for p, side in (self.numerator, 1), (self.denominator, -1):
            self.budget.spend(50 + len(p) * (15 + 3 * int(p.total_degree())))
            content, parts = p.factor() if len(p) <= MAX_FACTORED else p.factor_squarefree()
            constant *= fraction(content) ** side
            found += [(self.term(factor), side * int(k)) for factor, k in parts]
        return constant, found


@lru_cache(1 << 12)
def _raised(atom: Term, k: int) -> Term:
    """A power of an atom. The base of a root below 1 has been required not to be negative."""
    merged = is_root(atom) and 0 < atom.data < 1
    return power(atom.args[0], atom.data * k) if merged else power(atom, k)


def _is_arithmetic(t: Term) -> bool:
    return t.op in ("add", "mul", "constant") or (t.op == "pow" and abs(t.data) <= MAX_EXPONENT)


def _arithmetic(t: Term, seen: dict[Term, None]) -> dict[Term, None]:
    """The subterms down to the atoms, each after its arguments."""
    if t not in seen:
        for arg in t.args if _is_arithmetic(t) else ():
            _arithmetic(arg, seen)
        seen[t] = None
    return seen


@lru_cache(1 << 12)
def _rank(atom: Term) -> tuple[bool, int, str]:
    """Outer roots come first, so that division by their relations lowers their powers."""
    text = str(atom)
    return not is_root(atom), -len(text), text


def quotient(t: Term, needs: dict[Condition, None], budget: Budget) -> Quotient:
    """The term in lowest terms. They are equal under the conditions that are added to `needs`."""
    return _Conversion(t, needs, budget).result()


class _Conversion:
    def __init__(self, t: Term, needs: dict[Condition, None], budget: Budget) -> None:
        self.needs, self.budget = needs, budget
        self.nodes = list(_arithmetic(t, {}))
        budget.spend(60 + 12 * len(self.nodes))
        roots = [each for each in self.nodes if is_root(each) and _is_arithmetic(each)]
        indices: dict[Term, int] = {}
        for each in roots:
            (base,) = each.args
            indices[base] = lcm(indices.get(base, 1), each.data.denominator)
            needs[base >= 0] = None
        self.indices = {base: n for base, n in indices.items() if n <= MAX_INDEX}
        leaves = (x for x in self.nodes if not _is_arithmetic(x) and x not in self.indices)
        atoms = dict.fromkeys([*leaves, *(self._root(each)[0] for each in roots)])
        self.atoms = tuple(sorted(atoms, key=_rank))
        self.ring = fmpq_mpoly_ctx.get(("x", max(1, len(atoms))), "lex")
        self.variables = dict(zip(self.atoms, self.ring.gens(), strict=False))
        self.one = self.ring.constant(1)
        self.pairs: dict[Term, Pair] = {}

    def _root(self, t: Term) -> tuple[Term, int]:
        """An atom, and the power of it that gives the fractional part of t's exponent."""
        (base,), part = t.args, t.data % 1
        unit = Fraction(1, self.indices[base]) if base in self.indices else part
        return Term("pow", (base,), unit), int(part / unit)

    def result(self) -> Quotient:
        for node in self.nodes:
            self.pairs[node] = self._convert(node)
        top, bottom = self.pairs[self.nodes[-1]]
        for relation in self._relations():
            self.budget.spend((len(top) + len(bottom)) * len(relation))
            top, bottom = top % relation, bottom % relation
        if bottom.is_zero():  # then the needs cannot be met
            return Quotient(self.atoms, bottom, self.one, self.budget)
        top, bottom = self._lowest(top, bottom)
        scale = bottom.leading_coefficient()
        return Quotient(self.atoms, top / scale, bottom / scale, self.budget)

    def _relations(self) -> Iterator[fmpq_mpoly]:
        """Polynomials that are 0, because a root's power is its base."""
        units = {Term("pow", (b,), Fraction(1, n)): b for b, n in self.indices.items()}
        for atom in self.atoms:
            if atom in units and _is_arithmetic(units[atom]):
                top, bottom = self.pairs[units[atom]]
                yield self.variables[atom] ** atom.data.denominator * bottom - top

    def _convert(self, t: Term) -> Pair:
        if t.value is not None:
            return self.ring.constant(fmpq(*t.value.as_integer_ratio())), self.one
        if not _is_arithmetic(t):
            n = self.indices.get(t, 1)
            return self.variables[Term("pow", (t,), Fraction(1, n)) if n > 1 else t] ** n, self.one
        args = [self.pairs[arg] for arg in t.args]
        if t.op == "add":
            return self._sum(args)
        if t.op == "mul":
            return reduce(self._times, args)
        top, bottom = args[0]
        if t.data < 0:
            self.needs[compare("!=", t.args[0], 0)] = None
            top, bottom = (bottom, top) if not top.is_zero() else (top, bottom)
        count = abs(floor(t.data))
        whole = self._power(top, count), self._power(bottom, count)
        if not is_root(t):
            return whole
        atom, k = self._root(t)
        return self._times(whole, (self.variables[atom] ** k, self.one))

    def _sum(self, args: list[Pair]) -> Pair:
        if len(args) == 1:
            return args[0]
        (a, b), (c, d) = self._sum(args[: len(args) // 2]), self._sum(args[len(args) // 2 :])
        if b == d:
            return a + c, b
        left, right = self._lowest(b, d)
        return self._product(a, right) + self._product(c, left), self._product(b, right)

    def _times(self, x: Pair, y: Pair) -> Pair:
        (a, d), (c, b) = self._lowest(x[0], y[1]), self._lowest(y[0], x[1])
        return self._product(a, c), self._product(b, d)

    def _lowest(self, a: fmpq_mpoly, b: fmpq_mpoly) -> Pair:
        if b.is_one():
            return a, b
        self.budget.spend(5 + 3 * (len(a) + len(b)))
        common = a.gcd(b)
        return a / common, b / common

    def _product(self, a: fmpq_mpoly, b: fmpq_mpoly) -> fmpq_mpoly:
        self.budget.spend(len(a) * len(b) / 30)
        return a * b

    def _power(self, p: fmpq_mpoly, k: int) -> fmpq_mpoly:
        if len(p) > 1:
            size = min(comb(len(p) + k - 1, k), prod(k * int(d) + 1 for d in p.degrees()))
            self.budget.spend(size * len(p) // 30)
        elif k * int(p.total_degree()) > MAX_EXPONENT:
            self.budget.spend(k * int(p.total_degree()))
        return p**k
