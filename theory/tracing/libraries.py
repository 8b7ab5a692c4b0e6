"""A library call that does not depend on ρ runs as it is. Its floats are then data."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from theory.numbers import Real
from theory.tracing.values import Varying, key_of

_RANDOM_PARAMETERS = frozenset(["rng", "seed", "random_state"])


def fingerprint(arguments: Any) -> Any:
    """What arguments share only if they are equal. None if one may change between two calls."""
    with suppress(TypeError):
        return _fingerprint(arguments)
    return None


def _fingerprint(x: Any) -> Any:
    kind = type(x)
    if kind in (Fraction, Real, Varying):
        return kind, key_of(x)
    if kind is np.ndarray:
        return (
            x.dtype,
            x.shape,
            _fingerprint(x.ravel().tolist()) if x.dtype == object else x.tobytes(),
        )
    if kind in (list, tuple):
        return kind, *map(_fingerprint, x)
    if kind is dict:
        return kind, *map(_fingerprint, x.items())
    if x is None or kind in (int, bool, float, str, type, range) or isinstance(x, np.generic):
        return kind, x
    raise TypeError(kind)


def is_data(x: Any) -> bool:
    """Whether a copy of a result serves as well as a new one."""
    if isinstance(x, dict):
        return all(map(is_data, x.values()))
    if isinstance(x, list | tuple):
        return all(map(is_data, x))
    return isinstance(x, np.ndarray | np.generic | int | float | Fraction | Real | str | None)


@lru_cache(maxsize=1024)
def may_be_random(function: Callable[..., Any]) -> bool:
    """It may make a generator of its own, which no run would see."""
    with suppress(TypeError, ValueError):
        return not _RANDOM_PARAMETERS.isdisjoint(inspect.signature(function).parameters)
    return False
