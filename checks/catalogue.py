"""Finding claims: the built-in ones, or those of a user's file."""

import difflib
import inspect
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from types import ModuleType

import checks.claims
from checks.declaration import Claim, claims_among
from checks.usercode import load_module, load_object
from theory.errors import InvalidInput

_copies: list[Path] = []


def use_copies_in(folder: Path) -> None:
    """From now on, find a user's file by its name in this folder, as a cluster's worker must."""
    _copies[:] = [folder]


@cache
def load_claims(file: Path | None = None, learner: str | None = None) -> dict[str, Claim]:
    """By id: the claims of a file, those on a user's learner, or else the built-in ones."""
    if _copies:
        file = file and _copies[0] / file.name
        learner = learner and str(_copies[0] / Path(learner).name)
    if learner is not None:
        if file is not None:
            raise InvalidInput("give either --claims or --learner")
        from checks.conformance.learner import learner_claims

        return {each.id: each for each in learner_claims(load_object(learner))}
    if file is None:
        return claims_in(checks.claims.modules())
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
