"""A short decimal ρ in the best cell, and the total that it earns under plain runs."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice
from math import floor, isclose
from typing import NamedTuple

from checks.display.printing import digits_to_separate, spelled
from theory.errors import InvalidInput
from theory.numbers import Number, exact, simplify, total
from theory.numbers.rounding import between
from theory.piecewise import Cell, Interval
from theory.piecewise.domain import as_point
from theory.sequences import Rounds
from theory.sequences.hindsight import Hindsight

_ATTEMPTS = 12


class Choice(NamedTuple):
    point: tuple[Number, ...]
    total: Number | float
    attained: bool  # whether that is as much as the best piece comes to


def choose(outcome: Hindsight, rounds: Rounds) -> Choice:
    """Pieces ignore single points, where scores may tie. So a family that does not say where its
    ties matter is run at the choice, which must be no tie: floats might break that either way.
    """
    box, best = outcome.jumps.box, outcome.best_total
    start = tuple(lo for lo, _ in box)
    # Bids equal to the lowest reserve win there and nowhere else, so it can beat every piece.
    if rounds.family.priced and outcome.end_totals[0] > best and all(map(_is_decimal, start)):
        return Choice(start, outcome.end_totals[0], True)
    peak = (outcome.convex or Cell(outcome.cell, exact(0), outcome.slopes)).peak
    sides = zip(outcome.cell, outcome.slopes, box, strict=True)
    for point in islice(
        zip(*(_candidates(*side, rounds) for side in sides), strict=True), _ATTEMPTS
    ):
        terms = zip(outcome.slopes, point, peak, strict=True)
        short = total(*(slope * (top - x) for slope, x, top in terms if slope))
        promised = Choice(point, exact(best) - short if short else best, not short)
        if knows_ties(rounds):
            return promised
        clear = any(outcome.slopes) or not _is_tie(rounds, point)
        if clear and _agree(rounds.total_at(as_point(point)), promised.total):
            return promised
    earned = rounds.total_at(as_point(point))
    if earned is None:
        raise InvalidInput(f"the algorithm fails at ρ = {', '.join(spelled(x, 0) for x in point)}")
    return Choice(point, earned, earned >= best)


def knows_ties(rounds: Rounds) -> bool:
    """Whether plain runs agree with the pieces everywhere but at the ends that the family names."""
    return len(rounds.family.tied_ends(rounds.domain)) < 2


def brackets(
    outcome: Hindsight, rounds: Rounds, side: Interval, domain: Interval
) -> tuple[str, str]:
    """Square at an end of an interval only if plain runs there earn what the interval does."""
    priced, known = rounds.family.priced, knows_ties(rounds)
    closed = [known and not priced, known and priced]
    for end in (0, 1):
        if side[end] == domain[end] and end in rounds.family.tied_ends(rounds.domain):
            level = side == outcome.best and not (outcome.further or any(outcome.slopes))
            same = level and _agree(outcome.end_totals[end], outcome.best_total)
            closed[end] = same and end not in outcome.failed_ends
        elif side[end] == domain[end]:
            closed[end] = True
    return "(["[closed[0]], ")]"[closed[1]]


def _agree(one: Number | float | None, other: Number | float) -> bool:
    if one is not None and isinstance(other, float):  # a sum of floats
        return isclose(float(one), other, rel_tol=1e-12)
    return one == other


def _is_tie(rounds: Rounds, point: tuple[Number, ...]) -> bool:
    if len(point) > 1:
        return False
    cells = (rounds.family.cell(each, point[0], rounds.domain) for each in rounds.instances)
    return any(cell and cell.lo == point[0] for cell in cells)


def _candidates(
    side: Interval, slope: Number, domain: Interval, rounds: Rounds
) -> Iterator[Number]:
    """Ever longer decimals in one side of the best cell, at its peak or near it if it slopes."""
    lo, hi = side
    if slope:
        peak = simplify(hi if slope > 0 else lo)
        belongs = peak in domain or (rounds.family.priced and slope > 0)
        if _is_decimal(peak) and (belongs or not knows_ties(rounds)):
            yield peak
        step = (hi - lo) / 10**6  # the peak itself may belong to the next piece
        lo, hi = (hi - step, hi) if slope > 0 else (lo, lo + step)
    middle, reach = between((3 * lo + hi) / 4, (lo + 3 * hi) / 4), (hi - lo) / 4
    found = None
    for places in count(max(0, digits_to_separate(lo, hi, -2))):
        unit = Fraction(1, 10**places)
        nearest = (
            floor(middle / unit + Fraction(1, 2)) * unit if found is None else found + 3 * unit
        )
        if (lo + reach <= nearest <= hi - reach) if found is None else nearest < hi:
            yield (found := nearest)


def _is_decimal(x: Number) -> bool:
    return isinstance(x, Fraction) and "/" not in spelled(x, 0)
