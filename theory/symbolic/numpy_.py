"""What stands in for each function of NumPy. One that is not listed here cannot be followed."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from typing import Any

import numpy as np

from theory.symbolic.arrays import (
    ON_ARRAYS,
    Array,
    Elementwise,
    array,
    as_objects,
    bilinear,
    converted,
    each,
    is_whole,
    narrowed,
    operate,
    unboxed,
)
from theory.symbolic.elementary import MATH, exp, greatest, isfinite, isnan, least, log, rounded
from theory.symbolic.elementary import sign as sign_of
from theory.symbolic.linalg import LINALG
from theory.symbolic.numbers import is_number, number
from theory.symbolic.operators import add, divide, mul, sub
from theory.symbolic.reductions import REDUCTIONS, sum_
from theory.symbolic.runs import current

Function = Callable[..., Any]

_LARGEST = Fraction(np.finfo(float).max)

# These only move, count or compare entries, so they work on objects as they are.
_REARRANGING = """
    all any append argmax argmin argpartition argsort argwhere array_equal array_equiv array_split
    atleast_1d atleast_2d atleast_3d block broadcast_arrays broadcast_to choose column_stack
    compress concat concatenate copy copyto count_nonzero delete diag diag_indices
    diag_indices_from diagflat diagonal dstack expand_dims extract fill_diagonal flatnonzero flip
    fliplr flipud hsplit hstack indices insert intersect1d isin ix_ lexsort matrix_transpose
    meshgrid moveaxis ndenumerate ndim ndindex nonzero partition permute_dims put put_along_axis
    ravel ravel_multi_index repeat reshape resize roll rot90 searchsorted select setdiff1d shape
    size sort split squeeze stack swapaxes take take_along_axis tile transpose tril tril_indices
    tril_indices_from trim_zeros triu triu_indices triu_indices_from union1d unique unravel_index
    vsplit vstack where logical_and logical_or logical_not logical_xor bitwise_and bitwise_or
    bitwise_xor invert gcd errstate seterr set_printoptions printoptions
"""
_ARRAY_METHODS = "argmax argmin argpartition argsort all any nonzero searchsorted item"


def _rearranging(function: Function) -> Function:
    def call(*args: Any, **options: Any) -> Any:
        current.run.numpy = True
        size = args[0].size if args and isinstance(args[0], np.ndarray) else 1
        current.steps += 3 + size // 4
        dtype = options.pop("dtype", None)
        found = unboxed(function(*map(_entries, args), **options))
        return found if dtype is None else converted(found, dtype)

    return call


def _entries(x: Any) -> Any:
    """An argument from which NumPy will make no float."""
    if isinstance(x, list) and x and not isinstance(x[0], np.ndarray | list | tuple | bool):
        return array(x) if all(is_number(number(entry)) for entry in x) else x
    return as_objects(x) if type(x) is float else x


def _array(
    x: Any, dtype: Any = None, *, copy: Any = True, ndmin: int = 0, order: Any = None
) -> Any:
    if dtype is not None and np.dtype(dtype).kind not in "biuf":
        return np.array(x, dtype, copy=copy, ndmin=ndmin)
    found = np.array(converted(array(x), dtype), copy=copy or None, ndmin=ndmin)
    return _roomy(found) if copy else found


def _full(shape: Any, fill_value: Any, dtype: Any = None) -> Array:
    found = np.broadcast_to(converted(array(fill_value), dtype), shape).copy()
    current.steps += 3 + found.size // 16
    return _roomy(found)


def _roomy(x: Array) -> Array:
    if current.run.wide is not None and x.dtype.kind in "iu":
        current.run.wide.append(x := as_objects(x))
    return x


def _filled(value: int) -> Function:
    return lambda shape, dtype=float: _full(shape, value, dtype)


def _full_like(a: Any, fill_value: Any, dtype: Any = None, *, shape: Any = None) -> Array:
    a = array(a)
    own = float if a.dtype == object else a.dtype
    return _full(a.shape if shape is None else shape, fill_value, own if dtype is None else dtype)


def _pattern(function: Function) -> Function:
    """A constructor of zeros and ones."""
    return lambda *args, dtype=float, **how: _array(function(*args, dtype=int, **how), dtype)


def _arange(start: Any, stop: Any = None, step: Any = 1, dtype: Any = None) -> Any:
    start, stop, step = map(number, (0, start, step) if stop is None else (start, stop, step))
    steps = np.arange(max(math.ceil(divide(sub(stop, start), step)), 0))
    found = operate("add", operate("mul", steps, step), start)
    return converted(found, float if dtype is None and type(stop) is not int else dtype)


def _linspace(
    start: Any,
    stop: Any,
    num: int = 50,
    endpoint: bool = True,
    retstep: bool = False,
    dtype: Any = None,
) -> Any:
    step = operate("truediv", operate("sub", array(stop), start), max(num - endpoint, 1))
    found = converted(operate("add", ON_ARRAYS["mul"].outer(np.arange(num), step), start), dtype)
    return (found, step) if retstep else found


def _geomspace(start: Any, stop: Any, *args: Any, **how: Any) -> Any:
    ratios = operate("pow", divide(stop, start), _linspace(0, 1, *args, **how))
    return operate("mul", ratios, start)


def _diff(a: Any, n: int = 1, axis: int = -1, **ends: Any) -> Any:
    a = array(a)
    found = np.diff(as_objects(a), n, axis, **{k: as_objects(array(x)) for k, x in ends.items()})
    return narrowed(found) if is_whole(a) else found


def _clip(a: Any, a_min: Any = None, a_max: Any = None, out: Any = None, **ends: Any) -> Any:
    low, high = ends.get("min", a_min), ends.get("max", a_max)
    a = _UFUNCS[np.maximum](a, a if low is None else low)
    return _UFUNCS[np.minimum](a, a if high is None else high, out=out)


def _round(a: Any, decimals: int = 0) -> Any:
    a = array(a)
    found = each(lambda x: rounded(x, decimals) if isfinite(x) else x, a)
    return narrowed(found) if is_whole(a) else found


def _isclose(
    a: Any, b: Any, rtol: Any = Fraction(1, 10**5), atol: Any = Fraction(1, 10**8), **how: Any
) -> Any:
    def close(x: Any, y: Any) -> Any:
        if not (isfinite(x) and isfinite(y)):
            return x == y or (how.get("equal_nan", False) and isnan(x) and isnan(y))
        return abs(sub(x, y)) <= add(atol, mul(rtol, abs(y)))

    return unboxed(np.asarray(each(close, array(a), array(b)), bool))


def _nan_to_num(
    x: Any, copy: bool = True, nan: Any = 0, posinf: Any = _LARGEST, neginf: Any = -_LARGEST
) -> Any:
    x = array(x)
    found = each(
        lambda v: v if isfinite(v) else nan if isnan(v) else posinf if v > 0 else neginf, x
    )
    if not copy:
        x[...] = found
    return x if is_whole(x) else found


def _interp(x: Any, xp: Any, fp: Any) -> Any:
    knots, heights = array(xp).tolist(), array(fp).tolist()

    def height(at: Any) -> Any:
        i = next((i for i, knot in enumerate(knots) if at < knot), len(knots))
        if i in (0, len(knots)):
            return heights[max(i - 1, 0)]
        share = divide(sub(at, knots[i - 1]), sub(knots[i], knots[i - 1]))
        return add(heights[i - 1], mul(share, sub(heights[i], heights[i - 1])))

    return each(height, array(x))


def _trapezoid(y: Any, x: Any = None, dx: Any = 1) -> Any:
    y = array(y)
    doubled = operate("mul", operate("add", y[..., 1:], y[..., :-1]), dx if x is None else _diff(x))
    return operate("truediv", sum_(doubled, -1), 2)


def _bincount(x: Any, weights: Any = None, minlength: int = 0) -> Any:
    counts = np.bincount(array(x), minlength=minlength)
    if weights is None:
        return counts
    ON_ARRAYS["add"].at(totals := _full(len(counts), 0, float), array(x), weights)
    return totals


def _pad(a: Any, widths: Any, mode: str = "constant", **how: Any) -> Any:
    if mode not in ("constant", "edge", "wrap"):
        return current.executor.foreign(np.pad, a, widths, mode, **how)
    return np.pad(array(a), widths, mode, **how)  # type: ignore[call-overload]


def _vectorize(function: Function, otypes: Any = None) -> Function:
    followed = current.executor.callee(function)
    return lambda *args: unboxed(array(as_objects(each(followed, *map(array, args))).tolist()))


def _apply_along_axis(function: Function, axis: int, a: Any, *args: Any, **options: Any) -> Any:
    followed = current.executor.callee(function)
    found = np.apply_along_axis(
        lambda row: as_objects(array(followed(row, *args, **options))), axis, array(a)
    )
    return unboxed(array(found.tolist()))


def _assert(condition: Function) -> Function:
    def check(*args: Any, err_msg: str = "", **options: Any) -> None:
        if not current.executor.asserted(bool(np.all(condition(*args, **options)))):
            raise AssertionError(err_msg)

    return check


def _whole(round_off: Function) -> Function:
    return lambda x: add(Fraction(0), round_off(x)) if isfinite(x) else x


_ALIASES = {"pow": "float_power", "atan2": "arctan2"} | {
    name: "arc" + name[1:] for name in ("asin", "acos", "atan", "asinh", "acosh", "atanh")
}
_FROM_MATH = """
    exp exp2 expm1 log log2 log10 log1p sqrt cbrt sin cos tan sinh cosh tanh hypot fabs copysign
    degrees radians ldexp
"""
_SCALARS: dict[str, dict[str, Function]] = {
    "float": {
        **{name: MATH[name] for name in _FROM_MATH.split()},
        **{alias: MATH[name] for name, alias in _ALIASES.items()},
        **{name: _whole(MATH[name]) for name in ("floor", "ceil", "trunc")},
        "rint": _whole(rounded),
        "deg2rad": MATH["radians"],
        "rad2deg": MATH["degrees"],
        "reciprocal": partial(divide, 1),
        "heaviside": lambda x, middle: Fraction(1) if x > 0 else Fraction(0) if x < 0 else middle,
        "logaddexp": lambda x, y: log(add(exp(x), exp(y))),
        "logaddexp2": lambda x, y: log(add(MATH["exp2"](x), MATH["exp2"](y)), 2),
    },
    "same": {
        "absolute": abs,
        "negative": operator.neg,
        "positive": number,
        "conjugate": number,
        "sign": sign_of,
        "square": lambda x: mul(x, x),
        "maximum": greatest,
        "minimum": least,
        "fmax": lambda x, y: y if isnan(x) else x if isnan(y) else greatest(x, y),
        "fmin": lambda x, y: y if isnan(x) else x if isnan(y) else least(x, y),
        "fmod": MATH["fmod"],
        "lcm": math.lcm,
    },
    "bool": {name: MATH[name] for name in ("isfinite", "isinf", "isnan")},
}
_UFUNCS = {each.ufunc: each for each in ON_ARRAYS.values()} | {
    getattr(np, name): Elementwise(scalar, getattr(np, name), result)
    for result, scalars in _SCALARS.items()
    for name, scalar in scalars.items()
}
_PRODUCTS = "dot inner vdot outer matmul vecdot tensordot einsum kron cross convolve"

_BY_NAME: dict[str, Function] = {
    **{name: _rearranging(getattr(np, name)) for name in _REARRANGING.split()},
    **{name: bilinear(getattr(np, name)) for name in _PRODUCTS.split()},
    **{name: _pattern(getattr(np, name)) for name in ("eye", "identity", "tri")},
    **dict.fromkeys(("asarray", "asanyarray", "ascontiguousarray"), partial(_array, copy=False)),
    **dict.fromkeys(("zeros", "empty"), _filled(0)),
    **dict.fromkeys(("round", "around"), _round),
    **dict.fromkeys(
        ("zeros_like", "empty_like"), lambda a, *args, **how: _full_like(a, 0, *args, **how)
    ),
    **REDUCTIONS,
    "allclose": lambda *args, **how: bool(np.all(_isclose(*args, **how))),
    "apply_along_axis": _apply_along_axis,
    "arange": _arange,
    "array": _array,
    "bincount": _bincount,
    "clip": _clip,
    "diff": _diff,
    "digitize": lambda x, bins, right=False: unboxed(
        np.searchsorted(array(bins), array(x), "left" if right else "right")
    ),
    "ediff1d": lambda a: _diff(array(a).ravel()),
    "fix": _UFUNCS[np.trunc],
    "fromiter": lambda items, dtype, count=-1: _array(list(items), dtype),
    "full": _full,
    "full_like": _full_like,
    "geomspace": _geomspace,
    "interp": _interp,
    "isclose": _isclose,
    "isscalar": lambda x: is_number(x) or np.isscalar(x),
    "isneginf": lambda x: ON_ARRAYS["eq"](x, -math.inf),
    "isposinf": lambda x: ON_ARRAYS["eq"](x, math.inf),
    "linspace": _linspace,
    "logspace": lambda *args, base=10, **how: operate("pow", base, _linspace(*args, **how)),
    "nan_to_num": _nan_to_num,
    "ones": _filled(1),
    "ones_like": lambda a, *args, **how: _full_like(a, 1, *args, **how),
    "pad": _pad,
    "polyval": lambda p, x: reduce(
        lambda y, c: operate("add", operate("mul", y, array(x)), c), array(p).tolist(), 0
    ),
    "real": lambda x: unboxed(array(x)),
    "trapezoid": _trapezoid,
    "vectorize": _vectorize,
}

NUMPY: dict[Any, Function] = {
    **{getattr(np, name): stand_in for name, stand_in in _BY_NAME.items()},
    **{getattr(np.linalg, name): stand_in for name, stand_in in LINALG.items()},
    **_UFUNCS,
    **{each: each for each in (np.finfo, np.iinfo, np.dtype, np.issubdtype, np.ndarray)},
    **{
        kind: partial(lambda dtype, x=0: unboxed(converted(array(x), dtype)), kind)
        for kind in set(np.sctypeDict.values()) - {np.timedelta64}
        if issubclass(kind, np.floating | np.integer | np.bool_)
    },
}
TESTING: dict[str, Function] = {
    "assert_allclose": _assert(partial(_isclose, rtol=Fraction(1, 10**7), atol=0)),
    "assert_array_equal": _assert(ON_ARRAYS["eq"]),
    "assert_array_less": _assert(ON_ARRAYS["lt"]),
}

# Methods that differ on objects. Each takes the array first; the others serve as they are.
METHODS: dict[str, Function] = {
    **{name: _rearranging(getattr(np.ndarray, name)) for name in _ARRAY_METHODS.split()},
    **{name: _BY_NAME[name] for name in (*REDUCTIONS, "clip", "dot", "round")},
    "astype": _array,
    "conj": np.copy,
}
