"""The sweep's judge in floats. It writes a log of events, and never guesses in silence.

Two moments that twofold floats cannot tell apart are taken to be equal. Unless floats can prove
that, the guess is logged as a TIE for the exact layer to audit. A fit or a jump that is too close
to call marks the whole round as doubtful.
"""

import math
from functools import wraps
from typing import Any, NamedTuple

import numpy as np
from numba import types
from numba.extending import overload_method

from theory.fast.compiling import LEAN, inlined, lean
from theory.fast.crossings import NO_PAIR, Located, Pair, crossing, distance, same_crossing
from theory.fast.twofold import two_sum
from theory.sweep import END, START

# JUMP: the utility changes by `jump` where item `small` overtakes item `large`.
# TIE: that crossing was taken to be the moment (p, q).
# TOGGLE: item `small` enters the packing or leaves it, as `jump` is 1 or −1.
JUMP, TIE, TOGGLE = range(3)
EVENT = np.dtype(
    [(name, np.int32) for name in ("kind", "round", "small", "large", "p", "q")]
    + [(name, np.float64) for name in ("position", "error", "jump")]
    + [("pair", np.float64, 4)]  # NaN unless the floats are exact
)
# The utility at the two ends of the domain, its extremes, the error of any one level, and the
# number of cells, on each of which greedy packs the same items.
SUMMARY = np.dtype(
    [(name, np.float64) for name in ("first", "last", "low", "high", "error")]
    + [("packings", np.int32), ("doubtful", np.bool_), ("guessed", np.bool_)],
    align=True,
)
WORST_POSITION = 2.0**-36  # no JUMP event has a larger error, relative to 1 + |position|


class FloatJudge(NamedTuple):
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


@lean
def coincide(a: Any, b: Any) -> bool:
    """Whether floats prove two JUMP events to be at the same point."""
    return bool(a.position == b.position) and (
        a.error + b.error == 0 or same_crossing(a.pair, b.pair)
    )


@inlined
def _pair(judge: FloatJudge, i: int, j: int) -> Pair:
    return judge.values[i], judge.values[j], judge.sizes[i], judge.sizes[j]


@inlined
def _log(judge: FloatJudge, kind: int, i: int, j: int) -> Any:
    event = judge.events[min(judge.used[0], len(judge.events) - 1)]
    judge.used[0] += 1
    event.kind, event.round = kind, judge.round
    event.small, event.large = judge.places[i], judge.places[j]
    return event


@inlined
def locate(judge: FloatJudge, p: int, q: int) -> tuple[float, float]:
    if p == START:
        return judge.ends[0], judge.ends[1]
    if p == END:
        return judge.ends[2], judge.ends[3]
    return crossing(_pair(judge, p, q), judge.noise)


def compare(judge: FloatJudge, i: int, j: int, p: int, q: int) -> int:
    if judge.sizes[i] == judge.sizes[j]:
        return -1
    first, first_error = at_one = locate(judge, i, j)
    second, second_error = at_other = locate(judge, p, q)
    if abs(first - second) > first_error + second_error:
        return 1 if first > second else -1
    return (
        _compare_closely(judge, i, j, p, q, at_one, at_other) if first_error + second_error else 0
    )


@lean
def _compare_closely(
    judge: FloatJudge, i: int, j: int, p: int, q: int, at_one: Located, at_other: Located
) -> int:
    if not judge.noise:
        one, other = _pair(judge, i, j), _pair(judge, p, q) if p >= 0 else NO_PAIR
        if p >= 0 and same_crossing(one, other):
            return 0
        lead, error = distance(other, at_other, one, at_one)
        if abs(lead) > error:
            return 1 if lead > 0 else -1
    event = _log(judge, TIE, i, j)
    event.p, event.q = (judge.places[p], judge.places[q]) if p >= 0 else (p, q)
    judge.summary.guessed = True
    return 0


def record(judge: FloatJudge, p: int, q: int, utility: float, room: int) -> bool:
    summary = judge.summary
    jump, summary.last = utility - summary.last, utility
    summary.error += judge.level_error * max(0.0, utility - summary.high)
    summary.doubtful |= room < judge.slack
    if p == END:
        return False
    summary.packings = 1 if p == START else summary.packings + 1
    summary.high = max(summary.high, utility)
    if p == START:
        summary.first = summary.low = utility
    else:
        summary.low = min(summary.low, utility)
        if summary.error and abs(jump) <= 2 * summary.error:
            rough, jump = jump, _exact_jump(judge)
            summary.error += abs(rough - jump)  # by which later jumps miss their levels
        if jump:
            _log_jump(judge, p, q, jump)
    if judge.toggles:
        for item in range(len(judge.packed)):
            if judge.was_packed[item] != judge.packed[item]:
                _log(judge, TOGGLE, item, item).jump = 1 if judge.packed[item] else -1
    for item in range(len(judge.packed)):
        judge.was_packed[item] = judge.packed[item]
    return not summary.doubtful and judge.used[0] <= len(judge.events)


@inlined
def _log_jump(judge: FloatJudge, p: int, q: int, jump: float) -> None:
    event = _log(judge, JUMP, p, q)
    event.jump = jump
    event.position, event.error = locate(judge, p, q)
    for index, number in enumerate(_pair(judge, p, q)):
        event.pair[index] = math.nan if judge.noise else number
    judge.summary.doubtful |= event.error > WORST_POSITION * (1 + abs(event.position))


@inlined
def _exact_jump(judge: FloatJudge) -> float:
    """The change in utility, rounded once, so that only no change at all gives zero."""
    jump = lost = 0.0
    for item in range(len(judge.packed)):
        if judge.was_packed[item] != judge.packed[item]:
            value = judge.values[item]
            jump, rest = two_sum(jump, value if judge.packed[item] else -value)
            lost, rest = two_sum(lost, rest)
            judge.summary.doubtful |= rest != 0 or judge.noise != 0
    return jump + lost


def _attach(method: Any) -> None:
    """Makes a function a method of FloatJudge in compiled code."""

    @wraps(method)  # Numba matches the arguments against this signature
    def choose(judge: Any, *arguments: Any) -> Any:
        return method if judge.instance_class is FloatJudge else None

    options = LEAN | {"forceinline": method is not record}
    overload_method(types.NamedTuple, method.__name__, jit_options=options, strict=False)(choose)


for _method in (locate, compare, record):
    _attach(_method)
