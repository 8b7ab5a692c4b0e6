"""Expected regret under partial feedback, for an oblivious sequence of utilities in [0, 1]."""

from sympy import Rational, ceiling, log, sqrt

from theory.bounds.symbols import A, M, N, S, T, lam
from theory.numbers.formula import Formula

# Exp3-SET, with M cells a round on average.
SEMIBANDIT_REGRET = Formula(lam * T * M / 2 + A / lam + S)
SEMIBANDIT_RATE = Formula(sqrt(2 * A / (T * M)))
TUNED_SEMIBANDIT_REGRET = Formula(sqrt(2 * T * M * A) + S)

# Exp3 is Exp3-SET on N equal cells, each of which stands for the point at its middle.
BANDIT_REGRET = Formula(SEMIBANDIT_REGRET.at(A=log(N), M=N))
BANDIT_RATE = Formula(SEMIBANDIT_RATE.at(A=log(N), M=N))
TUNED_BANDIT_REGRET = Formula(TUNED_SEMIBANDIT_REGRET.at(A=log(N), M=N))
# On a dispersed sequence S is about T / N, which this net balances against √(TN). It is even,
# so that no point of it is ½, where whole numbers often tie.
NET_SIZE = Formula(2 * ceiling(T ** Rational(1, 3) / 2))
