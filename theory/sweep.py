"""The pieces of greedy knapsack, found without visiting every pair of items.

As ρ grows, smaller items overtake larger ones. A swap of neighbours changes the packed set exactly
when an unpacked item overtakes a larger packed one: it then fits, since the larger one did. So a
piece ends at the first such crossing, which Newton's method finds in a few linear passes.

Float scores settle every comparison that is wider than their error, and a judge settles the rest.
These functions run as plain Python with an exact judge, and compiled by Numba with a float judge.

Items are numbered by rising size, and by falling value within a size, so a tie goes to the lower
number. A moment is a pair (p, q): the crossing of item p with the larger item q, or (START, START)
or (END, END) for the ends of the domain.
"""

from typing import Any, NamedTuple, Protocol

START, END, NEVER = -1, -2, -3
_SCORE_ERROR = 2.0**-48  # relative; several times that of a logarithm, a product and a difference
_MINUS_INFINITY = float("-inf")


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


class Judge(Protocol):
    def locate(self, p: int, q: int) -> tuple[float, float]:
        """A float near the moment, and a bound on its error."""

    def compare(self, i: int, j: int, p: int, q: int) -> int:
        """The sign of moment (i, j) − moment (p, q), and −1 if i < j are of equal size."""

    def record(self, p: int, q: int, utility: Any, room: Any) -> bool:
        """Takes the packing from this moment on, and says whether to continue."""


def sweep(items: Items, judge: Judge) -> None:
    """Records the packing at START, at each change of the packed set, and at END if it changes."""
    p = q = START
    while p != NEVER:
        reorder(items, judge, p, q)
        utility, room = pack(items)
        if not judge.record(p, q, utility, room) or p == END:
            return
        p, q = next_swap(items, judge)


def rescore(items: Items, judge: Judge, p: int, q: int) -> float:
    """Sets the log scores at a moment. A difference above the result has the right sign."""
    rho, error = judge.locate(p, q)
    scores, log_values, log_sizes = items.scores, items.log_values, items.log_sizes
    for i in range(len(scores)):
        scores[i] = log_values[i] - rho * log_sizes[i]
    rounding = _SCORE_ERROR * (1 + items.log_value_bound + abs(rho) * (1 + items.log_size_bound))
    return rounding + 2 * error * items.log_size_bound


def reorder(items: Items, judge: Judge, p: int, q: int) -> None:
    """Insertion sort into greedy's order at a moment; it pays only for the pairs that swapped."""
    doubt = rescore(items, judge, p, q)
    order, scores = items.order, items.scores
    for position in range(1, len(order)):
        item = order[position]
        while position > 0:
            other = order[position - 1]
            lead = scores[item] - scores[other]
            if lead < -doubt:
                break
            if not lead > doubt:
                i, j = min(item, other), max(item, other)
                smaller_leads = (i == p and j == q) or judge.compare(i, j, p, q) <= 0
                if smaller_leads != (item < other):
                    break
            order[position] = other
            position -= 1
        order[position] = item


def pack(items: Items) -> tuple[Any, Any]:
    """Runs greedy in the current order, and returns its utility and the room left."""
    utility, room = 0, items.capacity
    for item in items.order:
        fits = items.sizes[item] <= room
        items.packed[item] = fits
        room -= items.sizes[item] * fits
        utility += items.values[item] * fits
    return utility, room


def next_swap(items: Items, judge: Judge) -> tuple[int, int]:
    """The first moment up to END at which an unpacked item reaches a larger packed one."""
    scores, packed = items.scores, items.packed
    p = q = END
    while True:
        doubt = rescore(items, judge, p, q)
        lead, i, j, threatened = largest_lead(items, doubt)
        if not lead > doubt:
            break
        p, q = i, j
    if p == END and not threatened:
        return NEVER, NEVER
    if threatened == 1 and (i, j) == (p, q) and level_with(items, q, doubt) == 2:
        return p, q  # no other pair is near

    # No pair has clearly crossed by now. Ask about every pair that is too close to call.
    reached = p != END
    rival = _MINUS_INFINITY
    for j in range(len(scores)):
        if not packed[j]:
            rival = max(rival, scores[j])
        elif not scores[j] - rival > doubt:
            for i in range(j):
                if not scores[j] - scores[i] > doubt and not packed[i] and (i != p or j != q):
                    earliness = judge.compare(i, j, p, q)
                    reached = reached or earliness <= 0
                    if earliness < 0:
                        p, q = i, j
    return (p, q) if reached else (NEVER, NEVER)


def largest_lead(items: Items, doubt: float) -> tuple[float, int, int, int]:
    """The most by which an unpacked item outscores a larger packed one, and the two items.

    Only threatened items count, which are not clearly ahead of all such rivals. Last comes their
    number.
    """
    scores, packed = items.scores, items.packed
    lead = rival_score = _MINUS_INFINITY
    rival = smaller = larger = threatened = 0
    for item in range(len(scores)):
        margin = rival_score - scores[item]
        if packed[item]:
            if margin >= -doubt:
                threatened += 1
                if margin > lead:
                    lead, smaller, larger = margin, rival, item
        elif margin < 0:
            rival_score, rival = scores[item], item
    return lead, smaller, larger, threatened


def level_with(items: Items, item: int, doubt: float) -> int:
    """How many scores are too close to this item's to call, its own included."""
    scores, level = items.scores, 0
    for other in range(len(scores)):
        level += abs(scores[other] - scores[item]) <= doubt
    return level
