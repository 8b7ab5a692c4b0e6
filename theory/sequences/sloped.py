"""Exponential weights on a long sequence of utilities that may slope, by quadrature in floats.

Floats compute only the expected payoffs, with a bound on their error. The best parameter, its
total, the dispersion and the draws stay exact.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, cast

import numpy as np

from theory.numbers import Scalar
from theory.piecewise import Cell, Piecewise, Utility, common_domain
from theory.piecewise.jumps import Indices
from theory.piecewise.table import PieceTable, Total, floats
from theory.planar import Planar, check_grid
from theory.progress import Progress, unreported
from theory.sequences import hindsight
from theory.sequences.ranges import Ranges
from theory.weights.quadrature import Nodes, line_payoffs, plane_payoffs

_SHORT_WORK = 30_000  # what the exact layer does in a tenth of a second, in visits to cells


def by_quadrature(
    utilities: Sequence[Utility],
    rate: Scalar | None = None,
    scale: Scalar | None = None,
    progress: Progress = unreported,
    table: PieceTable | None = None,
) -> hindsight.Hindsight:
    """Raises OverflowError if floats are not accurate enough. `table` holds their pieces."""
    if table:
        return _line(cast(Sequence[Piecewise], utilities), rate, scale, progress, table)
    common_domain(utilities)
    return METHODS[type(utilities[0])](utilities, rate, scale, progress)


def is_short(utilities: Sequence[Any]) -> bool:
    """Whether balls would answer before floats, or floats cannot take these utilities."""
    rounds, first = len(utilities), utilities[0]
    if type(first) not in METHODS or first.dimension > 1:
        return type(first) not in METHODS or rounds**3 < 2 * _SHORT_WORK
    visits = (len(u.values) * (20 if u.is_step else rounds) for u in utilities)
    return all(so_far < _SHORT_WORK for so_far in accumulate(visits))


def _line(
    utilities: Sequence[Piecewise],
    rate: Scalar | None,
    scale: Scalar | None,
    progress: Progress,
    table: PieceTable | None = None,
) -> hindsight.Hindsight:
    table = table or PieceTable.of(utilities)
    ranges = Ranges.of(*table.extremes(), table.unit)
    learner = hindsight.learner_for(utilities, rate, scale, ranges)
    bases = table.lefts[table.offsets[:-1]]  # so that an offset costs no accuracy
    nodes = Nodes(table, np.arange(len(utilities)), float(learner.rate), learner.scale, bases)
    payoffs, error = line_payoffs(nodes, progress)
    offsets = floats(bases, table.unit / learner.scale)
    payoffs, error = payoffs + offsets, error + 2.0**-50 * float(np.abs(offsets).sum())
    overall = table.total()
    lefts, rights = overall.ends()
    return hindsight.compare(
        learner,
        utilities,
        overall.best(np.maximum(lefts, rights)).cell,
        payoffs=(payoffs, error),
        end_totals=(table.number(lefts[0]), table.number(rights[-1])),
        ranges=ranges,
        lipschitz=table.lipschitz(),
        jumps=table.jumps(),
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

    ranges = hindsight.ranges_of(utilities)
    learner = hindsight.learner_for(utilities, rate, scale, ranges)
    across = Nodes(xs, rounds, float(learner.rate), learner.scale)
    along = Nodes(ys, np.flatnonzero(strip_of == 0), float(learner.rate), learner.scale)
    payoffs = plane_payoffs(across, along, strips, sections, progress)
    best = _best_cell(xs.total(), Total(ys), strips, strip_of)
    return hindsight.compare(
        learner, utilities, best, payoffs, **hindsight.facts(utilities, ranges)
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
        top = across.table.number(tops[start:stop].max()) + along.table.number(heights.max())
        if best is None or top > best.supremum:
            best = across.best(tops, start, stop).cell.join(along.best(heights).cell)
    assert best is not None
    return best


# For each kind of utility that floats can integrate. The others are played in balls.
METHODS: dict[type, Callable[..., hindsight.Hindsight]] = {Piecewise: _line, Planar: _plane}
