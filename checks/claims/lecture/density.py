"""Bounds on densities: of a critical value, and of the Gaussian noise in the lecture's footnote."""

from fractions import Fraction
from itertools import pairwise, product

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

from checks import (
    Outcome,
    Trial,
    all_of,
    at_least,
    at_most,
    claim,
    equal,
    frequencies_match,
    rationals,
)
from checks.claims.differential.exact import PLACE
from checks.strategies.densities import Sizes, size_pairs, step_densities
from theory import reference
from theory.bounds.theorem2 import (
    DENSITY,
    GAUSSIAN,
    GAUSSIAN_BOUND,
    SHARP_DENSITY,
    TRUNCATED_GAUSSIAN_BOUND,
)
from theory.families.scores import Item, critical_value
from theory.lecture.densities import ValueRatio, truncated_gaussian
from theory.numbers import Number, exact, power, sqrt
from theory.numbers.formula import Formula
from theory.piecewise import Piecewise

_TWO_ITEMS = {"first": step_densities(), "second": step_densities(), "sizes": size_pairs()}
_NOISE = {"mean": rationals(0, 1, exclude_min=True), "deviation": rationals("1/50", 4)}
_PROOF, _FOOTNOTE = "Theorem 2, proof", "Theorem 2, footnote"


def _height(*densities: Piecewise) -> Number:
    return max(density.maximum() for density in densities)


def _peak_at_most(
    bound: Formula, b: Number, first: Piecewise, second: Piecewise, sizes: Sizes
) -> Outcome:
    peak = ValueRatio(first, second).critical_peak(sizes.first / sizes.second)
    return at_most(peak, bound(b=b, C=sizes.capacity), "peak density of the critical value", b=b)


@claim("density.bound", _TWO_ITEMS, latex=rf"f_{{c_{{ij}}}} \le {DENSITY.latex}", place=_PROOF)
def bound(first: Piecewise, second: Piecewise, sizes: Sizes) -> Outcome:
    """If two values are independent, with densities of at most b on (0, 1], and their sizes are
    fixed in [1, C], then their critical value has a density of at most b² ln(C)/2.

    The peak over all ρ is computed in closed form for step densities.
    """
    return _peak_at_most(DENSITY, _height(first, second), first, second, sizes)


@claim(
    "density.sharp",
    _TWO_ITEMS,
    latex=rf"f_{{c_{{ij}}}} \le {SHARP_DENSITY.latex}",
    place=_PROOF,
    finding="sharper",
)
def sharp(first: Piecewise, second: Piecewise, sizes: Sizes) -> Outcome:
    """If two values are independent, with densities of at most b on (0, 1], and their sizes are
    fixed in [1, C], then their critical value has a density of at most (b − ½) ln C. That is linear
    in b, and not quadratic.

    The density of ln(vᵢ/vⱼ) is at most b times the mean of a value, which is at most 1 − 1/(2b).
    Two values that are uniform on [1 − 1/b, 1], with sizes 1 and C, attain the bound.
    """
    b, capacity = _height(first, second), sizes.capacity
    top = Piecewise([0, 1 - 1 / b, 1], [0, b]) if b > 1 else first
    attained = ValueRatio(top, top).critical_peak(capacity)
    return _peak_at_most(SHARP_DENSITY, b, first, second, sizes) & equal(
        attained, SHARP_DENSITY(b=b, C=capacity), "peak for uniforms on [1 − 1/b, 1]"
    )


def _recheck_transcript(first: Piecewise, second: Piecewise, sizes: Sizes) -> bool:
    """Integrates r y f(r y) g(y) by the midpoint rule, which is exact between the edges."""
    f, g = (
        reference.Steps(list(map(Fraction, h.edges)), list(map(Fraction, h.values)))  # type: ignore[arg-type]
        for h in (first, second)
    )

    def log_density(r: Fraction) -> Fraction:
        cuts = sorted(
            {y for y in (*g.edges, *(edge / r for edge in f.edges)) if max(y, r * y) <= 1}
        )
        cells = [(hi - lo, (lo + hi) / 2) for lo, hi in pairwise(cuts)]
        return sum((width * r * y * f(r * y) * g(y) for width, y in cells), Fraction(0))

    ln = reference.context().log
    peak = max(log_density(p / q) for p, q in product(f.edges[1:], g.edges[1:]))
    spread = abs(
        ln(reference.real(sizes.first / sizes.second)) / ln(reference.real(sizes.capacity))
    )
    return peak * reference.rational(spread) <= max(*f.values, *g.values) / 2


@claim(
    "density.bound.transcript",
    _TWO_ITEMS,
    expect="refuted",
    recheck=_recheck_transcript,
    latex=rf"f_{{v}} \le b^2 \implies f_{{c_{{ij}}}} \le {DENSITY.latex}",
    place="Theorem 2, statement",
    finding="artefact",
    repair="density.bound",
)
def transcript(first: Piecewise, second: Piecewise, sizes: Sizes) -> Outcome:
    """Values with densities of at most b² give a critical value of density at most b² ln(C)/2.

    The "b²" in the statement of Theorem 2 is b followed by the mark of footnote 2. That is an
    artefact of our transcript, and no error of the lecture. The b² in the proof is a true square.
    """
    return _peak_at_most(DENSITY, sqrt(_height(first, second)), first, second, sizes)


def _draw(density: Piecewise, size: int, rng: np.random.Generator) -> NDArray[np.float64]:
    edges = np.array(density.edges, float)
    masses = np.diff(edges) * np.array(density.values, float)
    pieces = rng.choice(len(masses), size, p=masses)
    return rng.uniform(edges[pieces], edges[pieces + 1])


@claim(
    "density.sampled",
    _TWO_ITEMS,
    statistical=True,
    cases=(12, 40, 400),
    latex=r"f_{c_{ij}}(\rho) = |\ln q| \int r y f(r y) g(y)\,dy, \quad q = s_i/s_j,\ r = q^\rho",
    place=PLACE,
)
def sampled(first: Piecewise, second: Piecewise, sizes: Sizes, trial: Trial) -> Outcome:
    """The critical values of sampled items follow the closed form that the density bounds check."""
    large, small = sorted((sizes.first, sizes.second), reverse=True)
    columns = (map(exact, _draw(f, trial.size(600), trial.rng).tolist()) for f in (first, second))
    swaps = [critical_value(Item(a, large), Item(b, small)) for a, b in zip(*columns, strict=True)]
    cuts = [Fraction(k, 2) for k in (-4, -2, -1, 0, 1, 2, 4)]
    ratio = ValueRatio(first, second)
    below = [float(ratio.chance_below(power(large / small, cut))) for cut in cuts]
    counts, _ = np.histogram(np.array(swaps, float), [-np.inf, *map(float, cuts), np.inf])
    last = ratio.knots[-1]  # past it the density is β/r, so its value there is the chance left
    return all_of(
        frequencies_match(counts, np.diff([0, *below, 1]), "bin"),
        equal(ratio.chance_below(last) + ratio.log_density(last), 1, "total probability"),
    )


def _recheck_range(mean: Fraction, deviation: Fraction) -> bool:
    return bool(reference.context().ncdf(0, reference.real(mean), reference.real(deviation)) <= 0)


@claim(
    "density.gaussian.range.printed",
    _NOISE,
    expect="refuted",
    recheck=_recheck_range,
    latex=r"\Pr[\,0 < m + \sigma Z \le 1\,] = 1",
    place=_FOOTNOTE,
    finding="erratum",
    repair="density.gaussian.renormalised",
)
def in_range(mean: Fraction, deviation: Fraction) -> Outcome:
    """A value in (0, 1] with Gaussian noise added still lies in (0, 1], as Theorem 2 needs."""
    chance = GAUSSIAN(x=mean, m=mean, sigma=deviation) / truncated_gaussian(mean, mean, deviation)
    return at_least(chance, 1, "probability of (0, 1]")


def _recheck_truncated(mean: Fraction, deviation: Fraction) -> bool:
    mp, m, s = reference.context(), reference.real(mean), reference.real(deviation)
    peak = mp.npdf(m, m, s) / (mp.ncdf(1, m, s) - mp.ncdf(0, m, s))
    return bool(peak <= 1 / mp.sqrt(2 * mp.pi * s**2))


@claim(
    "density.gaussian.truncated",
    _NOISE,
    expect="refuted",
    recheck=_recheck_truncated,
    latex=rf"f_{{v \mid 0 < v \le 1}} \le {GAUSSIAN_BOUND.latex}",
    place=_FOOTNOTE,
    finding="limit",
    repair="density.gaussian.renormalised",
)
def truncated(mean: Fraction, deviation: Fraction) -> Outcome:
    """The footnote's b still bounds the density when a value is redrawn until it lies in (0, 1].

    The theorem needs values in (0, 1], and conditioning divides the density by the chance of that.
    """
    peak = truncated_gaussian(mean, mean, deviation)
    return at_most(peak, GAUSSIAN_BOUND(sigma=deviation), "density at the mean")


@claim(
    "density.gaussian.renormalised",
    {**_NOISE, "value": st.none() | rationals(0, 1, exclude_min=True)},
    latex=rf"f_{{v \mid 0 < v \le 1}} \le {TRUNCATED_GAUSSIAN_BOUND.latex}",
    place=_FOOTNOTE,
)
def renormalised(mean: Fraction, deviation: Fraction, value: Fraction | None) -> Outcome:
    """Conditioned on (0, 1], a Gaussian whose mean lies there has a density of at most 2b + 1."""
    density = truncated_gaussian(value or mean, mean, deviation)
    return at_most(density, TRUNCATED_GAUSSIAN_BOUND(sigma=deviation), "density")
