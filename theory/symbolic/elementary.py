"""The functions of `math`, without rounding. Outside its domain, each raises as `math`'s does."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce, wraps
from typing import Any

from theory import numbers
from theory.errors import Undecided
from theory.numbers import HALF, Real
from theory.symbolic.numbers import NUMBERS, PI, Symbolic, is_number, number
from theory.symbolic.operators import SCALAR, add, divide, mul, power, sub
from theory.symbolic.runs import place

Function = Callable[..., Any]

MATH: dict[str, Function] = {}

_LARGEST_FACTORIAL = 2000  # past it, Arb's gamma function is faster
# sin² of the multiples of π/12 at which it is rational, up to a right angle
_SQUARED_SINES = {0: Fraction(0), 2: Fraction(1, 4), 3: HALF, 4: Fraction(3, 4), 6: Fraction(1)}


def real(x: Any) -> Any:
    if not is_number(x := number(x)):
        raise TypeError(f"must be a real number, not {type(x).__name__}")
    return x


def _require(condition: Any) -> None:
    if not condition:
        raise ValueError("math domain error")


def _unary(formula: Function) -> Function:
    """Files a function under its name. A `Symbolic` has the first say, and `math` takes ±∞."""
    name = formula.__name__.strip("_")
    asks = name in ("exp", "log", *numbers.SPECIAL)

    @wraps(formula)
    def function(x: Any) -> Any:
        if type(x) not in NUMBERS and type(x := real(x)) is float:
            limit = getattr(math, name)(x)
            return PI / 2 * int(math.copysign(1, x)) if abs(limit) == math.pi / 2 else number(limit)
        if asks and isinstance(x, Symbolic) and (found := x.apply(name, x)) is not NotImplemented:
            return found
        return formula(x)

    MATH[name] = function
    return function


def _named(function: Function) -> Function:
    MATH[function.__name__.strip("_")] = function
    return function


def _special(name: str, x: Any) -> Any:
    if isinstance(x, Symbolic):
        raise Undecided(f"{place()}: {name} of this number cannot be followed")
    return numbers.special(name, x)


@_unary
def exp(x: Any) -> Any:
    return numbers.exp(x)


@_unary
def _log(x: Any) -> Any:
    _require(x > 0)
    return numbers.log(x)


@_named
def log(x: Any, base: Any = None) -> Any:
    if base is None:
        return _log(x)
    x, base = real(x), real(base)
    if {type(x), type(base)} <= {int, Fraction} and x > 0 and 0 < base != 1:
        return numbers.log_ratio(Fraction(x), Fraction(base))
    return divide(_log(x), _log(base))


@_unary
def sqrt(x: Any) -> Any:
    if isinstance(x, Symbolic):
        return power(x, HALF)
    _require(numbers.sign(x := numbers.exact(x)) >= 0)
    return numbers.sqrt(x)


@_unary
def _cbrt(x: Any) -> Any:
    return -power(-x, Fraction(1, 3)) if x < 0 else power(x, Fraction(1, 3))


@_named
def _pow(base: Any, exponent: Any) -> Any:
    return power(real(base), real(exponent))


def _twelfths(x: Any) -> int | None:
    """The k with x = kπ/12, if algebra shows that there is one."""
    if type(x) is not Real:
        return None if x else 0
    ratio = 12 * x / PI
    if not numbers.ball(ratio).contains_integer():
        return None
    ratio = numbers.simplify(ratio)
    return ratio.numerator if type(ratio) is Fraction and ratio.denominator == 1 else None


@_unary
def sin(x: Any) -> Any:
    if isinstance(x, Symbolic):
        return _special("sin", x)
    if (k := _twelfths(x)) is not None and (angle := min(k % 12, -k % 12)) in _SQUARED_SINES:
        return sqrt(_SQUARED_SINES[angle]) * (1 if k % 24 < 12 else -1)
    return -_special("sin", -x) if x < 0 else _special("sin", x)


@_unary
def cos(x: Any) -> Any:
    """From the sine, so that algebra knows that their squares add up to 1."""
    rough = _special("cos", x)
    if _twelfths(x) is not None:
        return sin(x + PI / 2)
    return sqrt(1 - sin(x) ** 2) * numbers.sign(rough)


@_unary
def _tan(x: Any) -> Any:
    return divide(sin(x), cos(x))


@_unary
def _asin(x: Any) -> Any:
    _require(-1 <= x <= 1)
    if not isinstance(x, Symbolic):
        for k, square in _SQUARED_SINES.items():
            if x * x == square:
                return k * PI / 12 * numbers.sign(x)
    return -_special("asin", -x) if x < 0 else _special("asin", x)


@_unary
def _acos(x: Any) -> Any:
    return PI / 2 - _asin(x)


@_unary
def _atan(x: Any) -> Any:
    return _asin(divide(x, sqrt(1 + x * x)))


@_named
def _atan2(y: Any, x: Any) -> Any:
    y, x = real(y), real(x)
    if x == 0:
        return PI / 2 * sign(y)
    return _atan(divide(y, x)) + (0 if x > 0 else PI if y >= 0 else -PI)


@_unary
def _sinh(x: Any) -> Any:
    return divide(exp(x) - exp(-x), 2)


@_unary
def _cosh(x: Any) -> Any:
    return divide(exp(x) + exp(-x), 2)


@_unary
def _tanh(x: Any) -> Any:
    return divide(_sinh(x), _cosh(x))


@_unary
def _asinh(x: Any) -> Any:
    return _log(x + sqrt(x * x + 1))


@_unary
def _acosh(x: Any) -> Any:
    _require(x >= 1)
    return _log(x + sqrt(x * x - 1))


@_unary
def _atanh(x: Any) -> Any:
    _require(-1 < x < 1)
    return divide(_log(divide(1 + x, 1 - x)), 2)


@_unary
def erfc(x: Any) -> Any:
    return 2 - erfc(-x) if x < 0 else _special("erfc", x) if x else Fraction(1)


@_unary
def _erf(x: Any) -> Any:
    return 1 - erfc(x)


@_unary
def gamma(x: Any) -> Any:
    if isinstance(x, Symbolic):
        return _special("gamma", x)
    whole = math.floor(x)
    _require(x > 0 or x != whole)
    if not 0 <= whole <= _LARGEST_FACTORIAL:
        return _special("gamma", x)
    if x == whole:
        return Fraction(math.factorial(whole - 1))
    part = x - whole
    first = sqrt(PI) if part == HALF else _special("gamma", part)
    return product(part + k for k in range(whole)) * first


@_unary
def lgamma(x: Any) -> Any:
    return _special("lgamma", x) if x > _LARGEST_FACTORIAL else _log(abs(gamma(x)))


def sign(x: Any) -> Any:
    return x if type(x) is float and math.isnan(x) else 1 if x > 0 else -1 if x < 0 else 0


def total(terms: Iterable[Any], /, start: Any = 0) -> Any:
    terms = [start, *terms]
    if Real in (kinds := set(map(type, terms))) and kinds <= {int, Fraction, Real}:
        return numbers.total(*terms)
    return sum(terms) if kinds <= {int, bool} else reduce(add, terms)


def product(factors: Iterable[Any], /, *, start: Any = 1) -> Any:
    return reduce(mul, factors, start)


def dot(left: Iterable[Any], right: Iterable[Any]) -> Any:
    return total(mul(a, b) for a, b in zip(left, right, strict=True))


@_named
def hypot(*sides: Any) -> Any:
    return sqrt(dot(sides, sides))


def least(a: Any, b: Any) -> Any:
    return _extreme("min", "lt", a, b)


def greatest(a: Any, b: Any) -> Any:
    return _extreme("max", "gt", a, b)


def _extreme(name: str, beats: str, a: Any, b: Any) -> Any:
    """The first of two numbers unless the second beats it. NaN spreads, as in NumPy."""
    if type(a) not in NUMBERS or type(b) not in NUMBERS:
        a, b = number(a), number(b)
        if isnan(a) or isnan(b):
            return math.nan
    if type(a) in NUMBERS and type(b) in NUMBERS:
        for x in (a, b):
            if isinstance(x, Symbolic) and (found := x.apply(name, a, b)) is not NotImplemented:
                return found
    return b if SCALAR[beats](b, a) else a


def rounded(x: Any, places: Any = None) -> Any:
    """To the nearest, and a half to the even side."""
    if not isinstance(x := number(x), Real | Symbolic) or hasattr(x, "__round__"):
        return round(x, places)
    unit = Fraction(10) ** -(places or 0)
    raised = divide(x, unit) + HALF
    nearest = math.floor(raised)
    if raised == nearest:
        nearest = sub(nearest, SCALAR["mod"](nearest, 2))
    return nearest if places is None else nearest * unit


@_named
def isnan(x: Any) -> bool:
    return isinstance(x, float) and math.isnan(x)


@_named
def isfinite(x: Any) -> bool:
    return type(real(x)) is not float


@_named
def _isclose(a: Any, b: Any, *, rel_tol: Any = Fraction(1, 10**9), abs_tol: Any = 0) -> Any:
    if not (isfinite(a) and isfinite(b)):
        return a == b
    a, b = real(a), real(b)
    if not abs_tol and a > 0 and b > 0:  # a ratio can be followed where a difference cannot
        return a >= mul(sub(1, rel_tol), b) and b >= mul(sub(1, rel_tol), a)
    return abs(a - b) <= greatest(mul(rel_tol, greatest(abs(a), abs(b))), abs_tol)


@_named
def _frexp(x: Any) -> tuple[Any, int]:
    exponent = math.floor(log(abs(x), 2)) + 1 if x and isfinite(x) else 0
    return mul(x, power(2, -exponent)), exponent


MATH.update(
    ceil=lambda x: math.ceil(number(x)),
    copysign=lambda x, y: -abs(real(x)) if y < 0 else abs(real(x)),
    degrees=lambda x: divide(mul(x, 180), PI),
    dist=lambda p, q: hypot(*(sub(a, b) for a, b in zip(p, q, strict=True))),
    exp2=lambda x: power(2, real(x)),
    expm1=lambda x: sub(exp(x), 1),
    fabs=lambda x: abs(real(x)),
    floor=lambda x: math.floor(number(x)),
    fma=lambda x, y, z: add(mul(x, y), z),
    fmod=lambda x, y: sub(x, mul(y, math.trunc(divide(x, y)))),
    fsum=total,
    isinf=lambda x: not isfinite(x) and not isnan(x),
    ldexp=lambda x, n: mul(x, power(2, n)),
    log10=lambda x: log(x, 10),
    log1p=lambda x: log(add(1, x)),
    log2=lambda x: log(x, 2),
    modf=lambda x: (sub(x, math.trunc(x)), Fraction(math.trunc(x))),
    prod=product,
    radians=lambda x: divide(mul(x, PI), 180),
    remainder=lambda x, y: sub(x, mul(y, rounded(divide(x, y)))),
    sumprod=dot,
    trunc=lambda x: math.trunc(number(x)),
    **{name: getattr(math, name) for name in ("comb", "factorial", "gcd", "isqrt", "lcm", "perm")},
)
