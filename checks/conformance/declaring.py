"""Ready-made claims, declared as if they stood in the file that asked for them."""

import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any

from checks.language.declaration import Check, Claim, claim


def declarer(prefix: str, names: dict[str, Any]) -> Callable[..., Callable[[Check], Claim]]:
    """Like `claim`, for ids under a prefix and for the module whose globals are `names`.

    Witnesses can then hold that module's dataclasses, and replay commands name its file.
    """

    def declare(name: str, given: Any, **options: Any) -> Callable[[Check], Claim]:
        def decorate(check: Check) -> Claim:
            home = FunctionType((lambda: None).__code__.replace(co_firstlineno=1), names)
            vars(check).update(__signature__=inspect.signature(check), __wrapped__=home)
            check.__module__ = home.__module__
            # These claims round nothing, so the file need not be run again without rounding.
            return claim(f"{prefix}.{name}", given, floats=True, **options)(check)

        return decorate

    return declare
