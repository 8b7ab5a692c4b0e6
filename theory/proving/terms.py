"""Terms over the real numbers, and conditions on them.

Nodes are immutable and shared: two that are built alike are the same object, so `==` is identity
and `equal` states an equation. The constructors fold constants and collect like terms, and every
proof trusts them to keep the value. An operation outside its domain counts as 0 here;
`kernel.domains.defined` states that this does not happen.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NoReturn, Self, TypeAlias, TypeVar, cast
from weakref import WeakValueDictionary

from flint import fmpz

from theory.proving.notation import show

MAX_FOLDED_BITS = 1 << 16  # a larger power of a constant stays a term

_nodes: WeakValueDictionary[tuple[Any, ...], Node] = WeakValueDictionary()


class Node:
    """An operation and its arguments. Build one with the functions of this module."""

    __slots__ = ("__weakref__", "args", "data", "integer", "op", "variables")
    op: str
    args: tuple[Any, ...]
    data: Any  # a constant's value, a rational power's exponent, or (name, integer) of a variable
    integer: bool  # whether the value is whole by construction
    variables: tuple[Term, ...]  # in order of appearance

    def __new__(cls, op: str, args: tuple[Node, ...] = (), data: Any = None) -> Self:
        key = op, args, data.as_integer_ratio() if type(data) is Fraction else data
        node = _nodes.get(key)
        if node is None:
            node = object.__new__(cls)
            inside = dict.fromkeys(each for arg in args for each in arg.variables)
            put = object.__setattr__
            put(node, "op", op)
            put(node, "args", args)
            put(node, "data", data)
            put(node, "integer", _is_integer(op, args, data))
            put(node, "variables", (node,) if op == "variable" else tuple(inside))
            node = _nodes.setdefault(key, node)
        return cast(Self, node)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("terms and conditions are immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.op, self.args, self.data)

    def __bool__(self) -> NoReturn:
        raise TypeError(f"{self} has no truth value; compare it with TRUE or FALSE by `is`")

    def __repr__(self) -> str:
        return show(walk(self))


PIECEWISE = ("if", "min", "max", "abs")
TRANSCENDENTAL = ("exp", "log", "power", "sin", "cos", "atan", "pi")
INEQUALITIES = ("<=", "<")


def _is_integer(op: str, args: tuple[Node, ...], data: Any) -> bool:
    match op:
        case "constant":
            return bool(data.denominator == 1)
        case "variable":
            return bool(data[1])
        case "pow":
            return bool(args[0].integer and data.denominator == 1 and data > 0)
        case "add" | "mul" | "min" | "max" | "abs":
            return all(arg.integer for arg in args)
        case "if":
            return args[1].integer and args[2].integer
    return op == "floor"


class Term(Node):
    """A real number that depends on variables."""

    __slots__ = ()

    @property
    def value(self) -> Fraction | None:
        """The value of a rational constant, and None for any other term."""
        return self.data if self.op == "constant" else None

    @property
    def name(self) -> str:
        """A variable's name."""
        return cast(str, self.data[0])

    def __add__(self, other: Operand) -> Term:
        return add(self, other)

    def __radd__(self, other: Operand) -> Term:
        return add(other, self)

    def __neg__(self) -> Term:
        return multiply(-1, self)

    def __sub__(self, other: Operand) -> Term:
        return add(self, multiply(-1, other))

    def __rsub__(self, other: Operand) -> Term:
        return add(other, -self)

    def __mul__(self, other: Operand) -> Term:
        return multiply(self, other)

    def __rmul__(self, other: Operand) -> Term:
        return multiply(other, self)

    def __truediv__(self, other: Operand) -> Term:
        return multiply(self, power(other, -1))

    def __rtruediv__(self, other: Operand) -> Term:
        return multiply(other, power(self, -1))

    def __floordiv__(self, other: Operand) -> Term:
        return floor(self / other)

    def __rfloordiv__(self, other: Operand) -> Term:
        return floor(other / self)

    def __mod__(self, other: Operand) -> Term:
        return self - other * (self // other)

    def __rmod__(self, other: Operand) -> Term:
        return term(other) % self

    def __pow__(self, other: Operand) -> Term:
        return power(self, other)

    def __rpow__(self, other: Operand) -> Term:
        return power(other, self)

    def __abs__(self) -> Term:
        return absolute(self)

    def __le__(self, other: Operand) -> Condition:
        return compare("<=", self, other)

    def __lt__(self, other: Operand) -> Condition:
        return compare("<", self, other)

    def __ge__(self, other: Operand) -> Condition:
        return compare("<=", other, self)

    def __gt__(self, other: Operand) -> Condition:
        return compare("<", other, self)


class Condition(Node):
    """A comparison (<=, <, ==, !=), or an `and` or `or` of conditions. `~` negates it."""

    __slots__ = ()

    @property
    def gap(self) -> Term:
        """A comparison's right side less its left."""
        left, right = self.args
        return add(right, -left)

    def __and__(self, other: Condition) -> Condition:
        return all_of(self, other)

    def __or__(self, other: Condition) -> Condition:
        return any_of(self, other)

    def __invert__(self) -> Condition:
        if self.op in ("and", "or"):
            return _join("or" if self.op == "and" else "and", (~arg for arg in self.args))
        left, right = self.args
        if self.op in ("==", "!="):
            return Condition("!=" if self.op == "==" else "==", self.args)
        return Condition("<" if self.op == "<=" else "<=", (right, left))


Operand: TypeAlias = Term | Fraction | int
AnyNode = TypeVar("AnyNode", bound=Node)


def term(x: Operand) -> Term:
    """A term as it is, and an integer or a fraction as a constant. Floats are refused."""
    if isinstance(x, Term):
        return x
    if not isinstance(x, int | Fraction):
        raise TypeError(f"a term is made of integers and fractions, not {type(x).__name__}")
    return _constant(int(x.numerator), int(x.denominator))


@lru_cache(1 << 12)
def _constant(numerator: int, denominator: int) -> Term:
    return Term("constant", (), Fraction(numerator, denominator))


def real(name: str) -> Term:
    """The real variable of this name."""
    return Term("variable", (), (name, False))


def integer(name: str) -> Term:
    """The integer variable of this name."""
    return Term("variable", (), (name, True))


ZERO, ONE, PI = term(0), term(1), Term("pi")
TRUE, FALSE = Condition("and"), Condition("or")


def summands(x: Term) -> tuple[Term, ...]:
    return x.args if x.op == "add" else (x,)


def factors(x: Term) -> tuple[Term, ...]:
    return x.args if x.op == "mul" else (x,)


def is_root(x: Node) -> bool:
    return x.op == "pow" and x.data.denominator > 1


@lru_cache(1 << 14)
def split_coefficient(x: Term) -> tuple[Fraction, Term]:
    """The rational c and the term t with x = c·t."""
    if x.op == "constant":
        return x.data, ONE
    if x.op == "mul" and x.args[0].op == "constant":
        return x.args[0].data, x.args[1] if len(x.args) == 2 else Term("mul", x.args[1:])
    return ONE.data, x


def add(*parts: Operand) -> Term:
    weights: dict[Term, Fraction] = {}
    pending = [term(part) for part in reversed(parts)]
    while pending:
        weight, rest = split_coefficient(pending.pop())
        if rest.op == "add":
            pending += (_scaled(weight, each) for each in reversed(rest.args))
        else:
            weights[rest] = weights[rest] + weight if rest in weights else weight
    kept = tuple(_scaled(weight, rest) for rest, weight in weights.items() if weight)
    return Term("add", kept) if len(kept) > 1 else kept[0] if kept else ZERO


def _scaled(weight: Fraction, x: Term) -> Term:
    if weight is ONE.data:
        return x
    inner, rest = split_coefficient(x)
    weight = weight if inner is ONE.data else weight * inner
    if rest is ONE or not weight:
        return term(weight)
    constant = term(weight)
    return rest if constant is ONE else Term("mul", (constant, *factors(rest)))


def multiply(*parts: Operand) -> Term:
    weight = ONE.data
    counts: dict[Term, int] = {}
    for part in parts:
        for each in factors(term(part)):
            if each.op == "constant":
                weight = each.data if weight is ONE.data else weight * each.data
            else:
                p, q = each.data.as_integer_ratio() if each.op == "pow" else (0, 0)
                base, count = (each.args[0], p) if p > 0 and q == 1 else (each, 1)
                counts[base] = counts.get(base, 0) + count
    kept = tuple(b if n == 1 else Term("pow", (b,), term(n).data) for b, n in counts.items())
    return _scaled(weight, Term("mul", kept) if len(kept) > 1 else kept[0] if kept else ONE)


def power(base: Operand, exponent: Operand) -> Term:
    """base ** exponent, with 0 ** 0 = 1. Only a whole exponent takes a negative base."""
    base, exponent = term(base), term(exponent)
    if (k := exponent.value) is None:
        return ONE if base is ONE else Term("power", (base, exponent))
    if k in (0, 1):
        return base if k else ONE
    if base.value is not None and (folded := _rational_power(base.value, k)) is not None:
        return term(folded)
    return Term("pow", (base,), k)


def _rational_power(base: Fraction, k: Fraction) -> Fraction | None:
    if base == 1 or (base == 0 and k > 0):
        return base
    size = max(base.numerator.bit_length(), base.denominator.bit_length())
    if base == 0 or (size * abs(k) > MAX_FOLDED_BITS and abs(k) > 1):
        return None
    if k.denominator == 1:
        return base**k.numerator
    if base < 0 or k.denominator > size:
        return None
    root = Fraction(*(int(fmpz(n).root(k.denominator)) for n in base.as_integer_ratio()))
    return root**k.numerator if root**k.denominator == base else None


def sqrt(x: Operand) -> Term:
    return power(x, Fraction(1, 2))


def _function(op: str, x: Operand, at: Term, value: Term) -> Term:
    return value if term(x) is at else Term(op, (term(x),))


def exp(x: Operand) -> Term:
    return _function("exp", x, ZERO, ONE)


def log(x: Operand) -> Term:
    x = term(x)
    return cast(Term, x.args[0]) if x.op == "exp" else _function("log", x, ONE, ZERO)


def sin(x: Operand) -> Term:
    return _function("sin", x, ZERO, ZERO)


def cos(x: Operand) -> Term:
    return _function("cos", x, ZERO, ONE)


def atan(x: Operand) -> Term:
    return _function("atan", x, ZERO, ZERO)


def absolute(x: Operand) -> Term:
    x = term(x)
    return Term("abs", (x,)) if x.value is None else term(abs(x.value))


def floor(x: Operand) -> Term:
    x = term(x)
    if x.value is not None:
        return term(math.floor(x.value))
    return x if x.integer else Term("floor", (x,))


def _extreme(op: str, first: Operand, others: Iterable[Operand]) -> Term:
    best = term(first)
    for other in map(term, others):
        if best.value is not None and other.value is not None:
            best = term((min if op == "min" else max)(best.value, other.value))
        elif other is not best:
            best = Term(op, (best, other))
    return best


def minimum(first: Operand, *others: Operand) -> Term:
    return _extreme("min", first, others)


def maximum(first: Operand, *others: Operand) -> Term:
    return _extreme("max", first, others)


def if_else(condition: Condition, then: Operand, otherwise: Operand) -> Term:
    then, otherwise = term(then), term(otherwise)
    if condition is TRUE or then is otherwise:
        return then
    return otherwise if condition is FALSE else Term("if", (condition, then, otherwise))


def branches(x: Node) -> tuple[Condition, Term, Term] | None:
    """A min, max, abs or if-then-else as (condition, then, otherwise)."""
    match x.op, x.args:
        case "if", (condition, then, otherwise):
            return condition, then, otherwise
        case "min", (a, b):
            return a <= b, a, b
        case "max", (a, b):
            return a <= b, b, a
        case "abs", (a,):
            return a >= 0, a, -a
    return None


def compare(op: str, left: Operand, right: Operand) -> Condition:
    left, right = term(left), term(right)
    if left is right:
        return TRUE if op in ("<=", "==") else FALSE
    if left.value is not None and right.value is not None:
        return TRUE if op == "!=" or (op != "==" and left.value < right.value) else FALSE
    return Condition(op, (left, right))


def equal(left: Operand, right: Operand) -> Condition:
    return compare("==", left, right)


def _join(op: str, parts: Iterable[Condition]) -> Condition:
    deciding = FALSE if op == "and" else TRUE
    kept = tuple(dict.fromkeys(x for p in parts for x in (p.args if p.op == op else (p,))))
    if deciding in kept:
        return deciding
    return kept[0] if len(kept) == 1 else Condition(op, kept)


def all_of(*parts: Condition) -> Condition:
    return _join("and", parts)


def any_of(*parts: Condition) -> Condition:
    return _join("or", parts)


def implies(premise: Condition, conclusion: Condition) -> Condition:
    return ~premise | conclusion


def conjuncts(condition: Condition) -> tuple[Condition, ...]:
    return condition.args if condition.op == "and" else (condition,)


def walk(*roots: Node) -> list[Any]:
    """Each node below the roots once, after its arguments."""
    done: dict[Node, None] = {}
    pending = [(root, False) for root in reversed(roots)]
    while pending:
        node, ready = pending.pop()
        if ready or not node.args:
            done[node] = None
        elif node not in done:
            pending.append((node, True))
            pending += [(arg, False) for arg in reversed(node.args)]
    return list(done)


_BUILDERS: dict[str, Callable[..., Node]] = {
    "add": add,
    "mul": multiply,
    "power": power,
    "exp": exp,
    "log": log,
    "sin": sin,
    "cos": cos,
    "atan": atan,
    "abs": absolute,
    "floor": floor,
    "min": minimum,
    "max": maximum,
    "if": if_else,
    "and": all_of,
    "or": any_of,
}


def rebuild(node: AnyNode, args: Iterable[Any]) -> AnyNode:
    """The same operation on other arguments."""
    args = tuple(args)
    if args == node.args:
        return node
    if node.op == "pow":
        return cast(AnyNode, power(args[0], node.data))
    if node.op in _BUILDERS:
        return cast(AnyNode, _BUILDERS[node.op](*args))
    return cast(AnyNode, compare(node.op, *args))


def substitute(node: AnyNode, values: Mapping[Term, Operand]) -> AnyNode:
    """Replaces variables, or any other subterms, all at once. Constants are folded exactly."""
    new: dict[Node, Any] = {}
    for each in walk(node):
        new[each] = (
            term(values[each]) if each in values else rebuild(each, [new[a] for a in each.args])
        )
    return cast(AnyNode, new[node])
