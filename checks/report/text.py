"""A run as plain text, for the terminal and for pytest, and the phrases that all formats share."""

import math
import re
import textwrap

from checks.declaration import Claim
from checks.results import Result, Run, Settings, Verdict

# Controls, lone surrogates, the two characters that XML forbids, and marks that reorder a line.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u2028-\u202e\u2066-\u2069]"
)


def printable(text: str) -> str:
    """The text, with each character that could break a file or a terminal written as its escape."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def headline(run: Run) -> str:
    counts = ", ".join(f"{count} {verdict}" for verdict, count in run.counts.items() if count)
    wrong = len(run.unexpected)
    ending = f"{wrong} not as expected." if wrong else "Every verdict is the expected one."
    return f"{counted(len(run.results), 'claim')}: {counts}. {ending}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def cases(result: Result) -> str:
    return "all " * (result.exhausted and result.cases > 1) + counted(result.cases, "case")


def tightness(result: Result) -> str:
    """Rounded down, so that 1 means that the bound was reached."""
    ratio = result.tightness
    if ratio is None:
        return ""
    return f"{math.floor(ratio * 1000) / 1000:g}" if 0.01 <= ratio < 1 else f"{ratio:.3g}"


def explanation(claim: Claim, result: Result, settings: Settings) -> str:
    """Why a claim ended as it did, and the command that shows it again."""
    lines = result.lines()
    if result.witness:
        lines.append(f"replay: {settings.replay_command(claim)}")
    else:
        lines.append(f"repeat: {settings.verify_command(claim)}")
    expected = "" if result.meets(claim) else f", but expected {claim.expect}"
    body = textwrap.indent(printable("\n".join(lines)), "    ")
    return f"{claim.id}: {result.verdict}{expected}\n{body}"


def table(run: Run) -> str:
    """A line for each claim."""
    width = max((len(claim.id) for claim in run.results), default=0)
    rows = []
    for claim, result in run.results.items():
        mark = " " if result.meets(claim) else "!"
        note = f"tightness {ratio}" if (ratio := tightness(result)) else ""
        if result.verdict == Verdict.REFUTED and result.meets(claim):
            note = "as expected" + (f"; repaired by {claim.repair}" if claim.repair else "")
        rows.append(f"{mark} {claim.id:{width}}  {result.verdict:12} {cases(result):>15}  {note}")
    return "\n".join(row.rstrip() for row in rows)


def summary(run: Run) -> str:
    """The table, then the surprises. A short run shows its witnesses too."""
    explained = [
        explanation(claim, result, run.settings)
        for claim, result in run.results.items()
        if not result.meets(claim) or (len(run.results) <= 5 and (result.witness or result.detail))
    ]
    page = run.settings.out / "report.html"
    footer = f"{headline(run)}\nTook {run.seconds:.1f} s. Report: {page}"
    return printable("\n\n".join([table(run), *explained, footer]))
