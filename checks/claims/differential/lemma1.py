"""The utility functions that we compute, against Lemma 1 and the critical values."""

from fractions import Fraction

from checks import Outcome, all_of, at_least, at_most, claim, equal, rationals
from checks.claims.differential.exact import PLACE
from checks.strategies.adversary import gaps, thresholds
from checks.strategies.knapsack import knapsacks
from theory.bounds.theorem2 import CRITICAL_VALUE
from theory.families.knapsack.exact import Knapsack, greedy, utility
from theory.families.scores import critical_value
from theory.lecture.adversary import left_instance, right_instance
from theory.numbers import Number, compare, power

_ANY = {"gap": gaps(), "threshold": thresholds()}


def _levels(instance: Knapsack, threshold: Fraction, stop: bool) -> tuple[Outcome, Number, Number]:
    """That the only jump is at the threshold, then the utilities below it and from it on."""
    pieces = utility(instance, stop=stop)
    below, above = (greedy(instance, rho, stop=stop) for rho in (0, threshold))
    shape = all_of(
        equal(pieces.edges, (0, threshold, 1), "edges"),
        equal(pieces.values, (below, above), "pieces against greedy at 0 and at the threshold"),
    )
    return shape, below, above


def _falls(gap: Fraction, threshold: Fraction, *, stop: bool = False) -> Outcome:
    shape, below, above = _levels(left_instance(threshold, gap), threshold, stop)
    return shape & equal(below - above, gap, "fall")


def _rises(gap: Fraction, threshold: Fraction, *, stop: bool = False) -> Outcome:
    shape, below, above = _levels(right_instance(threshold, gap), threshold, stop)
    return shape & at_least(above - below, gap, "rise") & at_most(above - below, 3 * gap, "rise")


@claim(
    "differential.lemma1.left",
    _ANY,
    cases=240,
    latex=r"u_x(\rho) = 1 + \Delta \cdot \mathbf{1}[\rho < \rho^*]",
    place=PLACE,
)
def left(gap: Fraction, threshold: Fraction) -> Outcome:
    """The computed utility of x has two pieces, which meet at ρ*. The left is higher by Δ."""
    return _falls(gap, threshold)


@claim(
    "differential.lemma1.right",
    _ANY,
    cases=240,
    latex=r"\Delta \le u_{x'}(\rho^*) - u_{x'}(0) = 3\Delta\,(2\,(2/3)^{\rho^*} - 1) \le 3\Delta",
    place=PLACE,
)
def right(gap: Fraction, threshold: Fraction) -> Outcome:
    """The computed utility of x′ has two pieces, which meet at ρ*. It rises by Δ to 3Δ."""
    return _rises(gap, threshold)


@claim(
    "differential.lemma1.stop-rule",
    _ANY,
    cases=120,
    latex=r"u^{\mathrm{stop}}_x = u_x, \quad u^{\mathrm{stop}}_{x'} = u_{x'}",
    place=PLACE,
)
def stop_rule(gap: Fraction, threshold: Fraction) -> Outcome:
    """The computed utilities are the same if greedy stops at the first item that does not fit."""
    return _falls(gap, threshold, stop=True) & _rises(gap, threshold, stop=True)


@claim(
    "differential.critical.formula",
    given={"pair": knapsacks(min_items=2, max_items=2, zeros=False), "rho": rationals(-1, 2)},
    latex=rf"c_{{ij}} = {CRITICAL_VALUE.latex}",
    place=PLACE,
)
def formula(pair: Knapsack, rho: Fraction) -> Outcome:
    """The computed critical value is that of `critical.formula`, and greedy changes item there.

    The larger leads below that point. Items of one size keep their order for every ρ.
    """
    small, large = sorted(pair.items, key=lambda item: item.size)
    swap = critical_value(*pair.items)
    lead = compare(*(value / power(size, rho) for value, size in (large, small)))
    if small.size == large.size or swap is None:
        return all_of(
            equal(swap, None, "critical value of equal sizes"),
            equal(small.size, large.size, "sizes without a critical value"),
            equal(lead, compare(large.value, small.value), "order of the scores"),
        )
    room_for_one = Knapsack(pair.values, pair.sizes, large.size)
    points = [rho, swap] if isinstance(swap, Fraction) else [rho]
    stated = CRITICAL_VALUE(v_i=large.value, v_j=small.value, s_i=large.size, s_j=small.size)
    return all_of(
        equal(swap, stated, "critical value"),
        equal(lead, compare(swap, rho), "order of the scores"),
        (
            equal(greedy(room_for_one, at), (large if at < swap else small).value, "item packed")
            for at in points
        ),
    )
