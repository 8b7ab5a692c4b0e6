"""The exact layer against the reference, which shares no arithmetic with it.

The reference works at 256 bits or more and is not certified. So rational results must be equal, and
irrational ones must agree to 2^−160, which no rounding in either can explain.
"""

from fractions import Fraction
from random import Random
from typing import Any

from hypothesis import assume
from hypothesis import strategies as st

import theory
from checks import Outcome, all_of, claim, equal, holds
from checks.strategies.knapsack import knapsacks
from checks.strategies.rounds import cascades, crowds, domains, ladders
from checks.strategies.sequences import radii, rates, step_sequences
from theory import reference
from theory.errors import InvalidInput
from theory.families.knapsack.exact import Knapsack, greedy, utility
from theory.families.scores import critical_value
from theory.numbers import Number
from theory.numbers.rounding import between
from theory.piecewise import UNIT_INTERVAL, Piecewise
from theory.piecewise.jumps import Jumps
from theory.reference import Steps, rational
from theory.weights.exponential import ExponentialWeights

PLACE = "The software's own layers"
_AGREEMENT = Fraction(1, 2**160)
_NUDGE = Fraction(1, 2**60)
_BITS = 1024  # items that differ by 2^−100 give crossings that differ by its square or its cube
_LEARNERS: dict[str, st.SearchStrategy[Any]] = {
    "utilities": step_sequences(),
    "rate": rates(),
    "scale": st.integers(1, 3),
}


def _agree(exact: Number | float, second: Fraction, label: str) -> Outcome:
    allowed = _AGREEMENT * max(Fraction(1), abs(second))
    agreed = second - allowed < exact < second + allowed
    return holds(agreed, f"agreement on {label}", exact=exact, reference=second)


def _columns(instance: Any) -> tuple[list[Fraction], list[Fraction], Fraction]:
    return instance.values, instance.sizes, instance.capacity


def _steps(function: Any) -> Steps:
    return Steps(function.edges, function.values)


@claim(
    "differential.critical-value",
    {"pair": knapsacks(min_items=2, max_items=2)},
    cases=(40, 150, 2000),
    place=PLACE,
)
def critical(pair: Any) -> Outcome:
    """The exact layer and the reference agree on whether two items swap order, and where."""
    a, b = pair.items
    found, second = critical_value(a, b), reference.critical_value(a, b, _BITS)
    if found is None or second is None:
        return equal(found, second, "critical value")
    return _agree(found, second, "the critical value")


@claim(
    "differential.utility",
    {"instance": knapsacks(max_items=7), "domain": domains(), "stop": st.booleans()},
    cases=(50, 250, 4000),
    place=PLACE,
)
def pieces(instance: Knapsack, domain: tuple[Fraction, Fraction], stop: bool) -> Outcome:
    """The exact layer and the reference find the same pieces, on any domain, and whether greedy
    skips a misfit or stops there."""
    found = utility(instance, domain, stop=stop)
    second = reference.utility(*_columns(instance), domain, stop=stop, bits=_BITS)
    return all_of(
        equal(list(found.values), second.values, "levels"),
        (_agree(a, b, "an edge") for a, b in zip(found.edges, second.edges, strict=False)),
    )


@claim(
    "differential.utility.crowded",
    {"instance": ladders() | cascades() | crowds(max_items=18).map(lambda rounds: rounds[0])},
    cases=(30, 150, 3000),
    place=PLACE,
)
def crowded(instance: Knapsack) -> Outcome:
    """They also find the same pieces among more items, where one swap changes much of the packing,
    and where many swap at once."""
    try:
        return all_of(pieces(instance, UNIT_INTERVAL, False))
    except InvalidInput as refusal:  # the instance is sound, so the pieces are at fault
        return holds(False, f"the pieces form a function: {refusal}")


@claim(
    "differential.greedy",
    {"instance": knapsacks(max_items=6), "stop": st.booleans()},
    cases=(30, 150, 2000),
    place=PLACE,
)
def at_breakpoints(instance: Knapsack, stop: bool) -> Outcome:
    """At each edge, and within 2^−60 on either side, greedy packs what the reference packs and what
    the pieces say. So a tie goes to the smaller item, and pieces are half-open."""
    found = utility(instance, (-1, 2), stop=stop)
    sides = (between(e + d, e + d + _NUDGE) for e in found.breakpoints for d in (-_NUDGE, 0))
    points = [*(e for e in found.breakpoints if isinstance(e, Fraction)), *map(Fraction, (0, 1))]
    return all_of(
        (equal(greedy(instance, e, stop=stop), found(e), "at an edge") for e in found.breakpoints),
        (
            equal(
                [greedy(instance, rho, stop=stop), found(rho)],
                [reference.greedy(*_columns(instance), rho, stop=stop, bits=_BITS)] * 2,
                "greedy and the pieces",
                rho=rho,
            )
            for rho in (*points, *sides)
        ),
    )


@claim("differential.weights", _LEARNERS, cases=(30, 150, 2000), place=PLACE)
def weights(utilities: list[Piecewise], rate: Fraction, scale: int) -> Outcome:
    """The exact layer and the reference agree on the total utility, the total weight, each round's
    expected payoff, the best piece and the expected regret."""
    learner, past, outcomes = ExponentialWeights(rate, scale), _steps(Piecewise.constant(0)), []
    for t, each in enumerate(utilities):
        payoff = rational(reference.expected_payoff(past, _steps(each), rate / scale)) / scale
        past = reference.add(past, _steps(each))
        weight = rational(sum(reference.weights(past, rate / scale)))
        outcomes += [
            equal(learner.observe(each).total_utility(), Piecewise(*past), "total utility"),
            _agree(learner.total_weight(), weight, "the total weight"),
            _agree(learner.expected_payoff(t), payoff, "the payoff"),
        ]
    lost = rational(reference.expected_regret(list(map(_steps, utilities)), rate / scale))
    best = past.edges[past.values.index(max(past.values))]
    return all_of(
        outcomes,
        equal(learner.total_utility().best().lo, best, "start of the first best piece"),
        _agree(learner.expected_regret(), lost / scale, "the regret"),
    )


@claim(
    "differential.regret",
    {"instances": st.lists(knapsacks(max_items=4), min_size=1, max_size=4), "rate": rates()},
    cases=(15, 60, 1000),
    place=PLACE,
)
def knapsack_regret(instances: list[Knapsack], rate: Fraction) -> Outcome:
    """From instances to the expected regret and the best piece, the exact layer and the reference
    agree. The default scale is the highest utility of any round."""
    outcome = theory.play(list(map(utility, instances)), rate, exact=True)
    second = [reference.utility(*_columns(instance), bits=_BITS) for instance in instances]
    scale, total = max(max(u.values) for u in second) or Fraction(1), reference.add(*second)
    best = total.values.index(max(total.values))
    lost = rational(reference.expected_regret(second, rate / scale))
    return all_of(
        equal(outcome.scale, scale, "scale"),
        equal(outcome.best_total, total.values[best], "best total"),
        (_agree(outcome.best[i], total.edges[best + i], "the best piece") for i in (0, 1)),
        _agree(outcome.expected_regret, lost / scale, "the regret"),
    )


@claim(
    "differential.sampler",
    {**_LEARNERS, "seed": st.integers(0, 2**32)},
    cases=(30, 120, 2000),
    place=PLACE,
)
def sampler(utilities: list[Piecewise], rate: Fraction, scale: int, seed: int) -> Outcome:
    """Given the same random bits, the exact sampler draws the cell that holds the reference's
    draw."""
    learner = ExponentialWeights(rate, scale).observe_all(utilities)
    total, random, outcomes = reference.add(*map(_steps, utilities)), Random(seed), []
    for prefix in (random.getrandbits(100) for _ in range(12)):
        cell = learner.settle(prefix, 100)
        drawn = reference.sample(total, rate / scale, Fraction(2 * prefix + 1, 2**101))
        inside = cell is not None and cell[0] <= drawn < cell[1]
        outcomes.append(holds(inside, "the cell holds the draw", cell=cell, reference=drawn))
    return all_of(outcomes)


@claim(
    "differential.count",
    {"utilities": step_sequences(), "radius": radii(), "span": st.integers(1, 4)},
    cases=(30, 150, 2000),
    place=PLACE,
)
def counts(utilities: list[Piecewise], radius: Fraction, span: int) -> Outcome:
    """The exact layer and the reference find the same count(ε) and k, also where a ball just
    reaches from one jump to another, or just fails to."""
    assume(any(each.breakpoints for each in utilities))
    jumps, second = Jumps.of(utilities), list(map(_steps, utilities))
    edges = sorted({edge for each in second for edge in each.edges})
    balls = list(zip(edges, edges[span:], strict=False))
    critical = [(hi - lo) / 2 for lo, hi in balls]
    tried = [radius, *critical, *(r * (1 + _AGREEMENT) for r in critical)]
    jumping = [sum(any(lo < e <= hi for e in u.edges[1:-1]) for u in second) for lo, hi in balls]
    return all_of(
        (equal(jumps.count(r), reference.count(second, r), "count", ε=r) for r in tried),
        equal([jumps.count_at((lo + hi) / 2, (hi - lo) / 2) for lo, hi in balls], jumping, "k"),
    )
