"""Sums of roots: each root is bounded by a quotient that touches it where the sides meet.

For a k-th root z and an estimate u of it, z/u lies between Padé approximants in (z/u)^k. The
first of them give the inequalities of the means, of Cauchy and of Hölder. Floats choose the
estimates and the approximant, and a polynomial inequality is left.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import islice, product

import numpy as np

from theory.proving.answers import Proof
from theory.proving.kernel import rules
from theory.proving.kernel.calculus import derivative
from theory.proving.kernel.sequents import Sequent, sequent
from theory.proving.tactics.cones import degree
from theory.proving.tactics.estimates import Use, with_lemmas
from theory.proving.tactics.samples import Points
from theory.proving.tactics.search import Search, Tactic
from theory.proving.tactics.tidying import signed
from theory.proving.terms import (
    ONE,
    ZERO,
    Node,
    Term,
    add,
    is_root,
    multiply,
    power,
    real,
    substitute,
    summands,
    walk,
)

MAX_ORDER = 4
MAX_TRIED = 4
_SLOPES = [Fraction(each) for each in ("0", "1", "1/2", "3/2", "2", "3/4", "5/4", "3")]


def roots(node: Node) -> list[Term]:
    return [each for each in walk(node) if is_root(each) and each.variables]


@dataclass(frozen=True)
class _Root:
    sign: int  # with which it enters the gap
    value: Term
    index: int
    radicand: Term  # without roots
    estimates: list[Term]


def bound_roots(search: Search, s: Sequent, then: Tactic) -> Proof | None:
    """Tries the gap divided by a side that is a single product, and then as it is."""
    points, parts = search.points(s), _parts(s.goal.gap)
    rational = add(*(each for each in parts if not roots(each)))
    parts = [each for each in parts if roots(each)] + [rational] * (rational is not ZERO)
    tactics: list[Tactic] = []
    for sign in -1, 1:
        side = [each for each in parts if points.sign(each) == sign]
        if len(side) == 1 and side[0].variables:
            divisor = sign * side[0]
            gap = add(sign, *(each / divisor for each in parts if each is not side[0]))
            factored = [[(signed(s.goal.op, divisor), 1), (signed(s.goal.op, gap), 1)]]
            tactics.append(partial(_divided, factored, partial(_bound, then=then)))
    return search.first(s, [*tactics[:1], partial(_bound, then=then)], 0.6)


def _divided(
    factored: Sequence[rules.Product], then: Tactic, search: Search, s: Sequent
) -> Proof | None:
    return search.certify(s, factored, then)


def _parts(t: Term) -> list[Term]:
    """The summands, after multiplying out each sum that holds a root."""
    if t.op == "mul":
        choices = (_parts(each) if each.op == "add" and roots(each) else [each] for each in t.args)
        return [multiply(*chosen) for chosen in product(*choices)]
    return [part for each in t.args for part in _parts(each)] if t.op == "add" else [t]


def _centre(search: Search, s: Sequent) -> dict[Term, Fraction]:
    """The point with equal coordinates, of a few, at which the sides are closest."""
    levels = [Fraction(each) for each in ("1", "2", "1/2", "3", "1/3", "4", "1/4", "2/3", "3/2")]
    xs = s.goal.variables
    points = Points(dict.fromkeys(xs, np.array(levels, float)), len(levels), search.budget)
    room = sum(np.abs(points.values(each)) for each in summands(s.goal.gap))
    closeness = np.nan_to_num(np.abs(points.values(s.goal.gap)) / room, nan=np.inf)
    return dict.fromkeys(xs, levels[int(np.round(closeness, 9).argmin())])


def _root(search: Search, s: Sequent, part: Term, centre: dict[Term, Fraction]) -> _Root | None:
    sign = search.points(s).sign(part)
    for index in 2, 3, 4, 6:
        q = search.normaliser(s).quotient((sign * part) ** index)
        radicand = q.whole()
        level = substitute(radicand, centre).value
        if sign and not roots(radicand) and level:
            scale = power(level, Fraction(1, index))
            shapes = _shapes(search, s, radicand, index, centre)
            return _Root(sign, sign * part, index, radicand, [scale * each for each in shapes])
    return None


def _shapes(
    search: Search, s: Sequent, radicand: Term, index: int, centre: dict[Term, Fraction]
) -> Iterator[Term]:
    """Terms that are 1 at the centre, and lean from there as the root does, more or less."""
    level = substitute(radicand, centre)
    leaning = {
        x: (substitute(derivative(radicand, x), centre) * c / level / index).data
        for x, c in centre.items()
    }
    whole = degree(radicand)
    mean = ONE if whole is None else add(*(x / c for x, c in centre.items())) / len(centre)
    scale = mean ** ((whole or Fraction(0)) / index)
    offset = (whole or Fraction(0)) / index / len(centre)
    tilt = add(*((g - offset) * (x / centre[x] / mean - 1) for x, g in leaning.items()))
    spread = [g - offset for g in leaning.values()]
    for way, least in (1, min(spread)), (-1, -max(spread)):
        full = -1 / (least * len(centre)) if least else Fraction(0)  # one coefficient becomes 0
        for slope in [*_SLOPES[way < 0 :], full, full / 2]:
            yield scale * (1 + way * slope * tilt) ** way


def _hypergeometric(n: int, b: Fraction, c: int, z: Term) -> Term:
    """The polynomial ₂F₁(−n, b; c; z)."""
    parts, weight = [ONE], Fraction(1)
    for i in range(n):
        weight *= (i - n) * (b + i) / ((c + i) * (i + 1))
        parts.append(weight * z ** (i + 1))
    return add(*parts)


def _approximant(power_of: Term, index: int, order: int, *, upper: bool) -> Term:
    """A bound on z ≥ 0 in terms of z^index, which is exact at 1. Order 0 is a tangent."""
    if order == 0 and not upper:
        return (index + 1 - 1 / power_of) / index
    if not upper:
        return 1 / _approximant(1 / power_of, index, order - 1, upper=True)
    m, n, alpha = order + 1, order, Fraction(1, index)
    top = _hypergeometric(m, -n - alpha, -m - n, 1 - power_of)
    return top / _hypergeometric(n, -m + alpha, -m - n, 1 - power_of)


def _bound(search: Search, s: Sequent, then: Tactic) -> Proof | None:
    points, centre = search.points(s), _centre(search, s)
    parts = [each for each in _parts(s.goal.gap) if roots(each)]
    found = [root for each in parts if (root := _root(search, s, each, centre))]
    if not found or len(found) < len(parts):
        return None
    rest = add(*(each for each in _parts(s.goal.gap) if not roots(each)))
    choices = [
        list(each) for each in dict.fromkeys(zip(*(r.estimates for r in found), strict=True))
    ]
    choices = [us for us in choices if not any(points.refute(u >= 0) for u in us)]
    if len({root.sign for root in found}) == 1 and rest is not ZERO:
        choices += [[-found[0].sign * rest * u / add(*us) for u in us] for us in choices]

    def attempts() -> Iterator[Tactic]:
        for order, estimates in product(range(MAX_ORDER + 1), choices):
            bounds = [
                u * _approximant(r.radicand / u**r.index, r.index, order, upper=r.sign < 0)
                for r, u in zip(found, estimates, strict=True)
            ]
            search.budget.spend(150 * (order + 2) * len(found))
            left = add(rest, *(r.sign * bound for r, bound in zip(found, bounds, strict=True)))
            if points.finite(left) and not points.refute(left >= 0):
                yield partial(_replace, found, estimates, order, rest, then)

    return search.first(s, islice(attempts(), MAX_TRIED), 0.6)


def _replace(
    found: list[_Root],
    estimates: list[Term],
    order: int,
    rest: Term,
    then: Tactic,
    search: Search,
    s: Sequent,
) -> Proof | None:
    z, u = real("z"), real("u")
    uses = []
    for root, estimate in zip(found, estimates, strict=True):
        upper = root.sign < 0
        bound = u * _approximant(z**root.index / u**root.index, root.index, order, upper=upper)
        lemma = sequent([z >= 0 if upper else z > 0, u > 0], z <= bound if upper else bound <= z)
        uses.append(Use(lemma, {z: root.value, u: search.normaliser(s).quotient(estimate).whole()}))
        rest += root.sign * substitute(bound, uses[-1].values)
    return with_lemmas(uses, rest, then, search, s)
