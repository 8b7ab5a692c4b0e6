"""Exponential weights on any sequence of utility functions, by whichever layer answers sooner.

Floats compute only the expected payoffs, with a bound on their error. The best parameter, its
total, the dispersion and the draws are exact on either layer.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any

import numpy as np

from theory.errors import Undecided
from theory.numbers import Scalar, total
from theory.piecewise import Cell, Piecewise, common_domain
from theory.piecewise.jumps import Indices
from theory.piecewise.table import PieceTable, Total
from theory.planar import Planar, check_grid
from theory.sequences import hindsight
from theory.sequences.dispersion import PlaneJumps
from theory.weights.quadrature import Nodes, Progress, line_payoffs, plane_payoffs

_SHORT_WORK = 30_000  # what the exact layer does in a tenth of a second, in visits to cells


def play(
    utilities: Sequence[Any],
    rate: Scalar | None = None,
    scale: Scalar | None = None,
    *,
    exact: bool = False,
    progress: Progress = int,
    lattice: PieceTable | None = None,
) -> hindsight.Hindsight:
    """Plays exponential weights on the utilities. With `exact`, the regret is exact too.

    A caller who has the utilities' `lattice` spares the floats from looking at each.
    """
    if not exact and not _is_short(utilities):
        with suppress(OverflowError, Undecided):
            return play_in_floats(utilities, rate, scale, progress, lattice)
    return hindsight.play(list(utilities), rate, scale, progress)


def play_in_floats(
    utilities: Sequence[Any],
    rate: Scalar | None = None,
    scale: Scalar | None = None,
    progress: Progress = int,
    lattice: PieceTable | None = None,
) -> hindsight.Hindsight:
    """Raises OverflowError if floats cannot be trusted."""
    if lattice is None:
        common_domain(utilities)
        if isinstance(utilities[0], Planar):
            return _plane(utilities, rate, scale, progress)
    return _line(utilities, lattice or PieceTable.of(utilities), rate, scale, progress)


def gathered(utilities: Iterable[Any], progress: Progress) -> list[Any]:
    """The utilities as a list, each reported as it is found."""
    found = []
    for utility in utilities:
        found.append(utility)
        progress(1)
    return found


def _is_short(utilities: Sequence[Any]) -> bool:
    rounds = len(utilities)
    if rounds and isinstance(utilities[0], Planar):
        return rounds**3 < 2 * _SHORT_WORK
    visits = (len(u.values) * (rounds if any(u.slopes) else 20) for u in utilities)
    return all(so_far < _SHORT_WORK for so_far in accumulate(visits))


def _line(
    utilities: Sequence[Piecewise],
    lattice: PieceTable,
    rate: Scalar | None,
    scale: Scalar | None,
    progress: Progress,
) -> hindsight.Hindsight:
    lowest, highest, spread = lattice.extremes()
    learner = hindsight.learner_for(utilities, rate, scale, lowest, highest)
    nodes = Nodes(lattice, np.arange(len(utilities)), float(learner.rate), learner.scale)
    payoffs, error = line_payoffs(nodes, progress)
    overall = lattice.total()
    lefts, rights = overall.ends()
    return hindsight.outcome(
        learner,
        utilities,
        Cell.of(overall.best(np.maximum(lefts, rights))),
        payoffs=(payoffs, error),
        end_totals=(lattice.number(lefts[0]), lattice.number(rights[-1])),
        spread=spread,
        lipschitz=lattice.lipschitz(),
        jumps=lattice.jumps(),
        landscape=overall.outline,
    )


def _plane(
    utilities: Sequence[Planar], rate: Scalar | None, scale: Scalar | None, progress: Progress
) -> hindsight.Hindsight:
    rounds = np.arange(len(utilities))
    xs = PieceTable.of([u.first for u in utilities], [x for u in utilities for x in u.edges[:-1]])
    ys = PieceTable.of([section for u in utilities for section in u.sections])
    check_grid([len(xs.edges) - 1, len(ys.edges) - 1])
    starts, strip_of = np.unique(xs.places, return_inverse=True)  # where each section starts
    strips = np.append(starts, len(xs.edges) - 1)
    keys = np.repeat(rounds, [len(u.sections) for u in utilities]) * len(starts) + strip_of

    def sections(some: Indices) -> Indices:
        return np.searchsorted(keys, rounds[:, None] * len(starts) + some, "right") - 1

    lowest, highest, spread = hindsight.extremes(utilities)
    learner = hindsight.learner_for(utilities, rate, scale, lowest, highest)
    across = Nodes(xs, rounds, float(learner.rate), learner.scale)
    along = Nodes(ys, np.flatnonzero(strip_of == 0), float(learner.rate), learner.scale)
    payoffs = plane_payoffs(across, along, strips, sections, progress)
    best = _best_cell(xs.total(), Total(ys), strips, strip_of)
    lo, hi = learner.domain
    return hindsight.outcome(
        learner,
        utilities,
        best,
        payoffs=payoffs,
        end_totals=(
            total(*(u((lo, lo)) for u in utilities)),
            total(*(u((hi, hi)) for u in utilities)),
        ),
        spread=spread,
        lipschitz=max(u.lipschitz for u in utilities),
        jumps=PlaneJumps(utilities),
    )


def _best_cell(across: Total, along: Total, strips: Indices, strip_of: Indices) -> Cell:
    """The first best cell of the total, whose part in y is carried from each strip to the next."""
    tops, best = np.maximum(*across.ends()), None
    for strip, (start, stop) in enumerate(zip(strips.tolist(), strips[1:].tolist(), strict=False)):
        entering = np.flatnonzero(strip_of == strip)
        along.add(entering)
        if strip:
            along.add(entering - 1, -1)
        heights = np.maximum(*along.ends())
        top = across.lattice.number(tops[start:stop].max()) + along.lattice.number(heights.max())
        if best is None or top > best.supremum:
            best = Cell.of(across.best(tops, start, stop), along.best(heights))
    assert best is not None
    return best
