"""The least c with left ≤ c·right, between the ratio of a case and a value that is proved."""

from __future__ import annotations

import functools
import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any

from hypothesis.errors import UnsatisfiedAssumption

from checks.deciding.engine import in_test_case
from checks.deciding.evaluation import evaluate
from checks.deciding.findings import Findings, derive_seed
from checks.deciding.hunting.hunter import Hunter
from checks.deciding.results import Evidence
from checks.deciding.search import is_hunted
from checks.language.declaration import Case, Claim
from checks.language.outcomes import Comparison, Outcome, all_of, as_outcome, at_most
from checks.language.profiles import Profile
from checks.proving.drawing import Replay
from checks.proving.isolation import try_to_prove
from theory.errors import InvalidInput, Undecided
from theory.numbers import Real, accurate_ball
from theory.numbers.balls import to_fraction
from theory.symbolic.numbers import NUMBERS
from theory.symbolic.operators import divide, mul
from theory.symbolic.runs import current

_CLOSE = Fraction(1, 10**9)  # relative: a bracket this narrow is finished
_MARGINS = [
    Fraction(x) for x in ("1/100000", "1/100", "1/4", "1", "9", "999")
]  # above the best case
_HUNTING = 0.2  # of the time


@dataclass(frozen=True)
class Bracket:
    at_least: Fraction | None = None  # the ratio of `case`, rounded down if it is irrational
    at_most: Fraction | None = None  # proved
    case: Evidence | None = None
    gap: str = ""  # why nothing is proved


def sharpen(
    claim: Claim, profile: Profile, seed: int, seconds: float, on_news: Callable[[Bracket], None]
) -> Bracket:
    if claim.statistical or claim.floats:
        raise InvalidInput(f"{claim.id} is not about real numbers, so it has no best constant")
    return _Sharpening(claim, profile, time.monotonic() + seconds, on_news).run(seed, seconds)


def scaled(claim: Claim, c: Fraction) -> Claim:
    """The claim with the larger side of each of its inequalities multiplied by c."""

    @functools.wraps(claim.check)
    def check(**case: Any) -> Outcome:
        callee = current.executor.callee
        returned = callee(claim.check)(**case)
        comparisons = as_outcome(True if returned is None else returned).comparisons
        if any(each.relation == "is" for each in comparisons):
            raise InvalidInput("sharpen needs a claim that returns at_most, at_least or less_than")
        times = mul if current.executor.exact else lambda c, x: c * x
        return all_of(
            callee(at_most)(sides[0], times(c, sides[1]), each.label)
            if (sides := _sides(each))
            else Outcome((each,))
            for each in comparisons
        )

    return claim.checked_by(check)


def _sides(comparison: Comparison) -> tuple[Any, Any] | None:
    """The smaller and the larger, of an inequality."""
    left, right = comparison.left, comparison.right
    return {"≤": (left, right), "<": (left, right), "≥": (right, left)}.get(comparison.relation)


def simplest(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator from low to high."""
    if (whole := math.ceil(low)) <= high:
        return Fraction(whole)
    return whole - 1 + 1 / simplest(1 / (high - whole + 1), 1 / (low - whole + 1))


@dataclass
class _Sharpening:
    claim: Claim
    profile: Profile
    deadline: float
    on_news: Callable[[Bracket], None]
    best: Bracket = Bracket()

    def run(self, seed: int, seconds: float) -> Bracket:
        self._hunt(seed, time.monotonic() + _HUNTING * seconds)
        unproved, margins, just_proved = None, list(_MARGINS), False
        while self.best.at_least is not None and time.monotonic() < self.deadline:
            low, high = self.best.at_least, self.best.at_most
            low = low if unproved is None else max(low, unproved)
            unit = abs(low or high or Fraction(1))
            if high is None:
                if not margins:
                    break
                c = simplest(low, low + margins[0] * unit)
                c = c if c != unproved else low + margins[0] * unit
            elif high - low <= _CLOSE * unit:
                break
            elif just_proved and high.denominator <= 1000:  # it may well be the best
                c = high - _CLOSE * unit / 2
            else:
                c = simplest(low + (high - low) / 4, high - (high - low) / 4)
            if not (just_proved := self._is_proved(c, len(margins) if high is None else 3)):
                unproved, margins = c, margins[1:]
        return self.best

    def _hunt(self, seed: int, until: float) -> None:
        """A hunt ends at a case that fails, so the next one is for a larger constant."""
        c = Fraction(1)
        for round in range(12):
            claim = scaled(self.claim, c)
            found = Findings(claim, self.profile, seed, -1, guided=True, steered=is_hunted(claim))
            found.visit_examples()
            random = Random(derive_seed(seed, claim.id, "sharpen", round))
            Hunter(found, random, lambda: time.monotonic() < until or not found.draws).run()  # noqa: B023
            if found.crash and found.crash.error:
                raise found.crash.error
            for each in filter(None, (found.tightest, found.failure)):
                self._consider(each.case(claim))
            if not found.failure or (self.best.at_least or 0) <= c:
                return
            c = 2 * (self.best.at_least or c)

    def _is_proved(self, c: Fraction, tries_left: int) -> bool:
        claim = scaled(self.claim, c)
        seconds = max((self.deadline - time.monotonic()) / min(tries_left, 3), 0.1)
        record, choices = try_to_prove(claim, self.profile, seconds)
        if choices:
            self._consider(
                in_test_case(lambda: Replay(choices).case(claim.strategies(self.profile)))
            )
        if not record.gap:
            self.best = replace(self.best, at_most=c, gap="")
        elif self.best.at_most is None:
            self.best = replace(self.best, gap=record.gap)
        self.on_news(self.best)
        return not record.gap

    def _consider(self, case: Case) -> None:
        with suppress(UnsatisfiedAssumption, Undecided):
            outcome = in_test_case(lambda: evaluate(self.claim, case))
            for small, large in filter(None, map(_sides, outcome.comparisons)):
                if type(small) in NUMBERS and type(large) in NUMBERS and large > 0:
                    ratio = _rounded_down(divide(small, large))
                    if self.best.at_least is None or ratio > self.best.at_least:
                        evidence = Evidence.of(case, outcome)
                        self.best = replace(self.best, at_least=ratio, case=evidence)
                        self.on_news(self.best)


def _rounded_down(x: Any) -> Fraction:
    if type(x) is not Real:
        return Fraction(x)
    ball = accurate_ball(x, 80) if x else None
    low = to_fraction(ball.mid()) - to_fraction(ball.rad()) if ball is not None else Fraction(0)
    near = simplest(low, low + abs(low) / 2**70)
    with suppress(Undecided):
        return near if near <= x else low
    return low
