"""The one way to run a user's Python on numbers of our choosing.

`Executor().call(function, ...)` runs it without rounding. Arguments may be `Symbolic`, and a
subclass of `Executor` may replace any library function. From the bottom up:

numbers, operators      what a float means, the `Symbolic` base class, and arithmetic
elementary              exp, log, roots and the rest of `math`
arrays, reductions,     NumPy, on arrays of objects
  linalg, numpy_
standard, libraries     the builtins and `statistics`; a little of SciPy, mpmath and SymPy
copying                 data with other numbers in it
rewriting, sourceless   the user's code, compiled again to call `hooks`
evaluating              the same for `eval`
project, constants      which code is the user's, and what her constants are without rounding
callables               which library a function belongs to
executor, floats        a run without rounding, and one that only watches
intervals, bounded      a long run in floats, with sound bounds on their errors
"""

from theory.symbolic.executor import Executor, steps
from theory.symbolic.floats import Floats
from theory.symbolic.numbers import Rounded, Symbolic, read
from theory.symbolic.runs import Execution, Halt

__all__ = ["Execution", "Executor", "Floats", "Halt", "Rounded", "Symbolic", "read", "steps"]
