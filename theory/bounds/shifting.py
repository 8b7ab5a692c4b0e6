"""Fixed share against a comparator of s segments. Its bound is Theorem 1's, with B for A."""

from sympy import Symbol, log

from theory.bounds.symbols import A, T
from theory.bounds.theorem1 import BEST_RATE, REGRET, TUNED_REGRET
from theory.numbers.formula import Formula

s = Symbol("s", positive=True)  # segments
alpha = Symbol("alpha", positive=True)  # the share of the weight that is spread in each round
B = Symbol("B", positive=True)  # minus the log of the prior weight of the comparator's balls

# A is the mean over the segments' balls.
PATH_COST = Formula(s * A + (s - 1) * log(1 / alpha) + (T - s) * log(1 / (1 - alpha)))
BEST_SHARE = Formula((s - 1) / (T - 1))
SHIFTING_REGRET = Formula(REGRET.at(A=B))
SHIFTING_RATE = Formula(BEST_RATE.at(A=B))
TUNED_SHIFTING_REGRET = Formula(TUNED_REGRET.at(A=B))
