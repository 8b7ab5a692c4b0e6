"""Sorting by keys that depend on ρ."""

from collections.abc import Iterable
from typing import Any

from theory.tracing.paths import Path
from theory.tracing.values import Traced, expression_of, key_of


def sort(path: Path, items: Iterable[Any], /, *, key: Any = None, reverse: Any = False) -> Any:
    """Repairs the order that the same keys had in the last run, at about one comparison each."""
    items = list(items)
    keys = items if key is None else list(map(key, items))
    order = list(range(len(keys)))
    if Traced in set(map(type, keys)):
        terms: list[Any] = [
            x.expression if type(x) is Traced else key_of(x) is not None and expression_of(x, path)
            for x in keys
        ]
        known = path.results.setdefault(("sorted", bool(reverse), *terms), order)
        if known is not order and False not in terms:
            sign, wrong = path.sign, -1 if reverse else 1
            for place in range(1, len(known)):
                while place and sign(terms[known[place - 1]], terms[known[place]]) == wrong:
                    known[place - 1], known[place] = known[place], known[place - 1]
                    place -= 1
            return [items[i] for i in known]
    order.sort(key=keys.__getitem__, reverse=reverse)
    return [items[i] for i in order]
