"""What all stored data shares: the header of a format, and rational numbers as text."""

import sys
from fractions import Fraction
from typing import Any, NamedTuple

from theory.errors import InvalidInput


class Format(NamedTuple):
    """A kind of JSON document. The latest version is written, and every earlier one is read."""

    name: str
    noun: str  # what a message calls such a document
    version: int = 1

    @property
    def header(self) -> dict[str, Any]:
        return {"format": self.name, "version": self.version}

    def check(self, document: Any, where: str = "") -> None:
        """Refuses a document of another format, or from a later release."""
        prefix = f"{where}: " if where else ""
        if not isinstance(document, dict) or document.get("format") != self.name:
            raise InvalidInput(f"{prefix}not {self.noun}")
        if (version := document.get("version")) not in range(1, self.version + 1):
            known = f"the latest known is {self.version}"
            raise InvalidInput(f"{prefix}{self.noun} of version {version}; {known}")


def rational_text(x: Fraction | int) -> str:
    """P/Q, or P alone. A part too long for Python to convert to decimal is hexadecimal."""
    parts = (x.numerator,) if x.denominator == 1 else (x.numerator, x.denominator)
    longest = 3 * sys.int_info.str_digits_check_threshold
    return "/".join(str(part) if part.bit_length() < longest else hex(part) for part in parts)


def read_rational(text: str) -> Fraction:
    return Fraction(*(int(part, 0) for part in text.split("/")))
