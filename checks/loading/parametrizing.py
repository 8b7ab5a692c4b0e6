"""`pytest.mark.parametrize` on a claim: a claim for each set of values, with or without pytest."""

from __future__ import annotations

import functools
import inspect
import itertools
import re
from collections.abc import Iterator
from enum import Enum
from fractions import Fraction
from typing import Any, NamedTuple

from checks.language.declaration import LONGEST_ID, Claim
from theory.errors import InvalidInput


class _Row(NamedTuple):
    label: str
    values: dict[str, Any]
    marks: list[Any]


def variants(claim: Claim, outer_marks: list[Any]) -> list[tuple[str | None, Claim]]:
    """Each with its label, which also ends its id. The marks of its class and module count too."""
    marks = [mark for mark in claim.pytestmark if mark.name == "parametrize"]
    outer = [mark for mark in outer_marks if mark.name == "parametrize"]
    if not marks and not outer:
        return [(None, claim)]
    try:
        takes = inspect.signature(claim.check).parameters.keys()
        tables = [list(_rows(*mark.args, **mark.kwargs)) for mark in (*marks, *outer)]
        if not all(tables):
            raise ValueError("it has no values, so the claim would never run")
        tables[len(marks) :] = [t for t in tables[len(marks) :] if t[0].values.keys() & takes]
        combined = [_joined(rows) for rows in itertools.product(*tables)]
        inspect.signature(claim.check).bind_partial(**combined[0].values)
        if not callable(claim.given) and (both := combined[0].values.keys() & claim.given.keys()):
            raise ValueError(f"given has {min(both)!r} too")
    except (TypeError, ValueError) as error:
        raise InvalidInput(f"{claim.location}: {claim.id}: parametrize: {error}") from None
    if not tables:
        return [(None, claim)]

    labels = [row.label for row in combined]
    ids = [f"{claim.id}.{re.sub(r'[^A-Za-z0-9.-]', '_', label)}" for label in labels]
    if len({id.lower() for id in ids}) < len(ids) or max(map(len, ids)) > LONGEST_ID:
        labels = [f"{number}-{label}" for number, label in enumerate(labels)]
        ids = [f"{claim.id}.{number}" for number in range(len(ids))]
    made = []
    for id, row in zip(ids, combined, strict=True):
        made.append(claim.checked_by(functools.partial(claim.check, **row.values), id))
        made[-1].pytestmark = [*claim.pytestmark, *row.marks]
    return list(zip(labels, made, strict=True))


def _rows(
    argnames: Any, argvalues: Any, indirect: Any = False, ids: Any = None, scope: Any = None
) -> Iterator[_Row]:
    """The arguments are those of the mark."""
    import pytest

    if indirect:
        raise ValueError("a claim cannot take indirect parameters")
    text = isinstance(argnames, str)
    names = argnames.replace(",", " ").split() if text else list(argnames)
    given_ids = iter(() if ids is None or callable(ids) else ids)
    for number, row in enumerate(argvalues):
        if not isinstance(row, type(pytest.param())):
            row = pytest.param(row) if text and len(names) == 1 else pytest.param(*row)
        if len(row.values) != len(names):
            raise ValueError(f"{tuple(row.values)} does not have one value for each of {names}")
        values, listed = dict(zip(names, row.values, strict=True)), next(given_ids, None)
        own = (
            _label((ids(value) if callable(ids) else None) or value, f"{name}{number}")
            for name, value in values.items()
        )
        label = row.id if isinstance(row.id, str) else "-".join(own) if listed is None else listed
        yield _Row(str(label), values, list(row.marks))


def _label(value: object, otherwise: str) -> str:
    if value is None or isinstance(value, str | int | float | Fraction | Enum):
        return str(value)
    return getattr(value, "__name__", otherwise)


def _joined(rows: tuple[_Row, ...]) -> _Row:
    values = {name: value for row in rows for name, value in row.values.items()}
    marks = [mark for row in rows for mark in row.marks]
    return _Row("-".join(row.label for row in rows), values, marks)
