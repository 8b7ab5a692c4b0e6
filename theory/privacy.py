"""Differentially private choices of ρ. Neighbouring sequences differ in the utility of one round.

The privacy parameter is η, since ε is a radius here. Nothing but the utilities may depend on the
data: not the scale, the domain, the grid, nor whether a function here raises.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from math import ceil, floor
from random import Random, SystemRandom
from typing import Any

from theory.errors import InvalidInput
from theory.numbers import ZERO, Number, Scalar, exact, exp, log, total
from theory.numbers.rounding import magnitude
from theory.piecewise import UNIT_INTERVAL, Interval, Piecewise, Utility, interval
from theory.sequences.rounds import Rounds
from theory.weights.exponential import ExponentialWeights
from theory.weights.sampling import settled

STEP = Fraction(1, 10**6)
_HALF = Fraction(1, 2)


def private_choice(
    rounds: Iterable[Any],
    eta: Scalar,
    *,
    scale: Scalar | None = None,
    domain: Sequence[Scalar] = UNIT_INTERVAL,
    step: Scalar = STEP,
    random: Random | None = None,
    minimise: bool = False,
) -> Fraction:
    """An η-private parameter: a draw from `mechanism`, rounded to a multiple of `step`.

    Utilities are clipped to [0, scale]. The default of 1 is for utility functions: instances must
    state one. The randomness is the operating system's; anyone who knows the seed of another
    source can tell neighbouring sequences apart.
    """
    grid(interval(domain), step)
    given = list(rounds)
    if scale is None and not all(isinstance(each, Utility) for each in given):
        raise InvalidInput("instances need a scale, which must not be taken from the data")
    weights = mechanism(given, eta, 1 if scale is None else scale, domain, minimise)
    return private_draw(weights, step=step, random=random)


def mechanism(
    rounds: Iterable[Any],
    eta: Scalar,
    scale: Scalar = 1,
    domain: Sequence[Scalar] = UNIT_INTERVAL,
    minimise: bool = False,
) -> ExponentialWeights:
    """The exponential mechanism: the density ∝ exp(ηU / 2), with U in units of the scale.

    With `minimise` the rounds give costs, and U is minus their total once they are clipped.
    """
    weights = ExponentialWeights(_positive(eta, "η") / 2, scale, domain)
    functions = []
    for _, run in groupby(rounds, type):  # instances of one family are quicker together
        functions += Rounds(list(run), domain).lines
    nothing = Piecewise.constant(0, weights.domain)
    summed = Piecewise.sum([nothing, *(clipped(u, scale) for u in functions)])
    return weights.observe(summed * -1 if minimise else summed)


def clipped(utility: Piecewise, scale: Scalar) -> Piecewise:
    """The nearest function with values in [0, scale]."""
    top, parts = exact(scale), []
    for piece in utility.pieces:
        reached = sorted((y - piece.value) / piece.slope for y in (ZERO, top) if piece.slope)
        edges = [piece.lo, *(x for x in reached if piece.lo < x < piece.hi), piece.hi]
        for lo, hi in pairwise(edges):
            middle = piece.at((lo + hi) / 2) if piece.slope else piece.value
            line = piece[2:] if 0 < middle < top else (ZERO if middle <= 0 else top, ZERO)
            parts.append((lo, *line))
    starts, values, slopes = zip(*parts, strict=True)
    return Piecewise([*starts, utility.domain[1]], values, slopes)


def private_draw(
    weights: ExponentialWeights, *, step: Scalar = STEP, random: Random | None = None
) -> Fraction:
    """The multiple of `step` in the domain that is nearest to an exact draw from the weights.

    The point inside the cell is a real number, of which bits are drawn until its rounding is
    settled. So each multiple has exactly the probability of the points that round to it.
    """
    random = random or SystemRandom()
    multiples, unit = grid(weights.domain, step)
    lo, hi = weights.draw_cell(random)
    slopes = (u.piece_at(lo).slope for u in weights.utilities if any(u.slopes))
    tilt = weights.rate / weights.scale * total(*slopes)

    def quantile(share: Fraction) -> Number:
        if not tilt or share in (0, 1):
            return lo + share * (hi - lo)
        return lo + log(1 - share + share * exp(tilt * (hi - lo))) / tilt

    def nearest(prefix: int, length: int) -> int | None:
        low, high = (quantile(Fraction(n, 2**length)) / unit for n in (prefix, prefix + 1))
        multiple = floor(low + _HALF)
        return multiple if high <= multiple + _HALF else None

    return min(max(settled(nearest, random), multiples.start), multiples.stop - 1) * unit


def grid(domain: Interval, step: Scalar) -> tuple[range, Fraction]:
    """The multiples of a step that lie in the domain, and that step."""
    unit = _positive(step, "the step of the grid")
    if not isinstance(unit, Fraction):
        raise InvalidInput("the step of the grid must be rational")
    multiples = range(ceil(domain[0] / unit), floor(domain[1] / unit) + 1)
    if multiples.stop - multiples.start < 2:
        raise InvalidInput(f"the domain holds fewer than two multiples of the step {unit}")
    return multiples, unit


def private_rate(eta: Scalar, delta: Scalar, rounds: int) -> Fraction:
    """A rate at which one exact draw a round from exponential weights is (η, δ)-private in all.

    It is (√(2 ln(1/δ) + 2η) − √(2 ln(1/δ))) / √T, rounded down. Utilities must lie in [0, scale].
    """
    from theory.bounds.private import ONLINE_RATE  # SymPy is slow to import

    if not 0 < exact(delta) < 1 or rounds < 1:
        raise InvalidInput("δ must lie strictly between 0 and 1, and there must be a round")
    rate = ONLINE_RATE(eta=_positive(eta, "η"), delta=delta, T=rounds)
    unit = Fraction(2) ** (magnitude(rate) - 50)
    return floor(rate / unit) * unit


def _positive(x: Scalar, name: str) -> Number:
    if not (number := exact(x)) > 0:
        raise InvalidInput(f"{name} must be positive, not {x}")
    return number
