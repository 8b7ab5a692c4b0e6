"""The regret of continuous exponential weights on utilities in [0, 1]."""

from sympy import Min, Symbol, exp, log, sqrt

from theory.bounds.symbols import A, L, S, T, V, d, delta, eps, k, lam
from theory.numbers.formula import Formula

D = Symbol("D", positive=True)  # the diameter of the domain
r = Symbol("r", positive=True)  # a radius that is no larger than ε

# ln(W_T / W_0) is at most this multiple of Σ P_t, and at most this much above λ Σ P_t.
GROWTH = Formula(exp(lam) - 1)
HOEFFDING = Formula(lam**2 * T / 8)

# The least share of a convex domain that a ball around one of its points covers.
BALL_SHARE = Formula((eps / D) ** d)

SLACK = Formula(k + L * eps * (T - k))
REGRET = Formula(HOEFFDING.expression / lam + A / lam + S)
BEST_RATE = Formula(sqrt(8 * A / T))
TUNED_REGRET = Formula(sqrt(T * A / 2) + S)
# Hoeffding's lemma holds with each round's own range.
RANGED_REGRET = Formula(REGRET.at(T=V))
REALISED_EXCESS = Formula(sqrt(T * log(1 / delta) / 2))

# On a ball of this radius the functions that do not jump lose at most 1 in all, whatever L is.
SHARP_RADIUS = Formula(Min(eps, 1 / (L * T)))
SHARP_LOG_RATIO = Formula(d * log(D / r))
SHARP_REGRET = Formula(TUNED_REGRET.at(A=SHARP_LOG_RATIO.expression, S=k + 1))
