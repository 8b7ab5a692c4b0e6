"""The executor of a trace: what it does with data, randomness, type tests and libraries."""

from __future__ import annotations

import math
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, partial
from types import BuiltinFunctionType, FunctionType
from typing import Any

import numpy as np

from theory.symbolic import Execution, Executor
from theory.symbolic.arrays import array
from theory.symbolic.callables import GENERATORS, NUMERICAL, library_of, name_of
from theory.symbolic.constants import numbers_in
from theory.symbolic.numbers import NUMBERS, is_short, recognised
from theory.symbolic.numpy_ import METHODS, NUMPY
from theory.symbolic.runs import current
from theory.tracing.arrays import Combination
from theory.tracing.instances import copier
from theory.tracing.libraries import fingerprint, is_data, may_be_random
from theory.tracing.numpy_ import Arrays, dense, depends_on_rho
from theory.tracing.ordering import choose
from theory.tracing.paths import Path
from theory.tracing.randomness import Sources, weighted_choice
from theory.tracing.skipping import Sorting
from theory.tracing.values import Varying, key_of, resolved

Function = Callable[..., Any]

_ENTROPY = ("posix.urandom", "posix.getrandom", "nt.urandom", "uuid.uuid", "secrets.")
_LIBRARY_FUNCTIONS = (FunctionType, BuiltinFunctionType, np.ufunc, type(np.sum))
_FLOATS = (float, np.floating)
_CLOCKS = ("time.", "datetime.")


class _Run(Execution):
    def rests_on(self, origin: str) -> None:
        current.executor.rests_on(origin)


class Tracing(Executor):
    """Serves all the runs of one trace."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.sources = path, Sources()
        self.sorting = Sorting(path)
        self.size = 0  # how many numbers the instance holds
        self.library_calls: dict[str, None] = {}  # those whose floats were taken as data, in order
        self._has_floats = self._has_arrays = self._in_library = False
        self._direct: dict[int, tuple[Any, Function]] = {}  # stand-ins, by the id of a function
        self._numpy: dict[str, Function] = {}  # the same, by the name in `np`
        self.stand_ins |= {
            sorted: self._sorted,
            np.random.seed: self._seed,
            isinstance: self._isinstance,
            type: partial(lambda usual, x, *rest: usual(dense(x), *rest), self.stand_ins[type]),
            min: partial(choose, path, min),
            max: partial(choose, path, max),
        }
        for function in (math.log, math.exp, math.sqrt, math.log2):
            self.stand_ins[function] = self._remembered(self.stand_ins[function])

    @cached_property
    def arrays(self) -> Arrays:
        return Arrays(self.path)

    def begin(self) -> None:
        """Starts another run on the same data."""
        current.run, self.sources = _Run(numpy=self._has_arrays), Sources()

    def end(self) -> None:
        self.sorting.finish()
        self.sources.settle()

    def data(self, value: Any) -> Any:
        copy = super().data(value)
        self._has_arrays = current.run.numpy
        return copy

    def datum(self, x: Any) -> Any:
        """A whole number serves as an index, unless it is a float."""
        self.size += 1
        if isinstance(x, _FLOATS):
            self._has_floats = True
            return self.read(x)
        found = super().datum(x)
        is_whole = isinstance(x, Fraction | Decimal) and getattr(found, "denominator", 0) == 1
        return found.numerator if is_whole else found

    def read(self, x: Any) -> Any:
        """`1 / 3` in the data is the `1 / 3` of the source."""
        if not math.isfinite(x) or is_short(x):
            return super().read(x)
        return recognised(float(x)) or Fraction(*x.as_integer_ratio())

    def rounded(self, x: float, origin: str) -> Any:
        """A float that was not followed is data."""
        if self._in_library:
            self.rests_on(origin)
        return self.read(x)

    def rests_on(self, origin: str) -> None:
        if not self._in_library:
            self.path.refuse(f"cannot be followed exactly: this rests on {origin}")
        if not origin.startswith(_CLOCKS):
            self.library_calls[origin] = None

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
        if owner is np:
            return self._numpy.get(name) or self._numpy.setdefault(name, super().method(np, name))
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
        if method.__name__ == "seed":
            self.sources.settle()
        else:
            self._note(method.__self__)  # type: ignore[attr-defined]
        if (drawn := weighted_choice(method, args, named)) is not None:
            return drawn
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
        args = tuple(map(dense, args))
        for generator in (*args, *named.values()):
            if isinstance(generator, GENERATORS):
                self._note(generator)
        is_numerical = library_of(function) in NUMERICAL
        if name.startswith(_CLOCKS) or (is_numerical and may_be_random(function)):
            self.sources.states[name] = None  # so the run is repeated
        elif is_numerical and isinstance(function, _LIBRARY_FUNCTIONS):
            return self._once(function, args, named)
        return self._library_call(function, args, named)

    def _once(self, function: Function, args: Any, named: Any) -> Any:
        """A call that draws nothing and changes no argument is not made again."""
        if (key := fingerprint((args, named))) is None:
            return self._library_call(function, args, named)
        if (function, key) not in self.path.results:
            self.sources.settle()
            found = self._library_call(function, args, named)
            has_effect = self.sources.settle() or key != fingerprint((args, named))
            if has_effect or found is None or not is_data(found):
                return found
            self.path.results[function, key] = copier(found)
        return self.path.results[function, key]()

    def _library_call(self, function: Function, args: Any, named: Any) -> Any:
        if library_of(function) in NUMERICAL and any(
            type(resolved(x)) is Varying for x in numbers_in((args, named), lambda _: False)
        ):
            reason = f"{name_of(function)} would turn a value that depends on ρ into a float"
            self.path.refuse(f"cannot be followed exactly: {reason}")
        self.sources.watch()
        outer, self._in_library = self._in_library, True
        try:
            return super().foreign(function, *args, **named)
        finally:
            self._in_library = outer

    def _seed(self, seed: Any = None) -> None:
        self.sources.settle()
        np.random.seed(seed)

    def _note(self, generator: Any) -> None:
        if isinstance(generator, random.SystemRandom):
            self.path.refuse("the function is not deterministic: it draws from the system's source")
        self.sources.note(generator)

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
