"""The ways of proving a claim, in the order in which they are tried, within one budget."""

from __future__ import annotations

import math
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

from checks.deciding.engine import Choices
from checks.language.assertions import outcome_of
from checks.language.declaration import Claim
from checks.language.profiles import Profile
from checks.proving.entries import Entries
from checks.proving.executor import ProvingExecutor
from checks.proving.inputs import MOST_CASES, Inputs
from checks.proving.models import failing
from checks.proving.paths import GLANCE, Again, Closed, Ledger, Path, Step, Stop, Trail
from checks.proving.record import Found, ProofRecord, allowance
from checks.proving.statements import condition_of
from theory import proving
from theory.proving import SECOND, Budget, Model
from theory.proving.kernel.solver import solver_of
from theory.symbolic import Halt

_PER_PATH = 120  # work
_FEW_ITEMS = 3  # finite lists of so many are gone through before anything else is tried
_LONGEST = 8  # of the lists that are written out, unless that would cover them all
_SHOWN_STEPS, _SHOWN_LINES, _STORED_QUERIES = 30, 60, 100


@dataclass
class Attempts:
    """Tries to prove a claim, and then each lemma that it uses, with the same work for each."""

    profile: Profile
    seconds: float
    on_claim: Callable[[], None] = lambda: None
    _proved: set[Claim] = field(default_factory=set)

    def at(self, claim: Claim, users: tuple[Claim, ...] = ()) -> Found:
        self.on_claim()
        seconds = max(self.seconds, allowance(claim, self.profile)) if users else self.seconds
        prover = Prover(claim, self.profile, int(seconds * SECOND))
        with warnings.catch_warnings(action="ignore"):  # the search gives them
            record = prover.prove()
        record = replace(record, uses=tuple(each.id for each in prover.executor.uses))
        if not record.gap or record.up_to:
            gaps = (self._gap_in(lemma, (*users, claim)) for lemma in prover.executor.uses)
            if gap := next(filter(None, gaps), ""):
                record = ProofRecord(gap, uses=record.uses)
        return Found(record, prover.counterexample)

    def _gap_in(self, lemma: Claim, users: tuple[Claim, ...]) -> str:
        if lemma in users:
            circle = " → ".join(each.id for each in (*users[users.index(lemma) :], lemma))
            return f"it rests on a circle: {circle}"
        if lemma not in self._proved:
            gap = "it is about floats" if lemma.floats else self.at(lemma, users).record.gap
            if gap:
                return f"it rests on {lemma.id}, which is not proved ({gap})"
            self._proved.add(lemma)
        return ""


@dataclass
class _Sweep:
    """All paths for one way of drawing."""

    gap: str = ""
    next_length: float = math.inf  # the least that was left out
    paths: int = 0
    had_unknowns: bool = False
    concluded: bool = False  # some path got to the end
    steps: list[Step] = field(default_factory=list)
    was_long: bool = False  # it met a list or a loop of any length
    cases: int = 1  # in the finite ranges of one path


class Prover:
    def __init__(self, claim: Claim, profile: Profile, work: int) -> None:
        self.claim, self.strategies, self.work = claim, claim.strategies(profile), work
        self.ledger = Ledger(Budget(work))
        self.executor = ProvingExecutor(profile, self._be_patient)
        self.counterexample: Choices | None = None
        self._ceiling = work

    def prove(self) -> ProofRecord:
        with self.ledger.budget.at_most(0.6 * self.work):
            finite = self._sweep(_FEW_ITEMS, enumerating=True, only_finite=True)
        if not finite.gap or self.counterexample:
            return ProofRecord(finite.gap) if finite.gap else self._record(finite)
        whole = self._sweep(None)
        if not whole.gap:
            return self._record(whole)
        found = ProofRecord(whole.gap)
        if not self.counterexample and whole.was_long:
            short = self._by_length(0.6 if 1 < whole.cases <= MOST_CASES else 1)
            found = short if not short.gap or short.up_to is None else replace(short, gap=whole.gap)
        if found.gap and not self.counterexample and whole.cases > 1:
            listed = self._by_length(1, enumerating=True)
            if not listed.gap:
                return listed
            if (listed.up_to or 0) > (found.up_to or 0):
                found = replace(listed, gap=found.gap)
        return ProofRecord(found.gap) if self.counterexample else found

    def _by_length(self, share: float, **how: bool) -> ProofRecord:
        """With lists written out, to ever greater lengths."""
        closed, longest = None, 1
        with self.ledger.budget.at_most(share * self.ledger.budget.left):
            while not (sweep := self._sweep(longest, **how)).gap:
                if sweep.next_length == math.inf:
                    return self._record(sweep)
                closed, longest = sweep, int(sweep.next_length)
                if longest > _LONGEST and not self._may_finish(longest):
                    break
        gap = sweep.gap or f"lists of {longest} items or more were not tried"
        if closed is None or not closed.concluded or self.counterexample:
            return ProofRecord(gap)
        return replace(self._record(closed), gap=gap, up_to=longest - 1)

    def _may_finish(self, longest: int) -> bool:
        return longest <= 32 and self.ledger.budget.spent < self.work / 2

    def _sweep(self, longest: int | None, **how: bool) -> _Sweep:
        budget = self.ledger.budget
        outer, start = budget.limit, budget.spent
        self._ceiling = start + int(0.85 * budget.left)
        sweep, trail = _Sweep(), Trail()
        self.ledger.steps, self.ledger.entries = {}, Entries()
        try:
            while True:
                path = Path(self.ledger, trail, longest=longest)
                inputs = Inputs(path, **({"enumerating": False} | how))
                try:
                    self._follow(path, inputs, first=not sweep.paths)
                except Again:
                    sweep.paths, trail, self.ledger.steps = 0, Trail(), {}
                    self.ledger.relied_on.clear()
                    continue
                finally:
                    sweep.was_long |= inputs.is_long or bool(
                        path.lengths or path.too_long or self.ledger.loops
                    )
                    sweep.cases = max(sweep.cases, inputs.cases)
                sweep.paths += 1
                sweep.had_unknowns |= path.has_unknowns
                sweep.concluded |= path.concluded
                if path.too_long and inputs.only_finite:
                    raise Stop("there are too many cases to go through")
                sweep.next_length = min([sweep.next_length, *path.too_long])
                if (
                    sweep.paths >= 16
                    and (budget.spent - start) * (1 / _done(trail) - 1) > 3 * budget.left
                ):
                    raise Stop("there are too many paths for the budget")
                if not trail.advance():
                    sweep.steps = list(self.ledger.steps.values())
                    return sweep
        except Stop as stop:
            sweep.gap = stop.reason
            if stop.suspect and not (inputs.is_long or path.lengths):
                self._try_model(inputs, stop)
        except Halt:
            sweep.gap = f"the budget is spent after {sweep.paths} paths"
        finally:
            budget.limit = outer
        return sweep

    def _be_patient(self) -> None:
        """A claim with lemmas or invariants was written to be proved for every length."""
        self.ledger.budget.limit = max(self.ledger.budget.limit, self._ceiling)

    def _follow(self, path: Path, inputs: Inputs, *, first: bool) -> None:
        executor, claim, budget = self.executor, self.claim, self.ledger.budget
        executor.path, executor.root = path, sys._getframe().f_code
        with executor.running(claim.function) as run, suppress(Closed):
            budget.spent += _PER_PATH
            self.ledger.charge()
            case = path.guarded(lambda: executor.data(inputs.case(self.strategies)))
            others = inputs.is_long or (not inputs.enumerating and 1 < inputs.cases <= MOST_CASES)
            if first and path.longest is None and others:  # leave work for the other ways
                budget.limit = min(budget.limit, int(self._ceiling - 0.5 * self.work))
                budget.limit = max(budget.limit, budget.spent + self.work // 10)
            outcome = path.guarded(lambda: outcome_of(executor.callee(claim.check), case, run))
            where = f"{claim.file.name}:{claim.function.__code__.co_firstlineno}"
            path.concluded = True
            for check in path.checks:
                check()
            path.show(path.guarded(lambda: condition_of(outcome)), where, "the conclusion")

    def _try_model(self, inputs: Inputs, stop: Stop) -> None:
        for model in self._models(inputs, stop):
            choices = tuple(read(model) for read in inputs.readings)
            if found := failing(self.claim, self.strategies, choices):
                self.counterexample = found
                return

    def _models(self, inputs: Inputs, stop: Stop) -> Iterator[dict[proving.Term, Fraction]]:
        """The solver's, and then one that short decimals can hold, since floats have no 1/3."""
        assert stop.suspect
        facts, goal, model = stop.suspect
        yield model.values
        if inputs.floats:
            for scale in (100, 10**6):
                grid = [proving.equal(proving.floor(x * scale), x * scale) for x in inputs.floats]
                answer = proving.prove((*facts, *grid), goal, Budget(2 * GLANCE))
                if isinstance(answer, Model):
                    yield answer.values

    def _record(self, sweep: _Sweep) -> ProofRecord:
        steps = sweep.steps
        ranked = sorted(range(len(steps)), key=lambda i: _rank(steps[i]))
        shown = [steps[i] for i in sorted(ranked[:_SHOWN_STEPS])]
        lines = list(_lines(shown))
        many = f"all {sweep.paths} paths" if sweep.paths > 1 else "the one path"
        head = f"{many} of the claim {'are' if sweep.paths > 1 else 'is'} closed"
        if not sweep.had_unknowns:
            head = f"every case is evaluated without rounding, on {sweep.paths} paths in all"
        left_out = [f"… and {len(steps) - len(shown)} more steps"] * (len(steps) > len(shown))
        kept = [steps[i] for i in ranked[:_STORED_QUERIES]]
        queries = dict.fromkeys(query for each in kept for query in self._queries(each))
        return ProofRecord(
            "", None, (), (head, *lines, *left_out), tuple(queries)[:_STORED_QUERIES]
        )

    def _queries(self, step: Step) -> tuple[str, ...]:
        if step.proof:
            return step.proof.queries
        if step.is_cited:
            return ()
        return (solver_of(self.ledger.budget).encoder.script([*step.facts, ~step.goal]),)


def _done(trail: Trail) -> float:
    """The share of the strategies' choices that has been reached, with the current one."""
    done, share = 0.0, 1.0
    for taken, options, subject in trail.choices:
        if subject is not None:
            break
        share /= options
        done += taken * share
    return done + share


def _rank(step: Step) -> int:
    """Those that matter most come first, if not all can be shown."""
    return 0 if step.proof or step.is_cited else 1 if step.what else 2


def _lines(steps: list[Step]) -> Iterator[str]:
    """Each step lists its facts, or else those that the last one lacked."""
    before: set[proving.Condition] = set()
    for step in steps:
        facts = [str(each) for each in step.facts if each not in before]
        if not before <= set(step.facts):
            facts = list(map(str, step.facts))
        if facts:
            lead = "and given" if len(facts) < len(step.facts) else "given"
            yield f"{lead} {', '.join(facts)}"[:2000]
        before = set(step.facts)
        yield f"  {step.place}: {step.what or 'a comparison is settled'}"
        proof = (
            step.proof.steps
            if step.proof
            else (f"{step.goal}{'' if step.is_cited else ': by z3'}",)
        )
        yield from (f"    {line}" for line in proof[:_SHOWN_LINES])
        if len(proof) > _SHOWN_LINES:
            yield f"    … and {len(proof) - _SHOWN_LINES} more lines"
