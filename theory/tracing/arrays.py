"""An array that depends on ρ, kept as arrays, and the search for its least entry."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

import numpy as np

from theory.symbolic.arrays import ON_ARRAYS, Array, Deferred, as_objects
from theory.symbolic.numbers import NUMBERS, number
from theory.symbolic.operators import add, mul
from theory.tracing.estimates import SLACK, Estimates, near
from theory.tracing.paths import Path
from theory.tracing.sweeping import IntervalPath
from theory.tracing.values import Varying

Part = tuple[Any, Array]


class Combination(Deferred):
    """Σ factor · array, for arrays of one shape that nothing else holds.

    Any use but a few makes it an ordinary array, once, which from then on is all that it is.
    """

    __array_ufunc__ = None
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, parts: list[Part], operate: Callable[..., Any]) -> None:
        self.parts, self._operate = parts, operate
        first = parts[0][1]
        self.shape, self.size, self.ndim = first.shape, first.size, first.ndim
        self._array: Array | None = None
        self.is_shared = True  # another combination may have the same parts

    def array(self) -> Array:
        if self._array is None:
            products = (self._operate("mul", factor, x) for factor, x in self.parts)
            self._array = as_objects(reduce(lambda a, b: self._operate("add", a, b), products))
            self.parts = []
        return self._array

    def entry(self, place: int) -> Any:
        """By its place in the flattened array."""
        return reduce(add, (mul(factor, x.item(place)) for factor, x in self.parts))

    def assign(self, store: Callable[[Array, Any], None], value: Any) -> None:
        """`store(array, value)` writes into an array. A number is written into the parts."""
        value = number(value)
        if not self.parts or not (type(value) in NUMBERS or type(value) is float):
            store(self.array(), value)
            return
        if type(self.parts[-1][0]) is not int or self.parts[-1][0] != 1:
            self.parts = [*self.parts, (1, np.zeros(self.shape, object))]
        if self.is_shared:
            self.parts, self.is_shared = [(factor, x.copy()) for factor, x in self.parts], False
        for _, x in self.parts[:-1]:
            store(x, 0)
        store(self.parts[-1][1], value)

    def __setitem__(self, key: Any, value: Any) -> None:
        self.assign(lambda x, entry: x.__setitem__(key, entry), value)

    def __getitem__(self, key: Any) -> Any:
        keys = key if type(key) is tuple else (key,)
        if self.parts and all(isinstance(x, np.ndarray) for x in keys) and keys[0].size > 64:
            return Combination([(factor, x[key]) for factor, x in self.parts], self._operate)
        return self.array()[key]

    def __len__(self) -> int:
        return int(self.shape[0])

    def __iter__(self) -> Iterator[Any]:
        return iter(self.array())

    def __array__(self, dtype: Any = None, copy: Any = None) -> Array:
        return np.array(self.array(), dtype, copy=copy)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return np.dtype(float) if name == "dtype" else getattr(self.array(), name)

    def __reduce__(self) -> tuple[Any, ...]:
        return np.array, (self.array(),)


def _delegate(name: str) -> None:
    setattr(Combination, name, lambda self, *args: getattr(self.array(), name)(*args))


for _name in (*ON_ARRAYS, "matmul"):
    _delegate(f"__{_name}__")
    if hasattr(np.ndarray, f"__r{_name}__"):
        _delegate(f"__r{_name}__")
for _name in ("neg", "pos", "abs", "bool", "contains", "repr", "str"):
    _delegate(f"__{_name}__")


def combined(name: str, a: Any, b: Any) -> list[Part] | None:
    """The parts of a + b, a − b or a · b, if that is a `Combination`."""
    if name == "mul":
        factor, other = (a, b) if type(a) in NUMBERS else (b, a)
        if type(factor) is Varying and type(other) is np.ndarray and _line(factor, factor.path):
            return [(factor, other.astype(object))] if _is_large(other) else None
        if type(other) is Combination and type(factor) in NUMBERS - {Varying}:
            return [(mul(factor, own), x) for own, x in _parts(other)] or None
    elif name in ("add", "sub") and Combination in (type(a), type(b)):
        left, right = _parts(a), _parts(b)
        if left and right and a.shape == b.shape and len(left) + len(right) <= 8:
            return left + (right if name == "add" else [(-factor, x) for factor, x in right])
    return None


def _parts(x: Any) -> list[Part]:
    if type(x) is np.ndarray and _is_large(x):
        return [(1, x.astype(object))]
    if type(x) is not Combination:
        return []
    x.is_shared = True
    return x.parts


def _is_large(x: Array) -> bool:
    return x.size > 8 and x.dtype.kind in "iO"


def least(path: IntervalPath, estimates: Estimates, x: Any, side: int) -> int | None:
    """The place of the first least entry of side · x, or None unless all are affine in ρ.

    A line that floats show to lie above the winner at both ends of the cell so far needs no more.
    The others are compared exactly, and the one that falls lowest comes first: that ends the cell.
    """
    if type(x) is Combination:
        factors, rows = [f for f, _ in x.parts], estimates.values(*(y for _, y in x.parts))
        lines, entry = [_line(f, path) for f in factors], x.entry
    else:
        factors, lines, rows, entry = [], [(1.0, 0.0), (0.0, 1.0)], estimates.lines(x), x.item
    start, end = path.point.low, path.horizon
    reach = max(abs(start), abs(end))
    scales = [SLACK * (abs(a) + abs(b) * reach) for a, b in lines]
    if not (scale := sum(scales)) < 1e80:
        return None
    ends = np.array([[side * (a + b * at) for a, b in lines] for at in (start, end)])
    if estimates.largest < math.inf:  # as a rule, nothing comes near the winner
        heights = ends.dot(rows)
        best = heights[0].argmin()
        heights -= heights[:, best, None]
        if np.count_nonzero(heights > 2 * scale * estimates.largest) == heights.size - 2:
            return int(best)
    places = None
    if not np.isfinite(rows).all():
        places = np.flatnonzero(np.isfinite(rows).all(0))
        if np.isnan(rows).any() or not places.size or (rows == -side * math.inf).any():
            return None
        if not all(f > 0 for f, row in zip(factors, rows, strict=False) if np.isinf(row).any()):
            return None
        rows = rows[:, places]
    errors, first, settled = np.dot(scales, abs(rows)), ends[0].dot(rows), set()
    best = int(first.argmin())
    floor = first - errors
    beats = operator.lt if side > 0 else operator.gt
    while True:
        last = np.dot([side * (a + b * path.horizon) for a, b in lines], rows)
        settled.add(best)
        close = (floor <= first[best] + errors[best]).nonzero()[0].tolist()
        if not (rivals := [k for k in close if k not in settled]):
            below = (last - errors <= last[best] + errors[best]).nonzero()[0]
            if len(below) > 1:
                lowest = below[last[below].argsort()[: len(settled) + 1]].tolist()
                rivals = [k for k in lowest if k not in settled][:1]
        if not rivals:
            return best if places is None else int(places[best])
        for k in rivals:
            rival, holder = (entry(i if places is None else places[i]) for i in (k, best))
            if beats(rival, holder) or (k < best and rival == holder):
                best = k
            settled.add(k)


def _line(factor: Any, path: Path) -> tuple[float, ...]:
    """Estimates of its value at 0 and its slope, or nothing if it is not affine."""
    if type(factor) is not Varying:
        return near(factor), 0.0
    if (found := path.results.get(key := ("estimate", factor.term))) is None:
        found = path.results[key] = tuple(map(near, factor.term.line or ()))
    return found


def pairwise_extreme(estimates: Estimates, a: Array, b: Array, side: int, exactly: Any) -> Array:
    """`np.minimum` (side 1) or `np.maximum` of two arrays of objects, of one shape."""
    x, y = estimates.values(a, b)
    with np.errstate(invalid="ignore"):
        gap = x - y
    found = np.where((gap < 0 if side > 0 else gap > 0).reshape(a.shape), a, b)
    sure = abs(gap) > SLACK * np.minimum(abs(x), abs(y))
    for i in (~sure).nonzero()[0].tolist():
        found.flat[i] = exactly(a.item(i), b.item(i))
    return found
