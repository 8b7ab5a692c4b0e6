"""Float tools with error bounds, which the families, the weights and the sequences share."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from theory.families.knapsack.kernel import utility as utility
    from theory.fast.table import jumps as jumps
    from theory.sequences.steps import play as play

_HOMES = {"utility": "families.knapsack.kernel", "jumps": "fast.table", "play": "sequences.steps"}


def __getattr__(name: str) -> Any:
    """These load Numba, so each is imported when it is first used."""
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(importlib.import_module(f"theory.{_HOMES[name]}"), name)
