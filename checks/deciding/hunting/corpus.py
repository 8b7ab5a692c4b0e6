"""The best cases of earlier hunts, as versioned JSON that holds choices and nothing else.

No file is ever rewritten. A run reads all that are there, writes one under a new name, and removes
only those that it read. So runs that share a folder need no lock, and lose none of each other's.
"""

from __future__ import annotations

import json
import re
import uuid
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path
from typing import TypeVar

from checks.deciding.hunting.choices import Span
from checks.storage.files import write_atomically
from theory.formats import Format

T = TypeVar("T")

FORMAT = Format("dispersion-best-cases", "a file of best cases")
MOST_CASES = 48


class Corpus:
    def __init__(self, out: Path, claim_id: str) -> None:
        self._folder = out / "best" / claim_id
        read = {path: _read(path) for path in sorted(self._folder.glob("*.json"))}
        self._replaced = [path for path, cases in read.items() if cases and _is_ours(path)]
        self.cases = interleaved(read.values())

    def save(self, better: list[Span]) -> None:
        """Put these cases in front of the others."""
        texts = (json.dumps(each.as_data(), separators=(",", ":")) for each in better + self.cases)
        distinct = dict(zip(texts, better + self.cases, strict=True))
        self.cases = list(distinct.values())[:MOST_CASES]
        if not better:
            return
        path, lines = self._folder / f"{uuid.uuid4().hex}.json", list(distinct)[:MOST_CASES]
        head = json.dumps(FORMAT.header).removesuffix("}") + ', "cases": [\n'
        write_atomically(path, head + ",\n".join(lines) + "\n]}\n")
        replaced, self._replaced = self._replaced, [path]
        for each in replaced:
            each.unlink(missing_ok=True)


def interleaved(rankings: Iterable[list[T]]) -> list[T]:
    """The first of each list, then the second of each, and so on."""
    return [each for rank in zip_longest(*rankings) for each in rank if each is not None]


def _is_ours(path: Path) -> bool:
    """A copy that the user has named is read, but never removed."""
    return bool(re.fullmatch("[0-9a-f]{32}", path.stem))


def _read(path: Path) -> list[Span]:
    """No cases, from a file that is gone, damaged or of another version. It is left alone."""
    try:
        document = json.loads(path.read_bytes())
        FORMAT.check(document)
        return [Span.from_data(each) for each in document["cases"][:MOST_CASES]]
    except Exception:
        pass
    return []
