"""Critical values: where two items swap order, and what they say of the utility's breakpoints."""

from fractions import Fraction

import sympy

from checks import Outcome, all_of, at_most, claim, equal, rationals
from checks.language.proofs import prove_equal, prove_less, proved_by
from checks.strategies.knapsack import knapsacks
from theory.bounds.theorem2 import CRITICAL_VALUE, PAIRS, s_i, s_j, v_i, v_j
from theory.families.knapsack.exact import Knapsack, critical_values, greedy, utility
from theory.families.scores import critical_value
from theory.numbers import compare, power
from theory.piecewise import Piecewise


def _prove_formula() -> bool:
    rho, excess = sympy.Symbol("rho", real=True), sympy.Symbol("excess", positive=True)
    lead = sympy.expand_log(sympy.log(v_i / s_i**rho) - sympy.log(v_j / s_j**rho))
    # Item i's lead in log score is linear in ρ, is zero at the critical value, and falls if item i
    # is the larger. Between equal sizes it does not depend on ρ.
    slope = -sympy.log(s_i / s_j)
    prove_equal(lead, slope * (rho - CRITICAL_VALUE.expression))
    prove_less(slope.subs(s_i, s_j * (1 + excess)), 0)
    prove_equal(lead.subs(s_i, s_j), sympy.log(v_i / v_j))
    return True


@proved_by(_prove_formula)
@claim(
    "critical.formula",
    given={"pair": knapsacks(min_items=2, max_items=2, zeros=False), "rho": rationals(-1, 2)},
    latex=rf"c_{{ij}} = {CRITICAL_VALUE.latex}",
    place="Theorem 2, proof",
)
def formula(pair: Knapsack, rho: Fraction) -> Outcome:
    """Two items of different sizes swap order at ρ = ln(vᵢ/vⱼ) / ln(sᵢ/sⱼ), and nowhere else.

    The larger leads below that point. Items of one size keep their order for every ρ.
    """
    small, large = sorted(pair.items, key=lambda item: item.size)
    swap = critical_value(*pair.items)
    lead = compare(*(value / power(size, rho) for value, size in (large, small)))
    if small.size == large.size or swap is None:
        return all_of(
            equal(swap, None, "critical value of equal sizes"),
            equal(small.size, large.size, "sizes without a critical value"),
            equal(lead, compare(large.value, small.value), "order of the scores"),
        )
    room_for_one = Knapsack(pair.values, pair.sizes, large.size)
    points = [rho, swap] if isinstance(swap, Fraction) else [rho]
    stated = CRITICAL_VALUE(v_i=large.value, v_j=small.value, s_i=large.size, s_j=small.size)
    return all_of(
        equal(swap, stated, "critical value"),
        equal(lead, compare(swap, rho), "order of the scores"),
        (
            equal(greedy(room_for_one, at), (large if at < swap else small).value, "item packed")
            for at in points
        ),
    )


@claim(
    "critical.breakpoints",
    given={"instance": knapsacks(max_items=8)},
    latex=rf"\text{{breakpoints}} \subseteq \{{c_{{ij}}\}}, \quad K \le {PAIRS.latex}",
    place="Theorem 2, proof",
    degenerate=lambda instance: len(instance) < 3,
)
def breakpoints(instance: Knapsack) -> Outcome:
    """Greedy's utility changes only at critical values, so it jumps at most n(n−1)/2 times."""
    found, critical = utility(instance), critical_values(instance)
    cell_by_cell = Piecewise.from_candidates(lambda rho: greedy(instance, rho), critical)
    return all_of(
        equal([b for b in found.breakpoints if b not in critical], [], "other breakpoints"),
        equal(found, cell_by_cell, "utility against greedy between the critical values"),
        at_most(len(found.breakpoints), PAIRS(n=len(instance)), "breakpoints"),
    )
