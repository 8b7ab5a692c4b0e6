"""The cases worth keeping, and the order of work: sample, climb, mutate, and start again."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from checks.deciding.hunting.backend import Plan
from checks.deciding.hunting.choices import Span
from checks.deciding.hunting.climbing import Candidate, Climber, Experience, Steps, cost
from checks.deciding.hunting.moves import MOVES, edits_by
from checks.deciding.hunting.values import Style
from checks.deciding.scores import Goal

_MOST_PATHS = 300
_CLASSES = 6  # of size, in each doubling: a short list's local optimum must not hide a longer one
_FIRST_WORK = 1200  # in the units of `cost`: about forty small cases


@dataclass
class _Front:
    """The progress on one goal."""

    by_size: dict[int, Candidate] = field(default_factory=dict)  # the best of each class of size
    experience: Experience = field(default_factory=Experience)
    lowest: float = math.inf
    highest: float = -math.inf
    evolving: float = 0.6  # the chance that CMA-ES follows a climb
    climbs: int = 0
    work: int = 0


class Population:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._fronts: dict[Goal, _Front] = defaultdict(_Front)
        self._paths: dict[Any, Candidate] = {}  # one for each way that the comparisons went
        self._signs: set[tuple[Any, int]] = set()
        self._fresh: deque[Candidate] = deque(maxlen=100)

    @property
    def goals(self) -> int:
        return len(self._fronts)

    def add(self, found: Candidate) -> None:
        order = int(_CLASSES * math.log2(found.size + 1))
        for goal, score in found.feedback.scores.items():
            front = self._fronts[goal]
            if order not in front.by_size or score >= front.by_size[order].score(goal):
                front.by_size[order] = found
            front.lowest, front.highest = min(front.lowest, score), max(front.highest, score)
        signs = found.feedback.signs
        path = frozenset(signs), order // _CLASSES, found.feedback.valid
        if path in self._paths:
            if self._random.random() < 0.02:
                self._paths[path] = found
        elif len(self._paths) < _MOST_PATHS or not signs <= self._signs:
            self._paths[path] = found
            self._signs |= signs

    def elite(self, most: int) -> list[Candidate]:
        """The best case of each goal, and then those of other sizes."""
        ranked = [
            (rank, not goal.stated, not goal.relative, each)
            for goal, front in self._fronts.items()
            for rank, each in enumerate(_ranked(front.by_size.values(), goal))
        ]
        ranked.sort(key=lambda entry: entry[:3])
        return list({id(entry[3]): entry[3] for entry in ranked}.values())[:most]

    def search(self, stored: Iterable[Span]) -> Steps[None]:
        """An endless search. Each candidate that it is sent has been added already."""
        for root in stored:
            yield Plan(root)
        for _ in range(3):
            yield Plan(style=Style(edges=1))
        work: float = _FIRST_WORK
        while True:
            yield from self._sample(work)
            yield from self._mutate(work / 2)
            work = max(_FIRST_WORK / 2, (yield from self._climb()))

    def _sample(self, work: float) -> Steps[None]:
        self._fresh.clear()
        while work > 0:
            found = yield Plan(style=Style.pick(self._random))
            self._fresh.append(found)
            work -= cost(found)

    def _mutate(self, work: float) -> Steps[None]:
        """Blind moves, for what no score leads to."""
        random = self._random
        kept = [*self._paths.values()]
        weights = [1 / cost(each) for each in kept]
        while work > 0:
            parent = random.choices(kept, weights)[0]
            if random.random() < 0.4:
                parent = random.choice(self._fresh)
            edits: dict[Any, Any] = {}
            if random.random() < 0.1 and parent.tree.spans:  # a part of another case
                span = random.choice(parent.tree.spans)
                if parts := random.choice(kept).tree.by_label.get(span.label):
                    edits[span] = random.choice(parts)
            for move in random.choices(list(MOVES), list(MOVES.values()), k=random.randint(1, 3)):
                edits |= edits_by(move, parent.tree, random)
            work -= cost((yield Plan(parent.tree.root, edits, Style.pick(random)))) if edits else 1

    def _climb(self) -> Steps[float]:
        """One climb on the goal that has had least of its share.

        Returns the sampling that is due in return, which is more if the climb set no record.
        """
        shares = self._shares()
        if not shares:
            return _FIRST_WORK
        random = self._random
        goal = min(
            shares, key=lambda each: (self._fronts[each].work + 2000 - each.relative) / shares[each]
        )
        front = self._fronts[goal]
        front.climbs, before = front.climbs + 1, front.highest
        kept = _ranked(front.by_size.values(), goal)
        fresh = (
            _ranked((each for each in self._fresh if goal in each.feedback.scores), goal) or kept
        )
        starts = kept[0], fresh[0], random.choice(fresh), random.choice(kept)
        start = random.choices(starts, (3, 3, 2, 2))[0] if front.climbs > 1 else kept[0]
        holding = front.climbs > 1 and random.random() < 0.4
        if front.climbs > 1 and random.random() < 0.5:  # worst cases are often the largest
            start, holding = max(fresh[: len(fresh) // 2 + 1], key=lambda each: each.size), True
        climber = Climber(goal, start, random, start.size * holding)
        if start is not kept[0] and len(parts := start.tree.parts) > 1 and random.random() < 0.7:
            weights = [1 / len(each) for each in parts]  # a parameter, rather than the instance
            (climber.held,) = random.choices(range(len(parts)), weights)
        effort = front.climbs & -front.climbs  # 1, 2, 1, 4, 1, 2, 1, 8: each length gets its turn
        work = 150 * cost(start) * effort + front.work / 4
        if random.random() < 0.6:
            yield from climber.refine()
        yield from climber.climb(front.experience, 2 + effort, work)
        if front.climbs > 1 and random.random() < front.evolving:
            record = front.highest
            yield from climber.evolve(work)
            front.evolving = 0.9 if front.highest > record + 1e-9 else max(front.evolving / 2, 0.06)
        front.work += climber.work + 100
        return climber.work * (0.1 if front.highest > before + 1e-6 else 0.5)

    def _shares(self) -> dict[Goal, float]:
        """Stated inequalities come first, then comparisons that have not yet gone every way."""
        stated, inner = {}, {}
        for goal, front in self._fronts.items():
            if front.lowest == front.highest:
                continue
            if goal.stated:
                # A difference is smallest on small cases, so the ratio gets most of the work.
                has_ratio = not goal.relative and goal._replace(relative=True) in self._fronts
                stated[goal] = 0.7 if has_ratio else 3.0
            else:
                ways = sum(((False, goal.name), sign) in self._signs for sign in (-1, 0, 1))
                inner[goal] = (1, 1, 0.5, 0.15)[ways]
        scale = min(1, 1.5 / sum(inner.values())) if inner else 1
        return stated | {goal: share * scale for goal, share in inner.items()}


def _ranked(candidates: Iterable[Candidate], goal: Goal) -> list[Candidate]:
    return sorted(candidates, key=lambda each: -each.score(goal))
