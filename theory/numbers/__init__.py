"""Exact real numbers: rationals, and expressions over them that compare with certainty.

A `Number` is a `Fraction` or a `Real`; the two mix freely in + − × ÷ and in comparisons. Write
`power(a, b)` and not `a ** b` when a may be a Fraction, since Python would round it to a float.
"""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import Any, TypeAlias, cast

from flint import arb, ctx, fmpz

from theory.errors import InvalidInput, Undecided
from theory.numbers import algebra
from theory.numbers.balls import (
    MAX_BITS,
    START_BITS,
    ball_power,
    precision,
    rational_ball,
    to_fraction,
)
from theory.numbers.roots import vanishes
from theory.numbers.separation import separation_bits

ZERO, HALF, ONE = Fraction(0), Fraction(1, 2), Fraction(1)
SPECIAL = (
    "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh",
    "erf", "erfc", "gamma", "lgamma",
)  # fmt: skip

_SMALL = 64  # nodes: so few go to algebra before their balls are tightened
_BITS_BEFORE_ALGEBRA = 4096
_MOST_NODE_BITS = 1 << 27  # the precision that an expression may get, times its size
_serials = itertools.count()


class Effort:
    """A running count of the steps spent on `Real`s, each of about a microsecond."""

    steps = 0


class Formal:
    """A number with an arithmetic of its own, which `exact`, `power`, `exp` and `log` respect."""

    __slots__ = ()

    @classmethod
    def apply(cls, name: str, *operands: Any) -> Any:
        raise NotImplementedError


class Real:
    """An operation on other numbers, with a ball around its value that is tightened on demand.

    A comparison is settled by disjoint balls or, for a tie, by algebra. Otherwise it raises
    `Undecided`. Build one with the operators and functions of this module.
    """

    __slots__ = ("_ball", "_bits", "_serial", "args", "op")
    __array_ufunc__ = None  # a NumPy scalar on the left must not round us to a float

    def __init__(self, op: str, *args: Any) -> None:
        self.op, self.args, self._serial = op, args, next(_serials)
        if ctx.prec == START_BITS:
            self._evaluate()
        else:
            with precision(START_BITS):
                self._evaluate()

    def _evaluate(self) -> None:
        op, args = self.op, self.args
        if op == "enclosed":
            self._ball: arb = args[0]()
        elif op == "pow":
            self._ball = ball_power(_known_ball(args[0]), args[1])
        elif len(args) == 2:  # the common case, spelled out for speed
            a, b = args
            self._ball = _BALL_OPERATIONS[op](
                a._ball if type(a) is Real else rational_ball(a),
                b._ball if type(b) is Real else rational_ball(b),
            )
        else:
            self._ball = _BALL_OPERATIONS[op](*map(_known_ball, args))
        self._bits: int = ctx.prec
        Effort.steps += 4 + self._bits // 64

    def __add__(self, other: Scalar) -> Number:
        return _operate(_add, self, other)

    def __sub__(self, other: Scalar) -> Number:
        return _operate(_subtract, self, other)

    def __rsub__(self, other: Scalar) -> Number:
        return _operate(_subtract, other, self)

    def __mul__(self, other: Scalar) -> Number:
        return _operate(_multiply, self, other)

    def __truediv__(self, other: Scalar) -> Number:
        return _operate(_divide, self, other)

    def __rtruediv__(self, other: Scalar) -> Number:
        return _operate(_divide, other, self)

    def __pow__(self, exponent: Scalar) -> Number:
        return power(self, exponent)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Number:
        return _node("sub", ZERO, self)

    def __pos__(self) -> Number:
        return self

    def __abs__(self) -> Number:
        return -self if sign(self) < 0 else self

    def __lt__(self, other: Scalar) -> bool:
        return _order(operator.lt, self, other)

    def __le__(self, other: Scalar) -> bool:
        return _order(operator.le, self, other)

    def __gt__(self, other: Scalar) -> bool:
        return _order(operator.gt, self, other)

    def __ge__(self, other: Scalar) -> bool:
        return _order(operator.ge, self, other)

    def __eq__(self, other: object) -> bool:
        return _order(operator.eq, self, other)

    def __hash__(self) -> int:
        """That of the nearest float, or of the fraction that it equals."""
        value = simplify(self)
        return hash(float(accurate_ball(value, 160)) if isinstance(value, Real) else value)

    def __bool__(self) -> bool:
        return sign(self) != 0

    def __float__(self) -> float:
        return float(accurate_ball(self, 64))

    def __floor__(self) -> int:
        near = next(b for b in _enclosures(self) if b.rad() < 0.25)
        if abs(near) < 0.25:
            return -1 if self < 0 else 0
        nearest = round(to_fraction(near.mid()))
        return nearest - (self < nearest)

    def __ceil__(self) -> int:
        return -math.floor(-self)

    def __trunc__(self) -> int:
        return math.floor(self) if self >= 0 else math.ceil(self)

    __int__ = __trunc__

    def __deepcopy__(self, memo: object) -> Real:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Real, (self.op, *self.args)

    def __repr__(self) -> str:
        return f"Real({self._ball.str(20)})"


Number: TypeAlias = Fraction | Real
Scalar: TypeAlias = Fraction | Real | int | float | Decimal
_EXACT = frozenset([Real, Fraction])
_SCALARS: tuple[Any, ...] = (Real, Fraction, int, float, Decimal, Integral)


_shared: list[dict[tuple[Any, ...], Real]] = []


@contextmanager
def sharing() -> Iterator[None]:
    """Meanwhile, equal operations on equal operands give one object, so their ties cost nothing."""
    _shared.append({})
    try:
        with precision(START_BITS):
            yield
    finally:
        _shared.pop()


def _node(op: str, *args: Any) -> Real:
    if not _shared:
        return Real(op, *args)
    key: tuple[Any, ...]
    if len(args) == 2:
        a, b = args
        i = a._serial if type(a) is Real else a.as_integer_ratio()
        j = b._serial if type(b) is Real else b.as_integer_ratio()
        swap = op in ("add", "mul") and (type(j) is int and (type(i) is not int or j < i))
        key = (op, j, i) if swap else (op, i, j)
    else:
        key = (op, *[x._serial if type(x) is Real else x.as_integer_ratio() for x in args])
    if (found := _shared[-1].get(key)) is None:
        found = _shared[-1][key] = Real(op, *args)
    return found


def exact(x: Scalar) -> Number:
    """x without rounding: a float is its binary value, and a Decimal the decimal as typed."""
    if type(x) is Fraction or isinstance(x, Real):
        return x
    if type(x) is int:
        return Fraction(x)
    if isinstance(x, Formal):
        return cast(Number, x)
    if isinstance(x, int | Integral):
        return Fraction(int(x))
    try:
        return Fraction(*x.as_integer_ratio())
    except (AttributeError, ValueError, OverflowError):
        raise InvalidInput(f"{x!r} is not a finite number") from None


def total(*terms: Scalar) -> Number:
    """The sum, as one flat expression however many terms it has."""
    numbers = list(map(exact, terms))
    reals = [x for x in numbers if type(x) is Real]
    rational = sum((x for x in numbers if type(x) is not Real), ZERO)
    if not reals:
        return rational
    parts: list[Number] = [*reals, rational] if rational else [*reals]
    return _node("add", *parts) if len(parts) > 1 else parts[0]


def power(base: Scalar, exponent: Scalar) -> Number:
    """base ** exponent. The base may be negative only if the exponent is whole."""
    base, exponent = exact(base), exact(exponent)
    for x in (base, exponent):
        if isinstance(x, Formal):
            return cast(Number, x.apply("pow", base, exponent))
    if isinstance(exponent, Fraction) and exponent.denominator == 1:
        if exponent < 0 and not base:
            raise ZeroDivisionError("zero to a negative power")
        if isinstance(base, Fraction) and abs(exponent) * _height(base) <= MAX_BITS:
            return base**exponent.numerator
        if isinstance(base, Real) and base.op == "pow":
            return power(base.args[0], base.args[1] * exponent)
        return _node("pow", base, exponent) if exponent else ONE
    if sign(base) == 0 and exponent > 0:
        return ZERO
    if isinstance(exponent, Real):
        return exp(exponent * log(base))
    if isinstance(base, Fraction) and (root := _rational_root(base, exponent.denominator)):
        return power(root, exponent.numerator)
    return _node("pow", _positive(base), exponent)


def sqrt(x: Scalar) -> Number:
    if isinstance(x, Formal):
        return power(x, HALF)
    if isinstance(x := exact(x), Real):
        return _node("pow", x, HALF) if x._ball > 0 else power(x, HALF)
    top, bottom = x.as_integer_ratio()
    is_surd = top > 0 and math.isqrt(square := top * bottom) ** 2 != square
    return _node("pow", x, HALF) if is_surd else power(x, HALF)


def exp(x: Scalar) -> Number:
    if isinstance(x, Formal):
        return cast(Number, x.apply("exp", x))
    x = exact(x)
    if isinstance(x, Real) and x.op == "log":
        return exact(x.args[0])
    return ONE if _is(x, 0) else _node("exp", x)


def log(x: Scalar) -> Number:
    if isinstance(x, Formal):
        return cast(Number, x.apply("log", x))
    x = exact(x)
    if isinstance(x, Real) and x.op == "pow" and x.args[0] > 0:
        return _multiply(x.args[1], log(x.args[0]))
    if isinstance(x, Real) and x.op == "exp":
        return exact(x.args[0])
    return ZERO if _is(x, 1) else _node("log", _positive(x))


def log_ratio(a: Number, b: Number) -> Number:
    """ln a / ln b, as a Fraction whenever it is rational and a and b are."""
    if isinstance(a, Real) or isinstance(b, Real):
        return simplify(log(a) / log(b))
    if min(a, b) <= 0 or b == 1:
        raise InvalidInput(f"ln({a}) / ln({b}) is undefined")
    if a == 1:
        return ZERO
    if b < 1:
        a, b = 1 / a, 1 / b
    ratio = Real("log_ratio", a, b)
    # If a is a rational power of b, these two have the same prime factors.
    m, n = a.numerator * a.denominator, b.numerator * b.denominator
    related = pow(m, n.bit_length(), n) == 0 and pow(n, m.bit_length(), m) == 0
    return simplify(ratio) if related else ratio


def enclosed(enclosure: Callable[[], arb]) -> Real:
    """The number that `enclosure` encloses ever more tightly as Arb's precision rises."""
    return Real("enclosed", enclosure)


def special(name: str, x: Scalar) -> Real:
    """One of the `SPECIAL` functions of x. Algebra knows only that equal arguments tie."""
    return _node(name, exact(x))


def deferred(x: Fraction) -> Real:
    """A long fraction as a `Real`, so that arithmetic goes on in balls and no longer grows."""
    return _node("add", x)


def build(op: str, *args: Number) -> Number:
    """The number whose `.op` and `.args` these are, checked as it is built."""
    builders: dict[str, Callable[..., Number]] = {
        "add": total, "sub": _subtract, "mul": _multiply, "div": _divide,
        "pow": power, "exp": exp, "log": log, "log_ratio": log_ratio,
    }  # fmt: skip
    if op not in builders:
        raise InvalidInput(f"{op!r} is not an operation on exact numbers")
    return builders[op](*map(exact, args))


def simplify(x: Number) -> Number:
    """x as a Fraction if algebra shows it to be rational, and otherwise unchanged."""
    if isinstance(x, Real):
        with suppress(algebra.TooLarge):
            value = algebra.rational_value(algebra.normal_form(_stale_nodes(x, math.inf)))
            return x if value is None else value
    return x


def sign(x: Scalar) -> int:
    """−1, 0 or 1, with certainty."""
    x = exact(x)
    if not isinstance(x, Real):
        return (x.numerator > 0) - (x.numerator < 0)
    if x._ball > 0:
        return 1
    settled = next(b for b in _enclosures(x) if b > 0 or b < 0 or b.is_zero())
    return (settled > 0) - (settled < 0)


def compare(a: Scalar, b: Scalar) -> int:
    """The sign of a − b."""
    if a is b:
        return 0
    a, b = exact(a), exact(b)
    if isinstance(a, Real) and isinstance(b, Real):
        left, right = a._ball, b._ball
    elif ctx.prec == START_BITS:
        left, right = _known_ball(a), _known_ball(b)
    else:
        with precision(START_BITS):
            left, right = _known_ball(a), _known_ball(b)
    if left < right:
        return -1
    if left > right:
        return 1
    if isinstance(a, Real) and isinstance(b, Real) and a.op == b.op == "log_ratio":
        return 0 if a.args == b.args else sign(a - b)
    return sign(a - b)


def ball(x: Scalar, bits: int = START_BITS) -> arb:
    """A ball around x, computed with at least this many bits."""
    x = exact(x)
    if ctx.prec == bits and (not isinstance(x, Real) or x._bits >= bits):
        return _known_ball(x)
    with precision(bits):
        if isinstance(x, Real):
            for node in _stale_nodes(x, bits):
                node._evaluate()
        return _known_ball(x)


def accurate_ball(x: Number, bits: int) -> arb:
    """A ball around x whose radius is at most about |x| / 2^bits."""
    if isinstance(x, Fraction):
        return ball(x, bits + 8)
    return next(b for b in _enclosures(x) if b.is_finite() and b.rel_accuracy_bits() >= bits)


def _enclosures(x: Real) -> Iterator[arb]:
    """Ever tighter balls around x. The normal form exposes ties, and terms that cancel."""
    yield x._ball
    bits = START_BITS
    if len(nodes := _latest_nodes(x, _SMALL)) == _SMALL:
        yield ball(x, bits := 2 * bits)
        while not x._ball.rad() < 2.0**-START_BITS and bits < _BITS_BEFORE_ALGEBRA:
            yield ball(x, bits := 2 * bits)  # a long loop has used up the precision
        for size in (_SMALL // 4, _SMALL, 8 * _SMALL):  # the last steps alone often show a tie
            if _form_and_value(_latest_nodes(x, size))[1] == 0:
                yield arb(0)
        while bits < _BITS_BEFORE_ALGEBRA:
            yield ball(x, bits := 2 * bits)
        nodes = _stale_nodes(x, math.inf)
    form, value = _form_and_value(nodes)
    most = min(MAX_BITS, max(_MOST_NODE_BITS // len(nodes), _BITS_BEFORE_ALGEBRA))
    bits = START_BITS
    while (bits := 2 * bits) <= MAX_BITS:
        yield ball(x if value is None else value, min(bits, most))
        if form is not None and bits <= most:
            with precision(bits):
                cancelled = algebra.enclose(form.items())
            yield cancelled
        if bits == 4 * START_BITS and (_is_zero(x, form) or _logarithms_cancel(x)):
            yield arb(0)
    raise Undecided(f"{most} bits and algebra cannot settle a number in {x._ball.str(5)}")


def _form_and_value(nodes: list[Real]) -> tuple[algebra.Form | None, Fraction | None]:
    form = value = None
    Effort.steps += 60 * len(nodes)
    with suppress(algebra.TooLarge):
        form = algebra.normal_form(nodes)
        value = algebra.rational_value(form)
    return form, value


def _is_zero(x: Real, form: algebra.Form | None) -> bool:
    """By its form, or because it is made of roots and nearer to 0 than any other such number."""
    with precision(4 * START_BITS), suppress(algebra.TooLarge):
        if form is not None and vanishes(form):
            return True
    if (needed := separation_bits(_stale_nodes(x, math.inf))) > MAX_BITS:
        return False
    return bool(abs(ball(x, 2 * int(needed) + START_BITS)) < arb((1, -int(needed) - 1)))


def _logarithms_cancel(x: Real) -> bool:
    """Whether x is a sum with logarithms whose exponential, a product, is seen to be 1."""
    shares = {x._serial: ONE}
    logarithms: list[tuple[Number, Fraction]] = []
    rest: list[Number] = []
    for node in reversed(_stale_nodes(x, math.inf)):
        if not (share := shares.get(node._serial)):
            continue
        operation: tuple[Any, ...] = (node.op, *node.args)
        match operation:
            case "add", *terms:
                parts = [(each, share) for each in terms]
            case "sub", first, second:
                parts = [(first, share), (second, -share)]
            case ("mul", Fraction() as c, first) | ("mul", first, Fraction() as c):
                parts = [(first, share * c)]
            case "div", first, Fraction() as c:
                parts = [(first, share / c)]
            case "log", first:
                logarithms.append((first, share))
                continue
            case _:
                rest.append(share * node)
                continue
        for part, c in parts:
            if isinstance(part, Real):
                shares[part._serial] = shares.get(part._serial, ZERO) + c
            else:
                rest.append(c * part)
    if not logarithms:
        return False
    scale = math.lcm(*(c.denominator for _, c in logarithms))
    sides: list[Number] = [exp(scale * total(*rest)), ONE]
    for argument, c in logarithms:
        sides[c < 0] *= power(argument, abs(c) * scale)
    if not isinstance(gap := sides[0] - sides[1], Real):
        return not gap
    return _is_zero(gap, _form_and_value(_stale_nodes(gap, math.inf))[0])


def _latest_nodes(root: Real, count: int) -> list[Real]:
    """The nodes under the root that were made last, operands first."""
    found: list[Real] = []
    waiting = {root._serial: root}
    while waiting and len(found) < count:
        found.append(node := waiting.pop(max(waiting)))
        waiting.update((x._serial, x) for x in node.args if isinstance(x, Real))
    return found[::-1]


def _stale_nodes(root: Real, bits: float) -> list[Real]:
    """The nodes under the root that have fewer bits than asked, operands first."""
    found = {root._serial: root} if root._bits < bits else {}
    stack = list(found.values())
    while stack:
        for x in stack.pop().args:
            if type(x) is Real and x._bits < bits and x._serial not in found:
                found[x._serial] = x
                stack.append(x)
    return [found[serial] for serial in sorted(found)]


def _known_ball(x: Number) -> arb:
    return x._ball if isinstance(x, Real) else rational_ball(x)


def _operate(operation: Callable[[Number, Number], Number], a: Scalar, b: Scalar) -> Number:
    if type(a) in _EXACT and type(b) in _EXACT:
        return operation(a, b)  # type: ignore[arg-type]
    if any(isinstance(x, float) and not math.isfinite(x) for x in (a, b)):
        left, right = (x if isinstance(x, float) else sign(x) for x in (a, b))
        return _BESIDE_INFINITY[operation](left, right) or ZERO
    if isinstance(a, _SCALARS) and isinstance(b, _SCALARS):
        return operation(exact(a), exact(b))
    return NotImplemented  # type: ignore[no-any-return, unused-ignore]


def _order(relation: Callable[[Any, Any], bool], a: Real, b: Any) -> bool:
    if isinstance(b, float) and not math.isfinite(b):
        return relation(0, b)
    if isinstance(b, _SCALARS):
        return relation(compare(a, b), 0)
    return NotImplemented  # type: ignore[no-any-return, unused-ignore]


def _add(a: Number, b: Number) -> Number:
    if type(a) is not Real:
        a, b = b, a
    return a if _is(b, 0) else _node("add", a, b)


def _subtract(a: Number, b: Number) -> Number:
    return ZERO if a is b else a if _is(b, 0) else _node("sub", a, b)


def _multiply(a: Number, b: Number) -> Number:
    if type(a) is Real and type(b) is Real:
        return _node("mul", a, b)
    if _is(a, 0) or _is(b, 0):
        return ZERO
    return b if _is(a, 1) else a if _is(b, 1) else _node("mul", a, b)


def _divide(a: Number, b: Number) -> Number:
    if not (type(b) is Real and b._ball > 0) and sign(b) == 0:
        raise ZeroDivisionError("division by an exact zero")
    return ONE if a is b else a if _is(a, 0) or _is(b, 1) else _node("div", a, b)


def _is(x: Number, value: int) -> bool:
    return type(x) is not Real and x.as_integer_ratio() == (value, 1)  # type: ignore[union-attr]


def _positive(x: Number) -> Number:
    if sign(x) <= 0:
        raise InvalidInput(f"a logarithm or a fractional power needs a positive number, not {x}")
    return x


def _rational_root(x: Fraction, degree: int) -> Fraction | None:
    if x < 0 or (degree > _height(x) and x != 1):
        return None
    if x == 1:
        return x
    top, bottom = (int(fmpz(n).root(degree)) for n in x.as_integer_ratio())
    exactly = (top**degree, bottom**degree) == x.as_integer_ratio()
    return Fraction(top, bottom) if exactly else None


def _height(x: Fraction) -> int:
    return max(x.numerator.bit_length(), x.denominator.bit_length()) - 1


_BESIDE_INFINITY: dict[Any, Callable[[Any, Any], Any]] = {
    _add: operator.add, _subtract: operator.sub, _multiply: operator.mul, _divide: operator.truediv,
}  # fmt: skip
_BALL_OPERATIONS: dict[str, Callable[..., arb]] = {
    "add": lambda first, *others: sum(others, first),
    "sub": arb.__sub__,
    "mul": arb.__mul__,
    "div": arb.__truediv__,
    "exp": arb.exp,
    "log": arb.log,
    "log_ratio": lambda a, b: a.log() / b.log(),
    **{name: getattr(arb, name) for name in SPECIAL},
}
