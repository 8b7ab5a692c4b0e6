"""`min`, `max` and sorting, each as a single step: a cell ends only where the answer changes."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from theory.symbolic.numbers import NUMBERS
from theory.symbolic.standard import STANDARD
from theory.tracing.paths import Path, Term
from theory.tracing.values import Varying, extreme, term_of


def choose(path: Path, plain: Any, *args: Any, **options: Any) -> Any:
    """Stands in for `min` or `max`."""
    items = list(args[0]) if len(args) == 1 else args
    key = options.get("key")
    if key is None and Varying in (kinds := set(map(type, items))) and kinds <= NUMBERS:
        return extreme(plain.__name__, items, path)
    if not items or not path.shortcuts:
        return STANDARD[plain](items, **options)
    return items[winner(path, plain, items if key is None else list(map(key, items)))]


def winner(path: Path, plain: Any, keys: Sequence[Any]) -> int:
    """The place of the first least or greatest key."""

    def find() -> int:
        return plain(range(len(keys)), key=keys.__getitem__)  # type: ignore[no-any-return]

    if not (path.shortcuts and _are_ordered(keys)):
        return find()
    before = path.comparisons
    best = path.aside(find)
    if path.comparisons != before:
        for each in keys:  # these comparisons end the cell
            _ = each < keys[best]
    return best


def order(path: Path, keys: Sequence[Any], reverse: bool) -> tuple[list[int], list[Term] | None]:
    """The places of the keys, in their stable order.

    If they are numbers that depend on ρ it gives their terms too, and leaves the cell as it was:
    `certify` ends it. It repairs the order of the last run, at about one comparison a key.
    """
    places = list(range(len(keys)))
    if Varying in (kinds := set(map(type, keys))) and kinds <= NUMBERS and path.shortcuts:
        terms = [x.term if type(x) is Varying else term_of(x, path) for x in keys]
        known = path.results.setdefault(("sorted", reverse, *terms), places)
        if known is places or not path.aside(_repair, path, known, terms, reverse):
            known[:] = path.aside(
                lambda: sorted(range(len(keys)), key=keys.__getitem__, reverse=reverse)
            )
        return known, terms
    places.sort(key=keys.__getitem__, reverse=reverse)
    return places, None


def certify(path: Path, places: Iterable[int], terms: list[Term] | None) -> None:
    if terms:
        sign = path.sign
        for f, g in pairwise(map(terms.__getitem__, places)):
            sign(f, g)


def _repair(path: Path, places: list[int], terms: list[Term], reverse: bool) -> bool:
    """An insertion sort, which gives up if the order has changed much."""
    sign, wrong, moves = path.sign, -1 if reverse else 1, 8 * len(places)
    for place in range(1, len(places)):
        while place:
            a, b = places[place - 1], places[place]
            found = sign(terms[a], terms[b])
            if found != wrong and (found or a < b):
                break
            places[place - 1], places[place] = b, a
            place, moves = place - 1, moves - 1
        if moves < 0:
            return False
    return True


def _are_ordered(keys: Sequence[Any]) -> bool:
    """Whether any two keys compare, as numbers do, and tuples of them."""
    kinds = set(map(type, keys))
    if kinds == {tuple}:
        return all(map(_are_ordered, zip(*keys, strict=False)))
    if float in kinds and any(x != x for x in keys if type(x) is float):
        return False
    return kinds - {float} <= NUMBERS or kinds == {str}
