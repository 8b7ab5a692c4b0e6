"""A loop of any length, by induction on its passes.

Three paths leave its head: the first pass; a later pass, from an unknown state; and the exit, in
an unknown state. Of an unknown state only the invariants are known, and each pass must end with
them true. What a pass changes is observed, and not inferred from the source. If it changes more
than was made unknown, or breaks an invariant that was only a guess, the proof starts again.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial
from types import CellType, FrameType, FunctionType
from typing import Any, NamedTuple, NoReturn

from checks.proving import state
from checks.proving.numbers import Unknown, here, kind_of, term_of
from checks.proving.paths import GLANCE, Again
from checks.proving.shapes import Shape, Shapeless, joined, numbers_in, shape_of, unknown
from checks.proving.state import ABSENT, Route, Snapshot, label
from checks.proving.statements import condition_of
from checks.proving.vectors import Prefix, Stream, Template, Vector, is_long, vector
from theory import proving
from theory.proving import Condition, Term
from theory.proving.terms import ZERO
from theory.symbolic.runs import current, place

Thunk = Callable[[], Any]


class Site(NamedTuple):
    """What the source says of a loop."""

    key: Hashable
    assigned: tuple[str, ...]
    temporary: tuple[str, ...]  # those of them that seem to be needed only within a pass
    mentioned: tuple[str, ...]


@dataclass
class Belief:
    """What a loop is thought to do. It only grows, and holds once no path has added to it."""

    shapes: dict[Route, Shape] = field(default_factory=dict)  # of all that a pass changes
    lost: set[str] = field(default_factory=set)  # variables without a shape, which are unbound
    false: set[Hashable] = field(default_factory=set)  # guesses that are no invariants


class Ordinary:
    """A loop that just runs."""

    cut = False

    def __init__(self, items: Any) -> None:
        self.items = items

    def again(self) -> bool:
        return True


class Skipped:
    """A loop that only said something of every entry. Its variables are left unbound."""

    cut, items = True, ()

    def replaces(self, name: str = "") -> bool:
        return True

    value = drops = resume = replaces


def loop(site: tuple[Any, ...], items: Any, stated: list[Thunk], concluded: list[Thunk]) -> Any:
    """Begins a `for` over the items or, if they are ..., a `while`."""
    if is_long(items) or (items is ... and here().longest is None):
        return Cut(Site(*site), items, stated, concluded, sys._getframe(1))
    return items if type(items) is Skipped else Ordinary(items)


class Cut:
    """The rewritten code stores the unknown values in its own variables, and calls `resume`."""

    cut = True

    def __init__(
        self, site: Site, items: Any, stated: list[Thunk], concluded: list[Thunk], frame: FrameType
    ) -> None:
        self.path = path = here()
        self.site, self.frame, self.where = site, frame, place()
        self.stated, self.concluded = stated, [] if stated else concluded
        if path.is_generic or path.guess:
            path.cannot("a loop over a list of any length, inside another,")
        self.source = None if items is ... else vector(items).copy()
        self.belief: Belief = path.ledger.loops.setdefault(site.key, Belief())
        scope = frame.f_globals | frame.f_locals
        self.snapshot = Snapshot({name: scope[name] for name in site.mentioned if name in scope})
        self.read = Snapshot({"the list of the loop": [*_sources(items)]})
        self.places, self._lengths = self.snapshot.places(), set(path.lengths)
        self.others: dict[str, Any] = {}
        self.key = self._key()
        self.values: dict[str, Any] = {}
        self.passes = 0
        # The same loop in the same state ends as it did before, and has been checked.
        if self.key in path.finished:
            option, self.concluded = 2, []
        else:
            option = path.choose(3 if self.source else 2)
        self.ended = option == 2
        path.is_cut |= not self.ended
        self.count = ZERO  # of the passes so far
        if self.ended and self.source:
            self.count = self.source.axis
        elif option:
            self.count = path.fresh("k", whole=True)
            path.assume(self.count >= 1)
            path.assume(self.count < self.source.axis if self.source else proving.TRUE)
        if self.ended:  # the snapshot keeps alive what the key names by id
            self._forget(path.finished.setdefault(self.key, (path.key("loop"), self.snapshot))[0])
        elif option:
            self._forget(path.key("loop"))

    def _key(self) -> tuple[Any, ...]:
        source = self.source and (self.source.axis, self.source.item.fingerprint())
        return self.site.key, source, self.snapshot.fingerprint()

    def _forget(self, key: Hashable) -> None:
        self.path.ledger.relied_on.add(self.site.key)
        for route, shape in self.belief.shapes.items():
            if len(route) == 1:
                self.values[route[0]] = unknown(shape, route, (key, route))
            elif (at := self.places.get(route)) and not state.write(
                *at, unknown(shape, route, (key, route))
            ):
                self.path.cannot(f"a change to `{label(route)}` in a loop of any length")
        self.snapshot.refresh()

    def replaces(self, name: str) -> bool:
        return self.count is not ZERO

    def value(self, name: str) -> Any:
        return self.values.get(name)

    def drops(self, name: str) -> bool:
        return name not in self.values

    def resume(self) -> None:
        self.values = {}
        self.others = self._other_variables()
        if self.count is not ZERO:
            self._assume_invariants()

    @property
    def items(self) -> Iterator[Any]:
        assert self.source
        if not self.ended:
            yield self.source.at(self.count)
            self._end_pass()

    def again(self) -> bool:
        self.passes += 1
        return self.passes == 1 or self._end_pass()

    def _other_variables(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in self.frame.f_locals.items()
            if name not in self.site.assigned and not name.startswith("<")
        }

    def _end_pass(self) -> NoReturn:
        self.read.require_unchanged()
        now = self._other_variables()
        for name in now.keys() | self.others:
            if now.get(name, ABSENT) is not self.others.get(name, ABSENT):
                self.path.cannot(f"a change to `{name}` from outside the loop")
        revised = self._widen() | self._check_simple_guesses()
        if revised and self.site.key in self.path.ledger.relied_on:
            self.path.end(Again())
        for key, thunk in self._thunks():
            with self._trying(key):
                self.path.show(self._evaluate(key, thunk, grown=True), self.where, key[0])
        self.path.close()

    # What changes

    def _current(self, route: Route) -> Any:
        if len(route) == 1:
            return self.frame.f_locals.get(route[0], ABSENT)
        return state.read(*self.places[route])

    def _routes(self) -> list[Route]:
        return [route for route in self.belief.shapes if len(route) == 1 or route in self.places]

    def _widen(self) -> bool:
        """Adds what this pass did to the belief. Whether any of it is new."""
        belief, before = self.belief, (dict(self.belief.shapes), set(self.belief.lost))
        belief.lost.update(self.site.temporary)
        kept = [(name,) for name in self.site.assigned if name not in belief.lost]
        references = state.references(self._live_values())
        for route in dict.fromkeys([*kept, *self._routes(), *self.snapshot.changes()]):
            try:
                shape = shape_of(self._current(route), references, self._lengths)
                belief.shapes[route] = joined(belief.shapes.get(route, {}), shape)
            except Shapeless:
                if len(route) > 1:
                    self.path.cannot(f"a change to `{label(route)}` in a loop of any length")
                belief.lost.add(route[0])
                belief.shapes.pop(route, None)
        return (belief.shapes, belief.lost) != before

    def _live_values(self) -> Iterator[Any]:
        yield from (
            self.snapshot.roots[name] for name in self.snapshot.roots if self._is_global(name)
        )
        frame: FrameType | None = self.frame
        while frame:
            if (
                current.executor.project.owns(frame.f_code.co_filename)
                and frame.f_code.co_name[0:8] != "<module>"
            ):
                for name, value in frame.f_locals.items():
                    if type(value) is Ordinary:
                        yield value.items
                    elif name[0] != "<" and not (frame is self.frame and name in self.belief.lost):
                        yield value
            frame = frame.f_back if frame.f_code is not current.executor.root else None

    def _is_global(self, name: str) -> bool:
        code = self.frame.f_code
        return name not in (*code.co_varnames, *code.co_cellvars, *code.co_freevars)

    # Invariants

    def _simple_guesses(self, *, grown: bool) -> Iterator[tuple[Hashable, Condition]]:
        """For each number, from the strongest to the weakest."""
        count = self.count + int(grown)
        for top in self._routes():
            for route, x in numbers_in(self._current(top), top):
                term = term_of(x)
                guesses: dict[Hashable, Callable[[], Condition]] = {}
                for offset in (0, -1, 1):
                    guesses["counts", offset] = partial(proving.equal, term, count + offset)
                for i, reduction in self._reductions():
                    guesses[reduction, i] = partial(self._reduces, term, i, reduction, grown)
                guesses["positive"] = partial(term.__gt__, 0)
                guesses["not negative"] = partial(term.__ge__, 0)
                guesses["at most the count"] = partial(_counts_up_to, x, count)
                for name, guess in guesses.items():
                    if (route, name) not in self.belief.false:
                        yield (route, name), guess()

    def _columns(self) -> list[Any]:
        item = self.source.item if self.source else None
        return [x for _, x in numbers_in(item, ())] if type(item) is Template else []

    def _reductions(self) -> list[tuple[int, str]]:
        return [(i, name) for i in range(len(self._columns())) for name in ("sum", "max", "min")]

    def _reduces(self, term: Term, column: int, name: str, grown: bool) -> Condition:
        assert self.source
        entries = Vector(self.source.axis, Template(self.source.axis, self._columns()[column]))
        with self.path.setting(prefix=self._prefix(grown)):
            return proving.equal(term, getattr(entries, name)().term)

    def _prefix(self, grown: bool) -> Prefix | None:
        return (
            Prefix(self.source.axis, self.count, grown) if self.source and not self.ended else None
        )

    def _check_simple_guesses(self) -> bool:
        """Whether any is withdrawn."""
        before = len(self.belief.false)
        for key, guess in list(self._simple_guesses(grown=True)):
            work = GLANCE if key[1] in ("positive", "not negative") else 0  # type: ignore[index]
            if not self.path.implies(guess, work=work, what="a sign or a count holds after a pass"):
                self.belief.false.add(key)
        return len(self.belief.false) > before

    def _thunks(self) -> list[tuple[tuple[str, int], Thunk]]:
        found = [(("the invariant", i), each) for i, each in enumerate(self.stated)]
        found += [(("the conclusion so far", i), each) for i, each in enumerate(self.concluded)]
        return [(key, each) for key, each in found if key not in self.belief.false]

    def _trying(self, key: Hashable) -> Any:
        return self.path.setting(
            guess=partial(self.belief.false.add, key), may_assume=False, trusted=False
        )

    def _evaluate(self, key: tuple[str, int], thunk: Thunk, *, grown: bool) -> Condition:
        prefix = None if self.stated else self._prefix(grown)
        if prefix:
            thunk = self._shortened(thunk, prefix)
        before = Snapshot({"an invariant": thunk})
        with self.path.setting(prefix=prefix):
            found = self.path.guarded(lambda: condition_of(current.executor.all_of(thunk())))
        before.require_unchanged()
        return found

    def _shortened(self, thunk: Any, prefix: Prefix) -> Thunk:
        """The thunk, with each variable that holds the loop's length set to the passes so far."""
        cells = list(thunk.__closure__ or ())
        for i, name in enumerate(thunk.__code__.co_freevars):
            x = self.others.get(name)
            if type(x) is Unknown and (shift := (x.term - prefix.length).value) is not None:
                cells[i] = CellType(Unknown(prefix.size + shift, x.kind, x.path))
        return FunctionType(thunk.__code__, thunk.__globals__, None, thunk.__defaults__, (*cells,))

    def _assume_invariants(self) -> None:
        for _, guess in list(self._simple_guesses(grown=False)):
            if self.path.ledger.possible((*self.path.facts, ~guess)):  # else it adds nothing
                self.path.assume(guess)
        for key, thunk in self._thunks():
            with self._trying(key), self.path.setting(trusted=True):
                self.path.show(self._evaluate(key, thunk, grown=False), self.where, key[0])


def _counts_up_to(x: Any, count: Term) -> Condition:
    return term_of(x) <= count if kind_of(x) is int else proving.FALSE


def _sources(items: Any) -> Iterator[Vector]:
    if type(items) is Stream:
        for each in items.sources:
            yield from _sources(each)
    elif type(items) is Vector:
        yield items
