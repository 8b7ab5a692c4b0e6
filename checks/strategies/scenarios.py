"""Strategies for all that Theorem 1 ranges over: a sequence, a rate, a comparator and a radius."""

from dataclasses import dataclass
from fractions import Fraction

from hypothesis import strategies as st

from checks.strategies.numbers import rationals
from checks.strategies.sequences import radii, rates, step_sequences, trailing_half
from theory.bounds.theorem1 import BEST_RATE
from theory.numbers import Number, log
from theory.piecewise import Piecewise, interval
from theory.sequences.guarantee import Guarantee
from theory.weights.exponential import ExponentialWeights

_PLACES, _RADII, _RATES = rationals(0, 1), radii(), rates()
_DOMAINS = st.sampled_from([interval(ends) for ends in [(0, 1), (0, 4), (-1, 1), (2, 2.125)]])
_ALMOST = Fraction(1023, 1024)  # a closed ball must stop short of the jump that ends its piece


@dataclass(frozen=True)
class Scenario:
    """Utilities in [0, 1], the learner's rate, and the ball around the comparator."""

    utilities: list[Piecewise]
    rate: Number
    comparator: Number
    radius: Number

    def learner(self) -> ExponentialWeights:
        """Exponential weights after the last round."""
        domain = self.utilities[0].domain
        return ExponentialWeights(self.rate, domain=domain).observe_all(self.utilities)

    def guarantee(self) -> Guarantee:
        return Guarantee.around(self.utilities, self.comparator, self.radius)


def scenarios(*, max_rounds: int = 200) -> st.SearchStrategy[Scenario]:
    """Short sequences of every shape, and long ones on which the bound is nearly tight."""
    return short_scenarios() | tight_scenarios(max_rounds=max_rounds)


@st.composite
def short_scenarios(draw: st.DrawFn) -> Scenario:
    """`step_sequences` on several domains. The ball is free, or fills the best piece."""
    utilities, (lo, hi) = draw(step_sequences()), draw(_DOMAINS)
    best = Piecewise.sum(utilities).best()
    comparator, radius = draw(_balls(best.lo, best.hi))
    moved = [Piecewise([lo + (hi - lo) * edge for edge in u.edges], u.values) for u in utilities]
    return Scenario(moved, draw(_RATES), lo + (hi - lo) * comparator, (hi - lo) * radius)


@st.composite
def tight_scenarios(draw: st.DrawFn, *, max_rounds: int = 200) -> Scenario:
    """`trailing_half` sequences. The rate and the ball are free, or near their best values.

    A small rate and a long win bring out the term A/λ; a large rate and a short win, λT/8.
    """
    cells = draw(st.integers(2, 8))
    winner = draw(st.integers(0, cells - 1))
    rounds = max(1, max_rounds * draw(st.integers(1, 20)) // 20)
    best_rate = Fraction(round(1024 * float(BEST_RATE(A=log(cells), T=rounds))), 1024)
    rate = draw(st.integers(-12, 12).map(lambda n: best_rate * Fraction(9, 8) ** n) | _RATES)
    # The winner needs about ln(cells)/λ rounds to lead, and a few times 1/λ to take all the weight.
    winning = min(rounds, int((float(log(cells)) + draw(st.integers(0, 6))) / rate))
    utilities = trailing_half(cells, rounds - winning, winner, winning)
    ball = draw(_balls(Fraction(winner, cells), Fraction(winner + 1, cells)))
    return Scenario(utilities, rate, *ball)


@st.composite
def _balls(draw: st.DrawFn, lo: Number, hi: Number) -> tuple[Number, Number]:
    """A centre and a radius, each free in one case of four, and otherwise made to fill [lo, hi)."""
    free_centre, free_radius = (draw(st.integers(0, 3)) == 3 for _ in range(2))
    centre = draw(_PLACES) if free_centre else (lo + hi) / 2
    return centre, draw(_RADII) if free_radius else (hi - lo) / 2 * _ALMOST
