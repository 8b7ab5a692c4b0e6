"""Factoring the difference of the two sides, and setting aside each factor of one sign."""

from theory.proving.answers import Proof
from theory.proving.kernel import rules
from theory.proving.kernel.quotients import Quotient
from theory.proving.kernel.sequents import Sequent
from theory.proving.tactics.logic import identity
from theory.proving.tactics.search import Search, Tactic
from theory.proving.tactics.tidying import signed, size, tidy
from theory.proving.terms import ONE, ZERO, term

LARGE = 12  # monomials


def factor(search: Search, s: Sequent, then: Tactic) -> Proof | None:
    """Goes on with `then` for each factor whose sign is not easily shown."""
    op, guess = s.goal.op, search.guess(s)
    q = search.normaliser(s).quotient(s.goal.gap)
    below = q.term(q.denominator) if len(q.denominator) > LARGE else ONE
    if below is not ONE and rules.evident(s.asking(below > 0)):  # its factors might not be
        constant, factors = Quotient(q.atoms, q.numerator, q.denominator**0, q.budget).factored()
        factors.append((below, -1))
    else:
        constant, factors = q.factored()
    if not constant:
        return identity(search, s)
    parts, mixed = [], []
    for each, k in sorted(((tidy(t), k) for t, k in factors), key=lambda pair: size(pair[0])):
        if k % 2 == 0:
            parts.append((signed(op, each**2), k // 2))
        elif sign := guess(each):
            parts.append((signed(op, sign * each), k))
            constant *= sign
        else:
            mixed.append((each, k))
    if len(mixed) > 1:
        return search.follow(rules.cases(s, mixed[0][0] > 0))
    if mixed or constant < 0:
        return None
    product = [(signed("<", term(constant)), 1), *parts]
    if len(parts) == 1 and parts[0][0].gap is s.goal.gap and s.goal.args[0] is ZERO:
        return then(search, s)
    step = rules.certificate(s, [product], guess, search.budget)
    hard = {part for part, _ in parts}

    def finish(search: Search, premise: Sequent) -> Proof | None:
        if premise.goal not in hard:
            return search.prove(premise)
        return search.quickly(premise) or (
            None if premise in search.false else then(search, premise)
        )

    return search.along(step, [finish] * len(step.premises))
