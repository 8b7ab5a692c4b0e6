"""One row of a sweep, as its table and its picture show it."""

from typing import NamedTuple


class Row(NamedTuple):
    """Means over the repeats. Regret is in units of the largest utility of each sequence."""

    n: int
    T: int
    eps: float
    mean_count: float  # of the most rounds that jump in one ball
    bound: float | None  # the user's, on that
    regret: float  # expected, at the default rate
    regret_bound: float  # Theorem 1's, with the best ball
