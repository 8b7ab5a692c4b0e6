"""Numba's settings for the fast layer, and the exact layer's functions that it compiles too."""

import hashlib
import inspect
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import overload, register_jitable

from theory import sweep, tree
from theory.cores import available_cores

Function = TypeVar("Function", bound=Callable[..., Any])

# Code that allocates nothing needs no reference counts, which would cost more than its arithmetic.
LEAN = {"_nrt": False, "error_model": "numpy"}
ROUNDING = 2.0**-53
THREADS = available_cores()

# Numba checks a cached function against its own file only, so the name carries the other files.
_SHARED = ("sweep.py", "tree.py", "affine.py", "segments.py", "learners/rules.py")
_SOURCES = [Path(tree.__file__).parent / name for name in _SHARED]
_SOURCES += sorted(Path(__file__).parent.glob("*.py"))
_DIGEST = hashlib.sha256(b"".join(map(Path.read_bytes, _SOURCES))).hexdigest()[:12]


def compiled(function: Function) -> Function:
    """An entry point from Python. It releases the GIL, and is cached if any folder is writable."""
    function.__qualname__ += f"_{_DIGEST}"
    try:
        return cast(Function, numba.njit(function, nogil=True, error_model="numpy", cache=True))
    except RuntimeError:
        return cast(Function, numba.njit(function, nogil=True, error_model="numpy"))


def lean(function: Function) -> Function:
    """Lets compiled code call a function that allocates nothing."""
    return cast(Function, register_jitable(**LEAN)(function))


def inlined(function: Function) -> Function:
    """Like `lean`, for a function whose arguments would cost more to pass than its body to copy."""
    return cast(Function, register_jitable(**LEAN, forceinline=True)(function))


overload(tree.exponential, jit_options=LEAN, strict=False)(lambda x: lambda x: math.exp(x))
for _name, _function in inspect.getmembers(sweep, inspect.isfunction):
    if _function.__module__ == sweep.__name__:
        (lean if _name == "sweep" else inlined)(_function)
for _name in ("make_leaf", "split", "add_jump", "probability_from", "rebalance", "rotate", "adopt"):
    lean(getattr(tree, _name))
inlined(tree.join)
