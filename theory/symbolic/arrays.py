"""Arrays without rounding. An array of floats becomes one of objects, with the same views.

Arrays of integers and bools stay NumPy's own, so that they index and truncate as usual. A result
that would not fit in 64 bits becomes an array of Python's integers.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from theory.symbolic.numbers import NUMBERS, RELATIONS, is_number, number, with_infinity
from theory.symbolic.operators import SCALAR
from theory.symbolic.runs import current, spend

Array: TypeAlias = NDArray[Any]
Function = Callable[..., Any]

_SAFE = 1 << 62
_INTEGERS = frozenset([int, bool])


class Deferred:
    """Stands for an array of objects that an executor has not had to build yet."""

    def array(self) -> Array:
        raise NotImplementedError


_ARRAYS = (np.ndarray, Deferred)
_OPERANDS = (*_ARRAYS, list, tuple, range)


def each(function: Function, *arrays: Any) -> Any:
    """The function of each entry, or of the entries that broadcast together, as objects."""
    # NumPy would unwrap a lone scalar, or be turned away by it
    boxed = [x if isinstance(x, np.ndarray) else _boxed(x) for x in arrays]
    spend(3 + max(x.size for x in boxed))
    with np.errstate(all="ignore"):
        return np.frompyfunc(function, len(arrays), 1)(*boxed)


def _boxed(x: Any) -> Array:
    box = np.empty((), object)
    box[()] = x
    return box


def array(x: Any) -> Array:
    """Like `np.asarray`."""
    current.run.numpy = True
    if isinstance(x, np.ndarray):
        return as_objects(each(number, x)) if x.dtype.kind in "fc" else x
    if isinstance(x, Deferred):
        return x.array()
    found = np.array(x, object)
    if not (kinds := set(map(type, found.flat))) <= NUMBERS:
        found = as_objects(each(number, found))
        if not all(map(is_number, found.flat)):
            return np.asarray(x)
        kinds = set(map(type, found.flat))
    if kinds == {bool}:
        return found.astype(bool)
    return narrowed(found) if kinds and kinds <= _INTEGERS else found


def as_objects(x: Any) -> Array:
    return x.astype(object, copy=False) if isinstance(x, np.ndarray) else _boxed(x)


def narrowed(x: Any) -> Any:
    """An array of Python's integers as one of NumPy's, if they fit."""
    if isinstance(x, np.ndarray) and set(map(type, x.flat)) <= _INTEGERS:
        try:
            return x.astype(np.int64)
        except OverflowError:
            pass
    return x


def is_whole(x: Array) -> bool:
    return x.dtype.kind in "biu"


def converted(x: Array, dtype: Any) -> Array:
    """Like `x.astype(dtype, copy=False)`. There is one size of integer, and one of float."""
    kind = x.dtype.kind if dtype is None else np.dtype(dtype).kind
    if kind == x.dtype.kind or (kind == "f" and x.dtype.kind == "O"):
        return x
    if kind == "f":
        return as_objects(each(Fraction, x))
    if kind in "iu":
        return x.astype(np.int64) if is_whole(x) else narrowed(as_objects(each(math.trunc, x)))
    return x.astype(dtype)


def unboxed(x: Any) -> Any:
    """What NumPy returned, with its scalars as Python's and its floats as numbers of a run."""
    if isinstance(x, np.ndarray):
        return number(x[()]) if x.ndim == 0 else array(x)
    if isinstance(x, tuple | list) and not hasattr(x, "_fields"):
        return type(x)(map(unboxed, x))
    return number(x)


class Elementwise:
    """A ufunc. `result` is "bool", "float", or "same" if integers give integers."""

    def __init__(self, scalar: Function, ufunc: Any, result: str) -> None:
        self.scalar, self.ufunc, self.result = scalar, ufunc, result

    def __call__(self, *args: Any, out: Any = None, where: Any = True, dtype: Any = None) -> Any:
        if len(args) == self.ufunc.nin and out is None and where is True and dtype is None:
            whole = self.result != "float" and all(map(_is_integral, args))
            if (at_once := current.executor.at_once(self.ufunc, args, whole)) is not None:
                return at_once
        operands = [array(x) for x in args[: self.ufunc.nin]]
        out = args[-1] if len(args) > self.ufunc.nin else out
        if where is not True:
            *operands, chosen = np.broadcast_arrays(*operands, array(where))
            out = np.full(chosen.shape, Fraction(0), object) if out is None else out
            out[chosen] = self(*(x[chosen] for x in operands), dtype=dtype)
            return out
        found = self._apply(operands)
        if dtype is not None and isinstance(found, np.ndarray):
            found = converted(found, dtype)
        if out is None:
            return found
        out[...] = found
        return out

    def _apply(self, operands: list[Array]) -> Any:
        whole = all(map(is_whole, operands))
        if any(x.dtype.kind not in "biuO" for x in operands) or (whole and self._fits(operands)):
            current.steps += 3 + operands[0].size // 64
            return unboxed(self.ufunc(*map(_widened, operands)))
        found = each(self._entry, *operands)
        if not isinstance(found, np.ndarray):
            return found
        if self.result == "bool":
            return found.astype(bool)
        return narrowed(found) if whole and self.result == "same" else found

    def _fits(self, operands: list[Array]) -> bool:
        """Whether NumPy's own arithmetic is exact on these integers."""
        if self.result != "same" or self.ufunc is np.power:
            return self.result == "bool"
        sizes = [max(int(x.max(initial=0)), -int(x.min(initial=0))) + 1 for x in operands]
        return math.prod(sizes) < _SAFE

    def _entry(self, *xs: Any) -> Any:
        try:
            return self.scalar(*xs)
        except (ValueError, ZeroDivisionError, OverflowError) as error:
            if type(error) not in (ValueError, ZeroDivisionError, OverflowError):
                raise
            return with_infinity(self.ufunc, *map(number, xs))

    def outer(self, a: Any, b: Any) -> Any:
        a, b = array(a), array(b)
        return self(a.reshape(a.shape + (1,) * b.ndim), b)

    def reduce(self, a: Any, axis: Any = 0, **options: Any) -> Any:
        return self._folded("reduce", a, axis=axis, **options)

    def accumulate(self, a: Any, axis: int = 0) -> Any:
        return self._folded("accumulate", a, axis=axis)

    def at(self, a: Array, places: Any, b: Any) -> None:
        wide = as_objects(a)
        np.frompyfunc(self._entry, 2, 1).at(wide, places, array(b))
        a[...] = wide

    def _folded(self, method: str, a: Any, **options: Any) -> Any:
        a = array(a)
        current.steps += 3 + a.size
        ufunc = np.frompyfunc(self._entry, 2, 1, identity=self.ufunc.identity)
        found = getattr(ufunc, method)(as_objects(a), **options)
        if self.result == "bool":
            return unboxed(np.asarray(found, bool))
        return narrowed(found) if is_whole(a) and self.result == "same" else found


def _is_integral(x: Any) -> bool:
    return is_whole(x) if is_array(x) else isinstance(x, int | np.integer)


def _widened(x: Array) -> Array:
    return x.astype(np.int64, copy=False) if x.dtype.kind in "iu" else x


_UFUNCS = {
    "add": np.add, "sub": np.subtract, "mul": np.multiply, "truediv": np.divide, "pow": np.power,
    "floordiv": np.floor_divide, "mod": np.remainder, "lt": np.less, "le": np.less_equal,
    "gt": np.greater, "ge": np.greater_equal, "eq": np.equal, "ne": np.not_equal,
}  # fmt: skip
ON_ARRAYS = {
    name: Elementwise(
        SCALAR[name],
        ufunc,
        "bool" if name in RELATIONS else "float" if name == "truediv" else "same",
    )
    for name, ufunc in _UFUNCS.items()
}


def is_array(x: Any) -> bool:
    return isinstance(x, _ARRAYS)


def operate(name: str, a: Any, b: Any) -> Any:
    """One of Python's operators, on anything."""
    if not (isinstance(a, _ARRAYS) or isinstance(b, _ARRAYS)):
        return SCALAR[name](a, b)
    if (isinstance(a, _OPERANDS) or is_number(number(a))) and (
        isinstance(b, _OPERANDS) or is_number(number(b))
    ):
        return current.executor.on_arrays(name, a, b)
    return getattr(operator, name)(a, b)


def bilinear(function: Function) -> Function:
    """A NumPy function of sums of products, which works on objects as it is."""

    def exactly(*args: Any, **options: Any) -> Any:
        arrays = {i: array(x) for i, x in enumerate(args) if _is_operand(function, i, x)}
        if all(x.dtype.kind == "b" for x in arrays.values()):
            return unboxed(function(*args, **options))
        wide = [as_objects(arrays[i]) if i in arrays else x for i, x in enumerate(args)]
        found = function(*wide, **options)
        size = found.size if is_array(found) else 1
        current.steps += 3 + size * max(max(x.shape, default=1) for x in arrays.values())
        if all(map(is_whole, arrays.values())):
            return unboxed(narrowed(found))
        return each(_shortened, found)

    return exactly


def _is_operand(function: Function, position: int, x: Any) -> bool:
    return not isinstance(x, str) if function is np.einsum else position < 2


def _shortened(x: Any) -> Any:
    return SCALAR["add"](x, 0) if type(x) is Fraction else x


matmul = bilinear(np.matmul)
