"""The search for a counterexample that `verify` makes, and the shrinking of one.

A user's claim gets the hunter, with a budget of work. Built-in claims, whose strategies were
written to reach their hard cases, and statistical ones get Hypothesis with a budget of cases.
"""

from __future__ import annotations

import contextlib
import math
import random
import time
from dataclasses import dataclass
from typing import Any

import hypothesis
import numpy as np
from hypothesis import Phase
from hypothesis import strategies as st

from checks.deciding.engine import Stop, choices_since, drawer, run_test
from checks.deciding.findings import Findings, derive_seed
from checks.deciding.hunting.backend import BACKEND, Backend, Plan
from checks.deciding.hunting.hunter import Hunter
from checks.language.declaration import FEWEST_CASES, Claim, Strategies
from checks.strategies.sets import Interval, set_of

_ROUNDS = 3  # Hypothesis counts repeated cases, so it may take a few runs to meet the budget
_GIVING_UP = 300  # Hypothesis gives up on a strategy only after more discarded draws than this
_ALL_PHASES = Phase.generate, Phase.target, Phase.shrink
_MARGIN = "the claim's margin"

# For each case of a claim's budget, the hunter gets:
_WORK = 8000
_DRAWS_PER_NUMBER = 4  # and one for each goal, so that a small claim ends sooner
_SECONDS = 0.1  # of CPU time, in case the work is done in compiled code, where it is not counted
_NEAR_MISS, _EXTENSION = 0.85, 2.5  # a tightness above this multiplies the work,
_EARLY = 100  # unless the bound is attained within so many draws, as a true one often is
_BEFORE_PROVING = 0.1  # of the budget; most false claims fail in it, and a proved one needs no more
_HUGE = 10**4
_SHRINKING_OVERHEAD = 1200  # Hypothesis's own work for each case that it tries


class _Found(Exception):
    """Has Hypothesis shrink the case."""


def is_hunted(claim: Claim) -> bool:
    """Whether the claim is a user's own statement, and not a statistical one."""
    ready_made = getattr(claim.check, "__globals__", {}).get("__package__") == "checks.conformance"
    return not (claim.built_in or claim.statistical or ready_made)


def has_huge_integer(strategies: Strategies) -> bool:
    """A loop may count up to it, and then only a proof lets the search end."""
    sets = (each for each in map(set_of, strategies.values()) if isinstance(each, Interval))
    return any(each.kind is int and (each.high is None or each.high > _HUGE) for each in sets)


@dataclass
class Search:
    findings: Findings
    proving: bool = False  # whether to try the prover on the way
    exhausted: bool = False  # the strategies have no other case
    note: str = ""
    _untied: int = 0  # the draws before the bound was first attained
    _extension: float = 1

    def __post_init__(self) -> None:
        claim, profile = self.findings.claim, self.findings.profile
        self.needed = max(FEWEST_CASES, claim.budget(profile) // 2)  # for `supported`
        self.budget = claim.budget(profile) * (10 if claim.expect == "refuted" else 1)
        self._draw = drawer(self.findings.strategies)

    @property
    def _is_over(self) -> bool:
        return bool(self.findings.failure or self.findings.crash)

    def run(self) -> None:
        """Search until a case fails and is shrunk, the claim crashes, or the budget is spent."""
        found = self.findings
        found.visit_examples()
        if is_hunted(found.claim):
            if self.proving and has_huge_integer(found.strategies):
                found.try_to_prove()
            return self._hunt()
        for round in range(_ROUNDS):
            if self._is_over or self.exhausted or found.cases >= self.budget:
                break
            if self._sample(derive_seed(found.seed, found.claim.id, round)) is not None:
                self.exhaust()
        return None

    def exhaust(self) -> None:
        """Try to visit every case, and to make sure that there is no other.

        Hypothesis knows when it has made all choices. A strategy may also use randomness of its
        own, so the global generators must stay untouched, and a second pass must find nothing new.
        """
        found = self.findings
        found.steered = False
        keys = self._sample(1, watchful=True)
        self.exhausted = (
            keys is not None
            and found.cases <= len(keys) + len(found.claim.examples)
            and keys == self._sample(2, watchful=True)
        )

    def shrink(self, seconds: float) -> None:
        """Have Hypothesis draw the failure from its choices, and then simpler ones."""
        found = self.findings
        if not (found.failure and found.failure.witness and found.failure.witness.choices):
            return
        if found.failure.witness.is_from_a_model:  # the prover has shrunk it
            return
        plan, deadline = Plan(choices=found.failure.witness.choices), time.process_time() + seconds
        limit = found.meter.spent + self.budget * _WORK / 2 if found.guided else math.inf

        def test(data: st.DataObject) -> None:
            if Backend.live:
                Backend.live.follow(plan)
            found.meter.spent += _SHRINKING_OVERHEAD
            if found.meter.spent > limit or time.process_time() > deadline:
                raise Stop
            choices = choices_since()
            feedback = found.visit(self._draw(data), choices)
            hypothesis.assume(not feedback.rejected)
            if found.fails(feedback):
                raise _Found

        # Two test cases, because Hypothesis makes the first itself.
        with contextlib.suppress(_Found, hypothesis.errors.Flaky):
            run_test(test, 2, found.seed, _ALL_PHASES, backend=BACKEND)

    def _hunt(self) -> None:
        found = self.findings
        found.guided, found.steered = True, not found.claim.floats
        deadline = time.process_time() + self.budget * _SECONDS
        last_new = distinct = 0

        def go_on() -> bool:
            nonlocal last_new, distinct
            if found.distinct > distinct:
                last_new, distinct = hunter.draws, found.distinct
            is_saturated = hunter.draws - last_new > 200 + 2 * distinct
            if found.crash or (is_saturated and found.cases >= min(self.needed, found.valid)):
                return False
            found.steered &= not is_saturated
            used = self._share_used(hunter)
            if used > _BEFORE_PROVING and self.proving and found.try_to_prove():
                return found.cases < FEWEST_CASES and used < 1
            if found.failure or found.crash:
                return False
            if used < 1 and hunter.draws % 16 == 0 and time.process_time() > deadline:
                self.note = "the search was ended by the clock, so another run may differ"
            return (used < 1 and not self.note) or self._lacks_cases(hunter, used)

        hunter = Hunter(found, random.Random(derive_seed(found.seed, found.claim.id)), go_on)
        hunter.run()
        if found.failure:
            found.steered = not found.claim.floats and found.failure.fails_in_floats
            self.shrink(found.profile.shrinking)
        elif not (found.crash or found.is_proved) and found.distinct < min(
            self.budget, found.draws // 3
        ):
            self.exhaust()

    def _share_used(self, hunter: Hunter) -> float:
        """Of the hunter's budget, which is extended if the work runs out at a near miss."""
        found, work = self.findings, self.budget * _WORK
        if found.tightness < 1 - 1e-4:
            self._untied = hunter.draws
        is_near_miss = found.tightness > _NEAR_MISS and self._untied >= min(_EARLY, hunter.draws)
        if found.meter.spent >= work and is_near_miss:
            self._extension = _EXTENSION
        draws = self.budget * (_DRAWS_PER_NUMBER * hunter.most_numbers + hunter.population.goals)
        return max(found.meter.spent / (work * self._extension), hunter.draws / draws)

    def _lacks_cases(self, hunter: Hunter, used: float) -> bool:
        """Whether to go on past the budget, for the cases that a verdict needs.

        If exact evaluation is what takes the time, fewer of the valid cases need to have had it.
        """
        found = self.findings
        if found.valid >= self.needed:
            found.steered = False
            if used > 1.2 or self.note:
                self.needed = min(self.needed, max(FEWEST_CASES, self.budget // 10))
        return found.cases < self.needed and (used < 2 or hunter.draws < 10 * self.budget)

    def _sample(self, seed: int, *, watchful: bool = False) -> set[int] | None:
        """One run of Hypothesis. The keys of the valid cases, if it has run out of choices."""
        found, keys = self.findings, set()
        draws = valid = 0
        deadline = math.inf

        def test(data: st.DataObject) -> None:
            nonlocal draws, valid, deadline
            draws += 1
            before, choices = watchful and _random_states(), choices_since()
            case = self._draw(data)
            if watchful and before != _random_states():
                raise Stop
            spent = found.cases >= self.budget and not watchful
            if time.process_time() > deadline if found.failure else spent:
                raise Stop
            feedback = found.visit(case, choices)
            if found.crash:
                raise Stop
            hypothesis.assume(not feedback.rejected)
            if found.fails(feedback):
                deadline = min(deadline, time.process_time() + found.profile.shrinking)
                raise _Found
            valid += 1
            keys.add(feedback.key)
            for label, value in {**feedback.targets, _MARGIN: feedback.margin}.items():
                if value is not None:
                    hypothesis.target(value, label=label)

        with contextlib.suppress(_Found):
            finished = run_test(test, self.budget, seed, _ALL_PHASES)
            if finished and valid < self.budget and draws - valid < _GIVING_UP:
                return keys
        return None


def _random_states() -> tuple[Any, ...]:
    state: Any = np.random.get_state()
    return random.getstate(), state[1].tobytes(), state[2:]
