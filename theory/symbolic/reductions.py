"""NumPy's reductions and statistics, each as a function of the entries along an axis."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from typing import Any

import numpy as np

from theory.symbolic.arrays import (
    ON_ARRAYS,
    Array,
    array,
    as_objects,
    converted,
    is_whole,
    matmul,
    narrowed,
    operate,
)
from theory.symbolic.elementary import dot, greatest, isnan, least, product, sqrt, total
from theory.symbolic.operators import add, divide, mul, sub
from theory.symbolic.runs import current

Function = Callable[..., Any]
Entries = list[Any]


def along(function: Callable[[Entries], Any], a: Any, axis: Any, keepdims: bool = False) -> Any:
    """The function of the entries along one axis, several, or all if it is None."""
    a = array(a)
    current.steps += 3 + a.size // 2
    if axis is None and not keepdims:
        return function(a.ravel().tolist())
    axes = range(a.ndim) if axis is None else np.lib.array_utils.normalize_axis_tuple(axis, a.ndim)
    kept = [size for i, size in enumerate(a.shape) if i not in axes]
    moved = np.moveaxis(a, axes, range(-len(axes), 0))
    rows = moved.reshape(math.prod(kept), math.prod(a.shape[i] for i in axes)).tolist()
    found = np.fromiter(map(function, rows), object, len(rows)).reshape(kept)
    if keepdims:
        return np.expand_dims(found, tuple(axes))
    return found if kept else found[()]


def _reduction(function: Callable[[Entries], Any], native: Function | None = None) -> Function:
    """`native` is NumPy's own, if that is exact on integers."""

    def reduction(
        a: Any,
        axis: Any = None,
        dtype: Any = None,
        *,
        keepdims: bool = False,
        initial: Any = None,
        where: Any = True,
    ) -> Any:
        a = converted(array(a), dtype)
        if native and is_whole(a) and initial is None and where is True:
            found = native(a, axis, keepdims=keepdims)
            return found if isinstance(found, np.ndarray) else found.item()
        start = [] if initial is None else [initial]
        entries = a if where is True else np.where(array(where), as_objects(a), np.array(None))
        found = along(
            lambda xs: function(start + [x for x in xs if x is not None]), entries, axis, keepdims
        )
        return narrowed(found) if is_whole(a) else found

    return reduction


def _extreme(choose: Function, xs: Entries) -> Any:
    if not xs:
        raise ValueError("zero-size array to reduction operation which has no identity")
    return reduce(choose, xs)


def mean(xs: Entries) -> Any:
    return divide(total(xs), len(xs))


def variance(xs: Entries, ddof: Any = 0) -> Any:
    centre = mean(xs)
    gaps = [sub(x, centre) for x in xs]
    return divide(dot(gaps, gaps), len(xs) - ddof)


def quantile(xs: Entries, q: Any, method: str = "linear") -> Any:
    ordered, position = sorted(xs), mul(q, len(xs) - 1)
    if method == "inverted_cdf":
        return ordered[max(math.ceil(mul(q, len(xs))) - 1, 0)]
    low, high = ordered[math.floor(position)], ordered[math.ceil(position)]
    shares = {"linear": position % 1, "lower": 0, "higher": 1, "midpoint": Fraction(1, 2)}
    if method == "nearest":
        return ordered[round(position)]
    if method not in shares:
        raise TypeError(f"quantiles by the method {method!r} cannot be followed")
    return add(low, mul(shares[method], sub(high, low)))


def _quantile(a: Any, q: Any, axis: Any = None, *, method: str = "linear", **how: Any) -> Any:
    if array(q).ndim:
        return array([_quantile(a, each, axis, method=method, **how) for each in array(q).tolist()])
    return along(partial(quantile, q=q, method=method), a, axis, **how)


def _var(a: Any, axis: Any = None, dtype: Any = None, *, ddof: Any = 0, **how: Any) -> Any:
    return along(partial(variance, ddof=ddof), a, axis, **how)


def _average(a: Any, axis: Any = None, weights: Any = None, **how: Any) -> Any:
    if weights is None:
        return along(mean, a, axis, **how)
    a, weights = array(a), array(weights)
    if weights.shape != a.shape:
        return along(lambda xs: divide(dot(xs, weights.tolist()), sum_(weights)), a, axis, **how)
    weighted = sum_(operate("mul", a, weights), axis, **how)
    return operate("truediv", weighted, sum_(weights, axis, **how))


def _cumulative(name: str) -> Function:
    def cumulative(a: Any, axis: int | None = None, dtype: Any = None) -> Any:
        a = converted(array(a), dtype)
        return ON_ARRAYS[name].accumulate(a.ravel() if axis is None else a, axis or 0)

    return cumulative


def _cov(m: Any, y: Any = None, rowvar: bool = True, bias: bool = False, ddof: Any = None) -> Any:
    def rows(x: Any) -> Array:
        x = array(x)
        return np.atleast_2d(x if rowvar or x.ndim < 2 else x.T)

    data = rows(m) if y is None else np.concatenate([rows(m), rows(y)])
    centred = operate("sub", data, along(mean, data, 1, keepdims=True))
    count = data.shape[1] - ((not bias) if ddof is None else ddof)
    found = operate("truediv", matmul(centred, centred.T), count)
    return found[0, 0] if len(found) == 1 else found


def _corrcoef(x: Any, y: Any = None, rowvar: bool = True) -> Any:
    covariances = np.atleast_2d(_cov(x, y, rowvar))
    deviations = array([sqrt(each) for each in covariances.diagonal()])
    return operate("truediv", covariances, ON_ARRAYS["mul"].outer(deviations, deviations))


def _skipping_nan(reduction: Function) -> Function:
    def skipping(a: Any, axis: Any = None, **how: Any) -> Any:
        return along(lambda xs: reduction([x for x in xs if not isnan(x)]), a, axis, **how)

    return skipping


_max, _min = partial(_extreme, greatest), partial(_extreme, least)
sum_, max_, min_ = _reduction(total), _reduction(_max, np.max), _reduction(_min, np.min)

REDUCTIONS: dict[str, Function] = {
    "sum": sum_,
    "prod": _reduction(product),
    "max": max_,
    "amax": max_,
    "min": min_,
    "amin": min_,
    "ptp": lambda a, *args, **how: operate("sub", max_(a, *args, **how), min_(a, *args, **how)),
    "mean": _reduction(mean),
    "average": _average,
    "var": _var,
    "std": lambda *args, **how: operate("pow", _var(*args, **how), Fraction(1, 2)),
    "median": lambda a, axis=None, **how: _quantile(a, Fraction(1, 2), axis, **how),
    "quantile": _quantile,
    "percentile": lambda a, q, *args, **how: _quantile(
        a, operate("truediv", array(q), 100), *args, **how
    ),
    "cumsum": _cumulative("add"),
    "cumprod": _cumulative("mul"),
    "cov": _cov,
    "corrcoef": _corrcoef,
    "trace": lambda a, *args, **how: sum_(array(a).diagonal(*args, **how), -1),
    "nansum": _skipping_nan(total),
    "nanprod": _skipping_nan(product),
    "nanmean": _skipping_nan(mean),
    "nanmedian": _skipping_nan(partial(quantile, q=Fraction(1, 2))),
    "nanvar": _skipping_nan(variance),
    "nanstd": _skipping_nan(lambda xs: sqrt(variance(xs))),
    "nanmax": _skipping_nan(_max),
    "nanmin": _skipping_nan(_min),
}
