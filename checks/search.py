"""The search for a counterexample: Hypothesis draws and shrinks, and this keeps the books."""

from __future__ import annotations

import contextlib
import hashlib
import json
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable, UnsatisfiedAssumption

from checks.declaration import Case, Claim
from checks.draws import with_draws_made
from checks.encoding import encode
from checks.evaluation import evaluate
from checks.outcomes import Outcome
from checks.profiles import Profile
from checks.statistics import Trial
from checks.witness import Witness
from theory.errors import InvalidInput, Undecided

_ROUNDS = 3  # Hypothesis counts repeated cases, so it may take a few runs to meet the budget
_GIVING_UP = 300  # Hypothesis gives up on a strategy only after more discarded draws than this


def derive_seed(*parts: object) -> int:
    """A 53-bit seed, unrelated to that of any other parts."""
    digest = hashlib.blake2b(repr(parts).encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest) >> 11


@dataclass
class Sighting:
    """A case, and what came of it."""

    drawn: Case
    witness: Witness | None  # None if the case is not data
    outcome: Outcome | None = None
    error: BaseException | None = None
    margin: float | None = None
    tightness: float | None = None

    @property
    def certain(self) -> bool:
        """Whether the case fails, and not by a statistical test."""
        return self.outcome is not None and not self.outcome.holds

    def case(self, claim: Claim) -> Case:
        """The case as it was drawn, whatever the claim has done to its arguments since."""
        with contextlib.suppress(InvalidInput):
            if self.witness:
                return self.witness.case(claim)
        return self.drawn


def sight(claim: Claim, case: dict[str, Any], seed: int, unused: int) -> tuple[int, Sighting]:
    """A drawn case made ready for evaluation, and a key that only equal cases share.

    There is no telling whether a case that is not data is new, so it gets the key `unused`.
    """
    case = with_draws_made(claim, case)
    try:
        arguments = {name: encode(value) for name, value in case.items()}
        key = derive_seed(json.dumps(arguments))
    except InvalidInput:
        if any(isinstance(value, Random) for value in case.values()):
            raise InvalidInput("st.randoms() cannot be stored: draw an integer seed") from None
        arguments, key = None, unused
    trial = None
    if claim.statistical:
        trial = (derive_seed(seed, claim.id, "screen", key), 1)
        case["trial"] = Trial(*trial)
    return key, Sighting(case, None if arguments is None else Witness(claim.id, arguments, trial))


def search_settings(**chosen: Any) -> hypothesis.settings:
    """Every setting is given, so that neither `CI` nor a loaded profile changes a search."""
    return hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        database=None,
        deadline=None,
        derandomize=False,
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
        **chosen,
    )


class _Found(Exception):
    """Has Hypothesis shrink the case."""


class Stop(BaseException):
    """Leaves Hypothesis at once."""


@dataclass
class Search:
    claim: Claim
    profile: Profile
    seed: int
    level: float  # a p-value this small makes a case worth shrinking
    on_case: Callable[[], None]
    on_failure: Callable[[Search], None] = lambda search: None  # the first certain one, unshrunk

    cases: int = 0  # valid and distinct, up to the first failure
    exhausted: bool = False
    failure: Sighting | None = None  # the simplest so far
    crash: Sighting | None = None
    undecided: Sighting | None = None
    tightest: Sighting | None = None
    suspect: Sighting | None = None  # the one with the least p-value

    _margins: dict[int, float | None] = field(default_factory=dict)
    _failures: dict[int, Sighting] = field(default_factory=dict)
    _discarded: set[int] = field(default_factory=set)
    _deadline: float = math.inf

    @cached_property
    def budget(self) -> int:
        return self.claim.budget(self.profile) * (10 if self.claim.expect == "refuted" else 1)

    def run(self) -> None:
        """Search until a case fails and is shrunk, the claim crashes, or the budget is spent."""
        for round in range(_ROUNDS):
            if self.failure or self.crash or self.exhausted or self.cases >= self.budget:
                return
            self._run_hypothesis(derive_seed(self.seed, self.claim.id, round))

    def shrink(self, failure: Sighting, backend: str, seconds: float) -> None:
        """Shrink a failure from another search, whose case is the first that the backend gives."""
        self.failure, self._deadline = failure, time.process_time() + seconds
        self._run_hypothesis(self.seed, backend, examples=2)  # Hypothesis tries one case before it

    def resume_without_statistics(self) -> None:
        """Go on after a suspect was cleared: there is no second suspect."""
        self.level, self._deadline = -1, math.inf
        self.failure = next((seen for seen in self._failures.values() if seen.certain), None)
        self._failures.clear()
        self.run()

    def _run_hypothesis(self, seed: int, backend: str = "hypothesis", examples: int = 0) -> None:
        strategies = self.claim.strategies(self.profile)
        draws = valid = 0

        def count_draw(_: None) -> None:
            nonlocal draws
            draws += 1

        phases = Phase.generate, Phase.target, Phase.shrink

        @hypothesis.seed(seed)
        @search_settings(max_examples=examples or self.budget, phases=phases, backend=backend)
        @hypothesis.given(st.tuples(st.none().map(count_draw), *strategies.values()))
        def test(drawn: tuple[Any, ...]) -> None:
            nonlocal valid
            margin = self._visit(dict(zip(strategies, drawn[1:], strict=True)))
            valid += 1
            if margin is not None:
                hypothesis.target(margin)

        with contextlib.suppress(_Found, Stop, Unsatisfiable):
            test()
            self.exhausted = valid < self.budget and draws - valid < _GIVING_UP

    def _visit(self, case: dict[str, Any]) -> float | None:
        """The margin of a case that passes. Each distinct case is evaluated once."""
        self.on_case()
        unused = len(self._margins) + len(self._failures) + len(self._discarded)
        key, seen = sight(self.claim, case, self.seed, unused)
        if key in self._discarded:
            hypothesis.reject()
        if key not in self._margins and key not in self._failures:
            # Leave only at a new case: cutting a known one short would look flaky to Hypothesis.
            if time.process_time() > self._deadline if self.failure else self.cases >= self.budget:
                raise Stop
            self._evaluate(key, seen)
        if key in self._failures:
            self.failure = self._failures[key]
            self._deadline = min(self._deadline, time.process_time() + self.profile.shrinking)
            raise _Found
        return self._margins[key]

    def _evaluate(self, key: int, seen: Sighting) -> None:
        try:
            seen.outcome = outcome = evaluate(self.claim, seen.drawn, seen.case)
            seen.margin, seen.tightness = outcome.score()
        except UnsatisfiedAssumption:
            self._discarded.add(key)
            raise
        except Undecided as error:
            seen.error, self.undecided = error, self.undecided or seen
            self._margins[key] = None
            return
        except (Exception, SystemExit) as error:
            if self.failure:  # a crash met while shrinking does not undo the failure
                self._margins[key] = None
                return
            seen.error, self.crash = error, seen
            raise Stop from None

        self.cases += self.failure is None
        if seen.certain:
            self.level = -1  # a certain failure must not shrink into a merely likely one
            if not (self.failure and self.failure.certain):
                self.failure = seen
                self.on_failure(self)
        if seen.certain or outcome.p_value <= self.level:
            self._failures[key] = seen
            return
        self._margins[key] = seen.margin
        if seen.tightness is not None and (
            self.tightest is None or seen.tightness > (self.tightest.tightness or 0)
        ):
            self.tightest = seen
        if self.claim.statistical:
            self.suspect = max(self.suspect or seen, seen, key=suspicion)


def suspicion(seen: Sighting) -> tuple[float, float]:
    assert seen.outcome is not None
    return -seen.outcome.p_value, -math.inf if seen.margin is None else seen.margin
