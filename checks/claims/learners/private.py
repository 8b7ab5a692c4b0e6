"""Differential privacy: neighbouring sequences differ in the utility of one round."""

import math
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np
from flint import arb, arb_poly, ctx
from hypothesis import strategies as st

from checks import (
    Outcome,
    Trial,
    all_of,
    at_most,
    claim,
    frequencies_match,
    holds,
    rationals,
)
from checks.claims.differential.exact import PLACE
from checks.language.statistics import Samples
from checks.strategies.feedback import Needle
from checks.strategies.scenarios import Scenario, short_scenarios
from checks.strategies.sequences import rates, step_sequences
from theory import reference
from theory.bounds.private import DENSITY_RATIO, ONLINE_RATE, SHORTFALL
from theory.numbers import ONE, ZERO, Number, ball, enclosed, exp, log, total
from theory.piecewise import Piecewise
from theory.privacy import mechanism, private_choice, private_rate
from theory.weights.exponential import ExponentialWeights

_PLACE = "Privacy"
_RATIO = rf"\sup_\rho \frac{{p(\rho)}}{{p'(\rho)}} \le {DENSITY_RATIO.latex}"
_WIDTHS = rationals(0, 1, exclude_min=True, exclude_max=True, max_denominator=12)
_BITS = st.tuples(*[st.sampled_from([ZERO, ONE])] * 2)
_LINES = [(0, 2), (1, -3), (0, 1), (-1, 3), (1, 0), (3, 0), (-2, 1)]


def _two_cells(width: Fraction, values: tuple[Fraction, Fraction]) -> Piecewise:
    return Piecewise([0, width, 1], values)


def _privacy_loss(first: ExponentialWeights, second: ExponentialWeights) -> list[Number]:
    """The log of the ratio of two densities on each cell, unless it is surely far below any η."""
    p, q = first.density(), second.density()
    losses = (log(p(edge)) - log(q(edge)) for edge in [*p.edges[:-1], *q.breakpoints])
    return [loss for loss in losses if not abs(ball(loss)) < 2.0**-64]


@claim(
    "differential.private.ratio",
    given={
        "utilities": step_sequences(min_rounds=2, max_rounds=5),
        "opposed": st.booleans(),
        "stretch": st.sampled_from([1, 1, 3, -1]),
        "scale": st.sampled_from([1, 1, 2, Fraction(1, 2)]),
        "eta": rates(),
    },
    cases=(40, 250, 4000),
    latex=_RATIO + r" \quad \text{for } p \propto e^{\eta U / 2}",
    place=PLACE,
)
def ratio(
    utilities: list[Piecewise], opposed: bool, stretch: int, scale: Fraction, eta: Fraction
) -> Outcome:
    """Our mechanism is η-private: changing one utility moves its density by at most e^η.

    The first utility gives way to the second, or to its own opposite, which nearly attains the
    bound if it pays a narrow piece. Utilities may leave [0, scale], since the mechanism clips them.
    """
    one, other, *shared = (utility * stretch for utility in utilities)
    if opposed:
        other = Piecewise(one.edges, [scale - value for value in one.values])
    first, second = (mechanism([own, *shared], eta, scale) for own in (one, other))
    limit = log(DENSITY_RATIO(eta=eta))
    return all_of(
        at_most(sign * loss, limit, "log of the ratio")
        for loss in _privacy_loss(first, second)
        for sign in (1, -1)
    )


def _recheck_unhalved(width: Fraction, one: Any, other: Any, eta: int) -> bool:
    def densities(values: tuple[Fraction, Fraction]) -> list[Any]:
        left, right = reference.weights(reference.Steps([ZERO, width, ONE], values), Fraction(eta))
        return [left / (left + right), right / (left + right)]

    limit = reference.context().exp(eta)
    return all(p <= limit * q for p, q in zip(densities(one), densities(other), strict=True))


@claim(
    "private.ratio.unhalved",
    given={"width": _WIDTHS, "one": _BITS, "other": _BITS, "eta": st.integers(1, 4)},
    expect="refuted",
    cases=60,
    recheck=_recheck_unhalved,
    latex=_RATIO + r" \quad \text{for } p \propto e^{\eta U}",
    place=_PLACE,
    finding="limit",
    repair="private.ratio",
)
def unhalved(width: Fraction, one: Any, other: Any, eta: int) -> Outcome:
    """Sampling ∝ exp(ηU) is η-private too.

    There is one round, with two cells. A cell's weight moves by e^η, and the total that divides
    it may move the other way.
    """
    first, second = (ExponentialWeights(eta).observe(_two_cells(width, u)) for u in (one, other))
    return all_of(at_most(loss, eta, "log of the ratio") for loss in _privacy_loss(first, second))


@st.composite
def _narrow_misses(draw: st.DrawFn) -> tuple[Scenario, Fraction]:
    """A needle that leads by just more than the shortfall that ζ allows."""
    width, zeta = (Fraction(1, 2 ** draw(st.integers(1, 12))) for _ in range(2))
    rounds = draw(st.integers(1, 12))
    eta = Fraction(math.ceil(-2.01 * math.log(width * zeta) / rounds * 1024), 1024)
    if draw(st.booleans()):
        return Needle(width, 1, 0, rounds).scenario(eta), zeta
    # A ball that covers the domain has A = 0, and leaves it to S to cover a needle that is lost.
    return replace(Needle(width**4, 1, 0, rounds).scenario(eta), radius=ONE), zeta


@claim(
    "private.utility",
    given={
        "case": _narrow_misses() | st.tuples(short_scenarios(), rationals(0, 1, exclude_min=True))
    },
    cases=(40, 250, 4000),
    latex=rf"\Pr\big[U(\rho^*) - U(\rho) > {SHORTFALL.latex}\big] \le \zeta",
    place=_PLACE,
    finding="extension",
)
def utility(case: tuple[Scenario, Fraction]) -> Outcome:
    """With probability 1 − ζ, the private draw is within (2/η)(A + ln(1/ζ)) + S of the best.

    The probability is computed, for the draw before it is rounded. The scenario's rate is η.
    """
    scenario, zeta = case
    overall, around = Piecewise.sum(scenario.utilities), scenario.guarantee()
    allowed = SHORTFALL(eta=scenario.rate, A=around.log_ratio, zeta=zeta, S=around.slack)
    density = mechanism(scenario.utilities, scenario.rate, domain=overall.domain).density()
    poor = [p for p in overall.pieces if overall(scenario.comparator) - p.value > allowed]
    chance = total(*(density.restrict(p.lo, p.hi).integral() for p in poor))
    return at_most(chance, zeta, "probability of a larger shortfall", shortfall=allowed)


@claim(
    "private.rounding",
    given={
        "utilities": step_sequences(max_rounds=2),
        "eta": st.integers(1, 8),
        "steps": st.integers(1, 4),
    },
    cases=(10, 12, 200),
    statistical=True,
    latex=r"\Pr[\text{the choice is } kh] = \int_{|\rho - kh| \le h/2} p(\rho)\, d\rho",
    place=PLACE,
)
def rounding(utilities: list[Piecewise], eta: int, steps: int, trial: Trial) -> Outcome:
    """The private choice is a point of its grid, with the probability that exp(ηU/2) gives to the
    parameters nearest to it."""
    step = Fraction(1, steps)
    density = ExponentialWeights(Fraction(eta, 2)).observe_all(utilities).density()
    grid = [k * step for k in range(steps + 1)]
    chances = [float(density.restrict(x - step / 2, x + step / 2).integral()) for x in grid]
    return _chosen_with(chances, utilities, eta, trial)


@claim(
    "private.slopes",
    given={
        "lines": st.lists(st.sampled_from(_LINES), min_size=1, max_size=2),
        "eta": st.sampled_from([8, 4, 16]),
    },
    cases=(10, 12, 200),
    statistical=True,
    latex=r"p(\rho) \propto \exp\Big(\frac{\eta}{2} \sum_t \min(\max(u_t(\rho), 0), 1)\Big)",
    place=PLACE,
)
def slopes(lines: list[tuple[int, int]], eta: int, trial: Trial) -> Outcome:
    """On sloped utilities too, which may leave [0, 1] and are clipped there, the private choice has
    the probabilities of exp(ηU/2). A utility is a line, given by its values at 0 and at 1."""
    points = (np.arange(2**16) + 0.5) / 2**16  # the midpoint rule, far finer than the test can see
    clipped = sum(np.interp(points, [0, 1], line).clip(0, 1) for line in lines)
    weights = np.bincount(np.rint(4 * points).astype(int), np.exp(eta * clipped / 2))
    utilities = [Piecewise([0, 1], [first], [last - first]) for first, last in lines]
    return _chosen_with(weights / weights.sum(), utilities, eta, trial)


def _chosen_with(chances: Samples, utilities: list[Piecewise], eta: int, trial: Trial) -> Outcome:
    """The private choice has these chances, on a grid of as many points."""
    step, random = Fraction(1, len(chances) - 1), Random(trial.seed)
    grid = [k * step for k in range(len(chances))]
    seen = Counter(
        private_choice(utilities, eta, step=step, random=random) for _ in range(trial.size(100))
    )
    if not seen.keys() <= set(grid):
        return holds(False, "every choice lies on the grid")
    return frequencies_match([seen[x] for x in grid], chances)


def _chances_of_the_left(utilities: list[Piecewise], width: Fraction, rate: Number) -> list[Number]:
    """After each round, the probability that exponential weights play the first of two cells."""
    learner = ExponentialWeights(rate)
    return [learner.observe(utility).density()(0) * width for utility in utilities]


@claim(
    "private.online",
    given=lambda profile: {
        "width": st.just(Fraction(1, 2)) | _WIDTHS,
        "later": st.lists(_BITS, min_size=1, max_size=3),
        "rounds": st.integers(1, profile.pick(6, 12, 40)).map(lambda n: n * n // 2 + 1),
        "eta": rates(4),
        "delta": st.sampled_from([Fraction(1, n) for n in (2, 10, 100, 10**3, 10**6)]),
    },
    cases=(20, 100, 1000),
    latex=rf"\lambda \le {ONLINE_RATE.latex} \implies "
    r"\Pr[E] \le e^\eta \Pr{}'[E] + \delta",
    place=_PLACE,
    finding="extension",
)
def online(
    width: Fraction, later: list[Any], rounds: int, eta: Fraction, delta: Fraction
) -> Outcome:
    """T draws of exponential weights are (η, δ)-private at any rate up to
    (√(2 ln(1/δ) + 2η) − √(2 ln(1/δ)))/√T.

    There are two cells. The neighbours pay opposite ones in the first round, and then both repeat
    `later`. The likelihood ratio depends only on how many draws fell in the first cell, so the
    least δ that holds can be computed. Tail bounds leave it well below the stated one.
    """
    rate = private_rate(eta, delta, rounds)
    shared = [_two_cells(width, later[t % len(later)]) for t in range(rounds - 1)]
    first, second = (
        _chances_of_the_left([_two_cells(width, own), *shared], width, rate)
        for own in ((ONE, ZERO), (ZERO, ONE))
    )

    def least_delta(p: list[Number], q: list[Number]) -> Number:
        def enclosure() -> arb:
            limit = ball(exp(eta), ctx.prec)
            gaps = (a - limit * b for a, b in zip(_counts(p), _counts(q), strict=True))
            return sum(
                (gap.union(arb(0)) if gap.contains(0) else gap for gap in gaps if not gap < 0),
                arb(0),
            )

        return enclosed(enclosure)

    return all_of(
        at_most(least_delta(p, q), delta, "the least δ", rate=rate)
        for p, q in ((first, second), (second, first))
    ) & holds(rate <= ONLINE_RATE(eta=eta, delta=delta, T=rounds), "the rate is rounded down")


def _counts(chances: list[Number]) -> list[arb]:
    """The distribution of the number of independent events that occur."""
    balls = (ball(chance, ctx.prec) for chance in chances)
    product: Any = math.prod(arb_poly([1 - p, p]) for p in balls)
    return list(product.coeffs())
