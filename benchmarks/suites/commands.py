"""Whole commands, start-up included, against the NumPy program that would do the same job."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.measuring import Row, seconds
from benchmarks.sources import uniform
from benchmarks.suites.knapsack import ROUNDS

_ROOT = Path(__file__).parents[2]
_DISPERSION = "from checks.cli import main; exit(main())"
_HEDGE = """
import sys, numpy
from benchmarks.baselines import hedge_on_grid
from theory.families.knapsack.batch import KnapsackBatch
print(hedge_on_grid(KnapsackBatch(**numpy.load(sys.argv[1])), 0.03, 10))
"""


def rows() -> Iterator[Row]:
    importing = _seconds("import numpy")
    for work, *words in (
        ("`dispersion --help`", "--help"),
        ("`dispersion pieces` on 40 small instances", "pieces", "examples/data/orders.jsonl"),
    ):
        yield Row(f"{work}, against importing NumPy", importing, _seconds(_DISPERSION, *words), "s")
    with tempfile.TemporaryDirectory() as folder:
        batch, file = uniform(ROUNDS, 20, 10), f"{folder}/rounds.npz"
        np.savez(file, values=batch.values, sizes=batch.sizes, capacity=10)
        baseline, ours = _seconds(_HEDGE, file, repeats=1), _seconds(_DISPERSION, "regret", file)
    yield Row("`dispersion regret` on 100,000 rounds in `.npz`, n=20", baseline, ours, "s", 2)


def _seconds(script: str, *words: str, repeats: int = 5) -> float:
    command = [sys.executable, "-c", script, *words]
    return seconds(
        lambda: subprocess.run(command, cwd=_ROOT, check=True, capture_output=True), repeats
    )
