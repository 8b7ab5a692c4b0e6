"""z3, given SMT-LIB text and a limit on its work."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import z3
from flint import fmpq

from theory.proving.budget import Budget
from theory.proving.kernel.smtlib import Encoder
from theory.proving.terms import Condition, Term

Values = dict[Term, Fraction]


class Reply(NamedTuple):
    """A script if the conditions contradict each other, or values that may meet them."""

    refutation: str | None = None
    values: Values | None = None


class Solver:
    """Keeps the conditions of the last query, since the next one often starts with them."""

    def __init__(self) -> None:
        self.context = z3.Context()
        self.encoder = Encoder()
        self._parser = z3.ParserContext(self.context)
        self._declared: set[Term] = set()
        self._parsed: dict[Condition, Any] = {}
        self._incremental = z3.SimpleSolver(self.context)
        self._stack: list[Condition] = []
        self._count = 0

    def _parse(self, condition: Condition) -> Any:
        if condition not in self._parsed:
            text, constants, _ = self.encoder.assertion(condition)
            new = "".join(line for each, line in constants.items() if each not in self._declared)
            self._declared.update(constants)
            (self._parsed[condition],) = self._parser.from_string(new + text)
        return self._parsed[condition]

    def _holding(self, conditions: Sequence[Condition]) -> Any:
        pairs = zip(self._stack, conditions, strict=False)
        kept = next((i for i, (a, b) in enumerate(pairs) if a is not b), len(conditions))
        if kept < len(self._stack):
            self._incremental.pop(len(self._stack) - kept)
            del self._stack[kept:]
        for each in conditions[len(self._stack) :]:
            parsed = self._parse(each)
            self._incremental.push()
            z3.Z3_solver_assert(self.context.ref(), self._incremental.solver, parsed.as_ast())
            self._stack.append(each)
        return self._incremental

    def check(self, conditions: Sequence[Condition], budget: Budget, work: int) -> tuple[Any, Any]:
        parts = [self.encoder.assertion(each) for each in conditions]
        whole = any(each.integer for part in parts for each in part.constants)
        if all(part.linear for part in parts):
            solver = self._holding(conditions)
        else:
            solver = z3.Tactic("smt" if whole else "qfnra-nlsat", self.context).solver()
            solver.add(*map(self._parse, conditions))
        solver.set("rlimit", max(1, min(work, budget.left)))
        answer = solver.check()
        count = solver.statistics().get_key_value("rlimit count")
        budget.spent += 150 + count - self._count
        self._count = count
        return answer, solver


def _solver(budget: Budget) -> Solver:
    budget.spend(0)
    budget.solver = budget.solver or Solver()
    found: Solver = budget.solver
    return found


def contradictory(conditions: Sequence[Condition], budget: Budget, work: int) -> bool:
    return bool(_solver(budget).check(conditions, budget, work)[0] == z3.unsat)


def ask(conditions: Sequence[Condition], budget: Budget, work: int) -> Reply:
    ours = _solver(budget)
    answer, solver = ours.check(conditions, budget, work)
    if answer == z3.unsat:
        return Reply(refutation=ours.encoder.script(conditions))
    if answer != z3.sat:
        return Reply()
    model = solver.model()
    named = {each.name(): model[each] for each in model.decls()}
    variables = (x for each in conditions for x in each.variables)
    return Reply(values={x: _rational(named.get(ours.encoder.name(x))) for x in variables})


def _rational(value: Any) -> Fraction:
    if value is None:
        return Fraction(0)
    exact = fmpq((value.approx(30) if z3.is_algebraic_value(value) else value).as_string())
    return Fraction(int(exact.p), int(exact.q))
