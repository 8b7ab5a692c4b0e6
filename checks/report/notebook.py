"""A run as a prompt and a notebook show it. The HTML is a fragment in the notebook's own style."""

from markupsafe import Markup

from checks.deciding.results import Result, Run, cases, tightness
from checks.display.printing import printable
from checks.report.text import headline, table

_HEADINGS = "Claim", "Verdict", "Searched", "Tightness", "Statement and evidence"
# The classes keep MathJax from reading a user's dollar signs as mathematics.
_FRAME = Markup('<div class="tex2jax_ignore mathjax_ignore"><table>{}</table><p>{}</p></div>')
_CELL = Markup('<{0} style="text-align: left; vertical-align: top">{1}</{0}>')
_LINES = Markup('<pre style="white-space: pre-wrap; margin: 0">{}</pre>')


def as_text(run: Run) -> str:
    blocks = [
        "\n    ".join([f"{claim.id}: {result.verdict}", *lines])
        for claim, result in run.results.items()
        if (lines := result.lines()) and (not result.meets(claim) or result.witness)
    ]
    return printable("\n\n".join([table(run), *blocks, headline(run)]))


def as_html(run: Run) -> str:
    rows = [_row("th", *_HEADINGS)]
    for claim, result in run.results.items():
        verdict: str = result.verdict.value
        if not result.meets(claim):
            verdict = Markup("<strong>{}</strong>, expected {}").format(verdict, claim.expect)
        told = Markup("<div>{}</div>").format(claim.summary) + _evidence(result)
        rows.append(_row("td", claim.id, verdict, cases(result), tightness(result), told))
    return printable(str(_FRAME.format(Markup().join(rows), headline(run))))


def _evidence(result: Result) -> Markup:
    lines = _LINES.format("\n".join(result.lines())) if result.lines() else Markup()
    if lines and result.verdict in ("proved", "supported") and not result.detail:
        return Markup("<details><summary>Tightest case</summary>{}</details>").format(lines)
    return lines


def _row(tag: str, *cells: str) -> Markup:
    return Markup("<tr>{}</tr>").format(Markup().join(_CELL.format(tag, each) for each in cells))
