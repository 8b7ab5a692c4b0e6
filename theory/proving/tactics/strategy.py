"""The order in which tactics are tried."""

from functools import partial

from theory.proving.answers import Proof
from theory.proving.kernel.sequents import Sequent
from theory.proving.tactics import hypotheses, logic, ranges
from theory.proving.tactics.factoring import factor
from theory.proving.tactics.polynomials import algebraic
from theory.proving.tactics.search import Search, Tactic
from theory.proving.tactics.slopes import logarithms, slopes
from theory.proving.tactics.tidying import functions
from theory.proving.terms import INEQUALITIES, PIECEWISE, Term, walk


def strategy(search: Search, s: Sequent) -> Proof | None:
    if s.goal.op == "and":
        return logic.connective(search, s)
    ops = {each.op for each in walk(s.goal)}
    tactics: list[Tactic] = []
    if functions(*s.hypotheses):
        tactics += [hypotheses.with_facts]
    if ops & set(PIECEWISE):
        tactics += [logic.piecewise]
    elif s.goal.op not in INEQUALITIES:
        tactics += [logic.connective, logic.eliminate]
    elif "floor" in ops or any(x.integer for x in s.goal.variables):
        tactics += [logic.eliminate, logic.relax, logic.enumerate_values]
    elif not functions(s.goal):
        tactics += [algebraic, logic.eliminate]
    elif any(each.op == "power" and not search.holds(s, each.args[0] > 0) for each in walk(s.goal)):
        tactics += [logic.zero_base]
    else:
        tactics += [_transcendental]
    if functions(*s.hypotheses):
        tactics += [hypotheses.with_laws, hypotheses.subtract]
    return search.first(s, [*tactics, logic.alternatives], 0.8)


def _transcendental(search: Search, s: Sequent) -> Proof | None:
    if any(each.op == "==" for each in s.hypotheses) or not search.points(s).size:
        return search.first(s, [logic.eliminate, hypotheses.with_facts, hypotheses.with_laws], 0.8)
    if len(s.variables) > len(s.goal.variables):
        return search.first(s, [logic.forget, hypotheses.with_facts], 0.8)
    factored = partial(factor, then=partial(_irreducible, written=s.goal.gap))
    last = ranges.tails, ranges.reparametrise, hypotheses.with_facts, ranges.bisect
    return search.first(s, [factored, *last], 0.7)


def _irreducible(search: Search, s: Sequent, written: Term) -> Proof | None:
    if not functions(s.goal) or len(s.variables) > len(s.goal.variables):
        return search.prove(s)
    first = [logarithms, ranges.briefly] + [ranges.generalise] * (not search.derivatives)
    return search.first(s, [*first, partial(slopes, written=written)], 0.9)
