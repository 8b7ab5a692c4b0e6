"""Numbers as spreadsheets write them: with a decimal point or comma, and grouped thousands."""

import re
from collections.abc import Collection, Sequence
from itertools import chain

from checks.readers.numerals import Number, parse_amount, plain_amounts
from checks.readers.options import DecimalMark, Options
from checks.readers.sources import quoted
from checks.readers.tables import Table
from theory.errors import InvalidInput

_SPACES = " \u00a0\u202f'’"
_MARKS: dict[DecimalMark, tuple[str, str]] = {"point": (".", ","), "comma": (",", ".")}
_SPELLINGS = {
    name: re.compile(
        rf"[+−-]?([0-9]*+|[1-9][0-9]{{0,2}}([{group}{_SPACES}])[0-9]{{3}}(\2[0-9]{{3}})*+)"
        rf"([{mark}][0-9]*+)?([eE][+-]?[0-9]++)?"
    )
    for name, (mark, group) in _MARKS.items()
}
_TO_PLAIN = {
    name: str.maketrans(mark, ".", group + _SPACES) for name, (mark, group) in _MARKS.items()
}


def decimal_mark(table: Table, roles: Collection[str], options: Options) -> DecimalMark | None:
    """The mark that these columns use. One cell such as 2,5 settles it; 1,234 does not.

    None if each cell must settle its own.
    """
    if options.decimal or options.separately:
        return options.decimal
    columns = [table.cells[role] for role in roles if role in table.cells]
    if not any(mark in text for text in map("".join, columns) for mark in _suspects(table)):
        return "point"
    for cell in map(str.strip, chain.from_iterable(zip(*columns, strict=True))):
        if len(marks := _marks(cell)) == 1:
            return marks[0]
    return None


def amounts(
    table: Table, role: str, mark: DecimalMark | None, some: Sequence[str] | None = None
) -> Sequence[Number]:
    """The numbers of a column, or of some of its cells. None may be negative."""
    cells = table.cells[role] if some is None else some
    numbers = None
    if mark == "point":
        numbers = plain_amounts(cells)
    elif mark == "comma" and "." not in "".join(cells):
        numbers = plain_amounts([cell.replace(",", ".") for cell in cells])
    if numbers is not None:
        return numbers
    parsed: dict[str, Number] = {}
    for cell in dict.fromkeys(cells):
        try:
            parsed[cell] = _amount(cell.strip(), role, mark or _own_mark(table, cell.strip()))
        except InvalidInput as error:
            raise table.at(table.cells[role].index(cell)).error(error) from None
    return [parsed[cell] for cell in cells]


def _suspects(table: Table) -> str:
    """The signs that could group thousands. Semicolons hint at a language where 1.234 is whole."""
    return ",." if table.delimiter == ";" else ","


def _marks(text: str) -> list[DecimalMark]:
    return [name for name, spelling in _SPELLINGS.items() if spelling.fullmatch(text)]


def _own_mark(table: Table, text: str) -> DecimalMark:
    marks = _marks(text)
    if len(marks) > 1 and any(sign in text for sign in _suspects(table)):
        raise InvalidInput(
            f"{quoted(text)} could have decimals or thousands; "
            "give --decimal point or --decimal comma"
        )
    return marks[0] if marks else "point"


def _amount(text: str, name: str, mark: DecimalMark) -> Number:
    if _SPELLINGS[mark].fullmatch(text):
        return parse_amount(text.translate(_TO_PLAIN[mark]), name)
    if _marks(text):
        raise InvalidInput(f"the {name} {quoted(text)} does not fit the table's decimal {mark}")
    return parse_amount(text, name)
