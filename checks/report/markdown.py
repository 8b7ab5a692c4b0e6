"""A run as Markdown that reads well on GitHub: the findings first, then every claim."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from checks.deciding.results import cases, tightness
from checks.display.printing import printable
from checks.language.declaration import Claim
from checks.report.argument import Argument
from checks.report.entries import Entry
from checks.report.mathml import typeset
from checks.report.model import KINDS, Report, Section
from checks.report.prose import marked_up
from checks.report.tables import Table
from checks.report.text import headline


def render(report: Report) -> str:
    return printable("\n\n".join(filter(None, _blocks(report))) + "\n")


def _blocks(report: Report) -> Iterator[str]:
    yield f"# {report.title}"
    yield _text(report.subtitle)
    yield f"**{headline(report.run)}**"
    if len(report.entries) > 1:
        sections = *report.findings, *report.others
        yield "\n".join(f"- {_link(each.words.title)}: {each.tally}" for each in sections)
    if report.argument:
        yield from _argument(report.argument)
    for section in report.findings:
        yield from _section(section)
    if report.figures:
        yield "## Figures"
    for figure in report.figures:
        yield f"![{figure.title}]({figure.link('svg')})"
        yield f"**{figure.title}.** {_text(figure.caption)} [Data]({figure.link('json')})."
    for table in report.tables:
        yield from _table(table)
    if len(report.entries) > 1:
        yield "## Every claim"
        header = "Claim", "Place", "Verdict", "Searched", "Tightness"
        for title, entries in report.index.items():
            yield title and f"**{title}**"
            yield _grid(header, map(_row, entries))
    for section in report.others:
        yield from _section(section)
    if report.notation:
        yield from _table(report.notation, own=True)
    yield "## This run"
    yield from map(_text, (report.key, *report.provenance, *report.omissions))


def _section(section: Section) -> Iterator[str]:
    yield f"## {section.words.title}"
    yield section.words.introduction
    for grade, corrections in section.graded.items():
        yield f"### {grade.title}"
        yield grade.introduction
        for number, erratum, entries in corrections:
            yield f"#### {number}. {_text(erratum.title, own=True)}"
            yield f"**As printed:** {_text(erratum.printed, own=True)}"
            yield _formula(erratum.latex) if erratum.latex else ""
            yield f"**What is wrong:** {_text(erratum.fault, own=True)}"
            yield f"**Correction:** {_text(erratum.repair, own=True)}"
            for entry in entries:
                yield from _entry(entry, section, "#####")
    for entry in section.ungraded:
        yield from _entry(entry, section, "###")


def _argument(argument: Argument) -> Iterator[str]:
    """In Mermaid, which GitHub draws. An id has only letters, digits, dots and hyphens."""
    node = {id: f"n{number}" for number, id in enumerate(argument.entries)}
    lines = [
        f'{node[id]}["{id}<br>{entry.verdict}"]' + (":::proved" if entry.proved else "")
        for id, entry in argument.entries.items()
    ]
    lines += [
        f"{node[link.lemma]} {'-->' if link.closed else '-.->'} {node[link.theorem]}"
        for link in argument.links
    ]
    yield "## The argument"
    yield argument.introduction
    style = "classDef proved fill:#116329,color:#fff"
    yield _fenced("\n  ".join(["flowchart LR", style, *lines]), "mermaid")


def _entry(entry: Entry, section: Section, heading: str) -> Iterator[str]:
    claim, result = entry.claim, entry.result
    yield f"{heading} `{claim.id}`"
    verdict = f"**{entry.verdict.capitalize()}** ({_text(', '.join(entry.facts))})."
    yield f"{_text(entry.place)}: {verdict}" if entry.place else verdict
    if claim.summary or claim.latex:
        lead = f"**{section.lead(entry)}:** " if section.name in KINDS else ""
        yield from _statement(lead, claim)
    yield from (_text(note, claim.built_in) for note in entry.notes)
    if entry.detail:
        yield _fenced(entry.detail, "text")
    if result.evidence and entry.evidence_matters:
        file = f" ([exact data]({quote(entry.witness_link)}))" if entry.witness_link else ""
        yield f"**{entry.evidence_title}**{file}:"
        yield "\n".join(f"- {_code(line)}" for line in result.evidence.lines())
    if entry.proof and entry.proof.gap:
        yield f"**Not proved:** {_code(entry.proof.gap)}"
    if entry.proof and entry.proof.steps:
        yield f"<details><summary>{entry.proof_title}</summary>"
        yield _fenced("\n".join(entry.proof.steps), "text")
        yield "</details>"
    if claim.repair:
        lead = f"**{section.words.repair}:** {_code(str(claim.repair))} ({entry.repair_verdict})"
        yield from _statement(f"{lead}: ", entry.repair) if entry.repair else [lead]
    yield " ".join(f"{name} with {_code(command)}." for name, command in entry.commands.items())


def _statement(lead: str, claim: Claim) -> Iterator[str]:
    yield (lead + _text(claim.summary, claim.built_in)).rstrip()
    if claim.latex:
        yield _formula(str(claim.latex))


def _formula(latex: str) -> str:
    if not typeset(latex):
        return _fenced(latex, "text")
    allowed = re.sub(r"\\operatorname(\{\w+\})", r"\\mathop{\\mathrm\1}", latex)  # by GitHub
    return _fenced(allowed, "math")


def _row(entry: Entry) -> tuple[str, ...]:
    return (
        _link(f"`{entry.claim.id}`"),
        _text(entry.place),
        entry.verdict if entry.expected else f"**{entry.verdict}**",
        cases(entry.result),
        tightness(entry.result),
    )


def _table(table: Table, own: bool = False) -> Iterator[str]:
    yield f"## {table.title}"
    yield _text(table.introduction)
    if table.rows:
        yield _grid(table.header, ([_text(cell, own) for cell in row] for row in table.rows))


def _grid(header: tuple[str, ...], rows: Iterable[Iterable[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _link(heading: str) -> str:
    """A link to a heading, by the anchor that GitHub gives it."""
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[{heading}](#{anchor})"


def _text(text: str, own: bool = False) -> str:
    """Text on one line, which Markdown shows as it is. Our own has subscripts and code."""
    line = " ".join(text.split())
    escaped = marked_up(line, _escaped) if own else _escaped(line)
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+]))", r"\1\\", escaped)


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&$~#]|:(?=//|\w+:)|@|(?<=www)\.", r"\\\g<0>", text)


def _ticks(text: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    ticks, space = _ticks(text, 1), " " * ("`" in text)
    return ticks + space + text.replace("\n", " ") + space + ticks


def _fenced(text: str, language: str) -> str:
    return f"{_ticks(text, 3)}{language}\n{text}\n{_ticks(text, 3)}"
