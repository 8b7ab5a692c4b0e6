"""Telling our files from the user's, so that an output folder loses none of theirs.

A JSON file of ours names its format. A page ends in a comment with a digest of its text, so one
that was edited is the user's. The pages of version 0.1.0 have no digest, and go by their wording.
"""

import contextlib
import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

from theory.errors import InvalidInput

_COMMENTS = {".md": "[//]: # ({})", ".html": "<!-- {} -->", ".xml": "<!-- {} -->", ".tex": "% {}"}
_SEAL = re.compile(r"(?:\[//\]: # \(|<!-- |% )written by dispersion, digest (\w+)(?:\)| -->)?")
_FORMAT = re.compile(r'\s*\{\s*"format":\s*"dispersion-')
_VERSIONS = r"Versions: python [^\n]*dispersion-checks"
_UNSEALED = {
    ".md": rf"# (Verification|Hunt) report\n.*\n{_VERSIONS}[^\n]*(\s+The [^\n]* is left out: .*)?",
    ".html": rf"<!doctype html>.*<title>(Verification|Hunt) report.*{_VERSIONS}.*</html>",
    ".tex": r"\\documentclass.*, seed -?\d+.* The claims took .*columntype\{E\}.*end\{document\}",
    ".xml": r'<\?xml[^>]*>\s*<testsuites name="dispersion" .*<property name="profile".*',
}


def sealed(name: str, text: str) -> str:
    """The text of a file of ours, as it is to be written."""
    if comment := _COMMENTS.get(Path(name).suffix):
        return f"{text}\n{comment.format(f'written by dispersion, digest {_digest(text)}')}\n"
    return text


def refuse_foreign(paths: Iterable[Path]) -> None:
    """Raises unless each of these files is absent, or one that we wrote."""
    for path in paths:
        if path.is_symlink() or (path.exists() and not _is_ours(path)):
            raise InvalidInput(
                f"{path}: dispersion did not write this, or it was edited since, and will not "
                "replace it; move it, or choose another folder with --out"
            )


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    text = path.read_text(encoding="utf-8", errors="replace").strip()
    if not text:  # nothing is lost, and `--json > report.json` starts like this
        return True
    if path.suffix == ".json":
        with contextlib.suppress(ValueError, TypeError, KeyError, RecursionError):
            return str(json.loads(text)["format"]).startswith("dispersion-")
        return bool(_FORMAT.match(text))  # it may have been cut short
    if path.suffix == ".svg":
        data = path.with_suffix(".json")
        return '<g id="figure_1">' in text and data.exists() and _is_ours(data)
    if seals := list(_SEAL.finditer(text)):
        last = seals[-1]
        return last[1] == _digest(text[: last.start()] + text[last.end() :])
    return bool(re.fullmatch(_UNSEALED[path.suffix], text, re.DOTALL | re.IGNORECASE))


def _digest(text: str) -> str:
    """Blind to white space, which Git and editors change of their own accord."""
    return hashlib.sha256("".join(text.split()).encode(errors="replace")).hexdigest()[:16]
