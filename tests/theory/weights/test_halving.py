"""Halving the rounds gives what a plain pass over all the pieces gives."""

from unittest.mock import patch

import mpmath
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from theory.piecewise.jumps import Jumps
from theory.weights import halving


def one_round_at_a_time(jumps, sizes, widths, slope):
    totals, found = np.zeros(len(widths), np.int64), []
    for t in np.unique(jumps.round_of):
        own = np.flatnonzero(jumps.round_of == t)
        exponents = [mpmath.mpf(slope) * int(total) for total in totals]
        weights = [width * mpmath.exp(x) for width, x in zip(widths, exponents, strict=True)]
        for edge, size in zip(jumps.edge_of[own], sizes[own], strict=True):
            found.append(float(size * sum(weights[edge:]) / sum(weights)))
            totals[edge:] += int(size)
    return found


@given(
    seed=st.integers(0, 2**32),
    rounds=st.integers(1, 70),
    pieces=st.integers(1, 12),
    slope=st.sampled_from((0, 0.01, 0.5, 3, 20, 200, 2.0**60)),
    narrowest=st.sampled_from((0, 30, 279)),
    task=st.sampled_from((1, 20, 10**6)),
)
def test_any_mix_of_calm_and_steep_spans(seed, rounds, pieces, slope, narrowest, task):
    random = np.random.default_rng(seed)
    levels = random.integers(0, 2, (rounds, pieces)) * random.integers(0, 4, pieces)
    round_of, before = np.nonzero(np.diff(levels))
    edges, edge_of = np.unique(before, return_inverse=True)
    jumps = Jumps((), np.empty(0), 0, edge_of + 1, round_of)
    sizes = np.diff(levels)[round_of, before].astype(float)
    widths = 10.0 ** -random.uniform(0, narrowest, len(edges) + 1)
    with patch.object(halving, "_JUMPS_A_TASK", task):
        found = halving.expected_gains(jumps, sizes, widths, float(slope), 3.0)
    with mpmath.workprec(200):
        truth = one_round_at_a_time(jumps, sizes, widths.tolist(), slope)
    assert np.all(abs(found - truth) <= abs(sizes) * halving.weight_rounding(len(sizes), slope, 3))
