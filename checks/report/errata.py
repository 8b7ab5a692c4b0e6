"""The errata as a LaTeX document of one table, which can also be pasted into another."""

from collections.abc import Iterator

from checks.language.declaration import Claim
from checks.report import latex
from checks.report.entries import Entry
from checks.report.model import Correction, Report, Section
from checks.report.prose import marked_up

_FORMS = {"code": r"\texttt{%s}", "sub": r"\textsubscript{%s}", "sup": r"\textsuperscript{%s}"}
_DOCUMENT = r"""\documentclass{article}
\usepackage[a4paper,landscape,margin=15mm]{geometry}
\usepackage{amsmath,amssymb,array,longtable}
\begin{document}
\section*{Errata}
%(provenance)s

{\small\setlength{\extrarowheight}{4pt}
\newcolumntype{E}[1]{>{\raggedright\arraybackslash\setlength{\parskip}{4pt}}p{#1\linewidth}}
\begin{longtable}{E{0.13}E{0.23}E{0.31}E{0.26}}
\hline
\textbf{Place} & \textbf{As printed} & \textbf{Fault and witness} & \textbf{Repair} \\[4pt] \hline
\endhead
%(rows)s
\end{longtable}}
\end{document}
"""
_GRADE = r"\multicolumn{4}{l}{\textbf{\large %s.} %s} \\*[4pt] \hline"
_NONE = r"\multicolumn{4}{l}{This run found no errata.} \\"


def render(report: Report) -> str:
    section, rows = report.section("erratum"), []
    for grade, corrections in section.graded.items():
        rows.append(_GRADE % (latex.text(grade.title), latex.text(grade.introduction)))
        rows += [row for correction in corrections for row in _correction(correction)]
    rows += [_entry(number, entry, section) for number, entry in enumerate(section.ungraded, 1)]
    provenance = latex.text(f"{report.subtitle} {report.provenance[0]}")
    return _DOCUMENT % {"provenance": provenance, "rows": "\n".join(rows) or _NONE}


def _correction(correction: Correction) -> Iterator[str]:
    """What the lecture prints, and then a row for each of our formalisations of it."""
    number, erratum, entries = correction
    title, printed, fault, repair = (
        marked_up(text, latex.text, _FORMS)
        for text in (erratum.title, erratum.printed, erratum.fault, erratum.repair)
    )
    formula = latex.formula(erratum.latex) if erratum.latex else ""
    yield _row([rf"\textbf{{{number}. {title}}}"], [printed, formula], [fault], [repair]) + "*"
    for entry in entries:
        ours = [r"\emph{Our formalisation:}", *_claimed(entry)]
        yield _row([_id(entry.claim.id)], [], ours + _witness(entry), _repair(entry))
    yield r"\hline"


def _entry(number: int, entry: Entry, section: Section) -> str:
    place = [f"{number}. {latex.text(entry.place)}", _id(entry.claim.id)]
    lead = rf"\emph{{{section.lead(entry)}:}}" if entry.holds else ""
    return _row(place, [lead, *_claimed(entry)], _witness(entry), _repair(entry)) + r" \hline"


def _row(*cells: list[str]) -> str:
    return "\n& ".join("\\par\n".join(filter(None, cell)) for cell in cells) + "\n\\\\"


def _claimed(entry: Entry) -> list[str]:
    return [*_statement(entry.claim), *(_prose(note, entry.claim) for note in entry.notes)]


def _witness(entry: Entry) -> list[str]:
    if entry.holds:
        return [latex.text(f"No witness: {entry.verdict} ({', '.join(entry.facts)}).")]
    lines = entry.result.evidence.lines() if entry.result.evidence else []
    title = rf"\emph{{{latex.text(entry.evidence_title)}:}}"
    return [title, *(_prose(line, entry.claim) for line in lines)]


def _repair(entry: Entry) -> list[str]:
    stated, id = _statement(entry.repair) if entry.repair else [], entry.claim.repair
    return [*stated, f"{_id(str(id))}: {entry.repair_verdict}" if id else ""]


def _statement(claim: Claim) -> list[str]:
    return [_prose(claim.summary, claim), latex.formula(str(claim.latex)) if claim.latex else ""]


def _prose(text: str, claim: Claim) -> str:
    return marked_up(text, latex.text, _FORMS) if claim.built_in else latex.text(text)


def _id(id: str) -> str:
    breakable = r".\allowbreak{}".join(map(latex.text, id.split(".")))
    return rf"{{\footnotesize\texttt{{{breakable}}}}}"
