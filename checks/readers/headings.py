"""Which heading of a table, or key of an object, stands for which role."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from checks.readers.options import Options
from checks.readers.sources import quoted
from theory.errors import InvalidInput

Usual = Mapping[str, Collection[str]]  # each role's usual headings, in lower case

LABELS = ("{} id", "{} no", "{} number")
_UNIT = re.compile(r"[(\[]|[ _](?:in[ _])?(?:kg|g|lbs?|usd|eur|gbp)\s*$", re.I)


def spellings(*nouns: str, forms: Sequence[str] = ()) -> set[str]:
    phrases = {form.format(noun) for noun in nouns for form in ("{}", *forms)}
    phrases |= {phrase + "s" for phrase in phrases}
    return phrases | {phrase.replace(" ", "") for phrase in phrases}


KNAPSACK = {
    "value": spellings("value", "profit", "utility", "benefit", "val", forms=["item {}"])
    | {"v", "utilities"},
    "size": spellings("size", "weight", "wt", forms=["item {}"]) | {"s", "w"},
    "capacity": spellings("capacity", forms=["max {}", "maximum {}", "knapsack {}"])
    | spellings("capacities", "cap", "budget", "max weight", "weight limit"),
    "round": spellings("round", "instance", "problem", forms=LABELS),
}


class Headings:
    """The usual headings of some roles, and those that `--columns value=Revenue` puts first."""

    def __init__(self, usual: Usual, required: Sequence[str], options: Options) -> None:
        for role in (roles := options.roles):
            if role not in ("", "-", "_") and (role not in usual or roles.count(role) > 1):
                raise InvalidInput(
                    f"--columns takes each of {', '.join(usual)} at most once, and _ for a "
                    f"column to ignore; found {quoted(role)}"
                )
        entries = (entry.partition("=") for entry in (options.columns or "").split(","))
        self.chosen = {role.strip().lower(): text for role, sign, text in entries if sign}
        self.required = [*dict.fromkeys([*required, *self.chosen])]
        self._wanted = {**usual, **{role: [_plain(text)] for role, text in self.chosen.items()}}

    def find(self, row: Sequence[str]) -> dict[str, list[int]]:
        """The places in this row that could be each role's. A unit after a heading is ignored."""
        whole, bare = [*map(_plain, row)], [*map(_bare, row)]
        found: dict[str, list[int]] = {}
        for role in sorted(self._wanted, key=lambda role: role not in self.chosen):
            taken = {index for indices in found.values() for index in indices}
            for texts in (whole, bare) if role in self.chosen else (bare,):
                matches = [i for i, text in enumerate(texts) if text in self._wanted[role]]
                if matches := [index for index in matches if index not in taken]:
                    found.setdefault(role, matches)
        return found

    def match(self, row: Sequence[str]) -> dict[str, int] | None:
        """Each role's place, if this row has all the required ones."""
        found = self.find(row)
        return _only(found, row) if set(self.required) <= set(found) else None


def _only(found: Mapping[str, Sequence[int]], row: Sequence[str]) -> dict[str, int]:
    for role, (first, *others) in found.items():
        if others:
            raise InvalidInput(
                f"both {quoted(row[first])} and {quoted(row[others[0]])} could be the {role}; "
                f"rename one, or choose with --columns {role}=HEADING"
            )
    return {role: index for role, (index,) in found.items()}


@lru_cache(maxsize=256)
def knapsack_keys(keys: tuple[str, ...], options: Options) -> dict[str, str]:
    """The key of each role among those of an object or of arrays. Our own names come first."""
    headings = Headings(KNAPSACK, [], options)
    found = headings.find(keys)
    if not {"value", "size"} <= set(found):
        return {}
    own = {"value": "values", "size": "sizes", "capacity": "capacity"}
    found |= {
        role: [keys.index(key)]
        for role, key in own.items()
        if key in keys and role not in headings.chosen
    }
    if "round" in found:  # it is only a label, so any will do
        found["round"] = found["round"][:1]
    return {role: keys[index] for role, index in _only(found, keys).items()}


def _plain(heading: str) -> str:
    """'Max. Capacity' as 'max capacity'."""
    return " ".join(re.findall(r"[^\W_]+", heading.casefold()))


def _bare(heading: str) -> str:
    return _plain(_UNIT.split(heading)[0])
