"""A run as files. `model` arranges it once, and one module for each format writes it out."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from checks.deciding.results import Run, Settings
    from checks.language.declaration import Claim

_FILES = "report.json", "junit.xml", "report.md", "report.html", "errata.tex"


def reserve_folder(claims: list[Claim], settings: Settings) -> None:
    """Before the work: raises unless all that a run may write can be written, at no one's loss."""
    from checks.deciding.results import Result, Run, Verdict
    from checks.report.model import Report
    from checks.storage.ownership import refuse_foreign
    from checks.storage.witness import witness_path

    planned = Report(Run(settings, dict.fromkeys(claims, Result(Verdict.ERROR)), 0))
    figures = [f"figures/{s.name}.{kind}" for s in planned.subjects for kind in ("svg", "json")]
    refuse_foreign(settings.out / name for name in (*_FILES, *figures))
    refuse_foreign(witness_path(settings.out, claim.id) for claim in claims)
    (settings.out / "witnesses").mkdir(parents=True, exist_ok=True)


def write_reports(run: Run) -> None:
    """Writes every format into the run's folder. The verdicts are safe before a figure starts."""
    from checks.report import data, errata, junit, markdown, page
    from checks.report.model import Report
    from checks.storage.files import write_atomically
    from checks.storage.ownership import refuse_foreign, sealed

    formats = dict(zip(_FILES, (data, junit, markdown, page, errata), strict=True))

    def write(report: Report) -> None:
        refuse_foreign(run.settings.out / name for name in formats)  # one may have come meanwhile
        for name, module in formats.items():
            write_atomically(run.settings.out / name, sealed(name, module.render(report)))

    report = Report.of(run)
    write(report)
    if report.subjects:
        print("The verdicts are written. Drawing the figures.", file=sys.stderr)
        report = report.with_growth().with_figures()
        write(report)
    for omission in report.omissions:
        print(omission, file=sys.stderr)
