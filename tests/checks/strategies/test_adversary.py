"""The strategies for Lemma 1 and the adversary reach the cases that they promise."""

from fractions import Fraction

import pytest
from hypothesis import Phase, find, given, settings

from checks.strategies.adversary import coins, gaps, players, short_thresholds, thresholds
from theory.lecture.players import AtThreshold, ExponentialPlayer, FollowTheLeader, Scripted

TINY = Fraction(1, 2**1000)
REACHED = {
    "a threshold of 2^-1000": (thresholds(), lambda x: x == TINY),
    "a threshold next to 1": (thresholds(), lambda x: x == 1 - TINY),
    "a long threshold": (thresholds(), lambda x: 0.1 < x < 0.9 and x.denominator > 2**990),
    "a threshold past float64": (short_thresholds(), lambda x: x <= Fraction(1, 54)),
    "a gap lost beside 1": (gaps(), lambda gap: 1 + float(gap) == 1),
    "a gap that swamps 1": (gaps(), lambda gap: 1 + float(gap) == float(gap)),
    "1,000 mixed coins": (coins(1000), lambda run: len(run) == 1000 and 400 < sum(run) < 600),
    "a long constant run": (coins(1000), lambda run: len(run) > 100 and len(set(run)) == 1),
    "exponential weights": (players(), lambda p: isinstance(p, ExponentialPlayer) and p.rate > 0),
    "follow-the-leader": (players(), lambda p: p == FollowTheLeader()),
    "playing the threshold": (players(), lambda p: p == AtThreshold()),
    "a script that adapts": (players(), lambda p: isinstance(p, Scripted) and len({*p.plays}) > 2),
}


@pytest.mark.parametrize(("strategy", "wanted"), REACHED.values(), ids=REACHED)
def test_reaches(strategy, wanted):
    within_a_default_run = settings(max_examples=240, phases=[Phase.generate])
    assert wanted(find(strategy, wanted, settings=within_a_default_run))


@given(thresholds(), gaps(), coins(1000))
def test_every_value_meets_the_hypotheses(threshold, gap, run):
    assert 0 < threshold < 1
    assert gap > 0
    assert 1 <= len(run) <= 1000
