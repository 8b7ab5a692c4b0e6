"""One process's hunt: it draws the cases that the population plans, and returns their scores."""

from __future__ import annotations

import ast
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any

from hypothesis import strategies as st
from hypothesis.errors import UnsatisfiedAssumption

from checks.deciding.effort import Abandoned, time_limit
from checks.deciding.engine import Stop, choices_since, drawer, run_test
from checks.deciding.findings import Findings
from checks.deciding.hunting.backend import BACKEND, Backend
from checks.deciding.hunting.choices import ChoiceTree, Span
from checks.deciding.hunting.climbing import Candidate
from checks.deciding.hunting.population import Population
from checks.deciding.hunting.values import Values
from checks.deciding.scores import Feedback
from checks.language.declaration import Claim
from theory.symbolic.rewriting import source_of

# Starting a Hypothesis test case costs more than a small claim does, so one serves several cases.
_BATCH_CASES, _BATCH_CHOICES = 40, 300
_LASTS_A_TEST_CASE = re.compile(r"\b(shared|random_module)\b'?[(,]")
_ORDINARY_SIZE = 48  # the choices that a case may have from the start
_QUICK_WORK = 50_000  # lists grow fast while the longest so far take no more than this
_GROWN_SECONDS = 3  # and ten times the slowest so far: the limit for a case of a record size
_PROVED_SECONDS = 0.25  # for one case of a claim that is proved
_FLOAT_DIGITS = 12  # so that a float is a short decimal, and no failure rests on its last bit


@dataclass
class Hunter:
    findings: Findings
    random: Random
    go_on: Callable[[], bool]  # asked before each case

    draws: int = 0
    most_numbers: int = 1  # the free numbers and other choices of the largest case

    _largest: int = 0  # the size of the largest case that has finished
    _longest: int = _ORDINARY_SIZE  # the size up to which lists may grow
    _slowest: float = 0

    def __post_init__(self) -> None:
        self.population = Population(self.random)
        self._draw = drawer(self.findings.strategies)

    def run(self, stored: Iterable[Span] = ()) -> None:
        """Hunt until a case fails, `go_on` says no, or the claim does little but crash."""
        found, stored = self.findings, list(stored)
        nodes = list(ast.walk(_source(found.claim)))
        values = Values(
            self.random, _constants(nodes), None if found.claim.floats else _FLOAT_DIGITS
        )
        names = [getattr(node, "id", None) or getattr(node, "attr", "") for node in nodes]
        batch = 1 if _LASTS_A_TEST_CASE.search(f"{names}{found.strategies!r}") else _BATCH_CASES
        search = self.population.search(stored)
        plan, going = next(search), True

        def try_batch(data: st.DataObject) -> None:
            nonlocal plan, going
            if not (backend := Backend.live):
                # Hypothesis makes the first test case itself, and would stop if that drew nothing.
                data.draw(st.booleans())
                return
            backend.values, choices = values, 0
            for _ in range(batch):
                if found.failure or found.crashes > 20 + found.valid or not self.go_on():
                    going = False
                    raise Stop
                self.draws += 1
                backend.longest = self._longest if self.draws > len(stored) else None
                tree, feedback = backend.follow(plan), Feedback()
                try:
                    feedback = self._try(data, tree)
                finally:  # also if Hypothesis gives up on a filter
                    candidate = Candidate(tree, feedback)
                    self.population.add(candidate)
                    plan = search.send(candidate)
                if (choices := choices + candidate.size) > _BATCH_CHOICES:
                    return

        while going:
            run_test(try_batch, 100, backend=BACKEND)
        found.settle_tightest()

    def _try(self, data: st.DataObject, tree: ChoiceTree) -> Feedback:
        found, choices = self.findings, choices_since()
        try:
            case, size = self._draw(data), len(tree.choices)
            if found.is_proved:  # a loop over range(n) is proved for values that cannot be run
                with time_limit(_PROVED_SECONDS):
                    return found.visit(case, choices, tree.root)
            if size <= self._largest:
                return found.visit(case, choices, tree.root)
            grown = found.valid > 0 and size > _ORDINARY_SIZE
            start, spent = time.process_time(), found.meter.spent
            with time_limit(_GROWN_SECONDS + 10 * self._slowest if grown else None):
                feedback = found.visit(case, choices, tree.root)
        except UnsatisfiedAssumption:
            return Feedback()
        except Abandoned:
            self._longest = self._largest // 2
            found.meter.spent += 1e6
            return Feedback()
        except (Exception, SystemExit) as error:
            found.record_crash(error)
            return Feedback()
        self._slowest = max(self._slowest, time.process_time() - start)
        self.most_numbers = max(self.most_numbers, len(tree.coordinates) or len(tree.free))
        if not feedback.rejected:
            self._largest = size
            if not found.abandoned:
                is_quick = (feedback.work or found.meter.spent - spent) < _QUICK_WORK
                self._longest = max(self._longest, 3 * size if is_quick else size + 8)
        return feedback


def _source(claim: Claim) -> ast.Module:
    """The claim's file, which is empty if it cannot be read."""
    try:
        return ast.parse(source_of(claim.function.__code__.co_filename))
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def _constants(nodes: list[ast.AST]) -> tuple[Any, ...]:
    """The numbers and short words that a file spells out."""
    found: list[Any] = [node.value for node in nodes if isinstance(node, ast.Constant)]
    numbers = [sign * each for each in found if type(each) in (int, float) for sign in (1, -1)]
    words = [each for each in found if type(each) in (str, bytes) and len(each) < 30]
    return tuple(dict.fromkeys(numbers + words))
