"""`min`, `max` and sorting, each as a single step: a cell ends only where the answer changes."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from theory.symbolic.numbers import NUMBERS
from theory.symbolic.standard import STANDARD
from theory.tracing.paths import Path, Term
from theory.tracing.values import Varying, extreme, term_of


def choose(path: Path, plain: Any, *args: Any, **options: Any) -> Any:
    """Stands in for `min` or `max`."""
    addresses = plain, *map(id, args)
    if not options and (known := path.results.get(addresses)):
        return known[0]
    items = list(args[0]) if len(args) == 1 else args
    key = options.get("key")
    if key is None:
        kinds = set(map(type, items))
        if Varying not in kinds and kinds <= NUMBERS and items:
            return plain(items)
        if Varying in kinds and float in kinds:  # an infinity that loses takes no part
            loser = math.inf if plain is min else -math.inf
            items = [x for x in items if type(x) is not float or x != loser]
            kinds = set(map(type, items))
        if Varying in kinds and kinds <= NUMBERS:
            before = path.comparisons
            found = extreme(plain.__name__, items, path)
            if len(args) > 1 and path.comparisons == before:
                path.results[addresses] = found, args  # which keeps their addresses theirs
            return found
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
    if kinds == {tuple} and path.shortcuts and _has_fixed_ties(keys):
        places.sort(key=lambda i: keys[i][1:], reverse=reverse)
        inner, _ = order(path, [keys[i][0] for i in places], reverse)
        return [places[k] for k in inner], [term_of(x[0], path) for x in keys]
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


def _has_fixed_ties(keys: Sequence[tuple[Any, ...]]) -> bool:
    """Whether tuples start with scores that depend on ρ, and go on with what does not."""
    if len(set(map(len, keys))) > 1 or not keys[0]:
        return False
    scores, *others = (set(map(type, column)) for column in zip(*keys, strict=True))
    are_fixed = all(kinds <= NUMBERS - {Varying} or kinds == {str} for kinds in others)
    return Varying in scores and scores <= NUMBERS and are_fixed


def _are_ordered(keys: Sequence[Any]) -> bool:
    """Whether any two keys compare, as numbers do, and tuples of them."""
    kinds = set(map(type, keys))
    if kinds == {tuple}:
        return all(map(_are_ordered, zip(*keys, strict=False)))
    if float in kinds and any(x != x for x in keys if type(x) is float):
        return False
    return kinds - {float} <= NUMBERS or kinds == {str}
