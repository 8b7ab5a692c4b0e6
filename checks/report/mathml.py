"""LaTeX as MathML that is safe in a page, whoever wrote it.

latex2mathml's own text is not: it leaves \\text{<script>} unescaped, and keeps links and styles. So
its tree is written out here, with the elements and attributes of mathematics alone.
"""

import re
from functools import cache
from html import escape
from xml.etree.ElementTree import Element

_LONGEST = 4000
_DEFINITIONS = re.compile(r"\\([egx]?def|let|(re)?new[a-z]+|providecommand|DeclareMathOperator)\b")
_STARRED = re.compile(r"\\operatorname\*")  # the converter would print the star
_TOKENS = {"mi", "mn", "mo", "mtext"}
_GROUPS = {"mrow", "msqrt", "mstyle", "mspace", "mpadded", "mphantom", "menclose"}
_GROUPS |= {"mtable", "mtr", "mtd"}
_OPERANDS = dict.fromkeys(("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2)
_OPERANDS |= dict.fromkeys(("msubsup", "munderover"), 3)
_ATTRIBUTES = {
    "accent", "accentunder", "columnalign", "displaystyle", "fence", "form", "largeop",
    "linethickness", "lspace", "mathvariant", "maxsize", "minsize", "movablelimits", "notation",
    "rspace", "scriptlevel", "separator", "stretchy", "width",
}  # fmt: skip
_HARMLESS_VALUE = re.compile(r"[a-z -]+|-?[0-3](\.\d+)?(em|ex|pt|px)?")
_BREAKS = set("+=<>≤≥⇒⟹⇔⟺")
_OPERATORS = _BREAKS | set(":±×·")
_TALL = {"mfrac", "msqrt", "mroot", "mtable"}
_THIN = '<mspace width="0.167em"></mspace>'


@cache
def typeset(latex: str) -> str | None:
    """One <math> for each stretch of the formula, so that lines can break. None for bad LaTeX."""
    from latex2mathml.converter import convert_to_element

    bare = re.sub(r"\\.", "", latex)
    if len(latex) > _LONGEST or _DEFINITIONS.search(latex) or bare.count("{") != bare.count("}"):
        return None
    try:
        (row,) = convert_to_element(_STARRED.sub(r"\\mathrm", latex), display="block")
        for node in row.iter():
            _tidy(node)
        stretches = (_children(stretch) for stretch in _stretches(row))
        return "".join(f'<math displaystyle="true"><mrow>{s}</mrow></math>' for s in stretches)
    except Exception:  # the converter has no one type for bad input
        return None


def _tidy(node: Element) -> None:
    """Brings a node's spacing nearer to TeX's."""
    if node.tag == "mi" and _text(node) in _OPERATORS:
        node.tag = "mo"
    if node.tag == "mo" and (_is_name(node) or _text(node) in ("/", "′")):
        node.attrib = {"lspace": "0", "rspace": "0"} | node.attrib
    if node.tag == "msup" and len(node) == 2 and _text(node[1]) == "′":
        node.tag = "mrow"  # the glyph is raised already
    if not any(each.tag in _TALL or _text(each) in ("∑", "∏", "∫") for each in node.iter()):
        for fence in node.findall("mo[@fence]"):
            fence.set("stretchy", "false")


def _stretches(row: Element) -> list[list[Element]]:
    """The row, cut after each quad, and before a relation or a plus outside brackets."""
    stretches: list[list[Element]] = [[]]
    depth = 0
    for node in row:
        text = _text(node)
        depth += (text in ("(", "[", "{")) - (text in (")", "]", "}"))
        if text in _BREAKS and not depth and len(stretches[-1]) > 1:
            stretches.append([])
            node.set("form", "infix")
        stretches[-1].append(node)
        if node.get("width") in ("1em", "2em"):
            stretches.append([])
    return [stretch for stretch in stretches if stretch]


def _children(nodes: list[Element]) -> str:
    """Neighbours in a row. A name such as ln gets the thin spaces that TeX gives it."""
    parts = []
    for before, node, after in zip([None, *nodes], nodes, [*nodes[1:], None], strict=False):
        named = _is_name(node[0] if node.tag in _OPERANDS and len(node) else node)
        parts += [_THIN * (named and _is_operand(before, -1)), _element(node)]
        parts += [_THIN * (named and _is_operand(after, 0) and not _is_name(after))]
    return "".join(parts)


def _is_name(node: Element | None) -> bool:
    if node is None or node.tag not in ("mi", "mo"):
        return False
    return bool(re.fullmatch("[A-Za-z]{2,}", _text(node)))


def _is_operand(node: Element | None, end: int) -> bool:
    """Whether the node starts (0) or ends (−1) with neither an operator nor a space."""
    while node is not None and node.tag == "mrow" and len(node):
        node = node[end]
    if node is None or node.tag == "mspace":
        return False
    return node.tag != "mo" or _is_name(node) or (end == -1 and _text(node) in ")]")


def _element(node: Element) -> str:
    tag = node.tag
    if tag in _TOKENS and not len(node):
        if tag != "mtext" and re.match(r"\\[A-Za-z]", _text(node)):
            raise ValueError("an unknown command")
        content = escape(_text(node))
    elif len(node) == _OPERANDS.get(tag):
        content = "".join(map(_element, node))
    elif tag in _GROUPS | _TOKENS:
        tag, content = tag if tag in _GROUPS else "mrow", _children(list(node))
    else:
        raise ValueError("an unknown element, or one that lacks an operand")
    attributes = "".join(
        f' {name}="{value}"'
        for name, value in node.attrib.items()
        if name in _ATTRIBUTES and _HARMLESS_VALUE.fullmatch(value)
    )
    return f"<{tag}{attributes}>{content}</{tag}>"


def _text(node: Element) -> str:
    """The converter's tree holds symbols as character references."""
    return re.sub(r"&#x([0-9A-Fa-f]+);", lambda code: chr(int(code[1], 16)), node.text or "")
