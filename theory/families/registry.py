"""The known families: each module of this package that has a `FAMILY`, and those registered."""

import importlib
import pkgutil
from pathlib import Path
from typing import Any

from theory.errors import InvalidInput
from theory.families.family import Family, Given
from theory.piecewise import Utility

FAMILIES: dict[str, Family[Any]] = {}


def register(family: Family[Any]) -> None:
    """Lets the learners and `play` recognise the instances of a family of your own."""
    FAMILIES[family.name] = family


def family_of(instance: object) -> Family[Any]:
    if isinstance(instance, Utility):
        return Given(instance.dimension)
    for family in FAMILIES.values():
        if isinstance(instance, family.instance):
            return family
    raise InvalidInput(f"expected an instance or a utility, not {type(instance).__name__}")


for _module in pkgutil.iter_modules([str(Path(__file__).parent)], f"{__package__}."):
    if _family := getattr(importlib.import_module(_module.name), "FAMILY", None):
        register(_family)
