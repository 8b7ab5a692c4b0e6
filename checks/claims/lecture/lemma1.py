"""Lemma 1: knapsack instances whose utility has one jump, wherever one likes."""

from fractions import Fraction
from typing import Any

from checks import (
    Outcome,
    all_of,
    at_least,
    at_most,
    claim,
    equal,
)
from checks.strategies.ranges import (
    INSIDE,
    POSITIVE,
    UNIT,
)
from theory.families.knapsack.exact import greedy
from theory.lecture.adversary import left_instance, right_instance

UNROUNDED = True

_ANY = {"threshold": INSIDE, "gap": POSITIVE, "rho": UNIT}


def left_utility(threshold: Any, gap: Any, rho: Any) -> Any:
    return 1 + gap if rho < threshold else 1


def right_utility(threshold: Any, gap: Any, rho: Any) -> Any:
    return 3 * gap if rho < threshold else 6 * gap * (2 / 3) ** threshold


@claim(
    "lemma1.left",
    _ANY,
    expect="proved",
    cases=120,
    latex=r"u_x(\rho) = 1 + \Delta \cdot \mathbf{1}[\rho < \rho^*]",
    place="Lemma 1, the instance x",
)
def left(threshold: Fraction, gap: Fraction, rho: Fraction) -> Outcome:
    """The utility of x has exactly two pieces, which meet at ρ*. The left one is higher by Δ."""
    earned = greedy(left_instance(threshold, gap), rho)
    return equal(earned, left_utility(threshold, gap, rho), "utility")


@claim(
    "lemma1.right",
    _ANY,
    expect="proved",
    cases=120,
    latex=r"\Delta \le u_{x'}(\rho^*) - u_{x'}(0) = 3\Delta\,(2\,(2/3)^{\rho^*} - 1) \le 3\Delta",
    place="Lemma 1, the instance x′",
)
def right(threshold: Fraction, gap: Fraction, rho: Fraction) -> Outcome:
    """The utility of x′ has exactly two pieces, which meet at ρ*. The right one is higher by
    between Δ and 3Δ.

    The third item has the value of the second.
    """
    earned = greedy(right_instance(threshold, gap), rho)
    rise = right_utility(threshold, gap, 1) - right_utility(threshold, gap, 0)
    return all_of(
        equal(earned, right_utility(threshold, gap, rho), "utility"),
        at_least(rise, gap, "rise"),
        at_most(rise, 3 * gap, "rise"),
    )


@claim(
    "lemma1.stop-rule",
    _ANY,
    expect="proved",
    cases=120,
    latex=r"u^{\mathrm{stop}}_x = u_x, \quad u^{\mathrm{stop}}_{x'} = u_{x'}",
    place="Lemma 1, the greedy rule",
    finding="extension",
)
def stop_rule(threshold: Fraction, gap: Fraction, rho: Fraction) -> Outcome:
    """Both halves of Lemma 1 also hold if greedy stops at the first item that does not fit."""
    return all_of(
        equal(greedy(x, rho, stop=True), greedy(x, rho), "utility")
        for x in (left_instance(threshold, gap), right_instance(threshold, gap))
    )
