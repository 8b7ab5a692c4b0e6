"""Functions that are written in terms of the primitive ones, and so need no rules of their own."""

from theory.proving.terms import PI, Operand, Term, atan, cos, exp, floor, log, sin, sqrt, term


def ceil(x: Operand) -> Term:
    return -floor(-term(x))


def tan(x: Operand) -> Term:
    return sin(x) / cos(x)


def asin(x: Operand) -> Term:
    return 2 * atan(x / (1 + sqrt(1 - term(x) ** 2)))


def acos(x: Operand) -> Term:
    return PI / 2 - asin(x)


def sinh(x: Operand) -> Term:
    return (exp(x) - exp(-x)) / 2


def cosh(x: Operand) -> Term:
    return (exp(x) + exp(-x)) / 2


def tanh(x: Operand) -> Term:
    return 1 - 2 / (exp(2 * x) + 1)


def asinh(x: Operand) -> Term:
    return log(x + sqrt(term(x) ** 2 + 1))


def acosh(x: Operand) -> Term:
    return log(x + sqrt(term(x) ** 2 - 1))


def atanh(x: Operand) -> Term:
    return log((1 + term(x)) / (1 - x)) / 2
