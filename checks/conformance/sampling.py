"""A sample of draws against the exact distribution of exponential weights."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from checks.conformance.schedules import Schedule
from checks.language.outcomes import Outcome, all_of
from checks.language.statistics import Floats, chance_at_most, follows
from theory.piecewise import Piecewise
from theory.weights.exponential import ExponentialWeights

# What a correct learner may lose to rounding: in the chance of any event, in the spacing of the
# floats that it draws, and in the spacing of the uniform numbers behind them.
_CHANCE_ERROR, _FLOAT_STEP, _UNIFORM_STEP = 1e-6, 2.0**-51, 2.0**-31
_BINS = 32


def follow_the_weights(game: Schedule, draws: Floats) -> Outcome:
    """The draws are independent, and have the density that exponential weights has by now."""
    learner = ExponentialWeights(game.rate).observe_all(
        Piecewise(each.edges, each.values) * each.rounds for each in game.sequence
    )
    total, weight = learner.total_utility(), learner.total_weight()
    edges = np.array(total.edges, float)
    chances = np.array([float(each / weight) for each in learner.piece_weights()])
    piece = np.searchsorted(edges[1:-1], draws, "right")
    inside = (draws - edges[piece]) / np.diff(edges)[piece]
    levels = np.append(0, chances.cumsum())[piece] + inside * chances[piece]

    likeliest = _UNIFORM_STEP + _FLOAT_STEP * (chances / np.diff(edges)).max()
    repeats, pairs = len(draws) - len(np.unique(draws)), levels[: len(draws) // 2 * 2]
    return all_of(
        _by_total(total, chances, piece),
        _uniform(inside, "place inside the piece"),
        _by_bin(inside),
        _uniform(levels, "exact distribution function at the draw"),
        _uniform((pairs[1::2] - pairs[::2]) % 1, "step from one draw to the next"),
        chance_at_most(repeats, len(draws), len(draws) * likeliest, "share of repeated draws"),
    )


def _by_total(total: Piecewise, chances: Floats, piece: np.ndarray) -> Iterator[Outcome]:
    """Pieces with one total are counted together, so that many small ones can be tested too."""
    groups: dict[Fraction, list[int]] = {}
    for i, value in enumerate(total.values):
        assert isinstance(value, Fraction)
        groups.setdefault(value, []).append(i)
    counts = np.bincount(piece, minlength=len(chances))
    for first, *others in groups.values():
        lo, hi = map(float, total.edges[first : first + 2])
        where = f"[{lo!r}, {hi!r})" + f" and {len(others)} more of that total" * bool(others)
        members = [first, *others]
        yield _share(int(counts[members].sum()), len(piece), chances[members].sum(), where)


def _by_bin(inside: Floats) -> Iterator[Outcome]:
    counts = np.histogram(inside, _BINS, (0, 1))[0].tolist()
    for i, count in enumerate(counts):
        yield _share(count, len(inside), 1 / _BINS, f"part {i + 1} of {_BINS} of their piece")


def _share(hits: int, size: int, chance: float, where: str) -> Outcome:
    """Neither too many draws nor too few."""
    label = f"share of draws {{}} {where}, against the exact chance"
    sides = (("in", hits, chance), ("outside", size - hits, 1 - chance))
    return all_of(
        chance_at_most(count, size, float(p) + _CHANCE_ERROR, label.format(side))
        for side, count, p in sides
    )


def _uniform(samples: Floats, name: str) -> Outcome:
    return follows(samples, lambda x: x, f"distance from uniform of the {name}")
