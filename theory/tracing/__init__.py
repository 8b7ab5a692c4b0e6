"""Exact utility functions from plain Python.

A function `(instance, rho) -> utility` is run by `theory.symbolic` with a symbolic ρ, which notes
how far every comparison keeps its outcome. The next run starts there. From the bottom up:

polynomials, expressions   the functions of ρ that a value can be
signs                      where one expression overtakes another
paths                      the path condition of a run
values, printing           the number that depends on ρ, and when it may become text
ordering                   sorting such numbers
instances                  a fresh copy of the instance for each run
executor                   data, randomness, type tests and libraries
tracer                     the runs
"""

from theory.tracing.tracer import evaluate, run_at, trace, trace_cell

__all__ = ["evaluate", "run_at", "trace", "trace_cell"]
