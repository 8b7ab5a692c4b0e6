"""Whole sequences of knapsacks under partial feedback, in one compiled loop."""

import math
from typing import Any

from theory.families.knapsack.float_cell import run_greedy
from theory.fast.accuracy import is_accurate
from theory.fast.compiling import compiled, inlined
from theory.piecewise.domain import END, START
from theory.weights import losses
from theory.weights.exp3set import penalise
from theory.weights.float_tree import pick

loss_of = inlined(losses.loss_of)


@compiled
def play_rounds(
    columns: Any, ends: Any,
    nodes: Any, cut_edges: Any, cuts: int, variation: float, rounding: float, slope: float,
    edges: Any, estimates: Any, t: int, leaves: Any,
    start: int, stop: int, uniforms: Any, net: Any, floor: float, top: float, earned: Any,
) -> tuple[int, int, float, float]:  # fmt: skip
    """Plays the instances [start:stop] from round t on, and stops at one that needs more care.

    With points in `net`, the weights lie on [0, len(net)], and greedy runs at the point whose
    number is drawn. Returns the first instance that was not played, and the tree's counts.
    """
    values, sizes, headers, units = columns
    for i in range(start, stop):
        _, _, lo, hi, error = pick(nodes, cut_edges, uniforms[i, 0])
        drawn = lo + uniforms[i, 1] * (hi - lo)
        if not (lo + error < drawn < hi - error and hi - lo > 1024 * error):
            return i, cuts, variation, rounding
        header, cell = headers[i], edges[t]
        own = slice(headers[i - 1].stop if i else 0, header.stop)
        rho = net[int(drawn)] if len(net) else drawn
        utility, settled = run_greedy(
            values[own], sizes[own], header.capacity, header.noise, rho, ends, cell
        )
        earned[i] = utility = utility * units[i]
        if not floor <= utility <= top or not (len(net) or (settled and not header.noise)):
            return i, cuts, variation, rounding
        if len(net):
            for side in range(2):
                cell[side].small, cell[side].position = 0, int(drawn) + side
                cell[side].error, cell[side].pair[0] = 0.0, math.nan
            cell[0].small = START if int(drawn) == 0 else 0
            cell[1].small = END if int(drawn) == len(net) - 1 else 0
        unplaced, cuts, variation, rounding = penalise(
            nodes, cut_edges, cuts, variation, rounding, slope,
            edges, estimates, t, leaves, -1, loss_of(utility, top),
        )  # fmt: skip
        if unplaced or not is_accurate(slope, rounding, variation):
            return i + (not unplaced), cuts, variation, rounding
        t += 1
    return stop, cuts, variation, rounding
