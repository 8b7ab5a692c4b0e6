"""The user's classes and functions that a claim's strategies can reach, wherever they stand."""

import gc
from functools import lru_cache
from types import FunctionType, ModuleType

from checks.language.declaration import Claim

_MOST_OBJECTS = 100_000


@lru_cache(maxsize=256)
def definitions(claim: Claim) -> tuple[type | FunctionType, ...]:
    """Those of the claim's module, nearest first.

    Its globals do not show a class inside a function, nor much in a spawned worker.
    """
    home = claim.namespace.get("__name__")
    queue: list[object] = [claim.given, claim.hypothesis_explicit_examples, claim.check]
    seen, found = set(map(id, queue)), []
    for each in queue:
        if isinstance(each, type | FunctionType) and each.__module__ == home:
            found.append(each)
        if len(queue) < _MOST_OBJECTS:
            fresh = {id(part): part for part in _parts(each, home) if id(part) not in seen}
            seen.update(fresh)
            queue += filter(gc.is_tracked, fresh.values())
    return tuple(found)


def _parts(value: object, home: str | None) -> list[object]:
    if isinstance(value, FunctionType):
        names = value.__code__.co_names if value.__module__ == home else ()
        return [value.__closure__, value.__defaults__, *map(value.__globals__.get, names)]
    if isinstance(value, type):
        return list(vars(value).values()) if value.__module__ == home else []
    return [] if isinstance(value, ModuleType) else gc.get_referents(value)
