"""A comparator that shifts: fixed share follows it, and plain exponential weights do not."""

from fractions import Fraction
from itertools import pairwise
from typing import Any

from hypothesis import strategies as st

from checks import Outcome, all_of, at_most, claim, equal, holds, rationals
from checks.claims.differential.exact import PLACE
from checks.strategies.drift import Stretch, drifts, on_half, paying_half
from checks.strategies.sequences import rates, step_sequences
from theory import reference
from theory.bounds.shifting import BEST_SHARE, PATH_COST, SHIFTING_RATE, TUNED_SHIFTING_REGRET
from theory.numbers import Number, total
from theory.piecewise import Piecewise
from theory.reference.shifting import best_total, fixed_share_payoff
from theory.segments import best_segments
from theory.weights.exponential import ExponentialWeights
from theory.weights.lazy import ExactFixedShare

_PLACE = "A shifting comparator"
_BOUND = (
    rf"\sum_i U_i(\rho_i^*) - \sum_t P_t \le {TUNED_SHIFTING_REGRET.latex}, "
    rf"\quad B = {PATH_COST.latex}"
)
_AGREEMENT = Fraction(1, 2**160)


class _Tuning:
    """The share and the rate that the bound prescribes for a comparator, and that bound."""

    def __init__(self, drift: list[Stretch]) -> None:
        self.utilities = [utility for stretch in drift for utility in stretch.utilities]
        self._best = total(*(u(each.comparator) for each in drift for u in each.utilities))
        balls, sizes = [each.guarantee() for each in drift], {"T": len(self.utilities)}
        self.share = BEST_SHARE(s=len(drift), **sizes)
        mean = total(*(ball.log_ratio for ball in balls)) / len(drift)
        self._terms = {"B": PATH_COST(s=len(drift), alpha=self.share, A=mean, **sizes), **sizes}
        self.rate, self._slack = SHIFTING_RATE(**self._terms), total(*(b.slack for b in balls))

    def verdict(self, payoff: Number) -> Outcome:
        regret, bound = self._best - payoff, TUNED_SHIFTING_REGRET(S=0, **self._terms)
        shown = {"rate": self.rate, "share": self.share, "S": self._slack, **self._terms}
        return at_most(regret - self._slack, bound, "regret − S", **shown)


@claim(
    "shifting.regret",
    given=lambda profile: {"drift": drifts(max_rounds=profile.pick(100, 200, 1000))},
    cases=(24, 150, 1500),
    latex=_BOUND,
    place=_PLACE,
    finding="extension",
)
def regret(drift: list[Stretch]) -> Outcome:
    """Fixed share's expected regret against s segments is at most √(TB/2) + S.

    The share is α = (s − 1)/(T − 1) and the rate √(8B/T). Each segment has a ball of its own: A
    is their mean, and S sums their k. Nothing is sampled. S is taken off both sides.
    """
    tuning, learner = _Tuning(drift), ExactFixedShare()
    payoffs = [learner.observe(u, tuning.rate, tuning.share) for u in tuning.utilities]
    return tuning.verdict(total(*payoffs, -_AGREEMENT))  # no enclosure could settle a zero


def _recheck_no_share(first: int, second: int) -> bool:
    mp, rounds, half = reference.context(), first + second, Fraction(1, 2)
    left, right = (
        reference.Steps([Fraction(0), half, Fraction(1)], [Fraction(1 - i), Fraction(i)])
        for i in range(2)
    )
    share, ball = reference.real(Fraction(1, rounds - 1)), reference.real(half * 1023 / 1024)
    cost = -2 * mp.log(ball) - mp.log(share) - (rounds - 2) * mp.log(1 - share)
    rate = mp.sqrt(8 * cost / rounds)
    payoff = fixed_share_payoff([left] * first + [right] * second, rate, Fraction(0))
    return bool(rounds - payoff <= mp.sqrt(rounds * cost / 2))


@claim(
    "shifting.no-share",
    given={"first": st.integers(2, 40), "second": st.integers(1, 40)},
    expect="refuted",
    cases=40,
    recheck=_recheck_no_share,
    latex=_BOUND + r" \quad \text{without the share}",
    place=_PLACE,
    finding="limit",
    repair="shifting.regret",
)
def no_share(first: int, second: int) -> Outcome:
    """Plain exponential weights meet the bound of fixed share too.

    The left half pays for `first` rounds, and then the right half for `second`. The weights need as
    long to leave the left half as they had to settle there, so regret grows in proportion to T.
    """
    halves = enumerate((first, second))
    tuning = _Tuning([on_half([paying_half(half)] * rounds, half) for half, rounds in halves])
    learner = ExponentialWeights(tuning.rate).observe_all(tuning.utilities)
    return tuning.verdict(learner.expected_payoff())


def _steps(utilities: list[Any]) -> list[reference.Steps]:
    return [reference.Steps(u.edges, u.values) for u in utilities]


@claim(
    "shifting.comparator",
    given={"utilities": step_sequences(), "segments": st.integers(1, 4)},
    cases=(30, 150, 3000),
    latex=r"V_k(t, \rho) = \max\big(V_k(t - 1, \rho), \max_{\rho'} V_{k-1}(t - 1, \rho')\big)"
    r" + u_t(\rho)",
    place=PLACE,
)
def comparator(utilities: list[Piecewise], segments: int) -> Outcome:
    """The comparator of at most s segments is the best of all ways to cut the rounds.

    Its segments cover the rounds, and earn its total anywhere in their intervals.
    """
    best, found = best_segments(utilities, segments)
    parts = [Piecewise.sum(utilities[a:b]).restrict(lo, hi) for a, b, lo, hi in found]
    ends = [0, *(segment.stop for segment in found[:-1]), len(utilities)]
    return all_of(
        equal(best, best_total(_steps(utilities), segments), "the best total"),
        equal(total(*(part.minimum() for part in parts)), best, "what the segments earn"),
        equal([segment[:2] for segment in found], list(pairwise(ends)), "their rounds"),
        holds(len(found) <= segments, "there are few enough"),
    )


@claim(
    "shifting.weights",
    given={
        "utilities": step_sequences(max_rounds=12),
        "rate": rates(),
        "share": rationals(0, 1, exclude_max=True),
    },
    cases=(20, 120, 3000),
    latex=r"p_{t+1} = (1 - \alpha) \frac{p_t e^{\lambda u_t}}{\int p_t e^{\lambda u_t}}"
    r" + \frac{\alpha}{\mathrm{Vol}(P)}",
    place=PLACE,
)
def weights(utilities: list[Piecewise], rate: Fraction, share: Fraction) -> Outcome:
    """The tree of lazy affine maps earns what fixed share earns cell by cell, to 2^−160."""
    learner = ExactFixedShare()
    found = total(*(learner.observe(utility, rate, share) for utility in utilities))
    second = reference.rational(fixed_share_payoff(_steps(utilities), reference.real(rate), share))
    agreed = second - _AGREEMENT < found < second + _AGREEMENT
    return holds(agreed, "agreement on the expected payoff", reference=second)
