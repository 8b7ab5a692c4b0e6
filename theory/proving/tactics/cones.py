"""Changes of variables after which the only hypotheses are that the variables are positive."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from flint import fmpq, fmpq_mat

from theory.proving.answers import Proof
from theory.proving.kernel import rules
from theory.proving.kernel.domains import defined
from theory.proving.kernel.quotients import fraction
from theory.proving.kernel.sequents import Sequent, fresh
from theory.proving.tactics.search import Search, Tactic, only
from theory.proving.tactics.tidying import signed
from theory.proving.terms import (
    INEQUALITIES,
    ONE,
    ZERO,
    Condition,
    Term,
    add,
    conjuncts,
    split_coefficient,
    substitute,
    summands,
)


def degree(t: Term) -> Fraction | None:
    """The degree of a term that is visibly homogeneous."""
    if not t.variables or t.op == "variable":
        return Fraction(len(t.variables))
    degrees = [degree(arg) for arg in t.args] if t.op in ("add", "mul", "pow") else [None]
    found = [each for each in degrees if each is not None]
    if len(found) < len(degrees):
        return None
    if t.op == "add":
        return found[0] if len(set(found)) == 1 else None
    return sum(found, Fraction(0)) * (t.data or 1)


def _weights(t: Term) -> dict[Term, Fraction] | None:
    """The coefficients of a linear term; that of ONE is its constant."""
    found = {rest: weight for weight, rest in map(split_coefficient, summands(t))}
    return found if all(x is ONE or x.op == "variable" for x in found) else None


def _fresh(s: Sequent, names: list[str]) -> list[Term]:
    found: list[Term] = []
    for name in names:
        found.append(fresh(name, *s.variables, *found))
    return found


def in_orthant(search: Search, s: Sequent) -> bool:
    return all(search.holds(s, x >= 0) for x in s.goal.variables)


def _walls(search: Search, s: Sequent) -> list[Condition]:
    """The linear inequalities among the hypotheses that the others do not imply."""
    walls = [
        each
        for each in s.hypotheses
        if each.op in INEQUALITIES
        and each.variables
        and _weights(each.gap)
        and set(each.variables) <= set(s.goal.variables)
    ]
    for each in walls[::-1]:
        others = tuple(other for other in walls if other is not each)
        if search.quickly(Sequent(others, each.gap >= 0)):
            walls.remove(each)
    return walls


def straighten(search: Search, s: Sequent, then: Tactic) -> Proof | None:
    """Takes the distances from the region's flat walls as the variables."""
    xs, walls = s.goal.variables, _walls(search, s)
    if len(walls) < len(xs) or len(walls) > 2 * len(xs) + 1:
        return then(search, s)
    if len(walls) == len(xs) and all(each.gap.op == "variable" for each in walls):
        return then(search, s)
    for old, new, ranges in _charts(s, xs, walls):
        step = rules.change(s, old, new, ranges)
        moved = {substitute(each, old) for each in walls}
        kept = [
            c for c in step.premises[-1].hypotheses if c not in moved or c in ranges or c.op == "<"
        ]
        return search.follow(step, only(kept, then))
    return then(search, s)


Chart = tuple[dict[Term, Term], dict[Term, Term], list[Condition]]


def _charts(s: Sequent, xs: tuple[Term, ...], walls: list[Condition]) -> Iterator[Chart]:
    """For a cone, a simplex, or a product of such; else for the cone of some of the walls."""
    groups = [[x] for x in xs]
    for wall in walls:
        joined = [x for group in groups if set(group) & set(wall.variables) for x in group]
        groups = [group for group in groups if group[0] not in joined] + [joined]
    us = dict(zip(walls, _fresh(s, [f"u{i + 1}" for i in range(len(walls))]), strict=True))
    old: dict[Term, Term] = {}
    new: dict[Term, Term] = {}
    ranges: list[Condition] = []
    for group in groups:
        around = [wall for wall in walls if wall.variables[0] in group]
        subsets = (c for n in (len(group) + 1, len(group)) for c in combinations(around, n))
        for chosen in subsets:
            rows = [_weights(wall.gap) or {} for wall in chosen]
            rows += [{ONE: Fraction(1)}] * (len(chosen) == len(group))
            matrix = fmpq_mat(
                [[fmpq(*row.get(x, 0).as_integer_ratio()) for x in (*group, ONE)] for row in rows]
            )
            if matrix.det():
                values = [*(us[wall] for wall in chosen), ONE]
                *tops, bottom = (
                    add(*(fraction(c) * u for c, u in zip(row, values, strict=False)))
                    for row in matrix.inv().tolist()
                )
                old |= {x: top / bottom for x, top in zip(group, tops, strict=True)}
                new |= {us[wall]: wall.gap for wall in chosen}
                ranges += [*(signed(wall.op, us[wall]) for wall in chosen), bottom > 0]
                break
    if old:
        yield old, new, ranges


def homogenise(search: Search, s: Sequent, then: Tactic) -> Proof | None:
    """Scales any point of the orthant onto a constraint that has terms of two degrees."""
    constraints = [each for each in s.hypotheses if each.op == "=="]
    if not constraints:
        orthant = Sequent(tuple(x > 0 for x in s.goal.variables), s.goal)
        loose = search.points(orthant)
        if not loose.refute(s.goal) and loose.finite(s.goal.gap):
            return then(search, s)
        constraints = [c for c in s.hypotheses if c.op in INEQUALITIES and loose.refute(c)]
    for constraint in constraints:
        q = search.normaliser(s).quotient(constraint.gap)
        parts: dict[Fraction | None, Term] = {}
        for each in summands(q.term(q.numerator)):
            parts[degree(each)] = parts.get(degree(each), ZERO) + each
        degrees = sorted(each for each in parts if each is not None)
        if len(parts) != 2 or len(degrees) != 2:
            continue
        ratio = -parts[degrees[0]] / parts[degrees[1]]
        xs = ratio.variables
        *us, slack = _fresh(s, [*(x.name for x in xs), "w"])
        renamed = dict(zip(xs, us, strict=True))
        new = {u: x for x, u in renamed.items()}
        ranges = [signed("<" if search.holds(s, x > 0) else "<=", u) for x, u in renamed.items()]
        scale = substitute(ratio, renamed)
        if constraint.op != "==":
            above = not search.points(s).refute(ratio >= 1)
            new[slack] = (ratio if above else 1 / ratio) - 1
            scale = scale / (1 + slack) if above else scale * (1 + slack)
            ranges.append(slack >= 0)
        if not search.holds(s, defined(ratio) & (ratio > 0)):
            continue
        ranges += conjuncts(defined(scale) & (scale > 0))
        factor = scale ** (1 / (degrees[1] - degrees[0]))
        step = rules.change(s, {x: u * factor for x, u in renamed.items()}, new, ranges)
        last = step.premises[-1]
        needed = conjuncts(defined(last.goal))
        kept = [
            c
            for c in last.hypotheses
            if c in ranges or c in needed or c.op == "!=" or not set(c.variables) & set(us)
        ]
        if proof := search.follow(step, only(kept, then)):
            return proof
    return then(search, s)
