"""CSV and TSV files: the delimiter, the header, and the columns that a reader asks for."""

import _csv
import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from checks.readers.numerals import NOT_FINITE, NUMERAL
from checks.readers.sources import Position, Source, quoted
from theory.errors import InvalidInput

_DELIMITERS = "\t;|, "  # the comma comes late, since it also stands inside numbers
_UNIT = re.compile(r"[(\[]|[ _](?:in[ _])?(?:kg|g|lbs?|usd|eur|gbp)\s*$", re.I)
_HEAD_ROWS = 100  # the header is among these
_CHUNK_ROWS = 256  # few enough to stay in the processor's cache


@dataclass(frozen=True)
class Table:
    """The cells of the wanted columns by role, without titles, header and empty rows."""

    source: Source
    delimiter: str
    start: int  # the number of rows above the first one of data
    cells: dict[str, list[str]]
    dropped: Collection[int] = ()

    def __len__(self) -> int:
        return len(next(iter(self.cells.values())))

    def rows(self) -> Iterator[tuple[Position, list[str]]]:
        """Whole rows with their lines. This reads the text again, so it is for rare cases."""
        body = islice(_numbered(self.source, self.delimiter), self.start, None)
        filled = (entry for entry in body if _filled(entry[1]))
        return (entry for row, entry in enumerate(filled) if row not in self.dropped)

    def without(self, rows: Collection[int]) -> "Table":
        assert not self.dropped
        cells = {
            role: [cell for row, cell in enumerate(column) if row not in rows]
            for role, column in self.cells.items()
        }
        return replace(self, cells=cells, dropped=rows)

    def at(self, row: int) -> Position:
        return next(islice(self.rows(), row, None))[0]


def read_table(
    source: Source,
    names: Mapping[str, Collection[str]],
    required: Sequence[str],
    columns: str | None = None,
) -> Table:
    """Find the column of each role in `names`, which lists its usual headings in lower case.

    `columns` is the user's word on them: an order for a file that has no header, such as
    "-,size,value", or headings, such as "value=Revenue".
    """
    order, headings = _parse_columns(columns, names)
    wanted = {**names, **{role: [_plain(heading)] for role, heading in headings.items()}}
    required = [*dict.fromkeys([*required, *headings])]
    heads = {delimiter: _head(source, delimiter) for delimiter in _DELIMITERS}
    if any("," in cell for _, row in heads[" "][-3:] for cell in row):
        del heads[" "]  # the spaces are inside cells
    for delimiter, head in heads.items():
        for index, (position, row) in enumerate(head):
            with position:
                indices = _match_header(row, wanted, required, headings)
            if indices:
                return _read_body(source, delimiter, index + 1, indices, len(row))
    if set(required) <= set(order):
        indices = {role: index for index, role in enumerate(order) if role in names}
        for delimiter, head in heads.items():
            for index, (_, row) in enumerate(head):
                if len(row) >= len(order) and any(_numeric(row[i]) for i in indices.values()):
                    _check_titles(head[:index])
                    return _read_body(source, delimiter, index, indices, len(order))
    sought = " and ".join(quoted(headings.get(role, role)) for role in required)
    raise next(source.lines())[0].error(
        f"found no header with the columns {sought}. For a table without a header give their "
        f"order, as in --columns {','.join(required)}; for other headings, as in --columns "
        f"{required[0]}=HEADING"
    )


def has_header(
    source: Source, names: Mapping[str, Collection[str]], required: Sequence[str]
) -> bool:
    """Whether some row near the top has a usual heading for each of these roles."""
    for delimiter in _DELIMITERS:
        for _, row in _head(source, delimiter):
            headings = {_plain(_UNIT.split(cell)[0]) for cell in row}
            if len(row) > 1 and not any(headings.isdisjoint(names[role]) for role in required):
                return True
    return False


def _parse_columns(columns: str | None, roles: Collection[str]) -> tuple[list[str], dict[str, str]]:
    entries = [entry.partition("=") for entry in columns.split(",")] if columns else []
    given = [role.strip().lower() for role, _, _ in entries]
    for role in given:
        if role not in ("", "-", "_") and (role not in roles or given.count(role) > 1):
            raise InvalidInput(
                f"--columns takes each of {', '.join(roles)} at most once, and _ for a column "
                f"to ignore; found {quoted(role)}"
            )
    headings = {role: entry[2] for role, entry in zip(given, entries, strict=True) if entry[1]}
    return ([] if headings else given), headings


def _plain(heading: str) -> str:
    """'Max. Capacity' as 'max capacity'."""
    return " ".join(re.findall(r"[^\W_]+", heading.casefold()))


def _match_header(
    row: list[str],
    wanted: Mapping[str, Collection[str]],
    required: Sequence[str],
    chosen: Collection[str],
) -> dict[str, int] | None:
    """Each role's column, if this row is the header. A unit after a heading is ignored."""
    whole = [_plain(cell) for cell in row]
    bare = [_plain(_UNIT.split(cell)[0]) for cell in row]
    found: dict[str, list[int]] = {}
    for role in sorted(wanted, key=lambda role: role not in chosen):
        taken = [index for indices in found.values() for index in indices]
        for headings in (whole, bare) if role in chosen else (bare,):
            matches = [i for i, text in enumerate(headings) if text in wanted[role]]
            if matches := [index for index in matches if index not in taken]:
                found.setdefault(role, matches)
    if not set(required) <= set(found):
        return None
    for role, (first, *others) in found.items():
        if others:
            raise InvalidInput(
                f"both {quoted(row[first])} and {quoted(row[others[0]])} could be the {role}; "
                f"rename one, or choose with --columns {role}=HEADING"
            )
    return {role: index for role, (index,) in found.items()}


def _numeric(cell: str) -> bool:
    text = re.sub(r"[\s,.'’]", "", cell)
    return bool(NUMERAL.fullmatch(text) or NOT_FINITE.fullmatch(text))


def _check_titles(rows: list[tuple[Position, list[str]]]) -> None:
    """Without a header, a damaged first row must not pass for a title."""
    for position, row in rows:
        if row and all(_numeric(cell) for cell in row):
            raise position.error("the row has fewer cells than --columns names")


def _filled(row: list[str]) -> bool:
    return bool("".join(row).strip())


def _reader(text: str, delimiter: str) -> "_csv.Reader":
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)


def _numbered(source: Source, delimiter: str) -> Iterator[tuple[Position, list[str]]]:
    reader, line = _reader(source.text, delimiter), 1
    try:
        for row in reader:
            yield source.at(line), row
            line = reader.line_num + 1
    except csv.Error as error:
        raise source.at(line).error(f"the row is truncated or badly quoted: {error}") from None


def _head(source: Source, delimiter: str) -> list[tuple[Position, list[str]]]:
    head: list[tuple[Position, list[str]]] = []
    with suppress(InvalidInput):  # quotes make sense only with the right delimiter
        rows = _numbered(Source(source.path, source.text[: 2**16]), delimiter)
        head.extend(islice(rows, _HEAD_ROWS))
    return head


def _read_body(
    source: Source, delimiter: str, start: int, indices: dict[str, int], width: int
) -> Table:
    table = Table(source, delimiter, start, {role: [] for role in indices})
    reader = islice(_reader(source.text, delimiter), start, None)
    seen: dict[str, dict[str, str]] = {role: {} for role in indices}
    count, short, last_width = 0, 0, 0
    try:
        while rows := list(islice(reader, _CHUNK_ROWS)):
            if set(map(len, rows)) != {width} or not all(map(str.strip, map("".join, rows))):
                rows = list(filter(_filled, rows))
                for index, row in enumerate(rows):
                    if _filled(row[width:]):
                        raise table.at(count + index).error(
                            f"the row has {len(row)} cells, but the table has {width} columns"
                        )
                short += sum(len(row) < width for row in rows)
                last_width = len(rows[-1]) if rows else last_width
                rows = [row + [""] * (max(indices.values()) + 1 - len(row)) for row in rows]
            else:
                last_width = width
            count += len(rows)
            for role, column in indices.items():
                cells = [row[column] for row in rows]
                if len(seen[role]) < count // 8 + 2**14:  # equal cells share one string
                    cells = list(map(seen[role].setdefault, cells, cells))
                table.cells[role] += cells
    except csv.Error:
        table.at(len(source.text))  # reads on to the fault, and names its line
    if count == 0:
        raise source.at_offset(len(source.text.rstrip())).error("the table has no rows")
    if short == 1 and last_width < width and not source.text.endswith("\n"):
        raise table.at(count - 1).error(f"the row is truncated: {last_width} of {width} cells")
    return table
