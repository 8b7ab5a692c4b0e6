"""Where a callable comes from, and what its library does with numbers."""

import inspect
import random
from functools import partial
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

# These modules only hold, compare or pass on the numbers that they are given.
TRANSPARENT = frozenset(
    """abc bisect builtins collections contextlib copy dataclasses enum fractions functools graphlib
    heapq itertools operator queue re string types typing""".split()  # noqa: SIM905
)
# These take floats. Any other library is given exact numbers.
NUMERICAL = frozenset(
    """array cmath cvxpy gurobipy hypothesis jax math matplotlib mpmath numba numpy ortools pandas
    pulp scipy sklearn statistics statsmodels struct tensorflow time torch""".split()  # noqa: SIM905
)
GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)


def code_of(function: Any) -> Any:
    """The code that a callable starts in, or None."""
    while isinstance(function, partial):
        function = function.func
    function = inspect.unwrap(function)
    return getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)


def module_of(function: Any) -> str:
    owner = getattr(function, "__self__", None)
    if owner is not None and not isinstance(owner, ModuleType | FunctionType):
        function = owner if isinstance(owner, type) else type(owner)
    function = getattr(function, "__objclass__", function)
    return str(getattr(function, "__module__", None) or type(function).__module__)


def library_of(function: Any) -> str:
    return module_of(function).partition(".")[0].lstrip("_")


def name_of(function: Any) -> str:
    public = [part for part in module_of(function).split(".") if not part.startswith("_")]
    name = getattr(function, "__name__", None) or type(function).__name__
    return name if type(function) is np.ufunc else ".".join([*public, name])


def makes_a_generator(function: Any) -> bool:
    return module_of(function).startswith(("numpy.random", "random"))
