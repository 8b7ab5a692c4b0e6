"""Successive difference substitution, for a polynomial in terms that are not negative.

Such terms are in some order. Written as sums of their successive differences, which are not
negative either, they often give a polynomial without a negative coefficient.
"""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import comb

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from theory.proving.budget import Budget
from theory.proving.kernel.normal import Guess, Normaliser
from theory.proving.kernel.sequents import Sequent, Step, require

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
        forms = _unsettled(_cases(forms, weighted, budget))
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


class _Forms:
    """A set of polynomials, which FLINT does not hash."""

    def __init__(self) -> None:
        self.members: list[fmpq_mpoly] = []
        self._alike: dict[str, list[fmpq_mpoly]] = {}

    def add(self, form: fmpq_mpoly) -> None:
        value = form(*range(2, 2 + form.context().nvars()))
        if form not in (alike := self._alike.setdefault(str(value), [])):
            alike.append(form)
            self.members.append(form)


def _unsettled(forms: Iterable[fmpq_mpoly]) -> list[fmpq_mpoly]:
    """Those with a negative coefficient."""
    return [form for form in forms if min(form.coeffs(), default=0) < 0]


def _cases(forms: list[fmpq_mpoly], weighted: bool, budget: Budget) -> Iterator[fmpq_mpoly]:
    """The forms in the differences, for each order of their variables that gives a new form."""
    xs = forms[0].context().gens()
    orders = _Forms()
    for form in forms:
        require(form(*[1] * len(xs)) >= 0, "the polynomial takes a negative value")
        orders.add(form)
    for form in orders.members:  # the list grows: a swap and a rotation generate every order
        budget.spend(40 + len(form) * len(xs))
        orders.add(form.compose(*xs[1::-1], *xs[2:]))
        orders.add(form.compose(*xs[1:], xs[0]))
    sums = list(accumulate(x / (len(xs) - i if weighted else 1) for i, x in enumerate(xs)))
    for form in orders.members:
        size = comb(int(form.total_degree()) + len(xs) - 1, len(xs) - 1)
        budget.spend(30 + size * (1 + len(form) / 40))
        yield form.compose(*sums)
