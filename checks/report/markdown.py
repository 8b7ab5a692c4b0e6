"""A run as Markdown that reads well on GitHub: the findings first, then every claim."""

import re
from collections.abc import Iterator
from pathlib import Path

from checks.declaration import Claim
from checks.report.data import method, versions
from checks.report.text import cases, headline, tightness
from checks.results import Result, Run, Verdict
from checks.witness import witness_path

_UNEXPECTED, _REFUTED = "Unexpected verdicts", "Other refuted claims"
_FINDINGS = {
    "erratum": "Errata",
    "sharper": "Sharper than the source",
    "limit": "Limits that the source never claimed",
    "artefact": "Artefacts of the transcript",
}


def as_markdown(run: Run) -> str:
    return "\n\n".join(_blocks(run)) + "\n"


def _blocks(run: Run) -> Iterator[str]:
    yield "# Verification report"
    yield headline(run)
    for section in (_UNEXPECTED, *_FINDINGS.values(), _REFUTED):
        if claims := [c for c, result in run.results.items() if _section(c, result) == section]:
            yield f"## {section}"
            for claim in claims:
                yield from _finding(claim, run)
    yield "## Every claim"
    yield (
        "Cases are valid and distinct. Tightness is the largest ratio of a quantity to its bound; "
        "for a statistical claim it is an estimate, which may pass 1 by chance."
    )
    header = "| Claim | Statement | Verdict | Method | Searched | Tightness | Repeat with |"
    yield "\n".join([header, "|---" * 7 + "|", *(_row(claim, run) for claim in run.results)])
    yield "## This run"
    yield f"Profile `{run.settings.profile}`, seed {run.settings.seed}, {run.seconds:.0f} s."
    if run.error_rate:
        yield f"Chance refutes some true claim with a probability of at most {run.error_rate:.2g}."
    yield "Versions: " + ", ".join(f"{name} {number}" for name, number in versions().items()) + "."


def _section(claim: Claim, result: Result) -> str | None:
    if not result.meets(claim):
        return _UNEXPECTED
    return _FINDINGS.get(claim.finding or "", _REFUTED if result.witness else None)


def _finding(claim: Claim, run: Run) -> Iterator[str]:
    result = run.results[claim]
    yield f"### `{claim.id}`" + (f": {_text(claim.place)}" if claim.place else "")
    yield from (f"> {_text(part)}" for part in claim.statement.split("\n\n") if part)
    if claim.latex:
        yield _fenced(claim.latex, "math")
    yield _verdict(claim, result)
    if result.evidence:
        if result.verdict in (Verdict.PROVED, Verdict.SUPPORTED):
            yield "The tightest case:"
        yield _fenced("\n".join(result.evidence.lines()), "text")
    if result.witness:
        link = witness_path(Path(), claim.id).as_posix()
        recheck = " An independent re-check agrees." if claim.recheck else ""
        command = _code(run.settings.replay_command(claim))
        yield f"[The witness]({link}) replays with {command}.{recheck}"
    if claim.repair:
        repair = next((each for each in run.results if each.id == claim.repair), None)
        outcome = f" ({run.results[repair].verdict}): {_text(repair.summary)}" if repair else ""
        yield f"**Repair:** {_code(claim.repair)}{outcome}"


def _verdict(claim: Claim, result: Result) -> str:
    parts = [f"**{result.verdict.capitalize()}** after {cases(result)}"]
    parts += [] if result.meets(claim) else [f"expected {claim.expect}"]
    parts += [f"tightness {tightness(result)}"] if result.tightness is not None else []
    parts += [_text(result.detail)] if result.detail else []
    return "; ".join(parts) + "."


def _row(claim: Claim, run: Run) -> str:
    result = run.results[claim]
    cells = (
        f"`{claim.id}`",
        _text(claim.summary),
        result.verdict if result.meets(claim) else f"**{result.verdict}** (unexpected)",
        method(claim) + (f", error rate {result.error_rate:.0e}" if result.error_rate else ""),
        cases(result),
        tightness(result),
        _code(run.settings.verify_command(claim)).replace("|", "\\|"),
    )
    return "| " + " | ".join(cells) + " |"


def _text(text: str) -> str:
    """Text on one line, which Markdown shows as it is."""
    escaped = re.sub(r"[\\`*_\[\]<>|&$~#]|^[-+]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def _ticks(text: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    ticks, space = _ticks(text, 1), " " * ("`" in text)
    return ticks + space + text.replace("\n", " ") + space + ticks


def _fenced(text: str, language: str) -> str:
    return f"{_ticks(text, 3)}{language}\n{text}\n{_ticks(text, 3)}"
