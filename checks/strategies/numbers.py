"""Strategies for exact numbers."""

import math
from fractions import Fraction

from hypothesis import strategies as st

from theory.errors import InvalidInput

_DENOMINATORS = (*range(1, 13), 16, 20, 32, 60, 64, 100, 128, 360, 1000, 1024, 10**4, 2**16, 10**6)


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

    def nearest(drawn: tuple[tuple[int, int, int], int]) -> Fraction:
        (d, first, last), position = drawn
        return Fraction(min(max((2 * position * d + finest) // (2 * finest), first), last), d)

    # The position is one integer, which `target` can climb, and it survives a change of grid.
    positions = st.integers(math.floor(low * finest), math.ceil(high * finest))
    return st.tuples(st.sampled_from(grids), positions).map(nearest)
