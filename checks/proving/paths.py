"""One path through a claim: what is known on it, where it forks, and what it owes.

The body runs once for each path. A comparison that the facts do not settle is a fork: this run
takes one side, and a later run the other. A path on which the claim fails or raises must be shown
to be impossible.
"""

from __future__ import annotations

import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any, NamedTuple, NoReturn, TypeVar

from hypothesis.errors import UnsatisfiedAssumption

from checks.proving.entries import Entries, Product
from theory import proving
from theory.errors import Undecided
from theory.proving import FALSE, TRUE, Budget, Condition, Model, Open, Proof, Term
from theory.proving.terms import TRANSCENDENTAL, ZERO, conjuncts
from theory.symbolic import Halt
from theory.symbolic import steps as work_done
from theory.symbolic.runs import current, place

T = TypeVar("T")
Facts = tuple[Condition, ...]

GLANCE = proving.SECOND // 25  # the work for a question that may as well stay open
FEW = 64  # an integer up to this size is made concrete where Python needs one
_MOST_FORKS = 200
_SHOWN_FORKS = 4


class Suspect(NamedTuple):
    """Values at which the solver thinks that the facts hold and the goal does not."""

    facts: Facts
    goal: Condition
    model: Model


class Stop(Halt):
    """There is no proof."""

    def __init__(self, reason: str, suspect: Suspect | None = None) -> None:
        self.reason, self.suspect = reason, suspect


class Closed(Halt):
    """The path ends here, and owes nothing more."""


class Again(Halt):
    """A guess about a loop has changed, so all paths must be followed anew."""


class Step(NamedTuple):
    """A goal that was shown. Unless it has a proof or is cited, z3 refuted its negation."""

    place: str
    what: str
    facts: Facts
    goal: Condition
    proof: Proof | None
    is_cited: bool = False


@dataclass
class Ledger:
    """What all attempts at one claim share."""

    budget: Budget
    entries: Entries = field(default_factory=Entries)
    loops: dict[Any, Any] = field(default_factory=dict)  # what each loop is thought to do
    relied_on: set[Any] = field(default_factory=set)  # the loops whose beliefs a path has used
    steps: dict[tuple[Facts, Condition], Step] = field(default_factory=dict)
    _possible: dict[Facts, bool] = field(default_factory=dict)
    _answers: dict[tuple[Facts, Condition], tuple[Proof | Model | Open, int]] = field(
        default_factory=dict
    )
    _charged: int = field(default_factory=work_done)

    def charge(self) -> None:
        """Pays for the steps of the body, and ends the run if nothing is left."""
        before, self._charged = self._charged, work_done()
        self.budget.spent += self._charged - before
        if not self.budget.left:
            current.executor.path.end(Halt())
        current.executor.limit = current.steps + self.budget.left

    def possible(self, facts: Facts) -> bool:
        if (known := self._possible.get(facts)) is None:
            known = True
            with suppress(Exception):  # the claim's own handlers must never see the solver's faults
                known = proving.feasible(facts, self.budget)
            self.charge()
            self._possible[facts] = known
        return known

    def prove(self, facts: Facts, goal: Condition, work: float) -> Proof | Model | Open:
        answer, allowed = self._answers.get((facts, goal), (Open("the budget is spent"), 0))
        work = int(min(work, self.budget.left))
        if isinstance(answer, Open) and work > allowed:
            try:
                with self.budget.at_most(work):
                    answer = proving.prove(facts, goal, self.budget)
            except Exception as error:
                answer = Open(f"the solver failed with {type(error).__name__} ({error})")
            self._answers[facts, goal] = answer, work
        return answer


@dataclass
class Trail:
    """The choices of one run. The next run repeats them, but for the last that has more options."""

    choices: list[tuple[int, int, object]] = field(default_factory=list)  # taken, options, subject
    position: int = 0

    def choose(self, options: int, subject: object) -> int | None:
        """None if the last run met another choice here."""
        if self.position == len(self.choices):
            self.choices.append((0, options, subject))
        taken, *met = self.choices[self.position]
        self.position += 1
        return taken if met == [options, subject] else None

    def advance(self) -> bool:
        """Whether there is another path."""
        if self.position != len(self.choices):
            raise Stop("the claim does not repeat itself: it depends on more than its arguments")
        self.position = 0
        while self.choices:
            taken, options, subject = self.choices.pop()
            if taken + 1 < options:
                self.choices.append((taken + 1, options, subject))
                return True
        return False


class Path:
    """One run. A fact about the generic entry of a vector holds for every entry."""

    def __init__(self, ledger: Ledger, trail: Trail, *, longest: int | None) -> None:
        self.ledger, self.entries, self.trail = ledger, ledger.entries, trail
        self.longest = longest  # of a list or a range; None if they may have any length
        self.too_long: list[int] = []  # the lengths that were left out for that
        self.facts: Facts = ()
        self.forks: Facts = ()  # those of the facts that chose this path
        self.lengths: set[Term] = set()  # of the vectors so far, each known to be at least 1
        self.indexes: dict[tuple[Term, Term], None] = {}  # each is a length, and a place below it
        self.ending: Halt | None = None  # kept, since `finally` and `with` can swallow it
        self.checks: list[Callable[[], None]] = []  # must pass before the path is closed
        self.finished: dict[Any, Any] = {}  # the loops that have run to their end
        self.prefix: Any = None  # while a conclusion is read as an invariant
        self.concluded = False  # the body has returned
        self.is_cut = False  # it has entered a pass of a loop of any length
        self.frozen = False  # vectors may be the same object without our knowing
        self.drawing = False  # a strategy's own function runs, as it is written
        self.trusted = False  # a lemma runs, which cannot fail
        self.may_assume = True  # `assume` discards the case; otherwise its condition is owed
        self.guess: Callable[[], None] | None = None  # withdraws the guess that is being tried
        self._outside: Facts | None = None  # the facts before a generic entry was entered
        self._names: Counter[str] = Counter()

    # Ends

    def end(self, ending: Halt) -> NoReturn:
        self.ending = self.ending or ending
        raise self.ending

    def stop(self, reason: str, suspect: Suspect | None = None) -> NoReturn:
        if self.guess and not self.ending:
            self.guess()
            self.end(Again())
        self.end(Stop(reason, suspect))

    def cannot(self, what: str) -> NoReturn:
        if self.trusted:  # a proved lemma gets here only by a fork that a glance left open
            self.refute(place(), f"{what} cannot be followed")
        self.stop(f"{place()}: {what} cannot be followed")

    def close(self) -> NoReturn:
        for check in self.checks:
            check()
        self.end(Closed())

    @contextmanager
    def setting(self, **flags: Any) -> Iterator[None]:
        before = {name: getattr(self, name) for name in flags}
        vars(self).update(flags)
        try:
            yield
        finally:
            vars(self).update(before)

    def guarded(self, run: Callable[[], T]) -> T:
        """Runs code of the claim. If that raises, the path must be impossible."""
        try:
            found = run()
        except UnsatisfiedAssumption:
            if not self.may_assume:
                self.refute(place(), "an assumption does not hold")
            self.close()
        except (Exception, SystemExit) as error:
            self._raised(error)
        if self.ending:
            raise self.ending
        if unfollowed := current.run.unfollowed:
            self.stop(f"{unfollowed} cannot be followed")
        return found

    def _raised(self, error: BaseException) -> NoReturn:
        if self.ending:
            raise self.ending
        if isinstance(error, Undecided):
            self.stop(str(error))
        frames = traceback.extract_tb(error.__traceback__)
        hers = [each for each in frames if current.executor.project.owns(each.filename)] or frames
        where = f"{PurePath(hers[-1].filename).name}:{hers[-1].lineno}"
        what = f"{type(error).__name__} ({error})".removesuffix(" ()")
        if isinstance(error, NameError) and self.ledger.loops:
            self.stop(f"{where}: `{hers[-1].line}` needs a value that a loop left unknown")
        if isinstance(error, TypeError | AttributeError | NameError | RecursionError):
            self.stop(f"{where}: `{hers[-1].line}` cannot be followed: {what}")
        if self.trusted and is_faithful(error):
            self.close()
        self.refute(where, f"it raises {what}")

    # Knowledge

    @property
    def is_generic(self) -> bool:
        """Whether the code at hand runs on the generic entry of a vector."""
        return self._outside is not None

    @property
    def has_unknowns(self) -> bool:
        return bool(self._names)

    def key(self, label: str) -> tuple[str, int]:
        """A key that no other variable of this path has."""
        if self.is_generic:
            self.cannot("this, for each entry of a list of any length,")
        self._names[label] += 1
        return label, self._names[label]

    def fresh(self, label: str, whole: bool) -> Term:
        return self.entries.variable(self.key(label), label, whole)

    def assume(self, condition: Condition) -> None:
        current.steps += 20 + len(self.facts) // 2
        self.facts += tuple(each for each in conjuncts(condition) if each not in self.facts)

    def index(self, length: Term, label: str) -> Term:
        """Some place in the vectors of this length."""
        at = self.fresh(label, whole=True)
        self.assume((at >= 0) & (at < length))
        self.indexes[length, at] = None
        return at

    def sum_of_first(self, product: Product, length: Term, count: Term) -> Term:
        """Of at least one entry. Its sign becomes a fact."""
        entry, total = self.entries.product(product), self.entries.first(product, length, count)
        if product and not self.is_generic and self.implies(entry >= 0):
            self.assume(total > 0 if self.implies(entry > 0) else total >= 0)
        return total

    def known(self, goal: Condition) -> Facts:
        """The facts, and what they say of the sums and the entries that are in use."""
        if not self.lengths:
            return self.facts
        general = self.facts if self._outside is None else self._outside
        more = self.entries.consequences(self.facts, general, goal, self.indexes, self._evident)
        return tuple(dict.fromkeys(self.facts + more))

    def _evident(self, facts: Facts, goal: Condition) -> bool:
        return goal is TRUE or not self.ledger.possible((*facts, ~goal))

    def implies(self, goal: Condition, *, work: float = 0, what: str = "") -> bool:
        """Whether the facts are seen to imply the goal: at once, or else with so much work."""
        if goal is TRUE or goal is FALSE or goal in self.facts:
            return goal is not FALSE
        facts = self.known(goal)
        if goal in facts:
            return True
        proof = None
        if not self._evident(facts, goal):
            answer = self.ledger.prove(facts, goal, work) if work else None
            if not isinstance(answer, Proof):
                return False
            proof = answer
        self._record(Step("", what, facts, goal, proof))
        return True

    def cite(self, conclusion: Condition, where: str, lemma: str) -> None:
        """Notes, for the reader, that a lemma gave this fact."""
        before = tuple(each for each in self.facts if each not in conjuncts(conclusion))
        if conclusion.args:
            self._record(Step(where, f"by {lemma}", before, conclusion, None, is_cited=True))

    def _record(self, step: Step) -> None:
        if (key := (step.facts, step.goal)) not in self.ledger.steps:
            self.ledger.steps[key] = step._replace(place=step.place or place())

    # Forks

    def choose(self, options: int, subject: object = None) -> int:
        """Each number below `options`, on a path of its own."""
        if options == 0:
            self.close()
        if options == 1:
            return 0
        if subject is None and self.is_generic:
            self.cannot("this, for each entry of a list of any length,")
        if (taken := self.trail.choose(options, subject)) is None:
            self.stop("the claim does not repeat itself: it depends on more than its arguments")
        return taken

    def decide(self, condition: Condition) -> bool:
        """The truth of a condition on this path."""
        if condition is TRUE or condition is FALSE:
            return condition is TRUE
        if self.implies(condition):
            return True
        if not self.is_generic and (lengths := self.entries.lengths(condition)):
            return self._decide_for_all(condition, *lengths)
        if self.implies(~condition):
            return False
        if any(each.op in TRANSCENDENTAL for each in proving.walk(condition)):
            for side in (condition, ~condition):  # z3 alone knows little of exp and log
                if self.implies(side, work=GLANCE):
                    return side is condition
        truth = self.choose(2, condition) == 0
        self._fork(condition if truth else ~condition)
        return truth

    def _decide_for_all(self, condition: Condition, length: Term) -> bool:
        if truth := self.choose(2) == 0:
            self.assume(condition)
        else:
            self._fork(~self.entries.at(condition, length, self.index(length, "j")))
        return truth

    def _fork(self, condition: Condition) -> None:
        self.assume(condition)
        self.forks += (condition,)
        if len(self.forks) > _MOST_FORKS:
            self.stop(f"{place()}: a path has more than {_MOST_FORKS} comparisons")

    def allows(self, condition: Condition, what: str) -> bool:
        """Like `decide`, for the domain of an operation, which nearly always holds."""
        if self.implies(condition, what=what):
            return True
        if self.implies(condition, work=2 * GLANCE, what=what):
            self.assume(condition)
            return True
        return self.decide(condition)

    def is_small(self, n: Term, size: int = FEW) -> bool:
        return self.implies((n >= -size) & (n <= size))

    def concrete(self, n: Term) -> int:
        """The value of an integer, with a path for each. A large one counts as a length."""
        if n.value is not None:
            return int(n.value)
        low, high = -FEW, FEW
        if not self.is_small(n):
            if self.longest is None or not self.implies(n >= low):
                self.too_long.append(high)
                self.cannot(f"a use of {n} as a count, an index or a key")
            high = self.longest
            if self.decide(n > high):
                self.too_long.append(high + 1)
                self.close()
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if self.decide(n <= middle) else (middle + 1, high)
        return low

    def cases(self, run: Callable[[], T]) -> list[tuple[Condition, T]]:
        """What a function of a generic entry gives, under each of some exclusive conditions."""
        if self.is_generic:
            self.cannot("a loop over a list of any length, inside another,")
        facts, forks, found, learnt = self.facts, self.forks, [], []
        all_returned = True
        with self.setting(trail=Trail(), _outside=facts):
            while True:
                self.facts, self.forks = facts, forks
                try:
                    value = self.guarded(run)
                except Closed:
                    self.ending, all_returned = None, False
                else:
                    guards = self.forks[len(forks) :]
                    found.append((proving.all_of(*guards), value))
                    chosen = conjuncts(found[-1][0])
                    learnt.append([each for each in self.facts[len(facts) :] if each not in chosen])
                if not self.trail.advance():
                    break
        self.facts, self.forks = facts, forks
        if not found:
            self.close()
        if not all_returned:
            self.assume(proving.any_of(*(guard for guard, _ in found)))
        for (guard, _), new in zip(found, learnt, strict=True):
            for each in new:
                always = all(each in other for other in learnt)
                self.assume(each if always else proving.implies(guard, each))
        return found

    # Debts

    def show(self, goal: Condition, where: str, what: str) -> None:
        """Proves a goal, which is then a fact."""
        for part in conjuncts(goal):
            if part is FALSE:
                if self.trusted:
                    self.close()
                self.refute(where, f"{what} is false")
            if not (self.trusted or part in self.facts):
                answer = self._proved(self.facts, part, where, what)
                if isinstance(answer, Open) and self._is_impossible(self.forks, where):
                    self.close()
                if not isinstance(answer, Proof):
                    self._give_up(answer, f"{where}: {what}, {part}, was not shown")
        self.assume(goal)

    def refute(self, where: str, why: str) -> NoReturn:
        """Proves that the path is impossible, since something goes wrong on it."""
        last = self.forks[-1] if self.forks else TRUE
        answer = self._proved(self._without(last), ~last, where, f"or else {why}")
        if isinstance(answer, Proof):
            self.close()
        if isinstance(answer, Open) and self._is_impossible(self.forks[:-1], where):
            self.close()
        self._give_up(answer, f"{where}: {why}")

    def _without(self, fork: Condition) -> Facts:
        return tuple(each for each in self.facts if each not in conjuncts(fork))

    def _is_impossible(self, forks: Facts, where: str) -> bool:
        for fork in forks[::-1][:8]:
            answer = self._proved(
                self._without(fork), ~fork, where, "no case gets here", 2 * GLANCE
            )
            if not isinstance(answer, Open):
                return isinstance(answer, Proof)
        return False

    def _proved(
        self, facts: Facts, goal: Condition, where: str, what: str, work: float = 0
    ) -> Proof | Suspect | Open:
        self.ledger.charge()
        work = work or (6 * GLANCE if self.guess else 0.85 * self.ledger.budget.left)
        with self.setting(facts=facts):
            known = self.known(goal)
        answer = self.ledger.prove(known, goal, work)
        if not (isinstance(answer, Proof) or self.is_generic):
            for generic in self.entries.averaged(goal):
                if isinstance(second := self.ledger.prove(known, generic, work), Proof):
                    answer, what = second, f"{what}, {goal}, as the mean over the entries"
                    break
            else:
                with self.setting(facts=facts):
                    if last := self._by_induction(goal, where, work):
                        return last
        if isinstance(answer, Proof):
            self._record(Step(where, what, known, goal, answer))
        return Suspect(known, goal, answer) if isinstance(answer, Model) else answer

    def _by_induction(self, goal: Condition, where: str, work: float) -> Proof | None:
        """On the number of entries in its sums. The proof is that of the step."""
        entries = self.entries
        for length in [] if entries.lengths(goal) else entries.summed_lengths(goal):
            k, shown = entries.variable(("induction", goal, length), "k", whole=True), []
            for count in (ZERO, k):
                with self.setting(facts=self.facts, indexes=self.indexes | {(length, count): None}):
                    if count is k:
                        self.assume((k >= 1) & (k < length))
                        for each in entries.products(goal, length):
                            self.sum_of_first(each, length, k)
                        self.assume(entries.shortened(goal, length, k, grown=False))
                    known = self.known(part := entries.shortened(goal, length, count, grown=True))
                if not isinstance(proof := self.ledger.prove(known, part, work / 2), Proof):
                    break
                shown.append(Step(where, f"by induction, for entry {count}", known, part, proof))
            else:
                for step in shown:
                    self._record(step)
                return shown[1].proof
        return None

    def _give_up(self, answer: Suspect | Open, reason: str) -> NoReturn:
        if self.forks:
            shown = ["…"] * (len(self.forks) > _SHOWN_FORKS) + list(self.forks[-_SHOWN_FORKS:])
            reason += f" on the path where {', '.join(map(str, shown))}"
        if isinstance(answer, Suspect):
            self.stop(f"{reason}: what is known there allows it to fail", answer)
        self.stop(f"{reason}: {answer.reason}")


def is_faithful(error: BaseException) -> bool:
    """Whether ordinary numbers would raise the same, so that it is no failure of ours."""
    if isinstance(error, ZeroDivisionError) or str(error) == "math domain error":
        return True
    if isinstance(error, TypeError | AttributeError | NameError | RuntimeError | MemoryError):
        return False
    with suppress(IndexError):
        frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
        owns = current.executor.project.owns(frame.f_code.co_filename)
        return bool(owns)
    return False
