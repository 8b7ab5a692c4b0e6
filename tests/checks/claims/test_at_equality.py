from fractions import Fraction

from checks.claims.learners import semibandit
from checks.strategies.scenarios import Scenario
from theory import Piecewise


def test_a_regret_bound_of_zero_is_met_exactly():
    scenario = Scenario([Piecewise.constant(1)] * 2, Fraction(1), Fraction(1, 2), Fraction(1))
    (comparison,) = semibandit.enumerated(scenario).comparisons
    assert (comparison.left, comparison.right, comparison.holds) == (0, 0, True)
