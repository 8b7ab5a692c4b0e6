"""Claims that a class, seen as a black box, is exponential weights on [0, 1]."""

import inspect
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from hypothesis import reject

from checks.conformance import schedules
from checks.conformance.declaring import declarer
from checks.conformance.sampling import follow_the_weights
from checks.conformance.schedules import Schedule
from checks.language.declaration import Claim
from checks.language.outcomes import Comparison, Outcome, holds
from checks.language.statistics import Floats, Trial
from checks.loading.usercode import describe_error
from theory.errors import InvalidInput, Undecided

_DRAWN_ROUNDS = 8  # of each stretch, this many rounds start with a draw, as in real play
_NEEDLE_DRAWS = 4
# CPU seconds: for a game, and for all of one claim's games once the learner is known to be wrong.
_GAME_SECONDS, _WRONG_SECONDS = 25, 0.5


def learner_claims(learner: Callable[[float, int], Any], id: str = "learner") -> list[Claim]:
    """The claims that a class draws from the density ∝ exp(rate · total utility) on [0, 1].

        class MyLearner:
            def __init__(self, rate: float, seed: int) -> None: ...
            def suggest(self) -> float: ...  # a fresh draw at each call
            def observe(self, edges: list[float], values: list[float]) -> None: ...

    A round pays `values[i]`, which lies in [0, 1], on [edges[i], edges[i + 1]). The class may
    refuse a rate above 1 with a ValueError or an assertion. Every id starts with `id`.
    """
    _check_protocol(learner)
    declare = declarer(id, sys._getframe(1).f_globals)
    misses_needle = cache(partial(_misses_needle, learner))

    def on(name: str, strategy: Any, draws: int, statement: str, cases: Any = 20) -> Claim:
        player = _Player(learner, None if name == "resolution" else misses_needle)

        def check(game: Schedule, trial: Trial) -> Outcome:
            return player.outcome(game, trial.size(draws), int(trial.rng.integers(2**31)))

        check.__doc__ = statement
        given = lambda profile: {"game": strategy(profile)}  # noqa: E731
        return declare(name, given, statistical=True, cases=cases)(check)

    return [
        on("draws", schedules.flat, 600, "Draws are fresh, independent, and even inside a piece."),
        on("widths", schedules.lopsided, 600, "A piece's chance is in proportion to its width."),
        on(
            "rate",
            schedules.balanced,
            200,
            "Weights grow as exp(rate · utility), at the given rate.",
        ),
        on(
            "resolution",
            schedules.needles,
            _NEEDLE_DRAWS,
            "No piece is too narrow: there is no grid.",
        ),
        on("pieces", schedules.combs, 16, "Hundreds of pieces are all kept apart."),
        on("memory", schedules.pauses, 16, "The first round counts as much as the last."),
        on("long-runs", schedules.marathons, 12, "Nothing overflows, underflows or is clipped."),
        on(
            "mixed",
            schedules.mixed,
            150,
            "Draws are right after any short sequence.",
            (15, 30, 1000),
        ),
    ]


class _Fault(Exception):
    """The learner raised, or drew something that is no parameter."""


class _Player:
    """Plays one claim's games. A grid can be very slow, so a wrong learner gets little time."""

    def __init__(self, learner: Any, known_wrong: Callable[[], bool] | None = None) -> None:
        self.learner, self.known_wrong = learner, known_wrong
        self.spent = 0.0

    def outcome(self, game: Schedule, size: int, seed: int) -> Outcome:
        try:
            outcome = follow_the_weights(game, self.draws(game, size, seed))
        except _Fault as fault:
            return holds(False, "the learner plays on", fault=_Text(fault))
        return replace(outcome, comparisons=tuple(map(_without_tightness, outcome.comparisons)))

    def draws(self, game: Schedule, size: int, seed: int) -> Floats:
        """Draws that should all have the distribution after the last round."""
        self.round, self.start, self.next_look = 0, time.process_time(), 0.0
        self._keep_time()
        try:
            learner, early = self._call(self._build, game.rate, seed), []
            for edges, values, rounds in game.sequence:
                for repeat in range(rounds):
                    early += [self._draw(learner)] if repeat < _DRAWN_ROUNDS else []
                    self._call(learner.observe, list(edges), list(values))
                    self.round += 1
            flat = all(len(set(each.values)) == 1 for each in game.sequence)
            return np.array(early * flat + [self._draw(learner) for _ in range(size)])
        finally:
            self.spent += time.process_time() - self.start

    def _build(self, rate: float, seed: int) -> Any:
        try:
            return self.learner(rate, seed)
        except (ValueError, AssertionError):
            if rate > 1:
                raise _Declined from None
            raise

    def _draw(self, learner: Any) -> float:
        drawn = self._call(learner.suggest)
        if not hasattr(drawn, "__float__") or np.ndim(drawn) or not 0 <= float(drawn) <= 1:
            raise _Fault(f"after {self.round:,} rounds, suggest() gave {drawn!r}, not in [0, 1]")
        return float(drawn)

    def _call(self, method: Any, *args: Any) -> Any:
        if time.monotonic() > self.next_look:  # cheaper to read than the CPU's clock
            self._keep_time()
        try:
            return method(*args)
        except _Declined:
            reject()
        except (Exception, SystemExit) as error:
            file = _file_of(self.learner)
            cause = describe_error(error, file, shown=file.name)
            raise _Fault(f"after {self.round:,} rounds, it raised at {cause}") from error

    def _keep_time(self) -> None:
        self.next_look, used = time.monotonic() + 0.05, time.process_time() - self.start
        if self.known_wrong and self.spent + used > _WRONG_SECONDS and self.known_wrong():
            raise Undecided("stopped early: the learner is slow, and fails the claim on resolution")
        if used > _GAME_SECONDS:
            raise Undecided(f"the learner took over {_GAME_SECONDS} s for {self.round:,} rounds")


class _Declined(Exception):
    """The learner takes only rates up to 1, as the lecture does."""


class _Text(str):
    """Text whose `repr` has no quotes."""

    __repr__ = str.__str__


def _without_tightness(test: Comparison) -> Comparison:
    """Keeps a test out of the tightness: a correct learner's shares are near their chances."""
    return replace(test, relation="=") if test.relation == "≤" else test


def _misses_needle(learner: Any) -> bool:
    """Whether the learner misses a very narrow best piece. A slow one is then stopped early."""
    try:
        _, lo, hi, _ = schedules.NEEDLE.sequence[0].edges
        return not any(lo <= x <= hi for x in _Player(learner).draws(schedules.NEEDLE, 2, 0))
    except Exception:
        return False


def _check_protocol(learner: Any) -> None:
    name = f"{_file_of(learner).name}: {getattr(learner, '__name__', learner)}"
    calls = {"(rate, seed)": (learner, 2)}
    if isinstance(learner, type):
        for method, text, count in (("suggest", "", 1), ("observe", ", edges, values", 3)):
            calls[f".{method}(self{text})"] = getattr(learner, method, None), count
    for call, (function, count) in calls.items():
        try:
            inspect.signature(function).bind(*range(count))
        except TypeError:
            raise InvalidInput(f"{name}{call} is needed, but cannot be called so") from None


def _file_of(learner: Any) -> Path:
    while isinstance(learner, partial):
        learner = learner.func
    module = sys.modules.get(getattr(learner, "__module__", ""))
    code = getattr(getattr(learner, "suggest", learner), "__code__", None)
    return Path(getattr(module, "__file__", None) or (code.co_filename if code else "<unknown>"))
