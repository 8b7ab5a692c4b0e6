"""Loading a user's Python file, and saying where in it an error arose."""

import contextlib
import importlib.util
import sys
import traceback
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from checks.loading.layout import (
    import_roots,
    is_installed,
    is_module,
    library_named,
    namesakes,
    package_root,
    refuse_namesakes,
    refuse_shadowed_neighbours,
)
from theory.errors import InvalidInput


def load_object(address: str, modules: dict[Path, ModuleType] | None = None) -> Any:
    """What `my.py:name` names. Calls that share `modules` run each file once."""
    file, _, name = address.rpartition(":")
    if not file or not name.isidentifier():
        raise InvalidInput(f"expected a file and a name in it, like my.py:name, not {address!r}")
    modules = {} if modules is None else modules
    if (path := Path(file).resolve()) not in modules:
        modules[path] = load_module(Path(file))
    if not callable(found := getattr(modules[path], name, None)):
        raise InvalidInput(f"{file}: defines no function or class named {name}")
    return found


def load_module(file: Path) -> ModuleType:
    """Run a user's Python file as a module that can import its neighbours, package and project."""
    path = file.resolve()
    source = file.read_bytes()
    sys.path += [str(root) for root in import_roots(path) if str(root) not in sys.path]
    refuse_namesakes(path)
    refuse_shadowed_neighbours(path)
    try:
        with contextlib.redirect_stdout(sys.stderr):  # standard output belongs to --json
            module = _run(path, source)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # such as SystemExit, or pytest's skip
        refuse_namesakes(path)  # the likelier cause, if one of its imports met one
        raise InvalidInput(describe_error(error, path, shown=file)) from error
    refuse_namesakes(path)
    for each in namesakes(path):
        if is_module(each):
            print(f"dispersion: {each} is not used: `{each.stem}` means ours", file=sys.stderr)
    return module


def _run(path: Path, source: bytes) -> ModuleType:
    root = package_root(path)
    top, *rest = path.with_suffix("").relative_to(root).parts
    if not rest:
        name = f"_dispersion_user_{top}"
    else:
        before = set(sys.modules)
        package = _package(root / top)
        name = ".".join([package, *rest]).removesuffix(".__init__")
        importlib.import_module(".".join([package, *rest[:-1]]))
        if name in sys.modules.keys() - before:  # its package has imported it
            return sys.modules[name]
    spec = importlib.util.spec_from_loader(name, SourceFileLoader(name, str(path)))
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    exec(compile(source, path, "exec"), vars(module))
    return module


def _package(folder: Path) -> str:
    """Loads a top-level package from this very folder. Gives its name, which is its own if free."""
    name = folder.name.replace(".", "_")
    library = library_named(name, folder.parent)
    taken = bool(library) and not is_installed(str(library))  # an installed copy may be stale
    while taken or name in sys.modules:
        if not taken and str(folder) in getattr(sys.modules[name], "__path__", ()):
            return name
        name, taken = f"_dispersion_user_{name}", False
    start = folder / "__init__.py"
    loader = SourceFileLoader(name, str(start)) if start.is_file() else None
    spec = ModuleSpec(name, loader, origin=str(start) if loader else None, is_package=True)
    spec.submodule_search_locations, spec.has_location = [str(folder)], bool(loader)
    sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        if loader:
            loader.exec_module(sys.modules[name])
    except BaseException:
        del sys.modules[name]
        raise
    return name


def describe_error(error: BaseException, file: Path, shown: Path | str | None = None) -> str:
    """One line that names the last line of `file` on the way to an exception, and the cause."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(file)]
    cause = f"{type(error).__name__}: {error}".removesuffix(": ").removeprefix("InvalidInput: ")
    if isinstance(error, SyntaxError) and error.filename == str(file):
        lines, cause = [error.lineno], f"SyntaxError: {error.msg}"
    return f"{shown or file}{f':{lines[-1]}' if lines else ''}: {cause}"
