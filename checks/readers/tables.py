"""CSV and TSV files: the delimiter, the header, and the columns that a reader asks for."""

import _csv
import csv
import io
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import NamedTuple

from checks.readers.headings import Headings
from checks.readers.numerals import NOT_FINITE, NUMERAL
from checks.readers.options import Options
from checks.readers.sources import UNKNOWN_FORMAT, Position, Source, quoted
from theory.errors import InvalidInput

HEAD_CHARACTERS = 2**16
_HEAD_ROWS = 100  # the header is among these
_DELIMITERS = "\t;|, "  # the comma comes late, since it also stands inside numbers
_CHUNK_ROWS = 256  # few enough to stay in the processor's cache


@dataclass(frozen=True)
class Table:
    """The cells of each column, without titles, header and empty rows.

    A column's key is its role, or else its number.
    """

    cells: dict[str, list[str]]
    at: Callable[[int], Position]  # of a row; it may read the text again, so it is for errors
    delimiter: str = ","

    def __len__(self) -> int:
        return len(next(iter(self.cells.values())))

    def without(self, rows: Collection[int]) -> "Table":
        kept = [row for row in range(len(self)) if row not in rows]
        cells = {role: [column[row] for row in kept] for role, column in self.cells.items()}
        return Table(cells, lambda row: self.at(kept[row]), self.delimiter)


class Layout(NamedTuple):
    delimiter: str
    start: int  # the number of rows above the first one of data
    keys: list[str]  # of `Table.cells`, in the order of the columns


def read_table(source: Source, headings: Headings, options: Options) -> Table:
    return read_body(source, find_layout(source, headings, options))


def find_layout(source: Source, headings: Headings, options: Options) -> Layout:
    head, order = _head(source), options.order
    if options.separately:  # the earliest row decides, so that no round can pass for the header
        head.sort(key=lambda split: (split.delimiter == " ", split.position))
    for position, delimiter, index, row in head:
        with position:
            if places := headings.match(row):
                roles = {place: role for role, place in places.items()}
                return Layout(delimiter, index + 1, [roles.get(i, str(i)) for i in range(len(row))])
    if set(headings.required) <= set(order):
        keys = [role if role.isalpha() else str(i) for i, role in enumerate(order)]
        named = [i for i, role in enumerate(order) if role.isalpha()]
        for position, delimiter, index, row in head:
            if len(row) >= len(order) and any(_numeric(row[i]) for i in named):
                for above, other, _, title in head:  # a damaged first row is no title
                    if other == delimiter and above < position and all(map(_numeric, title)):
                        raise above.error("the row has fewer cells than --columns names")
                return Layout(delimiter, index, keys)
    first = next(source.lines())[0]
    if not (order or headings.chosen or _looks_like_a_table(head)):
        raise first.error(UNKNOWN_FORMAT)
    required = headings.required
    sought = " and ".join(quoted(headings.chosen.get(role, role)) for role in required)
    raise first.error(
        f"found no header with the columns {sought}. For a table without a header give their "
        f"order, as in --columns {','.join(required)}; for other headings, as in --columns "
        f"{required[0]}=HEADING; for a list of edges, --family independent-set"
    )


def header_line(source: Source, headings: Headings) -> int | None:
    """The first line near the top that has a heading for each required role."""
    lines = [
        position.line or 0
        for position, _, _, row in _head(source)
        if len(row) > 1 and set(headings.required) <= set(headings.find(row))
    ]
    return min(lines, default=None)


def read_body(source: Source, layout: Layout) -> Table:
    delimiter, start, keys = layout

    def at(row: int) -> Position:
        body = islice(_numbered(source, delimiter), start, None)
        return next(islice((position for position, cells in body if _filled(cells)), row, None))

    table, width = Table({key: [] for key in keys}, at, delimiter), len(keys)
    reader = islice(_reader(source.text, delimiter), start, None)
    short, last_width = 0, width
    try:
        while rows := list(islice(reader, _CHUNK_ROWS)):
            if set(map(len, rows)) != {width} or not all(map(str.strip, map("".join, rows))):
                rows = list(filter(_filled, rows))
                for index, row in enumerate(rows):
                    if _filled(row[width:]):
                        raise at(len(table) + index).error(
                            f"the row has {len(row)} cells, but the table has {width} columns"
                        )
                short += sum(len(row) < width for row in rows)
            last_width = len(rows[-1]) if rows else last_width
            for key, *cells in zip_longest(keys, *rows, fillvalue=""):
                table.cells.get(key, []).extend(cells)
    except csv.Error:
        at(len(source.text))  # reads on to the fault, and names its line
    if not len(table):
        raise source.at_offset(len(source.text.rstrip())).error("the table has no rows")
    if short == 1 and last_width < width and not source.text.endswith("\n"):
        raise at(len(table) - 1).error(f"the row is truncated: {last_width} of {width} cells")
    return table


class _Split(NamedTuple):
    """A row near the top of a file, as one delimiter splits it."""

    position: Position
    delimiter: str
    number: int
    cells: list[str]


def _head(source: Source) -> list[_Split]:
    """The first rows by each delimiter in turn."""
    top, head = Source(source.path, source.text[:HEAD_CHARACTERS]), []
    for delimiter in _DELIMITERS:
        with suppress(InvalidInput):  # quotes make sense only with the right delimiter
            for index, (position, row) in enumerate(islice(_numbered(top, delimiter), _HEAD_ROWS)):
                head.append(_Split(position, delimiter, index, row))
    spaced = [split.cells for split in head if split.delimiter == " "]
    if any("," in cell for row in spaced[-3:] for cell in row):  # the spaces are inside cells
        head = [split for split in head if split.delimiter != " "]
    return [split for split in head if split.cells]


def _looks_like_a_table(head: list[_Split]) -> bool:
    """Whether some delimiter gives most rows one width, and a number in them."""
    for delimiter in _DELIMITERS:
        rows = [split.cells for split in head if split.delimiter == delimiter]
        widths = [len(row) for row in rows if len(row) > 1 and any(map(_numeric, row))]
        if widths and widths.count(widths[-1]) >= 0.75 * (len(rows) - 1):
            return True
    return False


def _numeric(cell: str) -> bool:
    text = re.sub(r"[\s,.'’]", "", cell)
    return bool(NUMERAL.fullmatch(text) or NOT_FINITE.fullmatch(text))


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
