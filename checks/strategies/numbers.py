"""Strategies for exact numbers."""

import math
from fractions import Fraction

from hypothesis import strategies as st

from theory.errors import InvalidInput

_DENOMINATORS = (*range(1, 13), 16, 20, 32, 60, 64, 100, 128, 360, 1000, 1024, 10**4, 2**16, 10**6)
STEPS, NUDGES = 240, 128


def rationals(
    min_value: Fraction | float | str,
    max_value: Fraction | float | str,
    *,
    exclude_min: bool = False,
    exclude_max: bool = False,
    max_denominator: int | None = None,
) -> st.SearchStrategy[Fraction]:
    """Fractions between two ends, which may be written like 0.1 or "1/3".

    Small denominators are common, so ties and both ends are reached, and examples shrink to simple
    fractions near zero. Denominators go up to a million by default, and further in a narrow range.
    """
    low, high = Fraction(str(min_value)), Fraction(str(max_value))
    if low == high and not (exclude_min or exclude_max):
        return st.just(low)
    if low >= high:
        raise InvalidInput(f"no rationals lie between {min_value} and {max_value}")
    finest = max_denominator or _DENOMINATORS[-1] * math.ceil(1 / (high - low))
    candidates = {*_DENOMINATORS, low.denominator, high.denominator, finest}
    if finest <= 64:
        candidates.update(range(1, finest))
    grids = []  # each is a denominator, with its first and last numerator
    for d in sorted(d for d in candidates if d <= finest or max_denominator is None):
        first = math.floor(low * d) + 1 if exclude_min else math.ceil(low * d)
        last = math.ceil(high * d) - 1 if exclude_max else math.floor(high * d)
        if first <= last:
            grids.append((d, first, last))
    if not grids:
        raise InvalidInput(f"no denominator up to {finest} fits between {low} and {high}")
    if sum(last - first + 1 for _, first, last in grids) <= 256:  # few enough to exhaust
        every = {Fraction(n, d) for d, first, last in grids for n in range(first, last + 1)}
        return st.sampled_from(sorted(every, key=lambda x: (x.denominator, abs(x), x < 0)))

    anchor, step = min(max(Fraction(0), low), high), (high - low) / STEPS
    unit = step / (2 * NUDGES**3)
    scale = math.lcm(anchor.denominator, unit.denominator)
    origin, stride, tick = (int(x * scale) for x in (anchor, step, unit))

    def nearest(drawn: tuple[tuple[int, int, int], int, int]) -> Fraction:
        (d, first, last), steps, nudge = drawn
        position = origin + steps * stride + nudge**3 * tick
        return Fraction(min(max((2 * position * d + scale) // (2 * scale), first), last), d)

    # Hypothesis spreads only small integers evenly, so the position is a number of steps and a
    # nudge, cubed to reach near-ties. `target` can climb both, and both survive a change of grid.
    steps = st.integers(math.floor((low - anchor) / step), math.ceil((high - anchor) / step))
    weighted = grids + grids[-2:] * (len(grids) // 4)
    return st.tuples(st.sampled_from(weighted), steps, st.integers(-NUDGES, NUDGES)).map(nearest)
