"""The errata as a LaTeX document of one table, which can also be pasted into another."""

from checks.declaration import Claim
from checks.report import latex
from checks.report.entries import Entry
from checks.report.model import Report, Section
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
\begin{longtable}{E{0.13}E{0.29}E{0.25}E{0.26}}
\hline
\textbf{Place} & \textbf{As printed} & \textbf{Witness} & \textbf{Repair} \\[4pt] \hline
\endhead
%(rows)s
\end{longtable}}
\end{document}
"""
_NONE = r"\multicolumn{4}{l}{This run found no errata.} \\"


def render(report: Report) -> str:
    section = report.section("erratum")
    rows = [_row(number, entry, section) for number, entry in enumerate(section.entries, 1)]
    provenance = latex.text(f"{report.subtitle} {report.provenance[0]}")
    return _DOCUMENT % {"provenance": provenance, "rows": "\n".join(rows) or _NONE}


def _row(number: int, entry: Entry, section: Section) -> str:
    claim, evidence = entry.claim, entry.result.evidence
    printed = [*_statement(claim), *(_prose(note, claim) for note in entry.notes)]
    if entry.holds:
        printed.insert(0, rf"\emph{{{section.lead(entry)}:}}")
        witness = [latex.text(f"None: {entry.verdict} ({', '.join(entry.facts)}).")]
    else:
        witness = [_prose(line, claim) for line in evidence.lines()] if evidence else []
    repair = _statement(entry.repair) if entry.repair else []
    repair += [f"{_id(str(claim.repair))}: {entry.repair_verdict}"] if claim.repair else []
    place = [f"{number}. {latex.text(entry.place)}", _id(claim.id)]
    cells = ("\\par\n".join(filter(None, cell)) for cell in (place, printed, witness, repair))
    return "\n& ".join(cells) + "\n\\\\[4pt] \\hline"


def _statement(claim: Claim) -> list[str]:
    return [_prose(claim.summary, claim), latex.formula(str(claim.latex)) if claim.latex else ""]


def _prose(text: str, claim: Claim) -> str:
    return marked_up(text, latex.text, _FORMS) if claim.built_in else latex.text(text)


def _id(id: str) -> str:
    breakable = r".\allowbreak{}".join(map(latex.text, id.split(".")))
    return rf"{{\footnotesize\texttt{{{breakable}}}}}"
