"""The claims that a module declares, for pytest and the commands alike. None is passed over."""

from __future__ import annotations

import contextlib
import functools
import inspect
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from checks.language.declaration import DECLARED, Claim, claims_among
from checks.loading.parametrizing import variants
from checks.loading.usercode import describe_error
from theory.errors import InvalidInput


@dataclass(frozen=True)
class Member:
    """A claim where it stands. A method is not yet bound."""

    claim: Claim
    path: tuple[str, ...]  # the names of the classes around it, and then its own
    classes: tuple[type, ...]
    test_name: str  # its id, with any parameters in brackets

    def bound(self) -> Claim:
        """The claim, on a new instance of its class if it is a method."""
        if not self.classes or not self.claim.receiver:
            return self.claim
        owner = self.classes[-1]
        try:
            return self.claim.bound_to(owner if self.claim.receiver == "cls" else owner())
        except Exception as error:
            cause = describe_error(error, self.claim.file)
            need = f"{self.claim.id} needs an instance, but {owner.__name__}() failed"
            raise InvalidInput(f"{self.claim.location}: {need}: {cause}") from error


def members(names: Mapping[str, Any]) -> list[Member]:
    """The claims in a module's globals: by name, in a list or dict, in a class, or wrapped."""
    found = list(_walk(names, names.get("__name__"), (), ()))
    plain = {(each.claim, each.classes) for each in found if each.wrapper is None}
    chosen: dict[tuple[Claim, tuple[type, ...]], _Found] = {}
    for each in found:
        if each.wrapper is None or (each.claim, each.classes) not in plain:
            chosen.setdefault((each.claim, each.classes), each)
    _refuse_hidden(names, [each.claim for each in found])
    bases = {base for each in found for kind in each.classes[-1:] for base in kind.__mro__[1:]}
    return [
        member
        for each in chosen.values()
        if not (each.classes and _is_mixin(each.classes[-1], bases))
        for member in each.expanded(marks_of(names))
    ]


def marks_of(names: Mapping[str, Any]) -> list[Any]:
    """The pytest marks of a module or a class."""
    marks = names.get("pytestmark", [])
    return list(marks) if isinstance(marks, list | tuple) else [marks]


def class_marks(classes: tuple[type, ...]) -> list[Any]:
    return [mark for kind in classes for base in kind.__mro__ for mark in marks_of(vars(base))]


@dataclass(frozen=True)
class _Found:
    claim: Claim
    wrapper: Any  # what a decorator above `@claim` has made of it, if anything
    path: tuple[str, ...]
    classes: tuple[type, ...]

    def expanded(self, module_marks: list[Any]) -> Iterator[Member]:
        claim = self.claim
        if self.wrapper is not None:
            claim = claim.checked_by(self.wrapper)
            claim.adopt_decorators(self.wrapper)
        if self.classes and self.path[-1] not in vars(self.classes[-1]):  # it is inherited
            claim = claim.checked_by(claim.check, f"{claim.id}.{self.classes[-1].__name__}")
        for label, variant in variants(claim, [*class_marks(self.classes), *module_marks]):
            name = claim.id if label is None else f"{claim.id}[{label}]"
            yield Member(variant, self.path, self.classes, name)


def _walk(
    names: Mapping[str, Any], home: str | None, path: tuple[str, ...], classes: tuple[type, ...]
) -> Iterator[_Found]:
    for name, value in list(names.items()):
        if name == DECLARED:
            continue
        if issubclass(type(value), type):
            if value not in classes and any(_may_hold_claims(b, home) for b in value.__mro__):
                inside = {k: v for base in value.__mro__[-2::-1] for k, v in vars(base).items()}
                yield from _walk(inside, home, (*path, name), (*classes, value))
            continue
        value = value.__func__ if type(value) in (staticmethod, classmethod) else value
        for each in claims_among(value):
            yield _Found(each, None, (*path, name), classes)
        if type(value) is not Claim and (wrapped := unwrapped_claim(value)):
            yield _Found(wrapped, value, (*path, name), classes)


def _may_hold_claims(kind: type, home: str | None) -> bool:
    module = getattr(sys.modules.get(kind.__module__), "__dict__", {})
    return kind.__module__ == home or DECLARED in module


def _is_mixin(kind: type, bases: set[type]) -> bool:
    """As in pytest, a base class that is not named as a test runs only through its subclasses."""
    return kind in bases and not kind.__name__.startswith("Test")


def unwrapped_claim(value: Any) -> Claim | None:
    """The claim inside wrappers that were made with `functools.wraps`."""
    while callable(value) and type(value) is not Claim:
        value = inspect.getattr_static(value, "__wrapped__", None)
    return value if type(value) is Claim else None


def _refuse_hidden(names: Mapping[str, Any], reached: list[Claim]) -> None:
    """Raises if a claim was declared, and then left where nothing would run it."""
    checks = {id(each.check) for each in reached}
    decorated = [
        each
        for each in names.get(DECLARED, [])
        if (name := getattr(each.check, "__name__", "<lambda>")) != "<lambda>"
        and names.get(name) is not each.check
    ]
    seen: set[int] = set()
    enclosed = [each for value in list(names.values()) for each in _enclosed(value, seen)]
    for each in (*decorated, *enclosed):
        if id(each.check) not in checks:
            raise InvalidInput(
                f"{each.location}: the claim {each.id} would never run, because a decorator above "
                "@claim hides it or its name is used again; move that decorator below @claim, or "
                "keep the claim under a name of its own or in a list"
            )


def _enclosed(value: Any, seen: set[int]) -> Iterator[Claim]:
    """The claims that a wrapper holds on to, as far as they can be seen."""
    if not callable(value) or issubclass(type(value), type) or id(value) in seen:
        return
    seen.add(id(value))
    held: list[object] = []
    if type(value) is Claim:
        yield value
    elif type(value) is FunctionType:
        for cell in value.__closure__ or ():
            with contextlib.suppress(ValueError):  # the cell is empty
                held.append(cell.cell_contents)
    elif type(value) is functools.partial:
        held.append(value.func)
    else:
        with contextlib.suppress(AttributeError):
            held += object.__getattribute__(value, "__dict__").values()
    for each in held:
        yield from _enclosed(each, seen)
