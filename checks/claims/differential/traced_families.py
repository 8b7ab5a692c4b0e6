"""The algorithms that papers tune, traced, against plain runs of them without rounding."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checks import Outcome, all_of, claim, equal, holds
from checks.claims.differential.exact import PLACE
from theory.numbers import Number
from theory.numbers.rounding import generic_between
from theory.piecewise.polyhedral import Polyhedral
from theory.symbolic import Executor
from theory.tracing import trace

_NEAR = Fraction(1, 1000)
_MOST_RUNS = 1000  # far more than these instances need


def greedy(x: Any, rho: Any) -> Any:
    room, worth = 2 * len(x["a"]), 0
    for value, size in sorted(zip(x["a"], x["b"], strict=True), key=lambda i: rho * i[1] - i[0]):
        if size <= room:
            room, worth = room - size, worth + value
    return worth


def stopping_greedy(x: Any, rho: Any) -> Any:
    values, sizes, room, last = np.array(x["a"]), np.array(x["b"]), 2 * len(x["a"]), -1
    for item in np.argsort(-values / sizes**rho, kind="stable"):
        if sizes[item] > room:
            break
        room, last = room - sizes[item], item
    return room + last


def linkage(x: Any, rho: Any) -> Any:
    """Between single and complete linkage. The utility is a code for the order of the merges.

    It finds a pair in either of the two usual ways.
    """
    low, high, code = x["distances"].copy(), x["distances"].copy(), 0
    while (n := len(low)) > 2:
        if len(x["a"]) % 3:
            pairs = np.triu_indices(n, 1)
            best = np.argmin((1 - rho) * low[pairs] + rho * high[pairs])
            a, b = int(pairs[0][best]), int(pairs[1][best])
        else:
            scores = (1 - rho) * low + rho * high
            np.fill_diagonal(scores, math.inf)
            a, b = divmod(int(np.argmin(scores)), n)
        low[a] = low[:, a] = np.minimum(low[a], low[b])
        high[a] = high[:, a] = np.maximum(high[a], high[b])
        low, high = (np.delete(np.delete(each, b, 0), b, 1) for each in (low, high))
        code = code * n * n + a * n + b
    return code


def power_linkage(x: Any, rho: Any) -> Any:
    def score(pair: Any) -> Any:
        between = x["distances"][np.ix_(*pair)]
        return between.min() ** rho + between.max() ** rho

    clusters, code = [[i] for i in range(len(x["distances"]))], 0
    while len(clusters) > 2:
        first, second = min(combinations(clusters, 2), key=score)
        clusters.remove(second)
        first += second
        code = 100 * code + 10 * first[0] + second[0]
    return code


def seeding(x: Any, rho: Any) -> Any:
    """The point that d^ρ sampling takes, for a fixed uniform number."""
    weights = np.array(x["a"]) ** rho
    return np.searchsorted(np.cumsum(weights / weights.sum()), x["b"][0] / (1 + max(x["b"])))


def alignment(x: Any, rho: Any) -> Any:
    """The number of gaps in the best alignment, plus its score."""
    mismatch, gap, other = (*rho, rho[-1])[:3] if isinstance(rho, tuple) else (1, rho, rho)
    s, t = x["a"], x["b"]
    table = [[-gap * i - other * j for j in range(len(t) + 1)] for i in range(len(s) + 1)]
    for i, j in np.ndindex(len(s), len(t)):
        pair = table[i][j] + (1 if (s[i] - t[j]) % 2 == 0 else -mismatch)
        table[i + 1][j + 1] = max(pair, table[i][j + 1] - gap, table[i + 1][j] - other)
    i, j, gaps = len(s), len(t), 0
    while i and j:
        up = table[i][j] == table[i - 1][j] - gap
        left = not up and table[i][j] == table[i][j - 1] - other
        i, j, gaps = i - (not left), j - (not up), gaps + (up or left)
    return gaps + table[-1][-1]


def two_exponents(x: Any, rho: Any) -> Any:
    items = list(zip(x["a"], x["b"], strict=True))
    ranked = sorted(range(len(items)), key=lambda i: items[i][0] ** rho[0] / items[i][1] ** rho[1])
    return ranked[0] + 10 * ranked[-1]


def two_prices(x: Any, rho: Any) -> Any:
    """Each buyer takes the item that leaves her more, if either leaves her anything."""
    offers = (
        [(0, 0), (a / 4 - rho[0], rho[0]), (b / 4 - rho[1], rho[1])]
        for a, b in zip(x["a"][:4], x["b"], strict=False)
    )
    return sum(max(each)[1] for each in offers)


def majority(x: Any, rho: Any) -> Any:
    """A vote of linear classifiers, whose regions are not convex."""
    pairs = zip(x["a"], x["b"], strict=True)
    return int(2 * sum((a - 4) * (rho[0] - 1) + 4 * rho[1] > b for a, b in pairs) > len(x["a"]))


def instance(seed: int, n: int, levels: int) -> dict[str, Any]:
    """Numbers in (0, 8]. With few levels there are many ties."""
    rng = np.random.default_rng(seed)
    a, b, *rows = rng.integers(1, levels + 1, (n + 2, n)).astype(object) * Fraction(8, levels)
    upper = np.triu(rows, 1)[:7, :7]
    return {"a": list(a), "b": list(b), "distances": upper + upper.T}


def _given(families: list[Any], sizes: st.SearchStrategy[int]) -> dict[str, Any]:
    return {
        "family": st.sampled_from(families),
        "seed": st.integers(0, 2**32 - 1),
        "n": sizes,
        "levels": st.sampled_from([1000, 4, 100, 8]),
    }


@claim(
    "differential.traced-families",
    _given(
        [greedy, stopping_greedy, linkage, linkage, power_linkage, seeding, alignment],
        st.integers(4, 11),
    ),
    cases=(60, 200, 3000),
    place=PLACE,
)
def on_the_line(family: Callable[[Any, Any], Any], seed: int, n: int, levels: int) -> Outcome:
    """Greedy, linkage, d^α seeding and alignment, traced, earn what plain runs do: in the middle of
    each piece, near both its ends, and on a grid."""
    given = instance(seed, n, levels)
    utility = trace(family, given, (0, 3), max_runs=_MOST_RUNS)
    spans: list[tuple[Number, Number]] = [(Fraction(k, 4), Fraction(k + 1, 4)) for k in range(12)]
    for lo, hi, *_ in utility.pieces:
        spans += [(lo, hi), (lo, lo + (hi - lo) * _NEAR), (hi - (hi - lo) * _NEAR, hi)]
    return _agree(family, given, utility, (generic_between(*span) for span in spans))


@claim(
    "differential.traced-cells",
    _given([alignment, two_exponents, two_prices, majority], st.integers(3, 5))
    | {"three": st.booleans()},
    cases=(25, 80, 1500),
    place=PLACE,
)
def in_convex_cells(
    family: Callable[[Any, Any], Any], seed: int, n: int, levels: int, three: bool
) -> Outcome:
    """With two or three parameters, a traced utility earns what plain runs do, near each vertex of
    each convex cell, and the cells do not overlap."""
    given = instance(seed, n, levels)
    box = [(0, 2), (0, 3), (0, 1)][: 2 + (three and family is alignment)]
    utility = trace(family, given, box, max_runs=_MOST_RUNS)
    parts = combinations([cell.polytope for cell in utility.cells], 2)
    are_apart = not any(a.may_meet(b) and a.within(b.cuts) for a, b in parts)
    agree = _agree(family, given, utility, _near_vertices(utility))
    return all_of(holds(are_apart, "no two cells overlap"), agree)


def _near_vertices(utility: Polyhedral) -> Iterator[tuple[Fraction, ...]]:
    for cell in utility.cells:
        for vertex in cell.vertices:
            near = [x + (y - x) * _NEAR for x, y in zip(vertex, cell.middle, strict=True)]
            sides = enumerate(cell.polytope.inner_box(near))
            yield tuple(
                generic_between(lo, lo + (hi - lo) * Fraction(7, 11) ** k) for k, (lo, hi) in sides
            )


def _agree(family: Any, given: Any, utility: Any, points: Iterator[Any]) -> Outcome:
    plain = Executor()
    return all_of(equal(plain.call(family, given, x), utility(x), "utility", rho=x) for x in points)
