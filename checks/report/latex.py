"""Text and formulas as LaTeX that compiles with any engine, and runs nothing of its author's."""

import re
import unicodedata
from collections import deque

_SPECIALS = {c: "\\" + c for c in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "`": r"\`{}", '"': "''", "–": "--",
    "—": "---", "’": "'", "‘": "`", "“": "``", "”": "''", "…": r"\dots{}", "ß": r"\ss{}",
    "-": "-{}", "[": "{[}", "]": "{]}", "*": "{*}",
}  # fmt: skip
_SIGNS = {
    "<": "<", ">": ">", "|": "|", "−": "-", "±": r"\pm", "×": r"\times", "·": r"\cdot", "′": "'",
    "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx", "∈": r"\in", "∉": r"\notin",
    "∩": r"\cap", "∪": r"\cup", "⊂": r"\subset", "⊆": r"\subseteq", "→": r"\to", "↦": r"\mapsto",
    "⇒": r"\Rightarrow", "∀": r"\forall", "∃": r"\exists", "∞": r"\infty", "∝": r"\propto",
    "√": r"\surd", "∑": r"\sum", "∏": r"\prod", "∫": r"\int", "⌊": r"\lfloor", "⌋": r"\rfloor",
    "⌈": r"\lceil", "⌉": r"\rceil", "‖": r"\|", "ℓ": r"\ell", "ℝ": r"\mathbb{R}",
    "ℕ": r"\mathbb{N}", "ℤ": r"\mathbb{Z}", "Õ": r"\tilde O", "½": r"\tfrac12",
}  # fmt: skip
_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
_SIGNS |= {
    letter: "\\" + name
    for letter, name in zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", _GREEK.split(), strict=True)
}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030b\u030c\u0327", "`'^~\"rHvc", strict=True)
)

# A formula may use these commands, and those that take so many arguments.
_WORDS = set(_SIGNS.values()) | {"\\" + sign for sign in " ,;:!{}|#%&"}
_WORDS |= set(re.findall(r"\S+", r"""
    \ln \log \exp \min \max \inf \sup \lim \sin \cos \tan \arg \det \gcd \Pr \leq \geq \neq \ll \gg
    \sim \equiv \mid \implies \iff \Leftrightarrow \rightarrow \leftarrow \land \lor \neg \wedge
    \vee \setminus \emptyset \supset \supseteq \bigcup \bigcap \partial \nabla \circ \ast \star \top
    \dots \ldots \cdots \colon \quad \qquad \langle \rangle \lvert \rvert \lVert \rVert \epsilon
    \phi \prime \bmod
"""))  # fmt: skip
_ARGUMENTS = dict.fromkeys((r"\frac", r"\tfrac", r"\dfrac", r"\binom"), 2)
_ARGUMENTS |= dict.fromkeys(re.findall(r"\S+", r"""
    \sqrt \mathrm \mathbb \mathcal \mathbf \mathit \mathsf \operatorname \hat \bar \tilde \vec
    \overline \widehat \widetilde
"""), 1)  # fmt: skip
_SIZES = {rf"\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")}
_DELIMITERS = {*"()[]|./", r"\{", r"\}", r"\|"}
_DELIMITERS |= {rf"\{side}{kind}" for side in "lr" for kind in ("floor", "ceil", "angle", "vert")}
_TOKEN = re.compile(r"\\text\{[A-Za-z0-9 ,.:;()'-]*\}|\\[A-Za-z]+|\\.|\S", re.DOTALL)
_PLAIN = re.compile(r"\\text\{.*|[A-Za-z0-9+=<>()\[\]|/*,.;:!?-]")
_LONGEST, _DEEPEST = 2000, 10


def text(plain: str) -> str:
    """Plain text, in ASCII. A character that TeX's own fonts lack is named by its code point."""
    words = (re.findall(".{1,24}", word) for word in re.split(r"\s+", plain))
    spelled = " ".join(
        r"\allowbreak{}".join("".join(map(_character, part)) for part in word) for word in words
    )
    return re.sub(r"-\{\}(?!-)", "-", spelled)  # only a run of hyphens would join into a dash


def _character(c: str) -> str:
    if c in _SPECIALS:
        return _SPECIALS[c]
    if c in _SIGNS:
        return rf"\ensuremath{{{_SIGNS[c]}}}"
    if " " <= c <= "~":
        return c
    match unicodedata.decomposition(c).split():
        case ["<super>" | "<sub>" as where, code]:
            return rf"\text{where[1:-1]}script{{{_character(chr(int(code, 16)))}}}"
        case [code, mark] if code < "007B" and (accent := _ACCENTS.get(chr(int(mark, 16)))):
            return rf"\{accent}{{{chr(int(code, 16))}}}"
    return f"{{[}}U+{ord(c):04X}{{]}}"


def formula(latex: str) -> str:
    """The formula, if it is well formed and uses only common commands. Otherwise its source."""
    tokens = deque(_TOKEN.findall(latex))
    spelled = " ".join(_SIGNS.get(token, token) for token in tokens)
    try:
        if len(latex) <= _LONGEST:
            _read_until("", deque([*_TOKEN.findall(spelled), ""]), 0)
            return rf"$\displaystyle {spelled}$".replace(r"\quad", r"\quad\allowbreak")
    except (ValueError, IndexError):
        pass
    return rf"\texttt{{{text(latex)}}}"


def _read_until(end: str, tokens: deque[str], depth: int) -> None:
    """Consumes a well-formed row and the token that ends it, or raises."""
    if depth > _DEEPEST:
        raise ValueError("nested too deeply")
    scripts: set[str] = set()  # TeX refuses a second subscript or superscript
    while (token := tokens.popleft()) != end:
        if token in ("^", "_", "'"):
            if token in scripts or (token == "'" and "^" in scripts):
                raise ValueError("a double script")
            scripts |= {"^"} if token == "'" else {token}
            if token != "'":
                _read_argument(tokens, depth)
            continue
        scripts = set()
        if token == "{":
            _read_until("}", tokens, depth + 1)
        elif token in _ARGUMENTS:
            for _ in range(_ARGUMENTS[token]):
                _read_argument(tokens, depth)
        elif token == r"\left":
            _read_delimiter(tokens)
            _read_until(r"\right", tokens, depth + 1)
            _read_delimiter(tokens)
        elif token in _SIZES:
            _read_delimiter(tokens)
        elif token not in _WORDS and not _PLAIN.fullmatch(token):
            raise ValueError("an unknown command")


def _read_argument(tokens: deque[str], depth: int) -> None:
    token = tokens.popleft()
    if token == "{":
        _read_until("}", tokens, depth + 1)
    elif not re.fullmatch("[A-Za-z0-9*+-]", token) and token[1:] not in [*_GREEK.split(), "infty"]:
        raise ValueError("not an argument")


def _read_delimiter(tokens: deque[str]) -> None:
    if tokens.popleft() not in _DELIMITERS:
        raise ValueError("not a delimiter")
