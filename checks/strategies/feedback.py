"""Sequences on which the bounds for partial feedback and for privacy are nearly tight."""

from dataclasses import dataclass
from fractions import Fraction

from hypothesis import strategies as st

from checks.strategies.scenarios import Scenario, short_scenarios
from theory.numbers import ONE, ZERO, Number
from theory.piecewise import Piecewise

_HAIR = Fraction(1, 1024)  # keeps neighbours apart, which would merge if they were equal


@dataclass(frozen=True)
class Needle:
    """One cell against several. In `dull` rounds they all lose; in `winning` rounds only it wins.

    Dull rounds scatter the weights as far as importance weighting can, and winning ones then make
    the learner pay for all of the needle's distance from the lead.
    """

    width: Fraction  # of the needle, which is the first cell; the others are equal
    others: int
    dull: int
    winning: int

    @property
    def utilities(self) -> list[Piecewise]:
        rest = (1 - self.width) / self.others
        edges = [ZERO, *(self.width + rest * i for i in range(self.others + 1))]
        losers = [_HAIR * (i % 2) for i in range(self.others)]
        dull, winning = (Piecewise(edges, [level, *losers]) for level in (_HAIR, ONE))
        return [dull] * self.dull + [winning] * self.winning

    def scenario(self, rate: Number) -> Scenario:
        """With the ball that fills the needle."""
        return Scenario(self.utilities, rate, self.width / 2, self.width / 2 * (1 - _HAIR))


@st.composite
def needles(draw: st.DrawFn, *, rounds: int, cells: int = 8, equal: bool = False) -> Needle:
    """Of about this many rounds, at most. The needle is as wide as the others, or down to 2^−40."""
    count = draw(st.sampled_from([n for n in (8, 2, 4, 3) if n <= cells]))
    length = max(1, rounds * draw(st.integers(2, 4)) // 4)
    dull = length * draw(st.sampled_from([0, 0, 2, 3])) // 4
    narrow = 0 if equal else draw(st.sampled_from([0, 40, 40, 8]))
    width = Fraction(1, max(count, 2**narrow))
    return Needle(width, count - 1, dull, length - dull)


def small_scenarios(*, max_rounds: int, max_rate: int = 4) -> st.SearchStrategy[Scenario]:
    """Short sequences of every shape, and needles that are short enough to enumerate."""

    def shortened(scenario: Scenario) -> Scenario:
        rate = min(scenario.rate, Fraction(max_rate))
        return Scenario(scenario.utilities[:max_rounds], rate, scenario.comparator, scenario.radius)

    rates = st.integers(1, 4 * max_rate).map(lambda n: Fraction(n, 4))
    hard = st.builds(Needle.scenario, needles(rounds=max_rounds, cells=3), rates)
    return hard | short_scenarios().map(shortened)
