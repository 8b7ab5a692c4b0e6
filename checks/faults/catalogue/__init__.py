"""The planted faults. Each module of this package lists those of one area, as `FAULTS`."""

import importlib
import pkgutil
from collections.abc import Sequence

from checks.faults.fault import Fault
from checks.faults.formulas import formula_faults
from theory.errors import InvalidInput


def load_faults() -> dict[str, Fault]:
    """Every fault, by name: those that are listed, and those made from the formulas."""
    names = (f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__))
    written = [fault for name in names for fault in importlib.import_module(name).FAULTS]
    return {fault.name: fault for fault in (*written, *formula_faults())}


def select_faults(patterns: Sequence[str]) -> list[Fault]:
    """The faults whose name is or starts with one of the patterns; all if there are none."""
    faults = load_faults()
    for pattern in patterns:
        if not any(name.startswith(pattern) for name in faults):
            raise InvalidInput(f"no fault's name starts with {pattern!r}; --list shows them")
    return [fault for name, fault in faults.items() if name.startswith(tuple(patterns) or "")]
