"""Exact draws: random bits are added until balls settle the outcome."""

from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import TypeVar

from flint import arb

from theory.errors import Undecided
from theory.numbers import Number, accurate_ball
from theory.numbers.balls import MAX_BITS, START_BITS, precision
from theory.numbers.rounding import dyadic_grid, magnitude

DRAW_BITS = 64

_T = TypeVar("_T")


def settled(settle: Callable[[int, int], _T | None], random: Random) -> _T:
    """Draws the bits of a uniform number until `settle(prefix, length)` is sure of its answer."""
    prefix = 0
    for length in range(DRAW_BITS, MAX_BITS, DRAW_BITS):
        prefix = prefix << DRAW_BITS | random.getrandbits(DRAW_BITS)
        if (answer := settle(prefix, length)) is not None:
            return answer
    raise Undecided(f"{MAX_BITS} random bits did not settle a draw")


def index_drawn(sums: list[arb], low: arb, high: arb) -> int | None:
    """The index to which these running sums surely map every share in [low, high)."""
    low, high, last = low * sums[-1], high * sums[-1], len(sums) - 1
    index = bisect_left(sums, True, 0, last, key=lambda so_far: high <= so_far)
    sure = (index == 0 or sums[index - 1] <= low) and (index == last or high <= sums[index])
    return index if sure else None


def working_bits(length: int) -> int:
    """A precision at which this many random bits are exact."""
    return START_BITS << (length // START_BITS).bit_length()


def tilted_point(lo: Number, hi: Number, tilt: Number, random: Random) -> Fraction:
    """One of over 2^64 evenly spaced rationals in [lo, hi), with probability ∝ exp(tilt · ρ).

    There are as many in every length 1/|tilt|, however steep that is.
    """
    multiples, step = dyadic_grid(lo, hi, DRAW_BITS + max(0, magnitude(tilt * (hi - lo))))
    points, decay = multiples.stop - multiples.start, abs(tilt) * step

    def steps_from_the_top(prefix: int, length: int) -> int | None:
        with precision(bits := working_bits(length)):
            fall = -accurate_ball(decay, bits // 2)
            uniform = (arb(prefix) + arb(0.5, 0.5)) / 2**length
            steps = ((uniform * (fall * points).expm1()).log1p() / fall).floor().unique_fmpz()
        return None if steps is None else int(steps)

    steps = settled(steps_from_the_top, random)
    return (multiples.stop - 1 - steps if tilt > 0 else multiples.start + steps) * step


def uniform_point(lo: Number, hi: Number, random: Random) -> Fraction:
    """One of over 2^64 evenly spaced rationals in [lo, hi), however narrow that is."""
    multiples, step = dyadic_grid(lo, hi, DRAW_BITS)
    return random.randrange(multiples.start, multiples.stop) * step
