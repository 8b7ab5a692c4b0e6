"""A case of unknown values, which cover all that the strategies can give."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from types import FunctionType, ModuleType
from typing import Any, NoReturn

import numpy as np
from hypothesis.errors import UnsatisfiedAssumption

from checks.proving.drawing import Drawer, Function
from checks.proving.numbers import Unknown
from checks.proving.paths import Path, Stop
from checks.proving.state import Snapshot
from checks.proving.vectors import Computed, Template, Vector, as_array
from checks.strategies.parts import over_the_reals, unwrapped
from checks.strategies.sets import Interval
from theory import proving
from theory.proving import Term
from theory.symbolic.copying import mapped
from theory.symbolic.rewriting import nested
from theory.symbolic.runs import current

Model = dict[Term, Fraction]
Reading = Callable[[Model], Any]  # one of `Replay`'s choices, from the solver's model

MOST_CASES = 20_000  # of a finite strategy that is gone through
_FEW_MEMBERS, _LISTED_MEMBERS = 4, 16
_SHORT = 3  # lists that are never longer are written out
_UNSEEN = {"type", "id", "random", "default_rng", "secrets", "time", "uuid", "os"}


class Inputs(Drawer):
    """With `enumerating`, each value of a finite range gets a path of its own."""

    def __init__(self, path: Path, *, enumerating: bool, only_finite: bool = False) -> None:
        super().__init__()
        self.path, self.enumerating, self.only_finite = path, enumerating, only_finite
        self.readings: list[Reading] = []
        self.floats: list[Term] = []
        self.cases = 1  # in the finite ranges so far
        self.is_long = False  # a list of any length was drawn, so a model gives no case

    def choose(self, options: int) -> int:
        taken = self.path.choose(options)
        self.readings.append(lambda _: taken)
        return taken

    def size(self, least: int, most: float) -> int:
        longest = _SHORT if self.path.longest is None else self.path.longest
        if most > (last := max(least, longest)):
            if self.path.longest is None:
                self.path.stop("a matrix of any size cannot be followed")
            self.path.too_long.append(last + 1)
        size = least + self.path.choose(int(min(most, last)) - least + 1)
        self.readings.append(lambda _: size)
        return size

    def reject(self) -> NoReturn:
        self.path.close()

    def refuse(self, strategy: Any, label: str) -> NoReturn:
        self.path.stop(f"the strategy of `{label}` is not known to the prover")

    def _is_gone_through(self, count: float) -> bool:
        if count <= MOST_CASES:
            self.cases *= int(count)
        taken = self.enumerating and count <= MOST_CASES
        if (taken and self.cases > MOST_CASES) or (self.only_finite and not taken):
            self.path.end(Stop("there are too many cases to go through"))
        return taken

    def number(self, values: Interval, label: str) -> Any:
        path, kind = self.path, values.kind
        if kind is float:
            ends = [end for end in dict.fromkeys((values.low, values.high)) if math.isinf(end)]
            if taken := path.choose(1 + len(ends)):
                return self._fixed(ends[taken - 1])
        if self._is_gone_through(_count(values)):
            d = 1 + path.choose(values.max_denominator or 1)
            low, high = math.ceil(values.low * d), math.floor(values.high * d)
            at = Fraction(low + path.choose(high - low + 1), d)
            if at.denominator != d or kind(at) not in values:
                self.reject()
            return self._fixed(kind(at))
        x = self._within(path.fresh(label, kind is int), values)
        self.readings.append(lambda model: _nearest(model.get(x.term), values))
        self.floats += [x.term] * (kind is float)
        return x

    def _fixed(self, x: Any) -> Any:
        self.readings.append(lambda _: x)
        return x

    def _within(self, x: Term, values: Interval) -> Unknown:
        ends = over_the_reals(values)
        if ends.low is not None:
            self.path.assume(x > ends.low if ends.exclude_min else x >= ends.low)
        if ends.high is not None:
            self.path.assume(x < ends.high if ends.exclude_max else x <= ends.high)
        return Unknown(x, values.kind, self.path)

    def member(self, members: Sequence[Any], label: str) -> Any:
        if len(members) <= _FEW_MEMBERS:
            return super().member(members, label)
        if len(members) > MOST_CASES:
            self.refuse(members, label)
        if (kinds := set(map(type, members))) not in ({int}, {Fraction}):
            return super().member(members, label)
        if self._is_gone_through(len(members)):
            return super().member(members, label)
        values = Interval(kinds.pop(), min(members), max(members))
        x = self._within(self.path.fresh(label, values.kind is int), values)
        if len(members) <= _LISTED_MEMBERS:
            self.path.assume(proving.any_of(*(proving.equal(x.term, each) for each in members)))
        self.readings.append(
            lambda model: min(
                range(len(members)), key=lambda i: abs(members[i] - model.get(x.term, 0))
            )
        )
        return x

    def count(self, strategy: Any, label: str) -> Any:
        found = self.draw(strategy, label)
        is_whole = type(found) is Unknown and found.kind is int
        if is_whole and (label.startswith("len(") or self.path.is_small(found.term)):
            return self.path.concrete(found.term)
        return found

    # Lists of any length

    def sequence(self, entries: Any, least: Any, most: Any, label: str, name: Any = None) -> Any:
        path = self.path
        if path.longest is not None or least == most or most <= _SHORT:
            return super().sequence(entries, least, most, label, name)
        self.is_long = True
        if name is None or name not in self.shared:
            if not least and path.choose(2):
                return []
            self.shared[name] = length = self._length(name, label)
            path.lengths.add(length)
            self._within(length, Interval(int, max(least, 1), None if most == math.inf else most))
        length = self.shared[name]
        if _is_plain(entries):
            return Vector(length, Template(length, self._generic(entries, label, length)))
        return Vector(length, Computed(self._drawing_on_demand(entries, label), path.key(label)))

    def _length(self, name: Any, label: str) -> Term:
        return self.path.fresh(name[1] if name else f"len({label})", whole=True)

    def _generic(self, strategy: Any, label: str, length: Term) -> Any:
        kind, s = unwrapped(strategy)
        if kind == "Tuple":
            parts = enumerate(s.element_strategies)
            return tuple(self._generic(each, f"{label}.{i}", length) for i, each in parts)
        values = s if kind == "Interval" else Interval(int, 0, 1)
        x = self.path.entries.entry(self.path.key(label), label, length, values.kind is int)
        self._within(x, values)
        return Unknown(x, values.kind if kind == "Interval" else bool, self.path)

    def _drawing_on_demand(self, entries: Any, label: str) -> Callable[[Term], Any]:
        """Two entries at places that may be equal are unrelated, so neither may be changed."""
        drawn: dict[Term, Any] = {}

        def item(index: Term) -> Any:
            if self.path.is_generic:
                self.path.cannot(f"a comprehension over `{label}`, of any length,")
            if index not in drawn:
                with self.path.setting(trusted=False, may_assume=True):
                    found = current.executor.data(self.draw(entries, f"{label}[{index}]"))
                drawn[index] = found
                self.path.checks.append(Snapshot({label: found}).require_unchanged)
            return drawn[index]

        return item

    def array(self, entries: Any, shape: Any = -1, dtype: Any = object) -> Any:
        if type(entries) is Vector:
            entries.generic()
            current.run.numpy = True
            return Vector(entries.axis, entries.item, is_array=True)
        unknown = any(type(each) is Unknown for each in entries)
        return super().array(entries, shape, object if unknown else dtype)

    # The strategies' own functions

    def call(self, function: Function, *args: Any, **named: Any) -> Any:
        if function in (np.array, np.asarray) and type(args[0]) is Vector and len(args) == 1:
            return as_array(args[0])
        given, options = mapped((args, named), lambda x: x, current.executor.enters)
        with self._if_it_can_be_followed():  # on copies, since it may be called again
            return self._as_written(function, *given, **options)
        args, named = mapped((args, named), lambda x: self._concrete(x, function))
        with self._if_it_can_be_followed():
            return self._as_written(function, *args, **named)
        self.path.stop(f"the strategy {_name(function)} cannot be followed")

    def keep(self, condition: Function, x: Any) -> None:
        """A filter that cannot be followed is left out, which only adds cases."""
        kept = True
        with self._if_it_can_be_followed():
            kept = self._as_written(lambda: bool(condition(x)))
        if not kept:
            self.reject()

    def _concrete(self, x: Any, function: Function) -> Any:
        if type(x) is not Unknown:
            return x
        if x.kind is not int or not self.path.is_small(x.term):
            self.path.stop(f"the strategy {_name(function)} cannot be followed without rounding")
        return self.path.concrete(x.term)

    @contextmanager
    def _if_it_can_be_followed(self) -> Iterator[None]:
        try:
            yield
        except UnsatisfiedAssumption:
            raise
        except (Exception, Stop):
            if type(self.path.ending) is Stop:
                self.path.ending = None

    def _as_written(self, function: Function, /, *args: Any, **named: Any) -> Any:
        """Hypothesis runs it in floats, so here it may only do what floats do exactly."""
        for _, x, held in Snapshot({"a strategy": function}).objects:
            names = {each.__name__ for _, each in held if isinstance(each, ModuleType)}
            if type(x) is FunctionType and current.executor.project.follow(x):
                names |= {name for each in nested(x.__code__) for name in each.co_names}
            if any(_UNSEEN.intersection(name.split(".")) for name in names):
                self.path.stop("a strategy has randomness of its own")
        with self.path.setting(drawing=True), current.executor.project.as_written():
            found = function(*args, **named)
        if self.path.ending:
            raise self.path.ending
        return found

    def composite(self, s: Any, name: str) -> Any:
        def draw(strategy: Any, label: Any = None) -> Any:
            with self.path.setting(drawing=False), _lent():
                return self.count(strategy, name)

        with self._if_it_can_be_followed():
            return self._as_written(s.definition, draw, *s.args, **s.kwargs)
        self.path.stop(f"the strategy {_name(s.definition)} cannot be followed")


@contextmanager
def _lent() -> Iterator[None]:
    current.executor.project.lend()
    try:
        yield
    finally:
        current.executor.project.take_back()


def _name(function: Any) -> str:
    return f"`{getattr(function, '__name__', type(function).__name__)}`"


def _count(values: Interval) -> float:
    """At least as many as there are."""
    if values.kind is float or values.low is None or values.high is None:
        return math.inf
    if values.kind is int:
        return float(min(values.high - values.low + 1, 2 * MOST_CASES))
    d = values.max_denominator
    return min((values.high - values.low + 1) * d * d, 2 * MOST_CASES) if d else math.inf


def _is_plain(strategy: Any) -> bool:
    """It gives finite numbers, bools, or tuples of them."""
    kind, s = unwrapped(strategy)
    if kind == "Interval":
        return math.inf not in (s.high, s.low and -s.low)
    return kind == "Booleans" or (kind == "Tuple" and all(map(_is_plain, s.element_strategies)))


def _nearest(x: Fraction | None, values: Interval) -> Any:
    """A value of the strategy near the model's."""
    if x is None:
        ends = [end for end in (values.low, values.high) if end is not None]
        tried = (
            0,
            1,
            -1,
            sum(ends) / Fraction(len(ends) or 1),
            *(e + d for e in ends for d in (1, -1)),
        )
        return next((values.kind(x) for x in tried if values.kind(x) in values), values.low)
    if values.kind is float:
        with suppress(OverflowError):
            return min(max(float(x), values.low), values.high)
    return values.kind(x.limit_denominator(values.max_denominator) if values.max_denominator else x)
