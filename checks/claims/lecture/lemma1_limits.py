"""Where Lemma 1 stops: a value left out, another algorithm, and floating point."""

from fractions import Fraction

from checks import Outcome, claim, equal, rationals
from checks.strategies.adversary import short_gaps, short_thresholds
from theory import reference
from theory.families.knapsack.exact import Knapsack, greedy, utility
from theory.lecture.adversary import left_instance, right_instance
from theory.lecture.variants import better_of_two, float64_packing
from theory.numbers import total
from theory.reference import adversary

_SHORT = {"gap": short_gaps(), "threshold": short_thresholds()}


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
