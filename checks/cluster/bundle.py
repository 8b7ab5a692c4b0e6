"""A user's file and the neighbours that it imports, as data that can go to another machine."""

from __future__ import annotations

import ast
import contextlib
import sys
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from checks.results import Settings

_INSTALLED = ("checks", "theory")  # workers have these, even if the user's file lies beside them


@dataclass(frozen=True)
class Bundle:
    settings: Settings
    files: dict[str, bytes]  # by their path from the folder of the user's file
    name: str = field(default_factory=lambda: uuid.uuid4().hex)

    @staticmethod
    def of(settings: Settings) -> Bundle:
        named = settings.learner.rpartition(":")[0] if settings.learner else settings.claims_file
        if named is None:
            return Bundle(settings, {})
        file = Path(named).resolve()
        files = {Path(named).name: file.read_bytes()}
        waiting, seen = [*_imports(files[Path(named).name]), *_loaded(file.parent)], set(_INSTALLED)
        while waiting:
            if (name := waiting.pop()) not in seen:
                seen.add(name)
                for path in _files_of(name, file.parent):
                    files[path.relative_to(file.parent).as_posix()] = source = path.read_bytes()
                    waiting += _imports(source)
        return Bundle(settings, files)

    def unpack(self, folder: Path) -> None:
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def _imports(source: bytes) -> Iterator[str]:
    """The top-level names that a file imports, inside its functions too."""
    with contextlib.suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (each.name.partition(".")[0] for each in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]


def _loaded(folder: Path) -> Iterator[str]:
    """The neighbours that are loaded already, perhaps through a computed name."""
    for name, module in list(sys.modules.items()):
        if getattr(module, "__dict__", {}).get("__file__") == str(folder / f"{name}.py"):
            yield name


def _files_of(name: str, folder: Path) -> list[Path]:
    module = folder / f"{name}.py"
    return [module] if module.is_file() else sorted((folder / name).rglob("*.py"))
