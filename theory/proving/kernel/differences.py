"""Successive difference substitution, for a polynomial in terms that are not negative.

Such terms are in some order. Written as sums of their successive differences, which are not
negative either, they often give a polynomial without a negative coefficient.
"""

from itertools import accumulate, permutations

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from theory.proving.budget import Budget
from theory.proving.kernel.normal import Guess, Normaliser
from theory.proving.kernel.sequents import Sequent, Step, require

MAX_VARIABLES = 6
MAX_ROUNDS = 12


def differences(s: Sequent, guess: Guess, budget: Budget, *, weighted: bool) -> Step:
    """If weighted, the differences are scaled so that the cases shrink evenly."""
    require(s.goal.op == "<=", "only a weak inequality follows")
    normal = Normaliser(guess, budget)
    q = normal.quotient(s.goal.gap)
    require(q.denominator.is_one(), "not a polynomial")
    used = [i for i, degree in enumerate(q.numerator.degrees()) if degree > 0]
    forms, rounds = _unsettled([_homogeneous(q.numerator, used)]), 0
    while forms:
        rounds += 1
        require(rounds <= MAX_ROUNDS, "too many rounds")
        forms = _unsettled([each for form in forms for each in _cases(form, weighted, budget)])
    needs = *normal.needs, *(q.atoms[i] >= 0 for i in used)
    reason = f"after {rounds} round(s) of ordering the terms and substituting their differences, "
    return Step(
        s, "differences", (reason, "no coefficient is negative"), tuple(map(s.asking, needs))
    )


def _homogeneous(p: fmpq_mpoly, used: list[int]) -> fmpq_mpoly:
    """A form in the variables that are used, and if need be one more that stands for 1."""
    degree = p.total_degree()
    extra = any(sum(exponents) < degree for exponents in p.monoms())
    ring = fmpq_mpoly_ctx.get(("x", max(1, len(used) + extra)), "lex")
    padding = ring.nvars() > len(used)
    return ring.from_dict(
        {(*(e[i] for i in used), *([degree - sum(e)] if padding else [])): c for e, c in p.terms()}
    )


def _unsettled(forms: list[fmpq_mpoly]) -> list[fmpq_mpoly]:
    """Those with a negative coefficient, each once."""
    found: dict[object, list[fmpq_mpoly]] = {}
    for form in forms:
        coefficients = form.coeffs()
        if coefficients and min(coefficients) < 0:
            alike = found.setdefault((len(form), str(sum(coefficients))), [])
            if form not in alike:
                alike.append(form)
    return [form for alike in found.values() for form in alike]


def _cases(form: fmpq_mpoly, weighted: bool, budget: Budget) -> list[fmpq_mpoly]:
    """The form in the differences, for each order of its variables."""
    xs = form.context().gens()
    require(len(xs) <= MAX_VARIABLES, "too many variables")
    require(form(*[1] * len(xs)) >= 0, "the polynomial takes a negative value")
    sums = list(accumulate(x / (len(xs) - i if weighted else 1) for i, x in enumerate(xs)))
    orders = []
    for order in permutations(xs):
        budget.spend(20 + 3 * len(form))
        orders.append(form.compose(*order))
    cases = []
    for each in _unsettled(orders):
        budget.spend(30 + len(each) * (int(each.total_degree()) + 1) ** (len(xs) - 1) / 30)
        cases.append(each.compose(*sums))
    return cases
