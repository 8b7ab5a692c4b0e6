"""A utility on arrays of parameters, and as a picture. The results are floats.

`Utility` calls these functions, so they cannot import it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from theory.errors import InvalidInput

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PIXELS = 120


def at_each(utility: Any, points: Any) -> NDArray[np.float64]:
    """With several parameters, the last axis has the coordinates of a point."""
    given = np.asarray(points, object)
    if utility.dimension == 1:
        return np.array([float(utility(rho)) for rho in given.flat]).reshape(given.shape)
    if given.shape[-1] != utility.dimension:
        raise InvalidInput(f"a point has {utility.dimension} coordinates, not {given.shape[-1]}")
    rows = given.reshape(-1, utility.dimension)
    return np.array([float(utility(tuple(row))) for row in rows]).reshape(given.shape[:-1])


def along_line(function: Any, points: Any) -> NDArray[np.float64]:
    """`at_each`, in bulk. A float next to an edge, or off the domain, is placed exactly."""
    if (given := np.asarray(points)).dtype.kind not in "iuf":
        return at_each(function, given)
    edges, values, slopes = (
        np.array(x, float) for x in (function.edges, function.values, function.slopes)
    )
    piece = np.clip(np.searchsorted(edges, given, "right") - 1, 0, len(values) - 1)
    clear = (np.nextafter(edges, np.inf)[piece] < given) & (
        given < np.nextafter(edges, -np.inf)[piece + 1]
    )
    found: NDArray[np.float64] = values[piece] + slopes[piece] * np.where(clear, given, 0)
    found[~clear] = at_each(function, given[~clear])
    return found


def outline(function: Any) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The two ends of each piece, as coordinates to draw."""
    ends = [(float(x), float(p.at(x))) for p in function.pieces for x in (p.lo, p.hi)]
    x, y = np.array(ends).T
    return x, y


def plot(utility: Any, axes: Axes | None, **style: Any) -> Axes:
    if utility.dimension > 2:
        raise InvalidInput("a utility can be drawn only if it has one or two parameters")
    if axes is None:
        from matplotlib import pyplot

        axes = pyplot.gca()
    if utility.dimension == 1:
        axes.plot(*outline(utility), **style)
        axes.set(xlabel="ρ", ylabel="utility")
        return axes
    sides = np.array(utility.box, float)
    x, y = (lo + (hi - lo) * (np.arange(_PIXELS) + 0.5) / _PIXELS for lo, hi in sides)
    image = axes.pcolormesh(x, y, at_each(utility, np.dstack(np.meshgrid(x, y))), **style)
    axes.figure.colorbar(image, ax=axes, label="utility")
    axes.set(xlabel="first parameter", ylabel="second parameter")
    return axes
