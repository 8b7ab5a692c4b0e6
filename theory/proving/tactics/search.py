"""The search for a proof: what every tactic shares."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from theory.proving.answers import Proof
from theory.proving.budget import Budget
from theory.proving.kernel import rules
from theory.proving.kernel.normal import Guess, Normaliser
from theory.proving.kernel.sequents import Refused, Sequent, Step
from theory.proving.kernel.solver import Values, solve
from theory.proving.tactics.models import falsifies
from theory.proving.tactics.samples import Points, sample
from theory.proving.tactics.tidying import functions
from theory.proving.terms import TRUE, Condition, Term, equal, substitute, walk

MAX_DEPTH = 36
FEW = 20  # samples
GLANCE = 6_000  # the work that z3 gets on each subgoal, before any tactic
MAX_GLANCED = 150  # nodes

Tactic = Callable[["Search", Sequent], Proof | None]
Lift = Callable[[Values], Iterable[Values]]


class Search:
    """What is known while one question is decided. `strategy` is the tactic for any subgoal."""

    def __init__(self, budget: Budget, strategy: Tactic) -> None:
        self.budget, self.strategy = budget, strategy
        self.false: dict[Sequent, Values] = {}  # with a point that shows it
        self.doubts: dict[Sequent, Values] = {}  # with a model from z3
        self.patient = False  # whether bisection may take long
        self.derivatives = 0  # how many have been taken on the way to the present goal
        self.derived: set[Term] = set()  # quotients, whose remainders are not to be taken
        self.inverted: set[Term] = set()  # the variables that have brought infinity to 0
        self._depth = 0
        self._suspect: Values | None = None  # where the last false goal was false
        self._proofs: dict[Condition, list[Proof]] = {}
        self._failed: set[Sequent] = set()
        self._glanced: set[Sequent] = set()
        self._points: dict[tuple[Condition, ...], Points] = {}
        self._normalisers: dict[tuple[Condition, ...], Normaliser] = {}

    def points(self, s: Sequent) -> Points:
        if s.hypotheses not in self._points:
            self._points[s.hypotheses] = sample(s.hypotheses, self.budget)
        return self._points[s.hypotheses]

    def guess(self, s: Sequent) -> Guess:
        """Signs as the samples show them, or as z3 does where there are too few samples."""
        if self.points(s).size >= FEW:
            return self.points(s).sign
        return lambda t: 1 if self.holds(s, t >= 0) else -1 if self.holds(s, t <= 0) else 0

    def normaliser(self, s: Sequent) -> Normaliser:
        if s.hypotheses not in self._normalisers:
            self._normalisers[s.hypotheses] = Normaliser(self.guess(s), self.budget)
        return self._normalisers[s.hypotheses]

    def factored(self, s: Sequent, t: Term) -> list[tuple[Term, int]]:
        return self.normaliser(s).quotient(t).factored()[1]

    def quickly(self, s: Sequent) -> Proof | None:
        """A proof that is known, evident, or easy for z3."""
        self.budget.spend(20)
        for proof in self._proofs.get(s.goal, ()):
            if s.follows_from(proof):
                return proof
        if s in self._glanced:
            return None
        self._glanced.add(s)
        size = len(walk(s.goal))
        self.budget.spend(40 + 15 * size)
        if step := rules.evident(s):
            return self._keep(step.close())
        return self.by_solver(s, GLANCE) if size <= MAX_GLANCED else None

    def by_solver(
        self, s: Sequent, work: float, *, engine: str | None = None, facts: int = 0
    ) -> Proof | None:
        answer = solve(s, self.budget, work, engine=engine, facts=facts)
        if isinstance(answer, dict):
            self.doubts[s] = answer
        return self.settle(s, answer)

    def settle(self, s: Sequent, answer: Step | Values | None) -> Proof | None:
        """Takes in the answer of a rule that may also give a point."""
        if isinstance(answer, Step):
            return self._keep(answer.close())
        if answer is not None and falsifies(answer, s, self.budget):
            self.false[s] = self._suspect = answer
        return None

    def _keep(self, proof: Proof) -> Proof:
        self._proofs.setdefault(proof.goal, []).append(proof)
        return proof

    def holds(self, s: Sequent, condition: Condition) -> bool:
        return self.quickly(s.asking(condition)) is not None

    def prove(self, s: Sequent) -> Proof | None:
        if proof := self.quickly(s):
            return proof
        if s in self._failed or s in self.false or self._depth >= MAX_DEPTH:
            return None
        self._failed.add(s)  # at once, so that the search cannot go round in a circle
        unreliable = any(each.op == "==" and functions(each) for each in s.hypotheses)
        if not unreliable and self.points(s).refute(s.goal):
            return None
        self._depth += 1
        try:
            proof = self.first(s, [self.strategy])
        finally:
            self._depth -= 1
        return proof and self._keep(proof)

    def again(self, s: Sequent) -> Proof | None:
        """A second search, in which bisection may use all the work that is left."""
        if not functions(s.goal):
            return None
        self.patient = True
        self._failed.clear()
        return self.prove(s)

    def first(self, s: Sequent, tactics: Iterable[Tactic], share: float = 1) -> Proof | None:
        """Tries tactics in turn, each with a share of the work that is left."""
        held_back = (1 - share) / (1 + self._depth / 2)  # less further down, where shares multiply
        for tactic in tactics:
            with self.budget.at_most((1 - held_back) * self.budget.left), suppress(Refused):
                if proof := tactic(self, s):
                    return proof
            self.budget.spend(10)
            if s in self.false:
                break
        return None

    def follow(self, step: Step, then: Tactic | None = None) -> Proof | None:
        """Proves the premises of a step; the last one by `then`, if that is given."""
        before = [Search.prove] * (len(step.premises) - 1)
        return self.along(step, [*before, then] if then else [])

    def along(
        self, step: Step, tactics: Sequence[Tactic], lift: Lift = lambda values: [values]
    ) -> Proof | None:
        """Proves the first premises of a step by these tactics, and the rest as usual.

        From a point where a premise is false, `lift` guesses where the conclusion is.
        """
        s, proofs = step.conclusion, []
        for i, premise in enumerate(step.premises):
            self._suspect = self.false.get(premise)
            proof = self.first(premise, [tactics[i]]) if i < len(tactics) else self.prove(premise)
            if proof is None:
                if self._suspect is not None:
                    values = dict.fromkeys(s.variables, Fraction(1)) | self._suspect
                    for each in lift(values):
                        self.settle(s, {x: each[x] for x in s.variables})
                        if s in self.false:
                            return None
                return self._edge_apart(step, premise)
            proofs.append(proof)
        return step.close(proofs)

    def _edge_apart(self, step: Step, premise: Sequent) -> Proof | None:
        """If a strict premise fails only on an edge of the region, that edge becomes a case."""
        s, goal, values = step.conclusion, premise.goal, self.false.get(premise)
        if values is None or goal.op not in ("<", "!=") or self.points(premise).refute(goal):
            return None
        weak = [each for each in s.hypotheses if each.op == "<="]
        for each in sorted(weak, key=lambda each: set(each.variables).isdisjoint(goal.variables)):
            inside = each.args[0] < each.args[1]
            if substitute(equal(*each.args), values) is TRUE and ~inside not in s.hypotheses:
                return self.follow(rules.cases(s, inside))
        return None

    def change(
        self,
        s: Sequent,
        old: dict[Term, Term],
        new: dict[Term, Term],
        ranges: Sequence[Condition] = (),
        then: Tactic | None = None,
    ) -> Proof | None:
        """Follows a change of variables."""

        def back(values: Values) -> Iterator[Values]:
            found = {x: substitute(t, values).value for x, t in old.items()}
            yield values | {x: value for x, value in found.items() if value is not None}

        step = rules.change(s, old, new, ranges)
        before = [Search.prove] * (len(step.premises) - 1)
        return self.along(step, [*before, then or Search.prove], back)

    def certify(
        self, s: Sequent, products: Sequence[rules.Product], then: Tactic | None = None
    ) -> Proof | None:
        return self.follow(rules.certificate(s, products, self.guess(s), self.budget), then)


def by(rule: Callable[..., Step], *args: object, then: Tactic | None = None) -> Tactic:
    """The tactic that applies a rule."""
    return lambda search, s: search.follow(rule(s, *args), then)


def only(kept: Iterable[Condition], then: Tactic = Search.prove) -> Tactic:
    """The tactic that forgets the other hypotheses."""
    hypotheses = tuple(kept)
    return lambda search, s: then(search, Sequent(hypotheses, s.goal))


def without(hypothesis: Condition, then: Tactic = Search.prove) -> Tactic:
    """The tactic that forgets one hypothesis."""
    return lambda search, s: only((h for h in s.hypotheses if h is not hypothesis), then)(search, s)
