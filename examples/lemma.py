"""A lemma that is false, and its repair.

dispersion verify --claims examples/lemma.py
"""

from checks import at_least, claim, knapsacks, rationals
from theory import greedy, utility

GIVEN = {"instance": knapsacks(max_items=5), "rho": rationals(0, 1)}


@claim("half.alone", GIVEN, expect="refuted")
def alone(instance, rho):
    """Greedy by density (ρ = 1) earns at least half of what any other ρ earns."""
    return at_least(2 * greedy(instance, 1), utility(instance)(rho))


@claim("half.better-end", GIVEN, cases=200)
def better_end(instance, rho):
    """The better of ρ = 0 and ρ = 1 earns at least half of what any other ρ earns."""
    return at_least(2 * max(greedy(instance, 0), greedy(instance, 1)), utility(instance)(rho))
