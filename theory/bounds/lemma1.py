"""Lemma 1's two instances as items (value, size), for a knapsack of capacity 1."""

from sympy import Integer, Rational, Symbol

from theory.numbers.formula import Formula

theta = Symbol("theta", positive=True)  # the threshold ρ*
Delta = Symbol("Delta", positive=True)  # the gap Δ

Items = list[tuple[Formula, Formula]]

CAPACITY = 1
_ONE = Formula(Integer(1))
_SMALL = Formula(3 * Delta * Rational(2, 3) ** theta), Formula(Rational(1, 2))

LEFT_ITEMS: Items = [(Formula(1 + Delta), _ONE), (_ONE, Formula((1 + Delta) ** (-1 / theta)))]
# The lecture does not give the third value, but its total 6Δ(2/3)^ρ* makes it equal the second.
RIGHT_ITEMS: Items = [(Formula(3 * Delta), Formula(Rational(3, 4))), _SMALL, _SMALL]
