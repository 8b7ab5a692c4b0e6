"""Sequences to play against a learner, each kind built to expose one kind of fault.

Values are short binary fractions, and no piece is much narrower than 2^−28. So float64 can
play every game to far more digits than a sample can tell.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from hypothesis import strategies as st

from checks.language.profiles import Profile


class RepeatedRound(NamedTuple):
    """`observe(edges, values)`, this many times in a row."""

    edges: list[float]
    values: list[float]
    rounds: int


@dataclass(frozen=True)
class Schedule:
    rate: float
    sequence: list[RepeatedRound]


_LEFT, _RIGHT = (([0.0, 0.5, 1.0], values) for values in ([1.0, 0.0], [0.0, 1.0]))
_LEVELS = st.sampled_from([0.0, 1.0, 0.5, 0.25, 0.75])


def flat(profile: Profile) -> st.SearchStrategy[Schedule]:
    """Nothing to learn, so every draw of the game is uniform."""
    sequences = [
        [],
        [RepeatedRound([0.0, 1.0], [1.0], 8)],
        [RepeatedRound([0.0, 0.25, 1.0], [0.0, 0.0], 8)],
    ]
    return st.sampled_from([Schedule(1.0, sequence) for sequence in sequences])


def lopsided(profile: Profile) -> st.SearchStrategy[Schedule]:
    """Two or three pieces of very different widths and similar heights."""
    shapes = [
        ([0.0, 0.125, 1.0], [1.0, 0.0]),
        ([0.0, 0.9375, 1.0], [0.5, 1.0]),
        ([0.0, 0.75, 0.875, 1.0], [0.0, 1.0, 0.25]),
    ]
    return st.sampled_from([Schedule(0.5, [RepeatedRound(*shape, 2)]) for shape in shapes])


def balanced(profile: Profile) -> st.SearchStrategy[Schedule]:
    """A narrow piece leads by just enough to hold half the weight, which a wrong rate upsets."""
    settings = [(1.0, 1.0, 10), (0.5, 0.5, 13), (0.125, 1.0, 12), (1 / 64, 1.0, 7), (4.0, 0.25, 16)]
    return st.sampled_from(
        [
            Schedule(rate, [_spike(0.375, bits, value, round(bits * math.log(2) / (rate * value)))])
            for rate, value, bits in settings
        ]
    )


# The learner must put all but 10^−8 of its weight on the spike.
NEEDLE = Schedule(8.0, [RepeatedRound([0.0, 0.3, 0.3 + 2.0**-28, 1.0], [0.0, 1.0, 0.0], 5)])


def needles(profile: Profile) -> st.SearchStrategy[Schedule]:
    """A piece that is too narrow for any grid takes nearly all the weight."""
    others = [Schedule(1.0, [_spike(start, 28, 1.0, 38)]) for start in (0.0, 0.7071)]
    return st.sampled_from([NEEDLE, *others, Schedule(1.0, [_spike(0.618, 21, 1.0, 33)])])


def combs(profile: Profile) -> st.SearchStrategy[Schedule]:
    """Hundreds of pieces, of which every other one is all but ruled out."""
    edges = [round((i / 600) ** 1.5 * 2**24) / 2**24 for i in range(601)]
    teeth = RepeatedRound(edges, [float(i % 2) for i in range(600)], 8)
    pieces = list(pairwise(edges[1:-1:5]))[::2]
    one_by_one = [RepeatedRound([0.0, lo, hi, 1.0], [1.0, 0.0, 1.0], 1) for lo, hi in pieces]
    return st.sampled_from([Schedule(1.0, [teeth]), Schedule(8.0, one_by_one)])


def pauses(profile: Profile) -> st.SearchStrategy[Schedule]:
    """One half takes a lead, and then a long run of rounds favours neither."""
    lead, lengths = RepeatedRound(*_LEFT, 12), [30, 600, *profile.pick([], [], [100_000])]
    ties = [RepeatedRound([0.0, 1.0], [0.0], length) for length in lengths]
    # A discount of δ a round takes 10^6 · δ off the lead that is left here.
    rivals = _chase(1.0, 1000, 995)
    return st.sampled_from([*(Schedule(1.0, [lead, tie]) for tie in ties), rivals])


def marathons(profile: Profile) -> st.SearchStrategy[Schedule]:
    """Totals far past the range of exp, and leads as large that are just made up, or just not."""
    rich, longest = RepeatedRound([0.0, 1.0], [1.0], 1500), profile.pick(1500, 5500, 100_000)
    games = [Schedule(1.0, [rich, RepeatedRound(*_RIGHT, 12)]), _chase(1.0, 800, 812)]
    games += [_chase(64.0, 400, 401), _chase(64.0, 400, 399), _chase(1.0, longest, longest - 5)]
    return st.sampled_from(games)


def mixed(profile: Profile) -> st.SearchStrategy[Schedule]:
    """Short games of every shape, whose rounds share edges or cut each other's pieces."""

    def stretch(steps: dict[int, float], first: float, rounds: int) -> RepeatedRound:
        cuts = sorted(steps)
        edges = [0.0, *(cut / 64 for cut in cuts), 1.0]
        return RepeatedRound(edges, [first, *(steps[cut] for cut in cuts)], rounds)

    steps = st.dictionaries(st.integers(1, 63), _LEVELS, min_size=1, max_size=4)
    stretches = st.builds(stretch, steps, _LEVELS, st.integers(1, 4))
    rates = st.sampled_from([1.0, 0.5, 4.0])
    return st.builds(Schedule, rates, st.lists(stretches, min_size=1, max_size=5))


def _chase(rate: float, left: int, right: int) -> Schedule:
    return Schedule(rate, [RepeatedRound(*_LEFT, left), RepeatedRound(*_RIGHT, right)])


def _spike(start: float, bits: int, value: float, rounds: int) -> RepeatedRound:
    end = start + 2.0**-bits
    if not start:
        return RepeatedRound([0.0, end, 1.0], [value, 0.0], rounds)
    return RepeatedRound([0.0, start, end, 1.0], [0.0, value, 0.0], rounds)
