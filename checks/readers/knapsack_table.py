"""Knapsacks as a table with a row for each item."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from checks.readers.limits import MAX_ITEMS, check_item_count
from checks.readers.numerals import Number
from checks.readers.options import DecimalMark, Options
from checks.readers.sources import quoted
from checks.readers.table_numbers import amounts, decimal_mark
from checks.readers.tables import Table
from checks.readers.totals import without_totals
from theory.families.knapsack.exact import Knapsack

T = TypeVar("T")


def knapsacks_of(table: Table, options: Options) -> Iterator[Knapsack]:
    mark = mark_of(table, options)
    table, values, sizes = without_totals(table, mark, options)
    rounds = _rounds(table)
    if options.capacity is None:
        capacities = _capacities(table, mark, rounds, options.separately)
    else:
        capacities = [options.capacity] * len(rounds)
    for runs, limit in zip(rounds, capacities, strict=True):
        if (count := sum(run.stop - run.start for run in runs)) > MAX_ITEMS:
            with table.at(runs[-1].stop - 1):
                check_item_count(count)
        yield Knapsack(_gather(values, runs), _gather(sizes, runs), limit)


def mark_of(table: Table, options: Options) -> DecimalMark | None:
    numeric = ["value", "size", "capacity"] if options.capacity is None else ["value", "size"]
    return decimal_mark(table, numeric, options)


def _gather(column: Sequence[T], runs: list[slice]) -> Sequence[T]:
    return column[runs[0]] if len(runs) == 1 else [entry for run in runs for entry in column[run]]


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


def _capacities(
    table: Table, mark: DecimalMark | None, rounds: list[list[slice]], separately: bool
) -> list[Number]:
    """One for each round, stated on any of its rows, or on one row for the whole table."""
    cells = table.cells.get("capacity", [])
    texts = [cell for cell in dict.fromkeys(cells) if cell.strip()]
    if not texts:
        raise table.at(0).error("the table has no capacity; give --capacity C")
    parsed = dict(zip(texts, amounts(table, "capacity", mark, texts), strict=True))
    if len(texts) == 1 and cells.count(texts[0]) == 1 and not separately:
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
