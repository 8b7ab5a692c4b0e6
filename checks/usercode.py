"""Loading a user's Python file, and saying where in it an error arose."""

import contextlib
import importlib.util
import sys
import traceback
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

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
    """Run a user's Python file as a module that can import its neighbours."""
    path = file.resolve()
    source = file.read_bytes()
    name = f"_dispersion_user_{path.stem}"
    spec = importlib.util.spec_from_loader(name, SourceFileLoader(name, str(path)))
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    try:
        with contextlib.redirect_stdout(sys.stderr):  # standard output belongs to --json
            exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise InvalidInput(describe_error(error, path, shown=file)) from error
    return module


def describe_error(error: BaseException, file: Path, shown: Path | str | None = None) -> str:
    """One line that names the last line of `file` on the way to an exception, and the cause."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(file)]
    cause = f"{type(error).__name__}: {error}".removesuffix(": ").removeprefix("InvalidInput: ")
    if isinstance(error, SyntaxError) and error.filename == str(file):
        lines, cause = [error.lineno], f"SyntaxError: {error.msg}"
    return f"{shown or file}{f':{lines[-1]}' if lines else ''}: {cause}"
