"""Finding claims: the built-in ones, or those of a user's file."""

import difflib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from types import ModuleType

import checks.claims
from checks.language.declaration import Claim
from checks.language.profiles import Profile
from checks.loading.discovery import members
from checks.loading.usercode import load_module, load_object
from theory.errors import InvalidInput

_copies: list[Path] = []


def use_copy(file: Path) -> None:
    """From now on, load this copy in place of the user's file, as a cluster's worker must."""
    _copies[:] = [file]


@cache
def load_claims(file: Path | None = None, learner: str | None = None) -> dict[str, Claim]:
    """By id: the claims of a file, those on a user's learner, or else the built-in ones."""
    if _copies:
        file = file and _copies[0]
        learner = learner and f"{_copies[0]}:{learner.rpartition(':')[2]}"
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
    """The claims that modules declare or import, by id."""
    return by_id(each.bound() for module in modules for each in members(vars(module)))


def by_id(claims: Iterable[Claim]) -> dict[str, Claim]:
    found: dict[str, Claim] = {}
    for each in claims:
        if found.setdefault(each.id, each) is not each:
            raise InvalidInput(f"{each.location}: the id {each.id} is used twice")
    return found


def refuse_unfit(claims: Iterable[Claim]) -> None:
    """Raises if a claim has an argument that nothing supplies, or an example that does not fit."""
    for each in claims:
        if not callable(each.given):
            try:
                each.strategies(Profile.QUICK)
                _ = each.examples
            except InvalidInput as error:
                raise InvalidInput(f"{each.location}: {error}") from None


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
