"""The pieces of greedy knapsack, found without visiting every pair of items.

As ρ grows, smaller items overtake larger ones. A swap of neighbours changes the packed set exactly
when an unpacked item overtakes a larger packed one: it then fits, since the larger one did. So a
piece ends at the first such crossing, which Newton's method finds in a few linear passes. The items
ahead of it stay packed, and a few more passes fill the room behind it.

Float scores settle every comparison that is wider than their error, and predicates settle the rest.
These functions run as plain Python with exact predicates, and compiled by Numba with float ones.
Their hot loops choose by conditional expressions, which compile without branches.

Items are numbered by rising size, and by falling value within a size, so a tie goes to the lower
number. A moment is a pair (p, q): the crossing of item p with the larger item q, or (START, START)
or (END, END) for the ends of the domain.
"""

import math
from typing import Any, NamedTuple, Protocol

from theory.piecewise.domain import END, START

NEVER = -3  # like START and END, in place of an item
_SCORE_ERROR = 2.0**-48  # relative; several times that of a logarithm, a product and a difference
_LEAST_RUN = 2.0**-16  # log sizes that differ by less than this, relatively, locate no crossing
_MOST_PICKS = 32  # to pack more items than this, sorting is cheaper than a pass for each
_STRIDES = 3  # the search looks this many recent pieces ahead first
_HIDDEN = -math.inf  # added to a score, it takes the item out of a search


class Items(NamedTuple):
    """Columns as lists or arrays. Values and sizes are positive, and no item is oversize."""

    values: Any
    sizes: Any
    capacity: Any
    log_values: Any
    log_sizes: Any
    log_value_bound: float
    log_size_bound: float
    order: Any  # any permutation; the nearer to greedy's order at the start, the faster
    scores: Any  # scratch
    packed: Any  # scratch


class Predicates(Protocol):
    def locate(self, p: int, q: int) -> tuple[float, float]:
        """A float near the moment, and a bound on its error."""

    def compare(self, i: int, j: int, p: int, q: int) -> int:
        """The sign of moment (i, j) − moment (p, q), and −1 if i < j are of equal size."""

    def record(self, p: int, q: int, utility: Any, room: Any) -> bool:
        """Records the packing that starts at this moment. Returns whether to go on."""


class Swap(NamedTuple):
    """A moment at which the packing changes."""

    p: int
    q: int
    level: float  # packed items that then score more than this stay packed
    alone: bool  # no other pair that matters is near a swap, so p takes the place of q


def scan(items: Items, predicates: Predicates) -> None:
    """Records the packing at START, at each change of the packed set, and at END if it changes."""
    (before, _), (end, end_error) = predicates.locate(START, START), predicates.locate(END, END)
    swap, room, stride = Swap(START, START, math.inf, False), items.capacity, end - before
    while swap.p != NEVER:
        p, q = swap.p, swap.q
        rho, error = estimate(items, predicates, p, q)
        doubt, repacked = rescore(items, rho, error), False
        if swap.level < math.inf:
            repacked, room = repack(items, predicates, swap, doubt, room)
        if not repacked:
            reorder(items, predicates, p, q, doubt)
            room = pack(items)
        if not predicates.record(p, q, packed_value(items), room) or p == END:
            return
        before, stride = rho, (stride + rho - before) / 2
        soon = rho + _STRIDES * stride
        p, q = swapped_by(items, soon) if soon < end - end_error else (END, END)
        swap = next_swap(items, predicates, p, q)


def estimate(items: Items, predicates: Predicates, p: int, q: int) -> tuple[float, float]:
    """As `predicates.locate`, from the stored logarithms: quicker, with a larger error."""
    run = items.log_sizes[q] - items.log_sizes[p] if p >= 0 else 0.0
    if not run > _LEAST_RUN * (1 + items.log_size_bound):
        return predicates.locate(p, q)
    rho = (items.log_values[q] - items.log_values[p]) / run
    return rho, 2 * score_error(items, rho) / run


def score_error(items: Items, rho: float) -> float:
    return _SCORE_ERROR * (1 + items.log_value_bound + abs(rho) * (1 + items.log_size_bound))


def rescore(items: Items, rho: float, error: float) -> float:
    """Sets the log scores at ρ ± error. Returns the gap above which their order is certain."""
    scores, log_values, log_sizes = items.scores, items.log_values, items.log_sizes
    for i in range(len(scores)):
        scores[i] = log_values[i] - rho * log_sizes[i]
    return score_error(items, rho) + 2 * error * items.log_size_bound


def is_ahead(predicates: Predicates, item: int, other: int, p: int, q: int) -> bool:
    """Whether greedy takes one item before another at a moment, as the predicates decide."""
    i, j = min(item, other), max(item, other)
    return ((i == p and j == q) or predicates.compare(i, j, p, q) <= 0) == (item < other)


def reorder(items: Items, predicates: Predicates, p: int, q: int, doubt: float) -> None:
    """Insertion sort into greedy's order; it pays only for the pairs swapped since the last."""
    order, scores = items.order, items.scores
    for position in range(1, len(order)):
        item = order[position]
        while position > 0:
            other = order[position - 1]
            lead = scores[item] - scores[other]
            if lead < -doubt or not (lead > doubt or is_ahead(predicates, item, other, p, q)):
                break
            order[position] = other
            position -= 1
        order[position] = item


def pack(items: Items) -> Any:
    """Runs greedy in the current order, and returns the room left."""
    room = items.capacity
    for item in items.order:
        fits = items.sizes[item] <= room
        items.packed[item] = fits
        room -= items.sizes[item] * fits
    return room


def packed_value(items: Items) -> Any:
    values, packed, utility = items.values, items.packed, 0
    for item in range(len(values)):
        utility += values[item] * packed[item]
    return utility


def repack(
    items: Items, predicates: Predicates, swap: Swap, doubt: float, room: Any
) -> tuple[bool, Any]:
    """Updates the packing after a swap, without sorting. Returns success, and the room left."""
    scores, sizes, packed = items.scores, items.sizes, items.packed
    for item in range(len(scores)):
        leaves = packed[item] & (scores[item] <= swap.level)
        packed[item] ^= leaves
        room += sizes[item] * leaves
    if swap.alone:
        packed[swap.p], room = True, room - sizes[swap.p]
    for _ in range(_MOST_PICKS):
        best, top, second = best_fit(items, room)
        if best == NEVER:
            return True, room
        for item in range(0 if top - second > doubt else len(scores)):
            if sizes[item] > room:
                break
            close = not (top - scores[item] > doubt or packed[item] or item == best)
            if close and is_ahead(predicates, item, best, swap.p, swap.q):
                best = item
        packed[best], room = True, room - sizes[best]
    return False, room


def best_fit(items: Items, room: Any) -> tuple[int, float, float]:
    """The unpacked item that fits with the highest score, or NEVER, and the two highest scores."""
    scores, sizes, packed = items.scores, items.sizes, items.packed
    best, top, second = NEVER, _HIDDEN, _HIDDEN
    for item in range(len(scores)):
        if sizes[item] > room:
            break
        score = scores[item] + (_HIDDEN if packed[item] else 0.0)
        best = item if score > top else best
        lower = score if score < top else top
        second = lower if lower > second else second
        top = score if score > top else top
    return best, top, second


def swapped_by(items: Items, rho: float) -> tuple[int, int]:
    """A swap of an unpacked item with a packed one that is clearly before ρ, or else END."""
    doubt = rescore(items, rho, 0.0)
    lead, i, j, _ = largest_lead(items, doubt)
    return (i, j) if lead > doubt else (END, END)


def next_swap(items: Items, predicates: Predicates, p: int, q: int) -> Swap:
    """The first moment up to (p, q) at which an unpacked item reaches a larger packed one."""
    scores, packed = items.scores, items.packed
    while True:
        rho, error = estimate(items, predicates, p, q)
        doubt = rescore(items, rho, error)
        lead, i, j, threatened = largest_lead(items, doubt)
        if not lead > doubt:
            break
        p, q = i, j
    rival = level = _HIDDEN
    if doubt == math.inf:  # the scores tell nothing, and may have overflowed
        level = math.inf
    elif p == END and not threatened:
        return Swap(NEVER, NEVER, level, False)
    elif threatened == 1 and (i, j) == (p, q) and count_near(items, q, doubt) == 2:
        return Swap(p, q, scores[q], True)

    # No pair has clearly crossed by now. Ask about every pair that is too close to call.
    reached = p != END
    for j in range(len(scores)):
        if not packed[j]:
            rival = max(rival, scores[j])
        elif not scores[j] - rival > doubt:
            level = max(level, scores[j] + doubt)
            for i in range(j):
                if not scores[j] - scores[i] > doubt and not packed[i] and (i != p or j != q):
                    earliness = predicates.compare(i, j, p, q)
                    reached = reached or earliness <= 0
                    if earliness < 0:
                        p, q, level = i, j, math.inf  # these scores are of another moment
    return Swap(p, q, level, False) if reached else Swap(NEVER, NEVER, level, False)


def largest_lead(items: Items, doubt: float) -> tuple[float, int, int, int]:
    """The most by which an unpacked item outscores a larger packed one, and the two items.

    Last comes the number of threatened items, which are packed and not clearly ahead of all such
    rivals.
    """
    scores, packed = items.scores, items.packed
    lead = rival_score = _HIDDEN
    rival = smaller = larger = threatened = 0
    for item in range(len(scores)):
        margin = rival_score - scores[item] + (0.0 if packed[item] else _HIDDEN)
        threatened += margin >= -doubt
        smaller = rival if margin > lead else smaller
        larger = item if margin > lead else larger
        lead = margin if margin > lead else lead
        score = scores[item] + (_HIDDEN if packed[item] else 0.0)
        rival = item if score > rival_score else rival
        rival_score = score if score > rival_score else rival_score
    return lead, smaller, larger, threatened


def count_near(items: Items, item: int, doubt: float) -> int:
    """How many scores are too close to this item's to call, its own included."""
    scores, level = items.scores, 0
    for other in range(len(scores)):
        level += abs(scores[other] - scores[item]) <= doubt
    return level
