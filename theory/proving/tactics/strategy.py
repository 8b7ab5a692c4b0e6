"""The order in which tactics are tried."""

from functools import partial

from theory.proving.answers import Proof
from theory.proving.kernel.sequents import Sequent
from theory.proving.kernel.solver import solver_of
from theory.proving.tactics import hypotheses, integers, logic, ranges, refuting
from theory.proving.tactics.estimates import estimate
from theory.proving.tactics.factoring import factor
from theory.proving.tactics.forms import logarithms
from theory.proving.tactics.polynomials import algebraic
from theory.proving.tactics.search import GLANCE, Search, Tactic
from theory.proving.tactics.slopes import slopes
from theory.proving.tactics.tidying import functions
from theory.proving.terms import INEQUALITIES, PIECEWISE, Term, walk


def decide(search: Search, s: Sequent) -> Proof | None:
    """For the question itself: z3 and a search for counterexamples come before any tactic."""
    budget = search.budget
    opening: list[Tactic] = []
    if solver_of(budget).linear([*s.hypotheses, ~s.goal]):
        opening += [partial(Search.by_solver, work=work) for work in (GLANCE, 0.8 * budget.left)]
    opening += [
        Search.quickly,
        lambda search, s: search.quickly(hypotheses.plain(s)),
        refuting.among_samples,
        partial(Search.by_solver, work=5 * GLANCE),
        partial(Search.by_solver, work=GLANCE, engine="smt"),
        refuting.rationalise,
        refuting.hunt,
    ]
    proof = search.first(s, opening)
    if proof or s in search.false or refuting.irrational(search, s):
        return proof
    if s in search.doubts:  # z3 alone cannot prove it
        return search.prove(s) or (None if s in search.false else search.again(s))
    closing = partial(Search.by_solver, work=budget.left), refuting.rationalise, Search.again
    proof = search.first(s, [Search.prove], 0.8)
    return proof or (None if s in search.false else search.first(s, closing, 0.9))


def strategy(search: Search, s: Sequent) -> Proof | None:
    if s.goal.op == "and":
        return logic.connective(search, s)
    tactics = _by_shape(search, s)
    if functions(*s.hypotheses):
        using: list[Tactic] = [hypotheses.in_logarithms, hypotheses.with_laws, hypotheses.subtract]
        if search.derivatives:
            tactics = [hypotheses.with_facts, *tactics, *using]
        else:
            unaided = partial(_halved, hypotheses.unaided)
            tactics = [hypotheses.with_facts, using[0], unaided, *using[1:], *tactics]
    rewritten = [partial(_halved, logic.rewrite)] * any(h.op == "==" for h in s.hypotheses)
    return search.first(s, [*rewritten, *tactics, logic.alternatives], 0.8)


def _halved(tactic: Tactic, search: Search, s: Sequent) -> Proof | None:
    with search.budget.at_most(search.budget.left / 2):
        return tactic(search, s)
    return None


def _by_shape(search: Search, s: Sequent) -> list[Tactic]:
    nodes = walk(s.goal)
    if any(each.op in PIECEWISE for each in nodes):
        return [logic.beyond, logic.piecewise] if functions(s.goal) else [logic.piecewise]
    whole = any(
        each.op == "floor" or (each.variables == (each,) and each.integer) for each in nodes
    )
    if s.goal.op not in INEQUALITIES:
        return [logic.connective, logic.eliminate, *[integers.residues] * whole]
    if whole:
        return [logic.eliminate, integers.relax, integers.residues, integers.least_apart]
    if not functions(s.goal):
        return [algebraic, logic.eliminate, _monotonic]
    if any(each.op == "power" and not search.holds(s, each.args[0] > 0) for each in nodes):
        return [logic.zero_base]
    return [_transcendental]


def _monotonic(search: Search, s: Sequent) -> Proof | None:
    """Slopes also serve polynomials: one that is linear in each variable is least at a corner."""
    solid = all(each.op != "==" for each in s.hypotheses) and search.points(s).size
    return slopes(search, s) if solid else None


def _transcendental(search: Search, s: Sequent) -> Proof | None:
    if any(each.op == "==" for each in s.hypotheses) or not search.points(s).size:
        return search.first(s, [estimate, logic.eliminate, hypotheses.with_laws], 0.8)
    if len(s.variables) > len(s.goal.variables):
        return search.first(s, [logic.forget, hypotheses.with_facts], 0.8)
    factored: Tactic = partial(factor, then=partial(_irreducible, written=s.goal.gap))
    main = [estimate, factored] if len(s.goal.variables) > 2 else [factored, estimate]
    bisect = ranges.bisect if search.patient and not search.derivatives else ranges.sparingly
    return search.first(
        s, [*main, ranges.tails, ranges.reparametrise, hypotheses.with_facts, bisect], 0.7
    )


def _irreducible(search: Search, s: Sequent, written: Term) -> Proof | None:
    if not functions(s.goal) or len(s.variables) > len(s.goal.variables):
        return search.prove(s)
    first = [*[ranges.generalise] * (not search.derivatives), logarithms, ranges.briefly]
    if len(s.goal.variables) > 1 and (proof := search.first(s, [ranges.abstract], 0.3)):
        return proof
    return search.first(s, [*first, partial(slopes, written=written)], 0.9)
