"""What stands in for the few functions of other libraries that lemmas use. None is imported."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

from theory.symbolic.arrays import array, each, operate
from theory.symbolic.elementary import MATH, exp, gamma, greatest, lgamma, log, product, total
from theory.symbolic.linalg import LINALG
from theory.symbolic.numbers import PI, E, is_number
from theory.symbolic.numpy_ import TESTING
from theory.symbolic.operators import add, divide, mul, power, sub
from theory.symbolic.reductions import along, sum_
from theory.symbolic.standard import STANDARD, Normal

Function = Callable[..., Any]


def _elementwise(function: Function) -> Function:
    return lambda *args, exact=False: each(function, *map(array, args))


def _comb(n: Any, k: Any) -> Any:
    if not 0 <= k <= n:
        return 0
    if n == math.floor(n) and k == math.floor(k):
        return math.comb(math.floor(n), math.floor(k))
    return divide(gamma(n + 1), mul(gamma(k + 1), gamma(n - k + 1)))


def _relative_entropy(x: Any, y: Any) -> Any:
    return mul(x, log(divide(x, y))) if x > 0 and y > 0 else 0 if x == 0 and y >= 0 else math.inf


def _logsumexp(a: Any, axis: Any = None, b: Any = 1, keepdims: bool = False) -> Any:
    totals = sum_(operate("mul", each(exp, array(a)), b), axis, keepdims=keepdims)
    return each(lambda x: log(x) if x else -math.inf, totals)


def _normalised(x: Any, axis: Any) -> Any:
    return operate("truediv", array(x), sum_(x, axis, keepdims=True))


def _entropy(pk: Any, qk: Any = None, base: Any = E, axis: Any = 0) -> Any:
    terms = each(
        _relative_entropy, _normalised(pk, axis), 1 if qk is None else _normalised(qk, axis)
    )
    return along(lambda xs: divide(total(xs), log(base) * (-1 if qk is None else 1)), terms, axis)


def _binomial(n: Any, p: Any, counts: range) -> Any:
    possible = range(max(counts.start, 0), min(counts.stop, n + 1))
    return total(mul(math.comb(n, k), mul(power(p, k), power(1 - p, n - k))) for k in possible)


_SPECIAL: dict[str, Function] = {
    "comb": _comb,
    "binom": _comb,
    "entr": lambda x: -_relative_entropy(x, 1),
    "erf": MATH["erf"],
    "erfc": MATH["erfc"],
    "expit": lambda x: divide(1, add(1, exp(-x))),
    "factorial": lambda n: gamma(n + 1),
    "gamma": gamma,
    "gammaln": lgamma,
    "kl_div": lambda x, y: add(_relative_entropy(x, y), sub(y, x)),
    "logit": lambda p: log(divide(p, 1 - p)),
    "ndtr": Normal().cdf,
    "rel_entr": _relative_entropy,
    "xlogy": lambda x, y: 0 if x == 0 else mul(x, log(y) if y else -math.inf),
}
_DISTRIBUTIONS: dict[str, Function] = {
    "binom.pmf": lambda k, n, p: _binomial(n, p, range(math.ceil(k), math.floor(k) + 1)),
    "binom.cdf": lambda k, n, p: _binomial(n, p, range(math.floor(k) + 1)),
    "binom.sf": lambda k, n, p: _binomial(n, p, range(math.floor(k) + 1, n + 1)),
    "norm.pdf": lambda x, *shape: Normal(*shape).pdf(x),
    "norm.cdf": lambda x, *shape: Normal(*shape).cdf(x),
    "norm.sf": lambda x, mean=0, scale=1: Normal(-mean, scale).cdf(-x),
}


def _distribution(function: Function) -> Function:
    def call(*args: Any, **named: Any) -> Any:
        defaults = {"loc": 0, "scale": 1} if named.keys() & {"loc", "scale"} else {}
        values = defaults | named
        rest = [values[name] for name in ("k", "x", "n", "p", "loc", "scale") if name in values]
        return each(function, *map(array, (*args, *rest)))

    return call


class _Approximately:
    """`pytest.approx`, of a number or an array."""

    __array_ufunc__ = None
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, expected: Any, rel: Any = None, abs: Any = None) -> None:
        self.expected = array(expected)
        self.relative = (Fraction(1, 10**6) if abs is None else 0) if rel is None else rel
        self.absolute = Fraction(1, 10**12) if abs is None else abs

    def __eq__(self, other: object) -> bool:
        if (found := array(other)).shape != self.expected.shape and self.expected.ndim:
            return False
        return bool(np.all(each(self._is_near, found, self.expected)))

    def _is_near(self, x: Any, y: Any) -> Any:
        return x == y or abs(sub(x, y)) <= greatest(mul(self.relative, abs(y)), self.absolute)


# By module, and by the path of attributes in it.
LIBRARIES: dict[str, dict[str, Function]] = {
    "numpy.testing": TESTING,
    "scipy.linalg": {name: LINALG[name] for name in ("det", "inv", "norm", "svdvals")},
    "scipy.special": {
        **{name: _elementwise(function) for name, function in _SPECIAL.items()},
        "logsumexp": _logsumexp,
        "softmax": lambda x, axis=None: _normalised(each(exp, array(x)), axis),
    },
    "scipy.stats": {
        **{name: _distribution(function) for name, function in _DISTRIBUTIONS.items()},
        "entropy": _entropy,
    },
    "pytest": {"approx": _Approximately},
    "mpmath": {
        **{name: MATH[name] for name in ("exp", "log", "sqrt", "sin", "cos", "gamma", "fsum")},
        "binomial": _comb,
        "mpf": STANDARD[float],
        "power": power,
    },
}

_SYMPY = SimpleNamespace(
    Add=lambda *terms: total(terms),
    Mul=lambda *factors: product(factors),
    Pow=power,
    Abs=abs,
    Pi=partial(add, PI, 0),
    Exp1=partial(exp, 1),
    ceiling=MATH["ceil"],
    **MATH,
)


def from_sympy(x: Any) -> Any:
    """A constant of SymPy's as a number, since SymPy's own signs are not certain. Else x itself."""
    if not type(x).__module__.startswith("sympy.") or not getattr(x, "is_number", False):
        return x
    if x.is_Rational:
        return Fraction(x.p, x.q)
    operands = list(map(from_sympy, x.args))
    function = getattr(_SYMPY, type(x).__name__, None)
    return function(*operands) if function and all(map(is_number, operands)) else x
