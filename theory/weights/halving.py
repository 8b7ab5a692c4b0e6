"""The expected gain of every jump in a known sequence, by halving the rounds.

A span of rounds needs the weights only between its own jumps. So it holds one cell for each of its
jumps, in the order of their edges, and a head cell before them. One pass gives each half its cells:
a half merges away the jumps of the other, and the later half is raised by those of the earlier.
A jump costs O(log rounds), as in `theory.weights.tree`, but memory is read in order.

A span is calm if its rounds cannot move a weight out of the range of floats. Its weights are then
plain numbers, and halving it takes no exponential.
"""

import math
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from theory.fast.compiling import ROUNDING, THREADS, compiled, inlined
from theory.fast.double_double import two_sum
from theory.piecewise.jumps import Floats, Jumps

# A cell starts at jump number `jump`. It weighs mass · exp(slope · top), where top is its largest
# total utility so far. In a calm span it weighs `mass`, and `top` has the factor by which its jump
# raises the weights to its right.
_CELL = np.dtype([("top", np.float64), ("mass", np.float64), ("jump", np.int32)])
_BOTTOM = -1e300  # the top of the empty cell between two jumps at one edge
_CALM = 600  # the most that a calm span adds to an exponent; floats reach 709
_JUMPS_A_TASK = 30_000


def expected_gains(
    jumps: Jumps, sizes: Floats, widths: Floats, slope: float, spread: float
) -> Floats:
    """For each jump, its size times the probability, in its round, of playing to its right.

    Every inner edge has a jump, and no round's utility varies by more than `spread`.
    """
    # Only rounds with jumps count. Round t has those from firsts[t] on, and a span that starts
    # with it has its head at cells[firsts[t] + t]. A span of level l has 2^l rounds.
    firsts = np.append(np.flatnonzero(np.diff(jumps.round_of, prepend=np.int32(-1))), len(sizes))
    rounds, gains = len(firsts) - 1, np.empty(len(sizes))
    cells, level = np.empty(len(sizes) + rounds + 1, _CELL), rounds.bit_length()
    calm = next((short for short in range(level, 0, -1) if 2**short * slope * spread <= _CALM), 0)
    _lay_out(cells, jumps.edge_of, widths)
    with ThreadPoolExecutor(THREADS) as pool:
        while level >= 0:
            lowest = level if len(sizes) << level > _JUMPS_A_TASK * rounds else 0
            descend = partial(_descend, gains, cells, firsts, sizes, slope, calm, level, lowest)
            list(pool.map(descend, range(0, rounds, 2**level)))
            level = lowest - 1
    return gains


def weight_rounding(jumps: int, slope: float, spread: float) -> float:
    """Bounds the relative error that `expected_gains` adds to a weight, beside that of its top.

    On the way to one round, each other jump is merged away once and multiplies once, by a factor
    whose exponent is rounded. The remaining exponents add up to a few times the range of floats.
    """
    return ROUNDING * (jumps * (6 + min(slope * spread, _CALM)) + 4096)


@compiled
def _lay_out(cells: Any, edge_of: Any, widths: Any) -> None:
    """The cells of the whole sequence, by a counting sort. An edge's last jump has its piece."""
    ends = np.zeros(len(widths), np.int32)
    for edge in edge_of:
        ends[edge] += 1
    place = 0
    for piece in range(len(widths)):
        for empty in range(place + 1, place + ends[piece]):
            cells[empty].top, cells[empty].mass = _BOTTOM, 0.0
        place = ends[piece] = place + ends[piece]
        cells[place].top, cells[place].mass = 0.0, widths[piece]
    for jump, edge in enumerate(edge_of):
        cells[ends[edge]].jump = jump
        ends[edge] -= 1


@compiled
def _descend(
    gains: Any, cells: Any, firsts: Any, sizes: Any, slope: float,
    calm: int, highest: int, lowest: int, start: int,
) -> None:  # fmt: skip
    """Takes the span from `start` through these levels, depth first so as to stay in the cache."""
    end = min(start + (1 << highest), len(firsts) - 1)
    late = np.empty(firsts[end] - firsts[start] + 1, _CELL)
    for t in range(start, end, 1 << lowest):
        aligned = lowest
        while aligned < highest and not t >> aligned & 1:
            aligned += 1
        for level in range(aligned, lowest - 1, -1):
            middle, stop = t + (1 << level) // 2, min(t + (1 << level), end)
            span = cells[firsts[t] + t : firsts[stop] + t + 1]
            if level == calm:
                _make_calm(span, sizes, slope)
            if not level:
                _play_round(span, sizes, gains)
            elif middle < stop:
                if level > calm:
                    _halve_steep(span, late, firsts[middle], sizes, slope)
                else:
                    _halve_calm(span, late, firsts[middle])
                later_span = cells[firsts[middle] + middle : firsts[stop] + middle + 1]
                for at, cell in enumerate(later_span):
                    _write(cell, late[at].top, late[at].mass, late[at].jump)


@inlined
def _halve_steep(span: Any, late: Any, first_late: int, sizes: Any, slope: float) -> None:
    """Leaves the cells of the earlier half at the start of the span."""
    late[0].top, late[0].mass = span[0].top, span[0].mass
    i = j = 0
    rise = lost = 0.0
    for cell in span[1:]:
        top, mass, jump = cell.top, cell.mass, cell.jump
        if jump < first_late:
            i += 1
            _write(span[i], top, mass, jump)
            rise, rest = two_sum(rise, sizes[jump])
            lost += rest
            _merge(late[j], top + (rise + lost), mass, slope)
        else:
            j += 1
            _write(late[j], top + (rise + lost), mass, jump)
            _merge(span[i], top, mass, slope)


@inlined
def _write(cell: Any, top: float, mass: float, jump: int) -> None:
    """Numba would copy a whole record partly byte by byte."""
    cell.top, cell.mass, cell.jump = top, mass, jump


@inlined
def _merge(cell: Any, top: float, mass: float, slope: float) -> None:
    if mass:
        shrink, rises = math.exp(-slope * abs(top - cell.top)), top > cell.top
        cell.mass = cell.mass * shrink + mass if rises else cell.mass + mass * shrink
        cell.top = max(cell.top, top)


@inlined
def _make_calm(span: Any, sizes: Any, slope: float) -> None:
    """The heaviest cell gets the weight 1, so what underflows stays negligible through the span."""
    top = peak = _BOTTOM
    for cell in span:
        top = max(top, cell.top)
    for cell in span:
        cell.mass = math.log(cell.mass) + slope * (cell.top - top) if cell.mass else -math.inf
        peak = max(peak, cell.mass)
    for cell in span:
        cell.mass = math.exp(cell.mass - peak)
    for cell in span[1:]:
        cell.top = math.exp(slope * sizes[cell.jump])


@inlined
def _halve_calm(span: Any, late: Any, first_late: int) -> None:
    """As `_halve_steep`. Products with 0 and 1 stand for branches that nothing could predict."""
    early_mass = late_mass = late[0].mass = span[0].mass
    i = j = np.uint64(0)  # an unsigned index needs no check for counting from the end
    factor = 1.0
    for cell in span[1:]:
        top, mass, jump = cell.top, cell.mass, cell.jump
        is_late, is_early = np.uint64(jump >= first_late), np.uint64(jump < first_late)
        i, j = i + is_early, j + is_late
        own = late[j] if is_late else span[i]
        own.top, own.jump = top, jump
        lately = float(np.int64(is_late))
        factor *= top * (1 - lately) + lately
        span[i].mass = early_mass = early_mass * lately + mass
        late[j].mass = late_mass = late_mass * (1 - lately) + mass * factor


@inlined
def _play_round(span: Any, sizes: Any, gains: Any) -> None:
    total = 0.0
    for cell in span[::-1]:
        cell.mass = total = total + cell.mass
    for cell in span[1:]:
        gains[cell.jump] = sizes[cell.jump] * (cell.mass / total)
