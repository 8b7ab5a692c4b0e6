"""The adversary who forces linear regret by bisecting towards one parameter."""

from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from checks import (
    Outcome,
    all_of,
    at_least,
    by,
    claim,
    equal,
    holds,
    invariant,
    less_than,
)
from checks.claims.lecture.lemma1 import left, left_utility, right, right_utility
from checks.strategies.ranges import (
    INSIDE,
    POSITIVE,
    UNIT,
)

UNROUNDED = True

_PLACE = "The adversary, its regret"
History = tuple[
    Fraction, Fraction, Fraction
]  # its weight, then the threshold and the play after it


@claim(
    "adversary.step",
    {"coins": st.lists(st.booleans()), "rho": UNIT},
    expect="proved",
    cases=120,
    latex=r"\rho^*_{t+1} = \rho^*_t \pm 2^{-(t+1)} \Rightarrow "
    r"0 < \rho^*_t < 1, \quad \exists \rho\ \forall t\colon u_t(\rho) = \max u_t",
    place="The adversary, its step",
)
def step(coins: list[bool], rho: Fraction) -> Outcome:
    """For every T, the step 2^−(t+1) keeps every threshold inside (0, 1), and each ρ in an interval
    of length 2^−T wins every round.

    A false coin presents x, which is won below the threshold. A true one presents x′.
    """
    lo, hi, threshold, move, lost = 0.0, 1.0, 1 / 2, 1 / 4, 0
    for coin in coins:
        if coin != (rho >= threshold):
            lost += 1
        if coin:
            lo, threshold = threshold, threshold + move
        else:
            hi, threshold = threshold, threshold - move
        move /= 2
        invariant(
            0 <= lo < hi <= 1,
            equal(threshold, lo + 2 * move),
            equal(threshold, hi - 2 * move),
            lost == 0 or not lo <= rho < hi,
        )
    return all_of(
        holds(0 < threshold < 1, "the next threshold is inside"),
        equal(hi - lo, 4 * move, "length of the winning interval"),
        holds(lost == 0 or not lo <= rho < hi, "a point of it has won every round"),
    )


def mean_loss(threshold: Fraction, gap: Fraction, play: Fraction) -> Any:
    """What a play earns less than the winning side, averaged over the coin."""
    on_left = left_utility(threshold, gap, 0) - left_utility(threshold, gap, play)
    on_right = right_utility(threshold, gap, 1) - right_utility(threshold, gap, play)
    return (on_left + on_right) / 2


@claim(
    "adversary.round",
    {"threshold": INSIDE, "gap": POSITIVE, "play": UNIT},
    expect="proved",
    cases=60,
    latex=r"\mathbb{E}\,[\max u_t - u_t(\rho_t)] \ge \Delta/2",
    place=_PLACE,
)
def one_round(threshold: Fraction, gap: Fraction, play: Fraction) -> Outcome:
    """A play that does not know the coin expects at least Δ/2 less than the winning side."""
    by(right, threshold=threshold, gap=gap, rho=play)
    by(left, threshold=threshold, gap=gap, rho=play)
    return at_least(mean_loss(threshold, gap, play), gap / 2, "expected loss")


@claim(
    "adversary.regret",
    {"rounds": st.lists(st.lists(st.tuples(POSITIVE, INSIDE, UNIT), min_size=1)), "gap": POSITIVE},
    expect="proved",
    cases=(10, 20, 200),
    latex=r"\sum_t \mathbb{E}\,[\max u_t - u_t(\rho_t)] \ge T\Delta/2",
    place=_PLACE,
    degenerate=lambda rounds, **_: len(rounds) < 2,
)
def regret(rounds: list[list[History]], gap: Fraction) -> Outcome:
    """For every T and every learner, the expected losses to the winning sides add up to TΔ/2 or
    more.

    That sum is the expected regret, since by `adversary.step` one ρ wins every round. The machine
    has not proved this last step; `differential.adversary.regret` supports the regret itself.

    Each round has any distribution of the threshold and the play, which covers every way in which
    they may depend on earlier coins, or on chance. Its own coin is fair and independent of them.
    """
    expected, T = 0.0, 0
    for histories in rounds:
        weight = lost = 0.0
        for chance, threshold, play in histories:
            by(one_round, threshold=threshold, gap=gap, play=play)
            weight, lost = weight + chance, lost + chance * mean_loss(threshold, gap, play)
            invariant(less_than(0, weight), at_least(lost, weight * gap / 2))
        expected, T = expected + lost / weight, T + 1
        invariant(at_least(expected, T * gap / 2))
    return at_least(expected, T * gap / 2, "expected losses")
