"""The pictures that `--plot` asks for."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from checks.display.style import BLUE, COLOURS, GREY, RED, drawing, thinned
from theory.errors import InvalidInput
from theory.numbers import Number
from theory.piecewise import Piecewise, Utility
from theory.piecewise.jumps import Floats
from theory.piecewise.polyhedral import Polyhedral
from theory.planar import Planar
from theory.sequences.hindsight import Hindsight

_SAMPLE = 20  # of more instances than there are colours, this many are drawn one by one
_PIXELS = 300  # along each side of the map of two parameters
_LARGEST = 1e300


def plot_pieces(utilities: Sequence[Utility], path: Path) -> None:
    """Each utility against ρ. Many utilities are shown by the first few and by their mean."""
    if len(utilities) == 1 and isinstance(utilities[0], Polyhedral):
        with drawing(path, height=5) as (axes,):
            utilities[0].plot(axes)
    elif utilities[0].dimension > 1:
        _plot_map(utilities, path)
    else:
        _plot_curves([utility for utility in utilities if isinstance(utility, Piecewise)], path)


def _plot_map(utilities: Sequence[Any], path: Path) -> None:
    (left, right), (bottom, top) = sides = list(map(_floats, utilities[0].box))
    x, y = (lo + (hi - lo) * (np.arange(_PIXELS) + 0.5) / _PIXELS for lo, hi in sides)
    is_planar = isinstance(utilities[0], Planar)
    heights = mean_map(utilities, x) if is_planar else _mean_of_polygons(utilities, x, y)
    with drawing(path, height=5) as (axes,):
        extent = left, right, bottom, top
        image = axes.imshow(heights, origin="lower", extent=extent, interpolation="none")
        axes.set_aspect("auto")
        axes.figure.colorbar(image, label="utility")
        axes.set(xlabel="first parameter", ylabel="second parameter")
        axes.set_title(f"The mean of {len(utilities):,} instances" if len(utilities) > 1 else "")


def _mean_of_polygons(utilities: Sequence[Polyhedral], x: Floats, y: Floats) -> Floats:
    heights, own = np.zeros((2, len(y), len(x)))
    for utility in utilities:
        for cell in utility.cells:
            inside = np.ones(own.shape, bool)
            for (a, b, c), error in (h.floats for h in cell.polytope.cuts):
                inside &= a + b * x + c * y[:, None] >= -error
            value, across, along = _floats([cell.value, *cell.slopes])
            np.copyto(own, value + across * x + along * y[:, None], where=inside)
        heights += own / len(utilities)
    return np.asarray(heights)


def _plot_curves(utilities: Sequence[Piecewise], path: Path) -> None:
    if len(utilities) <= len(COLOURS):
        with drawing(path) as (axes,):
            for number, utility in enumerate(utilities, 1):
                axes.plot(*thinned(*mean_curve([utility])), label=f"instance {number}")
            axes.set(xlabel="ρ", ylabel="utility", xmargin=0)
            if len(utilities) > 1:
                axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
        return
    with drawing(path, columns=2) as (each, mean):
        for utility in utilities[:_SAMPLE]:
            each.plot(*thinned(*mean_curve([utility])), color=GREY, linewidth=0.8)
        mean.plot(*thinned(*mean_curve(utilities)), color=BLUE)
        first = f"The first {_SAMPLE} instances" if len(utilities) > _SAMPLE else "Each instance"
        each.set(title=first, xlabel="ρ", ylabel="utility", xmargin=0)
        mean.set(title=f"The mean of all {len(utilities):,}", xlabel="ρ", xmargin=0)


def plot_regret(outcome: Hindsight, path: Path) -> None:
    """The total utility against ρ, with the best piece, and the regret after each round."""
    lo, hi, *_ = _floats([*outcome.cell[-1], outcome.best_total, *outcome.end_totals])
    axis = "ρ" if len(outcome.cell) == 1 else "second parameter, at the best first one"
    with drawing(path, columns=2) as (landscape, history):
        landscape.plot(*thinned(*outcome.landscape()), color=BLUE)
        landscape.axvspan(lo, hi, color=RED, alpha=0.35, clip_on=False)
        total = "total utility" if outcome.sign > 0 else "total cost"
        landscape.set(title="The best piece in hindsight", xlabel=axis, ylabel=total)
        landscape.margins(x=0)
        draw_history(history, outcome.history())


def draw_history(axes: Axes, regrets: Floats) -> None:
    """The regret after each round, from zero before the first."""
    axes.plot(*thinned(np.arange(len(regrets) + 1), np.append(0, regrets)), color=BLUE)
    axes.set(title="Expected regret against it", xlabel="round", ylabel="utility / scale")
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")


def mean_curve(utilities: Sequence[Piecewise]) -> tuple[Floats, Floats]:
    """The mean of functions on one domain, as a line through the two ends of each piece."""
    starts = _floats(edge for utility in utilities for edge in utility.edges[:-1])
    firsts = np.cumsum([0, *(len(utility.values) for utility in utilities[:-1])])
    edges, edge_of = np.unique(starts, return_inverse=True)
    if len(utilities) == 1:  # a piece that is narrower than a float stays, as a spike
        edges, edge_of = starts, np.arange(len(starts))

    def mean(coefficients: Iterable[Number]) -> Floats:
        levels = _floats(coefficients) / len(utilities)
        rises = np.diff(levels, prepend=0)
        rises[firsts] = levels[firsts]
        return np.bincount(edge_of, rises).cumsum().repeat(2)

    x = np.append(edges, _floats(utilities[0].edges[-1:])).repeat(2)[1:-1]
    y = mean(value for utility in utilities for value in utility.values)
    if any(any(utility.slopes) for utility in utilities):
        y += x * mean(slope for utility in utilities for slope in utility.slopes)
    return x, y


def mean_map(utilities: Sequence[Planar], points: Floats) -> Floats:
    """The mean of functions of two parameters on a grid, with a column for each first parameter."""
    rises = np.zeros((len(points) + 1, len(points)))  # from one column to the next
    for utility in utilities:
        columns = np.searchsorted(points, _floats(utility.edges))
        for start, stop, section in zip(columns, columns[1:], utility.sections, strict=False):
            if start < stop:
                heights = np.interp(points, *mean_curve([section])) / len(utilities)
                rises[start] += heights
                rises[stop] -= heights
    first = np.interp(points, *mean_curve([utility.first for utility in utilities]))
    return np.asarray(rises[:-1].cumsum(axis=0).T + first)


def _floats(numbers: Iterable[Number | float]) -> Floats:
    try:
        floats = np.fromiter(map(float, numbers), np.float64)
        if np.abs(floats).max() <= _LARGEST:
            return floats
    except OverflowError:
        pass
    raise InvalidInput(f"--plot cannot draw numbers beyond {_LARGEST:g}")
