"""Finding claims: the built-in ones, or those of a user's file."""

import contextlib
import difflib
import importlib
import importlib.util
import inspect
import pkgutil
import sys
import traceback
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

import checks.claims
from checks.declaration import Claim, claims_among
from theory.errors import InvalidInput


@cache
def load_claims(file: Path | None = None) -> dict[str, Claim]:
    """The claims of a file by id, or the built-in claims in the order of the lecture."""
    if file is None:
        order = checks.claims.LECTURE_ORDER
        names = sorted(module.name for module in pkgutil.iter_modules(checks.claims.__path__))
        names.sort(key=lambda name: [*map(name.startswith, order), True].index(True))
        return claims_in(importlib.import_module(f"checks.claims.{name}") for name in names)
    if claims := claims_in([load_module(file)]):
        return claims
    raise InvalidInput(f"{file}: declares no claim; put @claim(...) on a top-level function")


def claims_in(modules: Iterable[ModuleType]) -> dict[str, Claim]:
    """The claims that modules name at their top level, by id."""
    found: dict[str, Claim] = {}
    for module in modules:
        for value in vars(module).values():
            for each in claims_among(value):
                if found.setdefault(each.id, each) is not each:
                    line = inspect.unwrap(each.check).__code__.co_firstlineno
                    raise InvalidInput(f"{each.file}:{line}: the id {each.id} is used twice")
    return found


def select(claims: dict[str, Claim], patterns: Sequence[str]) -> list[Claim]:
    """A whole id selects that claim alone, and anything else the ids that start with it."""
    chosen = set() if patterns else set(claims)
    for pattern in patterns:
        matches = (
            [pattern] if pattern in claims else [id for id in claims if id.startswith(pattern)]
        )
        if not matches:
            close = difflib.get_close_matches(pattern, claims, n=1)
            hint = f"did you mean {close[0]}?" if close else "`dispersion claims` lists them"
            raise InvalidInput(f"no claim's id starts with {pattern!r}; {hint}")
        chosen.update(matches)
    return [claim for id, claim in claims.items() if id in chosen]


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
