"""The scan's predicates in floats. They write a log of events, which includes every guess.

Two moments that double-doubles cannot tell apart are taken to be equal. Unless floats can prove
that, the guess is logged as a TIE for the exact layer to audit. A fit or a jump that is too close
to call marks the whole round as doubtful.
"""

import math
from functools import wraps
from typing import Any, NamedTuple

from numba import types
from numba.extending import overload_method

from theory.fast.compiling import LEAN, inlined, lean
from theory.fast.crossings import NO_PAIR, Located, Pair, crossing, distance, same_crossing
from theory.fast.double_double import two_sum
from theory.fast.events import JUMP, TIE, TOGGLE, WORST_POSITION
from theory.piecewise.domain import END, START


class FloatPredicates(NamedTuple):
    values: Any
    sizes: Any
    places: Any  # where each item stands in the instance
    packed: Any
    was_packed: Any
    toggles: bool  # whether TOGGLE events are wanted
    ends: tuple[float, float, float, float]  # START, its error, END, its error
    noise: float
    level_error: float  # relative
    slack: int  # a packing that leaves less room than this may not really fit
    round: int
    summary: Any
    events: Any
    used: Any  # one number: the events so far, which passes their room once they overflow


@inlined
def _pair(predicates: FloatPredicates, i: int, j: int) -> Pair:
    return predicates.values[i], predicates.values[j], predicates.sizes[i], predicates.sizes[j]


@inlined
def _log(predicates: FloatPredicates, kind: int, i: int, j: int) -> Any:
    event = predicates.events[min(predicates.used[0], len(predicates.events) - 1)]
    predicates.used[0] += 1
    event.kind, event.round = kind, predicates.round
    event.small, event.large = predicates.places[i], predicates.places[j]
    return event


@inlined
def locate(predicates: FloatPredicates, p: int, q: int) -> tuple[float, float]:
    if p == START:
        return predicates.ends[0], predicates.ends[1]
    if p == END:
        return predicates.ends[2], predicates.ends[3]
    return crossing(_pair(predicates, p, q), predicates.noise)


def compare(predicates: FloatPredicates, i: int, j: int, p: int, q: int) -> int:
    if predicates.sizes[i] == predicates.sizes[j]:
        return -1
    first, first_error = at_one = locate(predicates, i, j)
    second, second_error = at_other = locate(predicates, p, q)
    if abs(first - second) > first_error + second_error:
        return 1 if first > second else -1
    return (
        _compare_closely(predicates, i, j, p, q, at_one, at_other)
        if first_error + second_error
        else 0
    )


@lean
def _compare_closely(
    predicates: FloatPredicates, i: int, j: int, p: int, q: int, at_one: Located, at_other: Located
) -> int:
    if not predicates.noise:
        one, other = _pair(predicates, i, j), _pair(predicates, p, q) if p >= 0 else NO_PAIR
        if p >= 0 and same_crossing(one, other):
            return 0
        lead, error = distance(other, at_other, one, at_one)
        if abs(lead) > error:
            return 1 if lead > 0 else -1
    event = _log(predicates, TIE, i, j)
    event.p, event.q = (predicates.places[p], predicates.places[q]) if p >= 0 else (p, q)
    predicates.summary.guessed = True
    return 0


def record(predicates: FloatPredicates, p: int, q: int, utility: float, room: int) -> bool:
    summary = predicates.summary
    jump, summary.last = utility - summary.last, utility
    summary.error += predicates.level_error * max(0.0, utility - summary.high)
    summary.doubtful |= room < predicates.slack
    if p == END:
        return False
    summary.cells = 1 if p == START else summary.cells + 1
    summary.high = max(summary.high, utility)
    if p == START:
        summary.first = summary.low = utility
    else:
        summary.low = min(summary.low, utility)
        if summary.error and abs(jump) <= 2 * summary.error:
            rough, jump = jump, _exact_jump(predicates)
            summary.error += abs(rough - jump)  # by which later jumps miss their levels
        if jump:
            _log_jump(predicates, p, q, jump)
    if predicates.toggles:
        for item in range(len(predicates.packed)):
            if predicates.was_packed[item] != predicates.packed[item]:
                _log(predicates, TOGGLE, item, item).jump = 1 if predicates.packed[item] else -1
    for item in range(len(predicates.packed)):
        predicates.was_packed[item] = predicates.packed[item]
    return not summary.doubtful and predicates.used[0] <= len(predicates.events)


@inlined
def _log_jump(predicates: FloatPredicates, p: int, q: int, jump: float) -> None:
    event = _log(predicates, JUMP, p, q)
    event.jump = jump
    event.position, event.error = locate(predicates, p, q)
    for index, number in enumerate(_pair(predicates, p, q)):
        event.pair[index] = math.nan if predicates.noise else number
    predicates.summary.doubtful |= event.error > WORST_POSITION * (1 + abs(event.position))


@inlined
def _exact_jump(predicates: FloatPredicates) -> float:
    """The change in utility, rounded once, so that only no change at all gives zero."""
    jump = lost = 0.0
    for item in range(len(predicates.packed)):
        if predicates.was_packed[item] != predicates.packed[item]:
            value = predicates.values[item]
            jump, rest = two_sum(jump, value if predicates.packed[item] else -value)
            lost, rest = two_sum(lost, rest)
            predicates.summary.doubtful |= rest != 0 or predicates.noise != 0
    return jump + lost


def _attach(method: Any) -> None:
    """Makes a function a method of FloatPredicates in compiled code."""

    @wraps(method)  # Numba matches the arguments against this signature
    def choose(predicates: Any, *arguments: Any) -> Any:
        return method if predicates.instance_class is FloatPredicates else None

    options = LEAN | {"forceinline": method is not record}
    overload_method(types.NamedTuple, method.__name__, jit_options=options, strict=False)(choose)


for _method in (locate, compare, record):
    _attach(_method)
