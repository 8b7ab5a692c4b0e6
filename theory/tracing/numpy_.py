"""NumPy in a trace. A call that was made in an earlier run is looked up, and not made again."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

from theory.symbolic.arrays import ON_ARRAYS, Deferred, Elementwise, array, matmul
from theory.symbolic.elementary import greatest, least
from theory.symbolic.linalg import LINALG
from theory.symbolic.numbers import NUMBERS
from theory.symbolic.numpy_ import METHODS, NUMPY
from theory.symbolic.reductions import REDUCTIONS, along
from theory.symbolic.runs import current
from theory.tracing import arrays
from theory.tracing.arrays import Combination
from theory.tracing.estimates import Estimates
from theory.tracing.ordering import winner
from theory.tracing.paths import Path
from theory.tracing.sweeping import IntervalPath
from theory.tracing.values import Varying, key_of

Function = Callable[..., Any]

# These have no effect, and give no view of an argument.
_PURE = (
    *REDUCTIONS,
    *"""dot inner outer matmul einsum isclose allclose triu_indices tril_indices searchsorted sort
    unique lexsort clip round""".split(),  # noqa: SIM905
)
_INTEGERS = (int, np.int64)
_OBJECT = np.dtype(object)
_SMALL = 24  # entries: so few are compared one by one
_LARGEST_KEY = 1 << 16  # entries


class Arrays:
    """`functions` and `methods` stand in for NumPy's. They take a `Combination` for an array."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._sweeps = isinstance(path, IntervalPath) and path.shortcuts
        pure = {getattr(np, x) for x in _PURE} | {getattr(np.linalg, x) for x in LINALG}
        self.functions: dict[Any, Function] = {
            function: partial(self.remembered, NUMPY[function]) for function in pure
        }
        self.methods = {
            x: self.functions[getattr(np, x)] for x in METHODS if x in _PURE and x != "sort"
        }
        for side, plain in ((1, min), (-1, max)):
            name = plain.__name__
            self.methods[name] = partial(self._extreme, side, name)
            self.methods[f"arg{name}"] = partial(self._place, side, plain)
            for each in (name, f"arg{name}"):
                self.functions[getattr(np, each)] = self.methods[each]
        self.functions |= {
            np.minimum: partial(self._pairwise, 1, NUMPY[np.minimum]),
            np.maximum: partial(self._pairwise, -1, NUMPY[np.maximum]),
            np.fill_diagonal: self._fill_diagonal,
            np.delete: _delete,
        }

    @cached_property
    def estimates(self) -> Estimates:
        return Estimates()

    def stand_in(self, function: Any, usual: Function) -> Function:
        if function in self.functions:
            return self.functions[function]
        if isinstance(usual, Elementwise):
            return partial(self.remembered, usual)
        return lambda *args, **how: usual(*map(dense, args), **how)

    def operate(self, name: str, a: Any, b: Any) -> Any:
        if self._sweeps and (parts := arrays.combined(name, a, b)):
            current.run.numpy = True
            return Combination(parts, self._densely)
        return self._densely(name, a, b)

    def remembered(self, function: Function, /, *args: Any, **how: Any) -> Any:
        if Combination in map(type, args):
            args = tuple(map(dense, args))
        keys = [_key(x) for x in (*args, *how.values())]
        outputs = args[function.ufunc.nin if type(function) is Elementwise else 2 :]
        if "out" in how or None in keys or (outputs and np.ndarray in map(type, outputs)):
            return function(*args, **how)
        current.run.numpy = True
        found, _ = self.path.step((function, *how, *keys), self._computed, function, args, how)
        return function(*args, **how) if found is None else _copy(found)

    def _computed(self, function: Function, args: Any, how: Any) -> tuple[Any, Any]:
        """The result, and the objects whose addresses are its key. None if they may change."""
        held = [x.copy() for x in (*args, *how.values()) if type(x) is np.ndarray]
        kinds = {kind for x in held if x.dtype == object for kind in map(type, x.flat)}
        found = _copy(function(*args, **how)) if kinds - {float} <= NUMBERS else None
        self.path.weight += (sum(x.size for x in held) + getattr(found, "size", 0)) // 32
        return found, held

    def _densely(self, name: str, a: Any, b: Any) -> Any:
        return self.remembered(matmul if name == "matmul" else ON_ARRAYS[name], a, b)

    def _place(self, side: int, plain: Any, a: Any, axis: Any = None, **how: Any) -> Any:
        """`argmin` or `argmax`."""
        a = a if type(a) is Combination and a.parts and axis is None else array(a)
        if how or (type(a) is np.ndarray and (a.dtype != object or not a.size)):
            return METHODS[f"arg{plain.__name__}"](dense(a), axis, **how)
        if axis is None and self._sweeps and (a.size > _SMALL or type(a) is Combination):
            path: Any = self.path
            if (place := arrays.least(path, self.estimates, a, side)) is not None:
                return place
        return self.remembered(self._places, a, plain is min, axis)

    def _places(self, a: Any, is_min: bool, axis: Any) -> Any:
        if any(type(x) is float and x != x for x in a.flat):
            self.path.refuse("cannot be followed exactly: the place of a least or greatest NaN")
        found = along(partial(winner, self.path, min if is_min else max), a, axis)
        return found.astype(int) if isinstance(found, np.ndarray) else found

    def _extreme(self, side: int, name: str, a: Any, *args: Any, **how: Any) -> Any:
        if type(a) is Combination and a.parts and not args and not how:
            path: Any = self.path
            if (place := arrays.least(path, self.estimates, a, side)) is not None:
                return a.entry(place)
        return self.remembered(REDUCTIONS[name], a, *args, **how)

    def _pairwise(self, side: int, usual: Function, *args: Any, **how: Any) -> Any:
        if len(args) == 2 and not how and self._sweeps and _are_alike(*args):
            a, b = args
            key = usual, a.shape, a.tobytes(), b.tobytes()
            found, _ = self.path.step(key, self._computed, self._estimated, (a, b, side), how)
            return usual(a, b) if found is None else found.copy()
        return self.remembered(usual, *args, **how)

    def _estimated(self, a: Any, b: Any, side: int) -> Any:
        return arrays.pairwise_extreme(self.estimates, a, b, side, least if side > 0 else greatest)

    def _fill_diagonal(self, a: Any, val: Any, wrap: bool = False) -> None:
        def store(x: Any, value: Any) -> None:
            NUMPY[np.fill_diagonal](x, value, wrap)

        return a.assign(store, val) if type(a) is Combination else store(a, val)


def dense(x: Any) -> Any:
    return x.array() if isinstance(x, Deferred) else x


def _delete(arr: Any, obj: Any, axis: Any = None) -> Any:
    """NumPy's own fills its result twice, which is slow for objects."""
    is_simple = type(arr) is np.ndarray and type(axis) is int and type(obj) in _INTEGERS
    if not (is_simple and 0 <= axis < arr.ndim):
        return NUMPY[np.delete](dense(arr), obj, axis)
    return arr.take(_all_but(arr.shape[axis], int(obj)), axis, None, "clip")


@lru_cache(maxsize=1 << 12)
def _all_but(count: int, place: int) -> Any:
    return np.delete(np.arange(count), place)


def _are_alike(a: Any, b: Any) -> bool:
    """Two arrays of objects, of one shape, that are worth estimating."""
    are_arrays = type(a) is type(b) is np.ndarray
    return are_arrays and a.shape == b.shape and a.size > 4 and a.dtype is b.dtype is _OBJECT


def _key(x: Any) -> Any:
    """An array of objects is known by their addresses. None for what cannot be a key."""
    if (kind := type(x)) is np.ndarray:
        return (x.dtype, x.shape, x.tobytes()) if x.size <= _LARGEST_KEY else None
    if kind is int:
        return x
    if kind in NUMBERS:
        return kind, key_of(x)
    if kind is tuple:
        return None if None in (keys := tuple(map(_key, x))) else keys
    is_plain = x is None or kind in (str, float, type) or isinstance(x, np.generic)
    return (kind, x) if is_plain else None


def _copy(x: Any) -> Any:
    if type(x) is np.ndarray:
        return x.copy()
    if type(x) is tuple:
        return tuple([each.copy() if type(each) is np.ndarray else _copy(each) for each in x])
    if isinstance(x, tuple):
        return type(x)(*map(_copy, x))
    return x


def depends_on_rho(x: Any) -> bool:
    return x.dtype == object and Varying in map(type, x.flat)
