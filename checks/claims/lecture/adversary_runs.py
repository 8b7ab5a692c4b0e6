"""Whole runs of the adversary: as printed, against real players, and where they cluster."""

from collections.abc import Sequence
from fractions import Fraction

from hypothesis import strategies as st

from checks import Outcome, all_of, at_least, at_most, claim, equal, less_than, rationals
from checks.claims.differential.exact import PLACE
from checks.strategies.adversary import coins, gaps, players, short_gaps
from theory import reference
from theory.families.knapsack.exact import greedy, utility
from theory.lecture import adversary
from theory.lecture.players import AdversaryRuns, Player, Scripted
from theory.lecture.thresholds import step_at
from theory.numbers import total
from theory.piecewise import Piecewise
from theory.piecewise.jumps import Jumps
from theory.reference import adversary as adversary_reference

_PACKED_ROUNDS = 6
_WINNER = r"0 < \rho^*_t < 1, \quad \exists \rho\ \forall t\colon u_t(\rho) = \max u_t"


def _winners(coins: Sequence[bool], thresholds: Sequence[Fraction]) -> tuple[Fraction, Fraction]:
    """The ends of [lo, hi), where every round pays its higher utility. It may be empty."""
    rounds = list(zip(coins, thresholds, strict=True))
    return (
        max((threshold for coin, threshold in rounds if coin), default=Fraction(0)),
        min((threshold for coin, threshold in rounds if not coin), default=Fraction(1)),
    )


def _has_a_winner(coins: Sequence[bool], thresholds: Sequence[Fraction]) -> Outcome:
    return all_of(
        less_than(0, min(thresholds), "least threshold"),
        less_than(max(thresholds), 1, "greatest threshold"),
        less_than(*_winners(coins, thresholds), "ends of the interval that wins every round"),
        thresholds=thresholds,
    )


def _recheck_step(coins: list[bool]) -> bool:
    """If some ρ wins every round, then 0 or a threshold does."""
    thresholds = adversary_reference.printed_thresholds(coins)
    won = (coins == [rho >= each for each in thresholds] for rho in (Fraction(0), *thresholds))
    return all(0 < each < 1 for each in thresholds) and any(won)


@claim(
    "adversary.step.printed",
    {"coins": st.lists(st.booleans(), min_size=1, max_size=12)},
    expect="refuted",
    recheck=_recheck_step,
    latex=r"\rho^*_{t+1} = \rho^*_t \pm 2^{-t} \Rightarrow " + _WINNER,
    place="The adversary, its step",
    finding="erratum",
    repair="adversary.step",
)
def printed_step(coins: list[bool]) -> Outcome:
    """From 1/2, then 1/4 or 3/4, the step 2^−t keeps every threshold inside (0, 1), and some ρ
    wins every round.

    A false coin presents x and moves the threshold down. A true one presents x′ and moves it up.
    """
    return _has_a_winner(coins, adversary.thresholds(coins, printed=True))


@claim(
    "differential.adversary.step",
    {"coins": coins(1000), "gap": gaps()},
    cases=120,
    latex=r"\rho^*_{t+1} = \rho^*_t \pm 2^{-(t+1)} \Rightarrow " + _WINNER,
    place=PLACE,
)
def step(coins: list[bool], gap: Fraction) -> Outcome:
    """The step 2^−(t+1) keeps every threshold inside (0, 1), and an interval of length 2^−T wins
    every round.

    Runs have up to 1,000 rounds. Lemma 1 says which side of a threshold wins, and greedy itself
    confirms it on the last six rounds, whose thresholds lie nearest.
    """
    thresholds = adversary.thresholds(coins)
    if not (winner := _has_a_winner(coins, thresholds)):
        return winner  # Lemma 1 has no instance for a threshold outside (0, 1)
    lo, hi = _winners(coins, thresholds)
    last = list(zip(coins, thresholds, strict=True))[-_PACKED_ROUNDS:]
    instances = [adversary.instance(*round, gap) for round in last]
    return all_of(
        winner,
        equal(hi - lo, Fraction(1, 2 ** len(coins)), "length of the winning interval"),
        (equal(greedy(x, (lo + hi) / 2), utility(x).maximum(), "its utility") for x in instances),
    )


def _pathwise_by_reference(gap: Fraction, rounds: list[tuple[bool, Fraction]]) -> bool:
    utilities = adversary_reference.utilities([coin for coin, _ in rounds], gap)
    earned = sum(u(play) for u, (_, play) in zip(utilities, rounds, strict=True))
    return max(reference.add(*utilities).values) - earned >= len(rounds) * gap / 2


@claim(
    "adversary.regret.pathwise",
    {
        "gap": short_gaps(),
        "rounds": st.lists(st.tuples(st.booleans(), rationals(0, 1)), min_size=1, max_size=8),
    },
    expect="refuted",
    recheck=_pathwise_by_reference,
    latex=r"\max_\rho \sum_t u_t(\rho) - \sum_t u_t(\rho_t) \ge T\Delta/2",
    place="The adversary, its regret",
    finding="limit",
    repair="adversary.regret",
)
def pathwise_regret(gap: Fraction, rounds: list[tuple[bool, Fraction]]) -> Outcome:
    """The regret is at least TΔ/2 on every run. A round is a coin and the learner's play.

    The lecture's wording allows this reading, but a learner can guess the coins by luck.
    """
    utilities = list(map(utility, adversary.instances([coin for coin, _ in rounds], gap)))
    earned = total(*(u(play) for u, (_, play) in zip(utilities, rounds, strict=True)))
    regret = Piecewise.sum(utilities).maximum() - earned
    return at_least(regret, len(rounds) * gap / 2, "regret", utilities=utilities)


@claim(
    "differential.adversary.regret",
    lambda profile: {
        "rounds": st.integers(1, profile.pick(4, 6, 7)),
        "gap": short_gaps(),
        "player": players(),
    },
    cases=(40, 100, 600),
    latex=r"2^{-T} \sum_{\mathrm{coins}} \mathrm{regret} \ge T\Delta/2",
    place=PLACE,
)
def regret(rounds: int, gap: Fraction, player: Player) -> Outcome:
    """Averaged over all 2^T sequences of coins, every player's regret is at least TΔ/2. Always
    playing 1 attains that.

    The players are exponential weights, follow-the-leader, playing the threshold, and scripts
    that give a play for each history.
    """
    game, bound = AdversaryRuns(rounds, gap), rounds * gap / 2
    return all_of(
        at_least(game.expected_regret(player), bound, "expected regret"),
        equal(game.expected_regret(Scripted((Fraction(1),))), bound, "that of always playing 1"),
    )


@claim(
    "adversary.clusters",
    {"coins": coins(1000), "skipped": st.integers(0, 999)},
    cases=100,
    latex=r"T - j + 1 \le \mathrm{count}(2^{-j}) \le T - j + 2",
    place="The adversary, its thresholds",
    degenerate=lambda coins, **_: len(coins) < 3,
)
def clusters(coins: list[bool], skipped: int) -> Outcome:
    """The ball of radius 2^−j around the j-th threshold holds at least T − j + 1 thresholds, and
    no ball of that radius holds more than T − j + 2.

    So a ball of radius T^−β holds all but about β log₂ T of them, and no β > 0 fits.
    """
    thresholds, j = adversary.thresholds(coins), skipped % len(coins) + 1
    jumps, radius = Jumps.of(list(map(step_at, thresholds))), Fraction(1, 2**j)
    around, most = jumps.count_at(thresholds[j - 1], radius), jumps.count(radius)
    return all_of(
        at_least(around, len(coins) - j + 1, "thresholds around the j-th"),
        at_least(most, around, "count"),
        at_most(most, len(coins) - j + 2, "count"),
        j=j,
    )
