"""The expected gain of every jump in a known sequence, by halving the rounds.

A span of rounds needs the weights only between its own jumps. So it holds one cell for each of its
jumps, in the order of their edges, and a head cell before them. One pass gives each half its cells:
a half merges away the jumps of the other, and the later half is raised by those of the earlier.
A jump costs O(log rounds), as in `theory.tree`, but memory is read in order.

A span is calm if its rounds cannot move a weight out of the range of floats. Its weights are then
plain numbers, and halving it takes no exponential.
"""

import math
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from theory.dispersion import Floats, Jumps
from theory.fast.compiling import ROUNDING, THREADS, compiled, inlined
from theory.fast.twofold import two_sum

# A cell starts at jump number `jump`, of this `size`. It weighs mass · exp(slope · top), where top
# is its largest total utility so far. In a calm span it weighs `mass`, and `top` has the factor by
# which its jump raises the weights to its right.
_CELL = np.dtype([*((name, np.float64) for name in ("top", "mass", "size")), ("jump", np.int64)])
_BOTTOM = -1e300  # the top of the empty cell between two jumps at one edge
_CALM = 300  # the most that a calm span adds to an exponent
_JUMPS_A_TASK = 30_000


def expected_gains(
    jumps: Jumps, sizes: Floats, widths: Floats, slope: float, spread: float
) -> Floats:
    """For each jump, its size times the probability, in its round, of playing to its right.

    Every inner edge has a jump, and no round's utility varies by more than `spread`.
    """
    # Only rounds with jumps count, and round t has those from firsts[t] on. A span of 2^level
    # rounds from t has its head at cells[level % 2, firsts[t] + t].
    firsts = np.append(np.flatnonzero(np.diff(jumps.round_of, prepend=-1)), len(sizes))
    rounds, gains = len(firsts) - 1, np.empty(len(sizes))
    cells, level = np.empty((2, len(sizes) + rounds + 1), _CELL), rounds.bit_length()
    calm = next((short for short in range(level, 0, -1) if 2**short * slope * spread <= _CALM), 0)
    _lay_out(cells[level % 2], jumps.edge_of, sizes, widths)
    with ThreadPoolExecutor(THREADS) as pool:
        while level >= 0:
            lowest = level if len(sizes) << level > _JUMPS_A_TASK * rounds else 0
            descend = partial(_descend, gains, cells, firsts, slope, calm, level, lowest)
            list(pool.map(descend, range(0, rounds, 2**level)))
            level = lowest - 1
    return gains


def weight_rounding(jumps: int, slope: float, spread: float) -> float:
    """Bounds the relative error that `expected_gains` adds to a weight, beside that of its top."""
    return ROUNDING * (jumps * (6 + min(slope * spread, _CALM)) + 4096)


@compiled
def _lay_out(cells: Any, edge_of: Any, sizes: Any, widths: Any) -> None:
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
        cells[ends[edge]].jump, cells[ends[edge]].size = jump, sizes[jump]
        ends[edge] -= 1


@compiled
def _descend(
    gains: Any, cells: Any, firsts: Any, slope: float, calm: int, highest: int, lowest: int,
    start: int,
) -> None:  # fmt: skip
    """Takes the span from `start` through these levels, depth first so as to stay in the cache."""
    rounds = len(firsts) - 1
    for t in range(start, min(start + (1 << highest), rounds), 1 << lowest):
        aligned = lowest
        while aligned < highest and not t >> aligned & 1:
            aligned += 1
        for level in range(aligned, lowest - 1, -1):
            middle, stop = min(t + (1 << level) // 2, rounds), min(t + (1 << level), rounds)
            span = cells[level % 2, firsts[t] + t : firsts[stop] + t + 1]
            early = cells[1 - level % 2, firsts[t] + t :]
            late = cells[1 - level % 2, firsts[middle] + middle :]
            if level == calm:
                _make_calm(span, slope)
            if level > calm:
                _halve_steep(span, early, late, firsts[middle], slope)
            elif level:
                _halve_calm(span, early, late, firsts[middle])
            else:
                _play_round(span, gains)


@inlined
def _halve_steep(span: Any, early: Any, late: Any, first_late: int, slope: float) -> None:
    early[0] = late[0] = span[0]
    i = j = 0
    rise = lost = 0.0
    for cell in span[1:]:
        if cell.jump < first_late:
            i += 1
            early[i] = cell
            rise, rest = two_sum(rise, cell.size)
            lost += rest
            _merge(late[j], cell.top + (rise + lost), cell.mass, slope)
        else:
            j += 1
            late[j] = cell
            late[j].top += rise + lost
            _merge(early[i], cell.top, cell.mass, slope)


@inlined
def _merge(cell: Any, top: float, mass: float, slope: float) -> None:
    if mass:
        shrink, rises = math.exp(-slope * abs(top - cell.top)), top > cell.top
        cell.mass = cell.mass * max(shrink, 1.0 - rises) + mass * max(shrink, 0.0 + rises)
        cell.top = max(cell.top, top)


@inlined
def _make_calm(span: Any, slope: float) -> None:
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
        cell.top = math.exp(slope * cell.size)


@inlined
def _halve_calm(span: Any, early: Any, late: Any, first_late: int) -> None:
    """Products with 0 and 1 stand for branches, which no processor could predict."""
    early_mass = late_mass = early[0].mass = late[0].mass = span[0].mass
    i = j = 0
    factor = 1.0
    for cell in span[1:]:
        is_late = int(cell.jump >= first_late)
        is_early = 1 - is_late
        i, j = i + is_early, j + is_late
        own = late[j] if is_late else early[i]
        own.top, own.size, own.jump = cell.top, cell.size, cell.jump
        factor *= cell.top * is_early + is_late
        early[i].mass = early_mass = early_mass * is_late + cell.mass
        late[j].mass = late_mass = late_mass * is_early + cell.mass * factor


@inlined
def _play_round(span: Any, gains: Any) -> None:
    total = 0.0
    for cell in span[::-1]:
        cell.mass = total = total + cell.mass
    for cell in span[1:]:
        gains[cell.jump] = cell.size * (cell.mass / total)
