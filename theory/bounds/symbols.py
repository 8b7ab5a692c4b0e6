"""The symbols in which the bounds are written."""

from sympy import Symbol

T = Symbol("T", positive=True)  # rounds
V = Symbol("V", nonnegative=True)  # the sum over the rounds of their squared ranges
lam = Symbol("lam", positive=True)  # the learning rate λ
eps = Symbol("eps", positive=True)  # the radius ε of a ball
A = Symbol("A", positive=True)  # ln(volume of the domain / volume of the ball inside it)
k = Symbol("k", nonnegative=True)  # functions that are not L-Lipschitz on the ball
L = Symbol("L", nonnegative=True)  # the Lipschitz constant
S = Symbol("S", nonnegative=True)  # how far the total utility can fall inside the ball
d = Symbol("d", positive=True)  # the dimension of the domain
delta = Symbol("delta", positive=True)  # a probability of failure
n = Symbol("n", positive=True)  # items
b = Symbol("b", positive=True)  # a bound on the density of values
C = Symbol("C", positive=True)  # the capacity, and the largest size
H = Symbol("H", positive=True)  # the range of a utility
kappa = Symbol("kappa", positive=True)  # a bound on the density of one round's breakpoints
mu = Symbol("mu", positive=True)  # a bound on a mean
N = Symbol("N", positive=True)  # how many sums, or how many points of a net
M = Symbol("M", positive=True)  # the largest expected count of one ball, or cells in a round
K = Symbol("K", positive=True)  # the most jumps of one function
