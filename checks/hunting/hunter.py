"""One process's hunt: draws the cases that the population plans, and evaluates each one once."""

from __future__ import annotations

import ast
import contextlib
import math
import re
import signal
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

import hypothesis
from hypothesis import Phase
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable, UnsatisfiedAssumption

from checks.declaration import Claim
from checks.evaluation import evaluate
from checks.hunting.backend import BACKEND, Backend
from checks.hunting.choices import ChoiceTree, Span
from checks.hunting.goals import Candidate, Feedback, Scorer
from checks.hunting.population import Population
from checks.hunting.values import Values
from checks.profiles import Profile
from checks.search import Sighting, Stop, search_settings, sight, suspicion
from checks.watching import source_of, watching
from theory.errors import Undecided

# Starting a Hypothesis test case costs more than a small claim does, so one serves several cases.
_BATCH_CASES, _BATCH_CHOICES = 40, 300
_LASTS_A_TEST_CASE = re.compile(r"\b(shared|random_module|target)\b'?[(,]")
_UNWATCHED_CASES = 60  # an easy claim falls before its file has been rewritten
_REMEMBERED_CASES = 200_000
_QUICK_SECONDS = 0.05  # lists grow fast while the longest so far take no more than this
_GROWN_SECONDS = 1  # and ten times the slowest so far: the limit for a case of a record size
_ORDINARY_SIZE = 48  # the choices that a case may have from the start


class Abandoned(BaseException):
    """Leaves a case that the hunter has grown too large for the claim. That is no hang."""


@dataclass
class Catch:
    seen: Sighting
    tree: ChoiceTree


@dataclass
class Hunter:
    claim: Claim
    profile: Profile
    seed: int  # of the run: it fixes the screening sample of each case
    level: float  # a p-value this small ends the hunt
    random: Random
    go_on: Callable[[], bool]  # asked before each case

    draws: int = 0
    cases: int = 0
    keys: list[int] = field(default_factory=list)  # of valid cases; the caller may empty it
    failure: Catch | None = None
    tightest: Catch | None = None
    suspect: Catch | None = None
    crash: Sighting | None = None
    undecided: Sighting | None = None
    abandoned: int = 0
    tree: ChoiceTree = field(default_factory=ChoiceTree)  # of the running case
    largest: int = 0  # the size of the largest case that has finished

    _crashes: int = 0
    _slowest: float = 0
    _longest: int = _ORDINARY_SIZE
    _feedbacks: dict[int, Feedback] = field(default_factory=dict)
    _scorer: Scorer = field(default_factory=Scorer)
    _watch: contextlib.ExitStack = field(default_factory=contextlib.ExitStack)

    def __post_init__(self) -> None:
        self.population = Population(self.random)

    def run(self, stored: Iterable[Span] = ()) -> None:
        """Hunt until a case fails, `go_on` says no, or the claim does little but crash."""
        strategies = self.claim.strategies(self.profile)
        arguments = st.tuples(*strategies.values())
        nodes = list(ast.walk(source_of(self.claim)))
        values = Values(self.random, _constants(nodes))
        names = [getattr(node, "id", None) or getattr(node, "attr", "") for node in nodes]
        batch = 1 if _LASTS_A_TEST_CASE.search(f"{names}{arguments!r}") else _BATCH_CASES
        stored = list(stored)
        search = self.population.search(stored)
        plan = next(search)

        def try_batch(data: st.DataObject, backend: Backend) -> None:
            nonlocal plan
            backend.values, choices = values, 0
            for _ in range(batch):
                if self.failure or self._crashes > 20 + self.cases or not self.go_on():
                    raise Stop
                if self.draws == (0 if stored else _UNWATCHED_CASES):
                    self._watch.enter_context(watching(self.claim, self._scorer.compared))
                self.draws += 1
                backend.longest = self._longest if self.draws > len(stored) else math.inf
                self.tree, feedback = backend.play(plan), Feedback()
                try:
                    feedback = self._read(
                        lambda: dict(zip(strategies, data.draw(arguments), strict=True))
                    )
                finally:  # also if Hypothesis gives up on a filter
                    found = Candidate(self.tree, feedback)
                    self.population.add(found)
                    plan = search.send(found)
                if (choices := choices + found.size) > _BATCH_CHOICES:
                    return

        @hypothesis.seed(0)
        @search_settings(max_examples=100, phases=(Phase.generate,), backend=BACKEND)
        @hypothesis.given(st.data())
        def test(data: st.DataObject) -> None:
            # Hypothesis makes the first test case itself, and would stop if that drew nothing.
            try_batch(data, Backend.live) if Backend.live else data.draw(st.booleans())

        with self._watch, contextlib.suppress(Stop):
            while True:
                with contextlib.suppress(Unsatisfiable):
                    test()

    def _read(self, draw: Callable[[], dict[str, Any]]) -> Feedback:
        seen = Sighting({}, None)
        feedback = Feedback()
        try:
            key, seen = sight(self.claim, draw(), self.seed, self.random.getrandbits(53))
            if key in self._feedbacks:
                return self._feedbacks[key]
            if len(self._feedbacks) > _REMEMBERED_CASES:
                self._feedbacks.clear()
            feedback = self._feedbacks[key] = self._scorer.start()
            self._evaluate(seen)
            self.cases += 1
            self.keys.append(key)
        except UnsatisfiedAssumption:
            pass
        except Abandoned:
            self.abandoned += 1
            self._longest = self.largest // 2
        except Undecided as error:
            seen.error, self.undecided = error, self.undecided or seen
        except (Exception, SystemExit) as error:
            self._crashed(seen, error)
        finally:
            self._scorer.stop()
        return feedback

    def _evaluate(self, seen: Sighting) -> None:
        start, size = time.monotonic(), len(self.tree.choices)
        grown = self.cases > 0 and size > max(_ORDINARY_SIZE, self.largest)
        with (
            _time_limit(_GROWN_SECONDS + 10 * self._slowest) if grown else contextlib.nullcontext()
        ):
            seen.outcome = outcome = evaluate(self.claim, seen.drawn, seen.case)
        seconds = time.monotonic() - start
        self.largest, self._slowest = max(self.largest, size), max(self._slowest, seconds)
        if not self.abandoned:
            self._longest = max(self._longest, 3 * size if seconds < _QUICK_SECONDS else size + 8)
        seen.margin, seen.tightness = outcome.score()
        self._scorer.concluded(outcome)
        catch = Catch(seen, self.tree)
        if seen.certain or outcome.p_value <= self.level:
            self.failure = catch
            return
        if seen.tightness is not None and (
            self.tightest is None or seen.tightness > (self.tightest.seen.tightness or 0)
        ):
            self.tightest = catch
        if self.claim.statistical:
            self.suspect = max(self.suspect or catch, catch, key=lambda each: suspicion(each.seen))

    def _crashed(self, seen: Sighting, error: BaseException) -> None:
        """The first crash ends the watching, and counts only if the claim crashes without it."""
        self._crashes += 1
        if self.crash:
            return
        self._watch.close()
        if seen.witness:
            try:
                evaluate(self.claim, seen.case(self.claim), seen.case)
            except (Exception, SystemExit) as again:
                error = again
            else:
                if self._crashes == 1:
                    return
        seen.error, self.crash = error, seen


@contextlib.contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """In CPU time, where the system has such a timer."""

    def abandon(*_: object) -> None:
        raise Abandoned

    if not hasattr(signal, "setitimer"):
        yield
        return
    previous = signal.signal(signal.SIGVTALRM, abandon)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def _constants(nodes: list[ast.AST]) -> tuple[Any, ...]:
    """The numbers and short words that a file spells out."""
    found: list[Any] = [node.value for node in nodes if isinstance(node, ast.Constant)]
    numbers = [sign * each for each in found if type(each) in (int, float) for sign in (1, -1)]
    words = [each for each in found if type(each) in (str, bytes) and len(each) < 30]
    return tuple(dict.fromkeys(numbers + words))
