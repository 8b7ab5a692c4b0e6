"""Knapsacks as a table with a row for each item."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Literal

from checks.readers.limits import MAX_ITEMS, check_item_count
from checks.readers.numerals import Number
from checks.readers.sources import Source, quoted
from checks.readers.table_numbers import DecimalMark, amounts, decimal_mark
from checks.readers.tables import Table, read_table
from theory.knapsack import Knapsack

Totals = Literal["skip", "keep"]


def _spellings(*nouns: str, forms: Sequence[str]) -> set[str]:
    phrases = {form.format(noun) for noun in nouns for form in ("{}", "{}s", *forms)}
    return phrases | {phrase.replace(" ", "") for phrase in phrases}


HEADINGS = {
    "value": _spellings("value", "profit", "utility", "benefit", forms=["item {}"]) | {"v", "val"},
    "size": _spellings("size", "weight", forms=["item {}"]) | {"s", "w", "wt"},
    "capacity": _spellings("capacity", forms=["max {}", "maximum {}", "knapsack {}"])
    | {"capacities", "cap", "budget", "max weight", "weight limit"},
    "round": _spellings("round", "instance", "problem", forms=["{} id", "{} no", "{} number"]),
}
_TOTAL_LABEL = re.compile(r"\W*(grand |sub-?)?(totals?|sum|summe|gesamt)\W*", re.I)
_TOTAL_WORDS = ("total", "sum", "gesamt")
_TOTALS_ADVICE = "give --totals skip to leave it out, or --totals keep if it is an item"


def read_csv(
    source: Source,
    capacity: Number | None,
    columns: str | None,
    decimal: DecimalMark | None,
    totals: Totals | None,
) -> Iterator[Knapsack]:
    table = read_table(source, HEADINGS, ["value", "size"], columns)
    numeric = ["value", "size"] if capacity is not None else ["value", "size", "capacity"]
    mark = decimal or decimal_mark(table, [role for role in numeric if role in table.cells])
    rows, values, sizes = _items(table, mark, totals)
    rounds = _rounds(table, rows)
    if capacity is None:
        capacities = _capacities(table, mark, rows, rounds)
    else:
        capacities = [capacity] * len(rounds)
    for runs, limit in zip(rounds, capacities, strict=True):
        if (count := sum(run.stop - run.start for run in runs)) > MAX_ITEMS:
            with table.at(rows[runs[-1].stop - 1]):
                check_item_count(count)
        yield Knapsack(_gather(values, runs), _gather(sizes, runs), limit)


def _gather(column: Sequence[Number], runs: list[slice]) -> Sequence[Number]:
    return column[runs[0]] if len(runs) == 1 else [entry for run in runs for entry in column[run]]


def _items(
    table: Table, mark: DecimalMark, totals: Totals | None
) -> tuple[Sequence[int], Sequence[Number], Sequence[Number]]:
    """The rows that are items, with their values and sizes."""
    rows: Sequence[int] = range(len(table.cells["value"]))
    if totals != "keep" and (labelled := _labelled_totals(table)):
        if totals is None:
            raise table.at(min(labelled)).error(f"this row is labelled a total; {_TOTALS_ADVICE}")
        rows = [row for row in rows if row not in labelled]
        if not rows:
            raise table.at(0).error("the table has only totals")
    values, sizes = amounts(table, "value", mark, rows), amounts(table, "size", mark, rows)
    if totals != "keep" and _ends_in_sum(values) and _ends_in_sum(sizes):
        if totals == "skip":
            return rows[:-1], values[:-1], sizes[:-1]
        raise table.at(rows[-1]).error(f"this row is the sum of those above; {_TOTALS_ADVICE}")
    return rows, values, sizes


def _labelled_totals(table: Table) -> set[int]:
    text = table.source.text.lower()
    last_line = max(text.rfind(word) for word in _TOTAL_WORDS)
    if last_line < 0 or text.count("\n", 0, last_line) < table.start:
        return set()
    rows = enumerate(table.rows())
    return {index for index, (_, row) in rows if any(map(_TOTAL_LABEL.fullmatch, row))}


def _ends_in_sum(numbers: Sequence[Number]) -> bool:
    """Three rows are too few to suspect: 1, 2, 3 is an everyday instance."""
    if len(numbers) < 4 or not numbers[-1]:
        return False
    remainder = Fraction(numbers[-1])
    for index in range(len(numbers) - 1):
        remainder -= Fraction(numbers[index])
        if remainder < 0:
            return False
    return remainder == 0


def _rounds(table: Table, rows: Sequence[int]) -> list[list[slice]]:
    """Each round as its runs of neighbours in `rows`, in order of first appearance."""
    if "round" not in table.cells:
        return [[slice(0, len(rows))]]
    rounds: dict[str, list[slice]] = {}
    start = 0
    for label, run in groupby(map(table.cells["round"].__getitem__, rows)):
        if not label.strip():
            raise table.at(rows[start]).error("the round is missing")
        stop = start + len(list(run))
        rounds.setdefault(label.strip(), []).append(slice(start, stop))
        start = stop
    return list(rounds.values())


def _capacities(
    table: Table, mark: DecimalMark, rows: Sequence[int], rounds: list[list[slice]]
) -> list[Number]:
    """One for each round, stated on any of its rows. A table with only one gives it to all."""
    column = table.cells.get("capacity", [])
    first_rows = dict(zip(reversed(column), reversed(range(len(column))), strict=True))
    cells = column if len(rows) >= len(column) else [column[row] for row in rows]
    stated = [cell for cell in dict.fromkeys(cells) if cell.strip()]
    if not stated:
        raise table.at(0).error("the table has no capacity; give --capacity C")
    numbers = [amounts(table, "capacity", mark, [first_rows[cell]])[0] for cell in stated]
    parsed = dict(zip(stated, numbers, strict=True))
    if len(set(numbers)) == 1:
        return numbers[:1] * len(rounds)
    capacities = []
    for runs in rounds:
        found = {parsed[cell] for run in runs for cell in set(cells[run]) if cell in parsed}
        if len(found) != 1:
            own = [row for run in runs for row in rows[run]]
            if not found:
                raise table.at(own[0]).error("this round has no capacity")
            first, *others = (row for row in own if column[row] in parsed)
            other = next(row for row in others if parsed[column[row]] != parsed[column[first]])
            raise table.at(other).error(
                f"the capacity changes from {quoted(column[first])} to {quoted(column[other])} "
                "within a round; if a column tells rounds apart, give --round-column HEADING"
            )
        capacities.append(found.pop())
    return capacities
