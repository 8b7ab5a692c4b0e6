"""The executor of a trace: what it does with data, randomness, type tests and libraries."""

from __future__ import annotations

import math
import pickle
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial
from types import BuiltinFunctionType, FunctionType
from typing import Any

import numpy as np

from theory.symbolic import Executor, Run
from theory.symbolic.arrays import array, as_objects, each
from theory.symbolic.copying import mapped
from theory.symbolic.executor import GENERATORS, NUMERICAL, library_of, name_of
from theory.symbolic.numbers import NUMBERS, is_short, recognised
from theory.symbolic.numpy_ import METHODS, NUMPY
from theory.symbolic.runs import current, place
from theory.tracing.arrays import Combination
from theory.tracing.instances import copier
from theory.tracing.libraries import Unknown, fingerprint, is_data, may_be_random
from theory.tracing.numpy_ import Arrays, dense, depends_on_rho
from theory.tracing.ordering import choose
from theory.tracing.paths import Path
from theory.tracing.skipping import Sorting
from theory.tracing.values import Varying, key_of, resolved

Function = Callable[..., Any]

_GLOBAL_GENERATORS = (random.random.__self__, np.random.random.__self__)  # type: ignore[attr-defined]
_ENTROPY = ("posix.urandom", "posix.getrandom", "nt.urandom", "uuid.uuid", "secrets.")
_LIBRARY_FUNCTIONS = (FunctionType, BuiltinFunctionType, np.ufunc, type(np.sum))
_CLOCKS = ("time.", "datetime.")


class _Run(Run):
    def rests_on(self, origin: str) -> None:
        reason = f"cannot be followed exactly: this rests on {origin.rstrip(',')}"
        current.executor.path.refuse(reason)


class Tracing(Executor):
    """`sources` has the state in which the run found each of its sources of randomness."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.sources: dict[Any, Any] = {}
        self.size = 0  # how many numbers the instance holds
        self._has_floats = self._has_arrays = False
        self.library_calls: dict[str, None] = {}  # those that gave floats, in order
        self.arrays, self.sorting = Arrays(path), Sorting(path)
        self._direct: dict[
            int, tuple[Any, Function]
        ] = {}  # by the id of a function, which it holds
        self.stand_ins |= {
            sorted: self._sorted,
            isinstance: self._isinstance,
            type: partial(lambda usual, x, *rest: usual(dense(x), *rest), self.stand_ins[type]),
            min: partial(choose, path, min),
            max: partial(choose, path, max),
        }
        for function in (math.log, math.exp, math.sqrt, math.log2):
            self.stand_ins[function] = self._remembered(self.stand_ins[function])

    def begin(self) -> None:
        """Starts another run on the same data."""
        current.run, self.sources = _Run(numpy=self._has_arrays), {}

    def data(self, value: Any) -> Any:
        copy = super().data(value)
        self._has_arrays = current.run.numpy
        return copy

    def datum(self, x: Any) -> Any:
        """A whole number serves as an index, unless it is a float."""
        self.size += 1
        self._has_floats |= isinstance(x, float | np.floating)
        found = super().datum(x)
        is_whole = isinstance(x, Fraction | Decimal) and getattr(found, "denominator", 0) == 1
        return found.numerator if is_whole else found

    def read(self, x: Any) -> Any:
        """`1 / 3` in the data is the `1 / 3` of the source."""
        found = None if is_short(x) or not math.isfinite(x) else recognised(float(x))
        return super().read(x) if found is None else found

    def rounded(self, x: float, origin: str) -> Any:
        return self.read(x)

    def callee(self, function: Any) -> Any:
        if known := self._direct.get(id(function)):
            return known[1]
        found = super().callee(function)
        if isinstance(function, _LIBRARY_FUNCTIONS) and function in self.stand_ins:
            if function in NUMPY:
                is_sort = function is np.argsort
                found = self._argsort if is_sort else self.arrays.stand_in(function, found)
            self._direct[id(function)] = function, found
        return found

    def method(self, owner: Any, name: str) -> Any:
        if owner is np and (known := self._direct.get(id(getattr(np, name)))):
            return known[1]
        if (kind := type(owner)) is list and name == "sort":
            return partial(self._sort, owner)
        if kind is np.ndarray or kind is Combination:
            if name == "argsort":
                return partial(self._argsort, owner)
            if name in self.arrays.methods:
                return partial(self.arrays.methods[name], owner)
            if name in METHODS:
                return lambda *args, **how: METHODS[name](*map(dense, (owner, *args)), **how)
            owner = dense(owner)
        return super().method(owner, name)

    def on_arrays(self, name: str, a: Any, b: Any) -> Any:
        return self.arrays.operate(name, a, b)

    def iterated(self, items: Any) -> Any:
        self.sorting.iterated(items, sys._getframe(2))
        return items

    def _sorted(self, items: Any, /, *, key: Any = None, reverse: Any = False) -> Any:
        keys = items = list(items)
        keys = keys if key is None else list(map(key, items))
        return self.sorting.arrange(items, keys, bool(reverse), [], (sys._getframe(1), "sorted"))

    def _sort(self, items: list[Any], *, key: Any = None, reverse: Any = False) -> None:
        keys = items[:] if key is None else list(map(key, items))
        self.sorting.arrange(items[:], keys, bool(reverse), items, (sys._getframe(1), "sort"))

    def _argsort(self, a: Any, *args: Any, **how: Any) -> Any:
        a = array(a)
        if a.ndim != 1 or args or how.keys() - {"kind", "stable"} or not depends_on_rho(a):
            return self.arrays.remembered(NUMPY[np.argsort], a, *args, **how)
        places, call = np.arange(len(a)), (sys._getframe(1), "argsort")
        return self.sorting.arrange(list(places), a.tolist(), False, places, call)

    def draw(self, method: Function, /, *args: Any, **named: Any) -> Any:
        if method.__name__ != "seed":
            self._note(method.__self__)  # type: ignore[attr-defined]
        size = self.size
        drawn = super().draw(method, *args, **named)
        self.size = size
        return drawn

    def foreign(self, function: Function, /, *args: Any, **named: Any) -> Any:
        if self._defining:
            return super().foreign(function, *args, **named)
        name = name_of(function)
        if name.startswith(_ENTROPY):
            self.path.refuse(f"the function is not deterministic: it calls {name}")
        args, key = tuple(map(dense, args)), None
        is_numerical = library_of(function) in NUMERICAL
        if name.startswith(_CLOCKS) or (is_numerical and may_be_random(function)):
            self.sources[name] = None  # so the run is repeated
        elif is_numerical and isinstance(function, _LIBRARY_FUNCTIONS):
            with suppress(Unknown):
                key = function, fingerprint((args, named))
        if key and (known := self.path.results.get(key)):
            return known()
        for generator in (*args, *named.values()):
            if isinstance(generator, GENERATORS):
                self._note(generator)
        before = _global_states()
        found, has_written = self._library_call(function, args, named, is_numerical)
        after = _global_states()
        for generator, old, new in zip(_GLOBAL_GENERATORS, before, after, strict=True):
            if old != new:
                self.sources.setdefault(generator, old)
        if key and before == after and not has_written and found is not None and is_data(found):
            self.path.results[key] = copier(found)
            return self.path.results[key]()
        return found

    def _library_call(
        self, function: Function, args: Any, named: Any, is_numerical: bool
    ) -> tuple[Any, bool]:
        """The result, with exact numbers in it, and whether the call changed an argument."""
        name, lost, floats = name_of(function), list[Any](), list[Any]()
        given, options = args, named
        if is_numerical:
            mapped((args, named), partial(self._require_constant, name))
            given, options = self._in_floats((args, named), lost)
        pairs = zip((*args, *named.values()), (*given, *options.values()), strict=True)
        lent = [(x, y, y.copy()) for x, y in pairs if type(x) is np.ndarray]
        found = function(*given, **options)

        def datum(x: Any) -> Any:
            if not isinstance(x, float | np.floating):
                return x.item() if isinstance(x, np.generic) else x
            floats.append(x)
            return self.read(x)

        written = [(x, y, y != old) for x, y, old in lent if y.tobytes() != old.tobytes()]
        for x, y, changed in written:
            if x is not y:
                x[changed] = as_objects(each(datum, y[changed]))
        copy = mapped(found, datum)
        is_listed = lost or floats or (is_numerical and not is_data(found))
        if is_listed and not name.startswith(_CLOCKS):
            self.library_calls[f"{name} ({place()})"] = None
        return copy if floats or is_numerical else found, bool(written)

    def _require_constant(self, name: str, x: Any) -> None:
        if type(resolved(x)) is Varying:
            reason = f"{name} would turn a value that depends on ρ into a float"
            self.path.refuse(f"cannot be followed exactly: {reason}")

    def _note(self, generator: Any) -> None:
        if isinstance(generator, random.SystemRandom):
            self.path.refuse("the function is not deterministic: it draws from the system's source")
        if generator not in self.sources:
            self.sources[generator] = pickle.dumps(generator)

    def _isinstance(self, x: Any, kinds: Any) -> bool:
        """As in a plain run. That may hold a fraction as a float of Python's or of NumPy's."""
        if type(x := dense(x)) not in NUMBERS or isinstance(x, int):
            return isinstance(x, kinds)
        plain: list[Any] = [0.5, np.float64(0.5)] if current.run.numpy else [0.5]
        if type(x) is not Varying and not self._has_floats and isinstance(x, kinds):
            return True
        if len(answers := {isinstance(each, kinds) for each in plain}) > 1:
            self.path.refuse("cannot be followed exactly: a test for one of NumPy's own types")
        return answers.pop()

    def _remembered(self, function: Function) -> Function:
        def call(x: Any, *others: Any) -> Any:
            if others or (key := key_of(x)) is None:
                return function(x, *others)
            with suppress(KeyError):
                return self.path.results[function, key]
            return self.path.results.setdefault((function, key), function(x))

        return call


def _global_states() -> tuple[Any, Any]:
    _, words, *place = np.random.get_state()
    return random.getstate(), (words.tobytes(), *place)  # type: ignore[attr-defined]
