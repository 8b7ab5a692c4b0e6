"""Strategies for exact numbers."""

import math
from fractions import Fraction
from typing import Any, TypeAlias

from hypothesis import strategies as st

from checks.strategies.sets import Described, Interval
from theory.errors import InvalidInput

End: TypeAlias = Fraction | float | str | None

_DENOMINATORS = (*range(1, 13), 16, 20, 32, 60, 64, 100, 128, 360, 1000, 1024, 10**4, 2**16, 10**6)
_STEPS, _NUDGES = 240, 128
TICKS = 2 * _NUDGES**3  # in one step


def rationals(
    min_value: End = None,
    max_value: End = None,
    *,
    exclude_min: bool = False,
    exclude_max: bool = False,
    max_denominator: int | None = None,
) -> st.SearchStrategy[Fraction]:
    """The fractions between two ends, which may be written like 0.1 or "1/3". None is no end.

    Small denominators are common, so ties and both ends are reached, and examples shrink to simple
    fractions near zero. Drawn denominators go up to a million, and further in a narrow range.
    Without an end, half of the values are below 10 in size and the largest are near 10¹⁶.
    """
    low, high = _end(min_value, -math.inf), _end(max_value, math.inf)
    if max_denominator is not None and max_denominator < 1:
        raise InvalidInput(f"max_denominator must be at least 1, not {max_denominator}")
    if low is not None and high is not None:
        if low == high and not (exclude_min or exclude_max):
            return st.just(low)
        if low >= high:
            raise InvalidInput(f"no rationals lie between {min_value} and {max_value}")
    values = Interval(Fraction, low, high, exclude_min, exclude_max, max_denominator)
    grids = _grids(values)
    if not grids:
        raise InvalidInput(f"no denominator up to {max_denominator} fits between {low} and {high}")
    bounded = low is not None and high is not None
    if bounded and sum(last - first + 1 for _, first, last in grids) <= 256:  # few: list them
        every = {Fraction(n, d) for d, first, last in grids for n in range(first, last + 1)}
        return st.sampled_from(sorted(every, key=lambda x: (x.denominator, abs(x), x < 0)))
    return Rationals(values, grids)


class Rationals(Described[Fraction]):
    """Draws three integers: a grid of fractions, and a position in steps and a nudge.

    Hypothesis spreads only small integers evenly, hence the steps. The nudge is cubed, in ticks,
    to reach near-ties. A search can climb both, and both survive a change of grid.
    """

    LABEL = 0x7A71_0A15  # of the span that holds the three

    def __init__(self, values: Interval, grids: list[tuple[int, Any, Any]]) -> None:
        super().__init__()
        self.values: Interval = values
        self._grids = grids + grids[-2:] * (len(grids) // 4)
        low = -math.inf if values.low is None else values.low
        high = math.inf if values.high is None else values.high
        anchor = Fraction(min(max(0, low), high))
        if values.low is None or values.high is None:
            ends = [abs(end - anchor) for end in (values.low, values.high) if end is not None]
            step = max(ends, default=0) / Fraction(_STEPS // 4) or Fraction(1)
        else:
            step = (high - low) / _STEPS
        self._steps = (
            -_STEPS if values.low is None else math.floor((low - anchor) / step),
            _STEPS if values.high is None else math.ceil((high - anchor) / step),
        )
        self._scale = math.lcm(anchor.denominator, (step / TICKS).denominator)
        self._origin, self._tick = int(anchor * self._scale), int(step / TICKS * self._scale)
        self._unit = max(abs(self._origin), self._scale)

    def calc_label(self) -> int:
        return self.LABEL

    def do_draw(self, data: Any) -> Fraction:
        denominator, first, last = self._grids[data.draw_integer(0, len(self._grids) - 1)]
        ticks = data.draw_integer(*self._steps) * TICKS + data.draw_integer(-_NUDGES, _NUDGES) ** 3
        if (self.values.low if ticks < 0 else self.values.high) is None:
            share = ticks / (_STEPS * TICKS)
            offset = int(Fraction(16 * share * abs(share) * 10 ** (15 * share**6)) * self._unit)
        else:
            offset = ticks * self._tick
        nearest = (2 * (self._origin + offset) * denominator + self._scale) // (2 * self._scale)
        return Fraction(min(max(nearest, first), last), denominator)


def _end(value: End, infinity: float) -> Fraction | None:
    if value is None or value == infinity:
        return None
    try:
        return Fraction(str(value))
    except (ValueError, ZeroDivisionError):
        raise InvalidInput(f"an end of a range is a rational or None, not {value!r}") from None


def _grids(values: Interval) -> list[tuple[int, Any, Any]]:
    """Each denominator to draw, with its first and last numerator, which may be infinite."""
    low, high = values.low, values.high
    fineness = 1000 if low is None or high is None else math.ceil(1 / (high - low))
    finest = values.max_denominator or _DENOMINATORS[-1] * fineness
    ends = (end.denominator for end in (low, high) if end is not None)
    candidates = {*_DENOMINATORS, *ends, finest, *(range(1, finest) if finest <= 64 else ())}
    grids = []
    for d in sorted(d for d in candidates if d <= finest or values.max_denominator is None):
        first, last = -math.inf, math.inf
        if low is not None:
            first = math.floor(low * d) + 1 if values.exclude_min else math.ceil(low * d)
        if high is not None:
            last = math.ceil(high * d) - 1 if values.exclude_max else math.floor(high * d)
        if first <= last:
            grids.append((d, first, last))
    return grids
