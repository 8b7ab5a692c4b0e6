"""A run as plain text, for the terminal and for pytest."""

import textwrap

from checks.deciding.results import Result, Run, Settings, Verdict, cases, tightness
from checks.display.printing import counted, printable
from checks.language.declaration import Claim


def headline(run: Run) -> str:
    counts = ", ".join(f"{count} {verdict}" for verdict, count in run.counts.items() if count)
    wrong = len(run.unexpected)
    ending = f"{wrong} not as expected." if wrong else "Every verdict is the expected one."
    return f"{counted(len(run.results), 'claim')}: {counts}. {ending}"


def explanation(claim: Claim, result: Result, settings: Settings) -> str:
    """Why a claim ended as it did, and the command that shows it again."""
    lines = result.lines()
    if result.verdict == Verdict.SUPPORTED and result.proof and result.proof.gap:
        lines.insert(bool(result.detail), f"not proved: {result.proof.gap}")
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
        if result.verdict == Verdict.SUPPORTED and result.proof and result.proof.partly:
            note = "; ".join(filter(None, (note, result.proof.partly)))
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
