"""Enclosures of terms on boxes, at Arb's current precision.

A ball is a poor fit for a wide or unbounded range, so an interval keeps its two ends, each an
exact Arb number or an infinity, and Arb rounds them outwards.
"""

from collections.abc import Callable, Container, Iterable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

from flint import arb, fmpq

from theory.proving.terms import Node, Term, walk

Interval = tuple[arb, arb]
Box = Mapping[Term, Interval]

_ZERO, _INFINITY = arb(0), arb.pos_inf()
LINE: Interval = (-_INFINITY, _INFINITY)


def _down(x: arb) -> arb:
    return x.lower() if x.is_finite() else LINE[0]


def _up(x: arb) -> arb:
    return x.upper() if x.is_finite() else LINE[1]


def around(x: arb) -> Interval:
    return _down(x), _up(x)


def point(x: Fraction) -> Interval:
    return around(arb(fmpq(x.numerator, x.denominator)))


def plus(a: Interval, b: Interval) -> Interval:
    return _down(a[0] + b[0]), _up(a[1] + b[1])


def negated(a: Interval) -> Interval:
    return _down(-a[1]), _up(-a[0])


def times(a: Interval, b: Interval) -> Interval:
    if a[0] >= 0 and b[0] >= 0:
        return _down(a[0] * b[0]), _up(a[1] * b[1])
    lows, highs = [], []
    for x in a:
        for y in b:
            product = _ZERO if x.is_zero() or y.is_zero() else x * y
            finite = product.is_finite()
            end = LINE[(x > 0) == (y > 0)]
            lows.append(product.lower() if finite else end)
            highs.append(product.upper() if finite else end)
    return min(lows), max(highs)


def hull(a: Interval, b: Interval) -> Interval:
    return min(a[0], b[0]), max(a[1], b[1])


def meet(a: Interval, b: Interval) -> Interval:
    return max(a[0], b[0]), min(a[1], b[1])


def _absolute(a: Interval) -> Interval:
    opposite = negated(a)
    return max(a[0], opposite[0], _ZERO), max(a[1], opposite[1])


def _rising(f: Callable[[arb], arb], a: Interval, limits: Interval = LINE) -> Interval:
    lo = _down(f(a[0])) if a[0].is_finite() else limits[0]
    hi = _up(f(a[1])) if a[1].is_finite() else limits[1]
    return meet((lo, hi), limits)


def _positive_part(a: Interval) -> Interval:
    return max(a[0], _ZERO), max(a[1], _ZERO)


def _exp(a: Interval) -> Interval:
    return _rising(arb.exp, a, (_ZERO, _INFINITY))


def _log(a: Interval) -> Interval:
    return _rising(arb.log, _positive_part(a))


def _reciprocal(a: Interval) -> Interval:
    if a[0] >= 0:
        return _down(1 / a[1]) if a[1].is_finite() else _ZERO, _up(1 / a[0])
    return negated(_reciprocal(negated(a))) if a[1] <= 0 else LINE


def _power(a: Interval, k: Fraction) -> Interval:
    if k < 0:
        return _reciprocal(_power(a, -k))
    if k.denominator == 1 and k.numerator % 2:
        return _rising(lambda x: x**k.numerator, a)
    base = _absolute(a) if k.denominator == 1 else _positive_part(a)
    exponent = fmpq(k.numerator, k.denominator)
    return _rising(lambda x: x if x.is_zero() else x**exponent, base, (_ZERO, _INFINITY))


def _real_power(base: Interval, exponent: Interval) -> Interval:
    if not base[0] >= 0:
        return LINE
    inside = _exp(times(exponent, _log(base)))
    return inside if base[0] > 0 else hull(inside, (_ZERO, arb(0 if exponent[0] > 0 else 1)))


def _wave(f: Callable[[arb], arb], a: Interval) -> Interval:
    return meet(around(f(a[0].union(a[1]))), (arb(-1), arb(1)))


def _operation(node: Node, args: list[Any]) -> Any:
    """Encloses the values that the operation takes inside its domain."""
    match node.op:
        case "constant":
            return point(node.data)
        case "add":
            return reduce(plus, args)
        case "mul":
            return reduce(times, args)
        case "pow":
            return _power(args[0], node.data)
        case "exp":
            return _exp(args[0])
        case "log":
            return _log(args[0])
        case "power":
            return _real_power(*args)
        case "pi":
            return around(arb.pi())
        case "sin" | "cos":
            return _wave(getattr(arb, node.op), args[0])
        case "atan":
            return _rising(arb.atan, args[0], hull(around(-arb.pi() / 2), around(arb.pi() / 2)))
        case "floor":
            return _rising(arb.floor, args[0])
        case "abs":
            return _absolute(args[0])
        case "min" | "max":
            return tuple(map(min if node.op == "min" else max, *args))
        case "if":
            return hull(args[1], args[2]) if args[0] is None else args[1 if args[0] else 2]
        case "and" | "or":
            deciding = node.op == "or"
            return deciding if deciding in args else None if None in args else not deciding
    return _comparison(node.op, *args)


def _comparison(op: str, a: Interval, b: Interval) -> bool | None:
    if op == "<=":
        return True if a[1] <= b[0] else False if a[0] > b[1] else None
    if op == "<":
        return True if a[1] < b[0] else False if a[0] >= b[1] else None
    if a[1] < b[0] or b[1] < a[0]:
        return op == "!="
    return op == "==" if a[0] == a[1] == b[0] == b[1] else None


def _may_leave_domain(node: Node, args: list[Interval]) -> bool:
    """For the operations whose enclosures might otherwise leave out 0."""
    if node.op == "pow" and node.data < 0:
        return not (args[0][0] > 0 or (node.data.denominator == 1 and args[0][1] < 0))
    return node.op == "log" and not args[0][0] > 0


def enclose_all(nodes: Iterable[Any], box: Box, safe: Container[Node] = ()) -> dict[Node, Any]:
    """An interval for each term, and True, False or None for each condition.

    Arguments come before their operations, as in `walk`. The `safe` operations are known to stay
    in their domains; any other that may leave its domain may also be 0.
    """
    found: dict[Node, Any] = {}
    for node in nodes:
        if node.op == "variable":
            found[node] = box.get(node, LINE)
            continue
        args = [found[arg] for arg in node.args]
        value = _operation(node, args)
        outside = node not in safe and _may_leave_domain(node, args)
        found[node] = hull(value, (_ZERO, _ZERO)) if outside else value
    return found


def enclose(node: Node, box: Box) -> Any:
    return enclose_all(walk(node), box)[node]
