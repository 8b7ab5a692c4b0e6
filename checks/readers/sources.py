"""Files, folders and lines, and errors that say where they arose."""

import gc
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from checks.readers.limits import MAX_DIGITS
from theory.errors import InvalidInput

PathLike = str | os.PathLike[str]
Row = tuple[int, list[str]]  # a line's number, and its fields

UNKNOWN_FORMAT = (
    "this is not a format that dispersion reads. It reads CSV in UTF-8, Excel, JSON, .npz, DIMACS, "
    "PACE, METIS, knapsacks as 'n capacity' and then n lines 'value size', and with --family "
    "independent-set a list of edges"
)

_NOT_DATA = re.compile(r"\.|~\$|(readme|licen[cs]e)\b|(thumbs\.db|desktop\.ini|__macosx)$", re.I)
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)


class Position(NamedTuple):
    """A file, or a line of it. `with position:` puts it before the message of an InvalidInput."""

    path: Path
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.path}" if self.line is None else f"{self.path}, line {self.line}"

    def error(self, cause: object) -> InvalidInput:
        return InvalidInput(f"{self}: {cause}")

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, InvalidInput):
            raise self.error(error) from None
        if isinstance(error, OSError):
            raise self.error(error.strerror or error) from None


@dataclass(frozen=True)
class Source:
    """The text of a file, with a line feed for each line end and no overlong run of digits."""

    path: Path
    text: str

    @classmethod
    def read(cls, path: Path) -> "Source":
        # Stray bytes are kept: harmless in a title or a product's name, and refused in a number.
        with Position(path):
            source = cls(path, path.read_text("utf-8-sig", "surrogateescape"))
        if not source.text or source.text.isspace():
            raise source.at(1).error("the file is empty")
        if (offset := source.text.find("\0")) >= 0:
            raise source.at_offset(offset).error(
                "a NUL byte shows that this is not UTF-8 text, and so not a format that dispersion "
                "reads; save it as CSV UTF-8"
            )
        zeros = source.text.encode("ascii", "replace").translate(_DIGITS_TO_ZERO)
        if (offset := zeros.find(b"0" * (MAX_DIGITS + 1))) >= 0:
            raise source.at_offset(offset).error(
                f"a number is past the limit of {MAX_DIGITS:,} digits"
            )
        return source

    def at(self, line: int) -> Position:
        return Position(self.path, line)

    def at_offset(self, offset: int) -> Position:
        return self.at(self.text.count("\n", 0, offset) + 1)

    def lines(self) -> Iterator[tuple[Position, str]]:
        """The lines that are not blank, stripped."""
        for number, line in enumerate(self.text.split("\n"), 1):
            if stripped := line.strip():
                yield self.at(number), stripped

    @cached_property
    def fields(self) -> list[Row]:
        """The lines that are neither blank nor comments, split at the separator."""
        mark = self.separator
        rows = ((number, line.rstrip(mark).split(mark)) for number, line in self._uncommented)
        return [row for row in rows if any(row[1])]

    @cached_property
    def separator(self) -> str | None:
        """A semicolon or a comma, if the first line that can be split has one; None for spaces."""
        first = next((line for _, line in self._uncommented if re.search(r"[\s;,]", line)), "")
        return next((mark for mark in ";," if mark in first), None)

    @cached_property
    def _uncommented(self) -> list[tuple[int, str]]:
        lines = enumerate(map(str.strip, self.text.split("\n")), 1)
        return [(number, line) for number, line in lines if line and line[0] not in "#%"]


@contextmanager
def collector_paused() -> Iterator[None]:
    """Reading makes millions of objects and no cycles, so looking for cycles only costs time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def files(paths: Iterable[PathLike]) -> Iterator[Path]:
    """The paths in order, each folder replaced by the data files under it in natural order."""
    for path in map(Path, paths):
        with Position(path):
            entries = list(path.iterdir()) if path.is_dir() else None
        if entries is None:
            yield path
        elif data := [entry for entry in entries if not _NOT_DATA.match(entry.name)]:
            yield from files(sorted(data, key=_natural_order))
        else:
            raise Position(path).error("the folder has no data files")


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"([0-9]+)", path.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


def quoted(text: object) -> str:
    """A user's text, short and printable enough for a message."""
    whole = str(text)
    return repr(whole if len(whole) <= 40 else whole[:40] + "…")
