"""Builds a case from strategies as Hypothesis would, but from numbers and choices of ours."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any, NoReturn

import numpy as np

from checks.language.declaration import Strategies
from checks.strategies.parts import made_by, sizes, unwrapped
from checks.strategies.sets import Interval

Function = Callable[..., Any]


class Drawer(ABC):
    def __init__(self) -> None:
        self.shared: dict[Any, Any] = {}

    @abstractmethod
    def number(self, values: Interval, label: str) -> Any: ...

    @abstractmethod
    def choose(self, options: int) -> int: ...

    @abstractmethod
    def size(self, least: int, most: float) -> int: ...

    @abstractmethod
    def reject(self) -> NoReturn:
        """The strategy gives nothing for these numbers and choices."""

    @abstractmethod
    def refuse(self, strategy: Any, label: str) -> NoReturn: ...

    def member(self, members: Sequence[Any], label: str) -> Any:
        return members[self.choose(len(members))]

    def call(self, function: Function, *args: Any, **named: Any) -> Any:
        """A function that a strategy was given."""
        return function(*args, **named)

    def keep(self, condition: Function, x: Any) -> None:
        if not condition(x):
            self.reject()

    def count(self, strategy: Any, label: str) -> Any:
        """A value on which other strategies depend."""
        return self.draw(strategy, label)

    def sequence(self, entries: Any, least: Any, most: Any, label: str, name: Any = None) -> Any:
        """A list. Those with the same name have the same length."""
        if name is None or name not in self.shared:
            self.shared[name] = self.size(least, most)
        return [self.draw(entries, f"{label}[{i}]") for i in range(self.shared[name])]

    def array(self, entries: Any, shape: Any = -1, dtype: Any = object) -> Any:
        return np.fromiter(entries, dtype, len(entries)).reshape(shape)

    def case(self, strategies: Strategies) -> dict[str, Any]:
        return {name: self.draw(each, name) for name, each in strategies.items()}

    def draw(self, strategy: Any, label: str) -> Any:
        kind, s = unwrapped(strategy)
        match kind:
            case "Interval":
                return self.number(s, label)
            case "Float":
                values = Interval(float, s.min_value, s.max_value)
                return math.nan if self.choose(2) else self.number(values, label)
            case "Booleans":
                return self.member((False, True), label)
            case "Just" | "SampledFrom":
                return self._transformed(self.member(s.elements, label), s._transformations)
            case "Nothing":
                self.reject()
            case "OneOf":
                return self.draw(
                    s.element_strategies[self.choose(len(s.element_strategies))], label
                )
            case "Tuple":
                parts = enumerate(s.element_strategies)
                return tuple(self.draw(each, f"{label}[{i}]") for i, each in parts)
            case "FixedDict" if not s.optional and type(s.mapping) is dict:
                return {
                    key: self.draw(each, f"{label}[{key!r}]") for key, each in s.mapping.items()
                }
            case "List":
                return self.sequence(s.element_strategy, *sizes(s), label)
            case "UniqueList" | "UniqueSampledList" if s.tuple_suffixes is None:
                found = self.sequence(s.element_strategy, *sizes(s), label)
                self.keep(lambda xs: all(_differ(map(key, xs)) for key in s.keys), found)
                return found
            case "Permutation":
                left = list(s.values)
                return [left.pop(self.choose(len(left))) for _ in s.values]
            case "Filtered":
                found = self.draw(s.filtered_strategy, label)
                return self._transformed(found, [("filter", each) for each in s.flat_conditions])
            case "Mapped" if made_by(s.pack) is None:
                return self.call(s.pack, self.draw(s.mapped_strategy, label))
            case "Builds":
                args = [self.draw(each, f"{label}[{i}]") for i, each in enumerate(s.args)]
                named = {key: self.draw(each, f"{label}.{key}") for key, each in s.kwargs.items()}
                return self.call(s.target, *args, **named)
            case "FlatMap":
                return self.draw(self.call(s.expand, self.count(s.base, f"len({label})")), label)
            case "Composite":
                return self.composite(s, label)
            case "Shared":
                if (key := ("shared", s if s.key is None else s.key)) not in self.shared:
                    self.shared[key] = s.base, self.count(s.base, label)
                if repr(self.shared[key][0]) == repr(s.base):
                    return self.shared[key][1]
            case "Array" if _is_plain_array(s):
                places = (", ".join(map(str, at)) for at in np.ndindex(s.shape))
                found = [self.draw(s.element_strategy, f"{label}[{at}]") for at in places]
                self.keep(lambda xs: not s.unique or _differ(xs), found)
                return self.array(found, s.shape, s.dtype)
            case "Vectors":
                name = s.size and ("vectors", s.size)
                return self.array(self.sequence(s.entries, 1, math.inf, label, name or None))
            case "ProbabilityVectors" | "UnitVectors" | "PositiveDefiniteMatrices":
                return self._constrained(kind, s, label)
        self.refuse(strategy, label)

    def composite(self, s: Any, name: str) -> Any:
        def draw(strategy: Any, label: Any = None) -> Any:
            return self.count(strategy, name)

        return self.call(s.definition, draw, *s.args, **s.kwargs)

    def _transformed(self, x: Any, transformations: Iterable[tuple[Any, ...]]) -> Any:
        for name, function, *_ in transformations:
            if name == "filter":
                self.keep(function, x)
            else:
                x = self.call(function, x)
        return x

    def _constrained(self, kind: str, s: Any, label: str) -> Any:
        if kind == "PositiveDefiniteMatrices":
            return self._positive_definite(s, label)
        weights = kind == "ProbabilityVectors"
        entry = Interval(Fraction, 0 if weights else -1, 1, weights and s.positive)
        found = self.array(self.sequence(entry, s.sizes[0], s.sizes[-1], label))
        if (found.sum() if weights else found @ found) != 1:
            self.reject()
        return found

    def _positive_definite(self, s: Any, label: str) -> Any:
        n = self.size(s.sizes[0], s.sizes[-1])
        found = np.empty((n, n), object)
        entry = Interval(Fraction, None, s.max_entry)
        for i, j in zip(*np.triu_indices(n), strict=True):
            found[i, j] = found[j, i] = self.number(entry, f"{label}[{i}, {j}]")
        shifted = found - s.min_eigenvalue * np.eye(n, dtype=object)
        if not all(_determinant(shifted[:k, :k]) > 0 for k in range(1, n + 1)):
            self.reject()
        return found


def _determinant(matrix: Any) -> Any:
    minors = (_determinant(np.delete(matrix[1:], j, 1)) for j in range(len(matrix)))
    return (
        sum((-1) ** j * matrix[0, j] * each for j, each in enumerate(minors)) if len(matrix) else 1
    )


def _differ(xs: Iterable[Any]) -> bool:
    return all(a != b for a, b in combinations(xs, 2))


def _is_plain_array(s: Any) -> bool:
    """Its entries are those of one strategy, and keep their values."""
    kind, entries = unwrapped(s.element_strategy)
    held = {np.dtype(float): float, np.dtype(np.int64): int}.get(s.dtype)
    fits = s.dtype == object or (kind == "Interval" and entries.kind is held)
    fits |= s.dtype == bool and kind == "Booleans"
    return bool(fits and (s.fill.is_empty or unwrapped(s.fill) == (kind, entries)))


class Unfit(Exception):
    """The strategies give no case for these choices."""


class Replay(Drawer):
    """An ordinary case. Each number and choice is checked, so the strategies can give it."""

    def __init__(self, choices: Iterable[Any]) -> None:
        super().__init__()
        self._choices = iter(choices)

    def number(self, values: Interval, label: str) -> Any:
        if (x := next(self._choices, None)) not in values:
            self.reject()
        return x

    def choose(self, options: int) -> int:
        return self.size(0, options - 1)

    def size(self, least: int, most: float) -> int:
        return int(self.number(Interval(int, least, most), ""))

    def reject(self) -> NoReturn:
        raise Unfit

    def refuse(self, strategy: Any, label: str) -> NoReturn:
        raise Unfit
