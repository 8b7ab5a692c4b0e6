"""What stands in for the builtins, and for the functions of Python's library that would round."""

import builtins
import decimal
import functools
import itertools
import math
import operator
import statistics
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial, reduce
from typing import Any

from theory import numbers
from theory.numbers import Real
from theory.symbolic import reductions
from theory.symbolic.arrays import matmul, operate
from theory.symbolic.elementary import (
    MATH,
    dot,
    erfc,
    exp,
    greatest,
    least,
    log,
    product,
    rounded,
    sqrt,
    total,
)
from theory.symbolic.numbers import NUMBERS, PI, Symbolic, is_number, number, read
from theory.symbolic.operators import SCALAR, add, divide, mul, power, sub
from theory.symbolic.runs import current

Function = Callable[..., Any]

_PRINTED_DIGITS = 60


def typed(text: str) -> Any:
    """A decimal as typed. The way in which Python prints a float means that float."""
    plain, exactly = float(text), decimal.Decimal(text.strip())
    if not exactly.is_finite() or exactly == decimal.Decimal(repr(plain)):
        return read(plain)
    return Fraction(exactly)


def _float(x: Any = 0) -> Any:
    if isinstance(x, str):
        return Fraction(x) if "/" in x else typed(x)
    x = number(x.item() if getattr(x, "shape", None) in ((), (1,)) else x)
    if isinstance(x, int):
        return Fraction(x)
    return x if is_number(x) else current.executor.foreign(float, x)


def _int(x: Any = 0, *base: Any, **options: Any) -> Any:
    return math.trunc(x) if type(x := number(x)) in NUMBERS else int(x, *base, **options)


def _fraction(numerator: Any = 0, denominator: Any = None) -> Any:
    if denominator is not None:
        return divide(numerator, denominator)
    x = number(numerator)
    x = numbers.simplify(x) if type(x) is Real else x
    return x if isinstance(x, Real | Symbolic) else Fraction(x)


def _isinstance(x: Any, kinds: Any) -> bool:
    """Our numbers pass for the floats that they replace."""
    posing = type(x) in NUMBERS and not isinstance(x, int)
    return isinstance(x, kinds) or (posing and isinstance(0.0, kinds))


def _type(x: Any, *others: Any, **options: Any) -> Any:
    posing = type(x) in NUMBERS and not isinstance(x, int)
    return float if posing else type(x, *others, **options)


def _extreme(plain: Function, choose: Function, *args: Any, **options: Any) -> Any:
    items = list(args[0]) if len(args) == 1 else args
    current.steps += len(items) // 4
    if options.get("key") is None and any(isinstance(x, Symbolic) for x in items):
        return reduce(choose, items)
    return plain(items, **options)


def _sum(terms: Iterable[Any], /, start: Any = 0) -> Any:
    terms = list(terms)
    if all(map(is_number, [start, *terms])):
        return total(terms, start)
    return reduce(partial(operate, "add"), terms, start)


def _pow(base: Any, exp: Any, mod: Any = None) -> Any:
    return operate("pow", base, exp) if mod is None else pow(base, exp, mod)


class _Printed:
    """An exact number that takes the layouts of a float."""

    def __init__(self, x: Fraction | Real) -> None:
        self.x = x

    def __str__(self) -> str:
        """As a float prints, if that reads back as this number."""
        x = self.x
        is_decimal = type(x) is Fraction and abs(x) < 1e300 and read(float(x)) == x
        return repr(float(x)) if is_decimal else str(x)

    def __format__(self, layout: str) -> str:
        if not layout:
            return str(self)
        x = numbers.simplify(self.x)
        if isinstance(x, Real):
            digits = numbers.accurate_ball(x, 4 * _PRINTED_DIGITS).str(
                _PRINTED_DIGITS, radius=False
            )
            return format(decimal.Decimal(digits), layout)
        return format(decimal.Context(_PRINTED_DIGITS).divide(*x.as_integer_ratio()), layout)


def printable(x: Any) -> Any:
    return _Printed(x) if type(x) in (Fraction, Real) else x


def _str(x: Any = "", *args: Any, **options: Any) -> str:
    return str(printable(x), *args, **options)


def format_text(text: str, *args: Any, **named: Any) -> str:
    return text.format(*map(printable, args), **{k: printable(x) for k, x in named.items()})


def _calling(function: Function, position: int = 0) -> Function:
    """A function that is given another one to call."""

    def call(*args: Any, **options: Any) -> Any:
        given = list(args)
        if position < len(args) and args[position] is not None:
            given[position] = current.executor.callee(args[position])
        return function(*given, **options)

    return call


def _accumulate(items: Iterable[Any], func: Any = None, **options: Any) -> Any:
    return itertools.accumulate(items, current.executor.callee(func or operator.add), **options)


def _data(data: Iterable[Any], fewest: int = 1) -> list[Any]:
    if len(found := list(map(number, data))) < fewest:
        raise statistics.StatisticsError(f"at least {fewest} data points are required")
    return found


def _mean(data: Iterable[Any], weights: Any = None) -> Any:
    if weights is None:
        return reductions.mean(_data(data))
    return divide(dot(_data(data), weights := list(weights)), total(weights))


def _geometric_mean(data: Iterable[Any]) -> Any:
    return power(product(xs := _data(data)), Fraction(1, len(xs)))


def _harmonic_mean(data: Iterable[Any], weights: Any = None) -> Any:
    if not all(xs := _data(data)):
        return 0
    return divide(1, _mean([divide(1, x) for x in xs], weights))


def _variance(ddof: int, data: Iterable[Any], centre: Any = None, **named: Any) -> Any:
    xs = _data(data, 1 + ddof)
    centre = next((c for c in (centre, *named.values()) if c is not None), None)
    if centre is None:
        return reductions.variance(xs, ddof)
    return divide(total(power(sub(x, centre), 2) for x in xs), len(xs) - ddof)


def _covariance(x: Iterable[Any], y: Iterable[Any]) -> Any:
    xs, ys = _data(x, 2), _data(y, 2)
    return divide(sub(dot(xs, ys), mul(total(xs), _mean(ys))), len(xs) - 1)


def _linear_regression(x: Any, y: Any, *, proportional: bool = False) -> Any:
    if proportional:
        return statistics.LinearRegression(divide(dot(x, y), dot(x, x)), 0)
    slope = divide(_covariance(x, y), _covariance(x, x))
    return statistics.LinearRegression(slope, sub(_mean(y), mul(slope, _mean(x))))


def _quantiles(data: Iterable[Any], *, n: int = 4, method: str = "exclusive") -> list[Any]:
    return statistics.quantiles([add(x, Fraction(0)) for x in _data(data, 2)], n=n, method=method)  # type: ignore[arg-type]


def _median_grouped(data: Iterable[Any], interval: Any = 1) -> Any:
    middle = (xs := sorted(_data(data)))[len(xs) // 2]
    share = divide(Fraction(len(xs), 2) - xs.index(middle), xs.count(middle))
    return add(middle, mul(interval, share - Fraction(1, 2)))


class Normal:
    """`statistics.NormalDist`, of which only the inverse of the distribution function rounds."""

    def __init__(self, mu: Any = 0, sigma: Any = 1) -> None:
        self.mean = self.median = self.mode = number(mu)
        self.stdev, self.variance = number(sigma), mul(sigma, sigma)

    def zscore(self, x: Any) -> Any:
        return divide(sub(x, self.mean), self.stdev)

    def pdf(self, x: Any) -> Any:
        return divide(exp(divide(power(self.zscore(x), 2), -2)), mul(self.stdev, sqrt(2 * PI)))

    def cdf(self, x: Any) -> Any:
        return divide(erfc(divide(self.zscore(x), -sqrt(2))), 2)

    def inv_cdf(self, p: Any) -> Any:
        standard = current.executor.foreign(statistics.NormalDist().inv_cdf, p)
        return add(self.mean, mul(self.stdev, standard))


_STATISTICS: dict[str, Function] = {
    "NormalDist": Normal,
    "correlation": lambda x, y: divide(
        _covariance(x, y), sqrt(mul(_covariance(x, x), _covariance(y, y)))
    ),
    "covariance": _covariance,
    "fmean": _mean,
    "geometric_mean": _geometric_mean,
    "harmonic_mean": _harmonic_mean,
    "linear_regression": _linear_regression,
    "mean": _mean,
    "median": lambda data: reductions.quantile(_data(data), Fraction(1, 2)),
    "median_grouped": _median_grouped,
    "pstdev": lambda *args, **named: sqrt(_variance(0, *args, **named)),
    "pvariance": partial(_variance, 0),
    "quantiles": _quantiles,
    "stdev": lambda *args, **named: sqrt(_variance(1, *args, **named)),
    "variance": partial(_variance, 1),
    **{n: getattr(statistics, n) for n in ("median_high", "median_low", "mode", "multimode")},
}

STANDARD: dict[Any, Function] = {
    **{getattr(math, name): stand_in for name, stand_in in MATH.items() if hasattr(math, name)},
    **{getattr(statistics, name): stand_in for name, stand_in in _STATISTICS.items()},
    **{getattr(operator, name): partial(operate, name) for name in SCALAR},
    **{f: _calling(f) for f in (map, filter, functools.reduce, partial, itertools.starmap)},
    operator.matmul: matmul,
    itertools.accumulate: _accumulate,
    decimal.Decimal: _fraction,
    Fraction: _fraction,
    Fraction.from_float: _fraction,
    builtins.divmod: lambda a, b: (operate("floordiv", a, b), operate("mod", a, b)),
    builtins.float: _float,
    builtins.float.is_integer: lambda x: x == math.floor(x),
    builtins.format: lambda x, layout="": format(printable(x), layout),
    builtins.int: _int,
    builtins.isinstance: _isinstance,
    builtins.max: partial(_extreme, max, greatest),
    builtins.min: partial(_extreme, min, least),
    builtins.pow: _pow,
    builtins.round: lambda number, ndigits=None: rounded(number, ndigits),
    builtins.str: _str,
    builtins.sum: _sum,
    builtins.type: _type,
    numbers.exp: exp,
    numbers.log: log,
    numbers.power: power,
    numbers.sqrt: sqrt,
}

# The methods of floats and decimals that our numbers lack.
NUMBER_METHODS: dict[str, Function] = {
    "is_integer": lambda x: x == math.floor(x),
    "conjugate": number,
    "sqrt": sqrt,
    "exp": exp,
    "ln": log,
}
