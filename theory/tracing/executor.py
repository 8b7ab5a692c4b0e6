"""The executor of a trace: what it does with data, randomness, type tests and libraries."""

from __future__ import annotations

import math
import pickle
import random
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from theory.symbolic import Executor, Run
from theory.symbolic.executor import GENERATORS, name_of
from theory.symbolic.numbers import NUMBERS, is_short, recognised
from theory.symbolic.runs import current
from theory.tracing.ordering import sort
from theory.tracing.paths import Path
from theory.tracing.values import Traced, key_of

Function = Callable[..., Any]

_TYPED_DIGITS = 10  # a library's float with no more than these has not been rounded
_GLOBAL_GENERATORS = (random.random.__self__, np.random.random.__self__)  # type: ignore[attr-defined]
_ENTROPY = ("posix.urandom", "posix.getrandom", "nt.urandom", "uuid.uuid", "secrets.")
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
        self.stand_ins |= {sorted: partial(sort, path), isinstance: self._isinstance}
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
        is_typed = float(f"{x:.{_TYPED_DIGITS}g}") == x
        return self.read(x) if is_typed else super().rounded(x, origin)

    def method(self, owner: Any, name: str) -> Any:
        if name == "sort" and type(owner) is list:
            return lambda **how: owner.__setitem__(slice(None), sort(self.path, owner, **how))
        return super().method(owner, name)

    def draw(self, method: Function, /, *args: Any, **named: Any) -> Any:
        if method.__name__ != "seed":
            self._note(method.__self__)  # type: ignore[attr-defined]
        size = self.size
        drawn = super().draw(method, *args, **named)
        self.size = size
        return drawn

    def foreign(self, function: Function, /, *args: Any, **named: Any) -> Any:
        name = name_of(function)
        if name.startswith(_ENTROPY) and not self._defining:
            self.path.refuse(f"the function is not deterministic: it calls {name}")
        if name.startswith(_CLOCKS):
            self.sources["clock"] = None
        for generator in (*args, *named.values()):
            if isinstance(generator, GENERATORS):
                self._note(generator)
        before = _global_states()
        found = super().foreign(function, *args, **named)
        for generator, old, new in zip(_GLOBAL_GENERATORS, before, _global_states(), strict=True):
            if old != new:
                self.sources.setdefault(generator, old)
        return found

    def _note(self, generator: Any) -> None:
        if isinstance(generator, random.SystemRandom):
            self.path.refuse("the function is not deterministic: it draws from the system's source")
        if generator not in self.sources:
            self.sources[generator] = pickle.dumps(generator)

    def _isinstance(self, x: Any, kinds: Any) -> bool:
        """As in a plain run. That may hold a fraction as a float of Python's or of NumPy's."""
        if type(x) not in NUMBERS or isinstance(x, int):
            return isinstance(x, kinds)
        plain: list[Any] = [0.5, np.float64(0.5)] if current.run.numpy else [0.5]
        if type(x) is not Traced and not self._has_floats and isinstance(x, kinds):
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
