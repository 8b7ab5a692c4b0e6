"""The built-in claims. Every `@claim` at the top level of a module in this package is found."""

import importlib
import pkgutil
from types import ModuleType

# Modules are listed in the order of the lecture, and any others after them by name.
LECTURE_ORDER = (
    "lemma1", "adversary", "dispersion", "sampler", "theorem1", "critical", "theorem2", "lemma2",
    "density", "families", "semibandit", "bandit", "shifting", "private", "differential",
)  # fmt: skip


def modules() -> list[ModuleType]:
    """The modules that declare the built-in claims, imported."""

    def place(name: str) -> tuple[int, str]:
        *_, folder, stem = name.split(".")
        topic = folder if folder in LECTURE_ORDER else stem
        return [*map(topic.startswith, LECTURE_ORDER), True].index(True), name

    found = pkgutil.walk_packages(__path__, f"{__name__}.")
    return list(map(importlib.import_module, sorted((each.name for each in found), key=place)))
