"""Numba's settings for the fast layer."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.extending import register_jitable

from theory.fast.cores import available_cores

Function = TypeVar("Function", bound=Callable[..., Any])

# Code that allocates nothing needs no reference counts, which would cost more than its arithmetic.
LEAN = {"_nrt": False, "error_model": "numpy"}
ROUNDING = 2.0**-53
THREADS = available_cores()

# Numba checks a cached function against its own file only, so the name carries the other files.
_SHARED = ("scan.py", "tree.py", "lazy_tree.py", "segments.py", "losses.py", "accuracy.py")
_SOURCES = [
    text
    for path in sorted(Path(__file__).parents[1].rglob("*.py"))
    if b"fast.compiling" in (text := path.read_bytes()) or path.name in _SHARED
]
_DIGEST = hashlib.sha256(b"".join(_SOURCES)).hexdigest()[:12]


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """A cache that is skipped when the disk is full, or when its files are damaged or not ours."""

    def _guard_against_spurious_io_errors(self) -> suppress:
        return suppress(OSError, EOFError, UnpicklingError)


def compiled(function: Function) -> Function:
    """An entry point from Python. It releases the GIL, and is cached where that is possible."""
    function.__qualname__ += f"_{_DIGEST}"
    dispatcher = numba.njit(function, nogil=True, error_model="numpy")
    with suppress(RuntimeError):  # no folder is writable
        dispatcher._cache = _OptionalCache(function)
    return cast(Function, dispatcher)


def lean(function: Function) -> Function:
    """Lets compiled code call a function that allocates nothing."""
    return cast(Function, register_jitable(**LEAN)(function))


def inlined(function: Function) -> Function:
    """Like `lean`, and always inlined, which pays for a short body with many arguments."""
    return cast(Function, register_jitable(**LEAN, forceinline=True)(function))
