"""Exact utility functions from plain Python.

A function `(instance, rho) -> utility` is run with a symbolic ρ, which notes how far every
comparison keeps its outcome. The next run starts there. From the bottom up:

polynomials, forms           the functions of ρ that a value can be
charts                       where one form overtakes another
tape                         the state of a run
values, operators            the numbers that the user's code holds
functions                    `math` and the builtins, for those numbers
instances                    a fresh, exact copy of the instance for each run
rewriting, hooks, adoption   the user's code with its own rounding taken out
tracer                       the runs
"""

from theory.tracing import operators as operators  # completes the classes of `values`
from theory.tracing.tracer import evaluate, run_at, trace, trace_cell

__all__ = ["evaluate", "run_at", "trace", "trace_cell"]
