"""The standard claims on your own family: greedy knapsack by value − ρ · size.

dispersion verify --claims examples/family.py
dispersion sweep examples/family.py:greedy examples/family.py:instance --rounds 10 100
"""

import math
from itertools import combinations

from checks import family_claims


def greedy(instance, rho):
    items = zip(instance.values, instance.sizes, strict=True)
    room, worth = instance.capacity, 0
    for value, size in sorted(items, key=lambda item: item[0] - rho * item[1], reverse=True):
        if size <= room:
            room -= size
            worth += value
    return worth


def instance(rng, n):
    """Values are uniform in [0, 1), and sizes in [1, 2)."""
    values, sizes = rng.random(n), 1 + rng.random(n)
    return {"values": values.tolist(), "sizes": sizes.tolist(), "capacity": 1 + n / 2}


def breakpoints(instance):
    """Two items swap where their scores meet."""
    items = zip(instance.values, instance.sizes, strict=True)
    return [(v - w) / (s - t) for (v, s), (w, t) in combinations(items, 2) if s != t]


def bound(T, eps, n):
    """A swap has a density of at most 1, and a ball lies in one of ⌈1/ε⌉ intervals of width 3ε."""
    mean, log_intervals = 3 * eps * T * math.comb(n, 2), math.log(math.ceil(1 / eps))
    return mean + math.sqrt(2 * mean * log_intervals) + log_intervals / 3


CLAIMS = family_claims(
    "penalised", greedy, instance, scale=lambda n: n, breakpoints=breakpoints, dispersion=bound
)
