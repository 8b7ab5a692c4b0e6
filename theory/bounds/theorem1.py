"""The regret of continuous exponential weights on utilities in [0, 1]."""

from sympy import log, sqrt

from theory.bounds.symbols import A, L, S, T, delta, eps, k, lam
from theory.formula import Formula

SLACK = Formula(k + L * eps * (T - k))
REGRET = Formula(lam * T / 8 + A / lam + S)
BEST_RATE = Formula(sqrt(8 * A / T))
TUNED_REGRET = Formula(sqrt(T * A / 2) + S)
REALISED_EXCESS = Formula(sqrt(T * log(1 / delta) / 2))
