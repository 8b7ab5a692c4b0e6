"""A user's file and the neighbours that it imports, as data that can go to another machine."""

from __future__ import annotations

import sys
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from checks.deciding.results import Settings
from checks.loading.layout import OUR_NAMES, import_roots, imported_names, package_root


@dataclass(frozen=True)
class Bundle:
    settings: Settings
    files: dict[str, bytes]  # by their path from the folder that they are imported from
    entry: str = ""  # the user's file, among them
    name: str = field(default_factory=lambda: uuid.uuid4().hex)

    @staticmethod
    def of(settings: Settings) -> Bundle:
        named = settings.learner.rpartition(":")[0] if settings.learner else settings.claims_file
        if named is None:
            return Bundle(settings, {})
        file = Path(named).resolve()
        entry = file.relative_to(package_root(file))
        roots = [package_root(file), *import_roots(file)]
        files = {entry.as_posix(): file.read_bytes()}
        waiting = [*imported_names(file), *entry.parts[:-1][:1], *_loaded(file.parent)]
        seen = set(OUR_NAMES)  # workers have these, even if the user's file lies beside them
        while waiting:
            if (name := waiting.pop().partition(".")[0]) not in seen:
                seen.add(name)
                root = next((each for each in roots if _files_of(name, each)), file.parent)
                for path in _files_of(name, root):
                    files[path.relative_to(root).as_posix()] = path.read_bytes()
                    waiting += imported_names(path)
        return Bundle(settings, files, entry.as_posix())

    def unpack(self, folder: Path) -> None:
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def _loaded(folder: Path) -> Iterator[str]:
    """The neighbours that are loaded already, perhaps through a computed name."""
    for name, module in list(sys.modules.items()):
        if getattr(module, "__dict__", {}).get("__file__") == str(folder / f"{name}.py"):
            yield name


def _files_of(name: str, folder: Path) -> list[Path]:
    module = folder / f"{name}.py"
    return [module] if module.is_file() else sorted((folder / name).rglob("*.py"))
