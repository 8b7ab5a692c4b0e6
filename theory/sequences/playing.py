"""`play`: exponential weights on any sequence, by whichever layer answers sooner."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from theory.errors import Undecided
from theory.families.family import Family
from theory.numbers import Scalar
from theory.piecewise import Utility
from theory.piecewise.domain import as_point
from theory.piecewise.table import Mapped
from theory.progress import Progress, unreported
from theory.sequences.hindsight import Hindsight, in_balls
from theory.sequences.rounds import Rounds
from theory.sequences.sloped import by_quadrature, is_short


def play(
    instances: Sequence[Any],
    rate: Scalar | None = None,
    scale: Scalar | None = None,
    domain: Sequence[Any] | None = None,
    *,
    family: Family[Any] | None = None,
    minimise: bool = False,
    exact: bool = False,
    compiled: bool = False,
    progress: Progress = unreported,
) -> Hindsight:
    """Plays exponential weights on a sequence, and compares it with the best parameter.

    Args:
        instances: The rounds, as instances of one family or as utility functions.
        rate: λ. The default is scale · √(8 ln T / V), where V sums the squared range of each
            round's utility, and T counts the rounds that are not flat.
        scale: Utilities are divided by it. The default spans zero and every utility.
        domain: The default is the family's: [0, 1], or for reserves from 0 to the highest bid.
        family: Needed only if the instances are not of a known one.
        minimise: The rounds give costs, and so do the totals of the result.
        exact: Floats take no part, so the regret is exact too.
        compiled: The family's kernel is used even if the sequence is short.
        progress: Is told of the rounds whose utilities have been found.
    """
    options: dict[str, Any] = {"exact": exact, "compiled": compiled, "progress": progress}
    rounds = Rounds(instances, domain, family=family, minimise=minimise, **options)
    found = hindsight_of(rounds, rate, scale)
    return found.as_costs() if minimise else found


def hindsight_of(
    rounds: Rounds, rate: Scalar | None, scale: Scalar | None, progress: Progress = unreported
) -> Hindsight:
    """`play`, on rounds that may be played again. `progress` is told of those that are learned."""
    if rounds.table:
        from theory.sequences.compiled import by_halving

        with suppress(OverflowError):
            return by_halving(rounds.table, rate, scale)
    family = rounds.family
    pieces = None if rounds.exact else family.table(rounds.instances, rounds.domain)
    lazily = Mapped(lambda instance: family.utility(instance, rounds.domain), rounds.instances)
    utilities: Sequence[Utility] = lazily if pieces else rounds.utilities
    if not (rounds.exact or rounds.kernel or is_short(utilities)):
        with suppress(OverflowError, Undecided):
            return _with_true_ends(by_quadrature(utilities, rate, scale, progress, pieces), rounds)
    return _with_true_ends(in_balls(list(utilities), rate, scale, progress), rounds)


def _with_true_ends(found: Hindsight, rounds: Rounds) -> Hindsight:
    """A tie at an end of the domain has no piece of its own, so it takes plain runs."""
    totals, failed = list(found.end_totals), []
    for end in rounds.family.tied_ends(rounds.domain):
        if (earned := rounds.total_at(as_point([side[end] for side in found.jumps.box]))) is None:
            failed.append(end)
        else:
            totals[end] = earned
    return replace(found, end_totals=(totals[0], totals[1]), failed_ends=tuple(failed))
