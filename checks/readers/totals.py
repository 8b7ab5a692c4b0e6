"""Rows of a table that are totals or subtotals, and not items.

One row can equal the sum of its neighbours by chance, and among many rounds some will. So a row
without a label counts only as part of a pattern: most rows that leave some column empty are sums,
or half of the rounds end in one, or the whole table does.
"""

import math
import re
from collections.abc import Collection, Sequence
from itertools import groupby, takewhile

from checks.readers.numerals import Number
from checks.readers.options import DecimalMark, Options
from checks.readers.table_numbers import amounts
from checks.readers.tables import Table

TOTAL_WORDS = ("total", "sum", "gesamt")
_LABEL = re.compile(r"\W*+((\S++ |sub-?)?totals?|(zwischen)?summe|sum|gesamt)\W*+", re.I)
_ADVICE = "give --totals skip to leave such rows out, or --totals keep if they are items"
_ADDED = 1e-14  # relative error of a sum that a spreadsheet has added in floating point
_DISPLAYED = 1e-2  # and of one whose terms it has then rounded for display


def labels_a_total(cell: str) -> bool:
    return _LABEL.fullmatch(cell) is not None


def without_totals(
    table: Table, mark: DecimalMark | None, options: Options
) -> tuple[Table, Sequence[Number], Sequence[Number]]:
    """The table without its totals, and its values and sizes."""
    labelled = set() if options.totals == "keep" else _labelled(table)
    table = _without(table, labelled, "this row is labelled a total", options)
    values, sizes = amounts(table, "value", mark), amounts(table, "size", mark)
    if options.totals == "keep":
        return table, values, sizes
    sums = _Sums(table, values, sizes)
    if options.separately:  # unless the user expects totals, a sum alone is too little to refuse
        found = set().union(*(sums.among(rows, bool(options.totals)) for rows in sums.rounds()))
    else:
        found = sums.among(range(len(table)), filled=not labelled)
    if not found:
        return table, values, sizes
    table = _without(table, found, "this row is the sum of the rows next to it", options)
    return table, amounts(table, "value", mark), amounts(table, "size", mark)


def _without(table: Table, rows: Collection[int], cause: str, options: Options) -> Table:
    if rows and (options.totals is None or len(rows) == len(table)):
        raise table.at(min(rows)).error(f"{cause}; {_ADVICE}")
    return table.without(rows) if rows else table


def _labelled(table: Table) -> set[int]:
    rows = set()
    for column in table.cells.values():
        text = "".join(column).lower()
        if any(word in text for word in TOTAL_WORDS):
            rows |= {row for row, cell in enumerate(column) if labels_a_total(cell)}
    return rows


class _Sums:
    """Finds the rows whose value and size are both sums over other rows."""

    def __init__(self, table: Table, values: Sequence[Number], sizes: Sequence[Number]) -> None:
        self._columns = values, sizes
        self._others = [
            cells for key, cells in table.cells.items() if key not in ("value", "size", "capacity")
        ]
        self._labels, label = [], ""  # a row without a round goes with the one above
        for cell in table.cells.get("round", [""] * len(table)):
            self._labels.append(label := cell.strip() or label)

    def rounds(self) -> list[list[int]]:
        rows = sorted(range(len(self._labels)), key=self._labels.__getitem__)
        return [list(run) for _, run in groupby(rows, self._labels.__getitem__)]

    def among(self, rows: Sequence[int], filled: bool) -> set[int]:
        """The totals among these rows. Only with `filled` may they be rows with no empty cell."""
        found = set().union(*(self._leaving_empty(rows, cells) for cells in self._others))
        if found or not filled:
            return found
        if len(rows) > 3 and self._is_sum(rows[-1], rows[:-1]):
            return {rows[-1]}
        if found := self._closing_rounds(rows[:-1]) if self._is_half(rows) else set():
            return found | {rows[-1]}
        return self._closing_rounds(rows)

    def _leaving_empty(self, rows: Sequence[int], cells: list[str]) -> set[int]:
        empty = [place for place, row in enumerate(rows) if not cells[row].strip()]
        if not empty or len(empty) > len(rows) / 2 + 1:
            return set()
        items = [row for row in rows if cells[row].strip()]

        def block(places: range) -> list[int]:
            """The items of one round from the first of these places on."""
            label = self._labels[rows[places[0]]] if places else None
            run = (rows[place] for place in places)
            return [*takewhile(lambda row: cells[row].strip() and self._labels[row] == label, run)]

        terms = {}
        for place in empty:
            blocks = [block(range(place - 1, -1, -1)), block(range(place + 1, len(rows)))]
            for parts in [*blocks, items] if place in (0, len(rows) - 1) else blocks:
                if self._is_sum(rows[place], parts, _DISPLAYED):
                    terms[rows[place]] = len(parts)
        return set(terms) if len(terms) > len(empty) / 2 and max(terms.values()) > 1 else set()

    def _closing_rounds(self, rows: Sequence[int]) -> set[int]:
        """Three rows are too few to suspect: 1, 2, 3 is an everyday instance."""
        runs = [list(run) for _, run in groupby(rows, self._labels.__getitem__)]
        closed = [(run, found) for run in runs if (found := self._subtotals(run))]
        if len(closed) < len(runs) / 2 or sum(len(run) for run, _ in closed) <= 3:
            return set()
        return {row for _, found in closed for row in found}

    def _subtotals(self, run: list[int]) -> list[int]:
        """The sums that split a round into groups, if its last row is one."""
        if self._is_sum(run[-1], run[:-1]):
            return run[-1:]
        found, stop = [], len(run) - 1
        while stop > 0 and (start := self._first_term(run, stop)) < stop - 1:
            if not self._is_sum(run[stop], run[start:stop]):
                break
            found.append(run[stop])
            stop = start - 1
        return found if stop < 0 else []

    def _first_term(self, run: list[int], stop: int) -> int:
        """How far up from a row the sizes must be added to reach its own."""
        sizes, start, added = self._columns[1], stop, 0.0
        while start and added < _near(sizes[run[stop]]) * (1 - _ADDED):
            start -= 1
            added += _near(sizes[run[start]])
        return start

    def _is_half(self, rows: Sequence[int]) -> bool:
        """Whether the last row is half of those above, as a total below subtotals is."""
        return self._is_sum(rows[-1], rows[:-1], times=2)

    def _is_sum(
        self, row: int, parts: Sequence[int], tolerance: float = _ADDED, times: int = 1
    ) -> bool:
        for column in self._columns:
            whole, terms = column[row], [column[part] for part in parts]
            if all(isinstance(x, int) for x in (whole, *terms)):
                equal = sum(map(int, terms)) == times * whole
            else:
                added = math.fsum(map(_near, terms))
                equal = math.isclose(added, times * _near(whole), rel_tol=tolerance) and added > 0
            if not (equal and whole):
                return False
        return True


def _near(x: Number) -> float:
    return float(x) if x < 10**290 else math.nan
