"""The steps of Theorem 2 on one pair of items, and on one value."""

from fractions import Fraction
from math import log

from hypothesis import assume
from hypothesis import strategies as st

from checks import (
    Outcome,
    all_of,
    at_most,
    claim,
    equal,
    invariant,
    less_than,
)
from checks.strategies.ranges import (
    ABOVE_ONE,
    POSITIVE,
    REAL,
    UNIT,
)
from theory.bounds.theorem2 import CRITICAL_VALUE, GAUSSIAN, GAUSSIAN_BOUND, SHARP_DENSITY

UNROUNDED = True

_PROOF = "Theorem 2, proof"
_ITEM = st.tuples(POSITIVE, POSITIVE)


@claim(
    "critical.formula",
    {"first": _ITEM, "second": _ITEM, "rho": REAL},
    expect="proved",
    cases=100,
    latex=rf"c_{{ij}} = {CRITICAL_VALUE.latex}",
    place=_PROOF,
)
def critical(
    first: tuple[Fraction, Fraction], second: tuple[Fraction, Fraction], rho: Fraction
) -> Outcome:
    """Two items of different sizes swap order at ρ = ln(vᵢ/vⱼ) / ln(sᵢ/sⱼ), and nowhere else.

    The first one's lead in log score is (c − ρ) ln(sᵢ/sⱼ), so the larger leads below that point c.
    Items of one size keep their order for every ρ.
    """
    (v_i, s_i), (v_j, s_j) = first, second
    lead = log(v_i / s_i**rho) - log(v_j / s_j**rho)
    if s_i == s_j:
        return equal(lead, log(v_i / v_j), "lead in log score")
    swap = CRITICAL_VALUE(v_i=v_i, v_j=v_j, s_i=s_i, s_j=s_j)
    return equal(lead, (swap - rho) * log(s_i / s_j), "lead in log score")


@claim(
    "density.mean",
    {"pieces": st.lists(st.tuples(POSITIVE, UNIT), min_size=1), "C": ABOVE_ONE},
    expect="proved",
    cases=100,
    latex=rf"b\,\mathbb{{E}}[v] \ln C \le {SHARP_DENSITY.latex}",
    place=_PROOF,
)
def mean(pieces: list[tuple[Fraction, Fraction]], C: Fraction) -> Outcome:
    """A value in (0, 1] with a step density of at most b has a mean of at most 1 − 1/(2b).

    The pieces have any widths, and heights of at most 1. Both are then scaled, to a density on
    (0, 1].
    """
    end = mass = moment = Fraction(0)
    for width, height in pieces:
        moment += height * width * (end + width / 2)
        end, mass = end + width, mass + height * width
        invariant(less_than(0, end), 0 <= mass <= end, at_most(moment, mass * (end - mass / 2)))
    assume(mass > 0)
    b, value = end / mass, moment / (mass * end)
    return at_most(b * value * log(C), SHARP_DENSITY(b=b, C=C), "b E[v] ln C", b=b)


@claim(
    "density.gaussian",
    {"mean": REAL, "deviation": POSITIVE, "offset": REAL},
    expect="proved",
    cases=100,
    latex=rf"{GAUSSIAN.latex} \le {GAUSSIAN_BOUND.latex}",
    place="Theorem 2, footnote",
)
def gaussian(mean: Fraction, deviation: Fraction, offset: Fraction) -> Outcome:
    """The density of a Gaussian with variance σ² peaks at its mean, at b = 1/√(2πσ²)."""
    b = GAUSSIAN_BOUND(sigma=deviation)
    return all_of(
        at_most(GAUSSIAN(x=mean + offset, m=mean, sigma=deviation), b, "density"),
        equal(GAUSSIAN(x=mean, m=mean, sigma=deviation), b, "density at the mean"),
    )
