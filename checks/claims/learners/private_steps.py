"""The arguments for privacy, on plain numbers."""

from fractions import Fraction
from math import exp

from hypothesis import strategies as st

from checks import (
    Outcome,
    at_most,
    by,
    claim,
    equal,
    invariant,
    less_than,
)
from checks.strategies.ranges import (
    COUNT,
    INSIDE,
    NON_NEGATIVE,
    POSITIVE,
    SHARE,
    UNIT,
)
from theory.bounds.private import DENSITY_RATIO, ONLINE_RATE, SHORTFALL
from theory.bounds.theorem1 import HOEFFDING, REALISED_EXCESS

UNROUNDED = True

_PLACE = "Privacy"
_POINT = st.tuples(NON_NEGATIVE, UNIT, UNIT)
Point = tuple[
    Fraction, Fraction, Fraction
]  # the other rounds' total, and one round in each sequence


@claim(
    "private.weight",
    {"point": _POINT, "eta": POSITIVE},
    expect="proved",
    cases=60,
    latex=r"e^{\eta U(\rho) / 2} \le e^{\eta/2} e^{\eta U'(\rho) / 2}",
    place=_PLACE,
    finding="extension",
)
def weight(point: Point, eta: Fraction) -> Outcome:
    """Changing one utility with values in [0, 1] moves a point's weight by at most e^(η/2)."""
    shared, one, other = point
    return at_most(exp(eta * (shared + one) / 2), exp(eta / 2) * exp(eta * (shared + other) / 2))


@claim(
    "private.ratio",
    {"pieces": st.lists(st.tuples(POSITIVE, _POINT), min_size=1), "point": _POINT, "eta": POSITIVE},
    expect="proved",
    cases=60,
    latex=rf"\sup_\rho \frac{{p(\rho)}}{{p'(\rho)}} \le {DENSITY_RATIO.latex} "
    r"\quad \text{for } p \propto e^{\eta U / 2}",
    place=_PLACE,
    finding="extension",
)
def ratio(pieces: list[tuple[Fraction, Point]], point: Point, eta: Fraction) -> Outcome:
    """Sampling ∝ exp(ηU/2) is η-private: changing one step function with values in [0, 1] moves the
    density at any point by at most e^η."""
    first = second = 0.0
    for width, (shared, one, other) in pieces:
        by(weight, point=(shared, other, one), eta=eta)
        first += width * exp(eta * (shared + one) / 2)
        second += width * exp(eta * (shared + other) / 2)
        invariant(less_than(0, first), less_than(0, second), at_most(second, exp(eta / 2) * first))
    shared, one, other = point
    by(weight, point=point, eta=eta)
    p, q = exp(eta * (shared + one) / 2), exp(eta * (shared + other) / 2)
    return at_most(p / first, DENSITY_RATIO(eta=eta) * q / second, "density")


@claim(
    "private.shortfall",
    given={"eta": POSITIVE, "A": NON_NEGATIVE, "S": NON_NEGATIVE, "zeta": SHARE},
    expect="proved",
    cases=100,
    latex=rf"x = {SHORTFALL.latex} \implies e^{{A - \eta (x - S) / 2}} = \zeta",
    place=_PLACE,
    finding="extension",
)
def shortfall(eta: Fraction, A: Fraction, S: Fraction, zeta: Fraction) -> Outcome:
    """The parameters that fall short by the amount of `private.utility` weigh at most ζ times the
    ball, which has the share e^−A of the volume and falls short by at most S."""
    poor = exp(-eta * SHORTFALL(eta=eta, A=A, S=S, zeta=zeta) / 2)
    return equal(poor, zeta * exp(-A - eta * S / 2), "weight")


@claim(
    "private.composition",
    given={"eta": POSITIVE, "delta": INSIDE, "T": COUNT, "share": INSIDE},
    expect="proved",
    cases=100,
    latex=rf"\lambda < {ONLINE_RATE.latex} \implies "
    r"\lambda^2 T/2 + \lambda \sqrt{2T \ln(1/\delta)} \le \eta",
    place=_PLACE,
    finding="extension",
)
def composition(eta: Fraction, delta: Fraction, T: int, share: Fraction) -> Outcome:
    """Below the rate of `private.online`, the mean privacy loss of T draws and its Azuma–Hoeffding
    excess add up to at most η. One draw's loss lies in an interval of length 2λ."""
    spread = 2 * share * ONLINE_RATE(eta=eta, delta=delta, T=T)
    loss = HOEFFDING(lam=spread, T=T) + spread * REALISED_EXCESS(T=T, delta=delta)
    return at_most(loss, eta, "privacy loss")
