"""Long runs: large text files, an online learner on auctions, and one after a million rounds.

Times are CPU seconds. The memory and the size of the state are set against those of release 0.1.0,
which kept every instance, and whose resuming took twice as long as its learning.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow
from pyarrow import csv

from benchmarks.baselines import grid
from benchmarks.measuring import Row
from theory import Learner
from theory.families import Auction

_ROOT = Path(__file__).parents[2]
_DISPERSION = "from checks.cli import main; exit(main())"
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(*resource.getrusage(resource.RUSAGE_CHILDREN)[:3])
"""
_MILLION = """
import json, resource, sys, time, numpy, theory

def rounds(count):
    random = numpy.random.default_rng(0)
    return (theory.Knapsack(random.random(10), random.uniform(1, 10, 10), 10) for _ in range(count))

learner, start = theory.Learner(seed=0), time.process_time()
for instance in rounds(int(sys.argv[1])):
    learner.observe(instance)
learning = time.process_time() - start
memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
state, start = json.dumps(learner.state()), time.process_time()
resumed = theory.Learner.resume(json.loads(state))
assert resumed.suggest() == learner.suggest()
print(json.dumps([memory, len(state) / 1e6, time.process_time() - start, learning]))
"""


def rows() -> Iterator[Row]:
    yield from _files()
    yield from _auctions()
    yield from _million()


def _files(rounds: int = 400_000, items: int = 20) -> Iterator[Row]:
    random = np.random.default_rng(0)
    drawn = random.random((rounds, items)), random.uniform(1, 10, (rounds, items))
    for digits, (values, sizes) in ("4 places", [x.round(4) for x in drawn]), ("17 digits", drawn):
        with tempfile.TemporaryDirectory() as folder:
            np.savez(f"{folder}/a.npz", values=values, sizes=sizes, capacity=10)
            columns = {"round": np.repeat(np.arange(rounds), items), "value": values.ravel()}
            columns |= {"size": sizes.ravel(), "capacity": np.full(values.size, 10)}
            csv.write_csv(pyarrow.table(columns), f"{folder}/a.csv")
            with Path(folder, "a.jsonl").open("w") as lines:
                for own, room in zip(values, sizes, strict=True):
                    fields = {"capacity": 10, "values": own.tolist(), "sizes": room.tolist()}
                    print(json.dumps(fields), file=lines)
            base = min(_regret(f"{folder}/a.npz") for _ in range(2))  # the first may compile
            for kind in ("csv", "jsonl"):
                found = _regret(f"{folder}/a.{kind}")
                work = f"`regret` on {rounds:,} rounds in `.{kind}`, {digits}, against `.npz`"
                yield Row(work, base[0], found[0], "s", 1 / 3)
                yield Row("its peak memory", base[1], found[1], "MB", 1 / 1.5)


def _regret(file: str) -> tuple[float, float]:
    """The seconds and the megabytes that the command takes."""
    user, system, peak = map(float, _run(_DISPERSION, "regret", file)[-1].split())
    return user + system, peak / 1024


def _auctions(rounds: int = 100_000) -> Iterator[Row]:
    random = np.random.default_rng(0)
    cents = random.integers(1, 10_000, (rounds, 5)).astype(object) * Decimal("0.01")
    for name, bids in ("in cents", cents), ("in floats", 100 * random.random((rounds, 5))):
        sales = list(map(Auction, bids.tolist()))
        _learn(sales[:100])  # compile
        short, long = (_cpu(partial(_learn, sales[:count])) for count in (rounds // 10, rounds))
        work = f"`Learner` on {rounds:,} auctions {name}"
        yield Row(f"{work}, against a tenth as many", short, long, "s", 1 / 15)
        on_grid = 10 * _cpu(partial(_learn_on_grid, sales[: rounds // 10]))  # rounds cost the same
        yield Row("the same, against a grid of 10,000", on_grid, long, "s", 1)


def _learn(sales: Sequence[Auction]) -> None:
    learner = Learner(domain=(0, 100), seed=0)
    for sale in sales:
        learner.suggest()
        learner.observe(sale)


def _learn_on_grid(sales: Sequence[Auction]) -> None:
    reserves, random = 100 * grid(10_000), np.random.default_rng(0)
    totals = np.zeros(len(reserves))
    for sale in sales:
        sums = np.exp(1e-3 * (totals - totals.max())).cumsum()
        np.searchsorted(sums, random.random() * sums[-1])
        second, top = map(float, sorted(sale.given)[-2:])
        totals += np.where(reserves <= top, np.maximum(reserves, second), 0)


def _million() -> Iterator[Row]:
    _run(_MILLION, "1000")  # compile
    memory, state, resuming, learning = json.loads(_run(_MILLION, "1000000")[0])
    yield Row("memory of a `Learner` after 1,000,000 rounds, n=10", 1500, memory, "MB", 3)
    yield Row("its state as JSON", 418, state, "MB", 3)
    yield Row("resuming it, against learning those rounds", learning, resuming, "s", 1.5)


def _run(script: str, *words: str) -> list[str]:
    """The lines that a script prints, and then its times and peak memory.

    A small process starts it, since a child's peak memory is at least that of its parent.
    """
    command = [sys.executable, "-c", _LAUNCHER, sys.executable, "-c", script, *words]
    done = subprocess.run(command, cwd=_ROOT, check=True, capture_output=True, text=True)
    return done.stdout.splitlines()


def _cpu(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
