"""A sheet of an Excel or OpenDocument workbook, as the text of a table. A line is a row."""

import csv
import io
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

from checks.readers.sources import Position, Source, quoted
from theory.errors import InvalidInput

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def read_sheet(path: Path, name: str | None, has_header: Callable[[Source], object]) -> Source:
    """The sheet of that name, or the only one that has a known header, or any cells at all."""
    from python_calamine import CalamineError, CalamineWorkbook

    with Position(path), path.open("rb") as stream:
        try:
            book = CalamineWorkbook.from_filelike(stream)
            if name not in (None, *book.sheet_names):
                raise InvalidInput(
                    f"the sheets are {_listed(book.sheet_names)}, not {quoted(name)}"
                )
            names = book.sheet_names if name is None else [name]
            read = partial(book.get_sheet_by_name, load_merged_cells=True)
            texts = {each: _text(read(each)) for each in names}
        except CalamineError as error:
            raise InvalidInput(f"this is not a complete workbook: {error}") from None
        sheets = {each: Source(path, text) for each, text in texts.items() if text.strip()}
        sheets = {each: sheet for each, sheet in sheets.items() if has_header(sheet)} or sheets
        if not sheets:
            raise InvalidInput("the workbook is empty" if name is None else "the sheet is empty")
        if len(sheets) > 1:
            raise InvalidInput(f"the table could be on {_listed(sheets)}; give --sheet NAME")
    return next(iter(sheets.values()))


def _text(sheet: Any) -> str:
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:  # such as a round's label
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    margin = sheet.start[1] if sheet.start else 0
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows(map(_cell, row[margin:]) for row in rows)
    return text.getvalue()


def _cell(content: object) -> str:
    """A float is the shortest decimal that gives it, spelled so that no decimal mark matters."""
    if not isinstance(content, float):
        return " ".join(str(content).split())
    if content.is_integer() and abs(content) < 2**53:
        return str(int(content))
    negative, digits, exponent = Decimal(repr(content)).as_tuple()
    return repr(content) if negative else f"{''.join(map(str, digits))}e{exponent}"


def _listed(names: Any) -> str:
    return ", ".join(map(quoted, names))
