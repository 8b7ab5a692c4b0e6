"""The dispersion of smoothed knapsack instances (Theorem 2), and of independent functions."""

from sympy import Rational, ceiling, exp, log, pi, sqrt, symbols

from theory.bounds.symbols import C, H, K, M, N, T, b, eps, kappa, mu, n
from theory.numbers.formula import Formula

v_i, v_j, s_i, s_j, sigma = symbols("v_i v_j s_i s_j sigma", positive=True)
x, m = symbols("x m", real=True)

# Where two items swap order, and how many pairs of items there are.
CRITICAL_VALUE = Formula(log(v_i / v_j) / log(s_i / s_j))
PAIRS = Formula(n * (n - 1) / 2)

# The Gaussian density of mean m, its bound b, and a bound once it is conditioned on (0, 1].
GAUSSIAN = Formula(exp(-((x - m) ** 2) / (2 * sigma**2)) / (sigma * sqrt(2 * pi)))
GAUSSIAN_BOUND = Formula(1 / sqrt(2 * pi * sigma**2))
TRUNCATED_GAUSSIAN_BOUND = Formula(2 * GAUSSIAN_BOUND.expression + 1)

# The density of one critical value, and of all the critical values of one round.
DENSITY = Formula(b**2 * log(C) / 2)
SHARP_DENSITY = Formula((b - Rational(1, 2)) * log(C))
KAPPA = Formula(PAIRS.expression * SHARP_DENSITY.expression)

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
