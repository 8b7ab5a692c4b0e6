"""Algorithm families: their instances, a plain run, and the exact utility of an instance."""

import importlib
from typing import TYPE_CHECKING, Any

from theory.families.auction import Auction
from theory.families.family import Family
from theory.families.independent_set import Graph
from theory.families.registry import FAMILIES, family_of, register
from theory.families.two_reserves import TwoItems

__all__ = ["FAMILIES", "Auction", "Family", "Graph", "TwoItems", "family_of", "play", "register"]

if TYPE_CHECKING:
    from theory.sequences import play
else:

    def __getattr__(name: str) -> Any:
        """`play` is `theory.play`, which is built on this package and so is imported late."""
        if name != "play":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return importlib.import_module("theory").play
