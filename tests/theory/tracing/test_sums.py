"""Sums of powers: their roots against mpmath's, and the ties that algebra must settle."""

from fractions import Fraction as F

import mpmath
import numpy as np
import pytest

import theory
from theory import InvalidInput, Piecewise, trace


@pytest.mark.parametrize(
    ("gap", "guesses"),
    [
        (lambda r: 2**r + 3**r - 4, [0.8]),
        (lambda r: 3**r - 1 - 2 * r + r * r / 7, [1.2]),
        (lambda r: 1 + 10**r - 2 * 4**r - 2**r / 9, [-0.2, 0.7]),
        (lambda r: 5**r / (5**r + 3**r + 1) - 0.5, [0.7]),
    ],
)
def test_roots_have_all_their_digits(gap, guesses):
    found = trace(lambda _, rho: gap(rho) > 0, None, (-0.5, 3) if len(guesses) > 1 else (0, 3))
    with mpmath.workdps(60):
        roots = [mpmath.findroot(gap, guess) for guess in guesses]
        assert len(found.breakpoints) == len(roots)
        for ours, theirs in zip(found.breakpoints, roots, strict=True):
            assert abs(mpmath.mpf(theory.decimal(ours, 50)) - theirs) < 1e-45


@pytest.mark.parametrize(
    ("function", "edges", "values"),
    [
        (lambda _, r: 3**r + 4**r > 5**r, [2], [1, 0]),
        (lambda _, r: 1 + 4**r > 2**r + 3**r, [0, 1], [1, 0, 1]),
        (lambda _, r: (2**r - 1) * (3**r - 1) > 0, [], [1]),
        (lambda _, r: (8**r - 2) ** 2 > 0, [], [1]),
        (lambda _, r: (2**r - 2) ** 3 > 0, [1], [0, 1]),
        (lambda _, r: (2**r + 3**r) ** 2 == 4**r + 2 * 6**r + 9**r, [], [1]),
        (lambda _, r: (4**r + 9**r > 5) + (r > 0.5), [F(1, 2)], [0, 2]),
        (lambda _, r: (np.array([2, 3, 7]) ** r / (2**r + 3**r + 7**r)).sum(), [], [1]),
    ],
)
def test_rational_and_multiple_roots_are_exact(function, edges, values):
    assert trace(function, None, (-1, 3)) == Piecewise([-1, *edges, 3], values)


def test_proportional_sums_share_their_root():
    found = trace(lambda _, r: (2**r + 3**r < 4) + (3 * 4**r + 3 * 6**r < 12 * 2**r), None)
    assert found.values == (2, 0)
    assert len(Piecewise.sum([found, trace(lambda _, r: 2**r + 3**r < 4, None)]).values) == 2


def test_a_common_root_that_algebra_cannot_see_is_refused():
    with pytest.raises(InvalidInput, match="tie cannot be settled"):
        trace(lambda _, r: (2**r + 3**r < 4) + ((2**r + 3**r) ** 2 < 16), None)
