"""Critical values: where two items swap order, and what they say of the utility's breakpoints."""

from checks import Outcome, all_of, at_most, claim, equal
from checks.strategies.knapsack import knapsacks
from theory.bounds.theorem2 import PAIRS
from theory.families.knapsack.exact import Knapsack, critical_values, greedy, utility
from theory.piecewise import Piecewise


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
