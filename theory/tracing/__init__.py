"""Exact utility functions from plain Python.

A function `(instance, rho) -> utility` is run by `theory.symbolic` with a symbolic ρ, which notes
how far every comparison keeps its outcome. The next run starts there. From the bottom up:

polynomials, expressions   the functions of one parameter that a value can be
signs                      where one expression overtakes another
sums, roots                the same for sums of unlike powers
linear                     the functions of several parameters
envelopes                  a maximum of affine functions, kept as one value
paths                      the path condition of a run
sweeping, covering         that on an interval, and in a box of two or three parameters
values, printing           the number that depends on ρ, and when it may become text
ordering                   `min`, `max` and sorting as single steps
loops, skipping            the swaps in a greedy order that need no run
estimates, arrays, numpy_  arrays that depend on ρ, and NumPy's calls
instances, libraries       a fresh copy of the instance; calls that need be made only once
randomness                 the generators that a run meets
executor                   the `Executor` that puts these together
tracer                     the runs
"""

from theory.tracing.tracer import evaluate, run_at, trace, trace_cell

__all__ = ["evaluate", "run_at", "trace", "trace_cell"]
