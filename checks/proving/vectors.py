"""Lists, ranges and one-dimensional arrays of any length but 0.

Whatever is done to all entries alike is done once, to a generic entry. Anything else, such as
sorting, slicing or storing into one entry, cannot be followed.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce
from typing import Any, NoReturn

from checks.language.outcomes import Outcome
from checks.proving.numbers import Unknown, either, here, indicator, kind_of, term_of, truth
from checks.proving.state import ABSENT, Fixed, Snapshot, identity
from checks.proving.statements import condition_of
from theory import proving
from theory.proving import Condition, Term
from theory.proving.terms import ZERO
from theory.symbolic.numbers import NUMBERS, RELATIONS, number
from theory.symbolic.operators import SCALAR, divide, mul
from theory.symbolic.runs import current, place

_ANY_LENGTH = "a list of any length"


@dataclass(frozen=True, eq=False)
class Template(Fixed):
    """Gives each entry by putting its index into the generic one: a number or a tuple of them."""

    length: Term
    entry: Any

    def __call__(self, index: Term) -> Any:
        return self._at(self.entry, index)

    def _at(self, x: Any, index: Term) -> Any:
        if type(x) is tuple:
            return tuple(self._at(each, index) for each in x)
        if type(x) is not Unknown:
            return x
        term = x.path.entries.at(x.term, self.length, index)
        return x.path.decide(truth(term)) if x.kind is bool else Unknown(term, x.kind, x.path)

    def fingerprint(self) -> Hashable:
        def of(x: Any) -> Hashable:
            return tuple(map(of, x)) if type(x) is tuple else identity(x)

        return self.length, of(self.entry)


@dataclass(frozen=True, eq=False)
class Computed(Fixed):
    """Gives each entry by a function of its index. Equal keys mean equal entries."""

    function: Callable[[Term], Any]
    key: Hashable

    def __call__(self, index: Term) -> Any:
        return self.function(index)

    def fingerprint(self) -> Hashable:
        return self.key


@dataclass(frozen=True, eq=False)
class Prefix:
    """The first `count` entries of the vectors of one length, and the next one if `grown`."""

    length: Term
    count: Term
    grown: bool

    @property
    def size(self) -> Term:
        return self.count + int(self.grown)


class Vector:
    __slots__ = ("is_array", "item", "length")
    __array_ufunc__ = None
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, length: Term, item: Template | Computed, is_array: bool = False) -> None:
        self.length = Unknown(length, int, here())
        self.item, self.is_array = item, is_array

    @property
    def axis(self) -> Term:
        return self.length.term

    @property
    def _prefix(self) -> Prefix | None:
        prefix: Prefix | None = here().prefix
        return prefix if prefix and prefix.length is self.axis else None

    @property
    def size(self) -> Unknown:
        return Unknown(self._prefix.size, int, here()) if self._prefix else self.length

    @property
    def shape(self) -> tuple[Unknown]:
        return (self.size,)

    def at(self, index: Term) -> Any:
        path = here()
        for check in path.checks:
            check()
        if index is path.entries.index(self.axis):
            return self.item(index)
        if path.is_generic or self._prefix:
            path.cannot(f"this entry of {_ANY_LENGTH}")
        path.indexes[self.axis, index] = None
        return self.item(index)

    def __getitem__(self, key: Any) -> Any:
        path = here()
        if type(key) not in (int, Unknown) or kind_of(key) is not int:
            path.cannot(f"a slice of {_ANY_LENGTH}")
        index = term_of(key)
        if index is path.entries.index(self.axis):
            return self.at(index)
        if path.decide(index < 0):
            index += self.axis
        if not (path.decide(index >= 0) and path.decide(index < self.axis)):
            path.refute(place(), "an index is out of range")
        return self.at(index)

    def __bool__(self) -> bool:
        return self._refuse() if self.is_array else True

    def _refuse(self, *args: Any, **options: Any) -> NoReturn:
        here().cannot(f"this use of {_ANY_LENGTH}")

    __iter__ = __len__ = __array__ = __contains__ = __repr__ = __setitem__ = __reduce_ex__ = _refuse

    def copy(self) -> Vector:
        return Vector(self.axis, self.item, self.is_array)

    def tolist(self) -> Vector:
        return Vector(self.axis, self.item)

    def generic(self) -> Any:
        """The generic entry, as a number."""
        item = self.item if isinstance(self.item, Template) else each(lambda x: x, self).item
        assert isinstance(item, Template)
        if type(item.entry) not in NUMBERS:
            here().cannot(f"{_ANY_LENGTH} whose entries are not numbers")
        return item.entry

    def sum(self) -> Unknown:
        path, entry = here(), self.generic()
        term = term_of(entry)
        if prefix := self._prefix:
            return Unknown(_sum_of_prefix(term, prefix), kind_of(entry), path)
        total = path.entries.total(term, self.axis)
        is_split = len(path.entries.split(term, self.axis)) > 1
        if is_split and not path.is_generic and path.implies(term >= 0):
            path.assume((total > 0 if path.implies(term > 0) else total >= 0) & (term <= total))
        return Unknown(total, kind_of(entry), path)

    def mean(self) -> Any:
        return divide(self.sum(), self.size)

    def dot(self, other: Any) -> Unknown:
        if not (self.is_array and isinstance(other, Vector)):
            self._refuse()
        return each(mul, self, other).sum()

    __matmul__ = __rmatmul__ = dot

    def min(self) -> Unknown:
        return self._extreme("min")

    def max(self) -> Unknown:
        return self._extreme("max")

    def _extreme(self, name: str) -> Unknown:
        path, entry = here(), self.generic()
        term, entries = term_of(entry), path.entries
        if prefix := self._prefix:
            found = [entries.at(term, self.axis, prefix.count)] if prefix.grown else []
            if prefix.count is not ZERO:
                key = name, term, self.axis, prefix.count
                found.append(entries.variable(key, f"{name}({term} : i < {prefix.count})"))
            choose = proving.minimum if name == "min" else proving.maximum
            return Unknown(choose(*found), kind_of(entry), path)
        index = entries.variable((name, term, self.axis), f"arg{name}({term})", whole=True)
        best = entries.at(term, self.axis, index)
        path.indexes[self.axis, index] = None
        path.assume(best <= term if name == "min" else best >= term)
        return Unknown(best, kind_of(entry), path)

    def every(self) -> Condition:
        """That the generic entry is true."""
        if here().is_generic or self._prefix:
            self._refuse()
        return truth(term_of(self.generic()))

    def all(self) -> bool:
        return here().decide(self.every())

    def any(self) -> bool:
        return not here().decide(~self.every())

    def __neg__(self) -> Vector:
        return _operate("sub", 0, self)

    def __abs__(self) -> Vector:
        return each(abs, self, is_array=True) if self.is_array else self._refuse()


def _sum_of_prefix(term: Term, prefix: Prefix) -> Term:
    path, length, count, grown = here(), prefix.length, prefix.count, prefix.grown
    found = [path.entries.at(term, length, count)] if grown else []
    for product, weight in path.entries.split(term, length).items() if count is not ZERO else ():
        found.append(weight * path.sum_of_first(product, length, count))
    return proving.add(*found)


def _operate(name: str, a: Any, b: Any) -> Vector:
    sides = [x for x in (a, b) if isinstance(x, Vector)]
    # `Fraction ** vector` arrives with its base rounded, and NumPy adds bools as `or`.
    if not any(x.is_array for x in sides) or (name == "pow" and isinstance(a, float)):
        sides[0]._refuse()

    def operation(x: Any, y: Any) -> Any:
        if type(x) is bool and type(y) is bool and name not in RELATIONS:
            sides[0]._refuse()
        return SCALAR[name](x, y)

    return each(operation, a, b, is_array=True)


def _in_place(name: str, a: Vector, b: Any) -> Vector:
    if not a.is_array or here().frozen:
        a._refuse()
    a.item = _operate(name, a, b).item
    return a


def _define(name: str) -> None:
    setattr(Vector, f"__{name}__", lambda a, b: _operate(name, a, b))
    if name not in RELATIONS:
        setattr(Vector, f"__r{name}__", lambda b, a: _operate(name, a, b))
        setattr(Vector, f"__i{name}__", lambda a, b: _in_place(name, a, b))


for _name in SCALAR:
    _define(_name)


class Stream:
    """An iterator over a vector. Like Python's, it does its work when it is used, and only once.

    `make` takes what stands for an entry that is filtered out, or `ABSENT` if nothing may.
    """

    def __init__(self, make: Callable[[Any], Vector], *sources: Any) -> None:
        self._make: Callable[[Any], Vector] | None = make
        self.sources = sources

    def take(self, missing: Any = ABSENT) -> Vector:
        make, self._make = self._make, None
        if make is None:
            here().cannot("a second use of an iterator")
        return make(missing)

    def __iter__(self) -> NoReturn:
        here().cannot(f"this use of {_ANY_LENGTH}")

    __next__ = __iter__


def is_long(x: Any) -> bool:
    return type(x) is Vector or type(x) is Stream


def vector(x: Any, missing: Any = ABSENT) -> Vector:
    if not is_long(x):
        here().cannot(f"{_ANY_LENGTH} beside a short one")
    found: Vector = x.take(missing) if type(x) is Stream else x
    return found


def common_length(vectors: list[Vector]) -> Term:
    if any(each.axis is not vectors[0].axis for each in vectors):
        here().cannot("a pairing of lists whose lengths may differ")
    return vectors[0].axis


def each(function: Callable[..., Any], *operands: Any, is_array: bool = False) -> Vector:
    """The function of the entries. An operand that is a number goes with each."""
    path = here()
    operands = tuple(x if type(x) is Vector else number(x) for x in operands)
    if not all(type(x) is Vector or type(x) in NUMBERS for x in operands):
        path.cannot(f"{_ANY_LENGTH} beside a short one")
    length = common_length([x for x in operands if type(x) is Vector])
    index = path.entries.index(length)
    current.run.numpy |= is_array
    cases = path.cases(
        lambda: function(*(x.at(index) if type(x) is Vector else x for x in operands))
    )
    return Vector(length, Template(length, _merged(cases)), is_array)


def comprehension(build: Callable[[Any], Any], source: Any, missing: Any = ABSENT) -> Vector:
    """`build` runs the comprehension on a list. It may change nothing."""
    before = Snapshot({"a variable outside the comprehension": build})

    def entry(x: Any) -> Any:
        found = list(build([x]))
        before.require_unchanged()
        if not found and missing is ABSENT:
            here().cannot(f"a filter on {_ANY_LENGTH}")
        return found[0] if found else missing

    return each(entry, vector(source))


def _merged(cases: list[tuple[Condition, Any]]) -> Any:
    """One value that is each case's under its condition."""
    guards = [guard for guard, _ in cases]
    values = [indicator(condition_of(x)) if type(x) is Outcome else number(x) for _, x in cases]
    if all(type(x) is tuple and len(x) == len(values[0]) for x in values):
        columns = zip(*values, strict=True)
        return tuple(_merged(list(zip(guards, column, strict=True))) for column in columns)
    if all(x is None for x in values):
        return None
    if not all(type(x) in NUMBERS for x in values):
        here().cannot(f"{_ANY_LENGTH} whose entries are not finite numbers or tuples")
    bools = [type(x) is bool or getattr(x, "kind", None) is bool for x in values]
    if any(bools) and not all(bools):
        here().cannot(f"{_ANY_LENGTH} of both bools and numbers")
    term = reduce(
        lambda rest, case: proving.if_else(case[0], term_of(case[1]), rest),
        list(zip(guards, values, strict=True))[-2::-1],
        term_of(values[-1]),
    )
    return Unknown(term, bool if bools[0] else either(*map(kind_of, values)), here())


def as_length(n: Any) -> Term | None:
    """The length of new vectors, or None if they are empty or short enough to be written out."""
    path = here()
    if type(n) is not Unknown or n.kind is not int or path.longest is not None or path.is_generic:
        return None
    if n.term not in path.lengths:
        if path.is_small(n.term, 4) or not path.decide(n.term >= 1):
            return None
        path.lengths.add(n.term)
    return n.term


def filled(n: Any, value: Any, is_array: bool) -> Vector | None:
    length = as_length(n)
    if length is None or type(value) not in NUMBERS:
        return None
    return Vector(length, Template(length, value), is_array)


def counting(length: Term, start: Any) -> Vector:
    """start, start + 1, ..."""
    path = here()

    def item(index: Term) -> Unknown:
        if index is path.entries.index(length):
            path.assume((index >= 0) & (index < length))
        return Unknown(index + term_of(start), int, path)

    return Vector(length, Computed(item, ("counting", term_of(start))))


def zipped(*sources: Any, strict: bool = False) -> Stream:
    def make(missing: Any) -> Vector:
        columns = list(map(vector, sources))
        items = [column.item for column in columns]
        key = tuple(item.fingerprint() for item in items)
        together = Computed(lambda index: tuple(item(index) for item in items), key)
        return Vector(common_length(columns), together)

    return Stream(make, *sources)


def enumerated(source: Any, start: Any = 0) -> Stream:
    def make(missing: Any) -> Vector:
        found = vector(source)
        return zipped(counting(found.axis, start), found).take()

    return Stream(make, source)


def mapped_over(function: Any, *sources: Any) -> Stream:
    def build(rows: list[Any]) -> list[Any]:
        return [current.executor.callee(function)(*row) for row in rows]

    return Stream(lambda missing: comprehension(build, zipped(*sources)), *sources)


def as_array(x: Any, dtype: Any = None, *, copy: bool = True) -> Vector:
    if type(x) is not Vector or dtype not in (None, float):
        here().cannot(f"this array from {_ANY_LENGTH}")
    x.generic()
    if x.is_array and not copy and (dtype is None or kind_of(x.generic()) is Fraction):
        here().frozen |= dtype is not None  # NumPy would copy an array of objects
        return x
    return each(partial(mul, Fraction(1)) if dtype else lambda entry: entry, x, is_array=True)


def _repeating(multiply: Callable[[Unknown, Any], Any]) -> Callable[[Unknown, Any], Any]:
    def operation(n: Unknown, other: Any) -> Any:
        """Also `[x] * n`."""
        found = filled(n, other[0], False) if type(other) is list and len(other) == 1 else None
        return multiply(n, other) if found is None else found

    return operation


for _name in ("__mul__", "__rmul__"):
    setattr(Unknown, _name, _repeating(getattr(Unknown, _name)))
