"""The run in progress, which rewritten code and the numbers in it report to."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from sysconfig import get_path
from types import FrameType
from typing import Any, NamedTuple, TypeAlias

# Told of each comparison: its site, its relation (such as "<="), and its two sides.
Watch: TypeAlias = Callable[[int, str, Any, Any], None]

_OURS = Path(__file__).parents[2]
_NOT_THE_USERS = (Path(get_path("stdlib")), _OURS / "theory", _OURS / "checks")


class Halt(BaseException):
    """Ends a run at once. No handler in the user's code can catch it."""


class Assertion(NamedTuple):
    """An `assert` that ran. If its test is one comparison, `sides` is (left, relation, right)."""

    value: Any
    sides: tuple[Any, str, Any] | None


@dataclass
class Execution:
    """What one call of a user's function has met so far."""

    watch: Watch | None = None
    unfollowed: str | None = None  # the first call whose rounding may have decided something
    opaque: str | None = None  # a call that gave an object with floats hidden in it
    numpy: bool = False  # NumPy is in use, so 1/0 is infinite and not an error
    wide: list[Any] | None = None  # if not None, new arrays of integers hold Python's, and go here
    long_floats: bool = False  # the data had a float that is no short decimal
    assertions: list[Assertion] = field(default_factory=list)
    caches: dict[Any, Any] = field(default_factory=dict)  # in place of the user's `lru_cache`s

    def rests_on(self, origin: str) -> None:
        self.unfollowed = self.unfollowed or origin or None


class _Current:
    __slots__ = ("executor", "last", "run", "steps")

    def __init__(self) -> None:
        self.executor: Any = None
        self.run = Execution()
        self.steps = 0  # of users' code in this process, each of about a microsecond
        self.last: tuple[Any, str, Any] = (None, "", None)  # the latest comparison


current = _Current()


def spend(steps: int) -> None:
    """Count work that is about to be done, unless the executor's limit forbids it."""
    current.steps += steps
    if current.steps > current.executor.limit:
        raise Halt


@lru_cache(maxsize=4096)
def is_library(file: str) -> bool:
    """Whether a file belongs to Python, to an installed package or to us."""
    path = Path(file)
    installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return installed or file.startswith("<frozen") or any(map(path.is_relative_to, _NOT_THE_USERS))


def users_frame() -> FrameType:
    """The innermost frame of the user's code."""
    frame = sys._getframe(1)
    owns = current.executor.project.owns
    while frame.f_back and not owns(frame.f_code.co_filename):
        frame = frame.f_back
    return frame


def place() -> str:
    """The file and line that the user's code has reached."""
    frame = users_frame()
    return f"{Path(frame.f_code.co_filename).name}:{frame.f_lineno}"
