"""The light markup of the built-in claims' docstrings: W_T, 2^−t and `name`."""

import re
from collections.abc import Callable, Mapping

_MARK = re.compile(
    r"`(?P<code>[^`]+)`"
    r"|(?<=\b[^\W\d_])_(?P<sub>[^\W_]{1,2})\b"
    r"|\^(?:\((?P<bracketed>[^()]*)\)|(?P<sup>−?(?:\([^()]*\)|\w+\*?)))"
)
_HTML = {"code": "<code>%s</code>", "sub": "<sub>%s</sub>", "sup": "<sup>%s</sup>"}


def marked_up(text: str, escape: Callable[[str], str], forms: Mapping[str, str] = _HTML) -> str:
    """The text, escaped, with each marked part set into its form."""
    parts, done = [], 0
    for mark in _MARK.finditer(text):
        kind = str(mark.lastgroup)
        form = forms["sup" if kind == "bracketed" else kind]
        parts += [escape(text[done : mark.start()]), form % escape(mark[kind])]
        done = mark.end()
    return "".join(parts) + escape(text[done:])
