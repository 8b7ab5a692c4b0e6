"""What the user says about a file where its content leaves the reading open."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, get_args

from checks.readers.numerals import Number, parse_amount
from theory.errors import InvalidInput

DecimalMark = Literal["point", "comma"]
Totals = Literal["skip", "keep"]
FirstLine = Literal["count", "data"]


@dataclass(frozen=True)
class Options:
    """The reading options of the commands, which docs/formats.md describes.

    With `separately`, nothing is inferred from one round about another, as privacy requires.
    """

    capacity: Number | None = None
    columns: str | None = None
    decimal: DecimalMark | None = None
    totals: Totals | None = None
    first_line: FirstLine | None = None
    sheet: str | None = None
    separately: bool = False

    def __post_init__(self) -> None:
        for name, kind in ("decimal", DecimalMark), ("totals", Totals), ("first_line", FirstLine):
            if getattr(self, name) not in (None, *get_args(kind)):
                raise InvalidInput(f"{name} is {' or '.join(map(repr, get_args(kind)))}")

    @classmethod
    def of(
        cls,
        capacity: Number | float | str | None = None,
        columns: str | None = None,
        round_column: str | None = None,
        **others: Any,
    ) -> "Options":
        """The options as a caller spells them."""
        if round_column is not None:
            columns = ",".join(filter(None, [columns, f"round={round_column.replace(',', ' ')}"]))
        typed = None if capacity is None else parse_amount(str(capacity), "capacity")
        return cls(Fraction(capacity) if isinstance(capacity, float) else typed, columns, **others)

    @property
    def roles(self) -> list[str]:
        """What `columns` names, in order."""
        entries = self.columns.split(",") if self.columns else []
        return [entry.partition("=")[0].strip().lower() for entry in entries]

    @property
    def order(self) -> list[str]:
        """The role of each column, if `columns` is for a table without a header."""
        return [] if "=" in (self.columns or "") else self.roles
