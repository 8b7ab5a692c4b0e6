"""The picture of a sweep: for each size, dispersion beside regret, with their bounds dashed."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

from checks.conformance.sweep_row import Row
from checks.display.style import COLOURS, INK, drawing, logarithmic


def plot_sweep(rows: Sequence[Row], path: Path) -> None:
    sizes, radii = sorted({row.n for row in rows}), sorted({row.eps for row in rows})
    with drawing(path, len(sizes), 2, height=0.5 + 2.6 * len(sizes)) as panels:
        for n, counts, regrets in zip(sizes, panels[::2], panels[1::2], strict=True):
            for eps, colour in zip(radii, cycle(COLOURS)):
                line = [row for row in rows if (row.n, row.eps) == (n, eps)]
                _, T, _, mean, bound, regret, guarantee = zip(*line, strict=True)
                counts.plot(T, mean, "o-", color=colour, label=f"ε = {eps:g}")
                if None not in bound:
                    counts.plot(T, bound, "_--", color=colour)
            regrets.plot(T, regret, "o-", color=INK, label="expected regret")
            regrets.plot(T, guarantee, "_--", color=INK, label="Theorem 1")
            dashes = ", bound dashed" * (None not in bound)
            counts.set(title=f"n = {n}: count(ε){dashes}", xlabel="T")
            regrets.set(title=f"n = {n}: regret", xlabel="T")
            for axes in (counts, regrets):
                positive = axes.dataLim.ymin > 0
                logarithmic(axes, "xy" if positive else "x")
                axes.set_xticks(T, [f"{t:,}" for t in T])
                axes.legend()
