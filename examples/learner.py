"""Your own exponential weights, tested as a black box. The second class has a fault.

dispersion verify --learner examples/learner.py:Weights
dispersion verify --learner examples/learner.py:Clipped
"""

import math
import random
from bisect import bisect_right
from itertools import pairwise


class Weights:
    def __init__(self, rate, seed):
        self.rate, self.random = rate, random.Random(seed)
        self.edges, self.totals = [0.0, 1.0], [0.0]

    def observe(self, edges, values):
        cuts = sorted({*self.edges, *edges})
        self.totals = [
            self.totals[bisect_right(self.edges, lo) - 1] + values[bisect_right(edges, lo) - 1]
            for lo in cuts[:-1]
        ]
        self.edges = cuts

    def exponents(self):
        top = max(self.totals)
        return [self.rate * (total - top) for total in self.totals]

    def suggest(self):
        pieces = list(pairwise(self.edges))
        weights = [
            (hi - lo) * math.exp(x) for (lo, hi), x in zip(pieces, self.exponents(), strict=True)
        ]
        return self.random.uniform(*self.random.choices(pieces, weights)[0])


class Clipped(Weights):
    """Avoids overflow by clipping, and so stops learning on a long run."""

    def exponents(self):
        return [min(self.rate * total, 700) for total in self.totals]
