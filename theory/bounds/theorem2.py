"""The dispersion of smoothed knapsack instances (Theorem 2), and of independent functions."""

from sympy import Rational, ceiling, log, sqrt

from theory.bounds.symbols import C, H, K, M, N, T, b, eps, kappa, mu, n
from theory.formula import Formula

# The density of one critical value, and of all the critical values of one round.
DENSITY = Formula(b**2 * log(C) / 2)
SHARP_DENSITY = Formula((b - Rational(1, 2)) * log(C))
KAPPA = Formula(n * (n - 1) / 2 * SHARP_DENSITY.expression)

# Φ: the expected maximum of N sums of indicators, each of mean at most μ.
PHI = Formula(mu + sqrt(2 * mu * log(N)) + log(N) / 3)

# The expected number of critical values in one interval of radius ε.
INTERVAL = Formula(eps * T * n**2 * b**2 * log(C))
SHARP_INTERVAL = Formula(2 * eps * kappa * T)

# E count(ε).
LEMMA2 = Formula(M + 1 + sqrt(T * log(2 * T * K) / 2))
LEMMA2_BERNSTEIN = Formula(PHI.at(mu=M + 1, N=2 * T * K))
HALF_DISPERSED = Formula(LEMMA2.at(M=INTERVAL.expression, K=n**2 / 2))
ONE_DISPERSED = Formula(PHI.at(mu=3 * eps * kappa * T, N=ceiling(1 / eps)))

# Expected regret in units of utility, at the rate √(8 ln T / T) on utility / H.
KNAPSACK_REGRET = Formula(H * (sqrt(T * log(T) / 2) + PHI.at(mu=3 * kappa, N=T)))
