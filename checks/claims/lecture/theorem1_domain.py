"""What Theorem 1 needs of the domain: a ball around any of its points must hold a fair share."""

from fractions import Fraction

from hypothesis import strategies as st

from checks import Outcome, at_least, at_most, claim, rationals
from checks.strategies.domains import pointed_boxes, pointed_polygons
from theory import reference
from theory.bounds.theorem1 import BALL_SHARE
from theory.numbers import ONE, Number
from theory.piecewise import Piecewise
from theory.piecewise.geometry import Box, Point, Polygon
from theory.sequences.guarantee import Guarantee
from theory.weights.exponential import ExponentialWeights

_VOLUME = "Theorem 1, volume of the ball"
_SHARE = r"\frac{\mathrm{Vol}(B(\rho^*, \varepsilon) \cap P)}{\mathrm{Vol}(P)}"
_PLAIN = rationals(0, 1, max_denominator=12)
_HALF = Fraction(1, 2)


def _recheck_volume(comparator: Fraction, radius: Fraction) -> bool:
    lo, hi = max(Fraction(0), comparator - radius), min(Fraction(1), comparator + radius)
    (length,) = reference.weights(reference.Steps([lo, hi], [Fraction(0)]), Fraction(1))
    return bool(length >= reference.real(radius / _HALF))


@claim(
    "theorem1.volume.printed",
    given={
        "comparator": _PLAIN,
        "radius": rationals(0, _HALF, exclude_min=True, max_denominator=12),
    },
    expect="refuted",
    recheck=_recheck_volume,
    latex=rf"{_SHARE} \ge (\varepsilon / R)^d",
    place=_VOLUME,
    finding="erratum",
    repair="theorem1.volume",
)
def volume_printed(comparator: Fraction, radius: Fraction) -> Outcome:
    """The part inside the domain of a ball of radius ε ≤ R has (ε/R)^d of the domain's volume.

    The whole ball has that volume, as the lecture says. But the weights live on the domain, so its
    step needs this of the part inside. Here the domain is [0, 1] and R = 1/2.
    """
    share = Box((ONE,)).volume_within((comparator,), radius)
    return at_least(share, BALL_SHARE(eps=radius, D=_HALF, d=1), "share of the domain", R=_HALF)


@claim(
    "theorem1.volume",
    given={
        "pointed": pointed_boxes() | pointed_polygons(),
        "reach": rationals(0, 1, exclude_min=True, exclude_max=True),
    },
    cases=(60, 300, 3000),
    latex=rf"{_SHARE} \ge (\varepsilon / \operatorname{{diam}} P)^d",
    place=_VOLUME,
)
def volume(pointed: tuple[Box | Polygon, Point], reach: Fraction) -> Outcome:
    """A ball of radius ε ≤ diam P around a point of a convex P covers (ε / diam P)^d of it.

    Checked on Euclidean triangles and trapezia, and on boxes of up to four dimensions in the
    maximum norm. The corner of a cube attains it.
    """
    domain, centre = pointed
    radius = reach * domain.diameter
    share = domain.volume_within(centre, radius) / domain.volume
    bound = BALL_SHARE(eps=radius, D=domain.diameter, d=domain.dimension)
    return at_least(share, bound, "share of the domain", radius=radius)


def _recheck_any_domain(point: int, inside: Fraction, outside: Fraction, rounds: int) -> bool:
    mp, flat = reference.context(), reference.Steps([Fraction(0), Fraction(1)], [inside])
    regret = reference.expected_regret([flat] * rounds, Fraction(1))  # the same at every rate
    regret += reference.real(rounds * max(outside - inside, Fraction(0)))
    slope = reference.real(abs(outside - inside) / (point - 1))
    return bool(regret <= mp.sqrt(rounds * mp.log(point * rounds) / 2) + slope)


@claim(
    "theorem1.any-domain.printed",
    given={
        "point": st.integers(2, 5),
        "inside": _PLAIN,
        "outside": _PLAIN,
        "rounds": st.integers(1, 20),
    },
    expect="refuted",
    recheck=_recheck_any_domain,
    latex=r"R_T \le \sqrt{T d \ln(T \operatorname{diam} P) / 2} + L "
    r"\quad \text{for every bounded } P \text{ and } L\text{-Lipschitz } u_t",
    place="Theorem 1, statement",
    finding="erratum",
    repair="theorem1.regret",
)
def any_domain_printed(point: int, inside: Fraction, outside: Fraction, rounds: int) -> Outcome:
    """The regret bound holds on every bounded domain.

    The domain is [0, 1] and one further point. Every round pays `inside` on the interval and
    `outside` at the point, so nothing jumps, and ε = 1/T. The point has no volume and is never
    drawn, at any rate. Regret then grows in proportion to T, so no hidden factor saves the bound.
    The repair measures A by the volume of the ball inside the domain, and `theorem1.volume` bounds
    that for a convex domain.
    """

    def sides(horizon: int) -> tuple[Number, Number]:
        radius, slope = Fraction(1, horizon), abs(outside - inside) / (point - 1)
        promised = Guarantee(horizon, BALL_SHARE(eps=radius, D=point, d=1), 0, radius, slope)
        learner = ExponentialWeights(promised.best_rate)
        payoff = learner.observe_all([Piecewise.constant(inside)] * horizon).expected_payoff()
        return horizon * max(inside, outside) - payoff, promised.bound_at(learner.rate)

    outcome = at_most(*sides(rounds), "regret")
    if outcome.holds:
        return outcome
    longer = {f"regret and bound at T = {t}": sides(t) for t in (10 * rounds, 100 * rounds)}
    return Outcome(outcome.comparisons, longer)
