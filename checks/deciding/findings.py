"""The record of a search: each distinct case is evaluated once, and the notable ones are kept.

Hypothesis, the hunter and the shrinker all hand their cases to one `Findings`.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from hypothesis.errors import UnsatisfiedAssumption

from checks.deciding.effort import Abandoned, Meter
from checks.deciding.engine import Choices, in_test_case, take_targets
from checks.deciding.equalities import Solver
from checks.deciding.evaluation import estimate, evaluate
from checks.deciding.scores import Feedback, Scorer
from checks.language.declaration import Case, Claim
from checks.language.draws import with_draws_made
from checks.language.outcomes import Outcome
from checks.language.profiles import Profile
from checks.language.statistics import Trial
from checks.proving.drawing import Replay
from checks.proving.isolation import try_to_prove
from checks.proving.record import ProofRecord
from checks.storage.encoding import encode
from checks.storage.witness import FROM_A_MODEL, Witness
from theory.errors import InvalidInput, Undecided

_REMEMBERED_CASES = 200_000
_SOLVING_WORK = 600
# The share of all work that may go to exact evaluation of cases that pass in floats.
_EXACT_SHARE, _EXACT_SHARE_IF_CLOSE = 0.15, 0.25
_CLOSE = 1e-9


def derive_seed(*parts: object) -> int:
    """A 53-bit seed, unrelated to that of any other parts."""
    digest = hashlib.blake2b(repr(parts).encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest) >> 11


@dataclass
class Attempt:
    """A case, and what came of it."""

    drawn: Case
    witness: Witness | None  # None if the case is not data
    key: int = 0  # only equal cases share one
    size: int = 0  # in choices
    origin: Any = None  # what the search that drew it needs to draw it again
    fails_in_floats: bool = False
    outcome: Outcome | None = None
    error: BaseException | None = None
    margin: float | None = None
    tightness: float | None = None

    @property
    def certain(self) -> bool:
        """Whether the case fails, and not by a statistical test."""
        return self.outcome is not None and not self.outcome.holds

    @property
    def suspicion(self) -> tuple[float, float]:
        """Orders the cases of a statistical claim: by p-value, and then by margin."""
        assert self.outcome is not None
        return -self.outcome.p_value, -math.inf if self.margin is None else self.margin

    def case(self, claim: Claim) -> Case:
        """The case as it was drawn, whatever the claim has done to its arguments since."""
        with contextlib.suppress(InvalidInput):
            if self.witness:
                return self.witness.case(claim)
        return self.drawn

    def score(self, claim: Claim, outcome: Outcome) -> None:
        self.margin, self.tightness = outcome.score()
        if claim.degenerate and claim.degenerate(**self.case(claim)):
            self.tightness = None

    def is_tighter_than(self, other: Attempt | None) -> bool:
        return self.tightness is not None and (not other or self.tightness > (other.tightness or 0))


@dataclass
class Findings:
    claim: Claim
    profile: Profile
    seed: int  # of the run: it fixes the screening sample of each case
    level: float  # a case fails with a p-value this small
    on_case: Callable[[], None] = lambda: None
    on_failure: Callable[[Findings], None] = lambda findings: None  # at the first certain one
    guided: bool = False  # whether to score comparisons and count work, for the hunter
    steered: bool = False  # whether a case may pass on its floats alone, without being counted

    draws: int = 0
    distinct: int = 0  # cases, valid or not
    valid: int = 0  # distinct cases that meet the assumptions, up to the first failure
    cases: int = 0  # those of them that were decided without rounding
    keys: list[int] = field(default_factory=list)  # of these; the caller may empty it
    crashes: int = 0
    abandoned: int = 0
    failure: Attempt | None = None  # the last that was visited: while shrinking, the simplest
    crash: Attempt | None = None
    undecided: Attempt | None = None
    tightest: Attempt | None = None
    suspect: Attempt | None = None  # the one with the least p-value
    unfollowed: str | None = None  # a call whose floats went into a case that passed
    proof: ProofRecord | None = None
    meter: Meter = field(default_factory=Meter)

    _known: dict[int, Feedback] = field(default_factory=dict)
    _failures: dict[int, Attempt] = field(default_factory=dict)
    _scorer: Scorer = field(default_factory=Scorer)
    _tightest_in_floats: Attempt | None = None
    _exact_work: float = 0
    _slowdown: float = 0  # of the last exact evaluation, against the same case in floats

    def __post_init__(self) -> None:
        self.strategies = self.claim.strategies(self.profile)
        self._solver = Solver(self.claim, self.strategies)

    def visit_examples(self) -> None:
        """Evaluate the cases that the claim names with `example`, up to the first that fails."""

        def visit() -> None:
            for each in self.claim.examples:
                if not (self.failure or self.crash):
                    self._feedback(self._attempt(dict(each), None), exactly=True)

        if self.claim.examples:
            in_test_case(visit)

    def try_to_prove(self, seconds: float | None = None) -> bool:
        """Once only. A counterexample of the solver's is visited like any other case."""

        def visit(choices: Choices) -> None:
            case = Replay(choices).case(self.strategies)
            self._feedback(self._attempt(case, (FROM_A_MODEL, *choices)), exactly=True)

        if self.proof is None and not (self.failure or self.crash):
            self.proof, choices = try_to_prove(self.claim, self.profile, seconds)
            if choices:
                in_test_case(lambda: visit(choices))
        return self.is_proved

    @property
    def is_proved(self) -> bool:
        return self.proof is not None and not self.proof.gap

    def visit(self, case: Case, choices: Callable[[], Choices], origin: Any = None) -> Feedback:
        """Evaluate a drawn case or, if an assumed equality rejects it, a solution near it."""
        self.on_case()
        self.draws += 1
        case = with_draws_made(self.claim, dict(case))
        made = choices()
        self.meter.add_draw(len(made))
        attempt = self._attempt(case, made, origin)
        is_new = attempt.key not in self._known
        self.distinct += is_new
        feedback = self._feedback(attempt)
        if is_new and feedback.rejected:
            before = self._solver.work
            for solution in self._solver.solutions(case):
                self.meter.spent += _SOLVING_WORK
                solved = self._feedback(self._attempt(solution, made, origin), exactly=True)
                if not solved.rejected:
                    feedback = self._known[attempt.key] = solved
                    break
            self.meter.spent += self._solver.work - before
        return feedback

    @property
    def tightness(self) -> float:
        """The largest so far, be it exact or in floats."""
        best = self.tightest, self._tightest_in_floats
        return max((each and each.tightness) or 0 for each in best)

    def fails(self, feedback: Feedback) -> bool:
        return feedback.key in self._failures

    def settle_tightest(self) -> None:
        """Evaluate exactly the case that came closest in floats."""
        if (attempt := self._tightest_in_floats) and not self.failure:
            self._tightest_in_floats = None
            in_test_case(lambda: self._feedback(attempt, exactly=True))

    def clear_suspect(self) -> None:
        """Forget the statistical failures, and look for no more: there is no second suspect."""
        self.level = -1
        self.failure = next((each for each in self._failures.values() if each.certain), None)
        self._failures.clear()

    def _attempt(self, case: Case, choices: Choices | None, origin: Any = None) -> Attempt:
        try:
            arguments = {name: encode(value) for name, value in case.items()}
            key = derive_seed(json.dumps(arguments))
        except InvalidInput:
            if any(isinstance(value, Random) for value in case.values()):
                raise InvalidInput("st.randoms() cannot be stored: draw an integer seed") from None
            arguments, key = None, derive_seed(len(self._known) if choices is None else choices)
        trial = None
        if self.claim.statistical:
            trial = (derive_seed(self.seed, self.claim.id, "screen", key), 1)
            case = {**case, "trial": Trial(*trial)}
        witness = None if arguments is None else Witness(self.claim.id, arguments, trial, choices)
        return Attempt(case, witness, key, len(choices or ()), origin)

    def _feedback(self, attempt: Attempt, *, exactly: bool = False) -> Feedback:
        """From floats if they may steer and the case is no suspect, and otherwise exact."""
        known = self._known.get(attempt.key)
        exactly = exactly or not self.steered
        if not known or (exactly and not known.exact):
            if len(self._known) > _REMEMBERED_CASES:
                self._known.clear()
            feedback = self._known[attempt.key] = known or Feedback(attempt.key)
            was_valid = feedback.valid
            try:
                if exactly or self._needs_exactness(attempt, feedback):
                    self._decide(attempt, feedback)
            except Abandoned:
                self.abandoned += 1
                feedback.exact = True  # it is not tried again
                raise
            self.valid += feedback.valid and not was_valid
        feedback = self._known[attempt.key]
        self.failure = self._failures.get(feedback.key, self.failure)
        return feedback

    def _needs_exactness(self, attempt: Attempt, feedback: Feedback) -> bool:
        """Run the case in floats. It needs more if it is a suspect, or if it joins the sample."""
        start = self.meter.spent
        try:
            outcome = self._run(estimate, attempt, feedback)
        except UnsatisfiedAssumption:
            feedback.rejected, is_close = True, False
            if self._scorer.ended_in_a_tie:
                return True
        except (Exception, SystemExit):
            return True
        else:
            if not outcome.holds:
                attempt.fails_in_floats = True
                return True
            attempt.score(self.claim, outcome)
            is_close = attempt.margin is not None and attempt.margin > -_CLOSE
            if attempt.is_tighter_than(self._tightest_in_floats):
                self._tightest_in_floats, is_close = attempt, True
        feedback.work = self.meter.spent - start
        share = _EXACT_SHARE_IF_CLOSE if is_close else _EXACT_SHARE
        return self._exact_work + self._slowdown * feedback.work <= share * self.meter.spent

    def _decide(self, attempt: Attempt, feedback: Feedback) -> None:
        start = self.meter.spent
        feedback.exact, feedback.rejected = True, False
        try:
            attempt.outcome = self._run(evaluate, attempt, feedback)
        except UnsatisfiedAssumption:
            feedback.rejected, feedback.valid = True, False
        except Undecided as error:
            attempt.error, self.undecided = error, self.undecided or attempt
        except (Exception, SystemExit) as error:
            self.record_crash(error, attempt)
        else:
            attempt.score(self.claim, attempt.outcome)
            feedback.margin = attempt.margin
            self._record(attempt, attempt.outcome)
        self._exact_work += self.meter.spent - start
        if feedback.work:
            self._slowdown = (self.meter.spent - start) / feedback.work

    def _run(self, run: Callable[..., Outcome], attempt: Attempt, feedback: Feedback) -> Outcome:
        """One evaluation. Its comparisons are scored, unless an earlier one has given scores."""
        scorer, is_scored = self._scorer, self.guided and not feedback.work

        def once(scores: Feedback) -> Outcome:
            take_targets()
            scorer.start(scores)
            outcome = run(self.claim, attempt.drawn, watch=scorer.compared if is_scored else None)
            scores.targets = take_targets()
            return outcome

        if self.guided:
            kind = run, attempt.size.bit_length()
            outcome = self.meter.run(kind, lambda: once(feedback), lambda: once(Feedback()))
        else:
            outcome = once(feedback)
        feedback.valid = True
        if is_scored:
            scorer.concluded(feedback, outcome)
        return outcome

    def record_crash(self, error: BaseException, attempt: Attempt | None = None) -> None:
        """Without an attempt, a strategy has crashed. A crash does not undo a failure."""
        self.crashes += 1
        if not (self.crash or self.failure):
            self.crash = attempt or Attempt({}, None)
            self.crash.error = error

    def _record(self, attempt: Attempt, outcome: Outcome) -> None:
        if not self.failure:
            self.cases += 1
            self.keys.append(attempt.key)
        if attempt.certain:
            self.level = -1  # a certain failure must not shrink into a merely likely one
            if not (self.failure and self.failure.certain):
                self.failure = attempt
                self.on_failure(self)
        if attempt.certain or outcome.p_value <= self.level:
            self._failures[attempt.key] = attempt
            return
        self.unfollowed = self.unfollowed or outcome.unfollowed
        if attempt.is_tighter_than(self.tightest):
            self.tightest = attempt
        if self.claim.statistical:
            self.suspect = max(self.suspect or attempt, attempt, key=lambda each: each.suspicion)
