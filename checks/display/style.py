"""The look of every figure, and the way it reaches its file.

with drawing(path, columns=2) as (left, right):
    left.plot(*thinned(x, y), color=BLUE)
"""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator
from numpy.typing import ArrayLike

from checks.storage.files import write_atomically
from theory.piecewise.jumps import Floats

# Okabe and Ito's colours, which stay apart under colour blindness.
COLOURS = BLUE, RED, GREEN, ORANGE, PURPLE, SKY = (
    "#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9",
)  # fmt: skip
INK, GREY = "#1f2328", "#8c959f"

_WIDTH = 6.6  # inches
_COLUMNS = 1000  # a curve keeps its extremes in each of this many strips
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_UNDATED: dict[str, Any] = {
    "svg": dict.fromkeys(("Creator", "Date", "Format", "Type")),
    "pdf": {"CreationDate": None},
}
_STYLE: dict[str, Any] = {
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.prop_cycle": f"cycler(color={[colour[1:] for colour in COLOURS]})",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": "medium",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 10,
    "image.cmap": "Blues",
    "legend.fontsize": 9,
    "legend.frameon": False,
    "lines.linewidth": 1.6,
    "lines.markersize": 4,
    "savefig.dpi": 150,
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "dispersion",  # the same data gives the same file
    "text.color": INK,
    "text.parse_math": False,  # a dollar sign is a dollar sign
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.color": GREY,
    "ytick.labelcolor": INK,
}


@contextmanager
def drawing(
    path: Path, rows: int = 1, columns: int = 1, height: float = 3.4, **subplots: Any
) -> Iterator[list[Axes]]:
    """Axes to draw on, row by row. The block ends by saving them as the path's suffix says."""
    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure((_WIDTH, height), layout="constrained")
        yield list(figure.subplots(rows, columns, squeeze=False, **subplots).flat)
        picture, kind = BytesIO(), path.suffix[1:].lower()
        figure.savefig(picture, format=kind, metadata=_UNDATED.get(kind))
        write_atomically(path, picture.getvalue())


def thinned(x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """A few thousand points of a curve whose x never falls. No peak is lost, however narrow."""
    x, y = np.asarray(x, np.float64), np.asarray(y, np.float64)
    if len(x) <= 4 * _COLUMNS:
        return x, y
    starts = np.unique(np.searchsorted(x, np.linspace(x[0], x[-1], _COLUMNS, endpoint=False)))
    kept = [
        start + offset
        for start, strip in zip(starts, np.split(y, starts[1:]), strict=True)
        for offset in sorted({0, int(strip.argmin()), int(strip.argmax()), len(strip) - 1})
    ]
    return x[kept], y[kept]


def draw_runs(axes: Axes, x: ArrayLike, runs: Floats, colour: str, label: str) -> None:
    """The mean of some runs, one to a row, in a band from the least to the greatest."""
    axes.fill_between(x, runs.min(axis=0), runs.max(axis=0), color=colour, alpha=0.2, linewidth=0)
    axes.plot(x, runs.mean(axis=0), "o-", color=colour, label=label)


def logarithmic(axes: Axes, which: str = "xy") -> None:
    """Puts the x axis, the y axis or both on a log scale, marked at the powers of ten."""
    for name in which:
        axes.set(**{f"{name}scale": "log"})
        axis: Axis = getattr(axes, f"{name}axis")
        axis.set_major_formatter(FuncFormatter(lambda value, _: _power_of_ten(value)))
        axis.set_minor_locator(NullLocator())


def _power_of_ten(value: float) -> str:
    exponent = round(np.log10(value))
    return f"{value:g}" if -1 <= exponent <= 2 else "10" + str(exponent).translate(_SUPERSCRIPTS)
