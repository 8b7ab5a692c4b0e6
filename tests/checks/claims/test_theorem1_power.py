"""The claims about Theorem 1 can fail: each wrong learner or wrong bound here is refuted."""

from fractions import Fraction

import pytest

import theory
from checks import Profile
from checks.claims.lecture import (
    theorem1_domain,
    theorem1_regret,
    theorem1_smoothed,
    theorem1_weights,
)
from checks.deciding.results import Verdict
from checks.deciding.runner import decide
from theory.bounds import symbols
from theory.bounds.theorem1 import BALL_SHARE, HOEFFDING, REALISED_EXCESS, REGRET, SLACK
from theory.numbers.formula import Formula
from theory.sequences import guarantee
from theory.weights.exponential import ExponentialWeights


def refuted(claim):
    return decide(claim, Profile.CI).verdict == Verdict.REFUTED


def test_the_regret_bound_is_searched_until_nearly_tight():
    result = decide(theorem1_regret.regret, Profile.QUICK)
    assert result.verdict == Verdict.SUPPORTED and 0.93 < result.tightness < 1


@pytest.mark.parametrize("factor", [0, 0.875, 1.125, -1])
def test_a_rate_of_the_wrong_size(monkeypatch, factor):
    start = ExponentialWeights.__init__

    def mistuned(self, *args, **options):
        start(self, *args, **options)
        self.rate *= Fraction(factor)

    monkeypatch.setattr(ExponentialWeights, "__init__", mistuned)
    assert refuted(theorem1_regret.regret)


def test_a_learner_that_never_learns_on_smoothed_knapsack(monkeypatch):
    play = theory.play
    monkeypatch.setattr(
        theory, "play", lambda batch, _, scale, **more: play(batch, 0, scale, **more)
    )
    assert refuted(theorem1_smoothed.knapsack_regret)


def test_a_learner_that_sees_the_round_first(monkeypatch):
    def peeking(self):
        learner = ExponentialWeights(self.rate, domain=self.domain)
        return sum(
            density.restrict(piece.lo, piece.hi).integral() * piece.value
            for utility in self.utilities
            for density in [learner.observe(utility).density()]
            for piece in utility.pieces
        )

    monkeypatch.setattr(ExponentialWeights, "expected_payoff", peeking)
    assert refuted(theorem1_weights.payoff_within_growth)


T = symbols.T


def wrong_bounds():
    return {
        "no λT/8": (theorem1_regret.regret, guarantee, "REGRET", REGRET.at(T=0)),
        "no A/λ": (theorem1_regret.regret, guarantee, "REGRET", REGRET.at(A=0)),
        "no S": (theorem1_regret.regret, guarantee, "REGRET", REGRET.at(S=0)),
        "no Lε": (theorem1_weights.ball, guarantee, "SLACK", SLACK.at(L=0)),
        "λ²T/10": (
            theorem1_weights.upper,
            theorem1_weights,
            "HOEFFDING",
            HOEFFDING.at(T=T * 4 / 5),
        ),
        "no d": (theorem1_domain.volume, theorem1_domain, "BALL_SHARE", BALL_SHARE.at(d=1)),
        "a third of the excess": (
            theorem1_regret.realised_regret,
            theorem1_regret,
            "REALISED_EXCESS",
            REALISED_EXCESS.expression / 3,
        ),
    }


@pytest.mark.parametrize("fault", wrong_bounds())
def test_a_bound_that_is_too_small(monkeypatch, fault):
    claim, module, name, expression = wrong_bounds()[fault]
    monkeypatch.setattr(module, name, Formula(expression))
    assert refuted(claim)


def test_regret_on_a_thin_domain_outgrows_the_bound():
    outcome = theorem1_domain.any_domain_printed(2, Fraction(0), Fraction(1), 3)
    (regret, bound), (later_regret, later_bound) = outcome.quantities.values()
    assert (regret, later_regret) == (30, 300)
    assert later_regret - later_bound > 10 * (regret - bound) > 0
