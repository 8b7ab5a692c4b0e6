"""What the hunter climbs: a score for each inequality and comparison, which is 0 at its boundary.

Each has its own goals, so that a bound which is attained with equality does not stall the search
on another. A tie has no score as a ratio, or a climb would end there. As a difference it scores 0,
because a count has to meet its bound before it can pass it.
"""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from checks.language.outcomes import Outcome
from theory.errors import Undecided
from theory.numbers import Real, ball

_MOST_NAMES = 12  # further inequalities share one goal
_MOST_VISITS = 200  # of one comparison in one case
_ROUNDING, _CLOSE = 1e-14, 1e-9


class Goal(NamedTuple):
    stated: bool  # an inequality that the claim returns, and not a comparison inside it
    name: Any
    relative: bool  # the ratio of the sides, and not their difference


@dataclass(slots=True)
class Feedback:
    """What a search learns from one case."""

    key: int = 0  # of the case
    valid: bool = False  # the claim has given an outcome
    rejected: bool = False  # by an assumption
    exact: bool = False  # it was evaluated without rounding
    work: float = 0  # of its run in floats, if that has passed
    margin: float | None = None
    targets: dict[str, float] = field(default_factory=dict)  # passed to Hypothesis's `target`
    scores: dict[Goal, float] = field(default_factory=dict)
    signs: set[tuple[Any, int]] = field(default_factory=set)  # the way each comparison went


class Scorer:
    """Scores the comparisons of one case after another."""

    def __init__(self) -> None:
        self._names: set[Any] = set()
        self.start(Feedback())

    def start(self, feedback: Feedback) -> None:
        self._feedback = feedback
        self._visits: dict[Hashable, int] = {}
        self._last: tuple[Any, Any] = 0, 0

    @property
    def ended_in_a_tie(self) -> bool:
        """Whether rounding may have decided the last comparison."""
        left, right = self._last
        try:
            return type(left - right) is not int and not abs(left - right) > _CLOSE * abs(right)
        except (ArithmeticError, TypeError, ValueError, Undecided):
            return True

    def compared(self, site: Hashable, relation: object, left: Any, right: Any) -> None:
        self._last = left, right
        self._visits[site] = visits = self._visits.get(site, 0) + 1
        if visits <= _MOST_VISITS:
            _score(self._feedback, False, site, left, right)

    def concluded(self, feedback: Feedback, outcome: Outcome) -> None:
        for index, each in enumerate(outcome.comparisons):
            if each.relation in ("≤", "<", "≥"):
                name = each.label or index
                if len(self._names) < _MOST_NAMES:
                    self._names.add(name)
                sides = (each.right, each.left) if each.relation == "≥" else (each.left, each.right)
                _score(feedback, True, name if name in self._names else "", *sides)
        for label, value in feedback.targets.items():
            feedback.scores[Goal(True, ("target", label), False)] = float(value)
        if (p_value := outcome.p_value) < 1:
            feedback.scores[Goal(True, None, True)] = -1 / (1 - math.log(p_value or 1e-300))


def _as_float(side: Any) -> float:
    """Roughly. A side that is no number, such as text or an array, raises TypeError."""
    if isinstance(side, Real):
        return float(ball(side))
    if isinstance(side, str | bytes | np.ndarray):
        raise TypeError
    return float(side)


def _score(feedback: Feedback, stated: bool, name: Any, small: Any, large: Any) -> None:
    try:
        unit = abs(bound := _as_float(large)) or 1
        whole = type(small) is int and type(large) is int
        gap = float(small - large) if whole else _as_float(small) - bound
    except (ArithmeticError, TypeError, ValueError, Undecided):
        return
    if not math.isfinite(gap / unit):
        return
    tied = abs(gap) <= (0 if whole or not bound else _ROUNDING * unit)
    feedback.signs.add(((stated, name), 0 if tied else 1 if gap > 0 else -1))
    if tied and not stated:
        return
    scores, gap = feedback.scores, 0.0 if tied else gap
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
