"""The planted faults. Each module of this package lists those of one area, as `FAULTS`."""

import importlib
import pkgutil
from collections.abc import Sequence

from checks.faults.fault import Fault
from theory.errors import InvalidInput


def load_faults() -> dict[str, Fault]:
    """Every fault, by name."""
    names = (f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__))
    return {fault.name: fault for name in names for fault in importlib.import_module(name).FAULTS}


def select_faults(patterns: Sequence[str]) -> list[Fault]:
    """The faults whose name is or starts with one of the patterns; all if there are none."""
    faults = load_faults()
    for pattern in patterns:
        if not any(name.startswith(pattern) for name in faults):
            raise InvalidInput(f"no fault's name starts with {pattern!r}; --list shows them")
    return [fault for name, fault in faults.items() if name.startswith(tuple(patterns) or "")]
