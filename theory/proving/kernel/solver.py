"""z3, given SMT-LIB text and a limit on its work."""

import threading
import time
from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations
from typing import Any

import z3
from flint import fmpq

from theory.proving.budget import SECOND, Budget
from theory.proving.kernel.facts import further_facts, order_facts, tangent_facts
from theory.proving.kernel.quotients import fraction
from theory.proving.kernel.sequents import Sequent, Step
from theory.proving.kernel.smtlib import Encoder
from theory.proving.terms import TRANSCENDENTAL, Condition, Term, walk

Values = dict[Term, Fraction]

MAX_RELATED = 12  # the most values of functions that are compared in pairs
MAX_MONOMIALS = 3000  # z3 multiplies out before it looks at any limit
QUICK = 50_000  # the work up to which a tick of z3's rlimit takes about the same time
_TICKS = {"linear": 3, "smt": 2, "nlsat": 3}  # for each unit of that work
_SLOWING = 0.7  # later ticks take longer, as the numbers grow

# The steps of z3's `qfnra-nlsat`, without `factor`, which corrupts memory when it is stopped.
_NLSAT = (
    *("simplify", "purify-arith", "propagate-values", "solve-eqs", "elim-term-ite"),
    *("purify-arith", "simplify", "tseitin-cnf", "nlsat"),
)


class Solver:
    """Keeps the conditions of the last linear query, since the next one often starts with them."""

    def __init__(self) -> None:
        self.context = z3.Context()
        self.encoder = Encoder()
        self._parser = z3.ParserContext(self.context)
        self._declared: set[Term] = set()
        self._parsed: dict[Condition, Any] = {}
        self._incremental = z3.SimpleSolver(self.context)
        self._stack: list[Condition] = []
        self._ticks = 0
        self._tactics = {
            "smt": z3.Tactic("smt", self.context),
            "nlsat": z3.Then(*_NLSAT, ctx=self.context),
        }

    def linear(self, conditions: Sequence[Condition]) -> bool:
        return all(self.encoder.assertion(each).linear for each in conditions)

    def check(
        self, conditions: Sequence[Condition], budget: Budget, work: float, engine: str | None
    ) -> tuple[Any, Any]:
        """z3's answer, and the solver that gave it."""
        budget.spend(
            sum(
                60 + len(self.encoder.assertion(c).text) // 4
                for c in conditions
                if c not in self._parsed
            )
        )
        work = min(work, budget.left)
        if any(self.encoder.assertion(each).monomials > MAX_MONOMIALS for each in conditions):
            return z3.unknown, None
        constants = (x for each in conditions for x in self.encoder.assertion(each).constants)
        if self.linear(conditions):
            engine = "linear"
        engine = engine or ("smt" if any(x.integer for x in constants) else "nlsat")
        if engine == "linear":
            solver = self._holding(conditions)
        else:
            solver = self._tactics[engine].solver()
            for each in conditions:
                self._assert(solver, each)
        limit = max(1, int(_TICKS[engine] * min(work, QUICK * (work / QUICK) ** _SLOWING)))
        solver.set("rlimit", min(limit, 2**31))
        if engine == "linear" and work < QUICK:
            answer, overrun = solver.check(), 0.0
        else:
            answer, overrun = _watched(solver, work)
        ticks = _ticks(solver)
        spent = (ticks - self._ticks) % 2**32 / _TICKS[engine]
        spent = max(spent, min(work, QUICK * (spent / QUICK) ** (1 / _SLOWING)), overrun)
        budget.spent += int(spent) + (60 if engine == "linear" else 900)
        self._ticks = ticks
        return answer, solver

    def _assert(self, solver: Any, condition: Condition) -> None:
        if condition not in self._parsed:
            text, constants, *_ = self.encoder.assertion(condition)
            new = "".join(line for each, line in constants.items() if each not in self._declared)
            self._declared.update(constants)
            (self._parsed[condition],) = self._parser.from_string(new + text)
        z3.Z3_solver_assert(self.context.ref(), solver.solver, self._parsed[condition].as_ast())

    def _holding(self, conditions: Sequence[Condition]) -> Any:
        pairs = zip(self._stack, conditions, strict=False)
        kept = next((i for i, (a, b) in enumerate(pairs) if a is not b), len(conditions))
        if kept < len(self._stack):
            self._incremental.pop(len(self._stack) - kept)
            del self._stack[kept:]
        for each in conditions[len(self._stack) :]:
            self._incremental.push()
            self._stack.append(each)
            self._assert(self._incremental, each)
        return self._incremental


def _ticks(solver: Any) -> int:
    """The count of z3's work, which is among the last of its statistics."""
    found = solver.statistics()
    pairs = (found[i] for i in reversed(range(len(found))))
    return next((int(value) for key, value in pairs if key == "rlimit count"), 0)


def _watched(solver: Any, work: float) -> tuple[Any, float]:
    """z3's answer, and the work to charge if it had to be interrupted.

    z3 does not count its arithmetic on very large numbers, so it is stopped when it has clearly
    used more CPU time than its work should take. CPU time does not depend on the machine's load.
    """
    allowed = 1.25 * work + SECOND / 20
    end, done = time.process_time() + allowed / SECOND, threading.Event()

    def watch() -> None:
        while not done.wait(max(end - time.process_time(), 0.01)):
            if time.process_time() > end:
                solver.interrupt()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        answer = solver.check()
    finally:
        done.set()
        watcher.join()
    return answer, allowed if answer == z3.unknown and time.process_time() > end else 0


def solver_of(budget: Budget) -> Solver:
    budget.solver = budget.solver or Solver()
    found: Solver = budget.solver
    return found


def contradictory(conditions: Sequence[Condition], budget: Budget, work: float) -> bool:
    return bool(solver_of(budget).check(conditions, budget, work, None)[0] == z3.unsat)


def solve(
    s: Sequent, budget: Budget, work: float, *, engine: str | None = None, facts: int = 0
) -> Step | Values | None:
    """A step without premises, or values at which the sequent may be false, or nothing.

    With `facts` at 1, z3 also learns that exp and log rise; at 2, that they curve.
    """
    conditions = [*s.hypotheses, ~s.goal]
    if facts:
        values = [each for each in walk(*conditions) if each.op in TRANSCENDENTAL]
        pairs = list(permutations(values[-MAX_RELATED:], 2))
        conditions += (fact for pair in pairs for fact in order_facts(*pair))
        if facts > 1:
            conditions += (fact for pair in pairs for fact in tangent_facts(*pair))
            conditions += (fact for each in values for fact in further_facts(each))
    ours = solver_of(budget)
    answer, solver = ours.check(conditions, budget, work, engine)
    if answer == z3.unsat:
        return Step(s, "solver", ("by z3",), query=ours.encoder.script(conditions))
    if answer != z3.sat:
        return None
    model = solver.model()
    named = {each.name(): model[each] for each in model.decls()}
    budget.spent += 60 * len(named)
    return {x: _rational(named.get(ours.encoder.name(x))) for x in s.variables}


def _rational(value: Any) -> Fraction:
    if value is None:
        return Fraction(0)
    return fraction(fmpq((value.approx(30) if z3.is_algebraic_value(value) else value).as_string()))
