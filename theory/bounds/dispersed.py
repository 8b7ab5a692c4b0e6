"""Theorem 1's bound on a β-dispersed sequence, in a convex domain of diameter 1."""

from sympy import E, Rational, Symbol, log, sqrt

from theory.bounds.symbols import L, T, d
from theory.bounds.theorem1 import TUNED_REGRET
from theory.numbers.formula import Formula

beta = Symbol("beta", positive=True)
# What the soft O of Definition 1 hides: at most c εT (ln T)^m functions jump in a ball.
c = Symbol("c", positive=True)
m = Symbol("m", positive=True)

_RADIUS = T**-beta
DISPERSED_REGRET = Formula(
    TUNED_REGRET.at(A=d * beta * log(T), S=(c * log(T) ** m + L) * _RADIUS * T)
)
# Powers of T below 1 that lie above it, because ln T ≤ T^a / (ea) for every a > 0.
POWER_ENVELOPE = Formula(
    sqrt(d * beta / E) * T ** Rational(3, 4)
    + c * (2 * m / (E * beta)) ** m * T ** (1 - beta / 2)
    + L * T ** (1 - beta)
)
