"""Dispersion and regret of a family, measured over horizons, radii and instance sizes."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

import numpy as np

from checks.conformance.sweep_row import Row
from theory.errors import InvalidInput
from theory.formats import Format
from theory.numbers import Scalar, exact
from theory.piecewise import UNIT_INTERVAL
from theory.progress import Progress, unreported
from theory.sequences.hindsight import Hindsight
from theory.sequences.playing import play
from theory.tracing import trace

if TYPE_CHECKING:
    from checks.conformance.family import Bound, Generator
    from theory.tracing.tracer import Algorithm

ROUNDS, RADII, ITEMS, REPEATS = (10, 30, 100, 300), (0.001, 0.01, 0.1), (4, 8), 3
FORMAT = Format("dispersion-sweep", "a sweep")
_MOST_INSTANCES = 10**7


@dataclass(frozen=True)
class Sweep:
    rows: list[Row]
    repeats: int
    seed: int

    def __str__(self) -> str:
        from checks.display.printing import short, table

        def cells(row: Row) -> list[str]:
            ratio = row.mean_count / row.bound if row.bound else None
            numbers = (*row[2:5], ratio, *row[5:])
            return [
                f"{row.n:,}",
                f"{row.T:,}",
                *("" if x is None else short(x, 4) for x in numbers),
            ]

        head = ["n", "T", "ε", "count(ε)", "bound", "count / bound", "regret", "Theorem 1"]
        columns = zip(head, *map(cells, self.rows), strict=True)
        return table(list(zip(*(each for each in columns if any(each[1:])), strict=True)), 0)

    def data(self) -> dict[str, Any]:
        rows = [row._asdict() for row in self.rows]
        return FORMAT.header | {"repeats": self.repeats, "seed": self.seed, "rows": rows}

    def csv(self) -> str:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([Row._fields, *self.rows])
        return text.getvalue()

    def plot(self, path: str | PathLike[str]) -> None:
        """Saves a .svg, .png or .pdf picture."""
        from checks.conformance.sweep_plot import plot_sweep

        plot_sweep(self.rows, Path(path))


def sweep(
    algorithm: Algorithm,
    generator: Generator,
    bound: Bound | None = None,
    *,
    rounds: Sequence[int] = ROUNDS,
    radii: Sequence[Scalar] = RADII,
    items: Sequence[int] = ITEMS,
    repeats: int = REPEATS,
    domain: Sequence[Any] = UNIT_INTERVAL,
    seed: int = 0,
    progress: Progress = unreported,
) -> Sweep:
    """Measures a family at every T, ε and n. The three functions are those of `family_claims`.

    A shorter horizon plays the first rounds of the longest. This measures, and gives no verdict.
    """
    if not (len(rounds) and len(radii) and len(items)) or min(*rounds, *items, repeats) < 1:
        raise InvalidInput("rounds, radii and items cannot be empty, and counts must be positive")
    if min(radii) <= 0:
        raise InvalidInput("a radius must be positive")
    horizons, sizes = sorted(set(map(int, rounds))), sorted(set(map(int, items)))
    if horizons[-1] * len(sizes) * repeats > _MOST_INSTANCES:
        raise InvalidInput(f"the sweep is past the limit of {_MOST_INSTANCES:,} instances")

    def outcomes(n: int, repeat: int) -> Iterator[Hindsight]:
        rng, utilities = np.random.default_rng([seed, n, repeat]), []
        for t in range(1, horizons[-1] + 1):
            utilities.append(trace(algorithm, generator(rng, n), domain))
            progress(1)
            if t in horizons:
                yield play(utilities[:])

    rows = []
    for n in sizes:
        by_horizon = zip(*(outcomes(n, repeat) for repeat in range(repeats)), strict=True)
        for T, played in zip(horizons, by_horizon, strict=True):
            regret = fmean(float(each.expected_regret) for each in played)
            guarantee = fmean(float(each.guarantee().bound) for each in played)
            for eps in sorted(map(exact, radii)):
                mean = fmean(each.jumps.count(eps) for each in played)
                claimed = float(bound(T, float(eps), n)) if bound else None
                rows.append(Row(n, T, float(eps), mean, claimed, regret, guarantee))
    return Sweep(rows, repeats, seed)
