"""What the hunter climbs: a score for each inequality and comparison, which is 0 at its boundary.

Each has goals of its own, so that one bound which is attained with equality hides no other. Nor may
it hide itself: a tie scores nothing as a ratio. As a difference it scores 0, because a count has to
meet its bound before it can pass it.
"""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from checks.hunting.choices import ChoiceTree
from checks.outcomes import Outcome
from theory.errors import Undecided
from theory.numbers import Real

_NUMBERS = {int, float, Fraction, Real, np.float64, np.float32, np.int64}
_MOST_NAMES = 12  # further inequalities share one goal
_MOST_VISITS = 200  # of one comparison in one case
_ROUNDING = 1e-14


class Goal(NamedTuple):
    stated: bool  # an inequality that the claim returns, and not a comparison inside it
    name: Any
    relative: bool  # the ratio of the sides, and not their difference


@dataclass(slots=True)
class Feedback:
    scores: dict[Goal, float] = field(default_factory=dict)
    signs: set[tuple[Any, int]] = field(default_factory=set)  # the way each comparison went
    valid: bool = False


class Candidate(NamedTuple):
    tree: ChoiceTree
    feedback: Feedback

    @property
    def size(self) -> int:
        return len(self.tree.choices)

    def score(self, goal: Goal) -> float:
        return self.feedback.scores.get(goal, -math.inf)


class Scorer:
    """Takes the feedback of one case after another."""

    def __init__(self) -> None:
        self._names: set[Any] = set()
        self.start()

    def start(self) -> Feedback:
        self._feedback = Feedback()
        self._visits: Counter[int] = Counter()
        return self._feedback

    def compared(self, site: int, left: Any, right: Any) -> None:
        if type(left) in _NUMBERS and type(right) in _NUMBERS:
            self._visits[site] = visits = self._visits.get(site, 0) + 1
            if visits <= _MOST_VISITS:
                self._note(False, site, left, right)

    def concluded(self, outcome: Outcome) -> None:
        self._feedback.valid = True
        for index, each in enumerate(outcome.comparisons):
            if each.relation in ("≤", "<", "≥"):
                name = each.label or index
                if len(self._names) < _MOST_NAMES:
                    self._names.add(name)
                sides = (each.right, each.left) if each.relation == "≥" else (each.left, each.right)
                self._note(True, name if name in self._names else "", *sides)
        if (p_value := outcome.p_value) < 1:
            self._feedback.scores[Goal(True, None, True)] = -1 / (1 - math.log(p_value or 1e-300))

    def stop(self) -> None:
        """Comparisons made from now on belong to no case."""
        self._feedback = Feedback()

    def _note(self, stated: bool, name: Any, small: Any, large: Any) -> None:
        try:
            unit = abs(bound := float(large)) or 1
            whole = type(small) is int and type(large) is int
            gap = float(small - large) if whole else float(small) - bound
        except (ArithmeticError, TypeError, ValueError, Undecided):
            return
        if not math.isfinite(gap / unit):
            return
        tied = abs(gap) <= (0 if whole or not bound else _ROUNDING * unit)
        self._feedback.signs.add(((stated, name), 0 if tied else 1 if gap > 0 else -1))
        if tied and not stated:
            return
        scores, gap = self._feedback.scores, 0.0 if tied else gap
        for relative in (False,) if tied else (False, True) if bound or stated else (False,):
            score = _log_ratio(gap / unit) if relative and bound > 0 else gap / unit**relative
            goal, score = Goal(stated, name, relative), score if stated else -abs(score)
            if score > scores.get(goal, -math.inf):
                scores[goal] = score


def _log_ratio(margin: float) -> float:
    """ln(1 + margin), continued so that it keeps falling where the ratio is not positive."""
    if margin > _ROUNDING - 1:
        return math.log1p(margin)
    return math.log(_ROUNDING) - math.log1p(max(-margin - 1, 0))
