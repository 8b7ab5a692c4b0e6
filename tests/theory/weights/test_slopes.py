"""Exponential weights and Theorem 1 with slopes and in the plane, where the answers are known."""

from fractions import Fraction as F
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

import theory
from checks import Profile
from checks.claims.families import bounds as claims
from checks.deciding.results import Verdict
from checks.deciding.runner import decide
from checks.strategies.slopes import plane_sequences
from theory import ExponentialWeights, InvalidInput, Piecewise, exp, log
from theory.bounds import symbols
from theory.bounds.theorem1 import HOEFFDING, REGRET, SLACK
from theory.numbers.formula import Formula
from theory.planar import Planar
from theory.sequences import guarantee
from theory.sequences.guarantee import Guarantee

HAIR = F(1, 2**200)
RAMP = Piecewise([0, 1], [0], [1])
SLOPE = Planar(RAMP, (0, 1), [RAMP * -1])  # x − y


def test_two_ramps_by_hand():
    learner = ExponentialWeights(1).observe_all([RAMP, RAMP])
    assert learner.total_weight() == (exp(2) - 1) / 2
    assert -HAIR < learner.expected_payoff() - (F(1, 2) + 1 / (exp(1) - 1)) < HAIR


def test_slopes_that_cancel_leave_level_weights():
    learner = ExponentialWeights(1).observe_all([RAMP / 3, RAMP / -3, RAMP])
    assert -HAIR < learner.expected_payoff(2) - F(1, 2) < HAIR


def test_a_slope_may_follow_step_functions():
    learner = ExponentialWeights(log(3)).observe(Piecewise([0, F(1, 2), 1], [0, 1]))
    assert float(learner.expected_payoff()) == 0.5 and 0 <= learner.draw(Random(0)) < 1
    assert float(learner.observe(RAMP).expected_payoff(1)) == 1 / 16 + 9 / 16


@pytest.mark.parametrize("rate", [10**6, 10**400])
def test_no_rate_overflows_and_draws_resolve_the_peak(rate):
    learner, random = ExponentialWeights(rate).observe_all([SLOPE] * 2), Random(0)
    assert float(learner.expected_payoff()) == pytest.approx(1, abs=1e-5)
    gaps = [
        (2 * rate * (1 - x), 2 * rate * y) for x, y in (learner.draw(random) for _ in range(50))
    ]
    assert np.array(gaps, float).mean(axis=0) == pytest.approx([1, 1], abs=0.5)


def test_the_dimension_is_fixed_by_the_first_round_or_draw():
    assert len(ExponentialWeights(1, dimension=2).draw(Random(0))) == 2
    drawn, shown = ExponentialWeights(1), ExponentialWeights(1).observe(RAMP)
    drawn.draw(Random(0))
    for learner in (drawn, shown):
        with pytest.raises(InvalidInput, match="dimension=2"):
            learner.observe(SLOPE)


def test_the_best_radius_balances_volume_against_drift():
    ball = theory.play([RAMP] * 100, F(1, 2), exact=True).guarantee()
    assert float(ball.radius) == pytest.approx(1 / 50) and ball.share == ball.radius
    assert float(ball.bound) == pytest.approx(100 / 16 + 2 * np.log(50) + 2)
    square = theory.play([SLOPE / 2] * 20, F(1, 2), 1, exact=True).guarantee()
    assert float(square.radius) == pytest.approx(1 / 5) and square.share == square.radius**2


def test_jumps_at_the_peak_do_not_count_against_the_bound():
    cliff = Piecewise([0, F(1, 2), 1], [0, 0], [1, 0])
    assert theory.play([cliff] * 50, exact=True).guarantee().jumping == 0
    assert Guarantee.around([cliff] * 50, F(1, 2), F(1, 100)).jumping == 50


@settings(max_examples=30)
@given(plane_sequences())
def test_a_sum_in_the_plane_and_its_corners_agree_with_its_terms(utilities):
    whole = Planar.sum(utilities)
    assert whole == Planar.sum(utilities[::-1]) != Planar.sum([whole, SLOPE])
    for sides, value, slopes in whole.cells:
        point = [lo for lo, _ in sides]
        assert sum(u(point) for u in utilities) == whole(point) == value + np.dot(slopes, point)
        before = [c for c in whole.corners() if all(map(F.__le__, c.point, point))]
        assert sum(c.value + np.dot(c.slopes, point) for c in before) == whole(point)


@pytest.mark.parametrize("claim", [claims.lipschitz, claims.plane], ids=lambda claim: claim.id)
class TestTheorem1CanFail:
    def test_it_is_searched_until_nearly_tight(self, claim):
        result = decide(claim, Profile.QUICK)
        assert result.verdict == Verdict.SUPPORTED and 0.9 < result.tightness < 1

    @pytest.mark.parametrize("factor", [0.5, 2])
    def test_a_rate_of_the_wrong_size(self, claim, factor, monkeypatch):
        start = ExponentialWeights.__init__

        def mistuned(self, *args, **options):
            start(self, *args, **options)
            self.rate *= F(factor)

        monkeypatch.setattr(ExponentialWeights, "__init__", mistuned)
        assert decide(claim, Profile.CI).verdict == Verdict.REFUTED

    @pytest.mark.parametrize(
        ("name", "weaker"),
        [
            ("SLACK", SLACK.at(L=0)),
            ("REGRET", REGRET.at(A=0)),
            ("REGRET", REGRET.expression - HOEFFDING.expression / symbols.lam),
        ],
        ids=["drift", "volume", "hoeffding"],
    )
    def test_a_missing_term(self, claim, name, weaker, monkeypatch):
        monkeypatch.setattr(guarantee, name, Formula(weaker))
        assert decide(claim, Profile.QUICK).verdict == Verdict.REFUTED
