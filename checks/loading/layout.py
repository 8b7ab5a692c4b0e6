"""Where a user's file finds its imports: beside it, in its package, and in its project."""

from __future__ import annotations

import ast
import contextlib
import functools
import importlib.util
import sys
from collections.abc import Iterator
from pathlib import Path

from theory.errors import InvalidInput

OUR_NAMES = ("checks", "theory")
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini", ".git")


def package_root(file: Path) -> Path:
    """The folder from which the file has its dotted name. Outside a package, that is its own."""
    root = file.parent
    depth = max((getattr(node, "level", 0) for node in _import_statements(file)), default=0)
    while root != root.parent and root.name != "src":
        if depth <= 0 and not (root / "__init__.py").is_file():
            break
        root, depth = root.parent, depth - 1
    return root


def import_roots(file: Path) -> list[Path]:
    """The folders that a file imports from, nearest first."""
    marked = (p for p in file.parents if any((p / name).exists() for name in _PROJECT_FILES))
    project = next(marked, Path.cwd() if file.is_relative_to(Path.cwd()) else file.parent)
    roots = [file.parent, package_root(file), project / "src", project]
    return [root for root in dict.fromkeys(roots) if root.is_dir()]


def imported_names(file: Path) -> set[str]:
    """The dotted names that a file imports, inside its functions too: `from a import b` is a.b."""
    names = set()
    for node in _import_statements(file):
        if isinstance(node, ast.Import) or not node.level:
            prefix = "" if isinstance(node, ast.Import) else f"{node.module}."
            names |= {prefix + each.name for each in node.names}
    return names


def _import_statements(file: Path) -> list[ast.Import | ast.ImportFrom]:
    with contextlib.suppress(SyntaxError, ValueError, OSError):  # running it will say so
        return _parsed(file.read_bytes())
    return []


@functools.cache
def _parsed(source: bytes) -> list[ast.Import | ast.ImportFrom]:
    nodes = ast.walk(ast.parse(source))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


def namesakes(file: Path) -> list[Path]:
    """The user's own `theory` and `checks` that the file could mean, as modules or folders."""
    return [
        path
        for root in _top_levels(file)
        if not (root / "pytest_dispersion.py").is_file()  # a copy of this project
        for name in OUR_NAMES
        for path in (root / f"{name}.py", root / name)
        if path != file and (path.is_file() if path.suffix else any(path.glob("*.py")))
    ]


def is_module(path: Path) -> bool:
    """A plain folder is not: it is meant only by an import that names a file in it."""
    return path.is_file() or (path / "__init__.py").is_file()


def _top_levels(file: Path) -> list[Path]:
    """Inside a package, a sibling `theory.py` is `package.theory`, and in nobody's way."""
    roots = import_roots(file)
    inside = file.parent != package_root(file) and file.parent in roots
    means_sibling = any(name.partition(".")[0] == "theory" for name in imported_names(file))
    return roots[1:] if inside and not means_sibling else roots


def refuse_namesakes(file: Path) -> None:
    """Raises if the file, or a loaded module of its project, would get ours for the user's own."""
    for path in namesakes(file):
        inside = [f"{path.name}.{each.stem}" for each in path.glob("*.py")]
        parts = [path.stem] if is_module(path) else inside
        for source in (file, *_loaded_from(import_roots(file))):
            names = imported_names(source)
            if any(f"{name}.".startswith(f"{part}.") for name in names for part in parts):
                raise InvalidInput(
                    f"{path}: `{path.stem}` is also a package of dispersion, which {source.name} "
                    "would import in place of yours; rename yours"
                )


def refuse_shadowed_neighbours(file: Path) -> None:
    """Raises if the file imports a neighbour whose name a library has taken."""
    if file.parent != package_root(file):
        return
    for name in {name.partition(".")[0] for name in imported_names(file)} - set(OUR_NAMES):
        for path in (file.parent / f"{name}.py", file.parent / name / "__init__.py"):
            if path != file and path.is_file() and (origin := library_named(name, file.parent)):
                raise InvalidInput(
                    f"{path}: {file.name} would import {origin} in place of it; rename yours"
                )


def library_named(name: str, root: Path) -> str | None:
    """The file of the standard or installed library with this name, if it is not the root's."""
    with contextlib.suppress(ValueError, ImportError):
        spec = importlib.util.find_spec(name)
        origin = spec and spec.origin
        if origin and not Path(origin).resolve().is_relative_to(root / name):
            known = name in sys.stdlib_module_names or name in OUR_NAMES or is_installed(origin)
            return origin if known else None
    return None


def is_installed(path: str) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(Path(path).parts)


def _loaded_from(roots: list[Path]) -> Iterator[Path]:
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and name.partition(".")[0] not in (*OUR_NAMES, "__main__"):
            ours = is_installed(file) or name == "pytest_dispersion"
            if not ours and any(map(Path(file).is_relative_to, roots)):
                yield Path(file)
