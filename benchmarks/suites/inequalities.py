"""Competition inequalities, against plain z3, with the same CPU time for each problem.

Set DISPERSION_INEQUALITIES to a JSON Lines file, in which each problem has the hypotheses `given`
and a `goal` as Python expressions.
"""

import json
import multiprocessing
import os
import signal
import statistics
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from pathlib import Path

import z3

from benchmarks.conditions import parse
from benchmarks.measuring import Row
from theory.proving import SECOND, Budget, Condition, Proof, defined, prove
from theory.proving.kernel.smtlib import Encoder

SECONDS = 10
SHARE = 3 / 4  # of the problems, which we must prove

Prover = Callable[[list[Condition], Condition], bool]


def rows() -> Iterator[Row]:
    if not (path := os.environ.get("DISPERSION_INEQUALITIES")):
        return
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    problems = [([*map(parse, p["given"])], parse(p["goal"])) for p in map(json.loads, lines)]
    ours, plain = (
        [spent for problem in problems if (spent := _timed(prover, *problem)) is not None]
        for prover in (_ours, _plain)
    )
    count = len(problems)
    note = (
        f"z3 proves {len(plain)}; we prove {len(ours)}, in a median of "
        f"{statistics.median(ours):.2f} s and at most {max(ours):.1f} s"
    )
    target = (count - len(plain)) / (count * (1 - SHARE))
    unproved = count - len(plain), max(1, count - len(ours))
    yield Row(f"{count} inequalities, {SECONDS} s each", *unproved, "unproved", target, note)


def _ours(given: list[Condition], goal: Condition) -> bool:
    return isinstance(prove(given, goal, Budget(SECONDS * SECOND)), Proof)


def _plain(given: list[Condition], goal: Condition) -> bool:
    """z3 with its own choice of method. It may assume that the goal is defined."""
    solver = z3.Solver()
    solver.from_string(Encoder().script([*given, defined(goal), ~goal]))
    return bool(solver.check() == z3.unsat)


def _timed(prover: Prover, given: list[Condition], goal: Condition) -> float | None:
    """The CPU time of a proof, from a process that ends when its time is up."""

    def attempt(answer: Connection) -> None:
        signal.setitimer(signal.ITIMER_PROF, SECONDS)
        start = time.process_time()
        answer.send(time.process_time() - start if prover(given, goal) else None)

    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=attempt, args=[sender])
    process.start()
    process.join()
    return receiver.recv() if receiver.poll() else None
