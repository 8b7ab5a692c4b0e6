"""Lemma 1: knapsack instances whose utility has one jump, wherever one likes."""

from fractions import Fraction

import sympy

from checks import Outcome, all_of, at_least, at_most, claim, equal, rationals
from checks.language.proofs import prove_at_most, prove_equal, prove_less, proved_by
from checks.strategies.adversary import gaps, short_gaps, short_thresholds, thresholds
from theory import reference
from theory.bounds.lemma1 import CAPACITY, LEFT_ITEMS, RIGHT_ITEMS, Delta, Items, theta
from theory.families.knapsack.exact import Knapsack, greedy, utility
from theory.lecture.adversary import left_instance, right_instance
from theory.lecture.variants import better_of_two, float64_packing
from theory.numbers import Number, total
from theory.reference import adversary

_ANY = {"gap": gaps(), "threshold": thresholds()}
_SHORT = {"gap": short_gaps(), "threshold": short_thresholds()}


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


def _proved_rise(items: Items) -> sympy.Expr:
    """Show that greedy packs the first item below θ and the others from θ on. Returns the rise."""
    (value, size), *others = [(v.expression, s.expression) for v, s in items]
    rho = sympy.Symbol("rho", real=True)
    for other_value, other_size in others:
        # The first item's lead in log score has the sign of θ − ρ, and it loses the tie.
        log_ratio = sympy.log(size) - sympy.log(other_size)
        lead = sympy.log(value) - sympy.log(other_value) - rho * log_ratio
        prove_equal(lead, (theta - rho) * log_ratio)
        prove_less(0, log_ratio)
        prove_less(CAPACITY, size + other_size)  # whichever comes first shuts the other out
    prove_at_most(size, CAPACITY)
    prove_at_most(sympy.log(sum(s for _, s in others)), sympy.log(CAPACITY))
    return sum(v for v, _ in others) - value


def _prove_left() -> bool:
    prove_equal(_proved_rise(LEFT_ITEMS), -Delta)
    return True


def _prove_right() -> bool:
    rise = _proved_rise(RIGHT_ITEMS)
    prove_less(rise.diff(theta), 0)  # so the rise lies between its values at the two ends
    prove_equal(rise.subs(theta, 0), 3 * Delta)
    prove_equal(rise.subs(theta, 1), Delta)
    return True


@proved_by(_prove_left)
@claim(
    "lemma1.left",
    _ANY,
    cases=240,
    latex=r"u_x(\rho) = 1 + \Delta \cdot \mathbf{1}[\rho < \rho^*]",
    place="Lemma 1, the instance x",
)
def left(gap: Fraction, threshold: Fraction) -> Outcome:
    """The utility of x has exactly two pieces, which meet at ρ*. The left one is higher by Δ."""
    return _falls(gap, threshold)


@proved_by(_prove_right)
@claim(
    "lemma1.right",
    _ANY,
    cases=240,
    latex=r"\Delta \le u_{x'}(\rho^*) - u_{x'}(0) = 3\Delta\,(2\,(2/3)^{\rho^*} - 1) \le 3\Delta",
    place="Lemma 1, the instance x′",
)
def right(gap: Fraction, threshold: Fraction) -> Outcome:
    """The utility of x′ has exactly two pieces, which meet at ρ*. The right one is higher by
    between Δ and 3Δ.

    The lecture leaves out the value of the third item. It is that of the second.
    """
    return _rises(gap, threshold)


@claim(
    "lemma1.stop-rule",
    _ANY,
    cases=120,
    latex=r"u^{\mathrm{stop}}_x = u_x, \quad u^{\mathrm{stop}}_{x'} = u_{x'}",
    place="Lemma 1, the greedy rule",
    finding="extension",
)
def stop_rule(gap: Fraction, threshold: Fraction) -> Outcome:
    """Both halves of Lemma 1 also hold if greedy stops at the first item that does not fit."""
    return _falls(gap, threshold, stop=True) & _rises(gap, threshold, stop=True)


def _third_by_reference(gap: Fraction, threshold: Fraction, third: Fraction) -> bool:
    (large, small, _), sizes, capacity = adversary.right_instance(threshold, gap)
    return reference.greedy([large, small, third], sizes, capacity, Fraction(1)) == 2 * small


@claim(
    "lemma1.third-value.printed",
    {**_SHORT, "third": rationals(0, 4, exclude_min=True, max_denominator=12)},
    expect="refuted",
    recheck=_third_by_reference,
    latex=r"u_{x'}(1) = 6\Delta (2/3)^{\rho^*} \quad \text{for every } v_3",
    place="Lemma 1, the instance x′",
    finding="erratum",
    repair="lemma1.right",
)
def third_value(gap: Fraction, threshold: Fraction, third: Fraction) -> Outcome:
    """Above ρ*, x′ earns 6Δ(2/3)^ρ* whatever the value of its third item is."""
    meant = right_instance(threshold, gap)
    large, small, _ = meant.values
    x = Knapsack([large, small, third], meant.sizes, meant.capacity)
    return equal(greedy(x, 1), 2 * small, "utility at ρ = 1", x=x)


def _best_of_by_reference(gap: Fraction, threshold: Fraction) -> bool:
    instance = adversary.left_instance(threshold, gap)
    by_value = reference.greedy(*instance, Fraction(0))
    return len({max(by_value, value) for value in reference.utility(*instance).values}) == 2


@claim(
    "lemma1.best-of",
    _SHORT,
    expect="refuted",
    recheck=_best_of_by_reference,
    latex=r"\rho \mapsto \max(u_x(0), u_x(\rho)) \text{ has two pieces}",
    place="Lemma 1, the greedy rule",
    finding="limit",
    repair="lemma1.left",
)
def best_of(gap: Fraction, threshold: Fraction) -> Outcome:
    """x keeps its two pieces if the algorithm returns the better of greedy by value and greedy
    by score.

    The lecture does not claim this. It matters because that variant is the usual 2-approximation.
    """
    instance = left_instance(threshold, gap)
    levels = better_of_two(instance).values
    return equal(
        len(levels), 2, "pieces", x=instance, by_score=utility(instance), better_of_two=levels
    )


def _float64_by_reference(gap: Fraction, threshold: Fraction) -> bool:
    values, sizes, capacity = adversary.left_instance(threshold, gap)
    packed, room = Fraction(0), float(capacity)
    for value, size in sorted(zip(values, sizes, strict=True), key=lambda item: item[1] / item[0]):
        if float(size) <= room:
            packed, room = packed + value, room - float(size)
    return packed == reference.greedy(values, sizes, capacity, Fraction(1))


@claim(
    "lemma1.float64",
    _SHORT,
    expect="refuted",
    recheck=_float64_by_reference,
    latex=r"u^{\mathrm{float64}}_x(1) = u_x(1)",
    place="Lemma 1, the instance x",
    finding="limit",
    repair="lemma1.left",
)
def float64(gap: Fraction, threshold: Fraction) -> Outcome:
    """On x, greedy in float64 packs the same value as exact greedy, at ρ = 1.

    The lecture does not claim this. The small item can be too small to change the room that is
    left, which is why every verdict here rests on exact numbers.
    """
    x = left_instance(threshold, gap)
    places = float64_packing(x.values, x.sizes, x.capacity, 1)
    packed = total(*(x.values[place] for place in places))
    return equal(packed, greedy(x, 1), "value packed in float64, and exactly", x=x)
