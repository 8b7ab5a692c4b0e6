"""Which claims use a formula, as far as the names in their code show."""

import inspect
from collections import deque
from collections.abc import Iterator, Set
from functools import cache
from types import CodeType, FunctionType
from typing import Any

from checks.catalogue import load_claims


def claims_that_reach(names: Set[str], first: str) -> tuple[str, ...]:
    """The claims that use one of some global names, with the likeliest to judge it soon in front:
    those that are proved, then exact, then those that use the `first` name most directly."""
    ranks = {}
    for id, claim in load_claims().items():
        depths = _depths(inspect.unwrap(claim.check))
        if claim.expect != "refuted" and (used := [depths[name] for name in names & depths.keys()]):
            ranks[id] = claim.expect != "proved", claim.statistical, min(used), first not in depths
    return tuple(sorted(ranks, key=ranks.__getitem__))


@cache
def _depths(check: FunctionType) -> dict[str, int]:
    """Each name that a function uses, and through how many of the project's functions."""
    depths: dict[str, int] = {}
    waiting, seen = deque([(check, 0)]), {check}
    while waiting:
        function, depth = waiting.popleft()
        for name in _names(function.__code__):
            depths.setdefault(name, depth)
        for callee in _callees(function):
            if callee not in seen:
                seen.add(callee)
                waiting.append((callee, depth + 1))
    return depths


def _names(code: CodeType) -> set[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*map(_names, inner))


@cache
def _callees(function: FunctionType) -> list[FunctionType]:
    names = _names(function.__code__)
    used = [function.__globals__[name] for name in names & function.__globals__.keys()]
    return [each for value in used for each in _functions(value, names)]


def _functions(value: Any, names: set[str]) -> Iterator[FunctionType]:
    """A function itself, or those of a module or class that go by one of the names."""
    if isinstance(value, FunctionType):
        if value.__module__.startswith(("theory.", "checks.claims.", "checks.strategies.")):
            yield value
    elif inspect.ismodule(value) or inspect.isclass(value):
        for name in (names | {"__init__"}) & vars(value).keys():
            member = vars(value)[name]
            member = member.fget if isinstance(member, property) else member
            if isinstance(member, FunctionType):
                yield from _functions(member, names)
