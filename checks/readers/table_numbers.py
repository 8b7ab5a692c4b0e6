"""Numbers as spreadsheets write them: with a decimal point or comma, and grouped thousands."""

import re
from collections.abc import Collection, Sequence
from typing import Literal

from checks.readers.numerals import Number, parse_amount, plain_amounts
from checks.readers.sources import quoted
from checks.readers.tables import Table
from theory.errors import InvalidInput

DecimalMark = Literal["point", "comma"]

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


def decimal_mark(table: Table, roles: Collection[str]) -> DecimalMark:
    """The mark that these columns use. One cell such as 2,5 settles it; 1,234 does not."""
    # Semicolons hint at a language in which 1.234 is a whole number.
    suspects = ",." if table.delimiter == ";" else ","
    texts = ("".join(table.cells[role]) for role in roles)
    if not any(mark in text for text in texts for mark in suspects):
        return "point"
    doubt = None
    for row, cells in enumerate(zip(*(table.cells[role] for role in roles), strict=True)):
        for cell in map(str.strip, cells):
            marks = [name for name, spelling in _SPELLINGS.items() if spelling.fullmatch(cell)]
            if len(marks) == 1:
                return marks[0]
            if marks and any(mark in cell for mark in suspects):
                doubt = doubt or (row, cell)
    if doubt:
        raise table.at(doubt[0]).error(
            f"{quoted(doubt[1])} could have decimals or thousands; "
            "give --decimal point or --decimal comma"
        )
    return "point"


def amounts(
    table: Table, role: str, mark: DecimalMark, some: Sequence[str] | None = None
) -> Sequence[Number]:
    """The numbers of a column, or of some of its cells. None may be negative."""
    cells = table.cells[role] if some is None else some
    if mark == "point":
        numbers = plain_amounts(cells)
    else:
        grouped = "." in "".join(cells)
        numbers = None if grouped else plain_amounts([cell.replace(",", ".") for cell in cells])
    if numbers is not None:
        return numbers
    parsed: dict[str, Number] = {}
    for cell in dict.fromkeys(cells):
        try:
            parsed[cell] = _amount(cell.strip(), role, mark)
        except InvalidInput as error:
            raise table.at(table.cells[role].index(cell)).error(error) from None
    return [parsed[cell] for cell in cells]


def _amount(text: str, name: str, mark: DecimalMark) -> Number:
    if _SPELLINGS[mark].fullmatch(text):
        return parse_amount(text.translate(_TO_PLAIN[mark]), name)
    if any(spelling.fullmatch(text) for spelling in _SPELLINGS.values()):
        raise InvalidInput(f"the {name} {quoted(text)} does not fit the table's decimal {mark}")
    return parse_amount(text, name)
