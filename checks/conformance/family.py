"""The standard claims on a user's own family of algorithms, which is traced for them."""

import math
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from checks.conformance.declaring import declarer
from checks.language.counts import concentrated_at_most
from checks.language.declaration import Claim
from checks.language.outcomes import Outcome, all_of, at_least, at_most, equal, holds
from checks.language.statistics import Trial
from theory.errors import InvalidInput
from theory.numbers import Scalar, exact
from theory.numbers.rounding import generic_between
from theory.piecewise import UNIT_INTERVAL, Utility
from theory.piecewise.domain import Sides, as_point
from theory.piecewise.polyhedral import Polyhedral
from theory.piecewise.polytopes import Halfspace
from theory.sequences.dispersion import count
from theory.tracing import evaluate, run_at, trace
from theory.tracing.tracer import Algorithm, sides_given
from theory.weights.exponential import ExponentialWeights

Generator: TypeAlias = Callable[[np.random.Generator, int], Any]
Bound: TypeAlias = Callable[[int, float, int], Any]
BySize: TypeAlias = Scalar | Callable[[int], Scalar]

_SEEDS = st.integers(0, 2**32 - 1)
_SHARES = st.integers(0, 255).map(lambda n: Fraction(n, 256))
# How much of the best piece the ball spans. The bound is tightest if it stops just short of a jump.
_REACHES = st.sampled_from([*[Fraction(1023, 1024)] * 6, Fraction(1, 2), Fraction(4)])
_RATES = st.integers(-4, 2).map(lambda k: Fraction(2) ** k)
_RADII = [Fraction(1, n) for n in (10, 4, 30, 100, 1000, 10**5)]  # as shares of the domain
_HORIZONS = (1, 3, 10, 30, 100, 300, 1000, 3000, 10_000)
_SAMPLED_ROUNDS = 30  # a short horizon is repeated until it has this many


class RepeatedInstances(NamedTuple):
    """A few instances of one size, and how many rounds in a row each is played."""

    n: int
    instances: list[Any]
    repeats: list[int]


def family_claims(
    id: str,
    algorithm: Algorithm,
    generator: Generator,
    *,
    scale: BySize,
    breakpoints: Callable[[Any], Iterable[Any]] | None = None,
    dispersion: Bound | None = None,
    lipschitz: BySize | None = None,
    instances: st.SearchStrategy[Any] | None = None,
    items: Sequence[int] = range(2, 7),
    domain: Sequence[Any] = UNIT_INTERVAL,
) -> list[Claim]:
    """The claims `ID.breakpoints`, `ID.dispersion` and `ID.theorem1`, for a top-level name.

    Args:
        id: What the ids start with.
        algorithm: `(instance, rho) -> utility`, in plain Python.
        generator: `(rng, n) -> instance` of size n, drawn from a NumPy generator alone. An instance
            is data: a dict, a dataclass, a `Knapsack`.
        scale: H, a number or a function of n. Utilities are claimed to lie in [0, H].
        breakpoints: `instance -> numbers`, claimed to include every breakpoint. It runs without
            rounding, like the algorithm. With two parameters it lists lines c₀ + c₁ρ₁ + c₂ρ₂ = 0,
            as (c₀, c₁, c₂). Left out, there is no such claim.
        dispersion: `(T, eps, n) -> number`, claimed to bound the expected largest number of rounds
            that jump in one ball of radius eps. Left out, there is no such claim.
        lipschitz: L, a number or a function of n, claimed to bound every slope. By default it is
            the steepest slope of each sequence.
        instances: A Hypothesis strategy for more cases of the breakpoint claim, such as ties.
        items: The sizes n to try.
        domain: The ends of the range of ρ, or a pair of ends for each of two parameters.
    """
    if not callable(algorithm) or not callable(generator):
        raise InvalidInput("family_claims takes an id, an algorithm and a generator, in this order")
    if not items:
        raise InvalidInput("items must list at least one size")
    family = _Family(algorithm, generator, sides_given(domain))
    if len(family.sides) > 2:
        raise InvalidInput("family_claims takes one or two parameters")
    declare, sizes = declarer(id, sys._getframe(1).f_globals), st.sampled_from(list(items))
    generators = st.just(generator)  # so that an edit of it sets old witnesses aside
    claims = []

    if breakpoints:
        drawn = st.builds(_instance, generators, _SEEDS, sizes)
        given = {"instance": drawn if instances is None else instances | drawn, "share": _SHARES}

        @declare("breakpoints", given, cases=(60, 200, 4000))
        def has_breakpoints(instance: Any, share: Fraction) -> Outcome:
            """The formula gives every breakpoint of the traced utility, and plain runs agree with
            that utility. Only instances with a breakpoint count."""
            return family.breakpoints(breakpoints, instance, share)

        claims.append(has_breakpoints)

    if dispersion:
        length = min(hi - lo for lo, hi in family.sides)

        @declare(
            "dispersion",
            lambda profile: {
                "T": st.sampled_from(_HORIZONS[: profile.pick(5, 6, 9)]),
                "eps": st.sampled_from([length * share for share in _RADII]),
                "n": sizes,
            },
            statistical=True,
            cases=(20, 30, 200),
        )
        def is_dispersed(T: int, eps: Fraction, n: int, trial: Trial) -> Outcome:
            """On independent instances, E count(ε) is at most the given bound."""
            runs = range(trial.size(math.ceil(_SAMPLED_ROUNDS / T)))
            counts = [count(family.utilities(trial.rng, T, n), eps) for _ in runs]
            bound = exact(max(dispersion(T, float(eps), n), 0))
            return concentrated_at_most(counts, bound, "mean of count(ε)")

        claims.append(is_dispersed)

    rounds = st.lists(st.tuples(_SEEDS, st.sampled_from([1, 10, 30, 60])), min_size=1, max_size=4)
    pools = st.builds(_pool, generators, sizes, rounds)

    @declare("theorem1", {"pool": pools, "rate": _RATES, "reach": _REACHES}, cases=(30, 100, 2000))
    def meets_theorem1(pool: RepeatedInstances, rate: Fraction, reach: Fraction) -> Outcome:
        """Utilities lie in [0, H] and have slopes of at most L, and exponential weights on them,
        divided by H, has an expected regret of at most λT/8 + A/λ + S."""
        limits = (each(pool.n) if callable(each) else each for each in (scale, lipschitz))
        return family.theorem1(pool, rate, reach, *limits)

    return [*claims, meets_theorem1]


@dataclass(frozen=True)
class _Family:
    algorithm: Algorithm
    generator: Generator
    sides: Sides

    def utility(self, instance: Any) -> Utility:
        return trace(self.algorithm, instance, self.sides)

    def utilities(self, rng: np.random.Generator, rounds: int, n: int) -> list[Utility]:
        return [self.utility(self.generator(rng, n)) for _ in range(rounds)]

    def breakpoints(self, formula: Callable[[Any], Any], instance: Any, share: Fraction) -> Outcome:
        utility: Any = self.utility(instance)
        if isinstance(utility, Polyhedral):
            return self._boundaries(formula, instance, utility)
        ((lo, hi),) = self.sides
        assume(utility.breakpoints)
        listed = sorted(x for x in evaluate(formula, instance) if lo < x < hi)
        points = [generic_between(piece.lo, piece.hi) for piece in utility.pieces]
        points.append(generic_between(lo + (hi - lo) * share, hi))
        runs = self._agrees(instance, utility, points)
        found = (
            holds(edge in listed, "the formula has this breakpoint", breakpoint=float(edge))
            for edge in utility.breakpoints
        )
        return all_of(runs, found, formula=list(map(float, listed)), utility=utility)

    def _boundaries(self, formula: Any, instance: Any, utility: Polyhedral) -> Outcome:
        assume(utility.discontinuities)
        rows = evaluate(formula, instance)
        if not all(isinstance(row, list) and len(row) == 3 for row in rows):
            raise InvalidInput("with two parameters, `breakpoints` lists lines as (c0, c1, c2)")
        lines = [Halfspace(row) for row in rows if any(row[1:])]
        found = (
            holds(
                any(not (u.side(h) or v.side(h)) for h in lines),
                "the formula has this boundary",
                boundary=list(map(float, own.coefficients)),
            )
            for u, v, own in utility.discontinuities
        )
        points = [tuple(generic_between(*side) for side in cell.sides) for cell in utility.cells]
        return all_of(self._agrees(instance, utility, points), found)

    def _agrees(self, instance: Any, utility: Utility, points: Sequence[Any]) -> Outcome:
        return all_of(
            equal(run_at(self.algorithm, instance, x), utility(x), "plain and traced run", rho=x)
            for x in points
        )

    def theorem1(
        self, pool: RepeatedInstances, rate: Fraction, reach: Fraction, H: Any, L: Any = None
    ) -> Outcome:
        from theory.sequences.guarantee import Guarantee

        utilities = list(map(self.utility, pool.instances))
        steepest = max(each.lipschitz for each in utilities)
        premises = all_of(
            at_least(min(each.minimum() for each in utilities), 0, "least utility"),
            at_most(max(each.maximum() for each in utilities), exact(H), "largest utility"),
            at_most(steepest, steepest if L is None else exact(L), "steepest slope"),
        )
        if not premises.holds:
            return premises
        scaled = zip((each / (H or 1) for each in utilities), pool.repeats, strict=True)
        sequence = [utility for utility, repeats in scaled for _ in range(repeats)]
        learner: Any = ExponentialWeights(rate, domain=self.sides)
        learner.observe_all(sequence)
        best = learner.total_utility().best_cell()
        comparator = as_point([(lo + hi) / 2 for lo, hi in best.sides])
        radius = min(hi - lo for lo, hi in best.sides) / 2 * reach
        guarantee = Guarantee.around(sequence, comparator, radius)
        lost = learner.total_utility()(comparator) - learner.expected_payoff()
        bound, slack = guarantee.bound_at(rate), guarantee.slack
        return at_most(lost - slack, bound - slack, "regret − S", regret=lost, bound=bound)


def _instance(generator: Generator, seed: int, n: int) -> Any:
    return generator(np.random.default_rng(seed), n)


def _pool(generator: Generator, n: int, rounds: list[tuple[int, int]]) -> RepeatedInstances:
    return RepeatedInstances(
        n, [_instance(generator, seed, n) for seed, _ in rounds], [k for _, k in rounds]
    )
