"""Raising one score from one case. Each search is a generator: it yields plans, and gets cases."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from cmaes import CMA  # type: ignore[import-untyped]

from checks.deciding.hunting.backend import Edits, Plan
from checks.deciding.hunting.choices import ChoiceTree, Coordinate
from checks.deciding.hunting.moves import MOVES, changes, edits_by, some_of
from checks.deciding.hunting.values import Style
from checks.deciding.scores import Feedback, Goal


class Candidate(NamedTuple):
    """A case as the hunter knows it: its choices and its scores."""

    tree: ChoiceTree
    feedback: Feedback

    @property
    def size(self) -> int:
        return len(self.tree.choices)

    def score(self, goal: Goal) -> float:
        return self.feedback.scores.get(goal, -math.inf)


T = TypeVar("T")
Steps: TypeAlias = Generator[Plan, Candidate, T]
Direction: TypeAlias = dict[int, float]  # a step for each of some places in a tree's choices

_STYLES = Style(), Style(edges=0, scaled=0), Style(repeats=0.5)
_MOST_DIMENSIONS = 24  # larger matrices make NumPy start threads


@dataclass
class Experience:
    """How often each move has helped with a goal."""

    tries: Counter[Any] = field(default_factory=Counter)
    gains: Counter[Any] = field(default_factory=Counter)

    def pick(self, shares: dict[Any, float], random: Random) -> Any:
        weights = [
            share * (0.02 + (self.gains[move] + 1) / (self.tries[move] + 5))
            for move, share in shares.items()
        ]
        return random.choices(list(shares), weights)[0]


@dataclass
class Climber:
    goal: Goal
    best: Candidate
    random: Random
    # These two keep a climb from sliding into a trivial case that attains the bound.
    least_size: int = 0
    held: int | None = None  # which of the tree's parts stays as it is

    tries: int = 0
    work: int = 0
    _gained_at: int = 0
    _level: float = -math.inf
    _steps: dict[int, float] = field(default_factory=dict)  # the size that last suited each place
    _path: list[Candidate] = field(default_factory=list)

    @property
    def _coordinates(self) -> dict[int, Coordinate]:
        return self.best.tree.coordinates

    @property
    def top(self) -> float:
        return self.best.score(self.goal)

    def climb(self, experience: Experience, patience: float, work: float) -> Steps[None]:
        """Until `patience` tries for each free choice bring no real gain, or the work is done."""
        self._level = self.top
        for _ in range(int(work)):
            waited = self.tries - self._gained_at
            if self.work > work or waited > patience * (
                6 + min(len(self._coordinates) or self.best.size, 30)
            ):
                return
            move = experience.pick(_ALL_MOVES, self.random)
            top, tries = self.top, self.tries
            if move in MOVES:
                yield from self._attempt(self.best, edits_by(move, self.best.tree, self.random))
            elif self.best.tree.coordinates:
                yield from move(self)
            experience.tries[move] += max(self.tries - tries, 1)
            experience.gains[move] += self._is_gain(top, self.top)

    def refine(self) -> Steps[None]:
        """Put every rational on its finest grid, for better or worse: a small step then counts."""
        grids = {
            coordinate.grid: coordinate.grid.high
            for coordinate in self._coordinates.values()
            if coordinate.grid
        }
        if edits := changes(grids):
            found = yield from self._visit(self.best, edits)
            self.best = found if self.goal in found.feedback.scores else self.best

    def _is_gain(self, old: float, new: float) -> bool:
        """Creeping up to a bound that is attained with equality does not count for long."""
        if old == -math.inf:
            return new > old
        return new - old > max(min(abs(old), 1 if self.goal.relative else math.inf) / 500, 1e-11)

    def _attempt(self, base: Candidate, edits: Edits) -> Steps[float]:
        """The score of an edited case, which replaces the best unless it is worse."""
        if self.held is not None and self.held < len(parts := base.tree.parts):
            edits = {key: value for key, value in edits.items() if key not in parts[self.held]}
        if not edits:
            return base.score(self.goal)
        found = yield from self._visit(base, edits)
        return found.score(self.goal) if found.size >= self.least_size else -math.inf

    def _visit(self, base: Candidate, edits: Edits) -> Steps[Candidate]:
        found = yield Plan(base.tree.root, edits, self.random.choice(_STYLES))
        self.tries += 1
        self.work += cost(found)
        score, top = found.score(self.goal), self.top
        level = -math.inf < score == top and found.size <= self.best.size + 4
        if (score > top or level) and found.size >= self.least_size:
            if score > top:
                self._path = [*self._path[-20:], self.best]
            self.best = found
            if self._is_gain(self._level, score):
                self._level, self._gained_at = score, self.tries
        return found

    def _line(self, direction: Direction) -> Steps[float]:
        """Search along a direction. Returns the multiple of it that suits the next search."""
        base, start = self.best, self.top

        def at(multiple: float) -> Steps[float]:
            return self._attempt(base, _along(base, direction, multiple))

        multiple, score = 1.0, (yield from at(1))
        if score <= start:
            forward, multiple, score = score, -1.0, (yield from at(-1))
            if score <= start:
                bend = 2 * start - forward - score
                if 0 < bend < math.inf and start not in (forward, score):
                    yield from at((forward - score) / (2 * bend))  # the parabola's vertex
                return 0.3 if bend else 4
        if -math.inf < start < score < 0:  # where the secant meets the boundary
            root = multiple * min(start / (start - score), 1e18)
            if (there := (yield from at(root))) > score:
                multiple, score = root, there
        for _ in range(8):
            if (further := (yield from at(2.5 * multiple))) <= score:
                break
            multiple, score = 2.5 * multiple, further
        return abs(multiple) / 2

    def _step(self, place: int) -> float:
        coordinate = self._coordinates[place]
        if place not in self._steps or self.random.random() < 0.25:
            return coordinate.any_step(self.random)
        step = min(self._steps[place], coordinate.width) * self.random.uniform(0.7, 1.4)
        return self.random.choice((-1, 1)) * max(step, coordinate.is_whole)

    def one_number(self, place: int | None = None) -> Steps[None]:
        place = self.random.choice(list(self._coordinates)) if place is None else place
        step = self._step(place)
        self._steps[place] = abs(step) * (yield from self._line({place: step}))

    def two_numbers(self) -> Steps[None]:
        """The same step in both keeps their difference, and opposite steps their sum."""
        a, b = self.random.choices(list(self._coordinates), k=2)
        step = self._step(a)
        yield from self._line({a: step, b: self.random.choice((step, -step, self._step(b)))})

    def like_numbers(self) -> Steps[None]:
        """Shift, scale or contract numbers of one kind, or move equal ones so that they stay so."""
        coordinates, random = self._coordinates, self.random
        place = random.choice(list(coordinates))
        slot, centre = coordinates[place].choice.slot, coordinates[place].position
        peers = {
            i: coordinate.position
            for i, coordinate in coordinates.items()
            if coordinate.choice.slot == slot
        }
        places, share = some_of(list(peers), random), 2 ** random.uniform(-6, 0)
        match random.randrange(4):
            case 0:
                direction = dict.fromkeys(places, self._step(place))
            case 1:
                direction = {i: share * peers[i] for i in places}
            case 2:
                direction = {i: math.sqrt(share) * (centre - peers[i]) for i in places}
            case _:
                equal = [
                    i for i, coordinate in coordinates.items() if coordinate.position == centre
                ]
                direction = dict.fromkeys(equal, self._step(place))
        yield from self._line(direction)

    def onwards(self, earlier: Candidate | None = None) -> Steps[None]:
        """Go on in the direction of recent gains."""
        earlier = earlier or self.random.choice(self._path or [self.best])
        now, then = self._coordinates, earlier.tree.coordinates
        if now.keys() == then.keys():
            steps = {i: now[i].position - then[i].position for i in now}
            yield from self._line({i: step for i, step in steps.items() if step})

    def along_a_ridge(self) -> Steps[None]:
        """Step off the ridge with one number, and climb back on with another."""
        base = self.best
        if len(base.tree.coordinates) < 2:
            return
        a, b = self.random.sample(list(self._coordinates), 2)
        kicked = yield from self._visit(base, _along(base, {a: self._step(a)}, 1))
        if b not in kicked.tree.coordinates or kicked.score(self.goal) == -math.inf:
            return
        scout = Climber(
            self.goal, kicked, self.random, self.least_size, self.held, _steps=dict(self._steps)
        )
        for _ in range(3):
            if b in scout.best.tree.coordinates:
                yield from scout.one_number(b)
        self.tries, self.work = self.tries + scout.tries, self.work + scout.work
        if scout.top > self.top:
            self.best = scout.best
            yield from self.onwards(base)

    def evolve(self, work: float) -> Steps[None]:
        """CMA-ES on the numbers with wide ranges, which learns the shape of a curved ridge.

        Each gain renews its allowance of work.
        """
        base, random = self.best, self.random
        spread = 10 ** random.uniform(-2, -0.5)
        wide = [
            i
            for i, coordinate in self._coordinates.items()
            if not coordinate.is_whole or coordinate.width > 40
        ]
        if len(wide) < 2:
            return
        places = random.sample(wide, min(len(wide), _MOST_DIMENSIONS))
        units = np.array([self._coordinates[i].width for i in places])
        optimiser = CMA(np.zeros(len(places)), spread, seed=random.getrandbits(32))
        record, since, limit = -math.inf, 0, self.work + work
        while self.work < limit and since < 8 + len(places) and not optimiser.should_stop():
            level = self._level
            points = [optimiser.ask() for _ in range(optimiser.population_size)]
            scores = []
            for point in points:
                direction = dict(zip(places, (point * units).tolist(), strict=True))
                scores.append((yield from self._attempt(base, _along(base, direction, 1))))
            if len(set(scores)) <= len(scores) // 3:  # a plateau, from which it learns nothing
                return
            optimiser.tell([(x, min(-y, 1e300)) for x, y in zip(points, scores, strict=True)])
            limit = limit if self._level == level else self.work + work
            typical = sorted(scores)[len(scores) // 2]
            record, since = (typical, 0) if self._is_gain(record, typical) else (record, since + 1)


_ALL_MOVES: dict[Any, float] = MOVES | {
    Climber.one_number: 6,
    Climber.two_numbers: 1,
    Climber.like_numbers: 1.5,
    Climber.onwards: 1,
    Climber.along_a_ridge: 0.7,
}


def cost(candidate: Candidate) -> int:
    """A measure of the time that a case takes which, unlike a clock, repeats with the seed."""
    return 20 + candidate.size + int(candidate.feedback.work / 25)


def _along(base: Candidate, direction: Direction, multiple: float) -> Edits:
    edits: dict[Any, Any] = {}
    for place, step in direction.items():
        if not math.isnan(step := step * multiple):
            edits |= base.tree.coordinates[place].moved(step)
    return changes(edits)
