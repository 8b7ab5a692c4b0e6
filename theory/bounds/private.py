"""What privacy costs, when neighbouring sequences differ in one utility with values in [0, 1]."""

from sympy import Symbol, exp, log, sqrt

from theory.bounds.symbols import A, S, T, delta
from theory.numbers.formula import Formula

eta = Symbol("eta", positive=True)  # the privacy parameter; ε is a radius here
zeta = Symbol("zeta", positive=True)  # a probability of failure

DENSITY_RATIO = Formula(exp(eta))
SHORTFALL = Formula(2 / eta * (A + log(1 / zeta)) + S)
ONLINE_RATE = Formula((sqrt(2 * log(1 / delta) + 2 * eta) - sqrt(2 * log(1 / delta))) / sqrt(T))
