"""What a variable may hold after any number of passes: its shape, with the numbers left out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any, TypeAlias

import numpy as np

from checks.proving.numbers import Kind, Unknown, either, here, kind_of
from checks.proving.state import Route, is_infinite, label
from checks.proving.vectors import Template, Vector
from theory.proving import Term
from theory.symbolic.numbers import NUMBERS

# The forms that a value may take, each with the shapes of its parts. A number's form is its kind.
Shape: TypeAlias = dict[tuple[Any, ...], tuple["Shape", ...]]

_MOST_FORMS = 4


class Shapeless(Exception):
    """The value cannot be described in this way."""


def shape_of(x: Any, references: Counter[int], lengths: set[Term]) -> Shape:
    """A list or an array must have no other name, since its unknown successor will have none."""
    inner: Any = ()
    form: tuple[Any, ...]
    if x is None or type(x) in (bool, str) or is_infinite(x):
        form = "constant", type(x), x
    elif type(x) in NUMBERS:
        form = "number", bool if getattr(x, "kind", None) is bool else either(kind_of(x))
    elif type(x) is Template and x.length in lengths:
        form, inner = ("entries", x.length), [x.entry]
    elif type(x) is Vector:
        form, inner = ("vector", x.is_array, references[id(x)] > 1), [x.item]
    elif isinstance(x, tuple) and (type(x) is tuple or hasattr(x, "_make")):
        form, inner = ("tuple", type(x), len(x)), x
    elif references[id(x)] > 1:
        raise Shapeless
    elif type(x) is list:
        form, inner = ("list", len(x)), x
    elif type(x) is np.ndarray and x.dtype == object and _owns_its_entries(x, references):
        form, inner = ("array", x.shape), x.ravel().tolist()
    else:
        raise Shapeless
    return {form: tuple(shape_of(each, references, lengths) for each in inner)}


def _owns_its_entries(x: Any, references: Counter[int]) -> bool:
    return x.base is None or (references[id(x.base)] == 1 and x.base.size == x.size)


def joined(a: Shape, b: Shape) -> Shape:
    found = dict(a)
    for form, inner in b.items():
        if form in found:
            inner = tuple(map(joined, found[form], inner))
        found[form] = inner
    kinds: list[Kind] = [form[1] for form in found if form[0] == "number" and form[1] is not bool]
    if len(kinds) > 1:
        found = {form: x for form, x in found.items() if form[0] != "number" or form[1] is bool}
        found["number", None] = ()
    if len(found) > _MOST_FORMS:
        raise Shapeless
    return found


def unknown(shape: Shape, route: Route, key: Hashable, length: Term | None = None) -> Any:
    """Any value of this shape. The same key and route give the same variables."""
    path = here()
    if length is not None and len(shape) > 1:
        path.cannot(f"`{label(route)}`, whose entries change their type,")
    form, inner = list(shape.items())[path.choose(len(shape))]
    match form:
        case "constant", _, value:
            return value
        case "number", kind:
            whole = kind in (int, bool)
            if length is None:
                return Unknown(path.entries.variable((key, route), label(route), whole), kind, path)
            term = path.entries.entry((key, route), label(route), length, whole)
            if kind is bool:
                path.assume((term >= 0) & (term <= 1))
            return Unknown(term, kind, path)
        case "entries", size:
            if size not in path.lengths:
                path.cannot(f"`{label(route)}`, whose length changes,")
            return Template(size, unknown(inner[0], route, key, size))
        case "vector", is_array, shared:
            path.frozen |= is_array and shared
            item = unknown(inner[0], route, key)
            return Vector(item.length, item, is_array)
    values = [unknown(each, (*route, i), key, length) for i, each in enumerate(inner)]
    if form[0] == "array":
        return np.fromiter(values, object, len(values)).reshape(form[1]).copy()
    return values if form[0] == "list" else getattr(form[1], "_make", tuple)(values)


def numbers_in(x: Any, route: Route) -> Iterator[tuple[Route, Any]]:
    """Each number of a value that has a shape, with the route that `unknown` gives it."""
    if type(x) in NUMBERS and type(x) is not bool:
        yield route, x
    elif type(x) in (Vector, Template):
        yield from numbers_in(x.item if type(x) is Vector else x.entry, route)
    elif isinstance(x, list | tuple | np.ndarray):
        for i, each in enumerate(x.ravel().tolist() if isinstance(x, np.ndarray) else x):
            yield from numbers_in(each, (*route, i))
