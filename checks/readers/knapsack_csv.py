"""Knapsacks as a table with a row for each item."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, TypeVar

from checks.readers.limits import MAX_ITEMS, check_item_count
from checks.readers.numerals import Number
from checks.readers.sources import Source, quoted
from checks.readers.table_numbers import DecimalMark, amounts, decimal_mark
from checks.readers.tables import Table, read_table
from theory.families.knapsack.exact import Knapsack

T = TypeVar("T")
Totals = Literal["skip", "keep"]


def spellings(*nouns: str, forms: Sequence[str]) -> set[str]:
    phrases = {form.format(noun) for noun in nouns for form in ("{}", "{}s", *forms)}
    return phrases | {phrase.replace(" ", "") for phrase in phrases}


HEADINGS = {
    "value": spellings("value", "profit", "utility", "benefit", forms=["item {}"]) | {"v", "val"},
    "size": spellings("size", "weight", forms=["item {}"]) | {"s", "w", "wt"},
    "capacity": spellings("capacity", forms=["max {}", "maximum {}", "knapsack {}"])
    | {"capacities", "cap", "budget", "max weight", "weight limit"},
    "round": spellings("round", "instance", "problem", forms=["{} id", "{} no", "{} number"]),
}
_TOTAL_LABEL = re.compile(r"\W*+((\S++ |sub-?)?totals?|sum|summe|gesamt)\W*+", re.I)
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
    table, values, sizes = _items(table, mark, totals)
    rounds = _rounds(table)
    capacities = _capacities(table, mark, rounds) if capacity is None else [capacity] * len(rounds)
    for runs, limit in zip(rounds, capacities, strict=True):
        if (count := sum(run.stop - run.start for run in runs)) > MAX_ITEMS:
            with table.at(runs[-1].stop - 1):
                check_item_count(count)
        yield Knapsack(_gather(values, runs), _gather(sizes, runs), limit)


def _gather(column: Sequence[T], runs: list[slice]) -> Sequence[T]:
    return column[runs[0]] if len(runs) == 1 else [entry for run in runs for entry in column[run]]


def _items(
    table: Table, mark: DecimalMark, totals: Totals | None
) -> tuple[Table, Sequence[Number], Sequence[Number]]:
    """The table without its totals, and the values and sizes."""
    if totals != "keep" and (labelled := _labelled_totals(table)):
        if totals is None or len(labelled) == len(table):
            raise table.at(min(labelled)).error(f"this row is labelled a total; {_TOTALS_ADVICE}")
        table, totals = table.without(labelled), "keep"
    values, sizes = amounts(table, "value", mark), amounts(table, "size", mark)
    if totals != "keep" and _ends_in_sum(values) and _ends_in_sum(sizes):
        last = len(table) - 1
        if totals is None:
            raise table.at(last).error(f"this row is the sum of those above; {_TOTALS_ADVICE}")
        return table.without({last}), values[:-1], sizes[:-1]
    return table, values, sizes


def labels_a_total(cell: str) -> bool:
    return _TOTAL_LABEL.fullmatch(cell) is not None


def _labelled_totals(table: Table) -> set[int]:
    text = table.source.text.lower()
    last_line = max(text.rfind(word) for word in _TOTAL_WORDS)
    if last_line < 0 or text.count("\n", 0, last_line) < table.start:
        return set()
    rows = enumerate(table.rows())
    return {index for index, (_, row) in rows if any(map(labels_a_total, row))}


def _ends_in_sum(numbers: Sequence[Number]) -> bool:
    """Three rows are too few to suspect: 1, 2, 3 is an everyday instance."""
    if len(numbers) < 4 or not numbers[-1] or any(x > numbers[-1] for x in numbers):
        return False
    if all(isinstance(x, int) for x in numbers):
        return sum(map(int, numbers[:-1])) == numbers[-1]
    try:  # a spreadsheet adds in floating point
        *parts, last = map(float, numbers)
        return 0 < last < math.inf and math.isclose(math.fsum(parts), last, rel_tol=1e-14)
    except OverflowError:
        return False


def _rounds(table: Table) -> list[list[slice]]:
    """Each round as its runs of neighbouring rows, in order of first appearance."""
    if "round" not in table.cells:
        return [[slice(0, len(table))]]
    rounds: dict[str, list[slice]] = {}
    start = 0
    for label, run in groupby(table.cells["round"]):
        if not label.strip():
            raise table.at(start).error("the round is missing")
        stop = start + len(list(run))
        rounds.setdefault(label.strip(), []).append(slice(start, stop))
        start = stop
    return list(rounds.values())


def _capacities(table: Table, mark: DecimalMark, rounds: list[list[slice]]) -> list[Number]:
    """One for each round, stated on any of its rows, or on one row for the whole table."""
    cells = table.cells.get("capacity", [])
    texts = [cell for cell in dict.fromkeys(cells) if cell.strip()]
    if not texts:
        raise table.at(0).error("the table has no capacity; give --capacity C")
    parsed = dict(zip(texts, amounts(table, "capacity", mark, texts), strict=True))
    if len(texts) == 1 and cells.count(texts[0]) == 1:
        return [parsed[texts[0]]] * len(rounds)
    capacities = []
    for runs in rounds:
        stated = [cell for cell in dict.fromkeys(_gather(cells, runs)) if cell in parsed]
        if not stated:
            raise table.at(runs[0].start).error("this round has no capacity")
        for other in stated[1:]:
            if parsed[other] != parsed[stated[0]]:
                rows = _gather(range(len(table)), runs)
                raise table.at(next(row for row in rows if cells[row] == other)).error(
                    f"the capacity changes from {quoted(stated[0])} to {quoted(other)} within a "
                    "round; if a column tells rounds apart, give --round-column HEADING"
                )
        capacities.append(parsed[stated[0]])
    return capacities
