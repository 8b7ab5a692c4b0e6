"""A fault as data, and how one is planted in a process without a change to any file."""

from __future__ import annotations

import importlib.util
import sys
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType

from theory.errors import InvalidInput

_PACKAGES = ("theory", "checks")


@dataclass(frozen=True)
class Fault:
    """The text `old`, which occurs once in a module, replaced by `new`.

    If the text has left the module `home`, the fault follows it to the one module that has it.
    It never goes to the reference, which says the same things on purpose.
    """

    name: str
    description: str
    home: str
    old: str
    new: str
    suspects: tuple[str, ...]  # the claims that should catch it, which are tried first
    compiled: bool = False  # Numba compiles the text, so the sound machine code will not do
    generated: bool = False  # made from a formula: only its suspects are tried, and it may be slack

    @cached_property
    def module(self) -> str:
        sources = _sources()
        if self.home in sources and self.old in sources[self.home].read_text(encoding="utf-8"):
            return self.home
        others = (name for name in sources if not name.startswith("theory.reference"))
        found = [name for name in others if self.old in sources[name].read_text("utf-8")]
        if len(found) != 1:
            raise InvalidInput(f"the fault {self.name} fits {len(found)} places, not one")
        return found[0]

    @property
    def path(self) -> Path:
        return _sources()[self.module]

    def source(self) -> str:
        """The module's text with the fault in it."""
        sound = self.path.read_text(encoding="utf-8")
        if (found := sound.count(self.old)) != 1:
            raise InvalidInput(f"{self.path}: the fault {self.name} fits {found} places, not one")
        return sound.replace(self.old, self.new)


@cache
def _sources() -> dict[str, Path]:
    """The file of each module of `theory`, found without importing it."""
    root = Path(*importlib.import_module("theory").__path__)
    files = {file.relative_to(root.parent).with_suffix(""): file for file in root.rglob("*.py")}
    return {".".join(name.parts).removesuffix(".__init__"): file for name, file in files.items()}


def plant(fault: Fault) -> None:
    """Makes every later import of the project a fresh one, with the fault in it, for good."""
    sys.meta_path.insert(0, _Planter(fault))
    for name in [name for name in sys.modules if name.partition(".")[0] in _PACKAGES]:
        del sys.modules[name]


class _Planter(SourceFileLoader):
    """Finds and loads one module. It neither reads nor writes that module's cached bytecode."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.module, str(fault.path))
        self._source = fault.source()

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return importlib.util.spec_from_loader(name, self) if name == self.name else None

    def get_code(self, fullname: str | None) -> CodeType:
        return compile(self._source, self.path, "exec", dont_inherit=True)
