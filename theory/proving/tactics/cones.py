"""Changes of variables after which the only hypotheses are that the variables are positive."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import combinations
from math import lcm

from flint import fmpq, fmpq_mat

from theory.proving.answers import Proof
from theory.proving.kernel import rules
from theory.proving.kernel.domains import defined
from theory.proving.kernel.quotients import MAX_INDEX, fraction
from theory.proving.kernel.sequents import Sequent, fresh, sequent
from theory.proving.tactics.search import Search, Tactic, by, only
from theory.proving.tactics.tidying import signed
from theory.proving.terms import (
    INEQUALITIES,
    ONE,
    ZERO,
    Condition,
    Term,
    add,
    conjuncts,
    equal,
    is_root,
    real,
    split_coefficient,
    substitute,
    summands,
    walk,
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
        loose = search.points(Sequent(tuple(x > 0 for x in s.goal.variables), s.goal))
        if loose.refute(s.goal) or not loose.finite(s.goal.gap):
            constraints = [c for c in s.hypotheses if c.op in INEQUALITIES and loose.refute(c)]
    scalings = [partial(_scale, each, then) for each in constraints]
    return search.first(s, [*scalings, then], 0.8 if scalings else 1)


def _scale(constraint: Condition, then: Tactic, search: Search, s: Sequent) -> Proof | None:
    q = search.normaliser(s).quotient(constraint.gap)
    parts: dict[Fraction | None, Term] = {}
    for each in summands(q.term(q.numerator)):
        parts[degree(each)] = parts.get(degree(each), ZERO) + each
    degrees = sorted(each for each in parts if each is not None)
    if len(parts) != 2 or len(degrees) != 2:
        return None
    low, high = (add(search.guess(s)(parts[k]) * parts[k]) for k in degrees)
    ratio, exponent = low / high, 1 / (degrees[1] - degrees[0])
    if ratio is ZERO or not search.holds(s, (low > 0) & (high > 0)):
        return None
    *us, slack = _fresh(s, [*(x.name for x in ratio.variables), "w"])
    renamed = dict(zip(ratio.variables, us, strict=True))
    new = {u: x for x, u in renamed.items()}
    ranges = [signed("<" if search.holds(s, x > 0) else "<=", u) for x, u in renamed.items()]
    ranges += (substitute(each > 0, renamed) for each in (low, high))
    scale = substitute(ratio, renamed)
    if constraint.op != "==":
        above = not search.points(s).refute(ratio >= 1)
        new[slack] = (ratio if above else 1 / ratio) - 1
        scale = scale / (1 + slack) if above else scale * (1 + slack)
        ranges.append(slack >= 0)
    old = {x: u * scale**exponent for x, u in renamed.items()}
    needed = conjuncts(defined(substitute(s.goal, old)))

    def scaled(search: Search, s: Sequent) -> Proof | None:
        kept = (
            c for c in s.hypotheses if c in (*ranges, *needed) or not set(c.variables) & set(us)
        )
        return only(kept, then)(search, s)

    def unchanged(search: Search, s: Sequent) -> Proof | None:
        """The scale is 1 at the old point."""
        x, r = real("x"), real("r")
        lemma = sequent([equal(r, 1)], equal(x, x * r**exponent))
        values = {x: s.goal.args[0], r: substitute(scale, new)}
        return search.first(s, [by(rules.instance, lemma, values), Search.prove])

    step = rules.change(s, old, new, ranges)
    ways = [unchanged if each.goal.op == "==" else Search.prove for each in step.premises[:-1]]
    return search.along(step, [*ways, scaled])


def squares(search: Search, s: Sequent, then: Tactic) -> Proof | None:
    """Takes the square of a variable as the variable, if it has no sign and only even powers."""
    nodes = walk(s.goal, *s.hypotheses)
    powers = [each for each in nodes if each.op == "pow" and each.data % 2 == 0]
    odd = {arg for each in nodes if each not in powers for arg in each.args}
    xs = [x for x in s.goal.variables if x not in odd]
    if not xs:
        return then(search, s)
    us = dict(zip(xs, _fresh(s, [x.name for x in xs]), strict=True))
    old = {each: us[each.args[0]] ** (each.data / 2) for each in powers if each.args[0] in us}
    return search.change(
        s, old, {u: x**2 for x, u in us.items()}, [u >= 0 for u in us.values()], then
    )


def without_roots(search: Search, s: Sequent, then: Tactic) -> Proof | None:
    """Takes the roots of variables as the variables, if there are no other roots."""
    indices: dict[Term, int] = {}
    for each in walk(search.normaliser(s).expand(s.goal.gap)):
        if is_root(each) and (x := each.args[0]).variables:
            indices[x] = lcm(indices.get(x, 1), each.data.denominator)
    if not indices or any(x.op != "variable" or n > MAX_INDEX for x, n in indices.items()):
        return then(search, s)
    us = dict(zip(indices, _fresh(s, [x.name for x in indices]), strict=True))
    old = {x: u ** indices[x] for x, u in us.items()}
    new = {u: x ** Fraction(1, indices[x]) for x, u in us.items()}
    ranges = [signed("<" if search.holds(s, x > 0) else "<=", u) for x, u in us.items()]
    return search.change(s, old, new, ranges, then)
